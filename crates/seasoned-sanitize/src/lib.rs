//! Turns outside text into [`Sanitized`] text, the only kind that is kept.
//!
//! Invisible characters go first. Each detector then reports what it finds in the same text, and
//! the findings are replaced together, so that no rule can hide a secret from another.

mod argument;
mod assignment;
mod command;
mod email;
mod entropy;
mod environment;
mod findings;
mod home;
mod input;
mod invisible;
mod json;
mod marker;
mod name;
mod named_after;
mod nested;
mod number;
mod password;
mod phrase;
mod private_key;
mod program;
mod purpose;
mod reference;
mod registered;
mod request;
mod rule;
mod sanitized;
mod scan;
mod shape;
mod span;
mod token;
mod url;
mod value;
mod word;

use std::{ffi::OsString, fmt, sync::Arc};

use secrecy::SecretString;

use findings::Findings;
use invisible::Joiners;
pub use invisible::is_invisible;
pub use marker::redactions;
use registered::RegisteredSecret;
pub use rule::{InvalidRule, Rule};
pub use sanitized::{Sanitized, derived, resanitized, stored};

/// The version of the built-in rules. It rises when they redact more, so that a store can tell
/// which text to sanitize again. The rules of 0.1.0 are version 1.
pub const VERSION: u32 = 3;

/// A replacement can expose a neighbour, so changed text is read again. Two passes are the norm.
const MAX_PASSES: usize = 8;

/// Removes secrets, personal data and invisible characters from text.
///
/// ```
/// use seasoned_sanitize::Sanitizer;
///
/// let command = Sanitizer::default().text("mysql -phunter2 < /home/alice/dump.sql");
/// assert_eq!(command, "mysql -p[REDACTED:password] < ~/dump.sql");
/// ```
#[derive(Clone, Default)]
pub struct Sanitizer {
    secrets: Arc<Vec<RegisteredSecret>>,
    rules: Arc<Vec<Rule>>,
    exemptions: Arc<Vec<Rule>>,
}

impl Sanitizer {
    /// Also redacts this value, and its URL-encoded, JSON-escaped and shell-quoted forms.
    ///
    /// A value under 4 characters is ignored. One under 8 is redacted only as a whole word.
    #[must_use]
    pub fn with_secret(mut self, secret: SecretString) -> Self {
        Arc::make_mut(&mut self.secrets).extend(RegisteredSecret::new(&secret));
        self
    }

    /// Also redacts the values of the secret-like variables among these, such as
    /// [`std::env::vars_os`] gives. One that ordinary text may hold too, or that an exemption
    /// given so far matches, is passed over.
    #[must_use]
    pub fn with_variables(self, variables: impl IntoIterator<Item = (OsString, OsString)>) -> Self {
        let text = |it: OsString| it.to_string_lossy().into_owned();
        let variables = variables.into_iter().map(|(name, value)| (text(name), text(value)));
        let mut secrets = environment::secrets(&variables.collect::<Vec<_>>());
        secrets.retain(|secret| !self.is_exempt(secret));
        secrets.into_iter().map(Into::into).fold(self, Self::with_secret)
    }

    /// Also redacts what this rule matches.
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        Arc::make_mut(&mut self.rules).push(rule);
        self
    }

    /// Keeps what this rule matches from the built-in detectors, though not from registered
    /// secrets or the caller's own rules.
    #[must_use]
    pub fn with_exemption(mut self, rule: Rule) -> Self {
        Arc::make_mut(&mut self.exemptions).push(rule);
        self
    }

    /// Sanitizes free text of any size. Line breaks and tabs survive.
    pub fn text(&self, text: &str) -> Sanitized {
        let mut text = invisible::strip(text, self.joiners());
        let mut unread = Vec::from_iter(Some(0..text.len()));
        for _ in 0..MAX_PASSES {
            let mut found = Findings::default();
            self.find_callers_own(&text, &mut found);
            let own = found.count();
            scan::find(&text, &unread, &mut found);
            self.exemptions.iter().for_each(|rule| found.spare(own, &rule.matches(&text)));
            let Some(redacted) = found.apply(&text, |label| self.writes_label(label)) else {
                break;
            };
            text = redacted.text.into();
            unread = redacted.surroundings;
        }
        derived(text)
    }

    /// Sanitizes a value that is known by `name`, such as an environment variable or an argument.
    pub fn named(&self, name: &str, value: &str) -> Sanitized {
        let visible = invisible::strip(value, Joiners::Strip);
        match name::label_of_value(name, visible.trim()) {
            Some(label) if !marker::is_marker(&visible) && !self.is_exempt(&visible) => {
                derived(marker::new(label))
            }
            _ => self.text(value),
        }
    }

    /// Sanitizes a JSON value known by `name` into compact JSON. A string becomes its bare text.
    ///
    /// A value under a secret-like key is replaced at any depth, and an array of strings is also
    /// read as a command line.
    pub fn json(&self, name: &str, value: &serde_json::Value) -> Sanitized {
        derived(match json::sanitize(self, name, value) {
            serde_json::Value::String(text) => text,
            other => other.to_string(),
        })
    }

    /// As [`json`](Self::json), without turning the value into text.
    pub fn value(&self, name: &str, value: &serde_json::Value) -> serde_json::Value {
        json::sanitize(self, name, value)
    }

    fn find_callers_own<'s>(&'s self, text: &str, found: &mut Findings<'s>) {
        for rule in self.rules.iter() {
            rule.matches(text).into_iter().for_each(|range| found.redact(range, rule.label()));
        }
        for secret in self.secrets.iter() {
            secret.find(text, found);
        }
    }

    /// A joiner could split a registered secret that is written in a script that uses them.
    fn joiners(&self) -> Joiners {
        let all_ascii = self.secrets.iter().all(RegisteredSecret::is_ascii);
        if all_ascii { Joiners::KeepInSpelling } else { Joiners::Strip }
    }

    fn is_exempt(&self, value: &str) -> bool {
        self.exemptions.iter().any(|rule| rule.matches(value).contains(&(0..value.len())))
    }

    fn writes_label(&self, label: &str) -> bool {
        marker::BUILT_IN.contains(&label) || self.rules.iter().any(|rule| rule.label() == label)
    }
}

impl fmt::Debug for Sanitizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sanitizer")
            .field("secrets", &self.secrets.len())
            .field("rules", &self.rules)
            .finish()
    }
}
