//! How a run becomes a lesson, and what it says about the lessons it was shown.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Ledger;
use crate::{
    learn::{submission::Submission, usage::usage},
    model::{
        confidence::{Feedback, TrackRecord},
        delivery::Arm,
        event::{Actor, Change},
        identity::Scope,
        key::{Digest, Id},
        lesson::{Lesson, Status},
        record::{Delivered, RunRecord},
        verdict::Verdict,
    },
};

/// What storing a run did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Learned {
    /// The run's lesson.
    pub id: Id,
    /// Its status now.
    pub status: Status,
    /// How the run came to it.
    pub outcome: Outcome,
}

/// How a run came to its lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It made a new lesson.
    Created,
    /// It went into a lesson that was there: an equal one, or its own from before.
    Merged,
    /// It was already stored, and nothing changed.
    Duplicate,
}

impl Outcome {
    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Merged => "merged",
            Self::Duplicate => "duplicate",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl Ledger {
    /// Takes in a run. It can give feedback only on what is in `scopes`.
    pub fn learn(&mut self, submission: &Submission, scopes: &[Scope]) -> Learned {
        let (mut run, mut merge_key) = (submission.record.clone(), submission.merge_key);
        run.delivered = (submission.shown.iter())
            .filter_map(|id| self.rows.lessons.get(id).filter(|it| scopes.contains(&it.scope)))
            .filter(|lesson| lesson.verified_at.is_some())
            .map(|lesson| Delivered {
                lesson: lesson.id,
                usage: usage(&lesson.steps, &lesson.fixes, &submission.calls),
                feedback: Feedback::Unused,
            })
            .collect();

        self.try_entries(&mut run, submission, scopes);
        let same_name = self.same_name(submission);
        let mut same_name = same_name.iter().map(|key| &self.rows.runs[key]);
        let is_repeated = |it: &&RunRecord| run.seen.iter().all(|form| it.seen.contains(form));
        if let Some(id) = same_name.clone().find(is_repeated).and_then(|it| it.lesson) {
            return self.learned(id, Outcome::Duplicate);
        }
        match same_name.find(|it| submission.continues(it) && !is_rerun_of_verified(&run, it)) {
            Some(earlier) => {
                let is_closed = earlier.is_verified() || !earlier.is_open_to(run.user.as_deref());
                if let Some(id) = earlier.lesson.filter(|_| is_closed) {
                    return self.learned(id, Outcome::Duplicate);
                }
                run = continued(earlier.clone(), run);
                merge_key = run.merge_key();
            }
            None => {
                if let Some(first) = self.rows.runs.get_mut(&run.key) {
                    run.key = submission.rerun_key();
                    // Another user's run must not take over the name: a pending check is for the first run.
                    if first.user == run.user {
                        first.rerun = Some(run.key);
                    }
                }
            }
        }
        let actor = Actor {
            name: self.run_name(run.key),
            user: run.user.clone(),
            note: run.run_id.clone(),
        };
        self.settle(run, merge_key, Change::Updated, &actor)
    }

    /// The stored runs that `submission` may be: itself, the latest with its name, and the first.
    fn same_name(&self, submission: &Submission) -> Vec<Digest> {
        let first = submission.record.key;
        let latest = self.rows.runs.get(&first).and_then(|it| it.rerun);
        let keys = [Some(submission.rerun_key()), latest, Some(first)].into_iter().flatten();
        keys.filter(|key| self.rows.runs.contains_key(key)).collect()
    }

    /// Files `run` under the lesson that its verdict calls for. `again` is logged if it had one.
    pub(super) fn settle(
        &mut self,
        mut run: RunRecord,
        merge_key: Digest,
        again: Change,
        actor: &Actor,
    ) -> Learned {
        self.give_feedback(&mut run, actor);
        let own = run.lesson.and_then(|id| self.rows.lessons.get(&id));
        let own_is_revoked = own.is_some_and(|lesson| lesson.status == Status::Revoked);
        let own = own.map(|lesson| lesson.id);

        let equal = self.followed_lesson(&run).or_else(|| self.holders.get(&merge_key).copied());
        let (id, outcome) = match (run.verdict(), equal) {
            (Verdict::Verified(proof), Some(equal)) if !own_is_revoked => {
                self.merge(equal, &run, proof, actor);
                if let Some(own) = own {
                    self.remove(own, actor);
                }
                (equal, Outcome::Merged)
            }
            _ if own.is_some() => (self.write_own(&run, merge_key, again, actor), Outcome::Merged),
            _ => (self.write_own(&run, merge_key, Change::Created, actor), Outcome::Created),
        };
        run.lesson = Some(id);
        self.put_run(run);
        self.learned(id, outcome)
    }

    /// Makes, or remakes, the lesson that is this run's alone.
    fn write_own(&mut self, run: &RunRecord, key: Digest, change: Change, actor: &Actor) -> Id {
        let id = run.lesson.unwrap_or_else(|| self.unused_id(run));
        let mut lesson = Lesson::of(run, id, self.now);
        match run.verdict() {
            Verdict::Verified(proof) => {
                let revoked = self.rows.revoked.contains(&key);
                lesson.status = if revoked { Status::Revoked } else { Status::Validated };
                lesson.evidence = TrackRecord::first(proof);
                lesson.verified_at = Some(run.at);
                self.holders.entry(key).or_insert(id);
            }
            _ if run.for_review && run.checks.is_empty() => lesson.status = Status::Draft,
            Verdict::Failed | Verdict::Unverified => {}
        }
        if let Some(earlier) = self.rows.lessons.get(&id) {
            lesson.created_at = earlier.created_at;
            lesson.unknown.clone_from(&earlier.unknown);
            if earlier.status == Status::Revoked {
                lesson.status = Status::Revoked;
                self.rows.revoked.insert(key);
            }
        }
        self.rows.lessons.insert(id, lesson);
        self.amend(id, change, actor, |_| {});
        id
    }

    /// The same run gets the same id in any store, which keeps rankings and samples repeatable.
    fn unused_id(&self, run: &RunRecord) -> Id {
        let mut id = self.keyer.id(run.key);
        // A lesson outlives its first run when that run's user is erased.
        while self.rows.lessons.contains_key(&id) {
            id = Id(self.keyer.hash("id", id.0.to_be_bytes()));
        }
        id
    }

    pub(super) fn give_feedback(&mut self, run: &mut RunRecord, actor: &Actor) {
        let (verdict, at) = (run.verdict(), run.at);
        let is_unconfirmed = run.is_unconfirmed();
        run.delivered.retain(|delivered| self.rows.lessons.contains_key(&delivered.lesson));
        for delivered in run.delivered.iter_mut().filter(|delivered| !delivered.feedback.counts()) {
            let id = delivered.lesson;
            delivered.feedback = match Feedback::of(delivered.usage, verdict) {
                Feedback::Contradicted if is_unconfirmed => Feedback::Undecided,
                feedback => feedback,
            };
            if self.status(id) != Some(Status::Validated) {
                continue;
            }
            match delivered.feedback {
                Feedback::Supported => self.amend(id, Change::Supported, actor, |lesson| {
                    lesson.evidence.support();
                    lesson.verified_at = lesson.verified_at.max(Some(at));
                }),
                Feedback::Contradicted => {
                    self.amend(id, Change::Contradicted, actor, |it| it.evidence.contradict());
                    if self.rows.lessons[&id].evidence.is_spent() {
                        self.amend(id, Change::Retired, actor, |it| it.status = Status::Retired);
                    }
                }
                Feedback::Undecided | Feedback::Unused => {}
            }
        }
    }

    pub(super) fn status(&self, id: Id) -> Option<Status> {
        self.rows.lessons.get(&id).map(|lesson| lesson.status)
    }

    pub(super) fn learned(&self, id: Id, outcome: Outcome) -> Learned {
        Learned { id, status: self.status(id).unwrap_or(Status::Quarantined), outcome }
    }
}

/// A verified run is closed. The same calls with a failed check, or more of them from another
/// source, are therefore a run of their own.
fn is_rerun_of_verified(again: &RunRecord, earlier: &RunRecord) -> bool {
    let has_grown_in_place = again.source.is_some() && again.source == earlier.source;
    let is_other = again.tally.calls > earlier.tally.calls || again.verdict() == Verdict::Failed;
    earlier.is_verified() && again.tally.calls > 0 && is_other && !has_grown_in_place
}

/// An unverified run, after it has come again.
fn continued(mut earlier: RunRecord, mut again: RunRecord) -> RunRecord {
    earlier.seen.append(&mut again.seen);
    earlier.arm = Arm::of_run(earlier.arm.into_iter().chain(again.arm));
    if again.tally.calls == 0 {
        // Only a verdict: the calls are the ones we have. Of two results with one name, the worse
        // is noted last. A pending one adds a check to wait for, and takes back no result.
        let known: Vec<_> = earlier.checks.iter().map(|check| check.name.clone()).collect();
        again.checks.sort_by_key(|check| (check.passed == Some(false), check.passed.is_none()));
        for check in again.checks {
            if check.passed.is_some() {
                earlier.basis = again.basis;
            } else if known.contains(&check.name) {
                continue;
            }
            earlier.note_result(check);
        }
        return earlier;
    }
    for delivered in std::mem::take(&mut earlier.delivered) {
        match again.delivered.iter_mut().find(|it| it.lesson == delivered.lesson) {
            Some(same) => {
                same.feedback = delivered.feedback;
                same.usage.applied_remedy |= delivered.usage.applied_remedy;
            }
            None => again.delivered.push(delivered),
        }
    }
    let RunRecord { key, seen, lesson, arm, rerun, .. } = earlier;
    RunRecord { key, seen, lesson, arm, rerun, ..again }
}
