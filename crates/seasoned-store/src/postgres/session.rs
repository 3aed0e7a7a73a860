//! One pooled connection, acting for one tenant.

use async_trait::async_trait;
use futures::TryStreamExt;
use seasoned_core::{
    model::{
        identity::Tenant,
        key::{Id, Keyer},
    },
    recall::search::{Posting, Probe},
};
use sqlx::{
    AssertSqlSafe, Column, Either, Row as _, TypeInfo, pool::PoolConnection, postgres::PgRow,
};
use tracing::instrument::WithSubscriber;

use super::{
    nearest::{self, Pgvector},
    script::{self, Script},
};
use crate::{
    Result,
    backend::{Found, Lock, Nearby, Neighbour, Session},
    sql::{Row, Statement, Value, sql},
};

pub(super) struct PostgresSession {
    connection: PoolConnection<sqlx::Postgres>,
    tenant: Tenant,
    pgvector: Pgvector,
    has_citus: bool,
    /// In a transaction, or waiting for an answer that may never come: not fit to be pooled.
    busy: bool,
}

impl PostgresSession {
    pub fn new(
        connection: PoolConnection<sqlx::Postgres>,
        tenant: Tenant,
        pgvector: Pgvector,
        has_citus: bool,
    ) -> Self {
        Self { connection, tenant, pgvector, has_citus, busy: false }
    }

    /// The statements of one message share a transaction, which ends with it even if we are cancelled.
    async fn query(
        &mut self,
        mut settings: Vec<Statement>,
        statements: &[Statement],
    ) -> Result<Vec<Vec<Row>>> {
        settings.insert(0, set_tenant());
        self.busy = true;
        let rows = self.send(&settings, statements).await?;
        self.busy = false;
        Ok(rows)
    }

    /// Sends `setup` and `statements` as one message, and returns the rows of the latter.
    async fn send(
        &mut self,
        setup: &[Statement],
        statements: &[Statement],
    ) -> Result<Vec<Vec<Row>>> {
        let mut script = Script::new(&self.tenant, self.has_citus);
        setup.iter().for_each(|statement| _ = script.add(statement));
        let places: Vec<_> = statements.iter().map(|statement| script.add(statement)).collect();

        let mut results = vec![Vec::new(); script.len];
        let receive = async {
            let mut stream =
                sqlx::raw_sql(AssertSqlSafe(script.text)).fetch_many(&mut *self.connection);
            let mut place = 0;
            while let Some(next) = stream.try_next().await? {
                match next {
                    Either::Left(_) => place += 1,
                    Either::Right(row) => results[place].push(decode(&row)?),
                }
            }
            Ok::<_, sqlx::Error>(())
        };
        // A caller's own pool would log the statements, and with them lessons' text.
        receive.with_subscriber(tracing::subscriber::NoSubscriber::new()).await?;
        let take = |place: Option<usize>| place.map(|at| std::mem::take(&mut results[at]));
        Ok(places.into_iter().map(take).map(Option::unwrap_or_default).collect())
    }
}

/// `set_config` would not reach Citus's workers.
fn set_tenant() -> Statement {
    sql!("SET LOCAL seasoned.tenant = $tenant")
}

#[async_trait]
impl Session for PostgresSession {
    async fn read(&mut self, mut statements: Vec<Statement>, probes: Vec<Probe>) -> Result<Found> {
        statements.push(script::postings(&probes));
        let mut rows = self.query(Vec::new(), &statements).await?;
        let postings =
            rows.pop().unwrap_or_default().iter().map(|row| unpack(row.bytes(0))).collect();
        Ok(Found { rows, postings })
    }

    async fn nearest(&mut self, nearby: Nearby) -> Result<Vec<Neighbour>> {
        let mut rows = Vec::new();
        if nearest::has_index(&nearby) {
            let count = self.query(Vec::new(), &[nearest::count(&nearby)]).await?.concat();
            if count.first().map_or(Ok(0), |row| row.int(0))? as usize > nearest::EXACT_UP_TO {
                let settings = nearest::settings(self.pgvector, &nearby);
                rows = self.query(settings, &[nearest::approximate(&nearby)]).await?.concat();
            }
        }
        if rows.len() < nearby.limit {
            rows = self.query(Vec::new(), &[nearest::exact(&nearby)]).await?.concat();
        }
        let neighbour = |row: &Row| {
            let (entry, part) = (Id(row.int(0)?), row.int(1)? as usize);
            Ok(Neighbour { entry, part, similarity: row.int(2)? as f64 / 1e6 })
        };
        rows.iter().map(neighbour).collect()
    }

    async fn begin(&mut self, lock: Lock, reads: Vec<Statement>) -> Result<Vec<Vec<Row>>> {
        let tenant_lock = Keyer::new(&self.tenant, &[]).hash("lock", "");
        let mut setup = vec![
            // Each read must see what the writer that we waited for committed.
            sql!("BEGIN ISOLATION LEVEL READ COMMITTED"),
            set_tenant(),
            sql!("SET LOCAL idle_in_transaction_session_timeout = '60s'"),
        ];
        match lock {
            Lock::Tenant => setup.push(sql!("SELECT pg_advisory_xact_lock($1)", tenant_lock)),
            Lock::Keys(mut keys) => {
                keys.sort_unstable();
                setup.push(sql!("SELECT pg_advisory_xact_lock_shared($1)", tenant_lock));
                setup.extend(
                    keys.into_iter().map(|key| sql!("SELECT pg_advisory_xact_lock($1)", key)),
                );
            }
        }
        self.busy = true;
        self.send(&setup, &reads).await
    }

    async fn commit(&mut self, mut writes: Vec<Statement>) -> Result<()> {
        writes.push(sql!("COMMIT"));
        self.send(&writes, &[]).await?;
        self.busy = false;
        Ok(())
    }
}

impl Drop for PostgresSession {
    fn drop(&mut self) {
        if self.busy {
            self.connection.close_on_drop();
        }
    }
}

fn decode(row: &PgRow) -> sqlx::Result<Row> {
    let value = |at| {
        Ok(match row.column(at).type_info().name() {
            "INT8" => row.try_get::<Option<i64>, _>(at)?.into(),
            "TEXT" => row.try_get::<Option<String>, _>(at)?.into(),
            "BYTEA" => row.try_get_unchecked::<Option<&str>, _>(at)?.map(bytes).transpose()?.into(),
            _ => Value::Null,
        })
    };
    (0..row.len()).map(value).collect::<sqlx::Result<_>>().map(Row)
}

/// Several times faster than sqlx's own decoder, and postings are most of what a recall reads.
fn bytes(text: &str) -> sqlx::Result<Vec<u8>> {
    let digits = text
        .strip_prefix(r"\x")
        .ok_or_else(|| sqlx::Error::Decode("bytea_output is not hex".into()))?;
    const_hex::decode(digits).map_err(|error| sqlx::Error::Decode(error.into()))
}

fn unpack(bytes: &[u8]) -> Vec<Posting> {
    let numbers: &[[[u8; 8]; 2]] = bytes.as_chunks().0.as_chunks().0;
    let posting = |&[id, sketch]: &[_; 2]| Posting {
        id: Id(i64::from_be_bytes(id)),
        sketch: i64::from_be_bytes(sketch),
    };
    let mut postings: Vec<_> = numbers.iter().map(posting).collect();
    // An aggregate does not promise to keep its input's order, though it does.
    postings.sort_by_key(|posting| posting.id);
    postings
}
