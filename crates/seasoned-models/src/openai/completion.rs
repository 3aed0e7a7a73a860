//! Reads the text of a chat completion, in the forms that servers give it.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub(super) struct Answer {
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    #[serde(default)]
    message: Message,
    finish_reason: Option<String>,
    /// A gateway's report that the model failed part of the way through.
    #[serde(default)]
    error: Value,
}

#[derive(Default, Deserialize)]
struct Message {
    /// A string, or a list of parts.
    #[serde(default)]
    content: Value,
    refusal: Option<String>,
}

impl Answer {
    /// The model's whole answer without its reasoning, or why there is none.
    pub fn text(self) -> Result<String, String> {
        let Choice { message, finish_reason, error } =
            self.choices.into_iter().next().ok_or("it has no choices")?;
        let cause = error["message"].as_str().or(match finish_reason.as_deref() {
            Some("length") => Some("the server's limit of tokens"),
            Some("content_filter") => Some("the server's content filter"),
            Some("error" | "insufficient_system_resource") => Some("a failure of the server"),
            _ => None,
        });
        if let Some(cause) = cause {
            return Err(format!("it was cut off by: {cause}"));
        }
        let content = match message.content {
            Value::String(text) => text,
            Value::Array(parts) => (parts.iter().filter(|part| part["type"] == "text"))
                .filter_map(|part| part["text"].as_str())
                .collect(),
            _ => String::new(),
        };
        match (without_reasoning(&content), message.refusal) {
            ("", Some(refusal)) => Err(format!("the model refused: {refusal}")),
            ("", None) => Err("it has no text".into()),
            (text, _) => Ok(text.to_owned()),
        }
    }
}

/// Some servers leave the reasoning before the answer, in `<think>` tags. The opening tag is
/// missing where the model's chat template has written it.
fn without_reasoning(content: &str) -> &str {
    let content = content.trim();
    match content.split_once("</think>") {
        // JSON may quote a message that has the tag.
        _ if content.starts_with(['{', '`']) => content,
        Some((_, answer)) => answer.trim_start(),
        None if content.starts_with("<think>") => "",
        None => content,
    }
}
