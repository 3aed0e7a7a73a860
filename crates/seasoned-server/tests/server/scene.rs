//! A store, servers on it, and clients of those.

use std::{
    net::SocketAddr,
    sync::LazyLock,
    time::{Duration, Instant},
};

use reqwest::{Method, RequestBuilder, header::HeaderMap, redirect::Policy};
use seasoned::{
    Builder, Experience, Identity,
    access::{Permit, Right},
};
use seasoned_server::Server;
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, verified},
};
use secrecy::ExposeSecret;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

/// A bound against hanging, which no test expects to reach.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Scene {
    pub store: TestStore,
    /// The owner's view of the project `billing` of the tenant `acme`.
    pub owner: Experience,
}

impl Scene {
    pub async fn new() -> Self {
        Self::on(Kind::Sqlite).await
    }

    pub async fn on(kind: Kind) -> Self {
        let store = TestStore::new(kind).await;
        Self { owner: store.open_as_owner(Experience::builder()).await, store }
    }

    /// Another instance, with the application's role and connections of its own.
    pub async fn server(&self, builder: Builder) -> Server {
        let server = Server::new(self.store.open_with(builder).await);
        server.keyless(Identity::new("acme", "billing")).timeout(PATIENCE)
    }

    pub async fn serve(&self) -> Client {
        start(self.server(Experience::builder()).await).await
    }

    /// The secret of a new key.
    pub async fn key(&self, tenant: &str, permit: Permit) -> String {
        let owner = self.owner.acting_as(Identity::new(tenant, "any"));
        owner.create_api_key("test", permit, "ops").await.unwrap().1.expose_secret().into()
    }

    /// The secret of a new key for the scene's project.
    pub async fn key_to(&self, rights: &[Right]) -> String {
        self.key("acme", Permit::new(rights.iter().copied()).project("billing")).await
    }

    /// Stores the lesson for [`BILLING`], and tells its id.
    pub async fn teach(&self) -> String {
        self.owner.learn(&verified(BILLING, "yaml")).await.unwrap().id.to_string()
    }
}

pub fn loopback() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

/// It serves until the test's runtime ends.
pub async fn start(server: Server) -> Client {
    let listening = server.bind(loopback()).await.unwrap();
    let client = Client::of(listening.address());
    tokio::spawn(listening.serve(std::future::pending()));
    client
}

#[derive(Clone)]
pub struct Client {
    pub address: SocketAddr,
    pub http: reqwest::Client,
    key: Option<String>,
}

impl Client {
    pub fn of(address: SocketAddr) -> Self {
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]);
        // Signing in sets its cookie on a redirect, which a test would not see if it were followed.
        let http = http.redirect(Policy::none()).build().unwrap();
        Self { address, http, key: None }
    }

    pub fn with(&self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self.clone() }
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("http://{}{path}", self.address));
        self.key.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn get(&self, path: &str) -> Answer {
        Answer::to(self.request(Method::GET, path)).await
    }

    pub async fn post(&self, path: &str, body: impl Serialize) -> Answer {
        Answer::to(self.request(Method::POST, path).json(&body)).await
    }

    pub async fn recall(&self, task: &str) -> Value {
        self.post("/v1/recall", json!({ "task": task })).await.ok()
    }

    /// Waits until listing lessons is answered with `status`.
    pub async fn until(&self, status: u16) {
        let started = Instant::now();
        while self.get("/v1/lessons").await.status != status {
            assert!(started.elapsed() < PATIENCE, "still waiting for {status}");
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    /// A connection on which a `POST` has been begun, with `headers` and no body yet.
    pub async fn begin(&self, path: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).await.unwrap();
        let head = format!(
            "POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n{headers}\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).await.unwrap();
        stream
    }
}

/// All that the server says, up to its closing the connection.
pub async fn rest(mut stream: impl AsyncReadExt + Unpin) -> String {
    let mut text = String::new();
    tokio::time::timeout(PATIENCE, stream.read_to_string(&mut text)).await.unwrap().unwrap();
    text
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub json: Value,
}

impl Answer {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Self { status, headers, json: response.json().await.unwrap() }
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.json);
        self.json
    }

    /// The problem, which must be one with this status.
    #[track_caller]
    pub fn refused(self, status: u16) -> Value {
        assert_eq!((self.status, &self.json["status"]), (status, &json!(status)), "{}", self.json);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_described(&json!({ "$ref": "#/components/schemas/Problem" }), &self.json);
        self.json
    }
}

pub static OPENAPI: LazyLock<Value> = LazyLock::new(seasoned_server::openapi);

/// Checks `json` against a `schema` of the OpenAPI description.
#[track_caller]
pub fn assert_described(schema: &Value, json: &Value) {
    let whole = json!({ "allOf": [schema], "components": OPENAPI["components"] });
    if let Err(error) = jsonschema::validate(&whole, json) {
        panic!("{error} at {} of {json}", error.instance_path());
    }
}
