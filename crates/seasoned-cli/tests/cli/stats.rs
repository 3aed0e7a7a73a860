//! `seasoned stats`, the holdout, and recall of all kinds.

use insta::assert_snapshot;
use seasoned::RunDocument;
use seasoned_testkit::runs::{BILLING, checked, fails, no_module, ok, recovery, verified};
use serde_json::json;

use crate::{
    samples::steady,
    shell::{Ran, Shell},
};

fn learn(shell: &Shell, runs: impl IntoIterator<Item = RunDocument>) {
    let dated = |(minute, mut run): (usize, RunDocument)| {
        run.started_at = Some(format!("2026-03-02T09:{minute:02}:00Z").parse().unwrap());
        run
    };
    let runs: Vec<_> = runs.into_iter().enumerate().map(dated).collect();
    shell.pipe(&["learn", "-"], json!(runs).to_string()).exits(0);
}

/// Forty scripted runs under a holdout, and two that meet a fault.
fn trial() -> Shell {
    let shell = Shell::new();
    learn(&shell, [verified(BILLING, "yaml").run_id("first")]);
    let query = |n| format!("{}\n", json!({ "task": BILLING, "run_id": format!("ci-{n}") }));
    let mut recall = shell.command(&["recall", "--batch"]);
    let answers =
        Ran::of(recall.env("SEASONED_HOLDOUT", "0.5"), (0..40).map(query).collect::<String>());
    let runs = answers.exits(0).json().into_iter().enumerate().map(|(n, answer)| {
        let run = match answer["withheld"] == true {
            true => checked(BILLING, recovery("yaml"), n % 4 > 0),
            false => checked(BILLING, [ok("pip install yaml"), ok("pytest")], n % 8 > 0),
        };
        run.run_id(format!("ci-{n}")).delivery(answer["delivery"].as_str().unwrap())
    });
    let stuck = |run_id| {
        checked("Build the manual", [fails("make html", &no_module("sphinx"))], false)
            .run_id(run_id)
    };
    learn(&shell, runs.chain(["docs-1", "docs-2"].map(stuck)));
    shell
}

#[test]
fn stats_tell_the_benefit_and_what_recurs() {
    let shell = trial();
    assert_snapshot!(steady(&shell.run(&["stats"]).exits(0).stdout));
    let [stats] = &shell.run(&["stats", "--json", "--limit", "1"]).exits(0).json()[..] else {
        panic!("one line")
    };
    assert_eq!(stats["benefit"]["too_few_runs"], false);
    assert_eq!(stats["workflows"].as_array().unwrap().len(), 1);
    assert_eq!(stats["faults"][0]["evidence"][0]["run_id"], "docs-2");
}

#[test]
fn all_kinds_adds_findings_to_the_block() {
    let shell = trial();
    assert_eq!(shell.run(&["recall", "Build the manual", "--no-briefing"]).exits(0).stdout, "");
    let answer =
        shell.run(&["recall", "Build the manual", "--all-kinds", "--json"]).exits(0).json();
    assert_eq!(answer[0]["findings"][0]["fault"]["runs"], 2);
    assert!(
        answer[0]["block"].as_str().unwrap().contains("no fix is known\nEvidence: docs-2, docs-1")
    );
}

#[test]
fn an_empty_store_has_too_few_runs() {
    let stdout = Shell::new().run(&["stats", "--since", "9999-12-31"]).exits(0).stdout;
    assert!(stdout.contains("0 runs") && stdout.contains("too few runs"), "{stdout}");
}

#[test]
fn a_withheld_block_is_explained_and_a_holdout_is_a_share() {
    let shell = Shell::new();
    learn(&shell, [verified(BILLING, "yaml")]);
    let ran = shell.run(&["recall", BILLING, "--holdout", "1"]).exits(0);
    assert!(ran.stdout.is_empty() && ran.stderr.contains("holdout"), "{ran:?}");
    assert!(
        shell.run(&["recall", BILLING, "--holdout", "10"]).exits(2).stderr.contains("from 0 to 1")
    );
}
