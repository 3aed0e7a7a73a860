//! Recall by words: languages, paragraphs, crowded stores and odd queries.

use seasoned::notes::Note;
use seasoned_testkit::{TestStore, runs::*};

use crate::look::recalled;

async fn tasks_are_found_in_their_own_language_and_not_by_its_filler(store: &TestStore) {
    let experience = store.open().await;
    for (task, reworded, unrelated) in [
        (
            "Starte die Server für das Lager neu",
            "Bitte den Server im Lager neu starten",
            "Ist das für die Kinder?",
        ),
        (
            "Очисти кэш изображений на сервере",
            "Нужно очистить на сервере кэш с изображениями",
            "Что на ужин для всех?",
        ),
        ("清理服务器上的图片缓存", "请把服务器的图片缓存清理掉", "请帮我的朋友订一张票"),
        (
            "サーバーの画像キャッシュを削除する",
            "画像のキャッシュをサーバーから削除してください",
            "明日の天気を教えてください",
        ),
    ] {
        let id = experience.learn(&verified(task, "yaml")).await.unwrap().id;
        assert_eq!(recalled(&experience, reworded).await, [id], "{reworded}");
        assert_eq!(recalled(&experience, unrelated).await, [], "{unrelated}");
    }
}

async fn a_task_is_found_inside_a_paragraph_and_a_long_task_by_a_few_words(store: &TestStore) {
    let experience = store.open().await;
    let short = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let long = "Print the total number of lines of all Java files in the testbed folder and below";
    let long = experience.learn(&verified(long, "yaml")).await.unwrap().id;
    let chatter = "Finance complained again on Monday about rounding, and the auditors arrive next \
                   week. Nobody remembers who last touched that corner of the monorepo.";

    assert_eq!(
        recalled(&experience, format!("{chatter} Please test the billing service.")).await,
        [short]
    );
    assert_eq!(recalled(&experience, chatter).await, []);
    assert_eq!(recalled(&experience, "count lines of java files").await, [long]);
    assert_eq!(recalled(&experience, "run").await, []);
}

/// Every word's list is longer than a search reads at first, so only the sketches tell them apart.
async fn a_lesson_made_only_of_common_words_is_found_in_a_crowd(store: &TestStore) {
    let task =
        |n: usize| format!("tool{} verb{} place{} thing{}", n % 6, n / 6 % 6, n / 36 % 6, n / 216);
    let experience = store.open().await;
    let mut batch = experience.batch().unwrap();
    (0..1296)
        .for_each(|n| batch.add(&checked(&task(n), [ok(&format!("./job.sh {n}"))], true)).unwrap());
    let learned = batch.store().await.unwrap();
    for n in (0..1296).step_by(59) {
        assert_eq!(recalled(&experience, task(n)).await[0], learned[n].id, "{}", task(n));
    }
}

async fn an_odd_query_gets_an_ordinary_answer(store: &TestStore) {
    let experience = store.open().await;
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    experience.add_note(&Note::new("billing.md", BILLING)).await.unwrap();

    let huge: String = (0..200_000).map(|n| format!("w{n} ")).collect();
    for nothing in
        ["", " \n", "the of and", "\0\u{202e}", "' OR 1=1; -- $tenant \\ & | ! :* (", &huge]
    {
        assert_eq!(recalled(&experience, nothing).await, []);
        assert_eq!(experience.search_notes(nothing).await.unwrap().hits, []);
    }
    assert_eq!(recalled(&experience, "\"billing\" AND (service* | !tests)").await, [id]);
}

on_every_store!(
    tasks_are_found_in_their_own_language_and_not_by_its_filler,
    a_task_is_found_inside_a_paragraph_and_a_long_task_by_a_few_words,
    a_lesson_made_only_of_common_words_is_found_in_a_crowd,
    an_odd_query_gets_an_ordinary_answer,
);
