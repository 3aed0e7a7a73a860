//! What a message, an ingest or a person changed.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use seasoned_core::model::key::Id;
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use crate::{
    fact::{Fact, Status},
    statement::Kind,
};

/// All that one call changed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Changes {
    /// How many episodes were new.
    pub episodes: usize,
    /// The changes to facts, in order.
    pub changes: Vec<Changed>,
    /// What to ask the user, where a message could mean several facts.
    pub questions: Vec<Question>,
    /// How each message was read, where a model is set.
    pub readings: Vec<Reading>,
}

/// One change to one fact.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Changed {
    /// What happened.
    pub change: FactChange,
    /// The fact.
    pub id: Id,
    /// Its kind.
    pub kind: Kind,
    /// What it says.
    pub text: Sanitized,
    /// Its status afterwards.
    pub status: Status,
}

/// What can happen to a fact.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FactChange {
    /// It is new.
    Added,
    /// It has more evidence.
    Merged,
    /// It is active again, with all of its evidence.
    Restored,
    /// It has a rival.
    Disputed,
    /// A message may have ended it.
    Doubted,
    /// Its last rival, or the doubt about it, went when another fact ended.
    Settled,
    /// A person confirmed it.
    Confirmed,
    /// It is no longer true.
    Superseded,
    /// It is hidden.
    Forgotten,
    /// It was a stray claim.
    Dismissed,
    /// The pattern no longer shows.
    Withdrawn,
    /// It is gone.
    Erased,
}

/// Something to ask the user.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "FactQuestion")]
#[non_exhaustive]
pub struct Question {
    /// The question.
    pub text: String,
    /// The facts that it is about.
    pub among: Vec<Id>,
}

/// How one message was read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The message.
    pub episode: Id,
    /// The model whose proposals passed validation. If there is none, the rules served alone.
    pub model: Option<Sanitized>,
    /// The user's words that each of its proposals cites.
    pub proposed: Vec<Sanitized>,
    /// The models that were passed over, in order.
    pub fallbacks: Vec<Fallback>,
}

/// Why a model was passed over.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Fallback {
    /// The model.
    pub model: Sanitized,
    /// The kind of failure.
    pub reason: FallbackReason,
    /// More about it.
    pub detail: Sanitized,
}

/// The kinds of [`Fallback`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FallbackReason {
    /// It gave an error.
    Unavailable,
    /// It gave no answer in time.
    TimedOut,
    /// Its answer failed validation, and none of it was applied.
    Refused,
}

/// One entry in the stream of a user's changes.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FactEvent {
    /// Its place in the stream. Later events have higher ones.
    pub seq: i64,
    /// When the change was stored.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// What happened.
    pub change: FactChange,
    /// The fact. Absent from earlier events once it is erased.
    pub fact: Option<Id>,
}

impl Changed {
    pub(crate) fn new(change: FactChange, fact: &Fact) -> Self {
        let Fact { id, status, claim, .. } = fact;
        Self { change, id: *id, kind: claim.kind, text: claim.text.clone(), status: *status }
    }
}

// These are not methods, which would be part of the `seasoned` crate's surface.

/// Adds what a `later` call changed to `changes`.
pub fn append(changes: &mut Changes, later: Changes) {
    changes.episodes += later.episodes;
    changes.changes.extend(later.changes);
    changes.questions.extend(later.questions);
    changes.readings.extend(later.readings);
}

/// A reading in which no model's answer has passed yet.
pub fn reading(episode: Id, fallbacks: Vec<Fallback>) -> Reading {
    Reading { episode, model: None, proposed: Vec::new(), fallbacks }
}

/// A model that was passed over.
pub fn fallback(model: Sanitized, reason: FallbackReason, detail: Sanitized) -> Fallback {
    Fallback { model, reason, detail }
}

/// An entry of the stream.
pub fn event(seq: i64, at: Timestamp, change: FactChange, fact: Option<Id>) -> FactEvent {
    FactEvent { seq, at, change, fact }
}

/// Asks a person to choose among `facts`, or to confirm the only one.
pub fn which_is_right(facts: &[&Fact]) -> String {
    let lead = if facts.len() == 1 { "Is this still right:" } else { "Which is right:" };
    question(lead, facts.iter().copied()).text
}

pub(crate) fn question<'a>(lead: &str, facts: impl IntoIterator<Item = &'a Fact>) -> Question {
    let (among, texts): (_, Vec<_>) =
        facts.into_iter().map(|it| (it.id, format!("\"{}\"", it.claim.text))).unzip();
    Question { text: format!("{lead} {}?", texts.join(" or ")), among }
}

impl fmt::Display for FactChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
