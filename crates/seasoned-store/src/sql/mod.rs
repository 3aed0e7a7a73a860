//! Statements that both databases run, the values bound to them, and the rows that they return.

mod param;
mod row;

use std::borrow::Cow;

pub(crate) use self::{
    param::Param,
    row::{Cell, Row},
};

/// One statement. Its values are always bound, never written into its text.
#[derive(Debug, Clone)]
pub(crate) enum Statement {
    Query(Query),
    Insert(Insert),
}

/// SQL as Postgres takes it, within what SQLite can run too. `$1` is the session's
/// tenant, and `params` begin at `$2`.
#[derive(Debug, Clone)]
pub(crate) struct Query {
    pub sql: Cow<'static, str>,
    pub params: Vec<Param>,
}

/// Any number of rows for one table. Each database has its own fast way to insert them.
#[derive(Debug, Clone)]
pub(crate) struct Insert {
    /// The table and its columns, of which the first is the tenant's.
    pub into: &'static str,
    /// The values for the other columns.
    pub rows: Vec<Vec<Param>>,
    pub on_conflict: Option<&'static str>,
}

/// A query from its SQL and its parameters from `$2` on.
macro_rules! sql {
    ($sql:expr $(, $param:expr)* $(,)?) => {
        $crate::sql::Statement::query($sql, vec![$($param.into()),*])
    };
}

/// A row for [`insert`].
macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::sql::Param::from($value)),*] };
}

pub(crate) use {sql, values};

/// Inserts `rows` for the session's tenant.
pub(crate) fn insert(into: &'static str, rows: impl IntoIterator<Item = Vec<Param>>) -> Statement {
    Statement::Insert(Insert { into, rows: rows.into_iter().collect(), on_conflict: None })
}

/// The same, with what follows `ON CONFLICT`.
pub(crate) fn upsert(
    into: &'static str,
    on_conflict: &'static str,
    rows: impl IntoIterator<Item = Vec<Param>>,
) -> Statement {
    let rows = rows.into_iter().collect();
    Statement::Insert(Insert { into, rows, on_conflict: Some(on_conflict) })
}

/// An array, for `= ANY($N)`.
pub(crate) fn list<T>(items: impl IntoIterator<Item = T>) -> Param
where
    Param: FromIterator<T>,
{
    items.into_iter().collect()
}

impl Statement {
    pub fn query(sql: impl Into<Cow<'static, str>>, params: Vec<Param>) -> Self {
        Self::Query(Query { sql: sql.into(), params })
    }

    /// Holds a place among a round trip's statements, and returns no rows.
    pub fn nothing() -> Self {
        insert("", [])
    }

    /// It has no rows to insert, or looks in lists that are all empty, so it need not be sent.
    pub fn is_needless(&self) -> bool {
        match self {
            Self::Insert(insert) => insert.rows.is_empty(),
            Self::Query(query) => query.params.iter().filter_map(Param::list_len).max() == Some(0),
        }
    }
}

impl Insert {
    #[cfg(feature = "postgres")]
    pub fn table(&self) -> Option<&str> {
        self.into.split_whitespace().next()
    }

    /// The SQL that takes its rows from `source`, such as `VALUES ($1, $2)` or a `SELECT`.
    pub fn sql_from(&self, source: &str) -> String {
        let conflict = self.on_conflict.map(|action| format!(" ON CONFLICT {action}"));
        format!("INSERT INTO {} {source}{}", self.into, conflict.unwrap_or_default())
    }

    /// The SQL for `count` rows, whose values are bound one by one after the tenant.
    pub fn values(&self, count: usize) -> String {
        let width = self.rows.first().map_or(0, Vec::len);
        let row = |at| format!("($1, {})", placeholders(2 + at * width, width));
        self.sql_from(&format!("VALUES {}", Vec::from_iter((0..count).map(row)).join(", ")))
    }
}

/// `$4, $5, $6`.
pub(crate) fn placeholders(first: usize, count: usize) -> String {
    Vec::from_iter((first..first + count).map(|at| format!("${at}"))).join(", ")
}
