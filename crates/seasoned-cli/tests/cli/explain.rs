//! What the command line says of each failure.

use insta::assert_snapshot;
use seasoned_testkit::runs::*;
use serde_json::json;

use crate::{samples::steady, shell::Shell};

#[test]
fn each_failure_has_its_fix_or_the_rule_that_dropped_it() {
    let shell = Shell::new();
    let calls = [
        fails("cat notes.txt", "cat: notes.txt: No such file or directory"),
        fails("pytest", &no_module("yaml")),
        ok("mkdir out"),
        ok("pip install pyyaml"),
        ok("pytest"),
    ];
    let run = json!(checked(BILLING, calls, true).run_id("ticket-7")).to_string();
    let learned = shell.pipe(&["learn", "--explain", "-"], run).exits(0).stdout;
    assert_snapshot!(steady(&learned));

    let shown = shell.run(&["lessons", "show", "ticket-7"]).exits(0).stdout;
    let lines =
        |text: &str| text.lines().skip(1).map(str::trim).map(String::from).collect::<Vec<_>>();
    assert_eq!(lines(shown.split_once("In this run:").unwrap().1), lines(&learned));
    let json = shell.run(&["--json", "lessons", "show", "ticket-7"]).exits(0).json();
    assert_eq!(json[0]["failures"][0]["dropped_by"]["name"], "probe");
}

#[test]
fn a_failure_that_teaches_nothing_is_still_counted() {
    let shell = Shell::new();
    let mute = || fails("./publish.sh", "Uploading\nThe certificate has expired");
    let run = |id| json!(checked("Publish", [mute(), mute()], false).run_id(id));
    shell.pipe(&["learn", "-"], json!([run("a"), run("b"), run("c")]).to_string()).exits(0);
    let stats = shell.run(&["stats"]).exits(0).stdout;
    assert!(stats.contains("The certificate has expired\n    6 failed calls in 3 runs"), "{stats}");
}
