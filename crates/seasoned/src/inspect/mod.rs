//! What the dashboard reads. It is not part of the stable surface, and it writes nothing.

#[cfg(feature = "facts")]
mod facts;
mod log;
mod playbook;
mod runs;
mod search;
mod trial;

pub use seasoned_core::learn::playbook::MAX_TEXT_CHARS;
use seasoned_core::model::{
    identity::{Caller, Scope},
    key::Id,
    lesson::{Lesson, Status},
};
use seasoned_store::{Cursor, Period, TenantStore};

pub use self::{
    log::{Log, noted_change},
    playbook::{COUNTED_RUNS, Effect, Effects},
    runs::{Bearing, Cited, FAULT_PAGE, FaultRuns, Memory, RunDetails, RunSummary},
    search::{Found, SCANNED, Words},
    trial::{Hint, Opening, Standing, Trial},
};
pub use crate::playbook::Listed;
use crate::{Error, Experience, History, Timestamp};

/// So many of a lesson's latest changes are read, and as many of its deliveries.
pub const HISTORY: usize = 1000;

/// A place in the list of lessons: when one was created, and its id.
pub type Place = (Timestamp, Id);

/// One caller's view of a store.
pub struct Inspector {
    experience: Experience,
    caller: Caller,
    store: TenantStore,
}

impl Inspector {
    /// For the caller of `experience`.
    pub async fn of(experience: &Experience) -> Result<Self, Error> {
        let (caller, store) = experience.tenant().await?;
        Ok(Self { experience: experience.clone(), caller, store })
    }

    /// Changes whenever any process changes a lesson, an entry or a fact of the tenant's.
    pub async fn revision(&self) -> Result<i64, Error> {
        Ok(self.store.revision().await?)
    }

    /// In the whole tenant: some scopes that have lessons or entries, and some that have facts.
    pub async fn inhabited(&self) -> Result<(Vec<Scope>, Vec<Scope>), Error> {
        Ok(self.store.inhabited().await?)
    }

    /// Where an entry that the caller adds goes. `None` if it lacks the name that this takes.
    pub fn audience(&self) -> Option<Scope> {
        self.caller.scope(self.experience.engine.audience()).ok()
    }

    /// How many lessons have each status.
    pub async fn counts(&self) -> Result<Vec<(Status, u64)>, Error> {
        let no_runs = Period { scopes: &self.caller.scopes(), since: i64::MAX };
        Ok(self.store.sums(no_runs).await?.1)
    }

    /// A page of the lessons with one of `statuses`, newest first.
    pub async fn newest(
        &self,
        statuses: &[Status],
        after: Option<Place>,
        limit: usize,
    ) -> Result<Vec<Lesson>, Error> {
        let after = after.map(|(at, id)| Cursor::new(at, id));
        let mut lessons = self.store.newest(&self.caller.scopes(), statuses, after, limit).await?;
        self.experience.confine(lessons.iter_mut().collect()).await.map(|()| lessons)
    }

    /// The latest of its history, unless it is another project that shares `lesson`.
    pub async fn history(&self, lesson: &Lesson) -> Result<Option<History>, Error> {
        match self.caller.scopes().contains(&lesson.scope) {
            true => History::of(&self.experience, &self.store, lesson.id, HISTORY).await.map(Some),
            false => Ok(None),
        }
    }
}
