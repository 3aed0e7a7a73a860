//! all-MiniLM-L6-v2, run in this process on the CPU.

mod embedder;
mod error;
mod files;
mod layers;
mod minilm;
mod network;
mod weights;

pub use embedder::{LocalEmbedder, LocalEmbedderBuilder};
pub use error::LoadError;
