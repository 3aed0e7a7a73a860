//! The port to language models. A model only ever proposes: code decides what becomes of it.

use std::error::Error;

use async_trait::async_trait;
use serde_json::Value;

use seasoned_sanitize::Sanitized;

/// Answers one prompt with text. It is given no tools, and its answer is not trusted.
#[async_trait]
pub trait ChatModel: Send + Sync {
    /// The name that is kept beside what the model wrote.
    fn model(&self) -> &str;

    /// The model's answer.
    async fn complete(&self, prompt: &Prompt) -> Result<String, Box<dyn Error + Send + Sync>>;
}

/// All that a model is sent: fixed instructions, and text that has been sanitized.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Prompt {
    /// The system message.
    pub instructions: &'static str,
    /// The user message.
    pub input: Sanitized,
    /// The JSON Schema that the answer must follow, if it is to be JSON.
    pub schema: Option<Value>,
}

impl Prompt {
    /// A prompt that is answered in prose.
    pub fn new(instructions: &'static str, input: Sanitized) -> Self {
        Self { instructions, input, schema: None }
    }

    /// Asks for JSON that follows `schema`.
    #[must_use]
    pub fn schema(self, schema: Value) -> Self {
        Self { schema: Some(schema), ..self }
    }
}
