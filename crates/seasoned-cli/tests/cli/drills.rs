//! `seasoned learn` beside other processes, killed, and out of room.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    ops::Range,
    thread,
};

use seasoned_testkit::{Kind, TestStore, runs::verified};
use serde_json::{Value, json};

use crate::shell::{Ran, Shell};

/// JSON Lines of runs that each teach another lesson.
fn runs(numbers: Range<usize>) -> String {
    let line = |number: usize| {
        let name = format!("{number:b}").replace('0', "k").replace('1', "p");
        format!("{}\n", json!(verified(&format!("Deploy {name}"), "yaml")))
    };
    numbers.map(line).collect()
}

fn ids(lines: &[Value]) -> BTreeSet<String> {
    lines.iter().map(|line| line["id"].to_string()).collect()
}

fn count(lines: &[Value], outcome: &str) -> usize {
    lines.iter().filter(|line| line["outcome"] == outcome).count()
}

/// The binary, on one store.
struct On {
    shell: Shell,
    store: TestStore,
}

impl On {
    async fn new(kind: Kind) -> Self {
        Self { shell: Shell::new(), store: TestStore::new(kind).await }
    }

    fn args<'a>(&'a self, args: &[&'a str]) -> Vec<&'a str> {
        [&["--json", "--tenant", "acme", "--db", &self.store.app], args].concat()
    }

    fn learn(&self, runs: &str) -> Vec<Value> {
        let ran = self.shell.pipe(&self.args(&["learn", "-"]), runs).exits(0);
        assert_eq!(ran.stderr, "");
        ran.json()
    }

    /// The ids of the lessons, each of which must have been counted once.
    fn lessons(&self) -> BTreeSet<String> {
        let lessons = self.shell.run(&self.args(&["lessons", "list"])).exits(0).json();
        assert!(lessons.iter().all(|lesson| lesson["occurrences"] == 1));
        ids(&lessons)
    }

    /// What was `acknowledged` is stored, and learning `0..total` again adds exactly the rest.
    fn assert_a_rerun_completes(&self, acknowledged: &[Value], total: usize) {
        let stored = self.lessons();
        assert!(stored.is_superset(&ids(acknowledged)));
        assert!(stored.len() < total, "it was not interrupted");
        let again = self.learn(&runs(0..total));
        assert_eq!(count(&again, "duplicate"), stored.len());
        assert_eq!(count(&again, "created"), total - stored.len());
        assert_eq!(self.lessons(), ids(&again));
    }
}

#[tokio::test]
async fn eight_processes_share_one_new_sqlite_file() {
    let on = &On::new(Kind::Sqlite).await;
    assert!(!std::path::Path::new(&on.store.app).exists());

    let learned = thread::scope(|scope| {
        let processes = [1, 2, 3, 4, 5, 6, 7, 8].map(|own| {
            scope.spawn(move || on.learn(&(runs(0..20) + &runs(own * 20..own * 20 + 20))))
        });
        processes.map(|process| process.join().unwrap()).concat()
    });

    assert_eq!(count(&learned, "created"), 9 * 20);
    assert_eq!(count(&learned, "duplicate"), 7 * 20);
    assert_eq!(on.lessons(), ids(&learned));
}

async fn a_rerun_completes_a_killed_learn(kind: Kind) {
    let on = On::new(kind).await;
    let mut learn = on.shell.command(&on.args(&["learn", "-"])).spawn().unwrap();
    let mut input = learn.stdin.take().unwrap();
    let mut output = BufReader::new(learn.stdout.take().unwrap()).lines();

    // Its input stays open and lacks the last run, so it cannot have finished.
    let writer = thread::spawn(move || (input.write_all(runs(0..399).as_bytes()), input));
    let acknowledged: Vec<Value> =
        (&mut output).take(50).map(|line| line.unwrap().parse().unwrap()).collect();
    learn.kill().unwrap();
    assert!(!learn.wait().unwrap().success());
    drop(writer.join());

    assert_eq!(acknowledged.len(), 50);
    if kind == Kind::Postgres {
        // The server may still be working on a commit that was sent whole.
        seasoned_testkit::sql::execute(&on.store.owner, "BEGIN; LOCK seasoned.lessons; END").await;
    }
    on.assert_a_rerun_completes(&acknowledged, 400);
}

#[tokio::test]
async fn a_rerun_completes_a_learn_killed_on_sqlite() {
    a_rerun_completes_a_killed_learn(Kind::Sqlite).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_rerun_completes_a_learn_killed_on_postgres() {
    a_rerun_completes_a_killed_learn(Kind::Postgres).await;
}

#[cfg(unix)]
#[tokio::test]
async fn a_full_disk_stops_learn_cleanly_and_a_rerun_completes_it() {
    let on = On::new(Kind::Sqlite).await;
    let mut acknowledged = on.learn(&runs(0..5));
    on.shell.write("runs.jsonl", runs(0..600));

    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 600; exec "$@""#, "sh"]);
    limited.arg(env!("CARGO_BIN_EXE_seasoned")).args(on.args(&["learn"]));
    limited.arg(on.shell.path("runs.jsonl")).env_clear();
    let full = Ran::from(limited.output().unwrap()).exits(1);

    assert!(full.stderr.contains("learn the same files again"), "{}", full.stderr);
    acknowledged.extend(full.json());
    on.assert_a_rerun_completes(&acknowledged, 600);
}
