//! Codex's rollouts: items of the Responses API, and events that tell how its calls ended.

use serde_json::{Value, json};

use super::{
    is_one_of,
    responses::{self, UNKNOWN_TOOL},
    script::{self, Scripts},
    take, text, time, word,
};
use crate::conversation::Conversation;

const ENVELOPES: &str = "session_meta response_item event_msg";
/// Envelopes that say nothing of the work.
const BOOKKEEPING: &str = "turn_context compacted world_state token_usage_record realtime_item \
    inter_agent_communication inter_agent_communication_metadata dynamic_tools_updated \
    security_risk_score retained_context";
/// Completed items that change no file, or that repeat an item of the API's.
const HARMLESS_ITEMS: &str = "UserMessage HookPrompt AgentMessage Plan Reasoning WebSearch ImageView \
    ImageGeneration Extension SubAgentActivity CollabAgentToolCall EnteredReviewMode \
    ExitedReviewMode ContextCompaction FunctionCallOutput";

pub(super) fn recognises(record: &Value) -> bool {
    let kind = &record["type"];
    (is_one_of(kind, ENVELOPES) || is_one_of(kind, BOOKKEEPING)) && record["payload"].is_object()
        // Early rollouts have no envelopes.
        || responses::recognises(record)
        || record["record_type"] == "state"
}

#[derive(Default)]
pub(super) struct Reader {
    scripts: Scripts,
}

impl Reader {
    pub fn read(&mut self, mut record: Value, conversation: &mut Conversation) {
        conversation.now = time(&record["timestamp"]);
        let payload = take(&mut record, "payload");
        match word(&record["type"]) {
            // A forked session repeats its parent's after its own.
            "session_meta" if conversation.session.is_none() => {
                conversation.session = payload["id"].as_str().map(Into::into);
                conversation.root = payload["cwd"].as_str().map(Into::into);
                conversation.is_delegated = !payload["source"]["subagent"].is_null();
            }
            "event_msg" => self.event(payload, conversation),
            "response_item" => self.item(payload, conversation),
            "session_meta" | "" => {}
            _ if is_one_of(&record["type"], BOOKKEEPING) => {}
            _ => self.item(record, conversation),
        }
    }

    fn item(&mut self, mut item: Value, conversation: &mut Conversation) {
        let id = responses::id(&item);
        if item["type"] == "custom_tool_call" && item["name"] == "exec" {
            self.scripts.begin(&id, text(take(&mut item, "input")), conversation);
        } else if responses::is_output(&item) && self.scripts.is_running(&id) {
            self.scripts.end(&id, &text(take(&mut item, "output")), conversation);
        } else {
            responses::read(item, conversation);
        }
    }

    /// Events mostly repeat the items, but only they tell of a script's calls, and of the end of a
    /// command that nobody watched.
    fn event(&mut self, mut event: Value, conversation: &mut Conversation) {
        match word(&take(&mut event, "type")) {
            "item_completed" => self.completed(take(&mut event, "item"), conversation),
            "exec_command_end" => self.command(event, conversation),
            "patch_apply_end" => self.patch(event, conversation),
            "mcp_tool_call_end" => {
                let mut call = take(&mut event, "invocation");
                let mut result = take(&mut event, "result");
                if let Some(fields) = call.as_object_mut() {
                    fields.insert("id".into(), take(&mut event, "call_id"));
                    fields.insert("result".into(), take(&mut result, "Ok"));
                    fields.insert("error".into(), take(&mut result, "Err"));
                    self.tool(call, conversation);
                }
            }
            // A rollout may have a request here alone.
            "user_message" => conversation.user(word(&event["message"])),
            "task_complete" | "turn_complete" | "turn_aborted" => conversation.answered(),
            "thread_rolled_back" => {
                conversation.rewind_by(event["num_turns"].as_u64().unwrap_or(1) as usize);
            }
            _ => {}
        }
    }

    fn completed(&mut self, item: Value, conversation: &mut Conversation) {
        match word(&item["type"]) {
            "CommandExecution" => self.command(item, conversation),
            "FileChange" => self.patch(item, conversation),
            "McpToolCall" | "DynamicToolCall" => self.tool(item, conversation),
            _ if is_one_of(&item["type"], HARMLESS_ITEMS) => {}
            kind => {
                conversation.skipped.unknown_events += 1;
                let id = responses::id(&item);
                let is_call = ["Call", "Execution", "Change"].iter().any(|it| kind.ends_with(it));
                if is_call && conversation.issued(&id).is_none() {
                    conversation.call(&id, UNKNOWN_TOOL, Value::Null);
                }
            }
        }
    }

    fn command(&mut self, mut end: Value, conversation: &mut Conversation) {
        let mut id = responses::id(&end);
        if !is_one_of(&end["source"], "user_shell unified_exec_interaction") {
            let arguments = command_arguments(&end, conversation.root.as_deref());
            id = self.scripts.called(&id, script::COMMAND, arguments, conversation);
        }
        let output = text(take(&mut end, "aggregated_output"));
        // If a command could not start, only the item that follows says why.
        let is_told_later = output.is_empty() && !self.scripts.has_any(conversation);
        match end["exit_code"].as_i64() {
            _ if end["status"] == "declined" => conversation.stopped(&id),
            Some(code) if code == 0 || !is_told_later || has_yielded(&id, conversation) => {
                conversation.exit(&id, output, code);
            }
            _ => {}
        }
    }

    fn patch(&mut self, end: Value, conversation: &mut Conversation) {
        let change = |(path, change): (&String, &Value)| {
            let added = word(&change["content"]).lines().filter(|_| change["type"] == "add");
            let diff: String = added.flat_map(|line| ["+", line, "\n"]).collect();
            responses::patch(word(&change["type"]), path, &(diff + word(&change["unified_diff"])))
        };
        let patch: String = end["changes"].as_object().into_iter().flatten().map(change).collect();
        let told = responses::id(&end);
        let id = self.scripts.called(&told, "apply_patch", patch.into(), conversation);
        if end["status"] == "declined" {
            conversation.stopped(&id);
        } else if id != told {
            let has_failed = end["status"] == "failed" || end["success"] == false;
            let output = word(&end[if has_failed { "stderr" } else { "stdout" }]);
            conversation.result(&id, output.to_owned(), Some(has_failed));
        }
    }

    fn tool(&mut self, mut end: Value, conversation: &mut Conversation) {
        let tool = match (end["server"].as_str(), word(&end["tool"])) {
            (Some(server), tool) => format!("mcp__{server}__{tool}"),
            (None, tool) => tool.to_owned(),
        };
        let arguments = take(&mut end, "arguments");
        let id = self.scripts.called(&responses::id(&end), &tool, arguments, conversation);
        let has_failed = end["status"] == "failed"
            || end["result"]["isError"] == true
            || !end["error"].is_null();
        let places = ["/error/message", "/error", "/result/content", "/content_items"];
        let said = places.iter().filter_map(|at| end.pointer(at)).find(|it| !it.is_null());
        conversation.result(&id, text(said.cloned().unwrap_or_default()), Some(has_failed));
    }
}

fn has_yielded(id: &str, conversation: &mut Conversation) -> bool {
    conversation.issued(id).is_some_and(|call| !call.is_waiting())
}

/// What `exec_command` was given, for a command that an event tells of.
fn command_arguments(end: &Value, root: Option<&str>) -> Value {
    let command = match end["command"].as_array().map(Vec::as_slice) {
        Some([_, flag, line]) if is_one_of(flag, "-lc -c") => line,
        _ => &end["command"],
    };
    let mut arguments = json!({ "cmd": command });
    let folder = word(&end["cwd"]).trim_start_matches("file://").replace("%20", " ");
    if let Some(inside) = root.and_then(|root| folder.strip_prefix(root)?.strip_prefix('/')) {
        arguments["workdir"] = inside.into();
    }
    arguments
}
