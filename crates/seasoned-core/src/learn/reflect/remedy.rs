//! Works out what overcame one symptom, and what did not.

use super::{
    changes::{History, MAX_REMEDY, prepares, runs_file},
    form::{differs, is_plain_retry, may_change_unseen},
    likeness::repeats,
    own_work::{is_given, was_meant_to_fail},
    timeline::Moment,
};
use crate::{
    capture::{
        act::{Act, Role},
        symptom::{Cause, Observed},
        words::is_among,
    },
    model::fix::{Fix, FixKind, Step, StepKind},
};

const MAX_DEAD_ENDS: usize = 4;
/// With more changes than this before a new form, nobody knows that the form is what helped.
const MAX_BEFORE_FORM: usize = 3;
/// With more acts than this between a failure and its success, it was no plain retry.
const RETRY_REACH: usize = 64;
/// How many failures of one symptom are searched for forms that did not help.
const MAX_FORMS: usize = 32;
/// How many syntax errors in a row may hide whether a symptom has gone.
const MAX_HIDING: usize = 8;

/// A fix, and the places of the moments that it is made of.
pub(super) struct Finding {
    pub fix: Fix,
    /// The remedy's moments and the success.
    pub helped: Vec<usize>,
    pub dead_ends: Vec<usize>,
    pub is_red_to_green: bool,
}

/// What made a symptom go.
struct Remedy {
    kind: FixKind,
    changes: Vec<usize>,
    /// Changes that were attempted and themselves failed.
    miscarried: Vec<usize>,
}

impl History<'_> {
    /// What the run teaches about `failures`, which have one symptom and led to one success.
    pub fn finding(&self, failures: &[usize]) -> Option<Finding> {
        let (first, last) = (*failures.first()?, *failures.last()?);
        let (action, fault) = (&self.timeline[first], self.timeline[first].fault?);
        // An editor's other complaints are about the text it was given, which is not kept.
        // Nor is a slip in a throwaway script of use to anyone.
        let is_slip = match action.act.role {
            Role::Edit => {
                action.act.text.is_empty()
                    || !fault.is_about_machine() && fault.cause() != Cause::File
            }
            // What was to be deleted is gone.
            _ if action.act.name == "rm" => fault.cause() == Cause::File,
            _ if action.act.is_one_liner()
                && (fault.cause() == Cause::Unknown || fault.is_misspelt_code()) =>
            {
                true
            }
            _ => action.act.is_inline_code() && !fault.is_about_machine(),
        };
        if is_slip || was_meant_to_fail(action.act, fault) {
            return None;
        }
        let Some(sequel) = self.sequels[last] else { return self.pitfall(failures, action, fault) };
        let worked = &self.timeline[sequel.success];
        let Remedy { kind, changes, miscarried } =
            self.remedy(action, fault, last, sequel.success)?;
        let teaches_nothing = match kind {
            FixKind::Steps => {
                self.mends_own_slip(first, fault, &changes)
                    || self.undoes_own_change(first, &changes)
                    || self.is_idle(action, worked, fault, &changes)
            }
            _ => {
                self.rewrites_own_input(first, &changes)
                    || self.throwaways.has(worked.act) && worked.act.script() != action.act.script()
            }
        };
        // An edit's content is not kept, so the next agent cannot write a throwaway again.
        let needs_throwaway = changes
            .iter()
            .map(|at| self.act(*at))
            .any(|act| self.throwaways.has(act) && !runs_file(action.act, &act.text));
        if teaches_nothing || needs_throwaway {
            return None;
        }

        let mut remedy: Vec<_> =
            changes.iter().map(|at| self.timeline[*at].step_towards(action)).collect();
        let is_repeated = |value: &str| remedy.iter().any(|step| repeats(&step.text, value));
        let (shown, symptom) = if matches!(kind, FixKind::Changed | FixKind::Substitute) {
            // A failure with no line is keyed by its action, which must then be elided as usual.
            let is_keyed_by_line = !fault.line().is_empty() && action.act.kind == StepKind::Command;
            let before = if is_keyed_by_line { action.step_against(worked) } else { action.step() };
            let after = worked.step_against(action);
            // What changed was redacted, or is the body of a here-document.
            if before.text == after.text {
                return None;
            }
            // A new form repeats all of the action, so only what it adds or drops is pinned.
            let symptom = fault.pinning(|value| {
                is_repeated(value) || repeats(&before.text, value) != repeats(&after.text, value)
            });
            remedy.push(after);
            (before, symptom)
        } else {
            (action.step(), fault.pinning(is_repeated))
        };

        let mut dead_ends = self.tried(failures, action, fault);
        dead_ends.extend(miscarried.into_iter().filter(|_| !fault.is_timeout()));
        dead_ends
            .retain(|at| changes.iter().all(|change| self.act(*change).key != self.act(*at).key));
        let fix = Fix {
            kind,
            dead_ends: self.dead_end_steps(&dead_ends, action, &remedy),
            action: shown,
            symptom,
            remedy,
        };
        let is_red_to_green =
            kind != FixKind::Retry && (action.act.role.judges() || self.is_checked(worked));
        Some(Finding {
            fix,
            helped: changes.into_iter().chain([sequel.success]).collect(),
            dead_ends,
            is_red_to_green,
        })
    }

    /// What happened after the `last` failure to bring `success` about, if that can be told.
    fn remedy(
        &self,
        action: &Moment<'_>,
        fault: &Observed,
        last: usize,
        success: usize,
    ) -> Option<Remedy> {
        let (failed, worked) = (&self.timeline[last], &self.timeline[success]);
        // What came after the symptom had gone is another symptom's remedy.
        let mut gone = self.first_without_symptom(last);
        let was_reverted = self.act(gone).key != worked.act.key && action.act.key == worked.act.key;
        if was_reverted {
            gone = success;
        }
        let between = self.changes_in(last + 1..gone, failed);
        let (done, mut miscarried): (Vec<_>, Vec<_>) =
            between.into_iter().partition(|at| self.timeline[*at].fault.is_none());
        if self.redoes_own_edit(last, fault, &done) {
            return None;
        }
        miscarried.retain(|at| self.act(*at).role == Role::Change);
        let is_seen = |at: &usize| {
            let change = &self.timeline[*at];
            change.act.role != Role::Unseen
                && !change.overlaps(failed)
                && !change.overlaps(&self.timeline[gone])
        };
        let mut changes =
            self.relevant(done.iter().copied().filter(is_seen).collect(), action.act, fault);

        let acts: Vec<_> = changes.iter().map(|at| self.act(*at)).collect();
        let kind = if [&self.timeline[gone], worked]
            .iter()
            .all(|later| differs(action, later, fault, &acts))
        {
            changes = self.needed_by(changes, worked.act, action.act, fault);
            changes.extend(self.supplied_for(gone, success));
            if changes.len() > MAX_BEFORE_FORM {
                return None;
            } else if action.act.program() == worked.act.program() {
                FixKind::Changed
            } else {
                FixKind::Substitute
            }
        } else if !changes.is_empty() {
            FixKind::Steps
        } else if done.is_empty()
            && gone == success
            && is_plain_retry(failed, worked, fault)
            && success - last <= RETRY_REACH
            && !self.timeline[last + 1..success]
                .iter()
                .any(|it| may_change_unseen(it, failed, worked))
        {
            FixKind::Retry
        } else {
            return None;
        };
        // A query that found nothing and then something has not been fixed.
        let is_search = action.act.role == Role::Look
            && fault.line().is_empty()
            && action.act.key != worked.act.key;
        // An agent looks for a file again and again while a job is making it.
        let is_wait =
            kind == FixKind::Retry && action.act.role == Role::Look && fault.cause() == Cause::File;
        // A script rewritten to do without what it lacked does something else.
        let is_rewritten =
            |script: &str| script.contains(' ') && !worked.act.operands().any(|own| own == script);
        let went_without = fault.cause() == Cause::Environment
            && changes.is_empty()
            && action.act.operands().any(is_rewritten);
        (changes.len() <= MAX_REMEDY && !is_search && !is_wait && !went_without).then_some(Remedy {
            kind,
            changes,
            miscarried,
        })
    }

    /// What was installed for a new form that, at `first`, still lacked software. The form is shown
    /// as it worked at `success`, and would fail without it.
    fn supplied_for(&self, first: usize, success: usize) -> Vec<usize> {
        let tried = &self.timeline[first];
        let Some(fault) = tried.fault.filter(|it| it.lacks_software()) else { return Vec::new() };
        let mut changes = self.changes_in(first + 1..success, tried);
        changes.retain(|at| {
            let act = self.act(*at);
            self.timeline[*at].fault.is_none() && matches!(act.role, Role::Run | Role::Change)
        });
        let changes = self.relevant(changes, tried.act, fault);
        self.needed_by(changes, self.act(success), tried.act, fault)
    }

    /// Whether `changes` cannot be what helped, or go without saying.
    fn is_idle(
        &self,
        action: &Moment<'_>,
        worked: &Moment<'_>,
        fault: &Observed,
        changes: &[usize],
    ) -> bool {
        let mut acts = changes.iter().map(|at| self.act(*at));
        if fault.is_timeout() && action.act.installs() {
            // A download goes on from its cache, whatever was done meanwhile.
            !acts.any(prepares)
        } else if fault.cause() == Cause::Command && worked.act.hides_status {
            // A pipeline exits 0 without the program too.
            !acts.any(|act| act.installs() || act.role == Role::Setup)
        } else if fault.lacks_software() {
            acts.all(|act| is_among(act.program(), "apt apt-get apk") && prepares(act))
        } else {
            // A file is found once the agent has made it by hand.
            let makes_it = |act: &Act| {
                act.role == Role::Edit && is_given(action.act, &act.text)
                    || action.act.role == Role::Look
                        && (act.role == Role::Edit || is_among(&act.name, "mkdir touch"))
            };
            let is_missing = fault.cause() == Cause::File || fault.line().contains("No such file");
            is_missing && acts.all(makes_it)
        }
    }

    fn pitfall(
        &self,
        failures: &[usize],
        action: &Moment<'_>,
        fault: &Observed,
    ) -> Option<Finding> {
        if !self.is_pitfall(*failures.first()?, *failures.last()?, fault) {
            return None;
        }
        let dead_ends = self.dead_end_steps(&self.tried(failures, action, fault), action, &[]);
        let fix = Fix {
            kind: FixKind::Pitfall,
            action: action.step(),
            symptom: fault.symptom(),
            remedy: Vec::new(),
            dead_ends,
        };
        Some(Finding { fix, helped: Vec::new(), dead_ends: Vec::new(), is_red_to_green: false })
    }

    /// The attempt after `failure`, looking past those that broke too early to show its symptom.
    fn first_without_symptom(&self, failure: usize) -> usize {
        let mut at = failure;
        for _ in 0..MAX_HIDING {
            let Some(sequel) = self.sequels[at] else { break };
            at = sequel.next;
            if self.timeline[at].fault.is_none_or(|fault| fault.cause() != Cause::Syntax) {
                break;
            }
        }
        at
    }

    /// The changes and rewordings after which the symptom came back.
    fn tried(&self, failures: &[usize], action: &Moment<'_>, fault: &Observed) -> Vec<usize> {
        let [first, .., last] = *failures else { return Vec::new() };
        let mut tried = self.changes_in(first + 1..last, action);
        // What an agent does between two timeouts is other work, and no attempt at a remedy.
        tried.retain(|at| {
            !fault.is_timeout()
                && self.act(*at).role != Role::Unseen
                && !self.timeline[*at].overlaps(&self.timeline[last])
        });
        tried = self.relevant(tried, action.act, fault);
        // Another query with the same wrong name teaches nothing new.
        let is_other_form = |at: &&usize| {
            self.act(**at).kind == StepKind::Command
                && differs(action, &self.timeline[**at], fault, &[])
        };
        tried.extend(failures[1..].iter().take(MAX_FORMS).filter(is_other_form));
        tried.sort_unstable();
        tried.dedup();
        tried
    }

    fn dead_end_steps(&self, places: &[usize], action: &Moment<'_>, remedy: &[Step]) -> Vec<Step> {
        let mut steps = Vec::new();
        for moment in places.iter().map(|at| &self.timeline[*at]) {
            let step = if moment.act.key == action.act.key {
                moment.step()
            } else {
                moment.step_towards(action)
            };
            if steps.len() < MAX_DEAD_ENDS && !steps.contains(&step) && !remedy.contains(&step) {
                steps.push(step);
            }
        }
        steps
    }

    /// Whether one of the caller's checks ran the same action.
    fn is_checked(&self, moment: &Moment<'_>) -> bool {
        let mut checks = self.timeline.iter().rev().take_while(|later| later.is_check());
        checks.any(|check| check.act.key == moment.act.key)
    }
}
