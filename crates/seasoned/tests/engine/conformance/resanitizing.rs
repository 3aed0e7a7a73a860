//! A secret that older rules let through is not shown, and leaves the store.

use seasoned::{
    Builder, Experience, Identity, Query, Rule,
    encryption::KeyDirectory,
    lesson::Status,
    notes::Note,
    stats::{CodeReport, StatsQuery},
};
use seasoned_testkit::{TestStore, runs::*};

use crate::{
    look::{briefing, exported, lessons, recalled},
    raw::{execute, number},
    thesaurus::Thesaurus,
    told::{all, user},
};

const SECRET: &str = "quince";
const NO_CHART: &str = "Error: no such chart: billing";
const AS_IF_OLDER: &str = "UPDATE seasoned.tenants SET sanitizer_version = sanitizer_version - 1";

fn older() -> Builder {
    Experience::builder().embedder(Thesaurus::new("thesaurus", 32))
}

/// It knows the secret only by the word before it, as a built-in rule would.
fn newer() -> Builder {
    older().rule(Rule::new("crate", r"crate open --as (?<secret>\w+)|crate quince").unwrap())
}

fn leaky_run(task: &str) -> seasoned::RunDocument {
    let calls = [fails("crate open", NO_CHART), ok("crate open --as quince"), ok("pytest")];
    checked(task, calls, true).environment("host", "crate quince")
}

/// Has the secret in every kind of row.
async fn fill(experience: &Experience) {
    let ada = experience.acting_as(user("ada"));
    for task in ["Open crate quince for billing", "Open the chart", "Mend the chart"] {
        ada.learn(&leaky_run(task)).await.unwrap();
    }
    let bad = ada.learn(&verified("Wipe crate quince", "redis")).await.unwrap().id;
    ada.revoke(bad, "ops", Some("it names crate quince")).await.unwrap();
    ada.playbook().add("Keep crate quince shut.", "ops").await.unwrap();
    let note =
        format!("Open crate quince.\n\n{}\n\nThen feed the cat.", "Wait a while. ".repeat(40));
    ada.add_note(&Note::new("chores.md", note)).await.unwrap();
    let motif = CodeReport::motif("crate quince").at("src/a.py", 3, None::<&str>);
    ada.replace_code("/srv/billing", &[motif]).await.unwrap();
    ada.facts().observe("My favorite box is crate quince.").await.unwrap();
}

/// Everything that can be read, but for the playbook.
async fn shown(experience: &Experience) -> String {
    let ada = experience.acting_as(user("ada"));
    let (notes, stats) =
        (ada.search_notes("cat").await.unwrap(), ada.stats(StatsQuery::default()).await.unwrap());
    assert!(notes.hits[0].text.ends_with("Then feed the cat."), "{notes:?}");
    let (facts, episodes) = (all(&ada.facts()).await, ada.facts().episodes(None, 9).await.unwrap());
    assert_eq!((facts.len(), episodes.len()), (1, 1));
    let audit = ada.admin("ops").audit("acme", 0, 1000).await.unwrap();
    let opened = ada.search_notes("open").await.unwrap();
    format!(
        "{:?}",
        (lessons(&ada).await, opened, stats.workflows, stats.code, facts, episodes, audit)
    )
}

async fn counts(store: &TestStore, tenant: &str) -> Vec<i64> {
    let mut counts = Vec::new();
    for table in ["lessons", "runs", "faults", "notes", "code", "facts", "episodes", "vectors"] {
        let count = format!("SELECT count(*) FROM seasoned.{table} WHERE tenant_id = '{tenant}'");
        counts.push(number(store, &count).await);
    }
    counts
}

async fn the_first_use_under_newer_rules_takes_a_secret_out_of_every_row(store: &TestStore) {
    let old = store.open_with(older()).await;
    fill(&old).await;
    assert!(
        shown(&old).await.contains(SECRET) && briefing(&old).await.concat().contains("--as quince")
    );
    assert_ne!(recalled(&old, SECRET).await, []);
    let before = counts(store, "acme").await;
    execute(store, AS_IF_OLDER).await;

    let unread = store.open_with(newer()).await.without_upkeep();
    let early = shown(&unread).await;
    assert!(!early.contains(SECRET) && store.holds(SECRET), "{early}");

    let new = store.open_with(newer()).await;
    let lines = briefing(&new).await.concat();
    assert!(!lines.contains(SECRET) && lines.contains("Keep [REDACTED:crate] shut."), "{lines}");
    assert!(!store.holds(SECRET));
    assert_eq!(counts(store, "acme").await, before);
    // What is read now is not sanitized again, so this is what the store has.
    let plain = store.open().await;
    assert!(!shown(&plain).await.contains(SECRET) && !exported(&plain).await.contains(SECRET));
    assert_eq!(recalled(&plain, SECRET).await, []);
    assert!(plain.search_notes(SECRET).await.unwrap().hits.is_empty());
    assert_ne!(recalled(&plain, Query::from("Mend the chart")).await, []);

    let again = new.learn(&verified("Wipe crate quince", "redis").run_id("again")).await.unwrap();
    assert_eq!(again.status, Status::Revoked);
    let operator = store.open_as_owner(newer()).await.admin("ops");
    assert!(!operator.upgrade("acme").await.unwrap());
    operator.erase_user("acme", "ada").await.unwrap();
    assert!(!store.holds("crate open"), "each run's votes still match its pools");
}

async fn it_goes_on_from_where_it_stopped_and_reaches_tenants_that_are_not_used(store: &TestStore) {
    let keys = tempfile::tempdir().unwrap();
    let sealed = |builder: Builder| builder.encryption_keys(KeyDirectory::new(keys.path()));
    let (old, globex) = (store.open().await, Identity::new("globex", "billing"));
    let mut batch = old.batch().unwrap();
    (0..150).for_each(|n| batch.add(&leaky_run(&format!("Open chart{n}"))).unwrap());
    batch.store().await.unwrap();
    let old = store.open_with(sealed(Experience::builder())).await.acting_as(globex.clone());
    old.learn(&leaky_run("Open the chart")).await.unwrap();
    execute(store, AS_IF_OLDER).await;

    // Each turn of upkeep reads the clock once, and this one fails at the second.
    let turns = std::sync::atomic::AtomicUsize::new(0);
    let stopping = newer().clock(move || {
        assert!(
            turns.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 0,
            "stopped on purpose"
        );
        seasoned::Timestamp::now()
    });
    let stopping = store.open_as_owner(stopping).await.admin("ops");
    assert!(tokio::spawn(async move { stopping.upgrade("acme").await }).await.is_err());
    let leaky = "SELECT count(*) FROM seasoned.lessons WHERE body LIKE '%quince%'";
    assert!((1..150).contains(&number(store, leaky).await));

    lessons(&store.open_as_owner(sealed(newer())).await.acting_as(globex)).await;
    assert!(!store.holds(SECRET));
    assert!(!exported(&old).await.contains(SECRET));
}

async fn an_operator_can_have_a_new_rule_applied_and_exemptions_hold(store: &TestStore) {
    let exempt =
        |builder: Builder| builder.exemption(Rule::new("ours", r"ops@example\.com").unwrap());
    let experience = store.open_with(exempt(older())).await;
    experience.learn(&leaky_run("Tell ops@example.com")).await.unwrap();
    let operator = store.open_as_owner(exempt(newer())).await.admin("ops");
    assert!(!operator.upgrade("acme").await.unwrap() && store.holds(SECRET));

    operator.sanitize("acme").await.unwrap();
    assert!(!store.holds(SECRET));
    assert_eq!(lessons(&experience).await[0].task, "Tell ops@example.com");
}

on_every_store![
    the_first_use_under_newer_rules_takes_a_secret_out_of_every_row,
    it_goes_on_from_where_it_stopped_and_reaches_tenants_that_are_not_used,
    an_operator_can_have_a_new_rule_applied_and_exemptions_hold,
];
