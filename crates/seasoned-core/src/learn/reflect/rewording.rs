//! Decides whether a later act is the failed action in other words. The same program is not
//! enough: `pip install numpy` is no way of doing `pip install -e .`.

use super::{
    job::does_another_job,
    likeness::{bare_name, is_respelling, overlap, repeats, terms},
};
use crate::{
    capture::{
        act::{Act, Role},
        call::sql,
        shell::programs::are_equivalent,
        symptom::{Cause, Observed},
        words::is_among,
    },
    model::fix::StepKind,
};

/// The share of words that two queries, and two pipelines, must have in common.
const QUERY_OVERLAP: f64 = 0.3;
const PIPELINE_OVERLAP: f64 = 0.6;

/// Commands are compared word by word only up to this many words.
const MAX_WORDS: usize = 256;

/// Flags that make a command pass by doing less: programs (none for any), and the flags.
const EVASIONS: &[(&str, &str)] = &[
    (
        "",
        "--collect-only --co --no-run --deselect --skip --exit-zero --passWithNoTests --no-verify -DskipTests",
    ),
    ("pytest", "-m --ignore --ignore-glob --lf"),
    ("cargo", "--lib --test --doc --exclude"),
    ("go", "-run"),
    ("jest vitest mocha", "-t -g --grep"),
    ("gcc g++ cc clang clang++", "-c -E -S -fsyntax-only"),
    ("make", "-n -i -k"),
];

/// Commands that cannot pass unless these others would.
const INCLUDES: &[(&str, &[&str])] = &[
    ("cargo test", &["cargo build", "cargo check"]),
    ("cargo build", &["cargo check"]),
    ("go test", &["go build"]),
];

/// Programs with which an agent looks at a file on the way to something else.
const GLANCES: &str = "ls cat head tail stat file wc which type test [ echo pwd grep rg find sed du man md5sum \
    sha256sum";

/// Whether `later` is another way of doing what `failed` tried.
pub(super) fn rewords(failed: &Act, fault: &Observed, later: &Act) -> bool {
    match (failed.kind, later.kind) {
        // Two bare assignments have no program in common.
        _ if later.name.is_empty() => false,
        (StepKind::Call, StepKind::Call) => {
            failed.name == later.name && rewords_call(failed, fault, later)
        }
        (StepKind::Command, StepKind::Command) if inquiry(later) != inquiry(failed) => false,
        (StepKind::Command, StepKind::Command)
            if later.is_inline_code() && !failed.is_inline_code() =>
        {
            false
        }
        (StepKind::Command, StepKind::Command) if still_needs_missing(fault, later) => false,
        (StepKind::Command, StepKind::Command) if probes_another(failed, fault, later) => false,
        (StepKind::Command, StepKind::Command) if failed.name == later.name => {
            !does_another_job(failed, fault, later) && rewords_command(failed, fault, later)
        }
        (StepKind::Command, StepKind::Command) => {
            respells_name(failed, fault, later) || substitutes(failed, fault, later)
        }
        _ => false,
    }
}

/// Whether a test run takes in all that `failed` ran, as `pytest` does `pytest tests/a.py -k b`.
pub(super) fn covers(later: &Act, failed: &Act) -> bool {
    if later.words.len() > MAX_WORDS {
        return false;
    } else if INCLUDES
        .iter()
        .any(|(name, included)| *name == later.name && included.contains(&failed.name.as_str()))
    {
        return failed.words.iter().all(|word| later.words.contains(word));
    }
    let is_within = |scope: &str| {
        let scope = scope.trim_end_matches("...").trim_start_matches("./");
        scope.is_empty()
            || scope == "."
            || failed.operands().any(|test| test.trim_start_matches("./").starts_with(scope))
    };
    let has_flag = |flag: &str| {
        failed.flags().any(|own| own == flag) || is_among(flag, "--all --workspace --all-targets")
    };
    let only_selects = |flag: &str| {
        later.flags().any(|own| own == flag) || is_evasion(failed, flag) || flag == "-p"
    };
    let is_runner = failed.role == Role::Test
        && failed.kind == StepKind::Command
        && !failed.name.contains('.')
        && failed.name != "make";
    is_runner
        && failed.name == later.name
        && later.role == Role::Test
        && later.operands().all(is_within)
        && later.flags().all(has_flag)
        && failed.flags().all(only_selects)
}

/// `npm run test` for `npm run tests`, or `scripts/ci.sh` for `./ci.sh`.
fn respells_name(failed: &Act, fault: &Observed, later: &Act) -> bool {
    let last = |act: &Act| act.name.rsplit(' ').next().unwrap_or_default().to_owned();
    let is_unknown = (matches!(fault.cause(), Cause::Name | Cause::File) || fault.lacks_software())
        && fault.subject().is_some_and(|subject| bare_name(subject) == bare_name(&last(failed)));
    is_unknown && failed.words == later.words && is_respelling(&last(failed), &last(later))
}

/// Such a pipeline exits 0 only because its last stage does.
fn still_needs_missing(fault: &Observed, later: &Act) -> bool {
    let needs = |missing: &str| {
        later.name != missing && later.programs.iter().any(|program| program == missing)
    };
    fault.cause() == Cause::Command
        && later.launchers.is_empty()
        && fault.subject().is_some_and(needs)
}

/// `python -c "import json"` is no way of doing `python -c "import torch"`.
fn probes_another(failed: &Act, fault: &Observed, later: &Act) -> bool {
    let is_dropped = |name: &str| repeats(&failed.text, name) && !later.text.contains(name);
    failed.is_one_liner() && fault.lacks_software() && fault.subject().is_some_and(is_dropped)
}

/// Whether two queries share no name, so that only a look at the schema in between can tie them.
pub(super) fn shares_only_form(failed: &Act, later: &Act) -> bool {
    let names = |act: &Act| {
        terms(&act.text).into_iter().filter(|term| !sql::is_function(term)).collect::<Vec<_>>()
    };
    let is_query = failed.kind == StepKind::Call
        && failed
            .arguments
            .iter()
            .any(|argument| argument.is_kept && is_among(&argument.name, sql::ARGUMENTS));
    is_query && {
        let (before, after) = (names(failed), names(later));
        !before.is_empty()
            && !before.iter().any(|old| after.iter().any(|new| is_respelling(old, new)))
    }
}

fn inquiry(act: &Act) -> Option<&str> {
    let is_help = act.words == ["-h"] && act.role == Role::Run;
    act.flags()
        .find(|flag| is_among(flag, "--help --version --dry-run"))
        .or(is_help.then_some("--help"))
}

fn is_evasion(act: &Act, flag: &str) -> bool {
    let flag = flag.split('=').next().unwrap_or(flag);
    act.role == Role::Test && flag == "-k"
        || EVASIONS.iter().any(|(programs, flags)| {
            (programs.is_empty() || is_among(act.program(), programs)) && is_among(flag, flags)
        })
}

/// Whether both look, or both act.
fn has_same_effect(one: &Act, other: &Act) -> bool {
    (one.role == Role::Look) == (other.role == Role::Look)
}

fn rewords_command(failed: &Act, fault: &Observed, later: &Act) -> bool {
    let Some((before, after)) = differing_words(failed, later) else { return false };
    let (new_flags, added): (Vec<_>, Vec<_>) =
        only_in(after, failed).partition(|word| word.starts_with('-'));
    let dropped: Vec<_> = only_in(before, later).filter(|word| !word.starts_with('-')).collect();
    let does_more = later.role == Role::Change && failed.role != Role::Change;
    // What was too slow is not put right by doing another thing, or a part of it.
    let does_other_work = fault.is_timeout()
        && (only_in(before, later).any(|word| word.starts_with('-'))
            || dropped.len() > added.len()
            || failed.programs == later.programs && added.len() > dropped.len() + new_flags.len());
    let is_control = failed.programs == later.programs
        && added.iter().any(|word| is_among(word, "stop quit reload status"));
    // In the background, a program can no longer be seen to fail.
    let is_unwatched = later.text.ends_with(" &") && !failed.text.ends_with(" &");
    if does_more
        || is_unwatched && !fault.is_timeout()
        || does_other_work
        || is_control
        || !has_same_effect(failed, later)
        || new_flags.iter().any(|flag| is_evasion(later, flag))
    {
        return false;
    }
    let shares_operand = failed.operands().count() > dropped.len();
    let cause = fault.cause();
    let is_misworded = matches!(cause, Cause::Usage | Cause::Syntax);
    let is_named =
        |word: &str| repeats(fault.line(), word) || repeats(fault.line(), bare_name(word));

    if cause == Cause::Command {
        // The same program cannot have been missing, so it was another stage of the pipeline.
        return dropped.is_empty() && added.is_empty()
            || overlap(&terms(&failed.text), &terms(&later.text)) >= PIPELINE_OVERLAP;
    } else if failed.programs.len() > 1
        && failed.role == Role::Look
        && later.programs.len() == 1
        && is_among(&later.name, GLANCES)
        && failed.name != "find"
    {
        // The first stage alone is a look at what the pipeline was given.
        return false;
    }
    if dropped.is_empty() {
        // `make clean` is not `make`, though `git pull origin main` is `git pull`.
        let values_of_flags = !new_flags.is_empty() && added.len() <= new_flags.len();
        return added.is_empty()
            || values_of_flags
            || is_misworded && failed.name != "make"
            || later.program() == "git"
            || shares_operand && !failed.role.judges() && cause != Cause::Code;
    }
    if cause == Cause::Code {
        return dropped.iter().all(|word| is_value_of_flag(failed, word))
            && added.iter().all(|word| is_value_of_flag(later, word));
    }
    let is_replaced = |old: &&str| {
        let is_respelled = added.iter().any(|new| {
            is_respelling(old, new)
                || old.contains(' ') && overlap(&terms(old), &terms(new)) >= PIPELINE_OVERLAP
        });
        let is_setting = is_value_of_flag(failed, old) || old.parse::<u32>().is_ok();
        let is_wrong_name = matches!(cause, Cause::File | Cause::Package | Cause::Name);
        is_respelled
            && (is_named(old) && cause != Cause::Environment
                || is_misworded
                || old.contains(['$', ' '])
                || is_setting)
            || is_setting && !is_wrong_name
            || is_named(old) && shares_operand && added.len() == 1 && !is_wrong_name
    };
    let is_alike = || overlap(&terms(&failed.text), &terms(&later.text)) >= PIPELINE_OVERLAP;
    let is_corrected = || {
        dropped.iter().any(|old| is_named(old) && added.iter().any(|new| is_respelling(old, new)))
    };
    dropped.iter().all(is_replaced)
        || (is_misworded || cause == Cause::Unknown && failed.role == Role::Look || is_corrected())
            && is_alike()
}

/// The words of each between their common start and their common end, unless they are too many
/// for one to be a rewording of the other.
fn differing_words<'a>(one: &'a Act, other: &'a Act) -> Option<(&'a [String], &'a [String])> {
    let start = one.words.iter().zip(&other.words).take_while(|(a, b)| a == b).count();
    let (one, other) = (&one.words[start..], &other.words[start..]);
    let end = one.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
    (one.len().max(other.len()) - end <= MAX_WORDS)
        .then(|| (&one[..one.len() - end], &other[..other.len() - end]))
}

/// The flags and operands among `words` that `other` lacks.
fn only_in<'a>(words: &'a [String], other: &'a Act) -> impl Iterator<Item = &'a str> {
    let is_grammar = |word: &String| word.is_empty() || word.starts_with(['|', '<', '>']);
    words
        .iter()
        .filter(move |word| !is_grammar(word) && !other.words.contains(word))
        .map(String::as_str)
}

fn is_value_of_flag(act: &Act, word: &str) -> bool {
    let takes_value = |flag: &str| {
        flag.starts_with("--") && flag.len() > 2 || is_among(flag, "-p -o -j -n -h -P -U -u")
    };
    act.words.windows(2).any(|pair| pair[1] == word && takes_value(&pair[0]))
}

fn substitutes(failed: &Act, fault: &Observed, later: &Act) -> bool {
    if failed.words.len() > MAX_WORDS {
        return false;
    }
    let is_missing = fault.cause() == Cause::Command;
    let target =
        |word: &'_ str| word.trim_end_matches(['*', '/']).trim_start_matches("./").to_owned();
    let shares_operand = failed
        .operands()
        .map(target)
        .any(|own| own.len() > 1 && later.operands().map(target).any(|word| word == own));
    let has_no_operands =
        failed.operands().next().is_none() && later.operands().all(|word| word == ".");
    let subcommand = |act: &Act| {
        act.name.split_once(' ').map(|(_, subcommand)| subcommand.replace("add", "install"))
    };
    let is_equivalent = later.programs.iter().any(|program| {
        let is_wrapped = failed.programs == [program.as_str()] && failed.role != Role::Look;
        is_wrapped || are_equivalent(failed.program(), program) && (*program != failed.program())
    }) && subcommand(failed) == subcommand(later);
    // `docker compose up` for `docker-compose up`, `python -m x` for `x`.
    let spelled = |act: &Act| terms(&format!("{} {}", act.name, act.words.join(" ")));
    let is_respelled = is_missing && spelled(failed) == spelled(later);

    if is_respelled {
        true
    } else if is_equivalent {
        let could_help = !matches!(fault.cause(), Cause::Code | Cause::File | Cause::Package);
        could_help
            && (shares_operand || has_no_operands)
            && (has_same_effect(failed, later)
                || failed.program() == "curl"
                || later.program() == "curl")
    } else {
        let is_glance = later.programs.iter().all(|program| is_among(program, GLANCES))
            || later.program() == "git";
        let reads_same_file = || {
            failed.operands().any(|file| {
                file.contains(['.', '/'])
                    && file.len() > 2
                    && later.words.iter().any(|word| repeats(word, file))
            })
        };
        let could_help = is_missing || fault.cause() == Cause::Usage && failed.role == Role::Look;
        could_help
            && failed.role == Role::Look
            && later.role == Role::Look
            && !is_glance
            && reads_same_file()
    }
}

fn rewords_call(failed: &Act, fault: &Observed, later: &Act) -> bool {
    if !has_same_effect(failed, later) {
        return false;
    }
    // After a file that is not there, reading another is no correction.
    if failed.role == Role::Look && fault.cause() == Cause::File {
        return is_respelling(&failed.text, &later.text);
    }
    let changed: Vec<_> = later.changed_arguments(failed).map(|(argument, _)| argument).collect();
    if !failed.text.is_empty()
        && changed
            .iter()
            .any(|argument| argument.is_kept && is_among(&argument.name, sql::ARGUMENTS))
    {
        let is_detour = [sql::explores, sql::reads_catalog]
            .iter()
            .any(|asks| asks(&later.text) && !asks(&failed.text));
        return !is_detour
            && sql::is_same_kind(&failed.text, &later.text)
            && overlap(&terms(&failed.text), &terms(&later.text)) >= QUERY_OVERLAP;
    }
    let complaint = terms(fault.line());
    let is_named =
        |name: &str| terms(name).iter().any(|term| term != "id" && complaint.contains(term));
    let is_identifier = |name: &str| {
        name.ends_with("_id")
            || name.ends_with("Id")
            || is_among(name, "id path file_path url name")
    };
    let unchanged: Vec<_> =
        later.arguments.iter().filter(|argument| failed.arguments.contains(argument)).collect();
    let only_adds = unchanged.len() == failed.arguments.len();
    if unchanged.is_empty() && !only_adds {
        // With nothing in common, only the error can show that this is a correction.
        let names_value = || overlap(&terms(&failed.text), &complaint) > 0.0;
        return matches!(changed[..], [argument] if !is_among(&argument.name, sql::ARGUMENTS) && (is_named(&argument.name) || names_value()));
    }
    let has_same_target = unchanged.iter().any(|argument| is_identifier(&argument.name))
        || changed
            .iter()
            .all(|argument| !is_identifier(&argument.name) || is_named(&argument.name));
    only_adds || has_same_target && changed.len() <= unchanged.len()
}
