//! The dashboard's reads. Each does a bounded amount of work, however large the store is.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use seasoned_core::{
    learn::playbook::Pool,
    model::{
        event::Event,
        identity::Scope,
        key::Id,
        lesson::{Lesson, Status},
    },
    recall::{
        rank::Candidate,
        search::{Search, Terms},
    },
};
use seasoned_facts::{
    episode::Episode,
    fact::{Fact, Owner},
};

use crate::{
    Cursor, Kind, Lookup, Result, TenantStore,
    backend::Access,
    postings::pitfall_key,
    search::terms_of,
    sql::{Row, list, sql},
};

/// As the statements below have it.
const LOG_PAGE: usize = 50;
/// So many characters of the tasks that are not indexed are analyzed, an equal beginning of each.
const ANALYZED_CHARS: usize = 160_000;

/// A lesson that comes near a text.
#[derive(Debug, Clone)]
pub struct Near {
    /// The lesson, and its score.
    pub candidate: Candidate,
    /// Whether it has each of the text's words.
    pub has_every_word: bool,
}

/// Whose part of the audit log is read, where it is not the whole tenant's.
#[derive(Debug, Clone, Copy)]
pub struct Reach<'a> {
    /// The changes to the lessons that are in these scopes now. The project comes first.
    pub scopes: &'a [Scope],
    /// The changes to this user's facts in that project, or to every user's.
    pub user: Option<&'a str>,
    /// Whatever this actor did, which includes the lessons that it deleted.
    pub actor: &'a str,
}

/// Some of the audit log.
#[derive(Debug, Clone)]
pub struct LogPage {
    /// The events, newest first, each with its place in the log.
    pub events: Vec<(i64, Event)>,
    /// The place before which the next page begins, if there may be one.
    pub next: Option<i64>,
}

impl TenantStore {
    /// The newest lessons with one of `statuses`. Each scope and status is one range of an index.
    pub async fn newest(
        &self,
        scopes: &[Scope],
        statuses: &[Status],
        after: Option<Cursor>,
        limit: usize,
    ) -> Result<Vec<Lesson>> {
        let Cursor(created_at, id) = after.unwrap_or(Cursor(i64::MAX, i64::MAX));
        let range = |scope, status: Status| {
            sql!(
                "SELECT created_at, id FROM seasoned.lessons
                 WHERE tenant_id = $1 AND shelf = $2 AND status = $3 AND (created_at, id) < ($4, $5)
                 ORDER BY created_at DESC, id DESC LIMIT $6",
                self.keyer.scope(scope),
                status.as_str(),
                created_at,
                id,
                limit,
            )
        };
        let mut ranges = Vec::new();
        for scope in scopes {
            ranges.extend(statuses.iter().map(|&status| range(scope, status)));
        }
        let rows = self.session(Access::Read).await?.read(ranges, Vec::new()).await?.rows;
        let place = |row: &Row| Ok(Reverse((row.int(0)?, Id(row.int(1)?))));
        let mut places = rows.iter().flatten().map(place).collect::<Result<Vec<_>>>()?;
        places.sort_unstable();
        let ids: Vec<_> = places.iter().take(limit).map(|Reverse((_, id))| *id).collect();
        let mut lessons = self.lessons_among(&ids).await?;
        lessons.sort_by_key(|it| Reverse((it.created_at.as_microsecond(), it.id)));
        Ok(lessons)
    }

    /// The validated lessons that come nearest by words or symptom, however far that is, and the
    /// `unindexed` ones scored alike.
    pub async fn nearest_lessons(
        &self,
        lookup: Lookup<'_>,
        unindexed: Vec<Lesson>,
    ) -> Result<Vec<Near>> {
        let keys: Vec<_> =
            lookup.keys.iter().flat_map(|key| [key.clone(), pitfall_key(key)]).collect();
        let mut search = Search::for_lessons(&self.keyer, lookup.text, &keys);
        let rows = self.gather(Kind::Lesson, &mut search, &lookup).await?.rows;
        let wanted = Terms::new(&self.keyer, lookup.text, []);
        let near = |lesson, terms: &Terms, words| Near {
            candidate: Candidate { lesson, words, similarity: None },
            has_every_word: terms.covers(&wanted),
        };
        let mut found = Vec::new();
        let terms = terms_of(&rows)?;
        for ((row, terms), words) in rows.iter().zip(&terms).zip(search.judge(&terms)) {
            found.extend(self.open(row, 3).map(|lesson| near(lesson, terms, words)));
        }
        let most_chars = ANALYZED_CHARS / unindexed.len().max(1);
        for lesson in unindexed {
            let terms = [Terms::new(&self.keyer, &lesson.task.truncated(most_chars), [])];
            found.push(near(lesson, &terms[0], search.judge(&terms)[0]));
        }
        Ok(found)
    }

    /// Up to 200 each of the scopes that have lessons or entries, and of the users who have facts.
    pub async fn inhabited(&self) -> Result<(Vec<Scope>, Vec<Scope>)> {
        // It hops from one shelf to the next in the index. DISTINCT would read all of it.
        let one_from_each_shelf = |table: &str, filter: &str, order: &str| {
            let rows = format!("FROM seasoned.{table} WHERE tenant_id = $1 {filter}");
            self.read(sql!(format!(
                "WITH RECURSIVE shelves (found) AS (
                     SELECT min(shelf) {rows}
                     UNION ALL
                     SELECT (SELECT min(shelf) {rows} AND shelf > found)
                     FROM shelves WHERE found IS NOT NULL)
                 SELECT (SELECT body {rows} AND shelf = found ORDER BY {order} LIMIT 1)
                 FROM shelves WHERE found IS NOT NULL LIMIT 200"
            )))
        };
        let lessons = one_from_each_shelf("lessons", "", "status, created_at");
        let lessons: Vec<Lesson> = self.bodies(lessons.await?);
        let pools =
            one_from_each_shelf("playbook", "AND weight >= 0 AND body IS NOT NULL", "weight");
        let pools: Vec<Pool> = self.bodies(pools.await?);
        let facts = one_from_each_shelf("facts", "", "created_at, id");
        let facts: Vec<Fact> = self.bodies(facts.await?);
        let scopes = lessons.into_iter().map(|it| it.scope);
        let scopes = BTreeSet::from_iter(scopes.chain(pools.into_iter().map(|it| it.scope)));
        let owner = |fact: Fact| {
            let mut scope = Scope::project(fact.project);
            scope.user = Some(fact.user);
            scope
        };
        Ok((scopes.into_iter().collect(), facts.into_iter().map(owner).collect()))
    }

    /// The events `before` a place in the log. Within a `reach`, it looks 5,000 events back, so a
    /// page may be short and still not be the last.
    pub async fn log_before(&self, before: i64, reach: Option<Reach<'_>>) -> Result<LogPage> {
        let (page, floor) = match reach {
            None => {
                let page = "SELECT facts, actor, fact_user, note, seq FROM seasoned.events
                            WHERE tenant_id = $1 AND seq < $2 ORDER BY seq DESC LIMIT 51";
                (sql!(page, before), None)
            }
            Some(Reach { scopes, user, actor }) => {
                let floor = "SELECT seq FROM seasoned.events WHERE tenant_id = $1 AND seq < $2
                             ORDER BY seq DESC LIMIT 1 OFFSET 5000";
                let floor = self.read(sql!(floor, before)).await?;
                let floor = floor.first().map(|row| row.int(0)).transpose()?;
                let shelf = |at: usize| scopes.get(at).map(|it| self.keyer.scope(it));
                let page = sql!(
                    "SELECT facts, actor, fact_user, note, seq FROM seasoned.events
                     WHERE tenant_id = $1 AND seq < $2 AND seq >= $3 AND (
                         (SELECT shelf FROM seasoned.lessons WHERE tenant_id = $1 AND id = lesson_id)
                             IN ($4, $5, $6, $7)
                         OR project_key = $4 AND ($8 IS NULL OR user_key = $8)
                         OR project_key IS NULL AND user_key = $9)
                     ORDER BY seq DESC LIMIT 51",
                    before,
                    floor.unwrap_or(0),
                    shelf(0),
                    shelf(1),
                    shelf(2),
                    shelf(3),
                    user.map(|user| self.user_key(user)),
                    self.user_key(actor),
                );
                (page, floor)
            }
        };
        let rows = self.read(page).await?;
        let events = rows.iter().take(LOG_PAGE).filter_map(|row| self.placed_event(row)).collect();
        let next = if rows.len() > LOG_PAGE { Some(rows[LOG_PAGE - 1].int(4)?) } else { floor };
        Ok(LogPage { events, next })
    }

    /// The facts that the events at `places` in the log changed, of those that are still there.
    pub async fn facts_changed_at(&self, places: Vec<i64>) -> Result<BTreeMap<i64, Fact>> {
        let select = "SELECT events.seq, facts.body FROM seasoned.events JOIN seasoned.facts
                          ON facts.tenant_id = events.tenant_id AND facts.id = events.fact_id
                      WHERE events.tenant_id = $1 AND events.seq = ANY($2)";
        let rows = self.read(sql!(select, list(places))).await?;
        Ok(rows.iter().filter_map(|row| row.int(0).ok().zip(self.open(row, 1))).collect())
    }

    /// Those of the episodes `ids` that `owner` has.
    pub async fn episodes_among(&self, owner: Owner, ids: &[Id]) -> Result<Vec<Episode>> {
        let select = "SELECT body FROM seasoned.episodes WHERE tenant_id = $1 AND id = ANY($2)";
        let user = self.user(owner);
        let rows = list(ids.iter().map(|&id| user.episode_row(id)));
        Ok(self.bodies(self.read(sql!(select, rows)).await?))
    }

    /// A number that changes with the audit log. It is not the latest place alone, because on
    /// Postgres an earlier one may be committed later.
    pub async fn revision(&self) -> Result<i64> {
        let latest = sql!(
            "SELECT CAST(coalesce(sum(seq), 0) AS bigint) FROM (
                 SELECT seq FROM seasoned.events WHERE tenant_id = $1 ORDER BY seq DESC LIMIT 32
             ) AS latest"
        );
        self.read(latest).await?.first().map_or(Ok(0), |row| row.int(0))
    }
}
