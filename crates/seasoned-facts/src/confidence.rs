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
const MONTH_SECONDS: f64 = 365.25 / 12.0 * 86_400.0;
const HALF_LIFE_OF_ONE: f64 = 6.0 * MONTH_SECONDS;
const HALF_LIFE_OF_SEVERAL: f64 = 18.0 * MONTH_SECONDS;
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

/// How sure `fact` is at `now`.
pub fn assess(fact: Fact, now: Timestamp) -> Known {
    let mut origins = BTreeMap::<_, (f64, BTreeSet<_>)>::new();
    let counts = |it: &&Citation| it.basis != Basis::Proposed || fact.status == Status::Candidate;
    for evidence in fact.evidence.iter().filter(counts) {
        // Whoever resolves a fact speaks for the user, and is not a second witness.
        let is_resolution = evidence.basis == Basis::Stated && evidence.episode.is_none();
        let origin = if is_resolution { USER } else { evidence.origin.as_str() };
        let (weight, sessions) = origins.entry(origin).or_default();
        *weight = weight.max(if evidence.basis == Basis::Stated { OWN_WORD } else { 1.0 });
        sessions.insert(&evidence.session);
    }
    // However often one origin repeats itself, it stays short of two.
    let witnesses: f64 =
        origins.values().map(|(weight, sessions)| weight + 0.5 - 0.5 / sessions.len() as f64).sum();
    let half_life = if origins.len() > 1 { HALF_LIFE_OF_SEVERAL } else { HALF_LIFE_OF_ONE };
    let age = now.duration_since(fact.last_heard()).as_secs_f64().max(0.0);
    let terms = Terms {
        corroboration: rounded(WEIGHTS.corroboration * (1.0 - 0.5_f64.powf(witnesses))),
        recency: rounded(WEIGHTS.recency * 0.5_f64.powf(age / half_life)),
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
