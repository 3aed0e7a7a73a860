//! When two runs are the same lesson.

use std::collections::{BTreeSet, HashSet};

use crate::{
    fix::{Fix, Step},
    identity::Scope,
    key::Digest,
};

const FILLER: [&str; 5] = ["a", "an", "the", "please", "s"];

/// What verified runs must share to merge: scope, task shape, and the fixes that worked.
pub(crate) fn merge_key(scope: &Scope, task: &str, steps: &[Step], fixes: &[Fix]) -> Digest {
    let fixes: BTreeSet<_> = fixes.iter().filter(|f| f.is_overcome()).map(Fix::identity).collect();
    let shape = task_shape(task, steps);
    Digest::of(scope.parts().into_iter().chain([&*shape]).chain(fixes.iter().map(String::as_str)))
}

/// The task's words in order, without case, punctuation or filler.
///
/// A ticket number or a hash is masked, unless a step repeats it: then it is part of the job.
pub(crate) fn task_shape(task: &str, steps: &[Step]) -> String {
    let task = task.to_lowercase();
    let repeated: HashSet<_> = steps.iter().flat_map(|step| words(&step.text)).collect();
    let shape: Vec<_> = words(&task)
        .filter(|word| !FILLER.contains(word))
        .map(|word| if is_serial(word) && !repeated.contains(word) { "#" } else { word })
        .collect();
    if shape.is_empty() { task.clone() } else { shape.join(" ") }
}

// `C`, `C++` and `C#` are three words.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '+' | '#' | '<' | '>'))
        .map(|word| word.trim_start_matches('#'))
        .filter(|word| !word.is_empty())
}

fn is_serial(word: &str) -> bool {
    let is_hash = word.len() >= 7
        && word.bytes().all(|byte| byte.is_ascii_hexdigit())
        && word.bytes().any(|byte| byte.is_ascii_digit());
    is_hash || word.bytes().all(|byte| byte.is_ascii_digit())
}
