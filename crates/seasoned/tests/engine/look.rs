//! Short ways to ask a store what it holds.

use seasoned::{
    Experience, Filter, Query,
    lesson::{Change, Id, Lesson},
};

/// Every lesson in the caller's scopes.
pub async fn lessons(experience: &Experience) -> Vec<Lesson> {
    experience.lessons(Filter::default().limit(usize::MAX)).await.unwrap()
}

/// The lessons that `query` is shown, in order.
pub async fn recalled(experience: &Experience, query: impl Into<Query>) -> Vec<Id> {
    let recall = experience.recall(query).await.unwrap();
    assert_eq!(recall.block.is_some(), !recall.lessons.is_empty());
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
