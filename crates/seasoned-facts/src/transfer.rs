//! Facts and episodes as an export writes them, and as they are read back and sanitized again.

use seasoned_core::model::{identity::check_name, input::InvalidInput};
use seasoned_sanitize::Sanitizer;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    episode::{Episode, EpisodeKind},
    fact::{Basis, Fact, Status, fact_id},
    rules,
};

/// The fields of a record that this build does not know.
pub(crate) type Unknown = Map<String, Value>;

/// Where a fact keeps the unknown fields of its identity.
const OF_IDENTITY: &str = "/identity";

/// The line that stands for `fact` in an export.
pub fn fact_record(mut fact: Fact) -> Value {
    let nested = fact.unknown.remove(OF_IDENTITY);
    let mut record = json!(fact);
    if let (Some(Value::Object(nested)), Value::Object(identity)) =
        (nested, &mut record["identity"])
    {
        identity.extend(nested);
    }
    record
}

/// The line that stands for `episode`. What was read in it is this build's own affair.
pub fn episode_record(episode: Episode) -> Value {
    json!(Episode { statements: Vec::new(), ..episode })
}

/// Reads a fact that has passed the schema.
pub fn read_fact(record: &Value, sanitizer: &Sanitizer) -> Result<Fact, InvalidInput> {
    let mut fact = Fact::deserialize(record).map_err(out_of_range)?;
    check_owner(&fact.project, &fact.user)?;
    let ends = fact.endings.iter().all(|it| it.status.is_ended());
    InvalidInput::unless(ends, "/endings", "has a status that ends nothing")?;
    let is_proposal = fact.evidence.iter().all(|it| it.basis == Basis::Proposed);
    let is_candidate = fact.status == Status::Candidate;
    InvalidInput::unless(
        is_proposal || !is_candidate,
        "/status",
        "is candidate, but it has evidence",
    )?;

    let mut nested = record["identity"].as_object().cloned().unwrap_or_default();
    let known = ["subject", "attribute", "value", "scope", "negated"];
    nested.retain(|name, _| !known.contains(&name.as_str()));
    fact.unknown.extend((!nested.is_empty()).then(|| (OF_IDENTITY.into(), nested.into())));
    // A listing has these too, and they hold only for the moment.
    fact.unknown.retain(|name, _| name != "confidence" && name != "terms");

    let identity = &mut fact.claim.identity;
    identity.value = sanitizer.named(&identity.attribute, &identity.value).to_string();
    let names = [&mut identity.subject, &mut identity.attribute, &mut identity.scope];
    for name in names.into_iter().chain(&mut fact.claim.tags) {
        *name = sanitizer.text(name).to_string();
    }
    fact.claim.text = sanitizer.text(&fact.claim.text);
    for evidence in &mut fact.evidence {
        let texts = [&mut evidence.source, &mut evidence.origin, &mut evidence.session];
        let texts = texts.into_iter().chain(&mut evidence.quote).chain(&mut evidence.model);
        texts.for_each(|it| *it = sanitizer.text(it));
        sanitize_unknown(&mut evidence.unknown, sanitizer);
    }
    fact.endings.iter_mut().for_each(|it| sanitize_unknown(&mut it.unknown, sanitizer));
    sanitize_unknown(&mut fact.unknown, sanitizer);
    fact.id = fact_id(&fact.claim.identity);
    Ok(fact)
}

/// Reads an episode that has passed the schema.
pub fn read_episode(record: &Value, sanitizer: &Sanitizer) -> Result<Episode, InvalidInput> {
    let mut episode = Episode::deserialize(record).map_err(out_of_range)?;
    check_owner(&episode.project, &episode.user)?;
    let is_message = episode.kind == EpisodeKind::Message;
    InvalidInput::unless(
        is_message || !episode.pending,
        "/pending",
        "is true, but only a message is read",
    )?;
    let Episode { source, origin, session, text, details, .. } = &mut episode;
    [source, origin, session, text].into_iter().for_each(|it| *it = sanitizer.text(it));
    *details = details.as_ref().map(|it| sanitizer.value("details", it));
    sanitize_unknown(&mut episode.unknown, sanitizer);
    let was_read = is_message && !episode.pending;
    episode.statements = if was_read { rules::read(&episode.text) } else { Vec::new() };
    episode.facts.sort_unstable();
    Ok(episode)
}

pub(crate) fn sanitize_unknown(unknown: &mut Unknown, sanitizer: &Sanitizer) {
    let clean = |(name, value): (&String, &Value)| {
        (sanitizer.text(name).to_string(), sanitizer.value(name, value))
    };
    *unknown = unknown.iter().map(clean).collect();
}

fn check_owner(project: &str, user: &str) -> Result<(), InvalidInput> {
    [("project", project), ("user", user)].into_iter().try_for_each(|(field, name)| {
        check_name(field, name).map_err(|it| InvalidInput::new(format!("/{field}"), it))
    })
}

/// Serde's own message would quote the record.
fn out_of_range(_: serde_json::Error) -> InvalidInput {
    InvalidInput::new("", "a value is out of range")
}
