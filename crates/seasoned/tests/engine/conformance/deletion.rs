//! What is deleted leaves no trace in the store's bytes.

use std::time::Duration;

use seasoned::{
    Check, Error, Experience, Identity, Outcome, Query, RunDocument, Timestamp,
    admin::{Admin, Prune},
    lesson::{Change, Status},
};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::{lessons, recalled, token};

/// Enough rows to split pages, which leaves old copies of them about.
const RUNS: usize = 120;

/// A run that has `word` in every text that is kept.
fn marked(word: &str, n: usize, passed: bool) -> RunDocument {
    let name = format!("{word}{n}");
    RunDocument::new(format!("Repair {name}"))
        .run_id(&name)
        .environment("host", &name)
        .attempt(recovery(&name))
        .check(Check::new(name, passed))
}

/// Stores each author's runs, in turns so that they share pages.
async fn fill(authors: &[(&Experience, &str, bool)]) {
    for first in (0..RUNS).step_by(30) {
        for &(author, word, passed) in authors {
            let mut batch = author.batch().unwrap();
            (first..first + 30).for_each(|n| batch.add(&marked(word, n, passed)).unwrap());
            batch.store().await.unwrap();
        }
    }
}

async fn operator(store: &TestStore) -> Admin {
    store.open_as_owner(Experience::builder()).await.admin("ops")
}

async fn a_deleted_lesson_leaves_no_trace_but_its_blank_events(store: &TestStore) {
    let experience = store.open().await;
    let doomed = marked("quince", 0, true);
    let id = experience.learn(&doomed).await.unwrap().id;
    fill(&[(&experience, "damson", true)]).await;
    let shown = token(&experience, "Repair quince0").await;
    experience.learn(&doomed.clone().run_id("quince again").delivery(shown)).await.unwrap();
    assert!(store.holds("quince"));

    experience.delete(id, "ops").await.unwrap();
    assert!(!store.holds("quince") && store.holds("damson"));
    assert!(matches!(experience.lesson(id).await, Err(Error::NoSuchLesson(_))));
    assert_eq!(recalled(&experience, Query::error(no_module("quince0"))).await, []);
    let (_, last) = experience.admin("ops").audit("acme", 0, 1000).await.unwrap().pop().unwrap();
    assert_eq!((last.change, last.lesson), (Change::Deleted, Some(id)));

    assert_eq!(experience.learn(&doomed).await.unwrap().outcome, Outcome::Created);
    assert_eq!(experience.history(id).await.unwrap().deliveries, []);
}

async fn an_erased_user_leaves_no_trace_in_any_project(store: &TestStore) {
    let experience = store.open().await;
    let user = |project, name| experience.acting_as(Identity::new("acme", project).user(name));
    let (leaver, stayer) = (user("billing", "user-quince"), user("billing", "user-damson"));
    fill(&[(&leaver, "quince", true), (&stayer, "damson", true)]).await;
    user("shop", "user-quince").learn(&marked("quince", 0, false)).await.unwrap();
    let theirs = recalled(&stayer, Query::error(no_module("damson0"))).await[0];
    leaver.revoke(theirs, "user-quince", Some("quince says no")).await.unwrap();
    assert!(store.holds("user-quince") && store.holds("Repair quince"));

    let erased = operator(store).await.erase_user("acme", "user-quince").await.unwrap();
    assert_eq!((erased.runs, erased.lessons, erased.rebuilt), (RUNS + 1, RUNS + 1, 0));
    assert!(!store.holds("quince") && store.holds("damson"));
    assert_eq!(lessons(&stayer).await.len(), RUNS);
    assert_eq!(recalled(&stayer, Query::error(no_module("quince7"))).await, []);
}

async fn a_shared_lesson_is_rebuilt_without_the_erased_users_words(store: &TestStore) {
    let experience = store.open().await;
    let user = |name| experience.acting_as(Identity::new("acme", "billing").user(name));
    let pitfall = fails("quince-lint", "sh: quince-lint: command not found");
    let first = checked(BILLING, [pitfall].into_iter().chain(recovery("yaml")), true)
        .run_id("quince-1")
        .environment("host", "quince-laptop")
        .check(Check::pending("review"));
    let id = user("leaver").learn(&first).await.unwrap().id;
    experience.sign_off("quince-1", "review", true, "reviewer").await.unwrap();
    let reworded = "please run the billing service's tests";
    assert_eq!(user("stayer").learn(&verified(reworded, "yaml")).await.unwrap().id, id);
    assert!(store.holds("quince-lint") && store.holds("quince-laptop") && store.holds(BILLING));

    let erased = operator(store).await.erase_user("acme", "leaver").await.unwrap();
    assert_eq!((erased.runs, erased.lessons, erased.rebuilt), (1, 0, 1));
    assert!(!store.holds("quince") && !store.holds("leaver") && !store.holds(BILLING));
    let lesson = experience.lesson(id).await.unwrap();
    assert_eq!((lesson.task.as_str(), lesson.occurrences), (reworded, 1));
    assert_eq!(recalled(&experience, Query::error(no_module("yaml"))).await, [id]);
}

async fn an_erased_tenant_leaves_no_trace(store: &TestStore) {
    let stayer = store.open().await;
    let leaver = stayer.acting_as(Identity::new("tenant-quince", "project-quince"));
    fill(&[(&leaver, "quince", true), (&stayer, "damson", true)]).await;
    leaver.grant("shop", "owner").await.unwrap();
    let id = lessons(&leaver).await[0].id;
    leaver
        .learn(
            &marked("quince", 0, true).run_id("b").delivery(token(&leaver, "Repair quince0").await),
        )
        .await
        .unwrap();
    leaver.revoke(id, "owner", None).await.unwrap();
    assert!(store.holds("tenant-quince") && store.holds("Repair quince"));

    let operator = operator(store).await;
    let erased = operator.erase_tenant("tenant-quince").await.unwrap();
    assert_eq!((erased.runs, erased.lessons), (RUNS + 1, RUNS));
    // Every row names its tenant, so this also finds postings and other hashed rows.
    assert!(!store.holds("quince") && store.holds("damson"));
    assert_eq!(operator.tenants().await.unwrap(), ["acme"]);
    assert_eq!(lessons(&stayer).await.len(), RUNS);
}

async fn pruning_removes_what_is_old_and_has_the_status(store: &TestStore) {
    const DAY: Duration = Duration::from_secs(86_400);
    let past = store.open_with(Experience::builder().clock(|| Timestamp::now() - 40 * DAY)).await;
    let elsewhere = past.acting_as(Identity::new("globex", "shop"));
    fill(&[(&past, "quince", false), (&elsewhere, "quince", false), (&past, "damson", true)]).await;
    store.open().await.learn(&marked("medlar", 0, false)).await.unwrap();

    let (operator, old) = (operator(store).await, || Prune::older_than(30 * DAY));
    assert_eq!(operator.prune(old().tenant("acme").dry_run(true)).await.unwrap(), RUNS);
    assert!(store.holds("quince"));
    assert_eq!(operator.prune(old()).await.unwrap(), 2 * RUNS);
    assert!(!store.holds("quince") && store.holds("damson"));

    assert_eq!(operator.prune(old().statuses([Status::Validated])).await.unwrap(), RUNS);
    assert!(!store.holds("damson") && store.holds("medlar"));
}

on_every_store![
    a_deleted_lesson_leaves_no_trace_but_its_blank_events,
    an_erased_user_leaves_no_trace_in_any_project,
    a_shared_lesson_is_rebuilt_without_the_erased_users_words,
    an_erased_tenant_leaves_no_trace,
    pruning_removes_what_is_old_and_has_the_status,
];
