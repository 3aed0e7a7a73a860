//! What each symptom cost a run, and the symptoms that keep costing.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::CitedRun;
use seasoned_core::{
    capture::symptom::{key_of, symptom_key},
    model::{
        fix::{Step, Symptom},
        record::{FailureRecord, RunRecord},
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
pub struct Met {
    /// The same for the same symptom, whatever values a remedy repeats.
    pub key: String,
    /// The key of its fix, if the remedy repeats a value of the error.
    pub pinned_key: Option<String>,
    /// What failed, and what that cost.
    pub failure: FailureRecord,
}

impl Fault {
    /// The fault as `met` shows it, in the first of `runs`.
    #[doc(hidden)]
    pub fn new(
        met: Met,
        [failed_calls, met_by, failed_runs, duration_ms]: [u64; 4],
        runs: &[RunRecord],
    ) -> Self {
        Self {
            symptom: met.failure.symptom,
            action: met.failure.action,
            failed_calls,
            runs: met_by,
            failed_runs,
            duration_ms,
            evidence: runs.iter().map(CitedRun::of).collect(),
            key: met.key,
        }
    }
}

/// Each symptom that `run` met, once, whether or not it taught anything.
pub fn symptoms_met(run: &RunRecord) -> Vec<Met> {
    let mut all = BTreeMap::<String, Met>::new();
    for failure in run.failures().into_iter().filter(|it| it.calls > 0) {
        let key = symptom_key(&failure.symptom, &failure.action);
        let fix = failure.fix.and_then(|at| run.reflection.fixes.get(at));
        let pinned_key = fix.map(key_of).filter(|pinned| *pinned != key);
        match all.get_mut(&key) {
            Some(met) => {
                met.failure.calls += failure.calls;
                met.failure.duration_ms += failure.duration_ms;
                met.pinned_key = met.pinned_key.take().or(pinned_key);
            }
            None => _ = all.insert(key.clone(), Met { key, pinned_key, failure }),
        }
    }
    all.into_values().collect()
}
