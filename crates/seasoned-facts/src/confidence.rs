//! How sure a fact is, term by term.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    fact::{Basis, Citation, Fact, Status},
    statement::USER,
};

const WEIGHTS: Terms =
    Terms { corroboration: 0.4, recency: 0.3, verification: 0.2, confirmation: 0.1 };
const MONTH_DAYS: f64 = 365.25 / 12.0;
const HALF_LIFE_OF_ONE: f64 = 6.0 * MONTH_DAYS;
const HALF_LIFE_OF_SEVERAL: f64 = 18.0 * MONTH_DAYS;
/// On the subject of themselves, users count as so many witnesses.
const OWN_WORD: f64 = 2.0;

/// The terms of a fact's confidence. They are weighted, and add up to it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ConfidenceTerms")]
#[non_exhaustive]
pub struct Terms {
    /// Up to 0.40. Each independent origin halves the doubt that is left; repeats add less and less.
    pub corroboration: f64,
    /// Up to 0.30. It halves in 6 months for one origin, and in 18 for several.
    pub recency: f64,
    /// 0.20 for a verified fact.
    pub verification: f64,
    /// 0.10 if the user has said so.
    pub confirmation: f64,
}

/// A fact, and how sure it is now.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Known {
    /// The fact.
    #[serde(flatten)]
    pub fact: Fact,
    /// From 0 to 1.
    pub confidence: f64,
    /// Its parts.
    pub terms: Terms,
}

/// The numbers from which corroboration and recency are worked out.
pub struct Inputs<'a> {
    /// Who vouches for the fact.
    pub origins: Vec<Origin<'a>>,
    /// Since it was last heard.
    pub age_days: f64,
    /// The age at which its recency has halved.
    pub half_life_days: f64,
}

/// One independent source of evidence.
pub struct Origin<'a> {
    /// What it is called.
    pub name: &'a str,
    /// 2 for the user's own word, and otherwise 1.
    pub weight: f64,
    /// In how many sessions it has said so.
    pub sessions: usize,
}

impl<'a> Inputs<'a> {
    /// Those of `fact` at `now`.
    pub fn of(fact: &'a Fact, now: Timestamp) -> Self {
        let mut origins = BTreeMap::<_, (f64, BTreeSet<_>)>::new();
        let counts =
            |it: &&Citation| it.basis != Basis::Proposed || fact.status == Status::Candidate;
        for evidence in fact.evidence.iter().filter(counts) {
            // Whoever resolves a fact speaks for the user, and is not a second witness.
            let is_resolution = evidence.basis == Basis::Stated && evidence.episode.is_none();
            let origin = if is_resolution { USER } else { evidence.origin.as_str() };
            let (weight, sessions) = origins.entry(origin).or_default();
            *weight = weight.max(if evidence.basis == Basis::Stated { OWN_WORD } else { 1.0 });
            sessions.insert(&evidence.session);
        }
        Self {
            age_days: now.duration_since(fact.last_heard()).as_secs_f64().max(0.0) / 86_400.0,
            half_life_days: if origins.len() > 1 { HALF_LIFE_OF_SEVERAL } else { HALF_LIFE_OF_ONE },
            origins: (origins.into_iter())
                .map(|(name, (weight, sessions))| Origin { name, weight, sessions: sessions.len() })
                .collect(),
        }
    }

    /// How many witnesses its origins count as.
    pub fn witnesses(&self) -> f64 {
        self.origins.iter().map(Origin::witnesses).sum()
    }
}

impl Origin<'_> {
    /// However often it repeats itself, it adds less than half a witness.
    pub fn witnesses(&self) -> f64 {
        self.weight + 0.5 - 0.5 / self.sessions as f64
    }
}

/// How sure `fact` is at `now`.
pub fn assess(fact: Fact, now: Timestamp) -> Known {
    let inputs = Inputs::of(&fact, now);
    let terms = Terms {
        corroboration: rounded(WEIGHTS.corroboration * (1.0 - 0.5_f64.powf(inputs.witnesses()))),
        recency: rounded(WEIGHTS.recency * 0.5_f64.powf(inputs.age_days / inputs.half_life_days)),
        verification: WEIGHTS.verification * f64::from(fact.verified),
        confirmation: WEIGHTS.confirmation * f64::from(fact.confirmed),
    };
    let Terms { corroboration, recency, verification, confirmation } = terms;
    Known {
        fact,
        confidence: rounded(corroboration + recency + verification + confirmation),
        terms,
    }
}

/// The gates judge the number that people are shown.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
