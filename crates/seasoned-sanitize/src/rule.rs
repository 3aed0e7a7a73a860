//! A caller's own redaction rule.

use std::{fmt, ops::Range};

use regex::Regex;

use super::marker;

/// A pattern whose matches become `[REDACTED:label]`.
///
/// ```
/// # use seasoned_sanitize::{Rule, Sanitizer};
/// // `badge 4812 denied` becomes `badge [REDACTED:badge] denied`.
/// let rule = Rule::new("badge", r"badge (?<secret>\d+)")?;
/// # let sanitized = Sanitizer::default().with_rule(rule).text("badge 4812 denied");
/// # assert_eq!(sanitized, "badge [REDACTED:badge] denied");
/// # Ok::<(), seasoned_sanitize::InvalidRule>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    label: String,
    pattern: Regex,
    secret_group: Option<usize>,
}

/// Why a [`Rule`] was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidRule {
    /// The label would not fit in a marker.
    #[error("the label {0:?} must be 1 to 40 ASCII letters, digits, `-` or `_`")]
    Label(String),
    /// The pattern is not a regular expression.
    #[error("the pattern of rule `{label}` is invalid: {reason}")]
    #[non_exhaustive]
    Pattern {
        /// The rule's label.
        label: String,
        /// What is wrong with the pattern.
        reason: String,
    },
}

impl Rule {
    /// A rule from a pattern in the syntax of the `regex` crate.
    ///
    /// If a group named `secret` takes part in a match, only that group is replaced.
    ///
    /// # Errors
    ///
    /// If the pattern is invalid, or the label is not 1 to 40 ASCII letters, digits, `-` or `_`.
    pub fn new(label: impl Into<String>, pattern: &str) -> Result<Self, InvalidRule> {
        let label = label.into();
        if !marker::is_label(&label) {
            return Err(InvalidRule::Label(label));
        }
        let pattern = Regex::new(pattern).map_err(|error| {
            // The lines before the last quote the pattern, which may spell out a secret.
            let message = error.to_string();
            let reason = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
            InvalidRule::Pattern { label: label.clone(), reason: reason.to_owned() }
        })?;
        let secret_group = pattern.capture_names().position(|name| name == Some("secret"));
        Ok(Self { label, pattern, secret_group })
    }

    pub(super) fn label(&self) -> &str {
        &self.label
    }

    pub(super) fn matches(&self, text: &str) -> Vec<Range<usize>> {
        match self.secret_group {
            None => self.pattern.find_iter(text).map(|found| found.range()).collect(),
            Some(group) => (self.pattern.captures_iter(text))
                .filter_map(|found| Some(found.get(group).or(found.get(0))?.range()))
                .collect(),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule").field("label", &self.label).finish_non_exhaustive()
    }
}
