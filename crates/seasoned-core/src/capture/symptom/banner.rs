//! Lines that a tool prints for every failure, and that so tell no two apart.

/// How such lines begin, in lower case.
const BANNERS: &[&str] = &[
    "failure: build failed with",
    "failure: build completed with",
    "build failed in ",
    "there were failing tests",
    "[info] build failure",
    "[error] compilation error :",
    "-- configuring incomplete",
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
    begins_with_any(line, BANNERS) || is_heading(line)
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
