//! Codex's code mode, in which the model calls tools from a script.
//!
//! A script's calls are known from the events that tell of their ends. Its source is read only for
//! calls that have no event, since those may have edited files too.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use serde_json::{Value, json};

use super::responses::UNKNOWN_TOOL;
use crate::{conversation::Conversation, request};

pub(super) const COMMAND: &str = "exec_command";
/// Each event is compared with this many of the calls that still await one.
const MAX_AWAITED: usize = 64;

static CALL: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\btools(?:\.(\w+)\s*\(|\[)"));
/// A command, or what is typed into one, if it is a plain string.
static TEXT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?:cmd|chars)["']?\s*:\s*(?:("(?:[^"\\]|\\.)*")|'([^'\\]*)'|`([^`$\\]*)`)\s*[,}]"#)
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// A call in a script's source.
struct Written {
    id: String,
    tool: String,
    command: Option<String>,
}

/// The scripts of one turn.
#[derive(Default)]
pub(super) struct Scripts {
    turn: usize,
    running: HashSet<String>,
    /// The calls of running scripts that have had no event.
    written: Vec<Written>,
    /// Those of scripts that have returned. They are in the turn, with no end.
    awaited: Vec<Written>,
    /// How many calls the source of the last script has.
    last_length: usize,
    events: usize,
}

impl Scripts {
    pub fn begin(&mut self, id: &str, source: String, conversation: &mut Conversation) {
        if !self.has_any(conversation) {
            *self = Self { turn: conversation.turns(), events: self.events, ..Self::default() };
        }
        let written = written(id, &source);
        if let Some(call) = conversation.call(id, "exec", source.into()) {
            call.is_wrapper = true;
            self.last_length = written.len();
            self.written.extend(written);
            self.running.insert(id.to_owned());
        }
    }

    pub fn has_any(&self, conversation: &Conversation) -> bool {
        self.turn == conversation.turns() && self.turn > 0
    }

    pub fn is_running(&self, id: &str) -> bool {
        self.running.contains(id)
    }

    /// A script has returned, or has yielded while its commands run on.
    pub fn end(&mut self, id: &str, output: &str, conversation: &mut Conversation) {
        self.running.remove(id);
        conversation.result(id, String::new(), Some(false));
        conversation.issued(id).into_iter().for_each(|script| script.is_left_out = true);
        if !self.running.is_empty() {
            return;
        }
        for call in self.written.drain(..) {
            let arguments = call.command.as_ref().map(|command| json!({ "cmd": command }));
            conversation.call(&call.id, &call.tool, arguments.unwrap_or_default());
            // What a script prints is one call's result only if it makes no other.
            if self.last_length == 1
                && let Some((header, printed)) = output.split_once("\nOutput:\n")
                && header.starts_with("Script completed")
                && !printed.contains("\"session_id\"")
            {
                conversation.result(&call.id, printed.trim_start().to_owned(), None);
            }
            self.awaited.push(call);
        }
        self.awaited.drain(..self.awaited.len().saturating_sub(MAX_AWAITED));
    }

    /// The id in the turn of a call whose end an event tells of. A script's call is added now.
    pub fn called(
        &mut self,
        id: &str,
        tool: &str,
        arguments: Value,
        conversation: &mut Conversation,
    ) -> String {
        if !self.has_any(conversation) || conversation.issued(id).is_some() {
            return id.to_owned();
        }
        let (command, name) = (arguments["cmd"].as_str(), tool.replace('-', "_"));
        let find = |calls: &[Written]| {
            let is_same = |it: &Written| it.tool == name && it.command.as_deref() == command;
            let may_be =
                |it: &Written| it.tool == UNKNOWN_TOOL || it.tool == name && it.command.is_none();
            calls.iter().position(is_same).or_else(|| calls.iter().position(may_be))
        };
        // Only a command outlives the script that started it.
        let may_be_late = tool == COMMAND || self.running.is_empty();
        if let Some(at) = find(&self.written) {
            self.written.remove(at);
        } else if let Some(at) = find(&self.awaited).filter(|_| may_be_late) {
            // It keeps the place at which it began, since an edit may have come between.
            let id = self.awaited.remove(at).id;
            let arguments = request::relative(arguments, conversation.root.as_deref());
            if let Some(call) = conversation.issued(&id) {
                (call.reported.tool, call.reported.arguments) = (tool.to_owned(), arguments);
            }
            return id;
        }
        self.events += 1;
        let id = format!("{id} event {}", self.events);
        conversation.call(&id, tool, arguments);
        id
    }
}

/// The calls in `source`, but for those that only wait for a command.
fn written(script: &str, source: &str) -> Vec<Written> {
    let arguments = CALL.split(source).skip(1);
    let calls = CALL.captures_iter(source).zip(arguments).enumerate();
    let read = |(at, (call, arguments)): (usize, (regex::Captures<'_>, &str))| {
        let tool = call.get(1).map_or(UNKNOWN_TOOL, |name| name.as_str());
        let text = TEXT.captures(arguments).and_then(|text| match text.get(1) {
            Some(json) => serde_json::from_str::<String>(json.as_str()).ok(),
            None => Some(text.get(2).or(text.get(3))?.as_str().to_owned()),
        });
        let is_poll =
            tool == "write_stdin" && (text.as_deref() == Some("") || !arguments.contains("chars"));
        let command = text.filter(|_| tool == COMMAND);
        (!is_poll).then(|| Written { id: format!("{script} {at}"), tool: tool.to_owned(), command })
    };
    calls.filter_map(read).collect()
}
