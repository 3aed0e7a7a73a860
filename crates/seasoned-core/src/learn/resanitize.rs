//! Finishes sanitizing a stored record again, once each of its texts has been through newer rules.
//!
//! What is left is what no rule can tell by itself: a value that only its name shows to be secret,
//! and a copy of a secret without the words around it. `was` is the record as it was stored.

use seasoned_sanitize::{Sanitized, Sanitizer, derived};

use crate::model::{fix::Fix, lesson::Lesson, record::RunRecord};

/// Stands for a secret's copy.
pub const REDACTED: &str = "[REDACTED:secret]";

/// The rest of a lesson.
pub fn lesson(lesson: &mut Lesson, was: &Lesson, sanitizer: &Sanitizer) {
    for (name, values) in &mut lesson.preconditions {
        *values = values.iter().map(|value| sanitizer.named(name, value)).collect();
    }
    for (pointer, value) in &mut lesson.unknown {
        *value = sanitizer.value(pointer.rsplit('/').next().unwrap_or_default(), value);
    }
    lesson.fixes.iter_mut().zip(&was.fixes).for_each(|(fix, was)| without_copies(fix, was));
    // A model may have quoted a secret in any words.
    if (&lesson.task, &lesson.steps, &lesson.fixes) != (&was.task, &was.steps, &was.fixes) {
        lesson.model_written = None;
    }
}

/// The rest of a run.
pub fn run(run: &mut RunRecord, was: &RunRecord, sanitizer: &Sanitizer) {
    for (name, value) in &mut run.environment {
        *value = sanitizer.named(name, value);
    }
    let fixes = &mut run.reflection.fixes;
    for (at, (fix, was)) in fixes.iter_mut().zip(&was.reflection.fixes).enumerate() {
        without_copies(fix, was);
        if fix.symptom != was.symptom {
            let failures = run.failures.iter_mut().filter(|it| it.fix == Some(at));
            failures.for_each(|it| it.symptom = fix.symptom.clone());
        }
    }
}

/// A symptom keeps the values that its remedy repeats, and the remedy may just have lost one.
fn without_copies(fix: &mut Fix, was: &Fix) {
    let repeats = |fix: &Fix, value: &Sanitized| {
        fix.remedy.iter().any(|step| step.text.contains(value.as_str()))
    };
    for value in &was.symptom.values {
        if repeats(was, value) && !repeats(fix, value) {
            fix.symptom.values.retain(|it| it != value);
            let line = fix.symptom.line.as_ref();
            fix.symptom.line = line.map(|it| derived(it.replace(value.as_str(), REDACTED)));
        }
    }
}
