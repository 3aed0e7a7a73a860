//! One user's facts and episodes. Facts are in the same index as lessons and notes.

mod browse;
mod transact;
mod upkeep;

use seasoned_core::{
    model::{
        identity::Scope,
        key::{Digest, Id},
    },
    recall::search::{IndexPartition, Terms},
};
use seasoned_facts::{
    book::filing,
    fact::{Fact, Owner},
};

use crate::{
    TenantStore,
    sql::{Statement, list, sql},
};

/// One user's part of a [`TenantStore`], within one project.
pub struct UserStore<'a> {
    store: &'a TenantStore,
    owner: Owner,
    scope: Scope,
    shelf: IndexPartition,
}

impl TenantStore {
    /// The facts and episodes of `owner`.
    pub fn user(&self, owner: Owner) -> UserStore<'_> {
        let mut scope = Scope::project(&owner.project);
        scope.user = Some(owner.user.clone());
        UserStore { store: self, shelf: IndexPartition::facts(&self.keyer, &scope), owner, scope }
    }

    fn fact_terms(&self, fact: &Fact) -> Terms {
        Terms::new(&self.keyer, &filing::words(fact), filing::keys(fact))
    }
}

impl UserStore<'_> {
    /// The id of a fact's row and of its entry in the index. A fact's own id is only unique for its
    /// user, and is not blinded.
    pub fn entry(&self, fact: Id) -> Id {
        self.row_id("fact", fact)
    }

    pub(crate) fn episode_row(&self, episode: Id) -> Id {
        self.row_id("episode", episode)
    }

    fn row_id(&self, table: &str, id: Id) -> Id {
        let [shelf, id] = [self.shelf.0, id.0].map(i64::to_be_bytes);
        self.store.keyer.id(Digest::of([table.as_bytes(), &shelf, &id]))
    }

    fn user_key(&self) -> i64 {
        self.store.user_key(&self.owner.user)
    }

    fn project_key(&self) -> i64 {
        self.store.keyer.scope(&Scope::project(&self.owner.project))
    }

    /// The body, id and terms of each fact.
    fn by_id(&self, ids: impl IntoIterator<Item = Id>) -> Statement {
        sql!(
            "SELECT body, id, terms FROM seasoned.facts WHERE tenant_id = $1 AND id = ANY($2)",
            list(ids.into_iter().map(|id| self.entry(id)))
        )
    }

    /// The same for the facts under all of `keys`. Only the first three narrow it.
    fn by_keys(&self, keys: &[String], limit: usize) -> Statement {
        let key = |at: usize| {
            keys.get(at).or(keys.first()).map(|key| self.shelf.exact(&self.store.keyer, key))
        };
        sql!(
            "SELECT body, id, terms FROM seasoned.facts WHERE tenant_id = $1 AND id IN (
                 SELECT entry_id FROM seasoned.postings AS filed
                 WHERE tenant_id = $1 AND term = $2
                   AND EXISTS (SELECT 1 FROM seasoned.postings
                       WHERE tenant_id = $1 AND term = $3 AND entry_id = filed.entry_id)
                   AND EXISTS (SELECT 1 FROM seasoned.postings
                       WHERE tenant_id = $1 AND term = $4 AND entry_id = filed.entry_id)
                 ORDER BY entry_id LIMIT $5)",
            key(0),
            key(1),
            key(2),
            limit,
        )
    }
}
