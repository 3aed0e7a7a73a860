//! Answers prompts through an endpoint's `chat/completions` call.

use async_trait::async_trait;
use seasoned_core::model::chat::{ChatModel, Prompt};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Endpoint, EndpointError, endpoint::variable};
use crate::BoxError;

const PATH: &str = "chat/completions";

/// A language model behind an OpenAI-compatible [`Endpoint`]. It is offered no tools.
///
/// ```
/// use seasoned_models::{Endpoint, OpenAiChat};
///
/// let endpoint = Endpoint::new("http://localhost:11434/v1")?;
/// let model = OpenAiChat::new(endpoint, "qwen2.5:7b").temperature(0.0);
/// # Ok::<_, seasoned_models::EndpointError>(())
/// ```
#[derive(Debug, Clone)]
pub struct OpenAiChat {
    endpoint: Endpoint,
    model: String,
    temperature: Option<f64>,
}

impl OpenAiChat {
    /// The model that `endpoint` knows as `model`. Nothing is sent until there is a prompt.
    pub fn new(endpoint: Endpoint, model: impl Into<String>) -> Self {
        Self { endpoint, model: model.into(), temperature: None }
    }

    /// The model in `SEASONED_CHAT_MODEL`, at [`Endpoint::from_env`]. Of a list with commas, the
    /// first.
    pub fn from_env() -> Result<Self, EndpointError> {
        let names = variable("SEASONED_CHAT_MODEL").unwrap_or_default();
        let model = names.split(',').map(str::trim).find(|name| !name.is_empty());
        let model = model.ok_or(EndpointError::NoChatModel)?;
        Ok(Self::new(Endpoint::from_env()?, model))
    }

    /// Sets the sampling temperature. None is sent by default, since reasoning models refuse one.
    #[must_use]
    pub fn temperature(self, temperature: f64) -> Self {
        Self { temperature: Some(temperature), ..self }
    }

    fn request(&self, prompt: &Prompt) -> Value {
        let mut request = json!({
            "model": self.model,
            "messages": [
                { "role": "system", "content": prompt.instructions },
                { "role": "user", "content": prompt.input },
            ],
        });
        if let Some(temperature) = self.temperature {
            request["temperature"] = temperature.into();
        }
        // Not `strict`, with which OpenAI refuses any schema that has an optional field.
        if let Some(schema) = &prompt.schema {
            request["response_format"] = json!({
                "type": "json_schema",
                "json_schema": { "name": "answer", "schema": schema },
            });
        }
        request
    }
}

#[async_trait]
impl ChatModel for OpenAiChat {
    fn model(&self) -> &str {
        &self.model
    }

    async fn complete(&self, prompt: &Prompt) -> Result<String, BoxError> {
        let answer: Answer = self.endpoint.post(PATH, &self.request(prompt)).await?;
        Ok(answer.text().map_err(|reason| self.endpoint.malformed(PATH, reason))?)
    }
}

#[derive(Deserialize)]
struct Answer {
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    message: Message,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Message {
    content: Option<String>,
}

impl Answer {
    fn text(self) -> Result<String, &'static str> {
        let choice = self.choices.into_iter().next().ok_or("it has no choices")?;
        match choice.finish_reason.as_deref() {
            Some("length") => Err("it was cut off at the server's limit of tokens"),
            Some("content_filter") => Err("it was cut off by the server's content filter"),
            _ => choice.message.content.ok_or("it has no text"),
        }
    }
}
