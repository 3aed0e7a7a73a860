//! What the dashboard reads.

use seasoned::{
    Audience, Experience, Identity, LeftOut, Query,
    inspect::{HISTORY, Inspector, Log, SCANNED},
    lesson::{Change, Id, Lesson, Status},
};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::lessons;

fn ids(lessons: &[Lesson]) -> Vec<Id> {
    lessons.iter().map(|it| it.id).collect()
}

fn changes(log: &Log) -> Vec<(Change, Option<Id>)> {
    log.events.iter().map(|(_, event)| (event.change, event.lesson)).collect()
}

async fn failed(experience: &Experience, task: &str, runs: usize) {
    let mut batch = experience.batch().unwrap();
    for at in 0..runs {
        batch.add(&checked(task, [ok("make")], false).run_id(format!("{task} {at}"))).unwrap();
    }
    batch.store().await.unwrap();
}

async fn pages_hold_each_lesson_once_in_the_lists_order(store: &TestStore) {
    let experience = store.open().await;
    failed(&experience, "Build the site", 3).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    failed(&experience, "Deploy the worker", 3).await;
    let inspector = Inspector::of(&experience).await.unwrap();
    let mut listed = inspector.newest(Status::ALL, None, 2).await.unwrap();
    let after = listed.last().map(|it| (it.created_at, it.id));
    listed.extend(inspector.newest(Status::ALL, after, 10).await.unwrap());
    assert_eq!(ids(&listed), ids(&lessons(&experience).await));
    assert!(inspector.counts().await.unwrap().contains(&(Status::Quarantined, 6)));
}

async fn a_search_reaches_every_status_however_old(store: &TestStore) {
    let experience = store.open().await;
    let old = experience.learn(&checked("Test billing", [ok("make")], false)).await.unwrap().id;
    let good = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    experience.learn(&verified("Deploy the billing worker", "boto")).await.unwrap();
    failed(&experience, "Build the site", SCANNED).await;

    let inspector = Inspector::of(&experience).await.unwrap();
    let first = inspector.search("billing tests", Status::ALL, None).await.unwrap();
    assert_eq!(ids(&first.lessons), [good]);
    let older = inspector.search("billing tests", Status::ALL, first.unread).await.unwrap();
    assert_eq!((ids(&older.lessons), older.unread), (vec![old], None));
}

async fn a_long_task_is_searched_whole_until_there_are_many(store: &TestStore) {
    let experience = store.open().await;
    let task = format!("Migrate {}the ledger", "each of the tables and ".repeat(40));
    failed(&experience, &task, 1).await;
    let inspector = Inspector::of(&experience).await.unwrap();
    let found = async |text| inspector.search(text, Status::ALL, None).await.unwrap().lessons.len();
    assert_eq!(found("ledger").await, 1);
    failed(&experience, "Build the site", 300).await;
    assert_eq!((found("ledger").await, found("migrate").await), (0, 1));
}

async fn a_trial_gives_recalls_block_and_names_what_it_passed_over(store: &TestStore) {
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    experience.learn(&verified("Deploy the payroll service", "boto")).await.unwrap();
    failed(&experience, BILLING, 3).await;
    let inspector = Inspector::of(&experience).await.unwrap();
    let trial = inspector.trial(&Query::task(BILLING)).await.unwrap();
    assert_eq!(trial.block, experience.recall(BILLING).await.unwrap().block);
    let reasons: Vec<_> = trial.considered.iter().map(|it| it.left_out).collect();
    assert_eq!(reasons, [None, Some(LeftOut::Status), Some(LeftOut::Unrelated)]);
}

async fn a_caller_sees_nothing_of_other_projects_users_or_tenants(store: &TestStore) {
    let private = store.open_with(Experience::builder().audience(Audience::User)).await;
    let of = |tenant, project, user| private.acting_as(Identity::new(tenant, project).user(user));
    let ann = of("acme", "billing", "ann");
    let own = ann.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    ann.facts().observe("My home airport is SFO.").await.unwrap();
    for other in
        [of("acme", "billing", "bob"), of("acme", "site", "ann"), of("zeta", "billing", "ann")]
    {
        other.learn(&verified(BILLING, "boto").run_id("theirs")).await.unwrap();
        other.facts().observe("My home airport is SJC.").await.unwrap();
    }
    let gone = ann.learn(&verified("Build the site", "jinja")).await.unwrap().id;
    ann.delete(gone, "key:1").await.unwrap();

    let inspector = Inspector::of(&ann).await.unwrap();
    assert_eq!(ids(&inspector.newest(Status::ALL, None, 10).await.unwrap()), [own]);
    assert_eq!(ids(&inspector.search("billing", Status::ALL, None).await.unwrap().lessons), [own]);
    assert_eq!(
        changes(&inspector.own_log(i64::MAX, "key:1").await.unwrap()),
        [(Change::Deleted, Some(gone)), (Change::Fact, None), (Change::Created, Some(own))],
    );
    assert_eq!(inspector.tenant_log(i64::MAX).await.unwrap().events.len(), 8);
    let facts = inspector.facts_in(&inspector.own_log(i64::MAX, "key:1").await.unwrap()).await;
    let texts: Vec<_> = facts.unwrap().iter().map(|it| it.claim.text.to_string()).collect();
    assert_eq!(texts, ["My home airport is SFO"]);
    let bobs = lessons(&of("acme", "billing", "bob")).await;
    assert!(inspector.history(&bobs[0]).await.unwrap().is_none());
    let (with_lessons, with_facts) = inspector.inhabited().await.unwrap();
    assert_eq!((with_lessons.len(), with_facts.len()), (3, 3));
}

async fn the_log_is_paged_and_every_write_is_a_revision(store: &TestStore) {
    let experience = store.open().await;
    let inspector = Inspector::of(&experience).await.unwrap();
    let before = inspector.revision().await.unwrap();
    failed(&store.open().await, BILLING, 60).await;
    assert_ne!(inspector.revision().await.unwrap(), before);
    let first = inspector.own_log(i64::MAX, "nobody").await.unwrap();
    let second = inspector.own_log(first.next.unwrap(), "nobody").await.unwrap();
    assert_eq!((first.events.len(), second.events.len(), second.next), (50, 10, None));
}

async fn a_busy_lessons_history_is_its_latest(store: &TestStore) {
    let experience = store.open().await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let delivery = experience.recall(BILLING).await.unwrap().delivery.unwrap();
    let mut batch = experience.batch().unwrap();
    for at in 0..HISTORY + 5 {
        batch.add(&verified(BILLING, "yaml").run_id(at.to_string()).delivery(&delivery)).unwrap();
    }
    batch.store().await.unwrap();

    let (lesson, whole) =
        (experience.lesson(id).await.unwrap(), experience.history(id).await.unwrap());
    let latest = Inspector::of(&experience).await.unwrap().history(&lesson).await.unwrap().unwrap();
    assert_eq!(latest.events, whole.events[whole.events.len() - HISTORY..]);
    assert_eq!(latest.deliveries, whole.deliveries[5..]);
}

on_every_store!(
    a_busy_lessons_history_is_its_latest,
    pages_hold_each_lesson_once_in_the_lists_order,
    a_search_reaches_every_status_however_old,
    a_long_task_is_searched_whole_until_there_are_many,
    a_trial_gives_recalls_block_and_names_what_it_passed_over,
    a_caller_sees_nothing_of_other_projects_users_or_tenants,
    the_log_is_paged_and_every_write_is_a_revision,
);
