//! A bad run is named by file, line and field, is never quoted, and costs its neighbours nothing.

use insta::assert_snapshot;
use serde_json::json;

use crate::{
    samples::{run, tasks},
    shell::Shell,
};

/// Learns `text`, in which only the runs `First` and `Last` are good. Gives the complaints.
#[track_caller]
fn complaints(text: impl AsRef<[u8]>) -> String {
    let shell = Shell::new();
    shell.write("runs.json", text);
    let ran = shell.run(&["--json", "learn", "runs.json"]).exits(1);
    assert_eq!(tasks(&shell), ["First", "Last"], "{}", ran.stderr);
    assert!(!ran.stderr.contains("hush"), "{}", ran.stderr);
    ran.stderr.replace("seasoned: ", "").trim_end().into()
}

#[track_caller]
fn between_good_lines(lines: &[&[u8]]) -> String {
    complaints(
        [&[&br#"{"task": "First"}"#[..]], lines, &[br#"{"task": "Last"}"#]].concat().join(&b'\n'),
    )
}

#[test]
fn a_wrong_field_is_named() {
    let complaints = between_good_lines(&[
        br#"{"run_id": "hush"}"#,
        br#"{"task": " "}"#,
        br#"{"task": ["hush"]}"#,
        br#""hush""#,
        br#"{"task": "a", "checks": "hush"}"#,
        br#"{"task": "a", "checks": [{"name": "tests", "passed": "hush"}]}"#,
        br#"{"task": "a", "attempts": [{"calls": [{"tool": "sh"}, {"output": "hush"}]}]}"#,
        br#"{"task": "a", "attempts": [{"calls": [{"tool": "sh", "exit_code": 1.5}]}]}"#,
        br#"{"task": "a", "attempts": [{"calls": [{"tool": "sh", "duration_ms": -4}]}]}"#,
        br#"{"task": "a", "started_at": "hush"}"#,
        br#"{"task": "a", "started_at": "9999-12-31T23:59:59Z"}"#,
        br#"{"task": "a", "environment": {"hush": ["hush"]}}"#,
        br#"{"task": "a", "delivery": {"hush": 1}}"#,
        br#"{"task": "a", "delivery": "hush"}"#,
    ]);
    assert_snapshot!(complaints);
}

#[test]
fn each_line_that_is_not_json_is_named() {
    let complaints = between_good_lines(&[
        b"hush, starting the agent",
        b"[INFO] hush",
        b"{'task': 'hush'}",
        br#"{"task": "hush",}"#,
        br#"{"task": "hush", "environment": {"load": NaN}}"#,
        b"{\"task\": \"hush caf\xe9\"}",
        b"{\"task\": \"hush \0\"}",
        br#"{"task": "hush"#,
        br#"{"task": "hush", "attempts": [{"calls": ["#,
        br#"{"task":"#,
        format!(r#"{{"task": {}"#, "[".repeat(100_000)).as_bytes(),
    ]);
    assert_snapshot!(complaints);
}

#[test]
fn a_line_cut_off_at_any_byte_costs_only_itself() {
    let whole = run("hush é", "yaml").to_string();
    let cuts: Vec<_> = (1..whole.len()).map(|end| &whole.as_bytes()[..end]).collect();
    let complaints = between_good_lines(&cuts);

    let places: Vec<_> = complaints.lines().map(|it| it.split(": ").next().unwrap()).collect();
    let lines: Vec<_> = (2..=whole.len()).map(|line| format!("runs.json:{line}")).collect();
    assert_eq!(places, lines);
}

#[test]
fn an_array_loses_only_its_bad_element() {
    let runs = json!([run("First", "a"), run("hush", "b"), run("Last", "c")]);
    let (pretty, flat) = (format!("{runs:#}"), runs.to_string());
    let line = pretty.lines().position(|line| line.contains("hush")).unwrap() + 1;

    for broken in ["hush", r#""hush"#, r#""hush"]"#] {
        let complaint = complaints(pretty.replace(r#""hush""#, broken));
        assert!(complaint.starts_with(&format!("runs.json:{line}: not valid JSON")), "{complaint}");
    }
    let column = flat.find(r#""hush""#).unwrap() + 1;
    assert_eq!(
        complaints(flat.replace(r#""hush""#, "hush")),
        format!("runs.json:1: not valid JSON at column {column}: expected value")
    );
    assert_eq!(
        complaints(flat.replace(r#""hush""#, "7")),
        "runs.json:1: /task: is not of type string"
    );
}

#[test]
fn a_run_that_a_stray_brace_ends_early_is_not_half_learned() {
    for gap in [" ", "\n  "] {
        let run =
            format!(r#"{{"task": "hush", "checks": []}},{gap}"required_checks": ["review"]}}"#);
        assert_eq!(
            between_good_lines(&[run.as_bytes()]),
            "runs.json:2: not valid JSON: a stray } comes before its last fields"
        );
    }
}

#[test]
fn a_cut_off_array_keeps_its_whole_elements() {
    let start = "[\n  {\"task\": \"First\"},\n  {\"task\": \"Last\"},\n";
    assert_eq!(complaints(start), "runs.json:1: not valid JSON: the array is never closed");
    assert_eq!(
        complaints(format!("{start}  {{\n    \"task\": \"hush\",")),
        "runs.json:4: not valid JSON: it is cut off"
    );
}

#[test]
fn a_run_past_a_limit_is_told_the_limit() {
    let calls = vec![json!({ "tool": "hush" }); 50_001];
    let output = "hush".repeat(16 << 20);
    let complaints = between_good_lines(&[
        json!({ "task": "a", "attempts": [{ "calls": calls }] }).to_string().as_bytes(),
        json!({ "task": "hush ".repeat(1 << 18) }).to_string().as_bytes(),
        format!(
            r#"{{"task":"a","attempts":[{{"calls":[{{"tool":"sh","output":"{output}!"}}]}}]}}"#
        )
        .as_bytes(),
        &vec![b'x'; 257 << 20],
        b"{}",
    ]);
    assert_snapshot!(complaints);
}

#[test]
fn a_missing_file_or_a_folder_does_not_stop_the_other_files() {
    let shell = Shell::new();
    shell.write("good.json", run("First", "yaml").to_string());
    let ran = shell.run(&["learn", "missing.json", ".", "good.json"]).exits(1);

    assert!(ran.stderr.starts_with("seasoned: missing.json: "), "{}", ran.stderr);
    assert!(ran.stderr.contains("seasoned: .: is a folder"), "{}", ran.stderr);
    assert_eq!(tasks(&shell), ["First"]);
}
