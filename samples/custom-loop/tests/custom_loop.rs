//! Runs the sample as a user does.
#![cfg(unix)]

use std::process::Command;

#[test]
fn a_retry_teaches_a_fix_that_comes_back_in_the_briefing_and_as_a_hint() {
    let done = Command::new(env!("CARGO_BIN_EXE_custom-loop")).output().unwrap();
    assert!(done.status.success(), "{done:?}");
    let output = String::from_utf8(done.stdout).unwrap();
    let is_event =
        |line: &&str| ["$ ", "Hint:", "Recalled:", "The "].iter().any(|it| line.starts_with(it));
    let events: Vec<_> = output.lines().skip(1).filter(is_event).collect();

    let (build, remedy) = ("$ sh build.sh", "$ cp shop.example.conf shop.conf");
    let validated = "The lesson is validated.";
    let tasks: [&[&str]; 3] = [
        &[build, "The check failed.", remedy, build, validated],
        &["Recalled:", remedy, build, validated],
        &["Recalled:", build, "Hint:", remedy, build, validated],
    ];
    assert_eq!(events, tasks.concat(), "{output}");
}
