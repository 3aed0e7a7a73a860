//! What the stored runs add up to: whether memory helps, and what recurs.

use std::sync::Arc;

use futures::future::try_join;
use jiff::{civil::Date, tz::TimeZone};
use seasoned_core::model::{identity::Caller, key::Keyer, record::RunRecord};
pub use seasoned_stats::{
    Benefit, CitedRun, CodeFinding, CodeKind, CodeReport, Comparison, Counts, Day, EntryStats,
    Estimate, Fault, Finding, Overview, Pattern, Place, Recipe, Stats, Workflow,
};
use seasoned_stats::{FirstPass, day_number, matching};
use seasoned_store::{Lookup, NoteOwner, Period, TenantStore};

use crate::{
    Error, Experience, StoreError, Timestamp,
    experience::Engine,
    search::{MAX_RESULTS, Question},
};

/// A recall has a deadline, so it looks at so many of the latest runs, and so many of each kind of finding.
const RECALLED_RUNS: usize = 2000;
const RECALLED_FINDINGS: usize = 200;

/// Which runs to count, and how much to list. The default is every run, and 20 entries a list.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct StatsQuery {
    since: Timestamp,
    limit: usize,
}

impl Default for StatsQuery {
    fn default() -> Self {
        Self { since: Timestamp::MIN, limit: 20 }
    }
}

impl StatsQuery {
    /// Only runs from this day on, in UTC.
    pub fn since(self, day: Date) -> Self {
        let beyond = if day.year() < 0 { Timestamp::MIN } else { Timestamp::MAX };
        Self { since: TimeZone::UTC.to_timestamp(day.into()).unwrap_or(beyond), ..self }
    }

    /// Sets the most entries in each list, up to 1,000.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit: limit.min(MAX_RESULTS), ..self }
    }

    pub(crate) fn first_day(self) -> i64 {
        day_number(self.since)
    }
}

impl Experience {
    /// The counts, the benefit and the costliest faults in the caller's scopes. They come from
    /// indexes, so this is quick enough for a page that is reloaded.
    pub async fn overview(&self, query: StatsQuery) -> Result<Overview, Error> {
        let (caller, store) = self.tenant().await?;
        let period = Period { scopes: &caller.scopes(), since: query.first_day() };
        let ((groups, statuses), mut faults) =
            try_join(store.sums(period), store.faults(period, query.limit)).await?;
        faults.retain(|it| it.evidence.iter().all(|run| self.may_read(run.user.as_deref())));
        Ok(Overview::new(caller.project(), &groups, &statuses, faults))
    }

    /// The [overview](Self::overview), with workflows, patterns and code findings. It reads every
    /// run, a page at a time.
    ///
    /// ```
    /// # use seasoned::{Check, Experience, RunDocument, stats::StatsQuery};
    /// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// # let folder = tempfile::tempdir()?;
    /// # let experience = Experience::open(folder.path().join("lessons.db")).await?;
    /// experience.learn(&RunDocument::new("Build the site").check(Check::new("smoke", true))).await?;
    /// let stats = experience.stats(StatsQuery::default()).await?;
    /// assert_eq!(stats.workflows[0].counts.pass_rate, Some(1.0));
    /// assert!(stats.overview.benefit.too_few_runs);
    /// # Ok(()) }
    /// ```
    pub async fn stats(&self, query: StatsQuery) -> Result<Stats, Error> {
        let (caller, store) = self.tenant().await?;
        let period = Period { scopes: &caller.scopes(), since: query.first_day() };
        Ok(Stats::new(
            self.overview(query).await?,
            self.playbook().stats(query.limit).await?,
            survey(&store, period, usize::MAX, query.limit, |run| {
                self.may_read(run.user.as_deref())
            })
            .await?,
            store.code(period.scopes, query.limit).await?,
        ))
    }

    /// Sanitizes and stores what was found in `folder`, in place of what it had. With no reports,
    /// the folder is forgotten. Tells how many findings it had.
    pub async fn replace_code(&self, folder: &str, reports: &[CodeReport]) -> Result<usize, Error> {
        let (engine, (caller, store)) = (&self.engine, self.tenant().await?);
        let findings = reports.iter().map(|it| it.sanitized(&engine.settings.sanitizer, folder));
        let owner = NoteOwner { scope: &caller.scope(engine.audience())?, user: caller.user() };
        let replaced = store.put_code(owner, folder, findings.collect(), engine.now()).await?;
        if reports.is_empty() {
            engine.store().await?.scrub().await?;
        }
        Ok(replaced)
    }
}

impl Engine {
    /// What fits `question` besides lessons, best first. All but code is worked out afresh, so that
    /// nothing erased or since fixed is told.
    pub(crate) async fn findings(
        self: Arc<Self>,
        caller: Caller,
        question: Question,
    ) -> Result<Vec<Finding>, Error> {
        let Question { task, failure, options, .. } = &question;
        let store = self.recall_store().await?.tenant(caller.tenant()).await?;
        let period = Period { scopes: &caller.scopes(), since: day_number(Timestamp::MIN) };
        let limit = options.max_records.min(MAX_RESULTS);

        let by_task = async {
            if task.is_empty() {
                return Ok(Vec::new());
            }
            let (mut workflows, patterns) =
                survey(&store, period, RECALLED_RUNS, RECALLED_FINDINGS, |_| true).await?;
            // A workflow of one run would only repeat that run's lesson.
            workflows.retain(|it| it.counts.runs > 1);
            let scopes = period.scopes;
            let lookup = Lookup { scopes, text: task, keys: &[], meaning: None, limit, also: None };
            let code = store.find_code(lookup).await?.into_iter().map(Finding::Code);
            let patterns = patterns.into_iter().map(Finding::Pattern);
            Ok(workflows.into_iter().map(Finding::Workflow).chain(patterns).chain(code).collect())
        };
        let (faults, by_task) = try_join(store.faults(period, RECALLED_FINDINGS), by_task).await?;
        let all = faults.into_iter().map(Finding::Fault).chain(by_task).collect();
        let mut found = matching(&Keyer::new(caller.tenant(), &[]), task, failure.as_ref(), all);
        found.truncate(limit);
        Ok(found)
    }
}

/// The `limit` most frequent workflows and patterns in those of the latest `runs` that count.
async fn survey(
    store: &TenantStore,
    period: Period<'_>,
    runs: usize,
    limit: usize,
    counts: impl Fn(&RunRecord) -> bool,
) -> Result<(Vec<Workflow>, Vec<Pattern>), StoreError> {
    let mut first = FirstPass::default();
    store
        .each_run(period, runs, |run| _ = run.filter(|it| counts(it)).map(|it| first.add(it)))
        .await?;
    let mut second = first.second(limit);
    let add = |run: Option<&RunRecord>| match run {
        Some(run) => _ = counts(run).then(|| second.add(run)),
        None => second.add_pruned(),
    };
    store.each_run(period, runs, add).await?;
    let lessons = store.lessons_among(&second.lessons()).await?;
    Ok(second.finish(&lessons))
}
