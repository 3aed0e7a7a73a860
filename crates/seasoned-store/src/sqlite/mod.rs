//! The embedded backend: one file.
//!
//! It runs the SQL that Postgres does, with `= ANY($N)` as its own `IN`. It has no schemas, and its
//! one writer needs no `FOR UPDATE`.

mod file;
mod pool;
mod run;

use std::{path::Path, sync::Arc};

use async_trait::async_trait;
use rusqlite::Connection;
use seasoned_core::{model::identity::Tenant, recall::search::Probe};

use self::pool::{Lease, Pool};
use crate::{
    Result, StoreError,
    backend::{Access, Backend, Found, Lock, Nearby, Neighbour, Session},
    sql::{Row, Statement},
};

const READERS: usize = 8;

pub(crate) struct Sqlite {
    readers: Pool,
    /// One connection, so that this process's writers queue here and not in SQLite's busy loop.
    writer: Pool,
}

/// Does `work` on the file, off the async threads, and names the file if it fails.
async fn with_file<T: Send + 'static>(
    path: &Path,
    work: fn(&Path) -> Result<T, crate::BoxError>,
) -> Result<T> {
    let given = path.to_owned();
    pool::blocking(move || work(&given)).await?.map_err(|cause| match cause.downcast() {
        Ok(ours) => *ours,
        Err(cause) => StoreError::Open { path: path.into(), cause },
    })
}

impl crate::Store {
    /// Checks a SQLite file without changing it, and tells whether opening it would migrate it.
    pub async fn examine_sqlite(path: &Path) -> Result<bool> {
        with_file(path, file::examine).await
    }
}

impl Sqlite {
    pub async fn open(path: &Path) -> Result<Self> {
        let (path, first) = with_file(path, file::open).await?;
        Ok(Self {
            readers: Pool::new(path.clone(), Access::Read, READERS, Some(first))?,
            writer: Pool::new(path, Access::Write, 1, None)?,
        })
    }

    async fn lease(&self, access: Access) -> Result<Lease> {
        if access == Access::Read { &self.readers } else { &self.writer }.lease().await
    }
}

#[async_trait]
impl Backend for Sqlite {
    async fn session(&self, tenant: &Tenant, access: Access) -> Result<Box<dyn Session>> {
        let lease = self.lease(access).await?;
        Ok(Box::new(SqliteSession { lease, tenant: tenant.as_str().into() }))
    }

    async fn tenants(&self) -> Result<Vec<String>> {
        let names = |connection: &Connection| {
            let mut select = connection.prepare("SELECT tenant_id FROM tenants ORDER BY 1")?;
            select.query_map([], |row| row.get(0))?.collect()
        };
        self.lease(Access::Read).await?.run(names).await
    }

    fn has_vector_search(&self) -> bool {
        true
    }

    async fn scrub(&self) -> Result<()> {
        // `secure_delete` is not enough: page splits leave old copies of rows in unused space.
        let rewrite = |connection: &Connection| {
            connection
                .execute_batch("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY")?;
            connection.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
        };
        let blocked: bool = self.lease(Access::Write).await?.run(rewrite).await?;
        if blocked {
            let cause = "the rows are deleted, but an open reader keeps their bytes in the file";
            return Err(StoreError::database(cause));
        }
        Ok(())
    }
}

struct SqliteSession {
    lease: Lease,
    tenant: Arc<str>,
}

#[async_trait]
impl Session for SqliteSession {
    async fn read(&mut self, statements: Vec<Statement>, probes: Vec<Probe>) -> Result<Found> {
        let tenant = Arc::clone(&self.tenant);
        let read = move |connection: &Connection| {
            // One transaction takes the file's lock once, not once a statement.
            connection.prepare_cached("BEGIN")?.execute([])?;
            let rows = run::statements(connection, &tenant, &statements)?;
            let postings = run::probes(connection, &tenant, &probes)?;
            connection.prepare_cached("COMMIT")?.execute([])?;
            Ok(Found { rows, postings })
        };
        self.lease.run(read).await
    }

    async fn nearest(&mut self, nearby: Nearby) -> Result<Vec<Neighbour>> {
        let tenant = Arc::clone(&self.tenant);
        self.lease.run(move |connection| run::nearest(connection, &tenant, &nearby)).await
    }

    async fn begin(&mut self, _: Lock, reads: Vec<Statement>) -> Result<Vec<Vec<Row>>> {
        let tenant = Arc::clone(&self.tenant);
        let begin = move |connection: &Connection| {
            connection.execute_batch("BEGIN IMMEDIATE")?;
            run::statements(connection, &tenant, &reads)
        };
        self.lease.run(begin).await
    }

    async fn commit(&mut self, writes: Vec<Statement>) -> Result<()> {
        let tenant = Arc::clone(&self.tenant);
        let commit = move |connection: &Connection| {
            run::statements(connection, &tenant, &writes)?;
            connection.execute_batch("COMMIT")
        };
        self.lease.run(commit).await
    }
}
