//! Checks, and the one function that turns their results into proof.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The result of one of the caller's checks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// What was checked, such as `tests`.
    #[schemars(pattern(r"\S"))]
    pub name: String,
    /// Null while the check is pending, or if it could not be run.
    #[serde(default)]
    pub passed: Option<bool>,
    /// The command that the check ran. Its passing counts as that command's own success.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

impl Check {
    /// A check that passed or failed.
    pub fn new(name: impl Into<String>, passed: bool) -> Self {
        Self { name: name.into(), passed: Some(passed), command: None }
    }

    /// A check with no result yet.
    pub fn pending(name: impl Into<String>) -> Self {
        Self { name: name.into(), passed: None, command: None }
    }

    /// Notes the command that the check ran.
    #[must_use]
    pub fn command(mut self, command: impl Into<String>) -> Self {
        self.command = Some(command.into());
        self
    }
}

/// What a run's checks add up to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// There is at least one check, and all passed.
    Verified(Verified),
    /// A check failed.
    Failed,
    /// There is no check, or one is pending or could not be run.
    Unverified,
}

/// Proof that a run's checks passed. Only [`judge`] makes one, and no lesson is validated without.
///
/// ```compile_fail
/// let forged = seasoned_core::model::verdict::Verified(());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Verified(());

/// Adds up check results, `None` being a check with no result.
pub fn judge(results: impl IntoIterator<Item = Option<bool>>) -> Verdict {
    let results: Vec<_> = results.into_iter().collect();
    if results.contains(&Some(false)) {
        Verdict::Failed
    } else if results.is_empty() || results.contains(&None) {
        Verdict::Unverified
    } else {
        Verdict::Verified(Verified(()))
    }
}
