//! Runs shared statements on SQLite. A batch is one prepared statement, run once a row.

use std::fmt::Write;

use rusqlite::{
    Connection, Result, ToSql, params_from_iter,
    types::{ToSqlOutput, ValueRef},
};
use seasoned_core::{
    model::{embed::Vector, key::Id},
    recall::search::{Posting, Probe},
};

use crate::{
    backend::{Nearby, Neighbour},
    sql::{Row, Statement, Value},
};

pub(super) fn statements(
    db: &Connection,
    tenant: &str,
    all: &[Statement],
) -> Result<Vec<Vec<Row>>> {
    all.iter().map(|statement| run(db, tenant, statement)).collect()
}

pub(super) fn probes(db: &Connection, tenant: &str, probes: &[Probe]) -> Result<Vec<Vec<Posting>>> {
    // No LIMIT: SQLite would prepare the statement again for each value bound to one.
    let mut select = db.prepare_cached(
        "SELECT entry_id, sketch FROM postings
         WHERE tenant_id = ?1 AND term = ?2 AND entry_id >= ?3 ORDER BY entry_id",
    )?;
    let posting = |row: &rusqlite::Row| Ok(Posting { id: Id(row.get(0)?), sketch: row.get(1)? });
    (probes.iter())
        .map(|probe| {
            select.query_map((tenant, probe.key, probe.from), posting)?.take(probe.limit).collect()
        })
        .collect()
}

/// An exact scan.
pub(super) fn nearest(db: &Connection, tenant: &str, nearby: &Nearby) -> Result<Vec<Neighbour>> {
    let mut select = db.prepare_cached(
        "SELECT entry_id, part, embedding FROM vectors WHERE tenant_id = ?1 AND model = ?2 AND shelf = ?3",
    )?;
    let mut nearest: Vec<Neighbour> = Vec::new();
    for shelf in &nearby.shelves {
        let mut rows = select.query((tenant, &nearby.model, shelf.0))?;
        while let Some(row) = rows.next()? {
            let Some(vector) = Vector::from_le_bytes(row.get_ref(2)?.as_blob()?) else { continue };
            let similarity = f64::from(vector.cosine(&nearby.query));
            let place = nearest.partition_point(|nearer| nearer.similarity >= similarity);
            if place < nearby.limit {
                let (entry, part) = (Id(row.get(0)?), row.get::<_, u32>(1)? as usize);
                nearest.insert(place, Neighbour { entry, part, similarity });
                nearest.truncate(nearby.limit);
            }
        }
    }
    Ok(nearest)
}

fn run(db: &Connection, tenant: &str, statement: &Statement) -> Result<Vec<Row>> {
    if statement.is_skipped() {
        return Ok(Vec::new());
    }
    let batch = statement.batch.as_deref().unwrap_or(const { &[Vec::new()] });
    let mut prepared = db.prepare_cached(&dialect(statement, batch[0].len()))?;
    let columns = prepared.column_count();
    let tenant = Value::from(tenant);
    let mut found = Vec::new();
    for values in batch {
        let all = [&tenant].into_iter().chain(&statement.params).chain(values);
        let mut rows = prepared.query(params_from_iter(all))?;
        while let Some(row) = rows.next()? {
            found.push(Row((0..columns)
                .map(|at| row.get_ref(at).map(value))
                .collect::<Result<_>>()?));
        }
    }
    Ok(found)
}

/// The tenant is `?1`, the parameters follow, and then one row of the batch.
fn dialect(statement: &Statement, width: usize) -> String {
    let first = statement.params.len() + 2;
    let row: Vec<_> = (first..first + width).map(|at| format!("?{at}")).collect();
    let mut sql = String::new();
    statement.expand(&mut sql, |name, sql| {
        let _ = match (name, name.parse::<usize>()) {
            (_, Ok(number)) => write!(sql, "?{}", number + 1),
            ("tenant", _) => write!(sql, "?1"),
            ("rows", _) => write!(sql, "(?1, {})", row.join(", ")),
            ("locked", _) => Ok(()),
            _ => write!(sql, "({})", row.join(", ")),
        };
    });
    sql.replace("seasoned.", "")
}

fn value(value: ValueRef<'_>) -> Value {
    match value {
        ValueRef::Integer(number) => Value::Int(number),
        ValueRef::Text(text) => str::from_utf8(text).ok().into(),
        ValueRef::Blob(bytes) => Value::Bytes(bytes.into()),
        ValueRef::Null | ValueRef::Real(_) => Value::Null,
    }
}

impl ToSql for Value {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Null => ValueRef::Null,
            Self::Int(number) => ValueRef::Integer(*number),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
            Self::Vector(vector) => return Ok(vector.to_le_bytes().into()),
        }))
    }
}
