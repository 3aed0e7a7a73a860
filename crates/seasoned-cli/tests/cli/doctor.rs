//! `seasoned doctor`: each fault is found, its fix works, and nothing is changed.

use std::fs;

use axum::{Json, Router, routing::post};
use seasoned_testkit::{Kind, TestStore, sql::execute};
use serde_json::{Value, json};

use crate::{
    samples::billing,
    shell::{Ran, Shell},
};

#[track_caller]
fn finding(ran: &Ran, check: &str, status: &str) -> String {
    let found = ran.json().into_iter().find(|finding| finding["check"] == check).unwrap();
    assert_eq!(found["status"], status, "{found}");
    assert!(found["fix"].is_string() || ["ok", "skipped"].contains(&status), "{found}");
    assert_eq!(ran.code, Some(i32::from(ran.stdout.contains(r#""failed""#))), "{ran:?}");
    format!("{} {}", found["detail"], found["fix"])
}

fn doctor(shell: &Shell, options: &[&str]) -> Ran {
    shell.run(&[&["doctor", "--json"], options].concat())
}

#[test]
fn a_new_machine_is_healthy_and_is_left_empty() {
    let shell = Shell::new();
    let text = shell.run(&["doctor"]).exits(0).stdout;
    assert!(text.contains("created on first use") && text.contains("fix: seasoned init"));
    assert_eq!(fs::read_dir(shell.path("")).unwrap().count(), 0);
}

#[test]
fn a_sqlite_file_is_examined_and_not_changed() {
    let shell = Shell::new();
    shell.pipe(&["--db=good.db", "learn", "-"], billing().to_string()).exits(0);
    let good = fs::read(shell.path("good.db")).unwrap();
    let (mut newer, mut damaged) = (good.clone(), good.clone());
    // The header's user version.
    newer[63] = 99;
    damaged[good.len() / 2..].fill(0xff);
    for (bytes, check, status, says) in [
        (good, "tenant", "ok", "can be read"),
        (Vec::new(), "schema", "warning", "db migrate"),
        (newer, "schema", "failed", "newer Seasoned"),
        (damaged, "store", "failed", "backup"),
        (b"Dear diary, this is no database".to_vec(), "store", "failed", "some.db"),
    ] {
        shell.write("some.db", &bytes);
        assert!(finding(&doctor(&shell, &["--db=some.db"]), check, status).contains(says));
        assert!(fs::read(shell.path("some.db")).unwrap() == bytes, "{says}");
    }
    finding(&doctor(&shell, &["--db=some.db/within.db"]), "store", "failed");
}

#[test]
fn a_read_only_log_beside_the_store_is_found() {
    let shell = Shell::new();
    shell.pipe(&["--db=some.db", "learn", "-"], billing().to_string()).exits(0);
    let log = fs::File::create(shell.path("some.db-wal")).unwrap();
    let mut permissions = log.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    log.set_permissions(permissions).unwrap();
    let found = finding(&doctor(&shell, &["--db=some.db"]), "store", "failed");
    assert!(found.contains("chmod u+w some.db-wal"), "{found}");
}

#[test]
fn a_read_only_store_is_only_warned_of() {
    let shell = Shell::new();
    shell.pipe(&["--db=some.db", "learn", "-"], billing().to_string()).exits(0);
    let mut permissions = fs::metadata(shell.path("some.db")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(shell.path("some.db"), permissions).unwrap();
    let found = finding(&doctor(&shell, &["--db=some.db"]), "store", "warning");
    assert!(found.contains("nothing new is learned"), "{found}");
}

#[test]
fn hooks_on_a_store_that_was_not_checked_are_warned_of() {
    let shell = Shell::new();
    shell.run(&["--db=hooks.db", "hook", "install"]).exits(0);
    assert!(finding(&doctor(&shell, &[]), "hooks", "warning").contains("hooks.db doctor"));
    finding(&doctor(&shell, &["--db=hooks.db"]), "hooks", "ok");
}

#[test]
fn a_missing_key_is_found_and_not_made() {
    let shell = Shell::new();
    for folder in ["keys", "empty"] {
        fs::create_dir(shell.path(folder)).unwrap();
    }
    shell.pipe(&["--encryption-keys=keys", "learn", "-"], billing().to_string()).exits(0);
    finding(&doctor(&shell, &["--encryption-keys=keys"]), "tenant", "ok");
    for options in [&[][..], &["--encryption-keys=empty"], &["--encryption-keys=absent"]] {
        finding(&doctor(&shell, options), "tenant", "failed");
    }
    finding(&doctor(&shell, &["--db=new.db", "--encryption-keys=absent"]), "tenant", "failed");
    assert_eq!(fs::read_dir(shell.path("empty")).unwrap().count(), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_embedder_is_really_asked() {
    let embed = || async { Json(json!({ "data": [{ "index": 0, "embedding": [0.6, 0.8] }] })) };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(
        axum::serve(listener, Router::new().route("/v1/embeddings", post(embed))).into_future(),
    );

    let shell = Shell::new();
    for (path, status) in [("v1", "ok"), ("v0", "failed")] {
        let mut doctor = shell.command(&["doctor", "--json", "--embedder=openai"]);
        doctor
            .env("OPENAI_BASE_URL", format!("http://{address}/{path}"))
            .env("OPENAI_API_KEY", "key");
        let ran = Ran::of(doctor.env("SEASONED_EMBEDDING_MODEL", "tiny"), "");
        assert!(finding(&ran, "embedder", status).contains("tiny"));
    }
    let mut doctor = shell.command(&["doctor", "--json", "--embedder=local"]);
    let ran = Ran::of(doctor.env("HF_HUB_CACHE", shell.path("models")), "");
    assert!(finding(&ran, "embedder", "failed").contains("not in the cache"));
}

#[test]
fn hooks_that_would_not_run_are_found_and_installing_mends_them() {
    let shell = Shell::new();
    fs::create_dir(shell.path("billing")).unwrap();
    let run = |args: &[&str]| Ran::of(shell.command(args).current_dir(shell.path("billing")), "");
    let doctor = || run(&["doctor", "--json"]);
    run(&["hook", "install"]).exits(0);
    assert!(finding(&doctor(), "verifier", "warning").contains("drafts"));
    for (verifier, status) in [("CI=1 no-such-runner --all", "failed"), ("cd . && true", "ok")] {
        let installed = run(&["hook", "install", "--verified-by", verifier]).exits(0);
        assert_eq!(installed.stderr.contains("cannot be found"), status == "failed");
        finding(&doctor(), "verifier", status);
    }

    let good = fs::read_to_string(shell.path(".claude/settings.json")).unwrap();
    for (from, to, says) in [
        (env!("CARGO_BIN_EXE_seasoned"), "/moved/seasoned", "/moved/seasoned"),
        ("\"Stop\"", "\"Other\"", "none for Stop"),
    ] {
        shell.write(".claude/settings.json", good.replace(from, to));
        assert!(finding(&doctor(), "hooks", "failed").contains(says));
        run(&["hook", "install"]).exits(0);
        finding(&doctor(), "hooks", "ok");
    }
    let mut disabled: Value = serde_json::from_str(&good).unwrap();
    disabled["disableAllHooks"] = true.into();
    for (text, says) in [
        (disabled.to_string(), "disableAllHooks"),
        (good.replace("claude-code", "claude-code --old"), "is wrong"),
        (good.replacen(':', "", 1), "line 2"),
    ] {
        shell.write(".claude/settings.json", text);
        assert!(finding(&doctor(), "hooks", "failed").contains(says));
    }
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn each_step_of_a_postgres_deploy_is_named_in_turn() {
    let (shell, store) = (Shell::new(), TestStore::unmigrated(Kind::Postgres).await);
    let as_owner = |args: &[&str]| shell.run(&[&["--db", &store.owner, "db"], args].concat());
    let as_app = || doctor(&shell, &["--db", &store.app, "--tenant=acme"]);

    assert!(finding(&as_app(), "schema", "failed").contains("db migrate"));
    as_owner(&["migrate"]).exits(0);
    assert!(finding(&as_app(), "role", "failed").contains("db grant"));
    as_owner(&["grant", &store.app_role()]).exits(0);
    finding(&as_app(), "role", "ok");
    finding(&as_app().exits(0), "tenant", "ok");

    let revoke =
        format!("REVOKE INSERT, UPDATE (note) ON seasoned.events FROM {}", store.app_role());
    execute(&store.owner, &revoke).await;
    assert!(finding(&as_app(), "role", "failed").contains("INSERT on events, UPDATE (note) on"));

    let owner = doctor(&shell, &["--db", &store.owner]);
    assert!(finding(&owner, "role", "warning").contains("across tenants"));
    assert!(finding(&owner, "tenant", "warning").contains("--tenant"));

    let absent = store.app.replace(&format!(":{}@", store.name), ":correct-horse@") + "_absent";
    let ran = doctor(&shell, &["--db", &absent]);
    assert!(!finding(&ran, "store", "failed").contains("correct-horse"));
}
