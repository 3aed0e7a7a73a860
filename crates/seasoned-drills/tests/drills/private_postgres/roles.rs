//! `deploy/roles.sql`, run by psql as compose.yaml's image or an operator would run it.

use seasoned::{
    Experience,
    admin::{self, MigrationStatus},
};
use seasoned_testkit::{
    PrivateServer,
    runs::{BILLING, verified},
    sql::execute,
};

use crate::inspect::{PATIENCE, recalls};

/// As a managed service gives it.
const ADMINISTRATOR: &str = "CREATE ROLE admin LOGIN CREATEROLE CREATEDB PASSWORD 'first'";

fn run_the_script(server: &PrivateServer, url: &str) {
    std::fs::write(server.path("roles.sql"), include_str!("../../../../../deploy/roles.sql"))
        .unwrap();
    let passwords = r#"SEASONED_OWNER_PASSWORD="it's" SEASONED_APP_PASSWORD=second"#;
    server.shell(&format!("{passwords} psql {url} -v ON_ERROR_STOP=1 -f roles.sql"));
}

/// Deploys, sees that it works, and tells whether it has the indexes for pgvector.
async fn deploy(server: &PrivateServer) -> bool {
    let url = |login| format!("postgres://{login}@{}/seasoned?tenant=acme", server.address());
    let schema = admin::schema(url("seasoned_owner:it%27s")).await.unwrap().unwrap();
    schema.migrate(PATIENCE).await.unwrap();
    schema.grant("seasoned_app").await.unwrap();

    let builder = Experience::builder().recall_deadline(PATIENCE);
    let experience = builder.open(url("seasoned_app:second")).await.unwrap();
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert!(recalls(&experience, BILLING, "pip install yaml").await);
    schema.status().await.unwrap().iter().all(|it| it.status == MigrationStatus::Applied)
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn the_roles_script_prepares_a_server_for_a_first_deploy() {
    let server = PrivateServer::new().await;
    run_the_script(&server, &server.url());
    assert!(deploy(&server).await);
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn it_needs_no_superuser_and_migrate_installs_pgvector_once_the_service_allows_it() {
    let server = PrivateServer::new().await;
    execute(server.url(), ADMINISTRATOR).await;
    run_the_script(&server, &format!("postgres://admin:first@{}/postgres", server.address()));
    assert!(!deploy(&server).await);

    // Only since Postgres 18 can a server be given its own copy of an extension's files.
    let has_path = "SELECT name FROM pg_settings WHERE name = 'extension_control_path'";
    if execute(server.url(), has_path).await.is_empty() {
        return;
    }
    server.shell(
        "mkdir -p allowed/extension && cp $(pg_config --sharedir)/extension/vector* allowed/extension
         echo 'trusted = true' >> allowed/extension/vector.control",
    );
    let path = format!("'{}:$system'", server.path("allowed").display());
    execute(server.url(), &format!("ALTER DATABASE seasoned SET extension_control_path = {path}"))
        .await;
    assert!(deploy(&server).await);
}
