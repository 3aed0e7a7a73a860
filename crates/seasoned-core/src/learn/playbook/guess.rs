//! Guesses at what got a run past a failure, where the reflector would not say.
//!
//! One run's guess is often a coincidence, so it is never shown until other runs agree.

use seasoned_sanitize::derived;

use super::recipes::purpose;
use crate::{
    capture::{
        action::{Action, Role},
        remedy::{keys, risk::is_test},
        shell::programs::are_equivalent,
        symptom::{Cause, Failure},
        words::has_word,
    },
    learn::reflect::{likeness::overlap, scratch::is_scratch, timeline::TimelineEntry},
    model::{
        entry::Purpose,
        fix::{Fix, FixKind, StepKind},
    },
};

/// How many actions after a failure are searched for another attempt, and for a stand-in.
const REACH: usize = 200;
const STAND_IN_REACH: usize = 12;
/// Of the changes between a failure and the next attempt, this many of the last are kept.
const MAX_CHANGES: usize = 6;

/// The share of words that two inline programs must have in common.
const SAME_CODE: f64 = 0.7;

/// The program that `failed` could not find, as in `pytest` or `python -m pytest`.
pub(super) fn missing_program<'a>(failed: &TimelineEntry<'a>) -> Option<&'a str> {
    let failure = failed.failure.filter(|failure| failure.lacks_software())?;
    failure.subject().filter(|name| *name == failed.action.program())
}

/// `fix` with the installation that it rests on, if the run had made that before the failure, at the
/// end of `timeline`. To put a program on the path helps only those who have it.
pub(super) fn with_installation(fix: &Fix, timeline: &[TimelineEntry<'_>]) -> Option<Fix> {
    let (failed, earlier) = timeline.split_last()?;
    let program = missing_program(failed)?;
    let installs_it = |text: &str| text.contains("install") && has_word(text, program);
    let is_enough = fix.remedy.iter().any(|it| installs_it(&it.text))
        || !fix.remedy.iter().any(|it| it.text.contains("PATH="));
    let installation = earlier
        .iter()
        .rfind(|it| !is_enough && it.failure.is_none() && installs_it(&it.action.text))?;
    Some(Fix { remedy: [&[installation.step()], &fix.remedy[..]].concat(), ..fix.clone() })
}

/// The likeliest remedy for the `failures` of one symptom.
pub(super) fn remedy(timeline: &[TimelineEntry<'_>], failures: &[usize]) -> Option<Fix> {
    let last = *failures.last()?;
    let (failed, failure) = (&timeline[last], timeline[last].failure?);
    // After a read finds nothing, the next read is usually of something else.
    let is_tasks_own = failure.cause() == Cause::Code
        || failed.action.role == Role::Read && !failure.is_about_machine();
    if failed.action.kind != StepKind::Command || is_tasks_own || failure.is_timeout() {
        return None;
    }
    let later = &timeline[last + 1..timeline.len().min(last + REACH)];
    let fix = |kind, remedy| Fix { kind, remedy, ..Fix::pitfall(failed.step(), failure.symptom()) };
    let is_attempt = |it: &TimelineEntry<'_>| is_attempt(failed.action, failure, it.action);
    let has_worked =
        |it: &TimelineEntry<'_>| it.failure.is_none() && it.succeeded() && !it.is_check();

    if later.iter().any(|it| is_attempt(it) && has_worked(it)) {
        let at = later.iter().position(|it| is_attempt(it) && !it.is_check())?;
        let is_change = |it: &&TimelineEntry<'_>| {
            it.is_done()
                && (changes_environment(it.action) || supplies(it.action, failure))
                && !it.is_rerun_of(failed)
                && it.is_change()
        };
        let changes: Vec<_> = later[..at].iter().filter(is_change).collect();
        let first_kept = changes.len().saturating_sub(MAX_CHANGES);
        let kept = changes
            .iter()
            .enumerate()
            .filter(|(at, it)| *at >= first_kept || it.action.makes_environment());
        let mut steps: Vec<_> = kept.map(|(_, it)| it.step()).collect();
        steps.push(later[at].step());
        return Some(fix(FixKind::Changed, steps));
    }
    if missing_program(failed).is_some() || runs_tests(failed.action) {
        let stands_in = |it: &&TimelineEntry<'_>| is_stand_in(failed.action, it) && has_run(it);
        let stand_in = later.iter().take(STAND_IN_REACH).find(stands_in)?;
        let mut step = stand_in.step();
        if stand_in.action.role == Role::Read {
            step.text = derived(&stand_in.action.name);
        }
        return Some(fix(FixKind::Substitute, vec![step]));
    }
    // The same program worked earlier in the run, in another form.
    let earlier = timeline[..failures[0]].iter().rev().take(REACH);
    let worked = earlier.into_iter().find(|it| is_attempt(it) && has_worked(it))?;
    failure.is_about_machine().then(|| fix(FixKind::Changed, vec![worked.step()]))
}

fn changes_environment(action: &Action) -> bool {
    action.kind == StepKind::Command
        && (matches!(action.role, Role::Setup | Role::Build)
            || action.installs()
            || action.makes_environment())
}

fn is_stand_in(failed: &Action, later: &TimelineEntry<'_>) -> bool {
    let action = later.action;
    let is_one_test = action.script().is_some_and(|it| it.contains("test_") && is_test(it));
    if runs_tests(failed) {
        let is_another = keys::program(action) != keys::program(failed);
        runs_tests(action) && is_another && !is_one_test && !later.is_check()
    } else {
        are_equivalent(failed.program(), action.program()) && action.program() != failed.program()
    }
}

/// A test runner that reports a failing test has done its job.
fn has_run(entry: &TimelineEntry<'_>) -> bool {
    entry.failure.map_or(entry.is_done(), |failure| failure.cause() == Cause::Code)
}

/// Whether `action` changes something that the error names.
fn supplies(action: &Action, failure: &Failure) -> bool {
    action.role == Role::Change
        && failure.subject().is_some_and(|name| has_word(&action.text, name))
}

/// Whether `later` tries the job of `failed` again.
fn is_attempt(failed: &Action, failure: &Failure, later: &Action) -> bool {
    if later.name != failed.name {
        false
    } else if failed.is_inline_code() {
        overlap(&failed.text, &later.text) >= SAME_CODE
    } else if failed.installs() && (failure.lacks_software() || !failure.is_about_machine()) {
        // The installation failed because of these packages, so installing others is no remedy.
        let packages = keys::as_step(later);
        keys::as_step(failed).iter().any(|package| packages.contains(package))
    } else {
        keys::program(later) == keys::program(failed)
    }
}

fn runs_tests(action: &Action) -> bool {
    purpose(action) == Some(Purpose::Test) && !is_scratch(action)
}
