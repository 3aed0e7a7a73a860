//! What a lesson teaches: steps that worked, and fixes that pair a symptom with a remedy.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use seasoned_sanitize::Sanitized;

use super::key::Id;

/// One thing an agent did, short enough to show whole.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// How to read `text`.
    pub kind: StepKind,
    /// The tool's name.
    pub tool: Sanitized,
    /// The command, the edited file, or the arguments that may be kept. It can be empty.
    pub text: Sanitized,
}

impl Step {
    /// What the step does, whatever the agent calls its shell or editor and however it spaces words.
    #[doc(hidden)]
    pub fn identity(&self) -> String {
        let label = match self.kind {
            StepKind::Command => "$",
            StepKind::Edit => "edit",
            StepKind::Call => &self.tool,
        };
        [label].into_iter().chain(self.text.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}

/// As a block shows it: `` `make` ``, ``edit `src/x.rs` `` or ``call sql `SELECT 1` ``.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, tool, text } = self;
        match kind {
            StepKind::Edit if text.is_empty() => return f.write_str("edit a file"),
            _ if text.is_empty() => return write!(f, "call {tool}"),
            StepKind::Command => {}
            StepKind::Edit => f.write_str("edit ")?,
            StepKind::Call => write!(f, "call {tool} ")?,
        }
        f.write_str(&quoted(text))
    }
}

/// `text` as Markdown's inline code.
pub(crate) fn quoted(text: &str) -> String {
    if text.contains('`') { format!("`` {text} ``") } else { format!("`{text}`") }
}

/// The kinds of [`Step`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepKind {
    /// A shell command.
    Command,
    /// An edit, of which only the file is kept.
    Edit,
    /// A call of any other tool.
    Call,
}

/// How a call failed.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Symptom {
    /// The kind of error, in our words, such as `missing module`.
    pub class: Sanitized,
    /// The one telling line, with paths, numbers, hashes and times masked. Absent if there was
    /// none, or if it read as an instruction.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 160))]
    pub line: Option<Sanitized>,
    /// Values left unmasked because the remedy repeats them. The fix applies only to an error
    /// that has them all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Sanitized>,
    /// A digest that identifies the error, where `line` leaves out too much to do so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Id>,
}

/// A failure, and what overcame it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Fix {
    /// The shape of the remedy.
    pub kind: FixKind,
    /// What failed.
    pub action: Step,
    /// How it failed.
    pub symptom: Symptom,
    /// What to do, in order. Empty for a retry and a pitfall.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remedy: Vec<Step>,
    /// What was tried and did not help.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dead_ends: Vec<Step>,
}

impl Fix {
    /// A failure with no remedy.
    pub(crate) fn pitfall(action: Step, symptom: Symptom) -> Self {
        Self { kind: FixKind::Pitfall, action, symptom, remedy: Vec::new(), dead_ends: Vec::new() }
    }

    /// Whether the failure was overcome, which a pitfall was not.
    pub fn is_overcome(&self) -> bool {
        self.kind != FixKind::Pitfall
    }
}

/// The shapes of a [`Fix`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FixKind {
    /// After the remedy's steps, the same action worked.
    Steps,
    /// The remedy's last step is the form of the action that worked.
    Changed,
    /// The remedy's last step did the job with another program.
    Substitute,
    /// The action passed on a plain retry.
    Retry,
    /// The failure was never overcome.
    Pitfall,
}

/// How much a run proves, weakest first.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Strength {
    /// It only looked around, and overcame nothing.
    #[default]
    Looked,
    /// It changed something, and overcame nothing.
    Worked,
    /// It overcame a failure.
    Fixed,
    /// It turned a failing test, build or check green.
    RedToGreen,
}
