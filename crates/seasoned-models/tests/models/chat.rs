//! The OpenAI-compatible chat client, against servers that behave well and badly.

use axum::{Json, response::Redirect};
use seasoned_core::model::chat::Prompt;
use seasoned_models::{ChatModel, Endpoint, OpenAiChat};
use serde_json::{Value, json};

use crate::{sanitized, server::Server};

fn saying(content: Value, finish_reason: &str) -> Value {
    json!({ "choices": [{ "message": { "content": content }, "finish_reason": finish_reason }] })
}

async fn serving(body: Value) -> Server {
    Server::answering(move |_| Json(body.clone())).await
}

fn tiny(server: &Server) -> OpenAiChat {
    OpenAiChat::new(Endpoint::new(server.url.as_str()).unwrap(), "tiny")
}

fn prompt() -> Prompt {
    Prompt::new("Be brief.", sanitized(&["Why did it fail?"]).remove(0))
}

#[tokio::test]
async fn a_call_carries_the_model_and_two_messages_and_nothing_else() {
    let server = serving(saying(json!("A stale lock."), "stop")).await;
    assert_eq!(tiny(&server).complete(&prompt()).await.unwrap(), "A stale lock.");

    let call = &server.calls()[0];
    assert_eq!(call.uri, "/v1/chat/completions");
    let messages = json!([
        { "role": "system", "content": "Be brief." },
        { "role": "user", "content": "Why did it fail?" },
    ]);
    assert_eq!(call.body, json!({ "model": "tiny", "messages": messages }));
}

#[tokio::test]
async fn a_schema_and_a_temperature_are_sent_when_given() {
    let server = serving(saying(json!("{}"), "stop")).await;
    let schema = json!({ "type": "object" });
    tiny(&server).temperature(0.0).complete(&prompt().schema(schema.clone())).await.unwrap();

    let body = &server.calls()[0].body;
    assert_eq!(body["temperature"], 0.0);
    assert_eq!(body["response_format"]["type"], "json_schema");
    assert_eq!(body["response_format"]["json_schema"]["schema"], schema);
}

#[tokio::test]
async fn an_answer_that_is_not_whole_text_is_an_error_that_says_why() {
    for (body, reason) in [
        (saying(json!("A stale"), "length"), "limit of tokens"),
        (saying(json!("A stale"), "content_filter"), "content filter"),
        (saying(Value::Null, "tool_calls"), "no text"),
        (json!({ "choices": [] }), "no choices"),
        (json!({ "object": "list" }), "missing field `choices`"),
    ] {
        let error = tiny(&serving(body).await).complete(&prompt()).await.unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[tokio::test]
async fn a_prompt_is_not_sent_on_to_another_server() {
    let other = serving(saying(json!("Hello."), "stop")).await;
    let target = format!("{}/chat/completions", other.url);
    let server = Server::answering(move |_| Redirect::temporary(&target)).await;
    let error = tiny(&server).complete(&prompt()).await.unwrap_err();
    assert!(error.to_string().contains("redirects are not followed"), "{error}");
    assert!(other.calls().is_empty());
}
