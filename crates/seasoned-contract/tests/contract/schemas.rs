//! The schemas are those of the Rust types, and judge the fixtures as their folders say.

use jsonschema::Validator;
use seasoned::{contract::Document, lesson::Lesson};
use serde_json::{Value, json};

use crate::files;

pub fn all() -> [(Document, Value); 5] {
    [Document::Run, Document::Record, Document::Fact, Document::Episode, Document::Entry]
        .map(|it| (it, it.schema()))
}

/// The published file, read as any other language's validator would read it.
pub fn validator(kind: Document) -> Validator {
    let schema = files::json(format!("schema/{}.json", kind.name()));
    jsonschema::options().should_validate_formats(true).build(&schema).unwrap()
}

#[test]
fn the_schema_files_match_the_types() {
    for (kind, schema) in all() {
        let text = schema.to_string();
        assert!(!text.contains("[`") && !text.contains("]("), "{kind:?} has a rustdoc link");
        files::holds(&format!("schema/{}.json", kind.name()), &schema);
    }
}

#[test]
fn the_schemas_and_the_checker_judge_each_fixture_as_its_folder_says() {
    for (kind, _) in all() {
        let (validator, name) = (validator(kind), kind.name().trim_end_matches(".v1"));
        for (folder, is_valid) in [("valid", true), ("invalid", false)] {
            for file in files::within(&format!("fixtures/{name}/{folder}")) {
                let json = files::json(&file);
                assert_eq!(validator.is_valid(&json), is_valid, "{file}");
                assert!(!is_valid || Document::of(&json) == kind, "{file}");
                assert_eq!(kind.check(json).is_ok(), is_valid, "{file}");
            }
        }
    }
}

#[test]
fn each_valid_record_is_read_and_written_unchanged() {
    for file in files::within("fixtures/record/valid") {
        let lesson: Lesson = serde_json::from_value(files::json(&file)).unwrap();
        assert_eq!(json!(lesson), files::json(&file), "{file}");
    }
}

#[test]
fn the_checker_refuses_what_a_schema_cannot_see() {
    let valid = files::json("fixtures/record/valid/validated.json");
    for (pointer, value, named) in [
        ("/checks/0/passed", json!(false), "/status"),
        ("/steps/0/text", json!("mysql -phunter2secret"), "/steps/0/text"),
        ("/task", json!("Build\u{200b} it"), "/task"),
        ("/version", json!(2), "/version"),
    ] {
        let mut record = valid.clone();
        *record.pointer_mut(pointer).unwrap() = value;
        let flaw = Document::Record.check(record).unwrap_err();
        assert_eq!(flaw.pointer, named);
        assert!(!flaw.problem.contains("hunter2"), "{flaw}");
    }
}

#[test]
fn the_checker_refuses_a_fact_or_an_episode_that_is_not_sanitized() {
    for (kind, file, pointer) in [
        (Document::Fact, "fact/valid/superseded", "/evidence/0/quote"),
        (Document::Fact, "fact/valid/superseded", "/identity/value"),
        (Document::Episode, "episode/valid/event", "/details/route"),
    ] {
        let mut json = files::json(format!("fixtures/{file}.json"));
        *json.pointer_mut(pointer).unwrap() = "ada@example.com".into();
        assert_eq!(kind.check(json).unwrap_err().pointer, pointer);
    }
}
