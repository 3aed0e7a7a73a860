//! The words, exact keys and classes by which the store finds facts and episodes.

use seasoned_core::model::key::Id;

use crate::{
    audit::is_exclusive,
    episode::{Episode, EpisodeKind},
    fact::{Fact, Status},
    lifecycle,
    statement::{FactIdentity, Kind, USER},
};

/// Facts that have a rival or are in doubt.
pub const UNSETTLED: &str = "unsettled";
pub(super) const PATTERNS: &str = "pattern";

/// The text that a request is matched with. Only an active fact has any.
pub fn words(fact: &Fact) -> String {
    if fact.status != Status::Active {
        return String::new();
    }
    let FactIdentity { subject, attribute, scope, .. } = &fact.claim.identity;
    let subject = if subject == USER { "" } else { subject };
    let attribute = if fact.claim.kind == Kind::Pattern { "" } else { attribute };
    format!("{} {subject} {attribute} {scope}", fact.claim.text)
}

/// Every key that `fact` is filed under.
pub fn keys(fact: &Fact) -> Vec<String> {
    let is_active = fact.status == Status::Active;
    let mut keys = described(&lifecycle::keys(&fact.claim), is_active);
    keys.push(id(fact.id));
    keys.extend(is_exclusive(&fact.claim).then(|| slot(&fact.claim.identity)));
    keys.extend(fact.replaced_by.map(replaced_by));
    keys.extend(fact.is_unsettled().then(|| UNSETTLED.into()));
    keys.extend((fact.claim.kind == Kind::Pattern).then(|| PATTERNS.into()));
    keys
}

/// Facts whose id has the same first four digits.
pub fn id(id: Id) -> String {
    format!("id {}", &id.short()[..4])
}

/// Facts, of any status, that each rule out the other values of this slot.
pub fn slot(identity: &FactIdentity) -> String {
    format!("slot {}", identity.slot())
}

/// Facts whose place this one took.
pub fn replaced_by(id: Id) -> String {
    format!("before {id}")
}

/// The lifecycle's keys. Past facts have their own, so that they cannot crowd out active ones.
pub(super) fn described(keys: &[String], is_active: bool) -> Vec<String> {
    let tense = if is_active { "now" } else { "past" };
    keys.iter().map(|key| format!("{tense} {key}")).collect()
}

/// The `class` column of a fact. Only an `inactive` one is pruned.
pub fn fact_class(fact: &Fact) -> &'static str {
    match fact.status {
        Status::Active if fact.is_standing() => "standing",
        Status::Active => "active",
        // Pruned, a forgotten fact could be observed back.
        Status::Forgotten => "forgotten",
        _ => "inactive",
    }
}

/// The `class` column of an episode. `idle` and `moot` messages touched no fact, and are pruned.
pub fn episode_class(episode: &Episode) -> &'static str {
    match (episode.statements.is_empty(), episode.facts.is_empty()) {
        _ if episode.pending => "pending",
        (false, false) => "stating",
        (false, true) => "moot",
        // An emptied message is kept, so that its erased fact cannot be ingested back.
        (true, true) if episode.kind == EpisodeKind::Message && !episode.text.is_empty() => "idle",
        (true, _) => "other",
    }
}
