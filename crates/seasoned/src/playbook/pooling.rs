//! Brings the runs that were stored in format 1 into the playbook.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use seasoned_core::model::identity::Tenant;
use seasoned_store::TenantStore;
use tokio::time::timeout;

use crate::{
    Error, Stage,
    experience::{Engine, lock},
};

/// The tenants that this process has begun to pool.
#[derive(Default)]
pub(crate) struct Pooling(Mutex<HashSet<String>>);

impl Engine {
    pub(crate) async fn pool_all(&self, store: &TenantStore) -> Result<(), Error> {
        while store.pool_more(self.now()).await? {}
        Ok(())
    }

    /// Pools `tenant` in the background, once. The recall that starts it waits a little, so that a
    /// small store gives its full answer from the first. Tells whether the work ended meanwhile.
    pub(crate) async fn begin_pooling(self: &Arc<Self>, tenant: &Tenant) -> bool {
        if !lock(&self.pooling.0).insert(tenant.as_str().into()) {
            return false;
        }
        let (engine, tenant) = (Arc::clone(self), tenant.clone());
        let work = tokio::spawn(async move {
            let pool =
                async { engine.pool_all(&engine.store().await?.tenant(&tenant).await?).await };
            if let Err(error) = pool.await {
                engine.degrade(Stage::Store, error);
            }
        });
        timeout(self.settings.recall_deadline / 3, work).await.is_ok()
    }
}
