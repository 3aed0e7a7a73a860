//! Runs a search: three reads at most by words, one more with grants, and one by meaning.

use std::collections::BTreeSet;

use seasoned_core::{
    model::{advice::Excerpt, embed::Vector, identity::Scope, key::Id},
    recall::{
        rank::Candidate,
        search::{IndexPartition, Search, Terms},
    },
};
use seasoned_facts::{hits::Found, note::Section};
use seasoned_sanitize::Sanitized;

use crate::{
    Consult, Kind, Result, TenantStore,
    backend::{Access, Nearby, Neighbour, each},
    sql::Row,
};

/// Entries scored exactly for each one wanted, and the fewest there ever are.
const OVERSAMPLING: usize = 3;
const MIN_CANDIDATES: usize = 24;
/// A note has many passages, so more of them are needed to hear from as many notes.
const PASSAGES_A_NOTE: usize = 4;

/// What to look for.
pub struct Lookup<'a> {
    /// The caller's own scopes, the project first.
    pub scopes: &'a [Scope],
    /// The task, or the query.
    pub text: &'a Sanitized,
    /// Exact keys: a symptom's, or some dates'.
    pub keys: &'a [String],
    /// The text's vector, and the model that made it.
    pub meaning: Option<(&'a str, &'a Vector)>,
    /// How many results are wanted.
    pub limit: usize,
    /// An entry to score whether or not it is found, so that its absence can be explained.
    pub also: Option<Id>,
}

/// What a recall found.
pub struct Remembered {
    /// The lessons that match by task or are behind a fix, in no order.
    pub lessons: Vec<Candidate>,
    /// Of the caller's scopes, and then of the projects that share theirs.
    pub playbooks: Vec<Excerpt>,
    /// Whether the tenant has upkeep to be done, until which its playbook may lack some runs.
    pub needs_upkeep: bool,
}

/// The entries that a search turned up, not yet decoded.
pub(crate) struct Gathered {
    pub rows: Vec<Row>,
    pub neighbours: Vec<Neighbour>,
    pub playbooks: Vec<Excerpt>,
}

impl TenantStore {
    /// The lessons and the playbook's entries for a recall. Granted ones are among them.
    pub async fn recall(&self, lookup: Lookup<'_>, consult: Consult<'_>) -> Result<Remembered> {
        let mut search = Search::for_lessons(&self.keyer, lookup.text, &[]);
        let Gathered { rows, neighbours, playbooks } =
            self.gather_with(Kind::Lesson, &mut search, &lookup, Some(consult)).await?;
        let certain: BTreeSet<_> = cited(&playbooks).chain(lookup.also).collect();
        let mut lessons = Vec::new();
        let terms = terms_of(&rows)?;
        for (row, words) in rows.iter().zip(search.judge(&terms)) {
            let id = Id(row.int(0)?);
            let similarity = neighbours.iter().find(|it| it.entry == id).map(|it| it.similarity);
            // Decoding is the costly part, and most entries are not relevant.
            if words.relevant || similarity.is_some() || certain.contains(&id) {
                lessons.extend(self.open(row, 3).map(|lesson| Candidate {
                    lesson,
                    words,
                    similarity,
                }));
            }
        }
        Ok(Remembered { lessons, playbooks, needs_upkeep: self.is_outdated() })
    }

    /// The sections of notes that match, in no order, and the search that scores them.
    pub async fn find_notes(&self, lookup: Lookup<'_>) -> Result<(Search, Vec<Found>)> {
        let mut search = Search::for_notes(&self.keyer, lookup.text, lookup.keys);
        let Gathered { rows, neighbours, .. } =
            self.gather(Kind::Note, &mut search, &lookup).await?;
        let found = |(row, section): (&Row, Section)| {
            let (id, passages) = (Id(row.int(0)?), Terms::split(row.bytes(5)?));
            let similarity = |part| {
                let neighbour = neighbours.iter().find(|it| (it.entry, it.part) == (id, part));
                neighbour.map_or(0.0, |it| it.similarity)
            };
            Ok(Found {
                note: row.int(4)?,
                section,
                terms: Terms::from_bytes(row.bytes(2)?),
                similarities: (0..passages.len()).map(similarity).collect(),
                passages,
            })
        };
        let sections = rows.iter().filter_map(|row| Some((row, self.open(row, 3)?)));
        Ok((search, sections.map(found).collect::<Result<_>>()?))
    }

    pub(crate) async fn gather(
        &self,
        kind: Kind,
        search: &mut Search,
        lookup: &Lookup<'_>,
    ) -> Result<Gathered> {
        self.gather_with(kind, search, lookup, None).await
    }

    /// The playbook is read in the search's own round trips.
    async fn gather_with(
        &self,
        kind: Kind,
        search: &mut Search,
        lookup: &Lookup<'_>,
        consult: Option<Consult<'_>>,
    ) -> Result<Gathered> {
        let numbers = |shelves: &[IndexPartition]| Vec::from_iter(shelves.iter().map(|it| it.0));
        let consulting = |shelves: &[IndexPartition]| {
            consult.map_or(Vec::new(), |it| self.consult(&numbers(shelves), it))
        };
        let mut shelves: Vec<_> =
            lookup.scopes.iter().map(|scope| kind.shelf(&self.keyer, scope)).collect();
        let mut session = self.session(Access::Read).await?;

        let project = shelves.first().copied().filter(|_| kind == Kind::Lesson);
        let reads =
            [vec![Self::tenant_row(), Self::granted_to(project)], consulting(&shelves)].concat();
        let mut found = session.read(reads, search.heads(&shelves)).await?;
        let consulted = found.rows.split_off(2);
        let [tenant, granted] = each(found.rows);
        self.check_key(&tenant)?;
        let mut playbooks = self.excerpts(&numbers(&shelves), &consulted)?;
        search.absorb(found.postings);
        if !granted.is_empty() {
            let granted = granted
                .iter()
                .map(|row| row.int(0).map(IndexPartition))
                .collect::<Result<Vec<_>>>()?;
            let found = session.read(consulting(&granted), search.heads(&granted)).await?;
            playbooks.extend(self.excerpts(&numbers(&granted), &found.rows)?);
            search.absorb(found.postings);
            shelves.extend(granted);
        }
        let tails = search.tails();
        if !tails.is_empty() {
            search.absorb(session.read(Vec::new(), tails).await?.postings);
        }

        let wanted = lookup.limit.saturating_mul(OVERSAMPLING).max(MIN_CANDIDATES);
        let mut neighbours = Vec::new();
        if let Some((model, query)) = lookup.meaning {
            let limit = if kind == Kind::Note { wanted * PASSAGES_A_NOTE } else { wanted };
            let nearby = Nearby {
                model: model.into(),
                query: query.clone(),
                shelves: shelves.clone(),
                limit,
            };
            neighbours = session.nearest(nearby).await?;
        }

        let by_words =
            search.candidates(wanted).into_iter().chain(search.keyed()).chain(cited(&playbooks));
        let ids: BTreeSet<_> =
            by_words.chain(neighbours.iter().map(|it| it.entry)).chain(lookup.also).collect();
        let mut rows = Vec::new();
        if !ids.is_empty() {
            [rows] = each(session.read(vec![kind.select(ids)], Vec::new()).await?.rows);
        }
        rows.retain(|row| row.int(1).is_ok_and(|shelf| shelves.contains(&IndexPartition(shelf))));
        Ok(Gathered { rows, neighbours, playbooks })
    }
}

/// The terms of the entries that [`Kind::select`] read.
pub(crate) fn terms_of(rows: &[Row]) -> Result<Vec<Terms>> {
    rows.iter().map(|row| row.bytes(2).map(Terms::from_bytes)).collect()
}

/// The lessons behind the fixes for the error asked about.
fn cited(playbooks: &[Excerpt]) -> impl Iterator<Item = Id> {
    playbooks.iter().flat_map(|it| &it.for_error).flat_map(|it| it.lessons.iter().copied())
}
