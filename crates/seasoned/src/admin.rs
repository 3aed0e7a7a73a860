//! What operators do: migrate, prune, erase, repair and read the audit log.
//!
//! On Postgres, open these with the owner's role. Reading the log, erasing a user and pruning one
//! tenant also work with the application's.

use std::time::Duration;

use seasoned_core::model::{event::Event, identity::Tenant, lesson::Status};
#[cfg(feature = "postgres")]
pub use seasoned_store::postgres::{Migration, MigrationStatus, Schema};
#[cfg(feature = "postgres")]
#[doc(hidden)]
pub use seasoned_store::postgres::{Role, Settings};
pub use seasoned_store::{Damage, Erased};
use seasoned_store::{Kind, TenantStore};

use crate::{Error, Experience};

const REINDEX_PAGE: usize = 256;

/// The schema at `location`, to migrate or inspect. `None` for SQLite, which migrates itself.
#[cfg(feature = "postgres")]
pub async fn schema(location: impl Into<crate::Location>) -> Result<Option<Schema>, Error> {
    let location = location.into();
    match location.file()? {
        Some(_) => Ok(None),
        None => Ok(Some(Schema::new(location.pool().await?))),
    }
}

/// What [`examine_file`] found.
#[doc(hidden)]
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StoreFile {
    /// Where it is, or will be.
    pub path: std::path::PathBuf,
    /// Whether it has been created.
    pub exists: bool,
    /// Whether it has this build's schema, so that opening it changes nothing.
    pub is_current: bool,
}

/// Checks the SQLite file at `location` without creating or migrating it. `None` for Postgres.
#[doc(hidden)]
pub async fn examine_file(location: &crate::Location) -> Result<Option<StoreFile>, Error> {
    let Some(path) = location.file()? else { return Ok(None) };
    let exists = !matches!(path.try_exists(), Ok(false));
    let is_current = exists && !seasoned_store::Store::examine_sqlite(&path).await?;
    Ok(Some(StoreFile { path, exists, is_current }))
}

/// Which lessons to prune. The default is quarantined and retired ones, in every tenant.
#[derive(Debug, Clone)]
#[must_use]
pub struct Prune {
    age: Duration,
    statuses: Vec<Status>,
    tenant: Option<String>,
    dry_run: bool,
}

impl Prune {
    /// Lessons that have not changed for `age`. Being followed or merged into is a change.
    pub fn older_than(age: Duration) -> Self {
        Self {
            age,
            statuses: vec![Status::Quarantined, Status::Retired],
            tenant: None,
            dry_run: false,
        }
    }

    /// Lessons with one of these statuses.
    pub fn statuses(self, statuses: impl IntoIterator<Item = Status>) -> Self {
        Self { statuses: statuses.into_iter().collect(), ..self }
    }

    /// In this tenant alone.
    pub fn tenant(self, tenant: impl Into<String>) -> Self {
        Self { tenant: Some(tenant.into()), ..self }
    }

    /// Only counts them.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }
}

/// How far a reindex has come, in lessons, facts, code findings and sections of notes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Reindexed {
    /// How many there were when it began.
    pub total: usize,
    /// How many have been looked at.
    pub done: usize,
    /// How many were given vectors.
    pub embedded: usize,
}

/// An [`Experience`] in an operator's hands. It names tenants itself, and ignores the identity.
#[derive(Debug, Clone)]
pub struct Admin {
    experience: Experience,
    actor: String,
}

impl Experience {
    /// The operator's commands, logged as done by `actor`.
    pub fn admin(&self, actor: impl Into<String>) -> Admin {
        Admin { experience: self.clone(), actor: actor.into() }
    }
}

impl Admin {
    /// The name of every tenant.
    pub async fn tenants(&self) -> Result<Vec<String>, Error> {
        Ok(self.experience.engine.store().await?.tenants().await?)
    }

    /// Deletes old lessons, as [`Experience::delete`] does, and tells how many. With retired
    /// lessons go, and are counted, the facts that ended as long ago, except forgotten ones.
    ///
    /// Pruned runs still count in pass rates. If some tenants' keys are not there, the others are
    /// pruned, and the error names them.
    pub async fn prune(&self, prune: Prune) -> Result<usize, Error> {
        let engine = &self.experience.engine;
        let actor = self.experience.actor(&self.actor, None)?;
        let actor = (!prune.dry_run).then_some(&actor);
        let now = engine.now();
        let before = now.checked_sub(prune.age).unwrap_or(jiff::Timestamp::MIN);
        let (mut pruned, (stores, left_out)) = (0, self.one_or_all(prune.tenant).await?);
        for store in stores {
            pruned += store.prune(&prune.statuses, before, actor, now).await?;
            if prune.statuses.contains(&Status::Retired) {
                pruned += store.prune_facts(before, actor, now).await?;
            }
        }
        if !prune.dry_run {
            engine.store().await?.scrub().await?;
        }
        left_out.map_or(Ok(pruned), Err)
    }

    /// Brings the index of one tenant, or of all, up to this build's analyzer and the embedder's
    /// model, and then drops other models' vectors. Recall works throughout. Run again after an
    /// interruption, it embeds nothing twice.
    pub async fn reindex(
        &self,
        tenant: Option<&str>,
        mut progress: impl FnMut(Reindexed),
    ) -> Result<Reindexed, Error> {
        let engine = &self.experience.engine;
        let mut state = Reindexed::default();
        let (stores, left_out) = self.one_or_all(tenant.map(Into::into)).await?;
        for store in &stores {
            for kind in Kind::ALL {
                state.total += store.count(kind).await?;
            }
        }
        for store in stores {
            engine.delete_outdated_vectors(&store).await?;
            engine.keep_up(store.name()).await?;
            for kind in Kind::ALL {
                let mut ids = store.page(kind, None, REINDEX_PAGE).await?;
                while let Some(&last) = ids.last() {
                    store.refresh(kind, &ids, engine.now()).await?;
                    state.embedded += engine.embed_entries(&store, kind, &ids).await?;
                    state.done += ids.len();
                    progress(state);
                    ids = store.page(kind, Some(last), REINDEX_PAGE).await?;
                }
            }
            store.note_refreshed().await?;
            if let Some(embedder) = engine.embedder() {
                store.keep_only_vectors_of(embedder.model()).await?;
            }
        }
        left_out.map_or(Ok(state), Err)
    }

    /// Brings what an older build stored for `tenant` up to this one, which its first use otherwise
    /// begins to do: text is sanitized again, and runs are pooled. Tells whether there was any. After
    /// an interruption it goes on from where it stopped.
    pub async fn upgrade(&self, tenant: &str) -> Result<bool, Error> {
        self.experience.engine.keep_up(&Tenant::new(tenant)?).await
    }

    /// Sanitizes all that `tenant` has stored again, as a secret or a rule that you have added needs.
    pub async fn sanitize(&self, tenant: &str) -> Result<(), Error> {
        self.as_stored(tenant).await?.restart_upkeep().await?;
        self.upgrade(tenant).await.map(drop)
    }

    /// Reads every row of `tenant`, and names those that are damaged.
    pub async fn damaged(&self, tenant: &str) -> Result<Vec<Damage>, Error> {
        Ok(self.as_stored(tenant).await?.damaged().await?)
    }

    /// Deletes the damaged rows of `tenant`, and names them. A lesson is rebuilt from those of its
    /// runs that can be read, and goes if none can.
    pub async fn repair(&self, tenant: &str) -> Result<Vec<Damage>, Error> {
        let (actor, now) =
            (self.experience.actor(&self.actor, None)?, self.experience.engine.now());
        Ok(self.as_stored(tenant).await?.repair(&actor, now).await?)
    }

    /// Removes every run, note and fact of `user`, in every project. A lesson that others also taught is
    /// rebuilt from their runs; the rest are deleted.
    pub async fn erase_user(&self, tenant: &str, user: &str) -> Result<Erased, Error> {
        let (actor, now) =
            (self.experience.actor(&self.actor, None)?, self.experience.engine.now());
        Ok(self.tenant(tenant).await?.erase_user(user, actor, now).await?)
    }

    /// Deletes all that `tenant` has, its audit log too, and destroys its key. Without its key
    /// provider the key stays, as [`Erased::key_destroyed`] tells: erase it again with that.
    pub async fn erase_tenant(&self, tenant: &str) -> Result<Erased, Error> {
        Ok(self.experience.engine.store().await?.erase_tenant(&Tenant::new(tenant)?).await?)
    }

    /// Up to `limit` of the tenant's events, oldest first, each with its place in the log. Start
    /// `after` 0, then after the last place returned.
    pub async fn audit(
        &self,
        tenant: &str,
        after: i64,
        limit: usize,
    ) -> Result<Vec<(i64, Event)>, Error> {
        Ok(self.tenant(tenant).await?.audit(after, limit).await?)
    }

    /// Also gives the error that names the tenants whose keys are not there.
    async fn one_or_all(
        &self,
        tenant: Option<String>,
    ) -> Result<(Vec<TenantStore>, Option<Error>), Error> {
        if let Some(tenant) = tenant {
            return Ok((vec![self.as_stored(&tenant).await?], None));
        }
        let (mut stores, mut left_out) = (Vec::new(), Vec::new());
        for tenant in self.tenants().await? {
            match self.as_stored(&tenant).await {
                Err(error) if error.lacks_key() => left_out.push(tenant),
                store => stores.push(store?),
            }
        }
        Ok((stores, (!left_out.is_empty()).then_some(Error::TenantsLeftOut(left_out))))
    }

    async fn as_stored(&self, name: &str) -> Result<TenantStore, Error> {
        Ok(self.experience.engine.store().await?.tenant_as_stored(&Tenant::new(name)?).await?)
    }

    async fn tenant(&self, name: &str) -> Result<TenantStore, Error> {
        Ok(self.experience.engine.store().await?.tenant(&Tenant::new(name)?).await?)
    }
}
