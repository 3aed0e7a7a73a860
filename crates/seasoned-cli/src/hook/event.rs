//! What the hosts' protocols share: the event that comes in, and what it can mean.

use std::{
    fs::File,
    io::{self, BufReader, Read, Seek, SeekFrom},
    ops::Index,
    path::Path,
};

use anyhow::{Result, anyhow, ensure};
use seasoned::ToolCall;
use seasoned_input::{json, text};
use seasoned_traces::request;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

const MAX_BYTES: u64 = 64 << 20;
pub const INTERRUPTED: i64 = 130;

pub struct Event(Value);

pub enum Happening {
    /// The user's own words, and the host's name for the turn.
    Prompt(String, Option<String>),
    Call(Box<ToolCall>),
    BackgroundEnded {
        id: String,
        exit_code: i64,
        output: String,
    },
    /// A subagent has started, or the conversation has been compacted.
    NewContext,
    /// It is about to be compacted, and no event will say that it has been.
    ContextLost,
    /// A subagent is about to start, and can be briefed only in its prompt.
    Delegating,
    BackFromSubagent,
    TurnEnded,
    SessionEnded,
}

impl Happening {
    pub fn call(call: ToolCall) -> Self {
        Self::Call(Box::new(call))
    }
}

impl Event {
    /// Reads up to the event's closing brace, without waiting for the input to end.
    pub fn read(input: impl Read) -> Result<Self> {
        const EXPECTED: &str = "expected a hook event of at most 64 MiB: a JSON object with session_id and hook_event_name";
        let input = BufReader::new(text::lossy(input.take(MAX_BYTES)));
        // The parser's own message can quote the event.
        let raw = Box::<RawValue>::deserialize(&mut serde_json::Deserializer::from_reader(input))
            .map_err(|error| {
            anyhow!("stdin:{}:{}: {EXPECTED}", error.line(), error.column())
        })?;
        let json = json::parse(raw.get().as_bytes())?;
        ensure!(
            json["session_id"].is_string() && json["hook_event_name"].is_string(),
            "stdin: {EXPECTED}"
        );
        Ok(Self(json))
    }

    /// Empty if the field is missing, or is no string.
    pub fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_default()
    }

    pub fn name(&self) -> &str {
        self.text("hook_event_name")
    }

    /// The agent may have deleted the folder that it was in.
    pub fn cwd(&self) -> Option<&Path> {
        Path::new(self.text("cwd")).ancestors().find(|folder| folder.exists())
    }

    /// `None` if the prompt has no words of the user's. The field `turn_id` names the turn.
    pub fn prompt(&self, turn_id: &str) -> Option<Happening> {
        let words = request::of(self.text("prompt"))?;
        Some(Happening::Prompt(words, self[turn_id].as_str().map(Into::into)))
    }

    /// The call that the event is about, with no result yet.
    pub fn call(&self, work_tree: &Path) -> Option<ToolCall> {
        let arguments = request::relative(self["tool_input"].clone(), work_tree.to_str());
        let mut call = ToolCall::new(self["tool_name"].as_str()?, arguments);
        call.duration_ms = self["duration_ms"].as_f64();
        Some(call)
    }
}

impl Index<&str> for Event {
    type Output = Value;

    fn index(&self, field: &str) -> &Value {
        &self.0[field]
    }
}

/// The last `bytes` of a file, however long it has grown.
pub fn tail(path: &Path, bytes: u64) -> io::Result<String> {
    // Opening a pipe would wait for its writer.
    if !path.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let (mut file, mut end) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(bytes)))?;
    file.take(bytes).read_to_end(&mut end)?;
    Ok(String::from_utf8_lossy(&end).into_owned())
}
