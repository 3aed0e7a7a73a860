//! Spans for each stage. They hold counts and outcomes, never a task's or a lesson's text.

use tracing::{Span, field::Empty, info_span};

use crate::Degradation;

pub(crate) fn recall_span() -> Span {
    info_span!("search_memory", gen_ai.memory.record.count = Empty)
}

pub(crate) fn recalled(span: &Span, records: usize) {
    span.record("gen_ai.memory.record.count", records as i64);
}

pub(crate) fn degraded(degradation: &Degradation) {
    tracing::warn!(stage = degradation.stage.as_str(), "memory degraded: {}", degradation.error);
}
