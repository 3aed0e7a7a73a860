//! Reads tool calls: their commands, their results and their symptoms.

pub mod action;
pub mod call;
pub mod classify;
pub(crate) mod output;
pub mod pasted;
pub mod personal;
pub(crate) mod remedy;
pub(crate) mod shell;
pub mod symptom;
pub mod text;
pub mod tools;
mod vocabulary;
pub mod weakening;
pub(crate) mod words;
