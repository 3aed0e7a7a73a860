//! What a failed statement tells its caller, and what it leaves in the server's log.

use std::error::Error as _;

use seasoned::{Error, Experience, StoreError, admin, notes::Note};
use seasoned_testkit::{PrivateServer, runs::verified, sql::execute};
use sqlx::{Connection, PgConnection};

const WORDS: &str = "Refund the order of the aardvark";

async fn failure(experience: &Experience) -> StoreError {
    match experience.learn(&verified(WORDS, "yaml")).await {
        Err(Error::Store(error)) => error,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_failed_statement_keeps_its_sqlstate_and_logs_none_of_its_text() {
    let server = PrivateServer::new().await;
    let store = server.unmigrated().await.migrated().await;
    for setting in ["lock_timeout = 100", "log_parameter_max_length_on_error = -1"] {
        execute(&store.superuser, &format!("ALTER ROLE {} SET {setting}", store.app_role())).await;
    }
    let experience = store.open().await;

    let mut blocker = PgConnection::connect(&store.owner).await.unwrap();
    let lock = "BEGIN; LOCK seasoned.events, seasoned.notes IN EXCLUSIVE MODE";
    sqlx::raw_sql(lock).execute(&mut blocker).await.unwrap();
    let passing = failure(&experience).await;
    assert_eq!((passing.sqlstate(), passing.is_transient()), (Some("55P03"), true));
    assert!(experience.add_note(&Note::new("order.md", WORDS)).await.is_err());
    blocker.close().await.unwrap();

    execute(&store.owner, "ALTER TABLE seasoned.lessons ADD CHECK (false)").await;
    let lasting = failure(&experience).await;
    assert_eq!((lasting.sqlstate(), lasting.is_transient()), (Some("23514"), false));
    assert!(lasting.source().unwrap().is::<sqlx::postgres::PgDatabaseError>());
    assert!(!format!("{lasting} {lasting:?}").contains("aardvark"));

    let log = std::fs::read_to_string(server.path("log")).unwrap();
    assert!(log.contains("INSERT INTO seasoned.lessons") && !log.contains("aardvark"), "{log}");
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_server_that_logs_the_values_of_slow_statements_is_noticed() {
    let server = PrivateServer::new().await;
    let store = server.unmigrated().await;
    let logs_values_with = async |setting| {
        execute(&store.superuser, &format!("ALTER DATABASE {} SET {setting}", store.name)).await;
        admin::schema(&store.app).await.unwrap().unwrap().settings().await.unwrap().logs_values
    };
    assert!(!logs_values_with("log_statement = ddl").await);
    assert!(logs_values_with("log_min_duration_statement = '1s'").await);
    assert!(!logs_values_with("log_parameter_max_length = 0").await);
}
