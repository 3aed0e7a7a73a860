//! Cuts a Markdown or text file into the passages that are searched.

use std::ops::Range;

use jiff::civil::Date;
use seasoned_core::capture::pasted;
use seasoned_sanitize::{Sanitized, Sanitizer};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use crate::{dates, front_matter::Parts};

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
    #[serde(default)]
    title: Sanitized,
    text: Sanitized,
    /// Each begins with the end of the one before, so that no thought is only ever cut in two.
    passages: Vec<Range<usize>>,
}

impl Section {
    /// The words that it is found by: its note's title, and its whole text.
    pub fn words(&self) -> String {
        format!("{}\n{}", self.title, self.text)
    }

    /// Its passages, in order.
    pub fn passages(&self) -> impl Iterator<Item = Sanitized> {
        self.passages.iter().map(|range| self.text.part(range.clone()))
    }

    /// Cuts it into passages again, if sanitizing has changed the text that it `was` stored with.
    pub fn recut(&mut self, was: &Self) {
        if self.text != was.text {
            self.passages = passages(&self.text);
        }
    }

    /// The keys by which a query that names its date finds it.
    pub fn date_keys(&self) -> Vec<String> {
        self.date.map(dates::keys_of).into_iter().flatten().collect()
    }
}

/// The sections of the note `text`. Without a `date`, its front matter or its file's name gives one.
pub fn sections(
    sanitizer: &Sanitizer,
    source: &str,
    date: Option<Date>,
    text: &str,
) -> Vec<Section> {
    let source = cited(sanitizer, source);
    // Before it is sanitized, since a redaction's brackets mean something in YAML.
    let parts = Parts::of(&source, &pasted::strip(text));
    let date = date.or_else(|| Some(parts.written()?.0.date()));
    let title = sanitizer.text(&parts.title()).truncated(PASSAGE_BYTES);
    let text = sanitizer.text(&parts.body);
    let section = |passages: &[Range<usize>]| {
        let (start, end) = (passages[0].start, passages[passages.len() - 1].end);
        Section {
            source: source.clone(),
            date,
            title: title.clone(),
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

/// What follows `folder` in `source`, both as they are cited, if the one is within the other.
pub fn within<'a>(folder: &str, source: &'a str) -> Option<&'a str> {
    source.strip_prefix(folder).filter(|rest| rest.starts_with(['/', '\\']))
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
