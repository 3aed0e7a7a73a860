//! The items of OpenAI's Responses API, of which Codex's rollouts are made too.

use serde_json::{Value, json};

use super::{arguments, is_one_of, items, messages, take, text, word};
use crate::{
    conversation::{Conversation, is_seasoned},
    request::{self, between},
};

const CALLS: &str = "function_call custom_tool_call local_shell_call";
/// Items that say nothing of the work.
const BOOKKEEPING: &str = "reasoning web_search_call file_search_call tool_search_call \
    tool_search_output image_generation_call ghost_snapshot compaction compaction_summary \
    context_compaction agent_message additional_tools configuration_update item_reference \
    mcp_list_tools mcp_approval_request mcp_approval_response";

/// Stands for a call of a kind that is not known. Such a tool may have edited files.
pub(super) const UNKNOWN_TOOL: &str = "unknown_tool";

/// How long the header of a command's output can be.
const HEADER_BYTES: usize = 200;

pub(super) fn recognises(item: &Value) -> bool {
    is_call(item) || is_output(item) || is_one_of(&item["type"], BOOKKEEPING)
}

fn is_call(item: &Value) -> bool {
    word(&item["type"]).ends_with("_call")
}

pub(super) fn is_output(item: &Value) -> bool {
    word(&item["type"]).ends_with("_call_output")
}

pub(super) fn id(item: &Value) -> String {
    item["call_id"].as_str().unwrap_or(word(&item["id"])).to_owned()
}

pub(super) fn read(mut item: Value, conversation: &mut Conversation) {
    let (id, kind) = (id(&item), take(&mut item, "type"));
    match word(&kind) {
        _ if is_one_of(&kind, BOOKKEEPING) => {}
        _ if is_one_of(&kind, CALLS) => {
            let given = ["arguments", "input", "action"].map(|field| take(&mut item, field));
            let given = arguments(given.into_iter().find(|it| !it.is_null()).unwrap_or_default());
            call(&id, item["name"].as_str().unwrap_or("local_shell"), given, conversation);
            if let Some(call) = conversation.issued(&id) {
                call.is_left_out |= is_seasoned(word(&item["namespace"]));
            }
        }
        // Each command has a result of its own, and those come in order.
        "shell_call" => {
            for command in items(take(&mut take(&mut item, "action"), "commands")) {
                conversation.call(&id, "shell", json!({ "command": command }));
            }
        }
        "shell_call_output" => shell_output(&id, take(&mut item, "output"), conversation),
        "apply_patch_call" => {
            let edit = &item["operation"];
            let patch = patch(word(&edit["type"]), word(&edit["path"]), word(&edit["diff"]));
            conversation.call(&id, "apply_patch", patch.into());
        }
        "apply_patch_call_output" => {
            let has_failed = item["status"] == "failed";
            conversation.result(&id, text(take(&mut item, "output")), Some(has_failed));
        }
        "mcp_call" => {
            let tool = format!("mcp__{}__{}", word(&item["server_label"]), word(&item["name"]));
            conversation.call(&id, &tool, arguments(take(&mut item, "arguments")));
            match take(&mut item, "error") {
                Value::Null => conversation.result(&id, text(take(&mut item, "output")), None),
                error => conversation.result(&id, text(error), Some(true)),
            }
        }
        kind if kind.ends_with("_output") => {
            output(&id, text(take(&mut item, "output")), conversation);
        }
        _ if messages::is_message(&item) => message(item, conversation),
        kind => {
            conversation.skipped.unknown_events += 1;
            if kind.ends_with("_call") || item["call_id"].is_string() {
                conversation.call(&id, UNKNOWN_TOOL, Value::Null);
            }
        }
    }
}

fn message(mut item: Value, conversation: &mut Conversation) {
    // Each part is a message of its own: instructions, the environment, the request.
    if let Some(parts) = item["content"].as_array_mut() {
        let is_users = |words: String| !words.trim().is_empty();
        parts.retain(|part| request::own_words(word(&part["text"])).is_some_and(is_users));
    }
    if item["phase"] != "commentary" {
        messages::read(item, conversation);
    }
}

/// One file's change, as `apply_patch` takes it.
pub(super) fn patch(kind: &str, path: &str, diff: &str) -> String {
    let verb = match kind.trim_end_matches("_file") {
        "add" | "create" => "Add",
        "delete" => "Delete",
        _ => "Update",
    };
    format!("*** {verb} File: {path}\n{diff}\n")
}

fn shell_output(id: &str, results: Value, conversation: &mut Conversation) {
    for result in items(results) {
        let printed = [word(&result["stdout"]), word(&result["stderr"])].join("\n");
        match result["outcome"]["exit_code"].as_i64() {
            Some(code) => conversation.exit(id, printed.trim().to_owned(), code),
            None => conversation.result(id, "Command timed out".into(), Some(true)),
        }
    }
}

fn call(id: &str, tool: &str, arguments: Value, conversation: &mut Conversation) {
    let process = text(arguments["session_id"].clone());
    let started_by = conversation.processes.get(&process).filter(|_| tool == "write_stdin");
    let Some(started_by) = started_by.cloned() else {
        conversation.call(id, tool, arguments);
        return;
    };
    match word(&arguments["chars"]) {
        "" => {}
        "\u{3}" => conversation.stopped(&started_by),
        // What is typed into a running program may do anything.
        _ => _ = conversation.call(&format!("{id} typed"), tool, json!({})),
    }
    conversation.processes.insert(id.to_owned(), started_by);
}

/// The output of a `write_stdin` goes to the call that started its process.
fn output(id: &str, output: String, conversation: &mut Conversation) {
    let id = conversation.processes.remove(id).unwrap_or_else(|| id.to_owned());
    let header = &output[..output.floor_char_boundary(HEADER_BYTES)];
    if let Some(process) = between(header, "Process running with session ID ", "\n") {
        conversation.processes.insert(process.to_owned(), id.clone());
    }
    let earlier = conversation.issued(&id).and_then(|call| call.reported.output.as_deref());
    let earlier = earlier.and_then(|earlier| earlier.split_once("\nOutput:\n"));
    let output = match (earlier, output.split_once("\nOutput:\n")) {
        (Some((_, earlier)), Some((header, rest))) => format!("{header}\nOutput:\n{earlier}{rest}"),
        _ => output,
    };
    // Older versions wrap the text and the exit code in JSON.
    let wrapped = output.starts_with('{').then(|| serde_json::from_str::<Value>(&output).ok());
    let mut wrapped = wrapped.flatten().unwrap_or_default();
    match wrapped["metadata"]["exit_code"].as_i64() {
        Some(code) => conversation.exit(&id, text(take(&mut wrapped, "output")), code),
        None => conversation.result(&id, output, None),
    }
}
