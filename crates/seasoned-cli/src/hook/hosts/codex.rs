//! Codex's events. In code mode there is one for each call that a script makes.

use std::{path::Path, thread, time::Duration};

use seasoned::ToolCall;
use seasoned_core::capture::call::NO_RESULT;
use serde_json::Value;

use super::{Subscription, on, verifying};
use crate::hook::event::{Event, Happening, tail};

pub(super) const EVENTS: &[Subscription] = &[
    on("UserPromptSubmit"),
    on("PostToolUse"),
    on("SubagentStart"),
    verifying("Stop"),
    Subscription { matcher: Some("compact"), ..on("SessionStart") },
    // Codex warns of a longer one.
    Subscription { seconds: 3, ..on("SessionEnd") },
];

/// Codex writes its rollout in the background. Each try reads this many KiB of its end, after a wait
/// of this many milliseconds.
const TRIES: [(u64, u64); 5] = [(64, 0), (1024, 3), (1024, 15), (4096, 60), (16_384, 250)];

pub(super) fn read(event: &Event, work_tree: &Path) -> Option<Happening> {
    match event.name() {
        "UserPromptSubmit" => event.prompt("turn_id"),
        "PostToolUse" => call(event, work_tree).map(Happening::call),
        "SubagentStart" => Some(Happening::NewContext),
        "SessionStart" if event.text("source") == "compact" => Some(Happening::NewContext),
        "Stop" => Some(Happening::TurnEnded),
        "SessionEnd" => Some(Happening::SessionEnded),
        _ => None,
    }
}

fn call(event: &Event, work_tree: &Path) -> Option<ToolCall> {
    // A subagent's own calls come as events too.
    let mut call = event
        .call(work_tree)
        .filter(|it| !it.tool.starts_with("collaboration") && !it.tool.ends_with("_agent"))?;
    let output = match &event["tool_response"] {
        Value::Null => return Some(call.output(NO_RESULT)),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    if call.tool != "Bash" {
        return Some(call.output(output));
    }
    // A command's event has the folder that it ran in.
    let folder = event.cwd().and_then(|it| {
        Some(it.canonicalize().ok()?.strip_prefix(work_tree).ok()?.to_str()?.to_owned())
    });
    if let Some((folder, arguments)) =
        folder.filter(|it| !it.is_empty()).zip(call.arguments.as_object_mut())
    {
        arguments.insert("workdir".into(), folder.into());
    }
    Some(match exit_code(event.text("transcript_path").as_ref(), event.text("tool_use_id")) {
        Some(code) => call.exit_code(code).output(output),
        None => call.output(NO_RESULT),
    })
}

/// The event has a command's output alone. How it ended is in the rollout.
fn exit_code(rollout: &Path, id: &str) -> Option<i64> {
    let of_line = |line: &str| {
        let item = serde_json::from_str::<Value>(line).ok()?["payload"]["item"].take();
        item["exit_code"].as_i64().filter(|_| item["id"] == id)
    };
    for (kib, wait) in TRIES.into_iter().take_while(|_| !id.is_empty()) {
        thread::sleep(Duration::from_millis(wait));
        let end = tail(rollout, kib << 10).ok()?;
        if let Some(code) = end.lines().rev().filter(|line| line.contains(id)).find_map(of_line) {
            return Some(code);
        }
    }
    None
}
