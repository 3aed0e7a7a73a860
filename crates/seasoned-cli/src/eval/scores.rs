//! Recall, reciprocal rank, diversity and latency over a set of answers.

use std::{
    collections::{BTreeSet, HashSet},
    fmt,
    time::Duration,
};

use serde::Serialize;

/// How one query went.
#[derive(Clone)]
pub struct Answer {
    pub category: Option<String>,
    /// Where the first relevant document came, from 1.
    pub rank: Option<usize>,
    pub diversity: f64,
    pub took: Duration,
}

#[derive(Serialize)]
pub struct Scores {
    search: String,
    /// Absent for all queries together.
    category: Option<String>,
    queries: usize,
    recall_at_1: f64,
    recall_at_5: f64,
    recall_at_10: f64,
    mrr: f64,
    diversity: f64,
    p50_ms: f64,
    p95_ms: f64,
}

impl Scores {
    pub const HEADING: &str = "SEARCH                       CATEGORY              QUERIES    R@1    R@5   R@10    MRR  \
                               DIVERSITY  P50 MS  P95 MS";

    /// The scores of all `answers`, then of each category's.
    pub fn by_category(search: &str, answers: &[Answer]) -> Vec<Self> {
        let categories: BTreeSet<_> =
            answers.iter().filter_map(|it| it.category.as_ref()).collect();
        let of = |category: Option<&String>| {
            let within =
                answers.iter().filter(|it| category.is_none() || it.category.as_ref() == category);
            Self::of(search, category.cloned(), &within.collect::<Vec<_>>())
        };
        [None].into_iter().chain(categories.into_iter().map(Some)).map(of).collect()
    }

    fn of(search: &str, category: Option<String>, answers: &[&Answer]) -> Self {
        let mean = |value: &dyn Fn(&Answer) -> f64| {
            answers.iter().map(|answer| value(answer)).sum::<f64>() / answers.len() as f64
        };
        let recall_at =
            |depth| mean(&|answer| f64::from(answer.rank.is_some_and(|rank| rank <= depth)));
        let mut times: Vec<_> = answers.iter().map(|answer| answer.took).collect();
        times.sort_unstable();
        let percentile = |percent: usize| times[times.len() * percent / 100].as_secs_f64() * 1e3;
        Self {
            search: search.into(),
            category,
            queries: answers.len(),
            recall_at_1: recall_at(1),
            recall_at_5: recall_at(5),
            recall_at_10: recall_at(10),
            mrr: mean(&|answer| answer.rank.map_or(0.0, |rank| 1.0 / rank as f64)),
            diversity: mean(&|answer| answer.diversity),
            p50_ms: percentile(50),
            p95_ms: percentile(95),
        }
    }
}

/// One less the mean share of words that two of `texts` have in common.
pub fn diversity<'a>(texts: impl Iterator<Item = &'a str>) -> f64 {
    let words: Vec<HashSet<_>> = texts.map(|text| text.split_whitespace().collect()).collect();
    let pairs = words
        .iter()
        .enumerate()
        .flat_map(|(at, one)| words[..at].iter().map(move |other| (one, other)));
    let likeness: Vec<_> = pairs
        .map(|(one, other)| (one.intersection(other).count(), one.len() + other.len()))
        .map(|(shared, both)| shared as f64 / (both - shared) as f64)
        .collect();
    1.0 - likeness.iter().sum::<f64>() / likeness.len().max(1) as f64
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let category = self.category.as_deref().unwrap_or("all").escape_debug().to_string();
        write!(f, "{:<28} {category:<21} {:>7}", self.search, self.queries)?;
        for share in [self.recall_at_1, self.recall_at_5, self.recall_at_10, self.mrr] {
            write!(f, "  {share:.3}")?;
        }
        write!(f, "  {:>9.3}  {:>6.1}  {:>6.1}", self.diversity, self.p50_ms, self.p95_ms)
    }
}
