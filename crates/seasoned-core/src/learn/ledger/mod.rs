//! Every change to lessons, decided in memory.
//!
//! A store locks and loads what is [`Wanted`], lets the [`Ledger`] decide, and writes the
//! difference in the same transaction. So both stores behave alike by construction.

mod curate;
mod damage;
mod feedback;
mod import;
mod learn;
mod merge;
mod playbook;
mod prose;
mod resanitize;

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

pub use self::{
    curate::Refusal,
    learn::{Learned, Outcome},
};
use crate::{
    learn::{
        playbook::{Pool, of_fixes},
        shape,
        submission::Submission,
    },
    model::{
        advice::Summary,
        event::{Actor, Change, Facts, LogEntry},
        identity::Scope,
        key::{Digest, Id, Keyer},
        lesson::{CheckResult, Lesson, Status},
        record::RunRecord,
        vote::Vote,
    },
};

/// The rows that a decision depends on.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Wanted {
    /// Runs, by key.
    pub runs: BTreeSet<Digest>,
    /// The key of a named run, and the key that it gets if that one is taken.
    pub reruns: BTreeSet<(Digest, Digest)>,
    /// Lessons, by id.
    pub lessons: BTreeSet<Id>,
    /// Lessons and revocations, by merge key.
    pub merge_keys: BTreeSet<Digest>,
    /// Lessons all of whose runs are needed.
    pub runs_of: BTreeSet<Id>,
    /// The same, by merge key, for lessons that are not yet revoked.
    pub runs_of_equal: BTreeSet<Digest>,
    /// The scopes whose playbooks may change.
    pub scopes: BTreeSet<Scope>,
    /// Pools, by scope and topic.
    pub topics: BTreeSet<(Scope, Id)>,
    /// Pools, by row.
    pub pools: BTreeSet<Id>,
}

impl Wanted {
    /// What learning `submissions` needs, if none of them has come before.
    pub fn to_learn(submissions: &[Submission]) -> Self {
        let mut wanted = Self::default();
        for submission in submissions {
            wanted.runs.insert(submission.record.key);
            wanted.reruns.extend(
                submission
                    .record
                    .run_id
                    .as_ref()
                    .map(|_| (submission.record.key, submission.rerun_key())),
            );
            wanted.merge_keys.insert(submission.merge_key);
            wanted.add_pools_of(&submission.record);
            // A token does not say which of its ids are lessons.
            wanted.lessons.extend(&submission.shown);
            wanted.pools.extend(&submission.shown);
            if !submission.shown.is_empty() {
                wanted.scopes.insert(submission.record.scope.clone());
            }
        }
        wanted
    }

    /// What a caller's word that the run `key` followed `lesson` needs.
    pub fn for_feedback(key: Digest, lesson: &Lesson) -> Self {
        let topic = |vote: Vote| (lesson.scope.clone(), vote.topic.id);
        Self {
            runs: [key].into(),
            scopes: [lesson.scope.clone()].into(),
            topics: of_fixes(&lesson.fixes).map(topic).collect(),
            ..Self::lesson(lesson.id)
        }
    }

    /// A lesson.
    pub fn lesson(id: Id) -> Self {
        Self { lessons: [id].into(), ..Self::default() }
    }

    /// Lessons, and every run behind them.
    pub fn with_runs(ids: impl IntoIterator<Item = Id>) -> Self {
        let ids: BTreeSet<_> = ids.into_iter().collect();
        Self { lessons: ids.clone(), runs_of: ids, ..Self::default() }
    }

    /// Adds what the loaded runs that can still change turn out to need.
    #[must_use]
    pub fn following(&self, rows: &Rows) -> Self {
        let mut wanted = self.clone();
        let taken = self.reruns.iter().filter(|(key, _)| rows.runs.contains_key(key));
        wanted.runs.extend(taken.map(|(_, rerun)| rerun));
        wanted.runs.extend(self.runs.iter().filter_map(|key| rows.runs.get(key)?.rerun));
        for run in rows.runs.values().filter(|run| !run.is_verified()) {
            wanted.runs.insert(run.key);
            wanted.merge_keys.insert(run.merge_key());
            wanted.lessons.extend(run.lesson);
            wanted.lessons.extend(run.delivered.iter().map(|delivered| delivered.lesson));
        }
        // A repeated run changes nothing, but its answer names its lesson's status.
        wanted.lessons.extend(rows.runs.values().filter_map(|run| run.lesson));
        if !self.runs_of_equal.is_empty() {
            let is_equal = |it: &&Lesson| {
                it.status != Status::Revoked && self.runs_of_equal.contains(&shape::merge_key(it))
            };
            wanted.runs_of.extend(rows.lessons.values().filter(is_equal).map(|it| it.id));
        }
        rows.runs.values().for_each(|run| wanted.add_pools_of(run));
        // A pool that another project shares is only read.
        let is_own = |scope: &&Scope| self.scopes.iter().any(|it| it.project == scope.project);
        wanted.scopes.extend(rows.pools.values().map(|pool| &pool.scope).filter(is_own).cloned());
        wanted
    }
}

/// The part of a tenant's store that was loaded.
#[derive(Debug, Clone, Default)]
pub struct Rows {
    /// Runs, by key.
    pub runs: BTreeMap<Digest, RunRecord>,
    /// Lessons, by id.
    pub lessons: BTreeMap<Id, Lesson>,
    /// The merge keys of revoked lessons. They outlive the lessons, so that revocation sticks.
    pub revoked: BTreeSet<Digest>,
    /// Pools of the playbook, by row.
    pub pools: BTreeMap<Id, Pool>,
    /// What holds for the whole of each scope's playbook.
    pub summaries: BTreeMap<Scope, Summary>,
}

/// Decides changes to the rows it is given, and logs them.
pub struct Ledger {
    rows: Rows,
    /// The lesson that verified runs with each merge key go to.
    holders: BTreeMap<Digest, Id>,
    log: Vec<LogEntry>,
    keyer: Keyer,
    now: Timestamp,
}

impl Ledger {
    /// A ledger over `rows` at the time `now`.
    pub fn new(rows: Rows, keyer: Keyer, now: Timestamp) -> Self {
        let verified = rows.lessons.values().filter(|lesson| lesson.verified_at.is_some());
        let holders = verified.map(|lesson| (shape::merge_key(lesson), lesson.id)).collect();
        Self { rows, holders, log: Vec::new(), keyer, now }
    }

    /// The lesson with `id`, as it stands.
    pub fn lesson(&self, id: Id) -> Option<&Lesson> {
        self.rows.lessons.get(&id)
    }

    /// The rows as they should now be, and the events to add.
    pub fn close(mut self) -> (Rows, Vec<LogEntry>) {
        self.rows.pools.retain(|_, pool| !pool.is_empty());
        (self.rows, self.log)
    }

    /// Changes a lesson and logs it. Nothing else changes one, so nothing goes unlogged.
    fn amend(&mut self, id: Id, change: Change, actor: &Actor, edit: impl FnOnce(&mut Lesson)) {
        let Some(lesson) = self.rows.lessons.get_mut(&id) else { return };
        edit(lesson);
        lesson.updated_at = self.now;
        let after = Some((id, lesson.status, lesson.confidence()));
        let facts = Facts { at: self.now, change, lesson: after };
        self.log.push(LogEntry { facts, actor: actor.clone() });
    }

    /// The latest run with the name that `key` is made from.
    fn run_for(&self, key: Digest, user: Option<&str>) -> Result<RunRecord, Refusal> {
        let first = self.rows.runs.get(&key);
        let latest = first.and_then(|it| self.rows.runs.get(&it.rerun?)).or(first);
        latest.filter(|run| run.is_open_to(user)).cloned().ok_or(Refusal::NoSuchRun)
    }

    /// How the log names a run.
    fn run_name(&self, key: Digest) -> String {
        format!("run:{}", self.keyer.id(key).short())
    }

    fn remove(&mut self, id: Id, actor: &Actor) {
        self.amend(id, Change::Deleted, &Actor { note: None, ..actor.clone() }, |_| {});
        self.rows.lessons.remove(&id);
        self.holders.retain(|_, holder| *holder != id);
    }
}

impl RunRecord {
    /// Gives every check of that name the result, or adds the check.
    fn note_result(&mut self, check: CheckResult) {
        let at = self.checks.iter().position(|known| known.name == check.name);
        self.checks.retain(|known| known.name != check.name);
        self.checks.insert(at.unwrap_or(self.checks.len()), check);
    }

    /// A caller with a user reaches that user's runs, and those of no one.
    fn is_open_to(&self, user: Option<&str>) -> bool {
        self.user.as_deref().zip(user).is_none_or(|(owner, user)| owner == user)
    }

    pub(crate) fn is_verified(&self) -> bool {
        matches!(self.verdict(), crate::model::verdict::Verdict::Verified(_))
    }
}
