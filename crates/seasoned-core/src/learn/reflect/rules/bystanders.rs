//! When a change between a failure and its success is no part of the remedy.

use super::{Rule, Test::Bystander};
use crate::{
    capture::{
        action::{Action, Role},
        symptom::Cause,
        words::{bare_name, has_word, is_among},
    },
    learn::reflect::{
        case::Case,
        scratch::{given_files, is_scratch, written_files},
    },
    model::fix::StepKind,
};

/// Words in a command's name that say that it readies the machine for an installation.
const PREPARATIONS: &str =
    "update venv virtualenv ensurepip create config add-apt-repository ldconfig ln";
/// In a script's name or its arguments, signs that it makes something.
const MAKING: &[&str] =
    &["gen", "setup", "migrat", "seed", "build", "install", "init", "format", "fmt", "sync"];

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "parallel-change",
        reason: "a change that ran at the same time as an attempt may have come before it or after",
        example: "`touch x` starts while `make` is still failing",
        test: Bystander(|case, it| {
            it.overlaps(&case.timeline[case.last])
                || case.success.as_ref().is_some_and(|pair| it.overlaps(pair.entries[1]))
        }),
    },
    Rule {
        name: "undone",
        reason: "the run took the change back",
        example: "`git stash` and `git stash pop`; a file that is written and later deleted",
        test: Bystander(|case, it| {
            let mut files = written_files(it.action)
                .chain(it.action.operands().filter(|_| it.action.name == "rm"));
            it.is_stashed && !case.success.as_ref().is_some_and(|pair| pair.entries[1].is_stashed)
                || files.any(|file| case.timeline.is_temporary(file) && !is_input(case, file))
        }),
    },
    Rule {
        name: "aside",
        reason: "notes, probes and commits do not change how a program behaves",
        example: "`git commit`, or an edit of `README.md` or `debug_parser.py`",
        test: Bystander(|case, it| {
            let is_note = it.action.edited_file().is_some_and(|file| {
                let is_trial = file.starts_with("check_")
                    || file.starts_with("test_") && case.failed.role != Role::Test;
                is_trial || file.ends_with(".md") || file.ends_with(".rst")
            });
            let is_bookkeeping =
                matches!(&*it.action.name, "git add" | "git commit" | "git push" | "git tag");
            let is_harness = it.action.kind == StepKind::Call
                && case.failed.kind == StepKind::Command
                && case.actions().any(|it| it.kind != StepKind::Call);
            ((is_note || is_scratch(it.action)) && !is_input(case, &it.action.text)
                || is_harness
                || is_bookkeeping && !is_among(case.failed.program(), "git gh"))
                && !case.names(it.action)
        }),
    },
    Rule {
        name: "trial-run",
        reason: "between edits, an agent runs things to see what they do",
        example: "`python show.py` between two edits of the source",
        test: Bystander(|case, it| {
            let action = it.action;
            let is_trial = action.role == Role::Run
                && !MAKING.iter().any(|sign| action.text.contains(sign))
                || action.role == Role::Build
                    && case.failed.role != Role::Run
                    && !case.failure.is_about_machine();
            // A script that was written and then run may have done its work by running.
            let is_its_script = |edit: &Action| {
                action.script().map(bare_name) == Some(bare_name(&edit.text))
                    && !is_input(case, &edit.text)
            };
            is_trial
                && action.kind == StepKind::Command
                && case.actions().any(|it| it.role == Role::Edit && !is_its_script(it))
        }),
    },
    Rule {
        name: "superseded",
        reason: "a later change did the same thing over",
        example: "`pip install x | tail`, then `pip install --user x`; `git restore a.py`, then an edit of it",
        test: Bystander(|case, it| {
            let (action, mut later) = (
                it.action,
                case.actions().skip_while(|own| !std::ptr::eq(*own, it.action)).skip(1),
            );
            let is_part_of_edit = action.edits_in_place()
                || action.name == "rm" && action.operands().count() == 1
                || matches!(&*action.name, "git checkout" | "git restore");
            let redoes = |later: &Action| {
                action.installs()
                    && later.name == action.name
                    && action.operands().all(|it| later.operands().any(|own| own == it))
                    || is_part_of_edit
                        && later
                            .edited_file()
                            .is_some_and(|file| Some(file) == action.operands().last())
            };
            action.operands().next().is_some() && later.any(redoes)
        }),
    },
    Rule {
        name: "passing-fault",
        reason: "a rate limit or a dropped connection passes with time, whatever is done meanwhile",
        example: "`npm ci` times out, `git reset` runs, and `npm ci` works",
        test: Bystander(|case, it| {
            let may_hang = case.failed.kind == StepKind::Command
                && matches!(case.failed.role, Role::Test | Role::Run)
                && case.failure.is_timeout();
            case.failure.is_transient()
                && !may_hang
                && !prepares(it.action)
                && !case.names(it.action)
        }),
    },
    Rule {
        name: "form-explains",
        reason: "the error asked for the new form, which does not use this change",
        example: "`cd app` finds no such folder; a file is edited; `cd work/app` works",
        test: Bystander(|case, it| {
            case.success.as_ref().is_some_and(|pair| {
                let is_new = |word: &str| {
                    word.len() > 2
                        && has_word(&pair.later.text, word)
                        && !has_word(&pair.failed.text, word)
                };
                let is_used =
                    it.action.operands().take(16).chain(it.action.edited_file()).any(is_new)
                        || it.action.kind == StepKind::Call
                            && it.action.role != Role::Read
                            && case.names(it.action)
                        || case.failure.cause() == Cause::Package && prepares(it.action);
                pair.later.key != pair.failed.key && pair.form_answers_error() && !is_used
            })
        }),
    },
    Rule {
        name: "not-named",
        reason: "the error points to another of the changes",
        example: "`No module named 'yaml'`, then `mkdir out`, `pip install six` and `pip install pyyaml`",
        test: Bystander(|case, it| {
            let is_software = case.failure.lacks_software();
            let rank = |action: &Action| match action.role {
                _ if is_software && action.installs() => 2 + u8::from(case.names(action)),
                Role::Read => 2 * u8::from(case.names(action)),
                _ => 1 + u8::from(case.names(action) && !is_software && action.role != Role::Edit),
            };
            // An installation needs its environment, and may read a manifest.
            let is_manifest = it.action.edited_file().is_some_and(|file| {
                [".txt", ".toml", ".json", ".mod"].iter().any(|it| file.ends_with(it))
            });
            // An error that points into a file is mended by an edit, whatever else touches that file.
            let is_needed = is_software && (prepares(it.action) || is_manifest)
                || it.action.role == Role::Edit
                    && case.failure.cause() == Cause::Unknown
                    && case.failed.role.is_test_or_build();
            case.failure.cause() != Cause::Code
                && !is_needed
                && case.actions().any(|other| rank(other) > rank(it.action))
        }),
    },
];

/// Whether the failed action runs `file`, or is given it.
fn is_input(case: &Case<'_>, file: &str) -> bool {
    given_files(case.failed).any(|it| it == bare_name(file))
}

pub(super) fn prepares(action: &Action) -> bool {
    action.role == Role::Setup
        || action.kind == StepKind::Command
            && action.name.split(' ').any(|it| is_among(it, PREPARATIONS))
}
