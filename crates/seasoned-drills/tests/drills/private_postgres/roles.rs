//! The script that compose.yaml mounts, run by psql as the image would run it.

use seasoned::{Experience, admin};
use seasoned_testkit::{
    PrivateServer,
    runs::{BILLING, verified},
};

use crate::inspect::{PATIENCE, recalls};

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn the_roles_script_prepares_a_server_for_a_first_deploy() {
    let server = PrivateServer::new().await;
    std::fs::write(server.path("roles.sql"), include_str!("../../../../../deploy/roles.sql"))
        .unwrap();
    let passwords = r#"SEASONED_OWNER_PASSWORD="it's" SEASONED_APP_PASSWORD=second"#;
    server.shell(&format!("{passwords} psql {} -v ON_ERROR_STOP=1 -f roles.sql", server.url()));
    let url = |login| format!("postgres://{login}@{}/seasoned?tenant=acme", server.address());

    let schema = admin::schema(url("seasoned_owner:it%27s")).await.unwrap().unwrap();
    schema.migrate(PATIENCE).await.unwrap();
    schema.grant("seasoned_app").await.unwrap();

    let builder = Experience::builder().recall_deadline(PATIENCE);
    let experience = builder.open(url("seasoned_app:second")).await.unwrap();
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert!(recalls(&experience, BILLING, "pip install yaml").await);
}
