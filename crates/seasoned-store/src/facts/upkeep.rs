//! Facts across a tenant's users: export, upkeep and pruning.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use seasoned_core::model::{event::Actor, key::Id};
use seasoned_facts::{
    book::{Book, filing::episode_class, goes_with},
    episode::Episode,
    fact::{Fact, Owner},
};

use crate::{
    Kind, Result, TenantStore, UserStore,
    backend::{Access, Lock, each},
    batches::in_batches,
    postings::{indexed, reindex},
    sql::{list, sql},
};

impl TenantStore {
    /// A page of every user's facts.
    pub async fn all_facts(&self, after: Option<&Fact>, limit: usize) -> Result<Vec<Fact>> {
        let after = after.map(|it| self.user(Owner::new(&it.project, &it.user)).entry(it.id));
        let page = "SELECT body FROM seasoned.facts
                    WHERE tenant_id = $1 AND id > $2 ORDER BY id LIMIT $3";
        self.page_of_bodies(limit, |limit| sql!(page, after.unwrap_or(Id(i64::MIN)), limit)).await
    }

    /// A page of every user's episodes.
    pub async fn all_episodes(
        &self,
        after: Option<&Episode>,
        limit: usize,
    ) -> Result<Vec<Episode>> {
        let after = after.map(|it| self.user(Owner::new(&it.project, &it.user)).episode_row(it.id));
        let page = "SELECT body FROM seasoned.episodes
                    WHERE tenant_id = $1 AND id > $2 ORDER BY id LIMIT $3";
        self.page_of_bodies(limit, |limit| sql!(page, after.unwrap_or(Id(i64::MIN)), limit)).await
    }

    /// Writes the facts `ids` again, if this build would sanitize or index them differently.
    pub(crate) async fn refresh_facts(&self, ids: &[Id]) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        let reads = vec![Self::tenant_row(), Kind::Fact.select(ids.iter().copied())];
        let [tenant, rows] = each(session.begin(Lock::Tenant, reads).await?);
        self.check_key(&tenant)?;
        let before = indexed(&rows)?;
        let (mut after, mut writes) = (before.clone(), Vec::new());
        for row in &rows {
            let Some(fact) = self.open(row, 3) else { continue };
            let (id, terms) = (Id(row.int(0)?), self.fact_terms(&fact));
            if terms.to_bytes() != row.bytes(2)? || self.is_stale(row, 3, &fact) {
                let update = "UPDATE seasoned.facts SET terms = $2, body = $3
                              WHERE tenant_id = $1 AND id = $4";
                writes.push(sql!(update, terms.to_bytes(), self.seal.close(&fact)?, id));
            }
            after.entry(id).and_modify(|entry| entry.1 = terms);
        }
        writes.extend(reindex(&before, &after));
        session.commit(writes).await
    }

    /// Writes the episodes `ids` again, if this build would sanitize them differently.
    pub(crate) async fn refresh_episodes(&self, ids: &[Id]) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        let select = "SELECT id, body FROM seasoned.episodes WHERE tenant_id = $1 AND id = ANY($2)";
        let reads = vec![Self::tenant_row(), sql!(select, list(ids.iter().copied()))];
        let [tenant, rows] = each(session.begin(Lock::Tenant, reads).await?);
        self.check_key(&tenant)?;
        let mut writes = Vec::new();
        for row in &rows {
            if let Some(it) = self.open::<Episode>(row, 1).filter(|it| self.is_stale(row, 1, it)) {
                let update = "UPDATE seasoned.episodes SET class = $2, body = $3
                              WHERE tenant_id = $1 AND id = $4";
                writes.push(sql!(update, episode_class(&it), self.seal.close(&it)?, row.int(0)?));
            }
        }
        session.commit(writes).await
    }

    /// Erases the facts that ended before `before`, except forgotten ones, and deletes the messages
    /// from before then that touched no fact. Tells how many facts, and only counts them if
    /// there is no `actor`.
    pub async fn prune_facts(
        &self,
        before: Timestamp,
        actor: Option<&Actor>,
        now: Timestamp,
    ) -> Result<usize> {
        let old = "SELECT body FROM seasoned.facts
                   WHERE tenant_id = $1 AND class = 'inactive' AND updated_at < $2";
        let old: Vec<Fact> = self.bodies(self.read(sql!(old, before)).await?);
        let Some(actor) = actor else { return Ok(old.len()) };
        let (mut users, mut pruned) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for fact in old {
            users.entry(Owner::new(&fact.project, &fact.user)).or_default().push(fact);
        }
        for (owner, facts) in users {
            pruned += self.user(owner).prune(&facts, &actor.name, now).await?;
        }
        let idle = "class IN ('idle', 'moot') AND happened_at < $2";
        self.delete_where("episodes", "id", idle, before.as_microsecond()).await.map(|_| pruned)
    }
}

impl UserStore<'_> {
    async fn prune(&self, facts: &[Fact], actor: &str, now: Timestamp) -> Result<usize> {
        let mut doomed = BTreeMap::from_iter(facts.iter().map(|it| (it.id, (it, BTreeSet::new()))));
        self.each_episode(|episode| {
            for id in &episode.facts {
                if let Some((fact, episodes)) = doomed.get_mut(id) {
                    episodes.extend(goes_with(episode, fact).then_some(episode.id));
                }
            }
        })
        .await?;
        let doomed = &doomed;
        let pruned = in_batches(&*self.store.backend, facts, 128, |batch| async move {
            let prune = |book: &mut Book| {
                batch.iter().filter(|fact| book.prune(fact, &doomed[&fact.id].1)).count()
            };
            Ok(self.transact(actor, now, prune).await?.0)
        });
        Ok(pruned.await?.into_iter().sum())
    }
}
