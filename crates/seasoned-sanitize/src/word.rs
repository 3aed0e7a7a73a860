//! Splits a command into words. It may start mid-line and inside someone else's quotes, in a log
//! or a sentence, which is why a shell parser cannot do this.

use std::ops::Range;

use super::{
    password,
    span::{byte, byte_before, end_of, has_at, is_blank, is_one_of},
    value::{self, quote_length},
};

/// What follows the apostrophe in `it's`, which opens no string.
const CONTRACTIONS: &[&str] = &["s", "t", "m", "d", "re", "ve", "ll"];

/// One command, as ranges of the text.
#[derive(Default)]
pub(super) struct Command {
    /// The words, with their quotes.
    pub words: Vec<Range<usize>>,
    /// The insides of strings and parentheses, which may hold commands of their own.
    pub nested: Vec<Range<usize>>,
    pub end: usize,
}

/// Where a secret starts among a command's words. It ends with its word.
pub(super) struct Place {
    pub word: usize,
    pub from: usize,
    pub label: &'static str,
}

pub(super) fn is_option(word: &[u8]) -> bool {
    word.len() > 1 && word[0] == b'-'
}

pub(super) fn split(text: &[u8], start: usize) -> Command {
    let mut command = Command { end: start, ..Command::default() };
    loop {
        let at = command.end;
        let end = word_end(text, at, &mut command.nested);
        if end == at {
            return command;
        }
        command.words.push(at..end);
        command.end = end_of(text, end, is_blank);
        while has_at(text, command.end, "\\\n") {
            command.end = end_of(text, command.end + 2, is_blank);
        }
        if command.end == end {
            return command;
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

fn word_end(text: &[u8], start: usize, nested: &mut Vec<Range<usize>>) -> usize {
    let mut at = start;
    loop {
        at = end_of(text, at, |b| b.is_ascii_alphanumeric());
        let quote = quote_length(text, at);
        match byte(text, at) {
            b'\'' if is_contraction(text, at) => at += 1,
            _ if quote > 0 => match value::string(text, at) {
                Some(inside) if quote_length(text, inside.end) > 0 => {
                    at = inside.end + quote;
                    nested.push(inside);
                }
                // The string is cut off.
                Some(inside) if at == start || !byte_before(text, at).is_ascii_alphanumeric() => {
                    nested.push(inside.clone());
                    return inside.end;
                }
                _ => return at,
            },
            b' ' | b'\t' | b'\n' | b';' | b'|' | b')' => return at.min(text.len()),
            b'&' if byte_before(text, at) != b'>' => {
                match password::skip_operators(text, start, at) {
                    Some(next) if at > start && next == at + 1 => at = next,
                    // A form or a query.
                    None if at > start && value::starts_assignment(text, at + 1) => at += 1,
                    _ => return at,
                }
            }
            b'(' => {
                let end = parenthesis_end(text, at);
                nested.push(at + 1..end);
                at = end + usize::from(byte(text, end) == b')');
            }
            b'\\' if b"\nn".contains(&byte(text, at + 1)) => return at,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn is_contraction(text: &[u8], at: usize) -> bool {
    let end = end_of(text, at + 1, |b| b.is_ascii_alphanumeric());
    byte_before(text, at).is_ascii_alphabetic()
        && is_one_of(&text[at + 1..end], CONTRACTIONS)
        && byte(text, end) == b' '
}

/// Where the parenthesis at `open` closes, or else its line ends.
fn parenthesis_end(text: &[u8], open: usize) -> usize {
    let mut depth = 0_usize;
    let ends = |&at: &usize| {
        depth = depth + usize::from(text[at] == b'(') - usize::from(text[at] == b')');
        depth == 0 || (text[at] == b'\n' && text[at - 1] != b'\\')
    };
    (open..text.len()).find(ends).unwrap_or(text.len())
}
