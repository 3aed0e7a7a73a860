//! An [`Experience`] paired with a verifier, and the beginning of a run.

use std::{
    collections::BTreeMap,
    fmt,
    future::IntoFuture,
    sync::{Arc, Mutex, OnceLock},
};

use futures::future::BoxFuture;
use seasoned_core::{learn::chat::Chat, model::identity::Identity, recall::answer::Shown};

use crate::{EarlierTurn, Experience, Location, Run, Tool, ToolCall, verify::Verifier};

/// What `.with_experience(..)` takes: a store, and the check that decides what it learns.
///
/// Make one with [`Experience::verified_by`]. A bare verifier also converts into one, on the
/// default SQLite store, in a project named after the program, for one user.
#[derive(Clone)]
pub struct Learner {
    pub(crate) experience: Experience,
    pub(crate) verifier: Arc<dyn Verifier>,
}

impl Learner {
    pub(crate) fn new(experience: Experience, verifier: Arc<dyn Verifier>) -> Self {
        Self { experience, verifier }
    }

    /// Begins a run of `task`. Awaiting it recalls the block, within the recall deadline.
    pub fn begin(&self, task: impl Into<String>) -> Begin {
        Begin {
            learner: self.clone(),
            task: task.into(),
            run_id: None,
            environment: BTreeMap::new(),
            intent: None,
            tools: Vec::new(),
            earlier: Vec::new(),
            conversation: Conversation::default(),
        }
    }

    /// The store behind it, such as to [`flush`](Experience::flush).
    pub fn experience(&self) -> &Experience {
        &self.experience
    }
}

impl<V: Verifier + 'static> From<V> for Learner {
    fn from(verifier: V) -> Self {
        static DEFAULT: OnceLock<Experience> = OnceLock::new();
        DEFAULT.get_or_init(default_experience).verified_by(verifier)
    }
}

fn default_experience() -> Experience {
    let program = std::env::current_exe().ok();
    let project =
        program.as_deref().and_then(|path| path.file_stem()?.to_str()).unwrap_or("default");
    tracing::warn!(
        project,
        "using the default store for a single user: to serve several, open an Experience with a resolver"
    );
    Experience::builder().identity(Identity::new("local", project)).open_lazily(Location::default())
}

impl fmt::Debug for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner").field("experience", &self.experience).finish_non_exhaustive()
    }
}

/// A run about to begin. Await it.
#[must_use = "a run begins when this is awaited"]
pub struct Begin {
    pub(crate) learner: Learner,
    pub(crate) task: String,
    pub(crate) run_id: Option<String>,
    pub(crate) environment: BTreeMap<String, String>,
    pub(crate) intent: Option<String>,
    pub(crate) tools: Vec<Tool>,
    pub(crate) earlier: Vec<EarlierTurn>,
    pub(crate) conversation: Conversation,
}

impl Begin {
    /// Says whose run this is, in place of the resolver.
    pub fn identity(mut self, identity: Identity) -> Self {
        self.learner.experience = self.learner.experience.acting_as(identity);
        self
    }

    /// Says which user's run this is, within the tenant and project that it has.
    pub fn user(mut self, user: impl Into<String>) -> Self {
        let (user, resolver) = (user.into(), &mut self.learner.experience.resolver);
        if let Some(without) = resolver.take() {
            *resolver = Some(Arc::new(move || Some(without()?.user(&user))));
        }
        self
    }

    /// Names the run within its project, for a later sign-off. The default is a random UUID.
    pub fn run_id(self, run_id: impl Into<String>) -> Self {
        Self { run_id: Some(run_id.into()), ..self }
    }

    /// Notes something that holds for this run.
    pub fn environment(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    /// Gives the task a short label that is safe to show to other users, such as `stuck refund`.
    pub fn intent(self, intent: impl Into<String>) -> Self {
        Self { intent: Some(intent.into()), ..self }
    }

    /// Gives the definitions of the agent's tools, which say what values may be kept.
    pub fn tools(mut self, tools: impl IntoIterator<Item = Tool>) -> Self {
        self.tools.extend(tools);
        self
    }

    /// Tells of an earlier turn of the same chat: what the user said, and the calls that followed.
    /// Give the turns in order. A [`Conversation`] keeps them by itself.
    ///
    /// A task such as "yes please" then stands for the last request, and a failure of an earlier turn
    /// can be overcome in this one.
    pub fn after(mut self, message: impl Into<String>, calls: Vec<ToolCall>) -> Self {
        self.earlier.push(EarlierTurn::new(message, calls));
        self
    }

    /// Makes the run a turn of `conversation`, and leaves out what its earlier runs were shown.
    pub fn within(self, conversation: &Conversation) -> Self {
        Self { conversation: conversation.clone(), ..self }
    }
}

impl IntoFuture for Begin {
    type Output = Run;
    type IntoFuture = BoxFuture<'static, Run>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(Run::begin(self))
    }
}

/// What a chat has been shown, for a loop that keeps blocks in the model's context across runs.
///
/// Nothing is repeated, and a lesson still counts for each later run that it matches. A reply such
/// as "yes please" stands for its last request, and a failure can be overcome in a later run.
#[derive(Debug, Clone, Default)]
pub struct Conversation {
    pub(crate) shown: Arc<Mutex<Shown>>,
    pub(crate) chat: Arc<Mutex<Chat>>,
}
