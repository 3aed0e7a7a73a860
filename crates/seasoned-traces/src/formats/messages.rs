//! OpenAI's and Anthropic's message lists, bare or in an object that may give them a reward.

use seasoned_core::model::run::Tool;
use serde_json::{Value, json};

use super::{arguments, codex, is_one_of, items, take, text, word};
use crate::{conversation::Conversation, reward};

/// The fields in which an object holds its messages.
const LISTS: &[&str] = &["messages", "traj", "history", "trajectory", "conversation", "input"];
/// The field in which τ²-bench's results hold their episodes.
const EPISODES: &str = "simulations";
const ROLES: &str = "system developer user assistant tool function";

/// The id of a command that is written in a reply's text, as mini-swe-agent's are.
const FENCED: &str = "fenced";

pub(super) fn is_message(record: &Value) -> bool {
    is_one_of(&record["role"], ROLES)
}

pub(super) fn is_list(record: &Value) -> bool {
    list_field(record).is_some() || list_field(&record[EPISODES][0]).is_some()
}

fn list_field(record: &Value) -> Option<&'static str> {
    LISTS.iter().copied().find(|field| is_message(&record[field][0]))
}

pub(super) fn read_list(mut record: Value, conversation: &mut Conversation) {
    let Some(field) = list_field(&record) else {
        let episodes = items(take(&mut record, EPISODES));
        return episodes.into_iter().for_each(|episode| read_list(episode, conversation));
    };
    conversation.end();
    conversation.episode = reward::episode(&mut record, None);
    conversation.tools = items(take(&mut record, "tools")).into_iter().filter_map(tool).collect();
    for message in items(take(&mut record, field)) {
        if is_message(&message) {
            read(message, conversation);
        } else {
            codex::item(message, conversation);
        }
    }
    conversation.end();
}

/// A tool's definition, in OpenAI's form or Anthropic's.
fn tool(mut definition: Value) -> Option<Tool> {
    let mut function = definition.get_mut("function").map(Value::take).unwrap_or(definition);
    let schemas = ["parameters", "input_schema"].map(|field| take(&mut function, field));
    Some(Tool::new(function["name"].as_str()?, schemas.into_iter().find(Value::is_object)?))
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
        let mut function = call.get_mut("function").map(Value::take).unwrap_or(call);
        let given = arguments(take(&mut function, "arguments"));
        conversation.call(&id, word(&function["name"]), given);
    }
}

/// Takes the `tool_use` blocks of Anthropic's `content`, and tells whether it had any.
pub(super) fn calls(content: Value, conversation: &mut Conversation) -> bool {
    let mut has_calls = false;
    for mut block in items(content).into_iter().filter(|block| block["type"] == "tool_use") {
        let input = take(&mut block, "input");
        conversation.call(word(&block["id"]), word(&block["name"]), input);
        has_calls = true;
    }
    has_calls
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
