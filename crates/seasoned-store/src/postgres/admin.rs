//! What the owner of a Postgres database does to it: migrate, grant and distribute.

pub(super) mod role;
pub(super) mod settings;

use std::time::Duration;

use seasoned_core::model::identity::check_name;
use sqlx::{Acquire, AssertSqlSafe, PgConnection, PgPool, Row, postgres::PgRow};

use self::settings::Settings;
use super::{
    journal::{self, Migration, MigrationStatus, SOURCES},
    server::identifier,
};
use crate::{Result, StoreError};

/// Taken inside the transaction, where it also holds behind PgBouncer.
const LOCK: &str = "SELECT pg_advisory_xact_lock(hashtext('seasoned'), hashtext('migrate'));\n";

/// Puts pgvector's schema on the search path. The migrations write `vector`, and on Supabase that
/// type is `extensions.vector`.
const SET_SEARCH_PATH: &str =
    "SELECT set_config('search_path', extnamespace::regnamespace::text, true)
    FROM pg_extension WHERE extname = 'vector';\n";

const JOURNAL: &str = "CREATE TABLE seasoned.migrations (
    name       text PRIMARY KEY,
    checksum   text NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now()
);\n";

/// What the application's role may do to each table.
const PRIVILEGES: &[(&str, &str)] = &[
    ("migrations", "SELECT"),
    ("api_keys", "SELECT (key_hash), SELECT (tenant), SELECT (revoked_at), SELECT (body)"),
    ("server", "SELECT, INSERT"),
    ("records_v1", "SELECT"),
    ("deliveries_v1", "SELECT, INSERT"),
    (
        "tenants",
        "SELECT, INSERT, UPDATE (index_version), UPDATE (sanitizer_version), UPDATE (upkeep)",
    ),
    ("playbook", "SELECT, INSERT, UPDATE, DELETE"),
    ("lessons", "SELECT, INSERT, UPDATE, DELETE"),
    ("postings", "SELECT, INSERT, DELETE"),
    ("runs", "SELECT, INSERT, UPDATE, DELETE"),
    ("faults", "SELECT, INSERT, DELETE"),
    ("code", "SELECT, INSERT, DELETE"),
    ("deliveries", "SELECT, INSERT, UPDATE, DELETE"),
    ("revocations", "SELECT, INSERT"),
    ("grants", "SELECT, INSERT, DELETE"),
    ("notes", "SELECT, INSERT, UPDATE, DELETE"),
    ("facts", "SELECT, INSERT, UPDATE, DELETE"),
    ("episodes", "SELECT, INSERT, UPDATE, DELETE"),
    ("vectors", "SELECT, INSERT, DELETE"),
    ("events", "SELECT, INSERT, UPDATE (note), UPDATE (fact_id)"),
];

/// The `seasoned` schema of a Postgres database. Everything but `status` needs the owner's role.
pub struct Schema {
    pool: PgPool,
}

/// What is in the database.
struct Found {
    has_schema: bool,
    has_journal: bool,
    narrow_encoding: Option<String>,
    migrations: Vec<Migration>,
}

impl Schema {
    /// The schema that `pool` connects to, which need not exist yet.
    #[doc(hidden)]
    pub fn new(pool: PgPool) -> Self {
        Self { pool }
    }

    /// Every migration that this build or the database knows.
    pub async fn status(&self) -> Result<Vec<Migration>> {
        Ok(inspect(&mut *self.pool.acquire().await?).await?.migrations)
    }

    /// Succeeds if this build can run on the schema. The index for pgvector may still be pending.
    pub async fn check(&self) -> Result<()> {
        journal::require_usable(&self.status().await?)
    }

    /// What `migrate` would run, as one transaction. Empty if nothing is pending.
    pub async fn pending_sql(&self) -> Result<String> {
        let pending = inspect(&mut *self.pool.acquire().await?).await?.pending_sql()?;
        Ok(if pending.is_empty() {
            pending
        } else {
            format!("BEGIN;\n{LOCK}{SET_SEARCH_PATH}\n{pending}\nCOMMIT;\n")
        })
    }

    /// Applies every pending migration or none, and names those applied. It waits at most
    /// `lock_timeout` for any lock, another migrator's too.
    pub async fn migrate(&self, lock_timeout: Duration) -> Result<Vec<String>> {
        let mut transaction = self.pool.begin_with("BEGIN ISOLATION LEVEL READ COMMITTED").await?;
        let timeout = lock_timeout.as_millis().clamp(1, i32::MAX as u128);
        // Apart, because Citus can forward the whole message that holds a `SET LOCAL`.
        run(&mut transaction, format!("SET LOCAL lock_timeout = {timeout}")).await?;
        run(&mut transaction, LOCK).await?;
        install_pgvector(&mut transaction).await?;
        let found = inspect(&mut transaction).await?;
        run(&mut transaction, SET_SEARCH_PATH).await?;
        // Citus sends its workers all the text that a statement came in, and they refuse several
        // statements at once. Inside a `DO` block, each statement is sent by itself.
        let block = format!("DO $migrate$ BEGIN\n{}\nEND $migrate$", found.pending_sql()?);
        run(&mut transaction, block).await?;
        transaction.commit().await?;
        let applied =
            found.migrations.into_iter().filter(|it| it.status == MigrationStatus::Pending);
        Ok(applied.map(|migration| migration.name).collect())
    }

    /// Gives `role` what the application needs and no more. Run it again after each `migrate`.
    pub async fn grant(&self, role: &str) -> Result<()> {
        check_name("role", role).map_err(|error| StoreError::Refused(error.to_string()))?;
        self.check().await?;
        let mut transaction = self.pool.begin().await?;
        self.refuse_powerful(&mut transaction, role).await?;
        let role = identifier(role);
        let mut sql = format!(
            "GRANT USAGE ON SCHEMA seasoned TO {role};
             GRANT USAGE ON SEQUENCE seasoned.events_seq_seq TO {role};
             GRANT EXECUTE ON FUNCTION seasoned.forget_user TO {role};"
        );
        for (table, privileges) in PRIVILEGES {
            sql += &format!("GRANT {privileges} ON seasoned.{table} TO {role};");
        }
        let pgvector = "SELECT extnamespace::regnamespace::text FROM pg_extension
            WHERE extname = 'vector' AND has_schema_privilege(extnamespace, 'USAGE WITH GRANT OPTION')";
        for schema in run(&mut transaction, pgvector).await? {
            sql += &format!("GRANT USAGE ON SCHEMA {} TO {role};", schema.try_get::<&str, _>(0)?);
        }
        run(&mut transaction, sql).await?;
        Ok(transaction.commit().await?)
    }

    /// Shards every tenant table by tenant, on a Citus cluster. Tells how many it sharded.
    pub async fn distribute(&self) -> Result<usize> {
        self.check().await?;
        let mut transaction = self.pool.begin().await?;
        if run(&mut transaction, "SELECT FROM pg_extension WHERE extname = 'citus'")
            .await?
            .is_empty()
        {
            return Err(StoreError::Refused(
                "this database has no Citus: CREATE EXTENSION citus first".into(),
            ));
        }
        run(&mut transaction, LOCK).await?;
        run(&mut transaction, "SET LOCAL citus.multi_shard_modify_mode = 'sequential'").await?;
        let unsharded = "SELECT attrelid::regclass::text
            FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
            WHERE relnamespace = 'seasoned'::regnamespace AND relkind = 'r' AND attname = 'tenant_id'
              AND attrelid NOT IN (SELECT logicalrelid FROM pg_dist_partition WHERE partmethod = 'h')";
        let tables = run(&mut transaction, unsharded).await?;
        for row in &tables {
            let table: &str = row.try_get(0)?;
            for step in [
                // Rows move by COPY, which row security forbids. No one else sees it lifted.
                format!("ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY"),
                format!("SELECT create_distributed_table('{table}', 'tenant_id')"),
                // The coordinator's copy would outlive an erasure.
                format!("SELECT truncate_local_data_after_distributing_table('{table}')"),
                format!("ALTER TABLE {table} FORCE ROW LEVEL SECURITY"),
            ] {
                run(&mut transaction, step).await?;
            }
        }
        transaction.commit().await?;
        Ok(tables.len())
    }

    /// Row security does not bind these roles, and a `GRANT` by anyone but the owner only warns.
    async fn refuse_powerful(&self, connection: &mut PgConnection, role: &str) -> Result<()> {
        let ask = "SELECT pg_has_role(relowner, 'USAGE'),
                          rolsuper OR rolbypassrls OR pg_has_role(pg_roles.oid, relowner, 'MEMBER')
                   FROM pg_roles, pg_class
                   WHERE rolname = $1 AND pg_class.oid = 'seasoned.lessons'::regclass";
        let row = sqlx::query(ask).persistent(false).bind(role).fetch_optional(connection).await?;
        let row = row.ok_or_else(|| StoreError::Refused(format!("there is no role {role:?}")))?;
        match (row.try_get(0)?, row.try_get(1)?) {
            (false, _) => Err(StoreError::Denied("only the owner can grant".into())),
            (_, true) => Err(StoreError::Refused(format!(
                "role {role:?} is a superuser, the owner or has BYPASSRLS: the application needs a plain role"
            ))),
            (true, false) => Ok(()),
        }
    }
}

impl Found {
    fn pending_sql(&self) -> Result<String> {
        journal::require_ours(&self.migrations)?;
        // A store that is in use must still be upgraded, so that it can be exported.
        if let (Some(encoding), false) = (&self.narrow_encoding, self.has_journal) {
            return Err(StoreError::Refused(format!(
                "the database's encoding is {encoding}, which cannot hold all text: create one with ENCODING 'UTF8' TEMPLATE template0"
            )));
        }
        // `IF NOT EXISTS` would need the right to create schemas even where one was made for us.
        let schema = (!self.has_schema).then(|| "CREATE SCHEMA seasoned;\n".to_owned());
        let journal = (!self.has_journal).then(|| JOURNAL.to_owned());
        let pending = (SOURCES.iter().zip(&self.migrations))
            .filter(|(_, migration)| migration.status == MigrationStatus::Pending)
            .map(|(source, _)| source.script());
        Ok(schema.into_iter().chain(journal).chain(pending).collect::<Vec<_>>().join("\n"))
    }
}

/// A managed service has no superuser, and only trying tells whether it lets this role do it.
async fn install_pgvector(connection: &mut PgConnection) -> Result<()> {
    let missing =
        "SELECT FROM pg_available_extensions WHERE name = 'vector' AND installed_version IS NULL";
    if run(connection, missing).await?.is_empty() {
        return Ok(());
    }
    let mut savepoint = connection.begin().await?;
    match run(&mut savepoint, "CREATE EXTENSION vector").await {
        Ok(_) => Ok(savepoint.commit().await?),
        Err(error) if error.is_transient() => Err(error),
        Err(_) => Ok(savepoint.rollback().await?),
    }
}

async fn inspect(connection: &mut PgConnection) -> Result<Found> {
    let ask = "SELECT relname IS NOT NULL FROM pg_namespace
               LEFT JOIN pg_class ON relnamespace = pg_namespace.oid AND relname = 'migrations'
               WHERE nspname = 'seasoned'";
    let schema = run(connection, ask).await?;
    let has_journal = schema.first().map_or(Ok(false), |row| row.try_get(0))?;
    let mut journal = Vec::new();
    if has_journal {
        for row in
            run(connection, "SELECT name, checksum FROM seasoned.migrations ORDER BY 1").await?
        {
            journal.push((row.try_get(0)?, row.try_get(1)?));
        }
    }
    // A superuser is sure to be able to install it.
    let version =
        "SELECT (string_to_array(coalesce(installed_version, default_version), '.')::int[])[1:2]
                   FROM pg_available_extensions WHERE name = 'vector'
                   AND (installed_version IS NOT NULL OR current_setting('is_superuser') = 'on')";
    let pgvector = run(connection, version).await?.first().map(|row| row.try_get(0)).transpose()?;
    let settings = Settings::ask(connection).await?;
    Ok(Found {
        has_schema: !schema.is_empty(),
        has_journal,
        narrow_encoding: settings.narrow_encoding,
        migrations: journal::compare(
            &journal,
            pgvector.filter(|_| settings.pgvector_grant.is_none()),
        ),
    })
}

async fn run(connection: &mut PgConnection, sql: impl Into<String>) -> Result<Vec<PgRow>> {
    Ok(sqlx::raw_sql(AssertSqlSafe(sql.into())).fetch_all(connection).await?)
}
