//! The server dies, runs out of room or goes unheard, and the agent carries on.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use futures::future::join_all;
use seasoned::{Experience, Identity, Learner, Stage, verify};
use seasoned_testkit::{
    PrivateServer, TestStore,
    runs::recovery,
    sql::{execute, try_execute},
};
use sqlx::{Connection, PgConnection};

use crate::{
    inspect::{PATIENCE, count, lessons, recalls, until, word},
    proxy::Proxy,
};

/// An agent whose every run is verified and teaches a lesson of its own.
struct Agent {
    learner: Learner,
    degraded: Arc<Mutex<Vec<(Stage, String)>>>,
}

impl Agent {
    async fn on(url: &str) -> Self {
        let degraded = Arc::<Mutex<Vec<_>>>::default();
        let log = Arc::clone(&degraded);
        let builder = Experience::builder()
            .identity(Identity::new("acme", "billing"))
            .store_deadline(PATIENCE)
            .on_degradation(move |it| log.lock().unwrap().push((it.stage, it.error.to_string())));
        let learner = builder.open(url).await.unwrap().verified_by(verify::tool("shell"));
        Self { learner, degraded }
    }

    /// Whether the run was acknowledged as stored.
    async fn run(&self, number: usize) -> bool {
        let run = self.learner.begin(task(number)).await;
        for call in recovery(&word(number)) {
            run.report(call).await;
        }
        let finished = run.finish().await;
        assert!(finished.verified());
        finished.learned.is_some()
    }

    async fn run_all(&self, numbers: std::ops::Range<usize>) -> Vec<bool> {
        join_all(numbers.map(|number| self.run(number))).await
    }

    async fn flush(&self) {
        let flushed = async || self.learner.experience().flush().await.is_ok();
        until("the waiting runs are stored", flushed).await;
    }

    fn reported(&self, stage: Stage, text: &str) -> bool {
        self.degraded.lock().unwrap().iter().any(|it| it.0 == stage && it.1.contains(text))
    }
}

fn task(number: usize) -> String {
    format!("Deploy {}", word(number))
}

/// Runs `0..runs` are there once each, with all their parts, and nothing else is.
async fn assert_whole(store: &TestStore, runs: usize) {
    let experience = store.open().await;
    let lessons = lessons(&experience).await;
    let stored: BTreeSet<_> = lessons.iter().map(|it| it.task.to_string()).collect();
    assert_eq!(stored, (0..runs).map(task).collect());
    assert!(lessons.iter().all(|it| it.occurrences == 1));
    assert_eq!(count(&store.superuser, "seasoned.runs").await, runs);
    for (table, lesson) in [("events", "lesson_id"), ("postings", "entry_id")] {
        let ids = format!("(SELECT DISTINCT {lesson} FROM seasoned.{table}) AS ids");
        assert_eq!(count(&store.superuser, &ids).await, runs, "{table}");
    }
    for number in [0, runs - 1] {
        assert!(recalls(&experience, &task(number), &format!("install {}", word(number))).await);
    }
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_server_killed_mid_write_keeps_what_it_acknowledged_and_flush_stores_the_rest() {
    let mut server = PrivateServer::new().await;
    let store = server.unmigrated().await.migrated().await;
    let agent = Agent::on(&store.app).await;
    assert_eq!(agent.run_all(0..8).await, [true; 8]);

    // The first write stops just short of its commit, with its rows written. The rest wait for their
    // turn in the project.
    let pause = "CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
                     AS 'BEGIN PERFORM FROM public.gate; RETURN NULL; END';
                 CREATE TABLE gate (); GRANT SELECT ON gate TO PUBLIC;
                 CREATE TRIGGER pause AFTER INSERT ON seasoned.events EXECUTE FUNCTION pause()";
    execute(&store.owner, pause).await;
    let mut blocker = PgConnection::connect(&store.owner).await.unwrap();
    sqlx::raw_sql("BEGIN; LOCK gate").execute(&mut blocker).await.unwrap();
    let kill = async {
        let stopped = "pg_stat_activity WHERE wait_event = 'relation' AND backend_xid IS NOT NULL";
        until("one is half written", async || count(&store.superuser, stopped).await == 1).await;
        let waiting = "pg_stat_activity WHERE wait_event = 'advisory'";
        until("three wait", async || count(&store.superuser, waiting).await == 3).await;
        // Another's commit takes what they wrote to the log on disk.
        execute(&store.owner, "CREATE TABLE flushed ()").await;
        server.kill();
    };
    assert_eq!(tokio::join!(agent.run_all(8..12), kill).0, [false; 4]);
    assert!(!agent.run(12).await);
    assert!(agent.reported(Stage::Recall, "") && agent.reported(Stage::Store, ""));

    server.start().await;
    assert_whole(&store, 8).await;
    agent.flush().await;
    assert_whole(&store, 13).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_commit_whose_answer_was_lost_is_not_counted_twice() {
    let server = PrivateServer::new().await;
    let store = server.unmigrated().await.migrated().await;
    let proxy = Proxy::before(&store.app).await;
    let agent = Agent::on(&proxy.url).await;

    proxy.lose_the_answer_to_a_commit();
    assert!(!agent.run(0).await);
    until("it has committed", async || count(&store.superuser, "seasoned.runs").await == 1).await;

    agent.flush().await;
    assert_whole(&store, 1).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_table_that_cannot_grow_refuses_whole_runs_until_there_is_room() {
    let mut server = PrivateServer::new().await;
    let store = server.unmigrated().await.migrated().await;
    server.kill();
    // 2 MiB a file, which is more than a segment of this server's log.
    server.start_after("ulimit -f 4096").await;
    let agent = Agent::on(&store.app).await;
    assert!(agent.run(0).await);
    let fill = "DO $$ BEGIN FOR _ IN 1..10000 LOOP
                    INSERT INTO seasoned.events (tenant_id, lesson_id, facts)
                    SELECT 'ballast', id, repeat('x', 100) FROM seasoned.lessons, generate_series(1, 50);
                    COMMIT;
                END LOOP; END $$";
    let full = try_execute(&store.superuser, fill).await.unwrap_err();
    assert!(full.to_string().contains("could not extend file"), "{full}");

    let mut stored = 1;
    while agent.run(stored).await {
        stored += 1;
        assert!(stored < 500, "the table never filled");
    }
    assert!(agent.reported(Stage::Store, "could not extend file"));
    assert_whole(&store, stored).await;

    server.kill();
    server.start().await;
    agent.flush().await;
    assert_whole(&store, stored + 1).await;
}
