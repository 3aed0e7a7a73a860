//! What the tests share: a store, a workspace, a real shell and a scripted model.

use std::{fs, path::PathBuf, process::Command, time::Duration};

use futures::StreamExt;
use rig_agent::{
    Agent, AgentBuilder, AgentRunner,
    agent::{MultiTurnStreamItem, WithBuilderTools},
    completion::PromptError,
    tool::{Tool, ToolContext},
};
use rig_core::providers::openai::OpenAIConfig;
use scripted_model::{Reply, Request, ScriptedModel};
use seasoned::{Experience, Filter, Learner, lesson::Lesson, verify};
use seasoned_rig::WithExperience;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const TASK: &str = "Run the billing service's tests";
pub const REWORDED: &str = "Test the billing service";
pub const TEST: &str = "sh test.sh";
pub const REMEDY: &str = "cp billing.example.conf billing.conf";
pub const ANSWER: &str = "The tests pass now.";
pub const FENCE: &str = "=== BEGIN HISTORICAL REFERENCE";
/// Only a bound against hanging.
pub const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mode {
    Plain,
    Streamed,
}

pub const MODES: [Mode; 2] = [Mode::Plain, Mode::Streamed];

impl Mode {
    pub async fn run(self, request: AgentRunner) -> Result<String, PromptError> {
        if self == Self::Plain {
            return Ok(request.await?.output().to_string());
        }
        let mut stream = request.stream();
        loop {
            // Like many callers, it reads no further than the answer.
            if let MultiTurnStreamItem::FinalResponse(response) = stream.next().await.unwrap()? {
                return Ok(response.output().to_string());
            }
        }
    }
}

pub struct Scene {
    pub model: ScriptedModel,
    pub experience: Experience,
    pub folder: TempDir,
}

impl Scene {
    pub async fn new(script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Experience::builder().recall_deadline(PATIENCE).store_deadline(PATIENCE);
        let experience = settings.open(folder.path().join("lessons.db")).await.unwrap();
        let scene = Self { model: ScriptedModel::start(script).await.unwrap(), experience, folder };
        scene.start_afresh();
        scene
    }

    /// A scene in which `TASK` has failed, been put right with `REMEDY` and been verified.
    pub async fn seasoned() -> Self {
        let scene = Self::new(recovering()).await;
        scene.agent().prompt(TASK).await.unwrap();
        scene.start_afresh();
        scene
    }

    /// A new checkout, in which the test fails, and no requests yet.
    pub fn start_afresh(&self) {
        let _ = fs::remove_dir_all(self.workspace());
        fs::create_dir(self.workspace()).unwrap();
        fs::write(self.workspace().join("billing.example.conf"), "currency=EUR\n").unwrap();
        fs::write(self.workspace().join("test.sh"), "grep -q currency billing.conf\n").unwrap();
        self.model.take_requests();
    }

    pub fn workspace(&self) -> PathBuf {
        self.folder.path().join("workspace")
    }

    pub fn tests(&self) -> verify::Command {
        verify::command(TEST).named("tests").dir(self.workspace())
    }

    pub fn learner(&self) -> Learner {
        self.experience.verified_by(self.tests())
    }

    pub fn without_tools(&self) -> AgentBuilder {
        let client = OpenAIConfig::new("unused").with_base_url(self.model.url()).client();
        AgentBuilder::new(client.chat("scripted")).preamble("Be brief.").default_max_turns(10)
    }

    pub fn builder(&self) -> AgentBuilder<WithBuilderTools> {
        self.without_tools().tool(Shell(self.workspace()))
    }

    pub fn agent(&self) -> Agent {
        self.builder().with_experience(self.learner()).build()
    }

    pub async fn lessons(&self) -> Vec<Lesson> {
        self.experience.lessons(Filter::default().whole_tenant(true)).await.unwrap()
    }

    pub async fn only_lesson(&self) -> Lesson {
        let [lesson] = self.lessons().await.try_into().unwrap();
        lesson
    }
}

/// A model that gives these replies in turn, and then `ANSWER`.
pub fn turns(replies: impl Into<Vec<Reply>>) -> impl Fn(&Request) -> Reply + Send + Sync + 'static {
    let replies = replies.into();
    move |request| replies.get(request.turns()).cloned().unwrap_or(Reply::answer(ANSWER))
}

/// A model that meets the failure and overcomes it, whatever it is shown.
pub fn recovering() -> impl Fn(&Request) -> Reply + Send + Sync + 'static {
    turns([TEST, REMEDY, TEST].map(|command| Reply::shell(&[command])))
}

/// How many blocks and hints each request held, all of them in the user's messages.
pub fn fences(requests: &[Request]) -> Vec<usize> {
    let count = |request: &Request| {
        let elsewhere =
            |it: &&scripted_model::Message| it.role != "user" && it.text.contains(FENCE);
        assert_eq!(request.messages.iter().find(elsewhere), None);
        request.text("user").matches(FENCE).count()
    };
    requests.iter().map(count).collect()
}

pub fn remedies(lesson: &Lesson) -> Vec<&str> {
    lesson.fixes.iter().flat_map(|fix| &fix.remedy).map(|step| step.text.as_str()).collect()
}

pub struct Shell(pub PathBuf);

impl Tool for Shell {
    const NAME: &str = "shell";
    type Args = Value;
    type Output = Value;
    type Error = std::io::Error;

    fn description(&self) -> String {
        "Runs a command".into()
    }

    fn parameters(&self) -> Value {
        json!({ "type": "object", "properties": { "command": { "type": "string" } } })
    }

    async fn call(&self, _: &mut ToolContext, arguments: Value) -> std::io::Result<Value> {
        let mut shell = Command::new("sh");
        shell.args(["-c", arguments["command"].as_str().unwrap()]).current_dir(&self.0);
        let done = tokio::task::spawn_blocking(move || shell.env("LC_ALL", "C").output()).await??;
        let [stdout, stderr] = [&done.stdout, &done.stderr].map(|it| String::from_utf8_lossy(it));
        Ok(json!({ "exit_code": done.status.code(), "stdout": stdout, "stderr": stderr }))
    }
}
