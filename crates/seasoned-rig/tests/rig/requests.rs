//! What belongs to one request: its identity, run id, environment and calls.

use std::sync::Arc;

use rig_agent::agent::{AgentHook, CompletionCallAction, CompletionCallEvent, HookContext};
use scripted_model::Reply;
use seasoned::{Experience, Identity, lesson::Status, verify};
use seasoned_rig::{RunOptions, WithExperience};
use tokio::sync::Barrier;

use crate::scene::*;

fn as_tenant(tenant: &str) -> RunOptions {
    RunOptions::new().identity(Identity::new(tenant, "billing"))
}

#[tokio::test]
async fn one_agent_shows_each_tenant_only_its_own_lessons() {
    for mode in MODES {
        let scene = Scene::new(recovering()).await;
        let agent = scene.agent();
        for (tenant, expected) in [("acme", 0), ("globex", 0), ("acme", 1)] {
            scene.start_afresh();
            mode.run(agent.prompt(TASK).add_hook(as_tenant(tenant))).await.unwrap();
            assert_eq!(fences(&scene.model.take_requests()), [expected; 4], "{tenant}");
        }
    }
}

#[tokio::test]
async fn a_request_with_no_identity_has_no_memory() {
    let mut scene = Scene::seasoned().await;
    let (known, path) = (scene.experience.clone(), scene.folder.path().join("lessons.db"));
    scene.experience = Experience::builder().resolver(|| None).open(path).await.unwrap();
    assert_eq!(Mode::Plain.run(scene.agent().prompt(TASK)).await.unwrap(), ANSWER);
    assert_eq!(fences(&scene.model.take_requests()), [0; 4]);
    scene.experience = known;
    assert_eq!(scene.only_lesson().await.occurrences, 1);
}

#[tokio::test]
async fn a_named_run_is_signed_off_later_and_keeps_its_environment() {
    let scene = Scene::new(recovering()).await;
    let agent = scene
        .builder()
        .add_hook(RunOptions::new().environment("region", "eu").environment("python", "3.9"))
        .with_experience(scene.experience.verified_by(verify::sign_off("review")))
        .build();
    let options = RunOptions::new().run_id("ticket-7").environment("python", "3.13");
    agent.prompt(TASK).add_hook(options).await.unwrap();
    let lesson = scene.only_lesson().await;
    assert_eq!(lesson.status, Status::Quarantined);
    let kept = serde_json::json!(lesson.preconditions);
    assert_eq!([&kept["python"][0], &kept["region"][0]], ["3.13", "eu"]);
    scene.experience.sign_off("ticket-7", "review", true, "ci").await.unwrap();
    scene.start_afresh();
    agent.prompt(REWORDED).await.unwrap();
    let shown = scene.model.take_requests()[0].text("user");
    assert!(shown.contains("\nFix: "), "{shown}");
}

/// Keeps concurrent runs in step, so that their events interleave.
#[derive(Clone)]
struct InStep(Arc<Barrier>);

impl AgentHook for InStep {
    async fn on_completion_call(
        &self,
        _: &HookContext,
        _: CompletionCallEvent<'_>,
    ) -> CompletionCallAction {
        self.0.wait().await;
        CompletionCallAction::Continue
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_prompts_on_one_agent_do_not_mix() {
    const NAMES: [&str; 4] = ["apples", "bricks", "cables", "drums"];
    let scene = Scene::new(|request| {
        let text = request.text("user");
        let name = text.rsplit(' ').next().unwrap();
        let (count, make) = (format!("sh {name}.sh"), format!("cp /dev/null {name}.sh"));
        turns([&count, &make, &count].map(|command| Reply::shell(&[command])))(request)
    })
    .await;
    let agent = scene
        .builder()
        .with_experience(scene.experience.verified_by(verify::tool("shell")))
        .add_hook(InStep(Arc::new(Barrier::new(NAMES.len()))))
        .build();
    let runs = NAMES.into_iter().zip(MODES.into_iter().cycle()).map(|(name, mode)| {
        tokio::spawn(mode.run(agent.prompt(format!("Count {name}")).add_hook(as_tenant(name))))
    });
    for answer in futures::future::join_all(runs).await {
        assert_eq!(answer.unwrap().unwrap(), ANSWER);
    }
    for name in NAMES {
        let store = scene.experience.acting_as(Identity::new(name, "billing"));
        let [lesson] = store.lessons(Default::default()).await.unwrap().try_into().unwrap();
        assert_eq!(lesson.task.as_str(), format!("Count {name}"));
        assert_eq!(remedies(&lesson), [format!("cp /dev/null {name}.sh")]);
    }
}
