//! Writes Claude Code's events, and reads any transcript.

use seasoned_core::{
    capture::{call::Capture, tools::command_of},
    learn::reflect::reflect,
    model::run::{RunDocument, ToolCall},
};
use seasoned_traces::{Harvester, Skipped};
use serde_json::{Value, json};

#[derive(Clone, Default)]
pub struct Session(pub Vec<Value>);

impl Session {
    pub fn event(mut self, kind: &str, content: Value) -> Self {
        self.0.push(json!({
            "type": kind, "sessionId": "s1", "cwd": "/srv/shop",
            "timestamp": "2020-01-02T03:04:05Z", "message": {"role": kind, "content": content},
        }));
        self
    }

    /// Sets a field of the last event.
    pub fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0.last_mut().unwrap()[field] = value.into();
        self
    }

    pub fn user(self, text: &str) -> Self {
        self.event("user", text.into())
    }

    pub fn says(self, text: &str) -> Self {
        self.event("assistant", json!([{"type": "text", "text": text}]))
    }

    pub fn tool(self, name: &str, input: Value, output: &str, is_error: bool) -> Self {
        let id = format!("toolu_{:024}", self.0.len());
        let result = json!({"type": "tool_result", "tool_use_id": id, "content": output, "is_error": is_error});
        self.event(
            "assistant",
            json!([{"type": "tool_use", "id": id, "name": name, "input": input}]),
        )
        .event("user", json!([result]))
    }

    pub fn ok(self, command: &str) -> Self {
        self.tool("Bash", json!({"command": command}), "", false)
    }

    pub fn fails(self, command: &str, output: &str) -> Self {
        self.tool("Bash", json!({"command": command}), output, true)
    }

    pub fn edit(self, path: &str) -> Self {
        self.tool("Edit", json!({"file_path": path, "new_string": "x"}), "updated", false)
    }

    /// An event that holds no message.
    pub fn other(mut self, kind: &str) -> Self {
        self.0.push(json!({"type": kind, "sessionId": "s1", "timestamp": "2020-01-02T03:04:05Z"}));
        self
    }

    /// Gives each event its place as its id, and the one before as its parent unless it has one.
    pub fn chained(mut self) -> Self {
        for (at, event) in self.0.iter_mut().enumerate() {
            event["uuid"] = at.to_string().into();
            if event.get("parentUuid").is_none() {
                event["parentUuid"] = at.checked_sub(1).map(|it| it.to_string()).into();
            }
        }
        self
    }

    pub fn text(&self) -> String {
        lines(&self.0)
    }

    pub fn runs(&self) -> Vec<RunDocument> {
        runs(self.text())
    }
}

pub fn asked(task: &str) -> Session {
    Session::default().user(task)
}

pub fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

pub fn read(harvester: &Harvester, file: impl AsRef<[u8]>) -> (Vec<RunDocument>, Skipped) {
    let mut runs = harvester.read("t.jsonl", file.as_ref()).unwrap();
    (runs.by_ref().map(Result::unwrap).collect(), runs.skipped())
}

pub fn runs(file: impl AsRef<[u8]>) -> Vec<RunDocument> {
    read(&Harvester::new(), file).0
}

/// The runs of a harvest that is verified by `pytest`.
pub fn tested(file: impl AsRef<[u8]>) -> Vec<RunDocument> {
    read(&Harvester::new().verified_by("pytest").unwrap(), file).0
}

/// The same for the first of `files`, which are written to a folder.
pub fn tested_among(files: &[(&str, String)]) -> Vec<RunDocument> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let harvester = Harvester::new().verified_by("pytest").unwrap();
    let runs = harvester.read(folder.path().join(files[0].0), files[0].1.as_bytes()).unwrap();
    runs.map(Result::unwrap).collect()
}

/// Each call's command, or else its tool.
pub fn steps(run: &RunDocument) -> Vec<String> {
    calls(run).iter().map(|call| command_of(call).unwrap_or(call.tool.clone())).collect()
}

pub const NO_YAML: &str = "ModuleNotFoundError: No module named 'yaml'";
pub const YAML_FIX: &str = "ModuleNotFoundError: No module named 'yaml' → `pip install pyyaml`";

pub fn tasks(runs: &[RunDocument]) -> Vec<&str> {
    runs.iter().map(|run| run.task.as_str()).collect()
}

pub fn calls(run: &RunDocument) -> &[ToolCall] {
    &run.attempts[0].calls
}

pub fn verdicts(runs: &[RunDocument]) -> Vec<Option<bool>> {
    runs.iter().map(|run| run.checks.first().and_then(|check| check.passed)).collect()
}

/// Each fix that the run teaches, as `symptom → remedy`.
pub fn fixes(run: &RunDocument) -> Vec<String> {
    let capture = Capture::default();
    let calls: Vec<_> = calls(run).iter().map(|call| capture.call(call)).collect();
    let show = |fix: seasoned_core::model::fix::Fix| {
        let remedy: Vec<_> = fix.remedy.iter().map(ToString::to_string).collect();
        format!("{} → {}", fix.symptom.line.unwrap(), remedy.join(", "))
    };
    reflect(&calls).fixes.into_iter().map(show).collect()
}
