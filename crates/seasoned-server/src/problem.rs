//! Errors, as `application/problem+json` (RFC 9457). None quotes what the request held.

use std::{fmt::Display, time::Duration};

use axum::{
    Json,
    http::{
        HeaderValue, StatusCode,
        header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE},
    },
    response::{IntoResponse, Response},
};
use schemars::JsonSchema;
use seasoned::{Error, InvalidInput, Refusal, facts::FactError};
use serde::Serialize;

pub const MEDIA_TYPE: &str = "application/problem+json";

/// Why a request was refused.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Problem {
    /// Always `about:blank`: the status tells the kind.
    r#type: &'static str,
    /// The status, in words.
    title: &'static str,
    /// The HTTP status.
    pub status: u16,
    /// What is wrong, for a person to read.
    pub detail: String,
    /// The field of the body that is wrong, as a JSON pointer. Empty for the body as a whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<String>,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

impl Problem {
    pub fn new(status: StatusCode, detail: impl Display) -> Self {
        Self {
            r#type: "about:blank",
            title: status.canonical_reason().unwrap_or("Error"),
            status: status.as_u16(),
            detail: detail.to_string(),
            pointer: None,
            retry_after: None,
        }
    }

    /// With all that can be told from `status` alone.
    pub fn of(status: StatusCode) -> Self {
        let detail = match status {
            StatusCode::NOT_FOUND => "there is no such route: /openapi.json lists them",
            StatusCode::METHOD_NOT_ALLOWED => "the route takes only the methods in Allow",
            StatusCode::NOT_ACCEPTABLE => "send Accept: application/json, text/event-stream",
            StatusCode::UNSUPPORTED_MEDIA_TYPE => "send Content-Type: application/json",
            StatusCode::SERVICE_UNAVAILABLE => "the store is slow or out of reach: try again",
            _ if status.is_server_error() => "the server failed, and its log has the cause",
            _ => "the request breaks the route's protocol",
        };
        Self::new(status, detail)
    }

    /// A body whose field at `pointer` is wrong.
    pub fn invalid(pointer: &str, problem: impl Display) -> Self {
        let colon = if pointer.is_empty() { "" } else { ": " };
        let detail = format_args!("{pointer}{colon}{problem}");
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail).at(pointer)
    }

    pub fn at(self, pointer: &str) -> Self {
        Self { pointer: Some(pointer.into()), ..self }
    }

    pub fn retry_after(self, wait: Duration) -> Self {
        Self { retry_after: Some(wait), ..self }
    }
}

impl From<InvalidInput> for Problem {
    fn from(invalid: InvalidInput) -> Self {
        Self::invalid(&invalid.pointer, invalid.problem)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Invalid(invalid) => return invalid.into(),
            Error::NoSuchLesson(_) => {
                return Self::new(StatusCode::NOT_FOUND, "this project has no lesson with that id");
            }
            Error::NoSuchEntry(_) => {
                return Self::new(StatusCode::NOT_FOUND, "this project has no entry with that id");
            }
            Error::Fact(FactError::NoSuchFact(_)) => {
                return Self::new(StatusCode::NOT_FOUND, "this user has no fact with that id");
            }
            Error::Fact(FactError::NoUser) => {
                return Self::new(StatusCode::BAD_REQUEST, "facts are one user's: add ?user=NAME");
            }
            Error::Identity(_) => StatusCode::BAD_REQUEST,
            Error::Refused(
                Refusal::NoSuchRun | Refusal::NoSuchLesson(_) | Refusal::NoSuchEntry(_),
            ) => StatusCode::NOT_FOUND,
            Error::Refused(_)
            | Error::AmbiguousId(_)
            | Error::AmbiguousEntry(_)
            | Error::Fact(FactError::AmbiguousId(_)) => StatusCode::CONFLICT,
            Error::Store(ref cause) if cause.is_transient() => StatusCode::SERVICE_UNAVAILABLE,
            Error::Deadline(_) | Error::Embedder(_) | Error::EmbedderChanged(_) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        if status.is_client_error() {
            return Self::new(status, error);
        }
        // The cause can name a host or a file, which is the operator's business alone.
        tracing::warn!("a request failed: {error}");
        Self::of(status)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, [(CONTENT_TYPE, MEDIA_TYPE)], Json(&self)).into_response();
        let headers = response.headers_mut();
        if status == StatusCode::UNAUTHORIZED {
            headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if let Some(wait) = self.retry_after {
            headers.insert(RETRY_AFTER, (wait.as_secs() + 1).into());
        }
        response
    }
}

/// Turns what axum or rmcp refused, with plain text or no body, into a problem.
pub async fn for_bare_errors(response: Response) -> Response {
    let is_bare = (response.headers().get(CONTENT_TYPE))
        .is_none_or(|media_type| media_type.as_bytes().starts_with(b"text/plain"));
    if response.status().as_u16() < 400 || !is_bare {
        return response;
    }
    let (mut parts, _) = response.into_parts();
    parts.headers.remove(CONTENT_LENGTH);
    parts.headers.insert(CONTENT_TYPE, HeaderValue::from_static(MEDIA_TYPE));
    let body = Problem::of(parts.status).into_response().into_body();
    Response::from_parts(parts, body)
}
