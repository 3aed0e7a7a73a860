//! Card, phone and US social security numbers.

use std::{ops::Range, sync::OnceLock};

use regex::bytes::{Regex, RegexBuilder};

use super::{
    findings::Findings,
    marker,
    span::{byte, byte_before, byte_set, is_word, long_runs, starts_word},
};

static NUMERIC: [bool; 256] = byte_set(false, b" ()+.-");
const MIN_LENGTH: usize = 11;

struct Shape {
    label: &'static str,
    min_digits: usize,
    /// A byte that every match has, so that most numbers never reach the pattern.
    needs: Option<u8>,
    pattern: &'static str,
    /// A check that a pattern cannot make, given the digits alone.
    is_valid: fn(&[u8]) -> bool,
    regex: OnceLock<Regex>,
}

const fn shape(
    label: &'static str,
    min_digits: usize,
    needs: Option<u8>,
    pattern: &'static str,
    is_valid: fn(&[u8]) -> bool,
) -> Shape {
    Shape { label, min_digits, needs, pattern, is_valid, regex: OnceLock::new() }
}

#[rustfmt::skip]
static SHAPES: [Shape; 5] = [
    shape(marker::CARD, 13, None, r"\b[2-6]\d{3}(?:\d{9,15}|(?:[ -]\d{4}){3}|[ -]\d{6}[ -]\d{4,5})\b", is_card),
    shape(marker::SSN, 9, Some(b'-'), r"\b[0-8]\d\d-\d\d-\d{4}\b", is_ssn),
    shape(marker::PHONE, 10, Some(b'+'), r"\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ -]?\d){6,13}\b", is_international),
    shape(marker::PHONE, 10, Some(b'('), r"(?:\+?1[ .-]?)?\(\d{3}\) ?\d{3}[ .-]\d{4}\b", |_| true),
    shape(marker::PHONE, 10, None, r"(?:\+?1[.-])?\b(?:\d{3}-\d{3}-|\d{3}\.\d{3}\.|[2-9]\d\d [2-9]\d\d )\d{4}\b", |_| true),
];

/// Redacts the numbers that reach into `within`. Returns how far it has read.
pub(super) fn find(text: &[u8], within: Range<usize>, found: &mut Findings) -> usize {
    let mut read = within.end;
    for run in long_runs(text, within, MIN_LENGTH, &NUMERIC) {
        read = read.max(run.end + 1);
        let digits = text[run.clone()].iter().filter(|b| b.is_ascii_digit()).count();
        let could_fit = |shape: &&Shape| {
            digits >= shape.min_digits && shape.needs.is_none_or(|b| text[run.clone()].contains(&b))
        };
        for shape in SHAPES.iter().filter(could_fit) {
            for candidate in shape.regex().find_iter(&text[run.clone()]) {
                let range = run.start + candidate.start()..run.start + candidate.end();
                if stands_alone(text, &range) && (shape.is_valid)(&digits_of(candidate.as_bytes()))
                {
                    found.redact(range, shape.label);
                }
            }
        }
    }
    read
}

impl Shape {
    fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| {
            RegexBuilder::new(self.pattern).unicode(false).build().expect("a tested pattern")
        })
    }
}

/// False for part of a hash, a UUID, a decimal, a version or a date and time.
fn stands_alone(text: &[u8], range: &Range<usize>) -> bool {
    let (before, after) = (byte_before(text, range.start), byte(text, range.end));
    let joined_before = b".-".contains(&before) && is_word(byte_before(text, range.start - 1));
    let joined_after = b".-:".contains(&after) && byte(text, range.end + 1).is_ascii_digit();
    let has_extension = after == b'x' && byte(text, range.end + 1).is_ascii_digit();
    starts_word(text, range.start)
        && before != b'_'
        && (!is_word(after) || has_extension)
        && !joined_before
        && !joined_after
}

fn digits_of(number: &[u8]) -> Vec<u8> {
    number.iter().filter(|b| b.is_ascii_digit()).map(|b| b - b'0').collect()
}

/// One number in ten passes the Luhn check by chance, so the issuer and length must fit too.
fn is_card(digits: &[u8]) -> bool {
    let is_issued = matches!(
        (digits, digits.len()),
        ([4, ..], 13 | 16 | 19)
            | ([5, 0..=8, ..] | [2, 2..=7, ..], 16)
            | ([3, 4 | 7, ..], 15)
            | ([3, 0 | 6 | 8, ..], 14 | 16)
            | ([3, 5, ..] | [6, ..], 16 | 19)
    );
    let weigh = |(place, &digit): (usize, &u8)| {
        u32::from(if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit })
    };
    is_issued && digits.iter().rev().enumerate().map(weigh).sum::<u32>() % 10 == 0
}

fn is_ssn(digits: &[u8]) -> bool {
    !matches!(digits, [0, 0, 0, ..] | [6, 6, 6, ..] | [_, _, _, 0, 0, ..] | [.., 0, 0, 0, 0])
}

/// Ten digits with a sign may be a 32-bit integer, which starts with 1 or 2.
fn is_international(digits: &[u8]) -> bool {
    digits.len() >= if matches!(digits, [1 | 2, ..]) { 11 } else { 10 }
}
