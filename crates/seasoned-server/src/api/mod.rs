//! The one table of routes, which makes both the router and the OpenAPI description.

mod facts;
mod learn;
mod lessons;
mod playbook;
mod probes;
pub mod recall;
mod stats;
mod user;

use axum::http::Method;
use seasoned::access::Right::{Admin, Recall, Verify, Write};

use crate::{mcp, route::Route};

pub fn routes() -> Vec<Route> {
    vec![
        Route::keyed(Method::POST, "/v1/recall", Recall, recall::recall)
            .named("recall", "The block for a task, an error, or both"),
        Route::keyed(Method::POST, "/v1/learn", Write, learn::learn)
            .named("learn", "Store a run; a check with a result also needs the verify right"),
        Route::keyed(Method::POST, "/v1/sign-off", Verify, learn::sign_off)
            .named("signOff", "Give the result of a check that a stored run waits for"),
        Route::keyed(Method::POST, "/v1/feedback", Verify, learn::feedback)
            .named("feedback", "Say that a stored run followed a lesson that it was shown"),
        Route::keyed(Method::GET, "/v1/lessons", Recall, lessons::list)
            .named("listLessons", "A page of lessons, newest first"),
        Route::keyed(Method::GET, "/v1/lessons/{id}", Recall, lessons::get)
            .named("getLesson", "One lesson"),
        Route::keyed(Method::DELETE, "/v1/lessons/{id}", Admin, lessons::delete)
            .named("deleteLesson", "Delete a lesson and its runs, and return it as it was"),
        Route::keyed(Method::POST, "/v1/lessons/{id}/approve", Admin, lessons::approve)
            .named("approveLesson", "Let agents be shown a draft"),
        Route::keyed(Method::POST, "/v1/lessons/{id}/revoke", Admin, lessons::revoke)
            .named("revokeLesson", "Withdraw a lesson for good"),
        Route::keyed(Method::GET, "/v1/playbook", Recall, playbook::list)
            .named("listEntries", "The playbook's entries"),
        Route::keyed(Method::POST, "/v1/playbook", Admin, playbook::add)
            .named("addEntry", "Teach something that every later run is told"),
        Route::keyed(Method::GET, "/v1/playbook/{id}", Recall, playbook::show)
            .named("getEntry", "One entry, with the runs behind it"),
        Route::keyed(Method::POST, "/v1/playbook/{id}/edit", Admin, playbook::edit)
            .named("editEntry", "Reword an entry's advice"),
        Route::keyed(Method::POST, "/v1/playbook/{id}/pin", Admin, playbook::pin)
            .named("pinEntry", "Give an entry room in the briefing before any other"),
        Route::keyed(Method::POST, "/v1/playbook/{id}/unpin", Admin, playbook::unpin)
            .named("unpinEntry", "Take a pin back"),
        Route::keyed(Method::POST, "/v1/playbook/{id}/approve", Admin, playbook::approve)
            .named("approveEntry", "Let agents be shown a proposed or retired entry"),
        Route::keyed(Method::POST, "/v1/playbook/{id}/revoke", Admin, playbook::revoke)
            .named("revokeEntry", "Withdraw an entry's advice for good"),
        Route::keyed(Method::GET, "/v1/stats", Recall, stats::stats)
            .named("stats", "The benefit of memory, workflows, recurring faults and patterns"),
        Route::keyed(Method::POST, "/v1/facts/observe", Write, facts::observe)
            .named("observe", "Record a message of the user's, and apply what it says about them"),
        Route::keyed(Method::POST, "/v1/facts/interpret", Write, facts::interpret)
            .named("interpret", "Read the messages that were left for later"),
        Route::keyed(Method::POST, "/v1/facts/ingest", Write, facts::ingest)
            .named("ingest", "Record events; a checked claim also needs the verify right"),
        Route::keyed(Method::POST, "/v1/facts/ask", Recall, facts::ask).named(
            "askFacts",
            "The facts that bear on a request, and whether to act, answer or ask",
        ),
        Route::keyed(Method::GET, "/v1/facts", Recall, facts::list)
            .named("listFacts", "A page of the user's facts, oldest first"),
        Route::keyed(Method::GET, "/v1/facts/conflicts", Recall, facts::conflicts)
            .named("listConflicts", "The disagreements that wait for a person"),
        Route::keyed(Method::GET, "/v1/facts/events", Recall, facts::events)
            .named("listFactEvents", "The changes to the user's facts, oldest first"),
        Route::keyed(Method::GET, "/v1/facts/{id}", Recall, facts::history)
            .named("getFact", "One fact, with its evidence, lineage and rivals"),
        Route::keyed(Method::DELETE, "/v1/facts/{id}", Admin, facts::erase)
            .named("eraseFact", "Remove a fact, and the words that it came from"),
        Route::keyed(Method::POST, "/v1/facts/{id}/forget", Write, facts::forget)
            .named("forgetFact", "Hide a fact, and keep its history"),
        Route::keyed(Method::POST, "/v1/facts/{id}/resolve", Admin, facts::resolve)
            .named("resolveFact", "Confirm a fact, which ends its rivals"),
        Route::keyed(Method::DELETE, "/v1/user", Admin, user::erase)
            .named("eraseUser", "Erase all that the user has, in every project"),
        Route::keyed(Method::POST, "/mcp", Recall, mcp::over_http)
            .named("mcp", "The Model Context Protocol, over Streamable HTTP with no sessions"),
        Route::open("/healthz", probes::health).named("health", "Whether the process answers"),
        Route::open("/readyz", probes::ready).named("ready", "Whether the store answers"),
        Route::open("/openapi.json", probes::description).named("openapi", "This description"),
    ]
}
