//! A key that is fixed to a user reads no other user's text.

use seasoned::{
    Identity,
    access::{Permit, Right},
};
use seasoned_testkit::runs::*;
use serde_json::json;

use crate::scene::Scene;

const PRIVATE: &str = "Zelvane";

#[tokio::test]
async fn no_route_gives_it_another_users_task_or_run_name() {
    let scene = Scene::new().await;
    let first = scene.owner.acting_as(Identity::new("acme", "billing").user("first"));
    let task = format!("{BILLING} for {PRIVATE}");
    let lesson =
        first.learn(&verified(&task, "yaml").run_id(format!("{PRIVATE}-1"))).await.unwrap().id;
    for number in 2..5 {
        let run = checked(&task, [fails("make", &no_module("toml"))], false);
        first.learn(&run.run_id(format!("{PRIVATE}-{number}"))).await.unwrap();
    }
    let entry = first.playbook().list().await.unwrap()[0].id;
    let permit = |user| Permit::new(Right::ALL.iter().copied()).project("billing").user(user);
    let keys =
        [scene.key("acme", permit("first")).await, scene.key("acme", permit("second")).await];
    let client = scene.serve().await;

    let (lesson, entry) = (format!("/v1/lessons/{lesson}"), format!("/v1/playbook/{entry}"));
    for (key, is_own) in keys.iter().zip([true, false]) {
        let client = client.with(key);
        for path in ["/v1/lessons", &lesson, &entry, "/v1/stats"] {
            let reply = client.get(path).await.ok().to_string();
            assert_eq!(reply.contains(PRIVATE), is_own, "{path}: {reply}");
        }
    }
    let client = client.with(&keys[1]);
    let recalled = client.recall(BILLING).await.to_string();
    assert!(recalled.contains("pip install yaml") && !recalled.contains(PRIVATE), "{recalled}");
    let revoked = client.post(&format!("{lesson}/revoke"), json!({})).await.ok().to_string();
    assert!(!revoked.contains(PRIVATE), "{revoked}");
}
