//! Warnings on stderr, and OTLP traces and metrics when the standard `OTEL_*` variables ask.

use std::{
    collections::HashMap,
    env,
    io::{self, IsTerminal},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use opentelemetry::{Context, global, trace::TracerProvider};
use opentelemetry_otlp::{ExporterBuildError, MetricExporter, SpanExporter};
use opentelemetry_sdk::{
    Resource, metrics::SdkMeterProvider, propagation::TraceContextPropagator,
    trace::SdkTracerProvider,
};
use tracing::{Level, Metadata, span::EnteredSpan};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::{
    filter::{Targets, filter_fn},
    fmt,
    prelude::*,
};

use crate::output;

/// How long the exit waits for the collector, unless `OTEL_EXPORTER_OTLP_TIMEOUT` says otherwise.
const LAST_EXPORT: Duration = Duration::from_secs(1);

/// Sends what is left when it is dropped.
#[must_use]
pub struct Telemetry {
    /// Makes one trace of a command's stages.
    command: Option<EnteredSpan>,
    traces: Option<SdkTracerProvider>,
    metrics: Option<SdkMeterProvider>,
}

/// Starts logging and any export, for as long as the result is kept.
pub fn start() -> Telemetry {
    let traces = provider("TRACES", || {
        let exporter = SpanExporter::builder().with_http().build()?;
        let traces = SdkTracerProvider::builder().with_resource(resource());
        Ok(traces.with_batch_exporter(exporter).build())
    });
    let metrics = provider("METRICS", || {
        let exporter = MetricExporter::builder().with_http().build()?;
        let metrics = SdkMeterProvider::builder().with_resource(resource());
        Ok(metrics.with_periodic_exporter(exporter).build())
    });
    metrics.iter().cloned().for_each(global::set_meter_provider);

    let warnings = fmt::layer().without_time().with_target(false).with_writer(io::stderr);
    let has_colour = io::stderr().is_terminal() && variable("NO_COLOR").is_none();
    let warnings = warnings.with_ansi(has_colour);
    let spans = traces.as_ref().map(|traces| {
        // Events stay behind: a degradation's cause can quote a verifier's own words.
        let is_own_span = |it: &Metadata<'_>| it.is_span() && it.target().starts_with("seasoned");
        (tracing_opentelemetry::layer().with_tracer(traces.tracer("seasoned")))
            .with_location(false)
            .with_threads(false)
            .with_tracked_inactivity(false)
            .with_filter(filter_fn(is_own_span))
    });
    tracing_subscriber::registry()
        .with(warnings.with_filter(Targets::new().with_target("seasoned", Level::WARN)))
        .with(spans)
        .init();

    let command = traces.is_some().then(|| {
        global::set_text_map_propagator(TraceContextPropagator::new());
        let span = tracing::info_span!("seasoned");
        let _ = span.set_parent(parent());
        span.entered()
    });
    Telemetry { command, traces, metrics }
}

/// The trace of the program that started this one, if it set `TRACEPARENT`.
fn parent() -> Context {
    let given = |name: &str| Some((name.to_lowercase(), env::var(name).ok()?));
    let carrier: HashMap<_, _> =
        ["TRACEPARENT", "TRACESTATE"].into_iter().filter_map(given).collect();
    global::get_text_map_propagator(|propagator| propagator.extract(&carrier))
}

impl Drop for Telemetry {
    fn drop(&mut self) {
        self.command.take();
        // The SDK would wait five seconds for each signal in turn.
        let (done, results) = mpsc::channel();
        let mut pending = 0;
        if let Some(traces) = self.traces.take() {
            let done = done.clone();
            thread::spawn(move || done.send(traces.shutdown()));
            pending += 1;
        }
        if let Some(metrics) = self.metrics.take() {
            thread::spawn(move || done.send(metrics.shutdown()));
            pending += 1;
        }
        let wait = variable("OTEL_EXPORTER_OTLP_TIMEOUT").and_then(|it| it.parse().ok());
        let (wait, started) = (wait.map_or(LAST_EXPORT, Duration::from_millis), Instant::now());
        let failures = (0..pending)
            .map(|_| results.recv_timeout(wait.saturating_sub(started.elapsed())))
            .filter(|result| !matches!(result, Ok(Ok(()))));
        if failures.count() > 0 {
            output::note("seasoned: warning: the collector did not take all of the telemetry");
        }
    }
}

/// The provider of `TRACES` or `METRICS`, built only if the environment asks for that signal.
fn provider<P>(signal: &str, build: impl FnOnce() -> Result<P, ExporterBuildError>) -> Option<P> {
    let setting = |name: &str| {
        variable(&format!("OTEL_EXPORTER_OTLP_{signal}_{name}"))
            .or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
    };
    let is_wanted = match variable(&format!("OTEL_{signal}_EXPORTER")) {
        Some(exporters) => exporters.split(',').any(|name| name.trim() == "otlp"),
        None => setting("ENDPOINT").is_some(),
    };
    if !is_wanted || variable("OTEL_SDK_DISABLED").is_some_and(|it| it == "true") {
        return None;
    }
    let problem = if setting("PROTOCOL").is_some_and(|it| it != "http/protobuf") {
        "the only protocol is http/protobuf"
    } else {
        match build() {
            Ok(provider) => return Some(provider),
            // Its own message may repeat an endpoint that holds a key.
            Err(_) => "check OTEL_EXPORTER_OTLP_ENDPOINT and OTEL_EXPORTER_OTLP_COMPRESSION",
        }
    };
    output::note(format!("seasoned: warning: no {} are sent: {problem}", signal.to_lowercase()));
    None
}

fn resource() -> Resource {
    let given = Resource::builder().build();
    let name = given.get(&"service.name".into());
    if name.is_some_and(|name| !name.as_str().starts_with("unknown_service")) {
        return given;
    }
    Resource::builder().with_service_name("seasoned").build()
}

/// As OpenTelemetry reads one: empty is unset, and case does not matter.
fn variable(name: &str) -> Option<String> {
    env::var(name).ok().map(|value| value.trim().to_lowercase()).filter(|value| !value.is_empty())
}
