//! Reads what a call returned: the text inside it, and whether that is a failure at all.

use std::borrow::Cow;

use crate::{
    capture::{
        action::{Action, Role},
        classify,
        output::text_of,
        symptom::{self, Failure},
        words::is_among,
    },
    model::run::ToolCall,
};

/// How harnesses begin to say that a person or a rule stopped a call, in lower case. A program's own
/// "needs approval" or "permission to use" stands elsewhere in its line.
const REFUSALS: &[&str] = &[
    "the user doesn't want to",
    "user denied",
    "user rejected",
    "user refused",
    "user declined",
    "user cancelled",
    "user canceled",
    "the user denied",
    "the user rejected",
    "the user declined",
    "claude requested permissions",
    "this command requires approval",
    "this bash command contains multiple operations",
    "permission to use",
    "permission for this",
    "pretooluse:",
    "sibling tool call errored",
    "cancelled: parallel tool call",
];
/// The same, wherever they stand in the first line.
const INNER_REFUSALS: &[&str] = &[
    "tool use was rejected",
    "rejected by user",
    "denied by user",
    "cancelled by user",
    "canceled by user",
    "aborted by user",
    "interrupted by user",
    "command was rejected by the user",
    "was blocked. for security",
    "blocked by hook",
    "tool execution denied by policy",
    "rejected: blocked by policy",
    "permission rule",
    "permission settings",
    "previous command is still running",
    "was called with input that could not be parsed",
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
    "Command is running in background",
    "Script running with cell ID",
    NO_RESULT,
];

/// How tools other than test runners say that all is well.
const PASSES: &[&str] = &["Finished ", "0 errors", "Success", " passed"];

/// Programs that answer "no" by exiting 1.
const QUESTIONS: &str =
    "grep egrep fgrep zgrep rg ag ack which type test [ pgrep pkill lsof diff cmp";
/// Programs that print what is in files.
const PRINTERS: &str = "cat head tail grep rg sed journalctl git diff";

/// A shell's code for Ctrl-C, and Python's.
const INTERRUPTED: [i64; 2] = [130, -2];

/// How much of each end of a result is read when the call exited 0.
const END_BYTES: usize = 2048;

/// The error and the output of `call`, unsanitized.
pub(super) fn text(call: &ToolCall) -> Cow<'_, str> {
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

/// Whether pip found all that it was asked for already there.
pub(super) fn installed_nothing(result: &str) -> bool {
    result.trim_start().starts_with("Requirement already satisfied")
        && !result.contains("Collecting ")
        && !result.contains("Successfully installed")
}

/// Whether someone stopped the call, so that it says nothing about the action.
pub(super) fn was_stopped(exit_code: Option<i64>, output: &str) -> bool {
    let mut lines = head(output).lines().map(classify::without_frame);
    let first = lines.find(|line| !line.trim().is_empty()).unwrap_or_default().to_lowercase();
    let first = first.trim_start_matches("<tool_use_error>").trim_start_matches("error: ");
    let last = output.trim_end().rsplit('\n').next().unwrap_or_default();
    exit_code.is_some_and(|code| INTERRUPTED.contains(&code))
        || REFUSALS.iter().any(|refusal| first.starts_with(refusal))
        || INNER_REFUSALS.iter().any(|refusal| first.contains(refusal))
        || last == "KeyboardInterrupt"
        || last.ends_with("^C")
}

/// Whether the harness stopped waiting for a command, which it left running.
pub(super) fn has_gone_quiet(said: &str) -> bool {
    said.trim_end().rsplit('\n').next().is_some_and(|line| line.contains("has no new output after"))
}

/// Whether it exits 1 to answer "no".
pub(super) fn is_question(action: &Action) -> bool {
    let last = action.programs.last().map_or("", String::as_str);
    is_among(last, QUESTIONS) || matches!(action.name.as_str(), "git diff" | "git grep")
}

/// Which of the possible `causes` of an exit code was only answering "no".
pub(super) fn answering(
    exit_code: Option<i64>,
    output: &str,
    actions: &[Action],
    causes: &[usize],
) -> Option<usize> {
    let mut lines = head(output).lines().map(|line| classify::without_frame(line).trim());
    let is_quiet =
        lines.clone().all(|line| matches!(line, "" | "Output:" | "Error" | "(no output)"));
    let is_complaint = |line: &str| {
        let is_answer = line.starts_with("which: no ") || line.starts_with("cmp: EOF");
        let mut programs = causes.iter().flat_map(|&at| &actions[at].programs);
        line.contains("timed out") || !is_answer && programs.any(|it| is_said_by(it, line))
    };
    // `xargs grep` exits 123.
    if exit_code.is_some_and(|code| code != 1 && code != 123) || lines.any(is_complaint) {
        return None;
    }
    // `test` and `grep` fail silently. So output means that another command in the line failed.
    let only_reads =
        causes.iter().all(|&at| actions[at].role <= Role::Setup || is_question(&actions[at]));
    causes.iter().copied().rfind(|&at| is_question(&actions[at])).filter(|_| is_quiet || only_reads)
}

/// Whether `line` begins with the name of `program`, as its complaints do.
pub(super) fn is_said_by(program: &str, line: &str) -> bool {
    line.split_once(':').is_some_and(|(speaker, _)| speaker.rsplit('/').next() == Some(program))
}

/// Whether `output` shows that one of `actions` failed, though no exit code says so.
pub(super) fn shows_failure<'a>(
    output: &str,
    mut actions: impl Iterator<Item = &'a Action> + Clone,
) -> bool {
    let ends = ends(output);
    let runs_program = actions.clone().any(|it| it.role > Role::Setup && it.role != Role::Edit);
    // What a read prints may be anybody's error, so only its own complaint counts. After
    // `pytest > log`, though, the log is the test's.
    let prints_files = |it: &Action| it.role == Role::Read && is_among(it.program(), PRINTERS);
    let shows_log =
        actions.clone().any(prints_files) && !actions.clone().any(|it| it.role.is_test_or_build());
    if !runs_program || shows_log {
        return actions.any(|action| shows_own_complaint(&ends, action));
    }
    let mut closing = ends.lines().rev().filter(|line| !line.trim().is_empty()).take(3);
    let says_passed =
        |line: &str| PASSES.iter().any(|it| line.contains(it)) && !symptom::counts_failures(line);
    let failure = Failure::read(&ends, &[]);
    failure.is_evident()
        && (failure.lacks_software() || ends.contains("FAILED") || !closing.any(says_passed))
}

/// Whether the first thing printed is the complaint of one of `action`'s own programs, or the shell
/// did not find one.
fn shows_own_complaint(text: &str, action: &Action) -> bool {
    let mut lines = text
        .lines()
        .map(classify::without_frame)
        .filter(|line| !line.is_empty() && *line != "Output:");
    let Some(line) = lines.next() else { return false };
    let is_the_shells = |line: &str| {
        let names = |program: &String| {
            line.contains(&format!(" {program}: ")) || line.ends_with(&format!("found: {program}"))
        };
        let is_missing = line.contains("not found") || action.is_cd();
        is_missing
            && (line.contains("sh: ") || line.contains("sh:1: "))
            && action.programs.iter().any(names)
    };
    // `find` and `du` go on past what they may not read.
    let is_own = action.programs.iter().any(|it| is_said_by(it, line))
        && !line.ends_with("Permission denied");
    is_the_shells(line)
        || lines.any(is_the_shells)
        || is_own && Failure::read(line, &[]).is_evident()
}
