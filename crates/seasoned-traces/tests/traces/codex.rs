//! Codex's rollouts.

use seasoned_traces::Harvester;
use serde_json::{Value, json};

use crate::session::*;

pub fn item(payload: Value) -> Value {
    json!({"timestamp": "2020-01-02T03:04:05Z", "type": "response_item", "payload": payload})
}

pub fn user(texts: &[&str]) -> Value {
    let parts: Vec<_> = texts.iter().map(|it| json!({"type": "input_text", "text": it})).collect();
    item(json!({"type": "message", "role": "user", "content": parts}))
}

pub fn call(id: &str, name: &str, arguments: Value, output: &str) -> [Value; 2] {
    let arguments = arguments.to_string();
    [
        item(json!({"type": "function_call", "call_id": id, "name": name, "arguments": arguments})),
        item(json!({"type": "function_call_output", "call_id": id, "output": output})),
    ]
}

pub fn rollout(calls: &[[Value; 2]]) -> String {
    let opening = [
        json!({"type": "session_meta", "payload": {"id": "s1", "cwd": "/srv/shop", "source": "cli"}}),
        user(&[
            "# AGENTS.md instructions for /srv",
            "<environment_context>zsh</environment_context>",
        ]),
        user(&["Run the tests"]),
        json!({"type": "event_msg", "payload": {"type": "user_message", "message": "Run the tests"}}),
    ];
    lines(&opening) + &lines(calls.as_flattened())
}

const RUNNING: &str =
    "Chunk ID: a\nWall time: 1 seconds\nProcess running with session ID 7\nOutput:\n";

pub fn exited(code: i32, output: &str) -> String {
    format!("Chunk ID: b\nWall time: 1 seconds\nProcess exited with code {code}\nOutput:\n{output}")
}

#[test]
fn an_exit_code_that_comes_later_joins_its_call() {
    let poll = json!({"session_id": 7, "chars": ""});
    let error = format!("{RUNNING}ModuleNotFoundError: No module named 'yaml'\n");
    let runs = runs(rollout(&[
        call("1", "exec_command", json!({"cmd": "pytest"}), RUNNING),
        call("2", "write_stdin", poll.clone(), &error),
        call("3", "write_stdin", poll.clone(), &exited(2, "1 error\n")),
        call("4", "exec_command", json!({"cmd": "pip install pyyaml"}), &exited(0, "")),
        call("5", "exec_command", json!({"cmd": "pytest"}), RUNNING),
        call("6", "write_stdin", poll, &exited(0, "3 passed")),
    ]));
    assert_eq!(tasks(&runs), ["Run the tests"]);
    let codes: Vec<_> = calls(&runs[0]).iter().map(|call| call.exit_code).collect();
    assert_eq!(codes, [Some(2), Some(0), Some(0)]);
    let fix = "ModuleNotFoundError: No module named 'yaml' → `pip install pyyaml`";
    assert_eq!(fixes(&runs[0]), [fix]);
}

#[test]
fn a_command_that_never_ends_verifies_nothing_until_an_event_tells_its_end() {
    let harvester = Harvester::new().verified_by("pytest").unwrap();
    let started = rollout(&[call("1", "exec_command", json!({"cmd": "pytest"}), RUNNING)]);
    assert_eq!(verdicts(&read(&harvester, &started).0), [None]);
    let end = json!({"type": "exec_command_end", "call_id": "1", "exit_code": 0});
    let ended = started + &lines(&[json!({"type": "event_msg", "payload": end})]);
    assert_eq!(verdicts(&read(&harvester, ended).0), [Some(true)]);
}

#[test]
fn an_older_rollout_has_argv_and_wrapped_output() {
    let shell = |id, command, code: i32, output| {
        let output = json!({"output": output, "metadata": {"exit_code": code}}).to_string();
        call(id, "shell", json!({"command": ["bash", "-lc", command]}), &output)
    };
    let runs = runs(rollout(&[
        shell("1", "./ci.sh", 126, "bash: ./ci.sh: Permission denied"),
        shell("2", "chmod +x ci.sh && ./ci.sh", 0, ""),
    ]));
    assert_eq!(fixes(&runs[0]), ["./ci.sh: Permission denied → `chmod +x ci.sh`"]);
}

#[test]
fn a_request_counts_once_whether_it_is_told_once_or_twice() {
    let twice = rollout(&[call("1", "exec_command", json!({"cmd": "ls"}), &exited(0, ""))]);
    let once = twice.replace(&lines(&[user(&["Run the tests"])]), "");
    assert!(once.len() < twice.len());
    for rollout in [once, twice] {
        let (runs, skipped) = read(&Harvester::new(), rollout);
        assert_eq!((tasks(&runs), skipped.idle_requests), (vec!["Run the tests"], 0));
    }
}

#[test]
fn a_subagents_rollout_has_no_runs() {
    let rollout = rollout(&[call("1", "exec_command", json!({"cmd": "ls"}), &exited(0, ""))]);
    assert_eq!(runs(rollout.replace(r#""cli""#, r#"{"subagent":"review"}"#)).len(), 0);
}

pub fn event(payload: Value) -> Value {
    json!({"timestamp": "2020-01-02T03:04:05Z", "type": "event_msg", "payload": payload})
}

#[test]
fn turns_that_are_rolled_back_fail() {
    let passes = |id| call(id, "exec_command", json!({"cmd": "pytest"}), &exited(0, "2 passed"));
    let turn = |task, id| lines(&[user(&[task])]) + &lines(&passes(id));
    let back = |turns| lines(&[event(json!({"type": "thread_rolled_back", "num_turns": turns}))]);
    let question = lines(&[user(&["Why is that?"])]);
    let file = rollout(&[passes("1")]) + &turn("Add a refund", "2") + &question + &back(2);
    let runs = tested(file + &turn("Add a credit note", "3"));
    assert_eq!(verdicts(&runs), [Some(true), Some(false), Some(true)]);
}

#[test]
fn bookkeeping_is_not_skipped_and_seasoneds_own_calls_are_left_out() {
    let mut recall = call("2", "recall", json!({"task": "tests"}), "Error: nothing is stored");
    recall[0]["payload"]["namespace"] = "mcp__seasoned".into();
    let file = rollout(&[call("1", "exec_command", json!({"cmd": "ls"}), &exited(0, "")), recall]);
    let others = ["world_state", "token_usage_record", "inter_agent_communication_metadata"];
    let others = others.map(|kind| json!({"type": kind, "payload": {}}));
    let (runs, skipped) = read(&Harvester::new(), file + &lines(&others));
    assert_eq!((steps(&runs[0]), skipped), (vec!["ls".into()], Default::default()));
}
