//! A run as the caller reports it, before anything is sanitized: `run.v1.json`.

use std::{collections::BTreeMap, fmt, time::Duration};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use serde_json::Value;

use crate::model::verdict::Check;

/// One run of an agent: a task, the tool calls it made, and the checks that judged it.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Seasoned run, version 1")]
#[non_exhaustive]
pub struct RunDocument {
    /// Names the run, so that it can come again with more calls or a verdict.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "name")]
    pub run_id: Option<String>,
    /// What the agent was asked to do.
    #[schemars(pattern(r"\S"))]
    pub task: String,
    /// A short label for the task that is safe to show to other users, such as `stuck refund`.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "name")]
    pub intent: Option<String>,
    /// The caller's own name for the task.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "name")]
    pub task_id: Option<String>,
    /// Where the run can be looked up, such as a CI job or a transcript.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "name")]
    pub source: Option<String>,
    /// When the run began, as RFC 3339.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "time")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub started_at: Option<Timestamp>,
    /// What held while it ran, such as `os`. These become the lesson's preconditions.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty", deserialize_with = "scalars")]
    #[schemars(with = "Option<BTreeMap<String, Option<Scalar>>>")]
    pub environment: BTreeMap<String, String>,
    /// The token, or tokens, of the blocks and hints that the agent was shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "tokens")]
    #[schemars(with = "Option<Tokens>")]
    pub delivery: Vec<String>,
    /// The chat's earlier turns, oldest first. A `task` such as "yes please" stands for their last
    /// request, and a failure in the last four can be overcome in this run.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    #[schemars(with = "Option<Vec<EarlierTurn>>")]
    pub earlier: Vec<EarlierTurn>,
    /// The tools that the agent had. From them Seasoned knows which argument values it may keep.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    #[schemars(with = "Option<Vec<Tool>>")]
    pub tools: Vec<Tool>,
    /// The agent's tries at the task, in order.
    #[serde(default, deserialize_with = "list")]
    #[schemars(with = "Option<Vec<Attempt>>")]
    pub attempts: Vec<Attempt>,
    /// The results of the caller's checks.
    #[serde(default, deserialize_with = "list")]
    #[schemars(with = "Option<Vec<Check>>")]
    pub checks: Vec<Check>,
    /// Names of checks without which the run is not verified.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "list")]
    #[schemars(with = "Option<Vec<String>>")]
    pub required_checks: Vec<String>,
}

impl RunDocument {
    /// A run of `task` with no calls and no checks yet.
    pub fn new(task: impl Into<String>) -> Self {
        Self { task: task.into(), ..Self::default() }
    }

    /// Names the run.
    #[must_use]
    pub fn run_id(mut self, run_id: impl Into<String>) -> Self {
        self.run_id = Some(run_id.into());
        self
    }

    /// Gives the task a short label that is safe to show to other users.
    #[must_use]
    pub fn intent(mut self, intent: impl Into<String>) -> Self {
        self.intent = Some(intent.into());
        self
    }

    /// Adds the definition of a tool that the agent had.
    #[must_use]
    pub fn tool(mut self, tool: Tool) -> Self {
        self.tools.push(tool);
        self
    }

    /// Notes one thing that held while the run ran.
    #[must_use]
    pub fn environment(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    /// Notes the token of a block or hint that the agent was shown.
    #[must_use]
    pub fn delivery(mut self, token: impl Into<String>) -> Self {
        self.delivery.push(token.into());
        self
    }

    /// Adds an attempt made of `calls`.
    #[must_use]
    pub fn attempt(mut self, calls: impl IntoIterator<Item = ToolCall>) -> Self {
        self.attempts.push(Attempt { calls: calls.into_iter().collect() });
        self
    }

    /// Adds a check's result.
    #[must_use]
    pub fn check(mut self, check: Check) -> Self {
        self.checks.push(check);
        self
    }
}

/// An earlier turn of a chat.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EarlierTurn {
    /// What the user said.
    pub message: String,
    /// The calls that followed.
    #[serde(default, deserialize_with = "list")]
    #[schemars(with = "Option<Vec<ToolCall>>")]
    pub calls: Vec<ToolCall>,
}

impl EarlierTurn {
    /// A turn that began with `message`.
    pub fn new(message: impl Into<String>, calls: Vec<ToolCall>) -> Self {
        Self { message: message.into(), calls }
    }
}

/// A tool's definition, as a framework gives it to the model.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Tool {
    /// The name by which it is called.
    pub name: String,
    /// The JSON Schema of its arguments. A value from an `enum` or a `const` is kept.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub parameters: Value,
    /// Whether it changes nothing, as MCP's `readOnlyHint` says. Otherwise its name is the clue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read_only: Option<bool>,
}

impl Tool {
    /// A tool whose arguments have the JSON Schema `parameters`.
    pub fn new(name: impl Into<String>, parameters: Value) -> Self {
        Self { name: name.into(), parameters, read_only: None }
    }

    /// Says whether it changes nothing.
    #[must_use]
    pub fn read_only(self, read_only: bool) -> Self {
        Self { read_only: Some(read_only), ..self }
    }
}

/// One try at the task.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Attempt {
    /// The tool calls, in the order in which they ended.
    #[serde(default, deserialize_with = "list")]
    #[schemars(with = "Option<Vec<ToolCall>>")]
    pub calls: Vec<ToolCall>,
}

/// One tool call and its result. It failed if `exit_code` is not 0 or it has an `error`. With
/// neither, its `output` decides.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ToolCall {
    /// The framework's id for the call.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The tool's name.
    pub tool: String,
    /// The arguments, usually an object.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub arguments: Value,
    /// The exit code, for a tool that has one.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "whole")]
    pub exit_code: Option<i64>,
    /// What the tool returned. JSON other than a string is read as its text.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "text")]
    #[schemars(with = "Value")]
    pub output: Option<String>,
    /// The error, as the model saw it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// When the call began, as RFC 3339.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "time")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub started_at: Option<Timestamp>,
    /// How long it took, in milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 0))]
    pub duration_ms: Option<f64>,
}

impl ToolCall {
    /// A call of `tool` that succeeded, until an exit code or an error says otherwise.
    pub fn new(tool: impl Into<String>, arguments: Value) -> Self {
        Self { tool: tool.into(), arguments, ..Self::default() }
    }

    /// A call of a tool named `shell` that ran `command`.
    pub fn shell(command: impl Into<String>) -> Self {
        Self::new("shell", serde_json::json!({ "command": command.into() }))
    }

    /// Sets the framework's id for the call.
    #[must_use]
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.id = Some(id.into());
        self
    }

    /// Sets the exit code.
    #[must_use]
    pub fn exit_code(mut self, code: impl Into<i64>) -> Self {
        self.exit_code = Some(code.into());
        self
    }

    /// Sets what the tool returned.
    #[must_use]
    pub fn output(mut self, output: impl Into<String>) -> Self {
        self.output = Some(output.into());
        self
    }

    /// Marks the call as failed, with the error that the model saw.
    #[must_use]
    pub fn error(mut self, error: impl Into<String>) -> Self {
        self.error = Some(error.into());
        self
    }

    /// Sets when the call ran. Calls that overlap are not taken for each other's remedy.
    #[must_use]
    pub fn timed(mut self, started_at: Timestamp, duration: Duration) -> Self {
        self.started_at = Some(started_at);
        self.duration_ms = Some(duration.as_secs_f64() * 1e3);
        self
    }

    /// Whether the exit code is not 0, or there is an error that is not blank.
    pub fn failed(&self) -> bool {
        self.exit_code.is_some_and(|code| code != 0)
            || self.error.as_deref().is_some_and(|error| !error.trim().is_empty())
    }
}

// Both hold unsanitized text, which must not reach a log.
impl fmt::Debug for RunDocument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RunDocument").field("attempts", &self.attempts).finish_non_exhaustive()
    }
}

impl fmt::Debug for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolCall").field("failed", &self.failed()).finish_non_exhaustive()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Scalar {
    Text(String),
    Number(serde_json::Number),
    Flag(bool),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Tokens {
    One(String),
    Several(Vec<Option<String>>),
}

fn scalars<'de, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<String, String>, D::Error> {
    let spell = |value| match value {
        Scalar::Text(text) => text,
        Scalar::Number(number) => number.to_string(),
        Scalar::Flag(flag) => flag.to_string(),
    };
    let values = Option::<BTreeMap<String, Option<Scalar>>>::deserialize(from)?;
    Ok(values
        .into_iter()
        .flatten()
        .filter_map(|(name, value)| Some((name, spell(value?))))
        .collect())
}

/// Python writes `None`, and Go an empty slice, as null.
fn list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

/// Go writes a string that was never set as `""`.
fn name<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Ok(Option::<String>::deserialize(from)?.filter(|name| !name.is_empty()))
}

/// Go writes a time that was never set as the year 1.
fn time<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Timestamp>, D::Error> {
    Ok(Option::deserialize(from)?.filter(|time| *time > Timestamp::UNIX_EPOCH))
}

/// To JSON Schema `1.0` is an integer, and a data frame writes one so.
fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i64>, D::Error> {
    match Option::<f64>::deserialize(from)? {
        Some(number) if number.fract() != 0.0 => Err(D::Error::custom("expected an integer")),
        number => Ok(number.map(|number| number as i64)),
    }
}

fn tokens<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    Ok(match Option::deserialize(from)? {
        None => Vec::new(),
        Some(Tokens::One(token)) => vec![token],
        Some(Tokens::Several(tokens)) => tokens.into_iter().flatten().collect(),
    })
}

fn text<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    Ok(match Value::deserialize(from)? {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(other.to_string()),
    })
}

impl fmt::Debug for EarlierTurn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EarlierTurn").finish_non_exhaustive()
    }
}
