//! How an endpoint fails, in words that are safe to log.

use std::time::Duration;

use crate::BoxError;

/// An endpoint is misconfigured, or a call to it failed.
///
/// No message holds the key, or the credentials and query of the URL.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EndpointError {
    /// The environment names no endpoint.
    #[error("no endpoint is configured: set OPENAI_BASE_URL, or OPENAI_API_KEY for OpenAI itself")]
    NotConfigured,
    /// The environment names no language model.
    #[error("no language model is named: set SEASONED_CHAT_MODEL")]
    NoChatModel,
    /// The base URL cannot be used. It is not quoted, since it may hold a password.
    #[error("the endpoint's base URL must look like https://api.openai.com/v1")]
    InvalidUrl,
    /// The key cannot be sent in a header.
    #[error("the endpoint's key holds a line break or another control character")]
    InvalidKey,
    /// The HTTP client could not be set up, as on a system without root certificates.
    #[error("cannot set up an HTTP client")]
    Client(#[source] BoxError),
    /// The connection could not be made, or it broke.
    #[error("cannot reach {url}")]
    #[non_exhaustive]
    Unreachable {
        /// What was called.
        url: String,
        /// What the network said.
        source: BoxError,
    },
    /// The whole answer did not arrive in time.
    #[error("{url} did not answer within {timeout:?}")]
    #[non_exhaustive]
    TimedOut {
        /// What was called.
        url: String,
        /// How long it was given.
        timeout: Duration,
    },
    /// The endpoint answered with an error.
    #[error("{url} answered {status}: {message}")]
    #[non_exhaustive]
    Status {
        /// What was called.
        url: String,
        /// The HTTP status, or the one that an error inside a 200 names.
        status: u16,
        /// The endpoint's reason, sanitized and shortened.
        message: String,
        /// How long it asked to be left alone.
        retry_after: Option<Duration>,
    },
    /// The answer is not what the API describes.
    #[error("the answer from {url} cannot be read: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// What was called.
        url: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl EndpointError {
    /// Whether the request itself was refused, so that a smaller or plainer one might be taken.
    pub(super) fn is_bad_request(&self) -> bool {
        match self {
            Self::Status { status: 400 | 413 | 422, .. } => true,
            // llama.cpp's answer to a text that is too long.
            Self::Status { status: 500, message, .. } => message.contains("too large"),
            _ => false,
        }
    }
}
