//! The `[REDACTED:label]` markers that stand where something was removed.

use std::{ops::Range, sync::LazyLock};

use memchr::memmem::Finder;

const OPENING: &str = "[REDACTED:";
const MAX_LABEL: usize = 40;

/// Counts the redaction markers in sanitized text.
pub fn redactions(text: &str) -> usize {
    find_all(text).count()
}

pub(super) fn is_label(label: &str) -> bool {
    (1..=MAX_LABEL).contains(&label.len())
        && label.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_')
}

pub(super) fn write(text: &mut String, label: &str) {
    text.extend([OPENING, label, "]"]);
}

/// Each marker's place and label.
pub(super) fn find_all(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    static FINDER: LazyLock<Finder> = LazyLock::new(|| Finder::new(OPENING));
    FINDER.find_iter(text.as_bytes()).filter_map(|at| {
        let rest = &text[at + OPENING.len()..];
        let label = &rest[..rest.bytes().take(MAX_LABEL + 1).position(|b| b == b']')?];
        is_label(label).then_some((at..at + OPENING.len() + label.len() + 1, label))
    })
}
