//! What people do with lessons, and the record of it.

use std::collections::BTreeSet;

use seasoned::{
    Check, Error, Filter, Identity, Outcome, Refusal, RunDocument,
    lesson::{Basis, Change, Status},
    verify,
};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::{lessons, recalled, records, token};

async fn a_draft_is_shown_once_a_person_approves_it(store: &TestStore) {
    let experience = store.open().await;
    let mut batch = experience.batch().unwrap().for_review(true);
    batch.add(&RunDocument::new(BILLING).attempt(recovery("yaml"))).unwrap();
    batch.add(&checked(BILLING, recovery("toml"), false)).unwrap();
    let [draft, failed] = batch.store().await.unwrap()[..] else { panic!("two were added") };
    assert_eq!((draft.status, failed.status), (Status::Draft, Status::Quarantined));
    assert_eq!(recalled(&experience, BILLING).await, []);

    let refused = experience.approve(failed.id, "reviewer").await;
    assert!(matches!(refused, Err(Error::Refused(Refusal::NotADraft(Status::Quarantined)))));
    experience.approve(draft.id.short(), "reviewer").await.unwrap();
    assert_eq!(experience.lesson(draft.id).await.unwrap().basis, Basis::Approved);
    let block = records(&experience, BILLING).await;
    assert!(block.contains("Approved by a person") && !block.contains("Verified by"), "{block}");
}

async fn a_sign_off_arrives_through_another_experience(store: &TestStore) {
    let agent = store.open().await;
    let verifier = verify::all(verify::tool("shell"), verify::sign_off("review"));
    let run = agent.verified_by(verifier).begin(BILLING).run_id("pr-7").await;
    for call in recovery("yaml") {
        run.report(call).await;
    }
    let waiting = run.finish().await.learned.unwrap();
    assert_eq!(waiting.status, Status::Quarantined);

    let ci = store.open().await;
    let sign = async |run_id, check, passed| ci.sign_off(run_id, check, passed, "reviewer").await;
    assert!(matches!(sign("pr-8", "review", true).await, Err(Error::Refused(Refusal::NoSuchRun))));
    let misspelled = sign("pr-7", "reveiw", true).await;
    assert!(matches!(misspelled, Err(Error::Refused(Refusal::NoSuchCheck { .. }))));
    assert_eq!(sign("pr-7", "review", false).await.unwrap().status, Status::Quarantined);
    assert_eq!(recalled(&agent, BILLING).await, []);

    assert_eq!(sign("pr-7", "review", true).await.unwrap().status, Status::Validated);
    assert_eq!(recalled(&agent, BILLING).await, [waiting.id]);
    assert_eq!(sign("pr-7", "review", true).await.unwrap().outcome, Outcome::Duplicate);
    let taken_back = sign("pr-7", "review", false).await;
    assert!(matches!(taken_back, Err(Error::Refused(Refusal::AlreadyVerified(_)))));
}

async fn a_sign_off_settles_every_check_of_that_name(store: &TestStore) {
    let experience = store.open().await;
    let run = verified(BILLING, "yaml").run_id("r").check(Check::pending("tests"));
    assert_eq!(experience.learn(&run).await.unwrap().status, Status::Quarantined);
    let signed = experience.sign_off("r", "tests", true, "ci").await.unwrap();
    assert_eq!(signed.status, Status::Validated);
}

async fn revocation_sticks_even_after_the_lesson_is_deleted(store: &TestStore) {
    let experience = store.open().await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    experience.revoke(id, "ops", None).await.unwrap();
    let again = experience.learn(&verified(BILLING, "yaml").run_id("a")).await.unwrap();
    assert_eq!((again.id, again.status), (id, Status::Revoked));

    experience.delete(id, "ops").await.unwrap();
    for run in [verified(BILLING, "yaml"), verified(BILLING, "yaml").run_id("b")] {
        assert_eq!(experience.learn(&run).await.unwrap().status, Status::Revoked);
    }
    assert_eq!(recalled(&experience, BILLING).await, []);
}

async fn a_run_revoked_before_its_verdict_stays_revoked(store: &TestStore) {
    let experience = store.open().await;
    let begun =
        RunDocument::new(BILLING).run_id("r").attempt([fails("pytest", &no_module("yaml"))]);
    let id = experience.learn(&begun).await.unwrap().id;
    experience.revoke(id, "ops", None).await.unwrap();

    let finished = verified(BILLING, "yaml").run_id("r");
    assert_eq!(experience.learn(&finished).await.unwrap().status, Status::Revoked);
    experience.delete(id, "ops").await.unwrap();
    assert_eq!(experience.learn(&finished).await.unwrap().status, Status::Revoked);
}

async fn every_change_is_an_event_with_its_actor(store: &TestStore) {
    let experience = store.open().await;
    let run = verified(BILLING, "yaml").run_id("ci-1").check(Check::pending("review"));
    let id = experience.learn(&run).await.unwrap().id;
    experience.sign_off("ci-1", "review", true, "reviewer").await.unwrap();
    let next = verified(BILLING, "yaml").run_id("ci-2").delivery(token(&experience, BILLING).await);
    experience.learn(&next).await.unwrap();
    experience.revoke(id, "ops", Some("use the lock file")).await.unwrap();

    let events = experience.history(id).await.unwrap().events;
    let log: Vec<_> = (events.iter())
        .map(|it| {
            let actor = it.actor.as_deref().unwrap().split(':').next().unwrap();
            (it.change, it.status.unwrap(), it.confidence.unwrap(), actor)
        })
        .collect();
    assert_eq!(
        log,
        [
            (Change::Created, Status::Quarantined, 0.5, "run"),
            (Change::SignedOff, Status::Validated, 2.0 / 3.0, "reviewer"),
            (Change::Supported, Status::Validated, 0.75, "run"),
            (Change::Merged, Status::Validated, 0.75, "run"),
            (Change::Revoked, Status::Revoked, 0.75, "ops"),
        ]
    );
    let notes: Vec<_> = events.iter().map(|it| it.note.as_deref().unwrap()).collect();
    let signed = format!("review passed for {}", events[0].actor.as_deref().unwrap());
    assert_eq!(notes, ["ci-1", &signed, "ci-2", "ci-2", "use the lock file"]);
}

async fn paging_covers_every_lesson_and_every_event(store: &TestStore) {
    let experience = store.open().await;
    // A batch gives all of its lessons one time, which a cursor must not stumble over.
    for first in [0, 125] {
        let mut batch = experience.batch().unwrap();
        for n in first..first + 125 {
            batch.add(&checked(&format!("Build part{n}"), [ok("make")], n % 5 > 0)).unwrap();
        }
        batch.store().await.unwrap();
    }
    for (filter, count) in
        [(Filter::default(), 250), (Filter::default().status(Status::Quarantined), 50)]
    {
        let (mut page, mut ids) = (filter.limit(17), Vec::new());
        while let found @ [.., last] = &experience.lessons(page).await.unwrap()[..] {
            ids.extend(found.iter().map(|lesson| lesson.id));
            page = page.after(last);
        }
        assert_eq!((ids.len(), BTreeSet::from_iter(&ids).len()), (count, count));
    }

    let (admin, mut after, mut logged) = (experience.admin("ops"), 0, BTreeSet::new());
    while let found @ [.., (last, _)] = &admin.audit("acme", after, 17).await.unwrap()[..] {
        logged.extend(found.iter().filter_map(|(_, event)| event.lesson));
        after = *last;
    }
    assert_eq!(logged, lessons(&experience).await.iter().map(|lesson| lesson.id).collect());
}

async fn another_user_cannot_swap_the_calls_of_a_run_that_waits(store: &TestStore) {
    let experience = store.open().await;
    for (user, command) in [("u-1", "make deploy"), ("u-2", "rm -rf data")] {
        let run = RunDocument::new("Deploy").run_id("pr-7").attempt([ok(command)]);
        let caller = experience.acting_as(Identity::new("acme", "billing").user(user));
        caller.learn(&run.check(Check::pending("ci"))).await.unwrap();
    }
    let id = experience.sign_off("pr-7", "ci", true, "ci").await.unwrap().id;
    assert_eq!(experience.lesson(id).await.unwrap().steps[0].text, "make deploy");
}

async fn feedback_waits_for_a_verdict_that_comes_with_the_run(store: &TestStore) {
    let experience = store.open().await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let run = RunDocument::new("Ship").run_id("pr-7").attempt([ok("make ship")]);
    let run = run.delivery(token(&experience, BILLING).await);
    experience.learn(&run.clone().check(Check::pending("ci"))).await.unwrap();
    experience.feedback("pr-7", id, true, "ci").await.unwrap();
    experience.learn(&run.check(Check::new("ci", true))).await.unwrap();
    assert_eq!(experience.lesson(id).await.unwrap().evidence.supports, 2);
}

async fn a_user_can_give_no_verdict_on_another_users_run(store: &TestStore) {
    let experience = store.open().await;
    let user = |name| experience.acting_as(Identity::new("acme", "billing").user(name));
    let shown = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let waits = |run_id| RunDocument::new("Ship").run_id(run_id).check(Check::pending("ci"));
    let run = waits("ann's").delivery(token(&experience, BILLING).await);
    let id = user("ann").learn(&run).await.unwrap().id;

    let signed = user("bob").sign_off("ann's", "ci", true, "bob").await;
    assert!(matches!(signed, Err(Error::Refused(Refusal::NoSuchRun))));
    let told = user("bob").feedback("ann's", shown, false, "bob").await;
    assert!(matches!(told, Err(Error::Refused(Refusal::NoSuchRun))));
    let verdict = RunDocument::new("Ship").run_id("ann's").check(Check::new("ci", true));
    assert_eq!(user("bob").learn(&verdict).await.unwrap().outcome, Outcome::Duplicate);
    assert_eq!(experience.lesson(id).await.unwrap().status, Status::Quarantined);

    experience.learn(&waits("no one's")).await.unwrap();
    for (name, run_id) in [("ann", "ann's"), ("bob", "no one's")] {
        let signed = user(name).sign_off(run_id, "ci", true, name).await.unwrap();
        assert_eq!(signed.status, Status::Validated);
    }
}

on_every_store![
    a_user_can_give_no_verdict_on_another_users_run,
    another_user_cannot_swap_the_calls_of_a_run_that_waits,
    feedback_waits_for_a_verdict_that_comes_with_the_run,
    a_draft_is_shown_once_a_person_approves_it,
    a_sign_off_arrives_through_another_experience,
    a_sign_off_settles_every_check_of_that_name,
    revocation_sticks_even_after_the_lesson_is_deleted,
    a_run_revoked_before_its_verdict_stays_revoked,
    every_change_is_an_event_with_its_actor,
    paging_covers_every_lesson_and_every_event,
];
