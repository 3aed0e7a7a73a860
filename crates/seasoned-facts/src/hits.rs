//! Ranks notes for a query, and picks the passage that each is cited by.

use std::collections::HashSet;

use jiff::civil::Date;
use seasoned_core::recall::search::{Search, Terms};
use seasoned_sanitize::Sanitized;
use serde::Serialize;

use crate::{
    dates::{DAYS_TO_WRITE_UP, Days},
    note::Section,
};

/// How much the best passage counts, beside the section as a whole.
const PASSAGE_SHARE: f64 = 0.5;
const MEANING_WEIGHT: f64 = 2.0;
const DATE_WEIGHT: f64 = 1.0;

/// "What happened yesterday?" has nothing else to go by, but such a note yields to one that matches.
const DATE_ALONE_WEIGHT: f64 = 0.3;
/// How much a hit's likeness to a better one counts against it.
const REDUNDANCY_WEIGHT: f64 = 0.5;

/// A section that a search turned up.
#[derive(Debug, Clone)]
pub struct Found {
    /// Tells its note from others.
    pub note: i64,
    /// The section.
    pub section: Section,
    /// Its terms.
    pub terms: Terms,
    /// Each passage's terms.
    pub passages: Vec<Terms>,
    /// Each passage's similarity to the query, 0 where it is not among the nearest.
    pub similarities: Vec<f64>,
}

/// How to rank.
#[derive(Debug, Clone)]
pub struct Ranking {
    /// The days that the query names.
    pub days: Option<Days>,
    /// The least similarity that counts.
    pub min_similarity: f64,
    /// Whether to prefer hits that differ from the ones before them.
    pub diverse: bool,
    /// The most hits.
    pub limit: usize,
}

/// The best passage of one note.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The note's file.
    pub source: Sanitized,
    /// The day that the note is about.
    pub date: Option<Date>,
    /// The passage.
    pub text: Sanitized,
    /// A weighted sum of the parts, to compare the hits of one query.
    pub score: f64,
    /// The score's parts.
    pub why: HitParts,
}

/// The parts of a [`Hit`]'s score, each from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HitParts {
    /// BM25 of the note and of its best passage, as a share of the best among the hits.
    pub words: f64,
    /// The similarity of its nearest passage, if that is high enough to count.
    pub meaning: Option<f64>,
    /// 1 if it is dated on a day that the query names, fading over the days after.
    pub date: f64,
}

/// The best passages, one a note, best first.
pub fn rank(search: &Search, found: &[Found], ranking: &Ranking) -> Vec<Hit> {
    let whole = shares(found.iter().map(|it| search.score(&it.terms)).collect());
    let passages: Vec<_> = found.iter().flat_map(|it| &it.passages).collect();
    let mut by_passage = shares(search.score_among(&passages)).into_iter();

    let mut hits = Vec::new();
    for (found, whole) in found.iter().zip(whole) {
        let words: Vec<_> = by_passage.by_ref().take(found.passages.len()).collect();
        let beyond_floor = |similarity: f64| (similarity - ranking.min_similarity).max(0.0);
        let merit = |at: usize| {
            PASSAGE_SHARE * words[at] + MEANING_WEIGHT * beyond_floor(found.similarities[at])
        };
        let cited = (0..words.len()).rev().max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
        let why = HitParts {
            words: (1.0 - PASSAGE_SHARE) * whole + PASSAGE_SHARE * highest(&words),
            meaning: Some(highest(&found.similarities))
                .filter(|&it| it > 0.0 && it >= ranking.min_similarity),
            date: timeliness(found.section.date, ranking.days.as_ref()),
        };
        let matched = why.words + MEANING_WEIGHT * why.meaning.map_or(0.0, beyond_floor);
        let score =
            matched + why.date * if matched > 0.0 { DATE_WEIGHT } else { DATE_ALONE_WEIGHT };
        if let Some(text) =
            cited.and_then(|at| found.section.passages().nth(at)).filter(|_| score > 0.0)
        {
            let Section { source, date, .. } = &found.section;
            hits.push((Hit { source: source.clone(), date: *date, text, score, why }, found));
        }
    }
    hits.sort_by(|(a, _), (b, _)| b.score.total_cmp(&a.score).then(a.source.cmp(&b.source)));
    let mut notes = HashSet::new();
    hits.retain(|(_, found)| notes.insert(found.note));
    if ranking.diverse {
        diversify(&mut hits, ranking.limit);
    }
    hits.into_iter().take(ranking.limit).map(|(hit, _)| hit).collect()
}

/// Maximal marginal relevance: each place goes to the hit that adds the most to those before it.
fn diversify(hits: &mut [(Hit, &Found)], limit: usize) {
    let mut likeness = vec![0.0_f64; hits.len()];
    for place in 1..limit.min(hits.len()) {
        let chosen = &hits[place - 1].1.terms;
        for (likeness, (_, found)) in likeness.iter_mut().zip(&*hits).skip(place) {
            *likeness = likeness.max(found.terms.likeness(chosen));
        }
        let gain = |at: usize| hits[at].0.score - REDUNDANCY_WEIGHT * likeness[at];
        let next =
            (place..hits.len()).rev().max_by(|&a, &b| gain(a).total_cmp(&gain(b))).unwrap_or(place);
        hits.swap(place, next);
        likeness.swap(place, next);
    }
}

fn timeliness(date: Option<Date>, days: Option<&Days>) -> f64 {
    match date.zip(days) {
        Some((date, days)) if date >= *days.start() => (1.0
            - f64::from((date - *days.end()).get_days()) / f64::from(DAYS_TO_WRITE_UP))
        .clamp(0.0, 1.0),
        _ => 0.0,
    }
}

fn highest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}

fn shares(scores: Vec<f64>) -> Vec<f64> {
    let best = highest(&scores).max(f64::MIN_POSITIVE);
    scores.into_iter().map(|score| score / best).collect()
}
