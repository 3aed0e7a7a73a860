//! The OpenAI-compatible embedder, against servers that behave well and badly.

use std::{error::Error, iter::successors, time::Duration};

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Redirect},
};
use seasoned_core::model::embed::{Flaw, RefusedAnswer};
use seasoned_models::{Embedder, Endpoint, EndpointError, OpenAiEmbedder};
use serde_json::{Value, json};

use crate::{
    sanitized,
    server::{Call, Server, listen},
};

const KEY: &str = "open-sesame";

/// Points along the axis that a text of one digit names, and along the first for any other text.
fn axis(text: &str) -> Vec<f32> {
    let mut vector = vec![0.0; 5];
    vector[text.parse().unwrap_or(0_usize)] = 1.0;
    vector
}

/// A right answer, with its entries last to first.
fn embeddings(call: &Call) -> Json<Value> {
    let entry = |(index, text): (usize, &Value)| {
        let embedding = axis(text.as_str().unwrap());
        json!({ "index": index, "embedding": embedding })
    };
    let texts = call.body["input"].as_array().unwrap();
    Json(json!({ "data": texts.iter().enumerate().rev().map(entry).collect::<Vec<_>>() }))
}

fn endpoint(url: &str) -> Endpoint {
    Endpoint::new(url).unwrap()
}

fn tiny(endpoint: Endpoint) -> OpenAiEmbedder {
    OpenAiEmbedder::new(endpoint, "tiny")
}

async fn failure<E: Error + 'static>(embedder: OpenAiEmbedder) -> E {
    *embedder.embed(&sanitized(&["0", "1"])).await.unwrap_err().downcast().unwrap()
}

async fn failure_on<E: Error + 'static>(body: &'static str) -> E {
    failure(tiny(endpoint(&Server::answering(move |_| body).await.url))).await
}

/// All that a log could show of an error.
fn logged(error: &(dyn Error + 'static)) -> String {
    successors(Some(error), |&error| error.source()).map(|e| format!("{e} {e:?}\n")).collect()
}

#[tokio::test]
async fn a_call_carries_the_model_the_texts_and_the_key() {
    let server = Server::answering(embeddings).await;
    let url = format!("{}/?api-version=1", server.url);
    let embedder = tiny(endpoint(&url).key(format!("{KEY}\n")));
    embedder.embed(&sanitized(&["fix the build"])).await.unwrap();

    let call = &server.calls()[0];
    assert_eq!(call.uri, "/v1/embeddings?api-version=1");
    assert_eq!(call.authorization, Some(format!("Bearer {KEY}")));
    assert_eq!(call.body, json!({ "model": "tiny", "input": ["fix the build"] }));
}

#[tokio::test]
async fn credentials_in_the_url_are_sent_unless_there_is_a_key() {
    let server = Server::answering(embeddings).await;
    let with_password = endpoint(&server.url.replace("//", "//a:b@"));
    for endpoint in [endpoint(&server.url), with_password.clone(), with_password.key("k")] {
        tiny(endpoint).embed(&sanitized(&["0"])).await.unwrap();
    }
    let sent: Vec<_> = server.calls().into_iter().map(|call| call.authorization).collect();
    assert_eq!(sent, [None, Some("Basic YTpi".into()), Some("Bearer k".into())]);
}

#[tokio::test]
async fn vectors_follow_their_texts_across_batches_and_shuffled_answers() {
    let server = Server::answering(embeddings).await;
    let texts = ["3", "0", "4", "1", "2"];
    let embedder = tiny(endpoint(&server.url)).batch_size(2);
    assert_eq!(embedder.embed(&sanitized(&texts)).await.unwrap(), texts.map(axis));
    assert_eq!(server.calls().len(), 3);
}

/// Refuses more than `count` texts, or one of more than `bytes`, with `status`.
async fn limited(count: usize, bytes: usize, status: u16) -> Server {
    Server::answering(move |call| {
        let texts = call.body["input"].as_array().unwrap();
        if texts.len() > count || texts.iter().any(|text| text.as_str().unwrap().len() > bytes) {
            return (StatusCode::from_u16(status).unwrap(), "input is too large").into_response();
        }
        embeddings(call).into_response()
    })
    .await
}

#[tokio::test]
async fn too_many_texts_are_sent_in_smaller_batches_and_none_is_cut() {
    let long = "word ".repeat(400) + "end";
    let texts: Vec<_> = ["3", "1", "4", &long].into_iter().cycle().take(64).collect();
    for (count, status, most_calls) in [(10, 400, 12), (1, 413, 74)] {
        let server = limited(count, usize::MAX, status).await;
        let vectors = tiny(endpoint(&server.url)).embed(&sanitized(&texts)).await.unwrap();
        assert_eq!(vectors, texts.iter().map(|text| axis(text)).collect::<Vec<_>>());
        let calls = server.calls();
        assert!(calls.len() <= most_calls, "{}", calls.len());
        let last = calls.last().unwrap().body["input"].as_array().unwrap().last().cloned();
        assert_eq!(last.unwrap(), long);
    }
}

#[tokio::test]
async fn a_text_that_is_too_long_is_halved_until_it_is_taken() {
    for status in [400, 413, 422, 500] {
        let server = limited(10, 1100, status).await;
        let (embedder, long) = (tiny(endpoint(&server.url)), "語".repeat(1400));
        let vectors = embedder.embed(&sanitized(&["3", &long, "1"])).await.unwrap();
        assert_eq!(vectors, ["3", "", "1"].map(axis));
        assert_eq!(server.calls()[4].body["input"], json!(["3", "語".repeat(350), "1"]));

        let fits = "語".repeat(360);
        embedder.embed(&sanitized(&[&fits])).await.unwrap();
        assert_eq!(server.calls()[5].body["input"], json!([fits]));
    }
}

#[tokio::test]
async fn a_refusal_that_no_smaller_request_avoids_ends_with_its_reason() {
    let server = Server::answering(|_| (StatusCode::BAD_REQUEST, "No such model")).await;
    let texts = sanitized(&vec![&*"word ".repeat(2000); 64]);
    let error = tiny(endpoint(&server.url)).embed(&texts).await.unwrap_err();
    assert!(error.to_string().ends_with("400: No such model"), "{error}");
    assert_eq!(server.calls().len(), 12);
}

#[tokio::test]
async fn an_answer_without_indexes_is_taken_in_order() {
    let body = r#"{"data": [{"embedding": [0, 1]}, {"embedding": [1, 0]}]}"#;
    let server = Server::answering(move |_| body).await;
    let vectors = tiny(endpoint(&server.url)).embed(&sanitized(&["a", "b"])).await.unwrap();
    assert_eq!(vectors, [[0.0, 1.0], [1.0, 0.0]]);
}

#[tokio::test]
async fn no_texts_make_no_call() {
    let server = Server::answering(embeddings).await;
    assert!(tiny(endpoint(&server.url)).embed(&[]).await.unwrap().is_empty());
    assert!(server.calls().is_empty());
}

#[tokio::test]
async fn long_text_is_cut_between_characters_and_empty_text_is_not_sent_empty() {
    let server = Server::answering(embeddings).await;
    tiny(endpoint(&server.url)).embed(&sanitized(&[&"語".repeat(5000), ""])).await.unwrap();
    assert_eq!(server.calls()[0].body["input"], json!(["語".repeat(8000 / 3), " "]));
}

#[tokio::test]
async fn dimensions_are_asked_for_held_to_and_part_of_the_stored_name() {
    let server = Server::answering(embeddings).await;
    let refused: RefusedAnswer = failure(tiny(endpoint(&server.url)).dimensions(3)).await;
    assert_eq!(refused.model, "tiny@3");
    assert_eq!(refused.flaw, Flaw::Width { index: 0, expected: 3, found: 5 });
    let body = &server.calls()[0].body;
    assert_eq!((&body["model"], &body["dimensions"]), (&json!("tiny"), &json!(3)));
}

#[tokio::test]
async fn the_wrong_count_is_refused_by_name() {
    let refused: RefusedAnswer = failure_on(r#"{"data": [{"embedding": [1]}]}"#).await;
    assert_eq!((&*refused.model, refused.flaw), ("tiny", Flaw::Count { expected: 2, found: 1 }));
}

#[tokio::test]
async fn nan_written_as_null_is_refused() {
    let body = r#"{"data": [{"embedding": [1]}, {"embedding": [null]}]}"#;
    assert_eq!(failure_on::<RefusedAnswer>(body).await.flaw, Flaw::NotFinite { index: 1 });
}

#[tokio::test]
async fn a_width_that_changes_between_batches_is_refused() {
    let widening =
        |call: &Call| Json(json!({ "data": [{ "embedding": vec![1; call.number + 1] }] }));
    let server = Server::answering(widening).await;
    let refused: RefusedAnswer = failure(tiny(endpoint(&server.url)).batch_size(1)).await;
    assert!(matches!(refused.flaw, Flaw::Width { expected: 1, found: 2, .. }));
}

#[tokio::test]
async fn an_answer_that_breaks_the_api_is_malformed() {
    for body in [
        "<html>Sign in</html>",
        r#"{"data": [{"embedding": [NaN]}, {"embedding": [1]}]}"#,
        r#"{"data": [{"index": 0, "embedding": [1]}, {"index": 0, "embedding": [1]}]}"#,
        r#"{"data": [{"index": 0, "embedding": [1]}, {"index": 2, "embedding": [1]}]}"#,
    ] {
        assert!(matches!(failure_on(body).await, EndpointError::Malformed { .. }), "{body}");
    }
}

#[tokio::test]
async fn a_busy_endpoint_is_tried_again() {
    let server = Server::answering(|call| match call.number {
        0 => StatusCode::SERVICE_UNAVAILABLE.into_response(),
        1 => (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "0")]).into_response(),
        _ => embeddings(call).into_response(),
    })
    .await;
    assert_eq!(tiny(endpoint(&server.url)).embed(&sanitized(&["2"])).await.unwrap(), [axis("2")]);
}

#[tokio::test]
async fn retries_run_out() {
    let server =
        Server::answering(|_| (StatusCode::TOO_MANY_REQUESTS, [("retry-after", "0")])).await;
    let error = failure(tiny(endpoint(&server.url).retries(2))).await;
    assert!(matches!(error, EndpointError::Status { status: 429, .. }));
    assert_eq!(server.calls().len(), 3);
}

#[tokio::test]
async fn a_wait_of_an_hour_is_reported_instead_of_waited_for() {
    let server =
        Server::answering(|_| (StatusCode::SERVICE_UNAVAILABLE, [("retry-after", "3600")])).await;
    let error = failure(tiny(endpoint(&server.url))).await;
    let hour = Some(Duration::from_secs(3600));
    assert!(matches!(error, EndpointError::Status { retry_after, .. } if retry_after == hour));
    assert_eq!(server.calls().len(), 1);
}

#[tokio::test]
async fn a_refusal_gives_the_endpoints_reason_and_is_not_retried() {
    let body = r#"{"error": {"message": "No such\nmodel"}}"#;
    let server = Server::answering(move |_| (StatusCode::NOT_FOUND, body)).await;
    let error: EndpointError = failure(tiny(endpoint(&server.url))).await;
    assert_eq!(error.to_string(), format!("{}/embeddings answered 404: No such model", server.url));
    assert_eq!(server.calls().len(), 1);
}

#[tokio::test]
async fn a_long_error_page_is_quoted_briefly() {
    let server = Server::answering(|_| (StatusCode::FORBIDDEN, "go away ".repeat(9000))).await;
    let error: EndpointError = failure(tiny(endpoint(&server.url))).await;
    assert!(error.to_string().len() < 400);
}

#[tokio::test]
async fn a_silent_endpoint_times_out() {
    let (_never_accepts, url) = listen().await;
    let error = failure(tiny(endpoint(&url).timeout(Duration::from_millis(20)))).await;
    assert!(matches!(error, EndpointError::TimedOut { .. }));
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let elsewhere = Server::answering(embeddings).await;
    let target = format!("{}/embeddings", elsewhere.url);
    let server = Server::answering(move |_| Redirect::temporary(&target)).await;
    let error = failure(tiny(endpoint(&server.url))).await;
    assert!(matches!(error, EndpointError::Status { status: 307, .. }));
    assert!(elsewhere.calls().is_empty());
}

#[tokio::test]
async fn secrets_are_never_printed() {
    let echo = |call: &Call| format!("{:?} is wrong for alice or swordfish", call.authorization);
    let rejects = Server::answering(move |call| (StatusCode::UNAUTHORIZED, echo(call))).await;
    let garbles = Server::answering(move |call| Json(json!({ "data": echo(call) }))).await;
    let (listener, hangs_up) = listen().await;
    tokio::spawn(async move { while listener.accept().await.is_ok() {} });

    for url in [rejects.url, garbles.url, hangs_up] {
        let url = format!("{}?sig=swordfish", url.replace("//", "//alice:hunter2@"));
        let embedder = tiny(endpoint(&url).key(KEY));
        let printed = format!("{embedder:?}") + &logged(&failure::<EndpointError>(embedder).await);
        for secret in [KEY, "alice", "hunter2", "swordfish"] {
            assert!(!printed.contains(secret), "{printed}");
        }
    }
}

#[tokio::test]
async fn a_repeated_basic_header_is_not_printed() {
    let echo = |call: &Call| format!("Authorization: {}", call.authorization.as_ref().unwrap());
    let server = Server::answering(move |call| (StatusCode::UNAUTHORIZED, echo(call))).await;
    let embedder = tiny(endpoint(&server.url.replace("//", "//alice:hunter2@")));
    let printed = logged(&failure::<EndpointError>(embedder).await);
    assert!(!printed.contains("YWxpY2U6aHVudGVyMg"), "{printed}");
}

#[tokio::test]
async fn a_key_of_two_lines_is_refused_before_any_call() {
    let server = Server::answering(embeddings).await;
    let error = failure(tiny(endpoint(&server.url).key("two\nlines"))).await;
    assert!(matches!(error, EndpointError::InvalidKey));
    assert!(server.calls().is_empty());
}

#[test]
fn a_base_url_must_be_http() {
    for url in ["", "localhost:11434/v1", "file:///models", "http://"] {
        assert!(matches!(Endpoint::new(url), Err(EndpointError::InvalidUrl)), "{url}");
    }
}
