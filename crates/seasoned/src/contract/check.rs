//! Checks what a port wrote: against the schemas, and against the rules that a schema cannot hold.

use seasoned_core::{
    learn::transfer::Outgoing,
    model::{
        lesson::Status,
        verdict::{Verdict, judge},
    },
};
use seasoned_facts::transfer::{episode_record, fact_record};
use seasoned_sanitize::Sanitizer;
use serde_json::Value;

use super::{parse_entry, parse_episode, parse_fact, parse_record, parse_run};
use crate::{InvalidInput, learn::check_run};

/// The kinds of document that the contract has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Document {
    /// `run.v1.json`.
    Run,
    /// `record.v1.json`.
    Record,
    /// `fact.v1.json`.
    Fact,
    /// `episode.v1.json`.
    Episode,
    /// `entry.v1.json`.
    Entry,
}

impl Document {
    /// The kind that `json` looks like.
    pub fn of(json: &Value) -> Self {
        let has = |field: &&str| json.get(field).is_some();
        let count = |fields: &[&str]| fields.iter().filter(|it| has(it)).count();
        let has_task = has(&"task");
        if !has_task && count(&["advice", "kind", "scope", "runs"]) > 2 {
            Self::Entry
        } else if !has_task && count(&["identity", "single", "tags", "user"]) > 2 {
            Self::Fact
        } else if !has_task && count(&["origin", "session", "at", "user"]) > 2 {
            Self::Episode
        } else if count(&["version", "scope", "fixes", "evidence"]) > 1 {
            Self::Record
        } else {
            Self::Run
        }
    }

    /// The name of its schema, such as `run.v1`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Run => "run.v1",
            Self::Record => "record.v1",
            Self::Fact => "fact.v1",
            Self::Episode => "episode.v1",
            Self::Entry => "entry.v1",
        }
    }

    /// The first thing that is wrong with `json` as a document of this kind.
    pub fn check(self, json: Value) -> Result<(), InvalidInput> {
        match self {
            Self::Run => check_run(&parse_run(json)?),
            Self::Record => check_record(&json),
            Self::Entry => {
                let clean = parse_entry(json.clone(), &Sanitizer::default())?;
                check_sanitized(&json, serde_json::json!(clean.entry()), &["keys"])
            }
            Self::Fact => {
                let clean = fact_record(parse_fact(json.clone(), &Sanitizer::default())?);
                check_sanitized(&json, clean, &["id", "created_at", "updated_at"])
            }
            Self::Episode => {
                let clean = episode_record(parse_episode(json.clone(), &Sanitizer::default())?);
                check_sanitized(&json, clean, &[])
            }
        }
    }
}

fn check_record(json: &Value) -> Result<(), InvalidInput> {
    let record = parse_record(json.clone(), &Sanitizer::default())?;
    let lesson = record.lesson();
    let verdict = judge(lesson.checks.iter().map(|check| check.passed));
    if lesson.status == Status::Validated && !matches!(verdict, Verdict::Verified(_)) {
        return Err(InvalidInput::new(
            "/status",
            "is validated, but its checks have not all passed",
        ));
    }
    let clean = Outgoing::new(lesson.clone()).finish();
    check_sanitized(json, clean, &["runs", "created_at", "updated_at", "verified_at"])
}

/// Whether `json` says what `clean` does, apart from the fields that may be `respelled`.
fn check_sanitized(json: &Value, mut clean: Value, respelled: &[&str]) -> Result<(), InvalidInput> {
    for &field in respelled {
        clean[field] = json[field].clone();
    }
    match first_changed(json, &clean, "") {
        Some(pointer) => {
            Err(InvalidInput::new(pointer, "is not sanitized: importing would change it"))
        }
        None => Ok(()),
    }
}

/// The place of a text of `given` that `clean` does not have. A name that changed is not quoted.
fn first_changed(given: &Value, clean: &Value, pointer: &str) -> Option<String> {
    match (given, clean) {
        (Value::Object(given), Value::Object(clean)) => {
            given.iter().find_map(|(name, value)| match clean.get(name) {
                // A time may be spelled in another way.
                Some(_) if name == "at" => None,
                Some(clean) => first_changed(value, clean, &format!("{pointer}/{name}")),
                None => has_text(value).then(|| pointer.to_owned()),
            })
        }
        // A set comes back sorted.
        (Value::Array(given), Value::Array(clean)) => {
            let moved = |value: &Value| clean.contains(value);
            given.iter().enumerate().filter(|(_, value)| !moved(value)).find_map(|(at, value)| {
                first_changed(
                    value,
                    clean.get(at).unwrap_or(&Value::Null),
                    &format!("{pointer}/{at}"),
                )
            })
        }
        _ => (given != clean && has_text(given)).then(|| pointer.to_owned()),
    }
}

fn has_text(value: &Value) -> bool {
    match value {
        Value::String(_) => true,
        Value::Array(items) => items.iter().any(has_text),
        Value::Object(fields) => fields.values().any(has_text),
        _ => false,
    }
}
