//! The models that Seasoned can use, each behind a Cargo feature. None is on by default.
//!
//! | feature | model | runs |
//! |---|---|---|
//! | `local` | `LocalEmbedder` | all-MiniLM-L6-v2, in this process, on the CPU |
//! | `openai` | `OpenAiEmbedder` | any model behind an OpenAI-compatible `Endpoint` |
//! | `openai` | `OpenAiChat` | any language model behind one |
//!
//! They implement [`Embedder`] or [`ChatModel`], and need a Tokio runtime.

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "local")]
mod local;
#[cfg(feature = "openai")]
mod openai;

#[cfg(feature = "local")]
pub use local::{LoadError, LocalEmbedder, LocalEmbedderBuilder};
#[cfg(feature = "openai")]
pub use openai::{Endpoint, EndpointError, OpenAiChat, OpenAiEmbedder};
pub use seasoned_core::model::{chat::ChatModel, embed::Embedder};

#[cfg(any(feature = "local", feature = "openai"))]
type BoxError = Box<dyn std::error::Error + Send + Sync>;
