//! What a verified run does to the lesson that it merges into.
//!
//! Runs with the same fixes bear one another out. Without fixes a lesson is its steps, so a run that
//! took others either replaces them or is only counted: it never vouches for what it did not do.

use super::Ledger;
use crate::{
    learn::shape::task_shape,
    model::{
        confidence::{Feedback, TrackRecord},
        environment::{agreement, widen},
        event::{Actor, Change},
        fix::{Fix, Step},
        key::Id,
        lesson::{Basis, Lesson, Status},
        record::RunRecord,
        unknown,
        verdict::{Verdict, Verified},
    },
};

const MAX_PITFALLS: usize = 8;

impl Ledger {
    /// A lesson for the run's own task that it followed, and that spared it every failure.
    pub(super) fn followed_lesson(&self, run: &RunRecord) -> Option<Id> {
        if run.reflection.fixes.iter().any(Fix::is_overcome) {
            return None;
        }
        let is_its_task = |it: &&Lesson| {
            it.scope == run.scope
                && task_shape(&it.task, &it.steps) == task_shape(&run.task, &run.reflection.steps)
        };
        let supported = run.delivered.iter().filter(|it| it.feedback == Feedback::Supported);
        supported.filter_map(|it| self.lesson(it.lesson)).find(is_its_task).map(|it| it.id)
    }

    pub(super) fn merge(&mut self, id: Id, run: &RunRecord, proof: Verified, actor: &Actor) {
        let mut vouches = false;
        self.amend(id, Change::Merged, actor, |lesson| vouches = absorb(lesson, run));
        // An approval or an import is no new evidence that it works.
        let is_evidence = matches!(run.basis, Basis::Checked | Basis::Asserted)
            && !says(run, id, Feedback::Contradicted);
        if self.status(id) == Some(Status::Retired) && vouches && is_evidence {
            self.amend(id, Change::Revived, actor, |lesson| {
                lesson.status = Status::Validated;
                lesson.evidence = TrackRecord::first(proof);
            });
        }
    }
}

/// Counts `run` into `lesson`, and tells whether it vouches for what the lesson now says.
pub(super) fn absorb(lesson: &mut Lesson, run: &RunRecord) -> bool {
    lesson.occurrences = lesson.occurrences.saturating_add(1);
    lesson.intent = lesson.intent.take().or(run.intent.clone());
    let is_same_system = agreement(&lesson.preconditions, &run.environment).is_some();
    let bears_out = lesson.fixes.iter().any(Fix::is_overcome)
        || has_steps_of(lesson, run)
        || says(run, lesson.id, Feedback::Supported);
    let replaces = !bears_out && gives_way(lesson, run, is_same_system);
    if bears_out {
        confirm(lesson, run);
    } else if replaces {
        replace(lesson, run);
    }
    if bears_out || replaces || is_same_system {
        gather_pitfalls(lesson, run);
    }
    bears_out || replaces
}

pub(super) fn has_steps_of(lesson: &Lesson, run: &RunRecord) -> bool {
    lesson.steps.iter().map(Step::identity).eq(run.reflection.steps.iter().map(Step::identity))
}

fn says(run: &RunRecord, lesson: Id, feedback: Feedback) -> bool {
    run.delivered.iter().any(|it| it.lesson == lesson && it.feedback == feedback)
}

/// The latest way of doing a task is the likeliest to work, unless runs are following the old one.
fn gives_way(lesson: &Lesson, run: &RunRecord, is_same_system: bool) -> bool {
    let is_followed = lesson.evidence.supports > 1 && lesson.evidence.streak == 0;
    let is_latest = lesson.verified_at <= Some(run.at);
    let is_better = run.reflection.strength > lesson.strength
        || run.reflection.strength == lesson.strength && is_latest && !is_followed;
    match lesson.status {
        _ if run.reflection.steps.is_empty() => false,
        Status::Revoked => false,
        Status::Retired => true,
        _ => is_same_system && is_better,
    }
}

fn confirm(lesson: &mut Lesson, run: &RunRecord) {
    lesson.verified_at = lesson.verified_at.max(Some(run.at));
    widen(&mut lesson.preconditions, &run.environment);
    if run.reflection.strength > lesson.strength {
        lesson.strength = run.reflection.strength;
        lesson.steps.clone_from(&run.reflection.steps);
        // It explained the steps that have just been replaced.
        lesson.model_written = None;
        lesson.unknown.retain(|pointer, _| !pointer.starts_with("/steps/"));
    }
}

/// The checks, preconditions and confidence were those of the old steps, and go with them.
fn replace(lesson: &mut Lesson, run: &RunRecord) {
    let old = std::mem::replace(lesson, Lesson::of(run, lesson.id, lesson.created_at));
    (lesson.status, lesson.occurrences, lesson.fixes) = (old.status, old.occurrences, old.fixes);
    lesson.unknown = old.unknown;
    lesson.unknown.retain(|key, _| !unknown::is_nested(key) || key.starts_with("/fixes/"));
    lesson.verified_at = Some(run.at);
    if let Verdict::Verified(proof) = run.verdict() {
        lesson.evidence = TrackRecord::first(proof);
    }
}

fn gather_pitfalls(lesson: &mut Lesson, run: &RunRecord) {
    for pitfall in run.reflection.fixes.iter().filter(|fix| !fix.is_overcome()) {
        let is_known = lesson.fixes.iter().any(|fix| fix.symptom == pitfall.symptom);
        let pitfalls = lesson.fixes.iter().filter(|fix| !fix.is_overcome()).count();
        if !is_known && pitfalls < MAX_PITFALLS {
            lesson.fixes.push(pitfall.clone());
        }
    }
}
