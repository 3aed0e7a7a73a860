//! A transaction that acts for one tenant, and sends its statements in few round trips.

use std::sync::Arc;

use seasoned_core::model::identity::Tenant;
use sqlx::{AssertSqlSafe, PgConnection, Postgres, pool::PoolConnection, postgres::PgRow};

use super::{
    bind, combine,
    server::{Server, literal},
};
use crate::{
    Result,
    sql::{Insert, Query, Row, Statement},
};

/// Each read must see what the writer that we waited for committed. A failed statement's values
/// must stay out of the server's log, where erasure cannot reach.
const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED;
    SET LOCAL idle_in_transaction_session_timeout = '60s';
    SET LOCAL log_parameter_max_length_on_error = 0;";

/// Rows in one `VALUES`. Postgres binds 65,535 values at most.
const MAX_ROWS: usize = 1000;
/// A statement with a longer list than this is planned afresh each time.
const MAX_PREPARED_LIST: usize = 128;

/// It begins with its first statement, and again with the first after a commit.
pub(super) struct Transaction {
    connection: Option<PoolConnection<Postgres>>,
    pub tenant: Tenant,
    pub server: Arc<Server>,
    state: State,
    /// Some of a commit's writes may have run, and the commit has not.
    is_writing: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Closed,
    Open,
    /// A statement failed, or its answer may never come.
    Unknown,
}

impl Transaction {
    pub fn new(connection: PoolConnection<Postgres>, tenant: Tenant, server: Arc<Server>) -> Self {
        Self {
            connection: Some(connection),
            tenant,
            server,
            state: State::Closed,
            is_writing: false,
        }
    }

    /// The rows of each of `statements`.
    pub async fn read(&mut self, statements: Vec<Statement>) -> Result<Vec<Vec<Row>>> {
        let is_sent: Vec<_> = statements.iter().map(|it| !it.is_needless()).collect();
        let (mut found, mut queries) = (Vec::new(), Vec::new());
        for statement in statements.into_iter().filter(|it| !it.is_needless()) {
            let Statement::Query(query) = statement else { unreachable!("an insert is no read") };
            // What follows a lock must see what was committed meanwhile, so it needs a new snapshot.
            let is_last = query.sql.ends_with("FOR UPDATE")
                || queries.len() + 1 == combine::MAX_QUERIES
                || self.server.has_citus;
            queries.push(with_single_keys(query));
            if is_last {
                found.extend(self.read_together(std::mem::take(&mut queries)).await?);
            }
        }
        found.extend(self.read_together(queries).await?);
        let mut found = found.into_iter();
        Ok(is_sent
            .iter()
            .map(|it| it.then(|| found.next()).flatten().unwrap_or_default())
            .collect())
    }

    async fn read_together(&mut self, mut queries: Vec<Query>) -> Result<Vec<Vec<Row>>> {
        let found = match queries.len() {
            0 => Ok(Vec::new()),
            1 => {
                let rows = self.run(queries.remove(0)).await?;
                rows.iter().map(bind::row).collect::<sqlx::Result<_>>().map(|rows| vec![rows])
            }
            _ => bind::rows_of_each(&self.run(combine::queries(queries)).await?[0]),
        };
        Ok(found?)
    }

    /// Runs `writes` in order, and commits.
    pub async fn commit(&mut self, writes: Vec<Statement>) -> Result<()> {
        self.is_writing = true;
        let mut inserts: Vec<Insert> = Vec::new();
        for write in writes.into_iter().filter(|it| !it.is_needless()) {
            match write {
                // Under row security, Citus refuses to insert from arrays.
                Statement::Insert(insert)
                    if combine::has_only_scalars(&insert) && !self.server.has_citus =>
                {
                    if inserts.iter().any(|it| it.table() == insert.table()) {
                        self.insert_together(&mut inserts).await?;
                    }
                    inserts.push(insert);
                }
                Statement::Insert(insert) => {
                    self.insert_together(&mut inserts).await?;
                    for rows in insert.rows.chunks(MAX_ROWS) {
                        let sql = insert.values(rows.len()).into();
                        self.run(Query { sql, params: rows.concat() }).await?;
                    }
                }
                Statement::Query(query) => {
                    self.insert_together(&mut inserts).await?;
                    self.run(with_single_keys(query)).await?;
                }
            }
        }
        self.insert_together(&mut inserts).await?;
        self.control("COMMIT".into(), State::Closed).await?;
        self.is_writing = false;
        Ok(())
    }

    async fn insert_together(&mut self, inserts: &mut Vec<Insert>) -> Result<()> {
        if !inserts.is_empty() {
            self.run(combine::inserts(std::mem::take(inserts))).await?;
        }
        Ok(())
    }

    /// Changes settings until the transaction ends. Each value is SQL.
    pub async fn set(&mut self, settings: &[(&str, &str)]) -> Result<()> {
        self.open().await?;
        let sql = settings.iter().map(|(name, value)| self.server.set(name, value)).collect();
        self.control(sql, State::Open).await
    }

    pub async fn run(&mut self, query: Query) -> Result<Vec<PgRow>> {
        self.open().await?;
        // A plan made for ten keys may compare every row with every key, which is slow for thousands.
        let may_stay_prepared =
            query.params.iter().all(|it| it.list_len() <= Some(MAX_PREPARED_LIST));
        let arguments = bind::arguments(self.tenant.as_str(), query.params)?;
        let query = sqlx::query_with(AssertSqlSafe(query.sql), arguments);
        let rows = query
            .persistent(may_stay_prepared && self.server.is_direct)
            .fetch_all(self.start_request())
            .await?;
        self.state = State::Open;
        Ok(rows)
    }

    async fn open(&mut self) -> Result<()> {
        if self.state != State::Closed {
            return Ok(());
        }
        let mut sql = String::from(BEGIN);

        sql += &self.server.set("seasoned.tenant", &literal(self.tenant.as_str()));
        if let Some(pgvector) = &self.server.pgvector {
            sql += &self.server.set("search_path", &pgvector.schema);
        }
        self.control(sql, State::Open).await
    }

    async fn control(&mut self, sql: String, then: State) -> Result<()> {
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(self.start_request()).await?;
        self.state = then;
        Ok(())
    }

    /// Gives the connection, and marks the state unknown until the caller has its answer. If the
    /// request fails or is cancelled, dropping then closes the connection instead of reusing it.
    fn start_request(&mut self) -> &mut PgConnection {
        self.state = State::Unknown;
        self.connection.as_mut().expect("only dropping takes it")
    }
}

/// Writes `id = ANY($2)` as `id = $2[1]` where the list has one key. A prepared statement's plan
/// assumes ten keys, and for ten it may scan all of the tenant's rows instead of using the key.
fn with_single_keys(mut query: Query) -> Query {
    for (number, _) in (2..).zip(&query.params).filter(|(_, it)| it.list_len() == Some(1)) {
        query.sql = query.sql.replace(&format!("ANY(${number})"), &format!("${number}[1]")).into();
    }
    query
}

impl Drop for Transaction {
    fn drop(&mut self) {
        let Some(mut connection) = self.connection.take() else { return };
        match self.state {
            State::Closed => {}
            // The reader need not wait for this.
            State::Open if !self.is_writing => {
                tokio::spawn(async move {
                    if sqlx::raw_sql("COMMIT").execute(&mut *connection).await.is_err() {
                        connection.close_on_drop();
                    }
                });
            }
            State::Open | State::Unknown => connection.close_on_drop(),
        }
    }
}
