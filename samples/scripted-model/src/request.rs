//! A request as the script sees it.

use serde_json::Value;

/// One request for a completion.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The conversation so far.
    pub messages: Vec<Message>,
    /// Whether the client asked for server-sent events.
    pub streamed: bool,
}

/// One message of a [`Request`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// `system`, `user`, `assistant` or `tool`.
    pub role: String,
    /// Its text parts, a line apart.
    pub text: String,
    /// The `command` argument of each of its tool calls that has one.
    pub commands: Vec<String>,
}

impl Request {
    pub(crate) fn read(body: &Value) -> Self {
        Self {
            messages: items(&body["messages"]).map(Message::read).collect(),
            streamed: body["stream"] == true,
        }
    }

    /// All that `role` has said.
    pub fn text(&self, role: &str) -> String {
        let said = self.messages.iter().filter(|message| message.role == role);
        said.map(|message| message.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// The messages after the user's last request: the work on the present task.
    pub fn work(&self) -> &[Message] {
        let is_hint = |at: usize| at > 0 && self.messages[at - 1].role == "tool";
        let last =
            (0..self.messages.len()).rfind(|&at| self.messages[at].role == "user" && !is_hint(at));
        &self.messages[last.map_or(0, |at| at + 1)..]
    }

    /// How many turns the model has taken on the present task.
    pub fn turns(&self) -> usize {
        self.work().iter().filter(|message| message.role == "assistant").count()
    }

    /// The first command of the first fix in a block or hint, if the user's messages hold one.
    pub fn remedy(&self) -> Option<String> {
        let text = self.text("user");
        let fix = text.lines().find(|line| line.starts_with("Fix: "))?;
        Some(fix.split_once("→ `")?.1.split_once('`')?.0.to_owned())
    }
}

impl Message {
    fn read(message: &Value) -> Self {
        let content = &message["content"];
        let parts = items(content).map(|part| &part["text"]);
        let texts: Vec<_> = parts.chain([content]).filter_map(Value::as_str).collect();
        let command = |call: &Value| {
            let arguments = call["function"]["arguments"].as_str()?;
            Some(serde_json::from_str::<Value>(arguments).ok()?["command"].as_str()?.to_owned())
        };
        Self {
            role: message["role"].as_str().unwrap_or_default().to_owned(),
            text: texts.join("\n"),
            commands: items(&message["tool_calls"]).filter_map(command).collect(),
        }
    }
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}
