//! What the binary sends to an OTLP collector, which here is a receiver on the loopback.

use std::{
    io::Read,
    net::TcpListener,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, Uri},
};
use flate2::read::GzDecoder;
use seasoned_testkit::{Kind, TestStore, runs::no_module, sql::execute};
use serde_json::json;
use tokio::runtime::Runtime;

use crate::{
    samples::{learn, run},
    serve::Server,
    shell::{Ran, Shell},
};

const ENDPOINT: &str = "OTEL_EXPORTER_OTLP_ENDPOINT";
/// A busy machine must not lose the last export.
const PATIENT: (&str, &str) = ("OTEL_EXPORTER_OTLP_TIMEOUT", "60000");

struct Collector {
    url: String,
    /// Each request's path, and its headers and body. Protobuf leaves strings readable.
    requests: Arc<Mutex<Vec<(String, String)>>>,
    runtime: Runtime,
}

impl Collector {
    fn start() -> Self {
        let (runtime, requests) = (Runtime::new().unwrap(), Arc::new(Mutex::new(Vec::new())));
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, seen) = (format!("http://{}", listener.local_addr().unwrap()), requests.clone());
        let keep = move |uri: Uri, headers: HeaderMap, body: Bytes| async move {
            let mut plain = body.to_vec();
            if headers.contains_key("content-encoding") {
                plain.clear();
                GzDecoder::new(&*body).read_to_end(&mut plain).unwrap();
            }
            let text = format!("{headers:?}{}", String::from_utf8_lossy(&plain));
            seen.lock().unwrap().push((uri.path().into(), text));
        };
        runtime.spawn(axum::serve(listener, Router::new().fallback(keep)).into_future());
        Self { url, requests, runtime }
    }

    fn received(&self, path: &str) -> String {
        let requests = self.requests.lock().unwrap();
        requests.iter().filter(|it| it.0 == path).map(|it| it.1.as_str()).collect()
    }

    /// Waits for an export to `path` in which `text` stands at least `times`.
    fn waits_for(&self, path: &str, text: &str, times: usize) {
        let started = Instant::now();
        while self.received(path).matches(text).count() < times {
            assert!(started.elapsed() < Duration::from_secs(60), "{text} did not arrive");
            thread::sleep(Duration::from_millis(20));
        }
    }

    /// A server that exports here without delay.
    fn server(&self, shell: &Shell, args: &[&str]) -> Server {
        let soon = ["OTEL_BSP_SCHEDULE_DELAY", "OTEL_METRIC_EXPORT_INTERVAL"].map(|it| (it, "100"));
        Server::of(shell.command(args).env(ENDPOINT, &self.url).envs(soon))
    }

    fn paths(&self) -> Vec<String> {
        let mut paths: Vec<_> =
            self.requests.lock().unwrap().iter().map(|it| it.0.clone()).collect();
        paths.sort();
        paths.dedup();
        paths
    }
}

fn recall(variables: &[(&str, &str)]) -> Ran {
    Ran::of(Shell::new().command(&["recall", "a task"]).envs(variables.to_vec()), "").exits(0)
}

#[test]
fn every_stage_and_metric_arrives_with_none_of_the_text() {
    let (shell, collector) = (Shell::new(), Collector::start());
    let id = learn(&shell, &run("Feed the quokka", "wombat"));
    for args in [
        &["demo"][..],
        &["learn", "-"],
        &["recall", "Feed the quokka"],
        &["recall", "--error", &no_module("wombat")],
        &["lessons", "revoke", &id, "--reason", "numbat"],
        &["lessons", "delete", &id],
    ] {
        let mut command = shell.command(args);
        command.envs([(ENDPOINT, &*collector.url), PATIENT, ("SEASONED_USER", "bilby")]);
        let ran = Ran::of(&mut command, run("Walk the quokka", "wombat").to_string()).exits(0);
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }

    let (traces, metrics) = (collector.received("/v1/traces"), collector.received("/v1/metrics"));
    let memory = ["search_memory", "upsert_memory", "update_memory", "delete_memory"];
    for span in memory.into_iter().chain(["capture", "verify", "reflect"]) {
        // A span's name is its field 5, followed by a length.
        assert!(traces.contains(&format!("\x2a{}{span}", char::from(span.len() as u8))), "{span}");
    }
    for metric in ["recall.duration", "verdicts", "runs", "redactions"] {
        assert!(metrics.contains(&format!("seasoned.{metric}")), "{metric}");
    }
    for text in ["quokka", "wombat", "numbat", "bilby", "pytest", "ModuleNotFound", "billing"] {
        assert!(!traces.contains(text) && !metrics.contains(text), "{text}");
    }
}

#[test]
fn a_degradation_is_counted_and_its_cause_goes_only_to_stderr() {
    // Its empty answers make a second receiver a broken embedding endpoint.
    let (collector, broken) = (Collector::start(), Collector::start());
    let shell = Shell::new();
    let mut learn = shell.command(&["learn", "-"]);
    learn.envs([
        (ENDPOINT, &*collector.url),
        PATIENT,
        ("SEASONED_EMBEDDER", "openai"),
        ("SEASONED_EMBEDDING_MODEL", "any"),
        ("OPENAI_BASE_URL", &broken.url),
        ("OPENAI_API_KEY", "none"),
    ]);
    let ran = Ran::of(&mut learn, run("Feed the quokka", "wombat").to_string()).exits(0);
    assert!(ran.stderr.contains("memory degraded"), "{}", ran.stderr);
    assert!(!ran.stderr.contains('\x1b'), "a pipe gets no colour codes");
    assert!(collector.received("/v1/metrics").contains("seasoned.degradations"));
    let traces = collector.received("/v1/traces");
    assert!(traces.contains("upsert_memory") && !traces.contains("degraded"));
}

#[test]
fn the_standard_variables_choose_the_signals() {
    for (variable, paths) in [
        (("OTEL_SDK_DISABLED", "TRUE"), &[][..]),
        (("OTEL_SDK_DISABLED", "false"), &["/v1/metrics", "/v1/traces"]),
        (("OTEL_TRACES_EXPORTER", "none"), &["/v1/metrics"]),
        (("OTEL_METRICS_EXPORTER", "none"), &["/v1/traces"]),
    ] {
        let collector = Collector::start();
        recall(&[(ENDPOINT, &collector.url), PATIENT, variable]);
        assert_eq!(collector.paths(), paths, "{variable:?}");
    }
}

#[test]
fn one_signal_can_have_its_own_endpoint_headers_and_compression() {
    let collector = Collector::start();
    recall(&[
        ("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", &format!("{}/spans", collector.url)),
        ("OTEL_EXPORTER_OTLP_TRACES_HEADERS", "x-team=platform"),
        ("OTEL_EXPORTER_OTLP_TRACES_COMPRESSION", "gzip"),
        ("OTEL_SERVICE_NAME", "agent-memory"),
        PATIENT,
    ]);
    assert_eq!(collector.paths(), ["/spans"]);
    for text in ["platform", "gzip", "agent-memory", "search_memory"] {
        assert!(collector.received("/spans").contains(text), "{text}");
    }
}

#[test]
fn another_protocol_is_a_warning() {
    let collector = Collector::start();
    let ran = recall(&[(ENDPOINT, &collector.url), ("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")]);
    assert!(ran.stderr.contains("http/protobuf") && collector.paths().is_empty(), "{ran:?}");
}

#[test]
fn a_collector_that_never_answers_costs_one_warning() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let ran = recall(&[(ENDPOINT, &format!("http://{}", silent.local_addr().unwrap()))]);
    assert_eq!(ran.stderr, "seasoned: warning: the collector did not take all of the telemetry\n");
}

/// Ids whose bytes are letters, so that they can be found in an export.
const TRACE: &str = "the-agents-trace";
const PARENT: &str = "its-span";

fn traceparent() -> String {
    format!("00-{}-{}-01", const_hex::encode(TRACE), const_hex::encode(PARENT))
}

#[test]
fn a_command_joins_the_trace_in_its_environment() {
    let collector = Collector::start();
    recall(&[(ENDPOINT, &collector.url), PATIENT, ("TRACEPARENT", &traceparent())]);
    let traces = collector.received("/v1/traces");
    assert_eq!((traces.matches(TRACE).count(), traces.matches(PARENT).count()), (2, 1));
}

#[test]
fn a_request_and_its_stages_join_the_trace_in_its_header() {
    let call = json!({ "name": "recall", "arguments": { "task": "Feed the quokka" } });
    let over_mcp = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call });
    // The request, and then `search_memory`, or `reflect` and `upsert_memory`.
    for (path, body, spans) in [
        ("/v1/recall?user=quokka", json!({ "task": "Feed the quokka" }), 2),
        ("/mcp", over_mcp, 2),
        ("/v1/learn", json!({ "task": "Feed the quokka" }), 3),
    ] {
        let (shell, collector) = (Shell::new(), Collector::start());
        let server = collector.server(&shell, &[]);
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let request = (client.post(format!("{}{path}", server.url)).json(&body))
            .header("accept", "application/json, text/event-stream")
            .header("traceparent", traceparent());
        let answered = collector.runtime.block_on(async { request.send().await }).unwrap();
        assert_eq!(answered.status(), 200, "{path}");
        collector.waits_for("/v1/traces", TRACE, spans);
        let traces = collector.received("/v1/traces");
        assert!(traces.matches(PARENT).count() == 1 && !traces.contains("quokka"), "{path}");
    }
}

#[test]
#[ignore = "needs Postgres: tests/run"]
fn a_server_counts_the_requests_that_it_fails_while_postgres_is_away() {
    let (shell, collector) = (Shell::new(), Collector::start());
    collector.runtime.block_on(async {
        let store = TestStore::new(Kind::Postgres).await;
        let server = collector.server(&shell, &["--db", &store.app, "--tenant", "acme"]);
        let recall = || server.post("/v1/recall", None, json!({ "task": "Feed the quokka" }));
        assert_eq!(recall().await.0, 200);
        collector.waits_for("/v1/metrics", "seasoned.recall.duration", 1);
        assert!(!collector.received("/v1/metrics").contains("seasoned.degradations"));

        let (role, superuser) = (store.app_role(), &store.superuser);
        execute(superuser, &format!("ALTER ROLE {role} NOLOGIN")).await;
        let end = "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename";
        execute(superuser, &format!("{end} = '{role}'")).await;
        assert_eq!(recall().await.0, 503);
        collector.waits_for("/v1/metrics", "seasoned.degradations", 1);
    });
}
