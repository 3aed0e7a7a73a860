//! Puts every text of a record from elsewhere through the sanitizer, as if it were new.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    capture::{
        symptom,
        text::{sanitize_name, sanitize_task},
    },
    learn::prose,
    model::{
        fix::Symptom, input::InvalidInput, lesson::Lesson, record::RunRecord, unknown,
        vote::Contribution,
    },
};
use seasoned_sanitize::{Sanitizer, derived, stored};

/// Ids, times and the names of an identity. Every other string, in a field of any later version
/// too, is taken for someone's words.
const NOT_WORDS: [&str; 15] = [
    "calls_digest",
    "rerun",
    "id",
    "key",
    "keys",
    "trials",
    "seen",
    "lesson",
    "delivered",
    "scope",
    "user",
    "at",
    "created_at",
    "updated_at",
    "verified_at",
];

pub(super) fn lesson(record: &Value, sanitizer: &Sanitizer) -> Result<Lesson, InvalidInput> {
    let out_of_range = |_| InvalidInput::new("", "a value is out of range");
    let mut claimed = stored(|| Lesson::deserialize(record)).map_err(out_of_range)?;
    let mut unknown = std::mem::take(&mut claimed.unknown);
    // Listings add the confidence, and a pointer could plant a known field in a later export.
    unknown.retain(|key, _| key != "confidence" && !unknown::is_nested(key));
    let mut known = json!(claimed);
    unknown::find_nested(record, &known, "", &mut unknown);

    words(&mut known, sanitizer);
    let mut lesson = stored(|| Lesson::deserialize(known)).map_err(out_of_range)?;
    if lesson.task.is_empty() {
        return Err(InvalidInput::new("/task", "is empty, or only a recalled block"));
    }
    lesson.fixes.iter_mut().for_each(|fix| without_orders(&mut fix.symptom));
    let written = lesson.model_written.take();
    lesson.model_written =
        written.and_then(|it| prose::accept(&lesson, &it.model, &it.text, sanitizer).ok());
    let sanitize = |(key, value): (String, Value)| {
        let value = sanitizer.value(key.rsplit('/').next().unwrap_or_default(), &value);
        // Once cleaned, a name could be a known field's.
        (sanitizer.text(&key).as_str() == key).then_some((key, value))
    };
    lesson.unknown = unknown.into_iter().filter_map(sanitize).collect();
    Ok(lesson)
}

pub(super) fn run(run: &Value, sanitizer: &Sanitizer) -> Option<RunRecord> {
    let mut known = json!(stored(|| RunRecord::deserialize(run)).ok()?);
    words(&mut known, sanitizer);
    let mut run = stored(|| RunRecord::deserialize(known)).ok()?;
    run.reflection.fixes.iter_mut().for_each(|fix| without_orders(&mut fix.symptom));
    run.failures.iter_mut().for_each(|it| without_orders(&mut it.symptom));
    if let Some(Contribution { votes, trials, counted, .. }) = &mut run.playbook {
        // Both name rows of the store that it came from.
        (*trials, *counted) = (Vec::new(), None);
        votes.retain(|vote| vote.parts.iter().all(|part| !part.keys.is_empty()));
        let subjects = votes.iter_mut().flat_map(|vote| &mut vote.subjects);
        subjects.filter_map(|it| it.symptom.as_mut()).for_each(without_orders);
    }
    Some(run)
}

fn words(value: &mut Value, sanitizer: &Sanitizer) {
    match value {
        Value::String(text) => *text = sanitizer.text(text).to_string(),
        Value::Array(items) => items.iter_mut().for_each(|item| words(item, sanitizer)),
        Value::Object(fields) => {
            for (name, value) in
                fields.iter_mut().filter(|(name, _)| !NOT_WORDS.contains(&&***name))
            {
                match (name.as_str(), value) {
                    ("task", Value::String(task)) => {
                        *task = sanitize_task(sanitizer, task).to_string();
                    }
                    ("preconditions" | "environment", Value::Object(entries)) => {
                        let entry = |(name, value): (&String, &Value)| {
                            (
                                sanitize_name(sanitizer, name).to_string(),
                                named(name, value, sanitizer),
                            )
                        };
                        *entries = entries.iter().map(entry).collect();
                    }
                    (_, value) => words(value, sanitizer),
                }
            }
        }
        _ => {}
    }
}

fn named(name: &str, value: &Value, sanitizer: &Sanitizer) -> Value {
    match value {
        Value::Array(values) => values.iter().map(|it| named(name, it, sanitizer)).collect(),
        one => sanitizer.value(name, one),
    }
}

/// A symptom that reads as an instruction is kept as its class alone.
pub(super) fn without_orders(stored: &mut Symptom) {
    let report = stored.line.as_deref().and_then(symptom::instruction::report);
    stored.line = report.map(|line| derived(line).truncated(symptom::MAX_LINE_CHARS));
}
