//! Keeps a row for each symptom that a run met, and finds the costliest that have no fix.

use std::collections::BTreeSet;

use seasoned_core::{
    learn::ledger::Rows,
    model::{entry::Status, key::Id, record::RunRecord, vote::Topic},
    recall::search::{IndexPartition, Probe},
};
use seasoned_stats::{CITED_RUNS, Fault, Met, day_number, symptoms_met};

use crate::{
    Consult, Period, Result, TenantStore,
    backend::{Access, Session, each},
    sql::{Statement, insert, list, sql, values},
    stats::{counts, in_scope},
};

/// How many recurring symptoms are looked up in the index at once.
const CHUNK: usize = 256;
/// How many are looked at in all, the costliest first.
const MAX_RECURRING: usize = 20_000;

impl TenantStore {
    /// The statements that bring the rows up to date. They ride with the runs' own.
    pub(crate) fn write_faults(&self, before: &Rows, after: &Rows) -> [Statement; 2] {
        let stale = before.runs.values().filter(|run| after.runs.get(&run.key) != Some(run));
        let mut rows = Vec::new();
        for run in after.runs.values().filter(|run| before.runs.get(&run.key) != Some(run)) {
            let Some(project) = self.project_key(run) else { continue };
            rows.extend(symptoms_met(run).into_iter().map(|Met { key, pinned_key, failure }| {
                values![
                    self.keyer.blind(run.key),
                    self.term(&key),
                    pinned_key.map(|it| self.term(&it)),
                    project,
                    self.keyer.scope(&run.scope),
                    day_number(run.at),
                    run.at,
                    failure.calls,
                    i64::from(run.passed() == Some(false)),
                    failure.duration_ms as i64,
                ]
            }));
        }
        [
            sql!(
                "DELETE FROM seasoned.faults WHERE tenant_id = $1 AND run_key = ANY($2)",
                list(stale.map(|run| self.keyer.blind(run.key)))
            ),
            insert(
                "seasoned.faults (tenant_id, run_key, symptom, pinned, project, shelf,
                     day, ran_at, failed_calls, failed_run, duration_ms)",
                rows,
            ),
        ]
    }

    /// The `limit` costliest symptoms that recur, and for which recall would find no fix.
    pub async fn faults(&self, period: Period<'_>, limit: usize) -> Result<Vec<Fault>> {
        let recurring = concat!(
            "SELECT symptom FROM seasoned.faults",
            in_scope!(),
            "AND day >= $7 GROUP BY symptom HAVING count(*) > 1
                 ORDER BY sum(failed_calls) DESC, count(*) DESC, symptom LIMIT $8"
        );
        let mut shelves: Vec<_> =
            period.scopes.iter().map(|it| IndexPartition::lessons(&self.keyer, it)).collect();
        let reads = vec![
            Self::tenant_row(),
            Self::granted_to(shelves.first().copied()),
            self.within(period, recurring, values![MAX_RECURRING]),
        ];
        let mut session = self.session(Access::Read).await?;
        let [tenant, granted, recurring] = each(session.read(reads, Vec::new()).await?.rows);
        self.check_key(&tenant)?;
        for row in granted {
            shelves.push(IndexPartition(row.int(0)?));
        }

        let mut faults = Vec::new();
        for rows in recurring.chunks(CHUNK) {
            if faults.len() >= limit {
                break;
            }
            let mut symptoms = rows.iter().map(|row| row.int(0)).collect::<Result<Vec<_>>>()?;
            let fixed = fixed(&mut *session, &shelves, &symptoms).await?;
            symptoms.retain(|it| !fixed.contains(it));
            while faults.len() < limit && !symptoms.is_empty() {
                let next = symptoms.drain(..symptoms.len().min(limit - faults.len())).collect();
                faults.extend(self.uncured(&mut *session, period, &shelves, next).await?);
            }
        }
        Ok(faults)
    }

    /// The faults of those of the `unfixed` symptoms for which the playbook has no fix either.
    async fn uncured(
        &self,
        session: &mut dyn Session,
        period: Period<'_>,
        shelves: &[IndexPartition],
        unfixed: Vec<i64>,
    ) -> Result<Vec<Fault>> {
        let details =
            |&symptom: &i64| DETAILS.map(|sql| self.within(period, sql, values![symptom]));
        let reads = unfixed.iter().flat_map(details).collect();
        let mut found = session.read(reads, Vec::new()).await?.rows.into_iter();
        let mut faults = Vec::new();
        for symptom in unfixed {
            let [totals, latest] = each(found.by_ref().take(2).collect());
            let totals = totals.first().map(|row| counts(row, 0)).transpose()?.unwrap_or_default();
            let mut runs: Vec<RunRecord> = self.bodies(latest);
            runs.sort_by_key(|run| std::cmp::Reverse((run.at, run.key)));
            let met = runs.iter().flat_map(symptoms_met).find(|it| self.term(&it.key) == symptom);
            faults.extend(met.map(|met| (met.key.clone(), Fault::new(met, totals, &runs))));
        }
        // Runs can agree on a fix that none of their lessons has.
        let keys: Vec<_> = faults.iter().map(|(key, _)| key.clone()).collect();
        let shelves: Vec<_> = shelves.iter().map(|it| it.0).collect();
        let consult = self.consult(&shelves, Consult { briefing: false, symptoms: &keys });
        let playbooks = self.excerpts(&shelves, &session.read(consult, Vec::new()).await?.rows)?;
        let advice = playbooks.iter().flat_map(|it| &it.for_error);
        let cured: BTreeSet<_> =
            advice.filter(|it| it.entry.status == Status::Active).map(|it| it.pool).collect();
        let is_cured = |key: &str| {
            shelves
                .iter()
                .any(|&it| cured.contains(&self.keyer.pool_on(it, Topic::symptom(key).id)))
        };
        Ok(faults.into_iter().filter(|(key, _)| !is_cured(key)).map(|(_, fault)| fault).collect())
    }

    /// What the symptom `id` has cost, as [`Fault::new`] takes it, and a page of the runs that met
    /// it, newest first: all of them, or those of `user`.
    pub async fn runs_meeting(
        &self,
        period: Period<'_>,
        id: Id,
        user: Option<&str>,
        skipped: usize,
        limit: usize,
    ) -> Result<([u64; 4], Vec<RunRecord>)> {
        let page = concat!(
            "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND run_key IN (
                 SELECT run_key FROM seasoned.faults",
            in_scope!(),
            "AND day >= $7 AND symptom = $8 AND (CAST($9 AS bigint) IS NULL OR run_key IN (
                     SELECT run_key FROM seasoned.runs WHERE tenant_id = $1 AND user_key = $9))
                 ORDER BY day DESC, ran_at DESC, run_key DESC LIMIT $10 OFFSET $11)
             ORDER BY ran_at DESC, run_key DESC"
        );
        let totals = self.read(self.within(period, DETAILS[0], values![id])).await?;
        let totals = totals.first().map(|row| counts(row, 0)).transpose()?.unwrap_or_default();
        let user = user.map(|user| self.user_key(user));
        let page = self.read(self.within(period, page, values![id, user, limit, skipped])).await?;
        Ok((totals, self.bodies(page)))
    }

    /// Names the symptom with `key`, and reveals none of its words.
    pub fn symptom_id(&self, key: &str) -> Id {
        Id(self.term(key))
    }

    /// The term under which the index has a symptom's fixes.
    fn term(&self, key: &str) -> i64 {
        self.keyer.hash("key", key)
    }
}

/// What a symptom has cost, and the latest runs that met it.
const DETAILS: [&str; 2] = {
    let totals = concat!(
        "SELECT CAST(sum(failed_calls) AS bigint), count(*),
             CAST(sum(failed_run) AS bigint), CAST(sum(duration_ms) AS bigint)
         FROM seasoned.faults",
        in_scope!(),
        "AND day >= $7 AND symptom = $8"
    );
    let latest = concat!(
        "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND run_key IN (
             SELECT run_key FROM seasoned.faults",
        in_scope!(),
        "AND day >= $7 AND symptom = $8 ORDER BY day DESC, ran_at DESC LIMIT 3)"
    );
    // With a parameter for the limit, SQLite would prepare the statement again for each symptom.
    assert!(CITED_RUNS == 3);
    [totals, latest]
};

/// Those of `symptoms` for which a lesson on `shelves` has a fix. One whose remedy repeats a value
/// is indexed under a key of its own, which the rows of the runs that found it name.
async fn fixed(
    session: &mut dyn Session,
    shelves: &[IndexPartition],
    symptoms: &[i64],
) -> Result<BTreeSet<i64>> {
    let pinned = sql!(
        "SELECT DISTINCT symptom, pinned FROM seasoned.faults
         WHERE tenant_id = $1 AND pinned IS NOT NULL AND symptom = ANY($2)",
        list(symptoms.iter().copied())
    );
    let [pinned] = each(session.read(vec![pinned], Vec::new()).await?.rows);
    let mut terms: Vec<_> = symptoms.iter().map(|&symptom| (symptom, symptom)).collect();
    for row in pinned {
        terms.push((row.int(0)?, row.int(1)?));
    }
    let probe =
        |shelf: &IndexPartition, term| Probe { key: shelf.key(term), from: i64::MIN, limit: 1 };
    let probes: Vec<_> =
        terms.iter().flat_map(|&(_, term)| shelves.iter().map(move |it| probe(it, term))).collect();
    let postings = session.read(Vec::new(), probes).await?.postings;
    let found = terms.iter().zip(postings.chunks(shelves.len()));
    Ok(found
        .filter(|(_, lists)| lists.iter().any(|it| !it.is_empty()))
        .map(|(it, _)| it.0)
        .collect())
}
