//! Reads and writes the playbook's rows: one a pool, and one for each scope's summary.

use std::collections::BTreeSet;

use jiff::Timestamp;
use seasoned_core::{
    learn::{
        ledger::{Rows, Wanted},
        playbook::Pool,
    },
    model::{
        advice::{Advice, Excerpt},
        identity::Scope,
        key::{Digest, Id},
        record::RunRecord,
        vote::Topic,
    },
};

use crate::{
    Result, TenantStore,
    body::Form,
    sql::{Row, Statement, list, sql, upsert, values},
};

/// The topic under which a scope's summary is kept.
const SUMMARY: Id = Id(0);
const PAGE: usize = 500;

/// Of the columns `id, advice, body`.
pub(crate) fn is_summary(row: &Row) -> bool {
    matches!(row.optional_text(2), Ok(None))
}

/// What a recall wants of each scope's playbook, besides its summary.
#[derive(Debug, Clone, Copy, Default)]
pub struct Consult<'a> {
    /// Its weightiest entries.
    pub briefing: bool,
    /// The fixes for the symptoms with these keys.
    pub symptoms: &'a [String],
}

impl TenantStore {
    fn summary_row(&self, shelf: i64) -> Id {
        self.keyer.pool_on(shelf, SUMMARY)
    }

    fn symptom_rows(&self, shelf: i64, keys: &[String]) -> Vec<Id> {
        keys.iter().map(|key| self.keyer.pool_on(shelf, Topic::symptom(key).id)).collect()
    }

    /// Two statements for each of `shelves`. [`Self::excerpts`] reads their rows.
    pub(crate) fn consult(&self, shelves: &[i64], consult: Consult<'_>) -> Vec<Statement> {
        let statements = |&shelf: &i64| {
            // More than a briefing has room for, so that a task's words have some to choose from.
            let best = sql!(
                "SELECT id, advice FROM seasoned.playbook
                 WHERE tenant_id = $1 AND shelf = $2 AND weight > 0
                 ORDER BY weight DESC, id DESC LIMIT 33",
                shelf,
            );
            // The summary is the weightiest row.
            const { assert!(Excerpt::POOLS == 32) };
            let summary = (!consult.briefing).then(|| self.summary_row(shelf));
            let by_id =
                "SELECT id, advice FROM seasoned.playbook WHERE tenant_id = $1 AND id = ANY($2)";
            let ids = self.symptom_rows(shelf, consult.symptoms).into_iter().chain(summary);
            [if consult.briefing { best } else { Statement::nothing() }, sql!(by_id, list(ids))]
        };
        shelves.iter().flat_map(statements).collect()
    }

    pub(crate) fn excerpts(&self, shelves: &[i64], rows: &[Vec<Row>]) -> Result<Vec<Excerpt>> {
        let mut excerpts = Vec::new();
        for (&shelf, [best, for_error]) in shelves.iter().zip(rows.as_chunks().0) {
            let (mut excerpt, summary) = (Excerpt::default(), self.summary_row(shelf));
            for (rows, advice) in [(best, &mut excerpt.best), (for_error, &mut excerpt.for_error)] {
                for row in rows {
                    match Id(row.int(0)?) == summary {
                        true => excerpt.summary = self.open(row, 1).unwrap_or_default(),
                        false => {
                            advice.extend(self.open::<Vec<Advice>>(row, 1).unwrap_or_default())
                        }
                    }
                }
            }
            excerpts.push(excerpt);
        }
        Ok(excerpts)
    }

    /// Every entry of `scope`, whatever its status, as `best`.
    pub async fn playbook(&self, scope: &Scope) -> Result<Excerpt> {
        let shelf = self.keyer.scope(scope);
        let all = sql!(
            "SELECT id, advice FROM seasoned.playbook WHERE tenant_id = $1 AND shelf = $2 AND weight >= 0",
            shelf,
        );
        let mut excerpt = self.excerpts(&[shelf], &[self.read(all).await?, Vec::new()])?.remove(0);
        excerpt.best.retain(|it| !it.is_only_hint);
        Ok(excerpt)
    }

    /// The fixes of `scope` that are only hints. This reads a row for each error that it has met.
    pub async fn hints(&self, scope: &Scope) -> Result<Vec<Advice>> {
        let all = "SELECT id, advice FROM seasoned.playbook
                   WHERE tenant_id = $1 AND shelf = $2 AND body IS NOT NULL";
        let rows = self.read(sql!(all, self.keyer.scope(scope))).await?;
        let advice = rows.iter().filter_map(|row| self.open::<Vec<Advice>>(row, 1)).flatten();
        Ok(advice.filter(|it| it.is_only_hint).collect())
    }

    /// Every entry of every scope.
    pub async fn all_advice(&self) -> Result<Vec<Advice>> {
        let (mut all, mut from) = (Vec::new(), Some(i64::MIN));
        while let Some(first) = from {
            let page = "SELECT id, advice FROM seasoned.playbook
                        WHERE tenant_id = $1 AND id >= $2 AND weight >= 0 AND body IS NOT NULL
                        ORDER BY id LIMIT $3";
            let rows = self.read(sql!(page, first, PAGE)).await?;
            all.extend(rows.iter().filter_map(|row| self.open::<Vec<Advice>>(row, 1)).flatten());
            from = rows
                .get(PAGE - 1)
                .map(|last| last.int(0))
                .transpose()?
                .and_then(|id| id.checked_add(1));
        }
        all.retain(|it| !it.is_only_hint);
        Ok(all)
    }

    /// The latest runs behind the entry `id`, which is in `pools`, the latest first.
    pub async fn runs_behind(&self, id: Id, pools: &[Id]) -> Result<Vec<RunRecord>> {
        let select =
            "SELECT id, advice, body FROM seasoned.playbook WHERE tenant_id = $1 AND id = ANY($2)";
        let mut keys = BTreeSet::<Digest>::new();
        for row in self.read(sql!(select, list(pools.iter().copied()))).await? {
            keys.extend(self.pool(Form::Clean, &row).iter().flat_map(|pool| pool.cited(id)));
        }
        let select = "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND run_key = ANY($2) AND body <> ''";
        let keys = keys.into_iter().map(|key| self.keyer.blind(key));
        let rows = self.read(sql!(select, list(keys))).await?;
        let mut runs: Vec<RunRecord> = self.bodies(rows);
        runs.sort_by_key(|run| std::cmp::Reverse((run.at, run.key)));
        Ok(runs)
    }

    /// From the columns `id, advice, body`, unless one of them is damaged.
    pub(crate) fn pool(&self, form: Form, row: &Row) -> Option<Pool> {
        let mut pool: Pool = self.open_as(form, row, 2)?;
        pool.advice = self.open_as(form, row, 1)?;
        Some(pool)
    }

    /// The locks that keep other writers from the playbooks that are `wanted`: one a project.
    pub(crate) fn playbook_locks(&self, wanted: &Wanted) -> BTreeSet<i64> {
        wanted.scopes.iter().map(|scope| self.keyer.hash("playbook", &scope.project)).collect()
    }

    /// Its rows go to [`Self::load_playbook`].
    pub(crate) fn select_playbook(&self, wanted: &Wanted) -> Statement {
        let summaries = wanted.scopes.iter().map(|scope| self.keyer.pool(scope, SUMMARY));
        let topics = wanted.topics.iter().map(|(scope, topic)| self.keyer.pool(scope, *topic));
        let ids: BTreeSet<_> =
            summaries.chain(topics).chain(wanted.pools.iter().copied()).collect();
        sql!(
            "SELECT id, advice, body FROM seasoned.playbook WHERE tenant_id = $1 AND id = ANY($2)",
            list(ids)
        )
    }

    /// Adds what was `found` to `rows`, and returns the ids of those that are damaged.
    pub(crate) fn load_playbook(
        &self,
        form: Form,
        wanted: &Wanted,
        found: &[Row],
        rows: &mut Rows,
    ) -> Result<Vec<Id>> {
        let mut damaged = Vec::new();
        for row in found {
            let id = Id(row.int(0)?);
            let loaded = match wanted.scopes.iter().find(|it| self.keyer.pool(it, SUMMARY) == id) {
                Some(scope) => {
                    self.open(row, 1).map(|it| _ = rows.summaries.insert(scope.clone(), it))
                }
                None if is_summary(row) => continue,
                None => self.pool(form, row).map(|it| _ = rows.pools.insert(id, it)),
            };
            damaged.extend(loaded.is_none().then_some(id));
        }
        Ok(damaged)
    }

    pub(crate) fn write_playbook(&self, before: &Rows, after: &Rows) -> Result<[Statement; 2]> {
        let mut changed = Vec::new();
        for (scope, summary) in &after.summaries {
            if before.summaries.get(scope).cloned().unwrap_or_default() != *summary {
                let (shelf, advice) = (self.keyer.scope(scope), self.seal.close(summary)?);
                changed.push(values![
                    self.summary_row(shelf),
                    shelf,
                    i64::MAX,
                    advice,
                    None::<String>
                ]);
            }
        }
        for (&id, pool) in after.pools.iter().filter(|(id, it)| before.pools.get(id) != Some(it)) {
            let (advice, body) = (self.seal.close(&pool.advice)?, self.seal.close(pool)?);
            changed.push(values![id, self.keyer.scope(&pool.scope), pool.weight(), advice, body]);
        }
        let gone = before.pools.keys().copied().filter(|id| !after.pools.contains_key(id));
        Ok([
            upsert(
                "seasoned.playbook (tenant_id, id, shelf, weight, advice, body)",
                "(tenant_id, id) DO UPDATE
                 SET weight = excluded.weight, advice = excluded.advice, body = excluded.body",
                changed,
            ),
            sql!("DELETE FROM seasoned.playbook WHERE tenant_id = $1 AND id = ANY($2)", list(gone)),
        ])
    }

    pub(crate) async fn pool_lessons(&self, ids: &[Id], now: Timestamp) -> Result<()> {
        let wanted = Wanted::with_runs(ids.iter().copied());
        self.transact(wanted, now, |ledger| ids.iter().for_each(|&id| ledger.recount(id))).await
    }

    /// Writes the pools `ids` again, if this build would sanitize them differently.
    pub(crate) async fn refresh_pools(&self, ids: &[Id], now: Timestamp) -> Result<()> {
        let wanted = Wanted::pools(&[], ids.iter().copied());
        let (mut scopes, mut stale) = (Vec::new(), Vec::new());
        let rows = self.read(self.select_playbook(&wanted)).await?;
        for row in rows.iter().filter(|row| !is_summary(row)) {
            let Some(pool) = self.pool(Form::Clean, row) else { continue };
            if self.pool(Form::Stored, row).as_ref() != Some(&pool) {
                scopes.push(pool.scope);
                stale.push(Id(row.int(0)?));
            }
        }
        self.transact(Wanted::pools(&scopes, stale), now, |_| ()).await
    }

    /// Removes what `user` taught, and their rewordings.
    pub(crate) async fn erase_entries(&self, user: &str, now: Timestamp) -> Result<()> {
        let mut theirs = self.all_advice().await?;
        theirs.retain(|it| it.entry.author.as_deref() == Some(user));
        let scopes: Vec<_> = theirs.iter().map(|it| it.entry.scope.clone()).collect();
        let wanted = Wanted::pools(&scopes, theirs.iter().map(|it| it.pool));
        self.transact(wanted, now, |ledger| ledger.erase_author(user)).await
    }
}
