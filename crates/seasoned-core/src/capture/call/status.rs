//! Works out how each action of a call ended, from the exit code and the output.

use super::{
    attribution::{self, Part, last_summary},
    blame,
    captured::Status,
    result,
};
use crate::{
    capture::{
        action::{Action, Output, Role},
        classify,
        shell::{
            self, Script,
            flow::{Known, Possible},
        },
        symptom::{Cause, Failure},
    },
    model::{fix::StepKind, run::ToolCall},
};

/// Reads an action's failure from its part of the output.
pub(super) type Read<'a> = &'a dyn Fn(&Action, &str) -> Failure;

/// The status of each of the `script`'s actions.
pub(super) fn of(
    script: &Script,
    call: &ToolCall,
    is_running: bool,
    read: Read<'_>,
) -> Vec<Status> {
    let (actions, all) = (&script.actions, |status: Status| vec![status; script.actions.len()]);
    let is_shell = actions.iter().any(|it| it.kind == StepKind::Command);
    if is_running {
        return all(Status::Unknown);
    } else if !is_shell && !call.failed() {
        return all(Status::Proven);
    }
    let output = result::text(call);
    let exit_code = call.exit_code.or_else(|| classify::stated_exit_code(&output));
    if call.failed() && result::has_gone_quiet(&output) {
        // A slow installation goes on, and can be why something works later.
        let goes_on = actions.last().is_some_and(|it| it.role == Role::Change);
        return all(if goes_on { Status::Unknown } else { Status::Skipped });
    } else if call.failed() && result::was_stopped(exit_code, &output) {
        return all(Status::Skipped);
    }

    let exit = if call.failed() { Some(false) } else { call.exit_code.map(|_| true) };
    let mut known = vec![Known::default(); actions.len()];
    let solve = |exit, known: &[Known]| script.flow.solve(exit, known);
    let by_exit_code = solve(exit, &known).or_else(|| solve(None, &known)).unwrap_or_default();
    let parts = attribution::parts(script, &output, &mut known);
    let statuses = vec![None; actions.len()];
    let mut reader = Reader { script, exit, exit_code, by_exit_code, known, statuses, read };
    for (at, part) in parts.iter().enumerate() {
        reader.read_part(part, at + 1 == parts.len());
    }
    reader.finish(&parts)
}

struct Reader<'a> {
    script: &'a Script,
    /// Whether the exit code was 0, if there is one.
    exit: Option<bool>,
    exit_code: Option<i64>,
    by_exit_code: Vec<Possible>,
    known: Vec<Known>,
    /// Those that the output has settled.
    statuses: Vec<Option<Status>>,
    read: Read<'a>,
}

impl Reader<'_> {
    /// Those of `places` that the exit code and the output so far leave open to blame.
    fn suspects(&self, places: impl Iterator<Item = usize>) -> Vec<usize> {
        let is_open = |&at: &usize| {
            self.by_exit_code[at].may_fail
                && self.script.actions[at].role != Role::Idle
                && self.known[at].passed != Some(true)
                && self.statuses[at].is_none()
        };
        places.filter(is_open).collect()
    }

    fn settle(&mut self, at: usize, status: Status) {
        self.known[at] = Known { ran: true, passed: Some(status.succeeded()) };
        self.statuses[at] = Some(status);
    }

    fn fail(&mut self, at: usize, failure: Failure) {
        // A line of the model's reply that was sent as a command.
        let is_prose = failure.cause() == Cause::Command
            && failure
                .subject()
                .is_some_and(|it| shell::is_prose(it) && self.script.actions[at].name != it);
        let (failure, is_inferred) = (Box::new(failure), self.exit != Some(false));
        self.settle(
            at,
            if is_prose { Status::Skipped } else { Status::Failed { failure, is_inferred } },
        );
    }

    fn read_part(&mut self, part: &Part<'_>, is_last: bool) {
        let actions = &self.script.actions;
        let fatal = (is_last && self.exit == Some(false) && self.presumed().is_none())
            .then(|| self.script.flow.fatal());
        let causes = part.actions.clone().filter(|&at| fatal.as_ref().is_some_and(|it| it[at]));
        let runner = part
            .actions
            .clone()
            .rfind(|&at| actions[at].runs_tests() && self.by_exit_code[at].may_run());
        let mut causes: Vec<_> = causes.filter(|&at| actions[at].role != Role::Idle).collect();
        let summary = runner.zip(runner.and_then(|_| last_summary(part.text)));
        match summary {
            // A runner's own word that tests failed outweighs an exit code of 0.
            Some((runner, false)) => {
                return self.fail(runner, (self.read)(&actions[runner], part.text));
            }
            // Tests can pass and the command still fail, as for too little coverage.
            Some((runner, true)) if causes.last() != Some(&runner) => {
                self.settle(runner, Status::Reported);
                causes.retain(|at| *at > runner);
            }
            _ => {}
        }
        let suspects = self.suspects(part.actions.clone());
        let Some(&last) = suspects.last() else { return };
        let shows_failure =
            || result::shows_failure(part.text, suspects.iter().map(|&at| &actions[at]));
        if let Some(question) = result::answering(self.exit_code, part.text, actions, &causes)
            && !shows_failure()
        {
            // Behind `| grep`, the command's own result is not known.
            self.statuses[question] = Some(Status::AnsweredNo);
            self.known[question].passed = self.script.flow.is_direct(question).then_some(false);
            return;
        } else if causes.is_empty() && !shows_failure() {
            return;
        }
        let failure = (self.read)(&actions[last], part.text);
        // Standard error may follow all of standard output, so the error can be an earlier part's.
        let earlier = self.suspects(0..part.actions.start);
        let named = blame::named(actions, &suspects, &failure)
            .or_else(|| blame::named(actions, &earlier, &failure));
        let mut likely = suspects;
        if let Some((runner, true)) = summary.filter(|_| causes.is_empty()) {
            // Tests that pass may log errors. The error is an earlier run's only if there was one.
            likely.retain(|&at| at < runner && actions[at].name == actions[runner].name);
        } else if !causes.is_empty()
            && (!failure.is_evident() || causes.iter().any(|&at| actions[at].role > Role::Setup))
        {
            likely = causes;
        }
        if let Some(at) = named.or_else(|| blame::likeliest(actions, &likely, &failure)) {
            self.fail(at, failure);
        }
    }

    /// What follows if each command passed that showed no error. A command that fails says so, as
    /// a rule, unless it is asking a question.
    fn presumed(&self) -> Option<Vec<Possible>> {
        let mut known = self.known.clone();
        for ((it, action), place) in
            known.iter_mut().zip(&self.script.actions).zip(&self.script.places)
        {
            if action.role != Role::Idle
                && !place.is_condition
                && (self.exit == Some(false) || !result::is_question(action))
            {
                it.passed.get_or_insert(true);
            }
        }
        let answered = self.statuses.iter().any(|it| matches!(it, Some(Status::AnsweredNo)));
        let possible = self.script.flow.solve(self.exit.filter(|_| !answered), &known)?;
        // A filter such as `tail` does not fail by itself, though the flow allows that it may.
        let is_explained =
            self.exit != Some(false) || answered || known.iter().any(|it| it.passed == Some(false));
        is_explained.then_some(possible)
    }

    fn finish(mut self, parts: &[Part<'_>]) -> Vec<Status> {
        let Script { actions, flow, .. } = self.script;
        let possible = (self.presumed())
            .or_else(|| flow.solve(self.exit, &self.known))
            .or_else(|| flow.solve(None, &self.known))
            .unwrap_or_else(|| self.by_exit_code.clone());
        let has_failures = self.statuses.iter().flatten().any(|it| !it.succeeded());
        let mut statuses = vec![Status::Assumed; actions.len()];
        for part in parts {
            let mut is_read = self.statuses[part.actions.clone()]
                .iter()
                .flatten()
                .any(|it| it.failure().is_some());
            let shares_failure = is_read;
            for at in part.actions.clone() {
                let (action, by_exit_code) = (&actions[at], self.by_exit_code[at]);
                let is_proven = by_exit_code.must_run && !by_exit_code.may_fail;
                statuses[at] = match (self.statuses[at].take(), possible[at]) {
                    (Some(Status::Reported) | None, _) if is_proven && possible[at].may_pass => {
                        Status::Proven
                    }
                    (Some(status), _) => status,
                    (None, it) if !it.may_run() => Status::Skipped,
                    (None, it) if !it.must_run => Status::Maybe,
                    (None, it) if !it.may_pass && result::is_question(action) => Status::AnsweredNo,
                    (None, it) if !it.may_pass && !is_read && action.role != Role::Idle => {
                        is_read = true;
                        Status::Failed {
                            failure: Box::new((self.read)(action, part.text)),
                            is_inferred: false,
                        }
                    }
                    (None, it) if !it.may_pass => Status::Unknown,
                    _ if self.known[at].passed == Some(true) => Status::Reported,
                    // With no exit code and no error shown, the last command counts as passed.
                    _ if self.exit.is_none()
                        && !has_failures
                        && flow.is_direct(at)
                        && at + 1 == actions.len() =>
                    {
                        Status::Reported
                    }
                    // The failure may have been put on the wrong command, so a check beside it is unknown.
                    _ if action.role.is_test_or_build()
                        && (shares_failure || is_concealed(action, part.text)) =>
                    {
                        Status::Unknown
                    }
                    _ => Status::Assumed,
                };
            }
        }
        statuses
    }
}

/// Whether a check's verdict was cut off or sent elsewhere, so that seeing no error proves nothing.
fn is_concealed(action: &Action, text: &str) -> bool {
    match action.output {
        Output::Shown => false,
        Output::Filtered => action.role == Role::Test && !text.trim().is_empty(),
        Output::Redirected => true,
    }
}
