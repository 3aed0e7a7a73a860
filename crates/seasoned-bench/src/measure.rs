//! Times and hits, summed up.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use seasoned::{Experience, Query};
use seasoned_core::capture::text::sanitize_task;
use seasoned_sanitize::Sanitizer;
use serde_json::{Value, json};

use crate::corpus::Case;

#[derive(Default)]
pub struct Times(Vec<Duration>);

impl Times {
    pub async fn time<T>(&mut self, work: impl Future<Output = T>) -> T {
        let started = Instant::now();
        let done = work.await;
        self.add(started.elapsed());
        done
    }

    pub fn add(&mut self, time: Duration) {
        self.0.push(time);
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        sorted.get(sorted.len() * percent / 100).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
    }

    pub fn summary(&self) -> Value {
        json!({ "p50_ms": round(self.percentile(50)), "p95_ms": round(self.percentile(95)) })
    }
}

/// How a search did on some cases.
#[derive(Default)]
pub struct Results {
    pub times: Times,
    /// For each case, the wanted task's place from 0, and whether anything was found.
    answers: Vec<(Option<usize>, bool)>,
}

impl Results {
    /// Recalls and renders the lessons. `bench playbook` measures the briefing.
    pub async fn recall(&mut self, experience: &Experience, case: &Case) -> Result<()> {
        let recall =
            self.times.time(experience.recall(Query::task(&case.query).briefing(false))).await?;
        self.judge(case, recall.lessons.iter().map(|it| it.lesson.task.as_str()));
        Ok(())
    }

    pub fn judge<'a>(&mut self, case: &Case, found: impl Iterator<Item = &'a str>) {
        let found: Vec<_> = found.collect();
        // A stored task may have had an address redacted.
        let is_wanted = |task: &&str| {
            let wanted = case.wanted.as_deref();
            wanted
                .is_some_and(|it| it == *task || sanitize_task(&Sanitizer::default(), it) == *task)
        };
        self.answers.push((found.iter().position(is_wanted), !found.is_empty()));
    }

    pub fn recall_at(&self, depth: usize) -> f64 {
        self.share(|(place, _)| place.is_some_and(|place| place < depth))
    }

    pub fn nonempty(&self) -> f64 {
        self.share(|(_, any)| any)
    }

    pub fn summary(&self) -> Value {
        let mut json = self.times.summary();
        (json["at1"], json["at8"]) = (self.recall_at(1).into(), self.recall_at(8).into());
        json["nonempty"] = self.nonempty().into();
        json
    }

    fn share(&self, holds: impl Fn((Option<usize>, bool)) -> bool) -> f64 {
        round(
            self.answers.iter().filter(|&&answer| holds(answer)).count() as f64
                / self.answers.len() as f64,
        )
    }
}

/// The most memory that a running process has had resident, from Linux's `/proc`.
pub fn peak_megabytes(process: u32) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    Ok(round(peak.trim_end_matches("kB").trim().parse::<f64>()? / 1e3))
}

pub fn round(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
