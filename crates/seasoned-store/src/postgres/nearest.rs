//! The statements that find a query's nearest vectors with pgvector.
//!
//! One HNSW index serves every tenant, and a small tenant's rows are lost in a huge one's graph.
//! So few rows are scanned exactly, and so are many when the graph runs dry.

use crate::{
    backend::Nearby,
    sql::{Statement, Value, sql},
};

/// Up to here an exact scan takes about as long as the graph.
pub(super) const EXACT_UP_TO: usize = 4000;
/// The widths that have an index.
const INDEXED: [usize; 5] = [384, 512, 768, 1024, 1536];

/// What the database has of pgvector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pgvector {
    Absent,
    /// Before 0.8, an index scan ends after `ef_search` rows, whoever's they are.
    Plain,
    Iterative,
}

pub(super) fn has_index(nearby: &Nearby) -> bool {
    INDEXED.contains(&nearby.query.width())
}

/// How many vectors there are, counting no further than one past [`EXACT_UP_TO`].
pub(super) fn count(nearby: &Nearby) -> Statement {
    let sql = "SELECT count(*) FROM (SELECT FROM seasoned.vectors
               WHERE tenant_id = $tenant AND model = $1 AND shelf IN $list LIMIT $2) AS some_vectors";
    sql!(sql, &*nearby.model, EXACT_UP_TO + 1).list(nearby.shelves.iter().map(|shelf| shelf.0))
}

pub(super) fn exact(nearby: &Nearby) -> Statement {
    select(
        "SELECT entry_id, part, (-1e6 * (embedding::vector <#> $4::real[]::vector))::int8 AS similarity
         FROM seasoned.vectors
         WHERE tenant_id = $tenant AND model = $1 AND width = $2 AND shelf IN $list
         ORDER BY similarity DESC LIMIT $3",
        nearby,
    )
}

/// The settings that [`approximate`] needs.
pub(super) fn settings(pgvector: Pgvector, nearby: &Nearby) -> Vec<Statement> {
    // The planner knows nothing of a tenant's size, and would scan and sort.
    let always = [
        sql!("SET LOCAL enable_sort = off"),
        sql!("SET LOCAL jit = off"),
        sql!("SET LOCAL hnsw.ef_search = $1", (2 * nearby.limit).clamp(100, 1000)),
    ];
    let iterate = (pgvector == Pgvector::Iterative)
        .then(|| sql!("SET LOCAL hnsw.iterative_scan = relaxed_order"));
    always.into_iter().chain(iterate).collect()
}

pub(super) fn approximate(nearby: &Nearby) -> Statement {
    select(
        "SELECT entry_id, part, (-1e6 * distance)::int8 FROM (
             SELECT entry_id, part, embedding::vector($2) <#> $4::real[]::vector AS distance
             FROM seasoned.vectors
             WHERE tenant_id = $tenant AND model = $1 AND width = $2 AND shelf IN $list
             ORDER BY distance LIMIT $3) AS nearest",
        nearby,
    )
}

/// Similarities come back in millionths.
fn select(sql: &'static str, nearby: &Nearby) -> Statement {
    let Nearby { model, query, limit, shelves } = nearby;
    sql!(sql, &**model, query.width(), *limit, Value::Vector(query.clone()))
        .list(shelves.iter().map(|shelf| shelf.0))
}
