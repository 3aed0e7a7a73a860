//! A backup and a restore by the owner, with the commands that docs/operations.md gives.

use std::process::Command;

use seasoned::{Experience, Identity, Outcome, admin};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, verified},
};

use crate::inspect::{count, lessons, recalls, tenant_tables};

const BACK_UP_AND_RESTORE: &str = r#"
    PGOPTIONS='-c seasoned.maintenance=on' pg_dump "$OWNER_URL" --enable-row-security \
        --schema=seasoned --data-only --exclude-table=seasoned.migrations \
        --rows-per-insert=1000 > seasoned.sql
    PGOPTIONS='-c seasoned.maintenance=on' psql "$NEW_OWNER_URL" --single-transaction \
        --set ON_ERROR_STOP=1 --quiet --file - < seasoned.sql
"#;

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn the_owner_restores_every_tenant_into_another_database() {
    let (old, new) = (TestStore::new(Kind::Postgres).await, TestStore::new(Kind::Postgres).await);
    let of = async |store: &TestStore, tenant| -> Experience {
        store.open().await.acting_as(Identity::new(tenant, "billing"))
    };
    for tenant in ["acme", "globex"] {
        of(&old, tenant).await.learn(&verified(BILLING, tenant)).await.unwrap();
    }

    let mut shell = Command::new("sh");
    shell.args(["-ec", BACK_UP_AND_RESTORE]).current_dir(&old.folder);
    let done =
        shell.env("OWNER_URL", &old.owner).env("NEW_OWNER_URL", &new.owner).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));

    admin::schema(&new.owner).await.unwrap().unwrap().check().await.unwrap();
    for table in tenant_tables(&old.superuser).await {
        assert_eq!(count(&new.superuser, &table).await, count(&old.superuser, &table).await);
    }
    for tenant in ["acme", "globex"] {
        let restored = of(&new, tenant).await;
        assert_eq!(lessons(&restored).await, lessons(&of(&old, tenant).await).await);
        assert!(recalls(&restored, BILLING, &format!("pip install {tenant}")).await);
        let again = restored.learn(&verified(BILLING, tenant).run_id("later")).await.unwrap();
        assert_eq!(again.outcome, Outcome::Merged);
    }
}
