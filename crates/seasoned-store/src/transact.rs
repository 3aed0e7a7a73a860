//! Loads what a ledger needs, and writes what it decided, in one transaction.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seasoned_core::{
    learn::{
        ledger::{Ledger, Rows, Wanted},
        shape, transfer,
    },
    model::{
        event::LogEntry,
        key::{Digest, Id},
        lesson::{Lesson, Status},
        record::RunRecord,
    },
    recall::search::{IndexPartition, Terms},
};
use seasoned_stats::day_number;

use crate::{
    Result, TenantStore,
    backend::{Access, Lock, Session, each},
    postings::{Indexed, index_key, reindex},
    sql::{Row, Statement, insert, list, sql, upsert, values},
    stats::arm_column,
};

/// Postgres has a fixed table of locks, so a transaction that names more keys takes the tenant.
const MAX_KEY_LOCKS: usize = 32;

struct Loaded {
    tenant: Vec<Row>,
    rows: Rows,
    indexed: Indexed,
}

impl TenantStore {
    /// Lets `decide` change the rows that are `wanted`, while no one else can. All or nothing.
    pub async fn transact<T>(
        &self,
        mut wanted: Wanted,
        now: Timestamp,
        decide: impl FnOnce(&mut Ledger) -> T,
    ) -> Result<T> {
        // A new run's lesson gets this id if it is free.
        wanted.lessons.extend(wanted.runs.iter().map(|&run| self.keyer.id(run)));
        let mut session = self.session(Access::Write).await?;
        let loaded = loop {
            let loaded = self.load(&mut *session, &wanted).await?;
            let needed = wanted.following(&loaded.rows);
            if needed == wanted {
                break loaded;
            }
            // Locks are only ever taken in one order, so more of them means starting over.
            session.commit(Vec::new()).await?;
            wanted = needed;
        };
        let enrol = self.enrol(&loaded.tenant, now)?;
        let mut ledger = Ledger::new(loaded.rows.clone(), self.keyer.clone(), now);
        let decision = decide(&mut ledger);
        let (after, log) = ledger.close();

        let mut writes = Vec::from_iter(enrol.filter(|_| !log.is_empty()));
        writes.extend(self.write_runs(&loaded.rows, &after)?);
        writes.extend(self.write_faults(&loaded.rows, &after));
        writes.extend(self.write_lessons(&loaded, &after)?);
        writes.extend(self.write_playbook(&loaded.rows, &after)?);
        writes.push(self.write_events(&log)?);
        session.commit(writes).await?;
        Ok(decision)
    }

    async fn load(&self, session: &mut dyn Session, wanted: &Wanted) -> Result<Loaded> {
        let (keys, playbooks) =
            (wanted.runs.iter().chain(&wanted.merge_keys), self.playbook_locks(wanted));
        let lock = match keys.clone().count() + playbooks.len() {
            ..=MAX_KEY_LOCKS if wanted.runs_of.is_empty() => {
                Lock::Keys(keys.map(|&key| self.keyer.id(key).0).chain(playbooks).collect())
            }
            _ => Lock::Tenant,
        };
        let merge_keys: BTreeMap<_, Digest> =
            wanted.merge_keys.iter().map(|&key| (self.keyer.blind(key), key)).collect();

        let reads = vec![
            Self::tenant_row(),
            // One statement in id order, so that two writers never wait for each other's rows.
            sql!(
                "SELECT id, shelf, terms, body FROM seasoned.lessons
                 WHERE tenant_id = $1 AND id = ANY($2)
                    OR tenant_id = $1 AND merge_key = ANY($3)
                 ORDER BY id FOR UPDATE",
                list(wanted.lessons.iter().copied()),
                list(merge_keys.keys().copied())
            ),
            sql!(
                "SELECT merge_key FROM seasoned.revocations WHERE tenant_id = $1 AND merge_key = ANY($2)",
                list(merge_keys.keys().copied())
            ),
            sql!(
                "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND run_key = ANY($2)",
                list(wanted.runs.iter().map(|&key| self.keyer.blind(key)))
            ),
            sql!(
                "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND lesson_id = ANY($2)",
                list(wanted.runs_of.iter().copied())
            ),
            self.select_playbook(wanted),
        ];
        let [tenant, lessons, revoked, runs, runs_of, playbook] =
            each(session.begin(lock, reads).await?);

        let mut loaded = Loaded { tenant, rows: Rows::default(), indexed: Indexed::new() };
        for row in lessons {
            let id = Id(row.int(0)?);
            loaded
                .indexed
                .insert(id, (IndexPartition(row.int(1)?), Terms::from_bytes(row.bytes(2)?)));
            loaded.rows.lessons.insert(id, self.seal.open(row.text(3)?)?);
        }
        for row in revoked {
            loaded.rows.revoked.extend(merge_keys.get(row.bytes(0)?));
        }
        for row in runs.iter().chain(&runs_of) {
            let run: RunRecord = self.seal.open(row.text(0)?)?;
            loaded.rows.runs.insert(run.key, run);
        }
        self.load_playbook(wanted, &playbook, &mut loaded.rows)?;
        Ok(loaded)
    }

    /// Works out again all that is derived from the lessons `ids`.
    pub(crate) async fn refresh_lessons(&self, ids: &[Id]) -> Result<()> {
        let wanted = Wanted { lessons: ids.iter().copied().collect(), ..Wanted::default() };
        let mut session = self.session(Access::Write).await?;
        let mut loaded = self.load(&mut *session, &wanted).await?;
        self.check_key(&loaded.tenant)?;
        let as_if_new = std::mem::take(&mut loaded.rows);
        session.commit(self.write_lessons(&loaded, &as_if_new)?).await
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

    fn write_lessons(&self, before: &Loaded, after: &Rows) -> Result<Vec<Statement>> {
        let (mut lessons, mut indexed) = (Vec::new(), before.indexed.clone());
        indexed.retain(|id, _| after.lessons.contains_key(id));
        let is_changed = |it: &&Lesson| before.rows.lessons.get(&it.id) != Some(it);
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
        let gone = || before.indexed.keys().copied().filter(|id| !after.lessons.contains_key(id));
        let revoked = after.revoked.difference(&before.rows.revoked);
        let mut writes = reindex(&before.indexed, &indexed);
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

    fn write_runs(&self, before: &Rows, after: &Rows) -> Result<[Statement; 4]> {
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
        let gone = before.runs.keys().filter(|key| !after.runs.contains_key(key));
        let gone = gone.map(|&key| self.keyer.blind(key));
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
                list(gone.clone())
            ),
            sql!(
                "DELETE FROM seasoned.deliveries WHERE tenant_id = $1 AND run_key = ANY($2)",
                list(gone)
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
