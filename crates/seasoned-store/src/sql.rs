//! Statements that both databases run, and the rows that they return.

use seasoned_core::model::{embed::Vector, key::Id};

use crate::{Result, StoreError};

/// A statement in the SQL that SQLite and Postgres share.
///
/// `$tenant` is the session's tenant, and `$1` to `$9` are its parameters. One of two more may
/// appear: `$list` in `IN $list`, or `$rows` in `VALUES $rows`, each row led by the tenant.
/// `$ints` and `$blobs` are the parts of a list that mixes the two.
/// `$locked` locks the selected rows, where the database locks rows.
#[derive(Debug, Clone)]
pub(crate) struct Statement {
    pub sql: &'static str,
    pub params: Vec<Value>,
    /// With an empty batch, the statement is not run and returns no rows.
    pub batch: Option<Vec<Vec<Value>>>,
}

/// A statement from its SQL and parameters.
macro_rules! sql {
    ($sql:expr $(, $param:expr)* $(,)?) => {
        $crate::sql::Statement { sql: $sql, params: vec![$($param.into()),*], batch: None }
    };
}

/// A row for [`Statement::rows`].
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::sql::Value::from($value)),*] };
}

pub(crate) use {row, sql};

impl Statement {
    pub fn list<V: Into<Value>>(self, values: impl IntoIterator<Item = V>) -> Self {
        self.rows(values.into_iter().map(|value| vec![value.into()]))
    }

    pub fn rows(self, rows: impl IntoIterator<Item = Vec<Value>>) -> Self {
        Self { batch: Some(rows.into_iter().collect()), ..self }
    }

    pub fn is_skipped(&self) -> bool {
        self.batch.as_ref().is_some_and(Vec::is_empty)
    }

    /// The SQL, with `fill` writing each placeholder by its name.
    pub fn expand(&self, into: &mut String, mut fill: impl FnMut(&str, &mut String)) {
        let mut pieces = self.sql.split('$');
        into.extend(pieces.next());
        for piece in pieces {
            let end = piece.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(piece.len());
            fill(&piece[..end], into);
            into.push_str(&piece[end..]);
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Value {
    Null,
    Int(i64),
    Text(String),
    Bytes(Vec<u8>),
    Vector(Vector),
}

macro_rules! values {
    ($($type:ty => $convert:expr,)*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                $convert(value)
            }
        }
    )*};
}

values! {
    i64 => Value::Int,
    usize => |count: usize| Value::Int(count.try_into().unwrap_or(i64::MAX)),
    Id => |id: Id| Value::Int(id.0),
    jiff::Timestamp => |at: jiff::Timestamp| Value::Int(at.as_microsecond()),
    String => Value::Text,
    &str => |text: &str| Value::Text(text.into()),
    Vec<u8> => Value::Bytes,
    [u8; 16] => |key: [u8; 16]| Value::Bytes(key.into()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Row(pub Vec<Value>);

impl Row {
    pub fn int(&self, column: usize) -> Result<i64> {
        match self.0.get(column) {
            Some(Value::Int(value)) => Ok(*value),
            _ => Err(StoreError::Damaged(format!("column {column} is not a number"))),
        }
    }

    pub fn text(&self, column: usize) -> Result<&str> {
        self.optional_text(column)
            .ok_or_else(|| StoreError::Damaged(format!("column {column} is not text")))
    }

    pub fn optional_text(&self, column: usize) -> Option<&str> {
        match self.0.get(column) {
            Some(Value::Text(value)) => Some(value),
            _ => None,
        }
    }

    /// Empty for a null.
    pub fn bytes(&self, column: usize) -> &[u8] {
        match self.0.get(column) {
            Some(Value::Bytes(value)) => value,
            _ => &[],
        }
    }
}
