//! A reported run, sanitized and reflected on, on its way to the ledger.

use std::collections::HashMap;

use jiff::Timestamp;
use seasoned_sanitize::Sanitizer;

use crate::{
    capture::{
        call::{Call, Capture},
        symptom::bare_key,
        text::{sanitize_environment, sanitize_name, sanitize_task},
    },
    learn::{
        playbook::{self, Trace},
        reflect::{reflect_on, timeline::timeline},
    },
    model::{
        advice::Advice,
        delivery::Arm,
        fix::Fix,
        identity::Scope,
        key::{Digest, Id},
        lesson::{Basis, CheckResult},
        record::{Cost, RunRecord, Tally, run_key},
        run::RunDocument,
        verdict::Verdict,
        vote::Contribution,
    },
};

/// A sanitized run on its way to the ledger.
#[derive(Debug, Clone)]
pub struct Submission {
    pub(crate) record: RunRecord,
    pub(crate) merge_key: Digest,
    /// Needed only to tell whether the run followed what it was shown.
    pub(crate) calls: Vec<Call>,
    pub(crate) trace: Trace,
    /// Lessons, and pools of the playbook.
    pub(crate) shown: Vec<Id>,
}

/// What a run document does not say about itself.
#[derive(Debug, Clone)]
pub struct Origin {
    /// Where its lesson goes.
    pub scope: Scope,
    /// Whose run it is.
    pub user: Option<String>,
    /// How its checks' results are known.
    pub basis: Basis,
    /// Whether, with no checks, it is a draft for a person to review.
    pub for_review: bool,
    /// Tells this form of the run from any other.
    pub content: Digest,
    /// The lessons that it was shown.
    pub shown: Vec<Id>,
    /// Its arm, if anything matched it.
    pub arm: Option<Arm>,
    /// Stands in for a missing `started_at`.
    pub now: Timestamp,
}

impl Submission {
    /// Sanitizes `run` and reflects on `calls`, which stand for its attempts' calls.
    ///
    /// `None` if nothing is left of the task once recalled blocks are removed from it.
    pub fn new(
        run: &RunDocument,
        mut calls: Vec<Call>,
        origin: Origin,
        sanitizer: &Sanitizer,
        capture: &Capture,
    ) -> Option<Self> {
        let task = Some(sanitize_task(sanitizer, &run.task)).filter(|task| !task.is_empty())?;
        let name = |text: &str| sanitize_name(sanitizer, text);
        let tally = Tally {
            attempts: run.attempts.len(),
            calls: calls.len(),
            failed_calls: calls.iter().filter(|call| call.failed()).count(),
            call_ms: calls.iter().filter_map(Call::duration_ms).sum::<f64>() as u64,
        };
        // A run that was held out says nothing about any lesson.
        let shown =
            if origin.arm.is_some_and(Arm::is_withheld) { Vec::new() } else { origin.shown };
        let own_calls = if shown.is_empty() { Vec::new() } else { calls.clone() };
        let passed = run.checks.iter().filter(|check| check.passed == Some(true));
        calls.extend(passed.filter_map(|c| c.command.as_deref()).map(|c| capture.passed_check(c)));

        let reported = run.checks.iter().map(|check| (&check.name, check.passed));
        let missing = run
            .required_checks
            .iter()
            .filter(|required| run.checks.iter().all(|check| check.name != **required));
        let checks = reported.chain(missing.map(|required| (required, None)));

        let timeline = timeline(&calls);
        let reflection = reflect_on(&timeline);
        let votes = playbook::of_calls(&timeline, &reflection);
        let has_trials = !votes.is_empty() || !shown.is_empty();
        let trace = if has_trials { Trace::of(&timeline) } else { Trace::default() };
        let record = RunRecord {
            key: match &run.run_id {
                Some(run_id) => run_key(&origin.scope.project, run_id),
                None => {
                    let owner = [origin.user.as_deref().unwrap_or_default()];
                    let place = origin.scope.parts().into_iter().chain(owner).map(str::as_bytes);
                    Digest::of(place.chain([&origin.content.0[..]]))
                }
            },
            seen: vec![origin.content],
            lesson: None,
            scope: origin.scope,
            user: origin.user,
            at: run.started_at.map_or(origin.now, |at| at.min(origin.now)),
            run_id: run.run_id.as_deref().map(name),
            task,
            task_id: run.task_id.as_deref().map(name),
            source: run.source.as_deref().map(name),
            environment: sanitize_environment(sanitizer, &run.environment),
            basis: origin.basis,
            for_review: origin.for_review,
            checks: checks
                .map(|(check, passed)| CheckResult { name: name(check), passed })
                .collect(),
            costs: costs(&reflection.fixes, &calls),
            reflection,
            tally,
            delivered: Vec::new(),
            arm: origin.arm,
            playbook: Some(Contribution { votes, ..Contribution::default() }),
        };
        Some(Self { merge_key: record.merge_key(), record, calls: own_calls, trace, shown })
    }

    /// What the run's checks add up to.
    pub fn verdict(&self) -> Verdict {
        self.record.verdict()
    }

    /// Whether the run did what `advice` says.
    pub fn follows(&self, advice: &Advice) -> bool {
        self.trace.follows(advice)
    }

    /// How many redactions the kept text has.
    pub fn redactions(&self) -> usize {
        let RunRecord { task, environment, reflection, .. } = &self.record;
        let steps = reflection.steps.iter().map(|step| &step.text);
        let symptoms = reflection.fixes.iter().filter_map(|fix| fix.symptom.line.as_ref());
        let texts = [task].into_iter().chain(environment.values()).chain(steps).chain(symptoms);
        texts.map(|text| seasoned_sanitize::redactions(text)).sum()
    }
}

/// One cost for each symptom of `fixes`.
fn costs(fixes: &[Fix], calls: &[Call]) -> Vec<Cost> {
    let mut spent = HashMap::<_, (usize, f64)>::new();
    for call in calls {
        if let Some(fault) = call.fault() {
            let (calls, ms) = spent.entry(fault.key()).or_default();
            *calls += 1;
            *ms += call.duration_ms().unwrap_or_default();
        }
    }
    let cost = |(at, fix)| {
        let (calls, ms) = spent.remove(bare_key(fix).as_str())?;
        // So that no sum of them can overflow.
        Some(Cost(at, calls, u64::from(ms as u32)))
    };
    fixes.iter().enumerate().filter_map(cost).collect()
}
