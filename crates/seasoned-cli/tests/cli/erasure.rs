//! Deleting from a SQLite file beside other processes, out of room, and with damaged rows.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use seasoned_testkit::runs::verified;
use serde_json::json;

use crate::shell::{Ran, Shell};

fn line(task: &str) -> String {
    format!("{}\n", json!(verified(task, "yaml")))
}

fn run(shell: &Shell, args: &[&str]) -> Ran {
    shell.run(&[&["--db=a.db"], args].concat())
}

/// Returns the lesson's id.
fn learn(shell: &Shell, options: &[&str], task: &str) -> String {
    let ran = shell.pipe(&[&["--db=a.db", "--json", "learn", "-"], options].concat(), line(task));
    ran.exits(0).json()[0]["id"].as_str().unwrap().into()
}

fn fill(shell: &Shell, count: usize) {
    let runs = String::from_iter((0..count).map(|n| line(&format!("Deploy damson{n}x"))));
    shell.pipe(&["--db=a.db", "learn", "-"], runs).exits(0);
}

fn holds(shell: &Shell, word: &str) -> bool {
    let files = ["a.db", "a.db-wal"].map(|it| fs::read(shell.path(it)).unwrap_or_default());
    String::from_utf8_lossy(&files.concat()).contains(word)
}

#[test]
fn erasure_finishes_beside_a_writer_that_loses_nothing() {
    let (shell, is_done) = (Shell::new(), AtomicBool::new(false));
    fill(&shell, 100);
    let mut writer = shell.command(&["--db=a.db", "--json", "learn", "-"]).spawn().unwrap();
    let mut input = writer.stdin.take().unwrap();
    let mut output = BufReader::new(writer.stdout.take().unwrap()).lines();

    let written = thread::scope(|scope| {
        let writing = scope.spawn(|| {
            let tasks = (0..).take_while(|_| !is_done.load(Ordering::Relaxed));
            let acknowledged = tasks.map(|n| {
                input.write_all(line(&format!("Deploy medlar{n}x")).as_bytes()).unwrap();
                output.next().unwrap().unwrap()
            });
            acknowledged.count()
        });
        let erasing = scope.spawn(|| {
            for _ in 0..2 {
                let id = learn(&shell, &[], "Deploy quince");
                run(&shell, &["lessons", "delete", &id]).exits(0);
                learn(&shell, &["--user=ada"], "Deploy quince");
                run(&shell, &["db", "erase", "user", "ada"]).exits(0);
                learn(&shell, &["--tenant=quince"], "Deploy quince");
                run(&shell, &["db", "erase", "tenant", "quince"]).exits(0);
                assert!(!holds(&shell, "quince"));
            }
        });
        let erased = erasing.join();
        is_done.store(true, Ordering::Relaxed);
        erased.and(writing.join()).unwrap()
    });
    drop(input);
    assert!(writer.wait().unwrap().success());

    assert!(!holds(&shell, "quince"));
    assert_eq!(run(&shell, &["--json", "lessons", "list"]).exits(0).json().len(), 100 + written);
    run(&shell, &["doctor"]).exits(0);
}

#[cfg(unix)]
#[test]
fn a_deletion_that_runs_out_of_room_is_finished_by_doing_it_again() {
    let shell = Shell::new();
    fill(&shell, 400);
    let id = learn(&shell, &[], "Deploy quince");

    // The log fits within this limit on a file's size, and the store does not.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", r#"trap '' XFSZ; ulimit -f 900; exec "$@""#, "sh"]);
    limited.arg(env!("CARGO_BIN_EXE_seasoned")).env_clear().current_dir(shell.path(""));
    let full = Ran::from(limited.args(["--db=a.db", "lessons", "delete", &id]).output().unwrap());
    assert!(full.exits(1).stderr.contains("may still be in the file, so do this again"));
    assert!(holds(&shell, "quince"));

    assert!(run(&shell, &["lessons", "delete", &id]).exits(0).stdout.contains("already deleted"));
    assert!(!holds(&shell, "quince") && holds(&shell, "damson"));
}

#[test]
fn erasing_a_tenant_says_what_became_of_its_key() {
    let shell = Shell::new();
    fs::create_dir(shell.path("keys")).unwrap();
    learn(&shell, &["--tenant=b", "--encryption-keys=keys"], "Deploy quince");

    let lacking = run(&shell, &["db", "erase", "tenant", "b"]).exits(0);
    assert!(lacking.stderr.contains("key was not destroyed"), "{lacking:?}");
    let again = run(&shell, &["db", "erase", "tenant", "b", "--encryption-keys=keys"]).exits(0);
    assert!(again.stdout.contains("Destroyed its key.") && again.stderr.is_empty(), "{again:?}");
    assert_eq!(fs::read_dir(shell.path("keys")).unwrap().count(), 0);
}

#[test]
fn doctor_names_a_damaged_row_which_is_skipped_aloud_and_can_be_removed() {
    for (byte, removal) in [(b';', ["lessons", "delete"]), (0xff, ["db", "repair"])] {
        let shell = Shell::new();
        fill(&shell, 3);
        let id = learn(&shell, &[], "Deploy quince");
        let mut bytes = fs::read(shell.path("a.db")).unwrap();
        let task = br#""default"},"task":"Deploy quince""#;
        while let Some(at) = bytes.windows(task.len()).position(|it| it == task) {
            bytes[at + 17] = byte;
        }
        shell.write("a.db", bytes);

        let doctor = run(&shell, &["doctor"]).exits(1).stdout;
        assert!(
            doctor.contains(&format!("1 row cannot be read: lessons {id} in local")),
            "{doctor}"
        );
        for args in [&["export"][..], &["lessons", "list"]] {
            let ran = run(&shell, args).exits(0);
            assert_eq!(ran.stdout.lines().filter(|it| it.contains("Deploy damson")).count(), 3);
            assert_eq!(ran.stderr.matches("a damaged row of `lessons` was skipped").count(), 1);
        }
        let id = (removal[0] == "lessons").then_some(&*id);
        run(&shell, &Vec::from_iter(removal.into_iter().chain(id))).exits(0);
        run(&shell, &["doctor"]).exits(0);
    }
}
