//! Deletion: a lesson, what is old, or a user. Each can stop anywhere, and be run again.

use jiff::Timestamp;
use seasoned_core::{
    learn::ledger::{Ledger, Wanted},
    model::{
        event::{Actor, Change, Facts, LogEntry},
        key::Id,
        lesson::Status,
    },
};
use serde::Serialize;

use crate::{
    Kind, Result, Store, TenantStore,
    backend::{Access, Lock, each},
    batches::in_batches,
    postings::{Indexed, indexed, reindex},
    sql::{Cell, Param, Statement, list, sql},
    transact::Purpose,
};

/// Entries in one transaction. Each has its own page in many parts of the index.
const ENTRIES: usize = 100;
/// Other rows in one transaction.
const ROWS: usize = 1000;

/// What an erasure removed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Erased {
    /// Runs removed.
    pub runs: usize,
    /// Lessons deleted.
    pub lessons: usize,
    /// Lessons rebuilt from other users' runs.
    pub rebuilt: usize,
    /// Notes deleted.
    pub notes: usize,
    /// Facts deleted, with their episodes.
    pub facts: usize,
    /// For an encrypted tenant, whether its key was destroyed. If not, its backups can still be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_destroyed: Option<bool>,
}

impl TenantStore {
    /// Deletes a lesson and its runs, postings, deliveries and event text.
    pub async fn delete(&self, id: Id, actor: &Actor, now: Timestamp) -> Result<()> {
        self.remove(Purpose::Remove(actor), &[id], now, |it, id| it.delete(id, actor)).await?;
        self.backend.scrub().await
    }

    /// Deletes the lessons with one of `statuses` that have not changed since `before`, or only
    /// counts them if there is no `actor`. Leaves [`Store::scrub`] to the caller.
    pub async fn prune(
        &self,
        statuses: &[Status],
        before: Timestamp,
        actor: Option<&Actor>,
        now: Timestamp,
    ) -> Result<usize> {
        let old = sql!(
            "SELECT id FROM seasoned.lessons WHERE tenant_id = $1 AND updated_at < $2 AND status = ANY($3)",
            before,
            list(statuses.iter().map(|it| it.as_str())),
        );
        let ids = self.ids(old).await?;
        let Some(actor) = actor else { return Ok(ids.len()) };
        // It may have changed between the listing and the lock.
        self.remove(Purpose::Prune(actor), &ids, now, |ledger, id| {
            let lesson = ledger.lesson(id);
            let is_old =
                lesson.is_some_and(|it| it.updated_at < before && statuses.contains(&it.status));
            is_old && ledger.prune(id, actor)
        })
        .await
    }

    /// Removes every run, note and fact of `user`, and their name and words from the audit log.
    pub async fn erase_user(&self, user: &str, actor: Actor, now: Timestamp) -> Result<Erased> {
        let user_key = self.user_key(user);
        // First, so that their keys stop working, and a role that may not do it is refused.
        self.forget_user(user_key).await?;

        let theirs = "SELECT lesson_id FROM seasoned.runs
                      WHERE tenant_id = $1 AND user_key = $2 AND lesson_id <> 0";
        let mut ids = self.ids(sql!(theirs, user_key)).await?;
        let mut erased = Erased { runs: ids.len(), ..Erased::default() };
        ids.sort_unstable();
        ids.dedup();
        let erase = |ledger: &mut Ledger, id| {
            ledger.erase(id, user, &actor);
            ledger.lesson(id).is_some()
        };
        erased.rebuilt = self.remove(Purpose::Remove(&actor), &ids, now, erase).await?;
        erased.lessons = ids.len() - erased.rebuilt;
        let pruned = "user_key = $2 AND lesson_id = 0";
        erased.runs += self.delete_where("runs", "run_key", pruned, user_key).await?;
        self.delete_damaged_pools().await?;
        self.erase_entries(user, now).await?;

        let notes =
            "SELECT DISTINCT note_key FROM seasoned.notes WHERE tenant_id = $1 AND user_key = $2";
        erased.notes = self.read(sql!(notes, user_key)).await?.len();
        for kind in [Kind::Code, Kind::Note, Kind::Fact] {
            let table = kind.table();
            let theirs =
                format!("SELECT id FROM seasoned.{table} WHERE tenant_id = $1 AND user_key = $2");
            let ids = self.ids(sql!(theirs, user_key)).await?;
            self.delete_entries(kind, &ids).await?;
            erased.facts += if kind == Kind::Fact { ids.len() } else { 0 };
        }
        self.delete_where("episodes", "id", "user_key = $2", user_key).await?;

        let entry =
            LogEntry { facts: Facts { at: now, change: Change::Erased, lesson: None }, actor };
        self.write(now, vec![self.write_events(&[entry])?]).await?;
        // Again, for users who erase themselves.
        self.forget_user(user_key).await?;
        self.backend.scrub().await.map(|()| erased)
    }

    async fn forget_user(&self, user_key: i64) -> Result<()> {
        let theirs = "SELECT seq FROM seasoned.events
                      WHERE tenant_id = $1 AND (user_key = $2 OR actor_key = $2)";
        let events = self.ids(sql!(theirs, user_key)).await?;
        // No event is at 0. With it, the keys go even where there is no event.
        let events = Vec::from_iter(events.into_iter().map(|seq| seq.0).chain([0]));
        let forget = |batch| self.commit(self.backend.forget_user(user_key, batch));
        in_batches(&*self.backend, &events, ROWS, forget).await.map(drop)
    }

    pub(crate) async fn ids(&self, statement: Statement) -> Result<Vec<Id>> {
        self.read(statement).await?.iter().map(|row| row.int(0).map(Id)).collect()
    }

    /// Lets `decide` remove from each of the lessons `ids`, and counts those for which it says so.
    pub(crate) async fn remove(
        &self,
        purpose: Purpose<'_>,
        ids: &[Id],
        now: Timestamp,
        decide: impl Fn(&mut Ledger, Id) -> bool,
    ) -> Result<usize> {
        self.withdraw_damaged_runs(ids, now).await?;
        let decide = &decide;
        let counts = in_batches(&*self.backend, ids, ENTRIES, |batch| {
            let each = |it: &mut Ledger| batch.iter().filter(|&&id| decide(it, id)).count();
            self.transact_to(purpose, Wanted::with_runs(batch.iter().copied()), now, each)
        });
        Ok(counts.await?.into_iter().sum())
    }

    /// Deletes sections of notes, code findings or facts, without opening them.
    pub(crate) async fn delete_entries(&self, kind: Kind, ids: &[Id]) -> Result<()> {
        let delete =
            format!("DELETE FROM seasoned.{} WHERE tenant_id = $1 AND id = ANY($2)", kind.table());
        let blank = "UPDATE seasoned.events SET fact_id = NULL, note = NULL
                     WHERE tenant_id = $1 AND fact_id IS NOT NULL AND fact_id = ANY($2)";
        let delete = &delete;
        let work = in_batches(&*self.backend, ids, ENTRIES, |batch| async move {
            let (mut session, ids) = (self.session(Access::Write).await?, || batch.iter().copied());
            let [rows] = each(session.begin(Lock::Tenant, vec![kind.lock(ids())]).await?);
            let mut writes = reindex(&indexed(&rows)?, &Indexed::new());
            writes.push(sql!(delete.clone(), list(ids())));
            writes.extend((kind == Kind::Fact).then(|| sql!(blank, list(ids()))));
            session.commit(writes).await
        });
        work.await.map(drop)
    }

    /// Deletes the rows of `table` that meet `condition`, whose `$2` is `value`. Tells how many.
    pub(crate) async fn delete_where(
        &self,
        table: &str,
        key: &str,
        condition: &str,
        value: i64,
    ) -> Result<usize> {
        let rows = format!("FROM seasoned.{table} WHERE tenant_id = $1 AND {condition}");
        let found = self.read(sql!(format!("SELECT {key} {rows}"), value)).await?;
        let work = in_batches(&*self.backend, &found, ROWS, |batch| {
            let keys: Result<Param> = match batch[0].0[0] {
                Cell::Bytes(_) => batch.iter().map(|row| row.bytes(0).map(Vec::from)).collect(),
                _ => batch.iter().map(|row| row.int(0)).collect(),
            };
            let delete = format!("DELETE {rows} AND {key} = ANY($3)");
            async move { self.commit(vec![sql!(delete, value, keys?)]).await }
        });
        work.await.map(|_| found.len())
    }

    /// Runs `writes` while no one else writes for the tenant. It does not add the tenant.
    pub(crate) async fn commit(&self, writes: Vec<Statement>) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        session.begin(Lock::Tenant, Vec::new()).await?;
        session.commit(writes).await
    }
}

impl Store {
    /// Overwrites what deleted rows have left in a SQLite file. Postgres is left to its vacuum.
    pub async fn scrub(&self) -> Result<()> {
        self.backend.scrub().await
    }
}
