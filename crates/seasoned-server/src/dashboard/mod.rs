//! The dashboard's routes. Pages are rendered here and work with no script.

mod action;
mod audit;
mod chart;
mod curation;
mod fact;
mod facts;
mod lesson;
mod lessons;
mod links;
pub mod live;
mod overview;
mod playbook;
mod playground;
mod report;
mod runs;
mod session;
mod show;
mod ticket;
mod trial;
mod visit;
mod whom;

use std::sync::Arc;

use askama::Template;
use axum::{
    Router,
    extract::{Request, State},
    http::{
        HeaderName, HeaderValue, StatusCode,
        header::{
            CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY,
            X_CONTENT_TYPE_OPTIONS,
        },
    },
    middleware::map_response,
    response::{Html, IntoResponse, Redirect, Response},
    routing::{MethodRouter, get, post},
};
use seasoned::access::Right::{self, Admin, Recall, Write};
use tokio::time::timeout;

use self::visit::Visit;
pub use self::{report::Report, ticket::Tickets};
use crate::{problem::Problem, server::App};

const ROOT: &str = "/dashboard";
const STYLE: &str = include_str!("../../assets/style.css");
const LIVE_SCRIPT: &str = include_str!("../../assets/live.js");
const FORMS_SCRIPT: &str = include_str!("../../assets/forms.js");
const ICON: &str = include_str!("../../assets/icon.svg");

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
const HEADERS: [(HeaderName, &str); 4] = [
    (CONTENT_SECURITY_POLICY, POLICY),
    (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // With `no-referrer`, a browser sends its own forms with `Origin: null`.
    (REFERRER_POLICY, "same-origin"),
    (CACHE_CONTROL, "no-store"),
];

type Page = Result<Html<String>, Problem>;

/// Each route needs the right that the API asks for the same thing.
pub fn routes() -> Router<Arc<App>> {
    let asset = |kind: &'static str, text: &'static str| {
        get(move || async move { ([(CONTENT_TYPE, kind)], text) })
    };
    let home = || get(|| async { Redirect::temporary(ROOT) });
    let pages = [
        ("", page(Recall, overview::page)),
        ("/faults", page(Recall, runs::faults)),
        ("/faults/{id}", page(Recall, runs::fault)),
        ("/runs/{id}", page(Recall, runs::run)),
        ("/playbook", page(Recall, playbook::page).merge(action(Admin, curation::add))),
        ("/playbook/approve", action(Admin, curation::approve)),
        ("/playbook/pin", action(Admin, curation::pin)),
        ("/playbook/revoke", page(Admin, curation::ask).merge(action(Admin, curation::revoke))),
        ("/playbook/{id}", page(Recall, playbook::entry)),
        ("/playbook/{id}/edit", page(Admin, curation::editor).merge(action(Admin, curation::edit))),
        ("/lessons", page(Recall, lessons::page)),
        ("/lessons/{id}", page(Recall, lesson::page)),
        ("/lessons/{id}/approve", action(Admin, lesson::approve)),
        ("/lessons/{id}/reject", action(Admin, lesson::reject)),
        ("/lessons/{id}/revoke", page(Admin, lesson::ask).merge(action(Admin, lesson::revoke))),
        ("/lessons/{id}/delete", page(Admin, lesson::ask).merge(action(Admin, lesson::delete))),
        ("/try", page(Recall, trial::page).merge(action(Recall, trial::page))),
        ("/facts", page(Recall, facts::page)),
        ("/facts/{id}", page(Recall, fact::page)),
        ("/facts/{id}/resolve", action(Admin, fact::resolve)),
        ("/facts/{id}/forget", action(Write, fact::forget)),
        ("/playground", page(Write, playground::page).merge(action(Write, playground::say))),
        ("/playground/clear", action(Write, playground::clear)),
        ("/audit", page(Admin, audit::page)),
        ("/sign-in", home().post(session::sign_in)),
        ("/sign-out", post(session::sign_out)),
        ("/style.css", asset("text/css; charset=utf-8", STYLE)),
        ("/live.js", asset("text/javascript; charset=utf-8", LIVE_SCRIPT)),
        ("/forms.js", asset("text/javascript; charset=utf-8", FORMS_SCRIPT)),
        ("/icon.svg", asset("image/svg+xml", ICON)),
        ("/", home()),
        ("/{*unknown}", page(Recall, no_such_page)),
    ];
    (pages.into_iter())
        .fold(Router::new(), |router, (path, serve)| router.route(&format!("{ROOT}{path}"), serve))
        .route("/", home())
        .layer(map_response(harden))
}

/// A `GET`. To an `EventSource`, the same address sends the page again whenever it changes.
fn page<F>(right: Right, render: fn(Visit) -> F) -> MethodRouter<Arc<App>>
where
    F: Future<Output = Page> + Send + 'static,
{
    get(move |State(app): State<Arc<App>>, request: Request| async move {
        let watcher = live::Watcher::of(&request);
        let respond = move |visit| async move {
            match watcher {
                Some(watcher) => watcher.follow(visit, render),
                None => render(visit).await.map(IntoResponse::into_response),
            }
        };
        answer(app, request, right, respond).await
    })
}

/// A form's `POST`.
fn action<F, R>(right: Right, act: fn(Visit) -> F) -> MethodRouter<Arc<App>>
where
    F: Future<Output = Result<R, Problem>> + Send + 'static,
    R: IntoResponse + 'static,
{
    post(move |State(app): State<Arc<App>>, request: Request| answer(app, request, right, act))
}

async fn answer<R: IntoResponse, F: Future<Output = Result<R, Problem>>>(
    app: Arc<App>,
    request: Request,
    right: Right,
    respond: impl FnOnce(Visit) -> F,
) -> Response {
    let (limit, door) = (app.timeout, session::Door::of(&app, &request));
    let work = async { respond(Visit::admit(app, request, right).await?).await };
    match timeout(limit, work).await {
        Ok(Ok(reply)) => reply.into_response(),
        Ok(Err(problem)) => door.refuse(problem),
        Err(_) => door.refuse(Problem::of(StatusCode::SERVICE_UNAVAILABLE)),
    }
}

fn html(template: &impl Template) -> Page {
    template.render().map(Html).map_err(|error| {
        tracing::warn!("a page could not be rendered: {error}");
        Problem::of(StatusCode::INTERNAL_SERVER_ERROR)
    })
}

async fn no_such_page(_: Visit) -> Page {
    Err(Problem::new(StatusCode::NOT_FOUND, "the dashboard has no such page"))
}

async fn harden(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
