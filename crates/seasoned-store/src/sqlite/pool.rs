//! Pools of connections to one file, used off the async threads.

use std::{path::PathBuf, sync::Mutex};

use deadpool::managed::{self, Metrics, Object, RecycleResult};
use rusqlite::Connection;

use super::file;
use crate::{Result, StoreError, backend::Access};

pub(super) struct Pool(managed::Pool<Connector>);

struct Connector {
    path: PathBuf,
    access: Access,
    /// The connection that opened the file. Closing it would checkpoint the log, at a cost to each hook.
    first: Mutex<Option<Connection>>,
}

impl managed::Manager for Connector {
    type Type = Connection;
    type Error = StoreError;

    async fn create(&self) -> Result<Connection> {
        if let Some(first) = self.first.lock().ok().and_then(|mut it| it.take()) {
            return Ok(first);
        }
        let (path, access) = (self.path.clone(), self.access);
        blocking(move || file::connect(&path, access)).await?.map_err(StoreError::database)
    }

    async fn recycle(&self, _: &mut Connection, _: &Metrics) -> RecycleResult<StoreError> {
        Ok(())
    }
}

impl Pool {
    pub fn new(
        path: PathBuf,
        access: Access,
        size: usize,
        first: Option<Connection>,
    ) -> Result<Self> {
        let builder =
            managed::Pool::builder(Connector { path, access, first: first.into() }).max_size(size);
        // The connection that was used last has the warmest cache.
        builder.queue_mode(managed::QueueMode::Lifo).build().map(Self).map_err(StoreError::database)
    }

    pub async fn lease(&self) -> Result<Lease> {
        match self.0.get().await {
            Ok(connection) => Ok(Lease(Some(connection))),
            Err(managed::PoolError::Backend(error)) => Err(error),
            Err(other) => Err(StoreError::database(other)),
        }
    }
}

/// A connection that is out of its pool. It is empty after a cancelled call.
pub(super) struct Lease(Option<Object<Connector>>);

impl Lease {
    /// The thread takes the connection along, so that a cancelled call keeps it until it ends.
    pub async fn run<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let lease = Self(self.0.take());
        let (done, lease) = blocking(move || (lease.0.as_deref().map(work), lease)).await?;
        *self = lease;
        done.ok_or_else(|| StoreError::database("the session was cancelled"))?
            .map_err(StoreError::database)
    }
}

impl Drop for Lease {
    /// A connection with an open transaction is closed instead, which rolls it back.
    fn drop(&mut self) {
        drop(self.0.take_if(|it| !it.is_autocommit()).map(Object::take));
    }
}

pub(super) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(StoreError::database)
}
