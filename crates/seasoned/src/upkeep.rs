//! Brings what an older build stored up to this one, in the background from a tenant's first use.

use std::{
    collections::HashSet,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use seasoned_core::model::identity::Tenant;
use seasoned_store::{StoreError, Upkept};
use tokio::time::timeout;

use crate::{
    Error, Experience, Stage,
    experience::{Engine, lock},
};

#[derive(Default)]
pub(crate) struct Upkeep {
    /// The tenants that this process has seen to.
    begun: Mutex<HashSet<String>>,
    is_off: AtomicBool,
}

impl Experience {
    /// For a check that must change nothing.
    #[doc(hidden)]
    #[must_use]
    pub fn without_upkeep(self) -> Self {
        self.engine.upkeep.is_off.store(true, Ordering::Relaxed);
        self
    }
}

impl Engine {
    /// Does all the upkeep that `tenant` is due, and tells whether there was any.
    pub(crate) async fn keep_up(&self, tenant: &Tenant) -> Result<bool, Error> {
        let Some(store) = self.store().await?.for_upkeep() else { return Ok(false) };
        let (store, mut was_due) = (store.tenant_as_stored(tenant).await?, false);
        loop {
            match store.keep_up(self.now()).await? {
                Upkept::Done => return Ok(was_due),
                Upkept::Entries(kind, ids) => {
                    // Only to replace vectors: giving a tenant its first is for `reindex` to do.
                    if let Some(embedder) = self.embedder()
                        && store.width(embedder.model()).await?.is_some()
                        && let Err(error) = self.embed_entries(&store, kind, &ids).await
                    {
                        self.degrade(Stage::Embed, error);
                    }
                }
                Upkept::More => {}
            }
            was_due = true;
        }
    }

    /// For what needs the whole playbook. A full disk must not stop an export, so it only reports.
    pub(crate) async fn finish_upkeep(&self, tenant: &Tenant) {
        if !self.upkeep.is_off.load(Ordering::Relaxed) {
            self.report_upkeep(self.keep_up(tenant).await.map(drop));
        }
    }

    /// A missing key fails the caller's own work too, and is reported there.
    fn report_upkeep(&self, done: Result<(), Error>) {
        if let Some(error) = done.err().filter(|it| !it.lacks_key()) {
            self.degrade(Stage::Upkeep, error);
        }
    }

    /// Starts the upkeep of `tenant`, once. The caller waits a little, so that a small store gives
    /// its full answer from the first, and a short-lived process does its share. Tells whether it began.
    pub(crate) async fn begin_upkeep(self: &Arc<Self>, tenant: &Tenant) -> bool {
        let Upkeep { begun, is_off } = &self.upkeep;
        if is_off.load(Ordering::Relaxed) || !lock(begun).insert(tenant.as_str().into()) {
            return false;
        }
        let (engine, tenant) = (Arc::clone(self), tenant.clone());
        let work = tokio::spawn(async move {
            let all = async {
                if engine.keep_up(&tenant).await? { engine.keep_others_up().await } else { Ok(()) }
            };
            engine.report_upkeep(all.await);
        });
        _ = timeout(self.settings.recall_deadline / 3, work).await;
        true
    }

    /// A tenant that is no longer used has its secrets too.
    async fn keep_others_up(&self) -> Result<(), Error> {
        let tenants = match self.store().await?.tenants().await {
            Err(StoreError::Denied(_)) => return Ok(()),
            tenants => tenants?,
        };
        for tenant in tenants {
            if lock(&self.upkeep.begun).insert(tenant.clone()) {
                match self.keep_up(&Tenant::new(&tenant)?).await {
                    Err(error) if !error.lacks_key() => return Err(error),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
