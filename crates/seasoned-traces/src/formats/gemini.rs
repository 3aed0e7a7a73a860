//! Gemini CLI's sessions: a header and its messages, each written again whenever it changes.

use std::collections::{HashMap, HashSet};

use seasoned_core::capture::call::NO_RESULT;
use serde_json::Value;

use super::{is_one_of, items, take, text, time, word};
use crate::{
    conversation::{Conversation, is_seasoned},
    hosts::{CommandEnding, GeminiCommand, gemini_result},
    request::between,
    subagent,
};

const MESSAGES: &str = "user gemini info error warning";
/// What the host says in the user's name when the model stops too soon.
const NUDGES: &[&str] = &["Please continue.", "System: Please continue."];

pub(super) fn recognises(record: &Value) -> bool {
    record["projectHash"].is_string() && record["sessionId"].is_string()
        || record["id"].is_string()
            && is_one_of(&record["type"], MESSAGES)
            && record.get("content").is_some()
        || record.as_object().is_some_and(|fields| fields.keys().any(|name| is_operation(name)))
}

fn is_operation(field: &str) -> bool {
    matches!(field, "$set" | "$patch" | "$rewindTo")
}

#[derive(Default)]
pub(super) struct Reader {
    /// For each message, how many turns stand if it is undone.
    turns_before: HashMap<String, usize>,
    /// The ids of calls, each after its message's.
    issued: HashSet<String>,
    ended: HashSet<String>,
    /// Whether the file is a subagent's, which is read with its session's.
    is_subagents: bool,
}

impl Reader {
    pub fn read(&mut self, mut record: Value, conversation: &mut Conversation) {
        if record["projectHash"].is_string() && conversation.depth == 0 {
            if record["sessionId"].as_str() != conversation.session.as_deref() {
                conversation.end();
                *self = Self { is_subagents: record["kind"] == "subagent", ..Self::default() };
                conversation.session = record["sessionId"].as_str().map(Into::into);
                conversation.root = None;
            }
            // Older versions write one object that holds them all.
            let messages = items(take(&mut record, "messages"));
            messages.into_iter().for_each(|message| self.message(message, conversation));
        } else if let Some(kept) = self.turns_before.get(word(&record["$rewindTo"])) {
            conversation.rewind_to(*kept);
        } else if record["id"].is_string() {
            self.message(record, conversation);
        } else if !conversation.has_request() {
            // A later list only repeats the history, or sums it up.
            let messages = items(take(&mut take(&mut record, "$set"), "messages"));
            messages.into_iter().for_each(|message| self.message(message, conversation));
        }
    }

    fn message(&mut self, mut message: Value, conversation: &mut Conversation) {
        if self.is_subagents {
            return;
        }
        conversation.now = time(&message["timestamp"]);
        let id = word(&message["id"]).to_owned();
        let is_new = !self.turns_before.contains_key(&id);
        self.turns_before.entry(id.clone()).or_insert(conversation.turns());
        let said = parts_text(&message["content"]);
        let calls = items(take(&mut message, "toolCalls"));
        match word(&message["type"]) {
            "user" if is_new && !NUDGES.contains(&said.trim()) => {
                if conversation.root.is_none() {
                    let root = between(&said, "**Workspace Directories:**\n  - ", "\n");
                    conversation.root = root.map(Into::into);
                }
                conversation.user(&said);
            }
            "gemini" if is_new && calls.is_empty() && !said.is_empty() => conversation.answered(),
            _ => calls.into_iter().for_each(|call| self.call(&id, call, conversation)),
        }
    }

    fn call(&mut self, message: &str, mut call: Value, conversation: &mut Conversation) {
        let id = word(&call["id"]).to_owned();
        let key = format!("{message} {id}");
        if self.issued.insert(key.clone()) {
            let arguments = take(&mut call, "args");
            if let Some(issued) = conversation.call(&id, word(&call["name"]), arguments) {
                issued.is_left_out |= is_seasoned(word(&call["displayName"]));
                issued.is_wrapper = is_one_of(&call["name"], "invoke_agent delegate_to_agent");
            }
        }
        if !is_one_of(&call["status"], "success error cancelled") || !self.ended.insert(key) {
            return;
        }
        conversation.now = time(&call["timestamp"]).or(conversation.now);
        if let Some(agent) = call["agentId"].as_str() {
            adopt(&id, agent, conversation);
        }
        let mut parts = items(take(&mut call, "result")).into_iter();
        let response =
            parts.find_map(|mut it| Some(it.pointer_mut("/functionResponse/response")?.take()));
        let mut response = response.unwrap_or_default();
        let error = text(take(&mut response, "error"));
        let output = text(take(&mut response, "output"));
        let output = gemini_result(if error.is_empty() { &output } else { &error });
        match word(&call["status"]) {
            "cancelled" => conversation.stopped(&id),
            status if call["name"] == "run_shell_command" => {
                command(&id, output, status == "error", conversation);
            }
            status => conversation.result(&id, output.to_owned(), Some(status == "error")),
        }
    }
}

/// Puts the calls in a subagent's own file in place of the call that started it.
fn adopt(started_by: &str, agent: &str, conversation: &mut Conversation) {
    let session = conversation.session.as_deref().unwrap_or_default();
    if !subagent::is_plain(session) || !subagent::is_plain(agent) {
        return;
    }
    let (names, mut reader) = ([format!("{session}/{agent}.jsonl")], Reader::default());
    let turns = subagent::turns(conversation, &names, |record, to| reader.read(record, to));
    conversation.issued(started_by).into_iter().for_each(|call| call.is_wrapper = true);
    for mut call in turns.into_iter().flatten().flat_map(|turn| turn.calls) {
        call.at = call.at.min(conversation.now.filter(|_| call.at.is_some()));
        conversation.adopt(started_by, call);
    }
}

fn command(id: &str, result: &str, is_error: bool, conversation: &mut Conversation) {
    let GeminiCommand { printed, ending } = GeminiCommand::read(result);
    let printed = printed.to_owned();
    match ending {
        CommandEnding::Exit(code) => conversation.exit(id, printed, code),
        CommandEnding::Signal(Some(signal)) => {
            conversation.exit(id, printed, signal.saturating_add(128));
        }
        _ if is_error || ending == CommandEnding::Signal(None) => {
            conversation.result(id, printed, Some(true));
        }
        CommandEnding::Unstated => conversation.exit(id, printed, 0),
        _ if result.starts_with("Command was cancelled") => conversation.stopped(id),
        _ if result.starts_with("Command was automatically cancelled") => {
            conversation.result(id, "Command timed out".into(), Some(true));
        }
        // It is in the background, or its result was replaced by a summary.
        _ => conversation.result(id, NO_RESULT.into(), None),
    }
}

/// The text of content that is a string, a part or a list of either.
fn parts_text(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts.iter().map(parts_text).collect(),
        Value::String(text) => text.clone(),
        part => word(&part["text"]).to_owned(),
    }
}
