//! The layers around real services. The agent's model is scripted.

#![allow(clippy::unwrap_used)]

use std::{future, time::Duration};

use seasoned::{Experience, Filter, Run, ToolCall, lesson::Status, verify};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, no_module, verified},
};
use seasoned_tower::{ExperienceLayer, ReportLayer};
use tower::{ServiceBuilder, ServiceExt};

/// Runs a command in which `pytest` fails, and tells whether it worked.
async fn shell(run: &Run, command: &str, has_yaml: bool) -> bool {
    let describe = |command: &String, result: &Result<(), String>| match result {
        Ok(()) => ToolCall::shell(command).exit_code(0),
        Err(error) => ToolCall::shell(command).exit_code(1).output(error),
    };
    let execute = move |command: String| {
        future::ready(if command == "pytest" && !has_yaml {
            Err(no_module("yaml"))
        } else {
            Ok(())
        })
    };
    let tool = ServiceBuilder::new().layer(ReportLayer::new(describe)).service_fn(execute);
    tool.oneshot((run.clone(), command.to_owned())).await.is_ok()
}

fn layer(experience: &Experience) -> ExperienceLayer {
    ExperienceLayer::new(experience.verified_by(verify::tool("shell")))
}

async fn statuses(experience: &Experience) -> Vec<Status> {
    experience.flush().await.unwrap();
    experience.lessons(Filter::default()).await.unwrap().iter().map(|it| it.status).collect()
}

#[tokio::test]
async fn the_second_request_is_shown_what_the_first_learned() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    let failed_calls = async |(run, _): (Run, String)| {
        let knows = run.context().concat().contains("pip install yaml");
        let failed = !knows && !shell(&run, "pytest", false).await;
        shell(&run, "pip install yaml", false).await;
        shell(&run, "pytest", true).await;
        Ok::<_, String>(usize::from(failed))
    };
    let agent = ServiceBuilder::new().layer(layer(&experience)).service_fn(failed_calls);
    assert_eq!(agent.clone().oneshot(BILLING.to_owned()).await, Ok(1));
    assert_eq!(agent.oneshot("Test the billing service".to_owned()).await, Ok(0));
}

#[tokio::test]
async fn a_failed_call_adds_a_hint_to_the_context() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    let contexts = async |(run, _): (Run, String)| {
        let before = run.context();
        shell(&run, "pytest", false).await;
        Ok::<_, String>((before, run.context()))
    };
    let agent = ServiceBuilder::new().layer(layer(&experience)).service_fn(contexts);
    let (before, after) = agent.oneshot("Tidy the imports".to_owned()).await.unwrap();
    assert_eq!((before.len(), after.len()), (1, 2), "the briefing, and then a hint");
    assert!(after[1].contains("pip install yaml"), "{after:?}");
}

#[tokio::test]
async fn an_error_or_a_timeout_quarantines_the_run() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    let (called, mut calls) = tokio::sync::mpsc::unbounded_channel();
    let gives_up = move |(run, task): (Run, String)| {
        let called = called.clone();
        async move {
            shell(&run, "pytest", true).await;
            if task == BILLING {
                called.send(()).unwrap();
                tokio::time::sleep(Duration::MAX).await;
            }
            Err::<(), _>("the model is down")
        }
    };
    let agent = ServiceBuilder::new().layer(layer(&experience)).service_fn(gives_up);
    assert_eq!(agent.clone().oneshot("Ship it".to_owned()).await, Err("the model is down"));
    tokio::select! {
        _ = agent.oneshot(BILLING.to_owned()) => panic!("it never answers"),
        _ = calls.recv() => {}
    }
    assert_eq!(statuses(&experience).await, [Status::Quarantined; 2]);
}
