//! Sharding a store that is already in use.

use std::collections::BTreeSet;

use seasoned::{Experience, Identity, Outcome, admin};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, verified},
    sql::execute,
};

use crate::inspect::{PATIENCE, count, recalls, tenant_tables, word};

#[tokio::test]
#[ignore = "needs Citus: tests/run"]
async fn distributing_moves_tenants_to_the_workers_and_keeps_them_apart() {
    let store = TestStore::unmigrated(Kind::Citus).await;
    let schema = admin::schema(&store.owner).await.unwrap().unwrap();
    schema.migrate(PATIENCE).await.unwrap();
    schema.grant(&store.app_role()).await.unwrap();
    let tenants: Vec<_> = (0..8).map(word).collect();
    let of = |all: &Experience, tenant: &str| all.acting_as(Identity::new(tenant, "billing"));
    let before = store.open().await;
    for tenant in &tenants {
        of(&before, tenant).learn(&verified(BILLING, tenant)).await.unwrap();
    }

    let tables = tenant_tables(&store.superuser).await;
    assert_eq!(schema.distribute().await.unwrap(), tables.len());
    assert_eq!(schema.distribute().await.unwrap(), 0);

    let mut workers = BTreeSet::new();
    for tenant in &tenants {
        let shard = format!("get_shard_id_for_distribution_column('seasoned.lessons', '{tenant}')");
        let ask = format!("SELECT groupid FROM pg_dist_placement WHERE shardid = {shard}");
        workers.extend(execute(&store.superuser, &ask).await);
    }
    assert!(workers.len() > 1, "{workers:?}");
    // A program that was running all along, and one that starts now.
    for experience in [before, store.open().await] {
        for tenant in &tenants {
            assert!(recalls(&of(&experience, tenant), BILLING, &format!("install {tenant}")).await);
            let again = of(&experience, tenant).learn(&verified(BILLING, tenant)).await.unwrap();
            assert_eq!(again.outcome, Outcome::Duplicate);
        }
    }
    let unfiltered = format!(
        "DO $$ BEGIN SET LOCAL citus.propagate_set_commands = 'local';
             SET LOCAL seasoned.tenant = '{}'; SET LOCAL seasoned.maintenance = 'on'; END $$;
         SELECT tenant_id FROM seasoned.lessons",
        tenants[0]
    );
    assert_eq!(execute(&store.app, &unfiltered).await, tenants[..1]);
    for table in &tables {
        assert_eq!(count(&store.owner, table).await, 0, "{table} lost its forced row security");
        let on_coordinator = format!("SELECT pg_relation_size('{table}')");
        assert_eq!(execute(&store.superuser, &on_coordinator).await, ["0"], "{table}");
    }
    let owner = store.open_as_owner(Experience::builder()).await;
    assert_eq!(owner.admin("operator").tenants().await.unwrap(), tenants);
}
