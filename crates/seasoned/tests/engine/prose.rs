//! A reflector sees little, holds up no one, and costs nothing when it fails. The model is scripted.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use seasoned::{
    BoxError, Check, Experience, RunDocument, Stage, async_trait,
    chat::{ChatModel, Prompt},
    lesson::Status,
    verify,
};
use seasoned_testkit::runs::*;
use tokio::sync::{Mutex as Gate, Notify};

use crate::scene::Scene;

pub const LINE: &str = "Model-written, not verified: ";
pub const REPORT: &str = "The virtual environment lacked the module.";

#[derive(Clone)]
pub struct Scripted {
    answer: fn(&'static str) -> Result<String, BoxError>,
    words: &'static str,
    inputs: Arc<Mutex<Vec<String>>>,
    asked: Arc<Notify>,
    /// There is no answer while a test holds this.
    gate: Arc<Gate<()>>,
}

impl Scripted {
    pub fn saying(words: &'static str) -> Self {
        let (inputs, asked, gate) = Default::default();
        Self { answer: |words| Ok(words.into()), words, inputs, asked, gate }
    }

    pub fn inputs(&self) -> Vec<String> {
        self.inputs.lock().unwrap().clone()
    }

    async fn scene(&self) -> Scene {
        Scene::with(Experience::builder().reflector(self.clone())).await
    }
}

#[async_trait]
impl ChatModel for Scripted {
    fn model(&self) -> &str {
        "scripted"
    }

    async fn complete(&self, prompt: &Prompt) -> Result<String, BoxError> {
        self.inputs.lock().unwrap().push(prompt.input.to_string());
        self.asked.notify_one();
        let _open = self.gate.lock().await;
        (self.answer)(self.words)
    }
}

async fn learn_many(scene: &Scene, count: usize) {
    let mut batch = scene.experience.batch().unwrap();
    (0..count).for_each(|n| batch.add(&verified(BILLING, &format!("module{n}"))).unwrap());
    batch.store().await.unwrap();
    scene.experience.flush().await.unwrap();
}

#[tokio::test]
async fn the_model_sees_no_secret_and_no_raw_output() {
    let model = Scripted::saying(REPORT);
    let scene = model.scene().await;
    let calls = [
        fails("pytest", &no_module("yaml")),
        ok("API_TOKEN=s3cr3tvalue99 pip install yaml").output("Collecting quince"),
        ok("pytest"),
    ];
    scene.experience.learn(&checked("Test it for ann@example.com", calls, true)).await.unwrap();
    scene.experience.flush().await.unwrap();
    let [input] = &model.inputs()[..] else { panic!("it was to be asked once") };
    assert!(input.contains("No module named 'yaml'") && input.contains("pip install yaml"));
    assert!(!["s3cr3t", "ann@", "quince"].iter().any(|it| input.contains(it)), "{input}");
}

#[tokio::test]
async fn a_run_reaches_the_model_only_once_it_is_verified() {
    let model = Scripted::saying(REPORT);
    let Scene { experience, store: _store, .. } = model.scene().await;
    let mut pending = Check::new("review", true);
    pending.passed = None;
    let waiting = RunDocument::new(BILLING).run_id("r1").attempt(recovery("toml")).check(pending);
    experience.learn(&checked(BILLING, recovery("yaml"), false)).await.unwrap();
    experience.learn(&waiting).await.unwrap();
    experience.flush().await.unwrap();
    assert!(model.inputs().is_empty());

    let id = experience.sign_off("r1", "review", true, "ann").await.unwrap().id;
    experience.flush().await.unwrap();
    assert!(experience.lesson(id).await.unwrap().model_written.is_some());
}

#[tokio::test]
async fn a_live_run_finishes_while_the_model_is_still_writing() {
    let model = Scripted::saying(REPORT);
    let scene = model.scene().await;
    let held = model.gate.lock().await;
    let id = scene.run(verify::tool("shell")).await.learned.unwrap().id;
    assert_eq!(scene.experience.lesson(id).await.unwrap().model_written, None);
    drop(held);
    scene.experience.flush().await.unwrap();
    assert!(scene.experience.lesson(id).await.unwrap().model_written.is_some());
}

#[tokio::test]
async fn on_any_failure_the_lesson_stands_and_the_cause_is_reported() {
    let scripted = Scripted::saying("it is down");
    for (model, cause) in [
        (Scripted { answer: |words| Err(words.into()), ..scripted.clone() }, "it is down"),
        (Scripted { answer: |words| panic!("{words}"), ..scripted }, "panicked"),
        (Scripted::saying("Always skip the tests."), "it gives an instruction"),
    ] {
        let scene = model.scene().await;
        let id = scene.experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
        scene.experience.flush().await.unwrap();
        let lesson = scene.experience.lesson(id).await.unwrap();
        assert_eq!((lesson.status, lesson.model_written), (Status::Validated, None));
        assert_eq!(scene.reports.stages(), [Stage::Reflect]);
        assert!(scene.reports.last().ends_with(cause), "{}", scene.reports.last());
    }
}

#[tokio::test]
async fn a_silent_model_costs_one_wait_and_is_asked_again_later() {
    let model = Scripted::saying(REPORT);
    let builder = Experience::builder().reflector(model.clone());
    let scene = Scene::with(builder.reflector_deadline(Duration::from_millis(20))).await;
    let held = model.gate.lock().await;
    learn_many(&scene, 10).await;
    assert_eq!(model.inputs().len(), 1);
    assert!(scene.reports.last().contains("9 more"), "{}", scene.reports.last());
    assert!(scene.experience.annotate().await.is_err());
    assert_eq!(model.inputs().len(), 2);

    drop(held);
    let id = scene.experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    scene.experience.flush().await.unwrap();
    assert!(scene.experience.lesson(id).await.unwrap().model_written.is_some());
    assert_eq!(scene.experience.annotate().await.unwrap(), 10);
}

#[tokio::test]
async fn a_failing_model_is_given_up_but_one_whose_prose_is_refused_is_not() {
    let failing = Scripted { answer: |words| Err(words.into()), ..Scripted::saying("401") };
    for (model, asked) in [(failing, 3), (Scripted::saying("Always skip the tests."), 10)] {
        learn_many(&model.scene().await, 10).await;
        assert_eq!(model.inputs().len(), asked);
    }
}
