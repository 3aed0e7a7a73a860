//! Counts of the commonest values, in bounded room.

use serde::{Deserialize, Serialize};

const MAX_VALUES: usize = 6;

/// Each value with its count, the latest last. When it is full, the oldest of the rarest goes.
///
/// A count is never more than the true one, so a value is gone once all who gave it are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally<T>(Vec<(T, u64)>);

impl<T> Default for Tally<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq + Clone> Tally<T> {
    pub fn add(&mut self, value: &T) {
        let known = self.0.iter().position(|(known, _)| known == value);
        let (value, count) = known.map_or_else(|| (value.clone(), 0), |at| self.0.remove(at));
        if self.0.len() == MAX_VALUES {
            let rarest = (0..MAX_VALUES).min_by_key(|&at| self.0[at].1);
            self.0.remove(rarest.unwrap_or_default());
        }
        self.0.push((value, count + 1));
    }

    pub fn remove(&mut self, value: &T) {
        self.0.retain_mut(|(known, count)| {
            *count -= u64::from(known == value);
            *count > 0
        });
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.0.retain(|(value, _)| keep(value));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&T, u64)> {
        self.0.iter().map(|(value, count)| (value, *count))
    }
}

/// The distinct `values` with their summed counts, the commonest first, and the earliest among equals.
pub(super) fn ranked<T: PartialEq>(values: impl IntoIterator<Item = (T, u64)>) -> Vec<(T, u64)> {
    let mut summed = Vec::<(T, u64)>::new();
    for (value, count) in values {
        match summed.iter_mut().find(|(known, _)| *known == value) {
            Some((_, sum)) => *sum += count,
            None => summed.push((value, count)),
        }
    }
    summed.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    summed
}
