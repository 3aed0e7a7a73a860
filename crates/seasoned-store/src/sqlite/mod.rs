//! The embedded backend: one file.
//!
//! It runs the SQL that Postgres does, with `= ANY($N)` as its own `IN`. It has no schemas, and its
//! one writer needs no `FOR UPDATE`.

mod file;
mod pool;
mod read_only;
mod run;
mod scrub;
mod unused;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use async_trait::async_trait;
use rusqlite::Connection;
use seasoned_core::{model::identity::Tenant, recall::search::Probe};

use self::pool::{Connect, Lease, Pool};
use crate::{
    Result, StoreError,
    backend::{Access, Backend, Found, Lock, Nearby, Neighbour, Session},
    sql::{Row, Statement, list, sql},
};

const READERS: usize = 8;

pub(crate) struct Sqlite {
    path: PathBuf,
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

pub(crate) async fn open(path: &Path) -> Result<Arc<dyn Backend>> {
    with_file(path, |path| match Sqlite::open(path) {
        Ok(sqlite) => Ok(Arc::new(sqlite) as Arc<dyn Backend>),
        Err(refusal) if read_only::may_mend(&refusal) => read_only::open(path).or(Err(refusal)),
        Err(other) => Err(other),
    })
    .await
}

impl Sqlite {
    fn open(path: &Path) -> Result<Self, crate::BoxError> {
        let (path, first) = file::open(path)?;
        let (read, write): (Connect, Connect) =
            (|it| file::connect(it, Access::Read), |it| file::connect(it, Access::Write));
        Ok(Self {
            readers: Pool::new(path.clone(), read, READERS, Some(first))?,
            writer: Pool::new(path.clone(), write, 1, None)?,
            path,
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
        let path = self.path.clone();
        pool::blocking(move || scrub::scrub(&path)).await?.map_err(StoreError::Unscrubbed)
    }

    fn has_one_writer(&self) -> bool {
        true
    }

    async fn give_way(&self) {
        // Once it has been copied, the log is written over, and so needs room for one transaction.
        if let Ok(mut lease) = self.lease(Access::Read).await {
            _ = lease.run(|it| scrub::checkpoint(it, "PASSIVE")).await;
        }
        _ = pool::blocking(|| std::thread::sleep(3 * file::RETRY)).await;
    }

    fn forget_user(&self, user_key: i64, events: &[i64]) -> Vec<Statement> {
        let blank = "UPDATE events SET actor = NULL, actor_key = NULL, note = NULL,
                         user_key = nullif(user_key, $2),
                         fact_user = CASE WHEN user_key <> $2 THEN fact_user END
                     WHERE tenant_id = $1 AND seq = ANY($3) AND (user_key = $2 OR actor_key = $2)";
        vec![
            sql!("DELETE FROM api_keys WHERE tenant = $1 AND user_key = $2", user_key),
            sql!(blank, user_key, list(events.iter().copied())),
        ]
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
