//! The figures that come from sums alone, and so are quick at any size.

use std::collections::BTreeMap;

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Benefit, Fault};
use seasoned_core::model::{delivery::Arm, lesson::Status};

const SECONDS_A_DAY: i64 = 86_400;

/// A project's runs and lessons in figures.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Overview {
    /// The project.
    pub project: String,
    /// Every run.
    pub total: Counts,
    /// The share of runs that had a match, shown or withheld. Null if there is no run.
    pub hit_rate: Option<f64>,
    /// How many lessons have each status, whatever their age.
    pub lessons: BTreeMap<&'static str, u64>,
    /// Each day that had a run, oldest first.
    pub days: Vec<Day>,
    /// What the holdout shows.
    pub benefit: Benefit,
    /// The recurring symptoms with no known fix, the most costly first.
    pub faults: Vec<Fault>,
}

/// Some runs, and how they went.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Counts {
    /// How many there are.
    pub runs: u64,
    /// Those that were verified.
    pub passed: u64,
    /// Those that failed a check.
    pub failed: u64,
    /// Those that did neither.
    pub no_verdict: u64,
    /// The share that passed, of those with a verdict.
    pub pass_rate: Option<f64>,
    /// Their failed calls, in all.
    pub failed_calls: u64,
}

/// One day's runs. Only [`Benefit`] compares like with like.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Day {
    /// The day, in UTC.
    #[schemars(with = "String", extend("format" = "date"))]
    pub day: Date,
    /// The runs that were shown a block or a hint, with a holdout on or not.
    pub with_memory: Counts,
    /// The runs that had a match and were held out.
    pub without_memory: Counts,
    /// The runs that had no match, or never asked.
    pub unmatched: Counts,
}

/// The sums of one day's runs in one arm.
#[derive(Debug, Clone, Copy, Default)]
pub struct Group {
    /// As [`day_number`] gives it.
    pub day: i64,
    /// `None` for runs with no match.
    pub arm: Option<Arm>,
    /// How many runs.
    pub runs: u64,
    /// How many passed.
    pub passed: u64,
    /// How many failed.
    pub failed: u64,
    /// Their failed calls.
    pub failed_calls: u64,
    /// The sum of the square of each run's.
    pub squared_failed_calls: u64,
}

/// Days since 1970, in UTC.
pub fn day_number(at: Timestamp) -> i64 {
    at.as_second().div_euclid(SECONDS_A_DAY)
}

impl Overview {
    #[doc(hidden)]
    pub fn new(
        project: &str,
        groups: &[Group],
        statuses: &[(Status, u64)],
        faults: Vec<Fault>,
    ) -> Self {
        let (mut total, mut matched, mut days) = (Counts::default(), 0, BTreeMap::<_, Day>::new());
        for group in groups {
            total.add(group);
            matched += group.arm.map_or(0, |_| group.runs);
            let start = Timestamp::from_second(group.day.saturating_mul(SECONDS_A_DAY));
            let date = TimeZone::UTC.to_datetime(start.unwrap_or(Timestamp::MIN)).date();
            let day = days.entry(date).or_insert(Day { day: date, ..Day::default() });
            match group.arm {
                Some(Arm::Withheld(_)) => day.without_memory.add(group),
                Some(_) => day.with_memory.add(group),
                None => day.unmatched.add(group),
            }
        }
        let count = |status| statuses.iter().filter(|it| it.0 == status).map(|it| it.1).sum();
        Self {
            project: project.into(),
            total,
            hit_rate: share(matched, total.runs),
            lessons: Status::ALL.iter().map(|&status| (status.as_str(), count(status))).collect(),
            days: days.into_values().collect(),
            benefit: Benefit::of(groups),
            faults,
        }
    }
}

impl Counts {
    pub(super) fn add(&mut self, group: &Group) {
        self.runs += group.runs;
        self.passed += group.passed;
        self.failed += group.failed;
        self.no_verdict = self.runs - self.passed - self.failed;
        self.pass_rate = share(self.passed, self.passed + self.failed);
        self.failed_calls += group.failed_calls;
    }
}

pub(super) fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}
