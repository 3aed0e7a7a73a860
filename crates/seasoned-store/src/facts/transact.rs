//! Loads what a book needs, and writes what it decided, in one transaction.

use std::collections::{BTreeMap, BTreeSet, btree_map::Entry};

use jiff::Timestamp;
use seasoned_core::{
    model::{
        event::{Change, Facts},
        key::Id,
    },
    recall::search::Terms,
};
use seasoned_facts::{
    book::{
        Book, Need, Rows,
        filing::{episode_class, fact_class},
    },
    change::{Changed, Changes, FactChange},
    episode::Episode,
    fact::Fact,
};

use super::UserStore;
use crate::{
    Result, TenantStore,
    backend::{Access, Lock, Session},
    postings::{Indexed, reindex},
    sql::{Row, Statement, insert, list, sql, upsert, values},
};

const UP_TO: &str = "SELECT body FROM seasoned.episodes
    WHERE tenant_id = $1 AND shelf = $2 AND happened_at <= $3 ORDER BY happened_at DESC LIMIT 16";

#[derive(Default)]
struct Loaded {
    tenant: Vec<Row>,
    rows: Rows,
    indexed: Indexed,
}

impl UserStore<'_> {
    /// Lets `decide` change the user's facts, while no one else can. All or nothing. It is run
    /// again whenever it asks for something that has not been loaded. The log names `actor`.
    pub async fn transact<T>(
        &self,
        actor: &str,
        now: Timestamp,
        decide: impl Fn(&mut Book) -> T,
    ) -> Result<(T, Changes)> {
        let run = |rows: Rows| {
            let mut book = Book::new(&self.owner, rows, now);
            (decide(&mut book), book.close())
        };
        let (_, (.., mut needs)) = run(Rows::default());
        let mut session = self.store.session(Access::Write).await?;
        loop {
            let loaded = self.load(&mut *session, &needs).await?;
            let enrol = self.store.enrol(&loaded.tenant, now)?;
            let (decision, (after, log, needed)) = run(loaded.rows.clone());
            if needed.is_subset(&needs) {
                let is_changed = after.facts != loaded.rows.facts || log.episodes > 0;
                let mut writes = Vec::from_iter(enrol.filter(|_| is_changed));
                writes.extend(self.write_facts(&loaded, &after.facts)?);
                writes.extend(self.write_episodes(&loaded.rows.episodes, &after.episodes)?);
                writes.extend(self.write_events(&log.changes, actor, now)?);
                return session.commit(writes).await.map(|()| (decision, log));
            }
            session.commit(Vec::new()).await?;
            needs.extend(needed);
        }
    }

    async fn load(&self, session: &mut dyn Session, needs: &BTreeSet<Need>) -> Result<Loaded> {
        let (mut facts, mut episodes, mut filed, mut earliest) = (vec![], vec![], vec![], None);
        let mut latest = Vec::new();
        for need in needs {
            match need {
                Need::Fact(id) => facts.push(*id),
                Need::Episode(id) => episodes.push(self.episode_row(*id)),
                Need::Filed(keys, limit) => filed.push((keys, *limit)),
                Need::UpTo(at) => latest.push(sql!(UP_TO, self.shelf.0, *at)),
                Need::Later(at) => earliest = earliest.or(Some(*at)),
            }
        }
        let mut reads = vec![
            TenantStore::tenant_row(),
            sql!(
                "SELECT body FROM seasoned.episodes WHERE tenant_id = $1 AND id = ANY($2)",
                list(episodes)
            ),
            sql!(
                "SELECT body FROM seasoned.episodes
                 WHERE tenant_id = $1 AND shelf = $2 AND happened_at > $3
                   AND class IN ('stating', 'moot')
                 ORDER BY happened_at LIMIT 1000",
                self.shelf.0,
                earliest.unwrap_or(Timestamp::MAX),
            ),
        ];
        reads.extend(latest);
        let episode_reads = reads.len() - 1;
        reads.push(self.by_id(facts));
        reads.extend(filed.iter().map(|&(keys, limit)| self.by_keys(keys, limit)));
        let mut found = session.begin(Lock::Keys(vec![self.shelf.0]), reads).await?.into_iter();

        let mut loaded = Loaded { tenant: found.next().unwrap_or_default(), ..Loaded::default() };
        self.store.check_key(&loaded.tenant)?;
        let episodes = found.by_ref().take(episode_reads).flatten().collect();
        for episode in self.store.bodies::<Episode>(episodes) {
            loaded.rows.episodes.insert(episode.id, episode);
        }
        let mut ids = BTreeMap::new();
        for (rows, keys) in found.zip([None].into_iter().chain(filed.iter().map(Some))) {
            let mut found = Vec::new();
            for row in &rows {
                let entry = Id(row.int(1)?);
                if let Entry::Vacant(unseen) = ids.entry(entry) {
                    // Even of a damaged fact, whose place a new one may take.
                    loaded.indexed.insert(entry, (self.shelf, Terms::from_bytes(row.bytes(2)?)));
                    let Some(fact) = self.store.open::<Fact>(row, 0) else { continue };
                    unseen.insert(fact.id);
                    loaded.rows.facts.insert(fact.id, fact);
                }
                found.push(ids[&entry]);
            }
            if let Some(&(keys, _)) = keys {
                loaded.rows.filed.entry(keys.clone()).or_default().extend(found);
            }
        }
        Ok(loaded)
    }

    fn write_facts(&self, before: &Loaded, after: &BTreeMap<Id, Fact>) -> Result<Vec<Statement>> {
        let (mut rows, mut indexed) = (Vec::new(), before.indexed.clone());
        for fact in after.values().filter(|it| before.rows.facts.get(&it.id) != Some(it)) {
            let (entry, terms) = (self.entry(fact.id), self.store.fact_terms(fact));
            rows.push(values![
                entry,
                self.shelf.0,
                self.user_key(),
                fact_class(fact),
                fact.created_at,
                fact.updated_at,
                terms.to_bytes(),
                self.store.seal.close(fact)?,
            ]);
            indexed.insert(entry, (self.shelf, terms));
        }
        let gone = before.rows.facts.keys().filter(|id| !after.contains_key(id));
        let gone = Vec::from_iter(gone.map(|&id| self.entry(id)));
        indexed.retain(|entry, _| !gone.contains(entry));
        let mut writes = reindex(&before.indexed, &indexed);
        writes.extend([
            upsert(
"seasoned.facts (tenant_id, id, shelf, user_key, class, created_at, updated_at, terms, body)",
"(tenant_id, id) DO UPDATE SET class = excluded.class,
                     created_at = excluded.created_at, updated_at = excluded.updated_at,
                     terms = excluded.terms, body = excluded.body", rows),
            sql!("DELETE FROM seasoned.facts WHERE tenant_id = $1 AND id = ANY($2)", list(gone)),
        ]);
        Ok(writes)
    }

    fn write_episodes(
        &self,
        before: &BTreeMap<Id, Episode>,
        after: &BTreeMap<Id, Episode>,
    ) -> Result<[Statement; 2]> {
        let row = |it: &Episode| {
            let (id, body) = (self.episode_row(it.id), self.store.seal.close(it)?);
            Ok(values![
                id,
                self.shelf.0,
                self.user_key(),
                episode_class(it),
                it.at.timestamp(),
                body
            ])
        };
        let changed = after.values().filter(|it| before.get(&it.id) != Some(it));
        let gone = before.keys().filter(|id| !after.contains_key(id));
        Ok([
            sql!(
                "DELETE FROM seasoned.episodes WHERE tenant_id = $1 AND id = ANY($2)",
                list(gone.map(|&id| self.episode_row(id)))
            ),
            upsert(
                "seasoned.episodes (tenant_id, id, shelf, user_key, class, happened_at, body)",
                "(tenant_id, id) DO UPDATE SET class = excluded.class, body = excluded.body",
                changed.map(row).collect::<Result<Vec<_>>>()?,
            ),
        ])
    }

    /// The note names the fact, and never holds its words.
    fn write_events(&self, log: &[Changed], actor: &str, now: Timestamp) -> Result<[Statement; 2]> {
        let row = |it: &Changed| {
            let mut facts =
                serde_json::json!(Facts { at: now, change: Change::Fact, lesson: None });
            facts["fact"] = serde_json::json!(it.change);
            Ok(values![
                facts.to_string(),
                self.user_key(),
                self.project_key(),
                (it.change != FactChange::Erased).then(|| self.entry(it.id)),
                self.store.seal.close(&self.owner.user)?,
                self.store.user_key(actor),
                self.store.seal.close(&actor)?,
                self.store.seal.close(&format!("{} {}", it.change, it.id))?,
            ])
        };
        let erased = log.iter().filter(|it| it.change == FactChange::Erased);
        Ok([
            sql!(
                "UPDATE seasoned.events SET fact_id = NULL, note = NULL
                 WHERE tenant_id = $1 AND fact_id IS NOT NULL AND fact_id = ANY($2)",
                list(erased.map(|it| self.entry(it.id)))
            ),
            insert(
                "seasoned.events (tenant_id, facts, user_key, project_key, fact_id, fact_user, actor_key, actor, note)",
                log.iter().map(row).collect::<Result<Vec<_>>>()?,
            ),
        ])
    }
}
