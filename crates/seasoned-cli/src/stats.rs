//! `seasoned stats`: whether memory helps, and what recurs.

use std::fmt::Display;

use anyhow::Result;
use clap::Args;
use jiff::{SignedDuration, civil::Date};
use seasoned::stats::{
    Benefit, CodeFinding, Comparison, Counts, EntryStats, Estimate, Fault, Overview, Pattern,
    StatsQuery, Workflow,
};
use serde_json::json;

use crate::{
    options::Options,
    output::{Output, count, one_line},
    playbook::before_and_since,
};

const TASK_CHARS: usize = 100;
const PLACES: usize = 6;

#[derive(Args)]
pub struct Stats {
    /// Count only runs from this day on, in UTC
    #[arg(long, value_name = "YYYY-MM-DD")]
    since: Option<Date>,
    /// The most entries in each list [default: 20]
    #[arg(long, value_name = "N", value_parser = crate::values::limit())]
    limit: Option<usize>,
}

impl Stats {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let query = self.since.into_iter().fold(StatsQuery::default(), StatsQuery::since);
        let query = self.limit.into_iter().fold(query, StatsQuery::limit);
        let stats = options.open().await?.stats(query).await?;
        let sections = [
            summary(&stats.overview),
            section("Benefit", [benefit(&stats.overview.benefit)]),
            section("Fixes in the playbook", stats.playbook.iter().map(entry)),
            section(
                "Workflows",
                stats.workflows.iter().filter(|it| it.counts.runs > 1).map(workflow),
            ),
            section(
                "Faults that recur, with no known fix",
                stats.overview.faults.iter().map(fault),
            ),
            section("Patterns in verified runs", stats.patterns.iter().map(pattern)),
            section("Patterns in code", stats.code.iter().map(code)),
        ];
        Ok(out.result(json!(stats), sections.join("\n\n"))?)
    }
}

/// A heading, and each entry's lines under it.
fn section(heading: &str, entries: impl IntoIterator<Item = Vec<String>>) -> String {
    // A command may have several lines, and an entry keeps to its own.
    let flat = |line: &String| line.replace(['\n', '\r'], " ");
    let entry = |lines: Vec<String>| lines.iter().map(flat).collect::<Vec<_>>().join("\n    ");
    let entries: Vec<_> = entries.into_iter().map(entry).collect();
    format!(
        "{heading}\n  {}",
        if entries.is_empty() { "none".into() } else { entries.join("\n  ") }
    )
}

fn summary(Overview { project, total, hit_rate, lessons, .. }: &Overview) -> String {
    let hits = hit_rate
        .filter(|rate| *rate > 0.0)
        .map(|rate| vec![format!("{} of runs had a match", percent(rate))]);
    let statuses =
        lessons.iter().filter(|(_, n)| **n > 0).map(|(status, n)| format!("{n} {status}"));
    let lessons =
        Some(listed(statuses)).filter(|it| !it.is_empty()).map(|it| vec![format!("Lessons: {it}")]);
    section(
        &format!("Project {project}"),
        [Some(vec![outcomes(total)]), hits, lessons].into_iter().flatten(),
    )
}

fn outcomes(counts: &Counts) -> String {
    let Counts { runs, passed, failed, no_verdict, pass_rate, .. } = *counts;
    let rate = pass_rate
        .map(|rate| format!("{passed} passed, {failed} failed (pass rate {})", percent(rate)));
    let unjudged = (no_verdict > 0).then(|| format!("{no_verdict} with no verdict"));
    listed([count(runs as usize, "run")].into_iter().chain(rate).chain(unjudged))
}

fn benefit(benefit: &Benefit) -> Vec<String> {
    let Benefit { with_memory, without_memory, pass_rate, failed_calls, .. } = benefit;
    if with_memory.runs + without_memory.runs == 0 {
        return vec![
            "too few runs: none had a match while a holdout was on (try --holdout 0.1)".into(),
        ];
    }
    let mut lines = vec![
        "Of the runs that had a match while a holdout was on (95% intervals in brackets):".into(),
        format!("With memory:    {}", outcomes(with_memory)),
        format!("Without memory: {}", outcomes(without_memory)),
    ];
    lines.extend(match pass_rate {
        Some(rates) => compared("Pass rate", rates, (100.0, 0), ["%", " points"]),
        None => vec![
            "Pass rate: too few runs (each side needs 10 with a verdict, under one holdout)".into(),
        ],
    });
    lines.extend(match failed_calls {
        Some(means) => compared("Failed calls a run", means, (1.0, 2), ["", ""]),
        None => {
            vec!["Failed calls a run: too few runs (each side needs 10, under one holdout)".into()]
        }
    });
    lines
}

fn compared(
    measure: &str,
    comparison: &Comparison,
    (scale, digits): (f64, usize),
    [unit, units_apart]: [&str; 2],
) -> Vec<String> {
    let scaled = |it: Estimate| [it.value, it.low, it.high].map(|it| it * scale);
    let arm = |estimate| {
        let [value, low, high] = scaled(estimate);
        format!("{value:.digits$}{unit} [{low:.digits$}, {high:.digits$}]")
    };
    let [value, low, high] = scaled(comparison.difference);
    let reading = match (low > 0.0, high < 0.0) {
        (true, _) => "higher with memory",
        (_, true) => "lower with memory",
        _ => "chance could explain it",
    };
    vec![
        format!(
            "{measure}: {} with, {} without",
            arm(comparison.with_memory),
            arm(comparison.without_memory)
        ),
        format!(
            "  difference {value:+.digits$}{units_apart} [{low:+.digits$}, {high:+.digits$}]: {reading}"
        ),
    ]
}

fn workflow(workflow: &Workflow) -> Vec<String> {
    let Workflow { task, counts, retries, duration_ms, recipe, evidence, .. } = workflow;
    let costs = [format!("Retries: {retries}"), format!("failed calls: {}", counts.failed_calls)];
    let time = duration_ms.map(|ms| format!("time in calls: {} a run", duration(ms)));
    let recipe = recipe.as_ref().map_or("none is known".into(), |recipe| {
        format!("{} (lesson {})", listed(&recipe.steps), recipe.lesson.short())
    });
    vec![
        one_line(task, TASK_CHARS),
        outcomes(counts),
        listed(costs.into_iter().chain(time)),
        format!("Recipe: {recipe}"),
        format!("Latest: {}", listed(evidence)),
    ]
}

fn entry(EntryStats { id, status, text, mistakes, .. }: &EntryStats) -> Vec<String> {
    vec![
        text.to_string(),
        format!("Mistakes: {} ({}, {status})", before_and_since(mistakes), id.short()),
    ]
}

fn fault(fault: &Fault) -> Vec<String> {
    let Fault { symptom, action, failed_calls, runs, failed_runs, duration_ms, evidence, .. } =
        fault;
    let cost = format!(
        "{failed_calls} failed calls in {runs} runs; {failed_runs} of those runs failed their checks"
    );
    let time = (*duration_ms > 0).then(|| format!("{} lost", duration(*duration_ms as f64)));
    vec![
        symptom.line.as_ref().unwrap_or(&symptom.class).to_string(),
        listed([cost].into_iter().chain(time)),
        format!("When: {action}"),
        format!("Latest: {}", listed(evidence)),
    ]
}

fn pattern(Pattern { steps, runs, evidence, .. }: &Pattern) -> Vec<String> {
    vec![listed(steps), format!("{runs} runs; latest: {}", listed(evidence))]
}

fn code(finding: &CodeFinding) -> Vec<String> {
    let places = finding.evidence.iter().take(PLACES).map(ToString::to_string);
    let more = finding.occurrences.saturating_sub(PLACES as u64);
    let more = (more > 0).then(|| format!("and {more} more"));
    [format!("{finding} ({})", finding.folder)].into_iter().chain(places).chain(more).collect()
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn duration(ms: f64) -> String {
    let rounded = if ms < 1000.0 { ms.round() } else { (ms / 1000.0).round() * 1000.0 };
    format!("{:#}", SignedDuration::from_millis(rounded as i64))
}

fn listed(all: impl IntoIterator<Item = impl Display>) -> String {
    all.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}
