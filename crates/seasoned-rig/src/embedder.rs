//! Any rig embedding model as Seasoned's embedder.

use rig_core::{DynModel, operation::Embedding};
use seasoned::{BoxError, async_trait, embed::Embedder, lesson::Sanitized};

/// Lets a rig embedding model recall by meaning.
///
/// ```no_run
/// use rig_core::providers::openai::OpenAI;
/// use seasoned::Experience;
/// use seasoned_rig::RigEmbedder;
///
/// # async fn example() -> Result<(), Box<dyn std::error::Error>> {
/// let model = OpenAI::from_env()?.embedding("text-embedding-3-small", None);
/// let experience = Experience::builder().embedder(RigEmbedder::new(model)).open("lessons.db").await?;
/// # Ok(()) }
/// ```
#[derive(Debug, Clone)]
pub struct RigEmbedder {
    model: DynModel<Embedding>,
    name: String,
}

impl RigEmbedder {
    /// Its vectors are stored under the provider's name, the model's, and any width it was given.
    pub fn new(model: impl Into<DynModel<Embedding>>) -> Self {
        let model = model.into();
        let id = model.id().map(|id| format!("/{id}")).unwrap_or_default();
        let width = model.capabilities().declared.map(|width| format!("@{width}"));
        Self { name: format!("{}{id}{}", model.name(), width.unwrap_or_default()), model }
    }

    /// Stores its vectors under `name`, for a server whose model can change while its id does not.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }
}

#[async_trait]
impl Embedder for RigEmbedder {
    fn model(&self) -> &str {
        &self.name
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let mut vectors = Vec::with_capacity(texts.len());
        for batch in texts.chunks(self.model.capabilities().max_documents.max(1)) {
            let batch: Vec<_> = batch.iter().map(Sanitized::to_string).collect();
            let answer = self.model.call(batch).await?.embeddings;
            vectors.extend(answer.iter().map(|it| it.vec.iter().map(|&x| x as f32).collect()));
        }
        Ok(vectors)
    }
}
