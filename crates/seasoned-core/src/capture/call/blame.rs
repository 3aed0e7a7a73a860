//! Tells which of several commands a failure belongs to.

use super::result::is_said_by;
use crate::capture::{
    action::{Action, Role},
    symptom::{Cause, Failure},
    words::has_word,
};

/// The one of `suspects` that the error names: the program that is missing or that speaks, or the
/// command that was given what is wrong.
pub(super) fn named(actions: &[Action], suspects: &[usize], failure: &Failure) -> Option<usize> {
    let suspects = || suspects.iter().copied();
    let subject = failure.subject().unwrap_or_default();
    let is_program = |at: &usize| actions[*at].programs.iter().any(|it| it == subject);
    let speaks = |at: &usize| actions[*at].programs.iter().any(|it| is_said_by(it, failure.line()));
    let has_subject =
        |at: &usize| !subject.is_empty() && actions[*at].operands().any(|it| it.contains(subject));
    let was_given = || match failure.cause() {
        Cause::Package | Cause::Name => suspects().rfind(has_subject),
        Cause::Usage => suspects().find(|at| {
            actions[*at].flags().any(|it| {
                it.trim_start_matches('-').len() > 1
                    && has_word(failure.line(), it.trim_start_matches('-'))
            })
        }),
        Cause::File => suspects().find(|at| has_subject(at) && actions[*at].role == Role::Setup),
        _ => None,
    };
    (suspects().find(|at| failure.lacks_software() && is_program(at)))
        .or_else(|| suspects().rfind(|at| speaks(at) && has_subject(at)))
        .or_else(|| suspects().rfind(speaks))
        .or_else(was_given)
}

/// The likeliest of `suspects`, where the error names none.
pub(super) fn likeliest(
    actions: &[Action],
    suspects: &[usize],
    failure: &Failure,
) -> Option<usize> {
    let last = |is_it: &dyn Fn(Role) -> bool| {
        suspects.iter().copied().rfind(|at| is_it(actions[*at].role))
    };
    // A program that was just built is less likely to have failed than its build.
    let is_builds = failure.cause() != Cause::Unknown || failure.line().contains("error");
    last(&|role| role.is_test_or_build() && is_builds)
        .or_else(|| last(&|role| role > Role::Setup && role != Role::Edit))
        .or_else(|| last(&|role| role != Role::Idle))
}
