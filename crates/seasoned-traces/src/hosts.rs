//! Text that coding agents write both in their transcripts and in their hooks' events.

use std::collections::HashMap;

use serde_json::Value;

use crate::request::between;

/// The lines that follow a command's output in Gemini CLI.
const FOOTER: &[&str] = &["Process Group PGID", "Background PIDs", "Signal", "Exit Code"];

/// The result of Gemini CLI's `run_shell_command`.
#[derive(Debug)]
pub struct GeminiCommand<'a> {
    /// What the command printed, or else all of the result.
    pub printed: &'a str,
    /// How it ended.
    pub ending: CommandEnding,
}

/// How a command ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommandEnding {
    /// With an exit code that the result states.
    Exit(i64),
    /// By a signal, which the result may give by name instead of by number.
    Signal(Option<i64>),
    /// With no code stated, which is how 0 is told.
    Unstated,
    /// It was cancelled or moved to the background, or its result was replaced by a summary.
    Unknown,
}

impl<'a> GeminiCommand<'a> {
    /// Reads a [`gemini_result`].
    pub fn read(result: &'a str) -> Self {
        let (mut rest, mut footer) = (result, HashMap::new());
        while let Some((before, line)) = rest.rsplit_once('\n')
            && let Some((name, value)) = line.split_once(": ")
            && FOOTER.contains(&name)
            && !footer.contains_key(name)
        {
            footer.insert(name, value);
            rest = before;
        }
        // Older versions repeat the command first, and have every line, with "(none)" for no value.
        let printed = match rest.split_once("\nOutput: ") {
            Some((_, printed)) if rest.starts_with("Command: ") => Some(printed),
            _ => rest.strip_prefix("Output:"),
        };
        let signal = footer.get("Signal").filter(|it| !matches!(**it, "(none)" | "0"));
        let ending = match (signal, footer.get("Exit Code")) {
            // It was cancelled, or is in the background.
            _ if printed.is_none() && result.starts_with("Command ") => CommandEnding::Unknown,
            (Some(signal), _) => CommandEnding::Signal(signal.parse().ok()),
            (None, Some(code)) => CommandEnding::Exit(code.parse().unwrap_or(1)),
            _ if printed.is_some() || !footer.is_empty() => CommandEnding::Unstated,
            _ => CommandEnding::Unknown,
        };
        let printed = printed.unwrap_or(rest).trim_end_matches("\nError: (none)").trim();
        Self { printed: printed.trim_start_matches("(empty)"), ending }
    }
}

/// A result of any of Gemini CLI's tools, without its fence, and without what hooks added to it.
pub fn gemini_result(result: &str) -> &str {
    let has_context = result.trim_end().ends_with("</hook_context>");
    let added = result.rfind("<hook_context>").filter(|_| has_context);
    let result = result[..added.unwrap_or(result.len())].trim();
    let inner = result.strip_prefix("<untrusted_context>");
    inner.and_then(|it| it.strip_suffix("</untrusted_context>")).map_or(result, str::trim)
}

/// Claude Code's `<task-notification>` that a background command has ended.
#[derive(Debug)]
pub struct TaskNotification<'a> {
    /// The task's id.
    pub task: &'a str,
    /// The command's exit code.
    pub exit_code: i64,
    /// The file that holds what it printed.
    pub output_file: Option<&'a str>,
}

impl<'a> TaskNotification<'a> {
    /// `None` if the task was stopped, or was no command.
    pub fn read(notice: &'a str) -> Option<Self> {
        // The summary quotes the command first.
        let stated = element(notice, "summary").and_then(|it| it.rsplit_once("exit code "));
        let stated = stated.and_then(|(_, code)| code.trim_end_matches([')', '.']).parse().ok());
        let exit_code = match element(notice, "status") {
            Some("failed") => stated.unwrap_or(1),
            Some("completed") | None => stated?,
            Some(_) => return None,
        };
        let task = element(notice, "task-id").or(element(notice, "shell-id"))?;
        Some(Self { task, exit_code, output_file: element(notice, "output-file") })
    }
}

/// Names the folder that a command of Claude Code's ran in, from the session's `root`, so that it
/// means the same in another session. That is where a leading `cd` with a full path goes. With no
/// `cd` it is `cwd`, since the shell stays where an earlier call left it.
pub fn name_claude_folder(arguments: &mut Value, cwd: &str, root: &str) {
    let Some(command) = arguments["command"].as_str() else { return };
    let mut words = command.split(|c: char| c.is_whitespace() || ";&|(".contains(c));
    let (path, rest) = match command.strip_prefix("cd ").and_then(|it| it.split_once(" && ")) {
        Some((path, rest)) => (path.trim_matches(['"', '\'']), rest),
        None if words.any(|word| matches!(word, "cd" | "pushd" | "popd")) => return,
        None => (cwd, command),
    };
    let (path, root) = (as_in_git_bash(path) + "/", as_in_git_bash(root) + "/");
    let is_plain = |it: &&str| it.chars().all(|c| c.is_alphanumeric() || "/._-@".contains(c));
    // A worktree is another checkout, and no part of the project.
    let folder = path.strip_prefix(&root).filter(is_plain).filter(|it| !it.contains("worktrees/"));
    if let Some(folder) = folder {
        arguments["command"] = rest.to_owned().into();
        if !folder.is_empty() {
            arguments["workdir"] = folder.trim_end_matches('/').into();
        }
    }
}

/// `/d/shop` for `D:\shop`. On Windows, a model writes either.
fn as_in_git_bash(path: &str) -> String {
    match path.split_once(':') {
        Some((drive, rest)) if drive.len() == 1 => {
            format!("/{}{}", drive.to_lowercase(), rest.replace('\\', "/"))
        }
        _ => path.into(),
    }
}

pub(crate) fn element<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    between(text, &format!("<{tag}>"), &format!("</{tag}>")).map(str::trim)
}
