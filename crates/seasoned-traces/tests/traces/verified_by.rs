//! A named command verifies a run only if it surely passed on the work as it was left.

use seasoned_traces::Harvester;
use serde_json::json;

use crate::session::*;

const RED: &str = "Exit code 101\ntest result: FAILED. 0 passed; 1 failed";

fn edited() -> Session {
    Session::default().user("Mend the parser").edit("src/lib.rs")
}

fn verdict_of(check: &str, session: &Session) -> Option<bool> {
    verdicts(&read(&Harvester::new().verified_by(check).unwrap(), session.text()).0)[0]
}

fn verdict(session: &Session) -> Option<bool> {
    verdict_of("cargo test", session)
}

#[test]
fn the_command_verifies_however_it_is_launched() {
    for command in [
        "cargo test",
        "cd /srv/shop && cargo test 2>&1",
        "RUST_LOG=debug timeout 60 cargo test -q",
        "cargo test --workspace",
        "cargo fmt && cargo test && echo done",
        "bash -lc 'cargo test'",
        "set -o pipefail; cargo test | tail -5",
    ] {
        assert_eq!(verdict(&edited().ok(command)), Some(true), "{command}");
    }
}

#[test]
fn a_hidden_status_or_a_narrower_command_does_not() {
    for command in [
        "cargo test | tail",
        "cargo test || true",
        "cargo test; echo done",
        "cargo test &",
        "true || cargo test",
        "if false; then cargo test; fi",
        "echo cargo test",
        "echo $(cargo test)",
        "git commit -m 'cargo test'",
        "cargo test parser",
        "cargo test --lib",
        "cargo test -p one",
        "cargo test --no-run",
        "cargo test --help",
        "cargo test -- --ignored",
        "cargo build",
    ] {
        assert_eq!(verdict(&edited().ok(command)), None, "{command}");
    }
    assert_eq!(verdict_of("pytest", &edited().ok("PYTEST_ADDOPTS='-k a' pytest")), None);
    assert_eq!(verdict(&edited().ok("! cargo test")), Some(false));
}

#[test]
fn an_edit_of_any_kind_afterwards_undoes_it() {
    let passed = || edited().ok("cargo test");
    for command in [
        "sed -i s/a/b/ src/lib.rs",
        "cat > src/new.rs <<EOF\nfn f() {}\nEOF",
        "echo x >> Cargo.toml",
        "git checkout src",
        "git stash",
        "rm src/old.rs",
        "cargo fmt",
        "cargo clippy --fix",
        "make format",
        "python3 -c \"import shutil; shutil.copy('a', 'b')\"",
        "./rewrite.sh",
    ] {
        assert_eq!(verdict(&passed().ok(command)), None, "{command}");
    }
    assert_eq!(verdict(&passed().edit("src/lib.rs")), None);
    assert_eq!(verdict(&passed().tool("Task", json!({}), "done", false)), None);
    assert_eq!(verdict(&edited().ok("cargo test && touch src/a.rs")), None);
}

#[test]
fn looking_committing_and_a_refused_edit_do_not() {
    let refusal = "The user doesn't want to proceed";
    let session = (edited().ok("cargo test").ok("git diff | head").ok("cargo clippy"))
        .tool("Edit", json!({"file_path": "a.rs"}), refusal, true)
        .ok("git add -A && git commit -m fix");
    assert_eq!(verdict(&session), Some(true));
}

#[test]
fn the_last_run_decides_and_the_models_word_does_not() {
    assert_eq!(verdict(&edited().fails("cargo test", RED).ok("cargo test")), Some(true));
    assert_eq!(verdict(&edited().ok("cargo test").fails("cargo test", RED)), Some(false));
    assert_eq!(verdict(&edited().ok("cargo test").fails("cargo test --doc", RED)), None);
    assert_eq!(verdict(&edited().says("Done: `cargo test` passes. Exit code 0")), None);
    let started = "Command running in background with ID: b1";
    assert_eq!(
        verdict(&edited().tool("Bash", json!({"command": "cargo test"}), started, false)),
        None
    );
}

#[test]
fn every_part_of_a_compound_check_must_pass() {
    let check = "cargo clippy && cargo test";
    assert_eq!(verdict_of(check, &edited().ok("cargo test").ok("cargo clippy")), Some(true));
    assert_eq!(verdict_of(check, &edited().ok("cargo test")), None);
    assert!(Harvester::new().verified_by("cargo test | tail").is_err());
    assert!(Harvester::new().verified_by("true").is_err());
}

#[test]
fn a_turn_that_is_under_way_waits_for_its_verdict() {
    let now = jiff::Timestamp::now().to_string();
    let mut session = edited().ok("cargo test");
    session.0.iter_mut().for_each(|event| event["timestamp"] = now.clone().into());
    assert_eq!(verdict(&session), None);
    assert_eq!(verdict(&session.says("All green.")), Some(true));
}

#[test]
fn a_pass_in_one_folder_says_nothing_of_an_edit_in_another() {
    let edits = |files: &[&str]| {
        files.iter().fold(Session::default().user("Mend it"), |session, file| session.edit(file))
    };
    let in_api = |files: &[&str]| verdict(&edits(files).ok("cd api && cargo test"));
    assert_eq!(in_api(&["/srv/shop/api/src/lib.rs", "README.md", "/tmp/try.rs"]), Some(true));
    assert_eq!(in_api(&["api/src/lib.rs", "./web/src/lib.rs"]), None);
    assert_eq!(in_api(&["api-client/src/lib.rs"]), None);
    assert_eq!(verdict(&edits(&["/opt/a/lib.rs"]).ok("cd /opt/b && cargo test")), None);

    // The shell is still where an earlier call left it.
    let mut session = edits(&["web/src/lib.rs"]).ok("cd api").ok("cargo test");
    session.0.iter_mut().rev().take(3).for_each(|it| it["cwd"] = "/srv/shop/api".into());
    assert_eq!(verdict(&session), None);
    assert_eq!(verdict_of("cd api && cargo test", &session), Some(true));
    assert_eq!(verdict_of("cd web && cargo test", &session), None);
    assert_eq!(verdict_of("cd api && cargo test", &edited().ok("cargo test")), None);
}
