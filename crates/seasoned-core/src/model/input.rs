//! What is wrong with a caller's input, and where.

use std::fmt::Display;

/// Input that breaks the contract or a limit. It never quotes the input's text.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{pointer}{}{problem}", if pointer.is_empty() { "" } else { ": " })]
pub struct InvalidInput {
    /// The field, as a JSON pointer. Empty for the input as a whole.
    pub pointer: String,
    /// What is wrong with it.
    pub problem: String,
}

#[doc(hidden)]
impl InvalidInput {
    pub fn new(pointer: impl Display, problem: impl Display) -> Self {
        Self { pointer: pointer.to_string(), problem: problem.to_string() }
    }

    pub fn unless(holds: bool, pointer: &str, problem: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(pointer, problem)) }
    }

    #[must_use]
    pub fn under(self, parent: &str) -> Self {
        Self { pointer: format!("{parent}{}", self.pointer), ..self }
    }
}
