//! The port to language models. A model only ever proposes: code decides what becomes of it.
//!
//! `seasoned-models` has an OpenAI-compatible client.

pub use seasoned_core::{
    learn::prose::Reflector,
    model::chat::{ChatModel, Prompt},
};
