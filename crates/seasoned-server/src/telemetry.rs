//! Puts each API request in its caller's trace, and counts those that memory failed.

use axum::{extract::Request, middleware::Next, response::Response};
use opentelemetry::global;
use opentelemetry_http::HeaderExtractor;
use seasoned::Stage;
use tracing::{Instrument, field::Empty, info_span};
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// The span has no path or query, which can name a user.
pub async fn observe(request: Request, next: Next) -> Response {
    let Some(stage) = stage(request.uri().path()) else { return next.run(request).await };
    let span = info_span!(
        "request",
        otel.kind = "server",
        otel.status_code = Empty,
        http.response.status_code = Empty,
        seasoned.stage = stage.as_str(),
    );
    let headers = HeaderExtractor(request.headers());
    // It fails only where no traces are exported.
    let _ = span.set_parent(global::get_text_map_propagator(|it| it.extract(&headers)));

    let mut outcome = Outcome { stage, is_served: false };
    let response = next.run(request).instrument(span.clone()).await;
    outcome.is_served = !response.status().is_server_error();
    span.record("http.response.status_code", i64::from(response.status().as_u16()));
    if !outcome.is_served {
        span.record("otel.status_code", "error");
    }
    response
}

/// What a request to `path` is for. Probes and the dashboard serve no agent, and have no stage.
fn stage(path: &str) -> Option<Stage> {
    match path {
        "/v1/learn" | "/v1/sign-off" | "/v1/feedback" => Some(Stage::Store),
        _ if path.starts_with("/v1/facts") => Some(Stage::Facts),
        _ if path.starts_with("/v1/") || path == "/mcp" => Some(Stage::Recall),
        _ => None,
    }
}

/// Counts when it is dropped, since a client gives up on a hung store before there is a response.
struct Outcome {
    stage: Stage,
    is_served: bool,
}

impl Drop for Outcome {
    fn drop(&mut self) {
        if !self.is_served {
            self.stage.count_degradation();
        }
    }
}
