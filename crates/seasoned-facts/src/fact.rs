//! A stored fact: a claim, all that speaks for it, and all that ended it.

use std::{collections::BTreeMap, fmt, ops::Range};

use jiff::Timestamp;
use schemars::JsonSchema;
use seasoned_core::model::key::{Digest, Id};
use seasoned_sanitize::{Sanitized, Sanitizer};
use serde::{Deserialize, Serialize};

use crate::{
    statement::{Claim, FactIdentity, Kind},
    transfer::Unknown,
};

/// Besides its first, so many of an origin's latest repeats are kept. More would add no confidence.
const REPEATS: usize = 15;
const ENDINGS: usize = 32;

/// Something known about one user. Its status follows from its evidence and its rivals'.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Seasoned fact, version 1")]
#[non_exhaustive]
pub struct Fact {
    /// The major version of this format.
    #[schemars(extend("const" = 1))]
    pub version: u32,
    /// Unique among the user's facts.
    pub id: Id,
    /// The project that it is known in.
    pub project: String,
    /// Whom it is about.
    pub user: String,
    /// What is said.
    #[serde(flatten)]
    pub claim: Claim,
    /// Where it stands. Only an active fact is put in context.
    pub status: Status,
    /// What speaks for it, oldest first.
    #[schemars(length(min = 1))]
    pub evidence: Vec<Citation>,
    /// The times that it was ended, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub endings: Vec<Ending>,
    /// The fact that took its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced_by: Option<Id>,
    /// The active facts that disagree with it.
    #[serde(default)]
    pub rivals: Vec<Id>,
    /// Whether it is the user's own word, or is checked or from two origins with none dissenting.
    #[serde(default)]
    pub verified: bool,
    /// Whether the user has said so, and has not taken it back.
    #[serde(default)]
    pub confirmed: bool,
    /// When a message last left it unclear whether this active fact still holds. Until the user or
    /// a person says which, the decision is to ask.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub doubted_at: Option<Timestamp>,
    /// The later fact that put it in doubt. A context shows the two together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubted_by: Option<Id>,
    /// The time of its first evidence.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub created_at: Timestamp,
    /// The time of its latest evidence or ending.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub updated_at: Timestamp,
    #[serde(flatten)]
    #[schemars(skip)]
    pub(crate) unknown: Unknown,
}

/// Where a fact stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FactStatus")]
#[non_exhaustive]
pub enum Status {
    /// It holds.
    Active,
    /// A model or an import proposed it, and it waits for a person.
    Candidate,
    /// It was true, and no longer is.
    Superseded,
    /// The user asked to forget it. Only the user brings it back.
    Forgotten,
    /// The auditor found it to be a stray claim.
    Dismissed,
    /// It was a pattern, and the episodes no longer show it.
    Withdrawn,
}

/// One time that a claim was made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "FactEvidence")]
#[non_exhaustive]
pub struct Citation {
    /// The episode that made it. A person's resolution has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub episode: Option<Id>,
    /// How it is known.
    pub basis: Basis,
    /// Where it can be looked up, such as a file.
    pub source: Sanitized,
    /// Who vouches for it. Claims with one origin are not independent.
    pub origin: Sanitized,
    /// The sitting that it was made in.
    pub session: Sanitized,
    /// When it was made.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// The user's own words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub quote: Option<Sanitized>,
    /// Where they are, in bytes of the episode's text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<usize>>,
    /// The model that read them, if rules did not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<Sanitized>,
    #[serde(flatten)]
    #[schemars(skip)]
    pub(crate) unknown: Unknown,
}

/// How a claim is known, from the weakest to the strongest.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FactBasis")]
#[non_exhaustive]
pub enum Basis {
    /// A model that is on trial read it, or an import that is not trusted had it.
    Proposed,
    /// An event or a note shows it.
    Observed,
    /// The caller checked it.
    Checked,
    /// The user said it, or confirmed it.
    Stated,
}

/// One time that a fact was ended. The auditor's findings are not among these: they are worked out
/// anew from the evidence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Ending {
    /// When.
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub at: Timestamp,
    /// What it became.
    pub status: Status,
    /// The fact that took its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<Id>,
    /// The message that ended it. A person's command has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub episode: Option<Id>,
    #[serde(flatten)]
    #[schemars(skip)]
    pub(crate) unknown: Unknown,
}

/// Whose facts and episodes they are.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    /// The project.
    pub project: String,
    /// The user.
    pub user: String,
}

impl Status {
    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Candidate => "candidate",
            Self::Superseded => "superseded",
            Self::Forgotten => "forgotten",
            Self::Dismissed => "dismissed",
            Self::Withdrawn => "withdrawn",
        }
    }

    pub(crate) fn is_ended(self) -> bool {
        !matches!(self, Self::Active | Self::Candidate)
    }
}

impl Citation {
    /// Evidence that no episode holds.
    pub(crate) fn bare(
        basis: Basis,
        source: &str,
        origin: &str,
        at: Timestamp,
        sanitizer: &Sanitizer,
    ) -> Self {
        Self {
            episode: None,
            basis,
            source: sanitizer.text(source),
            origin: sanitizer.text(origin),
            session: sanitizer.text(&at.strftime("%F").to_string()),
            at,
            quote: None,
            span: None,
            model: None,
            unknown: Unknown::new(),
        }
    }
}

impl Ending {
    /// One that no message made.
    pub(crate) fn new(at: Timestamp, status: Status, by: Option<Id>) -> Self {
        Self { at, status, by, episode: None, unknown: Unknown::new() }
    }
}

impl Owner {
    /// One user of one project.
    pub fn new(project: &str, user: &str) -> Self {
        Self { project: project.into(), user: user.into() }
    }
}

/// An id that is the same in every store, so that an export keeps its references.
pub(crate) fn id_of<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> Id {
    Id((u128::from_be_bytes(Digest::of(parts).0) >> 64) as i64)
}

pub(crate) fn fact_id(identity: &FactIdentity) -> Id {
    id_of([identity.key()])
}

impl Fact {
    /// With no evidence yet.
    pub(crate) fn new(owner: &Owner, claim: Claim, at: Timestamp) -> Self {
        Self {
            version: 1,
            id: fact_id(&claim.identity),
            project: owner.project.clone(),
            user: owner.user.clone(),
            claim,
            status: Status::Candidate,
            evidence: Vec::new(),
            endings: Vec::new(),
            replaced_by: None,
            rivals: Vec::new(),
            verified: false,
            confirmed: false,
            doubted_at: None,
            doubted_by: None,
            created_at: at,
            updated_at: at,
            unknown: Unknown::new(),
        }
    }

    /// When it was last claimed.
    pub(crate) fn last_heard(&self) -> Timestamp {
        self.evidence.last().map_or(self.created_at, |it| it.at)
    }

    /// Whether it is an active instruction. Its conditions are for the model that reads it to judge.
    pub(crate) fn is_standing(&self) -> bool {
        self.status == Status::Active && self.claim.kind == Kind::Instruction
    }

    /// Dates to `now` what is dated after it, and would outrank all that the user says until then.
    pub(crate) fn backdate(&mut self, now: Timestamp) {
        let times = self.evidence.iter_mut().map(|it| &mut it.at);
        times.chain(self.endings.iter_mut().map(|it| &mut it.at)).for_each(|at| *at = now.min(*at));
        self.tidy();
    }

    /// Whether it waits for a person.
    pub(crate) fn is_unsettled(&self) -> bool {
        !self.rivals.is_empty() || self.doubted_at.is_some()
    }

    /// Whether it had been claimed by then, and not ended since.
    pub(crate) fn was_unended(&self, at: Timestamp) -> bool {
        let heard = self.evidence.iter().rfind(|it| it.at <= at && it.basis != Basis::Proposed);
        heard.is_some_and(|heard| !self.endings.iter().any(|it| (heard.at..=at).contains(&it.at)))
    }

    /// Puts evidence and endings in a form that does not depend on the order of their arrival.
    pub(crate) fn tidy(&mut self) {
        self.evidence.sort_by_key(|it| (it.at, it.episode, std::cmp::Reverse(it.basis)));
        self.evidence.dedup_by_key(|it| (it.at, it.episode));
        if self.claim.kind != Kind::Pattern {
            let mut counts = BTreeMap::<_, (usize, usize)>::new();
            for it in &self.evidence {
                counts.entry((it.origin.clone(), it.basis)).or_default().1 += 1;
            }
            self.evidence.retain(|it| {
                let (seen, all) = counts.entry((it.origin.clone(), it.basis)).or_default();
                *seen += 1;
                *seen == 1 || *seen + REPEATS > *all
            });
        }
        self.endings.sort_by_key(|it| (it.at, it.status as u8, it.by, it.episode));
        self.endings.dedup();
        self.endings.drain(..self.endings.len().saturating_sub(ENDINGS));
        self.created_at = self.evidence.first().map_or(self.created_at, |it| it.at);
        let heard = self.last_heard();
        self.updated_at = self.endings.last().map_or(heard, |it| it.at.max(heard));
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
