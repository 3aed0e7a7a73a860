//! Tells shells, editors and other tools apart, and keeps what may be kept of their arguments.

use std::borrow::Cow;

use serde_json::Value;

use super::{Capture, sql};
use crate::{
    capture::{
        act::{Act, Argument, Role},
        shell::{self, heredoc},
        words::is_among,
    },
    model::{fix::StepKind, key::fingerprint, run::ToolCall},
};

/// Tools whose arguments may be the bare command. Any tool with a `command` is a shell too.
const SHELLS: &str =
    "bash sh shell terminal exec execcommand runcommand localshell runshellcommand";
const COMMAND_ARGUMENTS: &[&str] = &["command", "cmd"];
/// Arguments that change what a command does, and are not kept.
const SETTINGS: &[&str] = &[
    "workdir",
    "cwd",
    "directory",
    "env",
    "timeout",
    "timeout_ms",
    "with_escalated_permissions",
    "sandbox_permissions",
    "dangerouslyDisableSandbox",
];

const EDITORS: &str = "edit write multiedit notebookedit strreplace strreplaceeditor strreplacebasededittool \
    texteditor fileeditor applypatch applydiff writefile editfile createfile writetofile replaceinfile \
    searchreplace replace appendfile";
const PATH_ARGUMENTS: &[&str] =
    &["file_path", "path", "filePath", "filename", "file", "target_file", "notebook_path"];
/// Where Claude Code keeps its plans, which are no part of the work.
const PLANS: &str = "/.claude/plans/";
const PATCH_HEADERS: &[&str] =
    &["*** Update File: ", "*** Add File: ", "*** Delete File: ", "+++ b/"];

/// Other tools' roles, by whole name and then by any word of the name. The rest may change state.
const ROLES_BY_NAME: &[(Role, &str)] = &[
    (
        Role::Idle,
        "think todowrite todoread updateplan exitplanmode enterplanmode askuserquestion toolsearch taskcreate taskupdate skill killshell killbash marktaskcomplete tasktracker finish submit finalanswer attemptcompletion",
    ),
    (Role::Look, "bashoutput taskoutput"),
    (Role::Unseen, "task agent spawnagent writestdin"),
];
const ROLES_BY_WORD: &[(Role, &str)] = &[
    (Role::Change, "create update delete set add remove write send cancel install replace"),
    (
        Role::Look,
        "get list ls read view cat show describe search find grep glob fetch lookup calculate query status",
    ),
    (Role::Test, "test tests lint check verify"),
    (Role::Build, "build compile"),
];

/// How many of a call's arguments are compared.
const MAX_ARGUMENTS: usize = 64;

/// What a call's arguments say that it does.
pub(super) struct Request {
    pub acts: Vec<Act>,
    /// Of everything that decides how the call runs, kept or not.
    pub digest: u64,
}

/// OpenAI's format holds the arguments as JSON text.
pub(super) fn decoded(arguments: &Value) -> Cow<'_, Value> {
    let json = arguments.as_str().filter(|text| text.starts_with('{'));
    json.and_then(|text| serde_json::from_str(text).ok())
        .map_or(Cow::Borrowed(arguments), Cow::Owned)
}

pub(super) fn is_editor(tool: &str) -> bool {
    is_among(&plain_name(tool), EDITORS)
}

/// What a tool other than a shell or an editor does, by its name.
pub(crate) fn role_of_tool(tool: &str) -> Role {
    let name = plain_name(tool);
    let by_name = ROLES_BY_NAME.iter().find(|(_, names)| is_among(&name, names));
    let words = words_of_name(own_name(tool));
    let by_word = || {
        words.iter().find_map(|word| ROLES_BY_WORD.iter().find(|(_, known)| is_among(word, known)))
    };
    by_name.or_else(by_word).map_or(Role::Run, |(role, _)| *role)
}

/// MCP servers' tools come as `mcp__server__tool`.
fn own_name(tool: &str) -> &str {
    let name = tool.rsplit("__").next().unwrap_or(tool);
    name.rsplit('.').next().unwrap_or(name)
}

fn plain_name(tool: &str) -> String {
    own_name(tool).replace(['_', '-'], "").to_lowercase()
}

/// The command line that a call runs, unsanitized, if its tool is a shell.
pub fn command_of(call: &ToolCall) -> Option<String> {
    let name = Some(plain_name(&call.tool)).filter(|name| !is_among(name, EDITORS))?;
    command_in(&name, &decoded(&call.arguments))
}

fn command_in(plain_name: &str, arguments: &Value) -> Option<String> {
    let bare = Some(arguments).filter(|_| is_among(plain_name, SHELLS));
    let named = COMMAND_ARGUMENTS.iter().filter_map(|name| arguments.get(name));
    named.chain(bare).find_map(command_line)
}

impl Capture {
    pub(super) fn request(&self, tool: &str, arguments: &Value) -> Request {
        let name = plain_name(tool);
        if is_among(&name, EDITORS) && arguments["command"] == "view" {
            let acts = self.other(tool, Role::Look, arguments).into_iter().collect();
            return Request { acts, digest: fingerprint(arguments) };
        }
        if is_among(&name, EDITORS) {
            return Request { acts: self.edits(arguments), digest: 0 };
        }
        if let Some(command) = command_in(&name, arguments) {
            let settings: Vec<_> = SETTINGS.iter().map(|name| arguments.get(name)).collect();
            return Request {
                acts: self.command(&command),
                digest: fingerprint((command.trim(), settings)),
            };
        }
        let role = role_of_tool(tool);
        Request {
            acts: self.other(tool, role, arguments).into_iter().collect(),
            digest: fingerprint(arguments),
        }
    }

    pub(super) fn command(&self, command: &str) -> Vec<Act> {
        if command.contains("*** Begin Patch") && command.contains("*** End Patch") {
            return self.patched_files(command);
        }
        let (script, inputs) = heredoc::split(command);
        if shell::is_prose(&script) {
            return Vec::new();
        }
        shell::acts(&self.sanitizer.text(&script), &inputs)
    }

    fn edits(&self, arguments: &Value) -> Vec<Act> {
        match PATH_ARGUMENTS.iter().find_map(|name| arguments[name].as_str()) {
            Some(path) => {
                let edit = Act::edit(&self.sanitizer.text(path));
                vec![if path.contains(PLANS) { Act { role: Role::Idle, ..edit } } else { edit }]
            }
            None => {
                let patch = [arguments, &arguments["input"], &arguments["patch"]]
                    .into_iter()
                    .find_map(Value::as_str);
                self.patched_files(patch.unwrap_or_default())
            }
        }
    }

    fn patched_files(&self, patch: &str) -> Vec<Act> {
        let files = patch
            .lines()
            .filter_map(|line| PATCH_HEADERS.iter().find_map(|header| line.strip_prefix(header)));
        let edits: Vec<_> = files.map(|file| Act::edit(&self.sanitizer.text(file))).collect();
        if edits.is_empty() { vec![Act::edit("")] } else { edits }
    }

    /// `None` for prose sent as a query.
    fn other(&self, tool: &str, role: Role, arguments: &Value) -> Option<Act> {
        let fields = || arguments.as_object().into_iter().flatten();
        let is_kept = |name: &String| self.keep_arguments.contains(name);
        let kept: Vec<_> = fields()
            .filter(|(name, _)| is_kept(name))
            .map(|(name, value)| (name, self.sanitizer.json(name, value)))
            .collect();
        let text = match &kept[..] {
            [(name, value)] if is_among(name, sql::ARGUMENTS) => sql::without_comments(value),
            _ => kept
                .iter()
                .map(|(name, value)| format!("{name}={value}"))
                .collect::<Vec<_>>()
                .join(" "),
        };
        // A statement tells its own role, whether or not it is kept.
        let statement = fields()
            .find(|(name, _)| is_among(name, sql::ARGUMENTS))
            .and_then(|(_, value)| value.as_str());
        let role_of_statement = statement.and_then(sql::role);
        if role_of_statement.is_none()
            && tool.to_lowercase().contains("sql")
            && statement.is_some_and(shell::is_prose)
        {
            return None;
        }
        let mut act = Act::new(
            StepKind::Call,
            role_of_statement.unwrap_or(role),
            text.split_whitespace().collect::<Vec<_>>().join(" "),
        );
        act.name = tool.to_owned();
        act.key = fingerprint((tool, arguments));
        let argument = |(name, value): (&String, &Value)| Argument {
            name: self.sanitizer.text(name).truncated(40).split_whitespace().collect(),
            digest: fingerprint(value),
            is_kept: is_kept(name),
        };
        act.arguments = fields().take(MAX_ARGUMENTS).map(argument).collect();
        Some(act)
    }

    /// An error's `line` without the values of unkept arguments, which errors like to repeat.
    pub(super) fn without_unkept(&self, line: String, arguments: &Value) -> String {
        let unkept = arguments
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| !self.keep_arguments.contains(name));
        let mut pending: Vec<_> = unkept.map(|(_, value)| value).collect();
        let mut values = Vec::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::String(text) => {
                    // A statement's values are its quoted literals.
                    let candidates = text.split('\'').skip(1).step_by(2).chain([text.as_str()]);
                    values
                        .extend(candidates.filter(|value| value.len() > 2 && line.contains(value)));
                }
                Value::Array(items) => pending.extend(items),
                Value::Object(fields) => pending.extend(fields.values()),
                _ => {}
            }
        }
        values.sort_by_key(|value| (std::cmp::Reverse(value.len()), *value));
        values.dedup();
        values.into_iter().fold(line, |line, value| mask_word(&line, value))
    }
}

fn mask_word(text: &str, word: &str) -> String {
    let (mut masked, mut from) = (String::new(), 0);
    for (at, _) in text.match_indices(word) {
        let end = at + word.len();
        if !text[..at].ends_with(char::is_alphanumeric)
            && !text[end..].starts_with(char::is_alphanumeric)
        {
            masked.extend([&text[from..at], "<id>"]);
            from = end;
        }
    }
    masked + &text[from..]
}

fn command_line(command: &Value) -> Option<String> {
    match command {
        Value::String(line) => Some(line.clone()),
        Value::Array(words) => {
            Some(shell::join(&words.iter().filter_map(Value::as_str).collect::<Vec<_>>()))
        }
        _ => None,
    }
}

/// `WebFetch` and `web_fetch` are both `web`, `fetch`.
fn words_of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && name.contains(char::is_lowercase) {
            spaced.push('_');
        }
        spaced.extend(c.to_lowercase());
    }
    spaced.split(['_', '-']).map(str::to_owned).collect()
}
