//! Facts across a tenant's users: export, reindexing, pruning and erasure.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use seasoned_core::{
    model::{event::Actor, key::Id},
    recall::search::{IndexPartition, Terms},
};
use seasoned_facts::{
    book::{Book, goes_with},
    episode::Episode,
    fact::{Fact, Owner},
};

use crate::{
    Kind, Result, TenantStore, UserStore,
    backend::{Access, Lock, each},
    postings::{Indexed, reindex},
    sql::{Row, list, sql},
};

fn indexed(rows: &[Row]) -> Result<Indexed> {
    let entry = |row: &Row| {
        Ok((Id(row.int(0)?), (IndexPartition(row.int(1)?), Terms::from_bytes(row.bytes(2)?))))
    };
    rows.iter().map(entry).collect()
}

impl TenantStore {
    /// A page of every user's facts.
    pub async fn all_facts(&self, after: Option<&Fact>, limit: usize) -> Result<Vec<Fact>> {
        let after = after.map(|it| self.user(Owner::new(&it.project, &it.user)).entry(it.id));
        let page = "SELECT body FROM seasoned.facts
                    WHERE tenant_id = $1 AND id > $2 ORDER BY id LIMIT $3";
        self.bodies(self.read(sql!(page, after.unwrap_or(Id(i64::MIN)), limit)).await?)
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
        self.bodies(self.read(sql!(page, after.unwrap_or(Id(i64::MIN)), limit)).await?)
    }

    /// Indexes the facts `ids` again, if this build would index them differently.
    pub(crate) async fn refresh_facts(&self, ids: &[Id]) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        let select = Kind::Fact.select(ids.iter().copied());
        let [rows] = each(session.begin(Lock::Tenant, vec![select]).await?);
        let (before, mut after, mut writes) = (indexed(&rows)?, Indexed::new(), Vec::new());
        for row in &rows {
            let (id, terms) = (Id(row.int(0)?), self.fact_terms(&self.seal.open(row.text(3)?)?));
            if terms.to_bytes() != row.bytes(2)? {
                let update =
                    "UPDATE seasoned.facts SET terms = $2 WHERE tenant_id = $1 AND id = $3";
                writes.push(sql!(update, terms.to_bytes(), id));
            }
            after.insert(id, (IndexPartition(row.int(1)?), terms));
        }
        writes.extend(reindex(&before, &after));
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
        let old: Vec<Fact> = self.bodies(self.read(sql!(old, before)).await?)?;
        let Some(actor) = actor else { return Ok(old.len()) };
        let (mut users, mut pruned) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for fact in old {
            users.entry(Owner::new(&fact.project, &fact.user)).or_default().push(fact);
        }
        for (owner, facts) in users {
            pruned += self.user(owner).prune(&facts, &actor.name, now).await?;
        }
        let messages = "DELETE FROM seasoned.episodes
                        WHERE tenant_id = $1 AND class IN ('idle', 'moot') AND happened_at < $2";
        let mut session = self.session(Access::Write).await?;
        let [tenant] = each(session.begin(Lock::Tenant, vec![Self::tenant_row()]).await?);
        self.check_key(&tenant)?;
        session.commit(vec![sql!(messages, before)]).await.map(|()| pruned)
    }

    /// Removes every fact and episode of a user, and tells how many facts.
    pub(crate) async fn erase_facts(&self, user_key: i64) -> Result<usize> {
        let batch = "SELECT id, shelf, terms FROM seasoned.facts
                     WHERE tenant_id = $1 AND user_key = $2 LIMIT 200";
        let episodes = "DELETE FROM seasoned.episodes WHERE tenant_id = $1 AND user_key = $2";
        let (mut session, mut deleted) = (self.session(Access::Write).await?, 0);
        loop {
            let reads = vec![Self::tenant_row(), sql!(batch, user_key)];
            let [tenant, rows] = each(session.begin(Lock::Tenant, reads).await?);
            self.check_key(&tenant)?;
            if rows.is_empty() {
                return session.commit(vec![sql!(episodes, user_key)]).await.map(|()| deleted);
            }
            let gone = indexed(&rows)?;
            let mut writes = reindex(&gone, &Indexed::new());
            writes.extend(
                [
                    "DELETE FROM seasoned.facts WHERE tenant_id = $1 AND id = ANY($2)",
                    "UPDATE seasoned.events SET fact_id = NULL, note = NULL
                      WHERE tenant_id = $1 AND fact_id IS NOT NULL AND fact_id = ANY($2)",
                ]
                .map(|statement| sql!(statement, list(gone.keys().copied()))),
            );
            session.commit(writes).await?;
            deleted += rows.len();
        }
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
        let mut pruned = 0;
        for batch in facts.chunks(128) {
            let prune = |book: &mut Book| {
                batch.iter().filter(|fact| book.prune(fact, &doomed[&fact.id].1)).count()
            };
            pruned += self.transact(actor, now, prune).await?.0;
        }
        Ok(pruned)
    }
}
