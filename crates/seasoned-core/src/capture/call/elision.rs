//! Shortens a step without cutting off the change that made it work.

use std::{collections::HashSet, ops::Range};

use seasoned_sanitize::derived;

const MAX_CHARS: usize = 400;
/// How many bytes to keep around each end and each change, tried in turn.
const MARGINS: [usize; 6] = [190, 120, 80, 50, 25, 8];
/// A cut moves this far, at most, to fall between words.
const MAX_WORD: usize = 24;

/// `text` in [`MAX_CHARS`] characters, keeping its ends and whatever differs from `other`.
pub(super) fn elide(text: &str, other: &str) -> String {
    if text.chars().nth(MAX_CHARS).is_none() {
        return text.to_owned();
    }
    let mut kept = vec![0..0, text.len()..text.len()];
    if !other.is_empty() {
        kept.extend(changes(text, other));
    }
    kept.sort_by_key(|span| span.start);
    let mut shortened = String::new();
    for margin in MARGINS {
        shortened = keep(text, &kept, margin);
        if shortened.chars().nth(MAX_CHARS).is_none() {
            return shortened;
        }
    }
    // The difference is too long to keep whole.
    if other.is_empty() {
        derived(shortened).truncated(MAX_CHARS).to_string()
    } else {
        elide(text, "")
    }
}

/// The words that `other` lacks, and the first and last places where the two differ.
fn changes(text: &str, other: &str) -> Vec<Range<usize>> {
    let is_break = |c: char| c.is_whitespace() || ",;:()/=".contains(c);
    let known: HashSet<_> = other.split(is_break).collect();
    let (mut spans, mut at) = (Vec::new(), 0);
    for piece in text.split_inclusive(is_break) {
        let word = piece.trim_end_matches(is_break);
        if !known.contains(word) && word.len() < MAX_CHARS / 2 {
            spans.push(at..at + word.len());
        }
        at += piece.len();
    }
    let first = text.bytes().zip(other.bytes()).take_while(|(ours, theirs)| ours == theirs).count();
    let last = text.len()
        - text
            .bytes()
            .rev()
            .zip(other.bytes().rev())
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
    spans.extend([first..first, last..last]);
    spans
}

fn keep(text: &str, spans: &[Range<usize>], margin: usize) -> String {
    let is_space = |at: &usize| text.as_bytes().get(*at).is_none_or(|byte| *byte == b' ');
    let (mut kept, mut from) = (String::new(), 0);
    for span in spans {
        let start = text.floor_char_boundary(span.start.saturating_sub(margin));
        let start = (start.saturating_sub(MAX_WORD)..=start).rfind(is_space).unwrap_or(start);
        let end = text.ceil_char_boundary((span.end + margin).min(text.len()));
        let end = (end..=end + MAX_WORD).find(is_space).unwrap_or(end);
        if start > from {
            kept.push_str(" …");
            from = start;
        }
        kept.push_str(&text[from..end.max(from)]);
        from = end.max(from);
    }
    kept
}
