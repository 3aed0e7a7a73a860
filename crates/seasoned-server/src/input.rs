//! What a route takes from a request. Each kind both reads itself and describes itself.

use axum::{
    body::{Body as Stream, Bytes, HttpBody},
    extract::{FromRequestParts, Path},
    http::{StatusCode, header::CONTENT_TYPE, request::Parts},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use schemars::JsonSchema;
use seasoned_input::{json, schema};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::time::timeout;

use crate::{openapi::Operation, problem::Problem, server::App};

/// A request whose body has all come.
pub struct Received {
    pub parts: Parts,
    pub body: Bytes,
    id: Option<String>,
}

impl Received {
    /// Cuts off a body that is too large or too slow.
    pub async fn read(mut parts: Parts, body: Stream, app: &App) -> Result<Self, Problem> {
        let late = |_| {
            let detail = format_args!("the body did not arrive within {:?}", app.timeout);
            Problem::new(StatusCode::REQUEST_TIMEOUT, detail)
        };
        let body = timeout(app.timeout, collect(body, app.max_body)).await.map_err(late)??;
        let id = Path::from_request_parts(&mut parts, &()).await.ok().map(|Path(id)| id);
        Ok(Self { parts, body, id })
    }

    pub fn json(&self) -> Result<Value, Problem> {
        let media_type = self.parts.headers.get(CONTENT_TYPE).and_then(|it| it.to_str().ok());
        let essence = media_type.and_then(|it| it.split(';').next()).unwrap_or_default();
        if !essence.trim().eq_ignore_ascii_case("application/json") {
            return Err(Problem::of(StatusCode::UNSUPPORTED_MEDIA_TYPE));
        }
        json::parse(&self.body).map_err(|broken| Problem::new(StatusCode::BAD_REQUEST, broken))
    }
}

async fn collect(body: Stream, limit: usize) -> Result<Bytes, Problem> {
    let too_large = || {
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, format!("a body may be {limit} bytes at most"))
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match Limited::new(body, limit).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_large()),
        Err(_) => Err(Problem::new(StatusCode::BAD_REQUEST, "the body broke off")),
    }
}

pub trait Input: Sized + Send + 'static {
    fn read(request: Received) -> Result<Self, Problem>;
    fn describe(operation: &mut Operation);

    /// The names that it takes from the query.
    fn parameters() -> Vec<String> {
        Vec::new()
    }
}

impl Input for () {
    fn read(_: Received) -> Result<Self, Problem> {
        Ok(())
    }

    fn describe(_: &mut Operation) {}
}

/// Refuses a `project` or a `user` in the object at `pointer`. Ignored like any other field, it
/// would have the request act for the wrong one.
pub fn refuse_scope(object: &Value, pointer: &str) -> Result<(), Problem> {
    let Some(name) = ["project", "user"].into_iter().find(|name| !object[name].is_null()) else {
        return Ok(());
    };
    let problem = format_args!("does not go in the body: name it with ?{name}=");
    Err(Problem::invalid(&format!("{pointer}/{name}"), problem))
}

/// A JSON object that satisfies the schema of `T`.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Input for Body<T> {
    fn read(request: Received) -> Result<Self, Problem> {
        let json = request.json()?;
        refuse_scope(&json, "")?;
        Ok(Self(schema::read(json)?))
    }

    fn describe(operation: &mut Operation) {
        operation.body::<T>(true);
    }
}

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Input for Option<Body<T>> {
    fn read(request: Received) -> Result<Self, Problem> {
        (!request.body.is_empty()).then(|| Body::read(request)).transpose()
    }

    fn describe(operation: &mut Operation) {
        operation.body::<T>(false);
    }
}

/// The `{id}` in the path, and whatever else the route takes.
pub struct ById<T = ()>(pub String, pub T);

impl<T: Input> Input for ById<T> {
    fn read(mut request: Received) -> Result<Self, Problem> {
        Ok(Self(request.id.take().unwrap_or_default(), T::read(request)?))
    }

    fn describe(operation: &mut Operation) {
        operation.id();
        T::describe(operation);
    }
}
