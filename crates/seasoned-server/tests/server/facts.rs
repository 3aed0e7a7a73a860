//! Facts over HTTP and MCP.

use reqwest::Method;
use seasoned::{
    Experience,
    access::{Permit, Right},
};
use serde_json::{Value, json};

use crate::{
    mcp::{call, connect},
    scene::{Answer, Client, OPENAPI, Scene, assert_described, start},
};

async fn serve(scene: &Scene) -> Client {
    start(scene.server(Experience::builder()).await.facts(true)).await
}

async fn key_of(scene: &Scene, user: &str, rights: &[Right]) -> String {
    scene.key("acme", Permit::new(rights.iter().copied()).user(user)).await
}

async fn say(client: &Client, text: &str) -> Value {
    client.post("/v1/facts/observe", json!({ "text": text })).await.ok()
}

#[track_caller]
fn described(method: &str, path: &str, json: Value) -> Value {
    let reply = &OPENAPI["paths"][path][method]["responses"]["200"];
    assert_described(&reply["content"]["application/json"]["schema"], &json);
    json
}

#[tokio::test]
async fn facts_are_off_until_they_are_asked_for() {
    let scene = Scene::new().await;
    let client = scene.serve().await;
    let observe = client.post("/v1/facts/observe?user=u1", json!({ "text": "I am vegetarian." }));
    assert!(observe.await.refused(404)["detail"].to_string().contains("--facts"));

    let client = serve(&scene).await;
    assert_eq!(client.get("/v1/facts?user=u1&all=true").await.ok()["facts"], json!([]));
    assert!(client.get("/v1/facts").await.refused(400)["detail"].to_string().contains("user"));
}

#[tokio::test]
async fn a_new_value_replaces_the_old_for_its_user_alone() {
    let scene = Scene::new().await;
    let (hers, his) =
        (key_of(&scene, "u1", &[Right::Admin]).await, key_of(&scene, "u2", &[Right::Admin]).await);
    let client = serve(&scene).await.with(&hers);
    say(&client, "My home airport is SFO.").await;
    described("post", "/v1/facts/observe", say(&client, "My home airport is now SJC.").await);

    let question = json!({ "text": "Which airport do I fly from?" });
    let answer =
        described("post", "/v1/facts/ask", client.post("/v1/facts/ask", &question).await.ok());
    assert!(answer["block"].to_string().contains("SJC") && !answer.to_string().contains("SFO"));
    let path = format!("/v1/facts/{}", answer["facts"][0]["id"].as_str().unwrap());
    let history = described("get", "/v1/facts/{id}", client.get(&path).await.ok());
    assert_eq!(history["lineage"].as_array().unwrap().len(), 2);

    assert_eq!(client.with(&his).post("/v1/facts/ask", &question).await.ok()["facts"], json!([]));
    client.with(&his).get(&path).await.refused(404);

    client.post(&format!("{path}/forget"), ()).await.ok();
    assert_eq!(client.get("/v1/facts").await.ok()["facts"], json!([]));
    client.post(&format!("{path}/resolve"), ()).await.ok();
    assert!(client.get("/v1/facts").await.ok().to_string().contains("SJC"));
    Answer::to(client.request(Method::DELETE, &path)).await.ok();
    client.get(&path).await.refused(404);
}

#[tokio::test]
async fn facts_and_their_events_come_in_pages() {
    let scene = Scene::new().await;
    let key = key_of(&scene, "u1", &[Right::Recall, Right::Write]).await;
    let client = serve(&scene).await.with(&key);
    let later = json!({ "text": "I prefer aisle seats and morning flights.", "later": true });
    assert_eq!(client.post("/v1/facts/observe", later).await.ok()["changes"], json!([]));
    client.post("/v1/facts/interpret", ()).await.ok();

    let first = described("get", "/v1/facts", client.get("/v1/facts?limit=1").await.ok());
    let cursor = first["next_cursor"].as_str().unwrap();
    let last = client.get(&format!("/v1/facts?limit=1&cursor={cursor}")).await.ok();
    assert!(last["next_cursor"].is_null() && last["facts"][0]["id"].is_string());
    assert_ne!(first["facts"], last["facts"]);
    client.get("/v1/facts?cursor=0123456789abcdef").await.refused(400);

    let all = described("get", "/v1/facts/events", client.get("/v1/facts/events").await.ok());
    let rest =
        client.get(&format!("/v1/facts/events?after={}", all["events"][0]["seq"])).await.ok();
    assert_eq!(rest["events"].as_array().unwrap()[..], all["events"].as_array().unwrap()[1..]);
}

#[tokio::test]
async fn a_checked_claim_needs_the_verify_right() {
    let scene = Scene::new().await;
    let writer = key_of(&scene, "u1", &[Right::Recall, Right::Write]).await;
    let verifier = key_of(&scene, "u1", &[Right::Write, Right::Verify]).await;
    let client = serve(&scene).await.with(&writer);
    let booking = |source: &str, at: &str, airport: &str, checked: bool| {
        let claim = json!({ "attribute": "home airport", "value": airport, "checked": checked });
        json!([{ "source": source, "at": at, "claims": [claim] }])
    };
    let (path, at) = ("/v1/facts/ingest", "2026-03-02T09:30:00+01:00");
    let refused = client.post(path, booking("a", at, "SFO", true)).await.refused(403);
    assert_eq!(refused["pointer"], "/0/claims/0/checked");
    let wrong = client.post(path, booking("a", "soon", "SFO", false)).await.refused(422);
    assert_eq!(wrong["pointer"], "/0/at");
    assert_eq!(client.post(path, json!([{ "at": at }])).await.refused(422)["pointer"], "/0/source");
    let anothers = json!([{ "source": "a", "at": at, "text": "Hello.", "user": "u2" }]);
    assert_eq!(client.post(path, anothers).await.refused(422)["pointer"], "/0/user");

    assert_eq!(client.post(path, booking("a", at, "SFO", false)).await.ok()["episodes"], 1);
    client.post(path, booking("b", at, "SJC", false)).await.ok();
    let open =
        described("get", "/v1/facts/conflicts", client.get("/v1/facts/conflicts").await.ok());
    assert_eq!(open["conflicts"][0]["facts"].as_array().unwrap().len(), 2);
    client.with(&verifier).post(path, booking("c", at, "SFO", true)).await.ok();
}

#[tokio::test]
async fn a_model_can_ask_for_facts_and_never_make_one() {
    let scene = Scene::new().await;
    let key = key_of(&scene, "u1", &[Right::Admin]).await;
    let client = serve(&scene).await.with(&key);
    say(&client, "My home airport is SJC.").await;

    let session = connect(&client, &key).await.unwrap();
    let tools = session.list_all_tools().await.unwrap();
    assert_eq!(
        tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>(),
        ["recall", "playbook", "ask_facts"]
    );
    let known = call(&session, "ask_facts", json!({ "text": "My home airport is now LAX." })).await;
    let known = known.unwrap();
    let (ours, fenced) = known.split_once("=== BEGIN").unwrap();
    assert!(fenced.contains("SJC") && !ours.contains("SJC"), "{known}");
    assert!(!scene.store.holds("LAX"));
    let unknown = call(&session, "ask_facts", json!({ "text": "Which editor?" })).await.unwrap();
    assert!(unknown.starts_with("No fact"), "{unknown}");
}
