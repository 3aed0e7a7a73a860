//! Counts and ranks what recurs, in memory that does not grow with the number of runs.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

/// About 9 MB.
pub(super) const MAX_COUNTED: usize = 400_000;

/// How often each hash has been seen. When it is full it forgets the rarest, and counts them anew.
#[derive(Debug, Default)]
pub(super) struct Census(HashMap<u64, u32>);

impl Census {
    pub fn add(&mut self, hash: u64) {
        if self.0.len() == MAX_COUNTED {
            let mut counts: Vec<_> = self.0.values().copied().collect();
            let median = *counts.select_nth_unstable(MAX_COUNTED / 2).1;
            self.0.retain(|_, count| *count > median);
        }
        *self.0.entry(hash).or_default() += 1;
    }

    pub fn count(&self, hash: u64) -> u32 {
        self.0.get(&hash).copied().unwrap_or_default()
    }
}

/// The entries with the highest counts. The counts are known beforehand, so an entry that is there
/// at the end has been there since it was first offered.
#[derive(Debug)]
pub(super) struct Leaders<T> {
    entries: BTreeMap<(Reverse<u32>, u64), T>,
    limit: usize,
}

impl<T> Leaders<T> {
    pub fn new(limit: usize) -> Self {
        Self { entries: BTreeMap::new(), limit }
    }

    /// The entry for `hash`, if it is among the leaders so far.
    pub fn offer(&mut self, hash: u64, count: u32, new: impl FnOnce() -> T) -> Option<&mut T> {
        let key = (Reverse(count), hash);
        if !self.entries.contains_key(&key) && self.entries.len() == self.limit {
            self.entries.last_entry().filter(|last| *last.key() > key)?.remove();
        }
        Some(self.entries.entry(key).or_insert_with(new))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.values()
    }
}
