//! Codex's rollouts in which the model calls tools from a script.

use serde_json::{Value, json};

use crate::{
    codex::{call, event, exited, item, rollout},
    session::*,
};

fn script(source: &str, events: &[Value], printed: &str) -> String {
    let output = format!("Script completed\nWall time 0.1 seconds\nOutput:\n{printed}");
    let begin =
        json!({"type": "custom_tool_call", "call_id": source, "name": "exec", "input": source});
    let end = json!({"type": "custom_tool_call_output", "call_id": source, "output": output});
    lines(&[item(begin)]) + &lines(events) + &lines(&[item(end)])
}

fn completed(item: Value) -> Value {
    event(json!({"type": "item_completed", "item": item}))
}

fn ran(command: &str, code: i32, output: &str) -> Value {
    completed(json!({
        "type": "CommandExecution", "id": "exec-1", "command": ["/bin/bash", "-lc", command],
        "cwd": "file:///srv/shop", "aggregated_output": output, "exit_code": code,
    }))
}

fn changed(path: &str, kind: &str) -> Value {
    let changes = json!({ path: {"type": kind, "unified_diff": "-a\n+b\n"} });
    completed(
        json!({"type": "FileChange", "id": "exec-2", "changes": changes, "status": "completed"}),
    )
}

fn turn(scripts: &[String]) -> seasoned_core::model::run::RunDocument {
    tested(rollout(&[]) + &scripts.concat()).remove(0)
}

fn verdict(scripts: &[String]) -> Option<bool> {
    verdicts(&[turn(scripts)])[0]
}

const PYTEST: &str = "await tools.exec_command({cmd: 'pytest'});";

fn passes() -> String {
    script(PYTEST, &[ran("pytest", 0, "4 passed")], "")
}

#[test]
fn a_scripts_calls_take_its_place() {
    let looped = "for (const cmd of todo) text(await tools.exec_command({cmd}));";
    let run = turn(&[
        script(PYTEST, &[ran("pytest", 2, NO_YAML)], ""),
        script(looped, &[ran("pip install pyyaml", 0, ""), ran("pytest", 0, "4 passed")], ""),
    ]);
    assert_eq!(steps(&run), ["pytest", "pip install pyyaml", "pytest"]);
    assert_eq!((fixes(&run), verdicts(&[run])), (vec![YAML_FIX.into()], vec![Some(true)]));
}

#[test]
fn a_script_that_completes_does_not_make_its_command_pass() {
    assert_eq!(verdict(&[script(PYTEST, &[ran("pytest", 1, "")], "")]), Some(false));
    assert_eq!(verdict(&[script(PYTEST, &[], "4 passed")]), None);
    assert_eq!(verdict(&[script(PYTEST, &[], r#"{"exit_code":0,"output":"ok"}"#)]), Some(true));
}

#[test]
fn whatever_may_edit_after_the_pass_undoes_it() {
    let edit = || script("tools.apply_patch(p)", &[changed("/srv/shop/tax.py", "update")], "");
    assert_eq!(calls(&turn(&[edit()]))[0].arguments, "*** Update File: tax.py\n-a\n+b\n\n");
    assert_eq!(verdict(&[edit(), passes()]), Some(true));
    assert_eq!(verdict(&[passes(), edit()]), None);
    for source in ["tools.apply_patch(p)", "tools.exec_command({cmd})", "tools[name]({})"] {
        assert_eq!(verdict(&[passes(), script(source, &[], "")]), None, "{source}");
    }
    let novelty = completed(json!({"type": "NotebookCall", "id": "n"}));
    assert_eq!(verdict(&[passes(), lines(&[novelty])]), None);
    let harmless = "tools.update_plan({}); tools.view_image({}); tools.write_stdin({chars: ''})";
    assert_eq!(verdict(&[passes(), script(harmless, &[], "")]), Some(true));
}

#[test]
fn a_command_that_outlives_its_script_keeps_its_place() {
    let started = || script(PYTEST, &[], r#"{"session_id":4,"output":""}"#);
    let poll = || script("tools.write_stdin({session_id: 4})", &[ran("pytest", 0, "ok")], "");
    let edit = script("tools.apply_patch(p)", &[changed("tax.py", "update")], "");
    assert_eq!(steps(&turn(&[started(), poll()])), ["pytest"]);
    assert_eq!(verdict(&[started(), poll()]), Some(true));
    assert_eq!(verdict(&[started(), edit, poll()]), None);
}

#[test]
fn a_deleted_test_proves_nothing() {
    let delete = script("tools.apply_patch(p)", &[changed("tests/test_tax.py", "delete")], "");
    assert_eq!(verdict(&[delete, passes()]), None);
}

#[test]
fn a_call_that_is_both_an_item_and_an_event_counts_once() {
    let [begin, end] = call("exec-1", "exec_command", json!({"cmd": "ls"}), &exited(0, ""));
    let direct = lines(&[begin, ran("ls", 0, ""), end]);
    assert_eq!(steps(&turn(&[passes(), direct])), ["pytest", "ls"]);
}

#[test]
fn a_servers_tool_is_a_call_unless_it_is_seasoneds() {
    let asked = |server: &str| {
        let end = json!({
            "type": "McpToolCall", "id": "m", "server": server, "tool": "recall",
            "status": "failed", "error": {"message": "no such ticket"},
        });
        script(&format!("tools.mcp__{server}__recall({{}})"), &[completed(end)], "")
    };
    let run = turn(&[asked("seasoned"), asked("desk")]);
    assert_eq!(steps(&run), ["mcp__desk__recall"]);
    assert_eq!(calls(&run)[0].error.as_deref(), Some("no such ticket"));
}
