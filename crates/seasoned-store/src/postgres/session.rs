//! A session's reads, locks and writes, as Postgres does them.

use async_trait::async_trait;
use seasoned_core::{
    model::key::{Id, Keyer},
    recall::search::{Posting, Probe},
};

use super::{nearest, transaction::Transaction};
use crate::{
    Result,
    backend::{Found, Lock, Nearby, Neighbour, Session},
    sql::{Query, Row, Statement, list, sql, values},
};

/// One row a probe, in order, holding its postings as 16 bytes each.
const POSTINGS: &str = "SELECT found.postings
    FROM unnest($2, $3, $4) WITH ORDINALITY AS probe (term, first, most, place)
    CROSS JOIN LATERAL (
        SELECT string_agg(int8send(entry_id) || int8send(sketch), '') AS postings
        FROM (SELECT entry_id, sketch FROM seasoned.postings
              WHERE tenant_id = $1 AND term = probe.term AND entry_id >= probe.first
              ORDER BY entry_id LIMIT probe.most) AS head
    ) AS found
    ORDER BY probe.place";

/// A share of the tenant's lock, and then each key's.
const LOCK_KEYS: &str = "SELECT CASE key WHEN $2 THEN pg_advisory_xact_lock_shared(key)
    ELSE pg_advisory_xact_lock(key) END FROM unnest($3) AS key";

#[async_trait]
impl Session for Transaction {
    async fn read(&mut self, mut statements: Vec<Statement>, probes: Vec<Probe>) -> Result<Found> {
        let column = |field: fn(&Probe) -> i64| list(probes.iter().map(field));
        let limits = list(probes.iter().map(|it| it.limit));
        statements.push(sql!(POSTINGS, column(|it| it.key), column(|it| it.from), limits));
        let mut rows = Self::read(self, statements).await?;
        let postings = rows.pop().unwrap_or_default();
        let postings =
            postings.iter().map(|row| row.bytes(0).map(unpack)).collect::<Result<_>>()?;
        Ok(Found { rows, postings })
    }

    async fn nearest(&mut self, nearby: Nearby) -> Result<Vec<Neighbour>> {
        nearest::find(self, &nearby).await
    }

    async fn begin(&mut self, lock: Lock, reads: Vec<Statement>) -> Result<Vec<Vec<Row>>> {
        let tenant = Keyer::new(&self.tenant, &[]).hash("lock", "");
        let (sql, params) = match lock {
            Lock::Tenant => ("SELECT pg_advisory_xact_lock($2)", values![tenant]),
            Lock::Keys(mut keys) => {
                keys.sort_unstable();
                (LOCK_KEYS, values![tenant, list([tenant].into_iter().chain(keys))])
            }
        };
        self.run(Query { sql: sql.into(), params }).await?;
        Self::read(self, reads).await
    }

    async fn commit(&mut self, writes: Vec<Statement>) -> Result<()> {
        Self::commit(self, writes).await
    }
}

fn unpack(bytes: &[u8]) -> Vec<Posting> {
    let numbers: &[[[u8; 8]; 2]] = bytes.as_chunks().0.as_chunks().0;
    let posting = |&[id, sketch]: &[_; 2]| Posting {
        id: Id(i64::from_be_bytes(id)),
        sketch: i64::from_be_bytes(sketch),
    };
    let mut postings: Vec<_> = numbers.iter().map(posting).collect();
    // An aggregate does not promise to keep its input's order, though it does.
    postings.sort_by_key(|posting| posting.id);
    postings
}
