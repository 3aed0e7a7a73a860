//! Signing in and out. The cookie holds a ticket, so any instance can serve any visitor.

use std::sync::Arc;

use askama::Template;
use axum::{
    body::to_bytes,
    extract::{Request, State},
    http::{
        HeaderMap, Method, StatusCode, Uri,
        header::{CONTENT_LENGTH, CONTENT_TYPE, COOKIE, ORIGIN, SET_COOKIE},
    },
    response::{IntoResponse, Redirect, Response},
};
use seasoned::{SecretString, Timestamp, access::Right};
use tokio::time::timeout;

use super::{ROOT, action::is_page, html, ticket::Ticket, visit::fields};
use crate::{
    caller::{self, Caller},
    problem::Problem,
    server::App,
};

const NAME: &str = "seasoned_session";
/// Lax, so that a link to a lesson opens signed in. No `GET` changes anything.
const ATTRIBUTES: &str = "Path=/dashboard; HttpOnly; SameSite=Lax";
/// The form is read before anyone is admitted, so it has a limit of its own.
const MAX_FORM_BYTES: usize = 64 << 10;

/// How a request shows its API key.
#[derive(Clone)]
pub enum Credential {
    /// In a browser's cookie.
    Session(Ticket),
    /// In `Authorization`, as the API takes it.
    Bearer(SecretString),
}

impl Credential {
    pub async fn of(app: &App, headers: &HeaderMap) -> Result<Option<Self>, Problem> {
        // Cookies take no notice of ports, so one from another server may reach a keyless one.
        if app.gate.keyless().await?.is_some() {
            return Ok(None);
        }
        let session = ticket(app, headers).map(Self::Session);
        Ok(session.or_else(|| caller::bearer(headers).map(Self::Bearer)))
    }

    pub fn key(&self) -> &SecretString {
        match self {
            Self::Session(ticket) => &ticket.key,
            Self::Bearer(key) => key,
        }
    }

    /// Refuses a session that has expired or was signed out.
    pub async fn refuse_if_ended(&self, app: &App) -> Result<(), Problem> {
        if let Self::Session(ticket) = self
            && ticket.has_ended(&app.experience, Timestamp::now()).await?
        {
            return Err(Problem::new(StatusCode::UNAUTHORIZED, "the session has ended"));
        }
        Ok(())
    }
}

/// The session in a request's cookie, which may have ended.
fn ticket(app: &App, headers: &HeaderMap) -> Option<Ticket> {
    let lines = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
    let cookies = lines.flat_map(|line| line.split(';')).filter_map(|it| it.split_once('='));
    let mut ours = cookies.filter(|(name, _)| name.trim() == NAME);
    ours.find_map(|(_, ticket)| app.tickets.open(ticket))
}

/// What it takes to refuse a request with a page.
pub struct Door {
    /// Where signing in leads.
    next: String,
    had_key: bool,
}

#[derive(Template)]
#[template(path = "refusal.html")]
struct Refusal<'a> {
    title: &'a str,
    detail: Option<&'a str>,
    /// Set if a key would help.
    next: Option<&'a str>,
}

impl Door {
    pub fn of(app: &App, request: &Request) -> Self {
        let page = request.uri().path_and_query().filter(|_| request.method() == Method::GET);
        let next = page.map_or(ROOT, |it| it.as_str()).into();
        Self { next, had_key: ticket(app, request.headers()).is_some() }
    }

    /// With the status and the headers that the API would give.
    pub fn refuse(self, problem: Problem) -> Response {
        let detail = problem.detail.clone();
        let (mut parts, _) = problem.into_response().into_parts();
        let is_stranger = parts.status == StatusCode::UNAUTHORIZED;
        let reason = parts.status.canonical_reason().unwrap_or_default();
        let page = html(&Refusal {
            title: if is_stranger { "Sign in" } else { reason },
            detail: (self.had_key || !is_stranger).then_some(detail.as_str()),
            next: (is_stranger || parts.status == StatusCode::FORBIDDEN)
                .then_some(self.next.as_str()),
        });
        parts.headers.remove(CONTENT_TYPE);
        parts.headers.remove(CONTENT_LENGTH);
        (parts.status, parts.headers, page).into_response()
    }
}

pub async fn sign_in(State(app): State<Arc<App>>, request: Request) -> Response {
    let (parts, body) = request.into_parts();
    // TLS ends at a proxy, so only the browser knows of it.
    let is_tls = parts.headers.get(ORIGIN).is_some_and(|it| it.as_bytes().starts_with(b"https:"));
    let Ok(Ok(form)) = timeout(app.timeout, to_bytes(body, MAX_FORM_BYTES)).await else {
        let problem = Problem::new(StatusCode::BAD_REQUEST, "the form is too large, or broke off");
        return Door { next: ROOT.into(), had_key: true }.refuse(problem);
    };
    let mut form = fields(&form);
    let next = form.remove("next").filter(|it| is_page(it)).unwrap_or_else(|| ROOT.into());
    let key = form.get("key").map_or("", |key| key.trim());
    match begin(app, key, &parts.headers).await {
        Ok(ticket) => {
            let cookie =
                format!("{NAME}={ticket}; {ATTRIBUTES}{}", if is_tls { "; Secure" } else { "" });
            ([(SET_COOKIE, cookie)], Redirect::to(&next)).into_response()
        }
        Err(problem) => Door { next, had_key: true }.refuse(problem),
    }
}

/// A ticket for the holder of `key`, in place of any session that their browser had.
async fn begin(app: Arc<App>, key: &str, headers: &HeaderMap) -> Result<String, Problem> {
    let caller = Caller::admit(app, Some(key.into()), &Uri::default()).await?;
    caller.require(Right::Recall)?;
    caller.pass.count_sign_in()?;
    end(&caller.app, headers).await?;
    let ticket = caller.app.tickets.issue(key, Timestamp::now());
    ticket.ok_or_else(|| Problem::of(StatusCode::INTERNAL_SERVER_ERROR))
}

/// Ends the session in a request's cookie, if it has one that still works.
async fn end(app: &App, headers: &HeaderMap) -> Result<(), Problem> {
    let Some(ticket) = ticket(app, headers) else { return Ok(()) };
    let ended = timeout(app.timeout, ticket.end(&app.experience, Timestamp::now())).await;
    Ok(ended.map_err(|_| Problem::of(StatusCode::SERVICE_UNAVAILABLE))??)
}

/// The browser forgets its cookie even if the store cannot be written, and is then shown why.
pub async fn sign_out(State(app): State<Arc<App>>, headers: HeaderMap) -> impl IntoResponse {
    let page = match end(&app, &headers).await {
        Ok(()) => Redirect::to(ROOT).into_response(),
        Err(problem) => Door { next: ROOT.into(), had_key: true }.refuse(problem),
    };
    ([(SET_COOKIE, format!("{NAME}=; {ATTRIBUTES}; Max-Age=0"))], page)
}
