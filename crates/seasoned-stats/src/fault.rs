//! What each symptom cost a run, and the symptoms that keep costing.

use schemars::JsonSchema;
use serde::Serialize;

use super::CitedRun;
use seasoned_core::{
    capture::symptom::bare_key,
    model::{
        fix::{Fix, Step, Symptom},
        record::{Cost, RunRecord},
    },
};

/// A symptom that two or more runs met, and for which no validated lesson has a fix.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fault {
    /// How it showed in the latest run.
    pub symptom: Symptom,
    /// What failed there.
    pub action: Step,
    /// The calls that failed so. Faults are ordered by this.
    pub failed_calls: u64,
    /// The runs that met it.
    pub runs: u64,
    /// Those of them that failed a check.
    pub failed_runs: u64,
    /// The time spent in the failed calls, where it was reported.
    pub duration_ms: u64,
    /// The latest runs that met it.
    pub evidence: Vec<CitedRun>,
    #[serde(skip)]
    pub(super) key: String,
}

/// A symptom that a run met.
#[derive(Debug, Clone)]
pub struct Met<'a> {
    /// The same for the same symptom, whatever values a remedy repeats.
    pub key: String,
    /// What came of it.
    pub fix: &'a Fix,
    /// The calls that failed so.
    pub failed_calls: usize,
    /// The time spent in them.
    pub duration_ms: u64,
}

impl Fault {
    /// The fault as `met` shows it, in the first of `runs`.
    #[doc(hidden)]
    pub fn new(
        met: Met<'_>,
        [failed_calls, met_by, failed_runs, duration_ms]: [u64; 4],
        runs: &[RunRecord],
    ) -> Self {
        Self {
            symptom: met.fix.symptom.clone(),
            action: met.fix.action.clone(),
            failed_calls,
            runs: met_by,
            failed_runs,
            duration_ms,
            evidence: runs.iter().map(CitedRun::of).collect(),
            key: met.key,
        }
    }
}

/// Each symptom that `run` met, once.
pub fn symptoms_met(run: &RunRecord) -> impl Iterator<Item = Met<'_>> {
    run.costs.iter().filter_map(|&Cost(at, failed_calls, duration_ms)| {
        let fix = run.reflection.fixes.get(at)?;
        Some(Met { key: bare_key(fix), fix, failed_calls, duration_ms })
    })
}
