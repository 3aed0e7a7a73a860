//! Reads tool calls: their commands, their results and their symptoms.

pub(crate) mod act;
pub mod call;
pub mod classify;
pub(crate) mod output;
pub mod pasted;
pub(crate) mod remedy;
pub(crate) mod shell;
pub mod symptom;
pub mod text;
pub(crate) mod words;
