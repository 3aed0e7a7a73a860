//! `seasoned playbook`.

use insta::assert_snapshot;

use crate::{
    samples::{billing, learn, steady},
    shell::Shell,
};

fn id_of(shell: &Shell, kind: &str) -> String {
    let entries = shell.run(&["--json", "playbook", "list"]).exits(0).json();
    entries.iter().find(|it| it["kind"] == kind).unwrap()["id"].as_str().unwrap()[..8].into()
}

#[test]
fn list_and_show_tell_what_is_known_and_from_which_runs() {
    let shell = Shell::new();
    let mut run = billing();
    run["run_id"] = "ci-4812".into();
    learn(&shell, &run);
    shell.run(&["playbook", "add", "rates.json is generated; edit rates.csv."]).exits(0);
    let list = shell.run(&["playbook", "list"]).exits(0).stdout;
    let show = shell.run(&["playbook", "show", &id_of(&shell, "fix")]).exits(0).stdout;
    assert_snapshot!(steady(&format!("{list}\n{show}")));
}

#[test]
fn each_decision_changes_what_the_next_run_is_told() {
    let shell = Shell::new();
    learn(&shell, &billing());
    let (fix, told) = (id_of(&shell, "fix"), || shell.run(&["recall", "Anything"]).exits(0).stdout);
    shell.run(&["playbook", "edit", &fix, "`uv add pyyaml`"]).exits(0);
    assert!(told().contains("→ `uv add pyyaml` (edited by a person)\n"));
    assert_eq!(shell.run(&["--json", "playbook", "pin", &fix]).exits(0).json()[0]["pinned"], true);
    shell.run(&["playbook", "revoke", &fix, "--reason", "vendored"]).exits(0);
    assert!(!told().contains("yaml"));
    assert!(shell.run(&["playbook", "approve", &fix]).exits(1).stderr.contains("revoked"));
    assert!(shell.run(&["playbook", "show", "0000"]).exits(1).stderr.contains("0000"));
}

#[test]
fn an_export_with_entries_passes_the_contracts_check() {
    let shell = Shell::new();
    learn(&shell, &billing());
    shell.run(&["playbook", "add", "Amounts are in cents."]).exits(0);
    let export = shell.run(&["export"]).exits(0).stdout;
    assert_eq!(export.matches(r#""advice":"#).count(), 3);
    shell.pipe(&["contract", "check", "-"], export).exits(0);
}
