//! A scripted agent's calls, for the tests of capture and reflection.

use seasoned_core::{
    capture::{
        call::{Call, Capture, Tables},
        symptom::Failure,
    },
    learn::reflect::reflect,
    model::{
        fix::{Fix, Step},
        run::ToolCall,
    },
};
use seasoned_sanitize::Sanitizer;
use serde_json::json;

pub const NO_YAML: &str = "ModuleNotFoundError: No module named 'yaml'";

fn capturer() -> Capture {
    Capture::new(
        Sanitizer::default(),
        Tables { keep_arguments: vec!["query".into()], ..Tables::default() },
    )
}

pub fn capture(call: ToolCall) -> Call {
    capturer().call(&call)
}

pub fn ok(command: &str) -> Call {
    prints(command, "")
}

pub fn prints(command: &str, output: &str) -> Call {
    capture(ToolCall::shell(command).exit_code(0).output(output))
}

pub fn fails(command: &str, output: &str) -> Call {
    capture(ToolCall::shell(command).exit_code(1).output(output))
}

pub fn edit(path: &str) -> Call {
    capture(ToolCall::new("Edit", json!({ "file_path": path, "new_string": "private" })))
}

pub fn check(command: &str) -> Call {
    capturer().passed_check(command)
}

pub fn observe(error: &str) -> Failure {
    capturer().error(error).unwrap()
}

pub fn list(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", ")
}

/// The run's only fix.
pub fn fix(calls: &[Call]) -> Fix {
    let mut fixes = reflect(calls).fixes;
    assert_eq!(fixes.len(), 1, "{fixes:#?}");
    fixes.remove(0)
}

/// Each of the run's fixes as its kind and its remedy.
pub fn remedies(calls: &[Call]) -> Vec<String> {
    let show = |fix: &Fix| format!("{:?} {}", fix.kind, list(&fix.remedy)).trim_end().to_owned();
    reflect(calls).fixes.iter().map(show).collect()
}

pub fn steps(calls: &[Call]) -> String {
    list(&reflect(calls).steps)
}
