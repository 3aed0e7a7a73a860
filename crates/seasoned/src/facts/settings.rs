//! The gates, and the models that may help to read messages.

use std::{
    fmt,
    sync::{Arc, LazyLock},
    time::Duration,
};

use seasoned_core::model::chat::ChatModel;

use super::Policy;
use crate::Builder;

pub(super) static DEFAULT: LazyLock<Settings> = LazyLock::new(Settings::default);

/// How facts are read and judged. The default uses rules alone.
#[derive(Clone)]
#[must_use]
pub struct Settings {
    pub(super) policy: Policy,
    pub(super) models: Vec<Arc<dyn ChatModel>>,
    pub(super) mode: Mode,
    pub(super) model_deadline: Duration,
}

/// How far a model's reading of a message is trusted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Messages are not sent to it.
    Disabled,
    /// The rules decide. Its reading is only reported, for comparison.
    Shadow,
    /// The rules decide. What only it finds is kept as a candidate, until a person confirms it.
    Candidate,
    /// Its reading is applied, once validated. The rules serve when every model fails.
    #[default]
    Adopted,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            policy: Policy::default(),
            models: Vec::new(),
            mode: Mode::default(),
            model_deadline: Duration::from_secs(60),
        }
    }
}

impl Settings {
    /// Sets the gates and the budget.
    pub fn policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// Adds a model. One that is added later is the fallback for those before it.
    pub fn model(mut self, model: impl ChatModel + 'static) -> Self {
        self.models.push(Arc::new(model));
        self
    }

    /// Sets how far the models are trusted. The default is [`Mode::Adopted`].
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets how long each model may take. The default is 60 s. A run never waits for one.
    pub fn model_deadline(self, model_deadline: Duration) -> Self {
        Self { model_deadline, ..self }
    }

    pub(super) fn reads_by_model(&self) -> bool {
        !self.models.is_empty() && self.mode != Mode::Disabled
    }
}

impl Builder {
    /// Has every run observe its task, as the user's message, and add what is known of the user
    /// to its block. Nothing else in a run is ever read for facts.
    pub fn facts(self, settings: Settings) -> Self {
        Self { facts: Some(settings), ..self }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut settings = f.debug_struct("Settings");
        settings.field("policy", &self.policy).field("mode", &self.mode).finish_non_exhaustive()
    }
}
