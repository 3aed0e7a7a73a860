//! What the model is shown, where, and what the caller is left with.

use scripted_model::{Reply, Request};
use seasoned::{Experience, lesson::Status};
use seasoned_rig::WithExperience;

use crate::scene::*;

#[tokio::test]
async fn a_verified_recovery_is_shown_once_in_each_request_of_a_reworded_task() {
    for mode in MODES {
        let scene = Scene::new(recovering()).await;
        let agent = scene.agent();
        assert_eq!(mode.run(agent.prompt(TASK)).await.unwrap(), ANSWER);
        assert_eq!(fences(&scene.model.take_requests()), [0; 4]);
        // No flush: it was durable before the answer came.
        let lesson = scene.only_lesson().await;
        assert_eq!((lesson.status, remedies(&lesson)), (Status::Validated, vec![REMEDY]));

        scene.start_afresh();
        mode.run(agent.prompt(REWORDED)).await.unwrap();
        let requests = scene.model.take_requests();
        assert_eq!(fences(&requests), [1; 4], "the block's fix is not repeated as a hint");
        for request in requests {
            assert_eq!(request.streamed, mode == Mode::Streamed);
            assert_eq!(request.remedy().as_deref(), Some(REMEDY));
            assert_eq!(request.text("system"), "Be brief.");
        }
        assert_eq!(scene.experience.lesson(lesson.id).await.unwrap().evidence.supports, 2);
    }
}

#[tokio::test]
async fn an_unrelated_task_gets_the_briefing_and_a_hint_in_the_turn_after_the_failure() {
    for mode in MODES {
        let scene = Scene::seasoned().await;
        mode.run(scene.agent().prompt("Prepare Friday's release")).await.unwrap();
        let requests = scene.model.take_requests();
        assert_eq!(fences(&requests), [1, 2, 2, 2]);
        assert_eq!(requests[1].remedy().as_deref(), Some(REMEDY));
    }
}

#[tokio::test]
async fn with_nothing_to_recall_the_requests_are_those_of_a_plain_agent() {
    let scene = Scene::new(recovering()).await;
    scene.builder().build().prompt(TASK).await.unwrap();
    let plain = scene.model.take_requests();
    scene.start_afresh();
    scene.agent().prompt(TASK).await.unwrap();
    assert_eq!(scene.model.take_requests(), plain);
}

#[tokio::test]
async fn a_chat_keeps_no_block_or_hint_and_each_message_is_its_own_run() {
    let scene = Scene::seasoned().await;
    let (agent, mut history) = (scene.agent(), Vec::new());
    for (task, expected) in
        [(REWORDED, [1; 4]), ("Prepare Friday's release", [1, 2, 2, 2]), (TASK, [1; 4])]
    {
        scene.start_afresh();
        agent.chat(task, &mut history).await.unwrap();
        assert_eq!(fences(&scene.model.take_requests()), expected, "{task}");
    }
    assert_eq!(history.len(), 3 * 8);
    assert!(!serde_json::to_string(&history).unwrap().contains("HISTORICAL"));
    assert!(scene.lessons().await.iter().all(|lesson| remedies(lesson) == [REMEDY]));
}

#[tokio::test]
async fn experience_may_come_before_the_tools() {
    let scene = Scene::new(recovering()).await;
    let agent = scene.without_tools().with_experience(scene.learner());
    agent.tool(Shell(scene.workspace())).build().prompt(TASK).await.unwrap();
    assert_eq!(remedies(&scene.only_lesson().await), [REMEDY]);
}

#[tokio::test]
async fn two_stores_on_one_agent_each_learn_the_run() {
    let scene = Scene::new(recovering()).await;
    let second = Experience::open(scene.folder.path().join("second.db")).await.unwrap();
    let agent = scene.builder().with_experience(scene.learner());
    agent.with_experience(second.verified_by(scene.tests())).build().prompt(TASK).await.unwrap();
    for experience in [&scene.experience, &second] {
        experience.flush().await.unwrap();
        let lessons = experience.lessons(Default::default()).await.unwrap();
        assert_eq!(lessons.iter().map(remedies).collect::<Vec<_>>(), [[REMEDY]]);
    }
}

/// The default store is in the home directory, so this runs again in a process with its own.
#[tokio::test]
async fn a_bare_verifier_learns_in_the_default_store() {
    const HOME: &str = "SEASONED_TEST_HOME";
    if std::env::var_os(HOME).is_some() {
        let scene = Scene::new(recovering()).await;
        scene.builder().with_experience(scene.tests()).build().prompt(TASK).await.unwrap();
        return seasoned::Learner::from(scene.tests()).experience().flush().await.unwrap();
    }
    let home = tempfile::tempdir().unwrap();
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "injection::a_bare_verifier_learns_in_the_default_store"])
        .envs([HOME, "HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())))
        .output()
        .unwrap();
    assert!(child.status.success(), "{child:?}");
    let store = Experience::open(home.path().join("seasoned/lessons.db")).await.unwrap();
    let lessons = store.lessons(seasoned::Filter::default().whole_tenant(true)).await.unwrap();
    assert_eq!(lessons.iter().map(remedies).collect::<Vec<_>>(), [[REMEDY]]);
}

#[tokio::test]
async fn each_request_begins_with_the_one_before_it() {
    for mode in MODES {
        let scene = Scene::seasoned().await;
        mode.run(scene.agent().prompt("Prepare Friday's release")).await.unwrap();
        let requests = scene.model.take_requests();
        assert!(requests[1].messages.last().unwrap().text.contains(REMEDY));
        for pair in requests.windows(2) {
            assert!(pair[1].messages.starts_with(&pair[0].messages), "{pair:#?}");
        }
    }
}

#[tokio::test]
async fn a_reply_in_a_chat_is_filed_under_its_request_with_the_fix() {
    let (first, second) =
        (turns([Reply::shell(&[TEST])]), turns([REMEDY, TEST].map(|it| Reply::shell(&[it]))));
    let script = move |request: &Request| {
        if request.text("user").contains("yes") { second(request) } else { first(request) }
    };
    let scene = Scene::new(script).await;
    let (agent, mut history) = (scene.agent(), Vec::new());
    for message in [TASK, "yes please"] {
        agent.chat(message, &mut history).await.unwrap();
    }
    let lesson = scene.experience.recall(TASK).await.unwrap().lessons.remove(0).lesson;
    assert_eq!((&*lesson.task, remedies(&lesson)), (TASK, vec![REMEDY]));
}
