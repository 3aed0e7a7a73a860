//! Speaking up for a reworded task, and keeping silent for an unrelated one.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::Args;
use seasoned::{Experience, embed::Mode};
use seasoned_models::LocalEmbedder;
use serde_json::{Value, json};

use crate::{
    corpus::{self, Case, Corpus},
    load::fill,
    measure::Results,
};

#[derive(Args)]
pub struct Abstain {
    /// The text of the other lessons
    corpus: PathBuf,
    /// TSV files of a task and its rewording; a row with no task is an unrelated query
    #[arg(required = true)]
    tasks: Vec<PathBuf>,
    #[arg(long, default_value = "10000")]
    lessons: usize,
    /// Also measure with the local embedder
    #[arg(long)]
    meaning: bool,
    /// Keep the store in this file, so that it is embedded only once
    #[arg(long)]
    db: Option<PathBuf>,
}

impl Abstain {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let folder = tempfile::tempdir()?;
        let db = self.db.clone().unwrap_or_else(|| folder.path().join("abstain.db"));
        let mut searches = vec![("words", corpus::builder().open(&db).await?)];
        if self.meaning {
            let embedder = LocalEmbedder::builder().allow_download(true).load().await?;
            let builder = corpus::builder().embedder(embedder).embed_mode(Mode::Required);
            searches.insert(0, ("words+meaning", builder.open(&db).await?));
        }
        fill(&searches[0].1, &corpus, 0..self.lessons).await?;

        for file in &self.tasks {
            let cases = read(file).with_context(|| file.display().to_string())?;
            for (search, experience) in &searches {
                let crowded = among_many(experience, &cases).await?;
                let alone = each_alone(experience, &cases).await?;
                println!(
                    "{}",
                    json!({ "search": search, "tasks": file.file_name().map(|it| it.to_string_lossy()), "among_many": crowded, "alone": alone })
                );
            }
        }
        for (search, experience) in &searches {
            let mut absent = Results::default();
            for case in corpus.absent(1000) {
                absent.recall(experience, &case).await?;
            }
            println!(
                "{}",
                json!({ "search": search, "never_stored_corpus_texts": absent.nonempty(), "times": absent.times.summary() })
            );
        }
        Ok(())
    }
}

fn read(file: &Path) -> Result<Vec<Case>> {
    let case = |line: &str| {
        let (task, query) = line.split_once('\t').context("a row has two columns")?;
        Ok(Case { query: query.into(), wanted: (!task.is_empty()).then(|| task.into()) })
    };
    fs::read_to_string(file)?.lines().skip(1).map(case).collect()
}

fn tasks(cases: &[Case]) -> BTreeSet<&String> {
    cases.iter().filter_map(|case| case.wanted.as_ref()).collect()
}

async fn among_many(experience: &Experience, cases: &[Case]) -> Result<Value> {
    let mut results = [Results::default(), Results::default()];
    for task in tasks(cases) {
        experience.learn(&corpus::run(task.clone())).await?;
    }
    for case in cases {
        results[usize::from(case.wanted.is_none())].recall(experience, case).await?;
    }
    Ok(summary(&results))
}

/// Each task as the only lesson of a tenant, asked its rewordings and every unrelated query.
async fn each_alone(experience: &Experience, cases: &[Case]) -> Result<Value> {
    let mut results = [Results::default(), Results::default()];
    for task in tasks(cases) {
        let alone = experience.acting_as(corpus::identity(task));
        alone.learn(&corpus::run(task.clone())).await?;
        for case in
            cases.iter().filter(|case| case.wanted.as_ref().is_none_or(|wanted| wanted == task))
        {
            results[usize::from(case.wanted.is_none())].recall(&alone, case).await?;
        }
    }
    Ok(summary(&results))
}

fn summary([reworded, unrelated]: &[Results; 2]) -> Value {
    json!({ "reworded_in_top_3": reworded.recall_at(3), "unrelated_with_a_block": unrelated.nonempty() })
}
