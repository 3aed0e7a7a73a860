//! The local embedder: where it finds its model, and the vectors it gives.

use std::{fs, path::Path};

use hf_hub::HFClient;
use seasoned_core::model::embed::{Vector, unit_vectors};
use seasoned_models::{Embedder, LoadError, LocalEmbedder};
use tempfile::{TempDir, tempdir};

use crate::sanitized;

async fn minilm() -> LocalEmbedder {
    LocalEmbedder::builder().allow_download(true).load().await.unwrap()
}

async fn embed(embedder: &LocalEmbedder, texts: &[&str]) -> Vec<Vector> {
    let answer = embedder.embed(&sanitized(texts)).await.unwrap();
    unit_vectors(embedder.model(), answer, texts.len(), Some(384)).unwrap()
}

async fn load(folder: &Path) -> Result<LocalEmbedder, LoadError> {
    LocalEmbedder::builder().folder(folder).load().await
}

/// Both files, as a user would save them from the hub.
async fn model_folder() -> TempDir {
    let folder = tempdir().unwrap();
    let repository = HFClient::new().unwrap().model("sentence-transformers", "all-MiniLM-L6-v2");
    for file in ["tokenizer.json", "model.safetensors"] {
        let request = repository.download_file().filename(file);
        let cached = request.revision("1110a243fdf4706b3f48f1d95db1a4f5529b4d41").send().await;
        fs::copy(cached.unwrap(), folder.path().join(file)).unwrap();
    }
    folder
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn vectors_are_those_of_sentence_transformers() {
    let past_256_tokens =
        "install the package ".repeat(50) + &"then restart the database server ".repeat(30);
    // The first four values of `SentenceTransformer("all-MiniLM-L6-v2").encode(text)`.
    let references: [(&str, [f32; 4]); 6] = [
        (&past_256_tokens, [-0.01224, -0.11122, -0.08709, -0.05286]),
        ("Run the billing service's tests", [-0.01683, -0.02778, -0.03635, -0.05548]),
        ("", [-0.11884, 0.0483, -0.00255, -0.01101]),
        ("Résumé: die Größe des Cafés, naïve Ångström", [0.06186, 0.01989, -0.02306, 0.02704]),
        ("修复数据库连接超时。ビルドが失敗しました 한국어", [0.00063, 0.09114, 0.031, -0.02354]),
        (
            "Сборка падает 🚀\n\tModuleNotFoundError: No module named 'yaml'",
            [0.03681, -0.00289, -0.06267, -0.02239],
        ),
    ];
    let vectors = embed(&minilm().await, &references.map(|(text, _)| text)).await;
    for ((text, expected), vector) in references.iter().zip(vectors) {
        let found = &vector.as_slice()[..4];
        let close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
        assert!(close, "{text}: {found:?} is not {expected:?}");
    }
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn a_reworded_task_is_close_and_an_unrelated_one_is_not() {
    let texts = ["Fix the failing unit tests", "Repair the broken test suite", "Bake rye bread"];
    let vectors = embed(&minilm().await, &texts).await;
    assert!(vectors[0].cosine(&vectors[1]) > 0.5);
    assert!(vectors[0].cosine(&vectors[2]) < 0.2);
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn a_vector_does_not_depend_on_the_rest_of_its_batch() {
    let embedder = minilm().await;
    let alone = embed(&embedder, &["deploy"]).await;
    let second = embed(&embedder, &["restart the database server, then wait", "deploy"]).await;
    assert!(alone[0].cosine(&second[1]) > 0.9999);
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn no_text_and_huge_text_get_ordinary_answers() {
    let embedder = minilm().await;
    assert!(embed(&embedder, &[]).await.is_empty());
    assert_eq!(embed(&embedder, &[&"語".repeat(100_000)]).await.len(), 1);
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn once_downloaded_it_loads_without_leave_to_download() {
    minilm().await;
    assert_eq!(LocalEmbedder::builder().load().await.unwrap().model(), "all-MiniLM-L6-v2");
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn it_loads_from_a_folder() {
    assert_eq!(load(model_folder().await.path()).await.unwrap().model(), "all-MiniLM-L6-v2");
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn files_that_give_other_vectors_are_refused() {
    let folder = model_folder().await;
    let path = folder.path().join("tokenizer.json");
    let uncased = fs::read_to_string(&path).unwrap();
    fs::write(path, uncased.replace(r#""lowercase":true"#, r#""lowercase":false"#)).unwrap();
    assert!(matches!(load(folder.path()).await, Err(LoadError::WrongModel { .. })));
}

#[tokio::test]
#[ignore = "needs the all-MiniLM-L6-v2 download"]
async fn half_copied_weights_are_named() {
    let folder = model_folder().await;
    let weights = folder.path().join("model.safetensors");
    fs::File::options().write(true).open(&weights).unwrap().set_len(1 << 20).unwrap();
    let error = load(folder.path()).await.unwrap_err();
    assert!(matches!(error, LoadError::Unreadable { path, .. } if path == weights));
}

#[tokio::test]
async fn nothing_is_downloaded_unasked() {
    let cache = tempdir().unwrap();
    let error = LocalEmbedder::builder().cache(cache.path()).load().await.unwrap_err();
    assert!(matches!(error, LoadError::NotDownloaded { .. }), "{error}");
    assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
}

#[tokio::test]
async fn a_folder_without_the_model_says_what_it_lacks_and_where_to_get_it() {
    let message = load(tempdir().unwrap().path()).await.unwrap_err().to_string();
    assert!(message.contains("no model.safetensors: get it from https://huggingface.co/"));
}

#[tokio::test]
async fn a_damaged_tokenizer_is_named() {
    let folder = tempdir().unwrap();
    for file in ["tokenizer.json", "model.safetensors"] {
        fs::write(folder.path().join(file), "<html>Not found</html>").unwrap();
    }
    let error = load(folder.path()).await.unwrap_err();
    assert!(
        matches!(error, LoadError::Unreadable { path, .. } if path.ends_with("tokenizer.json"))
    );
}
