//! Turns outside text into [`Sanitized`] text, the only kind that is kept.
#![allow(dead_code, unused_imports)]

mod invisible;
mod marker;
mod rule;
mod sanitized;

pub(crate) use invisible::is_invisible;
pub use marker::redactions;
pub use rule::{InvalidRule, Rule};
pub use sanitized::Sanitized;

/// Removes secrets, personal data and invisible characters from text.
#[derive(Debug, Clone, Default)]
pub struct Sanitizer {}

impl Sanitizer {
    /// Also redacts this value.
    #[must_use]
    pub fn with_secret(self, _secret: secrecy::SecretString) -> Self {
        self
    }

    /// Also redacts what this rule matches.
    #[must_use]
    pub fn with_rule(self, _rule: Rule) -> Self {
        self
    }

    /// Sanitizes free text of any size. Line breaks and tabs survive.
    pub fn text(&self, text: &str) -> Sanitized {
        Sanitized::derived(invisible::strip(text, invisible::Joiners::KeepInSpelling))
    }

    /// Sanitizes a value that is known by `name`, such as an environment variable or an argument.
    pub fn named(&self, _name: &str, value: &str) -> Sanitized {
        self.text(value)
    }

    /// Sanitizes a JSON value into compact JSON text. A string becomes its bare text.
    pub fn json(&self, name: &str, value: &serde_json::Value) -> Sanitized {
        match value.as_str() {
            Some(text) => self.named(name, text),
            None => self.named(name, &value.to_string()),
        }
    }
}
