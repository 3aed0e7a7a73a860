//! The type that shows text has been through the sanitizer.

use std::{cell::RefCell, fmt, ops::Deref};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::Sanitizer;

/// Text that has been through the sanitizer, or was read back from a store.
///
/// Deserializing one sanitizes its text, so that is no way around the sanitizer.
///
/// ```compile_fail
/// # use seasoned_sanitize::Sanitized;
/// let _: Sanitized = String::from("raw").into();
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline, description = "")]
pub struct Sanitized(String);

/// For text assembled only from sanitized text and our own words. `seasoned` does not re-export it.
pub fn derived(text: impl Into<String>) -> Sanitized {
    Sanitized(text.into())
}

impl Sanitized {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The text within `range`, or none if that is not a range of whole characters.
    #[doc(hidden)]
    #[must_use]
    pub fn part(&self, range: std::ops::Range<usize>) -> Self {
        Self(self.0.get(range).unwrap_or_default().into())
    }

    /// At most `max_chars` characters, the last being `…` if any were dropped.
    #[must_use]
    pub fn truncated(&self, max_chars: usize) -> Self {
        let mut starts = self.0.char_indices().map(|(at, _)| at).skip(max_chars.saturating_sub(1));
        match (starts.next(), starts.next()) {
            (Some(cut), Some(_)) => Self(format!("{}…", &self.0[..cut])),
            _ => self.clone(),
        }
    }
}

/// What deserializing does to text.
enum Reading {
    Outside,
    Stored,
    Again(Sanitizer),
}

thread_local! {
    static READING: RefCell<Reading> = const { RefCell::new(Reading::Outside) };
}

/// Lets `read` deserialize text that was sanitized before it was stored, without the cost of doing
/// so again. `seasoned` does not re-export it.
pub fn stored<T>(read: impl FnOnce() -> T) -> T {
    reading(Reading::Stored, read)
}

/// Lets `read` deserialize text that was stored under older rules, through `sanitizer`.
pub fn resanitized<T>(sanitizer: &Sanitizer, read: impl FnOnce() -> T) -> T {
    reading(Reading::Again(sanitizer.clone()), read)
}

fn reading<T>(how: Reading, read: impl FnOnce() -> T) -> T {
    struct Restore(Reading);
    impl Drop for Restore {
        fn drop(&mut self) {
            READING.set(std::mem::replace(&mut self.0, Reading::Outside));
        }
    }
    let _restore = Restore(READING.replace(how));
    read()
}

impl<'de> Deserialize<'de> for Sanitized {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        Ok(READING.with_borrow(|reading| match reading {
            Reading::Outside => Sanitizer::default().text(&text),
            Reading::Stored => Self(text),
            Reading::Again(sanitizer) => sanitizer.text(&text),
        }))
    }
}

impl Deref for Sanitized {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Sanitized {
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl fmt::Display for Sanitized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Sanitized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
