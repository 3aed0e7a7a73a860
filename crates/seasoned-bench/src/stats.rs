//! The time that the overview, the whole of `stats` and a recall of all kinds take.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use clap::Args;
use seasoned::{Check, Experience, Query, RunDocument, Timestamp, ToolCall, stats::StatsQuery};
use seasoned_core::model::{
    delivery::{Holdout, Token},
    key::Digest,
};
use serde_json::json;

use crate::{
    corpus::{self, Corpus},
    measure::Times,
};

const BATCH: usize = 5000;
const DAYS: usize = 365;
const SYMPTOMS: usize = 5000;

#[derive(Args)]
pub struct Stats {
    /// A TSV file with a header, and real text in its last column
    corpus: PathBuf,
    /// A new SQLite file, or a migrated Postgres database
    db: String,
    /// How many runs to add first
    runs: usize,
}

impl Stats {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let experience = corpus::builder().open(&self.db).await?;
        fill(&experience, &corpus, self.runs).await?;
        measure(&experience, &corpus).await
    }
}

pub async fn fill(experience: &Experience, corpus: &Corpus, runs: usize) -> Result<()> {
    for first in (0..runs).step_by(BATCH) {
        let mut batch = experience.batch()?;
        (first..runs.min(first + BATCH)).try_for_each(|at| batch.add(&run(corpus, at)))?;
        batch.store().await?;
    }
    Ok(())
}

async fn measure(experience: &Experience, corpus: &Corpus) -> Result<()> {
    let [mut overviews, mut recalls, mut whole] = <[Times; 3]>::default();
    for at in 0..20 {
        overviews.time(experience.overview(StatsQuery::default())).await?;
        recalls.time(experience.recall(Query::task(corpus.task(at)).all_kinds(true))).await?;
    }
    let overview = whole.time(experience.stats(StatsQuery::default())).await?.overview;
    let measured = json!({
        "runs": overview.total.runs,
        "lessons": overview.lessons.values().sum::<u64>(),
        "faults": overview.faults.len(),
        "overview": overviews.summary(),
        "recall_all_kinds": recalls.summary(),
        "stats_ms": whole.percentile(50).round(),
    });
    println!("{measured}");
    Ok(())
}

/// Every run has its own task and meets one symptom. Half of the symptoms have no fix.
fn run(corpus: &Corpus, at: usize) -> RunDocument {
    let module = format!("module_{}", at % SYMPTOMS);
    let missing = format!("ModuleNotFoundError: No module named '{module}'");
    let mut calls = vec![ToolCall::shell("pytest").exit_code(1).output(missing)];
    let passes = at.is_multiple_of(2);
    if passes {
        calls.extend([ToolCall::shell(format!("pip install {module}")), ToolCall::shell("pytest")]);
    }
    let arm = Holdout::of(0.1).draw(Digest::of([at.to_be_bytes()]));
    let mut run = RunDocument::new(corpus.task(at))
        .run_id(at.to_string())
        .attempt(calls)
        .check(Check::new("tests", passes))
        .delivery(Token { arm, shown: Vec::new() }.to_string());
    run.started_at = Some(Timestamp::now() - Duration::from_hours(24 * (at % DAYS) as u64));
    run
}
