//! What each right allows.

use seasoned::{
    Check, Filter, RunDocument,
    access::{Permit, Right},
};
use seasoned_testkit::runs::*;
use serde_json::json;

use crate::scene::{Answer, OPENAPI, Scene};

/// Written out, so that a slip in the table of routes does not pass for the rule.
const NEEDS: &[(&str, Option<Right>)] = &[
    ("POST /v1/recall", Some(Right::Recall)),
    ("POST /v1/learn", Some(Right::Write)),
    ("POST /v1/sign-off", Some(Right::Verify)),
    ("POST /v1/feedback", Some(Right::Verify)),
    ("GET /v1/lessons", Some(Right::Recall)),
    ("GET /v1/lessons/{id}", Some(Right::Recall)),
    ("DELETE /v1/lessons/{id}", Some(Right::Admin)),
    ("POST /v1/lessons/{id}/approve", Some(Right::Admin)),
    ("POST /v1/lessons/{id}/revoke", Some(Right::Admin)),
    ("GET /v1/playbook", Some(Right::Recall)),
    ("GET /v1/playbook/{id}", Some(Right::Recall)),
    ("POST /v1/playbook", Some(Right::Admin)),
    ("POST /v1/playbook/{id}/edit", Some(Right::Admin)),
    ("POST /v1/playbook/{id}/pin", Some(Right::Admin)),
    ("POST /v1/playbook/{id}/unpin", Some(Right::Admin)),
    ("POST /v1/playbook/{id}/approve", Some(Right::Admin)),
    ("POST /v1/playbook/{id}/revoke", Some(Right::Admin)),
    ("GET /v1/stats", Some(Right::Recall)),
    ("POST /v1/facts/observe", Some(Right::Write)),
    ("POST /v1/facts/interpret", Some(Right::Write)),
    ("POST /v1/facts/ingest", Some(Right::Write)),
    ("POST /v1/facts/ask", Some(Right::Recall)),
    ("GET /v1/facts", Some(Right::Recall)),
    ("GET /v1/facts/conflicts", Some(Right::Recall)),
    ("GET /v1/facts/events", Some(Right::Recall)),
    ("GET /v1/facts/{id}", Some(Right::Recall)),
    ("DELETE /v1/facts/{id}", Some(Right::Admin)),
    ("POST /v1/facts/{id}/forget", Some(Right::Write)),
    ("POST /v1/facts/{id}/resolve", Some(Right::Admin)),
    ("DELETE /v1/user", Some(Right::Admin)),
    ("POST /mcp", Some(Right::Recall)),
    ("GET /healthz", None),
    ("GET /readyz", None),
    ("GET /openapi.json", None),
];

#[tokio::test]
async fn every_route_needs_its_right_and_no_other_will_do() {
    let paths = OPENAPI["paths"].as_object().unwrap().values();
    assert_eq!(paths.map(|methods| methods.as_object().unwrap().len()).sum::<usize>(), NEEDS.len());

    let scene = Scene::new().await;
    let mut keys = Vec::new();
    for &right in Right::ALL {
        keys.push((right, scene.key("acme", Permit::new([right])).await));
    }
    let client = scene.serve().await;
    for (route, needs) in NEEDS {
        let (method, path) = route.split_once(' ').unwrap();
        let request = || client.request(method.parse().unwrap(), &path.replace("{id}", "abcd"));
        assert_eq!(Answer::to(request()).await.status == 401, needs.is_some(), "{route}");
        for (right, key) in &keys {
            let is_allowed = needs.is_none_or(|needs| [needs, Right::Admin].contains(right));
            let status = Answer::to(request().bearer_auth(key)).await.status;
            assert_eq!(![401, 403].contains(&status), is_allowed, "{route} with {right}");
        }
    }
}

#[tokio::test]
async fn a_writer_stores_runs_but_asserts_no_check() {
    let scene = Scene::new().await;
    let (writer, verifier) =
        (scene.key_to(&[Right::Write]).await, scene.key_to(&[Right::Verify]).await);
    let client = scene.serve().await.with(&writer);
    let run = RunDocument::new(BILLING).run_id("a").attempt(recovery("yaml"));
    let run = run.check(Check::pending("tests").command("pytest"));
    let asserts = async || {
        for passed in [true, false] {
            let asserted = run.clone().check(Check::new("tests", passed));
            let problem = client.post("/v1/learn", asserted).await.refused(403);
            assert_eq!(problem["pointer"], "/checks/1/passed");
        }
    };
    asserts().await;
    assert_eq!(scene.owner.lessons(Filter::default()).await.unwrap(), []);

    assert_eq!(client.post("/v1/learn", &run).await.ok()["status"], "quarantined");
    asserts().await;
    let sign_off = json!({ "run_id": "a", "check": "tests", "passed": true });
    let signed = client.with(&verifier).post("/v1/sign-off", sign_off).await.ok();
    assert_eq!(signed["status"], "validated");
}
