//! Model-written prose: where it is kept and shown, and when it goes.

use seasoned::{BlockOptions, Experience, Identity, Query, lesson::Change};
use seasoned_testkit::{TestStore, runs::*};

use crate::prose::{LINE, REPORT, Scripted};

async fn block(experience: &Experience, query: Query) -> String {
    experience.recall(query).await.unwrap().block.unwrap_or_default()
}

async fn prose_is_kept_with_its_model_and_shown_under_its_label(store: &TestStore) {
    let model = Scripted::saying(REPORT);
    let experience = store.open_with(Experience::builder().reflector(model.clone())).await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    experience.flush().await.unwrap();

    let written = experience.lesson(id).await.unwrap().model_written.unwrap();
    assert_eq!((written.model.as_str(), written.text.as_str()), ("scripted", REPORT));
    let shown = block(&experience, Query::task(BILLING)).await;
    assert!(shown.contains(&format!("\n{LINE}{REPORT}\n")), "{shown}");
    let last = experience.history(id).await.unwrap().events.pop().unwrap();
    assert_eq!((last.change, last.actor.as_deref()), (Change::Annotated, Some("model:scripted")));

    experience.learn(&verified(BILLING, "yaml").run_id("again")).await.unwrap();
    experience.flush().await.unwrap();
    assert_eq!(model.inputs().len(), 1, "a lesson is explained once");
    assert_eq!(
        block(&experience, Query::task("virtual environment lacked").briefing(false)).await,
        ""
    );
}

async fn prose_is_left_out_on_request_of_hints_and_of_a_full_block(store: &TestStore) {
    let builder = Experience::builder().reflector(Scripted::saying(REPORT));
    let experience = store.open_with(builder).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    experience.flush().await.unwrap();
    let whole = block(&experience, Query::task(BILLING)).await;
    assert!(whole.contains(LINE));

    let default = BlockOptions::default();
    for (options, query) in [
        (default.model_written(false), Query::task(BILLING)),
        (default.errors_by_class(true), Query::task(BILLING)),
        (default.max_bytes(whole.len() - 1), Query::task(BILLING)),
        (default, Query::error(no_module("yaml"))),
    ] {
        let reader = store.open_with(Experience::builder().block(options)).await;
        let shown = block(&reader, query).await;
        assert!(shown.contains("pip install yaml") && !shown.contains(LINE), "{shown}");
    }
}

async fn erasing_a_user_drops_the_prose_that_came_from_their_run(store: &TestStore) {
    let builder =
        Experience::builder().reflector(Scripted::saying("The quince module was absent."));
    let experience = store.open_with(builder).await;
    let user = |name: &str| experience.acting_as(Identity::new("acme", "billing").user(name));
    let id = user("ann").learn(&verified(BILLING, "yaml")).await.unwrap().id;
    experience.flush().await.unwrap();
    user("bob").learn(&verified(BILLING, "yaml")).await.unwrap();
    experience.flush().await.unwrap();
    assert!(store.holds("quince"));

    let admin = store.open_as_owner(Experience::builder()).await.admin("ops");
    admin.erase_user("acme", "ann").await.unwrap();
    assert_eq!(user("bob").lesson(id).await.unwrap().model_written, None);
    assert!(!store.holds("quince"));
}

on_every_store!(
    prose_is_kept_with_its_model_and_shown_under_its_label,
    prose_is_left_out_on_request_of_hints_and_of_a_full_block,
    erasing_a_user_drops_the_prose_that_came_from_their_run,
);
