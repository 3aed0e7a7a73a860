//! Runs the sample as a user does.
#![cfg(unix)]
#![allow(clippy::unwrap_used)]

use scripted_model::{Reply, ScriptedModel};
use tokio::process::Command;

const REMEDY: &str = "cp billing.example.conf billing.conf";

async fn quickstart(settings: &[(&str, &str)]) -> String {
    let mut sample = Command::new(env!("CARGO_BIN_EXE_quickstart"));
    for name in ["OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_MODEL"] {
        sample.env_remove(name);
    }
    let done = sample.envs(settings.iter().copied()).output().await.unwrap();
    assert!(done.status.success(), "{done:?}");
    String::from_utf8(done.stdout).unwrap()
}

fn commands(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("$ ")).collect()
}

#[tokio::test]
async fn the_second_process_is_briefed_on_an_unrelated_task_and_skips_the_failure() {
    let output = quickstart(&[]).await;
    assert!(output.starts_with("Model: SCRIPTED"), "{output}");
    let (first, second) = output.split_once("Run 2").unwrap();
    assert_eq!(commands(first), ["sh test.sh", "cat README.md", REMEDY, "sh test.sh"]);
    assert!(first.contains("(failed") && !first.contains("HISTORICAL"), "{first}");
    assert_eq!(commands(second), [REMEDY, "sh test.sh"]);
    assert!(second.contains(&format!("→ `{REMEDY}`")) && !second.contains("(failed"), "{second}");
    assert!(!second.contains("Task: "), "the tasks are unrelated: {second}");
    assert!(second.contains(&format!("→ `{REMEDY}` (worked 2 of 2)")), "{second}");
}

#[tokio::test]
async fn a_base_url_selects_that_model_with_a_warning_and_its_word_is_not_believed() {
    let boaster = ScriptedModel::start(|_| Reply::answer("All done.")).await.unwrap();
    let output =
        quickstart(&[("OPENAI_BASE_URL", boaster.url()), ("OPENAI_MODEL", "boaster")]).await;
    assert!(output.starts_with("Model: boaster. WARNING"), "{output}");
    assert_eq!(boaster.take_requests().len(), 2);
    assert!(output.contains("is quarantined") && !output.contains("is validated"), "{output}");
}
