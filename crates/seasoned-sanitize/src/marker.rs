//! The `[REDACTED:label]` markers that stand where something was removed.

use std::{ops::Range, sync::LazyLock};

use memchr::memmem::Finder;

pub(super) const OPENING: &str = "[REDACTED:";
const MAX_LABEL: usize = 40;

pub(super) const CARD: &str = "card";
pub(super) const EMAIL: &str = "email";
pub(super) const HIGH_ENTROPY: &str = "high-entropy";
pub(super) const JWT: &str = "jwt";
pub(super) const PASSWORD: &str = "password";
pub(super) const PHONE: &str = "phone";
pub(super) const PRIVATE_KEY: &str = "private-key";
pub(super) const SECRET: &str = "secret";
pub(super) const SSN: &str = "ssn";
pub(super) const TOKEN: &str = "token";
pub(super) const USER: &str = "user";
pub(super) const BUILT_IN: [&str; 11] =
    [CARD, EMAIL, HIGH_ENTROPY, JWT, PASSWORD, PHONE, PRIVATE_KEY, SECRET, SSN, TOKEN, USER];

/// Counts the redaction markers in sanitized text.
pub fn redactions(text: &str) -> usize {
    find_all(text).count()
}

pub(super) fn is_label(label: &str) -> bool {
    (1..=MAX_LABEL).contains(&label.len())
        && label.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_')
}

pub(super) fn is_marker(text: &str) -> bool {
    let label = text.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix(']'));
    label.is_some_and(|label| BUILT_IN.contains(&label))
}

pub(super) fn new(label: &str) -> String {
    format!("{OPENING}{label}]")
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
