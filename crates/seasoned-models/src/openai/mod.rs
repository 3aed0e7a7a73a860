//! Models behind an OpenAI-compatible HTTP API.

mod chat;
mod completion;
mod embedder;
mod endpoint;
mod error;
mod retry;

pub use chat::OpenAiChat;
pub use embedder::OpenAiEmbedder;
pub use endpoint::Endpoint;
pub use error::EndpointError;
