//! Reads what a call returned: the text inside it, and whether it is a fault at all.

use std::borrow::Cow;

use crate::{
    capture::{
        act::{Act, Role},
        classify,
        output::text_of,
        symptom::{self, Observed},
        words::is_among,
    },
    model::run::ToolCall,
};

/// How harnesses say that a person or a rule stopped a call, in lower case.
const REFUSALS: &[&str] = &[
    "user doesn't want to",
    "tool use was rejected",
    "rejected by user",
    "rejected by the user",
    "denied by user",
    "denied by the user",
    "user denied",
    "user rejected",
    "user refused",
    "user declined",
    "user cancelled",
    "user canceled",
    "cancelled by user",
    "canceled by user",
    "aborted by user",
    "interrupted by user",
    "requested permissions to",
    "requires approval",
    "require approval",
    "permission to use",
    "was blocked. for security",
    "blocked by hook",
    "blocked by policy",
    "denied by policy",
    "permission rule",
    "permission settings",
    "pretooluse:",
    "previous command is still running",
    "sibling tool call errored",
    "cancelled: parallel tool call",
];

/// Stands for the output of a call whose end is not known.
pub const NO_RESULT: &str = "(no result was recorded)";

/// How harnesses say that a command has not ended yet.
const STILL_RUNNING: &[&str] = &[
    "Process running with session ID",
    "Command running in background",
    "Command was manually backgrounded",
    "moved to the background",
    "sent to background",
    NO_RESULT,
];

/// How runners say that all is well.
const PASSES: &[&str] = &[
    " passed",
    "test result: ok",
    "Finished ",
    "\nOK",
    "ok  \t",
    "0 errors",
    " passing",
    "Success",
];

/// Programs that answer "no" by exiting 1, and those that say what they found as they do.
const ASKERS: &str = "grep egrep fgrep zgrep rg ag ack which type test [ [[ pgrep pkill lsof";
const COMPARERS: &str = "diff cmp";

/// A shell's code for Ctrl-C, and Python's.
const INTERRUPTED: [i64; 2] = [130, -2];

/// How much of each end of a result is read when the call exited 0.
const END_BYTES: usize = 2048;

/// The error and the output of `call`, unsanitized.
pub(super) fn said(call: &ToolCall) -> Cow<'_, str> {
    let error = call.error.as_deref().filter(|error| *error != classify::FAILED);
    match (call.output.as_deref().map(text_of), error.map(text_of)) {
        (Some(output), Some(error)) if output != error => format!("{output}\n{error}").into(),
        (output, error) => error.or(output).unwrap_or_default(),
    }
}

/// The two ends of a result, unsanitized: enough to see whether it is worth reading whole.
pub(super) fn ends(result: &str) -> Cow<'_, str> {
    if result.len() <= 2 * END_BYTES {
        return text_of(result);
    }
    let tail = &result[result.ceil_char_boundary(result.len() - END_BYTES)..];
    let ends = format!("{}\n{tail}", head(result));
    if result.starts_with('{') {
        ends.replace("\\n", "\n").replace(":\"", "\n").into()
    } else {
        ends.into()
    }
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(END_BYTES)]
}

/// Whether a result only says that its call has not ended.
pub fn is_still_running(result: &str) -> bool {
    let header = &result[..result.floor_char_boundary(128)];
    STILL_RUNNING.iter().any(|phrase| header.contains(phrase))
}

pub(super) fn shows_pass(text: &str) -> bool {
    PASSES.iter().any(|pass| text.contains(pass))
}

/// Whether a query found nothing.
pub(super) fn is_empty(result: &str) -> bool {
    result.len() < 16 && matches!(result.trim(), "[]" | "()" | "[(None,)]" | "(0 rows)")
}

/// Whether pip found all that it was asked for already there.
pub(super) fn installed_nothing(result: &str) -> bool {
    result.trim_start().starts_with("Requirement already satisfied")
        && !result.contains("Collecting ")
        && !result.contains("Successfully installed")
}

/// Whether someone stopped the call, so that it says nothing about the action.
pub(super) fn was_stopped(exit_code: Option<i64>, said: &str) -> bool {
    let opening = said[..said.floor_char_boundary(300)].to_ascii_lowercase();
    let last_line = said.trim_end().rsplit('\n').next().unwrap_or_default();
    exit_code.is_some_and(|code| INTERRUPTED.contains(&code))
        || REFUSALS.iter().any(|refusal| opening.contains(refusal))
        || last_line == "KeyboardInterrupt"
        || last_line.ends_with("^C")
        || has_gone_quiet(said)
}

/// Whether the harness stopped waiting for a command, which it left running.
pub(super) fn has_gone_quiet(said: &str) -> bool {
    said.trim_end().rsplit('\n').next().is_some_and(|line| line.contains("has no new output after"))
}

/// The act whose exit 1 was only its way of answering "no".
pub(super) fn answering(exit_code: Option<i64>, said: &str, acts: &[Act]) -> Option<usize> {
    // `xargs grep` exits 123.
    if exit_code.is_some_and(|code| code != 1 && code != 123) {
        return None;
    }
    let lines = || head(said).lines().map(|line| classify::without_frame(line).trim());
    let is_quiet = lines().all(|line| matches!(line, "" | "Output:" | "Error" | "(no output)"));
    let is_complaint = |line: &str| {
        line.contains("sh: ")
            || line.contains("timed out")
            || acts.iter().flat_map(|act| &act.programs).any(|program| speaks(program, line))
    };
    // What the looks before it printed does not make its own answer a fault.
    let is_calm =
        is_quiet || acts.iter().all(|act| act.role <= Role::Setup) && !lines().any(is_complaint);
    let answers = |act: &Act| match act.programs.last().map_or("", String::as_str) {
        "which" => {
            is_calm
                || lines()
                    .all(|line| line.starts_with("which: no ") || line.ends_with(" not found"))
        }
        "cmp" if lines().any(|line| line.starts_with("cmp: EOF")) => true,
        program if is_among(program, COMPARERS) || act.name == "git diff" => {
            is_quiet || lines().any(shows_difference) || is_calm
        }
        program => is_calm && (is_among(program, ASKERS) || act.name == "git grep"),
    };
    let last = acts.iter().rposition(|act| act.role != Role::Idle)?;
    // In `test -f x && make`, a quiet exit is the test's.
    (0..=last).find(|at| (*at == last || is_calm && !acts[*at].hides_status) && answers(&acts[*at]))
}

fn shows_difference(line: &str) -> bool {
    line.starts_with("@@ ")
        || line == "---"
        || line.contains(" differ")
        || line.starts_with("Only in ")
}

/// Whether `line` is a complaint of `program`'s.
pub(super) fn speaks(program: &str, line: &str) -> bool {
    line.split_once(':').is_some_and(|(speaker, _)| speaker.rsplit('/').next() == Some(program))
}

/// Whether the output of a program that exited 0 shows that it failed all the same.
pub(super) fn shows_failure(text: &str) -> bool {
    // A passing test may log errors, so its runner has the last word.
    let mut closing = text.lines().rev().filter(|line| !line.trim().is_empty()).take(3);
    let ends_well = closing.any(|line| shows_pass(line) && !symptom::counts_failures(line));
    (!ends_well || text.contains("FAILED")) && Observed::read(text).is_evident()
}

/// Whether the first thing printed is the complaint of one of `act`'s own programs, or the shell
/// did not find one.
pub(super) fn shows_own_complaint(text: &str, act: &Act) -> bool {
    let mut lines = text
        .lines()
        .map(classify::without_frame)
        .filter(|line| !line.is_empty() && *line != "Output:");
    let Some(line) = lines.next() else { return false };
    let is_missing = |line: &str| {
        let names = |program: &String| line.contains(&format!(" {program}: "));
        line.ends_with("not found") && line.contains("sh: ") && act.programs.iter().any(names)
    };
    if is_missing(line) || lines.any(is_missing) {
        return true;
    }
    let is_own = |program: &String| speaks(program, line);
    // `find` and `du` go on past what they may not read.
    act.programs.iter().any(is_own)
        && !line.ends_with("Permission denied")
        && Observed::read(line).is_evident()
}

/// Whether a test's verdict was cut off or sent elsewhere, so that seeing no error proves nothing.
pub(super) fn conceals_verdict(act: &Act, text: &str) -> bool {
    let is_sifted = act.programs.iter().any(|program| is_among(program, "head grep egrep rg wc"));
    act.role.judges() && act.text.contains('>')
        || act.role == Role::Test && is_sifted && !text.trim().is_empty()
}

pub(super) fn prints_files(act: &Act) -> bool {
    act.role == Role::Look && is_among(act.program(), "cat head tail grep rg sed journalctl")
}
