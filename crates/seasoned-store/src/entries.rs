//! The kinds of entry that share the index, and how all of one kind are indexed again.

use jiff::Timestamp;
use seasoned_core::{
    model::{
        identity::Scope,
        key::{Id, Keyer},
    },
    recall::search::{self, IndexPartition},
};

use crate::{
    Result, TenantStore,
    sql::{Statement, list, sql},
};

/// The kinds of entry in the index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A validated lesson, with one vector.
    Lesson,
    /// A section of a note, with a vector for each passage.
    Note,
    /// A finding in source code, which is found by its words alone.
    Code,
    /// A fact, with one vector while it is active.
    Fact,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Lesson, Self::Note, Self::Code, Self::Fact];

    pub(crate) fn table(self) -> &'static str {
        match self {
            Self::Lesson => "lessons",
            Self::Note => "notes",
            Self::Code => "code",
            Self::Fact => "facts",
        }
    }

    pub(crate) fn shelf(self, keyer: &Keyer, scope: &Scope) -> IndexPartition {
        match self {
            Self::Lesson => IndexPartition::lessons(keyer, scope),
            Self::Note => IndexPartition::notes(keyer, scope),
            Self::Code => IndexPartition::code(keyer, scope),
            Self::Fact => IndexPartition::facts(keyer, scope),
        }
    }

    /// The SQL that selects `columns` from the tenant's rows of this kind, and goes on with `rest`.
    fn sql(self, columns: &str, rest: &str) -> String {
        format!("SELECT {columns} FROM seasoned.{} WHERE tenant_id = $1 {rest}", self.table())
    }

    /// Entries by id. A note's row has two more columns.
    pub(crate) fn select(self, ids: impl IntoIterator<Item = Id>) -> Statement {
        let columns = match self {
            Self::Note => "id, shelf, terms, body, note_key, passage_terms",
            _ => "id, shelf, terms, body",
        };
        sql!(self.sql(columns, "AND id = ANY($2)"), list(ids))
    }

    pub(crate) fn lock(self, ids: impl IntoIterator<Item = Id>) -> Statement {
        sql!(self.sql("id, shelf, terms", "AND id = ANY($2) ORDER BY id FOR UPDATE"), list(ids))
    }
}

impl TenantStore {
    /// How many entries of `kind` there are, in the index or not.
    pub async fn count(&self, kind: Kind) -> Result<usize> {
        let rows = self.read(sql!(kind.sql("count(*)", ""))).await?;
        rows.first().map_or(Ok(0), |row| Ok(row.int(0)? as usize))
    }

    /// A page of their ids, in order.
    pub async fn page(&self, kind: Kind, after: Option<Id>, limit: usize) -> Result<Vec<Id>> {
        let select = kind.sql("id", "AND id > $2 ORDER BY id LIMIT $3");
        self.ids(sql!(select, after.map_or(i64::MIN, |id| id.0), limit)).await
    }

    /// Indexes the entries `ids` as this build would, and stores their text as it would be shown.
    pub async fn refresh(&self, kind: Kind, ids: &[Id], now: Timestamp) -> Result<()> {
        match kind {
            Kind::Lesson => {
                self.pool_lessons(ids, now).await?;
                self.refresh_lessons(ids).await
            }
            Kind::Note => self.refresh_notes(ids, now).await,
            Kind::Code => self.refresh_code(ids, now).await,
            Kind::Fact => self.refresh_facts(ids).await,
        }
    }

    /// Notes that every entry has been refreshed.
    pub async fn note_refreshed(&self) -> Result<()> {
        let update = "UPDATE seasoned.tenants SET index_version = $2 WHERE tenant_id = $1";
        self.write_unlocked(sql!(update, i64::from(search::VERSION))).await
    }
}
