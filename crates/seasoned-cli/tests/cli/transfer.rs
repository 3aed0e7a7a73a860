//! `export`, `import` and `contract check`.

use serde_json::{Value, json};

use crate::{
    samples::{billing, learn, lessons, run},
    shell::Shell,
};

/// The lines of two projects' lessons.
fn exported() -> String {
    let shell = Shell::new();
    learn(&shell, &billing());
    shell.pipe(&["--project", "search", "learn", "-"], run("Reindex", "toml").to_string()).exits(0);
    assert_eq!(shell.run(&["--project", "search", "export"]).exits(0).json().len(), 3);
    let export = shell.run(&["export"]).exits(0).stdout;
    export.split_inclusive('\n').filter(|line| line.contains(r#""task":"#)).collect()
}

/// A row as AgentExperience's query gives it, of a build that a flag mended.
fn row(id: &str, status: &str) -> Value {
    let attempt = |command: &str, error: Value| {
        json!({"toolCalls": [{"toolName": "shell", "arguments": {"command": command},
                              "duration": "00:00:02.5000000", "error": error}]})
    };
    json!({
        "columns": {
            "experience_id": id, "tenant_id": "theirs", "project_id": "default", "task_id": id,
            "status": status, "supporting_validations": 3, "contradictions": 1, "payload_version": 1,
            "created_at": "2026-01-05T10:00:00+01:00", "updated_at": "2026-01-06T10:00:00+01:00",
        },
        "payload": {
            "taskSummary": format!("Compile the {id} plotter"),
            "attempts": [
                attempt("gcc plot.c", "plot.c: undefined reference to `sin'".into()),
                attempt("gcc plot.c -lm", Value::Null),
            ],
            "outcome": {"status": "Verified", "evidence": [{"checkId": "build", "result": "Pass"}]},
            "environment": {"operatingSystem": std::env::consts::OS, "hostName": "worker-9"},
        },
    })
}

#[test]
fn an_import_says_where_its_drafts_went() {
    let shell = Shell::new();
    let ran = shell.pipe(&["import", "-"], exported()).exits(0);
    assert_eq!(
        ran.stderr,
        "2 records imported, 0 already here\n  --project default: 1 draft\n  --project search: 1 draft\n\
         Without --trust, lessons arrive as drafts: see `seasoned --project NAME lessons review`.\n\
         To import them with --trust after all, delete the drafts first.\n"
    );
}

#[test]
fn a_trusted_import_does_not_ask_for_trust() {
    let shell = Shell::new();
    learn(&shell, &billing());
    let entry = shell.run(&["export"]).exits(0).json().pop().unwrap();
    shell.pipe(&["--db=b.db", "learn", "--draft", "-"], r#"{"task": "Tidy"}"#).exits(0);
    let lines = format!("{}{entry}", shell.run(&["--db=b.db", "export"]).exits(0).stdout);
    assert_eq!(
        shell.pipe(&["--db=c.db", "import", "--trust", "-"], lines).exits(0).stderr,
        "1 record imported, 0 already here, 1 skipped as the runs here give other entries\n  \
         --project default: 1 draft\n"
    );
}

#[test]
fn a_trusted_import_is_recalled_in_the_project_that_is_named() {
    let shell = Shell::new();
    shell.write("saved.jsonl", format!("\u{feff}{}", exported().replace('\n', "\r\n").trim_end()));
    shell.run(&["--project", "web", "import", "--trust", "saved.jsonl"]).exits(0);
    let recalled = shell.run(&["--project", "web", "recall", "Test the billing service"]).exits(0);
    assert!(recalled.stdout.contains("pip install yaml"), "{}", recalled.stdout);
}

#[test]
fn bad_records_are_named_and_the_rest_are_imported() {
    let (shell, good) = (Shell::new(), exported());
    let mut sealed = row("old", "Validated");
    sealed["columns"]["payload_version"] = 2.into();
    let (newer, unknown) = (json!({"version": 2, "shape": "new"}), row("odd", "Pondered"));
    shell.write("in.jsonl", format!("{newer}\n{sealed}\n{unknown}\n{good}{{\"version\": 1, \"id"));
    let ran = shell.run(&["--json", "import", "in.jsonl", "gone.jsonl"]).exits(1);
    assert_eq!(ran.json().len(), 2);
    for named in [
        "in.jsonl:1: /version: this is a record.v2, and this build reads record.v1",
        "in.jsonl:2: /columns/payload_version: is 2: the record is encrypted",
        "in.jsonl:3: /columns/status: ",
        "in.jsonl:6: ",
        "gone.jsonl: ",
    ] {
        assert!(ran.stderr.contains(named), "{named} in {}", ran.stderr);
    }
}

#[test]
fn agent_experience_rows_become_lessons_with_fixes_and_no_higher_status() {
    let shell = Shell::new();
    let rows = json!([
        row("a", "Reinforced"),
        row("b", "Stale"),
        row("c", "Revoked"),
        row("d", "Candidate")
    ]);
    for _ in 0..2 {
        shell.pipe(&["import", "--trust", "-"], format!("{rows:#}")).exits(0);
    }
    let lessons = lessons(&shell);
    let statuses: Vec<_> = lessons.iter().map(|lesson| &lesson["status"]).collect();
    assert_eq!(statuses, ["validated", "retired", "revoked", "quarantined"]);
    assert_eq!(lessons[0]["evidence"], json!({"supports": 3, "contradictions": 1, "streak": 0}));
    let hint = shell.run(&["recall", "--error", "main.c: undefined reference to `sin'"]).exits(0);
    assert!(hint.stdout.contains("→ add `-lm`"), "{}", hint.stdout);
}

#[test]
fn contract_check_passes_an_export_and_names_each_fault() {
    let (shell, good) = (Shell::new(), exported());
    shell.pipe(&["contract", "check", "-"], format!("{good}{}", billing())).exits(0);
    shell.pipe(&["contract", "check", "-"], "").exits(1);

    let leaky = good.replacen("pip install toml", "mysql -phunter2secret", 1);
    let ran = shell.pipe(&["contract", "check", "-"], leaky + r#"{"task": 7}"#).exits(1);
    assert_eq!(
        ran.stdout,
        "stdin:1: record.v1: /steps/0/text: is not sanitized: importing would change it\n\
         stdin:3: run.v1: /task: is not of type string\n"
    );
}

#[test]
fn an_agent_experience_row_may_have_ticks_and_its_error_in_the_result() {
    let said = "plot.c: undefined reference to `sin'";
    for (error, result) in [
        ("exit 3".to_owned(), json!(said)),
        ("exit 3".to_owned(), json!({ "stdout": "", "stderr": said })),
        (format!("exit 3: {said}"), Value::Null),
        (String::new(), json!(said)),
    ] {
        let (shell, mut row) = (Shell::new(), row("a", "Validated"));
        let call = &mut row["payload"]["attempts"][0]["toolCalls"][0];
        (call["error"], call["result"]) = (error.into(), result);
        row["columns"]["created_at"] = 639_032_004_001_234_560_i64.into();
        row["columns"]["updated_at"] = 639_032_868_000_000_000_i64.into();
        shell.pipe(&["import", "--trust", "-"], row.to_string()).exits(0);

        let lesson = &lessons(&shell)[0];
        assert_eq!(lesson["created_at"], "2026-01-05T09:00:00.123456Z");
        let hint = shell.run(&["recall", "--error", said]).exits(0).stdout;
        assert!(hint.contains("→ add `-lm`"), "{row}: {hint}");
    }
}
