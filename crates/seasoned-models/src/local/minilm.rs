//! The loaded model: its tokenizer and network, set up as sentence-transformers sets them up.

use std::{collections::VecDeque, path::Path};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokenizers::{Tokenizer, TruncationParams};

use super::{LoadError, files::Files, network::Network};
use crate::BoxError;

pub(super) const NAME: &str = "all-MiniLM-L6-v2";
/// sentence-transformers' limit. The tokenizer's file says 128, which it overrides too.
const MAX_TOKENS: usize = 256;
/// The tokenizer reads all of a text before it truncates, and this leaves 128 bytes a token.
const MAX_TEXT_BYTES: usize = MAX_TOKENS * 128;
/// Enough to keep the matrix products busy, and few enough that a query waits only briefly behind
/// a reindex. Nothing is padded, so texts need no sorting by length.
const BATCH_TOKENS: usize = 256;

/// A text, and how sentence-transformers' vector for it begins.
const PROBE: (&str, [f32; 4]) = ("Seasoned", [-0.07066, 0.00211, 0.03534, 0.03222]);

pub(super) struct MiniLm {
    tokenizer: Tokenizer,
    network: Network,
    threads: ThreadPool,
}

impl MiniLm {
    pub fn load(files: Files, threads: usize) -> Result<Self, LoadError> {
        let unreadable = |path: &Path, source| LoadError::Unreadable { path: path.into(), source };
        let tokenizer = load_tokenizer(&files.tokenizer)
            .map_err(|error| unreadable(&files.tokenizer, error))?;
        let network =
            Network::load(&files.weights).map_err(|error| unreadable(&files.weights, error))?;
        let threads = ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|index| format!("seasoned-embed-{index}"))
            .build()
            .map_err(|error| LoadError::Thread(error.into()))?;
        let model = Self { tokenizer, network, threads };
        // Many models are 384 wide, and another's vectors under our name would spoil an index.
        match model.passes_probe() {
            Ok(true) => Ok(model),
            other => Err(LoadError::WrongModel { path: files.weights, source: other.err() }),
        }
    }

    fn passes_probe(&self) -> Result<bool, BoxError> {
        let (text, expected) = PROBE;
        let found = self.embed(&[self.tokenize(text)?])?.concat();
        Ok(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3))
    }

    fn tokenize(&self, text: &str) -> Result<Vec<u32>, BoxError> {
        match self.tokenizer.encode_fast(text, true)?.get_ids() {
            [] => Err("the tokenizer does not mark the start and end of a text".into()),
            tokens => Ok(tokens.to_vec()),
        }
    }

    /// One unit vector for each tokenized text.
    fn embed(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>, BoxError> {
        self.threads.install(|| self.network.embed(texts))
    }

    /// Takes a batch off the front of `texts`, and embeds it.
    pub fn embed_next(&self, texts: &mut VecDeque<String>) -> Result<Vec<Vec<f32>>, BoxError> {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < BATCH_TOKENS
            && let Some(text) = texts.pop_front()
        {
            let tokens = self.tokenize(&text)?;
            size += tokens.len();
            batch.push(tokens);
        }
        self.embed(&batch)
    }
}

/// The start of `text`, which holds all that the model reads of it.
pub(super) fn readable_part(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_TEXT_BYTES)]
}

fn load_tokenizer(path: &Path) -> Result<Tokenizer, BoxError> {
    let mut tokenizer = Tokenizer::from_file(path)?;
    let truncation = TruncationParams { max_length: MAX_TOKENS, ..Default::default() };
    tokenizer.with_padding(None).with_truncation(Some(truncation))?;
    Ok(tokenizer)
}
