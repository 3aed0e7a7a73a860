//! The verifiers, alone and combined.

use std::time::Duration;

use seasoned::{
    BoxError, Check, Stage, ToolCall, async_trait,
    lesson::Status,
    verify::{self, Evidence, Verifier},
};
use seasoned_testkit::runs::*;
use serde_json::json;

use crate::scene::{Scene, reporting, results};

fn says(name: &str, passed: bool) -> impl Verifier + use<> {
    verify::from_fn(name.to_owned(), move |_| async move { passed })
}

fn errors(name: &str) -> impl Verifier + use<> {
    verify::from_fn(name.to_owned(), |_| async { Err::<bool, _>("the grader is down") })
}

/// Why `verifier` gave no verdict, which must have left the run quarantined.
async fn no_verdict(scene: &Scene, verifier: impl Verifier + 'static) -> String {
    let reported = scene.reports.stages().len();
    let finished = scene.run(verifier).await;
    assert!(matches!(results(&finished)[..], [(_, None)]), "{finished:?}");
    assert_eq!(finished.learned.unwrap().status, Status::Quarantined);
    assert_eq!(scene.reports.stages()[reported..], [Stage::Verify]);
    scene.reports.last()
}

enum Broken {
    Hangs,
    ChecksNothing,
    PanicsEverywhere,
}

#[async_trait]
impl Verifier for Broken {
    fn name(&self) -> String {
        assert!(!matches!(self, Self::PanicsEverywhere), "a bug");
        "broken".into()
    }

    async fn verify(&self, _: &Evidence) -> Result<Vec<Check>, BoxError> {
        match self {
            Self::Hangs => std::future::pending().await,
            _ => Ok(Vec::new()),
        }
    }

    fn time_limit(&self) -> Duration {
        assert!(!matches!(self, Self::PanicsEverywhere), "a bug");
        Duration::from_millis(20)
    }
}

#[tokio::test]
async fn an_error_a_panic_or_a_timeout_gives_no_lesson() {
    let scene = Scene::new().await;
    let panics = verify::from_fn("grader", |run| async move { run.answer.unwrap().is_empty() });
    assert!(no_verdict(&scene, errors("grader")).await.ends_with("the grader is down"));
    assert!(no_verdict(&scene, panics).await.ends_with("grader panicked"));
    assert!(no_verdict(&scene, Broken::PanicsEverywhere).await.ends_with("verifier panicked"));
    assert!(no_verdict(&scene, Broken::Hangs).await.ends_with("broken took over 20ms"));
    assert!(!scene.run(Broken::ChecksNothing).await.verified());
    assert_eq!(scene.experience.recall(BILLING).await.unwrap().block, None);
}

#[tokio::test]
async fn a_verifiers_error_is_sanitized_before_it_is_reported() {
    let leaks = verify::from_fn("db", |_| async { Err::<bool, _>("postgres://app:hunter2@db/x") });
    let report = no_verdict(&Scene::new().await, leaks).await;
    assert!(report.contains("postgres://app:") && !report.contains("hunter2"), "{report}");
}

#[tokio::test]
async fn a_closure_sees_the_task_the_answer_and_a_tools_last_result() {
    let scene = Scene::new().await;
    for (answer, passes) in [("42", true), ("41", false)] {
        let verifier = verify::from_fn("total", |run| async move {
            run.task == BILLING && run.last_call("sum").unwrap().output == run.answer
        });
        let sum = |total| ToolCall::new("sum", json!({})).output(total);
        let run = reporting(scene.begin(verifier).await, [sum("41"), sum("42")]).await;
        run.answer(answer);
        assert_eq!(results(&run.finish().await), [("total", Some(passes))]);
    }
}

#[tokio::test]
async fn a_tool_is_judged_by_its_last_call_unless_a_file_changed_since() {
    let scene = Scene::new().await;
    let edit = || ToolCall::new("Edit", json!({ "file_path": "app.py" }));
    let piped = ok("pytest | tail -1").output("=== 1 failed, 3 passed in 0.12s ===");
    for (calls, result) in [
        (vec![fails("pytest", "1 failed"), edit(), ok("pytest")], Some(true)),
        (vec![ok("pytest"), edit().error("no such file")], Some(true)),
        (vec![ok("pytest"), fails("pytest", "1 failed")], Some(false)),
        (vec![piped], Some(false)),
        (vec![ok("pytest"), edit()], None),
        (vec![], None),
    ] {
        let run = reporting(scene.begin(verify::tool("shell")).await, calls).await;
        assert_eq!(results(&run.finish().await), [("shell", result)]);
    }
}

#[tokio::test]
async fn all_needs_every_part_and_stops_at_the_first_failure() {
    let scene = Scene::new().await;
    let both = scene.run(verify::all(says("a", true), says("b", true))).await;
    assert_eq!(results(&both), [("a", Some(true)), ("b", Some(true))]);
    let stopped = scene.run(verify::all(says("a", true), says("b", false)).and(errors("c"))).await;
    assert_eq!(results(&stopped), [("a", Some(true)), ("b", Some(false))]);
    assert!(!scene.run(verify::all(says("a", true), Broken::ChecksNothing)).await.verified());
    no_verdict(&scene, verify::all(says("a", true), errors("b"))).await;
}

#[tokio::test]
async fn any_needs_one_part_and_outlives_a_broken_one() {
    let scene = Scene::new().await;
    let one = verify::any(says("a", false), Broken::Hangs).or(errors("c")).or(says("d", true));
    assert_eq!(results(&scene.run(one).await), [("d", Some(true))]);
    let none = scene.run(verify::any(says("a", false), says("b", false))).await;
    assert_eq!(results(&none), [("a", Some(false)), ("b", Some(false))]);
    let waits = scene.run(verify::any(says("a", false), verify::sign_off("review"))).await;
    assert_eq!(results(&waits), [("review", None)]);
    no_verdict(&scene, verify::any(says("a", false), errors("b"))).await;
}

#[cfg(unix)]
mod command {
    use std::{fs, io::Read, process::Command};

    use seasoned::lesson::Strength;

    use super::*;

    #[tokio::test]
    async fn it_passes_by_its_exit_code_in_its_directory_and_environment() {
        let scene = Scene::new().await;
        let folder = scene.store.folder.path();
        let exists =
            verify::command(r#"test -f "$FILE""#).named("built").dir(folder).env("FILE", "out");
        assert_eq!(results(&scene.run(exists.clone()).await), [("built", Some(false))]);
        fs::write(folder.join("out"), "").unwrap();
        assert_eq!(results(&scene.run(exists).await), [("built", Some(true))]);
        assert!(
            scene.run(verify::command("cat; seq 200000")).await.verified(),
            "no pipe blocks it"
        );
    }

    #[tokio::test]
    async fn its_passing_is_the_success_of_the_same_command_that_failed_for_the_agent() {
        let scene = Scene::new().await;
        let folder = scene.store.folder.path();
        fs::write(folder.join("test.sh"), "").unwrap();
        let run = scene.begin(verify::command("sh test.sh").dir(folder)).await;
        let calls = [fails("sh test.sh", &no_module("yaml")), ok("pip install yaml")];
        let id = reporting(run, calls).await.finish().await.learned.unwrap().id;
        assert!(scene.experience.lesson(id).await.unwrap().strength >= Strength::Fixed);
    }

    #[tokio::test]
    async fn one_that_cannot_run_or_is_killed_gives_no_verdict() {
        let scene = Scene::new().await;
        let absent = scene.store.folder.path().join("absent");
        for (command, cause) in [
            (verify::command("./no-such-program"), "could not be found"),
            (verify::command("true").dir(absent), "cannot start"),
            (verify::command(" "), "empty"),
            (verify::command("kill -9 $$"), "was killed"),
        ] {
            let report = no_verdict(&scene, command).await;
            assert!(report.contains(cause), "{report}");
        }
    }

    #[tokio::test]
    async fn a_timeout_kills_the_whole_process_group() {
        let scene = Scene::new().await;
        let folder = scene.store.folder.path();
        let pipe = folder.join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        // The pipe reaches its end only when the shell's child, which holds it, has gone.
        let heard = tokio::task::spawn_blocking(|| {
            let mut heard = String::new();
            fs::File::open(pipe).unwrap().read_to_string(&mut heard).map(|_| heard)
        });
        let line = "(echo began; sleep 30; echo survived) > pipe & wait";
        let slow = verify::command(line).dir(folder).timeout(Duration::from_secs(2));
        assert!(no_verdict(&scene, slow).await.ends_with("took over 2s"));
        assert_eq!(heard.await.unwrap().unwrap(), "began\n");
    }
}
