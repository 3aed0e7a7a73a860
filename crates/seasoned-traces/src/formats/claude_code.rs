//! Claude Code's transcripts: an event a line, of which two kinds hold Anthropic messages.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

use super::{
    background::{Commands, leading_id},
    history::History,
    is_one_of, items, messages, take, text, time, word,
};
use crate::{
    conversation::Conversation,
    hosts::{self, element},
    request, subagent,
    turn::Turn,
};

/// Events that hold no message of the main agent's.
const OTHER_EVENTS: &str = "progress attachment system summary mode tag result queue-operation \
    file-history-snapshot file-history-delta permission-mode last-prompt custom-title ai-title \
    agent-name agent-color agent-setting pr-link api-request api-request-blob api-request-route \
    api-request-shape atis-latch call-started cost-state tools-used worktree-state \
    content-replacement attribution-snapshot bridge-session task-summary speculation-accept \
    fork-context-ref isolation-latch frame-link relocated";

/// Flags of a message in the user's name that the user did not write.
const NOT_THE_USERS: &[&str] = &["isMeta", "isCompactSummary", "isVisibleInTranscriptOnly"];
/// The tools that start a subagent.
const DELEGATES: &str = "Agent Task";
/// The host adds this to a tool's error, whatever that was.
const SCHEMA_ADVICE: &str = "\n\nThis tool's input schema was not in your prompt";

pub(super) fn recognises(event: &Value) -> bool {
    let has = |field| !event[field].is_null();
    is_one_of(&event["type"], "user assistant") && event["message"].is_object()
        || is_one_of(&event["type"], OTHER_EVENTS)
            && (["sessionId", "session_id", "leafUuid"].into_iter().any(has)
                || word(&event["type"]).contains('-'))
}

#[derive(Default)]
pub(super) struct Reader {
    history: History,
    /// Messages that were sent while the agent worked, and that it has not been given yet.
    queue: VecDeque<String>,
    commands: Commands,
    subagents: HashMap<String, Subagent>,
    /// The last call that started a subagent.
    last_delegate: String,
}

struct Subagent {
    started_by: String,
    /// The turns of its own file that no turn of ours has taken yet.
    turns: VecDeque<Turn>,
}

impl Reader {
    pub fn read(&mut self, mut event: Value, conversation: &mut Conversation) {
        conversation.now = time(&event["timestamp"]);
        let is_inline = event["isSidechain"] == true || event["parent_tool_use_id"].is_string();
        if is_inline && conversation.depth == 0 {
            let known = self.subagents.get(word(&event["agentId"])).map(|it| &it.started_by);
            let started_by = known.unwrap_or(&self.last_delegate);
            let started_by = event["parent_tool_use_id"].as_str().unwrap_or(started_by).to_owned();
            return self.inline(&started_by, event, conversation);
        }
        if is_one_of(&event["type"], "user assistant") && conversation.depth == 0 {
            enter_session(&event, conversation);
        }
        let (before, standing) =
            (conversation.turns(), self.history.standing(&event, conversation.turns()));
        let kind = take(&mut event, "type");
        match word(&kind) {
            "assistant" => {
                let mut message = take(&mut event, "message");
                if let Some(root) = &conversation.root {
                    name_folders(&mut message, word(&event["cwd"]), root);
                }
                self.assistant(message, conversation);
            }
            "user" => self.user(&mut event, standing, conversation),
            "attachment" if event["attachment"]["type"] == "queued_command" => {
                let mut queued = take(&mut event, "attachment");
                let prompt = text(take(&mut queued, "prompt"));
                self.mid_turn(&prompt, is_typed(&queued), conversation);
            }
            "queue-operation" => self.queue_operation(&mut event, conversation),
            "progress" if event["data"]["type"] == "agent_progress" => {
                let message = take(&mut event["data"], "message");
                self.inline(word(&event["parentToolUseID"]), message, conversation);
            }
            _ => {}
        }
        let is_work = conversation.turns() > before || is_one_of(&kind, "assistant progress");
        self.history.add(&event, standing.filter(|_| !is_work).unwrap_or(conversation.turns()));
    }

    fn assistant(&mut self, mut message: Value, conversation: &mut Conversation) {
        let content = take(&mut message, "content");
        let blocks = content.as_array().into_iter().flatten();
        let delegates =
            blocks.filter(|it| messages::is_call(it) && is_one_of(&it["name"], DELEGATES));
        let delegates: Vec<_> = delegates.map(|block| word(&block["id"]).to_owned()).collect();
        // Each block of a message is a line, so text may yet be followed by a call.
        let is_last = message["stop_reason"] != "tool_use" && content[0]["type"] != "thinking";
        if !messages::calls(content, conversation) && is_last {
            conversation.answered();
        }
        for id in delegates {
            conversation.issued(&id).into_iter().for_each(|call| call.is_wrapper = true);
            self.last_delegate = id;
        }
    }

    fn user(&mut self, event: &mut Value, standing: Option<usize>, to: &mut Conversation) {
        let mut content = take(&mut event["message"], "content");
        if self.results(event, &mut content, to) {
            return;
        }
        let text = text(content);
        self.notifications(&text, to);
        let opening = text.trim_start();
        if !is_typed(event) {
            return;
        } else if opening.starts_with("[Request interrupted") {
            return to.answered();
        } else if opening.starts_with("<local-command-") {
            to.command = None;
            return;
        }
        if let Some(standing) = standing.filter(|standing| *standing < to.turns()) {
            to.rewind_to(standing);
        }
        if opening.starts_with("<command-") {
            to.command = request::slash_command(&text);
        } else {
            to.user(&text);
        }
    }

    /// Takes the results in a user's message, and tells whether it had any.
    fn results(&mut self, event: &Value, content: &mut Value, to: &mut Conversation) -> bool {
        let about = &event["toolUseResult"];
        let blocks = content.as_array_mut().into_iter().flatten();
        let mut has_results = false;
        for block in blocks.filter(|block| block["type"] == "tool_result") {
            has_results = true;
            let (is_stopped, is_error) = (is_stopped(event, block, to), block["is_error"] == true);
            let mut output = text(take(block, "content"));
            output
                .truncate(output.find(SCHEMA_ADVICE).filter(|_| is_error).unwrap_or(output.len()));
            let id = word(&block["tool_use_id"]);
            let Some(call) = to.issued(id) else { continue };
            if is_stopped {
                to.stopped(id);
            } else if call.is_wrapper && !is_error {
                self.delegated(id, &output, about, to);
            } else {
                let task = call.reported.arguments["task_id"].as_str().map(String::from);
                to.result(id, output.clone(), Some(is_error));
                self.commands.result(id, &output, about, to);
                if let Some(task) = task.filter(|_| element(&output, "status") == Some("completed"))
                {
                    self.subagent_stopped(&task, to);
                }
            }
        }
        has_results
    }

    /// The result of the call `id`, which has started a subagent, or waited for one.
    fn delegated(&mut self, id: &str, output: &str, about: &Value, to: &mut Conversation) {
        let stated = || Some(leading_id(output.rsplit_once("agentId: ")?.1));
        let is_running = about["isAsync"] == true || output.starts_with("Async agent launched");
        if let Some(agent) = about["agentId"].as_str().or_else(stated) {
            let subagent = self.subagents.entry(agent.to_owned()).or_insert_with(|| Subagent {
                started_by: String::new(),
                turns: own_turns(agent, to).unwrap_or_default(),
            });
            subagent.started_by = id.to_owned();
            for mut call in subagent.turns.pop_front().into_iter().flat_map(|turn| turn.calls) {
                if !is_running {
                    call.at = call.at.min(to.now);
                }
                to.adopt(id, call);
            }
            if !is_running {
                self.subagent_stopped(agent, to);
            }
        }
        if !is_running {
            to.subagent_stopped(id);
        }
    }

    /// Takes the turns that a subagent was given by messages, after the one that started it.
    fn subagent_stopped(&mut self, agent: &str, to: &mut Conversation) {
        let Some(Subagent { started_by, turns }) = self.subagents.get_mut(agent) else { return };
        // A subagent that had already stopped was woken by the present turn.
        let is_first_stop = to.issued(started_by).is_some_and(|call| call.is_waiting());
        let owner = if is_first_stop { started_by.as_str() } else { "" };
        let begun = turns.iter().take_while(|turn| turn.started_at < to.now).count();
        turns.drain(..begun).flat_map(|turn| turn.calls).for_each(|call| to.adopt(owner, call));
        if is_first_stop {
            to.subagent_stopped(started_by);
        }
    }

    /// An event of a subagent's that is in the session's own file.
    fn inline(&mut self, started_by: &str, mut event: Value, to: &mut Conversation) {
        let mut content = take(&mut take(&mut event, "message"), "content");
        self.results(&event, &mut content, to);
        for mut block in items(content).into_iter().filter(messages::is_call) {
            let input = take(&mut block, "input");
            to.adopt(started_by, to.issue(word(&block["id"]), word(&block["name"]), input));
        }
    }

    /// Older versions tell of a message that arrives mid-turn only as it leaves the queue.
    fn queue_operation(&mut self, event: &mut Value, conversation: &mut Conversation) {
        let content = text(take(event, "content"));
        match word(&event["operation"]) {
            "enqueue" => self.queue.push_back(content),
            "popAll" => self.queue.clear(),
            operation => {
                let is_delivered = operation == "remove" && content.is_empty();
                if let Some(prompt) = self.queue.pop_front().filter(|_| is_delivered) {
                    self.mid_turn(&prompt, !prompt.starts_with(['/', '{']), conversation);
                }
            }
        }
    }

    fn mid_turn(&mut self, prompt: &str, is_typed: bool, conversation: &mut Conversation) {
        self.notifications(prompt, conversation);
        if is_typed && !request::is_reply(prompt) {
            conversation.interjection(prompt);
        }
    }

    fn notifications(&mut self, text: &str, conversation: &mut Conversation) {
        let notices =
            ["<task-notification>", "<bash-notification>"].map(|tag| text.split(tag).skip(1));
        for notice in notices.into_iter().flatten() {
            self.commands.notified(notice, conversation);
            self.subagent_stopped(element(notice, "task-id").unwrap_or_default(), conversation);
        }
    }
}

fn enter_session(event: &Value, conversation: &mut Conversation) {
    let session = event["sessionId"].as_str();
    if conversation.root.is_none() || session != conversation.session.as_deref() {
        conversation.root = event["cwd"].as_str().map(Into::into);
        conversation.session = session.map(Into::into);
    }
}

/// Adds to each command in `message` the folder that it runs in.
fn name_folders(message: &mut Value, cwd: &str, root: &str) {
    let blocks = message.get_mut("content").and_then(Value::as_array_mut).into_iter().flatten();
    for block in blocks.filter(|it| it["name"] == "Bash") {
        hosts::name_claude_folder(&mut block["input"], cwd, root);
    }
}

/// The turns in a subagent's own file.
fn own_turns(agent: &str, parent: &Conversation) -> Option<VecDeque<Turn>> {
    let stem = parent.path.file_name()?.to_str()?.split('.').next();
    let folders = [stem, parent.session.as_deref()].into_iter().flatten();
    let folders = folders.filter(|it| subagent::is_plain(it)).map(|it| format!("{it}/subagents/"));
    let file = subagent::is_plain(agent).then(|| format!("agent-{agent}.jsonl"))?;
    let names: Vec<_> = folders.chain([String::new()]).map(|folder| folder + &file).collect();
    let mut reader = Reader::default();
    subagent::turns(parent, &names, |event, conversation| {
        if recognises(&event) {
            reader.read(event, conversation);
        }
    })
}

/// Whether a person wrote a prompt, and not a timer, a hook or another agent.
fn is_typed(prompt: &Value) -> bool {
    let origin = prompt["origin"]["kind"].as_str().or(prompt["origin"].as_str());
    origin.is_none_or(|kind| kind == "human")
        && prompt["commandMode"].as_str().is_none_or(|mode| mode == "prompt")
        && !is_one_of(&prompt["promptSource"], "system loop_wakeup schedule_wakeup poll_event")
        && NOT_THE_USERS.iter().all(|flag| prompt[flag] != true)
}

/// Early in version 2, what the user typed on refusing a command stands alone as its error. From
/// that version on, a command that ran and failed has an exit code.
fn is_stopped(event: &Value, result: &Value, conversation: &mut Conversation) -> bool {
    let is_prose = |error: &str| {
        !["Exit code", "timed out", ": ", "<tool_use_error>"].iter().any(|it| error.contains(it))
    };
    event["toolUseResult"]["interrupted"] == true
        || result["is_error"] == true
            && word(&event["version"]).starts_with("2.0.")
            && result["content"].as_str().is_some_and(is_prose)
            && (conversation.issued(word(&result["tool_use_id"])))
                .is_some_and(|call| call.reported.tool == "Bash")
}
