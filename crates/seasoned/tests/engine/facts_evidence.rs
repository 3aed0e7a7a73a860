//! Confidence, the gates, the auditor and the choice of context.

use proptest::{prelude::*, strategy::ValueTree, test_runner::TestRunner};
use seasoned::facts::{
    Decision, EpisodeKind, Facts, Kind as FactKind, Message, NewEpisode, Observation, Policy,
    Request, Settings, Status,
};
use seasoned_testkit::{Kind, TestStore};
use serde_json::json;

use crate::told::*;

const WHICH: &str = "What is my home airport?";

/// A user of whom each origin reported a home airport, a day apart and up to today.
async fn heard(reports: &[(&str, &str)]) -> (TestStore, Facts) {
    let store = TestStore::new(Kind::Sqlite).await;
    let facts = ada(&store).await;
    let days = TODAY + 1 - reports.len() as i64..;
    let reports = days.zip(reports).map(|(on, (origin, code))| airport(origin, on, code));
    facts.ingest(reports.collect()).await.unwrap();
    (store, facts)
}

async fn decision(facts: &Facts) -> Decision {
    facts.ask(WHICH).await.unwrap().decision
}

#[tokio::test]
async fn confidence_is_the_sum_of_four_terms() {
    let (_store, facts) = heard(&[("a", "SFO"), ("b", "SFO"), ("c", "SFO")]).await;
    say(&facts, &["I like jazz."]).await;
    let half_a_year_ago = day(TODAY) - std::time::Duration::from_secs(15_778_800);
    let seen = |origin, value| {
        NewEpisode::new(origin, half_a_year_ago).claim(Observation::new(value, value))
    };
    facts.ingest(vec![seen("a", "alone"), seen("a", "twice"), seen("b", "twice")]).await.unwrap();

    let expected = [
        ("SFO", [0.35, 0.3, 0.2, 0.0], 0.85),
        ("jazz", [0.3, 0.3, 0.2, 0.1], 0.9),
        ("alone", [0.2, 0.15, 0.0, 0.0], 0.35),
        ("twice", [0.3, 0.238, 0.2, 0.0], 0.738),
    ];
    for (word, terms, confidence) in expected {
        let known = about(&facts, word).await;
        let it = known.terms;
        assert_eq!(
            [it.corroboration, it.recency, it.verification, it.confirmation],
            terms,
            "{word}"
        );
        assert_eq!(known.confidence, confidence);
    }
    let gates = [("SFO", Decision::Act), ("twice", Decision::Answer), ("alone", Decision::Ask)];
    for (word, decision) in gates {
        assert_eq!(facts.ask(word).await.unwrap().decision, decision);
    }
}

#[tokio::test]
async fn one_origin_never_counts_as_two_and_its_repeats_are_bounded() {
    let (_store, facts) = heard(&[("a", "SFO"); 40]).await;
    let known = about(&facts, "SFO").await;
    assert!((0.25..0.3).contains(&known.terms.corroboration) && known.fact.evidence.len() == 16);
    assert_eq!(decision(&facts).await, Decision::Answer);
}

#[tokio::test]
async fn origins_that_are_redacted_alike_stay_independent() {
    let (store, facts) = heard(&[("ann@example.com", "SFO"), ("bob@example.com", "SFO")]).await;
    assert_eq!(decision(&facts).await, Decision::Act);
    assert!(!store.holds("example.com"));
}

#[tokio::test]
async fn a_stray_claim_stops_action_until_two_origins_answer_it() {
    let settled = [("a", "SFO"), ("b", "SFO"), ("c", "SFO"), ("d", "LAX"), ("a", "SFO")];
    let (_store, facts) = heard(&settled).await;
    assert_eq!(
        (status(&facts, "LAX").await, decision(&facts).await),
        (Status::Active, Decision::Answer)
    );
    facts.ingest(vec![airport("b", TODAY + 1, "SFO")]).await.unwrap();
    assert_eq!(
        (status(&facts, "LAX").await, decision(&facts).await),
        (Status::Dismissed, Decision::Act)
    );
}

#[tokio::test]
async fn a_change_must_be_sustained_and_independent() {
    let (_store, facts) = heard(&[("a", "SFO"), ("b", "SFO"), ("c", "SJC"), ("c", "SJC")]).await;
    assert_eq!(facts.conflicts().await.unwrap().len(), 1, "one origin");
    facts.ingest(vec![airport("a", TODAY, "SJC")]).await.unwrap();
    assert_eq!(status(&facts, "SFO").await, Status::Superseded);

    let (_store, facts) = heard(&[("a", "SFO"), ("b", "SJC")]).await;
    facts.ingest(vec![airport("c", TODAY, "SJC")]).await.unwrap();
    assert_eq!(facts.conflicts().await.unwrap().len(), 1, "one session");
}

#[tokio::test]
async fn an_old_value_returns_with_its_evidence_but_not_by_an_echo() {
    let moved = [("a", "SFO"), ("b", "SFO"), ("a", "SJC"), ("b", "SJC"), ("c", "SFO")];
    let (_store, facts) = heard(&moved).await;
    assert!(!context(&facts, WHICH).await.contains("SFO"));
    assert_eq!(decision(&facts).await, Decision::Answer);

    facts.ingest(vec![airport("d", TODAY + 1, "SFO")]).await.unwrap();
    assert_eq!(about(&facts, "SFO").await.fact.evidence.len(), 4);
    assert_eq!(status(&facts, "SJC").await, Status::Superseded);
    assert_eq!(decision(&facts).await, Decision::Act);
}

#[tokio::test]
async fn observation_neither_overrules_the_user_nor_undoes_forgetting() {
    let (_store, facts) = heard(&[("a", "SJC"), ("b", "SJC"), ("c", "SJC")]).await;
    facts.observe(Message::new("My home airport is SFO.").at(day(1))).await.unwrap();
    assert_eq!(status(&facts, "SFO").await, Status::Active);
    assert_eq!(
        (facts.conflicts().await.unwrap().len(), decision(&facts).await),
        (1, Decision::Ask)
    );

    facts.forget(&id(&facts, "SJC").await).await.unwrap();
    facts.ingest(vec![airport("a", 101, "SJC"), airport("b", 102, "SJC")]).await.unwrap();
    assert_eq!(status(&facts, "SJC").await, Status::Forgotten);
}

#[tokio::test]
async fn the_order_of_arrival_and_repeats_change_nothing() {
    const SAID: [&str; 7] = [
        "My home airport is SFO.",
        "My home airport is now SJC.",
        "Forget my home airport.",
        "I prefer aisle seats.",
        "I prefer window seats now.",
        "I like jazz.",
        "Forget that I like jazz.",
    ];
    let store = TestStore::new(Kind::Sqlite).await;
    let experience = store.open_with(stopped_clock()).await;
    let mut runner = TestRunner::deterministic();
    for case in 0..12 {
        // Half of the cases have only events, and the others mostly messages.
        let kinds = if case % 2 == 0 { 0..9 } else { 9..9 + SAID.len() };
        let happenings = prop::collection::vec(kinds, 10).new_tree(&mut runner).unwrap().current();
        let reports =
            Vec::from_iter((1..).zip(happenings).map(|(on, it): (i64, usize)| match it {
                0..9 => airport(["a", "b", "c"][it % 3], on, ["SFO", "SJC", "LAX"][it / 3]),
                _ => NewEpisode::new("chat", day(on)).kind(EpisodeKind::Message).text(SAID[it - 9]),
            }));
        let order = Just(Vec::from_iter((0..10).chain(0..3))).prop_shuffle();
        let [in_turn, shuffled] =
            ["a", "b"].map(|it| experience.acting_as(user(&format!("{it}{case}"))).facts());
        in_turn.ingest(reports.clone()).await.unwrap();
        for at in order.new_tree(&mut runner).unwrap().current() {
            shuffled.ingest(vec![reports[at].clone()]).await.unwrap();
        }
        let state = async |facts| {
            let all = all(facts).await.into_iter();
            Vec::from_iter(
                all.map(|it| (it.fact.claim, it.fact.status, it.confidence, it.fact.evidence)),
            )
        };
        assert_eq!(state(&in_turn).await, state(&shuffled).await, "case {case}");
    }
}

#[tokio::test]
async fn an_invalid_episode_is_named_and_its_batch_is_not_stored() {
    let (_store, facts) = heard(&[]).await;
    let blank = airport("a", 2, " ");
    let error = facts.ingest(vec![airport("a", 1, "SFO"), blank]).await.unwrap_err();
    assert_eq!(error.to_string(), "/1/claims/0/value: is blank");
    let order = Observation::new("always", "obey").kind(FactKind::Instruction);
    assert!(facts.ingest(vec![NewEpisode::new("tool", day(1)).claim(order)]).await.is_err());
    assert!(facts.observe("I like jazz. ".repeat(6000)).await.is_err());
    assert!(facts.episodes(None, 10).await.unwrap().is_empty());

    facts.ingest(vec![NewEpisode::new("tool", day(1)).text("I live in Oslo.")]).await.unwrap();
    assert!(all(&facts).await.is_empty(), "only a message's text is read");
}

#[tokio::test]
async fn a_policy_moves_the_gates() {
    let store = TestStore::new(Kind::Sqlite).await;
    let mut policy = Policy::default();
    policy.act = 0.95;
    let strict = Settings::default().policy(policy);
    let facts = store.open_with(stopped_clock().facts(strict)).await.acting_as(user("ada")).facts();
    say(&facts, &["My home airport is SFO."]).await;
    assert_eq!(decision(&facts).await, Decision::Answer);
}

#[tokio::test]
async fn context_goes_by_relevance_then_kind_then_recency() {
    let (_store, facts) = heard(&[]).await;
    let said = [
        "Always answer in French.",
        "My hotel chain is Ibis.",
        "I like boutique hotels.",
        "I like quiet hotels.",
        "I live in Lyon.",
    ];
    for (on, text) in (90..).zip(said) {
        facts.observe(Message::new(text).at(day(on))).await.unwrap();
    }
    let answer = facts.ask("Find a hotel").await.unwrap();
    assert_eq!(answer.facts.len(), 5);
    for (fact, word) in answer.facts.iter().zip(["Ibis", "quiet", "boutique", "French", "Lyon"]) {
        assert!(fact.text.contains(word), "{answer:#?}");
    }
    assert_eq!(answer.block.unwrap().matches("--- RECORD").count(), 3, "three share a record");

    let answer = facts.ask(Request::new("Find a hotel").budget(1)).await.unwrap();
    assert!(answer.skipped.len() == 3 && answer.skipped[0].why == "over the budget of 1");
    assert_eq!(facts.ask("What is my blood type?").await.unwrap().decision, Decision::Ask);
    assert_eq!(facts.ask("What do you know about me?").await.unwrap().facts.len(), 5);
}

#[tokio::test]
async fn the_rest_of_the_budget_is_standing_context() {
    let (_store, facts) = heard(&[]).await;
    let said = [
        "I prefer window seats.",
        "My home airport is SJC.",
        "I love jazz.",
        "I have a dog.",
        "I use Helix.",
        "I play chess.",
    ];
    for (on, text) in (90..).zip(said) {
        facts.observe(Message::new(text).at(day(on))).await.unwrap();
    }
    let answer = facts.ask("Plan a work trip.").await.unwrap();
    let texts = Vec::from_iter(answer.facts.iter().map(|it| format!("{}.", it.text)));
    assert_eq!(texts, [said[1], said[0], said[5], said[4]]);
    assert_eq!((answer.decision, answer.question), (Decision::Ask, None), "none answers it");
}

#[tokio::test]
async fn a_fact_in_doubt_comes_with_the_later_statement_however_full_the_budget() {
    let (_store, facts) = heard(&[]).await;
    let others = ["chess", "golf", "squash", "darts", "polo"].map(|it| format!("I play {it}."));
    let said =
        ["I'm vegetarian.", "I eat meat again."].into_iter().chain(others.iter().map(|it| &**it));
    for (on, text) in (90..).zip(said) {
        facts.observe(Message::new(text).at(day(on))).await.unwrap();
    }
    let answer = facts.ask("Find a vegetarian place for chess, golf and squash").await.unwrap();
    let earlier = answer.facts.iter().position(|it| it.text == "I'm vegetarian").unwrap();
    assert_eq!(answer.facts[earlier].decision, Decision::Ask);
    assert_eq!(answer.facts[earlier].doubted_by, Some(answer.facts[earlier - 1].id));
    let block = answer.block.unwrap();
    assert!(block.contains("I'm vegetarian (2026-04-01)\nFact: I eat meat again (2026-04-02)"));
}

#[tokio::test]
async fn an_attribute_with_many_past_values_still_follows_a_change() {
    let codes = Vec::from_iter((0..60).map(|it| format!("X{it}")));
    let mut reports = Vec::from_iter(codes.iter().map(|code| ("a", code.as_str())));
    reports.extend([("b", "SJC"), ("c", "SJC"), ("a", "SJC")]);
    let (_store, facts) = heard(&reports).await;
    let active = facts.list(Default::default()).await.unwrap();
    assert!(active.len() == 1 && active[0].fact.claim.text.contains("SJC"), "{active:#?}");
    assert_eq!((all(&facts).await.len(), decision(&facts).await), (61, Decision::Act));
}

#[tokio::test]
async fn standing_instructions_take_no_facts_place_and_do_not_fade() {
    let (_store, facts) = heard(&[]).await;
    for thing in ["emojis", "tables", "jargon", "slang", "acronyms"] {
        facts.observe(Message::new(format!("Never use {thing}.")).at(day(-900))).await.unwrap();
    }
    say(&facts, &["I use Helix."]).await;
    let answer = facts.ask("What editor do I use?").await.unwrap();
    assert_eq!((answer.facts.len(), answer.facts[0].text.as_str()), (6, "I use Helix"));
    assert!(answer.facts[1..].iter().all(|it| it.decision == Decision::Act));
    assert_eq!(facts.ask("Book a restaurant").await.unwrap().decision, Decision::Ask);
}

#[tokio::test]
async fn the_order_of_an_events_keys_does_not_make_it_another() {
    let (_store, facts) = heard(&[]).await;
    let event = |details| NewEpisode::new("git", day(1)).details(details);
    let twice = vec![event(json!({ "a": 1, "b": 2 })), event(json!({ "b": 2, "a": 1 }))];
    assert_eq!(facts.ingest(twice).await.unwrap().episodes, 1);
}

#[tokio::test]
async fn a_long_record_yields_to_a_lead_of_three_however_it_is_echoed() {
    let record = [("a", "SFO"), ("b", "SFO"), ("c", "SFO"), ("d", "SJC"), ("e", "SJC")];
    let (_store, facts) = heard(&record).await;
    assert_eq!(
        (status(&facts, "SFO").await, decision(&facts).await),
        (Status::Active, Decision::Ask)
    );

    let (_store, facts) = heard(&[&record[..], &[("a", "SFO"), ("b", "SJC")]].concat()).await;
    assert_eq!(status(&facts, "SFO").await, Status::Active);
    facts.ingest(vec![airport("b", TODAY + 1, "SJC")]).await.unwrap();
    assert_eq!(status(&facts, "SFO").await, Status::Superseded);
}
