//! Measures stretches of bytes around a position. Detectors work on bytes, as their syntax is ASCII.

use std::{iter, ops::Range};

/// The byte at `at`, or a line feed past the end, since the end of the text ends a line too.
pub(super) fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(b'\n')
}

pub(super) fn byte_before(text: &[u8], at: usize) -> u8 {
    byte(text, at.wrapping_sub(1))
}

/// Where the bytes from `from` on stop belonging.
pub(super) fn end_of(text: &[u8], from: usize, belongs: impl Fn(u8) -> bool) -> usize {
    from + text.get(from..).unwrap_or_default().iter().take_while(|&&b| belongs(b)).count()
}

/// Where the bytes that lead up to `to` start belonging.
pub(super) fn start_of(text: &[u8], to: usize, belongs: impl Fn(u8) -> bool) -> usize {
    to - text[..to].iter().rev().take_while(|&&b| belongs(b)).count()
}

/// [`start_of`], looking back `limit` bytes at most.
pub(super) fn start_within(
    text: &[u8],
    to: usize,
    limit: usize,
    belongs: impl Fn(u8) -> bool,
) -> usize {
    let floor = to.saturating_sub(limit);
    floor + start_of(&text[floor..], to - floor, belongs)
}

/// The text cut off at `end`, to bound a search.
pub(super) fn up_to(text: &[u8], end: usize) -> &[u8] {
    &text[..end.min(text.len())]
}

/// What stands before `at` on its line, as far back as a sentence goes.
pub(super) fn line_before(text: &[u8], at: usize) -> &[u8] {
    let recent = &text[at.saturating_sub(160)..at];
    &recent[memchr::memrchr(b'\n', recent).map_or(0, |end| end + 1)..]
}

/// Whether one of the words of `text` is in the table.
pub(super) fn has_word(text: &[u8], table: &[&str]) -> bool {
    text.split(|b| !b.is_ascii_alphanumeric()).any(|word| is_one_of(word, table))
}

pub(super) fn has_at(text: &[u8], at: usize, literal: &str) -> bool {
    text.get(at..at + literal.len()).is_some_and(|b| b.eq_ignore_ascii_case(literal.as_bytes()))
}

pub(super) fn ends_with(text: &[u8], literal: &str) -> bool {
    text.len().checked_sub(literal.len()).is_some_and(|at| has_at(text, at, literal))
}

/// Whether `word` is in the table, in any case.
pub(super) fn is_one_of(word: &[u8], table: &[&str]) -> bool {
    table.iter().any(|entry| word.eq_ignore_ascii_case(entry.as_bytes()))
}

pub(super) fn is_blank(b: u8) -> bool {
    b == b' ' || b == b'\t'
}

pub(super) fn is_quote(b: u8) -> bool {
    matches!(b, b'"' | b'\'' | b'`')
}

pub(super) fn is_word(b: u8) -> bool {
    b.is_ascii_alphanumeric() || b == b'_'
}

/// Whether a word may start here: after no letter or digit, or after an escape (`\n`, `%3D`).
pub(super) fn starts_word(text: &[u8], at: usize) -> bool {
    match text[..at] {
        [.., b'\\', b'n' | b'r' | b't'] | [.., b'%', b'0'..=b'3', _] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// Moves a start past the letter of an escape such as `\n`, which is no part of the word.
pub(super) fn past_escape(text: &[u8], start: usize) -> usize {
    let escaped = byte_before(text, start) == b'\\' && b"nrt".contains(&byte(text, start));
    start + usize::from(escaped)
}

/// A set of bytes as a look-up table: these, and the digits or also the letters.
pub(super) const fn byte_set(with_letters: bool, others: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < 128 {
        let b = index as u8;
        set[index] = b.is_ascii_digit() || (with_letters && b.is_ascii_alphabetic());
        index += 1;
    }
    index = 0;
    while index < others.len() {
        set[others[index] as usize] = true;
        index += 1;
    }
    set
}

/// The whole runs of at least `min` bytes from `set` that reach into `within`.
///
/// Each probe starts `min` bytes ahead and walks back, so most of ordinary text is never read.
pub(super) fn long_runs<'t>(
    text: &'t [u8],
    within: Range<usize>,
    min: usize,
    set: &'t [bool; 256],
) -> impl Iterator<Item = Range<usize>> + 't {
    let belongs = |b: u8| set[usize::from(b)];
    let mut from = start_of(text, within.start, belongs);
    iter::from_fn(move || {
        while from < within.end {
            match text.get(from..from + min)?.iter().rposition(|&b| !belongs(b)) {
                Some(gap) => from += gap + 1,
                None => {
                    let run = from..end_of(text, from + min, belongs);
                    from = run.end + 1;
                    return Some(run);
                }
            }
        }
        None
    })
}
