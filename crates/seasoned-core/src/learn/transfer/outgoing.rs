//! The lines that stand for a lesson in an export.
//!
//! Its runs go with it, so that each user's part stays erasable. They have no limit, so a lesson
//! with many is repeated on as many lines as they need, each with the next of them.

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{lesson::Lesson, record::RunRecord, unknown};

/// The most bytes of runs on one line, unless it has only one run.
pub const LINE_BYTES: usize = 4 << 20;
/// The field that numbers a lesson's lines from 1, if it has several.
pub(super) const PART: &str = "runs_part";

/// A lesson, and those of its runs that are not yet on a line.
pub struct Outgoing {
    record: Value,
    runs: Vec<Value>,
    bytes: usize,
    full_lines: u64,
}

impl Outgoing {
    /// `lesson`, with no runs so far.
    pub fn new(mut lesson: Lesson) -> Self {
        let unknown = std::mem::take(&mut lesson.unknown);
        let mut record = json!(lesson);
        unknown::put_back(&mut record, unknown);
        Self { record, runs: Vec::new(), bytes: 0, full_lines: 0 }
    }

    /// Adds the next run. If it begins a new line, the one before is returned.
    pub fn add(&mut self, run: &RunRecord) -> Option<Value> {
        let bytes = json_bytes(run);
        let is_full = !self.runs.is_empty() && self.bytes + bytes > LINE_BYTES;
        let full = is_full.then(|| {
            (self.full_lines, self.bytes) = (self.full_lines + 1, 0);
            line(self.record.clone(), Some(self.full_lines), std::mem::take(&mut self.runs))
        });
        self.bytes += bytes;
        self.runs.push(json!(run));
        full
    }

    /// The last line, which for most lessons is the only one.
    pub fn finish(self) -> Value {
        line(self.record, (self.full_lines > 0).then_some(self.full_lines + 1), self.runs)
    }
}

fn line(mut record: Value, part: Option<u64>, runs: Vec<Value>) -> Value {
    if let Some(part) = part {
        record[PART] = part.into();
    }
    record["runs"] = runs.into();
    record
}

/// The length of `value` as JSON.
pub fn json_bytes(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len())
}
