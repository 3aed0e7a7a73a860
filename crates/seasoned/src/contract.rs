//! The JSON Schemas that other languages share, and checking documents against them.

use std::sync::LazyLock;

use jsonschema::{Validator, error::ValidationErrorKind};
use schemars::schema_for;
use seasoned_core::{lesson::Lesson, run::RunDocument};
use serde_json::Value;

use crate::InvalidRun;

/// `run.v1.json`: a run as a caller reports it.
pub fn run_schema() -> Value {
    schema_for!(RunDocument).into()
}

/// `record.v1.json`: a stored lesson.
pub fn record_schema() -> Value {
    schema_for!(Lesson).into()
}

/// Checks `json` against [`run_schema`] and reads it. Fields that it does not know are ignored.
pub fn parse_run(json: Value) -> Result<RunDocument, InvalidRun> {
    static RUNS: LazyLock<Validator> = LazyLock::new(|| {
        let options = jsonschema::options().should_validate_formats(true);
        options.build(&run_schema()).expect("a derived schema is valid")
    });
    if let Err(error) = RUNS.validate(&json) {
        let pointer = error.instance_path().to_string();
        return Err(match error.kind() {
            ValidationErrorKind::Required { property } => InvalidRun::new(
                format!("{pointer}/{}", property.as_str().unwrap_or_default()),
                "is missing",
            ),
            ValidationErrorKind::Pattern { .. } => InvalidRun::new(pointer, "is blank"),
            ValidationErrorKind::Format { .. } => {
                InvalidRun::new(pointer, "is not a time such as 2026-01-31T09:30:00Z")
            }
            _ => InvalidRun::new(pointer, error.masked_with("the value").to_string()),
        });
    }
    serde_json::from_value(json)
        .map_err(|_| InvalidRun::new("", "a number or a time is out of range"))
}
