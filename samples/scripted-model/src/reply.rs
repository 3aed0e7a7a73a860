//! What the script answers, and how that goes over the wire.

use axum::{
    Json,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::Request;

/// One turn of the model.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Reply {
    /// The final answer.
    Answer(String),
    /// Calls, each a tool's name and the text of its arguments.
    Calls(Vec<(String, String)>),
    /// HTTP 500.
    Outage,
}

impl Reply {
    /// The final answer.
    pub fn answer(text: impl Into<String>) -> Self {
        Self::Answer(text.into())
    }

    /// One call. Its `arguments` need not be valid.
    pub fn call(tool: &str, arguments: impl ToString) -> Self {
        Self::Calls(vec![(tool.to_owned(), arguments.to_string())])
    }

    /// A call of the tool `shell` for each command, all in one turn.
    pub fn shell(commands: &[&str]) -> Self {
        let call = |command| ("shell".to_owned(), json!({ "command": command }).to_string());
        Self::Calls(commands.iter().map(call).collect())
    }

    pub(crate) fn respond_to(self, request: &Request) -> Response {
        let (field, parts, finish_reason): (_, Vec<_>, _) = match self {
            Self::Outage => {
                let error = json!({ "error": { "message": "scripted outage" } });
                return (StatusCode::INTERNAL_SERVER_ERROR, Json(error)).into_response();
            }
            Self::Answer(text) if request.streamed => {
                ("content", text.split_inclusive(' ').map(Value::from).collect(), "stop")
            }
            Self::Answer(text) => ("content", vec![text.into()], "stop"),
            Self::Calls(calls) => {
                let call = |(index, (name, arguments))| {
                    json!({
                        "index": index,
                        "id": format!("call_{}_{index}", request.messages.len()),
                        "type": "function",
                        "function": { "name": name, "arguments": arguments },
                    })
                };
                let calls = calls.into_iter().enumerate().map(call).collect();
                ("tool_calls", vec![calls], "tool_calls")
            }
        };
        let mut messages =
            parts.into_iter().map(|part| json!({ "role": "assistant", field: part }));
        if !request.streamed {
            let choice = json!({ "message": messages.next(), "finish_reason": finish_reason });
            return Json(envelope("chat.completion", choice)).into_response();
        }
        let events: String = messages
            .map(|delta| json!({ "delta": delta }))
            .chain([json!({ "delta": {}, "finish_reason": finish_reason })])
            .map(|choice| format!("data: {}\n\n", envelope("chat.completion.chunk", choice)))
            .collect();
        ([(CONTENT_TYPE, "text/event-stream")], events + "data: [DONE]\n\n").into_response()
    }
}

fn envelope(object: &str, mut choice: Value) -> Value {
    choice["index"] = 0.into();
    json!({ "id": "scripted", "object": object, "created": 0, "model": "scripted", "choices": [choice] })
}
