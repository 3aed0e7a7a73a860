//! Strings that look drawn at random.
//!
//! Shannon entropy cannot tell a short key from a long identifier, as both use many letters. What
//! differs is the order: in a key, most neighbouring characters are pairs that words seldom have.

use std::ops::Range;

use super::{
    findings::Findings,
    marker,
    span::{self, byte, byte_set, ends_with, long_runs, past_escape},
};

const MIN_LENGTH: usize = 20;
/// Generated strings have a stretch this long without punctuation. Most paths and names do not.
const MIN_UNBROKEN: usize = 12;
const MIN_PAIRS: usize = 18;
static BASE64: [bool; 256] = byte_set(true, b"+/_-");

/// What stands before, or at the start of, a digest or a compiler's symbol.
const PUBLIC_AFTER: &[&str] = &["h1:", "sha256:", "sha512:", "sha256=", "ssh-rsa ", "ssh-ed25519 "];
const PUBLIC_STARTS: &[&str] = &[
    "sha1-",
    "sha256-",
    "sha384-",
    "sha512-",
    "_Z",
    "__Z",
    "_RN",
    "_RI",
    "/nix/store/",
    "/var/folders/",
    "/private/var/folders/",
];

/// For each letter from a to z, the letters that often follow it in English and in code.
const FOLLOWERS: [&str; 26] = [
    "bcdgiklmnprstuvwxy",
    "aeiloruy",
    "acehiklortu",
    "abdeiorsu",
    "acdefglmnpqrstvwxy",
    "aefilortu",
    "aehilnrsu",
    "aeiotu",
    "abcdefglmnoprstvxz",
    "aeosu",
    "aeis",
    "adeilostuy",
    "abeilmopsu",
    "acdefgiklnopstuv",
    "abcdfgiklmnoprstuvw",
    "aehiloprstuy",
    "u",
    "acdegikmnorstuvy",
    "acehikopqstuy",
    "acehiloprstuy",
    "abcdefgilmnprst",
    "aei",
    "aehinor",
    "ceipt",
    "lmnpst",
    "aeio",
];

static USUAL_PAIRS: [u32; 26] = {
    let mut masks = [0; 26];
    let mut first = 0;
    while first < 26 {
        let mut followers = FOLLOWERS[first].as_bytes();
        while let [second, rest @ ..] = followers {
            masks[first] |= 1 << (*second - b'a');
            followers = rest;
        }
        first += 1;
    }
    masks
};

/// Redacts the random strings that reach into `within`. Returns how far it has read.
pub(super) fn find(text: &[u8], within: Range<usize>, found: &mut Findings) -> usize {
    let mut read = within.end;
    for run in long_runs(text, within, MIN_LENGTH, &BASE64) {
        read = read.max(run.end + 1);
        let run = past_escape(text, run.start)..run.end;
        if has_unbroken_stretch(&text[run.clone()]) && !is_public(text, run.start) {
            redact_random(text, run, &[b"/", b"+_-"], found);
        }
    }
    read
}

/// A lower bar, for a string that a prefix or a name already makes suspect. Hex counts here.
pub(super) fn could_be_generated(value: &[u8]) -> bool {
    let is_mixed = |piece: &[u8]| {
        piece.len() >= 8
            && piece.iter().filter(|b| b.is_ascii_digit()).count() >= 3
            && piece.iter().any(u8::is_ascii_alphabetic)
    };
    let (unusual, pairs) = count_pairs(value);
    pieces(value).any(is_mixed) || (pairs >= 12 && unusual * 5 >= pairs * 2)
}

fn is_public(text: &[u8], start: usize) -> bool {
    PUBLIC_AFTER.iter().any(|lead| ends_with(&text[..start], lead))
        || PUBLIC_STARTS.iter().any(|lead| text[start..].starts_with(lead.as_bytes()))
}

/// Judges a run whole, then piece by piece: a key may hold slashes, and a path may hold a key.
fn redact_random(text: &[u8], run: Range<usize>, separators: &[&[u8]], found: &mut Findings) {
    if run.len() < MIN_LENGTH {
        return;
    }
    if is_random(&text[run.clone()]) {
        let mut run = without_outer_words(text, run);
        let padded = span::end_of(span::up_to(text, run.end + 2), run.end, |b| b == b'=');
        if !byte(text, padded).is_ascii_alphanumeric() {
            run.end = padded;
        }
        found.redact(run, marker::HIGH_ENTROPY);
    } else if let [coarsest, finer @ ..] = separators {
        let mut start = run.start;
        for part in text[run].split(|b| coarsest.contains(b)) {
            redact_random(text, start..start + part.len(), finer, found);
            start += part.len() + 1;
        }
    }
}

fn is_random(run: &[u8]) -> bool {
    if !has_unbroken_stretch(run) {
        return false;
    }
    let (unusual, pairs) = count_pairs(run);
    // Without a digit, only a very jumbled string is not a name made of abbreviations.
    let percent = if run.iter().any(u8::is_ascii_digit) { 50 } else { 58 };
    pairs >= MIN_PAIRS && unusual * 100 >= pairs * percent && has_variety(run)
}

fn has_unbroken_stretch(run: &[u8]) -> bool {
    pieces(run).any(|piece| piece.len() >= MIN_UNBROKEN && !is_hex(piece))
}

/// False for padding such as `xxxxxxxx`.
fn has_variety(run: &[u8]) -> bool {
    run.iter().fold(0_u128, |seen, b| seen | 1 << (b & 0x7f)).count_ones() >= 12
}

/// Leaves the directories and labels around a key in place.
fn without_outer_words(text: &[u8], run: Range<usize>) -> Range<usize> {
    let is_word = |piece: &&[u8]| {
        piece.is_empty()
            || (piece.len() >= 3
                && piece.iter().all(u8::is_ascii_lowercase)
                && count_pairs(piece).0 <= 1)
    };
    let with_separator = |piece: &[u8]| piece.len() + 1;
    let leading: usize = pieces(&text[run.clone()]).take_while(is_word).map(with_separator).sum();
    let trailing: usize =
        pieces(&text[run.clone()]).rev().take_while(is_word).map(with_separator).sum();
    if leading + trailing < run.len() { run.start + leading..run.end - trailing } else { run }
}

fn pieces(run: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    run.split(|b| !b.is_ascii_alphanumeric())
}

/// The unusual pairs of neighbours, and all pairs. Hex is left out: it is a hash or an id.
fn count_pairs(run: &[u8]) -> (usize, usize) {
    pieces(run)
        .filter(|piece| !is_hex(piece))
        .flat_map(|piece| piece.windows(2))
        .filter(|pair| !pair.iter().all(u8::is_ascii_digit))
        .fold((0, 0), |(unusual, all), pair| {
            (unusual + usize::from(is_unusual(pair[0], pair[1])), all + 1)
        })
}

fn is_unusual(first: u8, second: u8) -> bool {
    let index = |letter: u8| letter.to_ascii_lowercase() - b'a';
    first.is_ascii_digit()
        || second.is_ascii_digit()
        || (first.is_ascii_lowercase() && second.is_ascii_uppercase())
        || USUAL_PAIRS[usize::from(index(first))] >> index(second) & 1 == 0
}

/// A long hash may have a short prefix, such as `0x` or the `g` of `git describe`.
fn is_hex(piece: &[u8]) -> bool {
    piece.iter().skip(if piece.len() > 8 { 2 } else { 0 }).all(u8::is_ascii_hexdigit)
}
