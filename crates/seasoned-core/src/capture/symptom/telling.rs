//! Finds the one line of a failure's output that tells what went wrong.

use super::{assertion, banner, excerpt::lines_to_read, instruction, pattern};
use crate::capture::classify;

/// What harnesses and loggers put before a message.
const PREFIXES: &[&str] = &[
    "E  ",
    "INTERNALERROR>",
    "npm error ",
    "npm ERR! ",
    "enoent ",
    "<tool_use_error>",
    "Toolset error: ",
    "ToolCallError: ",
    "An error occurred while running the tool. Please try again. Error: ",
    "Error: Error: ",
    "Uncaught ",
    "Caused by: ",
    "what():",
    "STDERR:",
    "stderr:",
    "Stderr:",
    "Output:",
    "STDOUT:",
    "stdout:",
];

/// Lines that begin so are commentary, source code or a stack.
const ASIDES: &[&str] = &[
    "warning",
    "warn",
    "npm warn",
    "[warn",
    "note:",
    "hint:",
    "help:",
    "info",
    "[info",
    "debug",
    "= ",
    "at ",
    "file \"",
    "raise ",
    "throw ",
    "except ",
    "assert_",
    "self.assert",
    "print(",
    "traceback",
    "during handling",
    "the above exception",
    "importerror while",
    "> ",
    "--> ",
    "#",
    "//",
    "+ ",
    "code ",
    "code: ",
    "errno ",
    "errno: ",
    "syscall",
    "node.js v",
    "rootdir: ",
    "cachedir: ",
    "configfile: ",
    "plugins: ",
    "try '",
    "usage:",
    "error: usage:",
    "a complete log",
    "for more information",
    "deprecat",
    "✓",
    "ok ",
    "pass ",
];
const INNER_ASIDES: &[&str] =
    &[": warning", ": note:", "warning: ", "... ok", " passed [", " passed  "];

/// Lines that say that something failed, and not why.
const SUMMARIES: &[&str] = &[
    "could not compile",
    "aborting due to",
    "ld returned",
    "test result: failed",
    "test failed, to rerun",
    "didn't exit successfully",
    "failed to push some refs",
    "error is not recoverable",
    "error collecting",
    "during collection",
    "build failed",
    "failed to run custom build",
    "command failed",
    "failed with exit",
    "non-zero exit status",
    "compilation terminated",
    "tests failed",
    "failed (failures",
    "failed (errors",
];

/// How a line declares itself an error, at its start and after a program's name or a place.
const MARKS: &[&str] = &[
    "error:",
    "error ",
    "error[",
    "[error]",
    "fatal:",
    "fatal error",
    "e: ",
    "err!",
    "panic:",
    "parse error",
];
const INNER_MARKS: &[&str] =
    &[": error", ": fatal", "- error", "  error  ", " error: ", "level=error", "[emerg]", "[crit]"];

const CROSSES: [char; 4] = ['×', '✗', '✘', '❌'];

/// Words that make a line likelier than its neighbours to be the complaint.
const COMPLAINTS: &[&str] = &[
    "error",
    "fail",
    "cannot",
    "can't",
    "could not",
    "couldn't",
    "unable",
    "invalid",
    "missing",
    "not found",
    "not set",
    "must ",
    "required",
    "denied",
    "refused",
    "unknown",
    "unexpected",
    "no such",
    "not exist",
    "stale",
    "out of date",
    "unsupported",
    "expected",
    "nothing to",
    "not installed",
];

/// How surely a line is the telling one.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub(crate) enum Rank {
    /// It is merely the last thing said.
    Last,
    Complaint,
    /// It says that a step failed.
    Summary,
    /// It calls itself an error.
    Marked,
    /// It has a known shape.
    Known,
    KnownAndMarked,
    /// It is the exception or the panic that ended the program.
    Raised,
}

#[derive(Clone, Copy)]
pub(super) struct Telling<'a> {
    pub line: &'a str,
    /// The line as it was printed, with what came before the message.
    pub printed: &'a str,
    pub rank: Rank,
    /// The test in whose report it stands.
    pub test: Option<&'a str>,
}

/// The first line of the highest rank, other than `noise`. Of Python's chained exceptions, the last.
/// Also tells whether a banner said that something failed.
pub(super) fn telling_line<'a>(
    output: &'a str,
    noise: Option<&str>,
) -> (Option<Telling<'a>>, bool) {
    let (mut best, mut has_banner) = (None::<Telling<'_>>, false);
    let (mut in_traceback, mut follows_panic, mut is_handled) = (false, false, false);
    let (mut test, mut previous, mut follows_cause) = (None, "", false);
    let lines = || lines_to_read(output).filter(|line| Some(line.trim()) != noise);
    for printed in lines() {
        let (whole, printed) = (banner::without_task(printed), printed.trim());
        let mut line = without_prefixes(whole);
        if !line.contains(char::is_alphabetic) || is_decoration(line) || banner::is_chatter(line) {
            continue;
        }
        // Python goes on after a broken `.pth` file, and after an exception that was handled.
        if line == "Remainder of file ignored" {
            best = None;
            continue;
        }
        is_handled |= line.starts_with("During handling") && best.is_some_and(|it| it.test == test);
        test = assertion::test_opened_by(line).or(test);
        let before = std::mem::replace(&mut previous, line);
        // Gradle goes on from a cause to its cause, each after a `>`.
        let is_deeper_cause = follows_cause && line.starts_with("> ");
        follows_cause = is_deeper_cause || banner::is_heading(before);
        if follows_cause {
            line = line.trim_start_matches("> ");
        } else if line.starts_with("usage: ") && before.starts_with("warning: ") && best.is_none() {
            // A warning that is followed by a usage line is why the program stopped.
            best = Some(Telling { line: before, printed: before, rank: Rank::Marked, test });
            continue;
        } else if before.ends_with("run:") {
            continue;
        }
        if banner::is_banner(line) && !in_traceback {
            has_banner = true;
            continue;
        }
        let is_exception = in_traceback && is_exception(line);
        let is_raised = is_exception
            || follows_panic
            || whole.starts_with("E   ")
            || before.starts_with("terminate called");
        in_traceback = line.starts_with("Traceback (") || in_traceback && !is_exception;
        follows_panic =
            line.starts_with("thread '") && line.contains("panicked at") && line.ends_with(':');
        // `CalledProcessError` only says that a child failed. The child's own line says why.
        let rank = match best {
            _ if is_raised && !line.contains("CalledProcessError") => Rank::Raised,
            Some(Telling { rank: Rank::Raised, .. }) => continue,
            _ if in_traceback || follows_panic => continue,
            _ => match rank(line, whole) {
                Some(Rank::Last | Rank::Complaint) if follows_cause => Rank::Marked,
                // What a task runner prints after its banner is a summary, and not the cause.
                Some(Rank::Last) if has_banner && best.is_some() => continue,
                Some(rank) => rank,
                None => continue,
            },
        };
        let prefers_later = is_exception
            || is_deeper_cause
            || rank <= Rank::Last
            || is_raised && std::mem::take(&mut is_handled);
        if best.is_none_or(|best| rank > best.rank || rank == best.rank && prefers_later) {
            best = Some(Telling { line, printed, rank, test });
        }
    }
    // One word before a banner is the command that make echoed.
    best.take_if(|it| has_banner && it.rank == Rank::Last && !it.line.contains(' '));
    let usage = || {
        let is_usage = |line: &&str| line.starts_with("usage:") || line.starts_with("Usage:");
        let line = lines().map(without_prefixes).find(is_usage)?;
        Some(Telling { line, printed: line, rank: Rank::Complaint, test: None })
    };
    (best.or_else(usage), has_banner)
}

/// A heading that a script echoes, a path alone, or diff's note on a last line.
fn is_decoration(line: &str) -> bool {
    let is_heading = line.starts_with("=== ") && line.ends_with("===") && !counts_failures(line);
    is_heading || line.starts_with("\\ No newline") || line.starts_with('/') && !line.contains(' ')
}

fn rank(line: &str, whole: &str) -> Option<Rank> {
    let lower = line.to_ascii_lowercase();
    let starts = |list: &[&str]| list.iter().any(|start| lower.starts_with(start));
    let has = |list: &[&str]| list.iter().any(|part| lower.contains(part));
    // pytest lists the failing test's source.
    let is_source = is_listing(line) || whole.starts_with("    ") && starts(&["assert ", "with "]);
    // `Error: 0.0008` is a measurement.
    let is_figure = lower.strip_prefix("error: 0.").is_some_and(|rest| !rest.contains(' '));
    // This aside is all that `| tail` leaves of pip's refusal to install.
    let is_aside = starts(ASIDES) && !starts(&["hint: see pep 668"]);
    if is_aside || has(INNER_ASIDES) || is_source || is_figure {
        return None;
    }
    let is_marked = || {
        starts(MARKS)
            || has(INNER_MARKS) && !lower.starts_with("syntax error")
            || is_exception(line)
            || is_diagnostic(line)
    };
    Some(match pattern::recognize(line) {
        Some(_) if is_marked() => Rank::KnownAndMarked,
        Some(_) => Rank::Known,
        None if has(SUMMARIES) || counts_failures(&lower) => Rank::Summary,
        None if is_marked() || whole.trim_start().starts_with(CROSSES) => Rank::Marked,
        None if has(COMPLAINTS) && instruction::report(line).is_some() => Rank::Complaint,
        None if names_program(line) || lower.starts_with("no ") => Rank::Complaint,
        None => Rank::Last,
    })
}

/// The message, without what a shell, a harness or a logger put before it.
pub(super) fn without_prefixes(line: &str) -> &str {
    let mut line = classify::without_frame(line.trim()).trim_end_matches("</tool_use_error>");
    loop {
        line = line.trim_start_matches(|c: char| {
            c.is_whitespace() || CROSSES.contains(&c) || "│├╰─▶".contains(c)
        });
        let known = PREFIXES.iter().find_map(|prefix| line.strip_prefix(prefix));
        let after_directory = || after_program_directory(line);
        match known
            .or_else(|| after_shell(line))
            .or_else(after_directory)
            .or_else(|| after_timestamp(line))
        {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// Past `bash: `, `sh: 1: `, `zsh:1: `, `/bin/bash: -c: line 1: ` or `./x.sh: line 3: `.
fn after_shell(line: &str) -> Option<&str> {
    // With broken quoting, `bash -c` takes a piece of the script for its own name.
    if let Some((_, numbered)) = line.split_once(": -c: line ") {
        return Some(numbered.split_once(": ")?.1);
    }
    let (speaker, rest) = line.split_once(':')?;
    if speaker.contains(' ') {
        return None;
    }
    let rest = rest.trim_start();
    let rest = rest.strip_prefix("eval: ").unwrap_or(rest);
    let numbered = rest
        .split_once(": ")
        .filter(|(place, _)| place.trim_start_matches("line ").parse::<u32>().is_ok());
    let is_shell = matches!(
        speaker.rsplit(['/', '-']).next(),
        Some("sh" | "bash" | "zsh" | "dash" | "(eval)")
    );
    match numbered {
        Some((place, message))
            if is_shell || place.starts_with("line ") || speaker.ends_with(".sh") =>
        {
            Some(message)
        }
        _ => is_shell.then_some(rest),
    }
}

/// `ld: …` for `/usr/bin/ld: …`.
fn after_program_directory(line: &str) -> Option<&str> {
    let (speaker, message) = line.split_once(": ")?;
    let (directory, _) = speaker.rsplit_once('/')?;
    let is_about_itself = ["Permission denied", "No such file", "not found"]
        .iter()
        .any(|start| message.starts_with(start));
    (directory.ends_with("/bin") && !speaker.contains(' ') && !is_about_itself)
        .then(|| &line[directory.len() + 1..])
}

fn after_timestamp(line: &str) -> Option<&str> {
    let end = line.find(|c: char| !c.is_ascii_digit() && !"[]-/:.,+TZ ".contains(c))?;
    let (stamp, _) = line[..end].rsplit_once(' ')?;
    (stamp.len() >= 8 && stamp.matches(':').count() >= 2).then(|| &line[stamp.len()..])
}

/// `KeyError: 'x'`, `psycopg.errors.UndefinedTable: …`, `java.io.IOException`.
fn is_exception(line: &str) -> bool {
    let name = line.split([':', ' ']).next().unwrap_or(line);
    let class = name.rsplit('.').next().unwrap_or(name);
    let rest = &line[name.len()..];
    let is_named_so =
        class.ends_with("Error") || class.ends_with("Exception") || name.contains('.');
    let is_path = name.chars().all(|c| c.is_alphanumeric() || "._".contains(c));
    is_path
        && is_named_so
        && class.starts_with(char::is_uppercase)
        && (rest.is_empty() || rest.starts_with(": ") || rest.starts_with(" ["))
}

/// `main.go:3:5: …` from a compiler, or `F401 …` from a linter.
pub(super) fn is_diagnostic(line: &str) -> bool {
    let first = line.split(' ').next().unwrap_or(line);
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_place = matches!(first.split(':').collect::<Vec<_>>()[..], [file, row, column, ""] if file.contains('.') && is_number(row) && is_number(column));
    let rule = first.trim_start_matches(|c: char| c.is_ascii_uppercase());
    first.len() < line.len()
        && (is_place || rule.len() == 3 && rule.len() < first.len() && is_number(rule))
}

/// `12 | let x = 1;`
fn is_listing(line: &str) -> bool {
    line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ').starts_with('|')
}

/// `2 failed, 5 passed`, `Found 3 errors.`, `FAILED test_x.py::test_y`
pub(crate) fn counts_failures(line: &str) -> bool {
    let counts = |word| {
        line.match_indices(word).any(|(at, _)| {
            line[..at]
                .rsplit(' ')
                .next()
                .is_some_and(|count| count.parse::<u32>().is_ok_and(|count| count > 0))
        })
    };
    line.starts_with("failed ") && line.contains("::")
        || [" failed", " failing", " failure", " error"].into_iter().any(counts)
}

/// `sed: -e expression #1, char 5: unterminated command`
fn names_program(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(program, message)| {
        program
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-')
            && message.contains(' ')
            // A table of settings is aligned, and a complaint is not.
            && !message.starts_with(' ')
    })
}
