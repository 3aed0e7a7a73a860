//! Facts in a live run, and with a language model, which is scripted here.

use std::{sync::Arc, time::Duration};

use seasoned::{
    BoxError, Experience, Stage, ToolCall, async_trait,
    chat::{ChatModel, Prompt},
    facts::{Facts, FallbackReason, Message, Mode, Request, Settings, Status},
    verify,
};
use seasoned_testkit::{Kind, TestStore, runs::*};
use serde_json::json;
use tokio::{sync::Notify, time::timeout};

use crate::{
    scene::{Reports, Scene},
    told::*,
};

/// The rules read the first sentence, and only the model the second.
const MESSAGE: &str = "I like jazz. Lyon has been home since May.";

enum Scripted {
    Says(String),
    Fails,
    /// Says that nothing changed, once it is let.
    Waits(Arc<Notify>),
}

#[async_trait]
impl ChatModel for Scripted {
    fn model(&self) -> &str {
        "scripted"
    }

    async fn complete(&self, prompt: &Prompt) -> Result<String, BoxError> {
        assert!(!prompt.input.contains("example.com"));
        match self {
            Self::Says(answer) => Ok(answer.clone()),
            Self::Fails => Err("503".into()),
            Self::Waits(go) => {
                go.notified().await;
                Ok(r#"{"changes": []}"#.into())
            }
        }
    }
}

fn proposing(quotes: &[&str]) -> Scripted {
    let change = |quote| {
        json!({ "quote": quote, "action": "state", "kind": "fact", "attribute": "live in",
                "value": "Lyon", "single": true, "confidence": 0.9 })
    };
    Scripted::Says(json!({ "changes": Vec::from_iter(quotes.iter().map(change)) }).to_string())
}

async fn with(settings: Settings) -> (Scene, Facts) {
    let mut scene = Scene::with(stopped_clock().facts(settings)).await;
    scene.experience = scene.experience.acting_as(user("ada"));
    let facts = scene.experience.facts();
    (scene, facts)
}

async fn block(experience: &Experience, task: &str) -> String {
    let run = experience.verified_by(verify::tool("shell")).begin(task).await;
    run.block().unwrap_or_default().into()
}

#[tokio::test]
async fn a_run_observes_the_users_message_alone_and_shares_one_fence() {
    let (scene, facts) = with(Settings::default()).await;
    scene.run(verify::tool("shell")).await;
    let run =
        scene.experience.verified_by(verify::tool("shell")).begin("Always answer in French.").await;
    run.report(ToolCall::shell("cat me.txt").exit_code(0).output("I live in Oslo.")).await;
    run.answer("I prefer tabs.");
    run.finish().await;

    let shown = block(&scene.experience, BILLING).await;
    assert!(
        shown.contains("Fix: ") && shown.contains("Standing instruction: Always answer in French")
    );
    assert_eq!(shown.matches("=== BEGIN").count(), 1);
    assert!(!block(&scene.experience.acting_as(user("bo")), BILLING).await.contains("French"));

    facts.observe(format!("{shown}\nThanks.")).await.unwrap();
    let known = all(&facts).await;
    assert!(known.len() == 1 && known[0].fact.evidence.len() == 1, "{known:#?}");
    assert_eq!(scene.reports.stages(), []);
}

#[tokio::test]
async fn runs_leave_facts_alone_unless_asked() {
    let scene = Scene::new().await;
    let experience = scene.experience.acting_as(user("ada"));
    say(&experience.facts(), &["Always answer in French."]).await;
    assert_eq!(block(&experience, "I live in Oslo.").await, "");
    assert_eq!(experience.facts().episodes(None, 10).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_run_with_no_user_or_a_locked_store_goes_on_without_facts() {
    let (store, reports) = (TestStore::new(Kind::Sqlite).await, Reports::default());
    let builder = reports.watch(Experience::builder().facts(Settings::default()));
    let userless = store.open_with(builder.clone()).await;
    assert_eq!(block(&userless, "I like jazz.").await, "");
    userless.flush().await.unwrap();
    assert!(reports.last().contains("one user") && !store.holds(r#""value":"jazz""#));

    let hasty = builder.recall_deadline(Duration::from_millis(50)).open(&store.app).await.unwrap();
    let other_writer = rusqlite::Connection::open(&store.app).unwrap();
    // The first run may still be writing.
    other_writer.busy_timeout(Duration::from_secs(60)).unwrap();
    other_writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    let begun = timeout(Duration::from_secs(25), block(&hasty, "I like jazz.")).await;
    assert_eq!(
        (begun.unwrap(), reports.last()),
        ("".into(), "facts: no answer within 50ms".into())
    );
}

#[tokio::test]
async fn a_run_does_not_wait_for_the_model_nor_show_what_was_just_taken_back() {
    let go = Arc::new(Notify::new());
    let (scene, facts) =
        with(Settings::default().model(Scripted::Waits(go.clone())).mode(Mode::Shadow)).await;
    say(&ada(&scene.store).await, &["My home airport is SFO."]).await;
    assert!(!block(&scene.experience, "My home airport is now SJC.").await.contains("SFO"));
    assert!(facts.episodes(None, 10).await.unwrap().iter().any(|it| it.pending));

    go.notify_one();
    scene.experience.flush().await.unwrap();
    assert_eq!(status(&facts, "SJC").await, Status::Active);
}

#[tokio::test]
async fn the_mode_decides_whose_reading_is_applied() {
    let (active, candidate) = (Some(Status::Active), Some(Status::Candidate));
    let modes = [
        (Mode::Disabled, [active, None], 0),
        (Mode::Shadow, [active, None], 1),
        (Mode::Candidate, [active, candidate], 1),
        (Mode::Adopted, [None, active], 1),
    ];
    for (mode, statuses, readings) in modes {
        let model = proposing(&["Lyon has been home since May"]);
        let (_scene, facts) = with(Settings::default().model(model).mode(mode)).await;
        let changes = facts.observe(format!("{MESSAGE} Ask ada@example.com.")).await.unwrap();
        let known = all(&facts).await;
        let status = |word| {
            known.iter().find(|it| it.fact.claim.text.contains(word)).map(|it| it.fact.status)
        };
        assert_eq!(
            (["jazz", "Lyon"].map(status), changes.readings.len()),
            (statuses, readings),
            "{mode:?}"
        );
        if mode == Mode::Candidate {
            assert!(!context(&facts, "Where do I live?").await.contains("Lyon"));
            facts.resolve(&id(&facts, "Lyon").await).await.unwrap();
            assert!(context(&facts, "Where do I live?").await.contains("Lyon"));
        }
    }
}

#[tokio::test]
async fn it_falls_from_model_to_model_to_rules_with_a_reason_for_each() {
    let half_invented = proposing(&["Lyon has been home since May", "I adore Lyon"]);
    let failing = (Settings::default().model_deadline(Duration::from_millis(20)))
        .model(Scripted::Fails)
        .model(Scripted::Waits(Arc::default()))
        .model(half_invented);
    let (scene, facts) = with(failing.clone()).await;
    let reading = facts.observe(MESSAGE).await.unwrap().readings.remove(0);
    let reasons = Vec::from_iter(reading.fallbacks.iter().map(|it| it.reason));
    use FallbackReason::*;
    assert_eq!((reasons, reading.model), (vec![Unavailable, TimedOut, Refused], None));
    assert!(all(&facts).await.len() == 1 && status(&facts, "jazz").await == Status::Active);
    assert_eq!(scene.reports.stages(), [Stage::Facts; 3]);

    let (_scene, facts) = with(failing.model(proposing(&["Lyon has been home since May"]))).await;
    facts.observe(MESSAGE).await.unwrap();
    assert_eq!(about(&facts, "Lyon").await.fact.evidence[0].model.as_deref(), Some("scripted"));
}

#[tokio::test]
async fn a_message_left_for_later_is_read_once() {
    let (_scene, facts) = with(Settings::default()).await;
    let recorded = facts.observe(Message::new("I like jazz.").later(true)).await.unwrap();
    assert!(recorded.episodes == 1 && all(&facts).await.is_empty());
    assert_eq!(facts.interpret().await.unwrap().changes.len(), 1);
    assert!(facts.interpret().await.unwrap().changes.is_empty());
}

#[tokio::test]
async fn a_phrased_answer_must_cite_the_facts_that_it_was_given() {
    let answers = ["In Oslo.", "In Oslo [2].", "In Lyon [1]."].map(|it| Scripted::Says(it.into()));
    let settings =
        answers.into_iter().fold(Settings::default().mode(Mode::Disabled), Settings::model);
    let (scene, facts) = with(settings).await;
    say(&facts, &["I live in Lyon."]).await;
    let answer = facts.ask(Request::new("Where do I live?").phrase(true)).await.unwrap();
    assert_eq!(answer.phrased.as_deref(), Some("In Lyon [1]."));
    assert_eq!(scene.reports.stages().len(), 2);
}
