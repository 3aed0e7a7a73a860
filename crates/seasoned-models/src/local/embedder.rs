//! The local embedder and its builder, which keep the model's work off the async threads.

use std::{collections::VecDeque, fmt, num::NonZero, path::PathBuf, sync::Arc, thread};

use async_trait::async_trait;
use seasoned_core::model::embed::Embedder;
use seasoned_sanitize::Sanitized;
use tokio::task::spawn_blocking;

use super::{
    LoadError,
    files::Files,
    minilm::{self, MiniLm},
};
use crate::BoxError;

/// The process belongs to the agent, so a large machine is not taken over unasked.
const MAX_DEFAULT_THREADS: usize = 4;

/// all-MiniLM-L6-v2 on the CPU: 384 dimensions, from the first 256 tokens of a text.
///
/// No text leaves the process. The model was trained on English. Clones share it.
///
/// ```no_run
/// # async fn load() -> Result<(), seasoned_models::LoadError> {
/// use seasoned_models::LocalEmbedder;
///
/// let embedder = LocalEmbedder::builder().allow_download(true).load().await?;
/// # Ok(()) }
/// ```
///
/// # Debug builds
///
/// Unoptimized, the model is too slow to use. Build with `--release`, or raise `opt-level` for
/// `seasoned-models` and `rten-gemm` under `[profile.dev.package]`.
#[derive(Clone)]
pub struct LocalEmbedder {
    model: Arc<MiniLm>,
}

impl LocalEmbedder {
    /// By default, loads from the Hugging Face cache and never touches the network.
    pub fn builder() -> LocalEmbedderBuilder {
        LocalEmbedderBuilder::default()
    }
}

#[async_trait]
impl Embedder for LocalEmbedder {
    fn model(&self) -> &str {
        minilm::NAME
    }

    /// It is an English model, to which all text in another script looks alike.
    fn understands(&self, text: &str) -> bool {
        let bytes = |latin| {
            text.chars()
                .filter(|c| c.is_alphabetic() && (*c < '\u{250}') == latin)
                .map(char::len_utf8)
                .sum::<usize>()
        };
        bytes(true) >= bytes(false)
    }

    fn needs_baseline(&self) -> bool {
        false
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let mut vectors = Vec::with_capacity(texts.len());
        let mut waiting: VecDeque<_> =
            texts.iter().map(|text| minilm::readable_part(text).to_owned()).collect();
        // A task for each batch, so that a caller who stops waiting also stops the work.
        while !waiting.is_empty() {
            let model = self.model.clone();
            let (batch, rest) =
                spawn_blocking(move || (model.embed_next(&mut waiting), waiting)).await?;
            vectors.extend(batch?);
            waiting = rest;
        }
        Ok(vectors)
    }
}

impl fmt::Debug for LocalEmbedder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LocalEmbedder").field("model", &self.model()).finish_non_exhaustive()
    }
}

/// Says where a [`LocalEmbedder`] finds its model, and how much of the machine it may use.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct LocalEmbedderBuilder {
    allow_download: bool,
    cache: Option<PathBuf>,
    folder: Option<PathBuf>,
    threads: Option<usize>,
}

impl LocalEmbedderBuilder {
    /// Whether to fetch the model (90 MB) from the Hugging Face hub if the cache lacks it.
    /// Nothing is fetched while `HF_HUB_OFFLINE` is set.
    pub fn allow_download(mut self, allow: bool) -> Self {
        self.allow_download = allow;
        self
    }

    /// Uses this Hugging Face cache instead of the standard one, which `HF_HOME` can move too.
    pub fn cache(mut self, directory: impl Into<PathBuf>) -> Self {
        self.cache = Some(directory.into());
        self
    }

    /// Loads from this folder alone, with no cache and no download.
    ///
    /// It holds `model.safetensors` and `tokenizer.json` from
    /// <https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2>. Other models are refused.
    pub fn folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// How many threads run the model: at least 1, and by default one for each core, up to 4.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.max(1));
        self
    }

    /// Finds the model, loads it, and checks that it is the right one.
    pub async fn load(self) -> Result<LocalEmbedder, LoadError> {
        let files = match self.folder {
            Some(folder) => Files::in_folder(&folder)?,
            None => Files::from_hub(self.cache, self.allow_download).await?,
        };
        let threads = self.threads.unwrap_or_else(|| {
            thread::available_parallelism().map_or(1, NonZero::get).min(MAX_DEFAULT_THREADS)
        });
        let loaded = spawn_blocking(move || MiniLm::load(files, threads)).await;
        let model = loaded.map_err(|error| LoadError::Thread(error.into()))??;
        Ok(LocalEmbedder { model: Arc::new(model) })
    }
}
