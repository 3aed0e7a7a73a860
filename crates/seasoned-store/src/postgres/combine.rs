//! Combines statements, since sqlx waits for the answer to each before it sends the next.

use std::fmt::Write;

use crate::sql::{Insert, Param, Query, placeholders};

/// Postgres allows 1,664 columns, and plans a huge query slowly.
pub(super) const MAX_QUERIES: usize = 32;

/// One query with one row, which has a column for each of `queries`: an array of its rows.
pub(super) fn queries(queries: Vec<Query>) -> Query {
    let (mut columns, mut params) = (Vec::new(), Vec::new());
    for query in queries {
        let sql = renumbered(&query.sql, params.len());
        columns.push(format!("ARRAY(SELECT each_row FROM ({sql}) AS each_row)"));
        params.extend(query.params);
    }
    Query { sql: format!("SELECT {}", columns.join(", ")).into(), params }
}

/// One statement for inserts into different tables. Each column is bound as an array, so that the
/// text does not depend on the number of rows, and its plan can be kept.
pub(super) fn inserts(inserts: Vec<Insert>) -> Query {
    let (mut parts, mut params) = (Vec::new(), Vec::new());
    for (at, mut insert) in inserts.into_iter().enumerate() {
        let columns = columns(std::mem::take(&mut insert.rows));
        let arrays = placeholders(2 + params.len(), columns.len());
        let sql = insert.sql_from(&format!("SELECT $1, * FROM unnest({arrays})"));
        parts.push(format!("insert_{at} AS ({sql})"));
        params.extend(columns);
    }
    Query { sql: format!("WITH {} SELECT", parts.join(", ")).into(), params }
}

/// Whether [`inserts`] can take it. Rows with a vector are inserted on their own.
pub(super) fn has_only_scalars(insert: &Insert) -> bool {
    let is_scalar = |it: &Param| matches!(it, Param::Int(_) | Param::Text(_) | Param::Bytes(_));
    insert.rows.iter().flatten().all(is_scalar)
}

fn columns(rows: Vec<Vec<Param>>) -> Vec<Param> {
    let empty = |first: &Param| match first {
        Param::Int(_) => Param::Ints(Vec::new()),
        Param::Text(_) => Param::Texts(Vec::new()),
        _ => Param::Blobs(Vec::new()),
    };
    let mut columns: Vec<_> = rows.first().into_iter().flatten().map(empty).collect();
    for row in rows {
        for cell in columns.iter_mut().zip(row) {
            match cell {
                (Param::Ints(column), Param::Int(value)) => column.push(value),
                (Param::Texts(column), Param::Text(value)) => column.push(value),
                (Param::Blobs(column), Param::Bytes(value)) => column.push(value),
                _ => unreachable!("an insert's rows all have the same types"),
            }
        }
    }
    columns
}

/// `sql` with every placeholder but the tenant's moved up by `offset`.
fn renumbered(sql: &str, offset: usize) -> String {
    let mut pieces = sql.split('$');
    let mut renumbered = String::from_iter(pieces.next());
    for piece in pieces {
        let rest = piece.trim_start_matches(|it: char| it.is_ascii_digit());
        let _ = match piece[..piece.len() - rest.len()].parse::<usize>() {
            Ok(number @ 2..) => write!(renumbered, "${}{rest}", number + offset),
            _ => write!(renumbered, "${piece}"),
        };
    }
    renumbered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combined_queries_share_the_tenant_and_keep_their_own_values() {
        let query = |sql: &'static str, count| Query {
            sql: sql.into(),
            params: vec![Param::from(0_i64); count],
        };
        let both = queries(vec![query("a $1 $10", 9), query("b $1 ($2, $3) $2", 2)]);
        assert_eq!(
            both.sql,
            "SELECT ARRAY(SELECT each_row FROM (a $1 $10) AS each_row), \
             ARRAY(SELECT each_row FROM (b $1 ($11, $12) $11) AS each_row)"
        );
        assert_eq!(both.params.len(), 11);
    }
}
