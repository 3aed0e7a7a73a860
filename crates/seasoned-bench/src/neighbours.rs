//! pgvector's answers beside an exact scan, for tenants of very different sizes in one index.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use seasoned::embed::Embedder;
use seasoned_core::model::{
    embed::{Vector, unit_vectors},
    identity::{Scope, Tenant},
};
use seasoned_models::LocalEmbedder;
use seasoned_sanitize::{Sanitized, Sanitizer};
use seasoned_store::{Lookup, Store, postgres};
use serde_json::json;

use crate::{
    corpus::{self, Corpus, RECORDS},
    load::fill,
    measure::{Times, round},
};

const QUERIES: usize = 100;

#[derive(Args)]
pub struct Neighbours {
    /// The lessons' text
    corpus: PathBuf,
    /// The application role's URL, for a database with pgvector
    app: String,
    /// Each tenant's number of lessons
    #[arg(default_values = ["200", "5000", "30000"])]
    sizes: Vec<usize>,
}

impl Neighbours {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let model = LocalEmbedder::builder().allow_download(true).load().await?;
        let experience = corpus::builder().embedder(model.clone()).open(&self.app).await?;
        let mut first = 0;
        let mut tenants = Vec::new();
        for &size in &self.sizes {
            let (name, tasks) = (format!("neighbours-{size}"), first..first + size);
            fill(&experience.acting_as(corpus::identity(&name)), &corpus, tasks.clone()).await?;
            tenants.push((name, size));
            first = tasks.end;
        }

        let store = Store::postgres(postgres::pool(&self.app.as_str().into(), 1)?).await?;
        let queries = embed(&model, (0..QUERIES).map(|at| corpus.unseen(at))).await?;
        for (name, size) in tenants {
            let (tenant, stored) =
                (store.tenant(&Tenant::new(&name)?).await?, self.vectors(&name).await?);
            let (mut times, mut true_neighbours) = (Times::default(), 0);
            for query in &queries {
                let lookup = Lookup {
                    scopes: &[Scope::project("default")],
                    text: &Sanitized::default(),
                    keys: &[],
                    meaning: Some((model.model(), query)),
                    limit: RECORDS,
                    also: None,
                };
                let found = times.time(tenant.recall(lookup, Default::default())).await?.lessons;
                let mut exact: Vec<_> =
                    stored.iter().map(|(id, vector)| (vector.cosine(query), *id)).collect();
                exact.sort_by(|a, b| b.0.total_cmp(&a.0));
                let is_found = |(_, id): &&(f32, i64)| found.iter().any(|it| it.lesson.id.0 == *id);
                true_neighbours += exact.iter().take(RECORDS).filter(is_found).count();
            }
            let recall_at_8 = round(true_neighbours as f64 / (QUERIES * RECORDS) as f64);
            println!(
                "{}",
                json!({ "lessons": size, "recall_at_8": recall_at_8, "times": times.summary() })
            );
        }
        Ok(())
    }

    /// A tenant's stored vectors, for the exact scan.
    async fn vectors(&self, tenant: &str) -> Result<Vec<(i64, Vector)>> {
        let mut transaction = sqlx::PgPool::connect(&self.app).await?.begin().await?;
        sqlx::query("SELECT set_config('seasoned.tenant', $1, true)")
            .bind(tenant)
            .execute(&mut *transaction)
            .await?;
        let select = sqlx::query_as::<_, (i64, Vec<f32>)>(
            "SELECT entry_id, embedding FROM seasoned.vectors",
        );
        let (ids, vectors): (Vec<_>, Vec<_>) =
            select.fetch_all(&mut *transaction).await?.into_iter().unzip();
        let vectors = unit_vectors("stored", vectors, ids.len(), None)?;
        Ok(ids.into_iter().zip(vectors).collect())
    }
}

async fn embed(model: &LocalEmbedder, texts: impl Iterator<Item = &str>) -> Result<Vec<Vector>> {
    let texts: Vec<_> = texts.map(|text| Sanitizer::default().text(text)).collect();
    let answer = model.embed(&texts).await.map_err(|error| anyhow!(error))?;
    Ok(unit_vectors(model.model(), answer, texts.len(), None)?)
}
