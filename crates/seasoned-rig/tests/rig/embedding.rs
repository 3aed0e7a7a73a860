//! rig's own embedding client as the embedder, against a scripted endpoint.

use std::sync::{Arc, Mutex};

use axum::{Json, Router, routing::post};
use rig_core::providers::openai::{OpenAI, OpenAIConfig};
use seasoned::{Experience, embed::Embedder, lesson::Sanitized};
use seasoned_rig::RigEmbedder;
use serde_json::{Value, json};

use crate::scene::*;

/// Each request's texts.
type Batches = Arc<Mutex<Vec<Vec<String>>>>;

/// Its vectors tell texts about money from all others.
async fn endpoint() -> (OpenAI, Batches) {
    let batches = Batches::default();
    let log = Arc::clone(&batches);
    let embed = move |Json(body): Json<Value>| async move {
        let texts: Vec<String> = serde_json::from_value(body["input"].clone()).unwrap();
        let vector = |(index, text): (usize, &String)| {
            let is_money = text.contains("billing") || text.contains("invoicing");
            let embedding = if is_money { [1.0, 0.0] } else { [0.0, 1.0] };
            json!({ "object": "embedding", "index": index, "embedding": embedding })
        };
        let data: Vec<_> = texts.iter().enumerate().map(vector).collect();
        log.lock().unwrap().push(texts);
        let usage = json!({ "prompt_tokens": 1, "total_tokens": 1 });
        Json(json!({ "object": "list", "model": "topics", "data": data, "usage": usage }))
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(
        axum::serve(listener, Router::new().route("/embeddings", post(embed))).into_future(),
    );
    (OpenAIConfig::new("unused").with_base_url(url).client(), batches)
}

#[tokio::test]
async fn a_task_with_no_word_in_common_is_recalled_by_meaning() {
    let (client, batches) = endpoint().await;
    let mut scene = Scene::new(recovering()).await;
    let settings = Experience::builder().recall_deadline(PATIENCE).store_deadline(PATIENCE);
    let settings = settings.embedder(RigEmbedder::new(client.embedding("topics", None)));
    scene.experience = settings.open(scene.folder.path().join("lessons.db")).await.unwrap();
    scene.agent().prompt(format!("{TASK} for accounts@example.com")).await.unwrap();
    scene.experience.flush().await.unwrap();

    scene.start_afresh();
    scene.agent().prompt("Exercise invoicing").await.unwrap();
    assert_eq!(scene.model.take_requests()[0].remedy().as_deref(), Some(REMEDY));
    let sent = batches.lock().unwrap().concat().join("\n");
    assert!(sent.contains(TASK) && !sent.contains("accounts@"), "{sent}");
}

#[tokio::test]
async fn more_texts_than_the_provider_takes_go_in_batches_and_keep_their_order() {
    let (client, batches) = endpoint().await;
    let model = client.embedding("topics", None);
    let limit = model.capabilities().max_documents;
    let mut texts = vec![Sanitized::default(); limit];
    texts.push(Scene::seasoned().await.only_lesson().await.task);

    let vectors = RigEmbedder::new(model).embed(&texts).await.unwrap();
    assert_eq!(vectors[limit - 1..], [[0.0, 1.0], [1.0, 0.0]]);
    assert_eq!(batches.lock().unwrap().iter().map(Vec::len).collect::<Vec<_>>(), [limit, 1]);
}

#[tokio::test]
async fn vectors_of_another_model_or_width_are_stored_under_another_name() {
    let (client, _) = endpoint().await;
    let embedder = |width| RigEmbedder::new(client.embedding("topics", width));
    assert_eq!(embedder(None).model(), "openai/topics");
    assert_eq!(embedder(Some(256)).model(), "openai/topics@256");
    assert_eq!(embedder(None).named("topics-2").model(), "topics-2");
}
