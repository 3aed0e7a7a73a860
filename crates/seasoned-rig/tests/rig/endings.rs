//! How runs end: verified, failed, cancelled, dropped, or with a store that is down.

use std::sync::{Arc, Mutex};

use rig_agent::agent::{AgentHook, CompletionCallAction, CompletionCallEvent, HookContext};
use scripted_model::Reply;
use seasoned::{Experience, Stage, lesson::Status, verify};
use seasoned_rig::WithExperience;
use tokio::sync::Notify;

use crate::scene::*;

/// The workspace would pass its check, and no check was made.
async fn assert_quarantined_unverified(scene: &Scene) {
    let lesson = scene.only_lesson().await;
    let results: Vec<_> = lesson.checks.iter().map(|check| check.passed).collect();
    assert_eq!((lesson.status, results), (Status::Quarantined, vec![None]));
    assert_eq!(remedies(&lesson), [REMEDY]);
}

#[tokio::test]
async fn the_verifier_gets_the_final_answer() {
    for mode in MODES {
        let scene = Scene::new(recovering()).await;
        let check =
            verify::from_fn("answer", |run| async move { run.answer.as_deref() == Some(ANSWER) });
        let agent = scene.builder().with_experience(scene.experience.verified_by(check)).build();
        mode.run(agent.prompt(TASK)).await.unwrap();
        assert_eq!(scene.only_lesson().await.status, Status::Validated);
    }
}

#[tokio::test]
async fn a_model_that_only_claims_success_teaches_nothing() {
    let scene = Scene::new(turns([Reply::shell(&[TEST])])).await;
    assert_eq!(Mode::Plain.run(scene.agent().prompt(TASK)).await.unwrap(), ANSWER);
    let lesson = scene.only_lesson().await;
    assert_eq!((lesson.status, lesson.checks[0].passed), (Status::Quarantined, Some(false)));
    scene.agent().prompt(TASK).await.unwrap();
    assert_eq!(fences(&scene.model.take_requests()), [0; 4]);
}

#[tokio::test]
async fn a_run_that_ends_in_a_provider_error_is_quarantined() {
    for mode in MODES {
        let script = [Reply::shell(&[TEST]), Reply::shell(&[REMEDY, TEST]), Reply::Outage];
        let scene = Scene::new(turns(script)).await;
        mode.run(scene.agent().prompt(TASK)).await.unwrap_err();
        assert_quarantined_unverified(&scene).await;
    }
}

#[tokio::test]
async fn a_run_out_of_turns_is_quarantined_with_its_last_calls() {
    for mode in MODES {
        let scene = Scene::new(recovering()).await;
        mode.run(scene.agent().prompt(TASK).max_turns(3)).await.unwrap_err();
        assert_quarantined_unverified(&scene).await;
    }
}

/// Before the turn that would give the answer, stops the run, or else tells of it and hangs.
struct Interrupt(Option<Arc<Notify>>);

impl AgentHook for Interrupt {
    async fn on_completion_call(
        &self,
        _: &HookContext,
        event: CompletionCallEvent<'_>,
    ) -> CompletionCallAction {
        match &self.0 {
            _ if event.turn < 4 => CompletionCallAction::Continue,
            None => CompletionCallAction::stop("cancelled"),
            Some(reached) => {
                reached.notify_one();
                std::future::pending().await
            }
        }
    }
}

#[tokio::test]
async fn a_cancelled_run_is_quarantined() {
    for mode in MODES {
        let scene = Scene::new(recovering()).await;
        let agent = scene.builder().add_hook(Interrupt(None)).with_experience(scene.learner());
        mode.run(agent.build().prompt(TASK)).await.unwrap_err();
        assert_quarantined_unverified(&scene).await;
    }
}

#[tokio::test]
async fn a_dropped_future_or_stream_is_quarantined() {
    for mode in MODES {
        let (scene, reached) = (Scene::new(recovering()).await, Arc::new(Notify::new()));
        let agent = scene.agent();
        tokio::select! {
            ended = mode.run(agent.prompt(TASK).add_hook(Interrupt(Some(reached.clone())))) => {
                panic!("it ended: {ended:?}")
            }
            () = reached.notified() => {}
        }
        scene.experience.flush().await.unwrap();
        assert_quarantined_unverified(&scene).await;
    }
}

#[tokio::test]
async fn a_store_that_cannot_be_opened_is_reported_and_the_agent_answers() {
    for mode in MODES {
        let mut scene = Scene::new(recovering()).await;
        let stages = Arc::<Mutex<Vec<Stage>>>::default();
        let log = Arc::clone(&stages);
        scene.experience = Experience::builder()
            .on_degradation(move |degradation| log.lock().unwrap().push(degradation.stage))
            .open_lazily(scene.workspace().join("test.sh/lessons.db"));
        assert_eq!(mode.run(scene.agent().prompt(TASK)).await.unwrap(), ANSWER);
        assert_eq!(fences(&scene.model.take_requests()), [0; 4]);
        assert_eq!(stages.lock().unwrap().first(), Some(&Stage::Recall));
    }
}

#[tokio::test]
async fn a_store_that_never_answers_does_not_hold_the_agent() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://agent@{}/lessons?tenant=acme", silent.local_addr().unwrap());
    let mut scene = Scene::new(recovering()).await;
    scene.experience = Experience::builder().open_lazily(url.as_str());
    let answer = tokio::time::timeout(PATIENCE, Mode::Plain.run(scene.agent().prompt(TASK))).await;
    assert_eq!(answer.unwrap().unwrap(), ANSWER);
}
