//! What a user said about themselves, in a form that can be compared with what they said before.

use std::{ops::Range, sync::LazyLock};

use schemars::JsonSchema;
use seasoned_sanitize::{Sanitized, Sanitizer};
use serde::{Deserialize, Serialize};

use crate::terms::{normal, singular_words, stemmed_words, terms};

/// The subject of a claim about the one who speaks.
pub const USER: &str = "user";

/// What sort of thing is known. Context prefers them in this order.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FactKind")]
#[non_exhaustive]
pub enum Kind {
    /// A standing order: "Always answer in French."
    Instruction,
    /// Something true of the user: "I live in Lyon."
    Fact,
    /// What the user likes or dislikes: "I prefer aisle seats."
    Preference,
    /// What the user has been seen to do time and again. No message states one.
    Pattern,
}

/// What makes two claims the same. Its parts are in lower case, with no articles or punctuation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FactIdentity {
    /// Whom or what it is about: `user`.
    pub subject: String,
    /// What is said of the subject: `live in`, `home airport`, `prefer seat`.
    pub attribute: String,
    /// The attribute's value: `lyon`, `sfo`, `aisle seats`.
    pub value: String,
    /// When it holds, such as `short trips`. Empty means always.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub scope: String,
    /// Whether the value is denied.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub negated: bool,
}

impl FactIdentity {
    /// An identity from parts as they were written.
    pub(crate) fn new(subject: &str, attribute: &str, value: &str, scope: &str) -> Self {
        let [subject, attribute, value, scope] = [subject, attribute, value, scope].map(normal);
        Self { subject, attribute, value, scope, negated: false }
    }

    /// A wording for a claim that has none of its own: "editor: helix".
    pub(crate) fn summary(&self) -> String {
        let not = if self.negated { "not " } else { "" };
        format!("{}: {not}{} {}", self.attribute, self.value, self.scope).trim_end().into()
    }

    /// The same for claims that differ only in value or negation, and so may be rivals.
    pub(crate) fn slot(&self) -> String {
        let (attribute, scope) = (stemmed_words(&self.attribute), singular_words(&self.scope));
        format!("{}|{attribute}|{scope}", self.subject)
    }

    /// The same for identities that differ only in their plurals.
    pub(crate) fn key(&self) -> String {
        let not = if self.negated { "not" } else { "" };
        format!("{}|{not}|{}", self.slot(), singular_words(&self.value))
    }
}

/// One thing that is said to be true.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Claim {
    /// What sort of thing it is.
    pub kind: Kind,
    /// What it is compared by.
    pub identity: FactIdentity,
    /// Whether the attribute has one value at a time, as a home has and allergies have not.
    pub single: bool,
    /// The claim as it is shown. From a message, it is the user's own words: "I live in Lyon".
    pub text: Sanitized,
    /// The words that name its domain: `seat`, `trip`.
    pub tags: Vec<String>,
}

impl Claim {
    /// A claim whose tags are the words of its attribute and scope.
    pub(crate) fn new(kind: Kind, identity: FactIdentity, single: bool, text: &str) -> Self {
        static SANITIZER: LazyLock<Sanitizer> = LazyLock::new(Sanitizer::default);
        let mut tags = terms(&format!("{} {}", identity.attribute, identity.scope));
        tags.sort();
        tags.dedup();
        Self { kind, identity, single, text: SANITIZER.text(text), tags }
    }
}

/// One thing that a message asks of memory. [`lifecycle::decide`](crate::lifecycle::decide) tells
/// what becomes of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Statement {
    /// The user's own words, as bytes of the sanitized message.
    pub span: Range<usize>,
    /// What is said to be true, unless the user only asks to forget.
    pub claim: Option<Claim>,
    /// What it does to earlier claims.
    pub intent: Intent,
    /// Whether its claim is kept only if it bears on an earlier one: "The port is 8081 now."
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_link: bool,
}

/// What a statement does to earlier claims. The aliases are in episodes that 0.1.0 stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// Nothing, beyond what its own identity implies.
    #[serde(alias = "add")]
    State,
    /// It may take the place of something that it does not name: "I use Helix now."
    #[serde(alias = "switch")]
    Change,
    /// It takes the place of the target: "I switched from Vim to Helix."
    #[serde(alias = "amend")]
    Replace(Target),
    /// The target has stopped being true: "I no longer use Vim."
    #[serde(alias = "permit")]
    Retract(Target),
    /// The target may have stopped being true: "I'm sick of jazz."
    Doubt(Target),
    /// The target is to be forgotten.
    Forget(Target),
}

impl Intent {
    pub(crate) fn target(&self) -> Option<&Target> {
        match self {
            Self::State | Self::Change => None,
            Self::Replace(target)
            | Self::Retract(target)
            | Self::Doubt(target)
            | Self::Forget(target) => Some(target),
        }
    }
}

/// The earlier claims that a statement means.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// The one claim that these words describe.
    Words(String),
    /// Every claim that these words describe: "everything about flights".
    Every(String),
    /// The claim with this identity.
    Exactly(FactIdentity),
}
