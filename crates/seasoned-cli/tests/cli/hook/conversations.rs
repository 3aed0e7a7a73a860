//! What really happens between a person and a coding agent.

use std::fs;

use serde_json::json;

use super::scene::*;
use crate::shell::Shell;

fn remedies(claude: &Claude<'_>) -> Vec<(String, String)> {
    let validated = claude.lessons().into_iter().filter(|it| it["status"] == "validated");
    let text = |it: &serde_json::Value| it.as_str().unwrap_or_default().to_owned();
    validated.map(|it| (text(&it["task"]), text(&it["fixes"][0]["remedy"][0]["text"]))).collect()
}

#[test]
fn the_user_says_how_and_the_next_turn_teaches_the_fix() {
    for is_interrupted in [false, true] {
        let shell = Shell::new();
        let claude = Claude::verified(&shell);
        claude.prompt(TASK);
        claude.bash(TEST);
        if !is_interrupted {
            claude.stop();
        }
        claude.prompt("You have to copy the example configuration first");
        claude.bash(REMEDY);
        claude.bash(TEST);
        assert!(claude.stop().unwrap().starts_with("Seasoned learned: Fix: "));
        assert!(
            claude
                .later("second")
                .prompt("Add a currency")
                .unwrap()
                .contains(&format!("→ `{REMEDY}`"))
        );
    }
}

#[test]
fn a_fix_counts_once_though_its_turn_is_carried_into_the_next() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(TASK);
    claude.mend();
    claude.bash("./deploy");
    claude.stop();
    claude.prompt("Write the deploy script first");
    claude.bash("ln -s /bin/true deploy");
    claude.bash("./deploy");
    claude.stop();
    let mut counts = claude.playbook();
    counts.retain(|it| it.contains(TEST));
    assert!(
        counts.len() == 2
            && counts.iter().all(|it| it.ends_with("1 of 1)") || it.ends_with("in 1 run)")),
        "{counts:?}"
    );
}

#[test]
fn a_message_in_mid_turn_adds_to_the_run_and_a_machines_prompt_does_not() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.send("UserPromptSubmit", json!({ "prompt": TASK, "prompt_id": "p1" }));
    claude.bash(TEST);
    claude.send("UserPromptSubmit", json!({ "prompt": "And keep the euro", "prompt_id": "p1" }));
    claude.send(
        "UserPromptSubmit",
        json!({ "prompt": "Check on the deploy", "prompt_id": "p2", "source": "loop_wakeup" }),
    );
    claude.bash(REMEDY);
    claude.bash(TEST);
    claude.stop();
    assert_eq!(remedies(&claude), [(format!("{TASK}\nAnd keep the euro"), REMEDY.into())]);
}

#[test]
fn a_command_that_ends_in_the_background_counts_when_it_ends() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    let in_background = |id: &str, summary: &str| {
        let response = json!({ "stdout": "", "stderr": "", "backgroundTaskId": id });
        claude.send("PostToolUse", json!({ "tool_name": "Bash", "tool_input": { "command": "./load" }, "tool_response": response }));
        let file = shell.path(id).display().to_string();
        claude.prompt(&format!("<task-notification>\n<task-id>{id}</task-id>\n<output-file>{file}</output-file>\n<summary>{summary}</summary>\n</task-notification>"))
    };
    shell.write("b1", "load: config.ini: No such file or directory\n");
    claude.prompt(TASK);
    in_background("b1", "Background command \"./load\" failed with exit code 2");
    claude.bash(REMEDY);
    in_background("b2", "Background command \"./load\" completed (exit code 0)");
    claude.stop();
    assert_eq!(remedies(&claude), [(TASK.into(), REMEDY.into())]);
}

#[test]
fn beside_a_test_that_was_red_already_a_fix_is_proposed() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.verify_by("echo 1 failed; false");
    let told: Vec<_> = ["a", "b", "c", "d"]
        .iter()
        .map(|session| {
            let later = claude.later(session);
            later.prompt(TASK);
            later.mend();
            later.stop()
        })
        .collect();
    assert!(
        claude.playbook().iter().any(|it| it.starts_with("proposed Fix") && it.contains(REMEDY))
    );
    assert!(claude.playbook().iter().all(|it| it.starts_with("proposed")));
    let notice = "Seasoned has verified nothing for 3 turns, since `echo 1 failed; false` does not pass:\n  1 failed";
    assert_eq!(told, [None, None, Some(notice.into()), None]);
}

#[test]
fn a_turn_that_left_a_green_check_green_or_dropped_a_test_is_a_draft() {
    let turns: [&dyn Fn(&Claude<'_>); 5] = [
        &|it| drop((it.bash(TEST), it.edit("fee.py", "1", "2"))),
        &|it| {
            drop((
                it.edit("fee.py", "1", "2"),
                it.stop(),
                it.prompt("Round the fee"),
                it.edit("fee.py", "2", "3"),
            ))
        },
        &|it| drop(it.edit("tests/test_fee.py", "def test_fee", "@pytest.mark.skip\ndef test_fee")),
        &|it| drop(it.edit("fee.rs", "#[test]\nfn rounds() {}", "")),
        &|it| drop(it.bash("rm -f tests/test_fee.py")),
    ];
    for (number, turn) in turns.iter().enumerate() {
        let shell = Shell::new();
        let claude = Claude::verified(&shell);
        fs::write(claude.cwd.join("config.ini"), "").unwrap();
        claude.prompt(TASK);
        turn(&claude);
        claude.stop();
        assert_eq!(claude.statuses()[0], "draft", "{number}");
    }
}

#[test]
fn the_verifier_does_not_run_for_a_commit_or_a_readme() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.verify_by("touch verified");
    claude.prompt("Describe the install, and commit");
    claude.edit("README.md", "a", "b");
    claude.bash(
        "git add . && git -c user.name=t -c user.email=t@example.com commit --allow-empty -m Docs",
    );
    claude.stop();
    assert!(!claude.cwd.join("verified").exists() && claude.lessons().is_empty());
}

#[test]
fn an_edit_that_has_a_recipe_brings_one_reminder_a_turn() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.verify_by("true");
    fs::write(claude.cwd.join("catalog.sh"), "").unwrap();
    for language in ["fr", "de", "it"] {
        claude.prompt(&format!("Translate the menu to {language}"));
        claude.edit(&format!("locale/{language}.po"), "a", "b");
        claude.bash("sh catalog.sh");
        claude.later("first").mend();
        claude.stop();
    }
    let later = claude.later("second");
    later.prompt("Add a button");
    assert_eq!(later.edit("menu.py", "a", "b"), None);
    let reminder = later.edit("locale/es.po", "a", "b").unwrap();
    assert!(
        reminder.contains("After editing `locale/**/*.po`: `sh catalog.sh`")
            && !reminder.contains(REMEDY),
        "{reminder}"
    );
    assert_eq!(later.edit("locale/pt.po", "a", "b"), None);
}

#[test]
fn a_subagent_has_its_own_briefing_and_hints() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    let parent = claude.later("second");
    parent.prompt("Add a currency").unwrap();
    let failure = |agent: Option<&str>| {
        let error = "Exit code 1\ncat: config.ini: No such file or directory";
        parent.send("PostToolUseFailure", json!({ "agent_id": agent, "tool_name": "Bash", "tool_input": { "command": TEST }, "error": error }))
    };
    assert!(parent.send("SubagentStart", json!({ "agent_id": "a1" })).unwrap().contains(REMEDY));
    assert_eq!(
        [Some("a1"), Some("a1"), None].map(|agent| failure(agent).is_some()),
        [true, false, true]
    );
}

#[test]
fn a_lesson_is_judged_only_by_the_turns_that_it_matched() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.verify_by("test ! -e red");
    let turn = |claude: &Claude<'_>, task| {
        drop((claude.prompt(task), claude.bash("touch release.bin"), claude.stop()))
    };
    turn(&claude, "Build the release binary");
    let later = claude.later("second");
    turn(&later, "Build the release binary");
    fs::write(claude.cwd.join("red"), "").unwrap();
    for task in ["Write a failing test", "Start on the tax parser", "Sketch an invoice page"] {
        turn(&later, task);
    }
    let lessons = claude.lessons();
    let built = lessons.iter().find(|it| it["task"] == "Build the release binary").unwrap();
    assert_eq!(built["evidence"], json!({ "supports": 2, "contradictions": 0, "streak": 0 }));
}

#[test]
fn an_erased_users_prompt_does_not_come_back() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell).with("SEASONED_USER", "u-1");
    claude.learn();
    claude.seasoned(&["db", "erase", "user", "u-1"]).exits(0);
    assert_eq!(waiting_text(&shell), "");
    claude.prompt("yes, go ahead");
    claude.bash(TEST);
    claude.stop();
    assert!(claude.lessons().is_empty());
}
