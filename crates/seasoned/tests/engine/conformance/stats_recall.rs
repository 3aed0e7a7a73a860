//! Code findings, and recall of every kind.

use seasoned::{
    Audience, BlockOptions, Experience, Identity, Query, Rule, RunDocument,
    stats::{CodeReport, Finding},
};
use seasoned_testkit::{TestStore, runs::*};

use super::stats::{stats, stuck};
use crate::look::learn_all;

fn duplicates(name: &str) -> CodeReport {
    CodeReport::duplicates(0.9).at("src/a.py", 3, Some(name)).at("src/b.py", 40, Some("copied"))
}

async fn found(experience: &Experience, query: impl Into<Query>) -> Vec<&'static str> {
    let recall = experience.recall(query.into().all_kinds(true)).await.unwrap();
    let kind = |finding: &Finding| match finding {
        Finding::Workflow(_) => "workflow",
        Finding::Fault(_) => "fault",
        Finding::Pattern(_) => "pattern",
        _ => "code",
    };
    let mut kinds: Vec<_> = recall.findings.iter().map(kind).collect();
    kinds.sort_unstable();
    kinds
}

async fn all_kinds_finds_what_fits_and_cites_it(store: &TestStore) {
    let experience = store.open().await;
    let release = |n: usize| {
        checked("Release the shop", ["npm ci", "npm publish"].map(ok), true)
            .run_id(format!("release-{n}"))
    };
    learn_all(
        &experience,
        (0..3).map(release).chain([stuck("a", "yaml", 1), stuck("b", "yaml", 1)]),
    )
    .await;
    let retry =
        CodeReport::motif("retry loop").at("a.rs", 1, None).at("b.rs", 2, None).at("c.rs", 3, None);
    experience.replace_code("/srv/shop", &[duplicates("parse_invoice"), retry]).await.unwrap();

    assert_eq!(found(&experience, "Release the shop").await, ["pattern", "workflow"]);
    assert_eq!(found(&experience, BILLING).await, ["fault", "workflow"]);
    assert_eq!(found(&experience, Query::error(no_module("yaml"))).await, ["fault"]);
    assert_eq!(found(&experience, "Write a function that parses invoices").await, ["code"]);
    assert_eq!(found(&experience, "Add retries to the uploader").await, ["code"]);
    assert!(found(&experience, "Water my ferns").await.is_empty());
    assert!(found(&experience, Query::error(no_module("toml"))).await.is_empty());
    assert_eq!(experience.recall("Release the shop").await.unwrap().findings, []);

    let block =
        async |query: Query| experience.recall(query.all_kinds(true)).await.unwrap().block.unwrap();
    assert!(
        block("parse_invoice".into())
            .await
            .contains("Evidence: src/a.py:3 parse_invoice, src/b.py:40")
    );
    let whole = block("Release the shop".into()).await;
    assert!(whole.contains("Task: Release") && whole.contains("Evidence: release-"), "{whole}");
    let budget = BlockOptions::default().max_bytes(whole.len() - 1);
    assert_eq!(found(&experience, Query::task("Release the shop").block(budget)).await.len(), 1);

    let pasted = experience.learn(&RunDocument::new(format!("{whole}\nAgain"))).await.unwrap();
    assert_eq!(experience.lesson(pasted.id).await.unwrap().task, "Again");
}

async fn a_holdout_withholds_findings_too(store: &TestStore) {
    let experience = store.open_with(Experience::builder().holdout(1.0)).await;
    experience.replace_code("/srv/shop", &[duplicates("parse_invoice")]).await.unwrap();
    let recall = experience.recall(Query::task("parse_invoice").all_kinds(true)).await.unwrap();
    assert!(recall.withheld && recall.block.is_none() && recall.findings.is_empty());
}

async fn code_findings_are_sanitized_replaced_and_forgotten(store: &TestStore) {
    let experience = store
        .open_with(Experience::builder().rule(Rule::new("customer", r"CUST\d{6}").unwrap()))
        .await;
    experience.replace_code("/srv/other", &[duplicates("damson")]).await.unwrap();
    let secret = duplicates("quince").at("CUST123456.py", 1, Some("CUST123456"));
    experience.replace_code("/srv/CUST123456", &[secret, duplicates("quince")]).await.unwrap();
    assert!(store.holds("quince") && !store.holds("CUST123456"));

    assert_eq!(
        experience.replace_code("/srv/CUST123456", &[duplicates("medlar")]).await.unwrap(),
        2
    );
    experience.admin("ops").reindex(Some("acme"), drop).await.unwrap();
    assert!(found(&experience, "quince").await.is_empty());
    assert_eq!(found(&experience, "medlar").await, ["code"]);

    experience.replace_code("/srv/CUST123456", &[]).await.unwrap();
    assert!(!store.holds("medlar") && !store.holds("quince"));
    assert_eq!(stats(&experience).await.code.len(), 1);
}

async fn findings_keep_to_their_scope_and_go_with_their_user_or_tenant(store: &TestStore) {
    let experience = store.open_with(Experience::builder().audience(Audience::User)).await;
    let user = |name| experience.acting_as(Identity::new("tenant-medlar", "billing").user(name));
    for (name, word) in [("ann", "quince"), ("bob", "damson")] {
        user(name).replace_code("/srv/shop", &[duplicates(word)]).await.unwrap();
        learn_all(&user(name), [1, 2].map(|n| stuck(&format!("{name}{n}"), word, 1))).await;
    }
    assert_eq!(found(&user("ann"), "quince").await, ["code", "fault"]);
    assert!(found(&user("bob"), "quince").await.is_empty());

    let operator = store.open_as_owner(Experience::builder()).await.admin("ops");
    operator.erase_user("tenant-medlar", "ann").await.unwrap();
    assert!(!store.holds("quince") && store.holds("damson"));
    operator.erase_tenant("tenant-medlar").await.unwrap();
    assert!(!store.holds("medlar"));
}

on_every_store![
    all_kinds_finds_what_fits_and_cites_it,
    a_holdout_withholds_findings_too,
    code_findings_are_sanitized_replaced_and_forgotten,
    findings_keep_to_their_scope_and_go_with_their_user_or_tenant,
];
