//! Checks JSON against the schema that is derived from the type it is read into.

use std::{
    any::TypeId,
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use jiff::Timestamp;
use jsonschema::{
    JsonType, ValidationError, Validator,
    error::{TypeKind, ValidationErrorKind as Kind},
};
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use seasoned_core::model::input::InvalidInput;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

use crate::json::whole_numbers;

/// Maps whose entries are named by the document's own text, which no error may quote.
const MAPS: [(&str, &str); 2] = [
    ("/environment/", "has a value that is an array or an object"),
    ("/preconditions/", "has a value that is not a list of strings"),
];

/// The settings of every schema that is published.
pub fn settings() -> SchemaSettings {
    SchemaSettings::draft2020_12().with_transform(RecursiveTransform(plain_words))
}

/// Checks `json` and reads it. Fields that `T` does not know are ignored.
pub fn read<T: DeserializeOwned + JsonSchema + 'static>(
    mut json: Value,
) -> Result<T, InvalidInput> {
    whole_numbers(&mut json);
    check::<T>(&json)?;
    // Serde's own message would quote the document.
    serde_path_to_error::deserialize(json).map_err(|error| {
        let pointer: String = error.path().iter().map(step).collect();
        InvalidInput::new(pointer, "is out of range, or not in the form that its schema describes")
    })
}

/// The first way in which `json` breaks the schema of `T`.
pub fn check<T: JsonSchema + 'static>(json: &Value) -> Result<(), InvalidInput> {
    validator::<T>().validate(json).map_err(|error| explain(&error))
}

fn validator<T: JsonSchema + 'static>() -> Arc<Validator> {
    static COMPILED: Mutex<BTreeMap<TypeId, Arc<Validator>>> = Mutex::new(BTreeMap::new());
    let compile = || {
        let settings = settings().with_transform(RecursiveTransform(bounded));
        // Times are judged by what will read them, so that one out of range has its field named.
        (jsonschema::options().should_validate_formats(true))
            .with_format("date-time", |text: &str| text.parse::<Timestamp>().is_ok())
            .build(settings.into_generator().into_root_schema_for::<T>().as_value())
            .expect("a derived schema is valid")
            .into()
    };
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    Arc::clone(compiled.entry(TypeId::of::<T>()).or_insert_with(compile))
}

/// Descriptions come from rustdoc, whose links and line breaks mean nothing elsewhere.
fn plain_words(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        *text = text.replace("[`", "`").replace("`]", "`").replace('\n', " ");
    }
}

/// A format only names an integer's width.
fn bounded(schema: &mut Schema) {
    let maximum = match schema.get("format").and_then(Value::as_str) {
        Some("uint32") => u32::MAX.into(),
        Some("uint" | "uint64") => u64::MAX,
        _ => return,
    };
    schema.ensure_object().entry("maximum").or_insert(maximum.into());
}

fn step(segment: &Segment) -> String {
    match segment {
        Segment::Seq { index } => format!("/{index}"),
        Segment::Map { key } => format!("/{key}"),
        Segment::Enum { .. } | Segment::Unknown => String::new(),
    }
}

fn explain(error: &ValidationError<'_>) -> InvalidInput {
    let pointer = error.instance_path().to_string();
    if let Some((map, problem)) = MAPS.iter().find(|(map, _)| pointer.starts_with(map)) {
        return InvalidInput::new(map.trim_end_matches('/'), problem);
    }
    let problem = match error.kind() {
        Kind::Required { property } => {
            let field = property.as_str().unwrap_or_default();
            return InvalidInput::new(format!("{pointer}/{field}"), "is missing");
        }
        _ if pointer == "/delivery" => "is not a token or a list of tokens".into(),
        // An optional field is its own schema, or else null.
        Kind::AnyOf { context } if let Some(cause) = context.iter().flatten().next() => {
            return explain(cause);
        }
        Kind::Pattern { pattern } if pattern == r"\S" => "is blank".into(),
        Kind::OneOfNotValid { .. } => "is not one of the values that the schema lists".into(),
        Kind::Format { .. } => "is not a time with an offset, such as 2026-01-31T09:30:00Z".into(),
        Kind::Type { kind } => {
            let wanted = match kind {
                TypeKind::Single(wanted) => Some(*wanted),
                TypeKind::Multiple(wanted) => wanted.iter().find(|it| *it != JsonType::Null),
            };
            let lead = if pointer.is_empty() { "is not a JSON" } else { "is not of type" };
            format!("{lead} {}", wanted.unwrap_or(JsonType::Null))
        }
        _ => error.masked_with("").to_string().trim_start().into(),
    };
    InvalidInput::new(pointer, problem)
}
