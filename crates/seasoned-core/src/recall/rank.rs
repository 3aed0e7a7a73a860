//! Chooses which of the lessons found are shown, in what order, and says why.

use std::fmt;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::template::Sentences;
use crate::{
    capture::{symptom::Failure, text::is_reply},
    model::{
        environment::{Environment, agreement},
        fix::Strength,
        lesson::{Lesson, Status},
    },
    recall::search::{WordMatch, raised},
};

const RECENCY_HALF_LIFE_DAYS: f64 = 90.0;
/// A lesson that matches less than this share of the best match only dilutes the block.
const SHARE_OF_BEST: f64 = 0.5;

/// In a large store something is always near, so the least similarity is counted from that of this
/// many-th nearest lesson. It is capped, because a crowd that is very near is itself relevant.
const CROWD: usize = 24;
const MAX_CROWD: f64 = 0.6;

/// A lesson that a search turned up.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// The lesson.
    pub lesson: Lesson,
    /// How its task matches the query's.
    pub words: WordMatch,
    /// How near its task's vector is to the query's, if it is among the nearest.
    pub similarity: Option<f64>,
}

/// What is known of the run that asks.
pub struct Situation<'a> {
    /// What it was asked to do.
    pub task: &'a str,
    /// The failure that it just met, if any.
    pub failure: Option<&'a Failure>,
    /// Its environment.
    pub environment: &'a Environment,
    /// The least similarity at which a lesson is relevant by meaning alone.
    pub min_similarity: f64,
    /// The time.
    pub now: Timestamp,
}

/// The parts of a lesson's score, each from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Why {
    /// How well its task's words match.
    pub words: f64,
    /// The similarity of its task's vector, where that is high enough to count.
    pub meaning: Option<f64>,
    /// Whether it has a fix for the very error.
    pub symptom: bool,
    /// How it has held up.
    pub confidence: f64,
    /// 1 when just verified, halving every 90 days.
    pub recency: f64,
    /// The share of its preconditions that hold, of those that are known.
    pub environment: f64,
    /// How much its run proved.
    pub strength: Strength,
}

impl Why {
    /// Meaning only ever adds, so that a lesson with no vector yet is not held back.
    fn task_match(&self) -> f64 {
        let meaning = self.meaning.map_or(0.0, |similarity| similarity.powi(2));
        1.0 - (1.0 - self.words) * (1.0 - meaning)
    }

    fn relevance(&self) -> f64 {
        if self.symptom { 0.9 + 0.1 * self.task_match() } else { self.task_match() }
    }

    /// Relevance, discounted by each other part. None of them can outweigh relevance.
    #[doc(hidden)]
    pub fn score(&self) -> f64 {
        let discount = |part: f64, at_most: f64| 1.0 - at_most * (1.0 - part);
        let proof = match self.strength {
            Strength::RedToGreen => 1.0,
            Strength::Fixed => 0.95,
            Strength::Worked => 0.85,
            Strength::Looked => 0.75,
        };
        self.relevance()
            * discount(self.confidence, 0.4)
            * discount(self.recency, 0.1)
            * discount(self.environment, 0.2)
            * proof
    }
}

/// Why a lesson is not in a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LeftOut {
    /// It is not validated.
    Status,
    /// It was learned on another operating system.
    OtherSystem,
    /// Neither its task nor its symptoms match well enough.
    Unrelated,
    /// Other lessons match much better.
    Outranked,
    /// The agent has been shown what it says.
    Repeats,
    /// The block had no room for it.
    OverBudget,
    /// It has advice that the playbook has retired, or that a person has revoked.
    Withdrawn,
    /// It has no step or fix that is of use, or safe to advise.
    NothingToTell,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Status => "only a validated lesson is shown",
            Self::OtherSystem => "it was learned on another operating system",
            Self::Unrelated => "neither its task nor its symptoms match well enough",
            Self::Outranked => "other lessons match much better",
            Self::Repeats => "another record already says what it says",
            Self::OverBudget => "the block had no room for it",
            Self::Withdrawn => "it has advice that was retired or revoked",
            Self::NothingToTell => "it has no step or fix that is worth showing",
        })
    }
}

/// A lesson, its score's parts, and what became of it.
#[derive(Debug, Clone)]
pub struct Ranked {
    /// The lesson.
    pub lesson: Lesson,
    /// The parts of its score.
    pub why: Why,
    /// Which of its fixes are for the error asked about.
    pub matching_fixes: Vec<usize>,
    /// Whether its task is relevant, and not only its symptoms.
    pub by_task: bool,
    /// Why it is not shown, if it is not.
    pub left_out: Option<LeftOut>,
}

/// The places of the fixes of `lesson` that are for `failure`.
pub(super) fn fixes_for(lesson: &Lesson, failure: Option<&Failure>) -> Vec<usize> {
    let fits = |at: &usize| failure.is_some_and(|it| it.matches(&lesson.fixes[*at]));
    (0..lesson.fixes.len()).filter(fits).collect()
}

/// Scores every candidate, best first, and marks those that should not be shown.
pub fn rank(candidates: Vec<Candidate>, situation: &Situation<'_>) -> Vec<Ranked> {
    let mut similarities: Vec<_> = candidates.iter().filter_map(|it| it.similarity).collect();
    similarities.sort_by(|a, b| b.total_cmp(a));
    let crowd = similarities.get(CROWD - 1).map_or(0.0, |it| it.clamp(0.0, MAX_CROWD));
    let situation =
        Situation { min_similarity: raised(situation.min_similarity, crowd), ..*situation };
    let task = Sentences::of(situation.task);
    let mut ranked: Vec<_> =
        candidates.into_iter().map(|it| assess(it, &task, &situation)).collect();
    let shown = || ranked.iter().filter(|it| it.left_out.is_none());
    let best = shown().map(|it| it.why.task_match()).fold(0.0, f64::max);
    for weak in ranked.iter_mut().filter(|it| it.left_out.is_none() && !it.why.symptom) {
        if weak.why.relevance() < SHARE_OF_BEST * best {
            weak.left_out = Some(LeftOut::Outranked);
        }
    }
    let shown = || ranked.iter().filter(|it| it.left_out.is_none());
    let any_fix = shown().any(|it| it.why.strength >= Strength::Fixed);
    let tier = |it: &Ranked| {
        let has_remedy = it.matching_fixes.iter().any(|&at| it.lesson.fixes[at].is_overcome());
        let only_looked = any_fix && it.why.strength == Strength::Looked;
        (it.left_out.is_some(), !has_remedy, only_looked, !it.why.symptom)
    };
    ranked.sort_by(|a, b| {
        (tier(a).cmp(&tier(b)))
            .then(b.why.score().total_cmp(&a.why.score()))
            .then(b.lesson.occurrences.cmp(&a.lesson.occurrences))
            .then(a.lesson.id.cmp(&b.lesson.id))
    });
    ranked
}

fn assess(
    Candidate { lesson, words, similarity }: Candidate,
    task: &Sentences<'_>,
    situation: &Situation<'_>,
) -> Ranked {
    let matching_fixes = fixes_for(&lesson, situation.failure);
    let environment = agreement(&lesson.preconditions, situation.environment);
    let age = situation.now.duration_since(lesson.verified_at.unwrap_or(lesson.created_at));
    let why = Why {
        words: words.score.min(1.0),
        meaning: similarity.filter(|&similarity| similarity >= situation.min_similarity),
        symptom: !matching_fixes.is_empty(),
        confidence: lesson.confidence(),
        recency: 0.5_f64.powf(age.as_hours().max(0) as f64 / 24.0 / RECENCY_HALF_LIFE_DAYS),
        environment: environment.unwrap_or(0.0),
        strength: lesson.strength,
    };
    let by_task = (words.relevant || why.meaning.is_some())
        && !is_reply(&lesson.task)
        && !task.share_only_a_template(&Sentences::of(&lesson.task));
    let left_out = if lesson.status != Status::Validated {
        Some(LeftOut::Status)
    } else if !by_task && !why.symptom {
        Some(LeftOut::Unrelated)
    } else {
        environment.is_none().then_some(LeftOut::OtherSystem)
    };
    Ranked { lesson, why, matching_fixes, by_task, left_out }
}
