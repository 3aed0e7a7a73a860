//! What is kept of a tool call.

use seasoned_sanitize::{Sanitized, derived};
use serde::{Deserialize, Serialize};

use super::elision::elide;
use crate::{
    capture::{
        action::{Action, Role},
        symptom::Failure,
    },
    model::fix::Step,
};

/// Clocks round, so calls made one after another can seem to overlap by this much.
const CLOCK_SLACK_MS: f64 = 1.0;

/// Sanitized text and digests, and none of the call's output but one line of each failure.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Call {
    pub(crate) tool: Sanitized,
    pub(crate) actions: Vec<(Action, Status)>,
    /// Of everything that decides how the call runs, kept or not.
    pub(crate) digest: u64,
    /// Whether the call as a whole was reported to have failed.
    pub(super) has_error: bool,
    /// Whether its result has not come yet.
    pub(super) is_pending: bool,
    /// Whether one of the caller's checks ran it, and not the agent.
    pub(crate) is_check: bool,
    /// Whether it is an earlier turn's, and was counted there.
    pub(crate) is_carried: bool,

    /// Digests of the lines that look like errors, in output that is known to be a success's.
    pub(crate) notices: Vec<u64>,
    pub(super) started_ms: Option<f64>,
    pub(super) duration_ms: Option<f64>,
}

/// How one action ended.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Status {
    /// The exit code shows that it passed.
    Proven,
    /// Its output says that it passed, as a test runner's summary does.
    Reported,
    /// It showed no error, but the exit code would not have shown one.
    Assumed,
    /// It was started, and its result is not known.
    Unknown,
    /// It may not have run, or it is not known where.
    Maybe,
    /// It did not run, or was refused or interrupted.
    Skipped,
    /// It exited 1 to answer "no", as `grep` does.
    AnsweredNo,
    Failed {
        failure: Box<Failure>,
        /// Whether only its output says so.
        is_inferred: bool,
    },
}

impl Status {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Self::Failed { failure, .. } => Some(failure),
            _ => None,
        }
    }

    /// Whether it is known to have ended well, or at least showed no error.
    pub fn succeeded(&self) -> bool {
        matches!(self, Self::Proven | Self::Reported | Self::Assumed)
    }
}

/// `action` as a step, after the `cd`s and `source`s that prepare it. If it must be elided, what
/// differs from `other` stays.
pub(crate) fn step(tool: &Sanitized, action: &Action, other: &str) -> Step {
    let needs_no_folder = action.installs_anywhere() && action.setups.iter().all(Action::is_cd);
    let setups = action.setups.iter().filter(|_| action.role != Role::Edit && !needs_no_folder);
    let texts: Vec<_> = setups.chain([action]).map(|it| it.text.as_str()).collect();
    Step { kind: action.kind, tool: tool.clone(), text: derived(elide(&texts.join(" && "), other)) }
}

impl Call {
    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// Whether the call failed, as `pytest | tail` has when its output shows a failed test.
    pub fn failed(&self) -> bool {
        self.has_error || self.failure().is_some()
    }

    /// Whether its result has not come yet, as for a command that runs in the background.
    pub fn is_pending(&self) -> bool {
        self.is_pending
    }

    /// Whether it is an earlier turn's, and was counted there.
    pub fn is_carried(&self) -> bool {
        self.is_carried
    }

    /// Whether the call has written a file's content, with an editor or through the shell.
    pub fn is_edit(&self) -> bool {
        self.ran().any(|(action, status)| {
            (action.role == Role::Edit || action.edits_in_place()) && status.failure().is_none()
        })
    }

    /// The files that it has written, where it names them.
    pub fn edited_files(&self) -> Vec<String> {
        let done = self.ran().filter(|(_, status)| status.failure().is_none());
        done.filter_map(|(action, _)| action.edited_file()).map(Into::into).collect()
    }

    /// Whether it did no more than read, or prepare the shell.
    pub fn only_reads(&self) -> bool {
        self.actions.iter().all(|(action, _)| action.role <= Role::Setup)
    }

    /// How long it took, in milliseconds.
    pub fn duration_ms(&self) -> Option<f64> {
        self.duration_ms
    }

    /// The first failure that the call did not go on to overcome. A call that was refused or
    /// interrupted has none, and nor has one that only answered "no".
    pub fn failure(&self) -> Option<&Failure> {
        self.actions.iter().enumerate().find_map(|(at, (action, status))| {
            let passes_later =
                |(later, status): &(Action, Status)| later.key == action.key && status.succeeded();
            status.failure().filter(|_| !self.actions[at + 1..].iter().any(passes_later))
        })
    }

    /// The actions that ran, or may have.
    pub(crate) fn ran(&self) -> impl DoubleEndedIterator<Item = &(Action, Status)> {
        self.actions.iter().filter(|(_, status)| !matches!(status, Status::Skipped))
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let span = |call: &Self| {
            call.started_ms.map(|start| (start, start + call.duration_ms.unwrap_or(0.0)))
        };
        span(self).zip(span(other)).is_some_and(|((start, end), (other_start, other_end))| {
            start + CLOCK_SLACK_MS < other_end && other_start + CLOCK_SLACK_MS < end
        })
    }
}
