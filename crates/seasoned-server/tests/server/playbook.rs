//! Reading and curating the playbook.

use serde_json::json;

use crate::scene::Scene;

#[tokio::test]
async fn an_entry_is_briefed_between_its_teaching_and_its_revocation() {
    let scene = Scene::new().await;
    let client = scene.serve().await;
    client.post("/v1/playbook", json!({ "text": " " })).await.refused(422);
    let added = client.post("/v1/playbook", json!({ "text": "Use cents." })).await.ok();
    let path = format!("/v1/playbook/{}", added["id"].as_str().unwrap());
    client.post(&format!("{path}/edit"), json!({ "text": "Use whole cents." })).await.ok();
    assert_eq!(client.post(&format!("{path}/pin"), ()).await.ok()["pinned"], true);
    assert_eq!(client.recall("Anything").await["briefing"][0]["text"], "Taught: Use whole cents.");
    let briefed = json!({ "task": "Anything", "briefing": false });
    assert_eq!(client.post("/v1/recall", briefed).await.ok()["block"], json!(null));

    client.post(&format!("{path}/revoke"), json!({ "reason": "outdated" })).await.ok();
    assert_eq!(client.recall("Anything").await["block"], json!(null));
    client.post(&format!("{path}/approve"), ()).await.refused(409);
    client.get("/v1/playbook/0000").await.refused(404);
}

#[tokio::test]
async fn a_learned_fix_cites_its_run() {
    let scene = Scene::new().await;
    scene.teach().await;
    let client = scene.serve().await;
    assert_eq!(client.get("/v1/playbook?status=proposed").await.ok()["entries"], json!([]));
    let listed = client.get("/v1/playbook").await.ok();
    let fix = listed["entries"].as_array().unwrap().iter().find(|it| it["kind"] == "fix").unwrap();
    let shown = client.get(&format!("/v1/playbook/{}", fix["id"].as_str().unwrap())).await.ok();
    assert_eq!(shown["cited"][0]["task"], seasoned_testkit::runs::BILLING);
}
