//! What is deleted leaves no trace in the store's bytes.

use std::{path::Path, time::Duration};

use seasoned::{
    Check, Error, Experience, Identity, Outcome, Query, RunDocument, Timestamp,
    access::{Permit, Right},
    admin::{Admin, Prune},
    encryption::{KeyDirectory, KeyProvider},
    lesson::{Change, Status},
    stats::StatsQuery,
};
use seasoned_testkit::{TestStore, runs::*};

use crate::{
    look::{lessons, recalled, token},
    told::{day, user},
};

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

async fn pruning_failed_runs_leaves_pass_rates_as_they_were(store: &TestStore) {
    let ada = store.open().await.acting_as(user("ada"));
    let learn = async |n: i64, passed| {
        let then = store.open_with(Experience::builder().clock(move || day(n))).await;
        let run = checked("Ship quince", [ok("make")], passed).run_id(format!("r{n}"));
        then.acting_as(user("ada")).learn(&run).await.unwrap();
    };
    for (n, passed) in [(1, true), (2, false), (3, true), (4, false)] {
        learn(n, passed).await;
    }
    let stats = async || ada.stats(StatsQuery::default()).await.unwrap();
    let (before, operator) = (stats().await.overview, operator(store).await);
    assert_eq!(before.total.pass_rate, Some(0.5));

    assert_eq!(operator.prune(Prune::older_than(Duration::ZERO)).await.unwrap(), 2);
    let after = stats().await;
    assert_eq!((after.overview.total, after.overview.days), (before.total, before.days));
    assert_eq!(after.workflows[0].counts.pass_rate, None);
    assert_eq!(operator.damaged("acme").await.unwrap(), []);

    // A pruned run that is harvested again counts once.
    for (n, passed) in [(2, false), (5, true), (6, false)] {
        learn(n, passed).await;
    }
    let later = stats().await;
    assert_eq!((later.overview.total.runs, later.workflows[0].counts.pass_rate), (6, Some(0.5)));
    assert_eq!(operator.erase_user("acme", "ada").await.unwrap().runs, 6);
    assert_eq!(stats().await.overview.total.runs, 0);
}

async fn pruning_reaches_plain_and_encrypted_tenants_and_names_any_it_cannot(store: &TestStore) {
    let keys = tempfile::tempdir().unwrap();
    let sealed = || Experience::builder().encryption_keys(KeyDirectory::new(keys.path()));
    let mut tenants = Vec::new();
    for (name, builder) in
        [("a", Experience::builder()), ("b", sealed()), ("c", Experience::builder())]
    {
        tenants.push(store.open_with(builder).await.acting_as(Identity::new(name, "shop")));
    }
    for (builder, left) in [(Experience::builder(), [0, 1, 0]), (sealed(), [0, 0, 0])] {
        for tenant in &tenants {
            tenant.learn(&marked("quince", 0, false)).await.unwrap();
        }
        let operator = store.open_as_owner(builder).await.admin("ops");
        match operator.prune(Prune::older_than(Duration::ZERO)).await {
            Err(Error::TenantsLeftOut(names)) => {
                assert_eq!((names, left[1]), (vec!["b".into()], 1))
            }
            pruned => assert_eq!((pruned.unwrap(), left[1]), (3, 0)),
        }
        for (tenant, left) in tenants.iter().zip(left) {
            assert_eq!(lessons(tenant).await.len(), left);
        }
    }
    assert_eq!(keys.path().read_dir().unwrap().count(), 1);
}

async fn erasing_a_tenant_tells_whether_its_key_was_destroyed(store: &TestStore) {
    let [keys, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let with = |folder: &Path| Experience::builder().encryption_keys(KeyDirectory::new(folder));
    let erase =
        async |builder| store.open_as_owner(builder).await.admin("ops").erase_tenant("acme").await;
    let learn =
        async |builder| store.open_with(builder).await.learn(&marked("quince", 0, true)).await;
    let files = |folder: &Path| folder.read_dir().unwrap().count();
    KeyDirectory::new(other.path()).key("acme").await.unwrap();

    for lacking in [Experience::builder(), with(other.path())] {
        learn(with(keys.path())).await.unwrap();
        let erased = erase(lacking).await.unwrap();
        assert_eq!((erased.lessons, erased.key_destroyed), (1, Some(false)));
        assert_eq!((files(keys.path()), files(other.path())), (1, 1));
    }
    let unmounted = erase(with(&keys.path().join("unmounted"))).await.unwrap_err();
    assert!(unmounted.to_string().contains("its key is not destroyed"), "{unmounted}");
    assert_eq!(erase(with(keys.path())).await.unwrap().key_destroyed, Some(true));
    assert_eq!(files(keys.path()), 0);

    learn(Experience::builder()).await.unwrap();
    assert_eq!(erase(Experience::builder()).await.unwrap().key_destroyed, None);
}

async fn the_applications_role_can_erase_a_user_and_their_keys(store: &TestStore) {
    let owner = store.open_as_owner(Experience::builder()).await;
    let permit = Permit::new([Right::Recall]).user("user-quince");
    owner.create_api_key("quince's laptop", permit, "ops").await.unwrap();
    let experience = store.open().await;
    let leaver = experience.acting_as(Identity::new("acme", "billing").user("user-quince"));
    let id = leaver.learn(&marked("quince", 0, true)).await.unwrap().id;
    leaver.revoke(id, "user-quince", None).await.unwrap();

    assert_eq!(experience.admin("ops").erase_user("acme", "user-quince").await.unwrap().runs, 1);
    assert!(!store.holds("quince") && store.holds("ops"));
}

on_every_store![
    pruning_failed_runs_leaves_pass_rates_as_they_were,
    pruning_reaches_plain_and_encrypted_tenants_and_names_any_it_cannot,
    erasing_a_tenant_tells_whether_its_key_was_destroyed,
    the_applications_role_can_erase_a_user_and_their_keys,
    a_deleted_lesson_leaves_no_trace_but_its_blank_events,
    an_erased_user_leaves_no_trace_in_any_project,
    a_shared_lesson_is_rebuilt_without_the_erased_users_words,
    an_erased_tenant_leaves_no_trace,
    pruning_removes_what_is_old_and_has_the_status,
];
