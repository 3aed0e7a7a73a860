//! A loopback server that records its calls and answers as a test tells it to.

use std::sync::{Arc, Mutex};

use axum::{
    Json, Router,
    http::{HeaderMap, Uri, header::AUTHORIZATION},
    response::IntoResponse,
};
use serde_json::Value;
use tokio::net::TcpListener;

#[derive(Clone)]
pub struct Call {
    /// How many calls came before this one.
    pub number: usize,
    pub uri: String,
    pub authorization: Option<String>,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    calls: Arc<Mutex<Vec<Call>>>,
}

impl Server {
    pub async fn answering<R: IntoResponse + 'static>(
        answer: impl Fn(&Call) -> R + Clone + Send + Sync + 'static,
    ) -> Self {
        let (listener, url) = listen().await;
        let calls = Arc::<Mutex<Vec<Call>>>::default();
        let seen = calls.clone();
        let handler = move |uri: Uri, headers: HeaderMap, Json(body): Json<Value>| async move {
            let authorization = headers.get(AUTHORIZATION).map(|v| v.to_str().unwrap().to_owned());
            let mut seen = seen.lock().unwrap();
            let call = Call { number: seen.len(), uri: uri.to_string(), authorization, body };
            seen.push(call.clone());
            answer(&call).into_response()
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(handler)).into_future());
        Self { url, calls }
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }
}

/// A free loopback port, and the base URL that leads to it.
pub async fn listen() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    (listener, url)
}
