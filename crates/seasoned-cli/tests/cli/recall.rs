//! `seasoned recall`: by task, by error, and in batches.

use std::{
    io::{BufRead, BufReader, Write},
    sync::mpsc,
    thread,
    time::Duration,
};

use insta::assert_snapshot;
use seasoned_testkit::runs::{BILLING, checked, no_module, ok};
use serde_json::{Value, json};

use crate::{
    samples::{billing, learn, lessons, run, steady},
    shell::Shell,
};

const DOCS: &str = "Build the documentation site";

fn seasoned() -> Shell {
    let shell = Shell::new();
    shell.pipe(&["learn", "-"], json!([billing(), run(DOCS, "sphinx")]).to_string()).exits(0);
    shell
}

fn first_tasks(answers: &[Value]) -> Vec<Option<&str>> {
    answers.iter().map(|answer| answer["lessons"][0]["task"].as_str()).collect()
}

#[test]
fn a_task_gets_its_block() {
    assert_snapshot!(steady(&seasoned().run(&["recall", BILLING]).exits(0).stdout));
}

#[test]
fn an_error_gets_its_fix_from_an_argument_or_from_stdin() {
    let (shell, error) = (seasoned(), no_module("sphinx"));
    let block = shell.run(&["recall", "--error", &error]).exits(0).stdout;

    assert!(block.contains("pip install sphinx") && !block.contains("yaml"), "{block}");
    assert_eq!(shell.pipe(&["recall", "--error", "-"], error).exits(0).stdout, block);
}

#[test]
fn no_match_is_no_block_and_no_failure() {
    let shell = seasoned();
    assert_eq!(shell.run(&["recall", "Water my ferns", "--no-briefing"]).exits(0).stdout, "");
    assert_eq!(
        shell.run(&["recall", "Water my ferns", "--no-briefing", "--json"]).exits(0).json(),
        [
            json!({ "block": null, "delivery": null, "briefing": [], "lessons": [], "fell_back": false, "withheld": false })
        ]
    );
}

#[test]
fn limit_caps_the_lessons() {
    let shell = seasoned();
    learn(&shell, &run(BILLING, "toml"));
    for limit in [1, 2] {
        let answer =
            shell.run(&["--json", "recall", BILLING, "--limit", &limit.to_string()]).json();
        assert_eq!(answer[0]["lessons"].as_array().unwrap().len(), limit);
    }
}

#[test]
fn a_delivery_token_in_a_later_run_raises_confidence() {
    let shell = Shell::new();
    let id = learn(&shell, &billing());
    let answer = shell.run(&["--json", "recall", BILLING]).exits(0).json().remove(0);
    let recalled = &answer["lessons"][0];
    assert_eq!(recalled["id"], id);
    assert!(recalled["score"].is_number() && recalled["why"]["words"].is_number(), "{recalled}");

    let mut later = json!(checked("Check invoicing", [ok("pip install yaml"), ok("pytest")], true));
    later["delivery"] = answer["delivery"].clone();
    learn(&shell, &later);
    assert_eq!(recalled["confidence"], 2.0 / 3.0);
    assert_eq!(lessons(&shell)[1]["confidence"], 0.75);
}

#[test]
fn a_batch_stays_in_step_past_bad_lines() {
    let queries = [
        format!("\u{feff}{}", json!({ "task": DOCS, "error": null, "environment": null })),
        r#"{"task": "#.into(),
        String::new(),
        r#"{"task": ["hush"]}"#.into(),
        r#"["hush"]"#.into(),
        json!({ "error": format!("CLIP\n{}", no_module("yaml")) })
            .to_string()
            .replace("CLIP", r"\ud83d"),
    ];
    let ran = seasoned().pipe(&["recall", "--batch"], queries.join("\r\n")).exits(1);

    assert_eq!(first_tasks(&ran.json()), [Some(DOCS), None, None, None, Some(BILLING)]);
    assert_snapshot!(ran.stderr);
}

#[test]
fn a_batch_answers_each_line_before_the_next_is_written() {
    let shell = seasoned();
    let mut child = shell.command(&["recall", "--batch"]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|it| sender.send(it.unwrap()))
    });

    for task in [DOCS, BILLING] {
        writeln!(stdin, "{}", json!({ "task": task })).unwrap();
        let answer = answers.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(first_tasks(&[serde_json::from_str(&answer).unwrap()]), [Some(task)]);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}
