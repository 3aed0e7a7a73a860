//! Runs shared statements on SQLite.

use rusqlite::{
    Connection, Result, ToSql,
    types::{ToSqlOutput, Value, ValueRef},
};
use seasoned_core::{
    model::{embed::Vector, key::Id},
    recall::search::{Posting, Probe},
};

use crate::{
    backend::{Nearby, Neighbour},
    sql::{Cell, Param, Row, Statement},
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
    let mut found = Vec::new();
    if statement.is_needless() {
        return Ok(found);
    }
    // With no network in between, one small statement run once a row is the fastest insert.
    let (sql, executions) = match statement {
        Statement::Query(query) => (dialect(&query.sql), std::slice::from_ref(&query.params)),
        Statement::Insert(insert) => (dialect(&insert.values(1)), &insert.rows[..]),
    };
    let mut prepared = db.prepare_cached(&sql)?;
    let columns = prepared.column_count();
    for params in executions {
        prepared.raw_bind_parameter(1, tenant)?;
        for (at, param) in (2..).zip(params) {
            prepared.raw_bind_parameter(at, param)?;
        }
        let mut rows = prepared.raw_query();
        while let Some(row) = rows.next()? {
            let cells = (0..columns).map(|at| row.get_ref(at).map(cell));
            found.push(Row(cells.collect::<Result<_>>()?));
        }
    }
    Ok(found)
}

fn dialect(sql: &str) -> String {
    const SPELLINGS: [(&str, &str); 4] =
        [("seasoned.", ""), ("= ANY(", "IN rarray("), ("FOR UPDATE", ""), ("$", "?")];
    SPELLINGS.iter().fold(sql.into(), |sql, (postgres, sqlite)| sql.replace(postgres, sqlite))
}

fn cell(value: ValueRef<'_>) -> Cell {
    match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(number) => Cell::Int(number),
        ValueRef::Text(text) => String::from_utf8(text.into()).map_or(Cell::Other, Cell::Text),
        ValueRef::Blob(bytes) => Cell::Bytes(bytes.into()),
        ValueRef::Real(_) => Cell::Other,
    }
}

impl ToSql for Param {
    fn to_sql(&self) -> Result<ToSqlOutput<'_>> {
        fn array<T: Clone + Into<Value>>(list: &[T]) -> Result<ToSqlOutput<'static>> {
            // Not the `Rc` that rusqlite's docs show: in 0.39, it never frees the values.
            let values: Vec<Value> = list.iter().cloned().map(Into::into).collect();
            Ok(ToSqlOutput::new_boxed(values, c"rarray"))
        }
        match self {
            Self::Int(value) => value.to_sql(),
            Self::Text(value) => value.to_sql(),
            Self::Bytes(value) => value.to_sql(),
            Self::Vector(vector) => Ok(vector.to_le_bytes().into()),
            Self::Ints(list) => array(list),
            Self::Texts(list) => array(list),
            Self::Blobs(list) => array(list),
        }
    }
}

// Two attributes, because clippy allows `unwrap` only under a plain `cfg(test)`.
#[cfg(test)]
#[cfg(target_os = "linux")]
mod tests {
    use super::*;

    fn heap_megabytes() -> usize {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|it| it.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() / 1000
    }

    #[test]
    fn a_bound_list_is_freed() {
        let db = Connection::open_in_memory().unwrap();
        rusqlite::vtab::array::load_module(&db).unwrap();
        let (list, before) = (Param::Texts(vec![Some("x".repeat(1 << 20))]), heap_megabytes());
        for _ in 0..400 {
            let count = db.query_one("SELECT count(*) FROM rarray(?1)", [&list], |row| row.get(0));
            assert_eq!(count, Ok(1));
        }
        assert!(heap_megabytes() < before + 200);
    }
}
