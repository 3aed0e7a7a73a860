//! Tells what the user asked from what a harness says in the user's name.

pub use seasoned_core::capture::text::is_reply;
use seasoned_core::{capture::text::without_private, model::key::Digest};
use serde_json::Value;

/// Elements that a harness adds to a message, or sends as one.
const INJECTED: &[&str] = &[
    "system-reminder",
    "ide_selection",
    "ide_opened_file",
    "ide_diagnostics",
    "command-name",
    "command-message",
    "command-args",
    "local-command-stdout",
    "local-command-stderr",
    "local-command-caveat",
    "bash-input",
    "bash-stdout",
    "bash-stderr",
    "bash-notification",
    "task-notification",
    "teammate-message",
    "user-memory-input",
    "user-prompt-submit-hook",
    "session-start-hook",
    "environment_context",
    "user_instructions",
    "user_shell_command",
    "user_action",
    "turn_aborted",
    "subagent_notification",
    "skill",
    "uploaded_files",
    "hook_prompt",
    "goal_context",
    "codex_internal_context",
    "recommended_plugins",
    "session_context",
    "loaded_context",
    "hook_context",
    "state_snapshot",
];

/// How a message that is all a harness's begins.
const HARNESS_OPENINGS: &[&str] = &[
    "[Request interrupted",
    "Caveat: The messages below",
    "This session is being continued from",
    "Stop hook feedback:",
    "# AGENTS.md instructions",
    "Another language model started to solve",
    "Warning: apply_patch was requested",
    "Here are the answers the other agent provided",
    "Please continue working on the task on whatever approach",
    "Please always provide EXACTLY ONE action",
    "###STOP###",
    "[SYSTEM NOTIFICATION",
    "<task-notification>",
    "<bash-notification>",
    "System: Potential loop detected",
    "Background execution update:",
    "I ran the following shell command:\n```sh",
];

/// What a harness's prompt has before and after the task.
const TEMPLATES: &[(&str, &str)] = &[
    ("\nTask Description:\n", "\nCurrent terminal state:"),
    ("Please solve this issue: ", "\nYou can execute bash commands"),
    ("<pr_description>", "</pr_description>"),
    ("<issue_description>", "</issue_description>"),
    ("\nISSUE:\n", "\nINSTRUCTIONS:"),
    ("User steering update:\n<user_input>", "</user_input>"),
    ("User hints:\n<user_input>\n- ", "</user_input>"),
];
const AFTER_EDITOR_CONTEXT: &str = "## My request for Codex:";
const BEFORE_ATTACHED_FILES: &str = "--- Content from referenced files ---";

/// The user's own words in a message, if it has any that are not private.
pub fn of(message: &str) -> Option<String> {
    task(&own_words(message)?)
}

/// A message without what the harness added, unless all of it is the harness's.
pub(crate) fn own_words(message: &str) -> Option<String> {
    let mut text = message.to_owned();
    if text.contains("</") {
        text = INJECTED.iter().fold(text, |text, tag| without_element(text, tag));
    }
    text.truncate(text.find(BEFORE_ATTACHED_FILES).unwrap_or(text.len()));
    let last = text.rsplit(AFTER_EDITOR_CONTEXT).next().unwrap_or_default();
    let is_harnesses =
        |text: &str| HARNESS_OPENINGS.iter().any(|opening| text.trim_start().starts_with(opening));
    (!is_harnesses(message) && !is_harnesses(last)).then_some(text)
}

/// What a user's own words ask for.
pub(crate) fn task(words: &str) -> Option<String> {
    let text = without_private(words);
    let text = text.rsplit(AFTER_EDITOR_CONTEXT).next().unwrap_or_default().trim();
    let task = TEMPLATES.iter().find_map(|(before, after)| between(text, before, after));
    Some(task.unwrap_or(text).trim().to_owned()).filter(|task| !task.is_empty())
}

/// The `run_id` that the hooks give a turn, so that a harvest can tell that they have stored it.
pub fn turn_name(session: &str, request: &str) -> String {
    format!("turn-{:.20}", Digest::of([session, request]))
}

/// A slash command as the user typed it.
pub(crate) fn slash_command(message: &str) -> Option<String> {
    let name = between(message, "<command-name>", "</command-name>")?;
    let arguments = between(message, "<command-args>", "</command-args>").unwrap_or_default();
    Some(format!("{name} {arguments}").trim().to_owned())
}

/// The text after the first `before`, up to the next `after`.
pub fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

fn without_element(text: String, tag: &str) -> String {
    let (open, close) = (format!("<{tag}"), format!("</{tag}>"));
    let (mut kept, mut rest) = (String::new(), text.as_str());
    while let Some((before, inside)) = rest.split_once(&open)
        && let Some((_, after)) = inside.split_once(&close)
    {
        kept.push_str(before);
        rest = after;
    }
    kept + rest
}

/// `arguments` with paths from the session's `root`, which mean the same in another checkout.
pub fn relative(mut arguments: Value, root: Option<&str>) -> Value {
    let Some(root) = root.filter(|root| root.len() > 1) else { return arguments };
    let in_patch = |patch: &str| patch.replace(&format!(" File: {root}/"), " File: ");
    if let Value::String(patch) = &mut arguments {
        *patch = in_patch(patch);
    }
    for (name, value) in arguments.as_object_mut().into_iter().flatten() {
        let Value::String(text) = value else { continue };
        let rest = match name.as_str() {
            "file_path" | "notebook_path" => {
                text.strip_prefix(root).and_then(|rest| rest.strip_prefix(['/', '\\']))
            }
            "command" | "cmd" => text.strip_prefix(&format!("cd {root} && ")),
            _ => None,
        };
        if let Some(rest) = rest {
            *text = rest.to_owned();
        }
    }
    arguments
}
