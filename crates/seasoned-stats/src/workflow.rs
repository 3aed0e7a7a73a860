//! The kinds of task, and how each goes.

use std::collections::{BTreeSet, HashMap};

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    CitedRun, Counts, Group,
    census::{Census, MAX_COUNTED},
    overview::share,
};
use seasoned_core::{
    learn::shape::task_shape,
    model::{
        fix::Step,
        key::{Id, fingerprint},
        lesson::{Lesson, Status},
        record::RunRecord,
        verdict::Verdict,
    },
    recall::search::analyze,
};
use seasoned_sanitize::Sanitized;

/// A recipe is chosen among the lessons of the latest verified runs.
const MAX_RECIPES: usize = 16;

/// One kind of task.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Workflow {
    /// The task, as its latest run put it.
    pub task: Sanitized,
    /// Its runs.
    #[serde(flatten)]
    pub counts: Counts,
    /// Their attempts after the first, in all.
    pub retries: u64,
    /// The mean time that a run spent in its calls, of the runs that reported any.
    pub duration_ms: Option<f64>,
    /// The steps of its most trusted validated lesson.
    pub recipe: Option<Recipe>,
    /// Its latest runs.
    pub evidence: Vec<CitedRun>,
}

/// Steps that are known to work.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Recipe {
    /// The lesson that they are from.
    pub lesson: Id,
    /// The steps, in order.
    pub steps: Vec<Step>,
}

/// A workflow whose runs are still being read.
#[derive(Debug)]
pub(super) struct Tally {
    workflow: Workflow,
    timed_runs: u64,
    call_ms: u64,
    pub lessons: BTreeSet<Id>,
}

/// How many runs each kind of task has.
#[derive(Debug, Default)]
pub(super) struct Kinds {
    census: Census,
    /// Stemming is most of a survey's work, so the second pass reuses the first's.
    wordings: HashMap<Id, u64>,
}

impl Kinds {
    /// Counts the kinds that `run` may turn out to be of.
    pub fn add(&mut self, run: &RunRecord) {
        let wording = wording(run);
        run.task_id.iter().map(fingerprint).chain([wording]).for_each(|it| self.census.add(it));
        if self.wordings.len() < MAX_COUNTED {
            self.wordings.insert(Id::of(run.key), wording);
        }
    }

    /// The kind of `run`, and its count. A `task_id` that recurs names a kind. One that does not
    /// is a ticket, and the words decide.
    pub fn of(&self, run: &RunRecord) -> (u64, u32) {
        let named = run.task_id.as_ref().map(fingerprint).filter(|&it| self.census.count(it) > 1);
        let known = || self.wordings.get(&Id::of(run.key)).copied();
        let kind = named.or_else(known).unwrap_or_else(|| wording(run));
        (kind, self.census.count(kind))
    }
}

fn wording(run: &RunRecord) -> u64 {
    let shape = task_shape(&run.task, &[]);
    let words = BTreeSet::from_iter(analyze(&shape));
    fingerprint((words.is_empty().then_some(shape), words))
}

impl Tally {
    pub fn new(run: &RunRecord) -> Self {
        let workflow = Workflow {
            task: run.task.clone(),
            counts: Counts::default(),
            retries: 0,
            duration_ms: None,
            recipe: None,
            evidence: Vec::new(),
        };
        Self { workflow, timed_runs: 0, call_ms: 0, lessons: BTreeSet::new() }
    }

    pub fn add(&mut self, run: &RunRecord, with_verdict: bool) {
        let passed = run.passed().filter(|_| with_verdict);
        self.workflow.counts.add(&Group {
            runs: 1,
            passed: (passed == Some(true)).into(),
            failed: (passed == Some(false)).into(),
            failed_calls: run.failed_calls() as u64,
            ..Group::default()
        });
        self.workflow.retries += run.tally.attempts.saturating_sub(1) as u64;
        self.timed_runs += u64::from(run.tally.call_ms > 0);
        self.call_ms = self.call_ms.saturating_add(run.tally.call_ms);
        super::cite(run, &mut self.workflow.evidence);
        if matches!(run.verdict(), Verdict::Verified(_)) && self.lessons.len() < MAX_RECIPES {
            self.lessons.extend(run.lesson);
        }
    }

    pub fn finish(&self, lessons: &[Lesson]) -> Workflow {
        let own = lessons.iter().filter(|it| self.lessons.contains(&it.id));
        let standing =
            |it: &Lesson| (it.confidence(), it.occurrences, it.strength, it.verified_at, it.id);
        let best = own
            .filter(|it| it.status == Status::Validated && !it.steps.is_empty())
            .reduce(|best, it| if standing(it) > standing(best) { it } else { best });
        Workflow {
            duration_ms: share(self.call_ms, self.timed_runs),
            recipe: best.map(|it| Recipe { lesson: it.id, steps: it.steps.clone() }),
            ..self.workflow.clone()
        }
    }
}
