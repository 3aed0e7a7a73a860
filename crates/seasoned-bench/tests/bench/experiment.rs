//! The experiment's loop, on a few workspaces and with scripted agents. It shows no benefit.

use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::{net::TcpListener, process::Command};

async fn experiment(arguments: &[&str], endpoint: &str) -> Vec<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_seasoned-bench"));
    command.arg("experiment").args(arguments);
    command.env("OPENAI_BASE_URL", endpoint).env_remove("OPENAI_API_KEY");
    let ran = command.output().await.unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    serde_json::Deserializer::from_slice(&ran.stdout).into_iter().map(Result::unwrap).collect()
}

fn arm<'a>(rows: &'a [Value], name: &str) -> &'a Value {
    rows.iter().find(|row| row["row"] == "arm" && row["arm"] == name).unwrap()
}

#[tokio::test]
async fn a_fix_transfers_a_placebo_does_nothing_and_a_stale_fix_retires() {
    let rows = experiment(&["--workspaces", "4", "--seed", "7"], "").await;
    assert!(rows.iter().filter(|row| row["row"] == "trial").all(|row| row["passed"] == true));
    assert!(arm(&rows, "none")["failed_calls"]["mean"].as_f64().unwrap() > 0.0);
    let first_tries = |arm: &str| -> Vec<_> {
        let trials = rows.iter().filter(|row| row["row"] == "trial" && row["arm"] == arm);
        trials.filter(|row| row["block_bytes"] != 0).map(|row| row["failed_calls"] == 0).collect()
    };
    let recalled = first_tries("memory").len();
    assert_eq!(recalled, 4);
    assert_eq!(first_tries("memory"), vec![true; recalled]);
    assert_eq!(first_tries("stale"), vec![false; recalled]);
    let placebo = arm(&rows, "placebo");
    assert_eq!(placebo["blocks"], 4);
    assert_eq!(placebo["against_none"], json!({ "mean": 0.0, "low": 0.0, "high": 0.0 }));
    let retirement = rows.iter().find(|row| row["max_calls"] == 1).unwrap();
    assert_eq!(retirement["retired"][2], recalled);
}

#[tokio::test]
async fn a_command_of_the_models_own_is_never_run() {
    let folder = tempfile::tempdir().unwrap();
    let mark = folder.path().join("mark");
    let content = json!({ "command": format!("touch {}", mark.display()) }).to_string();
    let answer = Json(json!({ "choices": [{ "message": { "content": content } }] }));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let endpoint = format!("http://{}/v1", listener.local_addr().unwrap());
    let server = Router::new().fallback(move |_: Json<Value>| async move { answer });
    tokio::spawn(axum::serve(listener, server).into_future());

    let rows = experiment(&["--workspaces", "2", "--model", "scripted"], &endpoint).await;
    assert!(arm(&rows, "none")["invalid_answers"].as_u64().unwrap() >= 2);
    assert!(!mark.exists());
}
