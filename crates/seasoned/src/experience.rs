//! The handle to the engine, and what all of its work shares.

use std::{
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use jiff::Timestamp;
use seasoned_core::{
    capture::call::Capture,
    model::identity::{Audience, Caller, Identity},
};
use seasoned_store::{Store, TenantStore};
use tokio::sync::OnceCell;

use crate::{
    Builder, Config, Degradation, Error, InvalidConfig, Learner, Location, Stage,
    builder::Resolver, outbox::Outbox, telemetry, under_way::UnderWay, upkeep::Upkeep,
    verify::Verifier,
};

/// A store of lessons, and the engine that learns and recalls them. Clones are cheap.
#[derive(Clone)]
pub struct Experience {
    pub(crate) engine: Arc<Engine>,
    /// Absent if no one ever said who the caller is, and the location does not either.
    pub(crate) resolver: Option<Resolver>,
    /// Whether its reader is one user, who may read no other's text.
    pub(crate) is_confined: bool,
}

pub(crate) struct Engine {
    pub settings: Builder,
    /// Without its settings, secrets could be stored. So nothing is, and each use says why.
    invalid_config: Option<InvalidConfig>,
    pub capture: Capture,
    pub outbox: Outbox,
    /// Live runs whose lessons are still being embedded.
    pub embedding: UnderWay,
    pub measurements: crate::embed::Measurements,
    pub backlog: crate::prose::Backlog,
    /// Live runs whose messages are still being read for facts.
    pub observing: UnderWay,
    pub upkeep: Upkeep,
    pub location: Location,
    store: OnceCell<Store>,
    replica: OnceCell<Store>,
}

impl Experience {
    /// `text` without its secrets, by the built-in rules and those that were configured.
    pub fn sanitize(&self, text: &str) -> crate::lesson::Sanitized {
        self.engine.settings.sanitizer.text(text)
    }

    /// Opens a SQLite file or a `postgres://` URL with the default settings.
    pub async fn open(location: impl Into<Location>) -> Result<Self, Error> {
        Self::builder().open(location).await
    }

    /// Starts from the default settings.
    pub fn builder() -> Builder {
        Builder::new()
    }

    pub(crate) fn new(mut settings: Builder, location: Location) -> Self {
        let config = settings.config.take().map_or_else(Config::from_environment, Ok);
        let invalid_config = config.as_ref().err().cloned();
        let mut settings = config.unwrap_or_default().add_to(settings);
        let resolver = settings.resolver.take().or_else(|| location.identity().map(fixed));
        let engine = Engine {
            capture: Capture::new(settings.sanitizer.clone(), settings.tables.clone()),
            settings,
            invalid_config,
            outbox: Outbox::default(),
            embedding: UnderWay::default(),
            measurements: Default::default(),
            backlog: Default::default(),
            observing: UnderWay::default(),
            upkeep: Upkeep::default(),
            location,
            store: OnceCell::new(),
            replica: OnceCell::new(),
        };
        Self { engine: Arc::new(engine), resolver, is_confined: false }
    }

    /// The same store and settings, for another caller.
    #[must_use]
    pub fn acting_as(&self, identity: Identity) -> Self {
        Self { resolver: Some(fixed(identity)), ..self.clone() }
    }

    /// Pairs this store with the check that decides which runs become lessons.
    pub fn verified_by(&self, verifier: impl Verifier + 'static) -> Learner {
        Learner::new(self.clone(), Arc::new(verifier))
    }

    /// Waits until every finished or dropped run is durable, or says why one is not.
    ///
    /// Call it before the program exits. A run that failed to store is kept, and tried again here.
    pub async fn flush(&self) -> Result<(), Error> {
        let stored = self.engine.flush().await;
        self.engine.embedding.ended().await;
        self.engine.backlog.jobs.ended().await;
        self.engine.observing.ended().await;
        stored
    }

    pub(crate) fn caller(&self) -> Result<Caller, Error> {
        let resolver = self.resolver.as_ref().ok_or(Error::NoIdentity)?;
        Ok(Caller::new(guarded(|| resolver())?.ok_or(Error::NoIdentity)?)?)
    }

    /// The caller, and its tenant's part of the store.
    pub(crate) async fn tenant(&self) -> Result<(Caller, TenantStore), Error> {
        let caller = self.caller()?;
        let store = self.engine.store().await?.tenant(caller.tenant()).await?;
        self.engine.begin_upkeep(caller.tenant()).await;
        Ok((caller, store))
    }
}

impl Engine {
    pub async fn store(&self) -> Result<&Store, Error> {
        self.store.get_or_try_init(|| self.connect(&self.location)).await
    }

    pub async fn recall_store(&self) -> Result<&Store, Error> {
        match &self.settings.replica {
            Some(replica) => self.replica.get_or_try_init(|| self.connect(replica)).await,
            None => self.store().await,
        }
    }

    async fn connect(&self, location: &Location) -> Result<Store, Error> {
        self.invalid_config.clone().map_or(Ok(()), Err)?;
        let Builder { keys, sanitizer, on_degradation, .. } = &self.settings;
        let callback = on_degradation.clone();
        let store = location.open().await?.encrypted(keys.clone()).sanitizer(sanitizer.clone());
        Ok(store.on_damage(move |error| report(callback.as_deref(), Stage::Damage, error.into())))
    }

    pub fn audience(&self) -> Audience {
        self.settings.audience.unwrap_or_default()
    }

    pub fn now(&self) -> Timestamp {
        (self.settings.clock)()
    }

    /// Tells the operator what the agent is not told.
    pub fn degrade(&self, stage: Stage, error: Error) {
        report(self.settings.on_degradation.as_deref(), stage, error);
    }
}

fn report(callback: Option<&(impl Fn(&Degradation) + ?Sized)>, stage: Stage, error: Error) {
    let degradation = Degradation { stage, error };
    telemetry::degraded(&degradation);
    if let Some(callback) = callback {
        let _ = guarded(|| callback(&degradation));
    }
}

impl fmt::Debug for Experience {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Experience")
            .field("location", &self.engine.location)
            .finish_non_exhaustive()
    }
}

fn fixed(identity: Identity) -> Resolver {
    Arc::new(move || Some(identity.clone()))
}

/// Runs `work` so that a panic in it does not reach the agent.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Error::Panicked)
}

/// No lock here guards anything that a panic could leave half done.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
