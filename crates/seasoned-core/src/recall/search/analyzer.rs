//! Turns text into the terms that are indexed and searched.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use super::filler;

const MAX_TERM_BYTES: usize = 64;

/// The terms of `text`, in order and with repeats.
///
/// Words are stemmed, and filler is dropped. An identifier gives its parts and also itself, so
/// `billing_service` meets both "billing service" and `BillingService`. Scripts that are written
/// without spaces give pairs of characters.
///
/// ```
/// # use seasoned_core::recall::search::analyze;
/// assert_eq!(analyze("Running the BillingService's tests"), ["run", "bill", "servic", "billingservic", "test"]);
/// ```
pub fn analyze(text: &str) -> Vec<String> {
    let pieces = without_markers(text);
    let text: String =
        if text.is_ascii() { pieces.collect() } else { pieces.flat_map(|it| it.nfkc()).collect() };
    let mut terms = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (spaced, after) = rest.split_at(rest.find(is_unspaced).unwrap_or(rest.len()));
        let (unspaced, after) =
            after.split_at(after.find(|c| !is_unspaced(c)).unwrap_or(after.len()));
        spaced.split_whitespace().flat_map(identifiers).for_each(|it| identifier(it, &mut terms));
        pairs(unspaced, &mut terms);
        rest = after;
    }
    terms.retain(|term| term.len() <= MAX_TERM_BYTES);
    terms
}

/// Splits at punctuation, except what holds an identifier or a contraction together.
fn identifiers(chunk: &str) -> impl Iterator<Item = &str> {
    let joins = |c| matches!(c, '_' | '-' | '.' | '\'' | '’' | '+' | '#') || is_combining_mark(c);
    chunk.split(move |c: char| !c.is_alphanumeric() && !joins(c))
}

fn identifier(identifier: &str, terms: &mut Vec<String>) {
    let lower = identifier.trim_end_matches(['.', '-', '\'']).to_lowercase();
    if matches!(&*lower, "c++" | "c#" | "f#" | "g++") {
        return terms.push(lower);
    }
    let parts: Vec<_> = (identifier.split(['_', '-', '.']).flat_map(str::unicode_words))
        .flat_map(|word| humps(without_clitic(word)))
        .map(str::to_lowercase)
        .collect();
    terms.extend(parts.iter().filter(|part| !filler::is_filler(part)).map(|part| stem(part)));
    if parts.len() > 1 {
        let is_version = parts.iter().all(|part| part.bytes().all(|byte| byte.is_ascii_digit()));
        terms.push(if is_version { parts.join(".") } else { stem(&parts.concat()) });
    }
}

/// `service's` is `service`, and `l'application` is `application`.
fn without_clitic(word: &str) -> &str {
    match word.split_once(['\'', '’']) {
        Some((_, "t")) => "not",
        Some((before, after)) if before.len() <= 2 && after.len() > 2 => after,
        Some((before, _)) => before,
        None => word,
    }
}

/// `parseHTTPResponse` is `parse`, `HTTP`, `Response`; `APIs` stays whole.
fn humps(word: &str) -> Vec<&str> {
    if !word.chars().skip(1).any(char::is_uppercase) {
        return vec![word];
    }
    let chars: Vec<_> = word.char_indices().collect();
    let lower_at = |at: usize| chars.get(at).is_some_and(|(_, c)| c.is_lowercase());
    let starts_hump = |&at: &usize| {
        chars[at].1.is_uppercase() && (lower_at(at - 1) || lower_at(at + 1) && lower_at(at + 2))
    };
    let cuts = (1..chars.len()).filter(starts_hump).map(|at| chars[at].0).chain([word.len()]);
    cuts.scan(0, |from, to| Some(&word[std::mem::replace(from, to)..to])).collect()
}

/// The script chooses the stemmer. Guessing the language would stem a short query one way and
/// its lesson another.
fn stem(word: &str) -> String {
    let stem_as = |algorithm, word: &str| Stemmer::create(algorithm).stem(word).into_owned();
    match word.chars().next() {
        Some('\u{400}'..='\u{4ff}') => stem_as(Algorithm::Russian, &word.replace('ё', "е")),
        Some('\u{370}'..='\u{3ff}') => stem_as(Algorithm::Greek, word),
        Some('\u{600}'..='\u{6ff}') => stem_as(Algorithm::Arabic, word),
        Some('\0'..='\u{24f}') => {
            let mut stem = stem_as(Algorithm::English, &without_accents(word));
            // German and Dutch plurals and infinitives; English loses little by it.
            if stem.len() >= 6 && stem.ends_with("en") {
                stem.truncate(stem.len() - 2);
            }
            stem
        }
        _ => word.to_owned(),
    }
}

fn without_accents(word: &str) -> Cow<'_, str> {
    if word.is_ascii() {
        return word.into();
    }
    word.nfd().filter(|&c| !is_combining_mark(c)).collect::<String>().replace('ß', "ss").into()
}

/// Chinese, Japanese, Korean (whose particles attach to words) and Thai.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{e7f}' | '\u{3041}'..='\u{30fa}' | 'ー' | '々' | '\u{3400}'..='\u{9fff}'
        | '\u{ac00}'..='\u{d7a3}' | '\u{20000}'..='\u{2ffff}')
}

fn pairs(run: &str, terms: &mut Vec<String>) {
    let chars: Vec<_> = run.chars().collect();
    let is_katakana = |c: &char| ('\u{30a1}'..='\u{30fc}').contains(c);
    let before = terms.len();
    let content = chars.split(|&c| filler::is_particle(c));
    for word in content.flat_map(|it| it.chunk_by(|a, b| is_katakana(a) == is_katakana(b))) {
        terms.extend(word.windows(word.len().min(2)).map(String::from_iter));
    }
    if terms.len() == before {
        terms.extend(chars.windows(2).map(String::from_iter));
    }
}

/// Redaction markers are our words, not the user's.
fn without_markers(text: &str) -> impl Iterator<Item = &str> {
    let mut pieces = text.split("[REDACTED:");
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.find(']').map_or(piece, |end| &piece[end..])))
}
