//! Collects what the detectors found, and replaces it in one go.

use std::ops::Range;

use super::marker;

/// How far from a replacement a rule's verdict may change because of it.
const REACH: usize = 96;

#[derive(Clone, Copy, PartialEq)]
enum Replacement<'l> {
    Marker(&'l str),
    Tilde,
}

#[derive(Default)]
pub(super) struct Findings<'l> {
    list: Vec<(Range<usize>, Replacement<'l>)>,
}

pub(super) struct Redacted {
    pub text: String,
    /// The stretches of the new text that lie near a replacement, in order.
    pub surroundings: Vec<Range<usize>>,
}

impl<'l> Findings<'l> {
    pub fn redact(&mut self, range: Range<usize>, label: &'l str) {
        if !range.is_empty() {
            self.list.push((range, Replacement::Marker(label)));
        }
    }

    pub fn shorten_to_tilde(&mut self, range: Range<usize>) {
        self.list.push((range, Replacement::Tilde));
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// Drops the findings after the first `kept` that lie within one of the sorted `exempt` ranges.
    pub fn spare(&mut self, kept: usize, exempt: &[Range<usize>]) {
        let is_exempt = |found: &Range<usize>| {
            let around = exempt.get(exempt.partition_point(|it| it.end < found.end));
            around.is_some_and(|it| it.start <= found.start)
        };
        self.list.extract_if(kept.., |(found, _)| is_exempt(found)).for_each(drop);
    }

    /// Whether one of the latest findings covers this byte.
    pub fn just_covered(&self, at: usize) -> bool {
        self.list.iter().rev().take(4).any(|(range, _)| range.contains(&at))
    }

    /// The text with the findings replaced, or `None` if that changes nothing.
    ///
    /// Only markers with our own labels are left alone, so a secret cannot pose as one.
    pub fn apply(mut self, text: &str, is_ours: impl Fn(&str) -> bool) -> Option<Redacted> {
        if self.list.is_empty() {
            return None;
        }
        let markers: Vec<_> = marker::find_all(text)
            .filter_map(|(range, label)| is_ours(label).then_some(range))
            .collect();
        self.list.retain_mut(|(range, _)| widen_over_markers(range, &markers));
        if self.list.is_empty() {
            return None;
        }
        // The sort is stable: of findings that start together, the first reported gives the label.
        self.list.sort_by_key(|(range, _)| range.start);
        self.list.dedup_by(|(next, replacement), (kept, kept_replacement)| {
            let overlaps = next.start < kept.end;
            if overlaps && next.end > kept.end {
                kept.end = next.end;
                if *kept_replacement == Replacement::Tilde {
                    *kept_replacement = *replacement;
                }
            }
            overlaps
        });
        Some(self.replace(text))
    }

    fn replace(&self, text: &str) -> Redacted {
        let mut output = String::with_capacity(text.len() + 32);
        let mut surroundings: Vec<Range<usize>> = Vec::new();
        let mut copied = 0;
        for (range, replacement) in &self.list {
            output.push_str(&text[copied..text.floor_char_boundary(range.start).max(copied)]);
            copied = text.ceil_char_boundary(range.end);
            let from = output.len().saturating_sub(REACH);
            match replacement {
                Replacement::Marker(label) => marker::write(&mut output, label),
                Replacement::Tilde => output.push('~'),
            }
            match surroundings.last_mut() {
                Some(last) if from <= last.end + REACH => last.end = output.len() + REACH,
                _ => surroundings.push(from..output.len() + REACH),
            }
        }
        output.push_str(&text[copied..]);
        for range in &mut surroundings {
            range.end = range.end.min(output.len());
        }
        Redacted { text: output, surroundings }
    }
}

/// Widens a finding so that it cuts no marker in two. False if it holds nothing but a marker.
fn widen_over_markers(range: &mut Range<usize>, markers: &[Range<usize>]) -> bool {
    let around = |at: usize| {
        let next = markers.get(markers.partition_point(|marker| marker.end <= at));
        next.filter(|marker| marker.start <= at)
    };
    if let Some(first) = around(range.start) {
        if range.end <= first.end {
            return false;
        }
        range.start = first.start;
    }
    range.end = around(range.end - 1).map_or(range.end, |last| last.end);
    true
}
