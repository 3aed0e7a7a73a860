//! A script that stands in for a language model, behind an OpenAI-compatible loopback server.
//!
//! The script sees only the request, as a model does. The samples and the adapter's tests share it.

mod reply;
mod request;

use std::{
    io,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{Json, Router, routing::post};
use tokio::{net::TcpListener, task::JoinHandle};

pub use self::{
    reply::Reply,
    request::{Message, Request},
};

/// A server for `/chat/completions`, plain or streamed. It stops when dropped.
pub struct ScriptedModel {
    url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    server: JoinHandle<io::Result<()>>,
}

impl ScriptedModel {
    /// Answers each request with what `script` makes of it.
    pub async fn start(
        script: impl Fn(&Request) -> Reply + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let url = format!("http://{}/v1", listener.local_addr()?);
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let (script, log) = (Arc::new(script), Arc::clone(&requests));
        let complete = move |Json(body)| async move {
            let request = Request::read(&body);
            let response = script(&request).respond_to(&request);
            log.lock().unwrap_or_else(PoisonError::into_inner).push(request);
            response
        };
        let routes = Router::new().route("/v1/chat/completions", post(complete));
        let server = tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(Self { url, requests, server })
    }

    /// The base URL to give a client.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The requests received since this was last called, oldest first.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for ScriptedModel {
    fn drop(&mut self) {
        self.server.abort();
    }
}
