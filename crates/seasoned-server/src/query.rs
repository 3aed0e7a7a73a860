//! A request's query. A mistake in it is told by what the route takes, and never quoted.

use axum::http::{StatusCode, Uri};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use url::form_urlencoded;

use crate::{
    input::{Input, Received},
    openapi::Operation,
    problem::Problem,
};

/// The query's parameters, one for each field of `T`.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned + JsonSchema + Send + 'static> Input for Params<T> {
    fn read(request: Received) -> Result<Self, Problem> {
        read(&request.parts.uri).map(Self)
    }

    fn describe(operation: &mut Operation) {
        operation.query::<T>();
    }

    fn parameters() -> Vec<String> {
        fields::<T>().keys().cloned().collect()
    }
}

pub fn read<T: DeserializeOwned + JsonSchema>(uri: &Uri) -> Result<T, Problem> {
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs(uri))).map_err(
        |error| {
            // Serde's own message can quote the value.
            let detail = match fields::<T>().get_key_value(&error.path().to_string()) {
                Some((name, schema)) => format!("?{name} takes {}", expected(schema)),
                None => "a parameter of the query is repeated".into(),
            };
            Problem::new(StatusCode::BAD_REQUEST, detail)
        },
    )
}

/// A misspelt `?project` would otherwise be answered from the default one.
pub fn refuse_unknown(uri: &Uri, known: &[String]) -> Result<(), Problem> {
    if pairs(uri).all(|(name, _)| known.iter().any(|it| *it == name)) {
        return Ok(());
    }
    let detail = format!("the query has a parameter that is none of {}", known.join(", "));
    Err(Problem::new(StatusCode::BAD_REQUEST, detail))
}

fn pairs(uri: &Uri) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes())
}

fn fields<T: JsonSchema>() -> Map<String, Value> {
    let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let schema = T::json_schema(&mut settings.into_generator()).to_value();
    schema["properties"].as_object().cloned().unwrap_or_default()
}

/// The values of an optional field, in words.
fn expected(field: &Value) -> String {
    let field = field["anyOf"].get(0).unwrap_or(field);
    let kind = field["type"].get(0).unwrap_or(&field["type"]);
    if let Some(choices) = field["oneOf"].as_array() {
        let names: Vec<_> = choices.iter().filter_map(|it| it["const"].as_str()).collect();
        format!("one of {}", names.join(", "))
    } else if let Some(most) = field.get("maximum") {
        format!("a number from {} to {most}", field["minimum"])
    } else if field["format"] == "date" {
        "a date, such as 2026-01-31".into()
    } else if kind == "boolean" {
        "true or false".into()
    } else {
        "a whole number".into()
    }
}
