//! Recall and block on stores of several sizes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use seasoned::Experience;
use serde_json::json;

use crate::{
    corpus::{self, Case, Corpus},
    exact::Exact,
    load::{LESSONS_A_SMALL_TENANT, small_tenant},
    measure::{Results, round},
};

#[derive(Args)]
pub struct Recall {
    /// The corpus that the stores were loaded from
    corpus: PathBuf,
    /// Each store as LESSONS=DB, or LESSONS+SMALL_TENANTS=DB; ratios are to the first
    #[arg(required = true)]
    stores: Vec<String>,
    #[arg(long, default_value = "300")]
    queries: usize,
    /// Also score exact BM25 on the same queries
    #[arg(long)]
    exact: bool,
}

const WORKLOADS: [&str; 4] = ["half", "long", "absent", "small_tenants"];

struct Store {
    kind: &'static str,
    lessons: usize,
    /// In the order of [`WORKLOADS`].
    cases: [Vec<(Experience, Case)>; 4],
    results: [Results; 4],
}

impl Recall {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let mut stores = Vec::new();
        for store in &self.stores {
            stores.push(self.open(&corpus, store).await.context("a store is LESSONS=DB")?);
        }
        for workload in 0..WORKLOADS.len() {
            for at in 0..self.queries {
                for store in &mut stores {
                    if let Some((experience, case)) = store.cases[workload].get(at) {
                        store.results[workload].recall(experience, case).await?;
                    }
                }
            }
        }
        for store in &stores {
            let [half, long, ..] = &store.results;
            let mut json = json!({
                "store": store.kind,
                "lessons": store.lessons,
                "long_to_half_p50": round(long.times.percentile(50) / half.times.percentile(50)),
                "p95_to_first": round(half.times.percentile(95) / stores[0].results[0].times.percentile(95)),
            });
            for (at, name) in
                WORKLOADS.iter().enumerate().filter(|&(at, _)| !store.cases[at].is_empty())
            {
                json[name] = store.results[at].summary();
            }
            if self.exact {
                let exact = Exact::new((0..store.lessons).map(|at| corpus.task(at)).collect());
                let mut results = Results::default();
                store.cases[0]
                    .iter()
                    .for_each(|(_, case)| results.judge(case, exact.search(&case.query)));
                json["exact_bm25"] =
                    json!({ "at1": results.recall_at(1), "at8": results.recall_at(8) });
            }
            println!("{json}");
        }
        Ok(())
    }

    async fn open(&self, corpus: &Corpus, store: &str) -> Result<Store> {
        let (size, db) = store.split_once('=').context("there is no =")?;
        let (lessons, small_tenants) = size.split_once('+').unwrap_or((size, "0"));
        let (lessons, small_tenants): (usize, usize) = (lessons.parse()?, small_tenants.parse()?);
        let experience = corpus::builder().open(db).await?;
        for case in corpus.absent(self.queries + 50).iter().skip(self.queries) {
            experience.recall(&case.query).await?;
        }

        let for_bench =
            |cases: Vec<Case>| cases.into_iter().map(|case| (experience.clone(), case)).collect();
        let (theirs, queries) =
            (small_tenants * LESSONS_A_SMALL_TENANT, self.queries.min(small_tenants));
        let owner = |(at, case)| {
            (small_tenant(&experience, at * theirs / queries / LESSONS_A_SMALL_TENANT), case)
        };
        let cases = [
            for_bench(corpus.half(lessons, self.queries)),
            for_bench(corpus.long(lessons, self.queries)),
            for_bench(corpus.absent(self.queries / 3)),
            corpus.half(theirs, queries).into_iter().enumerate().map(owner).collect(),
        ];
        let kind = if db.contains("://") { "postgres" } else { "sqlite" };
        Ok(Store { kind, lessons, cases, results: Default::default() })
    }
}
