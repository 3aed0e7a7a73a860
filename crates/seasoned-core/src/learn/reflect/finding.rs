//! Works out what overcame one symptom, and what did not.

use std::ops::Range;

use seasoned_sanitize::derived;

use super::{
    case::{Case, Pair},
    likeness::covers,
    retries::Retry,
    rules::{Effect, Rules},
    timeline::{Timeline, TimelineEntry},
};
use crate::{
    capture::{
        action::{Action, Argument, ArgumentKind, Role},
        symptom::Cause,
        tools::form,
        words::has_word,
    },
    model::{
        fix::{Fix, FixKind, Step, StepKind},
        record::FailureRecord,
    },
};

const MAX_DEAD_ENDS: usize = 4;
/// Of a long stretch between two attempts, this many entries are read at each end.
const END_ENTRIES: usize = 128;
/// How many changed arguments a step names.
const MAX_NOTES: usize = 4;

/// What one symptom of a run comes to.
pub(super) struct Finding {
    pub fix: Fix,
    pub record: FailureRecord,
    /// Whether a rule took the fix out of the lesson, and left it to the playbook's vote.
    pub is_guess: bool,
    /// The keys of the remedy's actions and of the success, and those of the dead ends.
    pub helped: Vec<u64>,
    pub dead_ends: Vec<u64>,
    pub is_red_to_green: bool,
}

impl Finding {
    /// `failures` have one symptom, and led to one success or to none.
    pub fn of(
        timeline: &Timeline<'_>,
        retries: &[Retry],
        failures: &[usize],
        rules: Rules<'_>,
    ) -> Option<Self> {
        let (first, last) = (*failures.first()?, *failures.last()?);
        let (entry, failure) = (&timeline[first], timeline[first].failure?);
        let success = retries[last].success.map(|at| Pair::new(entry, failure, &timeline[at]));
        // An attempt that broke too early to show the symptom does not show that it has gone.
        let attempts = std::iter::successors(retries[last].next, |&at| retries[at].next);
        let gone = attempts
            .take(END_ENTRIES)
            .find(|&at| timeline[at].failure.is_none_or(|it| it.cause() != Cause::Syntax));
        let between = &timeline[last + 1..gone.unwrap_or(last + 1)];
        let mut case = Case {
            timeline,
            first,
            last,
            failed: entry.action,
            failure,
            success,
            between,
            changes: Vec::new(),
            kind: FixKind::Pitfall,
        };
        let mut applied = Vec::from_iter(retries[last].refused_by);

        case.changes = changes(timeline, first + 1..last, entry);
        rules.drop_bystanders(&mut case, &mut Vec::new());
        let other_forms = failures.iter().take(END_ENTRIES).map(|&at| &timeline[at]);
        let mut tried = std::mem::take(&mut case.changes);
        tried.extend(
            other_forms.filter(|it| {
                it.action.kind == StepKind::Command && it.action.key != entry.action.key
            }),
        );
        if let Some(gone) = gone {
            let failed_changes;
            (case.changes, failed_changes) =
                changes(timeline, last + 1..gone, entry).into_iter().partition(|it| it.is_done());
            tried.extend(
                failed_changes
                    .into_iter()
                    .filter(|it| it.action.role == Role::Change && it.failure.is_some()),
            );
            rules.drop_bystanders(&mut case, &mut applied);
            case.kind = kind(&case, &timeline[gone]);
        }
        tried.retain(|it| {
            !failure.is_transient() && case.actions().all(|change| change.key != it.action.key)
        });

        let verdict = rules.judging(&case);
        let ran_as_check = |pair: &Pair<'_>| {
            timeline
                .iter()
                .rev()
                .take_while(|it| it.is_check())
                .any(|it| it.action.key == pair.later.key)
        };
        let durations = failures.iter().filter_map(|&at| timeline[at].call.duration_ms());
        Some(Self {
            fix: fix(&case, &tried),
            record: FailureRecord {
                action: entry.step(),
                symptom: failure.symptom(),
                calls: failures.iter().filter(|&&at| !timeline[at].call.is_carried).count(),
                // Capped, so that no sum of them can overflow.
                duration_ms: u64::from(durations.sum::<f64>() as u32),
                fix: None,
                dropped_by: verdict.map(|(rule, _)| rule.into()),
                rules: applied.into_iter().map(Into::into).collect(),
            },
            is_guess: verdict.is_some_and(|(_, effect)| effect == Effect::Vote)
                && case.success.is_some(),
            helped: case
                .actions()
                .chain(case.success.as_ref().map(|it| it.later))
                .map(|it| it.key)
                .collect(),
            dead_ends: tried.iter().map(|it| it.action.key).collect(),
            is_red_to_green: case.kind != FixKind::Retry
                && case
                    .success
                    .as_ref()
                    .is_some_and(|it| it.failed.role.is_test_or_build() || ran_as_check(it)),
        })
    }

    /// The fix, unless a rule dropped it.
    pub fn kept(&self) -> Option<&Fix> {
        self.record.dropped_by.is_none().then_some(&self.fix)
    }
}

/// The distinct changes in `span`, whether or not they worked. Any call of an API may be one that
/// has to come first.
fn changes<'a>(
    timeline: &'a Timeline<'a>,
    span: Range<usize>,
    failed: &TimelineEntry<'_>,
) -> Vec<&'a TimelineEntry<'a>> {
    let all = timeline.get(span).unwrap_or_default();
    let (head, rest) = all.split_at(all.len().min(END_ENTRIES));
    let is_call = |it: &Action| it.kind == StepKind::Call && it.programs.is_empty();
    let mut changes = Vec::<&TimelineEntry<'_>>::new();
    for entry in head.iter().chain(&rest[rest.len().saturating_sub(END_ENTRIES)..]) {
        let may_come_first = is_call(failed.action)
            && is_call(entry.action)
            && entry.action.name != failed.action.name;
        if (entry.is_change() || may_come_first) && !entry.is_rerun_of(failed) {
            // A change that is made twice stands where it was made last.
            changes
                .retain(|it| it.action.key != entry.action.key || it.is_done() != entry.is_done());
            changes.push(entry);
        }
    }
    changes
}

/// `gone` is the first attempt without the symptom.
fn kind(case: &Case<'_>, gone: &TimelineEntry<'_>) -> FixKind {
    let Some(success) = &case.success else { return FixKind::Pitfall };
    // If the error points to a change, that is the remedy, even if the command was reworded too.
    let is_explained = case.actions().any(|it| {
        case.names(it)
            || it.installs() && case.failure.lacks_software()
            || it.role == Role::Edit && case.failed.role.is_test_or_build()
    });
    let differs = |pair: &Pair<'_>| {
        let Pair { failed, later, .. } = pair;
        let quotes = |it: &Action| it.text.replace(|c| !matches!(c, '\'' | '"' | '\\'), "");
        if case.changes.is_empty() {
            let has_left_folder =
                case.failure.cause() == Cause::File && later.setups.len() < failed.setups.len();
            let is_requoted = later.programs == failed.programs
                && later.kind == StepKind::Command
                && quotes(later) != quotes(failed);
            let waits_longer = failed.time_limit.is_some() && later.time_limit != failed.time_limit;
            return later.key != failed.key
                || pair.is_launched_otherwise()
                || has_left_folder
                || is_requoted
                || waits_longer;
        }
        // If other changes were made, a new `cd` is not taken for the remedy.
        let is_new =
            |setup: &Action| !setup.is_cd() && failed.setups.iter().all(|it| it.key != setup.key);
        let has_new_environment = later.launchers.iter().any(|it| !failed.launchers.contains(it))
            || later.setups.iter().any(is_new);
        has_new_environment && case.failure.cause() != Cause::Code && !pair.entries[1].is_check()
            || !covers(later, failed) && (pair.form_answers_error() || !is_explained)
    };
    match differs(success) && differs(&Pair::new(success.entries[0], case.failure, gone)) {
        true if case.failed.program() == success.later.program() => FixKind::Changed,
        true => FixKind::Substitute,
        false if case.changes.is_empty() => FixKind::Retry,
        false => FixKind::Steps,
    }
}

fn fix(case: &Case<'_>, tried: &[&TimelineEntry<'_>]) -> Fix {
    let mut action = case.timeline[case.first].step();
    let mut remedy: Vec<_> = case.changes.iter().map(|it| it.step()).collect();
    let mut symptom =
        case.failure.pinning(|value| remedy.iter().any(|step| has_word(&step.text, value)));
    if let (Some(pair), FixKind::Changed | FixKind::Substitute) = (&case.success, case.kind) {
        // A failure with no line is keyed by its action, which must then be elided as usual.
        if !case.failure.line().is_empty() {
            action = pair.entries[0].step_against(&pair.later.text);
        }
        let form = new_form(pair);
        // A new form repeats all of the action, so only what it adds or drops is pinned.
        symptom = case.failure.pinning(|value| {
            remedy.iter().any(|step| has_word(&step.text, value))
                || has_word(&action.text, value) != has_word(&form.text, value)
        });
        remedy.push(form);
    }
    let mut dead_ends = Vec::new();
    for step in tried.iter().map(|it| it.step()) {
        if dead_ends.len() < MAX_DEAD_ENDS && !dead_ends.contains(&step) && !remedy.contains(&step)
        {
            dead_ends.push(step);
        }
    }
    Fix { kind: case.kind, action, symptom, remedy, dead_ends }
}

/// The action that worked. Of a tool's arguments that are not kept, it says how they changed.
fn new_form(pair: &Pair<'_>) -> Step {
    let note = |it: &Argument| {
        let how = match (pair.failed.argument(&it.name), pair.later.argument(&it.name)) {
            (_, None) => "<removed>",
            (_, Some(new)) if new.kind == ArgumentKind::Kept => return None,
            (None, _) => "<added>",
            (Some(old), Some(new)) => match (&old.form, &new.form) {
                (Some(old), Some(new)) if form::is_fix(old, new, pair.failure) => new,
                _ => "<changed>",
            },
        };
        Some(format!(" {}={how}", it.name))
    };
    let notes: String =
        pair.telling_arguments().into_iter().filter_map(note).take(MAX_NOTES).collect();
    let step = pair.entries[1].step_against(&pair.failed.text);
    Step { text: derived(format!("{}{notes}", step.text).trim_start()), ..step }
}
