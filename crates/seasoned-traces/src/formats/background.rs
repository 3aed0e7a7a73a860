//! Claude Code's background commands, whose ends and output are told in later events.

use std::collections::HashMap;

use serde_json::Value;

use super::word;
use crate::{
    conversation::Conversation,
    hosts::{TaskNotification, element},
};

/// What a result has before the id of the task that it leaves running.
const BEFORE_ID: &[&str] = &["background with ID: ", "background (ID: ", "by user with ID: "];

struct Command {
    call: String,
    printed: String,
    exit_code: Option<i64>,
}

/// By the ids of their tasks.
#[derive(Default)]
pub(super) struct Commands(HashMap<String, Command>);

impl Commands {
    /// Takes what a call returned, which may start a command or show how one stands.
    pub fn result(&mut self, id: &str, output: &str, about: &Value, to: &mut Conversation) {
        let Some(call) = to.issued(id) else { return };
        let header = &output[..output.floor_char_boundary(200)];
        let stated = || Some(leading_id(BEFORE_ID.iter().find_map(|it| header.split_once(it))?.1));
        let task = about["backgroundTaskId"].as_str().or_else(stated);
        if let Some(task) = task.filter(|_| !call.has_status) {
            call.is_in_background = true;
            let command = Command { call: id.into(), printed: String::new(), exit_code: None };
            self.0.insert(task.into(), command);
            return;
        } else if self.0.is_empty() || call.reported.failed() {
            return;
        }
        let arguments = &call.reported.arguments;
        if matches!(&*call.reported.tool, "TaskOutput" | "BashOutput") {
            let task =
                arguments["task_id"].as_str().unwrap_or(word(&arguments["bash_id"])).to_owned();
            let printed = ["output", "stdout", "stderr"].map(|tag| element(output, tag));
            let printed = printed.into_iter().flatten().collect::<Vec<_>>().join("\n");
            let code = element(output, "exit_code").and_then(|code| code.parse().ok());
            self.update(&task, &printed, code, to);
        } else if let Some(task) = output_file(arguments).filter(|it| self.0.contains_key(*it)) {
            let task = task.to_owned();
            let is_numbered = call.reported.tool == "Read";
            let lines = output.lines().map(|line| match line.split_once(['→', '\t']) {
                Some((_, line)) if is_numbered => line,
                _ => line,
            });
            // The error that it shows is the command's, and not its own.
            call.is_left_out = true;
            self.update(&task, &lines.collect::<Vec<_>>().join("\n"), None, to);
        }
    }

    /// Takes a `<task-notification>`.
    pub fn notified(&mut self, notice: &str, to: &mut Conversation) {
        if let Some(ended) = TaskNotification::read(notice) {
            self.update(ended.task, "", Some(ended.exit_code), to);
        }
    }

    fn update(&mut self, task: &str, printed: &str, code: Option<i64>, to: &mut Conversation) {
        let Some(command) = self.0.get_mut(task) else { return };
        command.printed.extend([printed, "\n"]);
        command.exit_code = code.or(command.exit_code);
        if let (Some(code), Some(call)) = (command.exit_code, to.issued(&command.call)) {
            // Its output may be read only after its end is known.
            call.has_status = false;
            to.exit(&command.call, command.printed.trim().to_owned(), code);
        }
    }
}

/// The task whose output a call does nothing but read.
fn output_file(arguments: &Value) -> Option<&str> {
    let only_reads = |line: &&str| {
        ["cat ", "tail "].iter().any(|it| line.starts_with(it)) && !line.contains([';', '&', '>'])
    };
    let text =
        arguments["file_path"].as_str().or(arguments["command"].as_str().filter(only_reads))?;
    text.split_once(".output")?.0.rsplit('/').next()
}

pub(super) fn leading_id(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).next().unwrap_or_default()
}
