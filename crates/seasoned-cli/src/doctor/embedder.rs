//! Checks that the embedder starts, and gives vectors that the store can use.

use anyhow::Result;
use seasoned::embed::Mode;
use seasoned_models::{LocalEmbedder, OpenAiEmbedder};

use super::Finding;
use crate::{embedding::EmbedderChoice, options::Options};

const CHECK: &str = "embedder";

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
            async { probe(OpenAiEmbedder::from_env()?, options, can_recall).await }.await,
            "check OPENAI_BASE_URL, OPENAI_API_KEY and SEASONED_EMBEDDING_MODEL",
        ),
    };
    match tried {
        Ok(model) => Finding::ok(CHECK, format!("{model} answers")),
        Err(error) => Finding::failed(CHECK, error, fix),
    }
}

/// Recalls through `embedder`: on the store itself if that writes nothing, or on a throwaway one.
async fn probe(
    embedder: impl seasoned::embed::Embedder + 'static,
    options: &Options,
    can_recall: bool,
) -> Result<String> {
    let (model, throwaway) = (embedder.model().to_owned(), tempfile::tempdir()?);
    let (builder, location) = if can_recall {
        (options.builder().identity(options.identity()?), options.location())
    } else {
        let builder = options.configured();
        (builder, throwaway.path().join("lessons.db").into())
    };
    let experience = builder.embedder(embedder).embed_mode(Mode::Required).open(location).await?;
    experience.recall("Run the tests").await?;
    Ok(model)
}
