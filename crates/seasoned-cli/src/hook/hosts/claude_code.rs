//! Claude Code's events.

use std::{env, fs, path::Path};

use seasoned::ToolCall;
use seasoned_core::capture::call::NO_RESULT;
use seasoned_traces::hosts::{TaskNotification, name_claude_folder};
use serde_json::Value;

use super::{Subscription, on, verifying};
use crate::hook::event::{Event, Happening, INTERRUPTED, tail};

pub(super) const EVENTS: &[Subscription] = &[
    on("UserPromptSubmit"),
    on("PostToolUse"),
    on("PostToolUseFailure"),
    on("SubagentStart"),
    verifying("Stop"),
    Subscription { matcher: Some("compact"), ..on("SessionStart") },
    on("SessionEnd"),
];

/// Tools that start a subagent, whose own calls come as events too.
const DELEGATES: &[&str] = &["Agent", "Task"];
/// Where Claude Code keeps its plans and its own memory, which are not the project's work.
const OWN_FOLDERS: &[&str] = &[".claude/plans/", ".claude/projects/"];
/// Kinds of background task that are still doing the turn's work.
const WORKERS: &[&str] = &["subagent", "workflow", "teammate"];
/// The sources of a prompt that no person wrote.
const MACHINES: &[&str] = &["system", "loop_wakeup", "schedule_wakeup", "poll_event"];
const MAX_OUTPUT_BYTES: u64 = 64 << 10;

pub(super) fn read(event: &Event, work_tree: &Path) -> Vec<Happening> {
    let (prompt, source) = (event.text("prompt"), event.text("source"));
    let is_waiting = || {
        let mut tasks = event["background_tasks"].as_array().into_iter().flatten();
        tasks.any(|task| WORKERS.iter().any(|kind| task["type"] == *kind))
    };
    Vec::from_iter(match event.name() {
        // Cursor loads these hooks too, and sends its own fields.
        _ if !event["cursor_version"].is_null() => None,
        "UserPromptSubmit" if prompt.trim_start().starts_with("<task-notification>") => {
            return prompt.split("<task-notification>").filter_map(background_end).collect();
        }
        "UserPromptSubmit" if !MACHINES.contains(&source) => event.prompt("prompt_id"),
        "PostToolUse" | "PostToolUseFailure" => call(event, work_tree).map(Happening::call),
        "SubagentStart" => Some(Happening::NewContext),
        "SessionStart" if source == "compact" => Some(Happening::NewContext),
        "Stop" if !is_waiting() => Some(Happening::TurnEnded),
        "SessionEnd" => Some(Happening::SessionEnded),
        _ => None,
    })
}

fn background_end(notification: &str) -> Option<Happening> {
    let TaskNotification { task, exit_code, output_file } = TaskNotification::read(notification)?;
    let output = output_file.and_then(|it| tail(it.as_ref(), MAX_OUTPUT_BYTES).ok());
    let (id, output) = (task.into(), output.unwrap_or_default());
    Some(Happening::BackgroundEnded { id, exit_code, output })
}

fn call(event: &Event, work_tree: &Path) -> Option<ToolCall> {
    let mut call = event.call(work_tree).filter(|it| !DELEGATES.contains(&&*it.tool))?;
    let file = call.arguments["file_path"].as_str().unwrap_or_default().replace('\\', "/");
    if OWN_FOLDERS.iter().any(|own| file.contains(own)) {
        return None;
    }
    if call.tool == "Bash" {
        call.arguments = command(event, work_tree).unwrap_or(call.arguments);
    }
    Some(match event.text("error") {
        _ if event["is_interrupt"] == true => call.exit_code(INTERRUPTED),
        error if !error.trim().is_empty() => call.error(error),
        _ if event.name() == "PostToolUseFailure" => call.exit_code(1),
        _ => with_response(call, &event["tool_response"]),
    })
}

/// A command's arguments, with its folder from where the session began.
fn command(event: &Event, work_tree: &Path) -> Option<Value> {
    let began = env::var_os("CLAUDE_PROJECT_DIR").and_then(|it| fs::canonicalize(it).ok());
    let root = began.as_deref().filter(|it| it.starts_with(work_tree)).unwrap_or(work_tree);
    let (mut arguments, cwd) = (event["tool_input"].clone(), event.cwd()?.canonicalize().ok()?);
    name_claude_folder(&mut arguments, cwd.to_str()?, root.to_str()?);
    Some(arguments)
}

fn with_response(call: ToolCall, response: &Value) -> ToolCall {
    let Some(stdout) = response["stdout"].as_str() else {
        return match response {
            // Another host that loads these hooks tells how a call ended in its own way.
            _ if response.is_null()
                || call.arguments["command"].is_string() && !call.tool.starts_with("mcp__") =>
            {
                call.output(NO_RESULT)
            }
            // Only another server's tool can fail without Claude Code knowing.
            _ if !call.tool.starts_with("mcp__") => call,
            Value::String(text) => call.output(text),
            Value::Array(parts) => {
                call.output(parts.iter().filter_map(|it| it["text"].as_str()).collect::<String>())
            }
            other => call.output(other.to_string()),
        };
    };
    if response["interrupted"] == true {
        return call.exit_code(INTERRUPTED);
    } else if let Some(id) = response["backgroundTaskId"].as_str() {
        return call.id(id).output(NO_RESULT);
    }
    // Claude Code lets the exit 1 of `grep` or `diff` pass, and says what it meant.
    let code = i64::from(response["returnCodeInterpretation"].is_string());
    let stderr = response["stderr"].as_str().unwrap_or_default();
    call.exit_code(code).output(format!("{stdout}\n{stderr}").trim())
}
