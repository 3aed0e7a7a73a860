//! `fixtures/records.jsonl` is the export of a store that learned `fixtures/runs.jsonl`.

use seasoned::{
    Error, Experience, Timestamp,
    contract::{self, Document},
    transfer::Extent,
};
use seasoned_testkit::{Kind, TestStore};
use serde_json::Value;

use crate::{files, schemas};

pub fn now() -> Timestamp {
    "2026-03-01T09:30:00Z".parse().unwrap()
}

/// `store`, once it has learned the fixtures' runs as tenant `acme`, project `billing`.
pub async fn learned(store: &TestStore) -> Experience {
    let experience =
        store.open_with(Experience::builder().clock(now).keep_arguments(["query"])).await;
    for run in files::lines("fixtures/runs.jsonl") {
        experience.learn(&contract::parse_run(run).unwrap()).await.unwrap();
    }
    experience
}

pub async fn export(experience: &Experience) -> Vec<Value> {
    let mut records = Vec::new();
    let keep = |record| {
        records.push(record);
        Ok::<_, Error>(())
    };
    experience.export(Extent::Tenant, keep).await.unwrap();
    records
}

pub async fn generated() -> Vec<Value> {
    export(&learned(&TestStore::new(Kind::Sqlite).await).await).await
}

#[tokio::test]
async fn the_runs_make_the_records() {
    let records = generated().await;
    files::holds_lines("fixtures/records.jsonl", &records);
    assert!(records.iter().any(|it| Document::of(it) == Document::Entry));
    for record in records {
        let kind = Document::of(&record);
        schemas::validator(kind).validate(&record).unwrap();
        kind.check(record).unwrap();
    }
}
