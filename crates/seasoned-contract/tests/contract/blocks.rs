//! `fixtures/blocks.json`: entries, matches and options, and their block byte for byte.

use seasoned_core::{
    model::{
        entry::{Entry, Status},
        inert::inert,
    },
    recall::{
        block::{self, Block, BlockOptions},
        rank::{Candidate, Ranked, Situation, rank},
        search::WordMatch,
    },
};
use serde::Deserialize;
use serde_json::Value;

use crate::{files, records};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Match {
    run_id: String,
    words: Option<f64>,
    meaning: Option<f64>,
    #[serde(default)]
    fixes: Vec<usize>,
    recency: Option<f64>,
    environment: Option<f64>,
    /// Fields that replace the record's.
    #[serde(default)]
    with: serde_json::Map<String, Value>,
}

fn ranked(found: &Value, records: &[Value]) -> Ranked {
    let found = Match::deserialize(found).unwrap();
    let mut record = records.iter().find(|it| it["run_id"] == *found.run_id).unwrap().clone();
    record.as_object_mut().unwrap().extend(found.with);
    let candidate = Candidate {
        lesson: serde_json::from_value(record).unwrap(),
        words: WordMatch { score: found.words.unwrap_or_default(), relevant: true },
        similarity: found.meaning,
    };
    let (environment, now) = (&Default::default(), records::now());
    let situation = Situation { task: "", failure: None, environment, min_similarity: 0.0, now };
    let mut entry = rank(vec![candidate], &situation).remove(0);
    entry.by_task = found.words.is_some();
    entry.why.symptom = !found.fixes.is_empty();
    entry.why.recency = found.recency.unwrap_or(1.0);
    entry.why.environment = found.environment.unwrap_or(1.0);
    entry.matching_fixes = found.fixes;
    entry
}

fn options(given: &Value) -> BlockOptions {
    let usual = BlockOptions::default();
    let number = |name: &str, usual| given[name].as_u64().map_or(usual, |it| it as usize);
    let flag = |name: &str, usual| given[name].as_bool().unwrap_or(usual);
    (usual.max_records(number("max_records", usual.max_records)))
        .max_bytes(number("max_bytes", usual.max_bytes))
        .verbose(flag("verbose", usual.verbose))
        .errors_by_class(flag("errors_by_class", usual.errors_by_class))
        .model_written(flag("model_written", usual.model_written))
}

fn render(case: &Value, records: &[Value]) -> Option<String> {
    let options = options(&case["options"]);
    let mut block = Block::new(options);
    let entries = case["entries"].as_array().into_iter().flatten().map(|name| {
        let file = format!("fixtures/entry/valid/{}.json", name.as_str().unwrap());
        Entry::deserialize(files::json(file)).unwrap()
    });
    let mut lines: Vec<_> = (entries.filter(|it| it.status == Status::Active))
        .map(|it| block::entry_line(&it, "billing", options.errors_by_class))
        .collect();
    let mut room = block.room_for_lines();
    lines.retain(|line| room.checked_sub(line.len() + 1).map(|left| room = left).is_some());
    block.add_lines(lines.iter().map(String::as_str));
    let matches = case["matches"].as_array().unwrap().iter().map(|found| ranked(found, records));
    for lesson in matches.filter(|it| it.left_out.is_none()) {
        block.add_lesson(&lesson);
    }
    block.finish()
}

#[tokio::test]
async fn the_records_make_the_blocks() {
    let (records, mut file) = (records::generated().await, files::json("fixtures/blocks.json"));
    file["version"] = block::VERSION.into();
    for list in ["cases", "briefings"] {
        for case in file[list].as_array_mut().unwrap() {
            case["block"] = render(case, &records).into();
        }
    }
    files::holds("fixtures/blocks.json", &file);
}

#[test]
fn each_entrys_text_is_its_line() {
    for file in files::within("fixtures/entry/valid") {
        let entry = Entry::deserialize(files::json(&file)).unwrap();
        assert_eq!(
            block::entry_line(&entry, &entry.scope.project, false),
            inert(&entry.text),
            "{file}"
        );
    }
}
