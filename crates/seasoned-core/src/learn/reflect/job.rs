//! Tells when a new form of a command exits 0 without doing the job that failed.

use super::likeness::repeats;
use crate::capture::{
    act::{Act, Role},
    symptom::{Cause, Observed},
    words::is_among,
};

/// Stages whose absence changes how much is shown, and not what is found.
const PLUMBING: &str = "head tail cat less more xargs tee";
/// In a flag, signs that it keeps a program from waiting for a person or a change.
const UNATTENDED: &str = "y yes force batch interactive noninteractive input edit pager watch \
    watchAll run once d detach daemon headless c count";

/// Whether `later`, a run of the same program, is no evidence of how to get past `fault`.
pub(super) fn does_another_job(failed: &Act, fault: &Observed, later: &Act) -> bool {
    if fault.is_timeout() {
        return !answers_timeout(failed, later);
    }
    let stages = |act: &Act| act.programs.iter().filter(|it| !is_among(it, PLUMBING)).count();
    let is_cut_short = failed.role == Role::Look
        && fault.cause() != Cause::Command
        && (stages(later) < stages(failed)
            || later.words.is_empty() && failed.operands().next().is_some());
    let is_rewritten = fault.cause() == Cause::Syntax && failed.programs != later.programs;
    let mut dropped = words_beyond(failed, later).peekable();
    // With no complaint to go by, other arguments are just another request.
    let is_unexplained = fault.is_guessed()
        && dropped.peek().is_some()
        && !dropped.chain(words_beyond(later, failed)).any(|word| repeats(fault.line(), word));
    is_cut_short || is_rewritten || is_unexplained
}

/// Whether it no longer waits, or waits for longer. Any other form was lucky, or did less.
fn answers_timeout(failed: &Act, later: &Act) -> bool {
    let is_unattended = |flag: &str| {
        flag.starts_with('-') && flag.split(['-', '=']).any(|part| is_among(part, UNATTENDED))
    };
    failed.programs != later.programs
        || later.text.ends_with(" &")
        || later.text.contains("/dev/null") && !failed.text.contains("/dev/null")
        || later.launchers.iter().any(|launcher| !failed.launchers.contains(launcher))
        || words_beyond(later, failed).any(is_unattended)
        || patience(later) > patience(failed)
}

/// The number given to a flag such as `--timeout`.
fn patience(act: &Act) -> Option<u64> {
    let mut parts = act.words.iter().flat_map(|word| word.split('='));
    parts.find(|part| part.starts_with('-') && part.to_lowercase().contains("time"))?;
    parts.next()?.trim_end_matches(char::is_alphabetic).parse().ok()
}

/// The words of `act` that `other` lacks, of which only the first few are compared.
fn words_beyond<'a>(act: &'a Act, other: &'a Act) -> impl Iterator<Item = &'a str> {
    const MAX_WORDS: usize = 64;
    act.words.iter().take(MAX_WORDS).filter(|word| !other.words.contains(word)).map(String::as_str)
}
