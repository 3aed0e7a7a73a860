//! One OpenAI-compatible endpoint: its address, its key, and posting JSON to it.

use std::{
    borrow::Cow,
    env, fmt,
    net::IpAddr,
    time::{Duration, SystemTime},
};

use backon::Retryable;
use reqwest::{
    Client, Response, StatusCode, Url,
    header::{AUTHORIZATION, HeaderMap, HeaderValue, RETRY_AFTER},
    redirect,
};
use seasoned_sanitize::Sanitizer;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{EndpointError, retry};

const OPENAI_URL: &str = "https://api.openai.com/v1";
const MAX_ANSWER_BYTES: usize = 64 << 20;
const MAX_QUOTE_CHARS: usize = 300;
/// Masking a placeholder key such as `x` would only garble the message.
const MIN_SECRET_BYTES: usize = 4;

/// A server that speaks OpenAI's API, such as OpenAI itself, Ollama, vLLM or a gateway.
///
/// Redirects are never followed, so text and key go to this server alone. The usual proxy
/// variables are honoured, except for a server on this machine. Clones share their connections.
#[derive(Clone)]
pub struct Endpoint {
    client: Client,
    base_url: Url,
    key: Option<SecretString>,
    timeout: Duration,
    retries: usize,
}

impl Endpoint {
    /// The endpoint at `base_url`, which includes any version: `http://localhost:11434/v1`.
    ///
    /// A query in the URL goes with every call. So do its credentials, unless there is a key.
    pub fn new(base_url: impl Into<SecretString>) -> Result<Self, EndpointError> {
        let base_url = Url::parse(base_url.into().expose_secret())
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or(EndpointError::InvalidUrl)?;
        let mut client = Client::builder()
            .user_agent(concat!("seasoned/", env!("CARGO_PKG_VERSION")))
            .redirect(redirect::Policy::none());
        if is_loopback(&base_url) {
            client = client.no_proxy();
        }
        let client = client.build().map_err(|error| EndpointError::Client(error.into()))?;
        Ok(Self { client, base_url, key: None, timeout: Duration::from_secs(30), retries: 3 })
    }

    /// The endpoint at `OPENAI_BASE_URL`, with `OPENAI_API_KEY` if that is set.
    ///
    /// A key alone means OpenAI itself. With neither, nothing is assumed.
    pub fn from_env() -> Result<Self, EndpointError> {
        Self::from_settings(variable("OPENAI_BASE_URL"), variable("OPENAI_API_KEY"))
    }

    fn from_settings(base_url: Option<String>, key: Option<String>) -> Result<Self, EndpointError> {
        match (base_url, key) {
            (url, Some(key)) => Ok(Self::new(url.as_deref().unwrap_or(OPENAI_URL))?.key(key)),
            (Some(url), None) => Self::new(url),
            (None, None) => Err(EndpointError::NotConfigured),
        }
    }

    /// Sends `key` as a bearer token.
    #[must_use]
    pub fn key(mut self, key: impl Into<SecretString>) -> Self {
        self.key = Some(key.into());
        self
    }

    /// How long one try may take, from connecting to the last byte. The default is 30 seconds.
    #[must_use]
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// How often a busy or failing endpoint (408, 429, 500, 502 to 504, 529) is tried again.
    ///
    /// The default is 3. Each retry waits as long as `Retry-After` says; a wait of more than
    /// a minute fails the call at once.
    #[must_use]
    pub fn retries(mut self, retries: usize) -> Self {
        self.retries = retries;
        self
    }

    /// Posts `request` to `path` under the base URL, and reads the answer.
    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        request: &impl Serialize,
    ) -> Result<T, EndpointError> {
        let url = self.url(path);
        let body = (|| self.try_post(&url, request))
            .retry(retry::backoff(self.retries))
            .adjust(retry::wait)
            .await?;
        serde_json::from_slice(&body).map_err(|error| self.malformed(path, &error.to_string()))
    }

    /// The error for an answer from `path` that breaks the API's rules.
    pub(super) fn malformed(&self, path: &str, reason: &str) -> EndpointError {
        EndpointError::Malformed { url: printable(&self.url(path)), reason: self.quote(reason) }
    }

    fn url(&self, path: &str) -> Url {
        let mut url = self.base_url.clone();
        url.set_path(&format!("{}/{path}", self.base_url.path().trim_end_matches('/')));
        url
    }

    async fn try_post(&self, url: &Url, json: &impl Serialize) -> Result<Vec<u8>, EndpointError> {
        let request = self.client.post(url.clone()).headers(self.authorization()?).json(json);
        let response = request.timeout(self.timeout).send().await;
        let response = response.map_err(|error| self.no_answer(url, error))?;
        let status = response.status();
        let retry_after = response
            .headers()
            .get(RETRY_AFTER)
            .and_then(|header| retry::parse_retry_after(header.to_str().ok()?, SystemTime::now()));
        let body = self.read_body(url, response).await?;
        let status = match error_inside(&body) {
            _ if !status.is_success() => status,
            Some(named) => named,
            None => return Ok(body),
        };
        Err(EndpointError::Status {
            url: printable(url),
            status: status.as_u16(),
            message: self.quote(&reason(status, &body)),
            retry_after,
        })
    }

    fn authorization(&self) -> Result<HeaderMap, EndpointError> {
        let Some(key) = &self.key else { return Ok(HeaderMap::new()) };
        let mut bearer = HeaderValue::try_from(format!("Bearer {}", key.expose_secret().trim()))
            .map_err(|_| EndpointError::InvalidKey)?;
        bearer.set_sensitive(true);
        Ok(HeaderMap::from_iter([(AUTHORIZATION, bearer)]))
    }

    async fn read_body(&self, url: &Url, mut response: Response) -> Result<Vec<u8>, EndpointError> {
        let mut body = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(|e| self.no_answer(url, e))? {
            if body.len() + chunk.len() > MAX_ANSWER_BYTES {
                let reason = format!("it is larger than {} MiB", MAX_ANSWER_BYTES >> 20);
                return Err(EndpointError::Malformed { url: printable(url), reason });
            }
            body.extend_from_slice(&chunk);
        }
        Ok(body)
    }

    fn no_answer(&self, url: &Url, error: reqwest::Error) -> EndpointError {
        let url = printable(url);
        if error.is_timeout() {
            EndpointError::TimedOut { url, timeout: self.timeout }
        } else {
            EndpointError::Unreachable { url, source: error.without_url().into() }
        }
    }

    /// The endpoint's own words as one short line. Servers like to repeat a key they reject.
    fn quote(&self, words: &str) -> String {
        let url = &self.base_url;
        let key = self.key.as_ref().map(|key| key.expose_secret().trim());
        let credentials = [key, url.password(), Some(url.username()), url.query()];
        let query_values = url.query_pairs().map(|(_, value)| value);
        let masked = (credentials.into_iter().flatten().map(Cow::from).chain(query_values))
            .filter(|secret| secret.len() >= MIN_SECRET_BYTES)
            .fold(words.to_owned(), |words, secret| words.replace(&*secret, "[REDACTED]"));
        let short = Sanitizer::default().text(&masked).truncated(MAX_QUOTE_CHARS);
        short.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint")
            .field("base_url", &printable(&self.base_url))
            .field("key", &self.key)
            .field("timeout", &self.timeout)
            .field("retries", &self.retries)
            .finish_non_exhaustive()
    }
}

/// An environment variable. A blank one counts as unset, as CI systems leave missing secrets.
pub(super) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// The URL without its credentials and query.
fn printable(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// The status of an error that came with a 200, as it does from a gateway that sends its headers
/// before the model has answered.
fn error_inside(body: &[u8]) -> Option<StatusCode> {
    #[derive(Deserialize)]
    struct Envelope {
        error: Option<Value>,
    }
    let error = serde_json::from_slice::<Envelope>(body).ok()?.error?;
    let says_something = error.is_object() || error.as_str().is_some_and(|it| !it.is_empty());
    let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok());
    let code = code.filter(|code| (400..600).contains(code));
    let named = code.and_then(|code| StatusCode::from_u16(code as u16).ok());
    says_something.then(|| named.unwrap_or(StatusCode::OK))
}

/// Why a call was refused, from wherever this kind of server puts it.
fn reason(status: StatusCode, body: &[u8]) -> String {
    if status.is_redirection() {
        return "redirects are not followed: use the final address as the base URL".to_owned();
    }
    let json: Value = serde_json::from_slice(body).unwrap_or_default();
    let message = ["/error/message", "/error", "/message", "/detail"]
        .into_iter()
        .find_map(|pointer| json.pointer(pointer)?.as_str());
    match message {
        Some(message) => message.to_owned(),
        None if body.is_empty() => status.canonical_reason().unwrap_or("no reason").to_owned(),
        None => String::from_utf8_lossy(body).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_environment_names_no_endpoint() {
        assert!(matches!(Endpoint::from_settings(None, None), Err(EndpointError::NotConfigured)));
    }

    #[test]
    fn a_key_alone_means_openai_and_a_url_overrides_that() {
        let base_url = |url: Option<&str>| {
            Endpoint::from_settings(url.map(Into::into), Some("key".into())).unwrap().base_url
        };
        assert_eq!(base_url(None).as_str(), OPENAI_URL);
        assert_eq!(base_url(Some("http://localhost/v1")).as_str(), "http://localhost/v1");
    }
}
