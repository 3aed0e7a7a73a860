//! Finds where a value ends, leaving its quotes in place so that a command still parses.

use std::ops::Range;

use memchr::{memchr_iter, memchr2, memrchr};

use super::{
    marker,
    span::{
        byte, byte_before, end_of, has_at, is_blank, is_one_of, is_quote, is_word, start_of, up_to,
    },
};

const LITERALS: &[&str] = &[
    "true",
    "false",
    "null",
    "none",
    "nil",
    "undefined",
    "yes",
    "no",
    "on",
    "off",
    "enabled",
    "disabled",
    "0",
    "1",
    "~",
    "[redacted]",
];
/// Each layer of JSON around a quote doubles its backslashes and adds one.
const MAX_ESCAPES: usize = 7;
/// The ways to put an apostrophe in single quotes, in a shell and in SQL or YAML.
const APOSTROPHES: [&str; 3] = [r"'\''", r#"'"'"'"#, "''"];
/// Bounds the search for a closing quote, which a line of unclosed strings would repeat.
const MAX_PAST_INNER_QUOTE: usize = 512;

/// Whether a value only stands for a secret: `$TOKEN`, `{{ token }}`, `<token>`, `***`, `null`.
pub(super) fn is_placeholder(value: &[u8]) -> bool {
    let is_name =
        |name: &[u8]| !name.is_empty() && name.iter().all(|&b| is_word(b) || b".-".contains(&b));
    match value {
        [b'\\', rest @ ..] if rest.starts_with(b"$") => is_placeholder(rest),
        [b'$' | b'#', b'{' | b'(', ..]
        | [b'{', b'{', ..]
        | [b'$', b'0'..=b'9']
        | [b'%', b's' | b'v']
        | [b'{', b'}'] => true,
        [b'$', rest @ ..] if has_at(rest, 0, "env:") => true,
        // `$ecret99` is a password: a variable's name is in capitals, or has no digits.
        [b'$', name @ ..] => {
            is_name(name)
                && !name[0].is_ascii_digit()
                && !(name.iter().any(u8::is_ascii_lowercase) && name.iter().any(u8::is_ascii_digit))
        }
        [b'%', name @ .., b'%'] | [b'{', name @ .., b'}'] => is_name(name),
        [b'<', name @ .., b'>'] => !name.iter().any(u8::is_ascii_digit),
        _ => value.iter().all(|b| b"*.?=-: ".contains(b)) || is_one_of(value, LITERALS),
    }
}

/// The length of the quote at `at` with the backslashes that escape it, or 0 if there is none.
pub(super) fn quote_length(text: &[u8], at: usize) -> usize {
    let quote = end_of(up_to(text, at + MAX_ESCAPES), at, |b| b == b'\\');
    if is_quote(byte(text, quote)) { quote + 1 - at } else { 0 }
}

/// The inside of a value that is a string in its turn, as JSON is in `'"x"'`.
pub(super) fn within_quotes(text: &[u8], value: Range<usize>) -> Range<usize> {
    let inside = string(text, value.start);
    inside.filter(|it| it.end + quote_length(text, it.end) == value.end).unwrap_or(value)
}

/// A word without the quotes around it.
pub(super) fn unquoted(word: &[u8]) -> &[u8] {
    let inside = &word[quote_length(word, 0)..];
    &inside[..start_of(inside, inside.len(), |b| is_quote(b) || b == b'\\')]
}

/// The literal part of the string that opens at `at`, which ends where it runs a command.
pub(super) fn quoted(text: &[u8], at: usize) -> Option<Range<usize>> {
    let is_prefix = b"$bfrNE".contains(&byte(text, at)) && b"\"'".contains(&byte(text, at + 1));
    let Range { start, end } = string(text, at + usize::from(is_prefix))?;
    let inside = &text[start..end];
    // Backquotes around several words run a command, as does `$(…)` within double quotes.
    let command = match text[start - 1] {
        b'`' => inside.contains(&b' ').then_some(0),
        b'"' => inside.windows(2).position(|two| two == b"$("),
        _ => None,
    };
    Some(start..command.map_or(end, |offset| start + offset))
}

/// The inside of the string that opens at `at`. One that is cut off ends with its line.
pub(super) fn string(text: &[u8], at: usize) -> Option<Range<usize>> {
    let opening = text.get(at..at + quote_length(text, at))?;
    let (&quote, start) = (opening.last()?, at + opening.len());
    if text[at..].starts_with(&[quote; 3]) {
        let length = text[at + 3..].windows(3).position(|three| three == [quote; 3]);
        return Some(at + 3..at + 3 + length.unwrap_or(0));
    }
    if closes_string(text, at, start) {
        return None;
    }
    let first_quote = next_quote_in_line(text, start);
    let end = closing_quote(up_to(text, first_quote + MAX_PAST_INNER_QUOTE), start, opening);
    Some(start..end.unwrap_or(first_quote))
}

fn next_quote_in_line(text: &[u8], from: usize) -> usize {
    let is_stop = |b: u8| (b == b'\n') | (b == b'"') | (b == b'\'') | (b == b'`');
    // Whole blocks without a short circuit compile to vector instructions.
    let is_plain = |block: &&[u8]| !block.iter().fold(false, |any, &b| any | is_stop(b));
    let blocks = text[from..].chunks_exact(16).take_while(is_plain).count();
    end_of(text, from + blocks * 16, |b| !is_stop(b))
}

/// Whether the quote at `at` ends a string that began earlier, as in `input("Password: ")`.
fn closes_string(text: &[u8], at: usize, after: usize) -> bool {
    if !b" \t\n,;)]}|&+".contains(&byte(text, after)) {
        return false;
    }
    let recent = &text[at.saturating_sub(256)..at];
    let line = &recent[memrchr(b'\n', recent).unwrap_or(0)..];
    memchr_iter(text[after - 1], line).count() % 2 == 1
}

fn closing_quote(text: &[u8], start: usize, opening: &[u8]) -> Option<usize> {
    let (&quote, escapes) = opening.split_last()?;
    let mut from = start;
    loop {
        let at = from + memchr2(quote, b'\n', text.get(from..)?)?;
        if text[at] == b'\n' {
            return None;
        }
        let backslashes = at - start_of(text, at, |b| b == b'\\').max(start);
        // Each pair of backslashes, at this depth of escaping, is one literal backslash.
        let mut closes = backslashes % (2 * escapes.len() + 2) == escapes.len();
        from = at + 1;
        if opening == b"'" {
            let apostrophe = APOSTROPHES.iter().find(|idiom| at > start && has_at(text, at, idiom));
            from = at + apostrophe.map_or(1, |idiom| idiom.len());
            // In a shell's single quotes a backslash escapes nothing.
            closes = apostrophe.is_none() && (closes || byte(text, from).is_ascii_whitespace());
        }
        if closes {
            return Some(at - escapes.len());
        }
    }
}

/// The end of an unquoted value in a command, a query string or a connection string.
pub(super) fn bare_end(text: &[u8], start: usize) -> usize {
    let mut depth = 0_usize;
    let mut at = start;
    loop {
        let next = byte(text, at + 1);
        match byte(text, at) {
            b' ' | b'\t' | b'\n' | b'"' | b'\'' | b'`' | b';' | b'&' | b'|' | b'<' | b'>' => {
                return at;
            }
            b'\\' if quote_length(text, at) > 0 || b"\nn".contains(&next) => return at,
            b'\\' => at += 1,
            b'$' if next == b'(' || next == b'{' => return at,
            b',' if !is_word(next) || starts_assignment(text, at + 1) => return at,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth == 0 && !is_word(next) => return at,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            // Full-width punctuation, after which Chinese or Japanese text goes on unspaced.
            0xe3 if next == 0x80 => return at,
            0xef if next == 0xbc => return at,
            _ => {}
        }
        at += 1;
    }
}

/// Whether `name=` starts here.
pub(super) fn starts_assignment(text: &[u8], at: usize) -> bool {
    let end = end_of(up_to(text, at + 64), at, |b| is_word(b) || b == b'-');
    end > at && byte(text, end) == b'='
}

/// The end of a value that may hold spaces: its line's, or that of the string it stands in.
pub(super) fn phrase_end(text: &[u8], start: usize) -> usize {
    let mut at = start;
    loop {
        at = end_of(text, at, |b| b != b'\n' && b != b'\\' && b != b'#' && !is_quote(b));
        let (previous, length) = (byte_before(text, at), quote_length(text, at));
        // A quoted parameter, as in `Digest response="…"`, is part of the value.
        let inside_end = end_of(text, at + length, |b| b > b' ' && b != b'\\' && !is_quote(b));
        let is_parameter = length > 0
            && previous == b'='
            && inside_end > at + length
            && !b",;)]}".contains(&byte(text, at + length))
            && text[inside_end..].starts_with(&text[at..at + length]);
        match byte(text, at) {
            _ if is_parameter => at = inside_end + length,
            b'#' if !is_blank(previous) => at += 1,
            b'\\' if length == 0 && !b"\nnr".contains(&byte(text, at + 1)) => at += 1,
            _ => return start + text[start..at].trim_ascii_end().len(),
        }
    }
}

/// Whether a bare value has been redacted already.
pub(super) fn is_redacted(text: &[u8], at: usize) -> bool {
    has_at(text, at, marker::OPENING)
}
