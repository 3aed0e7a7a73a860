//! A failure that memory absorbed, so that the agent could carry on.

use std::fmt;

use crate::Error;

/// Something that went wrong in a run's memory. The agent was not told.
#[derive(Debug)]
#[non_exhaustive]
pub struct Degradation {
    /// Where.
    pub stage: Stage,
    /// What.
    pub error: Error,
}

/// The stages of the loop that can fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Finding out whose run it is. The run goes without memory.
    Identity,
    /// Finding lessons. The run goes without a block or hints.
    Recall,
    /// Embedding. Words serve alone, and `seasoned db reindex` adds any vector that is missing.
    Embed,
    /// Observing or finding facts. The run goes without them, or rules serve for a model.
    Facts,
    /// Reading a tool call. The run is not learned from.
    Capture,
    /// Checking the run. It is quarantined.
    Verify,
    /// Storing the run. It waits in memory for the next write or `flush`.
    Store,
    /// Having a model explain a lesson. The lesson stands without its prose.
    Reflect,
    /// Reading a stored row that is damaged. It is skipped.
    Damage,
    /// Sanitizing stored text again. It is sanitized as it is read, until another process finishes.
    Upkeep,
}

impl Stage {
    /// The name used in logs and metrics.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Recall => "recall",
            Self::Embed => "embed",
            Self::Facts => "facts",
            Self::Capture => "capture",
            Self::Verify => "verify",
            Self::Store => "store",
            Self::Reflect => "reflect",
            Self::Damage => "damage",
            Self::Upkeep => "upkeep",
        }
    }
}

impl fmt::Display for Degradation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.stage.as_str(), self.error)
    }
}
