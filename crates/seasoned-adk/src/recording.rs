//! Reads a run's tool calls and its answer out of its events, which hold what the model saw.

use std::sync::{Arc, Weak};

use adk_core::{Content, Event, Part, Result, ToolConfirmationDecision};
use seasoned::{Run, ToolCall};
use serde_json::Value;

pub(crate) struct Recording {
    run: Arc<Run>,
    author: String,
    asked: Asked,
    answer: String,
    is_cut_short: bool,
}

impl Recording {
    pub fn new(run: Run, author: &str) -> Self {
        Self {
            run: Arc::new(run),
            author: author.into(),
            asked: Asked::default(),
            answer: String::new(),
            is_cut_short: false,
        }
    }

    pub fn run(&self) -> Weak<Run> {
        Arc::downgrade(&self.run)
    }

    pub async fn observe(&mut self, event: &Result<Event>) {
        let Ok(Event { author, llm_response: response, actions, .. }) = event else {
            self.is_cut_short = true;
            return;
        };
        if *author != self.author {
            return;
        }
        self.is_cut_short |= response.error_code.is_some()
            || response.interrupted
            || actions.transfer_to_agent.is_some()
            || actions.tool_confirmation.is_some();
        let is_declined =
            actions.tool_confirmation_decision == Some(ToolConfirmationDecision::Deny);
        let Some(content) = &response.content else { return };
        if content.role == "model" {
            self.answer.push_str(&words(content));
        }
        for part in &content.parts {
            if let Part::FunctionResponse { .. } = part {
                self.answer.clear();
            }
            if let Some(call) = self.asked.read(part).filter(|_| !is_declined) {
                self.run.report(call).await;
            }
        }
    }

    pub async fn end(self, is_cancelled: bool) {
        let run = Arc::unwrap_or_clone(self.run);
        if self.is_cut_short || is_cancelled {
            run.abandon().await;
        } else {
            run.answer(self.answer);
            run.finish().await;
        }
    }
}

/// Calls that have had no response yet.
#[derive(Default)]
struct Asked(Vec<ToolCall>);

impl Asked {
    /// The call that `part` is the response to, if it is one.
    fn read(&mut self, part: &Part) -> Option<ToolCall> {
        match part {
            Part::FunctionCall { name, args, id, .. } => {
                // A streamed call can be in more than one event.
                if !self.0.iter().any(|it| (&it.id, &it.tool, &it.arguments) == (id, name, args)) {
                    let mut call = ToolCall::new(name, args.clone());
                    call.id.clone_from(id);
                    self.0.push(call);
                }
                None
            }
            Part::FunctionResponse { function_response: result, id, .. } => {
                let by_id = self.0.iter().position(|call| id.is_some() && call.id == *id);
                let at =
                    by_id.or_else(|| self.0.iter().position(|call| call.tool == result.name))?;
                Some(with_result(self.0.remove(at), &result.response))
            }
            _ => None,
        }
    }
}

/// What the user said in each turn of a session's `history`, and the calls that followed.
pub(crate) fn turns(history: &[Content]) -> impl Iterator<Item = (String, Vec<ToolCall>)> {
    history.chunk_by(|_, next| !is_request(next)).filter(|turn| is_request(&turn[0])).map(|turn| {
        let (mut asked, parts) = (Asked::default(), turn.iter().flat_map(|it| &it.parts));
        (words(&turn[0]), parts.filter_map(|part| asked.read(part)).collect())
    })
}

pub(crate) fn is_request(content: &Content) -> bool {
    content.role == "user" && !words(content).trim().is_empty()
}

/// adk shows the model a tool's error as an object with that one field.
fn with_result(call: ToolCall, response: &Value) -> ToolCall {
    match response {
        Value::Object(fields)
            if fields.len() == 1
                && let Some(Value::String(error)) = fields.get("error") =>
        {
            call.error(error)
        }
        Value::String(text) => call.output(text),
        other => call.output(other.to_string()),
    }
}

pub(crate) fn words(content: &Content) -> String {
    let texts = content.parts.iter().filter_map(|part| match part {
        Part::Text { text } => Some(text.as_str()),
        _ => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}
