//! Reads a run's tool calls out of its messages.
//!
//! The messages hold what the model wrote and what it was shown, after every other hook has had
//! its say. A tool's own outcome may hold more, such as an error that rig hides from the model.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use rig_core::{
    message::{
        self, AssistantContent, CallId, Message, ToolResult, ToolResultContent, UserContent,
    },
    transcript::TOOL_NOT_EXECUTED_DUE_TO_INVALID_PEER,
};
use seasoned::{Timestamp, ToolCall};

/// What the messages do not say about a call.
enum Execution {
    Began(Timestamp, Instant),
    Took(Timestamp, Duration),
    /// A hook or the tool declined it, so it says nothing about the action.
    Declined,
}

/// How far a run's messages have been read, and the calls that are not in them yet.
#[derive(Default)]
pub(crate) struct Transcript {
    read: usize,
    executions: HashMap<CallId, Execution>,
    invalid: Option<String>,
}

impl Transcript {
    pub fn began(&mut self, id: &CallId) {
        self.executions.insert(id.clone(), Execution::Began(Timestamp::now(), Instant::now()));
    }

    pub fn ended(&mut self, id: &CallId) {
        if let Some(execution) = self.executions.get_mut(id)
            && let Execution::Began(at, since) = *execution
        {
            *execution = Execution::Took(at, since.elapsed());
        }
    }

    pub fn declined(&mut self, id: &CallId) {
        self.executions.insert(id.clone(), Execution::Declined);
    }

    pub fn invalid(&mut self, tool: &str) {
        self.invalid = Some(tool.to_owned());
    }

    /// The invalid call that rig ended the run on, without answering it.
    pub fn unanswered(&mut self) -> Option<ToolCall> {
        Some(ToolCall::new(self.invalid.take()?, ().into()).error("error: invalid tool call"))
    }

    /// The calls answered since the last reading of the run's `messages`, in the order they ended.
    pub fn new_calls<'a>(&mut self, messages: impl Iterator<Item = &'a Message>) -> Vec<ToolCall> {
        let mut asked = Vec::new();
        let mut answered = Vec::new();
        for message in messages.skip(self.read) {
            self.read += 1;
            match message {
                Message::Assistant(turn) => {
                    asked.extend(turn.content.iter().filter_map(|part| match part {
                        AssistantContent::ToolCall(call) => Some(call),
                        _ => None,
                    }));
                }
                Message::User { content } => {
                    answered.extend(content.iter().filter_map(|part| {
                        let UserContent::ToolResult(result) = part else { return None };
                        let at = asked.iter().position(|call| call.id == result.call)?;
                        self.call(asked.remove(at), result)
                    }));
                }
                Message::System { .. } => {}
            }
        }
        answered.sort_by_key(|(ended, _)| *ended);
        answered.into_iter().map(|(_, call)| call).collect()
    }

    /// A new turn: rig has dealt with the last one's invalid calls, and ids may be used again.
    pub fn next_turn(&mut self) {
        self.executions.clear();
        self.invalid = None;
    }

    fn call(
        &mut self,
        asked: &message::ToolCall,
        result: &ToolResult,
    ) -> Option<(Option<Timestamp>, ToolCall)> {
        // The turn was answered, so no invalid call in it ended the run.
        self.invalid = None;
        let function = &asked.function;
        let mut text = text_of(result);
        if text == TOOL_NOT_EXECUTED_DUE_TO_INVALID_PEER {
            return None;
        }
        if let Some(raw) = &function.invalid_arguments {
            // rig's answer quotes the arguments, whose values may not be kept.
            text = text.replacen(&format!(": {raw}."), ".", 1);
        }
        let call = ToolCall::new(function.name.as_str(), function.arguments_value());
        let call = match (result.is_error, text.trim().is_empty()) {
            (false, _) => call.output(text),
            (true, false) => call.error(text),
            // A blank error would read as a success.
            (true, true) => call.error("the tool failed"),
        };
        let call = call.id(asked.id.to_string());
        match self.executions.get(&asked.id) {
            Some(Execution::Declined) => None,
            Some(&Execution::Took(at, took)) => {
                Some((at.checked_add(took).ok(), call.timed(at, took)))
            }
            Some(Execution::Began(..)) | None => Some((None, call)),
        }
    }
}

/// The words of a prompt. `None` if it has none, such as an image alone.
pub(crate) fn task(prompt: &Message) -> Option<String> {
    let Message::User { content } = prompt else { return None };
    let texts = content.iter().filter_map(|part| match part {
        UserContent::Text(text) => Some(text.text.as_str()),
        _ => None,
    });
    Some(texts.collect::<Vec<_>>().join("\n")).filter(|task| !task.trim().is_empty())
}

/// What the user said in each turn of a chat's `history`, and the calls that followed.
pub(crate) fn turns(history: &[Message]) -> impl Iterator<Item = (String, Vec<ToolCall>)> {
    let turns = history.chunk_by(|_, next| task(next).is_none());
    turns.filter_map(|turn| Some((task(&turn[0])?, Transcript::default().new_calls(turn.iter()))))
}

fn text_of(result: &ToolResult) -> String {
    let texts = result.content.iter().filter_map(|part| match part {
        ToolResultContent::Text(text) => Some(text.text.clone()),
        ToolResultContent::Json { value } => Some(value.to_string()),
        ToolResultContent::Image(_) => None,
    });
    texts.collect::<Vec<_>>().join("\n")
}
