//! `seasoned lessons`, `sign-off` and `grants`: what people do with lessons.

use insta::assert_snapshot;
use seasoned_testkit::runs::{BILLING, checked, ok};
use serde_json::json;

use crate::{
    samples::{billing, learn, lessons, steady},
    shell::Shell,
};

fn is_recalled(shell: &Shell, project: &str) -> bool {
    shell.run(&["--project", project, "recall", BILLING]).exits(0).stdout.contains("pip install")
}

#[test]
fn list_shows_every_status_newest_first_and_can_be_narrowed() {
    let shell = Shell::new();
    learn(&shell, &billing());
    learn(&shell, &json!(checked("Deploy\nthe site", [ok("make deploy")], false)));
    assert_snapshot!(steady(&shell.run(&["lessons", "list"]).exits(0).stdout));

    for (narrow, task) in [("--status=validated", BILLING), ("--limit=1", "Deploy\nthe site")] {
        let listed = shell.run(&["--json", "lessons", "list", narrow]).exits(0).json();
        assert_eq!(listed.iter().map(|it| &it["task"]).collect::<Vec<_>>(), [task]);
    }
}

#[test]
fn list_goes_on_past_a_page() {
    let shell = Shell::new();
    let runs: Vec<_> = (0..501).map(|n| json!({ "task": format!("Task {n}") })).collect();
    shell.pipe(&["learn", "-"], json!(runs).to_string()).exits(0);
    assert_eq!(lessons(&shell).len(), 501);
}

#[test]
fn show_takes_the_short_id_and_tells_the_history() {
    let shell = Shell::new();
    let id = learn(&shell, &billing());
    shell.run(&["lessons", "revoke", &id, "--reason", "the package is pyyaml"]).exits(0);
    assert_snapshot!(steady(&shell.run(&["lessons", "show", &id[..8]]).exits(0).stdout));
}

#[test]
fn explain_tells_why_a_lesson_is_or_is_not_shown() {
    let shell = Shell::new();
    let id = learn(&shell, &billing());
    let explain = |task| shell.run(&["lessons", "explain", &id, task]).exits(0).stdout;
    assert_snapshot!(explain(BILLING) + &explain("Water my ferns"));
}

#[test]
fn a_draft_is_recalled_once_approved() {
    let (shell, mut run) = (Shell::new(), billing());
    run["checks"] = json!([]);
    let draft = shell.pipe(&["--json", "learn", "--draft", "-"], run.to_string()).exits(0).json();
    assert!(draft[0]["status"] == "draft" && !is_recalled(&shell, "default"));

    let approve = ["lessons", "approve", draft[0]["id"].as_str().unwrap()];
    shell.run(&approve).exits(0);
    assert!(is_recalled(&shell, "default"));
    assert!(shell.run(&approve).exits(1).stderr.contains("only a draft"));
}

#[test]
fn a_deleted_lesson_can_be_learned_again_and_a_revoked_one_cannot() {
    for (verb, returns) in [("delete", true), ("revoke", false)] {
        let (shell, mut again) = (Shell::new(), billing());
        shell.run(&["lessons", verb, &learn(&shell, &billing())]).exits(0);
        assert!(!is_recalled(&shell, "default"), "{verb}");

        again["run_id"] = "again".into();
        learn(&shell, &again);
        assert_eq!(is_recalled(&shell, "default"), returns, "{verb}");
    }
}

#[test]
fn an_unknown_id_fails() {
    for verb in ["show", "approve", "revoke", "delete"] {
        let ran = Shell::new().run(&["lessons", verb, "abcd1234"]).exits(1);
        assert!(ran.stderr.starts_with("seasoned: no lesson here"), "{verb}: {}", ran.stderr);
    }
}

#[test]
fn a_sign_off_from_another_process_decides_a_waiting_run() {
    for (verdict, status) in [(&[][..], "validated"), (&["--failed"], "quarantined")] {
        let (shell, mut run) = (Shell::new(), billing());
        (run["run_id"], run["required_checks"]) = ("ci-1".into(), json!(["review"]));
        learn(&shell, &run);
        assert!(!is_recalled(&shell, "default"));

        let signed = shell.run(&[&["--json", "sign-off", "ci-1", "review"], verdict].concat());
        assert_eq!(signed.exits(0).json()[0]["status"], status);
        assert_eq!(is_recalled(&shell, "default"), status == "validated");
    }
}

#[test]
fn a_grant_shares_lessons_until_it_is_revoked() {
    let shell = Shell::new();
    learn(&shell, &billing());
    let mut printed = String::new();
    for (args, shared) in [
        (&["grants", "list"][..], false),
        (&["grants", "add", "shop"], true),
        (&["grants", "add", "shop"], true),
        (&["grants", "list"], true),
        (&["grants", "revoke", "shop"], false),
    ] {
        let ran = shell.run(args).exits(0);
        printed += &format!("$ seasoned {}\n{}{}", args.join(" "), ran.stdout, ran.stderr);
        assert_eq!(is_recalled(&shell, "shop"), shared, "{args:?}");
    }
    assert_snapshot!(printed);
}
