//! Ways to see what a store holds, and to wait for it to change.

use std::time::{Duration, Instant};

use seasoned::{Experience, Filter, lesson::Lesson};
use seasoned_testkit::sql::execute;

/// A bound against hanging, which no test expects to reach.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub async fn lessons(experience: &Experience) -> Vec<Lesson> {
    experience.lessons(Filter::default().limit(10_000)).await.unwrap()
}

/// Whether a recall of `task` shows `text`.
pub async fn recalls(experience: &Experience, task: &str, text: &str) -> bool {
    experience.recall(task).await.unwrap().block.is_some_and(|block| block.contains(text))
}

/// The number of rows in `from`, which may have a `WHERE`.
pub async fn count(url: &str, from: &str) -> usize {
    execute(url, &format!("SELECT count(*) FROM {from}")).await[0].parse().unwrap()
}

/// Every table of ours that has a `tenant_id`, by its full name.
pub async fn tenant_tables(url: &str) -> Vec<String> {
    let ask =
        "SELECT 'seasoned.' || relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
               WHERE relnamespace = 'seasoned'::regnamespace AND relkind IN ('r', 'p')
                 AND attname = 'tenant_id' ORDER BY 1";
    let tables = execute(url, ask).await;
    assert!(tables.contains(&"seasoned.lessons".into()), "{tables:?}");
    tables
}

pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    let started = Instant::now();
    while !holds().await {
        assert!(started.elapsed() < PATIENCE, "still waiting until {what}");
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}

/// A word of letters that no other number has, and that neither masking nor stemming changes.
pub fn word(number: usize) -> String {
    let letter = |digit: u8| char::from(b"bcfghjkmnp"[usize::from(digit - b'0')]);
    format!("q{}x", number.to_string().bytes().map(letter).collect::<String>())
}
