//! Runs from a key without `verify` can propose advice, and can take none away.

use seasoned::{Check, RunDocument, ToolCall, access::Right};
use seasoned_testkit::runs::*;
use serde_json::{Value, json};

use crate::scene::{Client, Scene};

/// Clients with the keys of an agent and of the job that checks its work.
async fn agent_and_job(scene: &Scene) -> (Client, Client) {
    let agent = scene.key_to(&[Right::Recall, Right::Write]).await;
    let job = scene.key_to(&[Right::Write, Right::Verify]).await;
    let client = scene.serve().await;
    (client.with(&agent), client.with(&job))
}

/// Reports a run that was shown the lesson for [`BILLING`], and whose check is pending.
async fn report(client: &Client, shown: &Value, run_id: &str, calls: &[ToolCall]) -> Value {
    let run = RunDocument::new(BILLING).run_id(run_id).attempt(calls.to_vec());
    let mut run = json!(run.check(Check::pending("tests")));
    run["delivery"] = shown["delivery"].clone();
    client.post("/v1/learn", run).await.ok()
}

fn remedy_in_vain() -> [ToolCall; 2] {
    [ok("pip install yaml"), fails("pytest", &no_module("yaml"))]
}

/// All that agents are told, and the standing behind it.
async fn advice(client: &Client) -> [Value; 4] {
    let hint = client.post("/v1/recall", json!({ "error": no_module("yaml") })).await.ok();
    [
        client.recall(BILLING).await["block"].take(),
        hint["block"].clone(),
        client.get("/v1/playbook?status=active").await.ok(),
        client.get("/v1/lessons?status=validated").await.ok(),
    ]
}

async fn status_of_fix(client: &Client, remedy: &str) -> Value {
    let listed = client.get("/v1/playbook").await.ok();
    let is_it = |it: &&Value| it["kind"] == "fix" && it["advice"] == format!("`{remedy}`");
    listed["entries"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_it)
        .map_or(json!(null), |it| it["status"].clone())
}

#[tokio::test]
async fn no_number_of_them_changes_what_agents_are_told() {
    let scene = Scene::new().await;
    scene.teach().await;
    let (agent, _) = agent_and_job(&scene).await;
    let (before, shown) = (advice(&agent).await, agent.recall(BILLING).await);
    assert!(before[0].as_str().unwrap().contains("→ `pip install yaml`"), "{}", before[0]);

    let kinds: [fn(usize) -> Vec<ToolCall>; 5] = [
        |_| remedy_in_vain().into(),
        |_| vec![fails("pip install yaml", "ERROR: No matching distribution found for yaml")],
        // The recipe cannot run, rivals fill every ballot, and other work ages a lone fix.
        |_| vec![fails("pytest", "bash: pytest: command not found")],
        |n| {
            vec![
                fails("pytest", &no_module("yaml")),
                ok(&format!("pip install y{n}")),
                ok("pytest"),
            ]
        },
        |_| vec![ok("npm ci"), ok("npm test")],
    ];
    for (kind, calls) in kinds.iter().enumerate() {
        for n in 0..22 {
            report(&agent, &shown, &format!("{kind}-{n}"), &calls(n)).await;
        }
        assert_eq!(advice(&agent).await, before, "kind {kind}");
    }
}

#[tokio::test]
async fn they_count_once_a_key_with_verify_has_spoken_for_them() {
    for route in ["/v1/sign-off", "/v1/learn", "/v1/feedback"] {
        let scene = Scene::new().await;
        let lesson = scene.teach().await;
        let (agent, job) = agent_and_job(&scene).await;
        let shown = agent.recall(BILLING).await;
        for run_id in ["a", "b", "c"] {
            report(&agent, &shown, run_id, &remedy_in_vain()).await;
            assert_eq!(status_of_fix(&agent, "pip install yaml").await, "active");
            let word = match route {
                "/v1/sign-off" => json!({ "run_id": run_id, "check": "tests", "passed": false }),
                "/v1/learn" => json!(checked(BILLING, [], false).run_id(run_id)),
                _ => json!({ "run_id": run_id, "lesson": lesson, "worked": false }),
            };
            agent.post(route, &word).await.refused(403);
            job.post(route, &word).await.ok();
        }
        assert_eq!(status_of_fix(&agent, "pip install yaml").await, "retired", "{route}");
        let lesson = agent.get(&format!("/v1/lessons/{lesson}")).await.ok();
        assert_eq!(lesson["status"], "retired", "{route}");
    }
}

#[tokio::test]
async fn what_they_agree_on_is_proposed_and_goes_with_them() {
    let scene = Scene::new().await;
    let (agent, job) = agent_and_job(&scene).await;
    let mut lessons = Vec::new();
    for run_id in ["a", "b"] {
        report(&agent, &json!({}), run_id, &recovery("yaml")).await;
        lessons.push(report(&agent, &json!({}), &run_id.repeat(2), &recovery("toml")).await);
    }
    assert_eq!(status_of_fix(&agent, "pip install toml").await, "proposed");
    assert_eq!(agent.recall(BILLING).await["block"], json!(null));

    job.post("/v1/sign-off", json!({ "run_id": "a", "check": "tests", "passed": true })).await.ok();
    assert_eq!(status_of_fix(&agent, "pip install yaml").await, "active");
    for lesson in lessons {
        scene.owner.delete(lesson["id"].as_str().unwrap(), "ops").await.unwrap();
    }
    assert_eq!(status_of_fix(&agent, "pip install toml").await, json!(null));
}

#[tokio::test]
async fn they_replace_one_another_but_no_run_that_counts() {
    let scene = Scene::new().await;
    let (agent, job) = agent_and_job(&scene).await;
    let calls = recovery("yaml");
    report(&agent, &json!({}), "a", &calls[..1]).await;
    assert_eq!(report(&agent, &json!({}), "a", &calls[..2]).await["outcome"], "merged");

    let verdict = |passed| json!({ "run_id": "a", "check": "tests", "passed": passed });
    let failed = job.post("/v1/sign-off", verdict(false)).await.ok();
    let again = report(&agent, &json!({}), "a", &calls).await;
    assert_eq!(again["outcome"], "created");
    let passed = job.post("/v1/sign-off", verdict(true)).await.ok();
    assert_eq!((&passed["id"], &passed["status"]), (&again["id"], &json!("validated")));
    let failed = scene.owner.lesson(failed["id"].as_str().unwrap()).await.unwrap();
    assert_eq!(failed.checks[0].passed, Some(false));
}
