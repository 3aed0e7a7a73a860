//! What a turn teaches, and what the next one is shown.

use std::fs;

use seasoned_testkit::{Kind, TestStore};
use serde_json::json;

use super::scene::{Claude, REMEDY, TASK, TEST, repository};
use crate::shell::Shell;

const OTHER_TASK: &str = "Rename the invoice module";

fn assert_a_followed_lesson_gains_confidence(claude: &Claude) {
    claude.learn();
    let first = claude.lessons().remove(0);
    assert_eq!((&first["status"], &first["basis"]), (&json!("validated"), &json!("checked")));

    let later = claude.later("second");
    assert!(later.prompt("Get the billing tests to pass").unwrap().contains(REMEDY));
    later.bash(REMEDY);
    later.bash(TEST);
    later.stop();
    let lessons = claude.lessons();
    let again = lessons.iter().find(|lesson| lesson["id"] == first["id"]).unwrap();
    assert_eq!(again["confidence"], 0.75);
}

#[test]
fn a_verified_turn_is_recalled_and_gains_confidence_when_followed() {
    assert_a_followed_lesson_gains_confidence(&Claude::verified(&Shell::new()));
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn the_same_holds_on_postgres() {
    let (shell, store) = (Shell::new(), TestStore::new(Kind::Postgres).await);
    let claude = Claude::verified(&shell).with("SEASONED_DB", &store.app);
    assert_a_followed_lesson_gains_confidence(&claude.with("SEASONED_TENANT", "acme"));
}

#[test]
fn a_hinted_remedy_that_stops_working_retires() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    let id = claude.lessons()[0]["id"].clone();
    fs::remove_file(claude.cwd.join("config.example")).unwrap();
    for session in ["second", "third", "fourth"] {
        let later = claude.later(session);
        later.prompt(OTHER_TASK);
        later.mend();
        later.stop();
    }
    assert_eq!(claude.lessons().iter().find(|it| it["id"] == id).unwrap()["status"], "retired");
}

#[test]
fn the_briefing_and_a_hint_come_once_a_session_and_again_after_compaction() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();

    let later = claude.later("second");
    assert!(later.prompt(OTHER_TASK).unwrap().contains(REMEDY));
    assert!(later.bash(TEST).unwrap().contains(REMEDY));
    assert_eq!(later.bash(TEST), None);
    later.stop();
    assert_eq!(later.prompt("Update the changelog"), None);
    assert_eq!(later.bash(TEST), None);

    assert!(later.send("SessionStart", json!({ "source": "compact" })).unwrap().contains(REMEDY));
    assert!(later.bash(TEST).is_some());
    assert_eq!(later.prompt("Bump the version"), None);
    assert!(claude.later("third").bash(TEST).is_some(), "even with no prompt");
}

#[test]
fn a_failure_that_a_pipe_hides_gets_its_hint() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    assert!(claude.later("second").bash("sh test.sh 2>&1 | tail -5").unwrap().contains(REMEDY));
}

#[test]
fn only_the_verifier_validates() {
    for (verifier, status) in [("", "draft"), ("false", "quarantined"), ("no-such", "quarantined")]
    {
        let shell = Shell::new();
        let claude = Claude::new(&shell, repository(&shell, "billing"));
        claude.verify_by(verifier);
        claude.prompt(TASK);
        claude.mend();
        let ran = claude.try_send("Stop", json!({ "last_assistant_message": "All tests pass." }));
        assert_eq!((ran.stdout.as_str(), claude.statuses()), ("", vec![status.to_owned()]));
        assert_eq!(claude.later("second").prompt(TASK), None);
    }
}

#[test]
fn a_turn_that_only_looks_is_neither_verified_nor_kept() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.verify_by("touch verified");
    claude.prompt(TASK);
    for command in ["ls", "pwd", "cat missing.txt"] {
        claude.bash(command);
    }
    let plan = json!({ "file_path": shell.path(".claude/plans/billing.md"), "content": "Copy it" });
    claude.send("PostToolUse", json!({ "tool_name": "Write", "tool_input": plan }));
    claude.stop();
    assert!(!claude.cwd.join("verified").exists() && claude.lessons().is_empty());

    claude.prompt("Yes, go ahead.");
    claude.mend();
    claude.stop();
    assert!(claude.cwd.join("verified").exists());
    assert_eq!(claude.lessons()[0]["task"], TASK);
}

#[test]
fn what_an_editor_adds_to_a_prompt_is_not_the_task() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(&format!("<ide_selection>The user selected:\nrate = 7</ide_selection>\n{TASK}"));
    claude.mend();
    claude.stop();
    assert_eq!(claude.lessons()[0]["task"], TASK);
}

#[test]
fn an_interrupted_turn_is_not_verified_by_the_next_one() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(OTHER_TASK);
    claude.bash("touch invoice.py");
    claude.learn();
    let lessons = claude.lessons();
    let status = |task| lessons.iter().find(|it| it["task"] == task).unwrap()["status"].clone();
    assert_eq!([status(OTHER_TASK), status(TASK)], ["quarantined", "validated"]);
}

#[test]
fn a_turn_lasts_until_its_subagents_have_reported() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(TASK);
    claude.bash(TEST);
    claude.send("Stop", json!({ "background_tasks": [{ "id": "a", "type": "subagent" }] }));
    claude.bash(REMEDY);
    claude.prompt("<task-notification>\n<status>completed</status>\n</task-notification>");
    claude.stop();
    assert_eq!(claude.statuses(), ["validated"]);
    assert!(claude.later("second").bash(TEST).unwrap().contains(REMEDY));
}

#[test]
fn an_edit_is_kept_as_its_path_within_the_repository() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(TASK);
    claude.bash(TEST);
    let file = claude.cwd.canonicalize().unwrap().join("config.ini");
    fs::write(&file, "currency = EUR").unwrap();
    let input = json!({ "file_path": file, "content": "currency = EUR" });
    claude.send("PostToolUse", json!({ "tool_name": "Write", "tool_input": input }));
    claude.stop();
    let hint = claude.later("second").bash(TEST).unwrap();
    assert!(hint.contains("edit `config.ini`") && !hint.contains("EUR"), "{hint}");
}

#[test]
fn a_command_that_was_interrupted_or_is_still_running_overcomes_nothing() {
    for response in [json!({ "interrupted": true }), json!({ "backgroundTaskId": "b1" })] {
        let shell = Shell::new();
        let claude = Claude::verified(&shell);
        claude.verify_by("true");
        claude.prompt(TASK);
        claude.bash(TEST);
        claude.bash("touch unrelated");
        let mut call = json!({ "tool_name": "Bash", "tool_input": { "command": TEST }, "tool_response": response });
        call["tool_response"]["stdout"] = json!("");
        claude.send("PostToolUse", call);
        claude.stop();
        let lesson = &claude.lessons()[0];
        assert!(lesson["fixes"].as_array().unwrap().iter().all(|fix| fix["kind"] == "pitfall"));
        assert_eq!(lesson["strength"], "worked");
    }
}

#[test]
fn a_run_in_the_holdout_gets_neither_block_nor_hint_and_moves_no_confidence() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    let before = claude.lessons()[0]["confidence"].clone();
    let held_out = claude.later("second").with("SEASONED_HOLDOUT", "1");
    assert_eq!((held_out.prompt(TASK), held_out.bash(TEST)), (None, None));
    held_out.mend();
    held_out.stop();
    assert!(claude.lessons().iter().all(|lesson| lesson["confidence"] == before));
}

#[test]
fn a_holdout_counts_a_turn_that_only_looks() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    claude.verify_by("touch verified");
    let held_out = claude.later("second").with("SEASONED_HOLDOUT", "1");
    held_out.prompt(TASK);
    held_out.bash("ls");
    held_out.stop();
    assert!(!claude.cwd.join("verified").exists());
    assert_eq!(claude.statuses(), ["quarantined", "validated"]);
}

#[test]
fn the_context_stays_within_claude_codes_limit() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    for number in 0..8 {
        let calls = (0..12).flat_map(|at| {
            let name = format!("module_{number}_{at}_{}", "long_".repeat(30));
            let error = format!("ModuleNotFoundError: No module named '{name}'");
            let call =
                |command: String| json!({ "tool": "bash", "arguments": { "command": command } });
            let mut failed = call(format!("python {name}.py"));
            failed["error"] = error.into();
            [failed, call(format!("pip install {name}")), call(format!("python {name}.py"))]
        });
        let run = json!({
            "task": TASK,
            "attempts": [{ "calls": calls.collect::<Vec<_>>() }],
            "checks": [{ "name": "tests", "passed": true }],
        });
        let mut learn = claude.command(&["--project=.", "learn", "-"]);
        crate::shell::Ran::of(&mut learn, run.to_string()).exits(0);
    }
    let block = claude.prompt(TASK).unwrap();
    assert!((5000..10_000).contains(&block.len()), "{}", block.len());
    assert!(block.ends_with("=== END HISTORICAL REFERENCE ==="));
}
