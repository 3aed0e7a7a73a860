//! What waits on disk between one hook and the next.

use std::{
    fs::{self, File},
    os::unix::fs::PermissionsExt,
    path::Path,
    thread,
    time::{Duration, SystemTime},
};

use serde_json::json;

use super::scene::{Claude, REMEDY, TASK, TEST, waiting_files, waiting_text};
use crate::shell::Shell;

const SECRET: &str = "ghp_aB3dE5fG7hI9jK1lM3nO5pQ7rS9tU1vW3xY5";

#[test]
fn it_is_private_and_holds_no_secret_or_tool_output() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(&format!("{TASK} with the token {SECRET}"));
    claude.bash(&format!("GITHUB_TOKEN={SECRET} {TEST}"));
    claude.bash(&format!("cat > config.ini <<EOF\nhandwritten {SECRET}\nEOF"));
    claude.bash("cat config.example config.ini");
    claude.bash("sh -c 'cat config.example; cat config.ini absent'");

    let text = waiting_text(&shell);
    assert!(text.contains(TASK) && text.contains("test.sh"), "{text}");
    for raw in [SECRET, "currency", "handwritten"] {
        assert!(!text.contains(raw), "{raw} in {text}");
    }
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for file in waiting_files(&shell) {
        assert_eq!((mode(&file), mode(file.parent().unwrap())), (0o600, 0o700));
    }
}

#[test]
fn it_is_sealed_for_an_encrypted_tenant_and_not_written_without_the_key() {
    let shell = Shell::new();
    fs::create_dir(shell.path("keys")).unwrap();
    let keyless = Claude::verified(&shell);
    let claude = keyless.clone().with("SEASONED_ENCRYPTION_KEYS", shell.path("keys").display());
    claude.prompt(TASK);
    claude.mend();
    let sealed = waiting_text(&shell);
    assert!(!sealed.is_empty() && !sealed.contains("billing") && !sealed.contains("config"));
    claude.stop();
    assert_eq!(claude.statuses(), ["validated"]);

    let keyless = keyless.later("second");
    let refused = keyless.try_send("UserPromptSubmit", json!({ "prompt": TASK }));
    assert!(refused.stderr.contains("encryption key"), "{refused:?}");
    keyless.bash(REMEDY);
    assert!(!waiting_text(&shell).contains("billing") && !waiting_text(&shell).contains("config"));
}

#[test]
fn parallel_hooks_lose_no_call_and_give_a_hint_once() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.learn();
    let later = claude.later("second");
    later.prompt("Rename the invoice module");
    let hints = thread::scope(|scope| {
        let calls: Vec<_> = (0..12).map(|_| scope.spawn(|| later.bash(TEST))).collect();
        calls.into_iter().filter_map(|call| call.join().unwrap()).count()
    });
    assert_eq!(hints, 1);
    assert_eq!(waiting_text(&shell).lines().filter(|it| it.starts_with("{\"Called\"")).count(), 12);
    later.stop();
    assert_eq!(claude.statuses(), ["quarantined", "validated"]);
}

#[test]
fn it_goes_when_the_session_ends_or_has_been_abandoned_for_a_day() {
    let shell = Shell::new();
    let abandoned = Claude::verified(&shell);
    abandoned.prompt("Rename the invoice module");
    for file in waiting_files(&shell) {
        let yesterday = SystemTime::now() - Duration::from_secs(25 * 60 * 60);
        File::open(file).unwrap().set_modified(yesterday).unwrap();
    }
    let (recent, ending) = (abandoned.later("second"), abandoned.later("third"));
    recent.prompt("Update the changelog");
    ending.prompt(TASK);
    ending.bash(TEST);
    ending.end();
    let text = waiting_text(&shell);
    assert!(text.contains("changelog") && !text.contains("invoice") && !text.contains(TASK));
    recent.end();
    assert_eq!(waiting_files(&shell).len(), 0);
    assert_eq!(ending.statuses(), ["quarantined"]);
}

#[test]
fn a_verdict_waits_for_a_store_that_is_down() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    let down = claude.clone().with("SEASONED_DB", shell.path("billing").display());
    assert!(down.try_send("UserPromptSubmit", json!({ "prompt": TASK })).stderr.contains("cannot"));
    claude.mend();
    assert!(down.try_send("Stop", json!({})).stderr.contains("cannot open"));
    claude.later("first").end();
    assert_eq!(claude.statuses(), ["validated"]);
}

#[test]
fn a_later_session_stores_a_waiting_verdict_in_the_store_that_it_was_meant_for() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell).with("SEASONED_DB", shell.path("meant.db").display());
    std::fs::create_dir(shell.path("meant.db")).unwrap();
    claude.try_send("UserPromptSubmit", json!({ "prompt": TASK }));
    for command in [REMEDY, TEST] {
        claude.bash(command);
    }
    assert!(claude.try_send("Stop", json!({})).stderr.contains("cannot open"));
    std::fs::remove_dir(shell.path("meant.db")).unwrap();

    let elsewhere = claude.later("second").with("SEASONED_DB", shell.path("other.db").display());
    elsewhere.end();
    claude.later("third").end();
    assert_eq!((elsewhere.statuses().len(), claude.statuses()), (0, vec!["validated".into()]));
}

#[test]
fn a_run_with_a_call_cut_off_teaches_nothing() {
    let shell = Shell::new();
    let claude = Claude::verified(&shell);
    claude.prompt(TASK);
    claude.bash(TEST);
    let run = waiting_files(&shell).into_iter().find(|file| file.ends_with("run")).unwrap();
    let file = File::options().write(true).open(run).unwrap();
    file.set_len(file.metadata().unwrap().len() - 20).unwrap();
    claude.mend();
    claude.stop();
    assert_eq!(claude.lessons().len(), 0);
}

#[test]
fn its_digests_cannot_confirm_a_guessed_password() {
    let digests = |session: &str, tool: &str, input: &serde_json::Value| {
        let shell = Shell::new();
        let claude = Claude::verified(&shell).later(session);
        claude.prompt(TASK);
        claude.send("PostToolUse", json!({ "tool_name": tool, "tool_input": input }));
        let text = waiting_text(&shell);
        assert!(!text.contains(session), "{text}");
        let after = text.split(r#""digest":"#).skip(1);
        after.map(|it| it.split([',', '}']).next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    for (tool, input) in [
        ("Bash", json!({ "command": "mysql -phunter2 billing" })),
        ("mcp__shop__log_in", json!({ "password": "hunter2" })),
    ] {
        let [own, again, guessed] =
            ["7c1e-own", "7c1e-own", "other-id"].map(|it| digests(it, tool, &input));
        assert!(!own.is_empty() && own == again, "{own:?}");
        assert!(own.iter().all(|it| !guessed.contains(it)), "{tool}");
    }
}
