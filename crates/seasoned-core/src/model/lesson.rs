//! A lesson, as it is stored and shared: `record.v1.json`.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::{
    confidence::TrackRecord,
    environment::Preconditions,
    fix::{Fix, Step, Strength},
    identity::Scope,
    key::Id,
    unknown::{self, Unknown},
};
use seasoned_sanitize::{Sanitized, derived};

/// What one or more runs of a task taught.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Seasoned record, version 1")]
#[non_exhaustive]
pub struct Lesson {
    /// The major version of this format.
    #[schemars(extend("const" = 1))]
    pub version: u32,
    /// Unique within the tenant.
    pub id: Id,
    /// Only a `validated` lesson is shown to an agent.
    pub status: Status,
    /// Who may be shown it.
    pub scope: Scope,
    /// What the agent was asked to do.
    pub task: Sanitized,
    /// The caller's label for the task, which is safe to show to other users.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intent: Option<Sanitized>,
    /// The caller's own name for the task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task_id: Option<Sanitized>,
    /// The run whose words these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_id: Option<Sanitized>,
    /// Where that run can be looked up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Sanitized>,
    /// How the checks' results are known.
    pub basis: Basis,
    /// For an import: how its record said that they were known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original_basis: Option<Basis>,
    /// The checks that judged the run.
    pub checks: Vec<CheckResult>,
    /// For each name in the runs' environments, the values it had.
    #[serde(default, skip_serializing_if = "Preconditions::is_empty")]
    pub preconditions: Preconditions,
    /// The steps that worked, in order.
    pub steps: Vec<Step>,
    /// The failures met, with their remedies.
    pub fixes: Vec<Fix>,
    /// A language model's explanation. It is not verified, and not searched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_written: Option<ModelWritten>,
    /// How much the run proves.
    pub strength: Strength,
    /// How the lesson has held up.
    pub evidence: TrackRecord,
    /// How many runs merged into it.
    #[schemars(range(max = u32::MAX))]
    pub occurrences: u64,
    /// When it was first stored.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub created_at: Timestamp,
    /// When it last changed.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub updated_at: Timestamp,
    /// When the latest verified run that taught or followed it ran.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub verified_at: Option<Timestamp>,
    #[serde(flatten, serialize_with = "unknown::at_the_top")]
    #[schemars(skip)]
    pub(crate) unknown: Unknown,
}

/// Where a lesson stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// Verified, and shown to agents.
    Validated,
    /// Its run failed, or has no verdict.
    Quarantined,
    /// Taken in with no verifier. A person can approve it.
    Draft,
    /// It stopped working. A newly verified run brings it back.
    Retired,
    /// A person withdrew it, for good.
    Revoked,
}

/// How the results of a lesson's checks are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// Seasoned ran the verifier.
    Checked,
    /// The caller reported them.
    Asserted,
    /// The lesson came from another store.
    Imported,
    /// A person approved the draft.
    Approved,
}

/// A check, as it is kept.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckResult {
    /// What was checked.
    pub name: Sanitized,
    /// Null while the check is pending, or if it could not be run.
    pub passed: Option<bool>,
}

impl Lesson {
    /// The same with nobody's words in it, for a reader who may only know that it exists.
    #[doc(hidden)]
    #[must_use]
    pub fn withheld(self) -> Self {
        let task = self.intent.clone().unwrap_or_else(|| derived("(another user's task)"));
        let unnamed = |check: CheckResult| CheckResult { name: derived("check"), ..check };
        Self {
            task,
            task_id: None,
            run_id: None,
            source: None,
            checks: self.checks.into_iter().map(unnamed).collect(),
            preconditions: Preconditions::new(),
            steps: Vec::new(),
            fixes: Vec::new(),
            model_written: None,
            unknown: Unknown::new(),
            ..self
        }
    }

    /// (supports + 1) / (supports + contradictions + 2).
    pub fn confidence(&self) -> f64 {
        self.evidence.confidence()
    }
}

impl Status {
    /// Every status.
    pub const ALL: &[Self] =
        &[Self::Validated, Self::Quarantined, Self::Draft, Self::Retired, Self::Revoked];

    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Validated => "validated",
            Self::Quarantined => "quarantined",
            Self::Draft => "draft",
            Self::Retired => "retired",
            Self::Revoked => "revoked",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a language model wrote about a lesson. No check has verified it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ModelWritten {
    /// The model's name.
    pub model: Sanitized,
    /// Its prose, on one line.
    #[schemars(length(max = 400))]
    pub text: Sanitized,
}
