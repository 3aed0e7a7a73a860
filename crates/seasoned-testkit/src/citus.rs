//! Makes a new database span a Citus cluster, which keeps a list of nodes in each database.

use sqlx::{Connection, PgConnection};
use url::Url;

use crate::sql::{at_address, execute};

/// The coordinator, then its workers.
pub(crate) async fn nodes(coordinator: Url) -> Vec<Url> {
    let ask = "SELECT node_name || ':' || node_port FROM citus_get_active_worker_nodes()";
    let workers = execute(&coordinator, ask).await;
    assert!(!workers.is_empty(), "the database that SEASONED_TEST_CITUS names has no workers");
    let worker = |address| at_address(coordinator.as_str(), address).parse().expect("it is a URL");
    [coordinator.clone()].into_iter().chain(workers.iter().map(|it| worker(it))).collect()
}

/// On a cluster, a lock held until the connection is dropped. Adding a node copies every role, and
/// fails if another test adds or drops one meanwhile.
pub(crate) async fn lock_roles(nodes: &[Url]) -> sqlx::Result<Option<PgConnection>> {
    let [coordinator, _, ..] = nodes else { return Ok(None) };
    let mut connection = PgConnection::connect(coordinator.as_str()).await?;
    sqlx::raw_sql("SELECT pg_advisory_lock(hashtext('roles'))").execute(&mut connection).await?;
    Ok(Some(connection))
}

/// Makes the first database the coordinator of the others.
pub(crate) async fn join(databases: &[Url]) {
    for database in databases {
        execute(database, "CREATE EXTENSION citus").await;
    }
    for (at, node) in databases.iter().enumerate() {
        let function = if at == 0 { "citus_set_coordinator_host" } else { "citus_add_node" };
        let (host, port) = (node.host_str().expect("it has a host"), node.port().unwrap_or(5432));
        execute(&databases[0], &format!("SELECT {function}('{host}', {port})")).await;
    }
}
