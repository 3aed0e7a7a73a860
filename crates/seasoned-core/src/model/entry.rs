//! An entry of the playbook, as it is listed and shared: `entry.v1.json`.

use std::fmt;

use schemars::JsonSchema;
use seasoned_sanitize::{Sanitized, derived};
use serde::{Deserialize, Serialize};

use super::{fix::Symptom, identity::Scope, inert::inert, key::Id};

/// How much of an error a line quotes.
const QUOTED_CHARS: usize = 100;

/// One piece of advice for a project: what its runs agree on, or what a person wrote.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Seasoned playbook entry, version 1")]
#[non_exhaustive]
pub struct Entry {
    /// The major version of this format.
    #[schemars(extend("const" = 1))]
    pub version: u32,
    /// Unique within the project. The same learned advice has the same id in any store.
    pub id: Id,
    /// Where it comes from.
    pub kind: Kind,
    /// Only an `active` entry is shown to an agent.
    pub status: Status,
    /// Who may be shown it.
    pub scope: Scope,
    /// Its line in a block.
    pub text: Sanitized,
    /// What to do.
    pub advice: Sanitized,
    /// What a recipe is for: `setup`, `build`, `test`, `lint` or `after_edit`. It is `missing` for
    /// a fix that only says that a program is not installed. More may be added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub purpose: Option<Purpose>,
    /// What fails, or the files whose editing a recipe follows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<Sanitized>,
    /// The failure that its line quotes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub symptom: Option<Symptom>,
    /// The error lines that it prevents.
    #[serde(default)]
    pub symptoms: Vec<Sanitized>,
    /// The runs that bear it out: they did what it says, and that worked.
    #[schemars(range(max = u32::MAX))]
    pub runs: u64,
    /// The runs that followed it in vain.
    #[serde(default)]
    #[schemars(range(max = u32::MAX))]
    pub failed: u64,
    /// The runs that met its symptoms, or that had occasion for the recipe.
    #[serde(default)]
    #[schemars(range(max = u32::MAX))]
    pub met: u64,
    /// The operating systems that it was learned on. Empty if it holds on any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub systems: Vec<String>,
    /// A person vouched for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub approved: bool,
    /// A person reworded its advice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub edited: bool,
    /// It gets room in the briefing before any other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    /// The user who wrote or reworded it. Erasing them removes their words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
}

/// The kinds of entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "EntryKind")]
#[non_exhaustive]
pub enum Kind {
    /// How the project is set up, built, tested or linted, or what follows an edit.
    Recipe,
    /// A symptom, and the smallest change that overcomes it.
    Fix,
    /// Whatever a person wrote.
    Taught,
}

/// Where an entry stands.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "EntryStatus")]
#[non_exhaustive]
pub enum Status {
    /// Shown to agents.
    Active,
    /// It waits for a person: no verified run bears it out, or it can destroy work or weaken a check.
    Proposed,
    /// It failed three runs in a row. A verified run in which it works brings it back.
    Retired,
    /// A person withdrew it, for good.
    Revoked,
}

/// What an entry is for, where its kind does not say.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// Readies a fresh checkout.
    Setup,
    /// Builds the project.
    Build,
    /// Runs its tests.
    Test,
    /// Runs a linter or a type checker.
    Lint,
    /// Follows an edit of certain files.
    AfterEdit,
    /// Says that a program is not installed.
    Missing,
}

impl Entry {
    /// An active entry that no run bears out yet. [`Self::worded`] gives it its text.
    pub(crate) fn new(id: Id, kind: Kind, scope: Scope, advice: Sanitized) -> Self {
        Self {
            version: 1,
            id,
            kind,
            status: Status::Active,
            scope,
            text: Sanitized::default(),
            advice,
            purpose: None,
            subject: None,
            symptom: None,
            symptoms: Vec::new(),
            runs: 0,
            failed: 0,
            met: 0,
            systems: Vec::new(),
            approved: false,
            edited: false,
            pinned: false,
            author: None,
        }
    }

    /// The same, with `text` brought up to date.
    pub(crate) fn worded(self) -> Self {
        Self { text: self.line(false), ..self }
    }

    /// Its line in a block. With `by_class`, it quotes none of a tool's own words.
    pub(crate) fn line(&self, by_class: bool) -> Sanitized {
        let Self { runs, failed, met, .. } = self;
        let standing = match (self.kind, self.purpose) {
            (Kind::Taught, _) => String::new(),
            _ if self.edited => " (edited by a person)".into(),
            _ if self.approved => " (approved by a person)".into(),
            (_, None) => format!(" (worked {runs} of {})", runs.saturating_add(*failed)),
            (_, Some(Purpose::Missing)) => format!(" (in {runs} runs)"),
            (_, Some(Purpose::Setup | Purpose::AfterEdit)) => format!(" (in {runs} of {met} runs)"),
            (_, Some(_)) if *runs == 1 => " (passed in 1 run)".into(),
            (_, Some(_)) => format!(" (passed in {runs} runs)"),
        };
        derived(format!("{}{}{standing}", self.opening(by_class), self.advice))
    }

    /// Its line without the count of runs, which stays the same from one run to the next.
    pub fn without_counts(&self) -> Sanitized {
        derived(inert(&format!("{}{}", self.opening(false), self.advice)))
    }

    /// What comes before the advice in its line.
    pub(crate) fn opening(&self, by_class: bool) -> String {
        let subject = self.subject.as_deref().unwrap_or_default();
        match (self.kind, self.purpose, &self.symptom) {
            (Kind::Fix, _, Some(Symptom { line: Some(line), .. })) if !by_class => {
                format!("Fix: {subject} fails with \"{}\" → ", line.truncated(QUOTED_CHARS))
            }
            (Kind::Fix, _, Some(Symptom { class, .. })) => {
                format!("Fix: {subject} fails with [{class}] → ")
            }
            (Kind::Recipe, Some(Purpose::Setup), _) => "Setup: ".into(),
            (Kind::Recipe, Some(Purpose::Build), _) => "Build: ".into(),
            (Kind::Recipe, Some(Purpose::Test), _) => "Test: ".into(),
            (Kind::Recipe, Some(Purpose::Lint), _) => "Lint: ".into(),
            (Kind::Recipe, Some(Purpose::AfterEdit), _) => format!("After editing {subject}: "),
            _ => "Taught: ".into(),
        }
    }
}

impl Kind {
    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Recipe => "recipe",
            Self::Fix => "fix",
            Self::Taught => "taught",
        }
    }
}

impl Status {
    /// Every status.
    pub const ALL: &[Self] = &[Self::Active, Self::Proposed, Self::Retired, Self::Revoked];

    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Proposed => "proposed",
            Self::Retired => "retired",
            Self::Revoked => "revoked",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
