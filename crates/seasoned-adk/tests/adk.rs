//! A real adk agent under adk's own runner. Only the model is scripted.

#![allow(clippy::unwrap_used)]

use std::sync::{Arc, Mutex};

use adk_agent::LlmAgentBuilder;
use adk_core::{
    AdkError, Content, Llm, LlmRequest, LlmResponse, LlmResponseStream, Part, Result, Tool,
    ToolContext,
};
use adk_runner::Runner;
use adk_session::{CreateRequest, GetRequest, InMemorySessionService, SessionService};
use futures::{StreamExt, stream};
use seasoned::{Audience, Experience, Filter, Identity, async_trait, lesson::Status, verify};
use seasoned_adk::{SeasonedAgentBuilder, WithExperience};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, no_module, verified},
};
use serde_json::{Value, json};

const RECOVERY: [&str; 3] = ["pytest", "pip install yaml", "pytest"];
const FAILURE: &str = "the model is down";

/// Runs its commands one a turn, then answers. It keeps the requests that it is sent.
struct Scripted {
    commands: Vec<&'static str>,
    requests: Mutex<Vec<String>>,
    contents: Mutex<Vec<Vec<Value>>>,
}

#[async_trait]
impl Llm for Scripted {
    fn name(&self) -> &str {
        "scripted"
    }

    async fn generate_content(&self, request: LlmRequest, _: bool) -> Result<LlmResponseStream> {
        let mut requests = self.requests.lock().unwrap();
        let part = match self.commands.get(requests.len()) {
            Some(&FAILURE) => return Err(AdkError::model(FAILURE)),
            Some(command) => Part::FunctionCall {
                name: "shell".into(),
                args: json!({"command": command}),
                id: Some(format!("call-{}", requests.len())),
                thought_signature: None,
            },
            None => Part::Text { text: "Done.".into() },
        };
        let from_user = request.contents.iter().filter(|content| content.role == "user");
        requests.push(json!(from_user.collect::<Vec<_>>()).to_string());
        self.contents.lock().unwrap().push(request.contents.iter().map(|it| json!(it)).collect());
        let response = LlmResponse::new(Content { role: "model".into(), parts: vec![part] });
        Ok(Box::pin(stream::iter([Ok(response)])))
    }
}

/// A shell in which `pytest` fails until something is installed.
#[derive(Default)]
struct Shell(Mutex<bool>);

#[async_trait]
impl Tool for Shell {
    fn name(&self) -> &str {
        "shell"
    }

    fn description(&self) -> &str {
        "Runs a command"
    }

    async fn execute(&self, _: Arc<dyn ToolContext>, arguments: Value) -> Result<Value> {
        let mut has_yaml = self.0.lock().unwrap();
        *has_yaml |= arguments["command"] == RECOVERY[1];
        if *has_yaml { Ok("1 passed".into()) } else { Err(AdkError::tool(no_module("yaml"))) }
    }
}

/// What the model was sent in the user's name on each turn, and what the session kept.
struct Seen {
    requests: Vec<String>,
    contents: Vec<Vec<Value>>,
    session: String,
}

async fn invoke(
    experience: &Experience,
    (user, task): (&str, &str),
    commands: &[&'static str],
    configure: impl FnOnce(SeasonedAgentBuilder) -> SeasonedAgentBuilder,
) -> Seen {
    let model = Arc::new(Scripted {
        commands: commands.into(),
        requests: Mutex::default(),
        contents: Mutex::default(),
    });
    let agent = LlmAgentBuilder::new("builder")
        .model(model.clone())
        .tool(Arc::new(Shell::default()))
        .with_experience(experience.verified_by(verify::tool("shell")));
    let sessions = Arc::new(InMemorySessionService::new());
    let (app_name, user_id, session_id) = ("app".to_owned(), user.to_owned(), "one".to_owned());
    let create = CreateRequest {
        app_name: app_name.clone(),
        user_id: user_id.clone(),
        session_id: Some(session_id.clone()),
        state: Default::default(),
    };
    sessions.create(create).await.unwrap();
    let runner = Runner::builder()
        .app_name("app")
        .agent(Arc::new(configure(agent).build().unwrap()))
        .session_service(sessions.clone())
        .build()
        .unwrap();
    runner.run_str(user, "one", Content::new("user").with_text(task)).await.unwrap().count().await;
    experience.flush().await.unwrap();

    let get = GetRequest { app_name, user_id, session_id, num_recent_events: None, after: None };
    let events = sessions.get(get).await.unwrap().events().all();
    let contents: Vec<_> = events.iter().map(|event| &event.llm_response.content).collect();
    let session = json!(contents).to_string();
    Seen {
        requests: model.requests.lock().unwrap().clone(),
        contents: model.contents.lock().unwrap().clone(),
        session,
    }
}

async fn statuses(experience: &Experience) -> Vec<Status> {
    let lessons = experience.lessons(Filter::default().whole_tenant(true)).await.unwrap();
    lessons.iter().map(|it| it.status).collect()
}

#[tokio::test]
async fn a_later_run_is_shown_the_fix_on_every_turn_and_the_session_is_not() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    let first = invoke(&experience, ("u-1", BILLING), &RECOVERY, |it| it).await;
    assert!(!first.requests.concat().contains("HISTORICAL"));

    let later =
        invoke(&experience, ("u-2", "Test the billing service"), &RECOVERY[1..], |it| it).await;
    assert_eq!(later.requests.len(), 3);
    for request in &later.requests {
        assert_eq!(request.matches("→ `pip install yaml`").count(), 1, "{request}");
    }
    assert!(later.session.contains("Test the billing") && !later.session.contains("HISTORICAL"));
    let recalled = experience.recall(BILLING).await.unwrap();
    assert_eq!(recalled.lessons[0].lesson.evidence.supports, 2);
}

#[tokio::test]
async fn a_failed_tool_brings_a_hint_on_the_next_turn() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    let seen = invoke(&experience, ("u-1", "Tidy the imports"), &RECOVERY, |it| it).await;
    let told: Vec<_> = seen.requests.iter().map(|it| it.matches("Fix: ").count()).collect();
    assert_eq!(told, [1, 2, 2, 2], "once in the briefing, and then as a hint");
    for pair in seen.contents.windows(2) {
        assert!(pair[1].starts_with(&pair[0]), "a hint only appends: {pair:#?}");
    }
}

#[tokio::test]
async fn a_run_that_ends_in_an_error_is_quarantined() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    invoke(&experience, ("u-1", BILLING), &[RECOVERY[1], RECOVERY[2], FAILURE], |it| it).await;
    assert_eq!(statuses(&experience).await, [Status::Quarantined]);
}

#[tokio::test]
async fn the_sessions_user_is_the_runs_user() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open_with(Experience::builder().audience(Audience::User)).await;
    invoke(&experience, ("u-1", BILLING), &RECOVERY, |it| it).await;
    for (user, is_shown) in [("u-2", false), ("u-1", true)] {
        let seen = invoke(&experience, (user, BILLING), &[], |it| it).await;
        assert_eq!(seen.requests[0].contains("HISTORICAL"), is_shown, "{user}");
    }
}

#[tokio::test]
async fn a_resolver_chooses_the_tenant_or_no_memory() {
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open().await;
    for user in ["guest", "globex"] {
        let by_user = |agent: SeasonedAgentBuilder| {
            agent.identity(|it| {
                (it.user_id() != "guest").then(|| Identity::new(it.user_id(), "web"))
            })
        };
        invoke(&experience, (user, BILLING), &RECOVERY, by_user).await;
    }
    assert_eq!(experience.admin("tester").tenants().await.unwrap(), ["globex"]);
}
