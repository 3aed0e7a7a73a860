//! Splits a command into words. It may start mid-line and inside someone else's quotes, in a log
//! or a sentence, which is why a shell parser cannot do this.

use std::ops::Range;

use super::{
    span::{byte, byte_before, end_of, has_at, is_blank},
    value::{self, quote_length},
};

/// The words of the command at `start` with their quotes, and where the command ends.
pub(super) fn split(text: &[u8], start: usize) -> (Vec<Range<usize>>, usize) {
    let mut words = Vec::new();
    let mut at = start;
    loop {
        let end = word_end(text, at);
        if end == at {
            return (words, at);
        }
        words.push(at..end);
        at = end_of(text, end, is_blank);
        while has_at(text, at, "\\\n") {
            at = end_of(text, at + 2, is_blank);
        }
        if at == end {
            return (words, at);
        }
    }
}

/// The items of a printed list such as `['mysql', '-px']`, from inside its first quote.
pub(super) fn split_list(
    text: &[u8],
    start: usize,
    first_end: usize,
) -> (Vec<Range<usize>>, usize) {
    let mut words = Vec::from_iter(Some(start..first_end));
    let mut at = first_end + quote_length(text, first_end);
    while byte(text, at) == b',' {
        let opening = end_of(text, at + 1, |b| b.is_ascii_whitespace());
        let Some(inside) = value::quoted(text, opening) else { break };
        at = (inside.end + quote_length(text, opening)).min(text.len());
        words.push(inside);
    }
    (words, at)
}

fn word_end(text: &[u8], start: usize) -> usize {
    let mut at = start;
    let mut depth = 0_usize;
    loop {
        let quote = quote_length(text, at);
        match byte(text, at) {
            _ if quote > 0 => match value::quoted(text, at) {
                Some(inside) if quote_length(text, inside.end) > 0 => at = inside.end + quote,
                // The string is cut off, or runs a command.
                Some(inside) if at == start || !byte_before(text, at).is_ascii_alphanumeric() => {
                    return inside.end;
                }
                _ => return at,
            },
            b' ' | b'\t' | b'\n' | b';' | b'|' => return at.min(text.len()),
            b'&' if byte_before(text, at) != b'>' => return at,
            b')' if depth == 0 => return at,
            b'\\' if b"\nn".contains(&byte(text, at + 1)) => return at,
            b'\\' => at += 2,
            b => {
                depth = depth + usize::from(b == b'(') - usize::from(b == b')');
                at += 1;
            }
        }
    }
}
