//! Who is shown what: tenants, scopes and grants.

use seasoned::{
    Audience, Error, Experience, Filter, Identity, Outcome, Query, contract, lesson::Change,
};
use seasoned_testkit::{TestStore, runs::*};
use serde_json::json;

use crate::look::{lessons, recalled};

fn billing() -> Identity {
    Identity::new("acme", "billing")
}

fn task_and_error() -> Query {
    Query::task(BILLING).with_error(no_module("yaml"))
}

async fn another_tenant_or_project_can_neither_see_nor_change_a_lesson(store: &TestStore) {
    let experience = store.open().await;
    let run = verified(BILLING, "yaml").run_id("r");
    let id = experience.learn(&run).await.unwrap().id;
    for (tenant, project, in_tenant) in [("globex", "billing", 0), ("acme", "shop", 1)] {
        let other = experience.acting_as(Identity::new(tenant, project));
        assert_eq!(recalled(&other, task_and_error()).await, []);
        assert_eq!(lessons(&other).await, []);
        let whole = other.lessons(Filter::default().whole_tenant(true)).await.unwrap();
        assert_eq!(whole.len(), in_tenant);
        assert!(matches!(other.history(id).await, Err(Error::NoSuchLesson(_))));
        assert!(matches!(other.revoke(id, "them", None).await, Err(Error::NoSuchLesson(_))));
        assert!(matches!(other.delete(id, "them").await, Err(Error::NoSuchLesson(_))));
        assert!(matches!(other.sign_off("r", "tests", true, "them").await, Err(Error::Refused(_))));
        assert_eq!(other.learn(&run).await.unwrap().outcome, Outcome::Created);
    }
    assert_eq!(recalled(&experience, task_and_error()).await, [id]);
}

async fn a_document_cannot_name_its_own_tenant(store: &TestStore) {
    let experience = store.open().await;
    let mut run = json!(verified(BILLING, "yaml"));
    (run["tenant_id"], run["project"]) = (json!("globex"), json!("shop"));
    let id = experience.learn(&contract::parse_run(run).unwrap()).await.unwrap().id;
    assert_eq!(recalled(&experience, BILLING).await, [id]);
    assert_eq!(lessons(&experience.acting_as(Identity::new("globex", "shop"))).await, []);
}

async fn a_narrow_audience_sees_its_own_lessons_and_the_projects(store: &TestStore) {
    let shared = store.open().await.learn(&verified(BILLING, "toml")).await.unwrap().id;
    let member = |audience, name: &str| match audience {
        Audience::Team => billing().team(name),
        Audience::Agent => billing().agent(name),
        _ => billing().user(name),
    };
    for audience in [Audience::Team, Audience::Agent, Audience::User] {
        let experience = store.open_with(Experience::builder().audience(audience)).await;
        let nameless = experience.learn(&verified(BILLING, "yaml")).await;
        assert!(matches!(nameless, Err(Error::Identity(_))), "it must not go to the project");

        let author = experience.acting_as(member(audience, "one"));
        let own = author.learn(&verified(BILLING, "yaml")).await.unwrap().id;
        assert_eq!(recalled(&author, task_and_error()).await, [own, shared]);
        for other in [experience.acting_as(member(audience, "two")), experience] {
            assert_eq!(recalled(&other, task_and_error()).await, [shared]);
            assert_eq!(lessons(&other).await.len(), 1);
            assert!(matches!(other.lesson(own).await, Err(Error::NoSuchLesson(_))));
        }
    }
}

async fn a_grant_is_explicit_revocable_and_audited(store: &TestStore) {
    let billing = store.open().await;
    let shop = billing.acting_as(Identity::new("acme", "shop"));
    let id = billing.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    assert_eq!(recalled(&shop, BILLING).await, []);

    assert!(billing.grant("shop", "owner").await.unwrap());
    assert!(!billing.grant("shop", "owner").await.unwrap());
    assert_eq!(recalled(&shop, BILLING).await, [id]);
    assert_eq!(recalled(&shop, Query::error(no_module("yaml"))).await, [id]);
    assert_eq!(shop.explain(id, BILLING).await.unwrap().left_out, None);
    let grants = shop.grants().await.unwrap();
    assert_eq!(json!(grants), json!([{ "from": "billing", "to": "shop" }]));

    assert!(billing.revoke_grant("shop", "auditor").await.unwrap());
    assert_eq!(recalled(&shop, task_and_error()).await, []);
    assert!(matches!(shop.lesson(id).await, Err(Error::NoSuchLesson(_))));
    let log = billing.admin("ops").audit("acme", 0, 10).await.unwrap();
    let log: Vec<_> =
        log.iter().map(|(_, it)| (it.change, it.actor.as_deref(), it.note.as_deref())).collect();
    assert_eq!(
        log[1..],
        [
            (Change::Granted, Some("owner"), Some("billing → shop")),
            (Change::GrantRevoked, Some("auditor"), Some("billing → shop")),
        ]
    );
}

async fn a_grant_only_reads_one_way_and_is_not_passed_on(store: &TestStore) {
    let experience = store.open().await;
    let [shop, docs] = ["shop", "docs"].map(|it| experience.acting_as(Identity::new("acme", it)));
    let private = store.open_with(Experience::builder().audience(Audience::User)).await;
    private.acting_as(billing().user("one")).learn(&verified(BILLING, "lxml")).await.unwrap();
    let failed = experience.learn(&checked(BILLING, [ok("make")], false)).await.unwrap().id;
    let ours = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let theirs = shop.learn(&verified(BILLING, "toml")).await.unwrap().id;
    experience.grant("shop", "owner").await.unwrap();
    shop.grant("docs", "owner").await.unwrap();

    let same_user = experience.acting_as(Identity::new("acme", "shop").user("one"));
    assert_eq!(recalled(&same_user, task_and_error()).await, [ours, theirs]);
    assert_eq!(recalled(&experience, BILLING).await, [ours]);
    assert_eq!(recalled(&docs, BILLING).await, [theirs]);
    assert_eq!(recalled(&experience.acting_as(Identity::new("globex", "shop")), BILLING).await, []);
    assert!(matches!(shop.revoke(ours, "them", None).await, Err(Error::NoSuchLesson(_))));
    assert!(matches!(shop.lesson(failed).await, Err(Error::NoSuchLesson(_))));
}

on_every_store![
    another_tenant_or_project_can_neither_see_nor_change_a_lesson,
    a_document_cannot_name_its_own_tenant,
    a_narrow_audience_sees_its_own_lessons_and_the_projects,
    a_grant_is_explicit_revocable_and_audited,
    a_grant_only_reads_one_way_and_is_not_passed_on,
];
