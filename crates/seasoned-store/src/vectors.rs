//! Vectors of lessons and passages. They are written after their entry, which never waits for one.

use std::collections::BTreeMap;

use seasoned_core::{
    model::{embed::Vector, key::Id, lesson::Lesson},
    recall::search::IndexPartition,
};
use seasoned_facts::{
    fact::{Fact, Status},
    note::Section,
};
use seasoned_sanitize::Sanitized;

use crate::{
    Kind, Result, TenantStore,
    backend::{Access, Lock, each},
    sql::{Param, Row, list, sql, upsert, values},
};

/// How many vectors a sample is drawn from.
const SAMPLE: usize = 12;

/// An entry that has no vectors from some model.
#[derive(Debug, Clone)]
pub struct Unembedded {
    id: Id,
    shelf: IndexPartition,
    /// As they were read, to tell whether the entry has changed since.
    terms: Vec<u8>,
    /// What to embed.
    pub texts: Vec<Sanitized>,
}

impl TenantStore {
    /// Whether the database can search by vector.
    pub fn has_vector_search(&self) -> bool {
        self.backend.has_vector_search()
    }

    /// The width of the tenant's vectors from `model`, if it has any.
    pub async fn width(&self, model: &str) -> Result<Option<usize>> {
        let sql = "SELECT width FROM seasoned.vectors
                   WHERE tenant_id = $1 AND model = $2 ORDER BY shelf LIMIT 1";
        self.read(sql!(sql, model)).await?.first().map(|row| Ok(row.int(0)? as usize)).transpose()
    }

    /// Another model that has embedded an entry which `model` has not.
    pub async fn other_model(&self, model: &str) -> Result<Option<String>> {
        // Two ranges of the index, which are empty unless there is another model.
        let [before, after] = ["<", ">"].map(|side| {
            format!(
                "SELECT model FROM seasoned.vectors AS theirs
                 WHERE tenant_id = $1 AND model {side} $2 AND NOT EXISTS (
                     SELECT 1 FROM seasoned.vectors AS ours
                     WHERE ours.tenant_id = $1 AND ours.entry_id = theirs.entry_id AND ours.model = $2)
                 ORDER BY model LIMIT 1"
            )
        });
        let sql = format!("SELECT * FROM ({before}) AS a UNION ALL SELECT * FROM ({after}) AS b");
        self.read(sql!(sql, model)).await?.first().map(|row| Ok(row.text(0)?.into())).transpose()
    }

    /// A few of the texts that `model` has embedded, with their vectors.
    pub async fn sample(&self, model: &str) -> Result<Vec<(Sanitized, Vector)>> {
        let sql = "SELECT entry_id, embedding FROM seasoned.vectors
                   WHERE tenant_id = $1 AND model = $2 AND part = 0 ORDER BY shelf LIMIT $3";
        let mut vectors = BTreeMap::new();
        for row in self.read(sql!(sql, model, SAMPLE)).await? {
            let id = Id(row.int(0)?);
            vectors.extend(Vector::from_le_bytes(row.bytes(1)?).map(|vector| (id, vector)));
        }
        let mut sample = Vec::new();
        for kind in Kind::ALL {
            if vectors.is_empty() {
                break;
            }
            for entry in self.texts_of(kind, vectors.keys().copied().collect()).await? {
                sample.extend(entry.texts.into_iter().zip(vectors.remove(&entry.id)));
            }
        }
        Ok(sample)
    }

    /// Those of `ids` that are in the index and have no vectors from `model`.
    pub async fn unembedded(&self, kind: Kind, ids: &[Id], model: &str) -> Result<Vec<Unembedded>> {
        let has = "SELECT entry_id FROM seasoned.vectors
                   WHERE tenant_id = $1 AND model = $2 AND part = 0 AND entry_id = ANY($3)";
        let done = self.ids(sql!(has, model, list(ids.iter().copied()))).await?;
        let mut missing: Vec<_> = ids.iter().copied().filter(|id| !done.contains(id)).collect();
        missing.sort_unstable();
        missing.dedup();
        self.texts_of(kind, missing).await
    }

    async fn texts_of(&self, kind: Kind, ids: Vec<Id>) -> Result<Vec<Unembedded>> {
        let entry = |row: &Row| {
            let texts = match kind {
                Kind::Lesson => Vec::from_iter(self.open(row, 3).map(|it: Lesson| it.task)),
                Kind::Note => self.open(row, 3).iter().flat_map(Section::passages).collect(),
                Kind::Code => Vec::new(),
                Kind::Fact => {
                    let active = self.open(row, 3).filter(|it: &Fact| it.status == Status::Active);
                    Vec::from_iter(active.map(|it| it.claim.text))
                }
            };
            Ok(Unembedded {
                id: Id(row.int(0)?),
                shelf: IndexPartition(row.int(1)?),
                terms: row.bytes(2)?.into(),
                texts,
            })
        };
        let rows = self.read(kind.select(ids)).await?;
        let mut entries = rows.iter().map(entry).collect::<Result<Vec<_>>>()?;
        entries.retain(|entry| !entry.terms.is_empty());
        Ok(entries)
    }

    /// Stores one vector for each text of `entries`, in order. An entry that has changed or gone
    /// meanwhile gets none, so that nothing erased comes back.
    pub async fn put_vectors(
        &self,
        kind: Kind,
        entries: &[Unembedded],
        model: &str,
        vectors: Vec<Vector>,
    ) -> Result<()> {
        let mut session = self.session(Access::Write).await?;
        let current = kind.lock(entries.iter().map(|entry| entry.id));
        let [current] = each(session.begin(Lock::Keys(Vec::new()), vec![current]).await?);
        let indexed = |row: &Row| Ok((Id(row.int(0)?), row.int(1)?, row.bytes(2)?.to_vec()));
        let current = current.iter().map(indexed).collect::<Result<Vec<_>>>()?;
        let (mut vectors, mut rows) = (vectors.into_iter(), Vec::new());
        for entry in entries {
            let is_current = current.contains(&(entry.id, entry.shelf.0, entry.terms.clone()));
            for (part, vector) in
                (0..entry.texts.len()).zip(vectors.by_ref()).filter(|_| is_current)
            {
                rows.push(values![
                    entry.id,
                    model,
                    part,
                    entry.shelf.0,
                    vector.width(),
                    Param::Vector(vector)
                ]);
            }
        }
        let into = "seasoned.vectors (tenant_id, entry_id, model, part, shelf, width, embedding)";
        session.commit(vec![upsert(into, "DO NOTHING", rows)]).await
    }

    /// Deletes the vectors of `model`.
    pub async fn delete_vectors_of(&self, model: &str) -> Result<()> {
        let delete = "DELETE FROM seasoned.vectors WHERE tenant_id = $1 AND model = $2";
        self.write_unlocked(sql!(delete, model)).await
    }

    /// Deletes the vectors of every model but `model`.
    pub async fn keep_only_vectors_of(&self, model: &str) -> Result<()> {
        let delete = "DELETE FROM seasoned.vectors WHERE tenant_id = $1 AND model <> $2";
        self.write_unlocked(sql!(delete, model)).await
    }
}
