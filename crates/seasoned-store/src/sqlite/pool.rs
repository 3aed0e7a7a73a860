//! Pools of connections to one file, used off the async threads.

use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

use deadpool::managed::{self, Metrics, Object, RecycleError, RecycleResult};
use rusqlite::Connection;

use crate::{Result, StoreError};

pub(super) type Connect = fn(&Path) -> rusqlite::Result<Connection>;

pub(super) struct Pool(managed::Pool<Connector>);

struct Connector {
    path: PathBuf,
    connect: Connect,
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
        let (path, connect) = (self.path.clone(), self.connect);
        blocking(move || connect(&path)).await?.map_err(StoreError::database)
    }

    async fn recycle(&self, connection: &mut Connection, _: &Metrics) -> RecycleResult<StoreError> {
        match connection.is_readonly(rusqlite::MAIN_DB) {
            Ok(false) => Ok(()),
            _ => Err(RecycleError::message("it would not see that the file has changed")),
        }
    }
}

impl Pool {
    pub fn new(
        path: PathBuf,
        connect: Connect,
        size: usize,
        first: Option<Connection>,
    ) -> Result<Self> {
        let builder =
            managed::Pool::builder(Connector { path, connect, first: first.into() }).max_size(size);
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
