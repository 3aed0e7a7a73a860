//! Lines that a tool prints for every failure, and that so tell no two apart.

use crate::capture::words::is_among;

/// How such lines begin, in lower case.
const BANNERS: &[&str] = &[
    "failure: build failed with",
    "failure: build completed with",
    "build failed in ",
    "* try:",
    "* get more help",
    "there were failing tests",
    "[info] build failure",
    "[error] compilation error :",
    "-- configuring incomplete",
    "error task failed",
    "error run failed",
    "error  run failed",
    "error: command finished with error",
    "error: script \"",
    "error: recipe `",
    "error command failed",
    "task: failed to run task",
    "husky - ",
    "elifecycle",
    "err_pnpm_recursive",
    "lifecycle script",
    "error: subprocess-exited-with-error",
    "error: metadata-generation-failed",
    "error: failed building wheel",
    "error: could not build wheels",
    "error: failed to build '",
    "error: error: failed to build installable",
    "error: failed to build installable",
    "failed to build ",
    "failed to download and build",
    "the build backend returned an error",
    "encountered error while generating package metadata",
];

/// The same, wherever they stand in the line.
const INNER_BANNERS: &[&str] = &[
    ": *** [",
    "did not run successfully",
    "build_meta",
    ") exited (",
    " exited with non-zero status",
];

/// What a task runner says about its own work, before and after the task's output.
const CHATTER: &[&str] = &[
    "$ ",
    "• ",
    "cache miss",
    "cache hit",
    "cache bypass",
    "tasks: ",
    "cached: ",
    "time: ",
    "scope: ",
    "path /",
    "location /",
    "workspace ",
    "command sh -c",
    "exit status",
    "exit code",
    "[stderr]",
    "[stdout]",
    "[end of output]",
    "see above for output",
    "make: leaving",
    "make: entering",
];

/// The same, for those after which the next line gives the cause.
const HEADINGS: &[&str] = &[
    "* what went wrong:",
    "execution failed for task",
    "cmake error at ",
    "cmake error in ",
    "● test suite failed to run",
];

pub(super) fn is_banner(line: &str) -> bool {
    begins_with_any(line, BANNERS)
        || INNER_BANNERS.iter().any(|it| line.contains(it)) && !line.starts_with("File ")
        || line == "command failed"
        || is_heading(line)
}

pub(super) fn is_chatter(line: &str) -> bool {
    begins_with_any(line, CHATTER)
        || line.contains(": Leaving directory")
        || line.contains(": Entering directory")
}

/// `line` without the label that a task runner puts before each line of a task: mise's `[lint] `,
/// turbo's `web:lint: `, pnpm's `packages/web lint: ` or Compose's `web-1  | `.
pub(super) fn without_task(line: &str) -> &str {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase() || c == '@' || c == '/')
            && name
                .chars()
                .all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "@/-_:".contains(c))
    };
    let is_level = |name: &str| {
        is_among(name, "error warn warning info debug emerg crit rejected stderr stdout sudo")
    };
    let bracketed = line.strip_prefix('[').and_then(|it| it.split_once("] "));
    let is_task = |label: &str| match (label.split_once(' '), label.split_once(':')) {
        (Some((folder, script)), _) => folder.contains('/') && is_name(folder) && is_name(script),
        (None, Some((package, task))) => is_name(package) && task.split(':').all(is_name),
        _ => false,
    };
    let is_service =
        |label: &str| is_name(label.trim_end()) && label.trim_end().ends_with(char::is_numeric);
    (bracketed.filter(|(name, _)| is_name(name) && !is_level(name)))
        .or_else(|| line.split_once(": ").filter(|(label, _)| is_task(label)))
        .or_else(|| line.split_once(" | ").filter(|(label, _)| is_service(label)))
        .map_or(line, |(_, rest)| rest)
}

pub(super) fn is_heading(line: &str) -> bool {
    // Jest's `FAIL src/a.test.js`, perhaps with its time.
    let failed_file = line.strip_prefix("FAIL ").and_then(|rest| rest.split(" (").next());
    failed_file.is_some_and(|file| file.contains('.') && !file.trim().contains(' '))
        || line == "Caused by:"
        || line.ends_with(" error:") && line.split(' ').count() <= 3 && !line.contains(": ")
        || begins_with_any(line, HEADINGS)
}

fn begins_with_any(line: &str, openings: &[&str]) -> bool {
    openings
        .iter()
        .any(|it| line.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
}
