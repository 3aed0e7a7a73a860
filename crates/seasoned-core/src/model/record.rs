//! A run as it is kept: sanitized, reflected on, and without its tool results.

use jiff::Timestamp;
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use crate::model::{
    advice::Advice,
    confidence::{Feedback, TrackRecord, Usage},
    delivery::Arm,
    environment::{self, Environment, Preconditions},
    fix::{Fix, Step, Strength, Symptom},
    identity::Scope,
    key::{Digest, Id},
    lesson::{Basis, CheckResult, Lesson, Status},
    unknown::Unknown,
    verdict::{Verdict, judge},
    vote::{Contribution, Vote},
};

/// One run's contribution to a lesson. Erasing its user removes it, and rebuilds the lesson.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunRecord {
    /// Names the run within its tenant.
    pub key: Digest,
    /// The digest of each form in which the run has come.
    pub(crate) seen: Vec<Digest>,
    /// The lesson that it made or merged into, once the ledger has taken it.
    pub lesson: Option<Id>,
    /// Where its lesson lives.
    pub scope: Scope,
    /// Whose run it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user: Option<String>,
    /// When it ran.
    pub at: Timestamp,
    /// The caller's name for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_id: Option<Sanitized>,
    /// What the agent was asked to do.
    pub task: Sanitized,
    /// The caller's label for the task, which is safe to share.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub intent: Option<Sanitized>,
    /// The caller's name for the task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task_id: Option<Sanitized>,
    /// Where it can be looked up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Sanitized>,
    #[serde(default, skip_serializing_if = "Environment::is_empty")]
    pub(crate) environment: Environment,
    pub(crate) basis: Basis,
    /// With no checks, its lesson is a draft instead of quarantined.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) for_review: bool,
    /// It was reported by a caller that may not verify runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_untrusted: bool,
    pub(crate) checks: Vec<CheckResult>,
    /// What it teaches.
    pub reflection: Reflection,
    /// Its size.
    pub tally: Tally,
    /// Each of its failures, and what came of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) failures: Vec<FailureRecord>,
    /// Format 1 has these in place of `failures`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) costs: Vec<Cost>,
    /// A digest of its calls, which tells the same run grown longer from another under its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) calls_digest: Option<Digest>,
    /// The latest other run that was given its name. A verdict for the name is that run's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) rerun: Option<Digest>,
    /// The lessons that it was shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub delivered: Vec<Delivered>,
    /// Its arm, if anything matched it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arm: Option<Arm>,
    /// Its part in the playbook. Absent until it has been pooled.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) playbook: Option<Contribution>,
}

/// The size of a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// Its tries at the task.
    pub attempts: usize,
    /// Its tool calls.
    pub calls: usize,
    /// Those that failed.
    pub failed_calls: usize,
    /// The time spent in them all, where it was reported.
    pub call_ms: u64,
}

/// A lesson that a run was shown, and what came of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Delivered {
    /// The lesson.
    pub lesson: Id,
    pub(crate) usage: Usage,
    /// What the run says about it.
    pub feedback: Feedback,
}

impl RunRecord {
    /// Whether it happened here. An imported lesson is no run.
    pub fn counts_in_stats(&self) -> bool {
        self.basis != Basis::Imported
    }

    /// What its checks say. An approval is none: only the runs that went well are approved.
    pub fn passed(&self) -> Option<bool> {
        match self.verdict() {
            Verdict::Verified(_) if self.basis != Basis::Approved => Some(true),
            Verdict::Failed => Some(false),
            _ => None,
        }
    }

    /// Whether there is only an untrusted caller's word for it. Until it has a verdict it can
    /// propose advice, but says nothing for or against the advice that there is.
    pub(crate) fn is_unconfirmed(&self) -> bool {
        self.is_untrusted && self.verdict() == Verdict::Unverified
    }

    /// Each of its failures. A run from format 1 has only those that gave a fix.
    pub fn failures(&self) -> Vec<FailureRecord> {
        let of_cost = |&Cost(at, calls, duration_ms): &Cost| {
            let Fix { action, symptom, .. } = self.reflection.fixes.get(at)?.clone();
            Some(FailureRecord {
                action,
                symptom,
                calls,
                duration_ms,
                fix: Some(at),
                dropped_by: None,
                rules: Vec::new(),
            })
        };
        self.failures.iter().cloned().chain(self.costs.iter().filter_map(of_cost)).collect()
    }

    /// Whether the playbook's counts have it. They leave out a revoked or an unconfirmed run.
    pub fn counts_in_playbook(&self) -> bool {
        self.playbook.as_ref().and_then(|it| it.counted).is_some_and(|it| !it.is_unconfirmed)
    }

    /// Whether it met the symptom of a fix, or had occasion for a recipe.
    pub fn met(&self, advice: &Advice) -> bool {
        self.votes_on(advice).next().is_some()
    }

    /// Whether it did what `advice` says, and so is one of the runs that the advice was drawn from.
    pub fn voted_for(&self, advice: &Advice) -> bool {
        let has_all = |vote: &Vote| advice.keys.iter().all(|key| vote.keys().contains(key));
        self.votes_on(advice).any(has_all)
    }

    /// Whether following `advice` worked, if the run did. A run that never [met](Self::met) the
    /// symptom has an answer only if it was shown the advice.
    pub fn trial_of(&self, advice: &Advice) -> Option<bool> {
        let mut trials = self.playbook.iter().flat_map(|it| &it.trials);
        trials.find(|it| it.pool == advice.pool && it.keys == advice.keys).map(|it| it.worked)
    }

    /// The topics that it met, and the pools of the entries that it followed. It bears on no other
    /// advice than theirs.
    pub fn topics_and_pools(&self) -> impl Iterator<Item = Id> {
        self.playbook.iter().flat_map(|Contribution { votes, trials, .. }| {
            votes.iter().map(|it| it.topic.id).chain(trials.iter().map(|it| it.pool))
        })
    }

    fn votes_on(&self, advice: &Advice) -> impl Iterator<Item = &Vote> {
        self.playbook.iter().flat_map(|it| &it.votes).filter(|it| it.topic.id == advice.topic)
    }

    /// The key of the latest other run that was given its name.
    pub fn rerun(&self) -> Option<Digest> {
        self.rerun
    }

    /// How many of its calls failed.
    pub fn failed_calls(&self) -> usize {
        self.tally.failed_calls
    }

    /// What its checks add up to.
    pub fn verdict(&self) -> Verdict {
        judge(self.checks.iter().map(|check| check.passed))
    }
}

/// The key of the run that a project calls `run_id`.
pub fn run_key(project: &str, run_id: &str) -> Digest {
    Digest::of([project, run_id])
}

/// A symptom that a run met, and what the reflector made of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FailureRecord {
    /// What failed.
    pub action: Step,
    /// How it failed.
    pub symptom: Symptom,
    /// How often.
    pub calls: usize,
    /// The time spent in those calls, where it was reported.
    pub duration_ms: u64,
    /// The place among the run's fixes of the one that was drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<usize>,
    /// The rule by which none was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dropped_by: Option<String>,
    /// The rules that set a later call aside, as no attempt or as no part of the remedy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
}

/// What the symptom of one of a run's fixes cost it: the fix's place, calls and milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cost(usize, usize, u64);

impl Lesson {
    /// What `run` alone teaches. It is quarantined until the ledger says otherwise.
    pub(crate) fn of(run: &RunRecord, id: Id, now: Timestamp) -> Self {
        let mut preconditions = Preconditions::new();
        environment::widen(&mut preconditions, &run.environment);
        Self {
            version: 1,
            id,
            status: Status::Quarantined,
            scope: run.scope.clone(),
            task: run.task.clone(),
            intent: run.intent.clone(),
            task_id: run.task_id.clone(),
            run_id: run.run_id.clone(),
            source: run.source.clone(),
            basis: run.basis,
            original_basis: None,
            checks: run.checks.clone(),
            preconditions,
            steps: run.reflection.steps.clone(),
            fixes: run.reflection.fixes.clone(),
            model_written: None,
            strength: run.reflection.strength,
            evidence: TrackRecord::default(),
            occurrences: 1,
            created_at: now,
            updated_at: now,
            verified_at: None,
            unknown: Unknown::new(),
        }
    }
}

/// What a run teaches.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reflection {
    /// What a next agent should do: the changes that worked, then the final action.
    pub steps: Vec<Step>,
    /// The failures that were overcome, in the order in which they were met, then the pitfalls.
    pub fixes: Vec<Fix>,
    /// How much the run proves.
    pub strength: Strength,
}
