//! How a lesson gains and loses confidence, and when it retires.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::model::verdict::{Verdict, Verified};

const RETIRING_STREAK: u32 = 3;
const RETIRING_CONFIDENCE: f64 = 0.4;

/// How a lesson has held up in the runs that were shown it and followed it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
#[schemars(rename = "Evidence")]
pub struct TrackRecord {
    /// Verified runs that followed it. Its first verification counts as one.
    #[schemars(range(max = u32::MAX))]
    pub supports: u32,
    /// Runs in which it was followed and did not work.
    #[schemars(range(max = u32::MAX))]
    pub contradictions: u32,
    /// Contradictions since the last support.
    #[schemars(range(max = u32::MAX))]
    pub streak: u32,
}

impl TrackRecord {
    pub(crate) fn first(_: Verified) -> Self {
        Self { supports: 1, ..Self::default() }
    }

    pub(crate) fn confidence(self) -> f64 {
        let (supports, contradictions) = (f64::from(self.supports), f64::from(self.contradictions));
        (supports + 1.0) / (supports + contradictions + 2.0)
    }

    pub(crate) fn support(&mut self) {
        self.supports = self.supports.saturating_add(1);
        self.streak = 0;
    }

    pub(crate) fn contradict(&mut self) {
        self.contradictions = self.contradictions.saturating_add(1);
        self.streak = self.streak.saturating_add(1);
    }

    pub(crate) fn is_spent(self) -> bool {
        self.streak >= RETIRING_STREAK || self.confidence() < RETIRING_CONFIDENCE
    }
}

/// What a run says about a lesson that it was shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feedback {
    /// The run followed it and was verified.
    Supported,
    /// The run applied its remedy and met the symptom again, or followed its steps and failed.
    Contradicted,
    /// Nothing can be concluded yet.
    Undecided,
    /// The run did not follow it.
    Unused,
}

impl Feedback {
    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Supported => "supported",
            Self::Contradicted => "contradicted",
            Self::Undecided => "undecided",
            Self::Unused => "unused",
        }
    }

    pub(crate) fn of(usage: Usage, verdict: Verdict) -> Self {
        match verdict {
            _ if usage.symptom_returned => Self::Contradicted,
            _ if !usage.applied_remedy && !usage.followed_steps => Self::Unused,
            Verdict::Verified(_) => Self::Supported,
            Verdict::Failed if usage.followed_steps => Self::Contradicted,
            Verdict::Failed | Verdict::Unverified => Self::Undecided,
        }
    }

    /// Whether it changed the lesson's confidence, which a run does once at most.
    pub(crate) fn counts(self) -> bool {
        matches!(self, Self::Supported | Self::Contradicted)
    }
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How a later run used a lesson.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// It attempted every step of some fix's remedy.
    pub applied_remedy: bool,
    /// It met that fix's symptom afterwards, or from the changed form itself.
    pub symptom_returned: bool,
    /// It attempted at least three quarters of the steps.
    pub followed_steps: bool,
}
