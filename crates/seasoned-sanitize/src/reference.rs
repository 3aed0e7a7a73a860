//! Values that stand under a secret-like name and are no secret: the name of one, the rest of a
//! script's name, or why one could not be had.

use std::ops::Range;

use super::{
    marker, name, purpose, shape,
    span::{byte, end_of, ends_with, has_word, is_one_of, line_before, start_of},
    value,
};

/// Programs and subcommands that run a script by its name.
#[rustfmt::skip]
const RUNNERS: &[&str] = &[
    "run", "run-script", "yarn", "pnpm", "bun", "rails", "rake", "artisan", "console", "task", "just", "make", "composer",
    "mix", "gulp", "grunt", "nx", "script", "gradlew", "gradle", "mvn",
];
/// Commands whose `--secret` names one that is kept elsewhere, or is a switch before a name.
const REFERRERS: &[&str] = &["build", "buildx", "service", "podman", "gcloud", "pulumi"];
/// Words of a message about a secret that is not there, and so cannot be quoted.
const ABSENCE: &[&str] = &["missing", "required", "undefined", "unset", "such"];
/// The same is said by one of these with a word of `FAILURE`.
#[rustfmt::skip]
const LOOKUPS: &[&str] = &[
    "find", "get", "getting", "fetch", "fetching", "load", "loading", "read", "reading", "retrieve", "retrieving", "obtain",
    "resolve", "acquire", "refresh",
];
const FAILURE: &[&str] =
    &["failed", "error", "cannot", "could", "couldn", "unable", "bad", "invalid"];
/// Words that make a value an error's name or message.
#[rustfmt::skip]
const CAUSES: &[&str] = &[
    "error", "exception", "invalid", "expired", "denied", "unauthorized", "forbidden", "missing", "required", "timeout",
    "malformed", "revoked", "mismatch", "failed", "refused", "found", "unset", "must", "undefined",
];

/// Whether the value after a secret-like name only refers to a secret.
pub(super) fn is_reference(
    text: &[u8],
    name: &Range<usize>,
    value: &Range<usize>,
    label: &str,
) -> bool {
    let (before, joint) = (line_before(text, name.start), &text[name.end..value.start]);
    let (name, said) = (&text[name.clone()], &text[value.clone()]);
    if joint == b":" {
        // `npm run secrets:generate`
        let lead = &before[..start_of(before, before.len(), |b| b" \"':".contains(&b))];
        let program = &lead[start_of(lead, lead.len(), |b| !b" /`".contains(&b))..];
        let action = &said[..end_of(said, 0, |b| b.is_ascii_alphabetic())];
        let script = &said[..end_of(said, 0, |b| b != b' ')];
        shape::is_name(script) && (is_one_of(program, RUNNERS) || purpose::is_verb(action))
    } else if joint.starts_with(b": ") {
        is_cause(line_before(text, value.start), said, label)
    } else if name == b"--secret" && has_word(before, REFERRERS) {
        let is_mount =
            ["id=", "src=", "source=", "type="].iter().any(|it| said.starts_with(it.as_bytes()));
        is_mount || shape::is_name(said)
    } else {
        // `--set-secrets DB=db-pass:latest` names a version of a stored secret.
        label == marker::SECRET && ends_with(name, "-secrets") && is_versioned(said)
    }
}

fn is_versioned(value: &[u8]) -> bool {
    let colon = start_of(value, value.len(), |b| b != b':' && b != b'/');
    let version = &value[colon..];
    colon > 0 && (version == b"latest" || byte(version, 0).is_ascii_digit() && version.len() <= 3)
}

/// Whether `value` is what an error says of a secret, after the words `before` it.
pub(super) fn is_cause(before: &[u8], value: &[u8], label: &str) -> bool {
    let value = value.strip_suffix(b".").unwrap_or(value);
    let words = name::words(value);
    let is_variable = value.contains(&b'_') && !value.iter().any(u8::is_ascii_lowercase);
    let is_code =
        words.len() > 2 && value.iter().all(u8::is_ascii_alphabetic) && label != marker::PASSWORD;
    let is_status = matches!(value, [b'4' | b'5', b'0'..=b'9', b'0'..=b'9']);
    // A password may be a plain word, and is seldom known by a name.
    let may_be_named = label != marker::PASSWORD || words.len() > 2;
    value.split(|&b| b == b' ').all(shape::is_name)
        && (is_variable && name::is_secret(value)
            || is_status && before.trim_ascii().contains(&b' ')
            || words.iter().any(|word| is_one_of(word, CAUSES))
            || is_code && has_word(before, FAILURE)
            || value.ends_with(b"not set")
            || may_be_named && is_absent(before))
}

/// Whether the clause that ends in a colon here says that something could not be had.
fn is_absent(before: &[u8]) -> bool {
    let Some(lead) = value::unquoted(before).strip_suffix(b": ") else { return false };
    let clause = &lead[start_of(lead, lead.len(), |b| !b",;".contains(&b))..];
    let clause = &clause[clause.windows(2).rposition(|two| two == b". ").unwrap_or(0)..];
    has_word(clause, ABSENCE) || has_word(clause, LOOKUPS) && has_word(clause, FAILURE)
}
