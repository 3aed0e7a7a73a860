//! Decides whether a call failed, when its tool only returned text.

use std::sync::Arc;

use serde_json::Value;

use crate::{
    capture::{
        action::Role,
        tools::{command_of, role_of_tool},
        words::is_among,
    },
    model::run::ToolCall,
};

/// The error given to a call that failed with no exit code. It says nothing of how.
pub(crate) const FAILED: &str = "the call failed";

/// Where tools put an exit code in a JSON result. `code` and `status` are as often HTTP's.
const EXIT_CODE_FIELDS: &[&str] = &[
    "exit_code",
    "exitCode",
    "returncode",
    "return_code",
    "returnCode",
    "exit_status",
    "exitStatus",
    "metadata.exit_code",
];

/// What tools write before an exit code, in lower case.
const EXIT_CODE_PHRASES: &[&str] = &[
    "process exited with code",
    "command exited with code",
    "command finished with exit code",
    "command failed with exit code",
    "exited with code",
    "exit code",
    "exit_code",
    "exit status",
    "return code",
    "exit",
];

/// The fields of the header or footer in which a tool may put its exit code, in lower case.
const FRAME_FIELDS: &[&str] = &[
    "chunk id:",
    "wall time:",
    "original token count:",
    "signal:",
    "background pids:",
    "process group pgid:",
];

/// How many lines a header or footer can have.
const FRAME_LINES: usize = 5;

/// How a tool other than a shell begins its text when it has failed.
const FAILURE_OPENINGS: &[&str] = &[
    "Error:",
    "ERROR:",
    "error:",
    "Error executing",
    "Error calling",
    "Error invoking",
    "Error running",
    "An error occurred while",
    "MCP error",
    "<tool_use_error>",
    "Traceback (most recent call last)",
    "apply_patch verification failed",
    "write_stdin failed",
    "patch rejected",
];
/// The same for any tool, from a harness that did not get as far as calling it.
const HARNESS_FAILURES: &[&str] = &[
    "exec_command failed",
    "exec command rejected",
    "failed to parse function arguments",
    "failed in sandbox",
    "execution error",
    "unsupported call",
    "aborted",
];
const STATUS_FIELDS: &[&str] = &["status", "status_code", "statusCode", "http_status"];

/// How a call ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It worked.
    Succeeded,
    /// It failed, with no exit code.
    Failed,
    /// It ended with this exit code.
    Exited(i64),
}

impl Ending {
    pub(crate) fn apply_to(self, call: &mut ToolCall) {
        match self {
            Self::Exited(code) => call.exit_code = Some(code),
            Self::Failed => call.error = Some(FAILED.to_owned()),
            Self::Succeeded => call.exit_code = Some(0),
        }
    }
}

impl From<bool> for Ending {
    /// `true` means that the call failed.
    fn from(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Succeeded }
    }
}

/// Reads how a call ended from its result.
///
/// A closure that returns an [`Ending`], or `Some(true)` for a failure, is a classifier.
///
/// ```
/// # use seasoned_core::{capture::classify::{Classifier, Ending}, model::run::ToolCall};
/// let says_error = |call: &ToolCall| Some(call.output.as_ref()?.starts_with("Error"));
/// let call = ToolCall::shell("deploy").output("Error: no region");
/// assert_eq!(says_error.classify(&call), Some(Ending::Failed));
/// ```
pub trait Classifier: Send + Sync {
    /// How the call ended, or `None` to leave it to the next classifier.
    fn classify(&self, call: &ToolCall) -> Option<Ending>;
}

impl<F, E> Classifier for F
where
    F: Fn(&ToolCall) -> Option<E> + Send + Sync,
    E: Into<Ending>,
{
    fn classify(&self, call: &ToolCall) -> Option<Ending> {
        self(call).map(Into::into)
    }
}

/// Reads the exit code from a field of a JSON result. Dots name a nested field.
pub fn json_field(name: impl Into<String>) -> impl Classifier + 'static {
    let name = name.into();
    move |call: &ToolCall| exit_code_in_json(call.output.as_deref()?, &[&name]).map(Ending::Exited)
}

/// Reads an exit code such as `exit=3` or `Exit code 3` from the start or the end of the result.
///
/// One in the middle belongs to whatever the call printed, such as a log.
pub fn exit_code_in_text() -> impl Classifier + 'static {
    |call: &ToolCall| stated_exit_code(call.output.as_deref()?).map(Ending::Exited)
}

/// The first answer: that of the caller's `classifiers`, or else the built-in one's. A call that has
/// an exit code or an error needs none.
pub(crate) fn ending(classifiers: &[Arc<dyn Classifier>], call: &ToolCall) -> Option<Ending> {
    if call.exit_code.is_some() || call.failed() {
        return None;
    }
    classifiers.iter().find_map(|classifier| classifier.classify(call)).or_else(|| built_in(call))
}

fn built_in(call: &ToolCall) -> Option<Ending> {
    let output = call.output.as_deref()?.trim_start();
    let is_shell = command_of(call).is_some();
    // A read's result is data: an exit code or a status in it may be a log's or a record's.
    let is_read = !is_shell && role_of_tool(&call.tool) == Role::Read;
    let stated = || stated_exit_code(output).filter(|_| !is_read);
    let is_flagged =
        output.contains("isError") && json_object(output).is_some_and(|it| it["isError"] == true);
    if let Some(code) = exit_code_in_json(output, EXIT_CODE_FIELDS)
        .or_else(stated)
        .filter(|code| *code != 0 || !is_flagged)
    {
        return Some(Ending::Exited(code));
    }
    let opens_with = |openings: &[&str]| openings.iter().any(|it| output.starts_with(it));
    // The JSON that a command prints is its data.
    let has_failed = is_flagged
        || opens_with(HARNESS_FAILURES)
        || !is_shell && (opens_with(FAILURE_OPENINGS) || is_json_failure(output, is_read));
    has_failed.then_some(Ending::Failed)
}

fn is_json_failure(output: &str, is_read: bool) -> bool {
    let Some(result) = json_object(output) else { return false };
    let has_content = |value: &Value| match value {
        Value::String(text) => !text.trim().is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        Value::Array(items) => !items.is_empty(),
        other => *other == true,
    };
    let is_failure = |status: &Value| match status.as_str().map(str::to_lowercase) {
        Some(word) if word == "error" || !is_read && is_among(&word, "fail failed failure") => true,
        word => word
            .and_then(|it| it.parse().ok())
            .or(status.as_u64())
            .is_some_and(|it| (400..600).contains(&it)),
    };
    let succeeded = ["ok", "success"].into_iter().find_map(|field| result[field].as_bool());
    result["is_error"] == true
        || succeeded == Some(false)
        || succeeded.is_none()
            && (has_content(&result["error"])
                // GraphQL's
                || has_content(&result["errors"]) && result["errors"].is_array() && !is_read && result["data"].is_null()
                || STATUS_FIELDS.iter().any(|field| is_failure(&result[field])))
}

/// Whether a JSON result says that the work has only begun.
pub(crate) fn is_json_pending(output: &str) -> bool {
    let is_pending = |status: &Value| {
        let word = status.as_str().unwrap_or_default().to_lowercase();
        *status == 202 || is_among(&word, "pending running queued in_progress started")
    };
    json_object(output).is_some_and(|it| STATUS_FIELDS.iter().any(|field| is_pending(&it[field])))
}

fn json_object(output: &str) -> Option<Value> {
    output.trim_start().starts_with('{').then(|| serde_json::from_str(output).ok())?
}

fn exit_code_in_json(output: &str, fields: &[&str]) -> Option<i64> {
    let is_mentioned = |field: &&str| {
        let name = field.rsplit('.').next().unwrap_or(field);
        memchr::memmem::find(output.as_bytes(), name.as_bytes()).is_some()
    };
    if !output.trim_start().starts_with('{') || !fields.iter().any(is_mentioned) {
        return None;
    }
    let result = json_object(output)?;
    fields.iter().find_map(|field| {
        let value = result.get(field).or_else(|| field.split('.').try_fold(&result, Value::get))?;
        value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
    })
}

/// The exit code that a tool wrote at the start or the end of `output`.
pub(crate) fn stated_exit_code(output: &str) -> Option<i64> {
    let output = output.trim();
    // At the very start, the output may go on in the same line: `exit=3 no such file`.
    let leading = leading_exit_code(output).map(|(code, _)| code);
    leading.or_else(|| in_frame(output.lines())).or_else(|| in_frame(output.lines().rev()))
}

fn in_frame<'a>(lines: impl Iterator<Item = &'a str>) -> Option<i64> {
    let line = lines.take(FRAME_LINES).find(|line| !is_frame_field(line))?;
    leading_exit_code(line).filter(|(_, rest)| rest.is_empty()).map(|(code, _)| code)
}

/// What a tool's own `line` says beside the exit code and timings that frame its output.
pub(crate) fn without_frame(line: &str) -> &str {
    if is_frame_field(line) { "" } else { leading_exit_code(line).map_or(line, |(_, rest)| rest) }
}

fn is_frame_field(line: &str) -> bool {
    FRAME_FIELDS.iter().any(|field| after(line, field).is_some())
}

/// The exit code with which `text` begins, and the rest of it.
fn leading_exit_code(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start_matches([' ', '[', '(']);
    let (phrase, rest) = EXIT_CODE_PHRASES.iter().find_map(|p| Some((*p, after(text, p)?)))?;
    // `exit 1` is a line of a script.
    if phrase == "exit" && !rest.starts_with(['=', ':']) {
        return None;
    }
    let number = rest.trim_start_matches([' ', ':', '=']);
    let rest = number.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
    let code = number[..number.len() - rest.len()].parse().ok()?;
    Some((code, rest.trim_start_matches([']', ')', '.', ':', ',', ';', ' ', '\r'])))
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
