//! Embeds text through an endpoint's `embeddings` call.

use async_trait::async_trait;
use seasoned_core::model::embed::{Embedder, unit_vectors};
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use super::{Endpoint, EndpointError, endpoint::variable};
use crate::BoxError;

const PATH: &str = "embeddings";
const DEFAULT_MODEL: &str = "text-embedding-3-small";
/// Every model reads this much, so a text that is refused at this length has another fault.
const ALWAYS_READ_BYTES: usize = 256;

/// An embedding model behind an OpenAI-compatible [`Endpoint`].
///
/// Services have different limits, and no call that tells them. So when one refuses a request, it
/// is sent fewer texts at a time, or only the start of each long text.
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
    limits: Limits,
}

/// How much goes in one call.
#[derive(Debug, Clone, Copy)]
struct Limits {
    texts: usize,
    text_bytes: usize,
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
            limits: Limits { texts: 32, text_bytes: 8_000 },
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

    /// The most texts in one call: at least 1, and 32 by default.
    #[must_use]
    pub fn batch_size(mut self, texts: usize) -> Self {
        self.limits.texts = texts.max(1);
        self
    }

    /// Where a long text is cut. The default of 8,000 suits a model that reads 8,192 tokens.
    #[must_use]
    pub fn max_text_bytes(mut self, bytes: usize) -> Self {
        self.limits.text_bytes = bytes;
        self
    }

    async fn call(&self, input: &[&str]) -> Result<Vec<Vec<f32>>, EndpointError> {
        let request = Request { model: &self.requested_name, input, dimensions: self.dimensions };
        let answer: Answer = self.endpoint.post(PATH, &request).await?;
        let misnumbered = "its `index` fields repeat or skip a number";
        answer.in_order().ok_or_else(|| self.endpoint.malformed(PATH, misnumbered))
    }

    /// The limits to try after `input` met `refusal`. Its longest text, sent alone, tells whether
    /// the texts were too many or too long.
    async fn lowered(
        &self,
        limits: Limits,
        input: &[&str],
        refusal: EndpointError,
    ) -> Result<Limits, EndpointError> {
        let longest = input.iter().copied().max_by_key(|text| text.len()).unwrap_or_default();
        let alone = if input.len() > 1 { self.call(&[longest]).await } else { Err(refusal) };
        match alone {
            Ok(_) => Ok(Limits { texts: input.len().div_ceil(2), ..limits }),
            Err(error) if error.is_bad_request() && longest.len() > ALWAYS_READ_BYTES => {
                Ok(Limits { text_bytes: longest.len() / 2, ..limits })
            }
            Err(error) => Err(error),
        }
    }
}

impl Limits {
    /// As much of the first of `texts` as goes in one call.
    fn input(self, texts: &[Sanitized]) -> Vec<&str> {
        let starts = texts.iter().map(|text| &text[..text.floor_char_boundary(self.text_bytes)]);
        // One empty string would fail its whole batch.
        starts.map(|text| if text.is_empty() { " " } else { text }).take(self.texts).collect()
    }
}

#[async_trait]
impl Embedder for OpenAiEmbedder {
    fn model(&self) -> &str {
        &self.stored_name
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let mut vectors: Vec<Vec<f32>> = Vec::with_capacity(texts.len());
        // Lowered for these texts alone, so that one dense text does not shorten all later ones.
        let mut limits = self.limits;
        while vectors.len() < texts.len() {
            let batch = limits.input(&texts[vectors.len()..]);
            let answer = match self.call(&batch).await {
                Err(refusal) if refusal.is_bad_request() => {
                    limits = self.lowered(limits, &batch, refusal).await?;
                    continue;
                }
                answer => answer?,
            };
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
    input: &'a [&'a str],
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
