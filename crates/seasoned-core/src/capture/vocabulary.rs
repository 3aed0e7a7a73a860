//! The words that errors and APIs are made of. None says anything about a person.
//!
//! No pattern finds every name, purchase or diagnosis. So where text may be somebody's own, these
//! words are kept and all others are not.

use std::{collections::HashSet, sync::LazyLock};

use super::words::{is_among, parts_of_name};

static WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("vocabulary.txt").split_whitespace().collect());

/// An ending, and what it replaces.
const ENDINGS: &[(&str, &str)] = &[
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ied", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
    ("ly", ""),
    ("able", ""),
];

/// With a capital letter, these are as likely to be somebody's name.
const NAMES: &str = "bank banks bill bond cash case day early field fields good grant head hook key \
    little lock long low manning marks mark max may min page price read short small store wall will";

/// Whether `word`, in any case and with any ending, is one of the vocabulary's.
pub(super) fn has(word: &str) -> bool {
    let lower = word.to_lowercase();
    let is_known = |(ending, replaced): &(&str, &str)| {
        lower.strip_suffix(ending).is_some_and(|stem| {
            // `cancelled`, `shipping`
            let undoubled = stem.char_indices().next_back().map(|(at, last)| (&stem[..at], last));
            let undoubled =
                undoubled.filter(|(rest, last)| !ending.is_empty() && rest.ends_with(*last));
            (ending.is_empty() || stem.len() > 1) && WORDS.contains(&*format!("{stem}{replaced}"))
                || undoubled.is_some_and(|(rest, _)| WORDS.contains(rest))
        })
    };
    ENDINGS.iter().any(is_known)
        || lower.strip_prefix("un").is_some_and(|it| it.len() > 3 && has(it))
}

/// Whether each part of `name` is, as in `verify_identity` or `insufficientFunds`.
pub(super) fn has_parts_of(name: &str) -> bool {
    name.len() <= 64 && parts_of_name(name).iter().all(|part| has(part))
}

/// Whether `word` has a capital letter and is also a common name.
pub(super) fn may_be_a_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && is_among(&word.to_lowercase(), NAMES)
}
