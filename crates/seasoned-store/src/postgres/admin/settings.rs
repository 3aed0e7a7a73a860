//! The settings of a database that keep Seasoned from working, or from erasing.

use sqlx::{PgConnection, Row};

use super::Schema;
use crate::Result;

/// How the database is set up, as the connected role finds it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Settings {
    /// Its encoding, if that cannot hold every character.
    pub narrow_encoding: Option<String>,
    /// It logs statements with their values, which erasure cannot reach there.
    pub logs_values: bool,
    /// The statement that would let this role use pgvector, which is in a schema closed to it.
    pub pgvector_grant: Option<String>,
}

impl Schema {
    /// The database's settings. The schema need not exist.
    #[doc(hidden)]
    pub async fn settings(&self) -> Result<Settings> {
        Settings::ask(&mut *self.pool.acquire().await?).await
    }
}

impl Settings {
    pub(super) async fn ask(connection: &mut PgConnection) -> Result<Self> {
        // SQL_ASCII converts nothing, so it keeps UTF-8 as it is.
        let ask = "SELECT
            (SELECT name::text FROM getdatabaseencoding() AS name WHERE name NOT IN ('UTF8', 'SQL_ASCII')),
            current_setting('log_parameter_max_length') <> '0'
                AND (current_setting('log_statement') IN ('mod', 'all')
                    OR current_setting('log_min_duration_statement') <> '-1'
                    OR current_setting('log_min_duration_sample') <> '-1'
                    OR current_setting('log_transaction_sample_rate') <> '0'),
            (SELECT format('GRANT USAGE ON SCHEMA %s TO %I', extnamespace::regnamespace, current_user)
             FROM pg_extension
             WHERE extname = 'vector' AND NOT has_schema_privilege(extnamespace, 'USAGE'))";
        let row = sqlx::raw_sql(ask).fetch_one(connection).await?;
        Ok(Self {
            narrow_encoding: row.try_get(0)?,
            logs_values: row.try_get(1)?,
            pgvector_grant: row.try_get(2)?,
        })
    }
}
