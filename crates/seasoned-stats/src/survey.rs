//! Finds workflows and patterns in two passes over the runs: one counts hashes, and one keeps the
//! details of the most frequent alone.

use std::cmp::Reverse;

use super::{
    Pattern, Workflow,
    census::{Census, Leaders},
    pattern, workflow,
};
use seasoned_core::model::{key::Id, lesson::Lesson, record::RunRecord};

/// Counts.
#[derive(Debug, Default)]
pub struct FirstPass {
    kinds: workflow::Kinds,
    sequences: Census,
}

/// Keeps the details. It takes the runs newest first.
#[derive(Debug)]
pub struct SecondPass {
    counted: FirstPass,
    workflows: Leaders<workflow::Tally>,
    patterns: Leaders<Pattern>,
    is_past_pruning: bool,
}

impl FirstPass {
    /// Takes a run.
    pub fn add(&mut self, run: &RunRecord) {
        self.kinds.add(run);
        pattern::count(&mut self.sequences, run);
    }

    /// The pass that finds `limit` workflows and as many patterns.
    pub fn second(self, limit: usize) -> SecondPass {
        SecondPass {
            counted: self,
            workflows: Leaders::new(limit),
            patterns: Leaders::new(limit),
            is_past_pruning: false,
        }
    }
}

impl SecondPass {
    /// Takes a run.
    pub fn add(&mut self, run: &RunRecord) {
        let FirstPass { kinds, sequences } = &self.counted;
        let (kind, count) = kinds.of(run);
        let new = || workflow::Tally::new(run);
        if let Some(tally) = self.workflows.offer(kind, count, new) {
            tally.add(run, !self.is_past_pruning);
        }
        pattern::add(&mut self.patterns, sequences, run);
    }

    /// Takes the place of a run that was pruned. Pruning takes failed runs and leaves the others, so
    /// the verdicts of older runs would overstate a pass rate, and are not counted.
    pub fn add_pruned(&mut self) {
        self.is_past_pruning = true;
    }

    /// The lessons among which recipes are chosen.
    pub fn lessons(&self) -> Vec<Id> {
        self.workflows.values().flat_map(|tally| &tally.lessons).copied().collect()
    }

    /// What was found, given those `lessons`.
    pub fn finish(self, lessons: &[Lesson]) -> (Vec<Workflow>, Vec<Pattern>) {
        let mut workflows: Vec<_> = self.workflows.values().map(|it| it.finish(lessons)).collect();
        workflows
            .sort_by_key(|it| Reverse((it.counts.runs, it.evidence.first().map(|run| run.at))));
        // Runs may have been deleted between the passes.
        let patterns = self.patterns.values().filter(|it| it.runs >= pattern::MIN_RUNS.into());
        let mut patterns: Vec<_> = patterns.cloned().collect();
        patterns.sort_by_key(|it| Reverse((it.runs, it.steps.len())));
        (workflows, patterns)
    }
}
