//! An episode: one message, event or note, kept as the record that facts cite.

use schemars::JsonSchema;
use seasoned_core::model::key::Id;
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    fact::{Basis, Citation},
    statement::Statement,
    time::LocalTime,
    transfer::Unknown,
};

/// Something that a user said or did, sanitized.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Seasoned episode, version 1")]
#[non_exhaustive]
pub struct Episode {
    /// The major version of this format.
    #[schemars(extend("const" = 1))]
    pub version: u32,
    /// Unique among the user's episodes.
    pub id: Id,
    /// The project that it is known in.
    pub project: String,
    /// Whose it is.
    pub user: String,
    /// Where it can be looked up, such as a file.
    pub source: Sanitized,
    /// Who vouches for it.
    pub origin: Sanitized,
    /// The sitting that it belongs to.
    pub session: Sanitized,
    /// When it happened.
    pub at: LocalTime,
    /// What it is.
    pub kind: EpisodeKind,
    /// Its words. Empty once a fact that came from it is erased.
    pub text: Sanitized,
    /// Whatever else its source told.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Value>,
    /// The facts that it supports or ends.
    #[serde(default)]
    pub facts: Vec<Id>,
    /// Whether it is a message that has not been read yet.
    #[serde(default)]
    pub pending: bool,
    /// What was read in it, for older episodes that arrive after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(skip)]
    pub(crate) statements: Vec<Statement>,
    #[serde(flatten)]
    #[schemars(skip)]
    pub(crate) unknown: Unknown,
}

/// The kinds of [`Episode`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EpisodeKind {
    /// The user's own words. No other text is read for facts.
    Message,
    /// Something that happened, such as a meeting or a booking.
    #[default]
    Event,
    /// A written note.
    Note,
}

impl Episode {
    /// Takes its words. It stays, so that ingesting it again adds nothing.
    pub(crate) fn empty(&mut self) {
        (self.text, self.details) = (Sanitized::default(), None);
        (self.statements, self.pending) = (Vec::new(), false);
        self.unknown.clear();
    }

    pub(crate) fn cite(&self, basis: Basis) -> Citation {
        Citation {
            episode: Some(self.id),
            basis,
            source: self.source.clone(),
            origin: self.origin.clone(),
            session: self.session.clone(),
            at: self.at.timestamp(),
            quote: None,
            span: None,
            model: None,
            unknown: Unknown::new(),
        }
    }
}
