//! What the reflector made of each of a run's failures.

use seasoned_core::{
    learn::reflect::rules,
    model::record::{FailureRecord, RunRecord, run_key},
};
use serde::Serialize;

use crate::{
    Error, Experience,
    lesson::{Fix, Id, Step, Symptom},
};

/// A stored run's failures.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct RunFailures {
    /// The lesson that the run made or merged into.
    pub lesson: Id,
    /// In the order in which they were first met.
    pub failures: Vec<Failure>,
}

/// One symptom that a run met, with the fix that was drawn or the rule that dropped it.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// What failed.
    pub action: Step,
    /// How it failed.
    pub symptom: Symptom,
    /// How often.
    pub calls: usize,
    /// The fix that was drawn.
    pub fix: Option<Fix>,
    /// The rule by which none was.
    pub dropped_by: Option<Rule>,
    /// The rules that set a later call aside, as no attempt or as no part of the remedy.
    pub rules: Vec<Rule>,
}

/// One of the reflector's rules.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Rule {
    /// Its name, such as `own-mistake`.
    pub name: String,
    /// Why it holds. Empty for a rule that this version no longer has.
    pub reason: &'static str,
}

impl Experience {
    /// The failures of the project's latest run named `run_id`. `None` if there is no such run, or
    /// it is another user's.
    pub async fn failures(&self, run_id: &str) -> Result<Option<RunFailures>, Error> {
        let (caller, store) = self.tenant().await?;
        let run = store.latest_run(run_key(caller.project(), run_id)).await?;
        let is_own =
            |run: &RunRecord| run.user.as_deref().zip(caller.user()).is_none_or(|(a, b)| a == b);
        let run = run.filter(|it| is_own(it) && caller.scopes().contains(&it.scope));
        Ok(run.and_then(|run| Some(RunFailures { lesson: run.lesson?, failures: failures(&run) })))
    }
}

pub(crate) fn failures(run: &RunRecord) -> Vec<Failure> {
    let rule = |name: String| Rule {
        reason: rules::all().find(|it| it.name == name).map_or("", |it| it.reason),
        name,
    };
    let explained =
        |FailureRecord { action, symptom, calls, fix, dropped_by, rules, .. }| Failure {
            fix: fix.and_then(|at: usize| run.reflection.fixes.get(at)).cloned(),
            dropped_by: dropped_by.map(rule),
            rules: rules.into_iter().map(rule).collect(),
            action,
            symptom,
            calls,
        };
    run.failures().into_iter().map(explained).collect()
}
