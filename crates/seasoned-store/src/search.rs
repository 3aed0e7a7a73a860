//! Runs a search against the postings: three round trips at most, and one more with grants.

use std::collections::BTreeSet;

use seasoned_core::{
    identity::Scope,
    key::Id,
    rank::Candidate,
    sanitize::Sanitized,
    search::{Search, Shelf, Terms},
};

use crate::{
    Result, TenantStore,
    backend::{Access, each},
    sql::sql,
};

/// Entries scored exactly for each one wanted, and the fewest there ever are.
const OVERSAMPLING: usize = 3;
const MIN_CANDIDATES: usize = 24;

/// What to look for.
pub struct Lookup<'a> {
    /// The caller's own scopes, the project first. What is granted to the project is added.
    pub scopes: &'a [Scope],
    /// The task.
    pub text: &'a Sanitized,
    /// The keys of the error's symptom.
    pub symptom_keys: &'a [String],
    /// How many lessons are wanted.
    pub limit: usize,
    /// A lesson to score whether or not it is found, so that its absence can be explained.
    pub also: Option<Id>,
}

impl TenantStore {
    /// The lessons that match by task or by symptom, in no order.
    pub async fn find_lessons(&self, lookup: Lookup<'_>) -> Result<Vec<Candidate>> {
        let mut shelves: Vec<_> =
            lookup.scopes.iter().map(|it| Shelf::lessons(&self.keyer, it)).collect();
        let mut search = Search::new(&self.keyer, lookup.text, lookup.symptom_keys);
        let mut session = self.session(Access::Read).await?;

        let reads = vec![Self::tenant_row(), Self::granted_to(shelves.first().copied())];
        let found = session.read(reads, search.heads(&shelves)).await?;
        let [tenant, granted] = each(found.rows);
        self.check_key(&tenant)?;
        search.absorb(found.postings);
        if !granted.is_empty() {
            let granted =
                granted.iter().map(|row| row.int(0).map(Shelf)).collect::<Result<Vec<_>>>()?;
            let heads = search.heads(&granted);
            search.absorb(session.read(Vec::new(), heads).await?.postings);
            shelves.extend(granted);
        }
        let tails = search.tails();
        if !tails.is_empty() {
            search.absorb(session.read(Vec::new(), tails).await?.postings);
        }

        let certain: BTreeSet<_> = search.keyed().chain(lookup.also).collect();
        let likely =
            search.candidates(lookup.limit.saturating_mul(OVERSAMPLING).max(MIN_CANDIDATES));
        let ids: BTreeSet<_> = likely.into_iter().chain(certain.iter().copied()).collect();
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let read = sql!(
            "SELECT id, shelf, terms, body FROM seasoned.lessons WHERE tenant_id = $tenant AND id IN $list"
        );
        let [rows] = each(session.read(vec![read.list(ids)], Vec::new()).await?.rows);

        let mut candidates = Vec::new();
        for row in rows {
            let words = search.score(&Terms::from_bytes(row.bytes(2)));
            let wanted = words.relevant || certain.contains(&Id(row.int(0)?));
            if wanted && shelves.contains(&Shelf(row.int(1)?)) {
                candidates.push(Candidate { lesson: self.seal.open(row.text(3)?)?, words });
            }
        }
        Ok(candidates)
    }
}
