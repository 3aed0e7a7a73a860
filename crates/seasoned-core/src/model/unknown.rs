//! Keeps the fields of a record that this build does not know.
//!
//! One at the top is kept under its name. One further in is kept under its JSON pointer.

use serde::Serializer;
use serde_json::{Map, Value};

pub(crate) type Unknown = Map<String, Value>;

pub(crate) fn is_nested(key: &str) -> bool {
    key.starts_with('/')
}

/// A pointer is no field's name, so only a store and an export get the nested ones.
pub(crate) fn at_the_top<S: Serializer>(unknown: &Unknown, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(unknown.iter().filter(|(key, _)| !is_nested(key)))
}

/// Adds to `unknown` what the objects inside `given` have and those inside `known` lack.
pub(crate) fn find_nested(given: &Value, known: &Value, pointer: &str, unknown: &mut Unknown) {
    match (given, known) {
        (Value::Object(given), Value::Object(known)) => {
            for (name, value) in given {
                let inner = format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1"));
                match known.get(name) {
                    Some(known) => find_nested(value, known, &inner, unknown),
                    // A known field that is null or empty is left out too.
                    None if pointer.is_empty() || is_nothing(value) => {}
                    None => _ = unknown.insert(inner, value.clone()),
                }
            }
        }
        (Value::Array(given), Value::Array(known)) => {
            for (at, (given, known)) in given.iter().zip(known).enumerate() {
                find_nested(given, known, &format!("{pointer}/{at}"), unknown);
            }
        }
        _ => {}
    }
}

/// Puts each field where it was found, if that place is still there.
pub(crate) fn put_back(record: &mut Value, unknown: Unknown) {
    for (key, value) in unknown {
        let (parent, name) = match key.rsplit_once('/') {
            Some((parent, name)) if parent.starts_with('/') => {
                (parent, name.replace("~1", "/").replace("~0", "~"))
            }
            _ => ("", key.clone()),
        };
        if let Some(Value::Object(fields)) = record.pointer_mut(parent) {
            fields.entry(name).or_insert(value);
        }
    }
}

fn is_nothing(value: &Value) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty)
}
