//! Finds a query's nearest vectors with pgvector.
//!
//! One HNSW index serves every tenant, and a small tenant's rows are lost in a huge one's graph.
//! So few rows are scanned exactly, and so are many when the graph runs dry.

use seasoned_core::model::key::Id;

use super::transaction::Transaction;
use crate::{
    Result,
    backend::{Nearby, Neighbour},
    sql::{Param, Row, Statement, list, sql},
};

/// Up to here an exact scan takes about as long as the graph.
const EXACT_UP_TO: usize = 4000;
/// pgvector indexes a wider vector only at half precision.
const WIDEST_VECTOR: usize = 2000;

pub(super) async fn find(transaction: &mut Transaction, nearby: &Nearby) -> Result<Vec<Neighbour>> {
    let mut rows = by_index(transaction, nearby).await?;
    if rows.len() < nearby.limit {
        let exact = format!(
            "SELECT entry_id, part, (-1e6 * (embedding::vector <#> $5))::int8 AS similarity
             {} ORDER BY similarity DESC LIMIT $4",
            candidates(nearby),
        );
        rows = transaction.read(vec![select(exact, nearby)]).await?.concat();
    }
    let neighbour = |row: &Row| {
        let (entry, part) = (Id(row.int(0)?), row.int(1)? as usize);
        Ok(Neighbour { entry, part, similarity: row.int(2)? as f64 / 1e6 })
    };
    rows.iter().map(neighbour).collect()
}

/// No rows where there is no index, or too few vectors to need it.
async fn by_index(transaction: &mut Transaction, nearby: &Nearby) -> Result<Vec<Row>> {
    let width = nearby.query.width();
    let pgvector = transaction.server.pgvector.as_ref();
    let Some(pgvector) = pgvector.filter(|it| it.indexed.contains(&(width as i64))) else {
        return Ok(Vec::new());
    };
    let ef_search = (2 * nearby.limit).clamp(100, 1000).to_string();
    // The planner knows nothing of a tenant's size, and would scan and sort.
    let mut settings =
        vec![("enable_sort", "off"), ("jit", "off"), ("hnsw.ef_search", &*ef_search)];
    settings.extend(pgvector.is_iterative.then_some(("hnsw.iterative_scan", "relaxed_order")));

    let beyond = "SELECT entry_id FROM seasoned.vectors
                  WHERE tenant_id = $1 AND model = $2 AND shelf = ANY($3) LIMIT 1 OFFSET $4";
    let beyond = sql!(beyond, &*nearby.model, shelves(nearby), EXACT_UP_TO);
    if transaction.read(vec![beyond]).await?.concat().is_empty() {
        return Ok(Vec::new());
    }
    let kind = if width > WIDEST_VECTOR { "halfvec" } else { "vector" };
    let approximate = format!(
        "SELECT entry_id, part, (-1e6 * distance)::int8 FROM (
             SELECT entry_id, part, embedding::{kind}({width}) <#> $5::{kind} AS distance
             {} ORDER BY distance LIMIT $4) AS nearest",
        candidates(nearby),
    );
    transaction.set(&settings).await?;
    let rows = transaction.read(vec![select(approximate, nearby)]).await?.concat();
    // Ending the transaction puts the settings back.
    transaction.commit(Vec::new()).await.map(|()| rows)
}

/// The width is in the text, because each width has a partial index.
fn candidates(nearby: &Nearby) -> String {
    let width = nearby.query.width();
    format!(
        "FROM seasoned.vectors
         WHERE tenant_id = $1 AND model = $2 AND width = {width} AND shelf = ANY($3)"
    )
}

/// Similarities come back in millionths.
fn select(sql: String, nearby: &Nearby) -> Statement {
    sql!(sql, &*nearby.model, shelves(nearby), nearby.limit, Param::Vector(nearby.query.clone()))
}

fn shelves(nearby: &Nearby) -> Param {
    list(nearby.shelves.iter().map(|shelf| shelf.0))
}
