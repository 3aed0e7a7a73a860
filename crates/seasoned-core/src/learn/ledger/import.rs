//! Takes in a record from elsewhere. An import never raises a status.

use super::{Learned, Ledger, Outcome, Wanted};
use crate::{
    learn::{shape, transfer::Incoming},
    model::{
        confidence::TrackRecord,
        event::{Actor, Change},
        key::Id,
        lesson::{Basis, Lesson, Status},
        record::RunRecord,
        verdict::{Verdict, judge},
    },
};

impl Wanted {
    /// What importing `records` needs.
    pub fn to_import(records: &[Incoming]) -> Self {
        let mut wanted = Self::default();
        for record in records {
            wanted.runs.extend(record.run_keys());
            wanted.lessons.extend(record.ids());
            if record.lesson.status == Status::Revoked {
                wanted.runs_of_equal.insert(record.merge_key);
            }
            wanted.merge_keys.insert(record.merge_key);
            let stand_ins =
                [&record.lesson, &record.of_its_author()].map(|it| record.stand_in(it, None));
            for run in record.runs.iter().chain(&stand_ins) {
                wanted
                    .add_pools_of(&RunRecord { scope: record.lesson.scope.clone(), ..run.clone() });
            }
        }
        wanted
    }
}

impl Ledger {
    /// Stores `record`, unless it is here already. Without `trust`, it brings no standing with it.
    pub fn import(
        &mut self,
        record: &Incoming,
        trust: bool,
        importer: Option<&str>,
        actor: &Actor,
    ) -> Learned {
        let claimed = record.lesson.status;
        if let Some(id) = self.already_here(record) {
            if trust && self.is_continued_by(id, record) {
                let mut rest = record.runs.clone();
                rest.retain(|run| !self.rows.runs.contains_key(&run.key));
                self.put_runs(id, record, rest);
            }
            let revokes = trust && claimed == Status::Revoked && self.status(id) != Some(claimed);
            let changed = revokes && self.revoke(id, actor).is_ok();
            return self.learned(id, if changed { Outcome::Merged } else { Outcome::Duplicate });
        }

        let [own, other] = record.ids();
        let id = if self.rows.lessons.contains_key(&own) { other } else { own };
        let claim = if trust { record.lesson.clone() } else { record.of_its_author() };
        let mut lesson = Lesson { id, ..admitted(claim, trust) };
        let key = shape::merge_key(&lesson);
        if trust && claimed == Status::Revoked {
            self.rows.revoked.insert(key);
        } else if self.rows.revoked.contains(&key) && is_past_its_checks(claimed) {
            lesson.status = Status::Revoked;
        }
        if lesson.verified_at.is_some() {
            self.holders.entry(key).or_insert(id);
        }

        let runs = if trust && !record.runs.is_empty() {
            record.runs.clone()
        } else {
            vec![record.stand_in(&lesson, importer)]
        };

        // Logged first, so that the record keeps the time of its own last change.
        self.rows.lessons.insert(id, lesson.clone());
        self.amend(id, Change::Imported, actor, |_| {});
        self.put_runs(id, record, runs);
        self.rows.lessons.insert(id, lesson);
        self.learned(id, Outcome::Created)
    }

    fn put_runs(&mut self, id: Id, record: &Incoming, runs: Vec<RunRecord>) {
        for run in runs {
            self.put_run(RunRecord { lesson: Some(id), scope: record.lesson.scope.clone(), ..run });
        }
    }

    /// Whether the lesson `id` is what a trusted import made of an earlier line of `record`.
    fn is_continued_by(&self, id: Id, record: &Incoming) -> bool {
        let is_its_copy =
            |it: &Lesson| it.basis == Basis::Imported && it.created_at == record.lesson.created_at;
        record.is_continuation()
            && self.lesson(id).is_some_and(is_its_copy)
            && !self.rows.runs.contains_key(&record.stand_in_key())
    }

    /// The lesson that has one of the record's runs, or is the record, or is equal to it.
    fn already_here(&self, record: &Incoming) -> Option<Id> {
        let key = record.merge_key;
        let [own, other] = record.ids().map(|id| self.lesson(id));
        let same = own.filter(|it| shape::merge_key(it) == key).or(other).map(|it| it.id);
        let has_its_run = || record.run_keys().find_map(|run| self.rows.runs.get(&run)?.lesson);
        let equal = || self.holders.get(&key).filter(|_| is_past_its_checks(record.lesson.status));
        same.or_else(has_its_run).or_else(|| equal().copied())
    }
}

fn is_past_its_checks(status: Status) -> bool {
    !matches!(status, Status::Quarantined | Status::Draft)
}

/// `lesson` with no more standing than it has earned here.
fn admitted(mut lesson: Lesson, trust: bool) -> Lesson {
    let passed = matches!(judge(lesson.checks.iter().map(|it| it.passed)), Verdict::Verified(_));
    if lesson.basis != Basis::Imported {
        lesson.original_basis = Some(std::mem::replace(&mut lesson.basis, Basis::Imported));
    }
    if lesson.status == Status::Validated {
        match (passed, trust) {
            (false, _) => lesson.status = Status::Quarantined,
            (true, false) => lesson.status = Status::Draft,
            (true, true) => _ = lesson.verified_at.get_or_insert(lesson.created_at),
        }
    }
    // Without this time, no verified run can merge into it and so validate imported text.
    if !(trust && passed && is_past_its_checks(lesson.status)) {
        lesson.verified_at = None;
    }
    if !trust {
        (lesson.evidence, lesson.occurrences) = (TrackRecord::default(), 1);
    }
    lesson
}
