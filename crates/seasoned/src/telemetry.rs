//! Spans and metrics. They hold counts and outcomes, never a task's or a lesson's text.
//!
//! Names follow OpenTelemetry's GenAI conventions where those have one.

use std::time::Duration;

use seasoned_core::{
    learn::{ledger::Learned, submission::Submission},
    model::verdict::Verdict,
};
use tracing::{Span, field::Empty, info_span};

use crate::{Degradation, Stage};

pub(crate) fn recall_span() -> Span {
    info_span!(
        "search_memory",
        gen_ai.operation.name = "search_memory",
        gen_ai.memory.record.count = Empty,
        seasoned.recall.by = Empty,
        seasoned.recall.outcome = Empty,
        error.type = Empty,
        otel.status_code = Empty,
    )
}

pub(crate) fn capture_span() -> Span {
    tracing::debug_span!("capture")
}

pub(crate) fn verify_span() -> Span {
    info_span!(
        "verify",
        gen_ai.evaluation.name = "seasoned.verdict",
        gen_ai.evaluation.score.label = Empty
    )
}

pub(crate) fn reflect_span(calls: usize) -> Span {
    info_span!("reflect", seasoned.calls = calls as i64, seasoned.redactions = Empty)
}

/// `operation` is `upsert_memory`, `update_memory` or `delete_memory`.
pub(crate) fn write_span(operation: &'static str, records: usize) -> Span {
    info_span!(
        "write_memory",
        otel.name = operation,
        gen_ai.operation.name = operation,
        gen_ai.memory.record.count = records as i64,
    )
}

/// `records` is `None` if the recall failed.
pub(crate) fn recalled(span: &Span, by_symptom: bool, records: Option<usize>, took: Duration) {
    let by = if by_symptom { "symptom" } else { "task" };
    let outcome = records.map_or("error", |records| if records > 0 { "hit" } else { "miss" });
    span.record("gen_ai.memory.record.count", records.unwrap_or(0) as i64);
    span.record("seasoned.recall.by", by).record("seasoned.recall.outcome", outcome);
    if records.is_none() {
        span.record("error.type", "_OTHER").record("otel.status_code", "error");
    }
    metrics::recalled(took, &[("seasoned.recall.by", by), ("seasoned.recall.outcome", outcome)]);
}

pub(crate) fn verified(span: &Span, verdict: Verdict) {
    span.record("gen_ai.evaluation.score.label", label(verdict));
}

pub(crate) fn reflected(span: &Span, run: &Submission) {
    let redactions = run.redactions();
    span.record("seasoned.redactions", redactions as i64);
    metrics::count(Counter::Redactions, redactions, &[]);
    metrics::count(
        Counter::Verdicts,
        1,
        &[("gen_ai.evaluation.score.label", label(run.verdict()))],
    );
}

pub(crate) fn stored(learned: &Learned) {
    let labels = [
        ("seasoned.outcome", learned.outcome.as_str()),
        ("seasoned.status", learned.status.as_str()),
    ];
    metrics::count(Counter::Runs, 1, &labels);
}

pub(crate) fn degraded(degradation: &Degradation) {
    let stage = degradation.stage.as_str();
    // The cause can quote a verifier's own words, so it has a target that exporters can leave out.
    tracing::warn!(target: "seasoned::degradation", stage, "memory degraded: {}", degradation.error);
    degradation.stage.count_degradation();
}

impl Stage {
    /// Counts a failure here that a server's client keeps from its agent.
    #[doc(hidden)]
    pub fn count_degradation(self) {
        metrics::count(Counter::Degradations, 1, &[("seasoned.stage", self.as_str())]);
    }
}

fn label(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Verified(_) => "pass",
        Verdict::Failed => "fail",
        Verdict::Unverified => "unverified",
    }
}

enum Counter {
    Verdicts,
    Runs,
    Redactions,
    Degradations,
}

type Labels<'a> = &'a [(&'static str, &'static str)];

#[cfg(feature = "opentelemetry")]
mod metrics {
    use std::{sync::LazyLock, time::Duration};

    use opentelemetry::{KeyValue, global, metrics};

    use super::{Counter, Labels};

    /// In the order of [`Counter`].
    const COUNTERS: [(&str, &str); 4] = [
        ("seasoned.verdicts", "Runs reflected on, by verdict"),
        ("seasoned.runs", "Runs stored, by outcome and status"),
        ("seasoned.redactions", "Redactions in the text that was kept"),
        ("seasoned.degradations", "Failures that the agent was spared, by stage"),
    ];

    pub fn recalled(took: Duration, labels: Labels<'_>) {
        static DURATION: LazyLock<metrics::Histogram<f64>> = LazyLock::new(|| {
            (global::meter("seasoned").f64_histogram("seasoned.recall.duration"))
                .with_description("Recalls, by kind and outcome")
                .with_unit("s")
                .with_boundaries(vec![
                    0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0,
                ])
                .build()
        });
        DURATION.record(took.as_secs_f64(), &attributes(labels));
    }

    pub fn count(counter: Counter, by: usize, labels: Labels<'_>) {
        static ALL: LazyLock<[metrics::Counter<u64>; 4]> = LazyLock::new(|| {
            let meter = global::meter("seasoned");
            COUNTERS.map(|(name, description)| {
                meter.u64_counter(name).with_description(description).build()
            })
        });
        ALL[counter as usize].add(by as u64, &attributes(labels));
    }

    fn attributes(labels: Labels<'_>) -> Vec<KeyValue> {
        labels.iter().map(|&(name, value)| KeyValue::new(name, value)).collect()
    }
}

#[cfg(not(feature = "opentelemetry"))]
mod metrics {
    use super::{Counter, Duration, Labels};

    pub fn recalled(_: Duration, _: Labels<'_>) {}

    pub fn count(_: Counter, _: usize, _: Labels<'_>) {}
}
