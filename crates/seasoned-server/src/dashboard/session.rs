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

use super::{ROOT, action::is_page, html, visit::fields};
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

/// The key that a request shows, as the API takes it or in the cookie.
pub async fn secret(app: &App, headers: &HeaderMap) -> Result<Option<SecretString>, Problem> {
    // Cookies take no notice of ports, so one from another server may reach a keyless one.
    if app.gate.keyless().await?.is_some() {
        return Ok(None);
    }
    Ok(cookie(app, headers).or_else(|| caller::bearer(headers)))
}

fn cookie(app: &App, headers: &HeaderMap) -> Option<SecretString> {
    let lines = headers.get_all(COOKIE).iter().filter_map(|line| line.to_str().ok());
    let cookies = lines.flat_map(|line| line.split(';')).filter_map(|it| it.split_once('='));
    let mut ours = cookies.filter(|(name, _)| name.trim() == NAME);
    ours.find_map(|(_, ticket)| app.tickets.open(ticket, Timestamp::now()))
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
        Self { next, had_key: cookie(app, request.headers()).is_some() }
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
    let ticket = app.tickets.issue(key, Timestamp::now());
    let ticket = ticket.ok_or_else(|| Problem::of(StatusCode::INTERNAL_SERVER_ERROR));
    let caller = Caller::admit(app, Some(key.into()), &Uri::default()).await;
    match caller.and_then(|caller| caller.require(Right::Recall)).and(ticket) {
        Ok(ticket) => {
            let cookie =
                format!("{NAME}={ticket}; {ATTRIBUTES}{}", if is_tls { "; Secure" } else { "" });
            ([(SET_COOKIE, cookie)], Redirect::to(&next)).into_response()
        }
        Err(problem) => Door { next, had_key: true }.refuse(problem),
    }
}

pub async fn sign_out() -> impl IntoResponse {
    ([(SET_COOKIE, format!("{NAME}=; {ATTRIBUTES}; Max-Age=0"))], Redirect::to(ROOT))
}
