//! The audit log's entries.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::model::{key::Id, lesson::Status};
use seasoned_sanitize::Sanitized;

/// One change, and who made it. Events are only ever added; erasing blanks their text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// When it happened.
    pub at: Timestamp,
    /// What happened.
    pub change: Change,
    /// The lesson that changed, if one did.
    pub lesson: Option<Id>,
    /// Its status afterwards.
    pub status: Option<Status>,
    /// Its confidence afterwards.
    pub confidence: Option<f64>,
    /// A person's name, or `run:` and a digest. Absent once that user is erased.
    pub actor: Option<String>,
    /// Whose fact changed, if one did. Absent once they are erased.
    pub user: Option<String>,
    /// The run's id, a person's reason, or a grant's projects. Absent once the lesson is deleted.
    pub note: Option<Sanitized>,
}

/// The kinds of [`Event`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Change {
    /// A run made the lesson.
    Created,
    /// Another verified run merged into it.
    Merged,
    /// Its run came again, with more calls or a verdict.
    Updated,
    /// It came from another store.
    Imported,
    /// A check was signed off.
    SignedOff,
    /// A person approved the draft.
    Approved,
    /// A model wrote its prose.
    Annotated,
    /// A verified run followed it.
    Supported,
    /// A run followed it and it did not work.
    Contradicted,
    /// It stopped working.
    Retired,
    /// A newly verified run brought it back.
    Revived,
    /// A person withdrew it.
    Revoked,
    /// It was deleted, or gave way to an equal lesson.
    Deleted,
    /// It was rebuilt without an erased user's runs.
    Rebuilt,
    /// A user was erased.
    Erased,
    /// One project began to share its lessons with another.
    Granted,
    /// It stopped sharing them.
    GrantRevoked,
    /// An API key was made.
    KeyCreated,
    /// An API key was revoked.
    KeyRevoked,
    /// A fact about a user changed. The note says how, and which.
    Fact,
    /// An entry of the playbook changed. The note says how, and which.
    Playbook,
}

impl Change {
    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Created => "created",
            Self::Merged => "merged",
            Self::Updated => "updated",
            Self::Imported => "imported",
            Self::SignedOff => "signed_off",
            Self::Approved => "approved",
            Self::Annotated => "annotated",
            Self::Supported => "supported",
            Self::Contradicted => "contradicted",
            Self::Retired => "retired",
            Self::Revived => "revived",
            Self::Revoked => "revoked",
            Self::Deleted => "deleted",
            Self::Rebuilt => "rebuilt",
            Self::Erased => "erased",
            Self::Granted => "granted",
            Self::GrantRevoked => "grant_revoked",
            Self::KeyCreated => "key_created",
            Self::KeyRevoked => "key_revoked",
            Self::Fact => "fact",
            Self::Playbook => "playbook",
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Who is making a change.
#[derive(Debug, Clone)]
pub struct Actor {
    /// How the log names them.
    pub name: String,
    /// The user whose erasure blanks the entry.
    pub user: Option<String>,
    /// Why.
    pub note: Option<Sanitized>,
}

impl Actor {
    /// A person, by the name they go by as a user.
    pub fn person(name: &str, note: Option<Sanitized>) -> Self {
        Self { name: name.to_owned(), user: Some(name.to_owned()), note }
    }
}

/// An event on its way to the log.
#[derive(Debug, Clone)]
pub struct LogEntry {
    /// What happened.
    pub facts: Facts,
    /// Who did it.
    pub actor: Actor,
}

/// The part of an event that holds no one's words, and so is never erased.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Facts {
    /// When it happened.
    pub at: Timestamp,
    /// What happened.
    pub change: Change,
    /// The lesson that changed, with its status and confidence afterwards.
    pub lesson: Option<(Id, Status, f64)>,
}

impl Facts {
    /// The event, with what is left of its text.
    pub fn with_text(
        self,
        actor: Option<String>,
        user: Option<String>,
        note: Option<Sanitized>,
    ) -> Event {
        Event {
            at: self.at,
            change: self.change,
            lesson: self.lesson.map(|(id, ..)| id),
            status: self.lesson.map(|(_, status, _)| status),
            confidence: self.lesson.map(|(.., confidence)| confidence),
            actor,
            user,
            note,
        }
    }
}
