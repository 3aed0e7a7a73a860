//! Sums over the runs' narrow columns, and pages of the runs themselves.

use seasoned_core::model::{
    delivery::{Arm, Holdout},
    identity::Scope,
    key::{Digest, Id},
    lesson::{Lesson, Status},
    record::RunRecord,
};
use seasoned_stats::Group;

use crate::{
    Result, StoreError, TenantStore,
    backend::{Access, each},
    sql::{Param, Row, Statement, list, sql, values},
};

const PAGE: usize = 500;

/// The rows of a caller's scopes, by the parameters that [`TenantStore::within`] gives. SQLite
/// would look each row up in a table for an `IN`.
macro_rules! in_scope {
    () => {
        " WHERE tenant_id = $1 AND project = $2
            AND (shelf = $3 OR shelf = $4 OR shelf = $5 OR shelf = $6) "
    };
}

pub(crate) use in_scope;

/// Which runs count.
#[derive(Debug, Clone, Copy)]
pub struct Period<'a> {
    /// A caller's scopes, the project first.
    pub scopes: &'a [Scope],
    /// The first day, as `stats::day_number` gives it.
    pub since: i64,
}

impl TenantStore {
    /// The sums of each day and arm, and how many lessons have each status. It reads two indexes.
    pub async fn sums(&self, period: Period<'_>) -> Result<(Vec<Group>, Vec<(Status, u64)>)> {
        let runs = concat!(
            "SELECT day, arm, count(*), count(passed), CAST(sum(passed) AS bigint),
                 CAST(sum(failed_calls) AS bigint), CAST(sum(failed_calls * failed_calls) AS bigint)
             FROM seasoned.runs",
            in_scope!(),
            "AND day >= $7 GROUP BY day, arm"
        );
        let lessons = sql!(
            "SELECT status, count(*) FROM seasoned.lessons
             WHERE tenant_id = $1 AND shelf = ANY($2) GROUP BY status",
            list(period.scopes.iter().map(|scope| self.keyer.scope(scope)))
        );

        let reads = vec![Self::tenant_row(), self.within(period, runs, Vec::new()), lessons];
        let mut session = self.session(Access::Read).await?;
        let [tenant, runs, lessons] = each(session.read(reads, Vec::new()).await?.rows);
        self.check_key(&tenant)?;

        let group = |row: &Row| {
            let [runs, judged, passed, failed_calls, squared_failed_calls] = counts(row, 2)?;
            let (day, arm, failed) = (row.int(0)?, row.optional_int(1)?.map(arm), judged - passed);
            Ok(Group { day, arm, runs, passed, failed, failed_calls, squared_failed_calls })
        };
        let status = |row: &Row| {
            let name = row.text(0)?;
            let status = Status::ALL.iter().find(|it| it.as_str() == name);
            let unknown = || StoreError::Damaged("a lesson's status is unknown".into());
            Ok((*status.ok_or_else(unknown)?, row.int(1)?.unsigned_abs()))
        };
        Ok((
            runs.iter().map(group).collect::<Result<_>>()?,
            lessons.iter().map(status).collect::<Result<_>>()?,
        ))
    }

    /// Shows `visit` up to `limit` runs, newest first, holding one page of them at a time. A run that
    /// has been pruned is `None`.
    pub async fn each_run(
        &self,
        period: Period<'_>,
        mut limit: usize,
        mut visit: impl FnMut(Option<&RunRecord>),
    ) -> Result<()> {
        let (mut ran_at, mut run_key) = (i64::MAX, Vec::new());
        while limit > 0 {
            // Postgres takes a tenant to be small. If it saw the limit, it would sort all of the
            // runs for each page instead of following the index.
            let page = concat!(
                "SELECT body, ran_at, run_key FROM seasoned.runs",
                in_scope!(),
                "AND ran_at >= $7 * 86400000000 AND (ran_at, run_key) < ($8, $9)
                     ORDER BY ran_at DESC, run_key DESC LIMIT (SELECT $10)"
            );
            let rows = self
                .read(self.within(period, page, values![ran_at, run_key, limit.min(PAGE)]))
                .await?;
            for row in &rows {
                if is_pruned(row, 0) {
                    visit(None);
                } else if let Some(run) = self.open(row, 0) {
                    visit(Some(&run));
                }
            }
            let Some(last) = rows.get(PAGE - 1) else { break };
            (ran_at, run_key, limit) = (last.int(1)?, last.bytes(2)?.to_vec(), limit - PAGE);
        }
        Ok(())
    }

    /// The run with `key`.
    pub async fn run(&self, key: Digest) -> Result<Option<RunRecord>> {
        let select =
            "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND run_key = $2 AND body <> ''";
        Ok(self.bodies(self.read(sql!(select, self.keyer.blind(key))).await?).pop())
    }

    /// The run with `key`, or the latest that was given its name.
    pub async fn latest_run(&self, key: Digest) -> Result<Option<RunRecord>> {
        let first = self.run(key).await?;
        match first.as_ref().and_then(RunRecord::rerun) {
            Some(latest) => Ok(self.run(latest).await?.or(first)),
            None => Ok(first),
        }
    }

    /// The latest of the runs that made the lesson `id` or merged into it, newest first.
    pub async fn latest_runs_of(&self, id: Id, limit: usize) -> Result<Vec<RunRecord>> {
        let select = "SELECT body FROM seasoned.runs WHERE tenant_id = $1 AND lesson_id = $2
                      ORDER BY ran_at DESC, run_key LIMIT $3";
        Ok(self.bodies(self.read(sql!(select, id, limit)).await?))
    }

    /// Those of the lessons `ids` that a run of `user`'s made or merged into.
    pub async fn lessons_of_user(&self, user: &str, ids: &[Id]) -> Result<Vec<Id>> {
        let select = "SELECT DISTINCT lesson_id FROM seasoned.runs
                      WHERE tenant_id = $1 AND user_key = $2 AND lesson_id = ANY($3)";
        self.ids(sql!(select, self.user_key(user), list(ids.iter().copied()))).await
    }

    /// Those of the lessons `ids` that exist.
    pub async fn lessons_among(&self, ids: &[Id]) -> Result<Vec<Lesson>> {
        let select = "SELECT body FROM seasoned.lessons WHERE tenant_id = $1 AND id = ANY($2)";
        Ok(self.bodies(self.read(sql!(select, list(ids.iter().copied()))).await?))
    }

    /// Binds the project, four shelves and the first day as `$2` to `$7`, and then `more`.
    pub(crate) fn within(
        &self,
        period: Period<'_>,
        sql: &'static str,
        more: Vec<Param>,
    ) -> Statement {
        // A caller has four scopes at most: project, team, agent and user.
        let shelves =
            [0, 0, 1, 2, 3].map(|at| period.scopes.get(at).map(|it| self.keyer.scope(it)));
        let params = shelves.into_iter().map(Param::from).chain([period.since.into()]);
        Statement::query(sql, params.chain(more).collect())
    }

    /// The `project` column of `run`. Without one it counts nowhere.
    pub(crate) fn project_key(&self, run: &RunRecord) -> Option<i64> {
        run.counts_in_stats().then(|| self.keyer.scope(&Scope::project(&run.scope.project)))
    }
}

/// A pruned run keeps its row, with an empty body and no lesson, so that it still counts in sums.
pub(crate) fn is_pruned(run: &Row, body: usize) -> bool {
    run.text(body).is_ok_and(str::is_empty)
}

/// The `arm` column: the holdout's share, negative if the run was held out.
pub(crate) fn arm_column(arm: Arm) -> i64 {
    let share = arm.holdout().map_or(0, |holdout| i64::from(holdout.0));
    if arm.is_withheld() { -share } else { share }
}

fn arm(column: i64) -> Arm {
    let holdout = Holdout(column.unsigned_abs() as u16);
    match column {
        0 => Arm::Undrawn,
        1.. => Arm::Given(holdout),
        _ => Arm::Withheld(holdout),
    }
}

/// `N` columns from `first`. The sum of no values is null, and counts as 0.
pub(crate) fn counts<const N: usize>(row: &Row, first: usize) -> Result<[u64; N]> {
    let mut counts = [0; N];
    for (at, count) in counts.iter_mut().enumerate() {
        *count = row.optional_int(first + at)?.map_or(0, i64::unsigned_abs);
    }
    Ok(counts)
}
