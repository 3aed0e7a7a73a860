//! What people do to lessons: sign off, approve, revoke, delete and erase.

use std::cmp::Reverse;

use super::{
    Learned, Ledger, Outcome,
    merge::{absorb, has_steps_of},
    playbook::Count,
};
use crate::{
    learn::shape,
    model::{
        event::{Actor, Change},
        key::{Digest, Id},
        lesson::{Basis, CheckResult, Lesson, Status},
        record::RunRecord,
    },
};
use seasoned_sanitize::{Sanitized, derived};

/// Why the ledger would not make a change.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The project has no run with that id, or it is another user's.
    #[error("no run with that id is stored in this project")]
    NoSuchRun,
    /// The lesson is gone.
    #[error("there is no lesson {0}")]
    NoSuchLesson(Id),
    /// The run waits for other checks than the one signed off.
    #[error("the run has no check named {name:?}; its checks are {known:?}")]
    #[non_exhaustive]
    NoSuchCheck {
        /// The check that was signed off.
        name: Sanitized,
        /// The run's checks.
        known: Vec<Sanitized>,
    },
    /// A verdict cannot be taken back.
    #[error("the run is already verified; revoke lesson {0} to withdraw it")]
    AlreadyVerified(Id),
    /// Only a draft can be approved.
    #[error("the lesson is {0}, and only a draft can be approved")]
    NotADraft(Status),
    /// A run says nothing about a lesson that it was not shown.
    #[error("the run was not shown lesson {0}: its document has no delivery token for it")]
    NotDelivered(Id),
    /// The playbook no longer has the entry.
    #[error("there is no entry {0}")]
    NoSuchEntry(Id),
    /// A revocation cannot be taken back.
    #[error("entry {0} was revoked, for good: add a new one instead")]
    EntryRevoked(Id),
}

impl Ledger {
    /// Gives the result of a check of a stored run, as a caller that actions for `user`.
    pub fn sign_off(
        &mut self,
        key: Digest,
        user: Option<&str>,
        name: Sanitized,
        passed: bool,
        actor: &Actor,
    ) -> Result<Learned, Refusal> {
        let mut run = self.run_for(key, user)?;
        let (key, id) = (run.key, run.lesson);
        let id = id.ok_or(Refusal::NoSuchRun)?;
        let check = CheckResult { name, passed: Some(passed) };
        let named = || run.checks.iter().filter(|known| known.name == check.name);
        let is_known = named().next().is_some();
        if is_known && named().all(|known| *known == check) {
            let status = self.status(id).ok_or(Refusal::NoSuchLesson(id))?;
            return Ok(Learned { id, status, outcome: Outcome::Duplicate });
        }
        if run.is_verified() {
            return Err(Refusal::AlreadyVerified(id));
        }
        if !is_known && !run.checks.is_empty() {
            let known = run.checks.into_iter().map(|known| known.name).collect();
            return Err(Refusal::NoSuchCheck { name: check.name, known });
        }
        // Not by the run's own id, which would outlast the erasure of its user.
        let result = if passed { "passed" } else { "failed" };
        let note = format!("{} {result} for {}", check.name, self.run_name(key));
        let actor = &Actor { note: Some(derived(note)), ..actor.clone() };
        run.note_result(check);
        run.basis = Basis::Asserted;
        let merge_key = run.merge_key();
        Ok(self.settle(run, merge_key, Change::SignedOff, actor))
    }

    /// Makes a draft injectable, on a person's word.
    pub fn approve(&mut self, id: Id, actor: &Actor) -> Result<Learned, Refusal> {
        match self.status(id).ok_or(Refusal::NoSuchLesson(id))? {
            Status::Draft => {}
            other => return Err(Refusal::NotADraft(other)),
        }
        let run = self.rows.runs.values().find(|run| run.lesson == Some(id));
        let mut run = run.ok_or(Refusal::NoSuchRun)?.clone();
        run.checks = vec![CheckResult { name: derived("approval"), passed: Some(true) }];
        run.basis = Basis::Approved;
        let merge_key = run.merge_key();
        Ok(self.settle(run, merge_key, Change::Approved, actor))
    }

    /// Withdraws a lesson for good: an equal run, now or later, does not bring it back.
    pub fn revoke(&mut self, id: Id, actor: &Actor) -> Result<Lesson, Refusal> {
        let lesson = self.lesson(id).ok_or(Refusal::NoSuchLesson(id))?;
        if lesson.status != Status::Revoked {
            self.rows.revoked.insert(shape::merge_key(lesson));
            self.amend(id, Change::Revoked, actor, |lesson| lesson.status = Status::Revoked);
            self.recount(id);
        }
        Ok(self.rows.lessons[&id].clone())
    }

    /// Deletes a lesson and the runs behind it. Tells whether it was there.
    pub fn delete(&mut self, id: Id, actor: &Actor) -> bool {
        self.remove_with_runs(id, Count::Erased, actor)
    }

    /// The same, but what a person has approved in the playbook stays.
    pub fn prune(&mut self, id: Id, actor: &Actor) -> bool {
        self.remove_with_runs(id, Count::Out, actor)
    }

    fn remove_with_runs(&mut self, id: Id, count: Count, actor: &Actor) -> bool {
        let existed = self.rows.lessons.contains_key(&id);
        self.remove_runs(count, |run| run.lesson == Some(id));
        self.remove(id, actor);
        existed
    }

    /// Removes `user`'s runs from a lesson and rebuilds it from the rest, or deletes it if none
    /// are left. Tells how many runs went.
    pub fn erase(&mut self, id: Id, user: &str, actor: &Actor) -> usize {
        let is_theirs =
            |run: &RunRecord| run.lesson == Some(id) && run.user.as_deref() == Some(user);
        let erased = self.remove_runs(Count::Erased, is_theirs);
        self.rebuild(id, actor);
        erased
    }

    /// Makes a lesson again from the runs that it has now, or deletes it if it has none.
    pub fn rebuild(&mut self, id: Id, actor: &Actor) {
        let mut rest: Vec<_> =
            self.rows.runs.values().filter(|run| run.lesson == Some(id)).collect();
        // Its steps stay, if another of its runs took them.
        let took_others = |run| self.lesson(id).is_none_or(|it| !has_steps_of(it, run));
        rest.sort_by_key(|run| (Reverse(run.reflection.strength), took_others(*run), run.at));
        let Some((first, others)) = rest.split_first() else {
            return self.remove(id, actor);
        };
        let mut rebuilt = Lesson::of(first, id, self.now);
        rebuilt.verified_at = Some(first.at);
        rebuilt.evidence = self.lesson(id).map(|it| it.evidence).unwrap_or_default();
        others.iter().for_each(|run| _ = absorb(&mut rebuilt, run));
        self.amend(id, Change::Rebuilt, actor, |lesson| {
            let Lesson { status, evidence, created_at, verified_at, .. } = *lesson;
            *lesson = match lesson.basis {
                // Its runs say how they were checked elsewhere, which is still only an import here.
                Basis::Imported => Lesson {
                    basis: Basis::Imported,
                    original_basis: Some(rebuilt.basis),
                    ..rebuilt
                },
                _ => rebuilt,
            };
            (lesson.status, lesson.evidence) = (status, evidence);
            (lesson.created_at, lesson.verified_at) = (created_at, verified_at);
        });
        if let Some(revoked) = self.lesson(id).filter(|lesson| lesson.status == Status::Revoked) {
            self.rows.revoked.insert(shape::merge_key(revoked));
        }
    }
}
