//! How alike two spellings are.

use crate::capture::{call::sql, words::is_among};

/// No more words of a text are compared.
const MAX_TERMS: usize = 200;

/// The distinct words of a command or query, in lower case and singular.
pub(crate) fn terms(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut terms: Vec<_> = words
        .take(MAX_TERMS)
        .map(str::to_lowercase)
        .filter(|word| !is_among(word, sql::KEYWORDS))
        .collect();
    for term in terms.iter_mut().filter(|term| term.len() > 3) {
        term.truncate(
            term.ceil_char_boundary(term.trim_end_matches(['s', 'e', 'i', 'y']).len().max(3)),
        );
    }
    terms.sort_unstable();
    terms.dedup();
    terms
}

/// From 0 for no term in common to 1 for all.
pub(crate) fn overlap(one: &[String], other: &[String]) -> f64 {
    let shared = one.iter().filter(|term| other.binary_search(term).is_ok()).count();
    (2 * shared) as f64 / (one.len() + other.len()).max(1) as f64
}

/// Whether `new` could be `old` put right: `pyyaml` for `yaml`, `etc/app.yml` for `app.yml`.
pub(super) fn is_respelling(old: &str, new: &str) -> bool {
    let (old, new) = (bare_name(old).to_lowercase(), bare_name(new).to_lowercase());
    let (short, long) = if old.len() <= new.len() { (&old, &new) } else { (&new, &old) };
    if short.len() < 3 || long.len() > 100 {
        return !old.is_empty() && old == new;
    }
    // `part1` and `part2` are two things.
    let letters = |name: &str| name.replace(|c: char| c.is_ascii_digit(), "");
    let is_sibling = old != new && old.len() == new.len() && letters(&old) == letters(&new);
    let stem = |name: &'_ str| name.split('.').next().unwrap_or_default().to_owned();
    let is_abbreviation = || {
        let mut rest = long.chars();
        short.len() >= 6
            && short.chars().next() == long.chars().next()
            && short.chars().all(|c| rest.any(|own| own == c))
    };
    !is_sibling
        && (long.contains(short.as_str())
            || stem(short).len() > 2 && stem(short) == stem(long)
            || is_typo(short, long)
            || is_abbreviation())
}

/// A file without its directory, or a package without its version.
pub(super) fn bare_name(word: &str) -> &str {
    let name = word.trim_end_matches('/').rsplit('/').next().unwrap_or(word);
    name.split(['=', '<', '>', '@']).find(|part| !part.is_empty()).unwrap_or(name)
}

/// Whether one letter is wrong, missing or extra, or two are swapped.
fn is_typo(short: &str, long: &str) -> bool {
    long.split('.').next().unwrap_or(long).len() >= 4 && strsim::osa_distance(short, long) <= 1
}

/// One agent gives a path from the project's root, and another from the file system's.
pub(super) fn is_same_file(one: &str, other: &str) -> bool {
    let shared =
        one.rsplit('/').zip(other.rsplit('/')).take_while(|(one, other)| one == other).count();
    let shorter = one.split('/').count().min(other.split('/').count());
    !one.is_empty() && shared >= shorter.min(2)
}

/// Whether `text` has `value` as a word of its own, so that `3000` is not found in `30000`.
pub(crate) fn repeats(text: &str, value: &str) -> bool {
    let is_inside = |c: char| c.is_alphanumeric() || c == '_';
    !value.is_empty()
        && text.match_indices(value).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + value.len()..]);
            let goes_on = after.trim_start_matches(['.', '-']).starts_with(is_inside);
            !before.ends_with(|c| is_inside(c) || c == '.') && !goes_on
        })
}
