//! Turns outside text into [`Sanitized`] text, the only kind that is kept.

mod sanitized;

pub use sanitized::Sanitized;

/// Removes secrets, personal data and invisible characters from text.
#[derive(Debug, Clone, Default)]
pub struct Sanitizer {}

impl Sanitizer {
    /// Sanitizes free text of any size. Line breaks and tabs survive.
    pub fn text(&self, text: &str) -> Sanitized {
        Sanitized::derived(text)
    }

    /// Sanitizes a value that is known by `name`, such as an environment variable or an argument.
    pub fn named(&self, _name: &str, value: &str) -> Sanitized {
        self.text(value)
    }
}
