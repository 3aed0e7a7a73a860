//! A secret that a sentence names after its value.

use std::{ops::Range, sync::LazyLock};

use regex::bytes::Regex;

use super::{
    argument::PROSE,
    name, shape,
    span::{byte, end_of, has_at, is_one_of, is_word, line_before},
    value,
};

/// Verbs whose object is typed in.
#[rustfmt::skip]
const ENTERS: &[&str] = &["enter", "entered", "type", "typed", "try", "tried", "paste", "put", "give", "supply", "provide"];
/// Their object may also be a tool, as in "use bcrypt for the password".
const USES: &[&str] = &["use", "uses", "used", "using", "with", "set", "pass", "and"];
/// Words after which a statement starts.
const OPENERS: &[&str] = &["and", "but", "so", "that", "think", "said", "says", "if", "because"];
/// Words that stand where a password might.
#[rustfmt::skip]
const PRONOUNS: &[&str] = &[
    "what", "which", "where", "here", "there", "them", "those", "mine", "yours", "same", "anything", "something", "nothing",
    "whatever", "either", "neither", "value", "output", "result", "argument", "problem", "issue", "next", "last", "second", "email",
];
/// Words that make "password" the first half of another noun.
const COMPOUNDS: &[&str] = &[
    "hash", "hasher", "hashing", "encoder", "manager", "column", "salt", "field", "input",
    "prompt", "reset",
];
/// Words that end a noun, besides those of any sentence.
const SEQUELS: &[&str] =
    &["here", "there", "now", "too", "instead", "today", "everywhere", "until"];

/// The secret in "use X as the password" or "X is my PIN", given where the noun stands.
pub(super) fn secret(text: &[u8], noun: Range<usize>) -> Option<Range<usize>> {
    static LEAD: LazyLock<Regex> = LazyLock::new(|| {
        let value = r#"(?:\\?"([^"]+?)\\?"|'([^']+)'|`([^`]+)`|([^\s"'`]+))"#;
        let link = r" (as|is|was|for) (?:(?:now|still|also) )?(?:(the|my|your|our|his|her|its|their|\w+'s|an?) (?:[\w-]+ ){0,2})?$";
        Regex::new(&format!("(?i-u){value}{link}")).expect("a tested pattern")
    });
    let line = line_before(text, noun.start);
    let lead = (line.ends_with(b" ") && LEAD.is_match(line)).then(|| LEAD.captures(line))??;
    let value = (1..=4).find_map(|group| lead.get(group))?;
    let (said, link, is_quoted) = (value.as_bytes(), &lead[5], lead.get(4).is_none());
    let before = line[..lead.get_match().start()].trim_ascii_end();
    let previous = before.rsplit(|b| !b.is_ascii_alphanumeric()).next()?;
    let after = noun.end + usize::from(b" -".contains(&byte(text, noun.end)));
    let next = &text[after..end_of(text, after, is_word)];

    let is_placed = match link {
        b"as" => is_one_of(previous, ENTERS) || is_one_of(previous, USES),
        b"for" => {
            is_one_of(previous, ENTERS) || is_one_of(previous, USES) && !shape::is_plain_word(said)
        }
        _ => {
            lead.get(6).is_some_and(|it| it.as_bytes() != b"a")
                && (previous.is_empty() || is_one_of(previous, OPENERS))
        }
    };
    let is_compound = is_one_of(next, COMPOUNDS) || name::is_descriptor(next) && next != b"at";
    let ends_noun = next.is_empty() || is_one_of(next, PROSE) || is_one_of(next, SEQUELS);
    // A parser has tokens, a chip has pins, and "patience is the secret".
    let may_be_word = has_at(text, noun.start, "pass") || has_at(text, noun.start, "api");
    let is_name = name::is_secret(said) && shape::is_name(said)
        || name::is_descriptor(said)
        || said.contains(&b'(')
        || said[0] == b'-';
    let is_prose = !is_quoted
        && (is_one_of(said, PROSE) || is_one_of(said, PRONOUNS) || shape::is_description(said));
    let is_word = may_be_word && said.len() >= 4 && !is_name && !is_prose;
    let is_secret = shape::is_password(said) && (is_placed || link != b"for")
        || (ends_noun && is_placed && (is_word || shape::is_pin(said)))
        || ends_noun && is_quoted && is_word && link == b"as";
    let start = noun.start - line.len() + value.start();
    (is_secret && !is_compound && !value::is_placeholder(said) && !shape::is_path(said))
        .then(|| start..start + said.len())
}
