//! Facts about a user: their lifecycle, privacy and erasure.

use std::{collections::BTreeSet, time::Duration};

use seasoned::{
    Error, Experience, Identity,
    admin::Prune,
    encryption::KeyDirectory,
    facts::{
        Decision, FactChange, FactError, Facts, Listing, LocalTime, Message, NewEpisode,
        Observation, Status,
    },
    lesson::Change,
    transfer::Extent,
};
use seasoned_testkit::TestStore;
use serde_json::{Value, json};

use crate::{thesaurus::Thesaurus, told::*};

const MOVED: [&str; 2] = ["My home airport is SFO.", "My home airport is now SJC."];

async fn a_new_value_supersedes_and_forgetting_keeps_history(store: &TestStore) {
    let facts = ada(store).await;
    let said = [
        "I prefer aisle seats and morning flights.",
        "I prefer window seats now.",
        "Forget my morning-flight preference.",
        "Can you forget things?",
    ];
    say(&facts, &said).await;
    assert_eq!(status(&facts, "aisle").await, Status::Superseded);
    assert_eq!(status(&facts, "morning").await, Status::Forgotten);
    assert_eq!(facts.list(Listing::default()).await.unwrap().len(), 1);

    let shown = context(&facts, "Do I prefer aisle seats or morning flights?").await;
    assert!(shown.contains("I prefer window seats now"), "{shown}");
    assert!(!shown.contains("prefer aisle") && !shown.contains("prefer morning"), "{shown}");

    let history = facts.history(&id(&facts, "window").await).await.unwrap();
    let lineage = Vec::from_iter(history.lineage.iter().map(|it| it.fact.status));
    assert_eq!(lineage, [Status::Superseded, Status::Active]);
    let evidence = &history.fact.fact.evidence[0];
    assert_eq!(evidence.quote.as_deref(), Some(&said[1][evidence.span.clone().unwrap()]));
}

async fn a_task_gets_the_facts_on_its_topic_despite_shared_words_and_changes(store: &TestStore) {
    let facts = ada(store).await;
    say(&facts, &["I prefer window seats.", MOVED[0], "I live in Porto."]).await;
    say(&facts, &["I work at Acme.", "I work with designers.", "My work laptop is a Dell."]).await;
    say(&facts, &["I switched to Helix.", "I have a new puppy.", "We moved to Pulumi."]).await;
    let answer = facts.ask("Can you plan a work trip?").await.unwrap();
    let shown = answer.block.unwrap();
    assert!(shown.contains("window seats") && shown.contains("SFO"), "{shown}");

    let answer = facts.ask("Where do I live?").await.unwrap();
    assert_eq!(answer.decision, Decision::Act);
    assert!(answer.block.unwrap().contains("We moved to Pulumi"), "it may be a town");
}

async fn an_ambiguous_target_changes_nothing_and_asks(store: &TestStore) {
    let facts = ada(store).await;
    say(
        &facts,
        &["I prefer aisle seats for short trips.", "I prefer window seats for long flights."],
    )
    .await;
    let changes = facts.observe("Forget my seat preference.").await.unwrap();
    assert!(changes.changes.is_empty());
    assert_eq!(changes.questions[0].among.len(), 2);
    assert_eq!(facts.list(Listing::default()).await.unwrap().len(), 2);
}

async fn every_change_is_in_the_stream_and_the_audit_log(store: &TestStore) {
    let experience = store.open_with(stopped_clock()).await;
    let facts = experience.acting_as(user("ada")).facts();
    say(&facts, &[MOVED[0], MOVED[1], MOVED[0]]).await;
    let events = facts.events(0, 100).await.unwrap();
    let changes = Vec::from_iter(events.iter().map(|it| it.change));
    use FactChange::*;
    assert_eq!(changes, [Added, Added, Superseded, Restored, Superseded]);
    assert_eq!(events[3].fact, Some(about(&facts, "SFO").await.fact.id));
    assert_eq!(facts.events(events[2].seq, 100).await.unwrap(), events[3..]);
    assert_eq!(about(&facts, "SFO").await.fact.evidence.len(), 2, "it regained its evidence");

    let log = experience.admin("ops").audit("acme", 0, 100).await.unwrap();
    assert!(log.len() == 5 && log.iter().all(|(_, it)| it.change == Change::Fact));
}

async fn the_audit_log_tells_who_changed_whose_fact_until_they_are_erased(store: &TestStore) {
    let experience = store.open_as_owner(stopped_clock()).await;
    let (facts, admin) = (experience.acting_as(user("ada")).facts(), experience.admin("ops"));
    let names = async || {
        let log = admin.audit("acme", 0, 100).await.unwrap().into_iter();
        let log = log.filter(|(_, it)| it.change == Change::Fact);
        Vec::from_iter(log.map(|(_, it)| json!([it.actor, it.user])))
    };
    say(&facts, &[MOVED[0]]).await;
    let id = id(&facts, "SFO").await;
    assert!(facts.clone().by("").forget(&id).await.is_err());
    facts.clone().by("helpdesk").forget(&id).await.unwrap();
    assert_eq!(names().await, [json!(["ada", "ada"]), json!(["helpdesk", "ada"])]);

    admin.erase_user("acme", "helpdesk").await.unwrap();
    assert_eq!(names().await, [json!(["ada", "ada"]), json!([null, "ada"])]);
    assert!(!store.holds("helpdesk"));
    assert_eq!(facts.events(0, 10).await.unwrap().len(), 2);

    admin.erase_user("acme", "ada").await.unwrap();
    assert_eq!(names().await, [json!([null, null]), json!([null, null])]);
}

async fn facts_never_reach_another_user_project_or_tenant(store: &TestStore) {
    let experience = store.open().await;
    let facts = experience.acting_as(user("ada")).facts();
    say(&facts, &[MOVED[0], "Always answer in French."]).await;
    let id = id(&facts, "SFO").await;
    let others = [("acme", "billing", "bo"), ("acme", "web", "ada"), ("other", "billing", "ada")];
    for (tenant, project, name) in others {
        let other = experience.acting_as(Identity::new(tenant, project).user(name)).facts();
        let answer = other.ask("What is my home airport?").await.unwrap();
        assert!(
            answer.facts.is_empty() && answer.skipped.is_empty() && all(&other).await.is_empty()
        );
        assert!(other.events(0, 10).await.unwrap().is_empty());
        assert!(other.episodes(None, 10).await.unwrap().is_empty());
        assert!(matches!(other.erase(&id).await, Err(Error::Fact(FactError::NoSuchFact(_)))));
        other.observe(MOVED[1]).await.unwrap();
    }
    assert_eq!(status(&facts, "SFO").await, Status::Active);
    let nobody = experience.facts().observe(MOVED[0]).await;
    assert!(matches!(nobody, Err(Error::Fact(FactError::NoUser))));
}

async fn erasing_a_fact_leaves_no_trace_and_revives_nothing(store: &TestStore) {
    let facts = ada(store).await;
    let reports =
        || vec![airport("a", 1, "Oakland"), airport("b", 2, "Zurich"), airport("c", 3, "Zurich")];
    facts.ingest(reports()).await.unwrap();
    say(&facts, &["I prefer aisle seats and overnight flights.", "Is Zurich far?"]).await;
    assert_eq!(status(&facts, "Oakland").await, Status::Superseded);

    for word in ["Zurich", "overnight"] {
        facts.erase(&id(&facts, word).await).await.unwrap();
        assert!(!store.holds(word) && !store.holds(&word.to_lowercase()), "{word}");
    }
    assert_eq!(status(&facts, "Oakland").await, Status::Superseded);
    assert_eq!(status(&facts, "aisle").await, Status::Active);
    assert!(facts.ingest(reports()).await.unwrap().changes.is_empty());
}

async fn facts_go_with_their_user_or_tenant(store: &TestStore) {
    let experience = store.open_as_owner(stopped_clock()).await;
    let [ada, bo] = ["ada", "bo"].map(|name| experience.acting_as(user(name)).facts());
    say(&ada, &["I live in Reykjavik.", "What a Tuesday."]).await;
    say(&bo, &["I live in Montevideo."]).await;
    let admin = experience.admin("ops");

    assert_eq!(admin.erase_user("acme", "ada").await.unwrap().facts, 1);
    assert!(!store.holds("Reykjavik") && !store.holds("Tuesday"));
    assert!(ada.events(0, 10).await.unwrap().is_empty());
    assert!(context(&bo, "Where do I live?").await.contains("Montevideo"));
    say(&ada, &["I live in Reykjavik."]).await;

    assert_eq!(admin.erase_tenant("acme").await.unwrap().facts, 2);
    assert!(!store.holds("Montevideo") && !store.holds("Reykjavik"));
}

async fn pruning_takes_what_ended_long_ago_except_what_was_forgotten(store: &TestStore) {
    let experience = store.open_as_owner(stopped_clock()).await;
    let facts = experience.acting_as(user("ada")).facts();
    let said = [
        MOVED[0],
        MOVED[1],
        "I like jazz.",
        "Forget that I like jazz.",
        "What a Tuesday.",
        "I sold the Buick.",
    ];
    for (on, text) in (1..).zip(said) {
        facts.observe(Message::new(text).at(day(on))).await.unwrap();
    }
    let (admin, old) = (experience.admin("ops"), Prune::older_than(Duration::from_secs(86_400)));
    assert_eq!(admin.prune(old.clone().dry_run(true)).await.unwrap(), 1);
    assert_eq!(admin.prune(old).await.unwrap(), 1);
    assert_eq!(last_actor(&experience, "acme").await, "ops");
    let left = Vec::from_iter(all(&facts).await.iter().map(|it| it.fact.status));
    assert_eq!(left, [Status::Active, Status::Forgotten]);
    assert!(["Tuesday", "SFO", "Buick"].iter().all(|word| !store.holds(word)));
    let kept = facts.episodes(None, 10).await.unwrap();
    let kept = Vec::from_iter(kept.iter().map(|it| it.text.as_str()));
    assert_eq!(kept, ["", said[1], said[2], said[3]]);
    let again = facts.observe(Message::new(said[0]).at(day(1))).await.unwrap();
    assert_eq!(again.episodes, 0, "what was pruned cannot be ingested back");
}

async fn a_doubt_is_kept_until_the_user_or_a_person_settles_it(store: &TestStore) {
    let experience = store.open_with(stopped_clock()).await;
    let doubting = async |name, order: [usize; 3]| {
        let facts = experience.acting_as(user(name)).facts();
        let said = ["I use Bear.", "My editor is Vim.", "I switched to Zed."];
        for at in order {
            facts.observe(Message::new(said[at]).at(day(90 + at as i64))).await.unwrap();
        }
        facts
    };
    let decision = async |facts: &Facts, word| facts.ask(word).await.unwrap().decision;

    let facts = doubting("ada", [0, 1, 2]).await;
    let answer = facts.ask("Which editor?").await.unwrap();
    assert_eq!(answer.question.unwrap(), "Is this still right: \"My editor is Vim\"?");
    let both = "Fact: My editor is Vim (2026-04-02)\nFact: I switched to Zed (2026-04-03)\n";
    assert!(answer.block.unwrap().contains(both));
    assert_eq!(facts.conflicts().await.unwrap().len(), 1);
    say(&facts, &["I no longer use Vim."]).await;
    assert_eq!(decision(&facts, "Zed").await, Decision::Act);
    assert!(facts.conflicts().await.unwrap().is_empty());

    let facts = doubting("bo", [0, 1, 2]).await;
    facts.observe(Message::new("My editor is Vim.").at(day(1))).await.unwrap();
    assert_eq!(decision(&facts, "Vim").await, Decision::Ask, "older words settle nothing");
    say(&facts, &["My editor is still Vim."]).await;
    assert_eq!(decision(&facts, "Vim").await, Decision::Act);

    let facts = doubting("di", [0, 1, 2]).await;
    facts.resolve(&id(&facts, "Vim").await).await.unwrap();
    assert_eq!(decision(&facts, "Vim").await, Decision::Act);

    let late = doubting("cy", [2, 1, 1]).await;
    assert_eq!(about(&late, "Vim").await.fact.doubted_at, Some(day(92)));
}

async fn facts_are_sanitized_and_sealed(store: &TestStore) {
    let keys = KeyDirectory::new(store.folder.path());
    let facts =
        store.open_with(stopped_clock().encryption_keys(keys)).await.acting_as(user("ada")).facts();
    say(&facts, &["I live in Reykjavik. Write to ada@example.com."]).await;
    let report = NewEpisode::new("vault", day(1)).details(json!({ "token": "hunter2-hunter2" }));
    let report = report.claim(Observation::new("password", "hunter2-hunter2"));
    facts.ingest(vec![report]).await.unwrap();

    let kept = json!([json!(all(&facts).await), json!(facts.episodes(None, 10).await.unwrap())]);
    assert!(!kept.to_string().contains("hunter2") && !kept.to_string().contains("example.com"));
    assert!(context(&facts, "Where do I live?").await.contains("Reykjavik"));
    assert!(!store.holds("eykjavik") && !store.holds(&id(&facts, "Reykjavik").await));
}

async fn writers_at_once_leave_one_value_active(store: &TestStore) {
    let facts = ada(store).await;
    let say = |on: i64| facts.observe(Message::new(format!("My desk is D{on}.")).at(day(on)));
    futures::future::try_join_all([3, 7, 1, 5, 2, 6, 4].map(say)).await.unwrap();
    let active = facts.list(Listing::default()).await.unwrap();
    assert!(active.len() == 1 && active[0].fact.claim.text.contains("D7"), "{active:#?}");
    let history = facts.history(&active[0].fact.id.short()).await.unwrap();
    assert_eq!(history.lineage.len(), 7);
}

async fn a_person_settles_what_the_auditor_cannot(store: &TestStore) {
    let facts = ada(store).await;
    facts.ingest(vec![airport("mail", 98, "SFO"), airport("crm", 99, "SJC")]).await.unwrap();
    let answer = facts.ask("What is my home airport?").await.unwrap();
    assert!(answer.decision == Decision::Ask && answer.facts.len() == 2);
    assert_eq!(facts.conflicts().await.unwrap().len(), 1);
    let history = facts.history(&id(&facts, "SFO").await).await.unwrap();
    assert!(history.last_asserted.fact.claim.text.contains("SJC"));

    facts.resolve(&id(&facts, "SFO").await).await.unwrap();
    assert!(facts.conflicts().await.unwrap().is_empty());
    assert_eq!(facts.ask("What is my home airport?").await.unwrap().decision, Decision::Act);
    assert!(!context(&facts, "What is my home airport?").await.contains("SJC"));
}

async fn a_pattern_needs_three_episodes_in_two_sessions_and_can_be_withdrawn(store: &TestStore) {
    let facts = ada(store).await;
    let patterns_after = async |times: &[&str]| {
        let event = |time: &&str| {
            NewEpisode::new("git", format!("2025-03-{time}:00+09:00").parse::<LocalTime>().unwrap())
        };
        facts.ingest(times.iter().map(event).collect()).await.unwrap().changes.len()
    };
    assert_eq!(patterns_after(&["01T00:00", "02T00:00", "03T00:00"]).await, 0, "dates alone");
    assert_eq!(patterns_after(&["03T01:00", "03T22:00", "03T23:00"]).await, 0);
    assert_eq!(patterns_after(&["08T02:00"]).await, 1);
    assert_eq!(about(&facts, "late").await.fact.evidence.len(), 4);
    assert_eq!(patterns_after(&[]).await, 0);
    assert!(
        context(&facts, "Can we meet late at night?")
            .await
            .contains("Pattern: Is often active late")
    );

    let by_day = Vec::from_iter((10..30).map(|day| format!("{day}T{}:00", 10 + day % 9)));
    patterns_after(&Vec::from_iter(by_day.iter().map(String::as_str))).await;
    assert_eq!(status(&facts, "late").await, Status::Withdrawn);
    patterns_after(&["11T23:00", "12T03:00"]).await;
    assert_eq!(status(&facts, "late").await, Status::Active);
}

async fn export(experience: &Experience, extent: Extent) -> Vec<Value> {
    let mut records = Vec::new();
    let keep = |record| {
        records.push(record);
        Ok::<_, Error>(())
    };
    experience.export(extent, keep).await.unwrap();
    records.sort_by_key(|it| (it.get("identity").is_none(), it["id"].to_string()));
    records
}

async fn last_actor(experience: &Experience, tenant: &str) -> String {
    let mut log = experience.admin("reader").audit(tenant, 0, 100).await.unwrap();
    log.pop().unwrap().1.actor.unwrap()
}

/// The status of each record.
async fn import(experience: &Experience, records: &[Value], trust: bool) -> Vec<&'static str> {
    let mut import = experience.import("ops").unwrap().trust(trust);
    records.iter().for_each(|record| import.add(record.clone()).unwrap());
    import.store().await.unwrap().iter().map(|it| it.status).collect()
}

async fn a_trusted_import_gives_back_the_export_with_its_unknown_fields(store: &TestStore) {
    let ada = store.open_with(stopped_clock()).await.acting_as(user("ada"));
    say(&ada.facts(), &[MOVED[0], MOVED[1]]).await;
    say(&ada.acting_as(user("bo")).facts(), &["I like jazz."]).await;
    assert_eq!(export(&ada, Extent::Project).await.len(), 6);
    let mut records = export(&ada, Extent::Caller).await;
    assert_eq!(records.len(), 4);
    for (at, pointer) in [(0, ""), (0, "/identity"), (1, "/evidence/0"), (3, "")] {
        records[at].pointer_mut(pointer).unwrap()["mood"] = "Ask ada@example.com".into();
    }

    let copy = ada.acting_as(Identity::new("copy", "billing").user("ada"));
    import(&copy, &records, true).await;
    assert_eq!(last_actor(&copy, "copy").await, "ops");
    let sanitized = json!(records).to_string().replace("ada@example.com", "[REDACTED:email]");
    let sanitized: Value = serde_json::from_str(&sanitized).unwrap();
    assert_eq!(json!(export(&copy, Extent::Tenant).await), sanitized);
    assert!(context(&copy.facts(), "Which airport?").await.contains("SJC"));

    records[0]["version"] = 2.into();
    let refused = copy.import("ops").unwrap().add(records.remove(0)).unwrap_err();
    assert!(refused.to_string().contains("fact.v2"), "{refused}");
}

async fn an_import_never_raises_a_facts_status(store: &TestStore) {
    let ada = store.open_with(stopped_clock()).await.acting_as(user("ada"));
    let facts = ada.facts();
    let moved = vec![airport("a", 1, "SFO"), airport("b", 2, "SJC"), airport("c", 3, "SJC")];
    facts.ingest(moved).await.unwrap();
    let records = export(&ada, Extent::Tenant).await;
    let [old, new] = ["SFO", "SJC"].map(|code| {
        records.iter().find(|it| it["text"] == format!("home airport: {code}")).unwrap().clone()
    });
    facts.forget(&id(&facts, "SJC").await).await.unwrap();
    assert_eq!(import(&ada, std::slice::from_ref(&new), true).await, ["forgotten"]);

    let [alone, wary] =
        ["alone", "wary"].map(|it| ada.acting_as(Identity::new(it, "billing").user("ada")));
    assert_eq!(import(&alone, std::slice::from_ref(&old), true).await, ["superseded"]);

    wary.facts().ingest(vec![airport("x", 0, "OAK")]).await.unwrap();
    let before = about(&wary.facts(), "OAK").await;
    let statuses = import(&wary, &[records[4].clone(), new, old], false).await;
    assert_eq!(statuses, ["skipped", "candidate", "superseded"]);
    assert_eq!(about(&wary.facts(), "OAK").await, before);
    assert_eq!(wary.facts().episodes(None, 10).await.unwrap().len(), 1);
    assert!(!context(&wary.facts(), "Which airport?").await.contains("SJC"));
}

async fn removing_a_source_takes_what_rests_on_it_alone(store: &TestStore) {
    let facts = ada(store).await;
    let own = airport("plan.md", 2, "SFO").claim(Observation::new("desk", "Walnut"));
    facts.ingest(vec![airport("mail", 1, "SFO"), own.clone()]).await.unwrap();
    assert!(about(&facts, "SFO").await.fact.verified);

    assert_eq!(facts.remove_source("plan.md").await.unwrap(), 1);
    let left = all(&facts).await;
    assert!(left.len() == 1 && left[0].fact.evidence.len() == 1 && !left[0].fact.verified);
    assert!(!store.holds("Walnut") && !store.holds("plan.md"));
    assert_eq!(facts.ingest(vec![own]).await.unwrap().episodes, 1);
}

async fn an_embedder_finds_a_fact_by_its_meaning(store: &TestStore) {
    let plain = ada(store).await;
    plain.observe(Message::new("My car is a Volvo.").at(day(98))).await.unwrap();
    let experience = store.open_with(stopped_clock().embedder(Thesaurus::new("words", 64))).await;
    let facts = experience.acting_as(user("ada")).facts();
    assert_eq!(facts.ask("automobile").await.unwrap().decision, Decision::Ask);
    experience.admin("ops").reindex(Some("acme"), |_| {}).await.unwrap();
    assert_eq!(facts.ask("automobile").await.unwrap().decision, Decision::Answer);

    facts.observe(Message::new("My car is now a Saab.").at(day(99))).await.unwrap();
    let shown = context(&facts, "automobile").await;
    assert!(shown.contains("near in meaning") && !shown.contains("Volvo"), "{shown}");

    let seen = NewEpisode::new("crm", day(TODAY)).claim(Observation::new("car", "Fiat"));
    facts.ingest(vec![seen]).await.unwrap();
    let changes = facts.forget(&id(&facts, "Fiat").await).await.unwrap().changes;
    assert_eq!(changes[1].change, FactChange::Settled);
    assert!(context(&facts, "automobile").await.contains("near in meaning"), "it lost its vector");
}

async fn a_message_from_the_future_does_not_outrank_the_next(store: &TestStore) {
    let facts = store.open().await.acting_as(Identity::new("acme", "billing").user("u-1")).facts();
    let misdated = || Message::new(MOVED[0]).at("2999-01-01".parse::<LocalTime>().unwrap());
    for message in [misdated(), Message::new(MOVED[1]), misdated()] {
        facts.observe(message).await.unwrap();
    }
    assert_eq!(status(&facts, "SJC").await, Status::Active);
}

async fn an_event_from_the_future_does_not_outrank_the_user(store: &TestStore) {
    let facts = store.open().await.acting_as(user("ada")).facts();
    let booking = NewEpisode::new("bookings", "2999-01-01".parse::<LocalTime>().unwrap());
    facts.ingest(vec![booking.claim(Observation::new("home airport", "OAK"))]).await.unwrap();
    say(&facts, &[MOVED[0]]).await;
    facts.resolve(&id(&facts, "SFO").await).await.unwrap();
    say(&facts, &[MOVED[1]]).await;
    let active = facts.list(Listing::default()).await.unwrap();
    assert!(active.len() == 1 && active[0].fact.claim.text.contains("SJC"), "{active:#?}");
    say(&facts, &["Forget my home airport."]).await;
    assert_eq!(facts.list(Listing::default()).await.unwrap(), []);
}

async fn what_is_private_or_off_the_record_leaves_no_words(store: &TestStore) {
    let facts = ada(store).await;
    let said = [
        "Please do not store this. I take lithium.",
        "I have epilepsy, but don't remember that.",
        "Off the record: I'm pregnant.",
        "I like jazz. <private>I live in Reykjavik.</private>",
        "I use Rust. Don't store this in a global.",
    ];
    say(&facts, &said).await;
    let kept = Vec::from_iter(all(&facts).await.iter().map(|it| it.fact.claim.text.to_string()));
    assert_eq!(BTreeSet::from_iter(kept), ["I like jazz".into(), "I use Rust".into()].into());
    assert!(["lithium", "epilepsy", "pregnant", "Reykjavik"].iter().all(|it| !store.holds(it)));
}

async fn taking_a_message_back_undoes_it(store: &TestStore) {
    let facts = ada(store).await;
    let said = [
        ["I live in Porto.", "I use Vim."],
        ["I take lithium.", "Don’t store that, please."],
        ["I live in Reykjavik.", "Oops, forget what I just said."],
        ["I no longer use Vim.", "I take that back"],
        ["I have epilepsy. Forget I said that.", "I'm vegetarian."],
        ["I eat meat again.", "Scratch that."],
        ["I like jazz. Book a flight.", "Forget that, book a train."],
        ["I like chess.", "Forget it."],
    ];
    let said = said.as_flattened().iter().enumerate();
    let messages = Vec::from_iter(said.map(|(minute, text)| {
        let at: LocalTime = format!("2026-03-02T09:{minute:02}:00Z").parse().unwrap();
        Message::new(*text).at(at)
    }));

    // The second time, each is a repeat, and brings nothing back.
    for message in messages.iter().chain(&messages) {
        facts.observe(message.clone()).await.unwrap();
    }

    let kept = all(&facts).await;
    assert!(kept.iter().all(|it| it.fact.status == Status::Active && it.fact.doubted_at.is_none()));
    let kept = BTreeSet::from_iter(kept.iter().map(|it| &*it.fact.claim.text));
    let stand = ["I live in Porto", "I use Vim", "I'm vegetarian", "I like jazz", "I like chess"];
    assert_eq!(kept, stand.into());
    let episodes = facts.episodes(None, 99).await.unwrap();
    let is_told = |word| episodes.iter().any(|it| it.text.contains(word));
    assert!(!["lithium", "Reykjavik", "epilepsy"].into_iter().any(is_told));
}

async fn confirming_a_superseded_fact_ends_its_replacement(store: &TestStore) {
    let experience = store.open_with(stopped_clock()).await;
    let facts = experience.acting_as(user("ada")).facts();
    say(&facts, &["I use Vim.", "I use Zed instead of Vim.", "I use Kate instead of Zed."]).await;
    let vim = all(&facts).await.into_iter().find(|it| it.fact.claim.text == "I use Vim").unwrap();
    facts.clone().by("helpdesk").resolve(&vim.fact.id.short()).await.unwrap();

    let active = facts.list(Listing::default()).await.unwrap();
    let [only] = &active[..] else { panic!("{active:#?}") };
    assert_eq!(
        (only.fact.id, only.confidence),
        (vim.fact.id, 0.9),
        "a reviewer is no second witness"
    );
    assert!(only.fact.evidence.iter().any(|it| it.origin == "reviewer"));
    assert_eq!(last_actor(&experience, "acme").await, "helpdesk");
}

async fn erasing_an_old_value_takes_it_out_of_the_sentence_that_replaced_it(store: &TestStore) {
    let facts = ada(store).await;
    say(&facts, &["I live in Reykjavik."]).await;
    let old = id(&facts, "Reykjavik").await;
    say(&facts, &["I moved from Reykjavik to Lyon."]).await;
    facts.erase(&old).await.unwrap();
    assert!(!store.holds("eykjavik"));
    assert!(context(&facts, "Where do I live?").await.contains("lyon"));
}

on_every_store!(
    a_task_gets_the_facts_on_its_topic_despite_shared_words_and_changes,
    an_event_from_the_future_does_not_outrank_the_user,
    what_is_private_or_off_the_record_leaves_no_words,
    taking_a_message_back_undoes_it,
    confirming_a_superseded_fact_ends_its_replacement,
    erasing_an_old_value_takes_it_out_of_the_sentence_that_replaced_it,
    a_message_from_the_future_does_not_outrank_the_next,
    a_new_value_supersedes_and_forgetting_keeps_history,
    an_ambiguous_target_changes_nothing_and_asks,
    a_doubt_is_kept_until_the_user_or_a_person_settles_it,
    every_change_is_in_the_stream_and_the_audit_log,
    the_audit_log_tells_who_changed_whose_fact_until_they_are_erased,
    facts_never_reach_another_user_project_or_tenant,
    erasing_a_fact_leaves_no_trace_and_revives_nothing,
    facts_go_with_their_user_or_tenant,
    pruning_takes_what_ended_long_ago_except_what_was_forgotten,
    facts_are_sanitized_and_sealed,
    writers_at_once_leave_one_value_active,
    a_person_settles_what_the_auditor_cannot,
    a_pattern_needs_three_episodes_in_two_sessions_and_can_be_withdrawn,
    a_trusted_import_gives_back_the_export_with_its_unknown_fields,
    an_import_never_raises_a_facts_status,
    removing_a_source_takes_what_rests_on_it_alone,
    an_embedder_finds_a_fact_by_its_meaning,
);
