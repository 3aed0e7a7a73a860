//! 95% confidence intervals for rates, means and their differences.

use schemars::JsonSchema;
use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

/// A value and its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// What was observed.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// One arm's observations, summed up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    /// How many there are, or how many equally weighted ones would tell as much.
    pub size: f64,
    pub mean: f64,
    pub mean_square: f64,
}

impl Sample {
    /// The squared standard error. Counts that all agree may still differ in the next run, so the
    /// variance is at least what one that differed by 1 would give.
    fn squared_error(self) -> f64 {
        let variance = (self.mean_square - self.mean.powi(2)) * self.size / (self.size - 1.0);
        variance.max(1.0 / self.size) / self.size
    }
}

/// Wilson's score interval for a rate.
pub(super) fn wilson(Sample { size, mean: rate, .. }: Sample) -> Estimate {
    let pull = Z * Z / size;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let reach = Z * ((rate * (1.0 - rate) + pull / 4.0) / size).sqrt() / (1.0 + pull);
    let (low, high) = ((centre - reach).max(0.0), (centre + reach).min(1.0));
    Estimate { value: rate, low: low.min(rate), high: high.max(rate) }
}

/// Newcombe's hybrid score interval for `a - b`.
pub(super) fn newcombe(a: Sample, b: Sample) -> Estimate {
    let (a, b) = (wilson(a), wilson(b));
    let value = a.value - b.value;
    Estimate {
        value,
        low: value - (a.value - a.low).hypot(b.high - b.value),
        high: value + (a.high - a.value).hypot(b.value - b.low),
    }
}

/// Student's interval for the mean of counts.
pub(super) fn student(sample: Sample) -> Estimate {
    let estimate = around(sample.mean, sample.squared_error(), sample.size - 1.0);
    Estimate { low: estimate.low.max(0.0), ..estimate }
}

/// Welch's interval for `a - b`.
pub(super) fn welch(a: Sample, b: Sample) -> Estimate {
    let squared_error = a.squared_error() + b.squared_error();
    let part = |sample: Sample| sample.squared_error().powi(2) / (sample.size - 1.0);
    around(a.mean - b.mean, squared_error, squared_error.powi(2) / (part(a) + part(b)))
}

fn around(value: f64, squared_error: f64, freedom: f64) -> Estimate {
    // The t quantile by its series (Abramowitz and Stegun 26.7.5): within 0.002 from 9 degrees up.
    let t = Z
        + (Z.powi(3) + Z) / (4.0 * freedom)
        + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * freedom.powi(2))
        + (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z)
            / (384.0 * freedom.powi(3));
    let reach = t * squared_error.sqrt();
    Estimate { value, low: value - reach, high: value + reach }
}
