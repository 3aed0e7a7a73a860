//! What the briefing adds to a recall, and many writers on one entry.

use std::{path::PathBuf, time::Instant};

use anyhow::{Result, ensure};
use clap::Args;
use futures::future::try_join_all;
use seasoned::{Check, Experience, Query, RunDocument, ToolCall};
use serde_json::json;

use crate::{
    corpus::{self, Corpus},
    load::fill_with,
    measure::{Times, round},
};

/// The missing modules that the runs meet. The first few are met most.
const MODULES: usize = 1000;
const WRITERS: usize = 32;
const RUNS_A_WRITER: usize = 20;

#[derive(Args)]
pub struct Playbook {
    /// A TSV file with a header, and real text in its last column
    corpus: PathBuf,
    /// A new SQLite file, or a migrated Postgres database
    db: String,
    /// The numbers of runs at which to measure, rising
    #[arg(required = true)]
    runs: Vec<usize>,
    #[arg(long, default_value = "1000")]
    queries: usize,
}

impl Playbook {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let experience = corpus::builder().open(&self.db).await?;
        let mut stored = 0;
        for &runs in &self.runs {
            let module = |at: usize| format!("lib{}", MODULES / (1 + at * 7919 % MODULES));
            fill_with(&experience, stored..runs, |at| recovery(corpus.task(at), &module(at)))
                .await?;
            stored = runs;
            self.time_recall(&experience, &corpus, runs).await?;
        }
        self.write_at_once(&experience, &corpus).await
    }

    async fn time_recall(
        &self,
        experience: &Experience,
        corpus: &Corpus,
        runs: usize,
    ) -> Result<()> {
        let (mut times, mut lines) = ([Times::default(), Times::default()], 0);
        for (at, case) in corpus.half(runs, self.queries).iter().enumerate() {
            // Whichever comes second finds its pages in the cache, so they take turns.
            for briefing in [at % 2 == 0, at % 2 == 1] {
                let query = Query::task(&case.query).briefing(briefing);
                let recall = times[usize::from(briefing)].time(experience.recall(query)).await?;
                lines = lines.max(recall.briefing.len());
            }
        }
        ensure!(lines > 0, "no recall had a briefing");
        let [without, with] = &times;
        let ratio = round(with.percentile(50) / without.percentile(50));
        println!(
            "{}",
            json!({ "runs": runs, "lines": lines, "without": without.summary(), "with": with.summary(), "p50_ratio": ratio })
        );
        Ok(())
    }

    async fn write_at_once(&self, experience: &Experience, corpus: &Corpus) -> Result<()> {
        let mut writers = Vec::new();
        for writer in 0..WRITERS {
            let task = |at| corpus.unseen(writer * RUNS_A_WRITER + at).to_owned();
            let runs: Vec<_> =
                (0..RUNS_A_WRITER).map(|at| recovery(task(at), "contended")).collect();
            writers.push((corpus::builder().open(&self.db).await?, runs));
        }
        let started = Instant::now();
        let writing = writers.into_iter().map(|(writer, runs)| {
            tokio::spawn(async move {
                for run in &runs {
                    writer.learn(run).await?;
                }
                anyhow::Ok(())
            })
        });
        try_join_all(writing).await?.into_iter().collect::<Result<()>>()?;
        let (written, seconds) = (WRITERS * RUNS_A_WRITER, started.elapsed().as_secs_f64());
        let entries = experience.playbook().list().await?;
        let counted = entries.iter().find(|it| it.advice.contains("contended")).map(|it| it.runs);
        let runs_a_second = (written as f64 / seconds).round();
        println!(
            "{}",
            json!({ "writers": WRITERS, "written": written, "counted": counted, "runs_a_second": runs_a_second })
        );
        ensure!(counted == Some(written as u64), "the entry's count is not exact");
        Ok(())
    }
}

/// A run that sets up, overcomes a missing `module`, tests and lints.
fn recovery(task: String, module: &str) -> RunDocument {
    let ok = |command: &str| ToolCall::shell(command).exit_code(0);
    let error = format!("ModuleNotFoundError: No module named '{module}'");
    let calls = [
        ok("pip install -e ."),
        ToolCall::shell("pytest").exit_code(1).output(error),
        ok(&format!("pip install {module}")),
        ok("pytest"),
        ok("ruff check"),
    ];
    RunDocument::new(task).attempt(calls).check(Check::new("ci", true))
}
