//! How well an entry's words match a query, and whether that is enough to speak up.

use super::entry::Terms;

const K1: f64 = 1.2;
const B: f64 = 0.75;
const GENERIC_WEIGHT: f64 = 0.4;

/// An entry is relevant if it reaches either.
#[derive(Clone, Copy)]
struct Least {
    mutual: f64,
    of_query: f64,
}

const LEAST: Least = Least { mutual: 0.48, of_query: 0.7 };
const LEAST_OF_ONE_WORD: Least = Least { mutual: 0.6, of_query: 0.95 };

/// The overlap of this many-th best entry is the crowd's, and an entry must beat it by this share
/// of what is left. It is capped, because a crowd that overlaps much is itself relevant.
const CROWD: usize = 5;
const CROWDED_MUTUAL: f64 = 0.3;
const MAX_CROWD: f64 = 0.5;

/// For a query of so many words, the mutual overlap that a stretch of it needs. There are many
/// stretches to try, so it is high, and the shared words must be worth more than one rare word.
const STRETCHES: [(usize, f64); 2] = [(18, 0.66), (12, 0.72)];
const STRETCH_RARE_WORDS: f64 = 1.3;
const MAX_STRETCH_WORDS: usize = 48;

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

/// A query, weighed.
pub(super) struct Query<'a> {
    pub corpus: &'a Corpus,
    pub words: &'a [QueryWord],
    /// Its words in order, as indexes into `words`.
    pub sequence: &'a [usize],
}

impl Query<'_> {
    pub fn score(&self, entry: &Terms) -> f64 {
        let (length, own_length) = (entry.length(), self.sequence.len() as u32);
        let (mut bm25, mut ideal) = (0.0, f64::MIN_POSITIVE);
        for word in self.words {
            bm25 += word.weight * self.corpus.saturation(entry.count(word.term), length);
            ideal += word.weight * self.corpus.saturation(word.count, own_length);
        }
        bm25 / ideal
    }

    /// Judges the best `entries` together: where many overlap with the query, it is made of stock
    /// phrases, and an entry must overlap more to count.
    pub fn judge(&self, entries: &[Terms]) -> Vec<WordMatch> {
        let overlap = |entry| {
            let mut overlap = Overlap::of(entry);
            self.words.iter().for_each(|word| overlap.add(word, entry));
            overlap
        };
        let overlaps: Vec<_> = entries.iter().map(overlap).collect();
        let crowd = |measure: fn(&Overlap) -> f64| {
            let mut values: Vec<_> =
                overlaps.iter().filter(|it| it.shared_words > 0).map(measure).collect();
            values.sort_by(|a, b| b.total_cmp(a));
            values.get(CROWD - 1).copied().unwrap_or(0.0)
        };
        let least = Least {
            mutual: raised(CROWDED_MUTUAL, crowd(Overlap::mutual).min(MAX_CROWD)).max(LEAST.mutual),
            of_query: raised(LEAST.of_query, crowd(Overlap::of_query))
                .min(LEAST_OF_ONE_WORD.of_query),
        };
        let judge = |(entry, overlap): (&Terms, &Overlap)| WordMatch {
            score: self.score(entry),
            relevant: overlap.shared_words > 0
                && (overlap.reaches(least) || self.has_a_stretch(entry, overlap)),
        };
        entries.iter().zip(&overlaps).map(judge).collect()
    }

    /// Whether a long query holds the entry's task in one stretch, among other things.
    fn has_a_stretch(&self, entry: &Terms, whole: &Overlap) -> bool {
        let (words, is_much_longer) =
            (self.words.len(), 2 * self.words.len() >= 3 * entry.words().count());
        let least =
            STRETCHES.iter().find(|(least_words, _)| words >= *least_words && is_much_longer);
        let Some(&(_, least)) = least.filter(|(_, least)| whole.of_entry().sqrt() >= *least) else {
            return false;
        };
        let telling = STRETCH_RARE_WORDS * self.corpus.rarity(1.0);
        let begins_one = |first: usize| {
            let (mut stretch, mut seen) = (Overlap::of(entry), vec![false; words]);
            let following = self.sequence[first..].iter().take(MAX_STRETCH_WORDS);
            following.filter(|&&at| !std::mem::replace(&mut seen[at], true)).any(|&at| {
                stretch.add(&self.words[at], entry);
                stretch.mutual() >= least && stretch.shared >= telling
            })
        };
        let is_shared = |&first: &usize| entry.count(self.words[self.sequence[first]].term) > 0;
        (0..self.sequence.len()).filter(is_shared).any(begins_one)
    }
}

/// `least`, of what is left above `crowd`.
pub(crate) fn raised(least: f64, crowd: f64) -> f64 {
    crowd + least * (1.0 - crowd)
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

    fn add(&mut self, word: &QueryWord, entry: &Terms) {
        self.asked += word.weight;
        if entry.count(word.term) > 0 {
            self.shared += word.weight;
            self.shared_words += 1;
            self.shared_size += size(word.generic);
        }
    }

    fn of_query(&self) -> f64 {
        self.shared / self.asked
    }

    fn of_entry(&self) -> f64 {
        self.shared_size / self.entry_size
    }

    fn mutual(&self) -> f64 {
        (self.of_query() * self.of_entry()).sqrt()
    }

    /// The two are much alike, or the query is a few words out of a longer task.
    fn reaches(&self, least: Least) -> bool {
        let own = if self.shared_words > 1 { LEAST } else { LEAST_OF_ONE_WORD };
        self.mutual() >= least.mutual.max(own.mutual)
            || self.of_query() >= least.of_query.max(own.of_query) && self.shared_size >= 1.0
    }
}

fn size(generic: bool) -> f64 {
    if generic { GENERIC_WEIGHT } else { 1.0 }
}
