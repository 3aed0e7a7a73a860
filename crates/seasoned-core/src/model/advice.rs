//! What recall reads of the playbook. It is worked out as runs are stored, so reading is quick.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use super::{
    entry::Entry,
    key::{Digest, Id},
    vote::{Key, Topic},
};

/// After so many runs, what an entry saved counts half as much.
const HALF_LIFE_RUNS: f64 = 100.0;

/// An entry, as one pool of votes has it. Several pools may have the same entry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// With this pool's symptom and counts.
    pub entry: Entry,
    pub(crate) keys: Vec<Key>,
    /// The program or tool that fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) program: Option<Key>,
    /// It is only for a failed command that has these numbers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) numbers: Vec<Sanitized>,
    /// A single run's fix that is no entry yet, and is offered only when its error occurs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_only_hint: bool,
    /// It can destroy work or weaken a check.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_risky: bool,
    /// The run of its scope at which it leaves the briefing, if it rests on one run alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lapses_at: Option<u64>,
    pub(crate) savings: Savings,
    /// The mean place of a recipe among a run's.
    #[serde(default)]
    pub(crate) order: u32,
    /// How many of its runs and failures another pool of the entry counts too.
    #[serde(default)]
    pub(crate) repeats: (u64, u64),
    /// The latest lessons that hold it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lessons: Vec<Id>,
    /// How often its symptom had been met when it was first shown, and in how many runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) before: Option<(u64, u64)>,
    /// The row of its pool, which a delivery token names.
    pub pool: Id,
    /// Its pool's topic, which is the same in any store.
    pub topic: Id,
    /// Digests of words, and the percentage of the tasks that met its symptom that had each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) cues: Vec<(u32, u8)>,
}

impl Advice {
    /// The id of the entry whose parts have the sorted `keys`.
    pub(crate) fn id_of(name: &str, keys: &[Key]) -> Id {
        let parts = keys.iter().map(|Key(kind, id)| format!("{kind:?} {id}"));
        Id::of(Digest::of(parts.chain([name.to_owned()])))
    }

    /// Whether it is a fix for the symptom with `key`.
    pub fn is_for(&self, key: &str) -> bool {
        self.topic == Topic::symptom(key).id
    }

    /// Whether revoking `other` would withdraw this too.
    pub fn shares_a_part_with(&self, other: &Self) -> bool {
        self.keys.iter().any(|key| other.keys.contains(key))
    }

    /// Makes one of those with the same id and status, with the words of the weightiest. The
    /// weightiest come first.
    pub fn merged(mut all: Vec<Self>) -> Vec<Self> {
        all.sort_by(|a, b| b.savings.0.total_cmp(&a.savings.0).then(a.entry.id.cmp(&b.entry.id)));
        let (mut merged, mut places) = (Vec::<Self>::new(), BTreeMap::new());
        for advice in all {
            let Entry { id, status, scope, .. } = &advice.entry;
            let place = places.entry((*id, *status, scope.project.clone())).or_insert(merged.len());
            match merged.get_mut(*place) {
                Some(first) => first.absorb(advice),
                None => merged.push(advice),
            }
        }
        merged
    }

    fn absorb(&mut self, other: Self) {
        let (ours, theirs) = (&mut self.entry, other.entry);
        let own = |count: u64, repeats: u64| count.saturating_sub(repeats);
        let sum = |(a, a_repeats), (b, b_repeats)| {
            let sum = own(a, a_repeats) + own(b, b_repeats);
            (sum.max(a).max(b), sum.max(a).max(b) - sum)
        };
        // Only a fix's counts add up. A recipe is counted apart for each kind of edited file.
        if ours.symptom.is_some() {
            (ours.runs, self.repeats.0) =
                sum((ours.runs, self.repeats.0), (theirs.runs, other.repeats.0));
            (ours.failed, self.repeats.1) =
                sum((ours.failed, self.repeats.1), (theirs.failed, other.repeats.1));
            ours.met += theirs.met;
        }
        // Prefer to quote a failure that has an error line.
        if ours.symptoms.is_empty() && !theirs.symptoms.is_empty() {
            (ours.subject, ours.symptom) = (theirs.subject, theirs.symptom);
        }
        for line in theirs.symptoms {
            if !ours.symptoms.contains(&line) {
                ours.symptoms.push(line);
            }
        }
        self.cues.extend(other.cues);
        self.is_risky |= other.is_risky;
        ours.pinned |= theirs.pinned;
        ours.text = ours.line(false);
        self.lapses_at = self.lapses_at.max(other.lapses_at).filter(|_| ours.runs < 2);
        self.savings = self.savings.plus(other.savings);
    }

    /// How often one pool's symptom was met before its fix was first shown, and since. `runs` is
    /// its scope's.
    pub fn mistakes(&self, runs: u64) -> Option<Mistakes> {
        let (before, runs_before) = self.before?;
        Some(Mistakes {
            before: before.min(self.entry.met),
            runs_before,
            since: self.entry.met.saturating_sub(before),
            runs_since: runs.saturating_sub(runs_before),
        })
    }
}

/// How often runs met a fix's symptoms. Each run counts once for each symptom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Mistakes {
    /// Until the fix became active.
    pub before: u64,
    /// The runs until then that failed a call, edited a file or ran a command.
    pub runs_before: u64,
    /// Since it became active.
    pub since: u64,
    /// The runs of that kind since.
    pub runs_since: u64,
}

impl Mistakes {
    /// Those of two symptoms. The fix may have become active for one before the other, so each
    /// count is given with the longer of the two stretches of runs.
    #[doc(hidden)]
    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self {
            before: self.before + other.before,
            runs_before: self.runs_before.max(other.runs_before),
            since: self.since + other.since,
            runs_since: self.runs_since.max(other.runs_since),
        }
    }
}

/// The calls that an entry saves, the latest runs counting most.
///
/// It is the binary logarithm of a sum in which each run counts for more than the one before. So
/// old entries sink without being rewritten.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Savings(pub f64);

impl Savings {
    /// Of `calls`, in the scope's `run`th run.
    pub fn of(calls: f64, run: u64) -> Self {
        Self(calls.log2() + run as f64 / HALF_LIFE_RUNS)
    }

    pub fn plus(self, other: Self) -> Self {
        let (low, high) = (self.0.min(other.0), self.0.max(other.0));
        Self(high + (low - high).exp2().ln_1p() / std::f64::consts::LN_2)
    }

    pub fn times(self, factor: f64) -> Self {
        Self(self.0 + factor.log2())
    }
}

/// What holds for the whole of one scope's playbook. It has no one's words.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// How many runs have voted.
    pub runs: u64,
    /// The parts of revoked entries. No entry or lesson that has one is shown.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) revoked: BTreeSet<Key>,
    /// The parts of retired and replaced fixes, by pool. No lesson that has one is shown.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) retired: BTreeMap<Id, BTreeSet<Key>>,
}

/// What a recall read of one scope's playbook.
#[derive(Debug, Clone, Default)]
pub struct Excerpt {
    /// What holds for all of it.
    pub summary: Summary,
    /// From its weightiest pools.
    pub best: Vec<Advice>,
    /// From the pools of the error asked about.
    pub for_error: Vec<Advice>,
}

impl Excerpt {
    /// How many of the weightiest pools a briefing chooses from.
    pub const POOLS: usize = 32;
}
