//! Keeps what was found in source code: a folder's findings replace its old ones, in one transaction.

use jiff::Timestamp;
use seasoned_core::{
    model::{
        identity::Scope,
        key::{Digest, Id},
    },
    recall::search::{IndexPartition, Search, Terms},
};
use seasoned_stats::{CodeFinding, CodeKind};

use crate::{
    Kind, Lookup, NoteOwner, Result, TenantStore,
    backend::{Access, Lock, each},
    postings::{Indexed, indexed, reindex},
    sql::{Statement, insert, list, sql, values},
};

/// A finding and the columns that are not derived from it.
#[derive(Clone)]
struct Stored {
    id: Id,
    shelf: IndexPartition,
    folder_key: i64,
    user_key: Option<i64>,
    finding: CodeFinding,
}

impl TenantStore {
    /// Makes `findings` all that `folder` has. Tells how many it had.
    pub async fn put_code(
        &self,
        owner: NoteOwner<'_>,
        folder: &str,
        findings: Vec<CodeFinding>,
        now: Timestamp,
    ) -> Result<usize> {
        let shelf = IndexPartition::code(&self.keyer, owner.scope);
        let folder_key =
            self.keyer.id(Digest::of([&shelf.0.to_be_bytes()[..], folder.as_bytes()])).0;
        let user_key = owner.user.map(|user| self.user_key(user));
        let stored = |(at, finding)| {
            let id = self.keyer.id(Digest::of([folder_key, at].map(i64::to_be_bytes)));
            Stored { id, shelf, folder_key, user_key, finding }
        };
        let after: Vec<_> = (0..).zip(findings).map(stored).collect();
        let select = "SELECT id, shelf, terms, body, folder_key, user_key FROM seasoned.code
                      WHERE tenant_id = $1 AND folder_key = $2";
        self.rewrite_code(Lock::Keys(vec![folder_key]), sql!(select, folder_key), now, Some(after))
            .await
    }

    /// Writes the findings `ids` again, as this build would sanitize and index them.
    pub(crate) async fn refresh_code(&self, ids: &[Id], now: Timestamp) -> Result<()> {
        let select = "SELECT id, shelf, terms, body, folder_key, user_key FROM seasoned.code
                      WHERE tenant_id = $1 AND id = ANY($2)";
        let select = sql!(select, list(ids.iter().copied()));
        self.rewrite_code(Lock::Tenant, select, now, None).await.map(drop)
    }

    /// The `limit` largest groups of duplicates, and then as many motifs.
    pub async fn code(&self, scopes: &[Scope], limit: usize) -> Result<Vec<CodeFinding>> {
        let mut all = Vec::new();
        for is_motif in [0_i64, 1] {
            let select = sql!(
                "SELECT body FROM seasoned.code WHERE tenant_id = $1 AND is_motif = $2 AND shelf = ANY($4)
                 ORDER BY spread DESC, id LIMIT $3",
                is_motif,
limit,
list(scopes.iter().map(|scope| IndexPartition::code(&self.keyer, scope).0)),
);
            all.extend(self.bodies(self.read(select).await?));
        }
        Ok(all)
    }

    /// The findings that share words with a query, in no order.
    pub async fn find_code(&self, lookup: Lookup<'_>) -> Result<Vec<CodeFinding>> {
        let mut search = Search::for_lessons(&self.keyer, lookup.text, &[]);
        let rows = self.gather(Kind::Code, &mut search, &lookup).await?.rows;
        Ok(rows.iter().filter_map(|row| self.open(row, 3)).collect())
    }

    /// Replaces the findings that `select` reads with `new` ones, or else with themselves.
    async fn rewrite_code(
        &self,
        lock: Lock,
        select: Statement,
        now: Timestamp,
        new: Option<Vec<Stored>>,
    ) -> Result<usize> {
        let mut session = self.session(Access::Write).await?;
        let [tenant, rows] = each(session.begin(lock, vec![Self::tenant_row(), select]).await?);
        let enrol = self.enrol(&tenant, now)?;
        let (mut before, mut old_index) = (Vec::new(), indexed(&rows)?);
        for row in &rows {
            let (id, shelf) = (Id(row.int(0)?), IndexPartition(row.int(1)?));
            let (folder_key, user_key) = (row.int(4)?, row.optional_int(5)?);
            match self.open(row, 3) {
                Some(finding) => before.push(Stored { id, shelf, folder_key, user_key, finding }),
                // A damaged finding goes with the rest of its folder, and otherwise stays.
                None if new.is_none() => _ = old_index.remove(&id),
                None => {}
            }
        }

        let (mut new_index, mut inserts) = (Indexed::new(), Vec::new());
        for Stored { id, shelf, folder_key, user_key, finding } in new.unwrap_or(before) {
            let terms = Terms::new(&self.keyer, &finding.words(), []);
            let (is_motif, body) =
                (i64::from(finding.kind == CodeKind::Motif), self.seal.close(&finding)?);
            inserts.push(values![
                id,
                shelf.0,
                folder_key,
                user_key,
                is_motif,
                spread(&finding),
                terms.to_bytes(),
                body
            ]);
            new_index.insert(id, (shelf, terms));
        }
        let mut writes = reindex(&old_index, &new_index);
        writes.extend(enrol.filter(|_| !inserts.is_empty()));
        writes.extend([
            sql!("DELETE FROM seasoned.code WHERE tenant_id = $1 AND id = ANY($2)", list(old_index.into_keys())),
            insert("seasoned.code (tenant_id, id, shelf, folder_key, user_key, is_motif, spread, terms, body)", inserts),
        ]);
        session.commit(writes).await.map(|()| rows.len())
    }
}

/// Motifs go by their files, and duplicates by their number and then their similarity.
fn spread(finding: &CodeFinding) -> i64 {
    match finding.similarity {
        Some(similarity) => {
            finding.occurrences as i64 * 1000 + (similarity.clamp(0.0, 1.0) * 999.0) as i64
        }
        None => finding.files as i64,
    }
}
