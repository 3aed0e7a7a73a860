//! What the dashboard reads.

use seasoned::{
    Audience, Experience, Identity, LeftOut, Query, RunDocument,
    inspect::{Cited, FAULT_PAGE, HISTORY, Inspector, Log, SCANNED},
    lesson::{Change, Id, Lesson, Status},
    stats::StatsQuery,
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

async fn a_search_finds_any_text_that_a_lesson_shows(store: &TestStore) {
    let experience = store.open().await;
    let old = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    failed(&experience, "Build the site", SCANNED).await;
    let task = format!("Migrate {}the ledger", "each of the tables and ".repeat(40));
    let new = experience.learn(&verified(&task, "boto")).await.unwrap().id;

    let inspector = Inspector::of(&experience).await.unwrap();
    for text in ["ledger", "BOTO", "odule name", "pip ledger"] {
        assert_eq!(ids(&inspector.search(text, Status::ALL, None).await.unwrap().lessons), [new]);
    }
    let first = inspector.search("yaml", Status::ALL, None).await.unwrap();
    let older = inspector.search("yaml", Status::ALL, first.unread).await.unwrap();
    assert_eq!((ids(&first.lessons), ids(&older.lessons)), (vec![], vec![old]));
}

async fn a_fix_counts_the_runs_that_it_spared_and_those_that_it_did_not(store: &TestStore) {
    let experience = store.open().await;
    let learn = async |run: RunDocument| experience.learn(&run).await.unwrap();
    learn(checked("Met it before", [fails("pytest", &no_module("yaml"))], false)).await;
    learn(verified(BILLING, "yaml")).await;
    let delivery = experience.recall("Add a currency").await.unwrap().delivery.unwrap();
    let careful = |task| checked(task, [ok("pip install yaml"), ok("pytest")], true);
    learn(careful("Followed it").delivery(&delivery)).await;
    learn(careful("Was not shown it")).await;
    learn(checked("Never ran the tests", [ok("pip install yaml")], true).delivery(&delivery)).await;
    learn(verified("Overlooked it", "yaml").delivery(&delivery)).await;
    for run in [careful("Followed it, and revoked"), verified("Met it, and revoked", "yaml")] {
        experience.revoke(learn(run.delivery(&delivery)).await.id, "ops", None).await.unwrap();
    }

    let inspector = Inspector::of(&experience).await.unwrap();
    let entries = inspector.entries().await.unwrap();
    let effects = inspector.effects(&entries, StatsQuery::default()).await.unwrap();
    let tasks = |runs: &Cited| Vec::from_iter(runs.latest.iter().map(|it| it.task.to_string()));
    let [fix] = &effects.fixes[..] else { panic!("there is one fix") };
    assert_eq!((effects.runs, fix.prevented.count, fix.repeated.count), (8, 1, 1));
    assert_eq!([tasks(&fix.prevented), tasks(&fix.repeated)], [["Followed it"], ["Overlooked it"]]);
}

async fn a_fault_leads_to_each_of_its_runs_once_and_a_user_to_their_own(store: &TestStore) {
    let experience = store.open().await;
    let ann = experience.acting_as(Identity::new("acme", "billing").user("ann"));
    let run = |task: &str| checked(task, [fails("./deploy.sh", "The certificate expired")], false);
    ann.learn(&run("Ann's")).await.unwrap();
    let mut batch = experience.batch().unwrap();
    (0..FAULT_PAGE).for_each(|at| batch.add(&run(&format!("Deploy {at}"))).unwrap());
    batch.store().await.unwrap();

    let inspector = Inspector::of(&experience).await.unwrap();
    let id =
        inspector.fault_id(&experience.overview(StatsQuery::default()).await.unwrap().faults[0]);
    let first = inspector.fault(id, 0).await.unwrap().unwrap();
    let last = inspector.fault(id, FAULT_PAGE).await.unwrap().unwrap();
    assert_eq!((first.runs.len(), first.has_more, last.has_more), (FAULT_PAGE, true, false));
    assert_eq!((last.runs.len(), last.runs[0].0.task.as_str()), (1, "Ann's"));

    let as_ann = Inspector::of(&ann.confined()).await.unwrap();
    let own = as_ann.fault(id, 0).await.unwrap().unwrap();
    assert_eq!((own.runs.len(), own.has_more), (1, false));
    for (page, may_read) in [(first, false), (last, true)] {
        let run = as_ann.run(&page.runs[0].0.key.to_string()).await.unwrap();
        assert_eq!(run.is_some(), may_read);
    }
}

async fn a_symptom_that_only_the_playbook_cures_takes_no_faults_place(store: &TestStore) {
    let experience = store.open().await;
    for task in ["Fix the report", "Fix the export"] {
        let expired = fails("./deploy.sh", "The certificate expired");
        let calls = [fails("pytest", &no_module("yaml"))].into_iter().chain(recovery("yaml"));
        experience.learn(&checked(task, calls.chain([expired]), false)).await.unwrap();
    }
    let playbook = experience.playbook();
    for proposal in playbook.list().await.unwrap() {
        playbook.approve(proposal.id, "ops").await.unwrap();
    }
    let faults = experience.overview(StatsQuery::default().limit(1)).await.unwrap().faults;
    let lines = Vec::from_iter(faults.iter().map(|it| it.symptom.line.as_deref()));
    assert_eq!(lines, [Some("The certificate expired")]);
}

async fn a_fix_for_two_errors_is_never_met_more_often_than_it_could_be(store: &TestStore) {
    let experience = store.open().await;
    let run = |task, program, error| {
        checked(task, [fails(program, error), ok("pip install yaml"), ok(program)], true)
    };
    let (first, second) = (no_module("yaml"), "bash: yaml: command not found");
    experience.learn(&run("Test it", "pytest", &first)).await.unwrap();
    experience.learn(&run("Lint it", "yaml lint", second)).await.unwrap();
    let entries = Inspector::of(&experience).await.unwrap().entries().await.unwrap();
    let counts = entries.iter().filter_map(|it| it.mistakes).map(|it| (it.before, it.runs_before));
    assert_eq!(Vec::from_iter(counts), [(2, 2)]);
}

async fn a_project_with_only_a_taught_entry_can_be_chosen(store: &TestStore) {
    let experience = store.open().await;
    let entry = experience.playbook().add("Edit rates.csv.", "ops").await.unwrap();
    let inspector = Inspector::of(&experience).await.unwrap();
    assert_eq!(inspector.inhabited().await.unwrap().0, [entry.scope]);
}

async fn a_trial_gives_recalls_block_and_names_what_it_passed_over(store: &TestStore) {
    let experience = store.open().await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    experience.learn(&verified("Deploy the payroll service", "boto")).await.unwrap();
    failed(&experience, BILLING, 3).await;
    let inspector = Inspector::of(&experience).await.unwrap();
    let trial = inspector.trial(&Query::task(BILLING)).await.unwrap().opening.unwrap();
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
    let texts: Vec<_> = facts.unwrap().values().map(|it| it.claim.text.to_string()).collect();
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
    a_search_finds_any_text_that_a_lesson_shows,
    a_fix_counts_the_runs_that_it_spared_and_those_that_it_did_not,
    a_fault_leads_to_each_of_its_runs_once_and_a_user_to_their_own,
    a_symptom_that_only_the_playbook_cures_takes_no_faults_place,
    a_fix_for_two_errors_is_never_met_more_often_than_it_could_be,
    a_project_with_only_a_taught_entry_can_be_chosen,
    a_trial_gives_recalls_block_and_names_what_it_passed_over,
    a_caller_sees_nothing_of_other_projects_users_or_tenants,
    the_log_is_paged_and_every_write_is_a_revision,
);
