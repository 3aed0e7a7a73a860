//! Guesses at what got a run past a failure, where the reflector would not say.
//!
//! One run's guess is often a coincidence, so it is never shown until other runs agree.

use seasoned_sanitize::derived;

use super::recipes::purpose;
use crate::{
    capture::{
        act::{Act, Role},
        remedy::{keys, risk::is_test},
        shell::programs::are_equivalent,
        symptom::{Cause, Observed},
    },
    learn::reflect::{
        likeness::{overlap, repeats, terms},
        scratch::is_scratch,
        timeline::Moment,
    },
    model::{
        entry::Purpose,
        fix::{Fix, FixKind, StepKind},
    },
};

/// How many acts after a failure are searched for another attempt, and for a stand-in.
const REACH: usize = 200;
const STAND_IN_REACH: usize = 12;
/// Of the changes between a failure and the next attempt, this many of the last are kept.
const MAX_CHANGES: usize = 6;

/// The share of words that two inline programs must have in common.
const SAME_CODE: f64 = 0.7;

/// The program that `failed` could not find, as in `pytest` or `python -m pytest`.
pub(super) fn missing_program<'a>(failed: &Moment<'a>) -> Option<&'a str> {
    let fault = failed.fault.filter(|fault| fault.lacks_software())?;
    fault.subject().filter(|name| *name == failed.act.program())
}

/// `fix` with the installation that it rests on, if the run had made that before the failure, at the
/// end of `timeline`. To put a program on the path helps only those who have it.
pub(super) fn with_installation(fix: &Fix, timeline: &[Moment<'_>]) -> Option<Fix> {
    let (failed, earlier) = timeline.split_last()?;
    let program = missing_program(failed)?;
    let installs_it = |text: &str| text.contains("install") && repeats(text, program);
    let is_enough = fix.remedy.iter().any(|it| installs_it(&it.text))
        || !fix.remedy.iter().any(|it| it.text.contains("PATH="));
    let installation =
        earlier.iter().rfind(|it| !is_enough && it.fault.is_none() && installs_it(&it.act.text))?;
    Some(Fix { remedy: [&[installation.step()], &fix.remedy[..]].concat(), ..fix.clone() })
}

/// The likeliest remedy for the `failures` of one symptom.
pub(super) fn remedy(timeline: &[Moment<'_>], failures: &[usize]) -> Option<Fix> {
    let last = *failures.last()?;
    let (failed, fault) = (&timeline[last], timeline[last].fault?);
    // After a look that found nothing, the next is for something else.
    let is_tasks_own =
        fault.cause() == Cause::Code || failed.act.role == Role::Look && !fault.is_about_machine();
    if failed.act.kind != StepKind::Command || is_tasks_own || fault.is_timeout() {
        return None;
    }
    let later = &timeline[last + 1..timeline.len().min(last + REACH)];
    let fix = |kind, remedy| Fix { kind, remedy, ..Fix::pitfall(failed.step(), fault.symptom()) };
    let is_attempt = |it: &Moment<'_>| is_attempt(failed.act, fault, it.act);
    let has_worked = |it: &Moment<'_>| it.fault.is_none() && it.succeeded() && !it.is_check();

    if later.iter().any(|it| is_attempt(it) && has_worked(it)) {
        let at = later.iter().position(|it| is_attempt(it) && !it.is_check())?;
        let is_change = |it: &&Moment<'_>| {
            it.fault.is_none()
                && (changes_environment(it.act) || supplies(it.act, fault))
                && !it.is_rerun_of(failed)
                && it.is_change()
        };
        let changes: Vec<_> = later[..at].iter().filter(is_change).collect();
        let first_kept = changes.len().saturating_sub(MAX_CHANGES);
        let kept = changes
            .iter()
            .enumerate()
            .filter(|(at, it)| *at >= first_kept || it.act.makes_environment());
        let mut steps: Vec<_> = kept.map(|(_, it)| it.step_towards(failed)).collect();
        steps.push(later[at].step());
        return Some(fix(FixKind::Changed, steps));
    }
    if missing_program(failed).is_some() || runs_tests(failed.act) {
        let stands_in = |it: &&Moment<'_>| is_stand_in(failed.act, it) && has_run(it);
        let stand_in = later.iter().take(STAND_IN_REACH).find(stands_in)?;
        let mut step = stand_in.step();
        if stand_in.act.role == Role::Look {
            step.text = derived(&stand_in.act.name);
        }
        return Some(fix(FixKind::Substitute, vec![step]));
    }
    // It had worked in another form, which the agent then forgot.
    let earlier = timeline[..failures[0]].iter().rev().take(REACH);
    let worked = earlier.into_iter().find(|it| is_attempt(it) && has_worked(it))?;
    fault.is_about_machine().then(|| fix(FixKind::Changed, vec![worked.step()]))
}

fn changes_environment(act: &Act) -> bool {
    act.kind == StepKind::Command
        && (matches!(act.role, Role::Setup | Role::Build)
            || act.installs()
            || act.makes_environment())
}

fn is_stand_in(failed: &Act, later: &Moment<'_>) -> bool {
    let act = later.act;
    let is_one_test = act.script().is_some_and(|it| it.contains("test_") && is_test(it));
    if runs_tests(failed) {
        let is_another = keys::program(act) != keys::program(failed);
        runs_tests(act) && is_another && !is_one_test && !later.is_check()
    } else {
        are_equivalent(failed.program(), act.program()) && act.program() != failed.program()
    }
}

/// A test runner that reports a failing test has done its job.
fn has_run(moment: &Moment<'_>) -> bool {
    moment.fault.is_none_or(|fault| fault.cause() == Cause::Code)
}

/// Whether `act` changes something that the error names.
fn supplies(act: &Act, fault: &Observed) -> bool {
    act.role == Role::Change && fault.subject().is_some_and(|name| repeats(&act.text, name))
}

/// Whether `later` tries the job of `failed` again.
fn is_attempt(failed: &Act, fault: &Observed, later: &Act) -> bool {
    if later.name != failed.name {
        false
    } else if failed.spells_out_code() {
        overlap(&terms(&failed.text), &terms(&later.text)) >= SAME_CODE
    } else if failed.installs() && (fault.lacks_software() || !fault.is_about_machine()) {
        // It was these packages that could not be installed.
        let packages = keys::as_step(later);
        keys::as_step(failed).iter().any(|package| packages.contains(package))
    } else {
        keys::program(later) == keys::program(failed)
    }
}

fn runs_tests(act: &Act) -> bool {
    purpose(act) == Some(Purpose::Test) && !is_scratch(act)
}
