//! The agents. Each sees the task, the block and its own failures, and only picks from a list.

use anyhow::{Result, anyhow};
use seasoned::chat::{ChatModel, Prompt};
use seasoned_models::OpenAiChat;
use seasoned_sanitize::Sanitizer;
use serde_json::{Value, json};

const INSTRUCTIONS: &str = "Choose the shell command that is most likely to complete the task. \
    Answer in JSON: {\"command\": \"...\"}";

pub enum Agent {
    /// Does what a block says worked, and otherwise goes down the list.
    Scripted,
    Model(Box<OpenAiChat>),
}

impl Agent {
    pub fn label(&self) -> &str {
        match self {
            Self::Scripted => "scripted: a test of the loop, not of benefit",
            Self::Model(model) => model.model(),
        }
    }

    /// The place of its choice among `untried`, or `None` if it chose none of them.
    pub async fn choose(&self, transcript: &str, untried: &[String]) -> Result<Option<usize>> {
        let Self::Model(model) = self else { return Ok(advised(transcript, untried).or(Some(0))) };
        let schema = json!({
            "type": "object",
            "properties": { "command": { "type": "string", "enum": untried } },
            "required": ["command"],
            "additionalProperties": false,
        });
        let prompt =
            Prompt::new(INSTRUCTIONS, Sanitizer::default().text(transcript)).schema(schema);
        let answer = model.complete(&prompt).await.map_err(|error| anyhow!(error))?;
        let answer: Value = serde_json::from_str(&answer).unwrap_or_default();
        Ok(untried.iter().position(|command| answer["command"] == **command))
    }
}

/// The shortest candidate that has all that a fix or a lesson's steps quote.
fn advised(transcript: &str, untried: &[String]) -> Option<usize> {
    let fixes =
        transcript.lines().filter_map(|it| Some(it.strip_prefix("Fix: ")?.split_once(" → ")?.1));
    fixes.chain(transcript.lines().filter_map(|it| it.strip_prefix("Worked: "))).find_map(
        |advice| {
            let quoted: Vec<_> =
                advice.split(" and drop ").next()?.split('`').skip(1).step_by(2).collect();
            let is_advised = |at: &usize| {
                !quoted.is_empty() && quoted.iter().all(|it| untried[*at].contains(it))
            };
            (0..untried.len()).filter(is_advised).min_by_key(|&at| untried[at].len())
        },
    )
}
