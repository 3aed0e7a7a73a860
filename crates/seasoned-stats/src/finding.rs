//! Picks the workflows, faults, patterns and code findings that fit a query, for its block.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::Serialize;

use super::{CitedRun, CodeFinding, Fault, Pattern, Workflow};
use seasoned_core::{
    capture::{personal::shared_words, symptom::Failure},
    model::key::{Id, Keyer, fingerprint},
    recall::{
        block::{Aside, BlockOptions},
        search::{Search, Terms},
    },
};

/// Steps and names are a few of a task's words at best, so a part of the query's score will do.
const MIN_SCORE: f64 = 0.25;
const TASK_CHARS: usize = 240;
const MAX_LISTED: usize = 8;

/// Something other than a lesson that a recall found.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finding {
    /// How this kind of task goes.
    Workflow(Workflow),
    /// A symptom with no known fix.
    Fault(Fault),
    /// Steps that verified runs share.
    Pattern(Pattern),
    /// Duplicates or a motif.
    Code(CodeFinding),
}

/// Those of `findings` that are about `task` or `failure`, best first.
pub fn matching(
    keyer: &Keyer,
    task: &str,
    failure: Option<&Failure>,
    findings: Vec<Finding>,
) -> Vec<Finding> {
    let mut search = Search::for_lessons(keyer, task, &[]);
    search.absorb(Vec::new());
    let terms = |text: &str| Terms::new(keyer, text, []);
    let words: Vec<_> = findings.iter().map(|finding| terms(&finding.words())).collect();
    let by_words = search.score_among(&words.iter().collect::<Vec<_>>());
    let score = |finding: &Finding, by_words: f64| {
        let tasks: Vec<_> = finding.tasks().into_iter().map(terms).collect();
        let is_failure = matches!((finding, failure), (Finding::Fault(fault), Some(failure)) if failure.keys().contains(&fault.key));
        if is_failure {
            f64::INFINITY
        } else if search.judge(&tasks).iter().any(|it| it.relevant) {
            1.0 + by_words
        } else {
            by_words
        }
    };
    let scored = findings.into_iter().zip(by_words).map(|(it, words)| (score(&it, words), it));
    let mut scored: Vec<_> = scored.filter(|(score, _)| *score >= MIN_SCORE).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, finding)| finding).collect()
}

impl Finding {
    /// The tasks in which it came up. One must match as a lesson's would.
    fn tasks(&self) -> Vec<&str> {
        match self {
            Self::Workflow(workflow) => vec![workflow.task.as_str()],
            Self::Fault(Fault { evidence, .. }) | Self::Pattern(Pattern { evidence, .. }) => {
                evidence.iter().map(|run| run.task.as_str()).collect()
            }
            Self::Code(_) => Vec::new(),
        }
    }

    fn words(&self) -> String {
        match self {
            Self::Workflow(_) => String::new(),
            Self::Fault(Fault { symptom, action, .. }) => {
                format!("{} {}", action.text, symptom.line.as_ref().unwrap_or(&symptom.class))
            }
            Self::Pattern(pattern) => {
                let steps = pattern.steps.iter();
                listed(steps.map(|step| if step.text.is_empty() { &step.tool } else { &step.text }))
            }
            Self::Code(code) => code.words().to_string(),
        }
    }

    /// Its record in a block.
    #[doc(hidden)]
    pub fn aside(&self, present_task: &str, options: &BlockOptions) -> Aside {
        let cited = |runs: &[CitedRun]| ("Evidence: ", listed(runs.iter()));
        let lines = match self {
            Self::Workflow(Workflow { task, counts, recipe, evidence, .. }) => {
                let (task, runs) =
                    (shared_words(&task.truncated(TASK_CHARS), present_task), counts.runs);
                let outcomes =
                    format!("runs: {runs}, passed: {}, failed: {}", counts.passed, counts.failed);
                vec![
                    ("Workflow: ", format!("{task} · {outcomes}")),
                    ("Worked: ", listed(recipe.iter().flat_map(|recipe| &recipe.steps))),
                    cited(evidence),
                ]
            }
            Self::Fault(Fault { symptom, action, runs, evidence, .. }) => {
                let symptom = match symptom.line.as_ref().filter(|_| !options.errors_by_class) {
                    Some(line) => format!("\"{line}\""),
                    None => format!("[{}]", symptom.class),
                };
                let fault =
                    format!("{action} failed with {symptom} in {runs} runs; no fix is known");
                vec![("Fault: ", fault), cited(evidence)]
            }
            Self::Pattern(Pattern { steps, runs, evidence }) => {
                let pattern = format!("{} · in {runs} verified runs", listed(steps.iter()));
                vec![("Pattern: ", pattern), cited(evidence)]
            }
            Self::Code(code) => {
                vec![("Pattern: ", code.to_string()), ("Evidence: ", listed(code.evidence.iter()))]
            }
        };
        Aside { id: Id(fingerprint(&lines) as i64), lines }
    }
}

fn listed(all: impl Iterator<Item = impl Display>) -> String {
    let mut all: Vec<_> = all.map(|it| it.to_string()).collect();
    if let more @ 1.. = all.len().saturating_sub(MAX_LISTED) {
        all.truncate(MAX_LISTED);
        all.push(format!("({more} more)"));
    }
    all.join(", ")
}
