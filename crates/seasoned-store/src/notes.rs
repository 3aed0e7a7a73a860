//! Writes notes: a changed one replaces its old sections, in one transaction.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use seasoned_core::{
    model::{
        identity::Scope,
        key::{Digest, Id},
    },
    recall::search::{IndexPartition, Terms},
};
use seasoned_facts::note::Section;
use seasoned_sanitize::Sanitized;

use crate::{
    Result, TenantStore,
    backend::{Access, Lock, each},
    postings::{Indexed, indexed, reindex},
    sql::{Statement, insert, list, sql, values},
};

/// Whose note it is.
#[derive(Debug, Clone, Copy)]
pub struct NoteOwner<'a> {
    /// Who may find it.
    pub scope: &'a Scope,
    /// The user whose erasure removes it.
    pub user: Option<&'a str>,
}

/// A section and the columns that are not derived from it.
#[derive(Clone, PartialEq)]
struct Stored {
    shelf: IndexPartition,
    note_key: i64,
    user_key: Option<i64>,
    section: Section,
}

type Sections = BTreeMap<Id, Stored>;

impl TenantStore {
    /// Makes `sections` all that the note `name` has in any of `scopes`; none removes it. Returns
    /// their ids, and whether anything changed.
    pub async fn put_note(
        &self,
        owner: NoteOwner<'_>,
        scopes: &[Scope],
        name: &str,
        sections: Vec<Section>,
        now: Timestamp,
    ) -> Result<(Vec<Id>, bool)> {
        let key = |scope| {
            let shelf = IndexPartition::notes(&self.keyer, scope).0.to_be_bytes();
            self.keyer.id(Digest::of([&shelf[..], name.as_bytes()]))
        };
        let (shelf, Id(note_key)) =
            (IndexPartition::notes(&self.keyer, owner.scope), key(owner.scope));
        let user_key = owner.user.map(|user| self.user_key(user));
        let id = |at: usize| self.keyer.id(Digest::of([note_key, at as i64].map(i64::to_be_bytes)));
        let after: Sections = (sections.into_iter().enumerate())
            .map(|(at, section)| (id(at), Stored { shelf, note_key, user_key, section }))
            .collect();
        let ids = after.keys().copied().collect();
        let select = "SELECT id, shelf, terms, body, note_key, user_key FROM seasoned.notes
                      WHERE tenant_id = $1 AND note_key = ANY($2) ORDER BY id FOR UPDATE";
        let keys = BTreeSet::from_iter(scopes.iter().map(key));
        let lock = Lock::Keys(keys.iter().map(|it| it.0).collect());
        Ok((ids, self.rewrite_notes(lock, sql!(select, list(keys)), now, Some(after)).await?))
    }

    /// The source of every note in `scopes`.
    pub async fn note_sources(&self, scopes: &[Scope]) -> Result<BTreeSet<Sanitized>> {
        let firsts = "SELECT MIN(id) FROM seasoned.notes
                      WHERE tenant_id = $1 AND shelf = ANY($2) GROUP BY note_key";
        let shelves = scopes.iter().map(|scope| Id(IndexPartition::notes(&self.keyer, scope).0));
        let mut sources = BTreeSet::new();
        for page in self.ids(sql!(firsts, list(shelves))).await?.chunks(500) {
            let page = sql!(
                "SELECT body FROM seasoned.notes WHERE tenant_id = $1 AND id = ANY($2)",
                list(page.iter().copied())
            );
            let sections: Vec<Section> = self.bodies(self.read(page).await?);
            sources.extend(sections.into_iter().map(|it| it.source));
        }
        Ok(sources)
    }

    /// Writes the sections `ids` again, if this build would sanitize or index them differently.
    pub(crate) async fn refresh_notes(&self, ids: &[Id], now: Timestamp) -> Result<()> {
        let select = "SELECT id, shelf, terms, body, note_key, user_key FROM seasoned.notes
                      WHERE tenant_id = $1 AND id = ANY($2)";
        let select = sql!(select, list(ids.iter().copied()));
        self.rewrite_notes(Lock::Tenant, select, now, None).await.map(drop)
    }

    /// Replaces the sections that `select` reads with `new` ones, or else with themselves.
    async fn rewrite_notes(
        &self,
        lock: Lock,
        select: Statement,
        now: Timestamp,
        new: Option<Sections>,
    ) -> Result<bool> {
        let mut session = self.session(Access::Write).await?;
        let [tenant, rows] = each(session.begin(lock, vec![Self::tenant_row(), select]).await?);
        let enrol = self.enrol(&tenant, now)?;
        let (mut before, mut stale) = (Sections::new(), BTreeSet::new());
        for row in &rows {
            let Some(section) = self.open(row, 3) else { continue };
            let (id, shelf) = (Id(row.int(0)?), IndexPartition(row.int(1)?));
            let (note_key, user_key) = (row.int(4)?, row.optional_int(5)?);
            stale.extend(self.is_stale(row, 3, &section).then_some(id));
            before.insert(id, Stored { shelf, note_key, user_key, section });
        }
        // A damaged section goes with the rest of its note, and otherwise stays.
        let mut old_index = indexed(&rows)?;
        old_index.retain(|id, _| new.is_some() || before.contains_key(id));

        let after = new.unwrap_or_else(|| before.clone());
        let (mut new_index, mut inserts) = (Indexed::new(), Vec::new());
        for (&id, stored) in &after {
            let Stored { shelf, note_key, user_key, section } = stored;
            let entry = (*shelf, Terms::new(&self.keyer, &section.words(), section.date_keys()));
            let is_stored = before.get(&id) == Some(stored) && !stale.contains(&id);
            if is_stored && old_index.get(&id) == Some(&entry) {
                old_index.remove(&id);
                continue;
            }
            let passages = section.passages().map(|text| Terms::new(&self.keyer, &text, []));
            let (terms, body) = (entry.1.to_bytes(), self.seal.close(section)?);
            inserts.push(values![
                id,
                shelf.0,
                *note_key,
                *user_key,
                terms,
                Terms::join(passages),
                body
            ]);
            new_index.insert(id, entry);
        }
        let changed = !old_index.is_empty() || !new_index.is_empty();

        // All of a changed section goes, even where its words are the same: its passages may not be.
        let mut writes = reindex(&old_index, &Indexed::new());
        writes.extend(reindex(&Indexed::new(), &new_index));
        writes.extend(enrol.filter(|_| changed));
        writes.extend([
            sql!("DELETE FROM seasoned.notes WHERE tenant_id = $1 AND id = ANY($2)", list(old_index.into_keys())),
            insert("seasoned.notes (tenant_id, id, shelf, note_key, user_key, terms, passage_terms, body)", inserts),
        ]);
        session.commit(writes).await.map(|()| changed)
    }
}
