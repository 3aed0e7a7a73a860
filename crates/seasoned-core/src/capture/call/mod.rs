//! Captures a tool call: what may be kept of it, sanitized, and how it ended.

mod elision;
mod proof;
mod result;
pub(crate) mod sql;
mod tools;

use serde_json::Value;

use self::tools::Request;
pub(crate) use self::tools::role_of_tool;
pub use self::{
    proof::Proof,
    result::{NO_RESULT, is_still_running},
    tools::command_of,
};
use crate::{
    capture::{
        act::{Act, Role},
        classify, shell,
        symptom::{Cause, Observed},
    },
    model::{
        fix::{Step, StepKind},
        run::ToolCall,
    },
};
use seasoned_sanitize::{Sanitized, Sanitizer, derived};

const MAX_TOOL_CHARS: usize = 80;
/// Clocks round, so calls made one after another can seem to overlap by this much.
const CLOCK_SLACK_MS: f64 = 1.0;

/// Turns reported calls into [`Call`]s.
#[derive(Debug, Clone)]
pub struct Capture {
    sanitizer: Sanitizer,
    keep_arguments: Vec<String>,
}

/// What is kept of a tool call: sanitized text and digests, and none of its output but one line.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub struct Call {
    tool: Sanitized,
    pub(crate) acts: Vec<Act>,
    pub(crate) outcome: Outcome,
    pub(crate) digest: u64,
    started_ms: Option<f64>,
    duration_ms: Option<f64>,
}

/// How a call ended.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub(crate) enum Outcome {
    /// One of the caller's checks ran it, and it passed.
    Checked,
    Worked,
    /// It worked, and found no rows.
    Empty,
    /// It exited 0 and showed no error, but would have exited 0 in any case.
    Unconfirmed,
    /// It had not ended when the tool returned, or its verdict was thrown away.
    Unknown,
    /// It was refused or interrupted.
    Stopped,
    /// The act at this place exited 1 to answer "no".
    Answered(usize),
    /// The act at `blamed` failed.
    Faulted {
        fault: Observed,
        blamed: usize,
    },
}

impl Capture {
    /// Keeps shells' commands, editors' paths, and the arguments named in `keep_arguments`.
    pub fn new(sanitizer: Sanitizer, keep_arguments: Vec<String>) -> Self {
        Self { sanitizer, keep_arguments }
    }

    /// Captures one call.
    pub fn call(&self, reported: &ToolCall) -> Call {
        let tool =
            self.sanitizer.text(&reported.tool).split_whitespace().collect::<Vec<_>>().join(" ");
        let tool = derived(tool).truncated(MAX_TOOL_CHARS);
        let arguments = tools::decoded(&reported.arguments);
        let Request { mut acts, digest } = self.request(&tool, &arguments);
        if let [act] = &mut acts[..]
            && act.role == Role::Change
            && !reported.failed()
            && reported.output.as_deref().is_some_and(result::installed_nothing)
        {
            act.role = Role::Look;
        }
        let outcome = match success(reported, &acts) {
            Some(outcome) => outcome,
            None => self.failure(reported, &arguments, &acts),
        };
        let started_ms = reported.started_at.map(|at| at.as_microsecond() as f64 / 1e3);
        let mut call =
            Call { tool, acts, outcome, digest, started_ms, duration_ms: reported.duration_ms };
        if let Outcome::Faulted { fault, blamed } = &mut call.outcome {
            fault.attribute_to(|| step(&call.tool, &call.acts, *blamed, ""));
        }
        call
    }

    /// A check that ran `command` and passed, which counts as that command's own success.
    pub fn passed_check(&self, command: &str) -> Call {
        let mut call = self.call(&ToolCall::shell(command));
        call.outcome = Outcome::Checked;
        call
    }

    /// Whether the output of a call whose status was not recorded shows that it failed.
    pub fn shows_failure(&self, reported: &ToolCall) -> bool {
        let mut acts = self.request(&reported.tool, &tools::decoded(&reported.arguments)).acts;
        acts.iter_mut().for_each(|act| act.hides_status = true);
        success(reported, &acts).is_none()
    }

    fn failure(&self, reported: &ToolCall, arguments: &Value, acts: &[Act]) -> Outcome {
        let said = result::said(reported);
        let exit_code = reported.exit_code.or_else(|| classify::stated_exit_code(&said));
        // A slow installation goes on, and can be why something works later.
        if acts.last().is_some_and(|act| act.role == Role::Change) && result::has_gone_quiet(&said)
        {
            return Outcome::Unknown;
        } else if acts.is_empty() || result::was_stopped(exit_code, &said) {
            return Outcome::Stopped;
        } else if let Some(at) = result::answering(exit_code, &said, acts) {
            return Outcome::Answered(at);
        }
        let said = self.sanitizer.text(&said);
        let fault = match acts {
            [Act { kind: StepKind::Call, .. }] => {
                Observed::read_with(&said, |line| self.without_unkept(line, arguments))
            }
            // After its first line, an editor quotes the file.
            [Act { kind: StepKind::Edit, .. }] if tools::is_editor(&reported.tool) => {
                Observed::read(said.trim_start().lines().next().unwrap_or_default())
            }
            _ => Observed::read(&said),
        };
        if fault.cause() == Cause::Command
            && fault.subject().is_some_and(|name| {
                shell::is_prose(name) && acts.iter().all(|act| act.name != name)
            })
        {
            return Outcome::Stopped;
        }
        Outcome::Faulted { blamed: blame(acts, &fault, reported.failed()), fault }
    }
}

/// How well a call went. `None` if it failed, whether or not its exit code says so.
fn success(reported: &ToolCall, acts: &[Act]) -> Option<Outcome> {
    let output = reported.output.as_deref().unwrap_or_default();
    let hidden = || acts.iter().filter(|act| act.hides_status && act.role != Role::Idle);
    if reported.failed() {
        return None;
    } else if result::is_still_running(output) {
        return Some(Outcome::Unknown);
    } else if hidden().next().is_none() {
        return Some(if result::is_empty(output) { Outcome::Empty } else { Outcome::Worked });
    }
    let ends = result::ends(output);
    let runs_program = hidden().any(|act| act.role > Role::Setup && act.role != Role::Edit);
    // What a look prints may be anybody's error, so only its own complaint counts. After
    // `pytest > log`, though, the log is the test's.
    let shows_log = acts.iter().any(result::prints_files) && !hidden().any(|act| act.role.judges());
    let has_failed = if runs_program && !shows_log {
        result::shows_failure(&ends)
    } else {
        hidden().any(|act| result::shows_own_complaint(&ends, act))
    };
    if has_failed {
        None
    } else if !runs_program || result::shows_pass(&ends) {
        Some(Outcome::Worked)
    } else if hidden().any(|act| result::conceals_verdict(act, &ends)) {
        Some(Outcome::Unknown)
    } else {
        Some(Outcome::Unconfirmed)
    }
}

/// Which act of a compound command failed.
fn blame(acts: &[Act], fault: &Observed, has_status: bool) -> usize {
    let last = |is_it: &dyn Fn(&Act) -> bool| {
        acts.iter().rposition(|act| (has_status || act.hides_status) && is_it(act))
    };
    if acts.len() == 1 {
        return 0;
    }
    let subject = fault.subject().unwrap_or_default();
    let is_named = |program: &String| program == subject || result::speaks(program, fault.line());
    let has_subject =
        |act: &Act| !subject.is_empty() && act.operands().any(|word| word.contains(subject));
    let is_missing = |act: &Act| act.programs.iter().any(|program| program == subject);
    let missing = acts.iter().position(|act| fault.lacks_software() && is_missing(act));
    let speaks = |act: &Act| act.programs.iter().any(is_named);
    let spoke =
        missing.or_else(|| last(&|act| speaks(act) && has_subject(act))).or_else(|| last(&speaks));
    let by_cause = || match fault.cause() {
        Cause::Package | Cause::Name => last(&has_subject),
        Cause::File => acts.iter().position(|act| has_subject(act) && act.role == Role::Setup),
        _ => None,
    };
    // A program that was just built is less likely to have failed than its build.
    let built = || {
        last(&|act| act.role.judges())
            .filter(|_| fault.cause() != Cause::Unknown || fault.line().contains("error"))
    };
    spoke
        .or_else(by_cause)
        .or_else(built)
        .or_else(|| last(&|act| act.role > Role::Setup && act.role != Role::Edit))
        .or_else(|| last(&|act| act.role != Role::Idle))
        .unwrap_or(0)
}

/// The act at `at` as a step, after the `cd`s and `source`s that prepare it. If it must be elided,
/// what differs from `other` stays.
fn step(tool: &Sanitized, acts: &[Act], at: usize, other: &str) -> Step {
    let act = &acts[at];
    let setups = acts[..at]
        .iter()
        .filter(|setup| setup.role == Role::Setup && act.kind == StepKind::Command);
    let text = setups.chain([act]).map(|act| act.text.as_str()).collect::<Vec<_>>().join(" && ");
    Step { kind: act.kind, tool: tool.clone(), text: derived(elision::elide(&text, other)) }
}

impl Call {
    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// Whether the call failed, as `pytest | tail` has when its output shows a failed test.
    pub fn failed(&self) -> bool {
        matches!(self.outcome, Outcome::Stopped | Outcome::Answered(_) | Outcome::Faulted { .. })
    }

    /// Whether the call writes a file's content, with an editor or through the shell.
    pub fn is_edit(&self) -> bool {
        self.acts.iter().any(|act| act.role == Role::Edit || act.edits_in_place())
    }

    /// Whether it did no more than read, or prepare the shell.
    pub fn only_looks(&self) -> bool {
        self.acts.iter().all(|act| act.role <= Role::Setup)
    }

    /// How long it took, in milliseconds.
    pub fn duration_ms(&self) -> Option<f64> {
        self.duration_ms
    }

    /// The failure, unless the call was refused or interrupted, or only answered "no" as `grep` does.
    pub fn fault(&self) -> Option<&Observed> {
        match &self.outcome {
            Outcome::Faulted { fault, .. } => Some(fault),
            _ => None,
        }
    }

    pub(crate) fn is_check(&self) -> bool {
        matches!(self.outcome, Outcome::Checked)
    }

    /// The act at `at` as a step, with what prepares it. Elision spares what differs from `other`.
    pub(crate) fn step(&self, at: usize, other: &str) -> Step {
        step(&self.tool, &self.acts, at, other)
    }

    /// The act at `at` alone as a step.
    pub(crate) fn bare_step(&self, at: usize) -> Step {
        step(&self.tool, &self.acts[at..=at], 0, "")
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
