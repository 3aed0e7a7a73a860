//! The gates: how sure a fact must be to act on it, or to answer with it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::confidence::rounded;

/// The gates, and how many facts a context holds.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Policy {
    /// The least confidence to act on. The default is 0.80.
    pub act: f64,
    /// The least confidence to answer with, naming the sources. The default is 0.40.
    pub answer: f64,
    /// Rivals that are no further apart than this always ask. The default is 0.15.
    pub margin: f64,
    /// The most facts in a context, besides up to 16 standing instructions. The default is 4.
    pub budget: usize,
}

/// What an agent may do with what is known, from the boldest to the most careful.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Decision {
    /// Rely on it.
    Act,
    /// Say it, with its sources.
    Answer,
    /// Ask the user.
    Ask,
}

impl Default for Policy {
    fn default() -> Self {
        Self { act: 0.8, answer: 0.4, margin: 0.15, budget: 4 }
    }
}

impl Policy {
    /// Reads lines such as `act = 0.9`. A setting that is left out keeps its default.
    #[cfg(feature = "files")]
    pub fn from_toml(text: &str) -> Result<Self, seasoned_core::model::input::InvalidInput> {
        let invalid = |problem: &str| seasoned_core::model::input::InvalidInput::new("", problem);
        let policy: Self = toml::from_str(text).map_err(|it| invalid(it.to_string().trim_end()))?;
        let Self { act, answer, margin, budget } = policy;
        for (name, share) in [("act", act), ("answer", answer), ("margin", margin)] {
            if !(0.0..=1.0).contains(&share) {
                return Err(invalid(&format!("{name} is {share}, and must be from 0 to 1")));
            }
        }
        if answer > act {
            return Err(invalid(&format!("answer ({answer}) is above act ({act})")));
        }
        if budget == 0 {
            return Err(invalid("budget must be at least 1"));
        }
        Ok(policy)
    }

    pub(crate) fn gate(&self, confidence: f64) -> Decision {
        match confidence {
            it if it >= self.act => Decision::Act,
            it if it >= self.answer => Decision::Answer,
            _ => Decision::Ask,
        }
    }

    pub(crate) fn are_close(&self, one: f64, other: f64) -> bool {
        rounded((one - other).abs()) <= self.margin
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
}
