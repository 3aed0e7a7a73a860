//! The requests of one live run.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock},
};

use pyo3::prelude::*;
use seasoned::{Finished, Tool, ToolCall};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    engine::{Opened, Who},
    failure::{Failure, parse},
    job::Job,
    process::{Owned, lock},
    verifier::Described,
};

#[pyclass(frozen, module = "seasoned._native")]
pub struct Run(Mutex<Option<Owned<Arc<Live>>>>);

struct Live {
    run: OnceLock<seasoned::Run>,
    store: Arc<Opened>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Begin(Begin),
    Tools(Vec<Tool>),
    Report(ToolCall),
    /// With the agent's answer, if it has given one.
    Check(Option<String>),
    Finish(Option<String>),
    Abandon,
}

#[derive(Deserialize)]
struct Begin {
    who: Who,
    task: String,
    run_id: String,
    environment: BTreeMap<String, String>,
    verifier: Described,
    intent: Option<String>,
    tools: Vec<Tool>,
    earlier: Vec<Turn>,
}

#[derive(Deserialize)]
struct Turn {
    message: String,
    calls: Vec<ToolCall>,
}

impl Run {
    pub fn new(store: Arc<Opened>) -> Self {
        Self(Some(Owned::new(Arc::new(Live { run: OnceLock::new(), store }))).into())
    }
}

#[pymethods]
impl Run {
    fn call(&self, request: String) -> PyResult<Job> {
        let live = match &*lock(&self.0) {
            Some(live) => live.get().cloned().ok_or_else(Failure::forked),
            None => Err(Failure::other("the run has ended")),
        };
        Job::spawn(async move { live?.answer(parse(&request).map_err(Failure::other)?).await })
    }

    /// Lets go of the run. If it has not ended, it is quarantined in the background.
    fn close(&self, py: Python<'_>) {
        let live = lock(&self.0).take();
        py.detach(|| drop(live));
    }
}

impl Live {
    async fn answer(&self, request: Request) -> Result<Value, Failure> {
        let run = |answer: Option<String>| {
            let run = self.run.get().ok_or_else(|| Failure::other("the run has not begun"))?;
            answer.into_iter().for_each(|answer| run.answer(answer));
            Ok::<_, Failure>(run.clone())
        };
        Ok(match request {
            Request::Begin(begin) => self.begin(begin).await?,
            Request::Tools(tools) => {
                run(None)?.tools(tools);
                Value::Null
            }
            Request::Report(call) => json!(run(None)?.report(call).await),
            Request::Check(answer) => json!(run(answer)?.check().await),
            Request::Finish(answer) => ended(&run(answer)?.finish().await),
            Request::Abandon => ended(&run(None)?.abandon().await),
        })
    }

    /// A run with no identity still begins, since its loop may depend on `check`.
    async fn begin(&self, given: Begin) -> Result<Value, Failure> {
        let (identity, nameless) = match self.store.identity(given.who) {
            Ok(identity) => (identity, None),
            Err(error) => (None, Some(error)),
        };
        let experience = self.store.acting_as(identity);
        let begin = experience.verified_by(given.verifier.build()).begin(given.task);
        let begin = given.environment.into_iter().fold(begin, |it, (k, v)| it.environment(k, v));
        let begin = given.intent.into_iter().fold(begin, seasoned::Begin::intent);
        let begin =
            given.earlier.into_iter().fold(begin, |it, turn| it.after(turn.message, turn.calls));
        let run = begin.tools(given.tools).run_id(given.run_id).await;
        let run = self.run.get_or_init(|| run);
        nameless.map_or_else(|| Ok(json!(run.block())), |error| Err(error.into()))
    }
}

fn ended(finished: &Finished) -> Value {
    json!({ "verified": finished.verified(), "checks": finished.checks, "learned": finished.learned })
}
