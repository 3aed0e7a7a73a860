//! Recall from a streaming replica, with writes going to its primary.

use seasoned::Experience;
use seasoned_testkit::{
    PrivateServer,
    runs::{BILLING, verified},
    sql::{at_address, execute},
};

use crate::inspect::{lessons, recalls, until};

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn recall_follows_the_replica_and_outlives_the_primary() {
    let mut primary = PrivateServer::new().await;
    let store = primary.unmigrated().await.migrated().await;
    let replica = primary.replica().await;
    let builder = Experience::builder().replica(at_address(&store.app, &replica.address()));
    let experience = store.open_with(builder).await;
    let is_recalled = async || recalls(&experience, BILLING, "pip install yaml").await;

    execute(replica.url(), "SELECT pg_wal_replay_pause()").await;
    let state = async || execute(replica.url(), "SELECT pg_get_wal_replay_pause_state()").await;
    until("the replica has paused", async || state().await == ["paused"]).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert_eq!(lessons(&experience).await.len(), 1);
    assert!(!is_recalled().await);

    execute(replica.url(), "SELECT pg_wal_replay_resume()").await;
    until("the replica has caught up", &is_recalled).await;

    primary.kill();
    assert!(is_recalled().await);
    // A killed server's shared memory is given back only by its successor.
    primary.start().await;
}
