//! Changes a test's own store past Seasoned, as a bad disk or an older build would.

use seasoned_testkit::{TestStore, sql};

/// Runs one statement, whose tables are named as on Postgres.
pub async fn execute(store: &TestStore, statement: &str) {
    if store.superuser.starts_with("postgres") {
        sql::execute(&store.superuser, statement).await;
    } else {
        let file = rusqlite::Connection::open(&store.app).unwrap();
        file.execute_batch(&statement.replace("seasoned.", "")).unwrap();
    }
}

/// The one number that `select` gives.
pub async fn number(store: &TestStore, select: &str) -> i64 {
    if store.superuser.starts_with("postgres") {
        return sql::execute(&store.superuser, select).await[0].parse().unwrap();
    }
    let file = rusqlite::Connection::open(&store.app).unwrap();
    file.query_one(&select.replace("seasoned.", ""), [], |row| row.get(0)).unwrap()
}
