//! `seasoned learn` on good input, in each form that it comes in.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use insta::assert_snapshot;
use seasoned_testkit::runs::{BILLING, checked, ok, recovery};
use serde_json::{Value, json};

use crate::{
    samples::{billing, learn, lessons, run, steady, tasks},
    shell::Shell,
};

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn each_run_is_reported_with_its_place_and_what_became_of_it() {
    let (shell, mut again) = (Shell::new(), billing());
    again["run_id"] = "again".into();
    let failed = json!(checked("Deploy the site", [ok("make deploy")], false));
    shell.write("runs.jsonl", format!("{0}\n{again}\n{0}\n{failed}\n", billing()));

    let ran = shell.run(&["learn", "runs.jsonl"]).exits(0);
    assert_snapshot!(steady(&(ran.stdout + &ran.stderr)));
}

#[test]
fn layout_encoding_and_compression_change_nothing() {
    let (a, b) = (billing(), run("Build the café’s menu 🍰", "jinja2"));
    let (both, lines) = (json!([a, b]), format!("{a}\n{b}\n"));
    let forms: [(&str, Vec<u8>); 12] = [
        ("pretty.json", format!("{a:#}\n{b:#}").into()),
        ("array.json", both.to_string().into()),
        ("pretty-array.json", format!("{both:#}").into()),
        ("unindented.json", format!("{both:#}").replace("  ", "").into()),
        ("a-call-a-line.json", lines.replace(r#"{"tool""#, "\n{\"tool\"").into()),
        ("one-line.json", format!("{a}{b}").into()),
        ("windows.jsonl", format!("\u{feff}\r\n{a}\r\n \r\n\r\n{b}\r\n").into()),
        ("joined.jsonl", format!("\u{feff}{a}\n\u{feff}{b}").into()),
        ("little.jsonl", utf16(&lines, u16::to_le_bytes)),
        ("big.jsonl", utf16(&lines, u16::to_be_bytes)),
        ("runs.jsonl.gz", gzip(&lines)),
        ("joined.jsonl.gz", [gzip(&format!("{a}\n")), gzip(&format!("{b}\n"))].concat()),
    ];
    let shell = Shell::new();
    let mut expected = shell.pipe(&["--json", "learn", "-"], &lines).exits(0).json();
    assert_eq!(expected.iter().map(|it| &it["outcome"]).collect::<Vec<_>>(), ["created"; 2]);
    expected.iter_mut().for_each(|learned| learned["outcome"] = "duplicate".into());

    for (name, bytes) in forms {
        shell.write(name, bytes);
        assert_eq!(shell.run(&["--json", "learn", name]).exits(0).json(), expected, "{name}");
    }
}

#[test]
fn a_cut_off_archive_keeps_its_whole_runs() {
    let (shell, second) = (Shell::new(), gzip(&run("Lost", "toml").to_string()));
    let first = gzip(&format!("{:#}\n", billing()));
    shell.write("runs.json.gz", [&first, &second[..second.len() / 2]].concat());

    assert!(shell.run(&["learn", "runs.json.gz"]).exits(1).stderr.contains("runs.json.gz: "));
    assert_eq!(tasks(&shell), [BILLING]);
}

#[test]
fn unset_fields_as_python_and_go_write_them_are_the_same_as_absent() {
    let (shell, mut unset) = (Shell::new(), billing());
    learn(&shell, &billing());
    unset["run_id"] = "".into();
    unset["environment"] = json!({ "venv": null });
    unset["delivery"] = json!([null]);
    unset["required_checks"] = Value::Null;
    for call in unset["attempts"][0]["calls"].as_array_mut().unwrap() {
        call["error"] = Value::Null;
        call["started_at"] = "0001-01-01T00:00:00Z".into();
        call["exit_code"] = call["exit_code"].as_f64().into();
    }
    let again = shell.pipe(&["--json", "learn", "-"], unset.to_string()).exits(0).json();
    assert_eq!(again[0]["outcome"], "duplicate");
}

#[test]
fn half_an_emoji_and_an_escaped_nul_are_read() {
    let shell = Shell::new();
    let text = run("Bake TASK", "yaml").to_string().replace("Traceback", r"\udc80 \u0000 \ud83d");
    shell
        .pipe(&["learn", "-"], text.replace("TASK", r"\ud83c\udf70\u0000 \\ud83d \ud83c"))
        .exits(0);

    let lesson = &lessons(&shell)[0];
    assert_eq!(lesson["task"], "Bake 🍰 \\ud83d \u{fffd}");
    assert_eq!(lesson["fixes"][0]["remedy"][0]["text"], "pip install yaml");
}

#[test]
fn an_argument_is_kept_only_by_name_even_with_a_dot_in_it() {
    let (shell, mut run) = (Shell::new(), billing());
    let arguments = json!({ "cluster.name": "staging", "note": "private" });
    run["attempts"] = json!([{ "calls": [{ "tool": "deploy", "arguments": arguments }] }]);
    shell.pipe(&["learn", "--keep-arg", "cluster.name", "-"], run.to_string()).exits(0);

    let steps = lessons(&shell)[0]["steps"].to_string();
    assert!(steps.contains("staging") && !steps.contains("private"), "{steps}");
}

#[test]
fn a_document_cannot_choose_its_tenant_or_its_status() {
    let (shell, mut run) = (Shell::new(), json!({ "task": BILLING, "status": "validated" }));
    (run["tenant_id"], run["project"]) = ("acme".into(), "acme".into());
    learn(&shell, &run);

    assert_eq!(
        shell.run(&["--tenant", "acme", "lessons", "list", "--all-projects"]).exits(0).stdout,
        ""
    );
    assert_eq!(lessons(&shell)[0]["status"], "quarantined");
}

#[test]
fn a_long_run_with_a_huge_output_keeps_the_fix_at_its_very_end() {
    let (shell, [mut fails, remedy, passes]) = (Shell::new(), recovery("yaml"));
    let noise = "collecting the tests of the billing service ...\n";
    fails.output = fails.output.map(|end| noise.repeat((16 << 20) / noise.len() + 1) + &end);
    let calls = (0..5000).map(|n| ok(&format!("touch part-{n}"))).chain([fails, remedy, passes]);
    learn(&shell, &json!(checked(BILLING, calls, true)));

    let fix = &lessons(&shell)[0]["fixes"][0];
    assert_eq!(fix["symptom"]["line"], "ModuleNotFoundError: No module named 'yaml'");
    assert_eq!(fix["remedy"][0]["text"], "pip install yaml");
}

#[test]
fn an_empty_file_is_no_runs() {
    for text in ["", "\u{feff}\r\n", "[]"] {
        let ran = Shell::new().pipe(&["learn", "-"], text).exits(0);
        assert!(ran.stdout.is_empty() && ran.stderr.starts_with("0 runs"), "{ran:?}");
    }
}

#[test]
fn a_reply_is_filed_under_the_request_of_its_earlier_turns() {
    let (shell, mut reply) = (Shell::new(), run("yes please", "yaml"));
    reply["earlier"] = json!([{ "message": BILLING }]);
    learn(&shell, &reply);
    assert_eq!(tasks(&shell), [BILLING]);
}
