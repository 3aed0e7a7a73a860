//! What the index holds for one entry.

use std::collections::BTreeMap;

use super::{analyze, filler};
use crate::model::{
    identity::Scope,
    key::{Id, Keyer},
};

/// The term that every entry has, so that entries can be counted like any term's.
pub(super) const EVERY_ENTRY: i64 = 0;

/// No real term is [`EVERY_ENTRY`] with a count.
const SEPARATOR: [u8; 9] = [0, 0, 0, 0, 0, 0, 0, 0, 1];

/// The bit of a count that marks a generic word.
const GENERIC: u8 = 0x80;

const SKETCH_BITS: u64 = 52;
const MAX_LENGTH: u32 = 0x3ff;
const MAX_COUNT: u8 = 4;

/// The entries of one kind in one scope. Postings are keyed by partition, so a search reads only
/// what its caller may see, and frequencies tell nothing of other scopes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct IndexPartition(pub i64);

impl IndexPartition {
    /// The validated lessons of `scope`.
    pub fn lessons(keyer: &Keyer, scope: &Scope) -> Self {
        Self(keyer.scope(scope))
    }

    /// The notes of `scope`.
    pub fn notes(keyer: &Keyer, scope: &Scope) -> Self {
        Self(keyer.hash("notes", keyer.scope(scope).to_be_bytes()))
    }

    /// What was found in the source code of `scope`.
    pub fn code(keyer: &Keyer, scope: &Scope) -> Self {
        Self(keyer.hash("code", keyer.scope(scope).to_be_bytes()))
    }

    /// The facts of the user in `scope`.
    pub fn facts(keyer: &Keyer, scope: &Scope) -> Self {
        Self(keyer.hash("facts", keyer.scope(scope).to_be_bytes()))
    }

    /// What the postings of the exact `key` are stored under.
    pub fn exact(self, keyer: &Keyer, key: &str) -> i64 {
        self.key(keyer.hash("key", key))
    }

    /// The key of the list that `term` has here.
    pub fn key(self, term: i64) -> i64 {
        self.0 ^ term
    }
}

/// An entry's hashed terms, and how often each occurs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Terms {
    /// Sorted by term. A count of 0 marks a key that is looked up but never scored.
    counts: Vec<(i64, u8)>,
}

impl Terms {
    /// The words of `text`, and exact `keys` such as symptoms.
    pub fn new(keyer: &Keyer, text: &str, keys: impl IntoIterator<Item = String>) -> Self {
        let mut counts = BTreeMap::from([(EVERY_ENTRY, 0_u8)]);
        counts.extend(keys.into_iter().map(|key| (keyer.hash("key", key), 0)));
        for word in analyze(text) {
            let first = if filler::is_generic(&word) { GENERIC } else { 0 };
            let count = counts.entry(keyer.hash("word", word)).or_insert(first);
            *count += u8::from(*count & !GENERIC < !GENERIC);
        }
        Self { counts: counts.into_iter().collect() }
    }

    /// Whether it has every term of `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let has = |term| self.counts.binary_search_by_key(term, |it| it.0).is_ok();
        other.counts.iter().all(|(term, _)| has(term))
    }

    /// The stored form.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.counts
            .iter()
            .flat_map(|&(term, n)| term.to_be_bytes().into_iter().chain([n]))
            .collect()
    }

    /// Reads the stored form.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let entry = |&[term @ .., count]: &[u8; 9]| (i64::from_be_bytes(term), count);
        Self { counts: bytes.as_chunks().0.iter().map(entry).collect() }
    }

    /// The stored form of several, one after another.
    pub fn join(all: impl IntoIterator<Item = Self>) -> Vec<u8> {
        all.into_iter().flat_map(|terms| [terms.to_bytes(), SEPARATOR.into()].concat()).collect()
    }

    /// Reads what [`Self::join`] wrote.
    pub fn split(bytes: &[u8]) -> Vec<Self> {
        let all = bytes.as_chunks().0.split_inclusive(|entry| *entry == SEPARATOR);
        all.map(|entries| Self::from_bytes(entries[..entries.len() - 1].as_flattened())).collect()
    }

    /// The share of their words that two entries have in common.
    pub fn likeness(&self, other: &Self) -> f64 {
        let shared = self.words().filter(|&(term, _)| other.count(term) > 0).count();
        shared as f64 / (self.words().count() + other.words().count() - shared).max(1) as f64
    }

    /// The postings of entry `id` on `partition`, each with its key.
    pub fn postings(
        &self,
        partition: IndexPartition,
        id: Id,
    ) -> impl Iterator<Item = (i64, Posting)> {
        let bits = self.words().fold(0, |bits, (term, _)| bits | sketch_bits(term));
        let shared = bits | u64::from(self.length().min(MAX_LENGTH)) << SKETCH_BITS;
        self.counts.iter().map(move |&(term, count)| {
            let count = u64::from((count & !GENERIC).clamp(1, MAX_COUNT) - 1) << 62;
            (partition.key(term), Posting { id, sketch: (shared | count) as i64 })
        })
    }

    pub(super) fn words(&self) -> impl Iterator<Item = (i64, u8)> {
        self.counts
            .iter()
            .map(|&(term, count)| (term, count & !GENERIC))
            .filter(|&(_, count)| count > 0)
    }

    /// For each distinct word, whether it is generic.
    pub(super) fn generic_flags(&self) -> impl Iterator<Item = bool> {
        self.counts.iter().filter(|(_, count)| *count > 0).map(|(_, count)| count & GENERIC > 0)
    }

    pub(super) fn count(&self, term: i64) -> u8 {
        self.counts
            .binary_search_by_key(&term, |&(term, _)| term)
            .map_or(0, |at| self.counts[at].1 & !GENERIC)
    }

    pub(super) fn length(&self) -> u32 {
        self.words().map(|(_, count)| u32::from(count)).sum()
    }
}

/// One entry in a term's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Posting {
    /// The entry.
    pub id: Id,
    /// The term's count (2 bits), the entry's length (10) and a Bloom filter of its words (52).
    /// The filter lets a rare term's list stand in for the long lists of the common ones.
    pub sketch: i64,
}

impl Posting {
    pub(super) fn count(self) -> u8 {
        (self.sketch as u64 >> 62) as u8 + 1
    }

    pub(super) fn length(self) -> u32 {
        (self.sketch as u64 >> SKETCH_BITS) as u32 & MAX_LENGTH
    }

    /// Whether the entry may have the word whose [`sketch_bits`] these are.
    pub(super) fn may_have(self, bits: u64) -> bool {
        self.sketch as u64 & bits == bits
    }

    /// How often [`Self::may_have`] says yes for a word that the entry lacks.
    pub(super) fn false_alarms(self) -> f64 {
        let set = (self.sketch as u64 & ((1 << SKETCH_BITS) - 1)).count_ones();
        (f64::from(set) / SKETCH_BITS as f64).powi(2)
    }
}

pub(super) fn sketch_bits(term: i64) -> u64 {
    1 << (term as u64 % SKETCH_BITS) | 1 << ((term as u64 >> 32) % SKETCH_BITS)
}
