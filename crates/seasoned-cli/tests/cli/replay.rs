//! `seasoned replay`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::{
    harvest::corrected,
    samples::{lessons, run},
    shell::Shell,
};

/// Three runs of one project that meet the same error, and one of another project.
fn history() -> Vec<Value> {
    let tasks = [
        ("billing", "Add a currency"),
        ("billing", "Drop a column"),
        ("shop", "Reindex"),
        ("billing", "Rename an invoice"),
    ];
    let document = |(project, task)| {
        let mut run = run(task, "yaml");
        (run["project"], run["run_id"]) = (json!(project), json!(task));
        run
    };
    tasks.map(document).into()
}

fn lines(runs: &[Value]) -> String {
    runs.iter().map(|run| format!("{run}\n")).collect()
}

fn counts(report: &Value) -> [u64; 4] {
    ["runs", "repeats", "prevented", "hints_followed"].map(|it| report[it].as_u64().unwrap())
}

#[test]
fn it_reports_each_project_apart_and_stores_nothing() {
    let shell = Shell::new();
    assert_snapshot!(shell.pipe(&["replay", "-"], lines(&history())).exits(0).stdout);
    assert_eq!(lessons(&shell), [Value::Null; 0]);
}

#[test]
fn a_run_that_comes_twice_counts_once() {
    let twice = lines(&[history(), history()].concat());
    let reports = Shell::new().pipe(&["--json", "replay", "-"], twice).exits(0).json();
    assert_eq!(reports.iter().map(counts).collect::<Vec<_>>(), [[3, 2, 2, 2], [1, 0, 0, 0]]);
}

#[test]
fn failed_runs_prevent_nothing_and_their_advice_is_proposed() {
    let mut runs = history();
    runs.iter_mut().for_each(|run| run["checks"][0]["passed"] = false.into());
    let ran = Shell::new().pipe(&["--json", "--project", "all", "replay", "-"], lines(&runs));
    let [report] = &ran.exits(0).json()[..] else { panic!("they are one project") };
    assert_eq!((counts(report), &report["briefing"]), ([4, 3, 0, 0], &json!([])));
    assert!(report["proposed"].to_string().contains("`pip install yaml`"));
}

#[test]
fn a_bad_run_is_named_and_the_rest_are_replayed() {
    let shell = Shell::new();
    let bad = json!({ "task": "Broken", "attempts": 7 });
    shell.write("runs.jsonl", lines(&[history(), vec![bad]].concat()));
    let ran = shell.run(&["--json", "replay", "runs.jsonl"]).exits(1);
    assert!(ran.stderr.contains("runs.jsonl:5: /attempts"), "{}", ran.stderr);
    assert_eq!(counts(&ran.json()[0]), [3, 2, 2, 2]);
}

#[test]
fn a_fix_that_took_two_turns_prevents_its_mistake_which_counts_once() {
    let shell = Shell::new();
    shell.write("1.jsonl", corrected("Run the billing tests"));
    shell.write("2.jsonl", corrected("Check the invoices"));
    let ran = shell.run(&["--json", "replay", "1.jsonl", "2.jsonl", "--verified-by", "pytest"]);
    assert_eq!(counts(&ran.exits(0).json()[0])[..3], [4, 1, 1]);
}
