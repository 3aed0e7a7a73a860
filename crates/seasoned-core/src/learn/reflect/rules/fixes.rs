//! When a fix, or a warning of a failure that was never overcome, is left out of the lesson.

use super::{
    Effect::{Drop, Vote},
    Rule,
    Test::{NoFix, NoPitfall},
    bystanders::prepares,
};
use crate::{
    capture::{
        action::{Action, Argument, ArgumentKind, Role},
        call::Status,
        remedy::risk::is_source,
        symptom::Cause,
        tools::sql,
        words::{INTERPRETERS, bare_name, has_word, is_among},
    },
    learn::reflect::{
        case::Case,
        scratch::{given_files, is_scratch},
        timeline::TimelineEntry,
    },
    model::fix::{FixKind, StepKind},
};

/// With more changes than this, nobody knows which one helped.
const MAX_CHANGES: usize = 4;
/// How many actions after a failure are searched for its end.
const REACH: usize = 200;
/// In an operand, signs that it was made up to see the program refuse it.
const MADE_UP: &[&str] = &["nonexist", "non_exist", "doesnotexist", "invalid", "bogus"];

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "own-script",
        reason: "a slip in what the run wrote for itself will not be met by another",
        example: "`python -c '…'` fails with a TypeError; an editor cannot find the text to replace",
        test: NoFix(Drop, |it| {
            let is_own = it.failed.is_inline_code()
                || is_scratch(it.failed)
                || it.failed.role == Role::Run
                    && given_files(it.failed).any(|file| it.is_own(file));
            // A script that finds no `./data.json` was given the wrong path.
            let lacks_own_file =
                it.failure.subject().is_some_and(|name| name.starts_with(['.', '/', '<', '~']))
                    || it.kind == FixKind::Pitfall && !it.failure.lacks_software();
            is_rewritten_text(it)
                || is_own && (!it.failure.is_about_machine() || lacks_own_file)
                || matches!(it.failed.role, Role::Edit | Role::Delegate)
        }),
    },
    Rule {
        name: "probe",
        reason: "looking for what is not there is how an agent finds out",
        example: "`cat out.txt` before the agent has written it; `./tool nonexistent.json`",
        test: NoFix(Drop, |it| {
            let is_look =
                it.failed.role == Role::Read || it.failed.is_cd() || it.failed.name == "rm";
            let is_absent = it.failure.cause() == Cause::File
                || it.failure.line().is_empty() && it.failed.kind == StepKind::Command;
            let is_supplied = it.kind == FixKind::Steps
                && it.actions().all(|change| matches!(change.role, Role::Run | Role::Build));
            let is_made_up = |word: &str| {
                MADE_UP.iter().any(|it| word.contains(it)) && has_word(it.failure.line(), word)
            };
            is_look
                && is_absent
                && !is_supplied
                && (it.kind != FixKind::Changed || it.failure.line().is_empty())
                || it.kind != FixKind::Steps && it.failed.operands().map(bare_name).any(is_made_up)
        }),
    },
    Rule {
        name: "own-mistake",
        reason: "the run mended what it had itself written, and an edit does not show what to write",
        example: "the run edits `sum.py`, a test fails, and it edits `sum.py` again",
        test: NoFix(Vote, |it| {
            let is_backup = |file: &str| {
                let mut copies = it.timeline[..it.first]
                    .iter()
                    .rev()
                    .take(REACH)
                    .filter(|it| it.action.name == "cp");
                copies.any(|it| it.action.operands().last() == Some(file))
            };
            let mends = |change: &Action| match change.edited_file() {
                Some(file) => {
                    it.is_own(file)
                        || is_source(file) && it.follows_own_edits()
                        || it.failure.cause() == Cause::File
                            && given_files(it.failed).any(|own| own == bare_name(file))
                }
                None if change.role == Role::Edit => it.follows_own_edits(),
                None if is_among(change.program(), "cp mv")
                    && change.operands().next().is_some_and(is_backup) =>
                {
                    true
                }

                None => {
                    is_among(change.program(), "git mv")
                        && change.operands().any(|file| it.is_own(file))
                        || change.name == "git stash" && change.words == ["pop"]
                }
            };
            it.actions().any(mends)
        }),
    },
    Rule {
        name: "own-helper",
        reason: "the remedy runs a script that the run wrote, and that the next one will not have",
        example: "the run writes `patch.py` and runs it",
        test: NoFix(Drop, |it| {
            let end = it.last + it.between.len() + 1;
            let is_own = |change: &Action| {
                change.script().is_some_and(|file| it.timeline.has_written(file, end))
                    || change.is_inline_code()
            };
            let new_form =
                it.success.as_ref().map(|pair| pair.later).filter(|later| {
                    it.kind != FixKind::Steps && later.script() != it.failed.script()
                });
            it.actions().chain(new_form).any(is_own)
        }),
    },
    Rule {
        name: "unseen-change",
        reason: "something that is not kept, or may not have run, can be what helped",
        example: "a subagent works between the failure and the success",
        test: NoFix(Drop, |it| {
            let Some(pair) = &it.success else { return false };
            let may_help = |entry: &TimelineEntry<'_>| match it.kind {
                FixKind::Retry if !it.failure.is_transient() => {
                    entry.action.role > Role::Test
                        || entry.action.role == Role::Setup
                            && !std::ptr::eq(entry.call, pair.entries[1].call)
                        || is_among(entry.action.program(), INTERPRETERS)
                }
                FixKind::Retry | FixKind::Steps => {
                    // An inline script is how many agents edit a file.
                    entry.action.is_inline_code()
                        && it.follows_own_edits()
                        && !it.failure.is_about_machine()
                        || entry.action.role == Role::Delegate
                        || matches!(entry.status, Status::Maybe) && entry.is_change()
                }
                _ => false,
            };
            let [failed, worked] = pair.entries;
            let looks_the_same = pair.failed.text == pair.later.text
                && failed.step() == worked.step()
                && pair.telling_arguments().is_empty();
            let has_other_settings = failed.call.actions.len() == worked.call.actions.len()
                && failed.call.digest != worked.call.digest
                && !worked.is_check();
            it.between.iter().take(REACH).any(|entry| !entry.is_rerun_of(failed) && may_help(entry))
                || looks_the_same
                    && it.kind != FixKind::Steps
                    && (it.kind != FixKind::Retry
                        || has_other_settings && !it.failure.is_transient())
        }),
    },
    Rule {
        name: "lasting-error",
        reason: "such an error does not pass by itself, so something else had changed",
        example: "`unknown option`, and then the same command works",
        test: NoFix(Drop, |it| {
            // Between two turns of a chat, the user may have done anything.
            let spans_turns = it.success.as_ref().is_some_and(|pair| {
                pair.entries[0].call.is_carried != pair.entries[1].call.is_carried
            });
            let can_pass = it.failure.is_transient()
                || it.failure.can_pass_by_itself()
                    && !it.failure.line().is_empty()
                    && !spans_turns
                    && !it.follows_own_edits();
            it.kind == FixKind::Retry
                && !(can_pass
                    && it.success.as_ref().is_some_and(|pair| pair.later.key == pair.failed.key))
        }),
    },
    Rule {
        name: "nothing-supplied",
        reason: "missing software is overcome by supplying it, or by running something else",
        example: "`ps` is not found, `apt update` runs, and `ps | head` exits with 0",
        test: NoFix(Vote, |it| {
            let supplies = |change: &Action| {
                change.installs()
                    || change.role != Role::Change
                    || !prepares(change)
                    || change.name == "ln"
            };
            let is_other_way = |pair: &super::Pair<'_>| {
                pair.is_launched_otherwise()
                    || pair.later.programs != pair.failed.programs
                    || pair.later.setups.len() != pair.failed.setups.len()
            };
            let needs_software = it.failure.cause() == Cause::Command
                && it.actions().all(|change| change.role == Role::Edit);
            it.failure.lacks_software()
                && it.success.as_ref().is_some_and(|pair| {
                    !is_other_way(pair) && (needs_software || !it.actions().any(supplies))
                })
        }),
    },
    Rule {
        name: "several-explanations",
        reason: "one run cannot tell which of several changes helped",
        example: "five commands run between the failure and the success; a flag is added, and a file edited",
        test: NoFix(Vote, |it| {
            let is_reworded = it.success.as_ref().is_some_and(|pair| {
                pair.later.key != pair.failed.key && !pair.form_answers_error()
            });
            let is_new_form = matches!(it.kind, FixKind::Changed | FixKind::Substitute);
            let first_try =
                it.timeline.get(it.last + 1 + it.between.len()).and_then(|it| it.failure);
            let needed_more = first_try.is_some_and(|it| it.is_about_machine());
            let unnamed_calls =
                it.actions().filter(|change| change.kind == StepKind::Call && !it.names(change));
            it.changes.len() + usize::from(is_new_form) > MAX_CHANGES
                || unnamed_calls.count() > 1
                || is_new_form
                    && (needed_more
                        || is_reworded && !it.changes.is_empty()
                        || it.actions().any(|change| change.role == Role::Edit))
        }),
    },
    Rule {
        name: "own-work",
        reason: "failing code is the task's own work, and the next run has another task",
        example: "a test that fails before it is mended; a lint of the run's own edits",
        test: NoPitfall(|it| {
            let is_edited_later = || {
                it.timeline[it.last + 1..].iter().take(REACH).any(|it| it.action.role == Role::Edit)
            };
            let is_beside_edits = || {
                it.follows_own_edits() && it.failed.role != Role::Change
                    || !it.failure.is_timeout() && is_edited_later()
            };
            matches!(it.failure.cause(), Cause::Code | Cause::Syntax)
                || it.failed.kind == StepKind::Command
                    && !it.failure.is_about_machine()
                    && is_beside_edits()
        }),
    },
    Rule {
        name: "slip",
        reason: "a wrong path, name or flag that was never put right was this run's slip, and so is a failed look",
        example: "`npm run biuld`, and the run goes on to something else",
        test: NoPitfall(|it| {
            let (cause, is_command) = (it.failure.cause(), it.failed.kind == StepKind::Command);
            let is_look = it.failed.role == Role::Read && it.failed.programs != [sql::PROGRAM];
            match cause {
                // A flag that this machine's program lacks is worth a warning.
                Cause::Usage => !is_command,
                Cause::Name => {
                    is_command
                        && it.failure.subject().is_some_and(|name| has_word(&it.failed.text, name))
                }
                Cause::File => !it.failed.role.is_test_or_build(),
                _ => is_look && !it.failure.is_about_machine(),
            }
        }),
    },
    Rule {
        name: "says-nothing",
        reason: "no line of the output is plainly an error, or it only says how to call the program",
        example: "`./job` ends with `done` and the exit code 1",
        test: NoPitfall(|it| {
            let is_mute = it.failure.is_guessed()
                && !it.failure.is_evident()
                && !it.failed.role.is_test_or_build();
            it.failed.kind == StepKind::Command && is_mute
                || it.failure.line().to_lowercase().starts_with("usage:")
                || it.failure.line().is_empty() && it.failed.text.is_empty()
        }),
    },
    Rule {
        name: "got-past",
        reason: "the run got past the error, though the action was never seen to work",
        example: "a module is missing and is then installed; the action fails again, with another error",
        test: NoPitfall(|it| {
            let subject = bare_name(it.failure.subject().unwrap_or_default());
            it.timeline[it.last + 1..].iter().take(REACH).any(|later| {
                let action = later.action;
                let is_same_program =
                    action.name == it.failed.name && action.kind == StepKind::Command;
                let ran_tests =
                    it.failure.lacks_software() && action.runs_tests() && it.failed.runs_tests();
                match later.failure {
                    Some(other) => {
                        !other.line().is_empty()
                            && (action.key == it.failed.key || ran_tests && !other.lacks_software())
                    }
                    None if action.installs() && has_word(&action.text, subject) => true,
                    None if !later.succeeded() => false,
                    None if it.failed.program() == "git" => {
                        action.name == "git commit" || is_same_program
                    }
                    None => {
                        ran_tests
                            || is_same_program
                                && (it.failure.cause() == Cause::File
                                    || subject == action.program())
                    }
                }
            })
        }),
    },
];

/// Whether the tool worked once the model had rewritten a script or a pattern that it passes in, as
/// with `evaluate(text=…)`. All that a fix could say is `text=<changed>`.
fn is_rewritten_text(case: &Case<'_>) -> bool {
    let Some(pair) = case.success.as_ref().filter(|_| case.kind == FixKind::Changed) else {
        return false;
    };
    let changed = pair.telling_arguments();
    let is_text = |it: &&Argument| it.kind == ArgumentKind::Text;
    let is_due_to_text = changed.iter().all(is_text)
        || case.failed.role == Role::Read
        || matches!(case.failure.cause(), Cause::Syntax | Cause::Code);
    changed.iter().any(is_text) && is_due_to_text && !changed.iter().any(|it| pair.names(it))
}
