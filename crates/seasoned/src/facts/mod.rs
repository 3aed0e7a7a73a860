//! What is true of a user now: preferences, facts and standing instructions, each with its evidence.
//!
//! ```
//! # use seasoned::{Experience, facts::Decision};
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let experience = Experience::open(folder.path().join("lessons.db")).await?;
//! let facts = experience.facts();
//! facts.observe("My home airport is SFO.").await?;
//! facts.observe("My home airport is now SJC.").await?;
//! let answer = facts.ask("Which airport do I fly from?").await?;
//! assert_eq!(answer.decision, Decision::Act);
//! assert!(answer.facts.len() == 1 && answer.facts[0].text.contains("SJC"));
//! # Ok(()) }
//! ```
//!
//! With [`Builder::facts`](crate::Builder::facts), every run does this with its task.

mod ask;
mod browse;
mod curate;
mod model;
mod observe;
mod settings;
#[cfg(feature = "contract")]
pub(crate) mod transfer;
mod wrapper;

use std::sync::Arc;

use seasoned_core::model::identity::{Caller, Tenant};
#[doc(hidden)]
pub use seasoned_facts::confidence::Inputs;
use seasoned_facts::{book::Book, fact::Owner};
#[cfg(feature = "files")]
pub use seasoned_facts::{
    calendar::{Calendar, InvalidCalendar},
    journal::journal,
};
pub use seasoned_facts::{
    change::{
        Changed, Changes, FactChange, FactEvent, Fallback, FallbackReason, Question, Reading,
    },
    confidence::{Known, Terms},
    context::{Answer, Chosen, Skipped},
    episode::{Episode, EpisodeKind},
    fact::{Basis, Citation, Ending, Fact, Status},
    intake::{MAX_EPISODE_BYTES, NewEpisode, Observation},
    policy::{Decision, Policy},
    statement::{Claim, FactIdentity, Kind},
    time::LocalTime,
};
use seasoned_sanitize::Sanitized;
use seasoned_store::TenantStore;

pub use self::{
    ask::Request,
    browse::{Conflict, FactHistory, Listing},
    observe::Message,
    settings::{Mode, Settings},
};
use crate::{Error, Experience, experience::Engine};

/// The tenant and the user of an embedded store that serves one person.
const LOCAL: &str = "local";

/// The facts of the caller's user, in the caller's project. Clones are cheap.
///
/// Wherever an `id` is taken, its first digits will do.
#[derive(Debug, Clone)]
pub struct Facts {
    experience: Experience,
    actor: Option<String>,
}

/// Why something could not be done with facts.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FactError {
    /// The identity has no user.
    #[error("facts belong to one user, and none is named")]
    NoUser,
    /// The user has no fact whose id begins so.
    #[error("no fact here has an id that begins with {0:?} (give at least 4 of its digits)")]
    NoSuchFact(Sanitized),
    /// The user has several facts whose ids begin so.
    #[error("several facts have an id that begins with {0:?}: give more of its digits")]
    AmbiguousId(Sanitized),
    /// A model was passed over. This is only ever reported as a degradation.
    #[error("{} was passed over: {}", .0.model, .0.detail)]
    Model(Fallback),
}

impl Experience {
    /// What is known about the caller's user. Only the tenant `local` of a SQLite store may leave
    /// the user unnamed.
    pub fn facts(&self) -> Facts {
        Facts { experience: self.clone(), actor: None }
    }
}

impl Facts {
    /// Has the audit log name `actor` for the changes made through this. Otherwise it names the user.
    #[must_use]
    pub fn by(self, actor: impl Into<String>) -> Self {
        Self { actor: Some(actor.into()), ..self }
    }

    fn user(&self) -> Result<User, Error> {
        let user = User::new(&self.experience.engine, &self.experience.caller()?)?;
        let Some(actor) = &self.actor else { return Ok(user) };
        Ok(User { actor: self.experience.actor(actor, None)?.name, ..user })
    }
}

/// A caller who has facts.
#[derive(Clone)]
struct User {
    engine: Arc<Engine>,
    tenant: Tenant,
    owner: Owner,
    actor: String,
}

impl User {
    fn new(engine: &Arc<Engine>, caller: &Caller) -> Result<Self, Error> {
        let tenant = caller.tenant().clone();
        let user = match caller.user() {
            Some(user) => user,
            None if tenant.as_str() == LOCAL && engine.location.file()?.is_some() => LOCAL,
            None => return Err(FactError::NoUser.into()),
        };
        let owner = Owner::new(caller.project(), user);
        Ok(Self { engine: Arc::clone(engine), tenant, owner, actor: user.into() })
    }

    fn settings(&self) -> &Settings {
        self.engine.settings.facts.as_ref().unwrap_or(&settings::DEFAULT)
    }

    /// Never the replica: a value that was just superseded must not be read back.
    async fn store(&self) -> Result<TenantStore, Error> {
        Ok(self.engine.store().await?.tenant(&self.tenant).await?)
    }

    async fn transact<T>(&self, decide: impl Fn(&mut Book) -> T) -> Result<(T, Changes), Error> {
        let store = self.store().await?;
        Ok(store.user(self.owner.clone()).transact(&self.actor, self.engine.now(), decide).await?)
    }

    /// Gives vectors to the facts that `changes` left active, where there is an embedder.
    async fn embedded(&self, changes: Changes) -> Result<Changes, Error> {
        if self.engine.embedder().is_some() {
            let store = self.store().await?;
            let user = store.user(self.owner.clone());
            let ids = Vec::from_iter(changes.changes.iter().map(|it| user.entry(it.id)));
            self.engine.embed_stored(&self.tenant, seasoned_store::Kind::Fact, &ids).await;
        }
        Ok(changes)
    }
}
