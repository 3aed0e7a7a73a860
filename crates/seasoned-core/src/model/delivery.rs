//! The token that ties a recall to the run that asked for it, so that recall writes nothing.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::key::{Digest, Id};

const PREFIX: &str = "d1.";
/// A share is counted in so many parts.
const WHOLE: u16 = 10_000;

/// The share of runs from which memory is withheld, in ten-thousandths.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Holdout(pub u16);

impl Holdout {
    /// The nearest there is to `share`. What is not a number is none.
    pub fn of(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * f64::from(WHOLE)).round() as u16)
    }

    /// The arm of the run with `key`. It depends on nothing that the run does or is shown.
    pub fn draw(self, key: Digest) -> Arm {
        let lot = u128::from_be_bytes(Digest::of([b"holdout", &key.0[..]]).0) % u128::from(WHOLE);
        match self.0 {
            0 => Arm::Undrawn,
            share if lot < share.into() => Arm::Withheld(self),
            _ => Arm::Given(self),
        }
    }
}

/// Whether a run is given what matches it, and whether chance decided that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arm {
    /// It is given memory, and could not have been held out.
    Undrawn,
    /// It drew memory.
    Given(Holdout),
    /// It drew none.
    Withheld(Holdout),
}

impl Arm {
    /// The holdout under which it was drawn.
    pub fn holdout(self) -> Option<Holdout> {
        match self {
            Self::Undrawn => None,
            Self::Given(holdout) | Self::Withheld(holdout) => Some(holdout),
        }
    }

    /// Whether the run is shown nothing.
    pub fn is_withheld(self) -> bool {
        matches!(self, Self::Withheld(_))
    }

    /// The arm of a run with several recalls: the first that was drawn. What came later may depend
    /// on it, so moving or dropping the run would bias the comparison.
    pub fn of_run(recalls: impl IntoIterator<Item = Self>) -> Option<Self> {
        recalls.into_iter().min_by_key(|arm| *arm == Self::Undrawn)
    }
}

/// What a recall that had a match says about itself.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    /// The run's arm.
    pub arm: Arm,
    /// The lessons that were shown, and the pools of the entries.
    pub shown: Vec<Id>,
}

impl Token {
    /// `None` if `text` is not a token. A `~` and what follows are a server's, and are ignored.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.trim().split('~').next()?.strip_prefix(PREFIX)?.split('.');
        let holdout =
            |share: &str| share.parse().ok().filter(|it| (1..=WHOLE).contains(it)).map(Holdout);
        let arm = match parts.next()? {
            "shown" => Arm::Undrawn,
            drawn => match drawn.split_once('-')? {
                ("shown", share) => Arm::Given(holdout(share)?),
                ("withheld", share) => Arm::Withheld(holdout(share)?),
                _ => return None,
            },
        };
        Some(Self { arm, shown: parts.map(|id| id.parse().ok()).collect::<Option<_>>()? })
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.arm {
            Arm::Undrawn => write!(f, "{PREFIX}shown")?,
            Arm::Given(Holdout(share)) => write!(f, "{PREFIX}shown-{share}")?,
            Arm::Withheld(Holdout(share)) => write!(f, "{PREFIX}withheld-{share}")?,
        }
        self.shown.iter().try_for_each(|id| write!(f, ".{id}"))
    }
}
