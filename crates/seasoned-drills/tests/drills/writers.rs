//! Many writers at once, each with a connection of its own.

use std::collections::BTreeSet;

use seasoned::{Outcome, RunDocument};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, verified},
};
use tokio::{task::JoinSet, time::timeout};

use crate::inspect::{PATIENCE, lessons, word};

const WRITERS: usize = 32;
const SHARED_TASKS: usize = 4;

/// One run that every writer has, one of its own, and its own run of each shared task. Each
/// writer has them in another order, which is what would deadlock.
fn runs_of(writer: usize) -> Vec<RunDocument> {
    let mut runs = vec![
        verified(BILLING, "yaml").run_id("everyone's"),
        verified(&format!("Deploy {}", word(writer)), "boto"),
    ];
    runs.extend((0..SHARED_TASKS).map(|task| {
        verified(&format!("Lint {}", word(task)), "ruff").run_id(format!("{writer}/{task}"))
    }));
    let turn = writer % runs.len();
    runs.rotate_left(turn);
    runs
}

async fn every_run_counts_once(kind: Kind) {
    let store = TestStore::new(kind).await;
    let mut experiences = Vec::new();
    for _ in 0..WRITERS {
        experiences.push(store.open().await);
    }
    let mut writers = JoinSet::new();
    for (writer, experience) in experiences.into_iter().enumerate() {
        writers.spawn(async move {
            let mut learned = Vec::new();
            // Some store a run at a time, and some all in one transaction.
            for runs in runs_of(writer).chunks(1 + writer % 3 * 3) {
                let mut batch = experience.batch().unwrap();
                runs.iter().for_each(|run| batch.add(run).unwrap());
                learned.extend(batch.store().await.unwrap());
            }
            learned
        });
    }
    let learned = timeout(PATIENCE * 3, writers.join_all()).await.unwrap().concat();

    let count = |outcome| learned.iter().filter(|it| it.outcome == outcome).count();
    assert_eq!(count(Outcome::Created), 1 + WRITERS + SHARED_TASKS);
    assert_eq!(count(Outcome::Duplicate), WRITERS - 1);
    assert_eq!(count(Outcome::Merged), (WRITERS - 1) * SHARED_TASKS);
    let lessons = lessons(&store.open().await).await;
    let entries = store.open().await.playbook().list().await.unwrap();
    let runs = |advice: &str| entries.iter().find(|it| it.advice == advice).unwrap().runs as usize;
    assert_eq!(
        ["`pip install yaml`", "`pip install boto`", "`pip install ruff`", "`pytest`"].map(runs),
        [1, WRITERS, WRITERS * SHARED_TASKS, 1 + WRITERS * (1 + SHARED_TASKS)]
    );
    let stored: BTreeSet<_> = lessons.iter().map(|it| it.id).collect();
    assert_eq!(stored, learned.iter().map(|it| it.id).collect());
    for lesson in lessons {
        let runs = if lesson.task.starts_with("Lint") { WRITERS } else { 1 };
        assert_eq!(lesson.occurrences, runs as u64, "{}", lesson.task);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn thirty_two_on_sqlite_count_every_run_once() {
    every_run_counts_once(Kind::Sqlite).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Postgres: tests/run"]
async fn thirty_two_on_postgres_count_every_run_once() {
    every_run_counts_once(Kind::Postgres).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs PgBouncer: tests/run"]
async fn thirty_two_behind_pgbouncer_count_every_run_once() {
    every_run_counts_once(Kind::PgBouncer).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Citus: tests/run"]
async fn thirty_two_on_citus_count_every_run_once() {
    every_run_counts_once(Kind::Citus).await;
}
