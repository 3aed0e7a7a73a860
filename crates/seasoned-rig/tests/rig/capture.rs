//! What is captured of tool calls: parallel, invalid, declined and rewritten ones.

use std::sync::{Arc, Mutex};

use rig_agent::{
    agent::{
        AgentHook, DispatchAction, DispatchEvent, HookContext, InvalidToolCallAction,
        InvalidToolCallContext, ModelTurnAction, ModelTurnFinished, OutcomeAction, OutcomeEvent,
    },
    tool::{Tool, ToolContext, ToolExecutionError},
};
use scripted_model::Reply;
use seasoned::{Experience, ToolCall, classify::Ending, lesson::Status, verify};
use seasoned_rig::WithExperience;
use serde_json::{Value, json};

use crate::scene::*;

/// The calls that reach the engine with no error, as a classifier sees them.
async fn watched(scene: &mut Scene) -> Arc<Mutex<Vec<ToolCall>>> {
    let calls = Arc::<Mutex<Vec<ToolCall>>>::default();
    let log = Arc::clone(&calls);
    let settings = Experience::builder().store_deadline(PATIENCE).recall_deadline(PATIENCE);
    let settings = settings.classifier(move |call: &ToolCall| -> Option<Ending> {
        log.lock().unwrap().push(call.clone());
        None
    });
    scene.experience = settings.open(scene.folder.path().join("lessons.db")).await.unwrap();
    calls
}

/// A learner whose verifier passes, and keeps the last call of `tool`.
fn last_call(
    scene: &Scene,
    tool: &'static str,
) -> (seasoned::Learner, Arc<Mutex<Option<ToolCall>>>) {
    let last = Arc::<Mutex<Option<ToolCall>>>::default();
    let slot = Arc::clone(&last);
    let keep = verify::from_fn("kept", move |run| {
        *slot.lock().unwrap() = run.last_call(tool).cloned();
        std::future::ready(true)
    });
    (scene.experience.verified_by(keep), last)
}

#[tokio::test]
async fn parallel_calls_are_each_captured_with_times_that_overlap() {
    // Neither ends until the other has opened the pipe, so they must run together.
    let both = ["echo ping > pipe", "cat pipe"];
    for mode in MODES {
        let mut scene =
            Scene::new(turns([Reply::shell(&["mkfifo pipe"]), Reply::shell(&both)])).await;
        let calls = watched(&mut scene).await;
        mode.run(scene.agent().prompt(TASK).tool_concurrency(2)).await.unwrap();

        let calls = calls.lock().unwrap();
        let [_, first, second] = &calls[..] else { panic!("{} calls", calls.len()) };
        let reader = [first, second].into_iter().find(|it| it.arguments["command"] == both[1]);
        assert!(reader.unwrap().output.as_ref().unwrap().contains("ping"));
        let [first, second] = [first, second].map(|call| {
            let start = call.started_at.unwrap().as_microsecond();
            start..start + (call.duration_ms.unwrap() * 1e3) as i64
        });
        assert!(
            first.start < second.end && second.start < first.end && first.end <= second.end + 1
        );
    }
}

struct Deploy;

impl Tool for Deploy {
    const NAME: &str = "deploy";
    type Args = Value;
    type Output = String;
    type Error = ToolExecutionError;

    fn description(&self) -> String {
        "Deploys".into()
    }

    fn parameters(&self) -> Value {
        json!({ "type": "object" })
    }

    async fn call(&self, _: &mut ToolContext, arguments: Value) -> Result<String, Self::Error> {
        Err(if arguments["stage"] == "production" {
            ToolExecutionError::refused("error: not on a Friday")
        } else {
            let cause = std::io::Error::other("error: the ledger host is unreachable");
            ToolExecutionError::from_error(cause)
        })
    }
}

#[tokio::test]
async fn an_error_that_rig_hides_from_the_model_is_not_captured() {
    for mode in MODES {
        let scene = Scene::new(turns([Reply::call("deploy", "{}")])).await;
        let (learner, last) = last_call(&scene, "deploy");
        let agent = scene.builder().tool(Deploy).with_experience(learner).build();
        mode.run(agent.prompt("Deploy the site")).await.unwrap();

        let seen = scene.model.take_requests()[1].text("tool");
        assert!(!seen.contains("ledger"), "{seen}");
        assert_eq!(last.lock().unwrap().take().unwrap().error, Some(seen));
        assert!(!json!(scene.only_lesson().await).to_string().contains("ledger"));
    }
}

struct Withhold;

impl AgentHook for Withhold {
    async fn on_outcome(&self, _: &HookContext, event: OutcomeEvent<'_>) -> OutcomeAction {
        OutcomeAction::rewrite_tool_result(&event, "Exit code 2\nerror: details withheld")
    }
}

#[tokio::test]
async fn what_a_later_hook_withholds_from_the_model_is_not_captured() {
    let scene = Scene::new(turns([Reply::shell(&[TEST])])).await;
    scene.agent().prompt(TASK).add_hook(Withhold).await.unwrap();
    let lesson = scene.only_lesson().await;
    assert_eq!(lesson.fixes[0].symptom.line.as_deref(), Some("error: details withheld"));
}

struct Correct;

impl AgentHook for Correct {
    async fn on_invalid_tool_call(
        &self,
        _: &HookContext,
        _: &InvalidToolCallContext,
    ) -> Option<InvalidToolCallAction> {
        Some(InvalidToolCallAction::retry("error: no such tool"))
    }
}

#[tokio::test]
async fn a_call_of_an_unknown_tool_is_captured_with_the_feedback_and_its_peer_is_not() {
    let calls = [("shell", r#"{"command":"ls"}"#), ("pytest", "{}")];
    let calls = Reply::Calls(calls.map(|(tool, text)| (tool.into(), text.into())).into());
    for mode in MODES {
        let scene = Scene::new(turns([calls.clone()])).await;
        let check = verify::from_fn("calls", |run| async move {
            let error = run.last_call("pytest").and_then(|call| call.error.as_deref());
            error == Some("error: no such tool") && run.last_call("shell").is_none()
        });
        // The hook that answers comes first, so rig tells no other of the invalid call.
        let agent = scene.builder().add_hook(Correct);
        let agent = agent.with_experience(scene.experience.verified_by(check)).build();
        mode.run(agent.prompt(TASK).max_invalid_tool_call_retries(1)).await.unwrap();
        assert_eq!(scene.only_lesson().await.status, Status::Validated, "{mode:?}");
    }
}

#[tokio::test]
async fn an_unknown_tool_that_ends_the_run_is_named_in_the_quarantined_lesson() {
    for mode in MODES {
        let scene = Scene::new(turns([Reply::call("pytest", "{}")])).await;
        mode.run(scene.agent().prompt(TASK)).await.unwrap_err();
        let lesson = scene.only_lesson().await;
        assert_eq!(lesson.status, Status::Quarantined);
        assert_eq!(lesson.fixes[0].action.tool.as_str(), "pytest");
    }
}

#[tokio::test]
async fn malformed_arguments_are_a_failed_call_that_keeps_none_of_their_text() {
    for mode in MODES {
        let scene = Scene::new(turns([Reply::call("deploy", "[\"plum orchard\"]")])).await;
        let (learner, last) = last_call(&scene, "deploy");
        let agent = scene.builder().tool(Deploy).with_experience(learner).build();
        mode.run(agent.prompt("Deploy the site")).await.unwrap();
        assert!(scene.model.take_requests()[1].text("tool").contains("plum"));
        let error = last.lock().unwrap().take().unwrap().error.unwrap();
        assert!(error.contains("not a JSON object") && !error.contains("plum"), "{error}");
    }
}

struct Forbid;

impl AgentHook for Forbid {
    async fn on_dispatch(&self, _: &HookContext, event: DispatchEvent<'_>) -> DispatchAction {
        match event.tool_args() {
            Some(arguments) if arguments.contains("touch") => {
                DispatchAction::skip("error: not now")
            }
            _ => DispatchAction::Proceed,
        }
    }
}

#[tokio::test]
async fn a_call_that_a_hook_declines_is_neither_a_fault_nor_a_remedy() {
    let commands = [TEST, "touch billing.conf", REMEDY, TEST];
    let scene = Scene::new(turns(commands.map(|command| Reply::shell(&[command])))).await;
    scene.agent().prompt(TASK).add_hook(Forbid).await.unwrap();
    let lesson = scene.only_lesson().await;
    assert_eq!(remedies(&lesson), [REMEDY]);
    assert!(!json!(lesson).to_string().contains("touch"));
}

#[tokio::test]
async fn a_call_that_its_tool_refuses_is_not_a_fault() {
    let scene = Scene::new(turns([Reply::call("deploy", json!({ "stage": "production" }))])).await;
    let agent = scene.builder().tool(Deploy).with_experience(scene.learner()).build();
    agent.prompt("Deploy the site").await.unwrap();
    assert!(scene.model.take_requests()[1].text("tool").contains("Friday"));
    assert!(scene.only_lesson().await.fixes.is_empty());
}

struct RepeatSecondTurn;

impl AgentHook for RepeatSecondTurn {
    async fn on_model_turn_finished(
        &self,
        _: &HookContext,
        event: ModelTurnFinished<'_>,
    ) -> ModelTurnAction {
        if event.turn == 2 { ModelTurnAction::repeat() } else { ModelTurnAction::Continue }
    }
}

#[tokio::test]
async fn a_repeated_turn_does_not_report_its_calls_again() {
    let mut scene = Scene::new(turns([Reply::shell(&[REMEDY])])).await;
    let calls = watched(&mut scene).await;
    scene.agent().prompt(TASK).add_hook(RepeatSecondTurn).await.unwrap();
    assert_eq!(scene.model.take_requests().len(), 3);
    assert_eq!(calls.lock().unwrap().len(), 1);
}
