//! A hook never blocks the agent or fails it.

use std::{
    fs,
    io::Write,
    net::TcpListener,
    process::{Child, Command},
    thread,
    time::{Duration, Instant},
};

use serde_json::json;

use super::scene::{Claude, HOOK, REMEDY, TASK, TEST};
use crate::shell::{Ran, Shell};

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(50), "it never happened");
        thread::sleep(Duration::from_millis(20));
    }
}

/// Waits for `hook` with its stdin still open.
fn with_stdin_open(mut hook: Child, input: &str) -> Ran {
    let mut stdin = hook.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    eventually(|| hook.try_wait().unwrap().is_some());
    Ran::from(hook.wait_with_output().unwrap()).exits(0)
}

#[test]
fn stdin_that_never_closes_is_answered_if_whole_and_given_up_if_not() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    let event = claude.later("second").event("UserPromptSubmit", json!({ "prompt": TASK }));
    assert!(
        with_stdin_open(claude.command(&HOOK).spawn().unwrap(), &event).stdout.contains(REMEDY)
    );

    let hook = claude.command(&["hook", "claude-code"]).spawn().unwrap();
    let ran = with_stdin_open(hook, &event[..20]);
    assert!(ran.stdout.is_empty() && ran.stderr.contains("no answer in 2s"), "{ran:?}");
}

#[test]
fn a_store_that_never_answers_costs_one_deadline() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://app@{}/app?tenant=acme", silent.local_addr().unwrap());
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(TASK);
    claude.mend();
    // The same identity, so that Stop has a run to store.
    let claude = claude.with("SEASONED_DB", url).with("SEASONED_TENANT", "local");
    for name in ["Stop", "UserPromptSubmit", "PostToolUseFailure", "SessionEnd"] {
        let fields = json!({ "prompt": TASK, "tool_name": "Bash", "tool_input": { "command": TEST }, "error": "Exit code 1\nerror: no" });
        let hook = claude.command(&["hook", "claude-code", "--deadline=1s"]).spawn().unwrap();
        let ran = with_stdin_open(hook, &claude.event(name, fields));
        assert!(ran.stdout.is_empty() && ran.stderr.contains("no answer"), "{name}: {ran:?}");
    }
}

#[test]
fn wrong_flags_and_variables_exit_with_0_and_say_why() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    let event = claude.event("UserPromptSubmit", json!({ "prompt": TASK }));
    let flags =
        ["--no-such-flag", "--tenant=", "--db=ftp://host", "--encryption-keys=absent", "--user"];
    let by_flag = flags.map(|flag| claude.command(&[&HOOK[..], &[flag]].concat()));
    let variables =
        [("SEASONED_EMBEDDER", "best"), ("SEASONED_DB", ""), ("XDG_DATA_HOME", "/dev/null")];
    let by_variable =
        variables.map(|(name, value)| claude.clone().with(name, value).command(&HOOK));
    for mut command in by_flag.into_iter().chain(by_variable) {
        let ran = Ran::of(&mut command, &event).exits(0);
        assert!(ran.stdout.is_empty() && !ran.stderr.is_empty(), "{command:?}: {ran:?}");
    }
    shell.run(&["hook", "install", "--no-such-flag"]).exits(2);
}

#[test]
fn what_is_not_an_event_is_named_and_never_quoted() {
    let shell = Shell::new();
    let wrong_field = r#"{"session_id":["hush"],"hook_event_name":"Stop"}"#;
    for input in ["", "hush", "\"hush\"", "{}", wrong_field] {
        let ran = shell.pipe(&HOOK, input).exits(0);
        assert!(ran.stdout.is_empty() && ran.stderr.contains("stdin:"), "{ran:?}");
        assert!(!ran.stderr.contains("hush"), "{ran:?}");
    }
    assert_eq!(Claude::verified(&shell).send("SomeNewEvent", json!({ "new": [1] })), None);
}

#[test]
fn an_output_that_was_cut_within_an_emoji_is_read() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    let error = "Exit code 1\nHALF\ncat: config.ini: No such file or directory";
    let fields = json!({ "tool_name": "Bash", "tool_input": { "command": TEST }, "error": error });
    let event = claude.later("second").event("PostToolUseFailure", fields);
    let event = event.replace("HALF", r"\ud83d\ude00 \\ud83d \ud83d ... \ude00");
    assert!(shell.pipe(&HOOK, event).exits(0).stdout.contains(REMEDY));
}

#[test]
fn a_verifier_may_outlast_the_deadline_but_not_its_own_limit() {
    for (verifier, timeout, status) in
        [("sleep 6", "1m", "validated"), ("sleep 60", "1s", "quarantined")]
    {
        let shell = Shell::new();
        let claude = Claude::verified(&shell);
        claude
            .seasoned(&["hook", "install", "--verified-by", verifier, "--timeout", timeout])
            .exits(0);
        claude.prompt(TASK);
        claude.mend();
        let hook = claude.command(&["hook", "claude-code", "--deadline=5s"]).spawn().unwrap();
        assert!(
            !with_stdin_open(hook, &claude.event("Stop", json!({}))).stderr.contains("gave up")
        );
        assert_eq!(claude.statuses(), [status]);
    }
}

#[test]
fn a_cancelled_hook_takes_its_verifier_with_it() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.verify_by("mkfifo alive; sleep 120 > alive");
    claude.prompt(TASK);
    claude.mend();
    let mut hook = claude.command(&HOOK).spawn().unwrap();
    hook.stdin.take().unwrap().write_all(claude.event("Stop", json!({})).as_bytes()).unwrap();
    eventually(|| claude.cwd.join("alive").exists());
    let alive = fs::File::open(claude.cwd.join("alive")).unwrap();
    let reader = thread::spawn(|| std::io::read_to_string(alive));

    Command::new("sh").args(["-c", &format!("kill {}", hook.id())]).status().unwrap();
    assert!(hook.wait().unwrap().success());
    eventually(|| reader.is_finished());
    claude.end();
    assert_eq!(claude.statuses(), ["quarantined"]);
}
