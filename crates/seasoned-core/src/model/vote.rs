//! What one run adds to the playbook. It is kept with the run, so that it can be taken out again.

use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use super::{
    entry::Purpose,
    fix::Symptom,
    key::{Digest, Id},
};

/// A run's part in the playbook.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Contribution {
    /// What it met, and what it did about it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) votes: Vec<Vote>,
    /// Digests of its task's words, if it overcame a tool's error.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) cues: Vec<u32>,
    /// The entries that it followed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) trials: Vec<Trial>,
    /// The checks passed both before and after the run. Its lesson is then a draft, but the playbook
    /// counts it as verified, since a command such as `make build` did work in it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) stayed_green: bool,
    /// How the playbook counts it now. Absent if it does not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) counted: Option<Counted>,
}

/// How a run was counted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Counted {
    pub is_verified: bool,
    /// Its votes only propose, and its trials wait.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_unconfirmed: bool,
    pub lesson: Id,
}

/// What votes are pooled by: one symptom, or one purpose of a recipe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Topic {
    /// The digest of the symptom's key, or of the purpose.
    pub id: Id,
    /// Absent for a symptom.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) purpose: Option<Purpose>,
}

impl Topic {
    /// The topic of the symptom with `key`.
    pub fn symptom(key: &str) -> Self {
        Self { id: Id::of(Digest::of(["symptom", key])), purpose: None }
    }

    /// `files` tells one kind of edited file from another.
    pub(crate) fn recipe(purpose: Purpose, files: &str) -> Self {
        let id = Id::of(Digest::of(["recipe", &format!("{purpose:?}"), files]));
        Self { id, purpose: Some(purpose) }
    }
}

/// That a run met a topic, and what it did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vote {
    pub topic: Topic,
    /// Empty if it did nothing that another run could repeat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Part>,
    /// What failed, or the patterns of what was edited, the narrowest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subjects: Vec<Subject>,
    #[serde(default)]
    pub support: Support,
    /// The failed calls that the symptom cost, or a recipe's place among the run's.
    #[serde(default)]
    pub measure: u32,
    /// It can destroy work or weaken a check.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_risky: bool,
    /// An earlier vote of the run has the same remedy, and one entry must count the run once.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_repeat: bool,
}

impl Vote {
    /// That a run met `topic`, and no more.
    pub fn new(topic: Topic) -> Self {
        Self {
            topic,
            parts: Vec::new(),
            subjects: Vec::new(),
            support: Support::None,
            measure: 0,
            is_risky: false,
            is_repeat: false,
        }
    }

    /// The keys of all its parts, sorted.
    pub fn keys(&self) -> Vec<Key> {
        let mut keys: Vec<_> = self.parts.iter().flat_map(|part| &part.keys).copied().collect();
        keys.sort_unstable();
        keys.dedup();
        keys
    }
}

/// How far one verified run's vote goes before another agrees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Support {
    /// The run did not overcome the symptom.
    #[default]
    None,
    /// It is shown only once runs agree.
    Guess,
    /// It is offered when the very error occurs.
    Hint,
    /// It is an entry.
    Entry,
}

/// What a vote is about, in the run's own words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Subject {
    /// As a line shows it.
    pub text: Sanitized,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symptom: Option<Symptom>,
    /// The program or tool that failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Key>,
    /// Numbers of the failed command that the remedy repeats, such as a port.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<Sanitized>,
}

/// One part of a remedy or a recipe: a command to run first, a flag to add, a program to use.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// What runs must share to agree on it. An installation has one for each package.
    pub keys: Vec<Key>,
    pub text: Sanitized,
}

impl Part {
    pub fn kind(&self) -> PartKind {
        self.keys[0].0
    }

    /// Whether it says which argument to change, but not to what.
    pub fn is_vague(&self) -> bool {
        self.text.ends_with("=<changed>")
    }
}

/// Names a part, however it is spelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key(pub(crate) PartKind, pub(crate) Id);

impl Key {
    pub(crate) fn new<'a>(kind: PartKind, words: impl IntoIterator<Item = &'a str>) -> Self {
        Self(kind, Id::of(Digest::of(words)))
    }
}

/// The kinds of [`Part`], the most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PartKind {
    /// Run this program, or run it this way.
    Use,
    /// Add this flag, or give this argument.
    Add,
    /// Leave this flag out.
    Drop,
    /// Set this variable, or start the command with this.
    Prefix,
    /// Install this first.
    Install,
    /// Run this command first.
    Run,
    /// Call this tool first.
    Call,
    /// Edit this file.
    Edit,
    /// Use this very form instead.
    Rewrite,
    /// Try again.
    Retry,
    /// Do without this program.
    Missing,
}

impl PartKind {
    /// Whether it is done before the action, and not as part of it.
    pub fn comes_first(self) -> bool {
        matches!(self, Self::Install | Self::Run | Self::Call | Self::Edit)
    }
}

/// What came of following an entry.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trial {
    /// The row of the entry's pool.
    pub pool: Id,
    pub keys: Vec<Key>,
    pub worked: bool,
    /// An earlier trial of the run is of the same entry.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_repeat: bool,
}
