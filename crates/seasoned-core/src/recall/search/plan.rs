//! Which postings a search reads, and which entries are worth scoring exactly.
//!
//! The first read takes the head of every term's list. Ids are spread evenly, so how far a head
//! reaches tells how long the list is: no frequencies are stored, and writers share no hot row.
//! The second read finishes the rarest lists, within a budget that does not grow with the store.

use super::{
    analyze,
    entry::{EVERY_ENTRY, IndexPartition, Posting, Terms, sketch_bits},
    filler,
    relevance::{Corpus, Query, QueryWord, WordMatch},
};
use crate::model::key::{Id, Keyer};

const MAX_WORDS: usize = 256;
/// The heads of all lists together, and the shortest and longest that one head may be.
const HEAD_BUDGET: usize = 1024;
const HEAD: (usize, usize) = (16, 48);
const TAIL_BUDGET: f64 = 1500.0;
/// Where every word is common, the rarest list is the only source of candidates, and may be longer.
const ONLY_LIST_BUDGET: f64 = 5000.0;
/// An entry with only this share of a query's weight is not relevant, so those lists go unread.
const NEGLIGIBLE: f64 = 0.3;

/// A request for part of a list: the first `limit` postings under `key` from the id `from`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Probe {
    /// The term, on its partition.
    pub key: i64,
    /// The lowest id wanted.
    pub from: i64,
    /// How many postings at most.
    pub limit: usize,
}

/// A search in progress. Ask for probes, read them, hand back the postings, and repeat.
pub struct Search {
    words: Vec<QueryWord>,
    /// The query's words in order, as indexes into `words`.
    sequence: Vec<usize>,
    keys: Vec<i64>,
    lists: Vec<List>,
    /// The lists that the last probes were for.
    asked: Vec<(usize, usize)>,
    corpus: Corpus,
}

struct List {
    of: Subject,
    partition: IndexPartition,
    key: i64,
    postings: Vec<Posting>,
    complete: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Word(usize),
    Key,
    EveryEntry,
}

impl List {
    fn estimated_len(&self) -> f64 {
        let read = self.postings.len() as f64;
        match self.postings.last().filter(|_| !self.complete) {
            Some(last) => ((read - 1.0) / (last.id.0 as f64 / 2_f64.powi(64) + 0.5)).max(read),
            None => read,
        }
    }

    fn unread_from(&self) -> i64 {
        self.postings.last().map_or(i64::MIN, |last| last.id.0.saturating_add(1))
    }
}

impl Search {
    /// A search for lessons with the words of `task`, or with one of a symptom's `keys`.
    pub fn for_lessons(keyer: &Keyer, task: &str, keys: &[String]) -> Self {
        Self::new(keyer, task, keys, Corpus::OF_TASKS, filler::is_generic)
    }

    /// A search for notes with the words of `query`, or with one of some dates' `keys`.
    pub fn for_notes(keyer: &Keyer, query: &str, keys: &[String]) -> Self {
        Self::new(keyer, query, keys, Corpus::OF_PROSE, |_| false)
    }

    fn new(
        keyer: &Keyer,
        text: &str,
        keys: &[String],
        corpus: Corpus,
        is_generic: fn(&str) -> bool,
    ) -> Self {
        let mut distinct: Vec<(String, u8)> = Vec::new();
        let mut sequence = Vec::new();
        for word in analyze(text) {
            match distinct.iter().position(|(known, _)| *known == word) {
                Some(at) => {
                    distinct[at].1 = distinct[at].1.saturating_add(1);
                    sequence.push(at);
                }
                None if distinct.len() < MAX_WORDS => {
                    sequence.push(distinct.len());
                    distinct.push((word, 1));
                }
                None => {}
            }
        }
        let word = |(word, count): (String, u8)| {
            QueryWord::new(keyer.hash("word", &word), count, is_generic(&word))
        };
        Self {
            words: distinct.into_iter().map(word).collect(),
            sequence,
            keys: keys.iter().map(|key| keyer.hash("key", key)).collect(),
            lists: Vec::new(),
            asked: Vec::new(),
            corpus,
        }
    }

    /// Adds `partitions` to the search, and asks for the heads of their lists.
    pub fn heads(&mut self, partitions: &[IndexPartition]) -> Vec<Probe> {
        let words = self.words.iter().enumerate().map(|(at, word)| (Subject::Word(at), word.term));
        let every = (!self.words.is_empty()).then_some((Subject::EveryEntry, EVERY_ENTRY));
        let terms: Vec<_> =
            words.chain(every).chain(self.keys.iter().map(|&key| (Subject::Key, key))).collect();
        let head = (HEAD_BUDGET / terms.len().max(1)).clamp(HEAD.0, HEAD.1);
        for &partition in partitions {
            for &(of, term) in &terms {
                let limit = if matches!(of, Subject::Word(_)) { head } else { HEAD.1 };
                self.asked.push((self.lists.len(), limit));
                let key = partition.key(term);
                self.lists.push(List { of, partition, key, postings: Vec::new(), complete: false });
            }
        }
        self.probes()
    }

    /// Asks for the rest of the rarest lists. Often there is nothing to ask for.
    pub fn tails(&mut self) -> Vec<Probe> {
        let mut open: Vec<_> = (self.lists.iter().enumerate())
            .filter_map(|(at, list)| match list.of {
                Subject::Word(word) if !list.complete => Some((word, at)),
                _ => None,
            })
            .collect();
        open.sort_by(|a, b| {
            self.words[b.0].weight.total_cmp(&self.words[a.0].weight).then(a.cmp(b))
        });
        let words = || open.chunk_by(|a, b| a.0 == b.0);

        let total: f64 = self.words.iter().map(|word| word.weight).sum();
        let mut unread: f64 = words().map(|lists| self.words[lists[0].0].weight).sum();
        let mut budget = TAIL_BUDGET;
        let is_rare = |list: &List| {
            matches!(list.of, Subject::Word(_)) && list.complete && !list.postings.is_empty()
        };
        let mut most = if self.lists.iter().any(is_rare) { budget } else { ONLY_LIST_BUDGET };
        for lists in words() {
            if unread < NEGLIGIBLE * total {
                break;
            }
            unread -= self.words[lists[0].0].weight;
            for &(_, at) in lists {
                let list = &self.lists[at];
                let expected = list.estimated_len() - list.postings.len() as f64;
                if budget >= 1.0 {
                    // The estimate is rough, and asking for more than there is costs nothing.
                    self.asked.push((at, most.min(2.0 * expected + HEAD.1 as f64) as usize));
                    budget -= expected;
                    most = budget;
                }
            }
        }
        self.probes()
    }

    fn probes(&self) -> Vec<Probe> {
        let probe = |&(at, limit): &(usize, usize)| Probe {
            key: self.lists[at].key,
            from: self.lists[at].unread_from(),
            limit,
        };
        self.asked.iter().map(probe).collect()
    }

    /// Takes the postings for the last probes, in the same order, each list sorted by id.
    pub fn absorb(&mut self, found: Vec<Vec<Posting>>) {
        for ((at, limit), mut postings) in self.asked.drain(..).zip(found) {
            self.lists[at].complete = postings.len() < limit;
            self.lists[at].postings.append(&mut postings);
        }
        let mut frequencies = vec![0.0; self.words.len()];
        let (mut entries, mut lengths) = (0.0, 0.0);
        for list in self.lists.iter().filter(|list| !list.postings.is_empty()) {
            match list.of {
                Subject::Word(word) => frequencies[word] += list.estimated_len(),
                Subject::EveryEntry => {
                    let sampled: u32 = list.postings.iter().map(|posting| posting.length()).sum();
                    entries += list.estimated_len();
                    lengths +=
                        list.estimated_len() * f64::from(sampled) / list.postings.len() as f64;
                }
                Subject::Key => {}
            }
        }
        self.corpus.count(entries, lengths);
        for (word, frequency) in self.words.iter_mut().zip(frequencies) {
            word.weigh(&self.corpus, frequency);
        }
    }

    /// The entries that have one of the keys.
    pub fn keyed(&self) -> impl Iterator<Item = Id> {
        let lists = self.lists.iter().filter(|list| list.of == Subject::Key);
        lists.flat_map(|list| &list.postings).map(|posting| posting.id)
    }

    /// The `limit` entries likeliest to score best, by what their postings tell.
    pub fn candidates(&self, limit: usize) -> Vec<Id> {
        let mut likely = Vec::new();
        for lists in self.lists.chunk_by(|a, b| a.partition == b.partition) {
            self.estimate(lists, &mut likely);
        }
        let best_first = |a: &(f64, Id), b: &(f64, Id)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1));
        if likely.len() > limit {
            likely.select_nth_unstable_by(limit, best_first);
            likely.truncate(limit);
        }
        likely.into_iter().map(|(_, id)| id).collect()
    }

    /// Estimates the score of every entry seen in one partition's `lists`.
    fn estimate(&self, lists: &[List], likely: &mut Vec<(f64, Id)>) {
        let (mut seen, mut unfinished) = (Vec::new(), Vec::new());
        for list in lists {
            let Subject::Word(word) = list.of else { continue };
            let QueryWord { term, weight, .. } = self.words[word];
            seen.extend(list.postings.iter().map(|&posting| (posting, weight)));
            if !list.complete {
                unfinished.push((list.unread_from(), sketch_bits(term), weight));
            }
        }
        seen.sort_by_key(|(posting, _)| posting.id);
        for group in seen.chunk_by(|a, b| a.0.id == b.0.id) {
            let (entry, _) = group[0];
            let gain = |count| self.corpus.saturation(count, entry.length());
            let known: f64 =
                group.iter().map(|(posting, weight)| weight * gain(posting.count())).sum();
            let hinted: f64 = (unfinished.iter())
                .filter(|&&(from, bits, _)| entry.may_have(bits) && entry.id.0 >= from)
                .map(|(.., weight)| weight)
                .sum();
            likely.push((known + hinted * gain(1) * (1.0 - entry.false_alarms() / 2.0), entry.id));
        }
    }

    /// The BM25 of each of `passages`, as if they were all there is.
    pub fn score_among(&self, passages: &[&Terms]) -> Vec<f64> {
        let (mut corpus, mut words) = (self.corpus, self.words.clone());
        corpus.count(passages.len() as f64, passages.iter().map(|it| f64::from(it.length())).sum());
        for word in &mut words {
            word.weigh(
                &corpus,
                passages.iter().filter(|it| it.count(word.term) > 0).count() as f64,
            );
        }
        let query = Query { corpus: &corpus, words: &words, ..self.query() };
        passages.iter().map(|terms| query.score(terms)).collect()
    }

    /// An entry's BM25, as a share of what the query's own text would score.
    pub fn score(&self, terms: &Terms) -> f64 {
        self.query().score(terms)
    }

    /// How well each of the candidates matches, and whether that is enough.
    pub fn judge(&self, candidates: &[Terms]) -> Vec<WordMatch> {
        self.query().judge(candidates)
    }

    fn query(&self) -> Query<'_> {
        Query { corpus: &self.corpus, words: &self.words, sequence: &self.sequence }
    }
}
