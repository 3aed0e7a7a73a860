//! What the stored runs add up to: whether memory helps, and what recurs.

mod benefit;
mod census;
mod code;
mod fault;
mod finding;
mod interval;
mod overview;
mod pattern;
mod survey;
mod workflow;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

pub use self::{
    benefit::{Benefit, Comparison},
    code::{CodeFinding, CodeKind, CodeReport, Place},
    fault::{Fault, Met, symptoms_met},
    finding::{Finding, matching},
    interval::Estimate,
    overview::{Counts, Day, Group, Overview, day_number},
    pattern::Pattern,
    survey::{FirstPass, SecondPass},
    workflow::{Recipe, Workflow},
};
use seasoned_core::model::{
    advice::Mistakes,
    entry::{self, Entry},
    key::Id,
    record::RunRecord,
};
use seasoned_sanitize::Sanitized;

/// How many runs a workflow, a fault or a pattern cites.
pub const CITED_RUNS: usize = 3;
const CITED_TASK_CHARS: usize = 240;

/// Whether memory helps a project, and what recurs in it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stats {
    /// The counts, the benefit and the faults.
    #[serde(flatten)]
    pub overview: Overview,
    /// The playbook's fixes, the most often met first, over the project's whole history.
    pub playbook: Vec<EntryStats>,
    /// The kinds of task, the most frequent first.
    pub workflows: Vec<Workflow>,
    /// The recurring sequences of steps, the most frequent first.
    pub patterns: Vec<Pattern>,
    /// What was found in harvested code: duplicates, then motifs, the most widespread first.
    pub code: Vec<CodeFinding>,
}

impl Stats {
    #[doc(hidden)]
    pub fn new(
        overview: Overview,
        playbook: Vec<EntryStats>,
        (workflows, patterns): (Vec<Workflow>, Vec<Pattern>),
        code: Vec<CodeFinding>,
    ) -> Self {
        Self { overview, playbook, workflows, patterns, code }
    }
}

/// A fix of the playbook, and the mistakes before and since it became active.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EntryStats {
    /// The entry's id.
    pub id: Id,
    /// Its status now.
    pub status: entry::Status,
    /// Its line in a block.
    pub text: Sanitized,
    /// How often its symptoms were met.
    #[serde(flatten)]
    pub mistakes: Mistakes,
}

impl EntryStats {
    #[doc(hidden)]
    pub fn new(Entry { id, status, text, .. }: Entry, mistakes: Mistakes) -> Self {
        Self { id, status, text, mistakes }
    }
}

/// A run, as evidence.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CitedRun {
    /// The caller's name for it.
    pub run_id: Option<Sanitized>,
    /// Where it can be looked up.
    pub source: Option<Sanitized>,
    /// The lesson that it made or merged into.
    pub lesson: Option<Id>,
    /// The beginning of its task.
    pub task: Sanitized,
    /// When it ran.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// Whose run it was.
    #[serde(skip)]
    #[doc(hidden)]
    pub user: Option<String>,
}

/// By what can be looked up: `https://ci.example/4812 (lesson 3fa9c1d2)`, or else `ci-4812`.
impl std::fmt::Display for CitedRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let lesson = self.lesson.map(Id::short).unwrap_or_default();
        match (&self.run_id, &self.source) {
            (_, Some(source)) => write!(f, "{source} (lesson {lesson})"),
            (Some(run_id), None) => write!(f, "{run_id}"),
            (None, None) => {
                write!(f, "a run of lesson {lesson} on {}", self.at.strftime("%Y-%m-%d"))
            }
        }
    }
}

impl CitedRun {
    #[doc(hidden)]
    pub fn of(run: &RunRecord) -> Self {
        Self {
            run_id: run.run_id.clone(),
            source: run.source.clone(),
            lesson: run.lesson,
            task: run.task.truncated(CITED_TASK_CHARS),
            at: run.at,
            user: run.user.clone(),
        }
    }
}

/// Runs come newest first, so the newest are cited.
fn cite(run: &RunRecord, evidence: &mut Vec<CitedRun>) {
    evidence.extend((evidence.len() < CITED_RUNS).then(|| CitedRun::of(run)));
}
