//! Reads a lesson's runs a page at a time, since there may be too many to hold.

use seasoned_core::model::{key::Id, record::RunRecord};

use crate::{
    Result, TenantStore,
    sql::{list, sql},
};

/// A run's place among those of its lesson: its time, and then its key.
#[derive(Debug, Clone)]
pub struct RunPlace(i64, Vec<u8>);

impl TenantStore {
    /// The places of the next runs of `lesson`, oldest first.
    pub async fn run_places(
        &self,
        lesson: Id,
        after: Option<RunPlace>,
        limit: usize,
    ) -> Result<Vec<RunPlace>> {
        let RunPlace(ran_at, key) = after.unwrap_or(RunPlace(i64::MIN, Vec::new()));
        let select = "SELECT ran_at, run_key FROM seasoned.runs
                      WHERE tenant_id = $1 AND lesson_id = $2 AND (ran_at, run_key) > ($3, $4)
                      ORDER BY ran_at, run_key LIMIT $5";
        let rows = self.read(sql!(select, lesson, ran_at, key, limit)).await?;
        rows.iter().map(|row| Ok(RunPlace(row.int(0)?, row.bytes(1)?.into()))).collect()
    }

    /// The runs at `places`, oldest first.
    pub async fn runs_at(&self, places: &[RunPlace]) -> Result<Vec<RunRecord>> {
        let select = "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND run_key = ANY($2) AND body <> ''";
        let rows = self.read(sql!(select, list(places.iter().map(|it| it.1.clone())))).await?;
        let mut runs: Vec<RunRecord> = self.bodies(rows);
        runs.sort_by_key(|run| (run.at, run.key));
        Ok(runs)
    }
}
