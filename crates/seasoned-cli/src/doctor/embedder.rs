//! Checks that the embedder starts, and gives vectors that the store can use.

use std::time::{Duration, Instant};

use anyhow::Result;
use seasoned::{
    Error,
    embed::{Embedder, Mode},
};
use seasoned_models::LocalEmbedder;
use seasoned_sanitize::Sanitizer;

use super::Finding;
use crate::{embedding::EmbedderChoice, options::Options, output::count};

const CHECK: &str = "embedder";
const QUERY: &str = "Run the tests";
const REINDEX: &str = "run seasoned db reindex with this embedder";
/// Half of the 500 ms that a run waits for a recall by default.
const RUNS_WAIT: Duration = Duration::from_millis(250);

pub(super) async fn examine(options: &Options, can_recall: bool) -> Finding {
    let (tried, fix) = match options.embedding.embedder {
        EmbedderChoice::Off => {
            return Finding::skipped(CHECK, "is off, so recall matches by words");
        }
        EmbedderChoice::Local => (
            async { probe(LocalEmbedder::builder().load().await?, options, can_recall).await }
                .await,
            "seasoned --embedder local db reindex fetches the model and embeds what is stored",
        ),
        EmbedderChoice::Openai => (
            probe_endpoint(options, can_recall).await,
            "check OPENAI_BASE_URL, OPENAI_API_KEY and SEASONED_EMBEDDING_MODEL",
        ),
    };
    tried.unwrap_or_else(|error| match error.downcast_ref() {
        Some(Error::EmbedderChanged(how)) => {
            Finding::failed(CHECK, format!("has changed: {how}"), REINDEX)
        }
        _ => Finding::failed(CHECK, error, fix),
    })
}

async fn probe_endpoint(options: &Options, can_recall: bool) -> Result<Finding> {
    let embedder = options.embedding.openai()?;
    let finding = probe(embedder.clone(), options, can_recall).await?;
    // The quickest of a few, so that one slow answer is no warning.
    let (query, mut quickest) = ([Sanitizer::default().text(QUERY)], Duration::MAX);
    for _ in 0..3 {
        let started = Instant::now();
        embedder.embed(&query).await.map_err(anyhow::Error::from_boxed)?;
        quickest = quickest.min(started.elapsed());
        if quickest <= RUNS_WAIT || finding.fix.is_some() {
            return Ok(finding);
        }
    }
    let (model, millis) = (embedder.model(), quickest.as_millis());
    let detail = format!("{model} takes {millis} ms, and runs match by words after {RUNS_WAIT:?}");
    Ok(Finding::warning(CHECK, detail, "give runs a recall deadline of over twice that time"))
}

/// Recalls through `embedder`: on the store itself if that writes nothing, or on a throwaway one.
async fn probe(
    embedder: impl Embedder + 'static,
    options: &Options,
    can_recall: bool,
) -> Result<Finding> {
    let (model, throwaway) = (embedder.model().to_owned(), tempfile::tempdir()?);
    let (builder, location) = if can_recall {
        (options.builder().identity(options.identity()?), options.location())
    } else {
        let builder = options.configured();
        (builder, throwaway.path().join("lessons.db").into())
    };
    let experience = builder.embedder(embedder).embed_mode(Mode::Required).open(location).await?;
    let experience = experience.without_upkeep();
    experience.recall(QUERY).await?;
    Ok(match experience.unembedded().await? {
        0 => Finding::ok(CHECK, format!("{model} answers")),
        waiting => {
            let detail = format!("{model} has not embedded {}", count(waiting, "record"));
            Finding::warning(CHECK, detail, REINDEX)
        }
    })
}
