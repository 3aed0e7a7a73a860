//! Embeds with the local model: a JSON array of texts a line in, their vectors a line out.
//!
//! The one optional argument is the number of threads. `compare/compare.py` drives this.

use std::{env, error::Error, io};

use seasoned_models::{Embedder, LocalEmbedder};
use seasoned_sanitize::Sanitizer;
use serde_json::json;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut builder = LocalEmbedder::builder().allow_download(true);
    if let Some(threads) = env::args().nth(1) {
        builder = builder.threads(threads.parse()?);
    }
    let embedder = builder.load().await?;
    let sanitizer = Sanitizer::default();
    for line in io::stdin().lines() {
        let texts: Vec<String> = serde_json::from_str(&line?)?;
        let texts: Vec<_> = texts.iter().map(|text| sanitizer.text(text)).collect();
        let vectors = embedder.embed(&texts).await?;
        println!("{}", json!({ "sanitized": texts, "vectors": vectors }));
    }
    Ok(())
}
