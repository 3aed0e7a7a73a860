//! Answers prompts through an endpoint's `chat/completions` call.

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use seasoned_core::model::chat::{ChatModel, Prompt};
use serde_json::{Value, json};

use super::{Endpoint, EndpointError, completion::Answer, endpoint::variable};
use crate::BoxError;

const PATH: &str = "chat/completions";

/// A language model behind an OpenAI-compatible [`Endpoint`]. It is offered no tools.
///
/// A server that refuses a prompt's schema is asked for any JSON object instead, and failing that
/// for plain text. The schema then goes in the instructions.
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
    /// The format that the server took after it had refused a stricter one.
    fallback: Arc<OnceLock<Format>>,
}

/// How JSON is asked for.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Format {
    Schema,
    Object,
    Text,
}

impl Format {
    fn looser(self) -> Option<Self> {
        match self {
            Self::Schema => Some(Self::Object),
            Self::Object => Some(Self::Text),
            Self::Text => None,
        }
    }
}

impl OpenAiChat {
    /// The model that `endpoint` knows as `model`. Nothing is sent until there is a prompt.
    pub fn new(endpoint: Endpoint, model: impl Into<String>) -> Self {
        Self { endpoint, model: model.into(), temperature: None, fallback: Arc::default() }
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

    fn request(&self, prompt: &Prompt, format: Format) -> Value {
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
        let Some(schema) = &prompt.schema else { return request };
        if format == Format::Schema {
            request["response_format"] = json!({
                "type": "json_schema",
                "json_schema": { "name": "answer", "schema": schema, "strict": is_strict(schema) },
            });
            return request;
        }
        let wanted = "Answer with one JSON object and nothing else. It follows this JSON Schema:";
        request["messages"][0]["content"] =
            format!("{}\n\n{wanted}\n{schema}", prompt.instructions).into();
        if format == Format::Object {
            request["response_format"] = json!({ "type": "json_object" });
        }
        request
    }

    async fn ask(&self, prompt: &Prompt) -> Result<Answer, EndpointError> {
        let mut format = self.fallback.get().copied().unwrap_or(Format::Schema);
        loop {
            let answer = self.endpoint.post(PATH, &self.request(prompt, format)).await;
            match (answer, format.looser().filter(|_| prompt.schema.is_some())) {
                (Err(error), Some(looser)) if error.is_bad_request() => format = looser,
                (Ok(answer), _) if format != Format::Schema => {
                    self.fallback.get_or_init(|| format);
                    return Ok(answer);
                }
                (answer, _) => return answer,
            }
        }
    }
}

/// Whether OpenAI can enforce `schema`: each object requires all of its fields, and allows no other.
fn is_strict(schema: &Value) -> bool {
    match schema {
        Value::Array(schemas) => schemas.iter().all(is_strict),
        Value::Object(keywords) => {
            let required = schema["required"].as_array().map_or(0, Vec::len);
            let is_closed = schema["additionalProperties"] == false
                && schema["properties"].as_object().is_some_and(|it| it.len() == required);
            let is_object = schema["type"] == "object" || keywords.contains_key("properties");
            (is_closed || !is_object) && keywords.values().all(is_strict)
        }
        _ => true,
    }
}

#[async_trait]
impl ChatModel for OpenAiChat {
    fn model(&self) -> &str {
        &self.model
    }

    async fn complete(&self, prompt: &Prompt) -> Result<String, BoxError> {
        let answer = self.ask(prompt).await?;
        Ok(answer.text().map_err(|reason| self.endpoint.malformed(PATH, &reason))?)
    }
}
