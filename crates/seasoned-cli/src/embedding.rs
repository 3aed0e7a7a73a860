//! The embedder that commands may be asked to use.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::{Args, ValueEnum, builder::FalseyValueParser};
use seasoned::{Builder, embed::Mode};
use seasoned_models::{LocalEmbedder, OpenAiEmbedder};

use crate::{options::MORE_OPTIONS, output, values::share};

#[derive(Args)]
#[command(next_help_heading = MORE_OPTIONS)]
pub struct Embedding {
    /// Also match by meaning: all-MiniLM-L6-v2 in this process (fetched once, 90 MB), or the
    /// endpoint in OPENAI_BASE_URL with SEASONED_EMBEDDING_MODEL
    #[arg(long, global = true, env = "SEASONED_EMBEDDER", default_value = "off")]
    pub embedder: EmbedderChoice,
    /// Fail if the embedder does, instead of falling back to words
    #[arg(long, global = true, env = "SEASONED_REQUIRE_EMBEDDER", value_parser = FalseyValueParser::new())]
    require_embedder: bool,
    /// The least cosine similarity at which a lesson is relevant by meaning alone [default: measured
    /// for the model]
    #[arg(long, global = true, env = "SEASONED_MIN_SIMILARITY", value_name = "0..1", value_parser = share)]
    min_similarity: Option<f64>,
    /// Ask the endpoint for vectors of this width [default: the model's own]
    #[arg(long, global = true, env = "SEASONED_EMBEDDING_DIMENSIONS", value_name = "N")]
    embedding_dimensions: Option<NonZeroUsize>,
    /// The most texts in one call to the endpoint [default: 32, or fewer if it refuses]
    #[arg(long, global = true, env = "SEASONED_EMBEDDING_BATCH_SIZE", value_name = "N")]
    embedding_batch_size: Option<NonZeroUsize>,
    /// Where a text is cut for the endpoint [default: 8000, or sooner if it refuses]
    #[arg(long, global = true, env = "SEASONED_EMBEDDING_MAX_BYTES", value_name = "BYTES")]
    embedding_max_bytes: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum EmbedderChoice {
    Local,
    Openai,
    Off,
}

impl Embedding {
    pub fn is_on(&self) -> bool {
        self.embedder != EmbedderChoice::Off
    }

    /// The model at the endpoint that the environment names.
    pub fn openai(&self) -> Result<OpenAiEmbedder> {
        let given = |flag: Option<NonZeroUsize>| flag.into_iter().map(NonZeroUsize::get);
        let model = OpenAiEmbedder::from_env()?;
        let model = given(self.embedding_dimensions).fold(model, OpenAiEmbedder::dimensions);
        let model = given(self.embedding_batch_size).fold(model, OpenAiEmbedder::batch_size);
        Ok(given(self.embedding_max_bytes).fold(model, OpenAiEmbedder::max_text_bytes))
    }

    /// Adds the embedder. One that cannot even start falls back to words too, unless it is required.
    pub async fn add_to(&self, builder: Builder) -> Result<Builder> {
        let mode = if self.require_embedder { Mode::Required } else { Mode::Auto };
        let builder =
            self.min_similarity.into_iter().fold(builder.embed_mode(mode), Builder::min_similarity);
        let with = builder.clone();
        let started = match self.embedder {
            EmbedderChoice::Off => return Ok(builder),
            EmbedderChoice::Openai => Ok(with.embedder(self.openai()?)),
            EmbedderChoice::Local => LocalEmbedder::builder()
                .allow_download(true)
                .load()
                .await
                .map(|it| with.embedder(it)),
        };
        match started {
            Err(error) if !self.require_embedder => {
                let cause = anyhow::Error::from(error);
                output::note(format!("seasoned: matching by words alone: {cause:#}"));
                Ok(builder)
            }
            started => Ok(started?),
        }
    }
}
