//! The formats that are read. A new one is a row, a reader and a test.

mod atif;
mod background;
mod claude_code;
mod codex;
mod gemini;
mod history;
mod lists;
mod messages;
mod responses;
mod script;

use jiff::Timestamp;
use serde_json::Value;

use crate::conversation::Conversation;

pub(crate) struct Format {
    /// Whether a record, an outermost object of the file, is of this format.
    pub recognises: fn(&Value) -> bool,
    pub read: fn(&mut Readers, Value, &mut Conversation),
}

/// What formats remember from one record of a file to the next.
#[derive(Default)]
pub(crate) struct Readers {
    claude_code: claude_code::Reader,
    codex: codex::Reader,
    gemini: gemini::Reader,
}

const FORMATS: &[Format] = &[
    Format { recognises: claude_code::recognises, read: |by, it, to| by.claude_code.read(it, to) },
    Format { recognises: codex::recognises, read: |by, it, to| by.codex.read(it, to) },
    Format { recognises: gemini::recognises, read: |by, it, to| by.gemini.read(it, to) },
    Format { recognises: atif::recognises, read: |_, it, to| atif::read(it, to) },
    Format { recognises: lists::recognises, read: |_, it, to| lists::read(it, to) },
    Format { recognises: messages::is_message, read: |_, it, to| messages::read(it, to) },
];

pub(crate) fn of(record: &Value) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.recognises)(record))
}

/// A string, or nothing.
fn word(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn is_one_of(value: &Value, words: &str) -> bool {
    value.as_str().is_some_and(|value| words.split(' ').any(|known| value == known))
}

fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse().ok()
}

/// Takes a field out of what should be an object.
fn take(object: &mut Value, field: &str) -> Value {
    object.get_mut(field).map(Value::take).unwrap_or_default()
}

fn items(list: Value) -> Vec<Value> {
    if let Value::Array(items) = list { items } else { Vec::new() }
}

/// The text of content that is a string, a list of parts, or a tool's own JSON.
fn text(content: Value) -> String {
    match content {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(parts) if parts.iter().all(|part| part["type"].is_string()) => {
            let texts = parts.iter().filter_map(|part| part["text"].as_str());
            texts.collect::<Vec<_>>().join("\n")
        }
        json => json.to_string(),
    }
}

/// OpenAI's formats hold arguments as JSON text.
fn arguments(arguments: Value) -> Value {
    let json = arguments.as_str().filter(|text| text.trim_start().starts_with('{'));
    json.and_then(|json| serde_json::from_str(json).ok()).unwrap_or(arguments)
}
