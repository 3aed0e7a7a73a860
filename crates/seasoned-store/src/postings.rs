//! Keeps the postings and vectors in step with the entries that they index.

use std::collections::BTreeMap;

use seasoned_core::{
    capture::symptom::key_of,
    model::{fix::Fix, key::Id},
    recall::search::{IndexPartition, Terms},
};

use crate::{
    Result,
    sql::{Row, Statement, insert, list, sql, values},
};

/// Where each entry's postings are, and what they are made from.
pub(crate) type Indexed = BTreeMap<Id, (IndexPartition, Terms)>;

/// From the columns `id, shelf, terms`.
pub(crate) fn indexed(rows: &[Row]) -> Result<Indexed> {
    let entry = |row: &Row| {
        Ok((Id(row.int(0)?), (IndexPartition(row.int(1)?), Terms::from_bytes(row.bytes(2)?))))
    };
    rows.iter().map(entry).collect()
}

/// A search reads only the head of a key's list, so pitfalls have lists of their own, where they
/// cannot crowd out a remedy.
pub(crate) fn index_key(fix: &Fix) -> String {
    if fix.is_overcome() { key_of(fix) } else { pitfall_key(&key_of(fix)) }
}

pub(crate) fn pitfall_key(key: &str) -> String {
    format!("pitfall {key}")
}

/// The statements that take the index from `before` to `after`. A changed entry loses its vectors.
pub(crate) fn reindex(before: &Indexed, after: &Indexed) -> Vec<Statement> {
    let stale = before.iter().filter(|&(id, entry)| after.get(id) != Some(entry));
    let fresh = after.iter().filter(|&(id, entry)| before.get(id) != Some(entry));
    let mut postings: Vec<_> =
        fresh.flat_map(|(&id, (shelf, terms))| terms.postings(*shelf, id)).collect();
    // In key order, a batch walks the index once.
    postings.sort_unstable_by_key(|&(term, posting)| (term, posting.id));

    let delete = |(&id, (shelf, terms)): (&Id, &(IndexPartition, Terms))| {
        sql!(
            "DELETE FROM seasoned.postings WHERE tenant_id = $1 AND entry_id = $2 AND term = ANY($3)",
            id,
            list(terms.postings(*shelf, id).map(|(term, _)| term))
        )
    };
    let rest = [
        sql!(
            "DELETE FROM seasoned.vectors WHERE tenant_id = $1 AND entry_id = ANY($2)",
            list(stale.clone().map(|(&id, _)| id))
        ),
        insert(
            "seasoned.postings (tenant_id, term, entry_id, sketch)",
            postings.into_iter().map(|(term, posting)| values![term, posting.id, posting.sketch]),
        ),
    ];
    stale.map(delete).chain(rest).collect()
}
