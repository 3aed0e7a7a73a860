//! What one request says about its run: whose it is, its name, and its environment.

use std::collections::BTreeMap;

use rig_agent::agent::{AgentHook, HookContext, RunStart, RunStartAction, StepEventKind};
use seasoned::{Begin, Identity};

/// Settings for one run. Give them to the request's `add_hook`.
///
/// ```
/// use seasoned::Identity;
/// use seasoned_rig::RunOptions;
///
/// # async fn example(agent: rig_agent::Agent) -> Result<(), Box<dyn std::error::Error>> {
/// let options = RunOptions::new()
///     .identity(Identity::new("acme", "billing").user("u-17"))
///     .run_id("ticket-4812")
///     .environment("python", "3.13");
/// agent.prompt("Make the billing tests pass").add_hook(options).await?;
/// # Ok(()) }
/// ```
///
/// Where several are added, to the agent or the request, a later one's settings win.
#[derive(Clone, Default)]
#[must_use]
pub struct RunOptions {
    identity: Option<Identity>,
    run_id: Option<String>,
    intent: Option<String>,
    environment: BTreeMap<String, String>,
}

impl RunOptions {
    /// Options that change nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whose run this is, in place of the resolver.
    pub fn identity(self, identity: Identity) -> Self {
        Self { identity: Some(identity), ..self }
    }

    /// Names the run within its project, for a later [sign-off](seasoned::Experience::sign_off).
    pub fn run_id(self, run_id: impl Into<String>) -> Self {
        Self { run_id: Some(run_id.into()), ..self }
    }

    /// Gives the task a short label that is safe to show to other users, such as `stuck refund`.
    pub fn intent(self, intent: impl Into<String>) -> Self {
        Self { intent: Some(intent.into()), ..self }
    }

    /// Notes something that holds for this run.
    pub fn environment(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    pub(crate) fn apply(self, begin: Begin) -> Begin {
        let begin = self.identity.into_iter().fold(begin, Begin::identity);
        let begin = self.run_id.into_iter().fold(begin, Begin::run_id);
        let begin = self.intent.into_iter().fold(begin, Begin::intent);
        self.environment.into_iter().fold(begin, |it, (name, value)| it.environment(name, value))
    }
}

// The environment is not sanitized yet, so it must not reach a log.
impl std::fmt::Debug for RunOptions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("RunOptions").field("run_id", &self.run_id).finish_non_exhaustive()
    }
}

impl AgentHook for RunOptions {
    async fn on_run_start(&self, context: &HookContext, _: RunStart<'_>) -> RunStartAction {
        context.scratchpad().update(|all: &mut Vec<Self>| all.push(self.clone()));
        RunStartAction::Continue
    }

    fn observes(&self, kind: StepEventKind) -> bool {
        kind == StepEventKind::RunStart
    }
}
