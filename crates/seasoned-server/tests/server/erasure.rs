//! Erasing a user over HTTP, with the application's own role.

use reqwest::Method;
use seasoned::{
    Identity,
    access::{Permit, Right},
};
use seasoned_testkit::{Kind, runs::verified};
use serde_json::json;

use crate::scene::{Answer, Scene};

async fn an_admin_key_erases_a_user_of_its_own_tenant(kind: Kind) {
    let scene = Scene::on(kind).await;
    for (tenant, project, word) in
        [("acme", "billing", "quince"), ("acme", "shop", "quince"), ("globex", "shop", "damson")]
    {
        let ada = scene.owner.acting_as(Identity::new(tenant, project).user("ada"));
        ada.learn(&verified(&format!("Ship {word}"), word)).await.unwrap();
    }
    let admin = || Permit::new([Right::Admin]);
    let whole = scene.key("acme", admin()).await;
    let narrow = [
        scene.key("acme", admin().project("billing")).await,
        scene.key("acme", admin().user("bo")).await,
    ];
    let client = scene.serve().await;
    let erase = |key: &str, path| Answer::to(client.with(key).request(Method::DELETE, path));

    for key in &narrow {
        erase(key, "/v1/user?user=ada").await.refused(403);
    }
    erase(&whole, "/v1/user").await.refused(400);
    assert!(scene.store.holds("quince"));

    for count in [2, 0] {
        let erased =
            json!({ "runs": count, "lessons": count, "rebuilt": 0, "notes": 0, "facts": 0 });
        assert_eq!(erase(&whole, "/v1/user?user=ada").await.ok(), erased);
        assert!(!scene.store.holds("quince") && scene.store.holds("Ship damson"));
    }
}

#[tokio::test]
async fn an_admin_key_erases_a_user_on_sqlite() {
    an_admin_key_erases_a_user_of_its_own_tenant(Kind::Sqlite).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn an_admin_key_erases_a_user_on_postgres() {
    an_admin_key_erases_a_user_of_its_own_tenant(Kind::Postgres).await;
}
