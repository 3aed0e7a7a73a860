//! A lesson on its way between stores: its record, with the runs behind it.

mod entry;
mod outgoing;
mod resanitize;

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::{
    entry::IncomingEntry,
    outgoing::{LINE_BYTES, Outgoing, json_bytes},
};
use crate::{
    learn::{shape, submission::Submission},
    model::{
        confidence::TrackRecord,
        identity::{InvalidIdentity, Scope, check_name},
        input::InvalidInput,
        key::{Digest, Id},
        lesson::{Basis, Lesson, Status},
        record::{Reflection, RunRecord, Tally, run_key},
        unknown,
    },
};
use seasoned_sanitize::Sanitizer;

/// `lesson` as a store keeps it, which reads back with every field that this build does not know.
pub fn stored(lesson: &Lesson) -> impl Serialize {
    #[derive(Serialize)]
    struct Stored<'a> {
        #[serde(flatten)]
        lesson: &'a Lesson,
        #[serde(flatten)]
        nested: BTreeMap<&'a String, &'a Value>,
    }
    let nested = lesson.unknown.iter().filter(|(key, _)| unknown::is_nested(key)).collect();
    Stored { lesson, nested }
}

/// A record from elsewhere, sanitized again. What it says of itself is still only a claim.
#[derive(Debug, Clone)]
pub struct Incoming {
    pub(crate) lesson: Lesson,
    pub(crate) runs: Vec<RunRecord>,
    pub(crate) merge_key: Digest,
    /// Which of the lesson's lines it is, from 1. `None` if it has all the runs.
    part: Option<u64>,
}

/// What another system had decided about a run.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    /// The status nearest to theirs.
    pub status: Status,
    /// Runs in which it held.
    pub supports: u32,
    /// Runs in which it did not.
    pub contradictions: u32,
    /// When it last changed.
    pub updated_at: Timestamp,
}

impl Incoming {
    /// Reads a record that has passed the schema.
    pub fn read(mut record: Value, sanitizer: &Sanitizer) -> Result<Self, InvalidInput> {
        let mut take = |field| record.as_object_mut().and_then(|fields| fields.remove(field));
        let (runs, part) = (take("runs"), take(outgoing::PART));
        let part = Option::deserialize(part.unwrap_or_default())
            .map_err(|_| InvalidInput::new(format!("/{}", outgoing::PART), "is not a count"))?;
        let lesson = resanitize::lesson(&record, sanitizer)?;
        let runs = Option::<Vec<Value>>::deserialize(runs.unwrap_or_default())
            .map_err(|_| InvalidInput::new("/runs", "is not a list"))?;
        let run = |(at, run)| {
            resanitize::run(run, sanitizer).ok_or_else(|| {
                InvalidInput::new(format!("/runs/{at}"), "is not a run as export writes it")
            })
        };
        let runs = runs.iter().flatten().enumerate().map(run).collect::<Result<_, _>>()?;
        Ok(Self { part, ..Self::new(lesson, runs)? })
    }

    /// The record of a run that another system had kept.
    pub fn of_run(submission: Submission, standing: Standing) -> Result<Self, InvalidInput> {
        let run = submission.record;
        let Standing { status, supports, contradictions, updated_at } = standing;
        let lesson = Lesson {
            status,
            evidence: TrackRecord { supports, contradictions, streak: 0 },
            updated_at,
            verified_at: run.is_verified().then_some(run.at),
            ..Lesson::of(&run, Id::of(run.key), run.at)
        };
        Self::new(lesson, vec![run])
    }

    /// The lesson, as the record has it.
    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// Whether it only brings more runs of a lesson that an earlier line began.
    pub fn is_continuation(&self) -> bool {
        self.part > Some(1)
    }

    /// Files it under `project`, whatever the record says.
    pub fn move_to(&mut self, project: &str) {
        if self.lesson.scope.project == project {
            return;
        }
        self.lesson.scope.project = project.into();
        self.merge_key = shape::merge_key(&self.lesson);
        for run in &mut self.runs {
            run.key = match &run.run_id {
                Some(run_id) => run_key(project, run_id),
                None => Digest::of([project.as_bytes(), &run.key.0]),
            };
            // The lessons that these runs were shown are in the project that they came from.
            run.delivered.clear();
        }
    }

    /// Its own id, and the one it gets where another lesson has that.
    pub(crate) fn ids(&self) -> [Id; 2] {
        let id = self.lesson.id;
        [id, Id::of(Digest::of([&id.0.to_be_bytes()[..], &self.merge_key.0]))]
    }

    /// The lesson without what other users' runs added to it, which one run could not stand for.
    pub(crate) fn of_its_author(&self) -> Lesson {
        let lesson = self.lesson.clone();
        // Runs on other lines may be anyone's.
        let is_mixed = |author: &&RunRecord| {
            self.part.is_some() || self.runs.iter().any(|run| run.user != author.user)
        };
        let Some(author) = self.author().filter(is_mixed) else { return lesson };
        let Lesson { task, task_id, run_id, source, preconditions, steps, fixes, strength, .. } =
            Lesson::of(author, lesson.id, author.at);
        let lesson = match author.run_id == lesson.run_id {
            true => lesson,
            false => Lesson { task, task_id, run_id, source, ..lesson },
        };
        Lesson { preconditions, steps, fixes, strength, model_written: None, ..lesson }
    }

    fn author(&self) -> Option<&RunRecord> {
        self.runs.iter().find(|run| run.run_id == self.lesson.run_id).or(self.runs.first())
    }

    /// One run that stands for all of the lesson's, so that it can be approved and erased.
    pub(crate) fn stand_in(&self, lesson: &Lesson, importer: Option<&str>) -> RunRecord {
        let author = self.author().and_then(|run| run.user.as_deref());
        let first_values = (lesson.preconditions.iter())
            .filter_map(|(name, values)| Some((name.clone(), values.first()?.clone())));
        let is_draft = lesson.status == Status::Draft;
        RunRecord {
            key: self.stand_in_key(),
            seen: Vec::new(),
            lesson: Some(lesson.id),
            scope: lesson.scope.clone(),
            user: lesson.scope.user.as_deref().or(author).or(importer).map(Into::into),
            at: lesson.verified_at.unwrap_or(lesson.created_at),
            run_id: lesson.run_id.clone(),
            task: lesson.task.clone(),
            task_id: lesson.task_id.clone(),
            source: lesson.source.clone(),
            environment: first_values.collect(),
            basis: Basis::Imported,
            for_review: is_draft,
            is_untrusted: false,
            checks: if lesson.verified_at.is_some() { lesson.checks.clone() } else { Vec::new() },
            reflection: Reflection {
                steps: lesson.steps.clone(),
                fixes: lesson.fixes.clone(),
                strength: lesson.strength,
            },
            tally: Tally::default(),
            delivered: Vec::new(),
            arm: None,
            failures: Vec::new(),
            costs: Vec::new(),
            calls_digest: None,
            rerun: None,
            intent: lesson.intent.clone(),
            playbook: None,
        }
    }

    /// The keys under which a store would know that it has this record's runs.
    pub(crate) fn run_keys(&self) -> impl Iterator<Item = Digest> {
        self.runs.iter().map(|run| run.key).chain([self.stand_in_key()])
    }

    pub(crate) fn stand_in_key(&self) -> Digest {
        Digest::of([&b"import"[..], &self.ids()[1].0.to_be_bytes()])
    }

    fn new(lesson: Lesson, runs: Vec<RunRecord>) -> Result<Self, InvalidInput> {
        check_scope(&lesson.scope, runs.iter().map(|run| &run.user))?;
        Ok(Self { merge_key: shape::merge_key(&lesson), lesson, runs, part: None })
    }
}

/// Refuses a name that no caller could have.
fn check_scope<'a>(
    scope: &'a Scope,
    users: impl IntoIterator<Item = &'a Option<String>>,
) -> Result<(), InvalidInput> {
    let Scope { project, team, agent, user } = scope;
    let flaw = |error: InvalidIdentity| InvalidInput::new("/scope", error);
    check_name("project", project).map_err(flaw)?;
    let users = users.into_iter().map(|user| ("user", user));
    for (field, name) in [("team", team), ("agent", agent), ("user", user)].into_iter().chain(users)
    {
        name.as_deref().map_or(Ok(()), |name| check_name(field, name)).map_err(flaw)?;
    }
    Ok(())
}
