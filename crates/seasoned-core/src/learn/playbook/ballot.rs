//! The votes in a pool that are for the same parts.

use serde::{Deserialize, Serialize};

use super::tally::Tally;
use crate::model::{
    key::{Digest, Id},
    vote::{Key, Part, Subject, Support, Vote},
};

/// How many of its latest runs a ballot cites.
const CITED: usize = 5;

/// What votes must share to be counted together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Choice {
    pub keys: Vec<Key>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
    pub is_verified: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_risky: bool,
}

/// The count of one choice, and how its runs spelled it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Ballot {
    pub choice: Choice,
    pub runs: u64,
    /// Those whose vote alone makes a hint, and those whose vote alone makes an entry.
    pub hints: u64,
    pub entries: u64,
    pub repeats: u64,
    /// The sum of the votes' measures.
    pub measure: u64,
    pub spellings: Tally<Vec<Part>>,
    pub subjects: Tally<Subject>,
    /// The latest runs, with their lessons.
    pub cited: Vec<(Digest, Id)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_retired: bool,
}

impl Ballot {
    pub fn new(choice: Choice) -> Self {
        Self {
            choice,
            runs: 0,
            hints: 0,
            entries: 0,
            repeats: 0,
            measure: 0,
            spellings: Tally::default(),
            subjects: Tally::default(),
            cited: Vec::new(),
            is_retired: false,
        }
    }

    pub fn add(&mut self, vote: &Vote, run: Digest, lesson: Id) {
        self.count(vote, |count, by| *count += by);
        self.spellings.add(&vote.parts);
        vote.subjects.iter().for_each(|subject| self.subjects.add(subject));
        self.cited.push((run, lesson));
        self.cited.drain(..self.cited.len().saturating_sub(CITED));
    }

    pub fn remove(&mut self, vote: &Vote, run: Digest) {
        self.count(vote, |count, by| *count = count.saturating_sub(by));
        self.spellings.remove(&vote.parts);
        vote.subjects.iter().for_each(|subject| self.subjects.remove(subject));
        self.cited.retain(|(cited, _)| *cited != run);
    }

    fn count(&mut self, vote: &Vote, change: fn(&mut u64, u64)) {
        change(&mut self.runs, 1);
        change(&mut self.hints, (vote.support == Support::Hint).into());
        change(&mut self.entries, (vote.support == Support::Entry).into());
        change(&mut self.repeats, vote.is_repeat.into());
        change(&mut self.measure, vote.measure.into());
    }

    /// Whether it can make an entry active.
    pub fn is_trusted(&self) -> bool {
        self.choice.is_verified && !self.choice.is_risky
    }

    pub fn has_all(&self, keys: &[Key]) -> bool {
        keys.iter().all(|key| self.choice.keys.contains(key))
    }
}
