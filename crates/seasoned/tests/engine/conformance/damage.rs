//! A damaged row is named, is skipped with a report, stops nothing, and can be removed.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

use seasoned::{
    Error, Experience, Filter, Outcome, Query, Stage,
    access::{Permit, Right},
    admin::Admin,
    encryption::KeyDirectory,
    lesson::Status,
    notes::Note,
    stats::{CodeReport, StatsQuery},
};
use seasoned_testkit::{TestStore, runs::*};

use crate::{
    look::{briefing, exported, lessons, recalled},
    raw::{execute, number},
    told::{all, user},
};

type Reports = Arc<Mutex<Vec<String>>>;

async fn watched(store: &TestStore) -> (Experience, Reports) {
    let reports = Reports::default();
    let kept = Arc::clone(&reports);
    let builder = Experience::builder().on_degradation(move |it| {
        assert_eq!(it.stage, Stage::Damage, "{it}");
        kept.lock().unwrap().push(it.to_string());
    });
    (store.open_with(builder).await, reports)
}

async fn operator(store: &TestStore) -> Admin {
    store.open_as_owner(Experience::builder()).await.admin("ops")
}

/// Breaks the bodies in `table` that have `word`, and leaves their text.
async fn damage(store: &TestStore, table: &str, word: &str) {
    let update =
        format!("UPDATE seasoned.{table} SET body = '!' || body WHERE body LIKE '%{word}%'");
    execute(store, &update).await;
}

/// Has `word` in a row of every table that erasing a user reaches.
async fn fill(experience: &Experience, word: &str) {
    let user = experience.acting_as(user(&format!("user-{word}")));
    user.learn(&verified(&format!("Ship the {word} service"), word)).await.unwrap();
    user.add_note(&Note::new(format!("{word}.md"), format!("Water the {word}."))).await.unwrap();
    let motif = CodeReport::motif(format!("{word} loop")).at("src/a.py", 3, None::<&str>);
    user.replace_code(&format!("/srv/{word}"), &[motif]).await.unwrap();
    user.facts().observe(format!("I live in {word}.").as_str()).await.unwrap();
}

const PERSONAL: [&str; 7] = ["playbook", "runs", "lessons", "notes", "code", "facts", "episodes"];

async fn damage_in_any_table_is_named_skipped_and_removed(store: &TestStore) {
    let ((experience, reports), operator) = (watched(store).await, operator(store).await);
    let owner = store.open_as_owner(Experience::builder()).await;
    for word in ["quince", "damson"] {
        fill(&experience, word).await;
        experience.grant(word, "ops").await.unwrap();
        owner.create_api_key(word, Permit::new([Right::Recall]), "ops").await.unwrap();
    }
    let id = recalled(&experience, "Ship the quince service").await[0];
    assert_eq!(operator.damaged("acme").await.unwrap(), []);

    let tables = BTreeSet::from_iter(PERSONAL.into_iter().chain(["grants", "api_keys"]));
    for table in &tables {
        damage(store, table, "quince").await;
    }
    let event =
        "INSERT INTO seasoned.events (tenant_id, facts, note) VALUES ('acme', '{', 'quince')";
    execute(store, event).await;
    let found = operator.damaged("acme").await.unwrap();
    assert_eq!(BTreeSet::from_iter(found.iter().map(|it| it.table)), &tables | &["events"].into());
    assert!(found.iter().any(|it| it.to_string() == format!("lessons {id}")), "{found:?}");

    assert_eq!(recalled(&experience, Query::error(no_module("damson"))).await.len(), 1);
    assert!(!recalled(&experience, "Ship the quince service").await.contains(&id));
    assert_eq!(lessons(&experience).await.len(), 1);
    assert_eq!(experience.list_notes().await.unwrap().len(), 1);
    assert!(experience.search_notes("quince").await.unwrap().hits.is_empty());
    assert_eq!(experience.grants().await.unwrap().len(), 1);
    assert_eq!(owner.api_keys().await.unwrap().len(), 1);
    assert!(all(&experience.acting_as(user("user-quince")).facts()).await.is_empty());
    assert_eq!(experience.stats(StatsQuery::default()).await.unwrap().code.len(), 1);
    assert!(exported(&experience).await.contains("I live in damson"));
    experience.playbook().list().await.unwrap();
    experience.admin("ops").audit("acme", 0, 1000).await.unwrap();
    operator.reindex(None, drop).await.unwrap();
    for table in ["lessons", "runs", "notes", "code", "facts", "episodes", "grants", "events"] {
        let name = format!("`{table}`");
        assert!(reports.lock().unwrap().iter().any(|it| it.contains(&name)), "{table}");
    }
    assert_eq!(operator.damaged("acme").await.unwrap(), found, "reading removes nothing");

    assert_eq!(operator.repair("acme").await.unwrap(), found);
    assert_eq!(operator.damaged("acme").await.unwrap(), []);
    assert!(!store.holds("quince service") && !store.holds("install quince"));
    assert_eq!(recalled(&experience, "Ship the damson service").await.len(), 1);
    let orphans = "SELECT count(*) FROM seasoned.postings WHERE entry_id NOT IN (
        SELECT id FROM seasoned.lessons UNION SELECT id FROM seasoned.notes
        UNION SELECT id FROM seasoned.code UNION SELECT id FROM seasoned.facts)";
    assert_eq!(number(store, orphans).await, 0);
}

async fn what_is_damaged_can_be_learned_again(store: &TestStore) {
    let experience = store.open().await;
    fill(&experience, "quince").await;
    // The same message again is another episode.
    for table in PERSONAL.into_iter().filter(|it| *it != "episodes") {
        damage(store, table, "quince").await;
    }
    fill(&experience, "quince").await;
    assert_eq!(operator(store).await.damaged("acme").await.unwrap(), []);
    assert_eq!(recalled(&experience, Query::error(no_module("quince"))).await.len(), 1);
    assert_eq!(experience.search_notes("quince").await.unwrap().hits.len(), 1);
}

async fn an_erased_user_leaves_nothing_whichever_row_is_damaged(store: &TestStore) {
    let (experience, operator) = (store.open().await, operator(store).await);
    fill(&experience, "damson").await;
    for tables in PERSONAL.chunks(1).chain([&PERSONAL[..]]) {
        fill(&experience, "quince").await;
        for table in tables {
            damage(store, table, "quince").await;
        }
        operator.erase_user("acme", "user-quince").await.unwrap();
        assert!(!store.holds("quince"), "{tables:?}");
        assert_eq!(operator.damaged("acme").await.unwrap(), [], "{tables:?}");
        assert!(briefing(&experience).await.concat().contains("install damson"), "{tables:?}");
    }
}

async fn a_damaged_lesson_is_deleted_or_rebuilt_from_its_runs(store: &TestStore) {
    let experience = store.open().await;
    let learn = async |word| experience.learn(&verified(word, word)).await.unwrap();
    let (quince, damson, medlar) =
        (learn("quince").await, learn("damson").await, learn("medlar").await);
    experience.revoke(medlar.id, "ops", None).await.unwrap();
    damage(store, "lessons", "").await;

    let elsewhere = experience.acting_as(seasoned::Identity::new("acme", "shop"));
    assert!(matches!(elsewhere.delete(quince.id, "ops").await, Err(Error::NoSuchLesson(_))));
    assert_eq!(experience.delete(quince.id.short(), "ops").await.unwrap().id, quince.id);
    assert!(!store.holds("quince"));

    assert_eq!(operator(store).await.repair("acme").await.unwrap().len(), 2);
    assert_eq!(recalled(&experience, "damson").await, [damson.id]);
    assert_eq!(experience.lesson(medlar.id).await.unwrap().status, Status::Revoked);
    assert_eq!(learn("damson").await.outcome, Outcome::Duplicate);
}

async fn a_page_is_full_in_spite_of_damaged_rows(store: &TestStore) {
    let experience = store.open().await;
    for word in ["damson", "medlar", "quince a", "quince b", "quince c", "sloe"] {
        experience.learn(&checked(word, [ok("make")], false)).await.unwrap();
    }
    damage(store, "lessons", "quince").await;
    let page = experience.lessons(Filter::default().limit(2)).await.unwrap();
    assert_eq!(Vec::from_iter(page.iter().map(|it| it.task.as_str())), ["sloe", "medlar"]);
}

async fn a_damaged_encrypted_row_is_not_taken_for_a_wrong_key(store: &TestStore) {
    let keys = tempfile::tempdir().unwrap();
    let builder = || Experience::builder().encryption_keys(KeyDirectory::new(keys.path()));
    let experience = store.open_with(builder()).await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    execute(store, "UPDATE seasoned.lessons SET body = body || 'AAAA'").await;

    assert_eq!(lessons(&experience).await, []);
    assert!(operator(store).await.repair("acme").await.unwrap_err().lacks_key());
    store.open_as_owner(builder()).await.admin("ops").repair("acme").await.unwrap();
    assert_eq!(recalled(&experience, BILLING).await, [id]);
}

on_every_store![
    damage_in_any_table_is_named_skipped_and_removed,
    what_is_damaged_can_be_learned_again,
    an_erased_user_leaves_nothing_whichever_row_is_damaged,
    a_damaged_lesson_is_deleted_or_rebuilt_from_its_runs,
    a_page_is_full_in_spite_of_damaged_rows,
    a_damaged_encrypted_row_is_not_taken_for_a_wrong_key,
];
