//! Reads lessons, their events and their deliveries, for people to look at.

use std::{collections::BTreeMap, ops::RangeInclusive};

use jiff::Timestamp;
use seasoned_core::model::{
    confidence::Feedback,
    event::{Event, Facts},
    identity::Scope,
    key::Id,
    lesson::{Lesson, Status},
    record::RunRecord,
};
use serde::Serialize;

use crate::{
    Result, StoreError, TenantStore,
    sql::{Row, list, sql},
};

/// Which lessons to list.
#[derive(Debug, Clone, Copy)]
pub struct Selection<'a> {
    /// A caller's scopes, or `None` for the whole tenant.
    pub scopes: Option<&'a [Scope]>,
    /// Only lessons with this status.
    pub status: Option<Status>,
    /// Only lessons that come after this one.
    pub after: Option<Cursor>,
    /// How many at most.
    pub limit: usize,
}

/// A place in the list of lessons, which runs from the newest to the oldest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cursor(pub(crate) i64, pub(crate) i64);

impl Cursor {
    /// The place of the lesson `id`, whether or not it is still there.
    pub fn new(created_at: Timestamp, id: Id) -> Self {
        Self(created_at.as_microsecond(), id.0)
    }
}

/// One time that a lesson was shown to a run.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Delivery {
    /// When the run ran.
    pub at: Timestamp,
    /// What the run says about the lesson.
    pub feedback: Feedback,
}

impl TenantStore {
    /// A page of lessons, newest first.
    pub async fn lessons(&self, selection: Selection<'_>) -> Result<Vec<Lesson>> {
        let Cursor(created_at, id) = selection.after.unwrap_or(Cursor(i64::MAX, i64::MAX));
        // A caller has four scopes at most: project, team, agent and user.
        let shelf = |at: usize| Some(self.keyer.scope(selection.scopes?.get(at)?));
        let page = |limit: usize| {
            sql!(
                "SELECT body FROM seasoned.lessons
             WHERE tenant_id = $1 AND (created_at, id) < ($2, $3)
               AND ($4 IS NULL OR status = $4) AND ($5 IS NULL OR shelf IN ($5, $6, $7, $8))
             ORDER BY created_at DESC, id DESC LIMIT $9",
                created_at,
                id,
                selection.status.map(Status::as_str),
                shelf(0),
                shelf(1),
                shelf(2),
                shelf(3),
                limit,
            )
        };
        self.page_of_bodies(selection.limit, page).await
    }

    /// The first lessons, in any scope, whose ids are in `ids`.
    pub async fn lessons_by_id(
        &self,
        ids: RangeInclusive<Id>,
        limit: usize,
    ) -> Result<Vec<Lesson>> {
        let statement = sql!(
            "SELECT body FROM seasoned.lessons
             WHERE tenant_id = $1 AND id BETWEEN $2 AND $3 ORDER BY id LIMIT $4",
            *ids.start(),
            *ids.end(),
            limit,
        );
        Ok(self.bodies(self.read(statement).await?))
    }

    /// A lesson that the audit log names, if its id is in `ids` and no stored lesson's is.
    pub async fn deleted_lesson(&self, ids: RangeInclusive<Id>) -> Result<Option<Id>> {
        let select = "SELECT lesson_id FROM seasoned.events
                      WHERE tenant_id = $1 AND lesson_id BETWEEN $2 AND $3 AND NOT EXISTS (
                          SELECT 1 FROM seasoned.lessons WHERE tenant_id = $1 AND id BETWEEN $2 AND $3)
                      LIMIT 1";
        Ok(self.ids(sql!(select, *ids.start(), *ids.end())).await?.pop())
    }

    /// The runs behind each of `lessons`, oldest first.
    pub async fn runs_of(&self, lessons: &[Lesson]) -> Result<BTreeMap<Id, Vec<RunRecord>>> {
        let statement =
            "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND lesson_id = ANY($2)";
        let rows = self.read(sql!(statement, list(lessons.iter().map(|lesson| lesson.id)))).await?;
        let mut all: Vec<RunRecord> = self.bodies(rows);
        all.sort_by_key(|run| (run.at, run.key));
        let mut runs = BTreeMap::<_, Vec<_>>::new();
        for (lesson, run) in all.into_iter().filter_map(|run| Some((run.lesson?, run))) {
            runs.entry(lesson).or_default().push(run);
        }
        Ok(runs)
    }

    /// A lesson's `latest` events, oldest first.
    pub async fn events(&self, lesson: Id, latest: usize) -> Result<Vec<Event>> {
        let statement = sql!(
            "SELECT facts, actor, fact_user, note FROM seasoned.events
             WHERE tenant_id = $1 AND lesson_id = $2 ORDER BY seq DESC LIMIT $3",
            lesson,
            latest,
        );
        Ok(self.read(statement).await?.iter().rev().filter_map(|row| self.event(row)).collect())
    }

    /// A page of the tenant's audit log, oldest first, each event with its place in the log.
    pub async fn audit(&self, after: i64, limit: usize) -> Result<Vec<(i64, Event)>> {
        let page = |limit: usize| {
            sql!(
                "SELECT facts, actor, fact_user, note, seq FROM seasoned.events
             WHERE tenant_id = $1 AND seq > $2 ORDER BY seq LIMIT $3",
                after,
                limit,
            )
        };
        self.page_of(limit, page, |row| self.placed_event(row)).await
    }

    /// The `latest` times that a lesson was shown, oldest first.
    pub async fn deliveries(&self, lesson: Id, latest: usize) -> Result<Vec<Delivery>> {
        let statement = sql!(
            "SELECT ran_at, feedback FROM seasoned.deliveries
             WHERE tenant_id = $1 AND lesson_id = $2 ORDER BY ran_at DESC, run_key DESC LIMIT $3",
            lesson,
            latest,
        );
        let delivery = |row: &Row| {
            Ok(Delivery {
                at: Timestamp::from_microsecond(row.int(0)?).map_err(damaged)?,
                feedback: serde_json::from_value(row.text(1)?.into()).map_err(damaged)?,
            })
        };
        self.read(statement).await?.iter().rev().map(delivery).collect()
    }

    /// From the columns `facts, actor, fact_user, note`, unless one of them is damaged.
    pub(crate) fn event(&self, row: &Row) -> Option<Event> {
        let facts = row.text(0).and_then(|it| serde_json::from_str::<Facts>(it).map_err(damaged));
        let is_blank = |column| matches!(row.optional_text(column), Ok(None));
        let name =
            |column| if is_blank(column) { Some(None) } else { self.open(row, column).map(Some) };
        let note = if is_blank(3) { None } else { Some(self.open(row, 3)?) };
        Some(self.unless_damaged("events", facts)?.with_text(name(1)?, name(2)?, note))
    }

    /// The same, with `seq` after them.
    pub(crate) fn placed_event(&self, row: &Row) -> Option<(i64, Event)> {
        row.int(4).ok().zip(self.event(row))
    }
}

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Damaged(cause.to_string())
}
