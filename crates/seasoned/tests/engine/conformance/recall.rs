//! Which lessons are shown, in what order, and why.

use seasoned::{BlockOptions, LeftOut, Query, lesson::Strength};
use seasoned_testkit::{TestStore, runs::*};

use crate::look::recalled;

async fn a_reworded_task_gets_the_lesson_and_an_unrelated_one_does_not(store: &TestStore) {
    let experience = store.open().await;
    assert_eq!(recalled(&experience, BILLING).await, []);
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();

    let block = experience.recall("Test the billing service").await.unwrap().block.unwrap();
    assert!(block.contains("No module named 'yaml'\" → `pip install yaml`"), "{block}");
    for unrelated in ["Translate the brochure into French", "historical reference record", ""] {
        assert_eq!(recalled(&experience, unrelated).await, [], "{unrelated}");
        let recall = experience.recall(Query::task(unrelated).briefing(false)).await.unwrap();
        assert_eq!((recall.block, recall.delivery), (None, None), "{unrelated}");
    }
}

async fn an_error_gets_its_fix_from_an_unrelated_task(store: &TestStore) {
    let experience = store.open().await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let meets = |module| Query::task("Draw the sales chart").with_error(no_module(module));
    assert_eq!(recalled(&experience, meets("yaml")).await, [id]);
    assert_eq!(recalled(&experience, meets("numpy")).await, [], "it is another symptom");
}

async fn a_remedy_is_found_among_many_runs_that_never_overcame_the_error(store: &TestStore) {
    let experience = store.open().await;
    let mut batch = experience.batch().unwrap();
    for n in 0..600 {
        let stuck = [fails("pytest", &no_module("yaml")), ok("make docs")];
        batch.add(&checked(&format!("Polish widget w{n}"), stuck, true)).unwrap();
    }
    batch.add(&verified(BILLING, "yaml")).unwrap();
    let id = batch.store().await.unwrap()[600].id;
    assert_eq!(recalled(&experience, Query::error(no_module("yaml"))).await, [id]);
}

async fn a_fix_for_one_port_is_not_offered_for_another_that_the_error_does_not_name(
    store: &TestStore,
) {
    let experience = store.open().await;
    let in_use = "OSError: [Errno 98] Address already in use";
    let serve = |port: u16| format!("python -m http.server {port}");
    let calls = [fails(&serve(5253), in_use), ok("fuser -k 5253/tcp"), ok(&serve(5253))];
    experience.learn(&checked("Preview the site", calls, true)).await.unwrap();
    for (port, is_offered) in [(5253, true), (5304, false)] {
        let query = Query::task(format!("Serve files on port {port}.")).with_error(in_use);
        assert_eq!(experience.recall(query).await.unwrap().block.is_some(), is_offered);
        let run =
            experience.verified_by(seasoned::verify::tool("shell")).begin("Serve files").await;
        assert_eq!(run.report(fails(&serve(port), in_use)).await.is_some(), is_offered);
        run.abandon().await;
    }
}

async fn a_lesson_from_another_system_is_not_shown(store: &TestStore) {
    let experience = store.open().await;
    let on = |os| Query::task(BILLING).with_error(no_module("yaml")).environment("os", os);
    let debian = verified(BILLING, "yaml").environment("OS", "Debian 12");
    let id = experience.learn(&debian).await.unwrap().id;
    assert_eq!(recalled(&experience, on("linux")).await, [id]);
    for other in ["windows", "macos", "freebsd"] {
        assert_eq!(recalled(&experience, on(other)).await, [], "{other}");
    }

    experience.learn(&verified(BILLING, "yaml").environment("os", "windows")).await.unwrap();
    assert_eq!(recalled(&experience, on("windows")).await, [id], "the fix has now worked there");
}

async fn other_steps_on_another_system_do_not_vouch_for_the_first(store: &TestStore) {
    let experience = store.open().await;
    for (os, command) in [("linux", "apt-get install jq"), ("windows", "choco install jq")] {
        let run = checked("Install jq", [ok(command)], true).environment("os", os);
        experience.learn(&run).await.unwrap();
    }
    let on = async |os| {
        let recall = experience.recall(Query::task("Install jq").environment("os", os)).await;
        recall.unwrap().block.unwrap_or_default()
    };
    assert!(on("linux").await.contains("apt-get"));
    assert!(!on("windows").await.contains("apt-get"));
}

async fn red_to_green_ranks_first_and_looking_around_last(store: &TestStore) {
    let experience = store.open().await;
    let denied = fails("./seed.sh", "bash: ./seed.sh: Permission denied");
    for run in [
        checked(BILLING, [ok("ls"), ok("cat README.md")], true),
        checked(BILLING, [denied, ok("chmod +x seed.sh"), ok("./seed.sh")], true),
        verified(BILLING, "yaml"),
    ] {
        experience.learn(&run).await.unwrap();
    }
    let recall = experience.recall(BILLING).await.unwrap();
    let order: Vec<_> = recall.lessons.iter().map(|it| it.why.strength).collect();
    assert_eq!(order, [Strength::RedToGreen, Strength::Fixed, Strength::Looked]);
}

async fn explain_tells_why_a_lesson_is_or_is_not_shown(store: &TestStore) {
    let experience = store.open().await;
    let good = verified(BILLING, "yaml").environment("os", "linux");
    let good = experience.learn(&good).await.unwrap().id;
    let failed = experience.learn(&checked(BILLING, recovery("toml"), false)).await.unwrap().id;
    let query = || Query::task(BILLING).environment("os", "linux");

    let shown = experience.explain(good.short(), query()).await.unwrap();
    assert_eq!((shown.left_out, shown.recalled.why.confidence), (None, 2.0 / 3.0));
    assert_eq!(shown.recalled.score, experience.recall(query()).await.unwrap().lessons[0].score);
    for (id, query, reason) in [
        (failed, query(), LeftOut::Status),
        (good, Query::task("Translate the brochure"), LeftOut::Unrelated),
        (good, query().environment("os", "windows"), LeftOut::OtherSystem),
        (good, query().block(BlockOptions::default().max_bytes(300)), LeftOut::OverBudget),
    ] {
        assert_eq!(experience.explain(id, query).await.unwrap().left_out, Some(reason));
    }
}

on_every_store![
    a_reworded_task_gets_the_lesson_and_an_unrelated_one_does_not,
    an_error_gets_its_fix_from_an_unrelated_task,
    a_remedy_is_found_among_many_runs_that_never_overcame_the_error,
    a_fix_for_one_port_is_not_offered_for_another_that_the_error_does_not_name,
    a_lesson_from_another_system_is_not_shown,
    other_steps_on_another_system_do_not_vouch_for_the_first,
    red_to_green_ranks_first_and_looking_around_last,
    explain_tells_why_a_lesson_is_or_is_not_shown,
];
