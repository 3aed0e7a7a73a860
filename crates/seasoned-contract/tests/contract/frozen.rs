//! Version 1 is frozen: a schema may gain optional fields, and nothing else.

use seasoned::contract::Document;
use serde_json::{Value, json};

use crate::{files, schemas};

/// Keywords that say nothing about which documents are valid.
const ANNOTATIONS: [&str; 3] = ["description", "title", "examples"];
/// Keywords whose keys are names, to which more may be added.
const NAMED: [&str; 2] = ["properties", "$defs"];

/// The places at which `now` is not `frozen` with additions.
fn breaks(frozen: &Value, now: &Value, at: &str) -> Vec<String> {
    let inside = |key: &dyn ToString| format!("{at}/{}", key.to_string());
    match (frozen, now) {
        (Value::Object(was), Value::Object(is)) => {
            let added = is.keys().filter(|key| !was.contains_key(*key));
            let keywords =
                was.keys().chain(added).filter(|key| !ANNOTATIONS.contains(&key.as_str()));
            let differences = |key: &String| match (was.get(key), is.get(key)) {
                (Some(Value::Object(names)), Some(is)) if NAMED.contains(&key.as_str()) => (names
                    .iter())
                .flat_map(|(name, was)| breaks(was, &is[name], &inside(&format!("{key}/{name}"))))
                .collect(),
                (Some(was), Some(is)) => breaks(was, is, &inside(key)),
                _ => vec![inside(key)],
            };
            keywords.flat_map(differences).collect()
        }
        (Value::Array(was), Value::Array(is)) if was.len() == is.len() => {
            let pairs = was.iter().zip(is).enumerate();
            pairs.flat_map(|(index, (was, is))| breaks(was, is, &inside(&index))).collect()
        }
        _ => Vec::from_iter((frozen != now).then(|| at.to_owned())),
    }
}

/// `schema` without its prose, which is free to improve.
fn constraints(schema: &Value, is_names: bool) -> Value {
    match schema {
        Value::Object(fields) => (fields.iter())
            .filter(|(key, _)| is_names || !ANNOTATIONS.contains(&key.as_str()))
            .map(|(key, it)| {
                (key.clone(), constraints(it, !is_names && NAMED.contains(&key.as_str())))
            })
            .collect(),
        Value::Array(items) => items.iter().map(|it| constraints(it, false)).collect(),
        other => other.clone(),
    }
}

#[test]
fn version_1_has_only_gained_optional_fields() {
    let frozen = files::lines("frozen/schemas.jsonl");
    let now = schemas::all().map(|(_, schema)| constraints(&schema, false));
    for was in &frozen {
        let is = now.iter().find(|it| it["$id"] == was["$id"]).unwrap_or(&Value::Null);
        assert_eq!(breaks(was, is, ""), [""; 0], "{} changed, and not by addition", was["$id"]);
    }
    // What was added is frozen from now on.
    files::holds_lines("frozen/schemas.jsonl", &now);
}

#[test]
fn each_kind_of_breaking_change_is_seen() {
    let frozen = Document::Record.schema();
    let after = |edit: &dyn Fn(&mut Value)| {
        let mut now = frozen.clone();
        edit(&mut now);
        breaks(&frozen, &now, "")
    };
    let push = |list: &mut Value, item| list.as_array_mut().unwrap().push(item);
    assert!(after(&|it| it["properties"]["mood"] = json!({"type": "string"})).is_empty());
    assert!(after(&|it| it["properties"]["task"]["description"] = "Reworded".into()).is_empty());

    assert_eq!(after(&|it| push(&mut it["required"], "task_id".into())), ["/required"]);
    assert_eq!(after(&|it| it["additionalProperties"] = false.into()), ["/additionalProperties"]);
    assert_eq!(
        after(&|it| it["properties"]["task"]["maxLength"] = 9.into()),
        ["/properties/task/maxLength"]
    );
    assert_eq!(
        after(&|it| it["properties"]["task"]["type"] = "array".into()),
        ["/properties/task/type"]
    );
    let removed = after(&|it| _ = it["properties"].as_object_mut().unwrap().remove("source"));
    assert_eq!(removed, ["/properties/source"]);
    // An older reader would refuse a status that it does not know.
    let widened = after(&|it| push(&mut it["$defs"]["Status"]["oneOf"], json!({"const": "new"})));
    assert_eq!(widened, ["/$defs/Status/oneOf"]);
}

#[test]
fn records_as_first_exported_are_still_valid() {
    for record in files::lines("frozen/records.jsonl") {
        schemas::validator(Document::of(&record)).validate(&record).unwrap();
    }
}

#[tokio::test]
async fn records_as_first_exported_still_import_whole() {
    let records = files::lines("frozen/records.jsonl");
    let store = seasoned_testkit::TestStore::new(seasoned_testkit::Kind::Sqlite).await;
    let experience = store.open().await;
    let mut import = experience.import("tester").unwrap().trust(true);
    records.iter().for_each(|record| import.add(record.clone()).unwrap());
    import.store().await.unwrap();

    let mut again = crate::records::export(&experience).await;
    again.retain(|line| Document::of(line) == Document::Record);
    assert_eq!(again.len(), records.len());
    for (mut was, mut is) in records.into_iter().zip(again) {
        // Each run has gained its part in the playbook.
        for run in is["runs"].as_array_mut().unwrap() {
            run.as_object_mut().unwrap().remove("playbook");
        }
        was["original_basis"] = std::mem::replace(&mut was["basis"], "imported".into());
        assert_eq!(was, is);
    }
}

#[tokio::test]
async fn facts_as_first_exported_still_import_whole() {
    let mut records = files::lines("frozen/facts.jsonl");
    let store = seasoned_testkit::TestStore::new(seasoned_testkit::Kind::Sqlite).await;
    let experience = store.open().await;
    let mut import = experience.import("tester").unwrap().trust(true);
    records.iter().for_each(|record| import.add(record.clone()).unwrap());
    import.store().await.unwrap();

    let mut again = crate::records::export(&experience).await;
    [&mut records, &mut again].into_iter().for_each(|it| it.sort_by_key(|it| it["id"].to_string()));
    assert_eq!(again, records);
}
