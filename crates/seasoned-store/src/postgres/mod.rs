//! The production backend.
//!
//! Every statement runs in a transaction that names its tenant. No setting or lock outlives one, and
//! behind a pooler no prepared statement does, so any PgBouncer can sit in between.

mod admin;
mod bind;
mod combine;
mod journal;
mod nearest;
mod server;
mod session;
mod transaction;

use std::{env, sync::Arc, time::Duration};

use async_trait::async_trait;
use seasoned_core::model::identity::Tenant;
use secrecy::{ExposeSecret, SecretString};
pub use sqlx::PgPool;
use sqlx::{
    AssertSqlSafe, ConnectOptions, Connection, Row,
    postgres::{PgConnectOptions, PgPoolOptions, PgSslMode},
};

use url::Url;

pub use self::{
    admin::{Schema, role::Role, settings::Settings},
    journal::{Migration, MigrationStatus},
};
use self::{server::Server, transaction::Transaction};
use crate::{
    Result, Store, StoreError,
    backend::{Access, Backend, Session},
    sql::{Statement, list, sql},
};

/// A pool of `connections` at most. It connects when first used.
pub fn pool(url: &SecretString, connections: u32) -> Result<PgPool> {
    // The cause could quote the URL.
    let options = connect_options(url.expose_secret()).ok_or_else(|| {
        StoreError::Refused("the URL is not postgres://USER:PASSWORD@HOST:PORT/DATABASE".into())
    })?;
    let named = options.get_application_name().unwrap_or("seasoned").to_owned();
    // PgBouncer refuses `extra_float_digits`, and floats are exact without it.
    let options = options.application_name(&named).extra_float_digits(None);
    Ok(PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(Duration::from_secs(10))
        // A ping before every use would be one more round trip in front of each model call.
        .test_before_acquire(false)
        .before_acquire(|connection, meta| {
            Box::pin(async move {
                Ok(meta.idle_for < Duration::from_secs(1) || connection.ping().await.is_ok())
            })
        })
        // A transaction's first message names the tenant, and sqlx would log it.
        .connect_lazy_with(options.disable_statement_logging()))
}

fn connect_options(url: &str) -> Option<PgConnectOptions> {
    let url = Url::parse(url).ok()?;
    let options = PgConnectOptions::from_url(&url).ok()?;
    let root = url.query_pairs().find(|(name, _)| name == "sslrootcert").map(|it| it.1.into());
    // To libpq this word means the system's roots, checked in full. sqlx always has those roots,
    // and would take the word for a file.
    Some(match root.or_else(|| env::var("PGSSLROOTCERT").ok()).as_deref() {
        Some("system") => {
            options.ssl_root_cert_from_pem(Vec::new()).ssl_mode(PgSslMode::VerifyFull)
        }
        _ => options,
    })
}

/// Connects once, outside the pool: a pool retries a refused connection until it times out, and
/// then cannot say why.
pub async fn reach(pool: &PgPool) -> Result<()> {
    let options = pool.connect_options();
    let connect = tokio::time::timeout(pool.options().get_acquire_timeout(), options.connect());
    let connection =
        connect.await.map_err(|_| StoreError::database("the server did not answer"))?;
    Ok(connection?.close().await?)
}

impl Store {
    /// A store on a migrated Postgres database. It never migrates: see [`Schema`].
    pub async fn postgres(pool: PgPool) -> Result<Self> {
        Schema::new(pool.clone()).check().await?;
        let server = Arc::new(Server::ask(&pool).await?);
        Ok(Self::new(Arc::new(Postgres { pool, server })))
    }
}

struct Postgres {
    pool: PgPool,
    server: Arc<Server>,
}

#[async_trait]
impl Backend for Postgres {
    async fn session(&self, tenant: &Tenant, _: Access) -> Result<Box<dyn Session>> {
        let connection = self.pool.acquire().await?;
        Ok(Box::new(Transaction::new(connection, tenant.clone(), Arc::clone(&self.server))))
    }

    async fn tenants(&self) -> Result<Vec<String>> {
        let is_owner = "SELECT has_table_privilege('seasoned.events', 'DELETE')";
        if !sqlx::raw_sql(is_owner).fetch_one(&self.pool).await?.try_get::<bool, _>(0)? {
            return Err(StoreError::Denied("this role cannot list tenants".into()));
        }
        let maintain = self.server.set("seasoned.maintenance", "'on'");
        let select = format!("{maintain} SELECT tenant_id FROM seasoned.tenants ORDER BY 1");
        let rows = sqlx::raw_sql(AssertSqlSafe(select)).fetch_all(&self.pool).await?;
        rows.iter().map(|row| Ok(row.try_get(0)?)).collect()
    }

    fn has_vector_search(&self) -> bool {
        self.server.pgvector.is_some()
    }

    fn forget_user(&self, user_key: i64, events: &[i64]) -> Vec<Statement> {
        vec![sql!(
            "SELECT seasoned.forget_user($1, $2, $3)",
            user_key,
            list(events.iter().copied())
        )]
    }
}
