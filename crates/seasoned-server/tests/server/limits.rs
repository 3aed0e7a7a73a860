//! Sizes, rates, slow clients, a store that fails, and shutting down.

use std::{num::NonZeroU32, time::Duration};

use seasoned::{Experience, access::Right};
use seasoned_testkit::{
    Kind,
    runs::*,
    sql::{execute, try_execute},
};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::oneshot,
};

use crate::scene::{Client, Scene, loopback, rest, start};

#[tokio::test]
async fn an_oversized_body_is_413() {
    let scene = Scene::new().await;
    let client = start(scene.server(Experience::builder()).await.max_body(1000)).await;
    let of_size = |bytes: usize| json!({ "task": "a".repeat(bytes - r#"{"task":""}"#.len()) });
    client.post("/v1/recall", of_size(1000)).await.ok();
    for path in ["/v1/recall", "/v1/learn", "/mcp"] {
        client.post(path, of_size(1001)).await.refused(413);
    }
    let announced = client.begin("/v1/learn", "Content-Length: 99999999999").await;
    assert!(rest(announced).await.starts_with("HTTP/1.1 413"));
}

#[tokio::test]
async fn an_endless_body_is_cut_off() {
    let scene = Scene::new().await;
    let client = start(scene.server(Experience::builder()).await.max_body(1000)).await;
    let (reader, mut writer) =
        client.begin("/v1/learn", "Transfer-Encoding: chunked").await.into_split();
    let endless = tokio::spawn(async move {
        while writer.write_all(b"8\r\n        \r\n").await.is_ok() {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    });
    assert!(rest(reader).await.starts_with("HTTP/1.1 413"));
    endless.await.unwrap();
}

#[tokio::test]
async fn a_body_that_stalls_is_408() {
    let scene = Scene::new().await;
    let server = scene.server(Experience::builder()).await;
    let client = start(server.timeout(Duration::from_secs(2))).await;
    let answer = rest(client.begin("/v1/learn", "Content-Length: 10").await).await;
    assert!(answer.starts_with("HTTP/1.1 408") && answer.contains("problem+json"), "{answer}");
}

#[tokio::test]
async fn a_head_that_stalls_loses_its_connection() {
    let scene = Scene::new().await;
    let mut stream = TcpStream::connect(scene.serve().await.address).await.unwrap();
    // The first answer shows that the server has the connection, before the clock runs ahead.
    let one_and_a_half = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\nGET /healthz HT";
    stream.write_all(one_and_a_half).await.unwrap();
    stream.read_u8().await.unwrap();
    tokio::time::pause();
    tokio::time::sleep(Duration::from_secs(80)).await;
    tokio::time::resume();
    assert!(rest(stream).await.ends_with(r#"{"status":"ok"}"#));
}

#[tokio::test]
async fn a_key_over_its_rate_is_429_and_others_are_not() {
    let scene = Scene::new().await;
    let (eager, calm) =
        (scene.key_to(&[Right::Recall]).await, scene.key_to(&[Right::Recall]).await);
    let client = start(scene.server(Experience::builder()).await.rate_limit(NonZeroU32::MIN)).await;
    client.with(&eager).until(429).await;
    let refused = loop {
        let answer = client.with(&eager).get("/v1/lessons").await;
        if answer.status != 200 {
            break answer;
        }
    };
    let wait = refused.headers["retry-after"].to_str().unwrap().parse().unwrap();
    refused.refused(429);
    client.with(&calm).get("/v1/lessons").await.ok();
    tokio::time::sleep(Duration::from_secs(wait)).await;
    client.with(&eager).get("/v1/lessons").await.ok();
}

#[tokio::test]
async fn a_shutdown_finishes_the_request_under_way_and_takes_no_more() {
    let scene = Scene::new().await;
    let listening = scene.server(Experience::builder()).await.bind(loopback()).await.unwrap();
    let (client, (stop, stopped)) = (Client::of(listening.address()), oneshot::channel::<()>());
    let server = tokio::spawn(listening.serve(async { _ = stopped.await }));
    // It leaves an idle connection, which must not be waited for.
    client.get("/healthz").await.ok();

    let body = json!(verified(BILLING, "yaml")).to_string();
    let headers = format!("Expect: 100-continue\r\nContent-Length: {}", body.len());
    let mut under_way = client.begin("/v1/learn", &headers).await;
    under_way.read_exact(&mut [0; b"HTTP/1.1 100 Continue\r\n\r\n".len()]).await.unwrap();
    stop.send(()).unwrap();
    while TcpStream::connect(client.address).await.is_ok() {
        tokio::task::yield_now().await;
    }
    assert!(!server.is_finished());
    under_way.write_all(body.as_bytes()).await.unwrap();
    assert!(rest(under_way).await.contains("validated"));
    server.await.unwrap();
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn while_postgres_is_away_it_is_healthy_but_not_ready() {
    let scene = Scene::on(Kind::Postgres).await;
    let key = scene.key_to(&[Right::Recall]).await;
    let server = scene.server(Experience::builder()).await.timeout(Duration::from_secs(5));
    let client = start(server).await.with(&key);
    client.until(200).await;

    let (role, superuser) = (scene.store.app_role(), &scene.store.superuser);
    execute(superuser, &format!("ALTER ROLE {role} NOLOGIN")).await;
    let end = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename";
    execute(superuser, &format!("{end} = '{role}'")).await;
    client.get("/healthz").await.ok();
    for path in ["/readyz", "/v1/lessons"] {
        assert!(!client.get(path).await.refused(503).to_string().contains(&role));
    }
    execute(superuser, &format!("ALTER ROLE {role} LOGIN")).await;
    client.until(200).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_probe_does_not_wait_for_a_postgres_that_hangs() {
    let scene = Scene::on(Kind::Postgres).await;
    let (client, superuser) = (scene.serve().await, scene.store.superuser.clone());
    let hold = "LOCK TABLE seasoned.server; SELECT pg_sleep(120)";
    tokio::spawn(try_execute(superuser.clone(), hold));
    let holder =
        "FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database()";
    while execute(&superuser, &format!("SELECT pid {holder}")).await.is_empty() {}

    let refusal = client.get("/readyz").await.refused(503).to_string();
    execute(&superuser, &format!("SELECT pg_terminate_backend(pid) {holder}")).await;
    assert!(refusal.contains("did not answer within 750ms"), "{refusal}");
}
