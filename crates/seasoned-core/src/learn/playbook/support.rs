//! Decides whether one run's fix is briefed at once, given only as a hint, or waits for a second run.

use crate::{
    capture::{
        action::{Action, Role},
        remedy::{risk::is_source, spelling::Spelling},
        symptom::{Cause, FLAKY, cause_of},
        tools::role_of_tool,
        words::is_among,
    },
    learn::reflect::scratch::is_scratch,
    model::{
        fix::{Fix, StepKind},
        vote::{Part, PartKind, Support},
    },
};

/// A longer part is of use only to someone who has the very error.
const MAX_BRIEF_CHARS: usize = 160;
/// With more things done than this, one run cannot tell which of them helped.
const MAX_STEPS: usize = 2;

/// Those of the `parts` of `fix` that can be a remedy, and how much the run's word on them counts.
/// `failed` is the command that failed, if one did.
pub(super) fn of(
    fix: &Fix,
    failed: Option<&Spelling>,
    mut parts: Vec<Part>,
    is_guess: bool,
) -> (Vec<Part>, Support) {
    let cause = cause_of(&fix.symptom);
    let is_about_machine = matches!(cause, Cause::Command | Cause::Environment);
    let line = fix.symptom.line.as_deref().unwrap_or_default();
    let has = |parts: &[Part], kind| parts.iter().any(|part| part.kind() == kind);

    // Mending the code is the task's own work. The vote still counts against a bystander.
    let edits_source = |part: &Part| {
        part.kind() == PartKind::Edit
            && (cause == Cause::Code || is_source(part.text.trim_end_matches('`')))
    };
    if parts.iter().any(edits_source) {
        return (Vec::new(), Support::Guess);
    }

    // A command with fewer flags or other operands may just as well be another request, unless
    // the error names what it gave up, or a flag that it gained.
    let is_named = |argument: &str| {
        let name = argument.split([' ', '=']).next().unwrap_or_default().trim_matches(['\'', '"']);
        let name = name.trim_start_matches('-').rsplit('/').next().unwrap_or_default();
        !name.is_empty()
            && line
                .split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c))
                .any(|it| it.trim_matches(['-', '.']) == name)
    };
    let form = fix.remedy.last().map_or("", |it| it.text.as_str());
    let answers_error = failed.is_none_or(|it| {
        let given_up: Vec<_> =
            it.arguments.iter().filter(|it| !form.contains(&format!(" {it}"))).collect();
        let is_new_and_named =
            |word: &str| word.starts_with("--") && !it.action.text.contains(word) && is_named(word);
        match it.action.role {
            _ if line.is_empty() => true,
            Role::Test if cause != Cause::Usage => false,
            Role::Read if cause == Cause::File => matches!(given_up[..], [file] if is_named(file)),
            _ => given_up.iter().any(|it| is_named(it)) || form.split(' ').any(is_new_and_named),
        }
    });
    let is_doubtful = |part: &Part| match part.kind() {
        PartKind::Rewrite => is_guess || !answers_error,
        PartKind::Drop => !is_named(&part.text) && (is_guess || cause != Cause::Usage),
        PartKind::Call => failed.is_some() && !part.text.contains('`'),
        PartKind::Retry => !FLAKY.contains(&fix.symptom.class.as_str()),
        PartKind::Run if part.text.starts_with("touch ") => {
            !part.text.split([' ', '/']).any(is_named)
        }
        _ => false,
    };
    let had = parts.len();
    if is_guess || has(&parts, PartKind::Retry) || !parts.iter().all(is_doubtful) {
        parts.retain(|part| !is_doubtful(part));
    }
    if parts.is_empty() {
        return (parts, Support::None);
    }

    // An error of this kind is about something that has to be supplied.
    let supplies_nothing = fix.symptom.class == "missing module"
        && parts
            .iter()
            .all(|part| matches!(part.kind(), PartKind::Add | PartKind::Drop | PartKind::Retry));
    // If the remedy writes the file that was missing, one run is enough.
    let is_unnamed_edit = |part: &Part| {
        part.kind() == PartKind::Edit
            && !(cause == Cause::File && part.text.split('`').any(is_named))
    };
    let is_unsure = is_guess
        || parts.iter().any(is_doubtful)
        || parts.len() < had && !is_about_machine
        || supplies_nothing
        // One run that no longer timed out may have been lucky.
        || fix.symptom.class == "timeout" && has(&parts, PartKind::Prefix)
        || parts.iter().filter(|it| it.kind() == PartKind::Install).count() > MAX_STEPS
        || !is_about_machine && (parts.iter().any(is_unnamed_edit) || parts.iter().any(|it| it.text.contains("git stash")))
        // A corrected path in a read is specific to the task.
        || fix.action.kind == StepKind::Call && role_of_tool(&fix.action.tool) == Role::Read && parts.iter().all(Part::is_vague);
    let is_needed_by_any_task = |failed: &Spelling| {
        let is_own = is_own_program(&failed.action);
        let is_projects =
            !is_own && matches!(failed.action.role, Role::Test | Role::Build | Role::Run);
        let is_general = |part: &Part| match (part.kind(), cause) {
            (_, Cause::Code | Cause::Syntax) => false,
            (PartKind::Install, _) => true,
            (PartKind::Prefix, _) => is_about_machine || is_projects,
            (PartKind::Run, _) => !is_own && (is_about_machine || is_projects),
            (PartKind::Use, _) => is_about_machine,
            (PartKind::Add | PartKind::Drop, _) => {
                is_about_machine || is_projects && cause == Cause::Usage
            }
            _ => false,
        };
        parts.iter().all(|part| is_general(part) && part.text.chars().count() <= MAX_BRIEF_CHARS)
    };
    let support = match failed {
        _ if is_unsure => Support::Guess,
        Some(failed) if is_needed_by_any_task(failed) => Support::Entry,
        // An API behaves alike for every task, so one run is enough.
        None if fix.action.kind == StepKind::Call && parts.iter().all(is_about_api) => {
            Support::Entry
        }
        _ => Support::Hint,
    };
    (parts, support)
}

/// Whether `action` runs what the agent is likely to have written for this task.
pub(super) fn is_own_program(action: &Action) -> bool {
    let is_loose = |script: &str| {
        script != action.name && !script.contains('/') && !is_among(script, "setup.py manage.py")
    };
    is_scratch(action)
        || action.is_inline_code()
        || action.role == Role::Run && action.script().is_some_and(is_loose)
}

/// Whether it gives an argument's value or form, or a call that must come first.
fn is_about_api(part: &Part) -> bool {
    matches!(part.kind(), PartKind::Add | PartKind::Call) && !part.is_vague()
}
