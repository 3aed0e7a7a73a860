//! Matches a line against the table of shapes.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::shapes::{SHAPES, Shape};

const OPENING_QUOTES: [char; 5] = ['\'', '"', '`', '‘', '“'];
const CLOSING_QUOTES: [char; 5] = ['\'', '"', '`', '’', '”'];
/// A longer subject is not a name.
const MAX_SUBJECT: usize = 200;

/// Every pattern in the table's order, and a search for the longest literal of each.
struct Patterns {
    all: Vec<(&'static Shape, &'static str)>,
    cues: AhoCorasick,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let all: Vec<_> = SHAPES
        .iter()
        .flat_map(|shape| shape.patterns.iter().map(move |pattern| (shape, *pattern)))
        .collect();
    let cue = |pattern: &'static str| {
        pattern
            .split(['*', '{', '}', '^', '$'])
            .map(str::trim)
            .max_by_key(|literal| literal.len())
            .unwrap_or(pattern)
    };
    // A DFA would search faster, and take longer to build than a whole hook may run.
    let cues = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .build(all.iter().map(|(_, pattern)| cue(pattern)))
        .expect("the table is small");
    Patterns { all, cues }
});

/// A kind of error that the caller knows: a class, and the pattern of its line.
///
/// The pattern is text that is found anywhere in a line, in any case. `*` skips text, and `{}` is
/// the one word or quoted name that tells this error from others of its kind. A line that has the
/// pattern is the failure's telling line, whatever else was printed. With the class of a built-in
/// shape, such as `missing command`, the error is treated as those are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ErrorShape {
    class: String,
    pattern: String,
}

impl ErrorShape {
    /// Errors of `class`, whose line has `pattern`.
    pub fn new(class: impl Into<String>, pattern: impl Into<String>) -> Self {
        Self { class: class.into(), pattern: pattern.into().to_ascii_lowercase() }
    }

    pub(super) fn class(&self) -> &str {
        &self.class
    }

    pub(super) fn pattern(&self) -> &str {
        &self.pattern
    }

    /// `None` if `line` lacks the pattern, and empty if the pattern has no subject.
    pub(super) fn subject_in<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (subject, _) = apply(&self.pattern, &line.to_ascii_lowercase())?;
        Some(subject.map_or("", |it| &line[it]))
    }
}

pub(super) struct Match {
    pub shape: &'static Shape,
    pub subject: Option<Range<usize>>,
    /// Where the matched text ends.
    pub end: usize,
}

/// The first shape in the table that `line` has.
pub(super) fn recognize(line: &str) -> Option<Match> {
    let line = line.to_ascii_lowercase();
    let mut candidates: Vec<_> =
        PATTERNS.cues.find_overlapping_iter(&line).map(|cue| cue.pattern().as_usize()).collect();
    candidates.sort_unstable();
    candidates.dedup();
    candidates.into_iter().find_map(|at| {
        let (shape, pattern) = PATTERNS.all[at];
        let (subject, end) = apply(pattern, &line)?;
        Some(Match { shape, subject, end })
    })
}

/// The subject, and the end of the match. `^` and `$` hold a pattern to the ends of the line.
fn apply(pattern: &str, line: &str) -> Option<(Option<Range<usize>>, usize)> {
    let (at_start, pattern) =
        pattern.strip_prefix('^').map_or((false, pattern), |rest| (true, rest));
    let (at_end, pattern) = pattern.strip_suffix('$').map_or((false, pattern), |rest| (true, rest));
    let (span, subject) = match pattern
        .split_once('{')
        .map(|(before, after)| (before, after.trim_start_matches('}')))
    {
        None => (find(pattern, line, 0)?, None),
        Some(("", after)) => {
            let span = find(after, line, 0)?;
            let subject = word_before(line, span.start)?;
            (subject.start..span.end, Some(subject))
        }
        Some((before, after)) => {
            let span = find(before, line, 0)?;
            let subject = word_after(line, span.end)?;
            (span.start..find(after, line, subject.end)?.end, Some(subject))
        }
    };
    let is_in_place = (!at_start || span.start == 0) && (!at_end || span.end == line.len());
    is_in_place.then_some((subject.filter(|subject| subject.len() <= MAX_SUBJECT), span.end))
}

/// The span of `pattern`'s literals, found in order from `from`.
fn find(pattern: &str, line: &str, from: usize) -> Option<Range<usize>> {
    let mut span: Option<Range<usize>> = None;
    for literal in pattern.split('*') {
        let literal = if span.is_some() { literal.trim_start() } else { literal };
        let from = span.as_ref().map_or(from, |span| span.end);
        let start = from + memchr::memmem::find(&line.as_bytes()[from..], literal.as_bytes())?;
        span = Some(span.map_or(start, |span| span.start)..start + literal.len());
    }
    span
}

fn word_after(line: &str, at: usize) -> Option<Range<usize>> {
    let rest = line[at..].trim_start();
    let (rest, word) = match rest.strip_prefix(OPENING_QUOTES) {
        Some(quoted) => (quoted, quoted.split(CLOSING_QUOTES).next()?),
        None => {
            (rest, rest.split(' ').next()?.trim_end_matches(['.', ',', ':', ';', ')', '"', '\'']))
        }
    };
    let start = line.len() - rest.len();
    (!word.is_empty()).then(|| start..start + word.len())
}

fn word_before(line: &str, at: usize) -> Option<Range<usize>> {
    let rest = line[..at].trim_end();
    let (rest, word) = match rest.strip_suffix(CLOSING_QUOTES) {
        Some(quoted) => (quoted, quoted.rsplit(OPENING_QUOTES).next()?),
        None => (rest, rest.rsplit(' ').next()?),
    };
    (!word.is_empty()).then(|| rest.len() - word.len()..rest.len())
}
