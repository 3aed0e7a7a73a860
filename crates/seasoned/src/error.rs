//! The one error that Seasoned returns.

use std::time::Duration;

use seasoned_core::{
    learn::ledger::Refusal,
    model::{identity::InvalidIdentity, input::InvalidInput},
};
use seasoned_sanitize::Sanitized;
use seasoned_store::StoreError;

/// Why something could not be done. A [`Run`](crate::Run) never returns one: it reports a
/// [`Degradation`](crate::Degradation) and lets the agent carry on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The store failed.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The location names no store that this build can open.
    #[error("cannot use that store: {0}")]
    Location(&'static str),
    /// The configuration file cannot be used.
    #[error(transparent)]
    Config(#[from] crate::InvalidConfig),
    /// There is no identity, and so no memory.
    #[error("no tenant is named: give an identity, or add ?tenant=NAME to the URL")]
    NoIdentity,
    /// A name in the identity cannot be used.
    #[error(transparent)]
    Identity(#[from] InvalidIdentity),
    /// The input breaks the contract or a limit. Nothing of it was stored.
    #[error(transparent)]
    Invalid(#[from] InvalidInput),
    /// No lesson in the caller's scopes has an id that begins so.
    #[error("no lesson here has an id that begins with {0:?}{more}", more = if .0.len() < 4 { ": give at least 4 of its digits" } else { "" })]
    NoSuchLesson(Sanitized),
    /// Several lessons have an id that begins so.
    #[error("several lessons have an id that begins with {0:?}: give more of its digits")]
    AmbiguousId(Sanitized),
    /// No entry of the caller's playbook has an id that begins so.
    #[error("no entry here has an id that begins with {0:?}{more}", more = if .0.len() < 4 { ": give at least 4 of its digits" } else { "" })]
    NoSuchEntry(Sanitized),
    /// Several entries have an id that begins so.
    #[error("several entries have an id that begins with {0:?}: give more of its digits")]
    AmbiguousEntry(Sanitized),
    /// The lesson, entry or run is not in a state that allows the change.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// There was no answer in time.
    #[error("no answer within {0:?}")]
    Deadline(Duration),
    /// A verifier could not reach a verdict.
    #[error("the verifier gave no verdict: {0}")]
    Verifier(Sanitized),
    /// The embedder was slow, failed, or gave vectors that cannot be used.
    #[error("the embedder failed: {0}")]
    Embedder(Sanitized),
    /// The store has vectors that the embedder's cannot be compared with.
    #[error("the embedding model has changed, so run `seasoned db reindex`: {0}")]
    EmbedderChanged(Sanitized),
    /// The files of a coding agent's session cannot be read or written.
    #[error("the session's files failed: {0}")]
    Session(std::io::Error),
    /// The reflector was slow or failed, or the content guard refused what it wrote.
    #[error("no prose from {0}")]
    Reflector(Sanitized),
    /// Something could not be done with facts.
    #[cfg(feature = "facts")]
    #[error(transparent)]
    Fact(#[from] crate::facts::FactError),
    /// A note is over the limit.
    #[error("a note may hold 16 MiB at most")]
    NoteTooLarge,
    /// A run was dropped, because too many were waiting for the store or it had too many calls.
    #[error("a run was not stored: {0}")]
    Overflow(&'static str),
    /// An operator's command was done for every tenant but these, whose keys are not there.
    #[error("done for every tenant but {}, whose encryption key is not there", .0.join(", "))]
    TenantsLeftOut(Vec<String>),
    /// Code that Seasoned called panicked, such as a classifier or a resolver.
    #[error("a panic was caught")]
    Panicked,
}

impl Error {
    /// Whether it is for want of a tenant's encryption key.
    #[doc(hidden)]
    pub fn lacks_key(&self) -> bool {
        matches!(self, Self::Store(StoreError::WrongKey | StoreError::Key(_)))
    }
}
