//! The audit log, a page at a time.

use std::collections::{BTreeMap, BTreeSet};

use seasoned_core::model::{
    event::{Change, Event},
    key::Id,
    lesson::Lesson,
};
use seasoned_store::{LogPage, Reach};

use super::Inspector;
use crate::Error;

/// A page of the audit log.
pub struct Log {
    /// Newest first, each with its place in the log.
    pub events: Vec<(i64, Event)>,
    /// The lessons that they changed, of those that are still there.
    pub lessons: BTreeMap<Id, Lesson>,
    /// The place before which the next page begins.
    pub next: Option<i64>,
}

/// What happened to a fact or an entry, its id, and any reason. Its event holds them as a note.
pub fn noted_change(event: &Event) -> Option<(&str, Id, &str)> {
    let is_noted = matches!(event.change, Change::Fact | Change::Playbook);
    let (change, rest) = event.note.as_deref().filter(|_| is_noted)?.split_once(' ')?;
    let (id, reason) = rest.split_once(": ").unwrap_or((rest, ""));
    Some((change, id.parse().ok()?, reason))
}

impl Inspector {
    /// The whole tenant's events `before` a place in the log.
    pub async fn tenant_log(&self, before: i64) -> Result<Log, Error> {
        self.with_lessons(self.store.log_before(before, None).await?).await
    }

    /// Those that changed the caller's lessons or facts, and those of `actor`. A caller with no
    /// user sees the changes to the facts of every user in its project.
    pub async fn own_log(&self, before: i64, actor: &str) -> Result<Log, Error> {
        let reach = Reach { scopes: &self.caller.scopes(), user: self.caller.user(), actor };
        self.with_lessons(self.store.log_before(before, Some(reach)).await?).await
    }

    async fn with_lessons(&self, LogPage { mut events, next }: LogPage) -> Result<Log, Error> {
        events.iter_mut().for_each(|(_, event)| self.experience.confine_event(event));
        let ids = BTreeSet::from_iter(events.iter().filter_map(|(_, event)| event.lesson));
        let mut lessons = self.store.lessons_among(&Vec::from_iter(ids)).await?;
        self.experience.confine(lessons.iter_mut().collect()).await?;
        Ok(Log { events, lessons: lessons.into_iter().map(|it| (it.id, it)).collect(), next })
    }
}
