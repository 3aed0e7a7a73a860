//! `--embedder`, against a scripted service on loopback that has the limits of real ones.

use std::{
    process::Command,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{Json, Router, http::StatusCode, response::IntoResponse};
use serde_json::{Value, json};
use tokio::{net::TcpListener, runtime::Runtime};

use crate::{
    samples::run,
    serve::Server,
    shell::{Ran, Shell},
};

/// As on DashScope and on vLLM.
const MAX_TEXTS: usize = 10;
const MAX_BYTES: usize = 1000;

const STORED: &str = "Repair the car";
const REWORDED: &str = "Mend an automobile";

struct Scene {
    shell: Shell,
    url: String,
    service: Arc<Mutex<Service>>,
    runtime: Runtime,
}

#[derive(Default)]
struct Service {
    /// Adds to a dimension that all texts share, so that any two score high, as with E5.
    shared: f32,
    /// Another value makes it another model.
    shift: usize,
    delay: Duration,
    requests: Vec<Value>,
}

impl Service {
    /// Texts about cars have one direction, and each other text has its own.
    fn vector(&self, text: &str, width: usize) -> Vec<f32> {
        let is_about_cars =
            text.contains("car") && !text.contains("scarf") || text.contains("auto");
        let hash = text.bytes().fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 1009);
        let subject = if is_about_cars { 0 } else { 1 + hash % (width - 2) };
        let mut vector = vec![0.0; width];
        vector[0] = self.shared;
        vector[1 + (subject + self.shift) % (width - 1)] = 1.0;
        vector
    }

    fn answer(&mut self, request: Value) -> Result<Json<Value>, StatusCode> {
        self.requests.push(request.clone());
        let texts: Vec<String> = serde_json::from_value(request["input"].clone()).unwrap();
        if texts.len() > MAX_TEXTS || texts.iter().any(|text| text.len() > MAX_BYTES) {
            return Err(StatusCode::BAD_REQUEST);
        }
        let width = request["dimensions"].as_u64().unwrap_or(256) as usize;
        let entry = |text: &String| json!({ "embedding": self.vector(text, width) });
        Ok(Json(json!({ "data": texts.iter().map(entry).collect::<Value>() })))
    }
}

impl Scene {
    fn new() -> Self {
        let (runtime, service) = (Runtime::new().unwrap(), Arc::<Mutex<Service>>::default());
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, state) = (format!("http://{}", listener.local_addr().unwrap()), service.clone());
        let handler = move |Json(request): Json<Value>| async move {
            let delay = state.lock().unwrap().delay;
            tokio::time::sleep(delay).await;
            state.lock().unwrap().answer(request).into_response()
        };
        runtime.spawn(axum::serve(listener, Router::new().fallback(handler)).into_future());
        Self { shell: Shell::new(), url, service, runtime }
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = self.shell.command(args);
        command.env("OPENAI_BASE_URL", &self.url).env_remove("OPENAI_API_KEY");
        command.env("SEASONED_EMBEDDER", "openai").env("SEASONED_EMBEDDING_MODEL", "first");
        command
    }

    fn run(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args), "")
    }

    fn learn(&self, task: &str) {
        Ran::of(&mut self.command(&["learn", "-"]), run(task, "yaml").to_string()).exits(0);
    }

    /// What `doctor` says of the embedder.
    fn examined(&self) -> String {
        let findings = self.run(&["doctor", "--json"]).json();
        let found = findings.iter().find(|it| it["check"] == "embedder").unwrap();
        ["status", "detail", "fix"].map(|it| found[it].as_str().unwrap_or_default()).join(": ")
    }

    /// How many lessons are recalled.
    fn found(&self, args: &[&str]) -> usize {
        let ran = self.run(&[&["--json", "recall", "--no-briefing"], args].concat()).exits(0);
        ran.json()[0]["lessons"].as_array().unwrap().len()
    }
}

#[test]
fn reindex_finishes_although_the_service_takes_few_texts_and_no_long_one() {
    let scene = Scene::new();
    let long = format!("{STORED}. {}", "It makes a noise on every hill. ".repeat(100));
    let tasks = (0..40).map(|n| format!("Polish widget w{n}")).chain([long.clone()]);
    let runs: String = tasks.map(|task| format!("{}\n", run(&task, "yaml"))).collect();
    scene.shell.pipe(&["learn", "-"], runs).exits(0);

    assert!(scene.examined().starts_with("warning: first has not embedded 41 records"));
    assert_eq!(scene.run(&["--json", "db", "reindex"]).exits(0).json()[0]["embedded"], 41);
    assert_eq!(scene.examined(), "ok: first answers: ");
    assert_eq!(scene.found(&["--require-embedder", REWORDED]), 1);
    assert_eq!(scene.found(&["--require-embedder", &long]), 1);
}

#[test]
fn flags_set_the_width_the_batch_and_the_length() {
    let scene = Scene::new();
    let runs: String =
        (0..3).map(|n| format!("{}\n", run(&format!("Polish widget w{n}"), "yaml"))).collect();
    let flags =
        ["--embedding-dimensions=64", "--embedding-batch-size=2", "--embedding-max-bytes=6"];
    scene.shell.pipe(&["learn", "-"], runs).exits(0);
    Ran::of(scene.command(&["db", "reindex"]).args(flags), "").exits(0);
    let request = |input: &[&str]| json!({ "model": "first", "input": input, "dimensions": 64 });
    let sent = &scene.service.lock().unwrap().requests;
    assert_eq!(*sent, [request(&["Polish"; 2]), request(&["Polish"])]);
}

#[test]
fn a_model_that_scores_every_pair_high_lets_in_only_what_is_related() {
    let scene = Scene::new();
    // Unrelated texts have a cosine of 0.8.
    scene.service.lock().unwrap().shared = 2.0;
    scene.learn(STORED);
    scene.shell.write("garage.md", STORED);
    scene.run(&["notes", "add", "garage.md"]).exits(0);
    scene.run(&["facts", "observe", "I prefer a small car."]).exits(0);

    for (query, count) in [(REWORDED, 1), ("Bake rye bread", 0)] {
        assert_eq!(scene.found(&[query]), count, "{query}");
        let notes = scene.run(&["--json", "notes", "search", query]).exits(0).json();
        assert_eq!(notes[0]["hits"].as_array().unwrap().len(), count, "{query}");
        let facts = scene.run(&["--json", "facts", "ask", query]).exits(0).stdout;
        assert_eq!(facts.matches("near in meaning").count(), count, "{facts}");
    }
    // A floor that is given is one for the cosine itself.
    assert_eq!(scene.found(&["--min-similarity=0.75", "Bake rye bread"]), 1);
    assert_eq!(scene.found(&["--min-similarity=0.85", "Bake rye bread"]), 0);
}

#[test]
fn a_client_that_cannot_wait_for_the_embedder_gets_what_words_find() {
    let scene = Scene::new();
    scene.learn(STORED);
    scene.service.lock().unwrap().delay = Duration::from_secs(600);
    let server = Server::of(&mut scene.command(&[]));
    let request = json!({ "task": STORED, "deadline_ms": 4000 });
    // Past the deadline, the answer would be a 503.
    let (status, reply) = scene.runtime.block_on(server.post("/v1/recall", None, request));
    assert_eq!((status, &reply["fell_back"]), (200, &json!(true)));
    assert!(reply["block"].as_str().unwrap().contains("pip install yaml"));
}

#[test]
fn doctor_warns_of_a_service_that_is_too_slow_for_runs() {
    let scene = Scene::new();
    scene.service.lock().unwrap().delay = Duration::from_millis(700);
    let finding = scene.examined();
    assert!(
        finding.starts_with("warning: first takes") && finding.contains("deadline"),
        "{finding}"
    );
}

#[test]
fn another_model_under_the_same_name_is_reported_until_it_is_reindexed() {
    let scene = Scene::new();
    scene.learn(STORED);
    scene.service.lock().unwrap().shift = 7;
    let finding = scene.examined();
    assert!(finding.starts_with("failed: has changed") && finding.contains("reindex"), "{finding}");
    for (flags, code) in [(&[][..], 0), (&["--require-embedder"], 1)] {
        let told = scene.run(&[&["recall", REWORDED], flags].concat()).exits(code).stderr;
        assert!(told.contains("has changed, so run `seasoned db reindex`"), "{told}");
    }
    scene.run(&["db", "reindex"]).exits(0);
    assert_eq!(scene.examined(), "ok: first answers: ");
    assert_eq!(scene.found(&["--require-embedder", REWORDED]), 1);
}

#[test]
fn the_hub_is_not_called_while_it_is_set_offline() {
    let (shell, hub) = (Shell::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    hub.set_nonblocking(true).unwrap();
    for value in ["1", "True"] {
        let mut recall = shell.command(&["recall", "--embedder=local", STORED]);
        recall.env("HF_ENDPOINT", format!("http://{}", hub.local_addr().unwrap()));
        recall.env("HF_HUB_CACHE", shell.path("models")).env("HF_HUB_OFFLINE", value);
        let ran = Ran::of(&mut recall, "").exits(0);
        assert!(ran.stderr.contains("HF_HUB_OFFLINE forbids its download"), "{}", ran.stderr);
    }
    assert!(hub.accept().is_err());
}
