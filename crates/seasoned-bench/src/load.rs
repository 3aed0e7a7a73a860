//! Fills a store through the same call as `seasoned learn`.

use std::{fs, ops::Range, path::PathBuf, time::Instant};

use anyhow::Result;
use clap::Args;
use futures::{StreamExt, TryStreamExt, stream};
use seasoned::{Experience, RunDocument};
use serde_json::json;
use sqlx::{Connection, PgConnection};

use crate::{
    corpus::{self, Corpus},
    measure::round,
};

const BATCH: usize = 5000;
pub const LESSONS_A_SMALL_TENANT: usize = 100;

#[derive(Args)]
pub struct Load {
    /// A TSV file with a header, and real text in its last column
    corpus: PathBuf,
    /// A new SQLite file, or a migrated Postgres database
    db: String,
    /// How many lessons the tenant `bench` gets
    lessons: usize,
    /// How many more tenants there are, with 100 lessons each
    #[arg(long, default_value = "0")]
    small_tenants: usize,
}

impl Load {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let experience = corpus::builder().open(&self.db).await?;
        let started = Instant::now();
        fill(&experience, &corpus, 0..self.lessons).await?;
        for number in 0..self.small_tenants {
            let first = number * LESSONS_A_SMALL_TENANT;
            fill(
                &small_tenant(&experience, number),
                &corpus,
                first..first + LESSONS_A_SMALL_TENANT,
            )
            .await?;
        }
        let seconds = started.elapsed().as_secs_f64();
        drop(experience);
        let runs = self.lessons + self.small_tenants * LESSONS_A_SMALL_TENANT;
        let bytes_a_lesson = bytes(&self.db).await? / runs as u64;
        let runs_a_second = (runs as f64 / seconds).round();
        println!(
            "{}",
            json!({ "runs": runs, "seconds": round(seconds), "runs_a_second": runs_a_second, "bytes_a_lesson": bytes_a_lesson })
        );
        Ok(())
    }
}

pub fn small_tenant(experience: &Experience, number: usize) -> Experience {
    experience.acting_as(corpus::identity(&format!("tenant-{number}")))
}

pub async fn fill(experience: &Experience, corpus: &Corpus, tasks: Range<usize>) -> Result<()> {
    fill_with(experience, tasks, |at| corpus::run(corpus.task(at))).await
}

/// Reflects on one batch while the one before is being stored.
pub async fn fill_with(
    experience: &Experience,
    tasks: Range<usize>,
    run: impl Fn(usize) -> RunDocument,
) -> Result<()> {
    let store = |first: usize| {
        let mut batch = experience.batch()?;
        (first..tasks.end.min(first + BATCH)).try_for_each(|at| batch.add(&run(at)))?;
        anyhow::Ok(tokio::spawn(batch.store()))
    };
    let batches = stream::iter(tasks.clone().step_by(BATCH)).map(store);
    let stored = batches.map(|batch| async { Ok(batch?.await??) }).buffered(2);
    stored.try_for_each(|_| async { Ok(()) }).await
}

async fn bytes(db: &str) -> Result<u64> {
    if !db.contains("://") {
        return Ok(fs::metadata(db)?.len());
    }
    let mut connection = PgConnection::connect(db).await?;
    // Autovacuum would do the same within a minute; it needs the owner's role.
    sqlx::raw_sql("VACUUM ANALYZE").execute(&mut connection).await?;
    let size = "SELECT sum(pg_total_relation_size(oid))::int8 FROM pg_class
                WHERE relnamespace = 'seasoned'::regnamespace AND relkind = 'r'";
    Ok(sqlx::query_scalar::<_, i64>(size).fetch_one(&mut connection).await?.try_into()?)
}
