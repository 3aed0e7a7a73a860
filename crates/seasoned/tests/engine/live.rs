//! Runs that report their calls as they happen.

use std::{
    future::pending,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures::future::join_all;
use seasoned::{
    Conversation, Error, Experience, Identity, Refusal, Timestamp, ToolCall, classify,
    lesson::{Basis, FixKind, Status, Strength},
    verify::{self, Verifier},
};
use seasoned_testkit::{Kind, TestStore, runs::*};
use serde_json::json;
use tokio::sync::Notify;

use crate::{
    look::{evidence, lessons, recalled},
    scene::{Reports, Scene, reporting},
};

fn shell() -> impl Verifier {
    verify::tool("shell")
}

#[tokio::test]
async fn a_second_run_is_shown_the_first_ones_fix_and_supports_it() {
    let scene = Scene::new().await;
    let id = scene.run(shell()).await.learned.unwrap().id;
    let elsewhere = scene.store.open().await;
    assert_eq!(elsewhere.lesson(id).await.unwrap().basis, Basis::Checked);

    let second = elsewhere.verified_by(shell()).begin("Test the billing service").await;
    assert!(second.block().unwrap().contains("→ `pip install yaml`"));
    reporting(second, [ok("pip install yaml"), ok("pytest")]).await.finish().await;
    assert_eq!(evidence(&elsewhere, id).await, (2, 0));
    assert_eq!(scene.reports.stages(), []);
}

#[tokio::test]
async fn a_hint_comes_once_and_counts_as_a_delivery() {
    let scene = Scene::new().await;
    let id = scene.run(shell()).await.learned.unwrap().id;
    let run = scene.experience.verified_by(shell()).begin("Draw the sales chart").await;
    let draws = |module| fails("python chart.py", &no_module(module));
    assert!(run.block().is_some_and(|it| !it.contains("Task: ")));
    assert_eq!(run.report(ok("ls").output(no_module("yaml"))).await, None, "it did not fail");
    assert!(run.report(draws("yaml")).await.unwrap().contains("`pip install yaml`"));
    assert_eq!(run.report(draws("yaml")).await, None);
    assert_eq!(run.report(draws("numpy")).await, None);

    reporting(run, [ok("pip install yaml"), ok("python chart.py")]).await.finish().await;
    assert_eq!(evidence(&scene.experience, id).await, (2, 0));
}

#[tokio::test]
async fn a_fix_that_was_in_the_block_is_not_hinted_again() {
    let scene = Scene::new().await;
    scene.run(shell()).await;
    let run = scene.begin(shell()).await;
    assert!(run.block().is_some());
    assert_eq!(run.report(fails("pytest", &no_module("yaml"))).await, None);
}

#[tokio::test]
async fn a_conversation_is_shown_a_lesson_once_and_each_run_still_counts() {
    let scene = Scene::new().await;
    let id = scene.run(shell()).await.learned.unwrap().id;
    let (learner, chat) = (scene.experience.verified_by(shell()), Conversation::default());
    for is_first in [true, false] {
        let run = learner.begin(BILLING).within(&chat).await;
        assert_eq!(run.block().is_some(), is_first);
        reporting(run, [ok("pip install yaml"), ok("pytest")]).await.finish().await;
    }
    assert_eq!(evidence(&scene.experience, id).await, (3, 0));
    assert!(learner.begin(BILLING).await.block().is_some());
}

#[tokio::test(flavor = "multi_thread")]
async fn parallel_reports_are_all_kept_and_share_one_hint() {
    let scene = Scene::new().await;
    scene.run(shell()).await;
    let run = scene.experience.verified_by(shell()).begin("Draw the sales chart").await;
    let report = |call| {
        let run = run.clone();
        tokio::spawn(async move { run.report(call).await })
    };
    let same = (0..8).map(|_| fails("python chart.py", &no_module("yaml")));
    let distinct = (0..8).map(|n| fails(&format!("plot{n}"), &no_module(&format!("lib{n}"))));
    let hints = join_all(same.chain(distinct).map(report)).await;
    assert_eq!(hints.into_iter().filter_map(Result::unwrap).count(), 1);

    let id = run.finish().await.learned.unwrap().id;
    assert_eq!(scene.experience.lesson(id).await.unwrap().fixes.len(), 9);
}

#[tokio::test]
async fn a_call_that_overlapped_a_failure_is_not_its_remedy() {
    let scene = Scene::new().await;
    let at = |second| Timestamp::from_second(second).unwrap();
    let calls = [
        fails("pytest", &no_module("yaml")).timed(at(0), Duration::from_secs(5)),
        ok("pytest").timed(at(1), Duration::from_secs(5)),
    ];
    let finished = reporting(scene.begin(shell()).await, calls).await.finish().await;
    let lesson = scene.experience.lesson(finished.learned.unwrap().id).await.unwrap();
    assert!(lesson.fixes.iter().all(|fix| fix.kind == FixKind::Pitfall), "{:?}", lesson.fixes);
}

#[tokio::test]
async fn classifiers_tell_a_failure_from_a_tools_text() {
    let says_sorry = |call: &ToolCall| call.output.as_ref()?.starts_with("Sorry").then_some(true);
    let builder =
        Experience::builder().classifier(says_sorry).classifier(classify::json_field("rc"));
    let scene = Scene::with(builder).await;
    for (output, passes) in [
        (r#"{"exit_code": 3}"#, false),
        (r#"{"rc": 2}"#, false),
        ("exit=3", false),
        ("Exit code 3\nno luck", false),
        ("Sorry, no.\nexit=0", false),
        ("exit=0", true),
        ("all done", true),
    ] {
        let run = reporting(scene.begin(shell()).await, [ToolCall::shell("make").output(output)]);
        assert_eq!(run.await.finish().await.verified(), passes, "{output}");
    }
}

#[tokio::test]
async fn a_fix_on_the_twelfth_attempt_is_kept() {
    let scene = Scene::new().await;
    let run = scene.begin(shell()).await;
    for _ in 0..11 {
        run.report(fails("pytest", &no_module("yaml"))).await;
        assert!(!run.check().await);
    }
    let run = reporting(run, [ok("pip install yaml"), ok("pytest")]).await;
    assert!(run.check().await);
    assert_eq!(lessons(&scene.experience).await, [], "a check does not end the run");

    let lesson = scene.experience.lesson(run.finish().await.learned.unwrap().id).await.unwrap();
    assert_eq!((lesson.status, lesson.strength), (Status::Validated, Strength::RedToGreen));
}

#[tokio::test]
async fn a_run_is_stored_once_whichever_clone_finishes_it() {
    let scene = Scene::new().await;
    let run = reporting(scene.begin(shell()).await, recovery("yaml")).await;
    let (late, dropped) = (run.clone(), run.clone());
    drop(dropped);
    assert!(run.finish().await.learned.is_some());
    assert_eq!(late.report(fails("pytest", &no_module("yaml"))).await, None);
    assert!(late.finish().await.learned.is_none());

    scene.experience.flush().await.unwrap();
    let [lesson] = &lessons(&scene.experience).await[..] else { panic!("one run is one lesson") };
    assert_eq!((lesson.status, lesson.occurrences), (Status::Validated, 1));
}

#[tokio::test]
async fn runs_that_are_dropped_abandoned_or_cancelled_are_quarantined() {
    let scene = Scene::new().await;
    let recovered = async || reporting(scene.begin(shell()).await, recovery("yaml")).await;
    drop(recovered().await);
    recovered().await.abandon().await;
    let run = recovered().await;
    std::thread::spawn(move || drop(run)).join().unwrap();
    let run = recovered().await;
    let agent = tokio::spawn(async move { (pending::<()>().await, run) });
    agent.abort();
    assert!(agent.await.unwrap_err().is_cancelled());

    scene.experience.flush().await.unwrap();
    let statuses: Vec<_> = lessons(&scene.experience).await.iter().map(|it| it.status).collect();
    assert_eq!(statuses, [Status::Quarantined; 4]);
}

#[tokio::test]
async fn a_run_cancelled_during_verification_is_quarantined_and_a_review_does_not_clear_it() {
    let (scene, started) = (Scene::new().await, Arc::new(Notify::new()));
    let signal = Arc::clone(&started);
    let endless = verify::from_fn("tests", move |_| {
        signal.notify_one();
        pending::<bool>()
    });
    let run = scene.begin(verify::all(endless, verify::sign_off("review"))).await;
    let run_id = run.id().to_owned();
    tokio::select! {
        _ = reporting(run, recovery("yaml")).await.finish() => panic!("it never ends"),
        () = started.notified() => {}
    }
    scene.experience.flush().await.unwrap();
    let reviewed = scene.experience.sign_off(&run_id, "review", true, "reviewer").await;
    assert!(matches!(reviewed, Err(Error::Refused(Refusal::NoSuchCheck { .. }))));
    assert_eq!(lessons(&scene.experience).await[0].status, Status::Quarantined);
}

#[test]
fn a_run_dropped_as_its_runtime_ends_is_stored_by_a_later_flush() {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let scene = runtime().block_on(async {
        let scene = Scene::new().await;
        drop(reporting(scene.begin(shell()).await, recovery("yaml")).await);
        scene
    });
    runtime().block_on(async {
        scene.experience.flush().await.unwrap();
        assert_eq!(lessons(&scene.experience).await.len(), 1);
    });
}

#[tokio::test]
async fn the_resolver_decides_whose_run_it_is_and_no_identity_means_no_memory() {
    let (store, reports) = (TestStore::new(Kind::Sqlite).await, Reports::default());
    let local = Experience::open(&store.app).await.unwrap();
    local.learn(&verified(BILLING, "yaml")).await.unwrap();
    let present = Arc::new(Mutex::new(None));
    let asked = Arc::clone(&present);
    let builder = Experience::builder().resolver(move || asked.lock().unwrap().clone());
    let patient = builder.recall_deadline(Duration::MAX).store_deadline(Duration::MAX);
    let experience = reports.watch(patient).open(&store.app).await.unwrap();
    let learner = experience.verified_by(shell());

    let run = learner.begin(BILLING).await;
    assert_eq!(run.block(), None);
    assert_eq!(run.report(fails("pytest quince", &no_module("yaml"))).await, None);
    assert!(!run.check().await);
    run.report(ok("pytest quince")).await;
    assert!(run.check().await, "the agent's own loop still learns that it is done");
    assert!(run.finish().await.learned.is_none());
    experience.flush().await.unwrap();
    assert!(matches!(experience.recall(BILLING).await, Err(Error::NoIdentity)));
    assert!(!store.holds("quince") && reports.stages().is_empty());

    *present.lock().unwrap() = Some(Identity::new("acme", "billing"));
    let run = reporting(learner.begin(BILLING).await, recovery("toml")).await;
    *present.lock().unwrap() = Some(Identity::new("globex", "billing"));
    let id = run.finish().await.learned.unwrap().id;
    assert_eq!(recalled(&experience, BILLING).await, []);
    assert_eq!(recalled(&store.open().await, BILLING).await, [id]);
}

#[tokio::test]
async fn neither_the_answer_nor_a_tools_result_is_stored() {
    let scene = Scene::new().await;
    let run = scene.begin(verify::tool("lookup")).await;
    run.report(ToolCall::new("lookup", json!({ "name": "quince" })).output("quince")).await;
    run.answer("It is quince");
    assert!(run.finish().await.verified());
    assert!(scene.store.holds("lookup") && !scene.store.holds("quince"));
}
