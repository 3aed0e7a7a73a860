//! Codex's and Gemini CLI's events, and those of hosts that we do not know.

use std::{fs, io::Write};

use serde_json::{Value, json};

use super::scene::*;
use crate::shell::{Ran, Shell};

const ERROR: &str = "cat: config.ini: No such file or directory";

fn send(agent: &Claude<'_>, host: &str, name: &str, fields: Value) -> Value {
    let mut event: Value = serde_json::from_str(&agent.event(name, fields)).unwrap();
    event["transcript_path"] = json!(agent.shell.path("rollout.jsonl"));
    let ran =
        Ran::of(&mut agent.command(&["hook", host, "--deadline=60s"]), event.to_string()).exits(0);
    assert_eq!(ran.stderr, "");
    ran.json().pop().unwrap_or_default()
}

fn codex(agent: &Claude<'_>, id: &str, command: &str, output: &str, code: Option<i64>) -> Value {
    let mut rollout = fs::File::options()
        .create(true)
        .append(true)
        .open(agent.shell.path("rollout.jsonl"))
        .unwrap();
    writeln!(rollout, "{}", json!({ "payload": { "item": { "id": id, "exit_code": code } } }))
        .unwrap();
    let fields = json!({ "tool_name": "Bash", "tool_input": { "command": command }, "tool_response": output, "tool_use_id": id });
    send(agent, "codex", "PostToolUse", fields)
}

fn gemini(agent: &Claude<'_>, command: &str, result: &str) -> Value {
    let response = json!({ "llmContent": format!("<untrusted_context>\n{result}\nProcess Group PGID: 7\n</untrusted_context>") });
    send(
        agent,
        "gemini",
        "AfterTool",
        json!({ "tool_name": "run_shell_command", "tool_input": { "command": command }, "tool_response": response }),
    )
}

fn has_fix(answer: &Value) -> bool {
    answer["hookSpecificOutput"].to_string().contains(&format!("→ `{REMEDY}`"))
}

#[test]
fn what_codex_learns_gemini_is_told() {
    let shell = Shell::new();
    let agent = Claude::verified(&shell);
    send(&agent, "codex", "UserPromptSubmit", json!({ "prompt": TASK, "turn_id": "t1" }));
    codex(&agent, "c1", TEST, ERROR, Some(1));
    codex(&agent, "c2", REMEDY, "", Some(0));
    codex(&agent, "c3", TEST, "currency = EUR", Some(0));
    fs::write(agent.cwd.join("config.ini"), "").unwrap();
    assert!(
        send(&agent, "codex", "Stop", json!({}))["systemMessage"]
            .as_str()
            .unwrap()
            .contains(REMEDY)
    );

    let later = agent.later("second");
    assert!(has_fix(&send(&later, "gemini", "BeforeAgent", json!({ "prompt": "Add a currency" }))));
    let delegation =
        json!({ "tool_name": "invoke_agent", "tool_input": { "prompt": "Look around" } });
    let briefed = send(&later, "gemini", "BeforeTool", delegation.clone());
    assert!(
        has_fix(&briefed)
            && briefed["hookSpecificOutput"]["tool_input"]["prompt"]
                .as_str()
                .unwrap()
                .ends_with("\n\nLook around")
    );
    for _ in ["the subagent", "its parent"] {
        assert!(has_fix(&gemini(&later, TEST, &format!("Output: {ERROR}\nExit Code: 1"))));
        assert_eq!(send(&later, "gemini", "AfterTool", delegation.clone()), Value::Null);
    }
}

#[test]
fn a_call_whose_end_is_not_known_is_no_success() {
    let unknown: [&dyn Fn(&Claude<'_>) -> Value; 4] = [
        &|it| codex(it, "c1", "./load", "", None),
        &|it| gemini(it, "./load", "Command was cancelled by user before it could complete."),
        &|it| {
            send(
                it,
                "claude-code",
                "PostToolUse",
                json!({ "tool_name": "Bash", "tool_input": { "command": "./load" }, "tool_result": { "result_type": "failure" } }),
            )
        },
        &|it| {
            send(
                it,
                "claude-code",
                "PostToolUse",
                json!({ "cursor_version": "3", "tool_name": "Shell", "tool_input": { "command": "./load" }, "tool_response": { "stdout": "" } }),
            )
        },
    ];
    for (number, call) in unknown.iter().enumerate() {
        let shell = Shell::new();
        let agent = Claude::verified(&shell);
        agent.prompt(TASK);
        agent.bash("./load");
        agent.bash(REMEDY);
        call(&agent);
        agent.stop();
        assert!(
            agent.lessons()[0]["fixes"]
                .as_array()
                .unwrap()
                .iter()
                .all(|it| it["kind"] == "pitfall"),
            "{number}"
        );
    }
}

#[test]
fn each_host_gets_its_own_events_and_unit_of_time() {
    let shell = Shell::new();
    let agent = Claude::new(&shell, repository(&shell, "billing"));
    for (host, file, event, timeout) in [
        ("codex", ".codex/hooks.json", "SessionEnd", 3),
        ("gemini", ".gemini/settings.json", "AfterTool", 10_000),
    ] {
        agent.seasoned(&["hook", "install", "--host", host]).exits(0);
        let settings: Value = serde_json::from_slice(&fs::read(shell.path(file)).unwrap()).unwrap();
        let hook = &settings["hooks"][event][0]["hooks"][0];
        assert!(
            hook["command"].as_str().unwrap().ends_with(&format!("hook {host}"))
                && hook["timeout"] == timeout,
            "{hook}"
        );
        agent.seasoned(&["hook", "uninstall"]).exits(0);
        assert_eq!(fs::read_to_string(shell.path(file)).unwrap(), "{}\n");
    }
}
