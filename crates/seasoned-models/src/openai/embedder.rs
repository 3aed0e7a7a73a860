//! Embeds text through an endpoint's `embeddings` call.

use async_trait::async_trait;
use seasoned_core::model::embed::{Embedder, unit_vectors};
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use super::{Endpoint, EndpointError, endpoint::variable};
use crate::BoxError;

const PATH: &str = "embeddings";
const DEFAULT_MODEL: &str = "text-embedding-3-small";

/// An embedding model behind an OpenAI-compatible [`Endpoint`].
///
/// ```
/// use seasoned_models::{Endpoint, OpenAiEmbedder};
///
/// let endpoint = Endpoint::new("https://api.openai.com/v1")?.key("your key");
/// let embedder = OpenAiEmbedder::new(endpoint, "text-embedding-3-small").dimensions(512);
/// # Ok::<_, seasoned_models::EndpointError>(())
/// ```
#[derive(Debug, Clone)]
pub struct OpenAiEmbedder {
    endpoint: Endpoint,
    requested_name: String,
    stored_name: String,
    dimensions: Option<usize>,
    batch_size: usize,
    max_text_bytes: usize,
}

impl OpenAiEmbedder {
    /// The model that `endpoint` knows as `model`. Nothing is sent until there is text to embed.
    pub fn new(endpoint: Endpoint, model: impl Into<String>) -> Self {
        let model = model.into();
        Self {
            endpoint,
            stored_name: model.clone(),
            requested_name: model,
            dimensions: None,
            // A token is at least one byte, so no text in any script breaks OpenAI's limits of
            // 8,192 tokens a text and 300,000 a call.
            batch_size: 32,
            max_text_bytes: 8_000,
        }
    }

    /// The model in `SEASONED_EMBEDDING_MODEL`, or else `text-embedding-3-small`, at
    /// [`Endpoint::from_env`].
    pub fn from_env() -> Result<Self, EndpointError> {
        let model = variable("SEASONED_EMBEDDING_MODEL");
        Ok(Self::new(Endpoint::from_env()?, model.as_deref().unwrap_or(DEFAULT_MODEL)))
    }

    /// Asks for vectors of this width, and refuses any other.
    ///
    /// They cannot be compared with full-width ones, so the stored name becomes `model@width`.
    #[must_use]
    pub fn dimensions(mut self, width: usize) -> Self {
        self.dimensions = Some(width);
        self.stored_name = format!("{}@{width}", self.requested_name);
        self
    }

    /// How many texts go in one call: at least 1, and 32 by default.
    #[must_use]
    pub fn batch_size(mut self, texts: usize) -> Self {
        self.batch_size = texts.max(1);
        self
    }

    /// Where a long text is cut. The default of 8,000 suits a model that reads 8,192 tokens.
    #[must_use]
    pub fn max_text_bytes(mut self, bytes: usize) -> Self {
        self.max_text_bytes = bytes;
        self
    }

    async fn embed_batch(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, EndpointError> {
        let input = texts.iter().map(|text| self.input(text)).collect();
        let request = Request { model: &self.requested_name, input, dimensions: self.dimensions };
        let answer: Answer = self.endpoint.post(PATH, &request).await?;
        let misnumbered = "its `index` fields repeat or skip a number";
        answer.in_order().ok_or_else(|| self.endpoint.malformed(PATH, misnumbered))
    }

    fn input<'a>(&self, text: &'a str) -> &'a str {
        match &text[..text.floor_char_boundary(self.max_text_bytes)] {
            // One empty string would fail its whole batch.
            "" => " ",
            input => input,
        }
    }
}

#[async_trait]
impl Embedder for OpenAiEmbedder {
    fn model(&self) -> &str {
        &self.stored_name
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let mut vectors: Vec<Vec<f32>> = Vec::with_capacity(texts.len());
        for batch in texts.chunks(self.batch_size) {
            let answer = self.embed_batch(batch).await?;
            // Checked by the batch: one too few here and one too many there would add up right.
            let width = self.dimensions.or(vectors.first().map(Vec::len));
            let checked = unit_vectors(self.model(), answer, batch.len(), width)?;
            vectors.extend(checked.iter().map(|vector| vector.as_slice().to_vec()));
        }
        Ok(vectors)
    }
}

#[derive(Serialize)]
struct Request<'a> {
    model: &'a str,
    input: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dimensions: Option<usize>,
}

#[derive(Deserialize)]
struct Answer {
    data: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    /// Some servers leave it out, and answer in order.
    index: Option<usize>,
    /// JSON has no NaN, so servers write `null` for it.
    embedding: Vec<Option<f32>>,
}

impl Answer {
    /// The vectors by `index`, if those count from zero without a gap or a repeat.
    fn in_order(self) -> Option<Vec<Vec<f32>>> {
        let mut slots = vec![None; self.data.len()];
        for (position, entry) in self.data.into_iter().enumerate() {
            let values = entry.embedding.into_iter().map(|x| x.unwrap_or(f32::NAN)).collect();
            *slots.get_mut(entry.index.unwrap_or(position))? = Some(values);
        }
        slots.into_iter().collect()
    }
}
