//! When two runs are the same lesson.

use std::{
    collections::{BTreeSet, HashSet},
    sync::LazyLock,
};

use regex::{Captures, Regex};

use crate::{
    capture::symptom::fix_identity,
    model::{
        fix::{Fix, Step},
        identity::Scope,
        key::Digest,
        lesson::Lesson,
        record::RunRecord,
    },
};

const FILLER: [&str; 5] = ["a", "an", "the", "please", "s"];

/// What numbers one instance of a recurring task. Any other number, such as a port or a version,
/// is part of the job.
const SERIALS: [&str; 5] = [
    r"\B#\d+\b",
    r"\b(?i:ticket|issue|bug|pr|mr|request|job|order|invoice|incident) +([A-Z]{1,10}-)?\d+\b",
    // A tracker's key heads the task. Anywhere else, `JDK-17` or `PEP-621` is what the task is about.
    r"^\[?[A-Z]{2,10}-\d{3,}[:\]]",
    r"\b\d{4}-\d\d-\d\d\b",
    r"\b[0-9a-fA-F]{7,}(-[0-9a-fA-F]{4,})*\b",
];

/// What verified runs must share to merge into `lesson`.
pub fn merge_key(lesson: &Lesson) -> Digest {
    key_of(&lesson.scope, &lesson.task, &lesson.steps, &lesson.fixes)
}

impl RunRecord {
    pub(crate) fn merge_key(&self) -> Digest {
        key_of(&self.scope, &self.task, &self.reflection.steps, &self.reflection.fixes)
    }
}

/// What verified runs must share to merge: scope, task shape, and the fixes that worked.
fn key_of(scope: &Scope, task: &str, steps: &[Step], fixes: &[Fix]) -> Digest {
    let fixes: BTreeSet<_> = fixes.iter().filter(|f| f.is_overcome()).map(fix_identity).collect();
    let shape = task_shape(task, steps);
    Digest::of(scope.parts().into_iter().chain([&*shape]).chain(fixes.iter().map(String::as_str)))
}

/// The task's words in order, without case, punctuation or filler.
///
/// A ticket number, a date or a hash is masked, unless a step repeats it.
pub fn task_shape(task: &str, steps: &[Step]) -> String {
    let task = without_serials(task, steps).to_lowercase();
    let shape: Vec<_> = words(&task).filter(|word| !FILLER.contains(word)).collect();
    if shape.is_empty() { task.clone() } else { shape.join(" ") }
}

fn without_serials(task: &str, steps: &[Step]) -> String {
    static SERIAL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!("(?-u){}", SERIALS.join("|"))).expect("the patterns are valid")
    });
    let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    if !has_digit(task) {
        return task.to_owned();
    }
    let repeated: HashSet<_> = steps.iter().flat_map(|step| words(&step.text)).collect();
    let mask = |found: &Captures<'_>| {
        let serial = &found[0];
        let is_kept = words(serial).any(|word| has_digit(word) && repeated.contains(word));
        let masked = words(serial).map(|word| if has_digit(word) { "<n>" } else { word });
        if is_kept { serial.to_owned() } else { masked.collect::<Vec<_>>().join(" ") }
    };
    SERIAL.replace_all(task, mask).into_owned()
}

// `C`, `C++` and `C#` are three words.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '+' | '#' | '<' | '>'))
        .map(|word| word.trim_start_matches('#'))
        .filter(|word| !word.is_empty())
}
