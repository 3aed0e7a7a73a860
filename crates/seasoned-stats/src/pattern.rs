//! Sequences of steps that verified runs have in common.

use std::{collections::HashMap, ops::Range};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    CitedRun,
    census::{Census, Leaders},
};
use seasoned_core::model::{fix::Step, key::fingerprint, record::RunRecord};

pub(super) const MIN_RUNS: u32 = 3;

/// Two or more steps that followed one another in three or more verified runs.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pattern {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// How many runs took them.
    pub runs: u64,
    /// The latest of those runs.
    pub evidence: Vec<CitedRun>,
}

/// Counts each sequence in `run` once.
pub(super) fn count(sequences: &mut Census, run: &RunRecord) {
    distinct(&stretches(run)).for_each(|(sequence, _)| sequences.add(sequence));
}

/// Adds `run` to its patterns. A sequence that is always part of a longer one is not its own.
pub(super) fn add(patterns: &mut Leaders<Pattern>, sequences: &Census, run: &RunRecord) {
    let stretches = stretches(run);
    for (sequence, Range { start, end }) in distinct(&stretches) {
        let count = sequences.count(sequence);
        let is_as_common = |longer: Range<usize>| {
            stretches.get(&longer).is_some_and(|&longer| sequences.count(longer) >= count)
        };
        if count < MIN_RUNS
            || is_as_common(start.wrapping_sub(1)..end)
            || is_as_common(start..end + 1)
        {
            continue;
        }
        let steps = &run.reflection.steps[start..end];
        let new = || Pattern { steps: steps.to_vec(), runs: 0, evidence: Vec::new() };
        if let Some(pattern) = patterns.offer(sequence, count, new) {
            pattern.runs += 1;
            super::cite(run, &mut pattern.evidence);
        }
    }
}

/// The hash of every stretch of two steps or more. A run that did not pass has none.
fn stretches(run: &RunRecord) -> HashMap<Range<usize>, u64> {
    let steps = if run.passed() == Some(true) { &run.reflection.steps[..] } else { &[] };
    let steps: Vec<_> = steps.iter().map(|step| fingerprint(step.identity())).collect();
    let ranges =
        (0..steps.len()).flat_map(|start| (start + 2..=steps.len()).map(move |end| start..end));
    ranges.map(|range| (range.clone(), fingerprint(&steps[range]))).collect()
}

/// Each sequence, where it first occurs.
fn distinct(stretches: &HashMap<Range<usize>, u64>) -> impl Iterator<Item = (u64, Range<usize>)> {
    let mut all: Vec<_> = stretches.iter().map(|(range, &hash)| (hash, range.clone())).collect();
    all.sort_unstable_by_key(|(hash, range)| (*hash, range.start));
    all.dedup_by_key(|(hash, _)| *hash);
    all.into_iter()
}
