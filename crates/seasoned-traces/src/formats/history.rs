//! The tree of Claude Code's events. A rewind leaves no mark but a parent from further back.

use std::collections::HashMap;

use serde_json::Value;

use super::word;

#[derive(Default)]
pub(super) struct History {
    /// For each event, how many turns stand if the conversation goes on from it.
    turns_at: HashMap<String, usize>,
    session: String,
    /// How many turns came before the session's first.
    session_start: usize,
    /// Whether the session's events name their parents.
    is_chained: bool,
}

impl History {
    /// How many of the file's `turns` stand before `event`, if it says.
    pub fn standing(&mut self, event: &Value, turns: usize) -> Option<usize> {
        let parent = event.get("parentUuid")?;
        if word(&event["sessionId"]) != self.session {
            self.session = word(&event["sessionId"]).to_owned();
            (self.session_start, self.is_chained) = (turns, false);
        }
        self.is_chained |= parent.is_string();
        match parent {
            // An event that is told again undoes nothing, and nor does a new session.
            _ if self.turns_at.contains_key(word(&event["uuid"])) => None,
            Value::String(parent) => {
                self.turns_at.get(parent).map(|it| self.session_start.max(*it))
            }
            // Compaction begins a new tree too.
            _ if self.is_chained && event["type"] != "system" => Some(self.session_start),
            _ => None,
        }
    }

    /// Notes that `turns` stand after `event`.
    pub fn add(&mut self, event: &Value, turns: usize) {
        if let Some(id) = event["uuid"].as_str() {
            self.turns_at.insert(id.to_owned(), turns);
        }
    }
}
