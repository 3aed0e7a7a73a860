//! Reads a user's facts, episodes and events.

use std::collections::BTreeSet;

use jiff::Timestamp;
use seasoned_core::{
    model::{embed::Vector, key::Id},
    recall::search::{Search, Terms},
};
use seasoned_facts::{
    change::{self, FactChange, FactEvent},
    context::{Candidate, MOST_RECENT, MOST_STANDING},
    episode::Episode,
    fact::Fact,
};
use seasoned_sanitize::Sanitized;
use serde::Deserialize;

use super::UserStore;
use crate::{
    Kind, Lookup, Result, StoreError,
    body::Body,
    search::Gathered,
    sql::{Row, Statement, sql},
};

const MOST_DOUBTS_FOLLOWED: usize = 3;

impl UserStore<'_> {
    /// The facts with these ids, in no order.
    pub async fn facts(&self, ids: impl IntoIterator<Item = Id>) -> Result<Vec<Fact>> {
        let ids = self.by_id(ids);
        self.bodies(ids).await
    }

    /// The facts that are filed under `key`, in no order.
    pub async fn filed(&self, key: String) -> Result<Vec<Fact>> {
        self.bodies(self.by_keys(&[key], usize::MAX)).await
    }

    /// A page of the active facts, or of `all`, oldest first.
    pub async fn list(&self, all: bool, after: Option<&Fact>, limit: usize) -> Result<Vec<Fact>> {
        let page = |limit: usize| {
            sql!(
                "SELECT body FROM seasoned.facts
             WHERE tenant_id = $1 AND shelf = $2 AND (created_at, id) > ($3, $4)
               AND ($5 = 1 OR class IN ('active', 'standing'))
             ORDER BY created_at, id LIMIT $6",
                self.shelf.0,
                after.map_or(i64::MIN, |it| it.created_at.as_microsecond()),
                after.map_or(Id(i64::MIN), |it| self.entry(it.id)),
                i64::from(all),
                limit,
            )
        };
        self.store.page_of_bodies(limit, page).await
    }

    /// The facts that match `text`, the latest instructions and other facts, and whatever disputes
    /// those or puts them in doubt.
    pub async fn find(
        &self,
        text: &Sanitized,
        meaning: Option<(&str, &Vector)>,
        limit: usize,
    ) -> Result<Vec<Candidate>> {
        let scopes = std::slice::from_ref(&self.scope);
        let lookup = Lookup { scopes, text, keys: &[], meaning, limit, also: None };
        let mut search = Search::for_notes(&self.store.keyer, text, &[]);
        let Gathered { mut rows, neighbours, .. } =
            self.store.gather(Kind::Fact, &mut search, &lookup).await?;
        for (class, besides) in [("standing", MOST_STANDING), ("active", MOST_RECENT)] {
            let latest = "SELECT id, shelf, terms, body FROM seasoned.facts
                          WHERE tenant_id = $1 AND shelf = $2 AND class = $3
                          ORDER BY updated_at DESC LIMIT $4";
            let latest = sql!(latest, self.shelf.0, class, limit.saturating_add(besides));
            rows.extend(self.store.read(latest).await?);
        }
        let (mut seen, mut found) = (BTreeSet::new(), Vec::new());
        for row in rows {
            let entry = Id(row.int(0)?);
            if seen.insert(entry)
                && let Some(fact) = self.store.open(&row, 3)
            {
                found.push(Candidate {
                    fact,
                    words: search.score(&Terms::from_bytes(row.bytes(2)?)),
                    similarity: neighbours
                        .iter()
                        .find(|it| it.entry == entry)
                        .map(|it| it.similarity),
                });
            }
        }
        // A later statement may be in doubt in its turn.
        let mut checked = 0;
        for _ in 0..MOST_DOUBTS_FOLLOWED {
            let linked = found[checked..]
                .iter()
                .flat_map(|it| it.fact.rivals.iter().chain(&it.fact.doubted_by));
            let linked = Vec::from_iter(linked.copied().filter(|&id| seen.insert(self.entry(id))));
            if linked.is_empty() {
                break;
            }
            checked = found.len();
            let unmatched = |fact| Candidate { fact, words: 0.0, similarity: None };
            found.extend(self.facts(linked).await?.into_iter().map(unmatched));
        }
        Ok(found)
    }

    /// A page of episodes, oldest first.
    pub async fn episodes(&self, after: Option<&Episode>, limit: usize) -> Result<Vec<Episode>> {
        let page = |limit: usize| {
            sql!(
                "SELECT body FROM seasoned.episodes
             WHERE tenant_id = $1 AND shelf = $2 AND (happened_at, id) > ($3, $4)
             ORDER BY happened_at, id LIMIT $5",
                self.shelf.0,
                after.map_or(i64::MIN, |it| it.at.timestamp().as_microsecond()),
                after.map_or(Id(i64::MIN), |it| self.episode_row(it.id)),
                limit,
            )
        };
        self.store.page_of_bodies(limit, page).await
    }

    /// Shows `visit` every episode, oldest first.
    pub async fn each_episode(&self, mut visit: impl FnMut(&Episode)) -> Result<()> {
        let mut last = None;
        loop {
            let mut page = self.episodes(last.as_ref(), 1000).await?;
            page.iter().for_each(&mut visit);
            last = page.pop();
            if last.is_none() {
                return Ok(());
            }
        }
    }

    /// Up to `limit` of the episodes before `now`, and as many after it: the nearest of each.
    pub async fn episodes_around(&self, now: Timestamp, limit: usize) -> Result<Vec<Episode>> {
        let past = "SELECT body FROM seasoned.episodes
                    WHERE tenant_id = $1 AND shelf = $2 AND happened_at <= $3
                    ORDER BY happened_at DESC, id DESC LIMIT $4";
        let planned = "SELECT body FROM seasoned.episodes
                       WHERE tenant_id = $1 AND shelf = $2 AND happened_at > $3
                       ORDER BY happened_at, id LIMIT $4";
        let mut episodes = self.bodies(sql!(past, self.shelf.0, now, limit)).await?;
        episodes.extend(self.bodies::<Episode>(sql!(planned, self.shelf.0, now, limit)).await?);
        Ok(episodes)
    }

    /// The oldest messages that have not been read.
    pub async fn pending(&self, limit: usize) -> Result<Vec<Episode>> {
        let oldest = "SELECT body FROM seasoned.episodes
                      WHERE tenant_id = $1 AND shelf = $2 AND class = 'pending'
                      ORDER BY happened_at LIMIT $3";
        self.store.page_of_bodies(limit, |limit| sql!(oldest, self.shelf.0, limit)).await
    }

    /// A page of the user's changes, oldest first.
    pub async fn events(&self, after: i64, limit: usize) -> Result<Vec<FactEvent>> {
        let page = "SELECT seq, facts, note FROM seasoned.events
                    WHERE tenant_id = $1 AND user_key = $2 AND project_key = $3 AND seq > $4
                    ORDER BY seq LIMIT $5";
        let page = |limit: usize| sql!(page, self.user_key(), self.project_key(), after, limit);
        self.store.page_of(limit, page, |row| self.event(row)).await
    }

    /// The changes to one fact, oldest first.
    pub async fn events_of(&self, fact: Id) -> Result<Vec<FactEvent>> {
        let all = "SELECT seq, facts, note FROM seasoned.events
                   WHERE tenant_id = $1 AND fact_id = $2 ORDER BY seq";
        let rows = self.store.read(sql!(all, self.entry(fact))).await?;
        Ok(rows.iter().filter_map(|row| self.event(row)).collect())
    }

    fn event(&self, row: &Row) -> Option<FactEvent> {
        self.store.unless_damaged("events", self.decode_event(row))
    }

    fn decode_event(&self, row: &Row) -> Result<FactEvent> {
        #[derive(Deserialize)]
        struct Logged {
            at: Timestamp,
            fact: FactChange,
        }
        let Logged { at, fact: change } = serde_json::from_str(row.text(1)?)
            .map_err(|cause| StoreError::Damaged(cause.to_string()))?;
        let note =
            row.optional_text(2)?.map(|it| self.store.seal.open::<String>(it)).transpose()?;
        let fact = note.and_then(|note| note.split_once(' ')?.1.parse().ok());
        Ok(change::event(row.int(0)?, at, change, fact))
    }

    async fn bodies<T: Body>(&self, select: Statement) -> Result<Vec<T>> {
        Ok(self.store.bodies(self.store.read(select).await?))
    }
}
