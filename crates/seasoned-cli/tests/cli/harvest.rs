//! `seasoned harvest` and `seasoned lessons review`.

use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

/// Claude Code's lines for a request and its commands, each with an error or none.
fn turn(request: &str, commands: &[(&str, &str)]) -> String {
    let line = |kind, content: Value| {
        format!("{}\n", json!({"type": kind, "sessionId": "s", "message": {"content": content}}))
    };
    let call = |(at, (command, error)): (usize, &(&str, &str))| {
        let (id, input) = (format!("{request} {at}"), json!({"command": command}));
        let is_error = !error.is_empty();
        let result = json!({"type": "tool_result", "tool_use_id": id, "content": error, "is_error": is_error});
        line("assistant", json!([{"type": "tool_use", "id": id, "name": "Bash", "input": input}]))
            + &line("user", json!([result]))
    };
    line("user", request.into()) + &commands.iter().enumerate().map(call).collect::<String>()
}

const RECOVERY: &[(&str, &str)] = &[
    ("pytest", "Exit code 2\nModuleNotFoundError: No module named 'yaml'"),
    ("pip install pyyaml", ""),
    ("pytest", ""),
];

fn harvest(shell: &Shell, flags: &[&str]) -> Vec<String> {
    let learned = shell.run(&[&["harvest", "--json", "t.jsonl"], flags].concat()).exits(0).json();
    let word = |it: &Value| it.as_str().unwrap().to_owned();
    learned.iter().map(|it| format!("{} {}", word(&it["status"]), word(&it["outcome"]))).collect()
}

fn block(shell: &Shell, task: &str) -> String {
    shell.run(&["recall", task]).exits(0).stdout
}

#[test]
fn a_transcript_is_picked_up_as_it_grows() {
    let (shell, flags) = (Shell::new(), ["--verified-by", "pytest"]);
    shell.write("t.jsonl", turn("Run the billing tests", &RECOVERY[..2]));
    assert_eq!(harvest(&shell, &flags), ["draft created"]);
    assert_eq!(harvest(&shell, &flags), ["draft duplicate"]);

    let grown = turn("Run the billing tests", RECOVERY) + &turn("Tag it", &[("git tag v1", "")]);
    shell.write("t.jsonl", grown);
    assert_eq!(harvest(&shell, &flags), ["validated merged", "draft created"]);
    assert!(block(&shell, "Run the billing tests").contains("pip install pyyaml"));
    let lessons = shell.run(&["lessons", "list", "--json", "--status", "validated"]).json();
    assert!(lessons[0]["source"].as_str().unwrap().ends_with("t.jsonl:1"), "{lessons:?}");
}

#[test]
fn other_files_load_past_one_that_is_not_a_transcript() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("logs/deep")).unwrap();
    shell.write("logs/config.json", "{\"theme\": 1}");
    shell.write("logs/deep/t.jsonl", turn("Run the billing tests", RECOVERY) + "{\"type\": \"us");
    let ran = shell.run(&["harvest", "logs"]).exits(0);
    assert!(ran.stdout.contains("logs/deep/t.jsonl:1"), "{ran:?}");
    assert!(ran.stderr.contains("logs/config.json: unknown format"), "{ran:?}");
    assert!(ran.stderr.contains("skipped 1 broken line, 1 file of unknown format"), "{ran:?}");

    let ran = shell.run(&["harvest", "logs/config.json", "gone", "logs/deep"]).exits(1);
    assert!(
        ran.stderr.contains("gone: No such file") && ran.stdout.contains("duplicate"),
        "{ran:?}"
    );
    shell.run(&["harvest", "logs", "--verified-by", "pytest || true"]).exits(2);
}

#[test]
fn review_asks_about_the_best_draft_first_and_a_pruned_one_stays_away() {
    let shell = Shell::new();
    shell.write(
        "t.jsonl",
        turn("Run the billing tests", RECOVERY) + &turn("List it", &[("ls", "")]),
    );
    harvest(&shell, &[]);
    assert_eq!(block(&shell, "Run the billing tests"), "");

    let ran = shell.pipe(&["lessons", "review", "--ask"], "what?\na\np\n").exits(0);
    assert!(ran.stderr.ends_with("0 drafts to review.\n"), "{ran:?}");
    assert!(block(&shell, "Run the billing tests").contains("pip install pyyaml"));
    assert_eq!(harvest(&shell, &[]), ["validated duplicate", "revoked duplicate"]);
}

#[test]
fn without_a_terminal_review_lists_and_flags_decide() {
    let shell = Shell::new();
    shell.write(
        "t.jsonl",
        turn("Run the billing tests", RECOVERY) + &turn("List it", &[("ls", "")]),
    );
    harvest(&shell, &[]);
    let review = |flags: &[&str]| shell.run(&[&["lessons", "review", "--json"], flags].concat());
    assert_eq!(review(&["--with-fixes"]).json().len(), 1);
    let drafts = review(&[]).json();
    let [best, other] = [0, 1].map(|at| drafts[at]["id"].as_str().unwrap());

    review(&["--approve", best, "--prune", "nosuch"]).exits(1);
    let decided = review(&["--approve", best, "--prune", other]).exits(0).json();
    assert_eq!([&decided[0]["status"], &decided[1]["status"]], ["validated", "revoked"]);
}

/// The agent fails, the user says how, and the next turn passes.
pub fn corrected(request: &str) -> String {
    turn(request, &RECOVERY[..1]) + &turn(&format!("{request}: it needs pyyaml"), &RECOVERY[1..])
}

#[test]
fn a_failure_that_the_next_turn_overcomes_gives_its_fix() {
    let (shell, flags) = (Shell::new(), ["--verified-by", "pytest"]);
    shell.write("t.jsonl", corrected("Run the billing tests"));
    assert_eq!(harvest(&shell, &flags), ["quarantined created", "validated created"]);
    let hint = shell.run(&["recall", "--error", RECOVERY[0].1, "Add a refund"]).exits(0).stdout;
    assert!(hint.contains("pip install pyyaml"), "{hint}");
    assert_eq!(harvest(&shell, &flags), ["quarantined duplicate", "validated duplicate"]);
}

#[test]
fn a_turn_that_the_hooks_have_stored_is_passed_over() {
    let (shell, task) = (Shell::new(), "Run the billing tests");
    let name = seasoned_traces::request::turn_name("s", task);
    let run = json!({"run_id": name, "task": task, "checks": [{"name": "tests", "passed": true}]});
    shell.pipe(&["learn", "-"], run.to_string()).exits(0);
    let others = ["List it", "Tag it"].map(|request| turn(request, &[("ls", "")]));
    shell.write("t.jsonl", others.join(&turn(task, RECOVERY)));
    assert_eq!(harvest(&shell, &[]), ["draft created", "validated duplicate", "draft created"]);
    assert_eq!(shell.run(&["lessons", "list", "--json"]).json().len(), 3);
}

#[test]
fn a_folder_is_searched_for_zstd_and_not_for_what_a_session_keeps_beside_it() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("logs/s/subagents")).unwrap();
    shell.write("logs/s/subagents/agent-a1.meta.json", "{\"agentType\": \"Explore\"}");
    let file = zstd::encode_all(turn("Run the billing tests", RECOVERY).as_bytes(), 1).unwrap();
    shell.write("logs/s.jsonl.zst", file);
    let ran = shell.run(&["harvest", "logs"]).exits(0);
    assert!(ran.stdout.contains("logs/s.jsonl.zst:1"), "{ran:?}");
    assert!(ran.stderr.ends_with("Read 1 transcript\n"), "{ran:?}");
}
