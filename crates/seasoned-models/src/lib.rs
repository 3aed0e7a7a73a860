//! The models that Seasoned can use, each behind a Cargo feature. None is on by default.
//!
//! | feature | embedder | runs |
//! |---|---|---|
//! | `local` | `LocalEmbedder` | all-MiniLM-L6-v2, in this process, on the CPU |
//! | `openai` | `OpenAiEmbedder` | any model behind an OpenAI-compatible `Endpoint` |
//!
//! Both implement [`Embedder`], and need a Tokio runtime.

#[cfg(feature = "local")]
mod local;
#[cfg(feature = "openai")]
mod openai;

#[cfg(feature = "local")]
pub use local::{LoadError, LocalEmbedder, LocalEmbedderBuilder};
#[cfg(feature = "openai")]
pub use openai::{Endpoint, EndpointError, OpenAiEmbedder};
pub use seasoned_core::embed::Embedder;

#[cfg(any(feature = "local", feature = "openai"))]
type BoxError = Box<dyn std::error::Error + Send + Sync>;
