//! The JSON Schemas that other languages share, and checking documents against them.

mod check;

use schemars::JsonSchema;
use seasoned_core::{
    learn::transfer::{Incoming, IncomingEntry},
    model::{lesson::Lesson, run::RunDocument},
};
use seasoned_facts::transfer::{read_episode, read_fact};
use seasoned_input::{json::whole_numbers, schema};
use seasoned_sanitize::Sanitizer;
use serde_json::Value;

pub use self::check::Document;
use crate::{
    InvalidInput,
    facts::{Episode, Fact, NewEpisode},
    playbook::Entry,
};

impl Document {
    /// Its JSON Schema, as `contract/schema` has it.
    pub fn schema(self) -> Value {
        let generator = schema::settings().into_generator();
        let mut schema = match self {
            Self::Run => generator.into_root_schema_for::<RunDocument>(),
            Self::Record => generator.into_root_schema_for::<Lesson>(),
            Self::Entry => generator.into_root_schema_for::<Entry>(),
            Self::Fact => generator.into_root_schema_for::<Fact>(),
            Self::Episode => generator.into_root_schema_for::<Episode>(),
        };
        schema.insert("$id".into(), format!("urn:seasoned:schema:{}", self.name()).into());
        // Serializing, unlike converting, puts the keywords in their usual order.
        serde_json::json!(schema)
    }
}

/// Checks a run document and reads it. Fields that it does not know are ignored.
pub fn parse_run(json: Value) -> Result<RunDocument, InvalidInput> {
    InvalidInput::unless(json.is_object(), "", r#"a run is a JSON object with a "task""#)?;
    // A record has a task and checks too, and would become a lesson with nothing in it.
    let is_record = ["version", "status", "fixes"].iter().all(|field| json.get(field).is_some());
    InvalidInput::unless(!is_record, "", "this is an exported record, not a run: import it")?;
    schema::read(json)
}

/// Checks an episode to ingest and reads it. A field that is null counts as left out.
pub fn parse_new_episode(mut json: Value) -> Result<NewEpisode, InvalidInput> {
    drop_nulls(&mut json);
    let episode = schema::read(json)?;
    seasoned_facts::intake::check(&episode).map(|()| episode)
}

fn drop_nulls(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        Value::Object(fields) => {
            fields.retain(|_, value| !value.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        _ => {}
    }
}

pub(crate) fn parse_record(json: Value, sanitizer: &Sanitizer) -> Result<Incoming, InvalidInput> {
    Incoming::read(checked::<Lesson>(json, "record")?, sanitizer)
}

pub(crate) fn parse_entry(
    json: Value,
    sanitizer: &Sanitizer,
) -> Result<IncomingEntry, InvalidInput> {
    IncomingEntry::read(&checked::<Entry>(json, "entry")?, sanitizer)
}

pub(crate) fn parse_fact(json: Value, sanitizer: &Sanitizer) -> Result<Fact, InvalidInput> {
    read_fact(&checked::<Fact>(json, "fact")?, sanitizer)
}

pub(crate) fn parse_episode(json: Value, sanitizer: &Sanitizer) -> Result<Episode, InvalidInput> {
    read_episode(&checked::<Episode>(json, "episode")?, sanitizer)
}

fn checked<T: JsonSchema + 'static>(mut json: Value, kind: &str) -> Result<Value, InvalidInput> {
    whole_numbers(&mut json);
    // Another major version may have any fields, so only the version is reported.
    if let Some(newer @ 2..) = json["version"].as_u64() {
        let problem =
            format!("this is a {kind}.v{newer}, and this build reads {kind}.v1: upgrade Seasoned");
        return Err(InvalidInput::new("/version", problem));
    }
    schema::check::<T>(&json).map(|()| json)
}
