//! Works out what overcame one symptom, and what did not.

use std::ops::Range;

use super::{
    attempts::Sequel,
    likeness::{bare_name, repeats},
    rewording::covers,
    timeline::Moment,
};
use crate::{
    call::act::{Act, Role},
    fix::{Fix, FixKind, Step, StepKind},
    shell::programs::is_among,
    symptom::{Cause, Observed},
};

/// With more changes than this between a failure and a success, nobody knows which one helped.
const MAX_REMEDY: usize = 8;
const MAX_DEAD_ENDS: usize = 4;
/// Of a long stretch, this many changes are read at each end.
const END_CHANGES: usize = 32;
/// How many syntax errors in a row may hide whether a symptom has gone.
const MAX_HIDING: usize = 8;

/// Commands that record work, and so only matter to git itself.
const BOOKKEEPING: &[&str] = &["git add", "git commit", "git push", "git tag"];
const PROSE_EXTENSIONS: &[&str] = &[".md", ".rst"];

/// A run, indexed for asking what happened between two moments.
pub(super) struct History<'a> {
    pub timeline: &'a [Moment<'a>],
    pub sequels: &'a [Option<Sequel>],
    /// The places of the moments that change state, or tried to.
    changes: Vec<usize>,
}

/// A fix, and the places of the moments that it is made of.
pub(super) struct Finding {
    pub fix: Fix,
    /// The remedy's moments and the success.
    pub helped: Vec<usize>,
    pub dead_ends: Vec<usize>,
    pub is_red_to_green: bool,
}

impl<'a> History<'a> {
    pub fn new(timeline: &'a [Moment<'a>], sequels: &'a [Option<Sequel>]) -> Self {
        let changes = (0..timeline.len()).filter(|at| timeline[*at].is_change()).collect();
        Self { timeline, sequels, changes }
    }

    /// What the run teaches about `failures`, which have one symptom and led to one success.
    pub fn finding(&self, failures: &[usize]) -> Option<Finding> {
        let (first, last) = (*failures.first()?, *failures.last()?);
        let (action, fault) = (&self.timeline[first], self.timeline[first].fault?);
        // An editor's complaints are about the text it was given, which is not kept.
        if action.act.role == Role::Edit
            && !matches!(fault.cause(), Cause::Environment | Cause::File)
        {
            return None;
        }
        let Some(Sequel { success, .. }) = self.sequels[last] else {
            return self.pitfall(failures, fault);
        };
        let worked = &self.timeline[success];

        // The symptom was gone by the next attempt, so what came after that is another's remedy.
        let gone = self.first_without_symptom(last);
        let was_reverted =
            self.timeline[gone].act.key != worked.act.key && action.act.key == worked.act.key;
        let gone = if was_reverted { success } else { gone };
        let between = self.changes_in(last + 1..gone, action);
        let is_seen = |at: &usize| {
            let change = &self.timeline[*at];
            change.act.role != Role::Unseen
                && !change.overlaps(&self.timeline[last])
                && !change.overlaps(&self.timeline[gone])
        };
        let (done, failed): (Vec<_>, Vec<_>) =
            between.iter().copied().partition(|at| self.timeline[*at].fault.is_none());
        let changes = self.relevant(done.iter().copied().filter(is_seen).collect(), action, fault);

        let is_reworded = |later| differs(action, later, fault, &changes, self.timeline);
        let kind = if is_reworded(&self.timeline[gone]) && is_reworded(worked) {
            if action.act.program() == worked.act.program() {
                FixKind::Changed
            } else {
                FixKind::Substitute
            }
        } else if !changes.is_empty() {
            FixKind::Steps
        } else if done.is_empty() && gone == success && is_plain_retry(&self.timeline[last], worked)
        {
            FixKind::Retry
        } else {
            return None;
        };
        let changes = match kind {
            FixKind::Changed | FixKind::Substitute if needs_only_rewording(action, fault) => {
                self.naming(&changes, worked.act, action.act)
            }
            _ => changes,
        };
        if changes.len() > MAX_REMEDY
            || kind != FixKind::Retry
                && worked.is_unconfirmed()
                && changes.is_empty()
                && worked.act.role.judges()
                && fault.cause() == Cause::Code
        {
            return None;
        }

        let mut remedy: Vec<_> =
            changes.iter().map(|at| self.timeline[*at].step_towards(action)).collect();
        let repeated = |value: &str| remedy.iter().any(|step| repeats(&step.text, value));
        // A changed form repeats all of the action, so only what it adds or drops counts.
        let is_new_form = matches!(kind, FixKind::Changed | FixKind::Substitute);
        let (before, after) = (action.step_against(worked), worked.step_against(action));
        let symptom = fault.pinning(|value| {
            repeated(value)
                || is_new_form && repeats(&before.text, value) != repeats(&after.text, value)
        });
        let shown = if is_new_form && symptom.line.is_some() && action.act.kind != StepKind::Call {
            before
        } else {
            action.step()
        };
        if is_new_form {
            if after.text == shown.text {
                // What changed was redacted, or is the body of a here-document.
                return None;
            }
            remedy.push(after);
        }

        let mut dead_ends = self.tried(failures);
        dead_ends
            .extend(failed.into_iter().filter(|at| self.timeline[*at].act.role == Role::Change));
        dead_ends.retain(|at| {
            changes
                .iter()
                .all(|change| self.timeline[*change].act.key != self.timeline[*at].act.key)
        });
        let fix = Fix {
            kind,
            dead_ends: self.dead_end_steps(&dead_ends, action, &remedy),
            action: shown,
            symptom,
            remedy,
        };
        let is_red_to_green = kind != FixKind::Retry
            && (action.act.role.judges() || worked.is_check() || self.is_checked(worked));
        Some(Finding {
            fix,
            helped: changes.into_iter().chain([success]).collect(),
            dead_ends,
            is_red_to_green,
        })
    }

    fn pitfall(&self, failures: &[usize], fault: &Observed) -> Option<Finding> {
        let action = &self.timeline[*failures.first()?];
        // Looking for a file that is not there is how an agent finds out.
        let is_probe = action.act.role == Role::Look && fault.cause() == Cause::File;
        let says_nothing = fault.line().is_empty() && action.act.text.is_empty();
        if is_probe || says_nothing || matches!(action.act.role, Role::Edit | Role::Unseen) {
            return None;
        }
        let dead_ends = self.dead_end_steps(&self.tried(failures), action, &[]);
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

    /// The distinct changes in `span`, other than runs of `action` itself.
    fn changes_in(&self, span: Range<usize>, action: &Moment<'_>) -> Vec<usize> {
        let place = |at: usize| self.changes.partition_point(|change| *change < at);
        let all = &self.changes[place(span.start)..place(span.end.max(span.start))];
        let (head, rest) = all.split_at(all.len().min(END_CHANGES));
        let mut changes: Vec<usize> = Vec::new();
        for &at in head.iter().chain(&rest[rest.len().saturating_sub(END_CHANGES)..]) {
            let Moment { act, fault, .. } = self.timeline[at];
            let is_known = |known: &usize| {
                self.timeline[*known].act.key == act.key
                    && self.timeline[*known].fault.is_some() == fault.is_some()
            };
            if act.key != action.act.key && !changes.iter().any(is_known) {
                changes.push(at);
            }
        }
        changes
    }

    /// Leaves out the changes that cannot have helped.
    fn relevant(
        &self,
        mut changes: Vec<usize>,
        action: &Moment<'_>,
        fault: &Observed,
    ) -> Vec<usize> {
        let act = |at: &usize| self.timeline[*at].act;
        let subject =
            fault.subject().map(|subject| bare_name(subject).to_lowercase()).unwrap_or_default();
        let values = fault.values();
        let is_named = |act: &Act| {
            subject.len() > 1 && act.text.to_lowercase().contains(&subject)
                || values.iter().any(|value| repeats(&act.text, value))
        };
        let installs = |act: &Act| {
            act.name
                .split(' ')
                .chain(act.operands().take(1))
                .any(|word| is_among(word, "install add sync ci get"))
        };
        let is_installed = fault.cause() != Cause::Code
            && changes.iter().map(act).any(|act| installs(act) && is_named(act));
        changes.retain(|at| {
            let act = act(at);
            let is_bookkeeping = BOOKKEEPING.contains(&act.name.as_str())
                && !is_among(action.act.program(), "git gh");
            let is_prose = act.role == Role::Edit
                && PROSE_EXTENSIONS.iter().any(|extension| act.text.ends_with(extension));
            let is_beside_install = is_installed
                && act.role == Role::Edit
                && !act.text.contains("requirements")
                && !act.text.ends_with(".toml")
                && !act.text.ends_with(".json");
            is_named(act) || !is_bookkeeping && !is_prose && !is_beside_install
        });
        let is_probe =
            action.act.role == Role::Look && matches!(fault.cause(), Cause::File | Cause::Name);
        let has_named = changes.iter().map(act).any(is_named);
        if changes.len() > MAX_REMEDY && has_named || is_probe && (has_named || changes.len() > 1) {
            changes.retain(|at| is_named(act(at)));
        } else if fault.cause() == Cause::Code
            && changes.iter().any(|at| act(at).role == Role::Edit)
        {
            // Between edits, an agent runs things to see what they do.
            changes.retain(|at| {
                !matches!(act(at).role, Role::Run)
                    || act(at).kind == StepKind::Call
                    || changes_files(act(at))
            });
        }
        changes
    }

    /// Those of `changes` that made something which `worked` uses and `failed` did not.
    fn naming(&self, changes: &[usize], worked: &Act, failed: &Act) -> Vec<usize> {
        let is_new = |word: &str| {
            word.len() > 2 && repeats(&worked.text, word) && !repeats(&failed.text, word)
        };
        let provides = |at: &&usize| {
            let act = self.timeline[**at].act;
            act.operands().chain([act.text.as_str()]).any(is_new)
        };
        changes.iter().filter(provides).copied().collect()
    }

    /// The changes and rewordings after which the symptom came back.
    fn tried(&self, failures: &[usize]) -> Vec<usize> {
        let Some((&first, again)) = failures.split_first() else { return Vec::new() };
        let (action, last) = (&self.timeline[first], again.last().map_or(first, |last| *last));
        let mut tried = self.changes_in(first + 1..last, action);
        tried.retain(|at| {
            self.timeline[*at].act.role != Role::Unseen
                && !self.timeline[*at].overlaps(&self.timeline[last])
        });
        if let Some(fault) = action.fault {
            tried = self.relevant(tried, action, fault);
            let is_other_form = |at: &&usize| {
                differs(action, &self.timeline[**at], fault, &[], self.timeline)
                    && self.timeline[**at].act.kind == StepKind::Command
            };
            tried.extend(again.iter().take(END_CHANGES).filter(is_other_form));
        }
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
        self.timeline
            .iter()
            .rev()
            .take_while(|later| later.is_check())
            .any(|check| check.act.key == moment.act.key)
    }
}

/// Whether `later` is another form of `failed`, in a way that can have made the difference.
fn differs(
    failed: &Moment<'_>,
    later: &Moment<'_>,
    fault: &Observed,
    changes: &[usize],
    timeline: &[Moment<'_>],
) -> bool {
    if failed.act.key != later.act.key
        && !(covers(later.act, failed.act) && (!changes.is_empty() || fault.cause() == Cause::Code))
    {
        return true;
    }
    if fault.cause() == Cause::Code && changes.iter().any(|at| timeline[*at].act.role == Role::Edit)
    {
        return false;
    }
    let is_new = |setup: &&Act| !failed.setups().any(|own| own.key == setup.key);
    if changes.is_empty() {
        let has_more_time = later.act.time_limit != failed.act.time_limit
            && (failed.act.time_limit.is_some() || fault.line().contains("timed out"));
        let has_left_setup = failed.act.role != Role::Setup
            && failed.setups().count() > later.setups().count()
            && fault.cause() == Cause::File;
        return later.act.launchers != failed.act.launchers
            || later.setups().any(|setup| is_new(&setup))
            || has_more_time
            || has_left_setup;
    }
    // With another explanation at hand, a `cd` is taken for habit.
    let is_move = |setup: &Act| is_among(&setup.name, "cd pushd");
    let has_new_launcher =
        later.act.launchers.iter().any(|launcher| !failed.act.launchers.contains(launcher));
    !later.is_check()
        && (has_new_launcher || later.setups().filter(is_new).any(|setup| !is_move(setup)))
}

/// Whether the call itself was at fault, so that what else happened meanwhile is beside the point.
fn needs_only_rewording(action: &Moment<'_>, fault: &Observed) -> bool {
    action.act.role == Role::Look
        || action.act.kind == StepKind::Call && fault.cause() != Cause::Environment
}

/// Whether nothing at all was different, not even what is not kept.
fn is_plain_retry(failed: &Moment<'_>, worked: &Moment<'_>) -> bool {
    let has_hidden_change = failed.call.digest != worked.call.digest
        && failed.call.acts.len() == worked.call.acts.len()
        && failed.act.text == worked.act.text
        && failed.act.hides_status == worked.act.hides_status;
    failed.act.key == worked.act.key
        && failed.act.role != Role::Edit
        && !has_hidden_change
        && !worked.is_unconfirmed()
        && !worked.is_check()
}

/// Whether a script's name says that it makes something.
fn changes_files(act: &Act) -> bool {
    [
        "gen", "setup", "migrat", "seed", "build", "install", "init", "fix", "format", "update",
        "sync",
    ]
    .iter()
    .any(|verb| act.text.contains(verb))
}
