//! A SQLite store for live runs, which keeps what the agent was spared.

use std::sync::{Arc, Mutex};

use seasoned::{Builder, Experience, Finished, Run, Stage, ToolCall, verify::Verifier};
use seasoned_testkit::{Kind, TestStore, runs::*};

/// The degradations that were reported.
#[derive(Clone, Default)]
pub struct Reports(Arc<Mutex<Vec<(Stage, String)>>>);

impl Reports {
    pub fn watch(&self, builder: Builder) -> Builder {
        let reports = Arc::clone(&self.0);
        builder.on_degradation(move |it| reports.lock().unwrap().push((it.stage, it.to_string())))
    }

    pub fn stages(&self) -> Vec<Stage> {
        self.0.lock().unwrap().iter().map(|(stage, _)| *stage).collect()
    }

    pub fn last(&self) -> String {
        self.0.lock().unwrap().last().expect("something was reported").1.clone()
    }
}

pub struct Scene {
    pub store: TestStore,
    pub experience: Experience,
    pub reports: Reports,
}

impl Scene {
    pub async fn new() -> Self {
        Self::with(Experience::builder()).await
    }

    pub async fn with(builder: Builder) -> Self {
        let (store, reports) = (TestStore::new(Kind::Sqlite).await, Reports::default());
        Self { experience: store.open_with(reports.watch(builder)).await, store, reports }
    }

    pub async fn begin(&self, verifier: impl Verifier + 'static) -> Run {
        self.experience.verified_by(verifier).begin(BILLING).await
    }

    /// A whole run that recovers from a missing module.
    pub async fn run(&self, verifier: impl Verifier + 'static) -> Finished {
        reporting(self.begin(verifier).await, recovery("yaml")).await.finish().await
    }
}

pub async fn reporting(run: Run, calls: impl IntoIterator<Item = ToolCall>) -> Run {
    for call in calls {
        run.report(call).await;
    }
    run
}

/// Each check's name and result.
pub fn results(finished: &Finished) -> Vec<(&str, Option<bool>)> {
    finished.checks.iter().map(|check| (check.name.as_str(), check.passed)).collect()
}
