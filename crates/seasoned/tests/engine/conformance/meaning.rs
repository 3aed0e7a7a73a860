//! Recall by meaning, and what happens when the embedder fails or changes.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use seasoned::{Builder, Experience, Identity, Stage, embed::Mode, verify};
use seasoned_testkit::{TestStore, runs::*};

use crate::{
    look::{recalled, records},
    scene,
    thesaurus::{Fault, Thesaurus},
};

/// [`BILLING`], with none of its telling words.
const IN_OTHER_WORDS: &str = "Run the invoicing specs";

fn with(model: &Thesaurus) -> Builder {
    Experience::builder().embedder(model.clone())
}

/// The same, and what the embedder's failures were reported as.
fn reporting(model: &Thesaurus) -> (Builder, Arc<Mutex<Vec<String>>>) {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&reports);
    let builder = with(model).on_degradation(move |degradation| {
        assert_eq!(degradation.stage, Stage::Embed);
        seen.lock().unwrap().push(degradation.error.to_string());
    });
    (builder, reports)
}

async fn other_words_find_the_lesson_and_the_merely_nearest_stays_out(store: &TestStore) {
    let model = Thesaurus::new("thesaurus", 384);
    let experience = store.open_with(with(&model)).await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;

    let recall = experience.recall(IN_OTHER_WORDS).await.unwrap();
    assert_eq!((recall.lessons[0].lesson.id, recall.fell_back), (id, false));
    let block = records(&experience, IN_OTHER_WORDS).await;
    assert!(block.contains("meaning 0.87"), "three of four words: 3 / √12");
    assert_eq!(recalled(&experience, "Mend the automobile").await, []);

    let asked = model.asked().len();
    let off = store.open_with(with(&model).embed_mode(Mode::Off)).await;
    assert_eq!(recalled(&off, IN_OTHER_WORDS).await, []);
    assert_eq!(model.asked().len(), asked);
    for stranger in [Identity::new("globex", "billing"), Identity::new("acme", "payroll")] {
        let stranger = experience.acting_as(stranger);
        stranger.learn(&verified("Repair the car", "yaml")).await.unwrap();
        assert_eq!(recalled(&stranger, IN_OTHER_WORDS).await, []);
    }
}

async fn live_and_signed_off_runs_get_vectors_and_only_sanitized_text_is_sent(store: &TestStore) {
    let model = Thesaurus::new("thesaurus", 384);
    let experience = store.open_with(with(&model).secret("swordfish".into())).await;
    let passes = experience.verified_by(verify::from_fn("tests", |_| async { true }));
    scene::reporting(passes.begin(BILLING).await, [ok("./invoices.sh")]).await.finish().await;
    let waits = experience.verified_by(verify::sign_off("review"));
    let run = waits.begin("Repair the car, car, car with swordfish").run_id("7").await;
    scene::reporting(run, [ok("./repair.sh")]).await.finish().await;
    experience.sign_off("7", "review", true, "ci").await.unwrap();
    experience.flush().await.unwrap();

    assert_eq!(recalled(&experience, IN_OTHER_WORDS).await.len(), 1);
    assert_eq!(recalled(&experience, "Mend the automobile swordfish").await.len(), 1);
    assert!(!model.asked().concat().contains("swordfish"));
}

async fn a_broken_embedder_is_named_and_words_serve(store: &TestStore) {
    let model = Thesaurus::new("thesaurus", 384);
    let (builder, reports) = reporting(&model);
    let auto = store.open_with(builder).await;
    let required = store.open_with(with(&model).embed_mode(Mode::Required)).await;
    let id = auto.learn(&verified(BILLING, "yaml")).await.unwrap().id;

    for (fault, cause) in [
        (Fault::Fails, "the endpoint is down"),
        (Fault::Panics, "panicked"),
        (Fault::WrongWidth, "385 instead of 384"),
        (Fault::WrongCount, "wrong count"),
        (Fault::NotANumber, "NaN"),
    ] {
        model.set(fault);
        let recall = auto.recall(BILLING).await.unwrap();
        assert_eq!((recall.lessons[0].lesson.id, recall.fell_back), (id, true));
        let refused = required.recall(BILLING).await.unwrap_err().to_string();
        for message in [reports.lock().unwrap().pop().unwrap(), refused] {
            assert!(message.contains("thesaurus") && message.contains(cause), "{message}");
        }
    }
}

async fn an_embedder_that_never_answers_leaves_time_for_words(store: &TestStore) {
    let model = Thesaurus::new("thesaurus", 384);
    let builder = with(&model).identity(Identity::new("acme", "billing"));
    let experience =
        builder.recall_deadline(Duration::from_secs(6)).open(&store.app).await.unwrap();
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    model.set(Fault::Hangs);
    let recall = experience.recall(BILLING).await.unwrap();
    assert!(recall.fell_back && recall.block.is_some());
}

async fn a_lesson_is_stored_though_embedding_fails_and_reindex_catches_up(store: &TestStore) {
    let model = Thesaurus::new("thesaurus", 384);
    let (builder, reports) = reporting(&model);
    let experience = store.open_with(builder.embed_mode(Mode::Required)).await;
    model.set(Fault::Fails);
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    assert_eq!(reports.lock().unwrap().len(), 1);

    model.set(Fault::None);
    assert_eq!(recalled(&experience, BILLING).await, [id]);
    assert_eq!(recalled(&experience, IN_OTHER_WORDS).await, []);
    assert_eq!(experience.admin("ops").reindex(Some("acme"), |_| {}).await.unwrap().embedded, 1);
    assert_eq!(recalled(&experience, IN_OTHER_WORDS).await, [id]);
}

async fn a_new_model_is_reindexed_in_steps_while_words_serve(store: &TestStore) {
    let (old, new) = (Thesaurus::new("old-model", 384), Thesaurus::new("new-model", 100));
    let before = store.open_with(with(&old)).await;
    let mut batch = before.batch().unwrap();
    (0..299).for_each(|n| batch.add(&verified(&format!("Polish widget w{n}"), "yaml")).unwrap());
    batch.store().await.unwrap();
    let id = before.learn(&verified(BILLING, "yaml")).await.unwrap().id;

    let after = store.open_with(with(&new)).await;
    assert_eq!(recalled(&after, BILLING).await, [id]);
    assert_eq!(recalled(&after, IN_OTHER_WORDS).await, []);

    new.set(Fault::After(100));
    after.admin("ops").reindex(Some("acme"), |_| {}).await.unwrap_err();
    let done = new.asked().len();
    assert_eq!(recalled(&before, IN_OTHER_WORDS).await, [id], "the old vectors stay until the end");
    let required = store.open_with(with(&old).embed_mode(Mode::Required)).await;
    assert_eq!(recalled(&required, IN_OTHER_WORDS).await, [id]);

    new.set(Fault::None);
    let mut shown = Vec::new();
    let state = after.admin("ops").reindex(Some("acme"), |it| shown.push(it.done)).await.unwrap();
    assert_eq!((state.total, state.embedded, shown), (300, 300 - done, vec![256, 300]));
    assert_eq!(recalled(&after, IN_OTHER_WORDS).await, [id]);
    assert_eq!(recalled(&before, IN_OTHER_WORDS).await, []);
}

async fn a_changed_model_is_reported_until_the_reindex_is_done(store: &TestStore) {
    let old = Thesaurus::new("old-model", 384);
    let before = store.open_with(with(&old)).await;
    let id = before.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    for (at, (model, cause)) in [
        (Thesaurus::new("a-model", 384), "vectors from old-model, and the embedder is a-model"),
        (Thesaurus::new("b-model", 384), "vectors from a-model, and the embedder is b-model"),
        (Thesaurus::new("b-model", 100), "a width of 100 instead of 384"),
        (Thesaurus::new("b-model", 100).reversed(), "other vectors"),
    ]
    .into_iter()
    .enumerate()
    {
        let (builder, reports) = reporting(&model);
        let auto = store.open_with(builder).await;
        let required = store.open_with(with(&model).embed_mode(Mode::Required)).await;
        // A lesson that is learned meanwhile does not hide the change.
        for _ in ["before it", "after it"] {
            let recall = auto.recall(BILLING).await.unwrap();
            assert_eq!((recall.lessons[0].lesson.id, recall.fell_back), (id, true));
            let refused = required.recall(BILLING).await.unwrap_err().to_string();
            for message in [reports.lock().unwrap().pop().unwrap(), refused] {
                assert!(message.contains("db reindex") && message.contains(cause), "{message}");
            }
            auto.learn(&verified(&format!("Polish w{at}"), &format!("m{at}"))).await.unwrap();
        }
        auto.admin("ops").reindex(Some("acme"), |_| {}).await.unwrap();
        assert_eq!(recalled(&required, IN_OTHER_WORDS).await, [id]);
    }
}

async fn vectors_go_with_their_lesson_user_and_tenant(store: &TestStore) {
    let model = Thesaurus::new("thesaurus", 384);
    let owner = store.open_as_owner(with(&model)).await;
    let as_user = owner.acting_as(Identity::new("acme", "billing").user("u1"));
    for way in ["delete", "erase user", "erase tenant"] {
        let id = as_user.learn(&verified(BILLING, "yaml")).await.unwrap().id;
        assert!(store.holds("thesaurus"), "each vector carries its model's name");
        match way {
            "delete" => drop(owner.delete(id, "ops").await.unwrap()),
            "erase user" => _ = owner.admin("ops").erase_user("acme", "u1").await.unwrap(),
            _ => _ = owner.admin("ops").erase_tenant("acme").await.unwrap(),
        }
        assert!(!store.holds("thesaurus"), "{way}");
    }
}

on_every_store!(
    other_words_find_the_lesson_and_the_merely_nearest_stays_out,
    live_and_signed_off_runs_get_vectors_and_only_sanitized_text_is_sent,
    a_broken_embedder_is_named_and_words_serve,
    an_embedder_that_never_answers_leaves_time_for_words,
    a_lesson_is_stored_though_embedding_fails_and_reindex_catches_up,
    a_new_model_is_reindexed_in_steps_while_words_serve,
    a_changed_model_is_reported_until_the_reindex_is_done,
    vectors_go_with_their_lesson_user_and_tenant,
);

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn postgres_finds_the_neighbours_of_a_small_tenant_and_of_one_large_enough_for_the_graph() {
    let store = TestStore::new(seasoned_testkit::Kind::Postgres).await;
    let large = store.open_with(with(&Thesaurus::new("thesaurus", 384))).await;
    let small = large.acting_as(Identity::new("globex", "billing"));
    let mut batch = large.batch().unwrap();
    for n in 0..4100 {
        batch
            .add(&checked(
                &format!("Invoicing specs aa{} bb{} cc{}", n % 16, n / 16 % 16, n / 256),
                [ok(&format!("./spec.sh {n}"))],
                true,
            ))
            .unwrap();
    }
    batch.store().await.unwrap();

    // All of the large tenant's lessons are about as near to the query as the small one's.
    let id = small.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    assert_eq!(recalled(&small, "Invoicing specs").await, [id]);
    let nearest = &large.recall("Billing tests aa3 bb4 cc5").await.unwrap().lessons[0];
    assert_eq!(nearest.lesson.task, "Invoicing specs aa3 bb4 cc5");
    assert!(nearest.why.meaning.unwrap() > 0.999);
}
