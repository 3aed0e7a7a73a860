//! Compares the runs that drew memory with those that drew none.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Counts, Group,
    interval::{Estimate, Sample, newcombe, student, welch, wilson},
};

/// The fewest runs in each arm that are compared.
const MIN_RUNS: u64 = 10;

/// What memory did for the runs that had a match while a holdout was on.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Benefit {
    /// The runs that drew memory.
    pub with_memory: Counts,
    /// The runs that were held out.
    pub without_memory: Counts,
    /// Whether an arm has fewer than 10 runs with a verdict, so that there is no `pass_rate`.
    pub too_few_runs: bool,
    /// The share that passed, of the runs with a verdict.
    pub pass_rate: Option<Comparison>,
    /// The mean number of failed calls. Null if an arm has fewer than 10 runs.
    pub failed_calls: Option<Comparison>,
}

/// One measure, in both arms.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// With memory.
    pub with_memory: Estimate,
    /// Without.
    pub without_memory: Estimate,
    /// With memory, less without. If its interval holds 0, chance could explain it.
    pub difference: Estimate,
}

/// How many observations there are, their sum, and the sum of their squares.
type Sums = [u64; 3];

impl Benefit {
    pub(super) fn of(groups: &[Group]) -> Self {
        let (mut with_memory, mut without_memory) = (Counts::default(), Counts::default());
        for group in groups {
            match group.arm.filter(|arm| arm.holdout().is_some()) {
                Some(arm) if arm.is_withheld() => without_memory.add(group),
                Some(_) => with_memory.add(group),
                None => {}
            }
        }
        let pass_rate = samples(groups, |it| [it.passed + it.failed, it.passed, it.passed])
            .map(|arms| Comparison::of(arms, wilson, newcombe));
        let failed_calls =
            samples(groups, |it| [it.runs, it.failed_calls, it.squared_failed_calls])
                .map(|arms| Comparison::of(arms, student, welch));
        Self {
            with_memory,
            without_memory,
            too_few_runs: pass_rate.is_none(),
            pass_rate,
            failed_calls,
        }
    }
}

impl Comparison {
    fn of(
        [with, without]: [Sample; 2],
        one: fn(Sample) -> Estimate,
        difference: fn(Sample, Sample) -> Estimate,
    ) -> Self {
        Self {
            with_memory: one(with),
            without_memory: one(without),
            difference: difference(with, without),
        }
    }
}

/// The arms with and without memory, if both are large enough.
///
/// If the holdout was changed, pooling would fill one arm with runs from other times than the
/// other's. So each share is a stratum, which both arms weigh alike, as Mantel and Haenszel do.
fn samples(groups: &[Group], measure: fn(&Group) -> Sums) -> Option<[Sample; 2]> {
    let mut strata = BTreeMap::<u16, [[f64; 3]; 2]>::new();
    for group in groups {
        let Some((arm, holdout)) = group.arm.and_then(|arm| Some((arm, arm.holdout()?))) else {
            continue;
        };
        let sums = &mut strata.entry(holdout.0).or_default()[usize::from(arm.is_withheld())];
        sums.iter_mut().zip(measure(group)).for_each(|(sum, more)| *sum += more as f64);
    }
    strata.retain(|_, [[with, ..], [without, ..]]| *with > 0.0 && *without > 0.0);
    let weight = |[[with, ..], [without, ..]]: &[[f64; 3]; 2]| with * without / (with + without);
    let total: f64 = strata.values().map(weight).sum();
    let samples = [0, 1].map(|arm| {
        let (mut spread, mut mean, mut mean_square) = (0.0, 0.0, 0.0);
        for stratum in strata.values() {
            let (share, [size, sum, squares]) = (weight(stratum) / total, stratum[arm]);
            spread += share * share / size;
            mean += share * sum / size;
            mean_square += share * squares / size;
        }
        Sample { size: 1.0 / spread, mean, mean_square }
    });
    let is_enough = |sample: &Sample| sample.size.round() >= MIN_RUNS as f64;
    (!strata.is_empty() && samples.iter().all(is_enough)).then_some(samples)
}
