//! When a later action is no attempt at the one that failed, though it has the same program.

use super::{Rule, Test::NoAttempt};
use crate::{
    capture::{
        action::{Action, ArgumentKind, Role},
        call::Status,
        symptom::Cause,
        tools::sql,
        words::is_among,
    },
    learn::reflect::{
        case::Pair,
        likeness::{covers, is_respelling, overlap, terms},
    },
    model::fix::StepKind,
};

/// The share of words that two queries, and two commands, must have in common.
const QUERY_OVERLAP: f64 = 0.3;
const COMMAND_OVERLAP: f64 = 0.6;

/// Flags that make a command pass by doing less: programs (none for any), and the flags.
const EVASIONS: &[(&str, &str)] = &[
    (
        "",
        "--collect-only --co --no-run --deselect --skip --exit-zero --passWithNoTests --no-verify -DskipTests",
    ),
    ("pytest", "-k -m --ignore --ignore-glob --lf"),
    ("cargo", "--lib --test --doc --exclude"),
    ("go", "-run"),
    ("jest vitest mocha bun", "-t -g --grep"),
    ("gcc g++ cc clang clang++", "-c -E -S -fsyntax-only"),
    ("make", "-n -i -k"),
];
/// In a flag, signs that it keeps a program from waiting for a person or a change.
const UNATTENDED: &str = "y yes force batch interactive noninteractive input edit pager watch watchAll run once d detach daemon headless";

pub(super) const RULES: &[Rule] = &[
    Rule {
        name: "parallel-attempt",
        reason: "a call that ran at the same time was no answer to the failure",
        example: "two `make`s at once, of which one fails",
        test: NoAttempt(|it| it.entries[0].overlaps(it.entries[1])),
    },
    Rule {
        name: "stashed-work",
        reason: "with the run's work in a stash, a program runs on other code",
        example: "the linter fails, and passes between `git stash` and `git stash pop`",
        test: NoAttempt(|it| {
            it.entries[0].is_stashed != it.entries[1].is_stashed && it.failed.program() != "git"
        }),
    },
    Rule {
        name: "hidden-error",
        reason: "the later call would not have shown the error",
        example: "`du -z . 2>/dev/null | sort` after `du -z . | sort`",
        test: NoAttempt(|it| {
            let hides =
                |action: &Action| action.text.contains("2>/dev/null") || action.is_in_background();
            matches!(it.entries[1].status, Status::Assumed)
                && !it.failure.is_timeout()
                && (hides(it.later) && it.later.text != it.failed.text || !it.failure.is_evident())
        }),
    },
    Rule {
        name: "does-less",
        reason: "it passes by leaving out the part that failed",
        example: "`pytest -k other` after `pytest`",
        test: NoAttempt(|it| {
            let program = it.later.program();
            let evades = |word: &str| {
                let flag = word.split('=').next().unwrap_or(word);
                EVASIONS.iter().any(|(only, flags)| {
                    (only.is_empty() || is_among(program, only)) && is_among(flag, flags)
                })
            };
            let stages = |action: &Action| {
                action.programs.iter().filter(|it| !is_among(it, "head tail cat xargs")).count()
            };
            it.added().any(evades)
                || it.failed.role == Role::Read
                    && it.failure.cause() != Cause::Command
                    && stages(it.later) < stages(it.failed)
        }),
    },
    Rule {
        name: "another-effect",
        reason: "one only asks or reads, and the other acts",
        example: "`./job --help` after `./job -z`",
        test: NoAttempt(|it| {
            let asks =
                |word: &str| is_among(word, "--help --version --dry-run stop quit reload status");
            (it.failed.role == Role::Read) != (it.later.role == Role::Read)
                || it.later.programs == it.failed.programs
                    && it.added().chain(it.dropped()).any(asks)
        }),
    },
    Rule {
        name: "still-waits",
        reason: "after a timeout, a form that neither stops waiting nor waits longer was lucky, or did less",
        example: "`./train --epochs 2` after `./train --epochs 50`",
        test: NoAttempt(|it| {
            let patience = |action: &Action| {
                let mut parts = action.words.iter().flat_map(|word| word.split('='));
                parts.find(|part| part.starts_with('-') && part.contains("time"))?;
                parts.next()?.trim_end_matches(char::is_alphabetic).parse::<u64>().ok()
            };
            let is_unattended = |word: &str| {
                word.starts_with('-') && word.split(['-', '=']).any(|it| is_among(it, UNATTENDED))
            };
            let is_answered = it.later.programs != it.failed.programs
                || it.added().any(is_unattended)
                || patience(it.later) > patience(it.failed);
            it.failure.is_timeout() && is_reworded(it) && !is_answered
        }),
    },
    Rule {
        name: "another-target",
        reason: "it has other operands, which the error did not ask for",
        example: "`pip install numpy` after `pip install -e .`",
        test: NoAttempt(|it| is_reworded(it) && !has_same_target(it)),
    },
    Rule {
        name: "another-query",
        reason: "the statement asks something else, or only explores the schema",
        example: "`SELECT count(*) FROM users` after `SELECT sum(total) FROM orders`",
        test: NoAttempt(|it| {
            let (old, new) = (&it.failed.text, &it.later.text);
            let names = |text| terms(text).into_iter().filter(|it| !sql::is_function(it));
            let shares_name =
                || names(old).any(|old| names(new).any(|new| is_respelling(&old, &new)));
            it.is_sql()
                && it.failed.key != it.later.key
                && ([sql::explores, sql::reads_catalog].iter().any(|asks| asks(new) && !asks(old))
                    || !sql::is_same_kind(old, new)
                    || !shares_name()
                    || overlap(old, new) < QUERY_OVERLAP)
        }),
    },
    Rule {
        name: "another-record",
        reason: "the tool was called about something else",
        example: "`cancel` of one order is refused, and of another works",
        test: NoAttempt(|it| {
            let ids = || it.failed.arguments.iter().filter(|it| it.kind == ArgumentKind::Id);
            let is_changed = |id| !it.later.arguments.contains(id);
            // An id that the error calls wrong was corrected, if the rest of the call is as it was.
            let is_corrected = |id| {
                it.names(id)
                    && (it.failure.mentions("invalid")
                        || it.failed.arguments.len() > 1
                            && it.later.changed_arguments(it.failed).count() == 1
                            && it.failure.mentions("found"))
            };
            let is_lookup = it.failed.role == Role::Read
                && it.failed.arguments.iter().all(is_changed)
                && !it.failed.arguments.iter().any(|own| it.names(own));
            ids().next().is_some() && ids().all(|id| is_changed(id) && !is_corrected(id))
                || is_lookup
                    && !it.is_sql()
                    && it.failed.key != it.later.key
                    && it.failed.kind == StepKind::Call
        }),
    },
];

fn is_reworded(it: &Pair<'_>) -> bool {
    it.failed.kind == StepKind::Command && !covers(it.later, it.failed)
}

fn has_same_target(it: &Pair<'_>) -> bool {
    let is_operand = |word: &&str| !word.starts_with('-');
    let (added, dropped): (Vec<_>, Vec<_>) =
        (it.added().filter(is_operand).collect(), it.dropped().filter(is_operand).collect());
    let is_value = |action: &Action, word: &str| {
        let takes_value = |flag: &str| {
            flag.len() > 2 && flag.starts_with("--")
                || is_among(flag, "-p -o -j -n -h -P -U -u -c -C -W")
        };
        action.words.windows(2).any(|pair| pair[1] == word && takes_value(&pair[0]))
            && !action.is_inline_code()
    };
    let cause = it.failure.cause();
    let is_misworded =
        matches!(cause, Cause::Usage | Cause::Syntax) && !it.failed.role.is_test_or_build();
    if dropped.is_empty() {
        // `make clean` is not `make`, though `git pull origin main` is `git pull`.
        let was_lacking =
            cause == Cause::Usage && it.failed.name != "make" || it.later.program() == "git";
        return was_lacking
            || added.iter().all(|word| {
                is_value(it.later, word)
                    || it.is_named(word)
                    || it.failed.installs() && it.failed.operands().next().is_some()
            });
    }
    let is_corrected = |old: &&str| {
        let is_respelled = added.iter().any(|new| is_respelling(old, new));
        is_value(it.failed, old) && !it.failure.is_guessed()
            || is_respelled
                && it.is_named(old)
                && !matches!(cause, Cause::Code | Cause::Environment)
    };
    // Inline scripts always differ. One is a retry if it uses the module that was missing.
    let imports_it = it.failed.is_inline_code()
        && it.failure.lacks_software()
        && it.failure.subject().is_some_and(|name| it.later.text.contains(name));
    dropped.iter().all(is_corrected)
        || imports_it
        || (is_misworded || cause == Cause::Command)
            && overlap(&it.failed.text, &it.later.text) >= COMMAND_OVERLAP
}
