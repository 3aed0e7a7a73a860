//! What operators do: migrate, prune, erase and read the audit log.
//!
//! On Postgres, open these with the owner's role. Reading the log and pruning one tenant also
//! work with the application's.

use std::time::Duration;

use seasoned_core::{event::Event, identity::Tenant, lesson::Status};
pub use seasoned_store::Erased;
use seasoned_store::TenantStore;
#[cfg(feature = "postgres")]
pub use seasoned_store::postgres::{Migration, MigrationState, Schema};

use crate::{Error, Experience};

/// The schema at `location`, to migrate or inspect. `None` for SQLite, which migrates itself.
#[cfg(feature = "postgres")]
pub async fn schema(location: impl Into<crate::Location>) -> Result<Option<Schema>, Error> {
    let location = location.into();
    match location.file()? {
        Some(_) => Ok(None),
        None => Ok(Some(Schema::new(location.pool().await?))),
    }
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

    /// Deletes old lessons, as [`Experience::delete`] does, and tells how many.
    pub async fn prune(&self, prune: Prune) -> Result<usize, Error> {
        let engine = &self.experience.engine;
        let actor = self.experience.actor(&self.actor, None)?;
        let actor = (!prune.dry_run).then_some(&actor);
        let now = engine.now();
        let before = now.checked_sub(prune.age).unwrap_or(jiff::Timestamp::MIN);
        let mut pruned = 0;
        for tenant in self.one_or_all(prune.tenant).await? {
            pruned +=
                self.tenant(&tenant).await?.prune(&prune.statuses, before, actor, now).await?;
        }
        if !prune.dry_run {
            engine.store().await?.scrub().await?;
        }
        Ok(pruned)
    }

    /// Removes every run of `user`, in every project. A lesson that others also taught is
    /// rebuilt from their runs; the rest are deleted.
    pub async fn erase_user(&self, tenant: &str, user: &str) -> Result<Erased, Error> {
        let (actor, now) =
            (self.experience.actor(&self.actor, None)?, self.experience.engine.now());
        Ok(self.tenant(tenant).await?.erase_user(user, actor, now).await?)
    }

    /// Deletes all that `tenant` has, its audit log too, and destroys its key.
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

    async fn one_or_all(&self, tenant: Option<String>) -> Result<Vec<String>, Error> {
        match tenant {
            Some(tenant) => Ok(vec![tenant]),
            None => self.tenants().await,
        }
    }

    async fn tenant(&self, name: &str) -> Result<TenantStore, Error> {
        Ok(self.experience.engine.store().await?.tenant(&Tenant::new(name)?).await?)
    }
}
