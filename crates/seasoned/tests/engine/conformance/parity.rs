//! The same lessons rank the same in either store.

use seasoned::{BlockOptions, Experience, Query, Timestamp, Why, lesson::Id};
use seasoned_testkit::{Kind, TestStore, runs::*};

const VERBS: [&str; 6] = ["Migrate", "Profile", "Document", "Deploy", "Refactor", "Audit"];
const SYSTEMS: [&str; 7] = ["billing", "search", "checkout", "mailer", "gateway", "ledger", "chat"];
const PARTS: [&str; 8] =
    ["cache", "queue", "schema", "retry policy", "admin page", "nightly export", "client", "index"];

fn task(n: usize) -> String {
    format!("{} the {} {}", VERBS[n % 6], SYSTEMS[n / 6 % 7], PARTS[n / 42])
}

async fn rankings(kind: Kind) -> Vec<Vec<(Id, f64, Why)>> {
    let store = TestStore::new(kind).await;
    let now: Timestamp = "2026-03-01T00:00:00Z".parse().unwrap();
    let settings = Experience::builder().clock(move || now);
    let experience = store.open_with(settings.block(BlockOptions::default().max_records(8))).await;
    let count = VERBS.len() * SYSTEMS.len() * PARTS.len();
    let mut batch = experience.batch().unwrap();
    for n in 0..count {
        let mut run = verified(&task(n), &format!("lib{}", n % 29));
        run.started_at = Some(now - jiff::SignedDuration::from_hours(24 * (n % 11) as i64));
        batch.add(&run).unwrap();
    }
    batch.store().await.unwrap();

    let mut rankings = Vec::new();
    for n in (0..count).step_by(13) {
        let partial = format!("{} {}", SYSTEMS[n % 7], PARTS[n % 8]);
        let error = Query::error(no_module(&format!("lib{}", n % 29)));
        for query in [task(n).into(), partial.into(), error] {
            let found = experience.recall(query).await.unwrap().lessons;
            rankings.push(found.into_iter().map(|it| (it.lesson.id, it.score, it.why)).collect());
        }
    }
    rankings
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn sqlite_and_postgres_give_the_same_ranking_and_scores() {
    let (sqlite, postgres) = (rankings(Kind::Sqlite).await, rankings(Kind::Postgres).await);
    assert!(sqlite.iter().filter(|found| found.len() > 1).count() > sqlite.len() / 2);
    assert_eq!(sqlite, postgres);
}
