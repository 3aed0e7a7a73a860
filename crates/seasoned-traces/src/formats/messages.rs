//! OpenAI's and Anthropic's messages.

use serde_json::{Value, json};

use super::{arguments, is_one_of, items, take, text, word};
use crate::conversation::{Conversation, is_seasoned};

const ROLES: &str = "system developer user assistant tool function";

/// Tools that run on Anthropic's servers and only look things up.
const LOOKUPS: &str = "web_search web_fetch tool_search_tool_regex tool_search_tool_bm25 advisor";

/// The id of a command that is written in a reply's text, as mini-swe-agent's are.
const FENCED: &str = "fenced";

pub(super) fn is_message(record: &Value) -> bool {
    is_one_of(&record["role"], ROLES)
}

pub(super) fn read(mut message: Value, conversation: &mut Conversation) {
    let mut content = take(&mut message, "content");
    if message["role"] == "assistant" {
        return assistant(message, content, conversation);
    }
    if is_one_of(&message["role"], "tool function") {
        let ids = [&message["tool_call_id"], &message["tool_call_ids"][0], &message["id"]];
        let id = ids.into_iter().find_map(Value::as_str).unwrap_or_default();
        let flags = [&message["is_error"], &message["error"]];
        let is_error = flags.into_iter().find_map(Value::as_bool);
        let is_error = is_error.or((message["status"] == "error").then_some(true));
        conversation.result(id, text(content), is_error);
    } else if message["role"] == "user" && !results(&mut content, None, conversation) {
        let text = text(content);
        match conversation.fenced.take() {
            Some(command) if is_observation(&text) => {
                conversation.call(FENCED, "bash", json!({ "command": command }));
                let is_late = text.starts_with("The last command");
                let output = if is_late { "Command timed out".into() } else { text };
                conversation.result(FENCED, output, is_late.then_some(true));
            }
            _ => conversation.user(&text),
        }
    }
}

fn is_observation(text: &str) -> bool {
    text.starts_with("<returncode>") || text.starts_with("The last command <command>")
}

fn assistant(mut message: Value, content: Value, conversation: &mut Conversation) {
    let fenced = crate::request::between(word(&content), "```bash\n", "\n```");
    conversation.fenced = fenced.map(Into::into);
    let mut requested = items(take(&mut message, "tool_calls"));
    requested.extend(Some(take(&mut message, "function_call")).filter(Value::is_object));
    if !calls(content, conversation) && requested.is_empty() {
        conversation.answered();
    }
    for mut call in requested {
        let id = word(&call["id"]).to_owned();
        let holder = if call["custom"].is_object() { "custom" } else { "function" };
        let mut function = call.get_mut(holder).map(Value::take).unwrap_or(call);
        let given = function.get_mut("input").map(Value::take);
        let given = arguments(given.unwrap_or_else(|| take(&mut function, "arguments")));
        conversation.call(&id, word(&function["name"]), given);
    }
}

/// Takes the calls in Anthropic's `content`, and tells whether it had any.
pub(super) fn calls(content: Value, conversation: &mut Conversation) -> bool {
    let mut has_calls = false;
    for mut block in items(content) {
        if is_call(&block) {
            let input = take(&mut block, "input");
            let call = conversation.call(word(&block["id"]), word(&block["name"]), input);
            call.into_iter()
                .for_each(|it| it.is_left_out |= is_seasoned(word(&block["server_name"])));
            has_calls = true;
        } else if word(&block["type"]).ends_with("_tool_result") {
            let output = text(take(&mut block, "content"));
            conversation.result(word(&block["tool_use_id"]), output, block["is_error"].as_bool());
        }
    }
    has_calls
}

pub(super) fn is_call(block: &Value) -> bool {
    word(&block["type"]).ends_with("tool_use")
        && !(block["type"] == "server_tool_use" && is_one_of(&block["name"], LOOKUPS))
}

/// The same for its `tool_result` blocks. `unflagged` stands in for a missing `is_error`.
pub(super) fn results(
    content: &mut Value,
    unflagged: Option<bool>,
    conversation: &mut Conversation,
) -> bool {
    let mut has_results = false;
    let blocks = content.as_array_mut().into_iter().flatten();
    for block in blocks.filter(|block| block["type"] == "tool_result") {
        let output = text(take(block, "content"));
        let is_error = block["is_error"].as_bool().or(unflagged);
        conversation.result(word(&block["tool_use_id"]), output, is_error);
        has_results = true;
    }
    has_results
}
