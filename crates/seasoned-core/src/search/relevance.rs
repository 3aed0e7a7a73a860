//! How well an entry's words match a query, and whether that is enough to speak up.

use super::entry::Terms;

const K1: f64 = 1.2;
const B: f64 = 0.75;
const GENERIC_WEIGHT: f64 = 0.4;
/// The least mutual overlap, or else the least share of the query, that makes an entry relevant.
const MIN_OVERLAP: (f64, f64) = (0.48, 0.75);
const MIN_OVERLAP_OF_ONE_WORD: (f64, f64) = (0.6, 0.95);

/// A query this long may hold the task in one stretch, among other things. There are many
/// stretches to try, so one must overlap more, and in words worth more than one rare word.
const PARAGRAPH_WORDS: usize = 12;
const MAX_STRETCH_WORDS: usize = 48;
const MIN_STRETCH_OVERLAP: f64 = 0.66;
const MIN_STRETCH_RARE_WORDS: f64 = 1.3;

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
        let (length, query_length) = (entry.length(), sequence.len() as u32);
        let counts: Vec<_> = words.iter().map(|word| entry.count(word.term)).collect();
        let (mut bm25, mut ideal, mut whole) = (0.0, 0.0, Overlap::of(entry));
        for (word, &count) in words.iter().zip(&counts) {
            bm25 += word.weight * corpus.saturation(count, length);
            ideal += word.weight * corpus.saturation(word.count, query_length);
            whole.add(word, count > 0);
        }
        let in_a_stretch = || {
            let has_a_stretch_from = |first: usize| {
                let (mut stretch, mut seen) = (Overlap::of(entry), vec![false; words.len()]);
                let stretch_words = sequence[first..].iter().take(MAX_STRETCH_WORDS);
                stretch_words.filter(|&&at| !std::mem::replace(&mut seen[at], true)).any(|&at| {
                    stretch.add(&words[at], counts[at] > 0);
                    stretch.is_a_telling_stretch(corpus)
                })
            };
            let mut starts = (0..sequence.len()).filter(|&first| counts[sequence[first]] > 0);
            let is_possible = whole.of_entry().sqrt() >= MIN_STRETCH_OVERLAP;
            words.len() >= PARAGRAPH_WORDS && is_possible && starts.any(has_a_stretch_from)
        };
        match whole.shared_words {
            0 => Self::default(),
            _ => Self { score: bm25 / ideal, relevant: whole.is_enough() || in_a_stretch() },
        }
    }
}

/// What some of a query's words have in common with an entry.
#[derive(Default)]
struct Overlap {
    /// The weight of those query words, and of the ones that the entry has.
    asked: f64,
    shared: f64,
    shared_words: usize,
    /// The entry's distinct words and the shared ones, with a generic word counting for less.
    /// Their true weights would cost a read for each.
    entry_size: f64,
    shared_size: f64,
}

impl Overlap {
    fn of(entry: &Terms) -> Self {
        Self { entry_size: entry.generic_flags().map(size).sum(), ..Self::default() }
    }

    fn add(&mut self, word: &QueryWord, is_shared: bool) {
        self.asked += word.weight;
        if is_shared {
            self.shared += word.weight;
            self.shared_words += 1;
            self.shared_size += size(word.generic);
        }
    }

    fn of_entry(&self) -> f64 {
        self.shared_size / self.entry_size
    }

    fn mutual(&self) -> f64 {
        (self.shared / self.asked * self.of_entry()).sqrt()
    }

    /// The two are much alike, or the query is a few words out of a longer task.
    fn is_enough(&self) -> bool {
        let (min_mutual, min_of_query) =
            if self.shared_words > 1 { MIN_OVERLAP } else { MIN_OVERLAP_OF_ONE_WORD };
        self.mutual() >= min_mutual
            || self.shared / self.asked >= min_of_query && self.shared_size >= 1.0
    }

    fn is_a_telling_stretch(&self, corpus: &Corpus) -> bool {
        self.mutual() >= MIN_STRETCH_OVERLAP
            && self.shared >= MIN_STRETCH_RARE_WORDS * corpus.rarity(1.0)
    }
}

fn size(generic: bool) -> f64 {
    if generic { GENERIC_WEIGHT } else { 1.0 }
}
