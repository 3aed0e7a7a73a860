//! Cuts a Markdown or text file into the passages that are searched.

use std::ops::Range;

use jiff::civil::Date;
use seasoned_core::{
    block,
    sanitize::{Sanitized, Sanitizer},
};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::dates;

/// Small enough to be about one thing, which is what an embedding model needs.
const PASSAGE_BYTES: usize = 400;
const SECTION_PASSAGES: usize = 32;

/// A stretch of a note: one entry in the index. A short note is one section.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// The note's file.
    pub source: Sanitized,
    /// The day that the note is about.
    pub date: Option<Date>,
    text: Sanitized,
    /// Each begins with the end of the one before, so that no thought is only ever cut in two.
    passages: Vec<Range<usize>>,
}

impl Section {
    /// The section's whole text.
    pub fn text(&self) -> &Sanitized {
        &self.text
    }

    /// Its passages, in order.
    pub fn passages(&self) -> impl Iterator<Item = Sanitized> {
        self.passages.iter().map(|range| self.text.part(range.clone()))
    }

    /// The keys by which a query that names its date finds it.
    pub fn date_keys(&self) -> Vec<String> {
        self.date.map(dates::keys_of).into_iter().flatten().collect()
    }
}

/// The sections of the note `text`. Without a `date`, a `YYYY-MM-DD` that begins the file's name is it.
pub fn sections(
    sanitizer: &Sanitizer,
    source: &str,
    date: Option<Date>,
    text: &str,
) -> Vec<Section> {
    let name = source.rsplit(['/', '\\']).next().unwrap_or(source);
    let date = date.or_else(|| name.get(..10).and_then(dates::iso));
    let source = cited(sanitizer, source);
    let text = sanitizer.text(&block::strip(text));
    let text = text.part(text.len() - without_front_matter(&text).len()..text.len());
    let section = |passages: &[Range<usize>]| {
        let (start, end) = (passages[0].start, passages[passages.len() - 1].end);
        Section {
            source: source.clone(),
            date,
            text: text.part(start..end),
            passages: passages.iter().map(|it| it.start - start..it.end - start).collect(),
        }
    };
    passages(&text).chunks(SECTION_PASSAGES).map(section).collect()
}

/// `source` as hits cite it. A file name that looks like a secret does not take its folders along.
pub fn cited(sanitizer: &Sanitizer, source: &str) -> Sanitized {
    match source.rfind(['/', '\\']).filter(|_| !source.contains("://")) {
        Some(last) => {
            sanitizer.text(&format!("{}{}", &source[..=last], sanitizer.text(&source[last + 1..])))
        }
        None => sanitizer.text(source),
    }
}

/// A note that only begins with a rule (`---`) keeps its text: front matter is all keys and values.
fn without_front_matter(text: &str) -> &str {
    let mut lines = text.trim_start_matches('\n').split_inclusive('\n');
    let (closers, assignment): (&[&str], _) = match lines.next().map(str::trim_end) {
        Some("---") => (&["---", "..."], ':'),
        Some("+++") => (&["+++"], '='),
        _ => return text,
    };
    let mut has_key = false;
    while let Some(line) = lines.next() {
        if closers.contains(&line.trim_end()) {
            return &text[text.len() - lines.map(str::len).sum::<usize>()..];
        }
        let is_key =
            line.split_once(assignment).is_some_and(|(key, _)| key.split_whitespace().count() <= 3);
        let continues = has_key && line.starts_with([' ', '\t', '-', ']']);
        if !(is_key || continues || line.starts_with(['\n', '#', '['])) {
            break;
        }
        has_key |= is_key;
    }
    text
}

fn passages(text: &str) -> Vec<Range<usize>> {
    let pieces = pieces(text);
    let mut passages = Vec::new();
    let mut first = 0;
    while let Some(start) = pieces.get(first).map(|piece| piece.start) {
        let is_heading = |piece: &Range<usize>| text[piece.clone()].starts_with('#');
        let joins = |pair: &[Range<usize>]| {
            pair[1].end - start <= PASSAGE_BYTES && (!is_heading(&pair[1]) || is_heading(&pair[0]))
        };
        let last = first + pieces[first..].windows(2).take_while(|pair| joins(pair)).count();
        passages.push(start..pieces[last].end);
        let overlaps = |next: &Range<usize>| {
            last > first && !is_heading(next) && next.end - pieces[last].start <= PASSAGE_BYTES
        };
        first = if pieces.get(last + 1).is_some_and(overlaps) { last } else { last + 1 };
    }
    passages
}

/// Lines; or the sentences of a line that is too long; or the words of such a sentence.
fn pieces(text: &str) -> Vec<Range<usize>> {
    let fits = |piece: &str| piece.len() <= PASSAGE_BYTES;
    let mut pieces = Vec::new();
    for line in text.lines() {
        let sentences =
            if fits(line) { vec![line] } else { line.split_sentence_bounds().collect() };
        for sentence in sentences {
            if fits(sentence) {
                pieces.push(sentence);
            } else {
                pieces.extend(sentence.split_word_bounds().flat_map(cut));
            }
        }
    }
    let place = |piece: &str| {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        start..start + piece.len()
    };
    pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).map(place).collect()
}

fn cut(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, word) = word.split_at(word.floor_char_boundary(PASSAGE_BYTES));
        (!piece.is_empty()).then_some(piece)
    })
}
