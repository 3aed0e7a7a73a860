//! Stored runs: one in full, and those that met an error or made a lesson.

use std::collections::BTreeSet;

use seasoned_core::{
    capture::symptom::symptom_key,
    model::{
        entry::{Entry, Kind},
        fix::{Step, Symptom},
        key::{Digest, Id},
        lesson::Lesson,
        record::RunRecord,
    },
};
use seasoned_sanitize::Sanitized;
use seasoned_stats::Fault;
use seasoned_store::Period;

use super::{Inspector, Listed};
use crate::{
    Error, Timestamp,
    explain::{Failure, failures},
    stats::StatsQuery,
};

/// So many of the runs that met an error are on a page.
pub const FAULT_PAGE: usize = 25;
const LATEST: usize = 5;

/// A run, as a list shows it.
pub struct RunSummary {
    /// What [`Inspector::run`] takes.
    pub key: Digest,
    /// When it ran.
    pub at: Timestamp,
    /// What it was asked to do.
    pub task: Sanitized,
    /// The caller's name for its task, or else for the run. Tasks from one template begin alike.
    pub name: Option<Sanitized>,
    /// What its checks say.
    pub passed: Option<bool>,
    /// How many of its calls failed.
    pub failed_calls: usize,
    /// Whether it was shown anything.
    pub memory: Memory,
}

/// Whether a run was shown anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Memory {
    /// It was given a block or a hint.
    Given,
    /// Something matched, but it was in the holdout.
    HeldOut,
    /// Nothing matched, or it never asked.
    Nothing,
}

/// Some runs.
#[derive(Default)]
pub struct Cited {
    /// How many.
    pub count: usize,
    /// The latest few that the caller may read.
    pub latest: Vec<RunSummary>,
}

/// A run, and all that was drawn from it.
pub struct RunDetails {
    /// The run.
    pub summary: RunSummary,
    /// The rest of what is kept of it.
    pub record: RunRecord,
    /// The lesson that it made or merged into.
    pub lesson: Option<Lesson>,
    /// Its failures, those that gave a fix first, each with the id that [`Inspector::fault`] takes.
    pub failures: Vec<(Failure, Id)>,
    /// The playbook's entries that it bears on.
    pub entries: Vec<(Bearing, Entry)>,
}

/// How a run bears on an entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Bearing {
    /// The entry was drawn from it, among others.
    Source,
    /// It was shown the fix, followed it, and never met its error.
    Prevented,
    /// It followed the entry, and that did not work.
    Failed,
    /// It met the fix's error, and was no source of the fix.
    Met,
}

/// An error, and a page of the runs that met it.
pub struct FaultRuns {
    /// How it showed in the first of these runs.
    pub symptom: Symptom,
    /// What failed there.
    pub action: Step,
    /// The failed calls of all the runs that met it.
    pub failed_calls: u64,
    /// How many runs that is.
    pub met_by: u64,
    /// A page of those that the caller may read, newest first, with what failed in each.
    pub runs: Vec<(RunSummary, Step)>,
    /// Whether another page follows.
    pub has_more: bool,
    /// The playbook's entries for it, of any status.
    pub entries: Vec<Entry>,
}

impl RunSummary {
    fn of(run: &RunRecord) -> Self {
        Self {
            key: run.key,
            at: run.at,
            task: run.task.clone(),
            name: run.task_id.clone().or(run.run_id.clone()),
            passed: run.passed(),
            failed_calls: run.failed_calls(),
            memory: Memory::of(run),
        }
    }
}

impl Memory {
    pub(super) fn of(run: &RunRecord) -> Self {
        match run.arm {
            Some(arm) if arm.is_withheld() => Self::HeldOut,
            Some(_) => Self::Given,
            None => Self::Nothing,
        }
    }
}

impl Cited {
    pub(super) fn add(&mut self, run: &RunRecord, reader: &Inspector) {
        self.count += 1;
        if self.latest.len() < LATEST && reader.may_read(run) {
            self.latest.push(RunSummary::of(run));
        }
    }
}

impl Bearing {
    pub(super) fn of(run: &RunRecord, Listed { advice, parts, .. }: &Listed) -> Option<Self> {
        let trials = BTreeSet::from_iter(parts.iter().filter_map(|it| run.trial_of(it)));
        if parts.iter().any(|it| it.entry.scope == run.scope && run.voted_for(it)) {
            Some(Self::Source)
        } else if trials.contains(&false) {
            Some(Self::Failed)
        } else if advice.entry.kind != Kind::Fix {
            None
        } else if parts.iter().any(|it| run.met(it)) {
            Some(Self::Met)
        } else {
            trials.contains(&true).then_some(Self::Prevented)
        }
    }
}

impl Inspector {
    /// The run whose key is written `key`, if the caller may read it.
    pub async fn run(&self, key: &str) -> Result<Option<RunDetails>, Error> {
        let Ok(key) = Digest::try_from(key.to_owned()) else { return Ok(None) };
        let Some(record) = self.store.run(key).await?.filter(|it| self.may_read(it)) else {
            return Ok(None);
        };
        let with_id = |it: Failure| {
            let id = self.symptom_id(&it.symptom, &it.action);
            (it, id)
        };
        let bearing = |it: Listed| Some((Bearing::of(&record, &it)?, it.advice.entry));
        let mut entries = Vec::from_iter(self.entries().await?.into_iter().filter_map(bearing));
        entries.sort_by_key(|it| it.0);
        let mut failures = Vec::from_iter(failures(&record).into_iter().map(with_id));
        failures.sort_by_key(|(it, _)| it.fix.as_ref().is_none_or(|fix| !fix.is_overcome()));
        let mut lessons = self.store.lessons_among(record.lesson.as_slice()).await?;
        self.experience.confine(lessons.iter_mut().collect()).await?;
        Ok(Some(RunDetails {
            summary: RunSummary::of(&record),
            failures,
            lesson: lessons.pop(),
            entries,
            record,
        }))
    }

    /// The latest of the runs that made `lesson` or merged into it.
    pub async fn runs_of(&self, lesson: &Lesson) -> Result<Vec<RunSummary>, Error> {
        Ok(self.summaries(&self.store.latest_runs_of(lesson.id, LATEST).await?))
    }

    /// The id that [`Self::fault`] takes.
    pub fn fault_id(&self, fault: &Fault) -> Id {
        self.symptom_id(&fault.symptom, &fault.action)
    }

    /// The error `id`, with its runs but for the `skipped` latest. `None` if the caller may read
    /// none of those on that page.
    pub async fn fault(&self, id: Id, skipped: usize) -> Result<Option<FaultRuns>, Error> {
        let since = StatsQuery::default().first_day();
        let period = Period { scopes: &self.caller.scopes(), since };
        let user = self.caller.user().filter(|_| self.experience.is_confined);
        let ([failed_calls, met_by, ..], mut runs) =
            self.store.runs_meeting(period, id, user, skipped, FAULT_PAGE + 1).await?;
        let has_more = runs.len() > FAULT_PAGE;
        runs.truncate(FAULT_PAGE);
        let with_failure = |run: &RunRecord| {
            let mut failures = run.failures().into_iter();
            let failure = failures.find(|it| self.symptom_id(&it.symptom, &it.action) == id)?;
            Some((RunSummary::of(run), failure))
        };
        let runs =
            Vec::from_iter(runs.iter().filter(|it| self.may_read(it)).filter_map(with_failure));
        let Some(first) = runs.first().map(|(_, it)| it.clone()) else { return Ok(None) };
        let key = symptom_key(&first.symptom, &first.action);
        let mut entries = self.entries().await?;
        entries.retain(|it| it.parts.iter().any(|part| part.is_for(&key)));
        Ok(Some(FaultRuns {
            symptom: first.symptom,
            action: first.action,
            failed_calls,
            met_by,
            has_more,
            runs: runs.into_iter().map(|(run, it)| (run, it.action)).collect(),
            entries: entries.into_iter().map(|it| it.advice.entry).collect(),
        }))
    }

    pub(super) fn summaries(&self, runs: &[RunRecord]) -> Vec<RunSummary> {
        runs.iter().filter(|it| self.may_read(it)).take(LATEST).map(RunSummary::of).collect()
    }

    fn may_read(&self, run: &RunRecord) -> bool {
        self.caller.scopes().contains(&run.scope) && self.experience.may_read(run.user.as_deref())
    }

    fn symptom_id(&self, symptom: &Symptom, action: &Step) -> Id {
        self.store.symptom_id(&symptom_key(symptom, action))
    }
}
