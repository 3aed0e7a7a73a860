//! Which runs are held out, and what they are then given.

use seasoned::{Conversation, Experience, Query, verify};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::evidence;

async fn holding_out(store: &TestStore, share: f64) -> Experience {
    let experience = store.open_with(Experience::builder().holdout(share)).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    experience
}

async fn an_arm_follows_from_the_run_id_in_any_process(store: &TestStore) {
    let (one, other) = (holding_out(store, 0.25).await, holding_out(store, 0.25).await);
    let mut withheld = 0;
    for run_id in (0..100).map(|n| format!("run {n}")) {
        let block = one.recall(Query::task(BILLING).run_id(&run_id)).await.unwrap();
        let hint = other.recall(Query::error(no_module("yaml")).run_id(&run_id)).await.unwrap();
        assert_eq!(block.withheld, hint.withheld);
        for recall in [&block, &hint] {
            assert!(recall.delivery.is_some());
            assert_eq!([recall.block.is_none(), recall.lessons.is_empty()], [recall.withheld; 2]);
        }
        withheld += usize::from(block.withheld);
    }
    assert!((12..=38).contains(&withheld), "{withheld} of 100");
}

async fn no_match_and_a_hint_for_an_unnamed_run_are_never_withheld(store: &TestStore) {
    let experience = holding_out(store, 1.0).await;
    let nothing = experience.recall(Query::task("Water my ferns").briefing(false)).await.unwrap();
    assert_eq!((nothing.withheld, nothing.delivery), (false, None));
    assert!(experience.recall(Query::error(no_module("yaml"))).await.unwrap().block.is_some());
    assert!(experience.recall(BILLING).await.unwrap().withheld);
}

async fn a_withheld_run_gets_no_hint_and_gives_no_feedback(store: &TestStore) {
    let experience = holding_out(store, 1.0).await;
    let hint = experience.recall(Query::error(no_module("yaml"))).await.unwrap();
    let run = experience.verified_by(verify::tool("shell")).begin(BILLING).await;
    assert_eq!(run.block(), None);
    for call in recovery("yaml") {
        assert_eq!(run.report(call).await, None);
    }
    assert!(run.finish().await.verified());

    let withheld = experience.recall(BILLING).await.unwrap().delivery.unwrap();
    let run = verified(BILLING, "yaml").delivery(withheld).delivery(hint.delivery.unwrap());
    experience.learn(&run).await.unwrap();
    assert_eq!(evidence(&experience, hint.lessons[0].lesson.id).await, (1, 0));
}

async fn a_conversation_that_has_memory_is_no_longer_held_out(store: &TestStore) {
    let chat = Conversation::default();
    let never = holding_out(store, 1.0).await.verified_by(verify::tool("shell"));
    let always = holding_out(store, 0.0).await.verified_by(verify::tool("shell"));
    let sphinx = checked("Build the manual", [ok("./manual.sh --pdf")], true);
    always.experience().learn(&sphinx).await.unwrap();
    let runs = [(&never, BILLING, false), (&always, BILLING, true), (&never, &sphinx.task, true)];
    for (learner, task, is_shown) in runs {
        let run = learner.begin(task).within(&chat).await;
        assert_eq!(run.block().is_some(), is_shown);
        run.abandon().await;
    }
}

async fn a_signature_after_a_token_is_ignored(store: &TestStore) {
    let experience = holding_out(store, 0.0).await;
    let recall = experience.recall(BILLING).await.unwrap();
    let signed = format!("{}~c2ln.bmVk", recall.delivery.unwrap());
    experience.learn(&verified(BILLING, "yaml").delivery(signed)).await.unwrap();
    assert_eq!(evidence(&experience, recall.lessons[0].lesson.id).await, (2, 0));
}

on_every_store![
    an_arm_follows_from_the_run_id_in_any_process,
    no_match_and_a_hint_for_an_unnamed_run_are_never_withheld,
    a_withheld_run_gets_no_hint_and_gives_no_feedback,
    a_conversation_that_has_memory_is_no_longer_held_out,
    a_signature_after_a_token_is_ignored,
];
