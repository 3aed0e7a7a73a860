//! How well an entry's words match a query, and whether that is enough to speak up.

use super::entry::Terms;

const K1: f64 = 1.2;
const B: f64 = 0.75;
const GENERIC_WEIGHT: f64 = 0.4;
const MIN_OVERLAP: f64 = 0.5;

/// The entries searched, as estimated.
#[derive(Debug, Clone, Copy)]
pub(super) struct Corpus {
    entries: f64,
    mean_length: f64,
    /// Imagined entries with none of the query's words.
    unseen: f64,
}

impl Corpus {
    /// With one lesson stored, plain BM25 would weigh the words it has at next to nothing.
    pub const OF_TASKS: Self = Self { entries: 0.0, mean_length: 1.0, unseen: 20.0 };
    pub const OF_PROSE: Self = Self { unseen: 0.5, ..Self::OF_TASKS };

    pub fn count(&mut self, entries: f64, words: f64) {
        (self.entries, self.mean_length) = (entries, (words / entries.max(1.0)).max(1.0));
    }

    fn rarity(&self, frequency: f64) -> f64 {
        let frequency = frequency.max(1.0);
        let others = (self.entries - frequency).max(0.0) + self.unseen;
        (1.0 + others / (frequency + 0.5)).ln()
    }

    /// BM25's reward for a word that occurs `count` times in an entry of `length` words.
    pub fn saturation(&self, count: u8, length: u32) -> f64 {
        let count = f64::from(count);
        count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * f64::from(length) / self.mean_length))
    }
}

/// A distinct word of the query.
#[derive(Debug, Clone, Copy)]
pub(super) struct QueryWord {
    pub term: i64,
    pub weight: f64,
    count: u8,
    generic: bool,
}

impl QueryWord {
    pub fn new(term: i64, count: u8, generic: bool) -> Self {
        Self { term, weight: 0.0, count, generic }
    }

    pub fn weigh(&mut self, corpus: &Corpus, frequency: f64) {
        let rarity = corpus.rarity(frequency);
        let ceiling = GENERIC_WEIGHT * corpus.rarity(1.0);
        self.weight = if self.generic { rarity.min(ceiling) } else { rarity };
    }
}

/// How well an entry's words match a query.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct WordMatch {
    /// BM25, as a share of what the query's own text would score.
    pub score: f64,
    /// Whether the two are about the same thing. The best match often is not.
    pub relevant: bool,
}

impl WordMatch {
    pub(super) fn new(
        corpus: &Corpus,
        words: &[QueryWord],
        sequence: &[usize],
        entry: &Terms,
    ) -> Self {
        let length = entry.length();
        let (mut bm25, mut ideal, mut total, mut matched, mut found) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for word in words {
            ideal += word.weight * corpus.saturation(word.count, sequence.len() as u32);
            total += word.weight;
            let count = entry.count(word.term);
            if count > 0 {
                bm25 += word.weight * corpus.saturation(count, length);
                matched += word.weight;
                found += 1.0;
            }
        }
        if found == 0.0 {
            return Self::default();
        }
        let (of_query, of_entry) = (matched / total, found / entry.words().count() as f64);
        Self {
            score: bm25 / ideal,
            relevant: (of_query * of_entry).sqrt() >= MIN_OVERLAP || of_query > 0.95,
        }
    }
}
