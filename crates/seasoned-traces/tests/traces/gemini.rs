//! Gemini CLI's sessions.

use seasoned_traces::Harvester;
use serde_json::{Value, json};

use crate::session::*;

fn header() -> Value {
    json!({"sessionId": "s1", "projectHash": "ab", "kind": "main"})
}

fn user(text: &str) -> Value {
    json!({"id": text, "type": "user", "content": [{"text": text}]})
}

fn tool(id: &str, name: &str, arguments: Value, output: &str) -> Value {
    let result = json!([{"functionResponse": {"response": {"output": output}}}]);
    let call =
        json!({"id": id, "name": name, "args": arguments, "status": "success", "result": result});
    json!({"id": id, "type": "gemini", "content": "", "toolCalls": [call]})
}

fn shell(id: &str, command: &str, output: &str) -> Value {
    let output = format!(
        "<untrusted_context>\n{output}\n</untrusted_context>\n\n<hook_context>Error: a hint</hook_context>"
    );
    tool(id, "run_shell_command", json!({"command": command}), &output)
}

fn recovery() -> Vec<Value> {
    vec![
        user("<session_context>\n- **Workspace Directories:**\n  - /srv/shop\n</session_context>"),
        user("<hook_context>A briefing</hook_context>\n\nMend the report"),
        shell("1", "pytest", &format!("Output: {NO_YAML}\nExit Code: 2\nProcess Group PGID: 7")),
        shell("2", "pip install pyyaml", "Output: (empty)\nProcess Group PGID: 8"),
        shell("3", "pytest", "Output: 4 passed\nProcess Group PGID: 9"),
    ]
}

fn session(records: &[Value]) -> String {
    lines(&[header()]) + &lines(records)
}

#[test]
fn a_message_that_is_written_again_counts_once() {
    let mut records = Vec::new();
    for message in recovery() {
        let mut early = message.clone();
        if let Some(call) = early.pointer_mut("/toolCalls/0") {
            (call["status"], call["result"]) = ("scheduled".into(), Value::Null);
        }
        records.extend([early, json!({"$set": {"lastUpdated": "now"}}), message.clone(), message]);
    }
    records.push(json!({"$set": {"messages": recovery()}}));
    let (runs, skipped) = read(&Harvester::new().verified_by("pytest").unwrap(), session(&records));
    assert_eq!((tasks(&runs), skipped), (vec!["Mend the report"], Default::default()));
    assert_eq!((calls(&runs[0]).len(), fixes(&runs[0])), (3, vec![YAML_FIX.into()]));
    assert_eq!(verdicts(&runs), [Some(true)]);
}

#[test]
fn an_older_session_is_one_object_and_keeps_its_ids_when_it_becomes_lines() {
    let mut whole = header();
    whole["messages"] = recovery().into();
    let (old, new) = (runs(format!("{whole:#}")), runs(session(&recovery())));
    assert_eq!((&old[0].run_id, steps(&old[0])), (&new[0].run_id, steps(&new[0])));
}

#[test]
fn only_a_command_that_ended_well_verifies() {
    let old = |code| {
        format!(
            "Command: pytest\nDirectory: (root)\nOutput: x\nError: (none)\nExit Code: {code}\nSignal: (none)"
        )
    };
    for (output, verdict) in [
        (&*old(0), Some(true)),
        (&*old(1), Some(false)),
        ("Output: Exit Code: 0\nExit Code: 1", Some(false)),
        ("Output: (empty)\nSignal: 9\nProcess Group PGID: 7", Some(false)),
        ("Output: 3 failed, 1 passed in 0.2s\nProcess Group PGID: 7", Some(false)),
        ("Command moved to background (PID: 7). Output hidden.", None),
        ("Command was cancelled by user before it could complete.", None),
        ("The tests all passed.", None),
    ] {
        let runs = tested(session(&[user("Mend the report"), shell("1", "pytest", output)]));
        assert_eq!(verdicts(&runs), [verdict], "{output}");
    }
}

#[test]
fn an_edit_undoes_a_pass_and_the_hosts_own_notes_do_not() {
    let after = |name| {
        let last = tool("4", name, json!({"file_path": "/srv/shop/tax.py"}), "done");
        tested(session(&[recovery(), vec![last]].concat()))
    };
    let edited = after("replace");
    assert_eq!(calls(&edited[0])[3].arguments["file_path"], "tax.py");
    assert_eq!(verdicts(&edited), [None]);
    for name in ["write_todos", "save_memory", "ask_user", "read_many_files", "mcp_seasoned_note"] {
        assert_eq!(verdicts(&after(name)), [Some(true)], "{name}");
    }
}

#[test]
fn a_rewound_turn_fails() {
    let passes = |id| shell(id, "pytest", "Output: 4 passed");
    let rewind = json!({"$rewindTo": "Add a refund"});
    let later = vec![user("Add a refund"), passes("4"), rewind, user("Add a credit"), passes("5")];
    let runs = tested(session(&[recovery(), later].concat()));
    assert_eq!(verdicts(&runs), [Some(true), Some(false), Some(true)]);
}

#[test]
fn a_subagents_calls_are_its_sessions() {
    let mut delegate = tool("d", "invoke_agent", json!({"prompt": "Mend it"}), "finished");
    delegate["toolCalls"][0]["agentId"] = "a1".into();
    let own = session(&recovery()).replace("main", "subagent").replace("s1", "a1");
    assert_eq!(runs(&own).len(), 0);
    let parent = session(&[user("Make the tests pass"), delegate]);
    let runs = tested_among(&[("session-1.jsonl", parent), ("s1/a1.jsonl", own)]);
    assert_eq!(steps(&runs[0]), ["pytest", "pip install pyyaml", "pytest"]);
    assert_eq!((tasks(&runs), verdicts(&runs)), (vec!["Make the tests pass"], vec![Some(true)]));
}
