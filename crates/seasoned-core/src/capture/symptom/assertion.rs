//! Names the test behind an assertion that says nothing of its own, as `assert 1 == 2` does not.

/// The words of such an assertion, in Rust and in Python.
const EMPTY_WORDS: &[&str] = &[
    "assertion",
    "left",
    "right",
    "failed",
    "assert",
    "AssertionError",
    "True",
    "False",
    "None",
    "is",
    "not",
    "true",
    "false",
];

/// Whether `line` would read the same for any failed test.
pub(super) fn is_bare(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    line.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("assert"))
        && words.all(|word| EMPTY_WORDS.contains(&word))
}

/// The test whose report `line` opens, for cargo, pytest and unittest.
pub(super) fn test_opened_by(line: &str) -> Option<&str> {
    let name = if let Some(rest) = line.strip_prefix("thread '") {
        rest.split_once('\'').map(|(name, _)| name).filter(|name| *name != "main")?
    } else if line.starts_with("__") && line.ends_with("__") {
        line.trim_matches('_').trim()
    } else {
        line.strip_prefix("FAIL: ")?.split(' ').next()?
    };
    Some(name).filter(|name| !name.is_empty() && !name.contains(' '))
}
