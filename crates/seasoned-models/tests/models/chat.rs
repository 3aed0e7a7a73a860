//! The OpenAI-compatible chat client, against servers that behave well and badly.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Redirect},
};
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
        (saying(json!("<think>The lock may be"), "stop"), "no text"),
        (saying(json!("A stale"), "insufficient_system_resource"), "a failure of the server"),
        (json!({ "choices": [{ "error": { "message": "Provider gone" } }] }), "Provider gone"),
        (json!({ "choices": [{ "message": { "refusal": "I cannot" } }] }), "refused: I cannot"),
        (json!({ "error": { "code": 402, "message": "No credit" } }), "answered 402: No credit"),
        (json!({ "error": "No model is loaded" }), "answered 200: No model is loaded"),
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

#[tokio::test]
async fn a_schema_is_strict_only_if_every_field_is_required_and_no_other_allowed() {
    let object = |field: Value, required: &[&str]| {
        json!({ "type": "object", "properties": { "a": field }, "required": required,
                "additionalProperties": false })
    };
    let text = || json!({ "type": "string" });
    let list = |items: Value| json!({ "type": "array", "items": items });
    for (schema, strict) in [
        (object(list(object(text(), &["a"])), &["a"]), true),
        (object(list(object(text(), &[])), &["a"]), false),
        (object(json!({ "type": "object" }), &["a"]), false),
    ] {
        let server = serving(saying(json!("{}"), "stop")).await;
        tiny(&server).complete(&prompt().schema(schema)).await.unwrap();
        assert_eq!(server.calls()[0].body["response_format"]["json_schema"]["strict"], strict);
    }
}

#[tokio::test]
async fn a_refused_format_gives_way_to_a_looser_one_which_is_then_kept() {
    let schema = json!({ "type": "object", "required": ["changes"] });
    for (taken, status, sent) in [
        (json!("json_object"), 400, json!(["json_schema", "json_object", "json_object"])),
        (Value::Null, 422, json!(["json_schema", "json_object", null, null])),
    ] {
        let server = Server::answering(move |call| {
            if call.body["response_format"]["type"] == taken {
                return Json(saying(json!("{}"), "stop")).into_response();
            }
            let refusal = "This response_format type is unavailable now";
            (StatusCode::from_u16(status).unwrap(), refusal).into_response()
        })
        .await;
        let model = tiny(&server);
        for _ in 0..2 {
            assert_eq!(model.complete(&prompt().schema(schema.clone())).await.unwrap(), "{}");
        }
        let calls = server.calls();
        let formats: Value =
            calls.iter().map(|call| call.body["response_format"]["type"].clone()).collect();
        assert_eq!(formats, sent);
        let told = calls[2].body["messages"][0]["content"].as_str().unwrap();
        assert!(told.starts_with("Be brief.") && told.ends_with(&schema.to_string()), "{told}");
    }
}

#[tokio::test]
async fn a_refusal_for_another_cause_keeps_its_reason_and_the_schema() {
    let server = Server::answering(|call| match call.number {
        0..3 => (StatusCode::BAD_REQUEST, "The prompt is too long").into_response(),
        _ => Json(saying(json!("{}"), "stop")).into_response(),
    })
    .await;
    let (model, prompt) = (tiny(&server), prompt().schema(json!({ "type": "object" })));
    assert!(model.complete(&prompt).await.unwrap_err().to_string().ends_with("is too long"));
    model.complete(&prompt).await.unwrap();
    assert_eq!(server.calls()[3].body["response_format"]["type"], "json_schema");
}

#[tokio::test]
async fn reasoning_is_left_out_and_parts_are_joined() {
    let parts = json!([
        { "type": "thinking", "thinking": [{ "type": "text", "text": "Hm." }] },
        { "type": "text", "text": "A stale " },
        { "type": "text", "text": "lock." },
    ]);
    let quoting = r#"{"quote": "I write </think> a lot"}"#;
    for (content, text) in [
        (json!("<think>\nA {lock}?\n</think>\n\nA stale lock."), "A stale lock."),
        (json!("A lock?\n</think>\nA stale lock."), "A stale lock."),
        (parts, "A stale lock."),
        (json!(quoting), quoting),
        (json!(format!("<think>Hm.</think>{quoting}")), quoting),
    ] {
        let server = serving(saying(content, "stop")).await;
        assert_eq!(tiny(&server).complete(&prompt()).await.unwrap(), text);
    }
}

#[tokio::test]
async fn a_529_and_a_429_inside_a_200_are_tried_again() {
    let server = Server::answering(|call| match call.number {
        0 => StatusCode::from_u16(529).unwrap().into_response(),
        1 => Json(json!({ "error": { "code": 429, "message": "Slow down" } })).into_response(),
        _ => Json(saying(json!("A stale lock."), "stop")).into_response(),
    })
    .await;
    assert_eq!(tiny(&server).complete(&prompt()).await.unwrap(), "A stale lock.");
}
