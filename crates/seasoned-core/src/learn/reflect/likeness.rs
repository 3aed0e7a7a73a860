//! How alike two spellings are.

use crate::capture::{
    action::{Action, Role},
    tools::sql,
    words::{bare_name, is_among},
};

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

/// The share of their words that two commands or queries have in common, from 0 to 1.
pub(crate) fn overlap(one: &str, other: &str) -> f64 {
    let (one, other) = (terms(one), terms(other));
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
    !is_sibling
        && (long.contains(short.as_str())
            || stem(short).len() > 2 && stem(short) == stem(long)
            || stem(long).len() >= 4 && strsim::osa_distance(short, long) <= 1)
}

/// The flags and operands of `action` that `other` lacks, of which only the first few are compared.
pub(super) fn words_beyond<'a>(
    action: &'a Action,
    other: &'a Action,
) -> impl Iterator<Item = &'a str> {
    let is_own = |word: &&String| {
        !word.starts_with('|') && !other.words.iter().take(MAX_TERMS).any(|it| it == *word)
    };
    action.words.iter().take(MAX_TERMS).filter(is_own).map(String::as_str)
}

/// Commands that cannot pass unless these others would.
const INCLUDES: &[(&str, &[&str])] = &[
    ("cargo test", &["cargo build", "cargo check"]),
    ("cargo build", &["cargo check"]),
    ("go test", &["go build"]),
];

/// Whether `later` is `failed` again, or a test run that takes in all that `failed` ran, as `pytest`
/// does `pytest tests/a.py -k b`.
pub(super) fn covers(later: &Action, failed: &Action) -> bool {
    let is_within = |scope: &str| {
        let scope = scope.trim_end_matches("...").trim_start_matches("./");
        scope.len() < 2
            || failed.operands().any(|it| it.trim_start_matches("./").starts_with(scope))
    };
    let flags = || words_beyond(later, failed).filter(|it| it.starts_with('-'));
    let is_wider = || {
        failed.role == Role::Test
            && failed.script() == Some(&later.name)
            && failed.name != "make"
            && (later.operands().all(is_within)
                || failed.operands().next().is_some()
                    && failed.operands().all(|it| later.operands().any(|own| it.starts_with(own))))
            && flags().all(|it| is_among(it, "--all --workspace --all-targets"))
            && words_beyond(failed, later)
                .all(|it| !it.starts_with('-') || is_among(it, "-k -m -p -t -run --lib --test"))
    };
    let includes =
        |(name, parts): &(&str, &[&str])| *name == later.name && parts.contains(&&*failed.name);
    later.key == failed.key
        || INCLUDES.iter().any(includes) && words_beyond(failed, later).next().is_none()
        || is_wider()
}
