//! Short ways to ask a store what it holds.

use seasoned::{
    Error, Experience, Filter, Query, RunDocument,
    lesson::{Change, Id, Lesson},
    transfer::{Extent, Imported},
};
use serde_json::Value;

/// Every lesson in the caller's scopes.
pub async fn lessons(experience: &Experience) -> Vec<Lesson> {
    experience.lessons(Filter::default().limit(usize::MAX)).await.unwrap()
}

/// The lessons that `query` is shown, in order.
pub async fn recalled(experience: &Experience, query: impl Into<Query>) -> Vec<Id> {
    let recall = experience.recall(query).await.unwrap();
    assert_eq!(recall.block.is_some(), !recall.lessons.is_empty() || !recall.briefing.is_empty());
    recall.lessons.iter().map(|it| it.lesson.id).collect()
}

/// The delivery token of the block for `task`.
pub async fn token(experience: &Experience, task: &str) -> String {
    experience.recall(task).await.unwrap().delivery.expect("a lesson is recalled")
}

/// A lesson's supports and contradictions.
pub async fn evidence(experience: &Experience, id: Id) -> (u32, u32) {
    let evidence = experience.lesson(id).await.unwrap().evidence;
    (evidence.supports, evidence.contradictions)
}

/// What has happened to a lesson, oldest first.
pub async fn changes(experience: &Experience, id: Id) -> Vec<Change> {
    experience.history(id).await.unwrap().events.iter().map(|event| event.change).collect()
}

/// The block for `task` where the briefing has been given, so that its lessons are spelled out.
pub async fn records(experience: &Experience, task: &str) -> String {
    experience.recall(Query::task(task).briefing(false)).await.unwrap().block.unwrap_or_default()
}

/// The lines that any task is briefed on.
pub async fn briefing(experience: &Experience) -> Vec<String> {
    lines(experience, Query::task("Water my ferns")).await
}

/// The lines of the hint for `error`.
pub async fn hint(experience: &Experience, error: &str) -> Vec<String> {
    lines(experience, Query::error(error)).await
}

async fn lines(experience: &Experience, query: Query) -> Vec<String> {
    experience.recall(query).await.unwrap().briefing.iter().map(|it| it.text.to_string()).collect()
}

pub async fn learn_all(experience: &Experience, runs: impl IntoIterator<Item = RunDocument>) {
    let mut batch = experience.batch().unwrap();
    runs.into_iter().for_each(|run| batch.add(&run).unwrap());
    batch.store().await.unwrap();
}

pub async fn export(experience: &Experience, extent: Extent) -> Vec<Value> {
    let mut records = Vec::new();
    let keep = |record| {
        records.push(record);
        Ok::<_, Error>(())
    };
    experience.export(extent, keep).await.unwrap();
    records
}

pub async fn import(experience: &Experience, records: &[Value], trust: bool) -> Vec<Imported> {
    let mut import = experience.import("operator").unwrap().trust(trust);
    records.iter().for_each(|record| import.add(record.clone()).unwrap());
    import.store().await.unwrap()
}

/// All that the tenant exports, as text.
pub async fn exported(experience: &Experience) -> String {
    let mut lines = String::new();
    let write = |it: serde_json::Value| {
        lines += &it.to_string();
        Ok::<_, seasoned::Error>(())
    };
    experience.export(seasoned::transfer::Extent::Tenant, write).await.unwrap();
    lines
}
