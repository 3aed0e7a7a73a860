//! The settings of an [`Experience`].

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use jiff::Timestamp;
use seasoned_core::{
    capture::{call::Tables, classify::Classifier},
    model::{
        delivery::Holdout,
        identity::{Audience, Identity},
    },
    recall::block::BlockOptions,
};
use seasoned_sanitize::{Rule, Sanitizer};
use seasoned_store::KeyProvider;
use secrecy::SecretString;

use crate::{
    Config, Degradation, Error, ErrorShape, Experience, Location, Role, Tool,
    chat::Reflector,
    embed::{Embedder, Mode},
};

pub(crate) type Resolver = Arc<dyn Fn() -> Option<Identity> + Send + Sync>;
type Callback = Arc<dyn Fn(&Degradation) + Send + Sync>;

/// Sets up an [`Experience`]. Every setting has a default that works.
///
/// ```
/// use seasoned::{Experience, Identity, Rule};
///
/// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("lessons.db");
/// let experience = Experience::builder()
///     .identity(Identity::new("acme", "billing"))
///     .rule(Rule::new("customer", r"CUST-\d{6}")?)
///     .keep_arguments(["query"])
///     .on_degradation(|degradation| eprintln!("{degradation}"))
///     .open(path)
///     .await?;
/// # Ok(()) }
/// ```
#[must_use]
#[derive(Clone)]
pub struct Builder {
    pub(crate) resolver: Option<Resolver>,
    pub(crate) config: Option<Config>,
    pub(crate) audience: Option<Audience>,
    pub(crate) sanitizer: Sanitizer,
    pub(crate) tables: Tables,
    pub(crate) environment: BTreeMap<String, String>,
    pub(crate) block: BlockOptions,
    pub(crate) holdout: Holdout,
    #[cfg(feature = "facts")]
    pub(crate) facts: Option<crate::facts::Settings>,
    pub(crate) embedder: Option<Arc<dyn Embedder>>,
    pub(crate) embed_mode: Mode,
    pub(crate) min_similarity: Option<f64>,
    pub(crate) reflector: Option<Arc<dyn Reflector>>,
    pub(crate) reflector_deadline: Duration,
    pub(crate) recall_deadline: Duration,
    pub(crate) store_deadline: Duration,
    pub(crate) on_degradation: Option<Callback>,
    pub(crate) keys: Option<Arc<dyn KeyProvider>>,
    pub(crate) replica: Option<Location>,
    pub(crate) clock: Arc<dyn Fn() -> Timestamp + Send + Sync>,
}

impl Builder {
    pub(crate) fn new() -> Self {
        Self {
            resolver: None,
            config: None,
            audience: None,
            sanitizer: Sanitizer::default(),
            tables: Tables::default(),
            environment: [("os".into(), std::env::consts::OS.into())].into(),
            block: BlockOptions::default(),
            holdout: Holdout::default(),
            #[cfg(feature = "facts")]
            facts: None,
            embedder: None,
            embed_mode: Mode::default(),
            min_similarity: None,
            reflector: None,
            // Shorter than an endpoint's own 30 s timeout, so that we can tell a timeout from other errors.
            reflector_deadline: Duration::from_secs(25),
            recall_deadline: Duration::from_millis(500),
            store_deadline: Duration::from_secs(5),
            on_degradation: None,
            keys: None,
            replica: None,
            clock: Arc::new(Timestamp::now),
        }
    }

    /// Adds the settings of a configuration file, in place of the one that `SEASONED_CONFIG` names.
    /// Where a method here sets the same thing, the method wins.
    pub fn config(self, config: Config) -> Self {
        Self { config: Some(config), ..self }
    }

    /// Gives every run the same identity. The default is the [`Location::identity`].
    pub fn identity(self, identity: Identity) -> Self {
        self.resolver(move || Some(identity.clone()))
    }

    /// Asks `resolver`, on the caller's task, as each run begins. `None` means no memory.
    pub fn resolver(self, resolver: impl Fn() -> Option<Identity> + Send + Sync + 'static) -> Self {
        Self { resolver: Some(Arc::new(resolver)), ..self }
    }

    /// Sets who is shown the lessons that runs write. The default is the whole project.
    pub fn audience(self, audience: Audience) -> Self {
        Self { audience: Some(audience), ..self }
    }

    /// Redacts this value wherever it appears. The values of secret-like variables in this
    /// process's environment, such as `GITHUB_TOKEN`, are redacted without being named.
    pub fn secret(self, secret: SecretString) -> Self {
        Self { sanitizer: self.sanitizer.with_secret(secret), ..self }
    }

    /// Adds a redaction rule to the built-in ones.
    pub fn rule(self, rule: Rule) -> Self {
        Self { sanitizer: self.sanitizer.with_rule(rule), ..self }
    }

    /// Keeps what `rule` matches from the built-in redaction. Registered secrets still go.
    pub fn exemption(self, rule: Rule) -> Self {
        Self { sanitizer: self.sanitizer.with_exemption(rule), ..self }
    }

    /// Defines a tool, in place of any definition that a framework or a run document gives.
    pub fn tool(mut self, tool: Tool) -> Self {
        self.tables.tools.push(tool);
        self
    }

    /// Says what the tool `name` does, where its name would mislead.
    pub fn tool_role(mut self, name: impl Into<String>, role: Role) -> Self {
        self.tables.tool_roles.push((name.into(), role));
        self
    }

    /// Says what the commands do that `start` so, such as `just ci`.
    pub fn program(mut self, start: impl Into<String>, role: Role) -> Self {
        self.tables.programs.push((start.into(), role));
        self
    }

    /// Adds an error to those that are known.
    pub fn error_shape(mut self, shape: ErrorShape) -> Self {
        self.tables.error_shapes.push(shape);
        self
    }

    /// Keeps the values of these arguments, redacted, besides commands and edited files' paths.
    pub fn keep_arguments(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.tables.keep_arguments.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds a way to tell that a call failed. It is asked before the built-in ones.
    pub fn classifier(mut self, classifier: impl Classifier + 'static) -> Self {
        self.tables.classifiers.push(Arc::new(classifier));
        self
    }

    /// Notes something that holds for every live run and recall. `os` is this machine's by default.
    pub fn environment(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.environment.insert(name.into(), value.into());
        self
    }

    /// Assumes nothing about where lessons are used, not even this machine's `os`. It suits a
    /// service that recalls for other machines.
    pub fn clear_environment(self) -> Self {
        Self { environment: BTreeMap::new(), ..self }
    }

    /// Sets how large and how detailed a block may be.
    pub fn block(self, block: BlockOptions) -> Self {
        Self { block, ..self }
    }

    /// Withholds the block and hints from this share of runs, 0 to 1, so that those with memory
    /// can be compared with those without. The default is 0.
    pub fn holdout(self, share: f64) -> Self {
        Self { holdout: Holdout::of(share), ..self }
    }

    /// Recalls by meaning as well as by words. Only sanitized text is sent to the embedder.
    pub fn embedder(self, embedder: impl Embedder + 'static) -> Self {
        Self { embedder: Some(Arc::new(embedder)), ..self }
    }

    /// Sets what recall does with the embedder. The default is [`Mode::Auto`].
    pub fn embed_mode(self, embed_mode: Mode) -> Self {
        Self { embed_mode, ..self }
    }

    /// Sets the least cosine similarity at which a lesson is relevant by meaning alone. The
    /// default is 0.55 of the way from what the model gives unrelated texts to 1. Either rises by
    /// itself where many lessons are about as near.
    pub fn min_similarity(self, min_similarity: f64) -> Self {
        Self { min_similarity: Some(min_similarity), ..self }
    }

    /// Has a language model explain each verified lesson in a sentence or two. It is sent only
    /// sanitized text, and works in the background: [`Experience::flush`] waits for it.
    pub fn reflector(self, reflector: impl Reflector + 'static) -> Self {
        Self { reflector: Some(Arc::new(reflector)), ..self }
    }

    /// Sets how long the reflector may take over one lesson. The default is 25 s.
    pub fn reflector_deadline(self, reflector_deadline: Duration) -> Self {
        Self { reflector_deadline, ..self }
    }

    /// Sets how long a recall may take. The default is 500 ms.
    pub fn recall_deadline(self, recall_deadline: Duration) -> Self {
        Self { recall_deadline, ..self }
    }

    /// Sets how long a finishing run waits to be durable. The default is 5 s. After that the
    /// write goes on in the background, and [`Experience::flush`] waits for it.
    pub fn store_deadline(self, store_deadline: Duration) -> Self {
        Self { store_deadline, ..self }
    }

    /// Calls `callback` for each failure that the agent is spared. They also go to `tracing`.
    pub fn on_degradation(self, callback: impl Fn(&Degradation) + Send + Sync + 'static) -> Self {
        Self { on_degradation: Some(Arc::new(callback)), ..self }
    }

    /// Encrypts each tenant's text, and keys its index, with its own key. A tenant is encrypted
    /// from its first write or never.
    pub fn encryption_keys(self, provider: impl KeyProvider + 'static) -> Self {
        Self { keys: Some(Arc::new(provider)), ..self }
    }

    /// Recalls from a Postgres replica. Everything else goes to the primary.
    pub fn replica(self, replica: impl Into<Location>) -> Self {
        Self { replica: Some(replica.into()), ..self }
    }

    /// Replaces the clock, for output that is the same each time.
    pub fn clock(self, clock: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self { clock: Arc::new(clock), ..self }
    }

    /// The sanitizer that an [`Experience`] with these settings and this file would use.
    #[doc(hidden)]
    pub fn sanitizer_with(self, config: Config) -> Sanitizer {
        config.add_to(self).sanitizer
    }

    /// Opens the store. A SQLite file is created and migrated as needed; Postgres never is.
    pub async fn open(self, location: impl Into<Location>) -> Result<Experience, Error> {
        let experience = self.open_lazily(location);
        experience.engine.store().await?;
        experience.engine.recall_store().await?;
        Ok(experience)
    }

    /// Opens the store when it is first needed, so that an agent can start while it is down.
    pub fn open_lazily(self, location: impl Into<Location>) -> Experience {
        Experience::new(self, location.into())
    }
}
