//! What becomes of a run.

use seasoned::{
    Check, Error, Outcome, Query, RunDocument, ToolCall,
    lesson::{Basis, Status},
};
use seasoned_testkit::{TestStore, runs::*};
use serde_json::json;

use crate::look::{evidence, lessons, recalled};

async fn a_run_is_created_then_a_duplicate_and_its_like_merges(store: &TestStore) {
    let experience = store.open().await;
    let first = experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert_eq!((first.outcome, first.status), (Outcome::Created, Status::Validated));
    let before = experience.lesson(first.id).await.unwrap();
    assert_eq!(before.basis, Basis::Asserted);

    let again = experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert_eq!((again.outcome, again.id), (Outcome::Duplicate, first.id));
    assert_eq!(experience.lesson(first.id).await.unwrap(), before);

    let shouted = verified("PLEASE RUN THE BILLING SERVICE'S TESTS.", "yaml");
    let merged = experience.learn(&shouted).await.unwrap();
    assert_eq!((merged.outcome, merged.id), (Outcome::Merged, first.id));

    let other_fix = experience.learn(&verified(BILLING, "toml")).await.unwrap();
    assert_eq!(other_fix.outcome, Outcome::Created);
}

async fn fifty_identical_runs_are_one_lesson_and_crowd_nothing_out(store: &TestStore) {
    let experience = store.open().await;
    let rare = experience.learn(&verified(BILLING, "toml")).await.unwrap().id;
    let mut batch = experience.batch().unwrap();
    for n in 0..49 {
        batch.add(&verified(BILLING, "yaml").run_id(format!("ci-{n}"))).unwrap();
    }
    batch.store().await.unwrap();
    let common = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;

    assert_eq!(lessons(&experience).await.len(), 2);
    assert_eq!(experience.lesson(common).await.unwrap().occurrences, 50);
    assert_eq!(evidence(&experience, common).await, (1, 0), "none of them was shown it");
    assert_eq!(recalled(&experience, BILLING).await, [common, rare]);
}

async fn fixes_for_two_ports_are_two_lessons(store: &TestStore) {
    let experience = store.open().await;
    let taken = |port| format!("Error: listen EADDRINUSE: address already in use :::{port}");
    let mut ids = Vec::new();
    for port in [3000, 8080] {
        let calls = [
            fails("npm start", &taken(port)),
            ok(&format!("fuser -k {port}/tcp")),
            ok("npm start"),
        ];
        ids.push(experience.learn(&checked("Start the server", calls, true)).await.unwrap().id);
    }
    assert_ne!(ids[0], ids[1]);
    assert_eq!(recalled(&experience, Query::error(taken(3000))).await, [ids[0]]);
    assert_eq!(recalled(&experience, Query::error(taken(8080))).await, [ids[1]]);
    assert_eq!(recalled(&experience, Query::error(taken(5173))).await, []);
}

async fn a_value_in_the_task_keeps_lessons_apart_and_a_serial_number_does_not(store: &TestStore) {
    let experience = store.open().await;
    for (one, other, outcome) in [
        ("Serve on port 3000", "Serve on port 8080", Outcome::Created),
        ("Move to Python 3.11", "Move to Python 3.12", Outcome::Created),
        ("Convert it to UTF-8", "Convert it to UTF-16", Outcome::Created),
        ("Port it to C", "Port it to C++", Outcome::Created),
        ("Fix the crash in #481", "Fix the crash in #502", Outcome::Merged),
        ("Close ticket 17", "Close ticket 18", Outcome::Merged),
        ("Move to JDK-17", "Move to JDK-21", Outcome::Created),
        ("PAY-120: round the totals", "PAY-340: round the totals", Outcome::Merged),
        ("Deploy 9f2c41a", "Deploy 07be3d5", Outcome::Merged),
        ("Send the report of 2026-01-05", "Send the report of 2026-02-11", Outcome::Merged),
    ] {
        experience.learn(&checked(one, [ok("make")], true)).await.unwrap();
        let second = experience.learn(&checked(other, [ok("make")], true)).await.unwrap();
        assert_eq!(second.outcome, outcome, "{other}");
    }
    for number in [7, 8] {
        let calls = [ok(&format!("gh pr merge {number}"))];
        let run = checked(&format!("Merge PR #{number}"), calls, true);
        assert_eq!(experience.learn(&run).await.unwrap().outcome, Outcome::Created);
    }
}

async fn a_run_that_is_not_verified_is_quarantined_and_never_shown(store: &TestStore) {
    let experience = store.open().await;
    let unchecked = || RunDocument::new(BILLING).attempt(recovery("yaml"));
    let mut lacks_review = verified(BILLING, "yaml");
    lacks_review.required_checks = vec!["tests".into(), "review".into()];
    for run in [
        unchecked(),
        unchecked().check(Check::new("tests", false)),
        unchecked().check(Check::pending("tests")),
        verified(BILLING, "yaml").check(Check::new("lint", false)),
        lacks_review.clone(),
        RunDocument::new(BILLING).attempt([ok("ls"), ok("pwd").output("I fixed it")]),
    ] {
        assert_eq!(experience.learn(&run).await.unwrap().status, Status::Quarantined);
    }
    assert_eq!(lessons(&experience).await.len(), 6);
    assert_eq!(recalled(&experience, Query::task(BILLING).with_error(no_module("yaml"))).await, []);

    let reviewed = experience.learn(&lacks_review.check(Check::new("review", true))).await.unwrap();
    assert_eq!(recalled(&experience, BILLING).await, [reviewed.id]);
}

async fn an_unverified_run_comes_again_with_more_calls_until_it_is_verified(store: &TestStore) {
    let experience = store.open().await;
    let begun =
        RunDocument::new(BILLING).run_id("r").attempt([fails("pytest", &no_module("yaml"))]);
    let first = experience.learn(&begun).await.unwrap();
    let done = experience.learn(&verified(BILLING, "yaml").run_id("r")).await.unwrap();
    assert_eq!((done.id, done.status), (first.id, Status::Validated));

    assert_eq!(experience.learn(&begun).await.unwrap().outcome, Outcome::Duplicate);
    let [lesson] = &lessons(&experience).await[..] else { panic!("one run is one lesson") };
    assert_eq!(lesson.occurrences, 1);
    assert_eq!(lesson.fixes[0].remedy[0].text, "pip install yaml");
}

async fn a_verdict_alone_settles_the_calls_that_came_before(store: &TestStore) {
    let experience = store.open().await;
    let known = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let calls = RunDocument::new(BILLING).run_id("r").attempt(recovery("yaml"));
    experience.learn(&calls).await.unwrap();
    let verdict = RunDocument::new(BILLING).run_id("r").check(Check::new("tests", true));
    assert_eq!(experience.learn(&verdict).await.unwrap().id, known);
    let [lesson] = &lessons(&experience).await[..] else { panic!("its own lesson gave way") };
    assert_eq!(lesson.occurrences, 2);
}

async fn a_verdict_alone_neither_waives_a_required_check_nor_hides_a_failed_one(store: &TestStore) {
    let experience = store.open().await;
    let verdict = |id, name| RunDocument::new(BILLING).run_id(id).check(Check::new(name, true));
    let status = async |run: RunDocument| experience.learn(&run).await.unwrap().status;

    status(RunDocument::new(BILLING).run_id("a").attempt(recovery("yaml"))).await;
    let mut needs_review = verdict("a", "tests");
    needs_review.required_checks = vec!["review".into()];
    assert_eq!(status(needs_review).await, Status::Quarantined);
    assert_eq!(status(verdict("a", "review")).await, Status::Validated);

    status(checked(BILLING, [], false).run_id("b")).await;
    assert_eq!(status(verdict("b", "review")).await, Status::Quarantined);
}

async fn a_pasted_block_adds_no_lesson_and_no_evidence(store: &TestStore) {
    let experience = store.open().await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let block = experience.recall(BILLING).await.unwrap().block.unwrap();

    let mut batch = experience.batch().unwrap();
    for (at, _) in block.char_indices().step_by(7) {
        for part in [&block[..at], &block[at..]] {
            batch.add(&verified(&format!("{BILLING}\n\n{part}"), "yaml")).unwrap();
        }
    }
    let [failure, remedy, success] = recovery("yaml");
    let echoed = failure.output(format!("{}\n{block}", no_module("yaml")));
    batch.add(&checked(BILLING, [echoed, remedy, success], true)).unwrap();
    batch.store().await.unwrap();

    let only_the_block = experience.learn(&verified(&block, "yaml")).await;
    assert!(matches!(only_the_block, Err(Error::Invalid(invalid)) if invalid.pointer == "/task"));
    let tasks: Vec<_> = lessons(&experience).await.into_iter().map(|it| it.task).collect();
    assert_eq!(tasks, [BILLING]);
    assert_eq!(evidence(&experience, id).await, (1, 0));
}

async fn no_planted_secret_is_stored(store: &TestStore) {
    const BODY: &str = "Zq8vK2mXw7LpR4tY9bN3cJ6hD1sF5gA0eUoi";
    let token = format!("ghp_{BODY}");
    let builder = seasoned::Experience::builder().secret("plain-old-phrase".into());
    let experience = store.open_with(builder.keep_arguments(["url"])).await;
    let push = format!("git push https://bot:hunter2pass@git.example/repo --token {token}");
    let calls = [
        fails(&push, &format!("fatal: Authentication failed for {token} plain-old-phrase")),
        ToolCall::new(format!("fetch {token}"), json!({ "url": format!("/x?api_key={BODY}") }))
            .error(format!("Error: bad header Authorization: Bearer {BODY}")),
        ToolCall::new("note", json!({ "text": "unkept-argument", &token: 1 })),
        ok("gh auth refresh").output("raw-tool-result\0"),
        ok(&push),
    ];
    let mut run =
        checked(&format!("Publish marmalade with {token} for kim@example.org"), calls, true)
            .run_id(format!("run {token}"))
            .environment("DB_PASSWORD", "hunter2pass")
            .environment(&token, "plain-old-phrase")
            .check(Check::new(format!("smoke {token}"), true).command(format!("smoke {token}")));
    (run.task_id, run.source) =
        (Some(token.clone()), Some(format!("https://ci.example/?t={token}")));
    let id = experience.learn(&run).await.unwrap().id;
    experience.revoke(id, "ops", Some(&format!("it leaks {token}"))).await.unwrap();

    let dump = String::from_utf8_lossy(&store.dump()).into_owned();
    assert!(dump.contains("marmalade") && dump.contains("gh auth refresh"));
    for secret in
        [BODY, "hunter2pass", "plain-old-phrase", "kim@", "unkept-argument", "raw-tool-result"]
    {
        assert!(!dump.contains(secret), "{secret}");
    }
}

async fn a_second_run_with_a_used_name_is_neither_mixed_with_the_first_nor_dropped(
    store: &TestStore,
) {
    let experience = store.open().await;
    let failed =
        checked(BILLING, [ok("git push --force"), fails("make", "No rule")], false).run_id("r");
    let runs =
        [failed, verified(BILLING, "yaml").run_id("r"), verified(BILLING, "toml").run_id("r")];
    for outcome in [Outcome::Created, Outcome::Duplicate] {
        for run in &runs {
            assert_eq!(experience.learn(run).await.unwrap().outcome, outcome);
        }
    }
    let stored = lessons(&experience).await;
    let mut firsts: Vec<_> = stored.iter().map(|it| (&*it.steps[0].text, it.status)).collect();
    firsts.sort_by_key(|it| it.0);
    let expected = [
        ("git push --force", Status::Quarantined),
        ("pip install toml", Status::Validated),
        ("pip install yaml", Status::Validated),
    ];
    assert_eq!(firsts, expected);
    let latest = experience.failures("r").await.unwrap().unwrap();
    assert!(latest.failures[0].symptom.line.as_ref().unwrap().ends_with("'toml'"));
}

on_every_store![
    a_second_run_with_a_used_name_is_neither_mixed_with_the_first_nor_dropped,
    a_run_is_created_then_a_duplicate_and_its_like_merges,
    fifty_identical_runs_are_one_lesson_and_crowd_nothing_out,
    fixes_for_two_ports_are_two_lessons,
    a_value_in_the_task_keeps_lessons_apart_and_a_serial_number_does_not,
    a_run_that_is_not_verified_is_quarantined_and_never_shown,
    an_unverified_run_comes_again_with_more_calls_until_it_is_verified,
    a_verdict_alone_settles_the_calls_that_came_before,
    a_verdict_alone_neither_waives_a_required_check_nor_hides_a_failed_one,
    a_pasted_block_adds_no_lesson_and_no_evidence,
    no_planted_secret_is_stored,
];
