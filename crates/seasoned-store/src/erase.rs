//! Deletion: a lesson, what is old, a user, or a whole tenant.

use jiff::Timestamp;
use seasoned_core::{
    learn::ledger::{Ledger, Wanted},
    model::{
        event::{Actor, Change, Facts, LogEntry},
        identity::Tenant,
        key::Id,
        lesson::Status,
    },
};
use serde::Serialize;

use crate::{
    Result, Store, StoreError, TenantStore,
    backend::{Access, Lock, each},
    sql::{Statement, list, sql},
};

/// Lessons in one transaction, so that the tenant's writers are never kept out for long.
const BATCH: usize = 200;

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
}

impl TenantStore {
    /// Deletes a lesson and its runs, postings, deliveries and event text. Tells if it was there.
    pub async fn delete(&self, id: Id, actor: &Actor, now: Timestamp) -> Result<bool> {
        let existed =
            self.transact(Wanted::with_runs([id]), now, |it| it.delete(id, actor)).await?;
        self.backend.scrub().await.map(|()| existed)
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
        self.count_each(&ids, now, |ledger, id| {
            let lesson = ledger.lesson(id);
            let is_old =
                lesson.is_some_and(|it| it.updated_at < before && statuses.contains(&it.status));
            usize::from(is_old && ledger.prune(id, actor))
        })
        .await
    }

    /// Removes every run, note and fact of `user`, and their name and words from the audit log.
    pub async fn erase_user(&self, user: &str, actor: Actor, now: Timestamp) -> Result<Erased> {
        let user_key = self.user_key(user);
        let blank = sql!(
            "UPDATE seasoned.events SET actor = NULL, actor_key = NULL, note = NULL,
                 user_key = nullif(user_key, $2),
                 fact_user = CASE WHEN user_key <> $2 THEN fact_user END
             WHERE tenant_id = $1 AND (user_key = $2 OR actor_key = $2)",
            user_key,
        );
        // First, so that a role that may not do it is refused before anything is gone.
        self.write(now, vec![blank.clone(), Self::delete_api_keys_of(user_key)]).await?;

        let theirs =
            "SELECT DISTINCT lesson_id FROM seasoned.runs WHERE tenant_id = $1 AND user_key = $2";
        let ids = self.ids(sql!(theirs, user_key)).await?;
        let mut erased = Erased::default();
        erased.rebuilt = self
            .count_each(&ids, now, |ledger, id| {
                erased.runs += ledger.erase(id, user, &actor);
                usize::from(ledger.lesson(id).is_some())
            })
            .await?;
        erased.lessons = ids.len() - erased.rebuilt;
        self.erase_entries(user, now).await?;
        self.erase_code(user_key, now).await?;
        erased.notes = self.erase_notes(user_key, now).await?;
        erased.facts = self.erase_facts(user_key).await?;

        // Again at the end, for users who erase themselves.
        let entry =
            LogEntry { facts: Facts { at: now, change: Change::Erased, lesson: None }, actor };
        self.write(now, vec![self.write_events(&[entry])?, blank]).await?;
        self.backend.scrub().await.map(|()| erased)
    }

    pub(crate) async fn ids(&self, statement: Statement) -> Result<Vec<Id>> {
        self.read(statement).await?.iter().map(|row| row.int(0).map(Id)).collect()
    }

    /// Sums `decide` over `ids`, each loaded with its runs.
    async fn count_each(
        &self,
        ids: &[Id],
        now: Timestamp,
        mut decide: impl FnMut(&mut Ledger, Id) -> usize,
    ) -> Result<usize> {
        let mut count = 0;
        for batch in ids.chunks(BATCH) {
            let each =
                |ledger: &mut Ledger| batch.iter().map(|&id| decide(ledger, id)).sum::<usize>();
            count += self.transact(Wanted::with_runs(batch.iter().copied()), now, each).await?;
        }
        Ok(count)
    }
}

impl Store {
    /// Deletes every row of `tenant`, its audit log too, and destroys its key. It needs no key.
    pub async fn erase_tenant(&self, tenant: &Tenant) -> Result<Erased> {
        let mut session = self.backend.session(tenant, Access::Write).await?;
        let counts = vec![
            sql!("SELECT count(*) FROM seasoned.runs WHERE tenant_id = $1"),
            sql!("SELECT count(*) FROM seasoned.lessons WHERE tenant_id = $1"),
            sql!("SELECT count(DISTINCT note_key) FROM seasoned.notes WHERE tenant_id = $1"),
            sql!("SELECT count(*) FROM seasoned.facts WHERE tenant_id = $1"),
        ];
        let [runs, lessons, notes, facts] = each(session.begin(Lock::Tenant, counts).await?)
            .map(|rows| rows.first().map_or(Ok(0), |row| row.int(0)).map(|count| count as usize));
        let (runs, lessons, notes, facts) = (runs?, lessons?, notes?, facts?);
        session
            .commit(vec![
                sql!("DELETE FROM seasoned.events WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.postings WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.vectors WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.notes WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.facts WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.episodes WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.deliveries WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.runs WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.faults WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.playbook WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.code WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.lessons WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.revocations WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.grants WHERE tenant_id = $1"),
                sql!("DELETE FROM seasoned.api_keys WHERE tenant = $1"),
                sql!("DELETE FROM seasoned.tenants WHERE tenant_id = $1"),
            ])
            .await?;
        drop(session);
        if let Some(keys) = &self.keys {
            keys.destroy(tenant.as_str()).await.map_err(StoreError::Key)?;
        }
        self.scrub().await.map(|()| Erased { runs, lessons, rebuilt: 0, notes, facts })
    }

    /// Rewrites a SQLite file without what was deleted from it. Postgres is left to its vacuum.
    pub async fn scrub(&self) -> Result<()> {
        self.backend.scrub().await
    }
}
