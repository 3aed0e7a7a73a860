//! Gemini CLI's events.

use std::path::Path;

use seasoned::ToolCall;
use seasoned_core::capture::call::NO_RESULT;
use seasoned_traces::hosts::{CommandEnding, GeminiCommand, gemini_result};
use serde_json::Value;

use super::{Subscription, on, verifying};
use crate::hook::event::{Event, Happening, INTERRUPTED};

const DELEGATE: &str = "invoke_agent";

pub(super) const EVENTS: &[Subscription] = &[
    on("BeforeAgent"),
    Subscription { matcher: Some(DELEGATE), ..on("BeforeTool") },
    on("AfterTool"),
    verifying("AfterAgent"),
    // An automatic one is announced before every request, whether or not it follows.
    Subscription { matcher: Some("manual"), ..on("PreCompress") },
    on("SessionEnd"),
];

pub(super) fn read(event: &Event, work_tree: &Path) -> Option<Happening> {
    // A subagent's calls look like its parent's. Only the call that runs it tells them apart.
    let is_delegate = event.text("tool_name") == DELEGATE;
    match event.name() {
        "BeforeAgent" => event.prompt("prompt_id"),
        "BeforeTool" if is_delegate => Some(Happening::Delegating),
        "AfterTool" if is_delegate => Some(Happening::BackFromSubagent),
        "AfterTool" => event
            .call(work_tree)
            .map(|it| Happening::call(with_response(it, &event["tool_response"]))),
        "PreCompress" if event.text("trigger") == "manual" => Some(Happening::ContextLost),
        "AfterAgent" => Some(Happening::TurnEnded),
        "SessionEnd" => Some(Happening::SessionEnded),
        _ => None,
    }
}

fn with_response(mut call: ToolCall, response: &Value) -> ToolCall {
    let text = match &response["llmContent"] {
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().filter_map(|it| it["text"].as_str()).collect(),
        _ => return call.output(NO_RESULT),
    };
    let text = gemini_result(&text);
    if let Some(error) = response["error"]["message"].as_str() {
        return call.error(error);
    } else if call.tool != "run_shell_command" {
        // What a read shows is a file's text, and says nothing of how the call ended.
        return if call.tool.starts_with("mcp_") { call.output(text) } else { call };
    }
    if let Some(arguments) = call.arguments.as_object_mut()
        && let Some(folder) = arguments.shift_remove("dir_path")
    {
        arguments.insert("workdir".into(), folder);
    }
    let GeminiCommand { printed, ending } = GeminiCommand::read(text);
    let code = match ending {
        CommandEnding::Exit(code) => code,
        CommandEnding::Signal(_) => INTERRUPTED,
        CommandEnding::Unstated => 0,
        CommandEnding::Unknown => return call.output(NO_RESULT),
    };
    call.exit_code(code).output(printed)
}
