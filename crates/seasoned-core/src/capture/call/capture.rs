//! Turns reported calls into captured ones. Every route to a lesson comes through here.

use std::{borrow::Cow, fmt, sync::Arc};

use seasoned_sanitize::{Sanitized, Sanitizer, derived};
use serde_json::Value;

use super::{
    captured::{Call, Status, step},
    result, status,
};
use crate::{
    capture::{
        action::{Action, Role},
        classify::{self, Classifier},
        pasted,
        personal::Names,
        shell::{self, Script},
        symptom::{self, ErrorShape, Failure},
        tools::{self, arguments::Reader},
        words::has_word,
    },
    model::{
        fix::StepKind,
        key::fingerprint,
        run::{Tool, ToolCall},
    },
};

const MAX_TOOL_CHARS: usize = 80;
/// A longer script keeps its failures, and this many actions from each end.
const END_ACTIONS: usize = 32;

/// What a caller adds to Seasoned's own tables. Each is consulted before the built-in one.
#[derive(Clone, Default)]
pub struct Tables {
    /// The arguments whose values are kept.
    pub keep_arguments: Vec<String>,
    /// Ways to tell that a call failed.
    pub classifiers: Vec<Arc<dyn Classifier>>,
    /// Tools' definitions.
    pub tools: Vec<Tool>,
    /// What tools do, by name.
    pub tool_roles: Vec<(String, Role)>,
    /// What commands do, by their first words.
    pub programs: Vec<(String, Role)>,
    /// Known errors.
    pub error_shapes: Vec<ErrorShape>,
}

/// Turns reported calls into [`Call`]s.
#[derive(Clone, Default)]
pub struct Capture {
    pub(super) sanitizer: Sanitizer,
    tables: Arc<Tables>,
    /// Goes into each digest of text that is not kept.
    salt: u64,
    /// One run's own.
    tools: Arc<[Tool]>,
    names: Names,
}

impl Capture {
    /// Keeps shells' commands, editors' paths, and the arguments that `tables` allow.
    pub fn new(sanitizer: Sanitizer, tables: Tables) -> Self {
        Self { sanitizer, tables: Arc::new(tables), ..Self::default() }
    }

    /// The same, for a run of `task` by an agent that has `tools`.
    #[must_use]
    pub fn for_run(&self, task: &str, tools: &[Tool]) -> Self {
        let task = &task[..task.floor_char_boundary(16 * 1024)];
        Self { tools: tools.into(), names: Names::of(task), ..self.clone() }
    }

    /// The same, for calls that are to wait on disk. Without `secret`, their digests cannot confirm
    /// a guess at a password or at another value that was not kept.
    #[must_use]
    pub fn salted(&self, secret: &str) -> Self {
        Self { salt: fingerprint(secret), ..self.clone() }
    }

    /// Adds `tools` to the run's, in place of any with their names.
    pub fn define(&mut self, tools: Vec<Tool>) {
        let others = self.tools.iter().filter(|it| tools.iter().all(|new| new.name != it.name));
        self.tools = others.cloned().collect::<Vec<_>>().into_iter().chain(tools).collect();
    }

    /// Gives a call that has neither an exit code nor an error the one that its output shows.
    pub fn classify(&self, call: &mut ToolCall) {
        if let Some(ending) = classify::ending(&self.tables.classifiers, call) {
            ending.apply_to(call);
        }
    }

    /// Reads an error that comes with no call, whole or as its one telling line.
    pub fn error(&self, text: &str) -> Option<Failure> {
        Failure::from_text(&self.sanitizer.text(&pasted::strip(text)), &self.tables.error_shapes)
    }

    /// Captures one call.
    pub fn call(&self, reported: &ToolCall) -> Call {
        let reported = self.prepared(reported);
        let tool = self.sanitizer.text(&reported.tool);
        let tool = derived(tool.split_whitespace().collect::<Vec<_>>().join(" "))
            .truncated(MAX_TOOL_CHARS);
        let arguments = tools::decoded(&reported.arguments);
        let (mut script, digest) = self.request(&tool, &arguments);
        let output = reported.output.as_deref().unwrap_or_default();
        let is_running = !reported.failed()
            && (result::is_still_running(output) || arguments["run_in_background"] == true);

        let read = |action: &Action, text: &str| self.failure(&tool, action, text);
        let mut statuses = status::of(&script, &reported, is_running, &read);
        let is_placed = script.apply_setups(|at| match statuses[at] {
            Status::Maybe => None,
            Status::Skipped | Status::Failed { .. } => Some(false),
            _ => Some(true),
        });
        for ((action, status), is_placed) in
            script.actions.iter_mut().zip(&mut statuses).zip(is_placed)
        {
            match status {
                Status::Failed { failure, .. } => failure.attribute_to(&step(&tool, action, "")),
                Status::Skipped | Status::AnsweredNo => {}
                _ if !is_placed => *status = Status::Maybe,
                _ if action.installs() && result::installed_nothing(output) => {
                    action.role = Role::Read
                }
                _ => {}
            }
        }
        let actions = shortened(script.actions.into_iter().zip(statuses).collect());
        let runs_program =
            || actions.iter().any(|(it, _)| it.kind == StepKind::Command && it.role > Role::Setup);
        let is_clean =
            actions.iter().all(|(_, status)| matches!(status, Status::Proven | Status::Reported));
        Call {
            notices: match is_clean && runs_program() {
                true => symptom::notices(&result::ends(output), |line| self.sanitizer.text(line)),
                false => Vec::new(),
            },
            has_error: reported.failed(),
            is_pending: is_running
                || !reported.failed() && classify::is_json_pending(output)
                || actions.last().is_some_and(|(it, _)| it.is_in_background()),
            is_check: false,
            is_carried: false,
            started_ms: reported.started_at.map(|at| at.as_microsecond() as f64 / 1e3),
            duration_ms: reported.duration_ms,
            tool,
            actions,
            digest,
        }
    }

    /// A check that ran `command` and passed, which counts as that command's own success.
    pub fn passed_check(&self, command: &str) -> Call {
        Call { is_check: true, ..self.call(&ToolCall::shell(command).exit_code(0)) }
    }

    /// Classified, and without any hint that was echoed into its result.
    fn prepared<'a>(&self, reported: &'a ToolCall) -> Cow<'a, ToolCall> {
        let mut call = Cow::Borrowed(reported);
        if let Some(Cow::Owned(output)) = reported.output.as_deref().map(pasted::strip) {
            call.to_mut().output = Some(output);
        }
        if let Some(Cow::Owned(error)) = reported.error.as_deref().map(pasted::strip) {
            call.to_mut().error = Some(error);
        }
        if let Some(ending) = classify::ending(&self.tables.classifiers, &call) {
            ending.apply_to(call.to_mut());
        }
        call
    }

    /// The JSON Schema of `tool`'s arguments, or null, and whether it only reads.
    fn definition(&self, tool: &str) -> (&Value, Option<bool>) {
        let all = || self.tables.tools.iter().chain(&*self.tools).filter(|it| it.name == tool);
        let parameters = all().map(|it| &it.parameters).find(|it| !it.is_null());
        (parameters.unwrap_or(&Value::Null), all().find_map(|it| it.read_only))
    }

    /// What the call does, and a digest of all that decides how.
    fn request(&self, tool: &str, arguments: &Value) -> (Script, u64) {
        let given_role =
            self.tables.tool_roles.iter().find(|(name, _)| name == tool).map(|it| it.1);
        let (parameters, read_only) = self.definition(tool);
        let is_editor = given_role.map_or(tools::is_editor(tool), |role| role == Role::Edit);
        // A `command` that is one of a few words chooses what an API does, and runs nothing.
        let is_shell =
            given_role.is_none() && parameters["properties"]["command"].get("enum").is_none();
        if is_editor && arguments["command"] != "view" {
            return (self.edits(tools::edited_files(arguments)), 0);
        } else if let Some(command) = tools::command_in(tool, arguments).filter(|_| is_shell) {
            let line = match tools::folder_in(arguments) {
                Some(folder) => format!("cd {}\n{command}", shell::join(&[folder])),
                None => command,
            };
            let (clean, settings) = (self.sanitizer.text(&line), tools::settings_in(arguments));
            // A check may be captured in another session, and must still equal the agent's call.
            let is_all_kept =
                *clean == line && !line.contains("<<") && settings.iter().all(Option::is_none);
            let salt = if is_all_kept { 0 } else { self.salt };
            return (self.command(&clean), fingerprint((salt, line.trim(), settings)));
        }
        let role = match (given_role, read_only, tools::role_of_tool(tool)) {
            _ if is_editor => Role::Read,
            (Some(role), ..) => role,
            (_, Some(true), guess) if guess > Role::Test => Role::Read,
            (_, Some(false), Role::Read) => Role::Change,
            (.., guess) => guess,
        };

        let reader = Reader {
            sanitizer: &self.sanitizer,
            salt: self.salt,
            keep: &self.tables.keep_arguments,
            tool,
            parameters,
        };
        let action = reader.action(role, arguments);
        let digest = action.as_ref().map_or(0, |it| it.key);
        (Script::of(Vec::from_iter(action)), digest)
    }

    pub(super) fn command(&self, command: &Sanitized) -> Script {
        if command.contains("*** Begin Patch") && command.contains("*** End Patch") {
            return self.edits(tools::patched_files(command));
        } else if shell::is_prose(command) {
            return Script::default();
        }
        let mut script = shell::read(&self.names.mask(command));
        for action in script.actions.iter_mut().filter(|it| it.kind == StepKind::Command) {
            let is_it = |(start, _): &&(String, Role)| {
                let mut words = action.text.split(' ').skip_while(|word| word.contains('='));
                action.name == *start || start.split(' ').all(|word| words.next() == Some(word))
            };
            action.role = self
                .tables
                .programs
                .iter()
                .filter(is_it)
                .min_by_key(|it| std::cmp::Reverse(it.0.len()))
                .map_or(action.role, |it| it.1);
        }
        script
    }

    fn edits(&self, files: Vec<&str>) -> Script {
        Script::of(files.into_iter().map(|file| Action::edit(&self.sanitizer.text(file))).collect())
    }

    /// Reads the failure of `action` from its part of the output.
    fn failure(&self, tool: &Sanitized, action: &Action, text: &str) -> Failure {
        let (text, shapes) = (self.sanitizer.text(text), &self.tables.error_shapes);
        match action.kind {
            StepKind::Call => {
                // The words of a tool's definition are its author's, and no customer's.
                let known = self.tables.tools.iter().chain(&*self.tools);
                let names: Vec<_> =
                    known.map(|it| it.name.as_str()).chain([tool.as_str()]).collect();
                let own = self.definition(tool).0.to_string();
                Failure::of_tool(&text, shapes, |word| {
                    names.contains(&word) || has_word(&own, word)
                })
            }
            // After its first line, an editor quotes the file.
            StepKind::Edit if tools::is_editor(tool) => {
                Failure::read(text.trim_start().lines().next().unwrap_or_default(), shapes)
            }
            // The rest of what a read prints is a file's text.
            _ if action.role == Role::Read => Failure::read(&text, shapes).without_runner_up(),
            _ => Failure::read(&text, shapes),
        }
    }
}

fn shortened(mut actions: Vec<(Action, Status)>) -> Vec<(Action, Status)> {
    actions.retain(|(action, _)| action.role != Role::Idle);
    let (middle, mut places) = (END_ACTIONS..actions.len().saturating_sub(END_ACTIONS), 0..);
    actions.retain(|(_, status)| {
        places.next().is_some_and(|at| !middle.contains(&at)) || status.failure().is_some()
    });
    actions
}

impl fmt::Debug for Capture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Capture").field("sanitizer", &self.sanitizer).finish_non_exhaustive()
    }
}
