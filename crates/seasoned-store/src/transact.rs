//! Loads what a ledger needs, and writes what it decided, in one transaction.

use std::collections::BTreeSet;

use jiff::Timestamp;
use seasoned_core::{
    learn::{
        ledger::{Ledger, Rows, Wanted},
        shape, transfer,
    },
    model::{
        event::{Actor, LogEntry},
        key::Id,
        lesson::{Lesson, Status},
        record::RunRecord,
    },
    recall::search::{IndexPartition, Terms},
};
use seasoned_stats::day_number;

use crate::{
    Result, TenantStore,
    backend::Access,
    load::{Damaged, Loaded},
    postings::{Indexed, index_key, reindex},
    sql::{Statement, insert, list, sql, upsert, values},
    stats::arm_column,
};

/// What a transaction is for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// Damaged rows are left as they are, unless a new row takes the place of one.
    Change,
    /// Damaged rows go, because they may hold what is to be removed. Their lessons are rebuilt first.
    Remove(&'a Actor),
    /// The same, but a run that goes still counts in the sums of stats.
    Prune(&'a Actor),
}

impl TenantStore {
    /// Lets `decide` change the rows that are `wanted`, while no one else can. All or nothing.
    pub async fn transact<T>(
        &self,
        wanted: Wanted,
        now: Timestamp,
        decide: impl FnOnce(&mut Ledger) -> T,
    ) -> Result<T> {
        self.transact_to(Purpose::Change, wanted, now, decide).await
    }

    pub(crate) async fn transact_to<T>(
        &self,
        purpose: Purpose<'_>,
        mut wanted: Wanted,
        now: Timestamp,
        decide: impl FnOnce(&mut Ledger) -> T,
    ) -> Result<T> {
        // A new run's lesson gets this id if it is free.
        wanted.lessons.extend(wanted.runs.iter().map(|&run| self.keyer.id(run)));
        let mut session = self.session(Access::Write).await?;
        let Loaded { tenant, mut rows, stored, indexed, mut damaged } = loop {
            let loaded = self.load(&mut *session, &wanted).await?;
            let needed = loaded.needed(&wanted);
            if needed == wanted {
                break loaded;
            }
            // Locks are only ever taken in one order, so more of them means starting over.
            session.commit(Vec::new()).await?;
            wanted = needed;
        };
        let enrol = self.enrol(&tenant, now)?;
        let remover = match purpose {
            Purpose::Change => None,
            Purpose::Remove(actor) | Purpose::Prune(actor) => Some(actor),
        };
        damaged.lessons.retain(|it| remover.is_some() && wanted.runs_of.contains(&it.id));
        let stand_ins = || damaged.lessons.iter().map(|it| (it.id, it.clone()));
        rows.lessons.extend(stand_ins());

        let mut ledger = Ledger::new(rows.clone(), self.keyer.clone(), now);
        stored.iter().for_each(|stored| ledger.resanitized(stored));
        if let Some(actor) = remover {
            let ids = damaged.lessons.iter().map(|it| it.id).chain(damaged.runs.values().copied());
            BTreeSet::from_iter(ids).into_iter().for_each(|id| ledger.rebuild(id, actor));
        }
        let decision = decide(&mut ledger);
        let (after, log) = ledger.close();
        let mut before = stored.unwrap_or(rows);
        before.lessons.extend(stand_ins());

        let mut writes = Vec::from_iter(enrol.filter(|_| !log.is_empty()));
        if remover.is_none() {
            let is_replaced = |key: &[u8]| after.runs.keys().any(|&it| self.keyer.blind(it) == key);
            damaged.runs.retain(|key, _| is_replaced(key));
            damaged.playbook.clear();
        }
        writes.extend(delete_damaged(damaged));
        writes.extend(self.write_runs(purpose, &before, &after)?);
        writes.extend(self.write_faults(&before, &after));
        writes.extend(self.write_lessons(&indexed, &before, &after)?);
        writes.extend(self.write_playbook(&before, &after)?);
        writes.push(self.write_events(&log)?);
        session.commit(writes).await?;
        Ok(decision)
    }

    /// Works out again all that is derived from the lessons `ids`.
    pub(crate) async fn refresh_lessons(&self, ids: &[Id]) -> Result<()> {
        let wanted = Wanted { lessons: ids.iter().copied().collect(), ..Wanted::default() };
        let mut session = self.session(Access::Write).await?;
        let Loaded { rows, indexed, .. } = self.load(&mut *session, &wanted).await?;
        session.commit(self.write_lessons(&indexed, &Rows::default(), &rows)?).await
    }

    /// Where `lesson` is found, and by what. Only a validated lesson is found at all.
    fn index_entry(&self, lesson: &Lesson) -> (IndexPartition, Terms) {
        let terms = match lesson.status {
            Status::Validated => {
                Terms::new(&self.keyer, &lesson.task, lesson.fixes.iter().map(index_key))
            }
            _ => Terms::default(),
        };
        (IndexPartition::lessons(&self.keyer, &lesson.scope), terms)
    }

    fn write_lessons(
        &self,
        was_indexed: &Indexed,
        before: &Rows,
        after: &Rows,
    ) -> Result<Vec<Statement>> {
        let gone = || before.lessons.keys().copied().filter(|id| !after.lessons.contains_key(id));
        let (mut lessons, mut indexed) = (Vec::new(), was_indexed.clone());
        gone().for_each(|id| _ = indexed.remove(&id));
        let is_changed = |it: &&Lesson| before.lessons.get(&it.id) != Some(it);
        for lesson in after.lessons.values().filter(is_changed) {
            let (shelf, terms) = self.index_entry(lesson);
            lessons.push(values![
                lesson.id,
                shelf.0,
                lesson.status.as_str(),
                lesson.verified_at.map(|_| self.keyer.blind(shape::merge_key(lesson))),
                lesson.created_at,
                lesson.updated_at,
                terms.to_bytes(),
                self.seal.close(&transfer::stored(lesson))?,
            ]);
            indexed.insert(lesson.id, (shelf, terms));
        }
        let revoked = after.revoked.difference(&before.revoked);
        let mut writes = reindex(was_indexed, &indexed);
        writes.extend([
            upsert(
"seasoned.lessons (tenant_id, id, shelf, status, merge_key, created_at, updated_at, terms, body)",
"(tenant_id, id) DO UPDATE SET shelf = excluded.shelf,
                     status = excluded.status, merge_key = excluded.merge_key,
                     updated_at = excluded.updated_at, terms = excluded.terms, body = excluded.body", lessons),
            upsert(
"seasoned.revocations (tenant_id, merge_key)",
"DO NOTHING", revoked.map(|&key| values![self.keyer.blind(key)])),
            sql!("DELETE FROM seasoned.lessons WHERE tenant_id = $1 AND id = ANY($2)", list(gone())),
            sql!("DELETE FROM seasoned.deliveries WHERE tenant_id = $1 AND lesson_id = ANY($2)", list(gone())),
            sql!("UPDATE seasoned.events SET note = NULL WHERE tenant_id = $1 AND lesson_id = ANY($2)", list(gone())),
        ]);
        Ok(writes)
    }

    fn write_runs(
        &self,
        purpose: Purpose<'_>,
        before: &Rows,
        after: &Rows,
    ) -> Result<[Statement; 5]> {
        let (mut runs, mut deliveries) = (Vec::new(), Vec::new());
        for run in after.runs.values().filter(|run| before.runs.get(&run.key) != Some(run)) {
            let key = self.keyer.blind(run.key);
            let user = run.user.as_deref().map(|user| self.user_key(user));
            runs.push(values![
                key,
                run.lesson,
                user,
                run.at,
                self.project_key(run),
                self.keyer.scope(&run.scope),
                day_number(run.at),
                run.arm.map(arm_column),
                run.passed().map(i64::from),
                run.failed_calls(),
                self.seal.close(run)?
            ]);
            for delivered in &run.delivered {
                deliveries.push(values![
                    key,
                    delivered.lesson,
                    delivered.feedback.as_str(),
                    run.at
                ]);
            }
        }
        let gone = before.runs.values().filter(|run| !after.runs.contains_key(&run.key));
        let still_counts =
            |run: &&RunRecord| matches!(purpose, Purpose::Prune(_)) && run.counts_in_stats();
        let (pruned, deleted): (Vec<_>, Vec<_>) = gone.clone().partition(still_counts);
        let key = |run: &RunRecord| self.keyer.blind(run.key);
        Ok([
            upsert(
                "seasoned.runs (tenant_id, run_key, lesson_id, user_key, ran_at,
                     project, shelf, day, arm, passed, failed_calls, body)",
                "(tenant_id, run_key) DO UPDATE SET lesson_id = excluded.lesson_id,
                     user_key = excluded.user_key, ran_at = excluded.ran_at,
                     project = excluded.project, shelf = excluded.shelf, day = excluded.day,
                     arm = excluded.arm, passed = excluded.passed,
                     failed_calls = excluded.failed_calls, body = excluded.body",
                runs,
            ),
            upsert(
                "seasoned.deliveries (tenant_id, run_key, lesson_id, feedback, ran_at)",
                "(tenant_id, run_key, lesson_id) DO UPDATE SET feedback = excluded.feedback",
                deliveries,
            ),
            sql!(
                "DELETE FROM seasoned.runs WHERE tenant_id = $1 AND run_key = ANY($2)",
                list(deleted.into_iter().map(key))
            ),
            sql!(
                "UPDATE seasoned.runs SET body = '', lesson_id = 0
                 WHERE tenant_id = $1 AND run_key = ANY($2)",
                list(pruned.into_iter().map(key))
            ),
            sql!(
                "DELETE FROM seasoned.deliveries WHERE tenant_id = $1 AND run_key = ANY($2)",
                list(gone.map(key))
            ),
        ])
    }

    pub(crate) fn write_events(&self, log: &[LogEntry]) -> Result<Statement> {
        let row = |LogEntry { facts, actor }: &LogEntry| {
            Ok(values![
                facts.lesson.map(|(id, ..)| id),
                serde_json::json!(facts).to_string(),
                actor.user.as_deref().map(|user| self.user_key(user)),
                self.seal.close(&actor.name)?,
                actor.note.as_ref().map(|note| self.seal.close(note)).transpose()?,
            ])
        };
        Ok(insert(
            "seasoned.events (tenant_id, lesson_id, facts, user_key, actor, note)",
            log.iter().map(row).collect::<Result<Vec<_>>>()?,
        ))
    }
}

/// Its lessons have been rebuilt or removed as any others are.
fn delete_damaged(Damaged { runs, playbook, .. }: Damaged) -> [Statement; 4] {
    let keys = || list(runs.keys().cloned());
    [
        sql!("DELETE FROM seasoned.runs WHERE tenant_id = $1 AND run_key = ANY($2)", keys()),
        sql!("DELETE FROM seasoned.faults WHERE tenant_id = $1 AND run_key = ANY($2)", keys()),
        sql!("DELETE FROM seasoned.deliveries WHERE tenant_id = $1 AND run_key = ANY($2)", keys()),
        sql!("DELETE FROM seasoned.playbook WHERE tenant_id = $1 AND id = ANY($2)", list(playbook)),
    ]
}
