//! When a dashboard session ends, every copy of its cookie stops working.

use reqwest::{Method, RequestBuilder, Response};
use seasoned::access::Right;
use seasoned_testkit::Kind;
use tokio::time::timeout;

use crate::scene::{Client, PATIENCE, Scene};

fn signing_in(client: &Client, key: &str) -> RequestBuilder {
    client.request(Method::POST, "/dashboard/sign-in").form(&[("key", key)])
}

async fn cookie_from(request: RequestBuilder) -> String {
    let response = request.send().await.unwrap();
    response.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().into()
}

fn visiting(client: &Client, cookie: &str) -> RequestBuilder {
    client.request(Method::GET, "/dashboard/lessons").header("cookie", cookie)
}

async fn status(client: &Client, cookie: &str) -> u16 {
    visiting(client, cookie).send().await.unwrap().status().as_u16()
}

async fn sign_out(client: &Client, cookie: &str) -> Response {
    let request = client.request(Method::POST, "/dashboard/sign-out");
    request.header("cookie", cookie).send().await.unwrap()
}

async fn signing_out_ends_that_session_on_every_server(kind: Kind) {
    let scene = Scene::on(kind).await;
    let key = scene.key_to(&[Right::Recall]).await;
    let (one, two) = (scene.serve().await, scene.serve().await);
    let mine = cookie_from(signing_in(&one, &key)).await;
    let colleagues = cookie_from(signing_in(&one, &key)).await;
    assert_eq!(status(&two, &mine).await, 200);
    let stream = visiting(&two, &mine).header("accept", "text/event-stream").send().await.unwrap();

    for _ in 0..2 {
        assert_eq!(sign_out(&one, &mine).await.status(), 303);
    }
    assert_eq!((status(&one, &mine).await, status(&two, &mine).await), (401, 401));
    let (name, ticket) = mine.split_once('=').unwrap();
    assert_eq!(status(&two, &format!("{name}={}", ticket.to_uppercase())).await, 401);
    let events = timeout(PATIENCE, stream.text()).await.unwrap().unwrap();
    assert!(events.contains("event: gone"), "{events}");
    assert_eq!(status(&two, &colleagues).await, 200);
}

#[tokio::test]
async fn signing_out_reaches_every_server_on_sqlite() {
    signing_out_ends_that_session_on_every_server(Kind::Sqlite).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn signing_out_reaches_every_server_on_postgres() {
    signing_out_ends_that_session_on_every_server(Kind::Postgres).await;
}

#[tokio::test]
async fn signing_in_again_ends_the_browsers_earlier_session() {
    let scene = Scene::new().await;
    let key = scene.key_to(&[Right::Recall]).await;
    let client = scene.serve().await;
    let first = cookie_from(signing_in(&client, &key)).await;

    let mistyped = signing_in(&client, "sk-seasoned-wrong").header("cookie", &first);
    assert_eq!(mistyped.send().await.unwrap().status(), 401);
    assert_eq!(status(&client, &first).await, 200);

    let second = cookie_from(signing_in(&client, &key).header("cookie", &first)).await;
    assert_eq!((status(&client, &first).await, status(&client, &second).await), (401, 200));
}

#[tokio::test]
async fn a_key_cannot_begin_sessions_without_limit() {
    let scene = Scene::new().await;
    let key = scene.key_to(&[Right::Recall]).await;
    let client = scene.serve().await;
    for begun in 0..1000 {
        let response = signing_in(&client, &key).send().await.unwrap();
        if response.status() == 429 {
            assert!(begun >= 30, "{begun}");
            assert!(response.text().await.unwrap().contains("30 sign-ins a minute"));
            client.with(&key).get("/v1/lessons").await.ok();
            return;
        }
    }
    panic!("no sign-in was refused");
}
