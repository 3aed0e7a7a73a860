//! Tells shells, editors and other tools apart.

pub(super) mod arguments;
pub(crate) mod form;
mod schema;
pub(crate) mod sql;

use std::borrow::Cow;

use serde_json::Value;

use crate::{
    capture::{
        action::Role,
        shell,
        words::{is_among, parts_of_name},
    },
    model::run::ToolCall,
};

/// Tools whose arguments may be the bare command. Any tool with a `command` is a shell too.
const SHELLS: &str =
    "bash sh shell terminal exec execcommand runcommand localshell runshellcommand";
const COMMAND_ARGUMENTS: &[&str] = &["command", "cmd"];
const FOLDER_ARGUMENTS: &[&str] = &["workdir", "cwd", "directory", "dir_path"];
/// Arguments that change what a command does, and are not kept.
const SETTINGS: &[&str] = &[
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
        "think todowrite todoread updateplan exitplanmode enterplanmode askuserquestion toolsearch taskcreate taskupdate skill killshell killbash marktaskcomplete tasktracker finish submit finalanswer attemptcompletion tasklist taskget taskstop sendmessage schedulewakeup croncreate cronlist crondelete writetodos updatetopic requestuserinput wait sleep askuser activateskill completetask savememory trackercreatetask trackerupdatetask trackeradddependency trackervisualize creategoal updategoal closeagent requestpermissions toolsuggest structuredoutput reportfindings pushnotification sendusermessage proposeskills proposegoal refreshmcptools",
    ),
    (Role::Read, "bashoutput taskoutput lsp"),
    (Role::Delegate, "task agent spawnagent invokeagent writestdin"),
];
const ROLES_BY_WORD: &[(Role, &str)] = &[
    (Role::Change, "create update delete set add remove write send cancel install replace"),
    (
        Role::Read,
        "get list ls read view cat show describe search find grep glob fetch lookup calculate query status",
    ),
    (Role::Test, "test tests lint check verify"),
    (Role::Build, "build compile"),
];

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
    let words = parts_of_name(own_name(tool));
    let by_word = || {
        words.iter().find_map(|word| ROLES_BY_WORD.iter().find(|(_, known)| is_among(word, known)))
    };
    // Seasoned's own MCP tools are no part of the work.
    let is_ours = tool.to_lowercase().contains("seasoned");
    if is_ours { Role::Idle } else { by_name.or_else(by_word).map_or(Role::Run, |(role, _)| *role) }
}

/// MCP servers' tools come as `mcp__server__tool`.
pub(crate) fn own_name(tool: &str) -> &str {
    let name = tool.rsplit("__").next().unwrap_or(tool);
    name.rsplit('.').next().unwrap_or(name)
}

fn plain_name(tool: &str) -> String {
    own_name(tool).replace(['_', '-'], "").to_lowercase()
}

/// The command line that a call runs, unsanitized, if its tool is a shell.
pub fn command_of(call: &ToolCall) -> Option<String> {
    command_in(&call.tool, &decoded(&call.arguments))
}

pub(super) fn command_in(tool: &str, arguments: &Value) -> Option<String> {
    let name = Some(plain_name(tool)).filter(|name| !is_among(name, EDITORS))?;
    let bare = Some(arguments).filter(|_| is_among(&name, SHELLS));
    let named = COMMAND_ARGUMENTS.iter().filter_map(|name| arguments.get(name));
    named.chain(bare).find_map(|command| match command {
        Value::String(line) => Some(line.clone()),
        Value::Array(words) => {
            Some(shell::join(&words.iter().filter_map(Value::as_str).collect::<Vec<_>>()))
        }
        _ => None,
    })
}

/// The folder of the project's in which a shell tool was told to start. An absolute path is the
/// project's own root, as a rule, and differs from one checkout to the next.
pub(super) fn folder_in(arguments: &Value) -> Option<&str> {
    let folder = FOLDER_ARGUMENTS.iter().find_map(|name| arguments[name].as_str());
    folder.filter(|it| !it.starts_with(['/', '~']) && !it.contains(':') && !matches!(*it, "" | "."))
}

/// All that decides how a shell tool runs its command.
pub(super) fn settings_in(arguments: &Value) -> Vec<Option<&Value>> {
    FOLDER_ARGUMENTS.iter().chain(SETTINGS).map(|name| arguments.get(name)).collect()
}

/// The files that an editor's call changes, unsanitized. One that is not known is empty.
pub(super) fn edited_files(arguments: &Value) -> Vec<&str> {
    match PATH_ARGUMENTS.iter().find_map(|name| arguments[name].as_str()) {
        Some(path) if path.contains(PLANS) => Vec::new(),
        Some(path) => vec![path],
        None => {
            let holders =
                [arguments, &arguments["input"], &arguments["patch"], &arguments["command"]];
            patched_files(holders.into_iter().find_map(Value::as_str).unwrap_or_default())
        }
    }
}

pub(super) fn patched_files(patch: &str) -> Vec<&str> {
    let file = |line| PATCH_HEADERS.iter().find_map(|header| str::strip_prefix(line, header));
    let files: Vec<_> = patch.lines().filter_map(file).collect();
    if files.is_empty() { vec![""] } else { files }
}
