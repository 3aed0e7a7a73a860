//! Runs the sample as a user does, and holds the manual to its output.
#![allow(clippy::unwrap_used)]

use std::process::Command;

const BEGIN: &str = "=== BEGIN HISTORICAL REFERENCE";
const END: &str = "=== END HISTORICAL REFERENCE ===";

fn output() -> String {
    let done = Command::new(env!("CARGO_BIN_EXE_end-to-end")).output().unwrap();
    assert!(done.status.success(), "{done:?}");
    String::from_utf8(done.stdout).unwrap()
}

#[test]
fn two_runs_print_identical_bytes() {
    assert_eq!(output(), output());
}

#[test]
fn each_stage_shows_its_effect() {
    let effects = [
        "$ pytest  (failed)",
        "Kept step: `SMTP_PASSWORD=",
        "passing: validated\nci-leaky never ran pytest: quarantined",
        "No module named 'yaml'\nRemedy:  `pip install pyyaml`\n",
        "ci-1: Created",
        "ci-2: Merged",
        "→ `pip install pyyaml` (worked 2 of 2)",
        "$ pytest  (failed)\n=== BEGIN",
        "supports 3, contradictions 0, confidence 0.80",
        "retired, occurrences 2, supports 3, contradictions 3",
    ];
    let output = output();
    let stages: Vec<_> = output.split("\n## ").skip(1).collect();
    assert_eq!(stages.len(), effects.len());
    for (stage, effect) in stages.iter().zip(effects) {
        assert!(stage.contains(effect), "no {effect:?} in:\n{stage}");
    }
    let (_, kept) = stages[1].split_once("Kept task").unwrap();
    assert!(!kept.contains("horse") && !kept.contains("accounts@"), "{kept}");
}

#[test]
fn the_manual_shows_the_first_block_as_it_is_printed() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/learning.md");
    let page = std::fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let mut fenced = page.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
    let (_language, shown) = fenced.find(|(_, text)| text.starts_with(BEGIN)).unwrap();
    let output = output();
    let printed = &output[output.find(BEGIN).unwrap()..output.find(END).unwrap() + END.len()];
    assert_eq!(shown.trim_end(), printed, "the manual should show:\n{printed}\n");
}
