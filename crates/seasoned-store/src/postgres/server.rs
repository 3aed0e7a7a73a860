//! What a Postgres server offers, asked once when the store opens.

use sqlx::{PgPool, Row};

use crate::Result;

pub(super) struct Server {
    /// Whether statements may stay prepared. A pooler may run a connection's next transaction in
    /// another session, where the same name stands for another statement.
    pub is_direct: bool,
    pub has_citus: bool,
    pub pgvector: Option<Pgvector>,
}

pub(super) struct Pgvector {
    /// Quoted. It need not be on the role's search path: Supabase has it in `extensions`.
    pub schema: String,
    /// Before 0.8, an index scan ends after `ef_search` rows, whoever's they are.
    pub is_iterative: bool,
    /// The widths that have an index.
    pub indexed: Vec<i64>,
}

/// sqlx sends these three settings as it connects. Postgres names the client as their source only
/// if it read that message itself: a pooler opens its own sessions, and then runs `SET`.
const SERVER: &str = "SELECT
    (SELECT bool_and(source = 'client') FROM pg_settings
     WHERE name IN ('DateStyle', 'TimeZone', 'client_encoding')),
    EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')";

const PGVECTOR: &str = "SELECT extnamespace::regnamespace::text,
        string_to_array(extversion, '.')::int[] >= '{0,8}',
        ARRAY(SELECT substr(indexname, 9)::int8 FROM pg_indexes
              WHERE schemaname = 'seasoned' AND indexname ~ '^vectors_[0-9]+$')
    FROM pg_extension WHERE extname = 'vector' AND has_schema_privilege(extnamespace, 'USAGE')";

impl Server {
    pub async fn ask(pool: &PgPool) -> Result<Self> {
        let server = sqlx::raw_sql(SERVER).fetch_one(pool).await?;
        let pgvector = match sqlx::raw_sql(PGVECTOR).fetch_all(pool).await?.first() {
            Some(row) => Some(Pgvector {
                schema: row.try_get(0)?,
                is_iterative: row.try_get(1)?,
                indexed: row.try_get(2)?,
            }),
            None => None,
        };
        Ok(Self { is_direct: server.try_get(0)?, has_citus: server.try_get(1)?, pgvector })
    }

    /// The SQL that sets `name` until the transaction ends. `SET` takes no bound value, and
    /// `set_config`, which does, would not reach Citus's workers. So `value` is SQL.
    pub fn set(&self, name: &str, value: &str) -> String {
        let set = format!("SET LOCAL {name} = {value};");
        if !self.has_citus {
            return set;
        }
        // Citus forwards the whole message that holds a `SET LOCAL`. In a block it is alone.
        let block = format!("BEGIN SET LOCAL citus.propagate_set_commands = 'local'; {set} END");
        format!("DO {};", literal(&block))
    }
}

/// A checked name as a string in SQL, whatever `standard_conforming_strings` says.
pub(super) fn literal(name: &str) -> String {
    format!("E'{}'", name.replace('\\', r"\\").replace('\'', "''"))
}

/// A checked name as an identifier in SQL.
pub(super) fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
