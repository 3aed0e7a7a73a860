//! Runs to feed the binary, and quick looks at what it stored.

use seasoned_testkit::runs::{BILLING, verified};
use serde_json::{Value, json};

use crate::shell::Shell;

/// A verified run of `task` that installs `module`.
pub fn run(task: &str, module: &str) -> Value {
    json!(verified(task, module))
}

pub fn billing() -> Value {
    run(BILLING, "yaml")
}

/// Learns `run`, and gives its lesson's id.
#[track_caller]
pub fn learn(shell: &Shell, run: &Value) -> String {
    let learned = shell.pipe(&["--json", "learn", "-"], run.to_string()).exits(0).json();
    learned[0]["id"].as_str().unwrap().into()
}

/// The stored lessons, in the order of their tasks.
pub fn lessons(shell: &Shell) -> Vec<Value> {
    let mut lessons = shell.run(&["--json", "lessons", "list"]).exits(0).json();
    lessons.sort_by_key(|lesson| lesson["task"].to_string());
    lessons
}

pub fn tasks(shell: &Shell) -> Vec<String> {
    lessons(shell).iter().map(|lesson| lesson["task"].as_str().unwrap().into()).collect()
}

/// `text` without its ids and times, for a snapshot.
pub fn steady(text: &str) -> String {
    let ids = regex::Regex::new(r"\b[0-9a-f]{8}([0-9a-f]{8})?\b").unwrap();
    let times = regex::Regex::new(r"\d{4}-\d\d-\d\dT[\d:.]+Z").unwrap();
    let text = ids.replace_all(text, |id: &regex::Captures<'_>| "#".repeat(id[0].len()));
    times.replace_all(&text, "[time]").into()
}
