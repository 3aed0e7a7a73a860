//! The keys by which two sightings of one error find each other.

use seasoned_sanitize::{Sanitized, derived};

use super::{
    mask::Masked,
    pattern,
    shapes::{self, Cause},
};
use crate::{
    capture::{personal, shell},
    model::{
        fix::{Fix, FixKind, Step, StepKind, Symptom},
        key::{Digest, Id},
    },
};

pub(crate) const MAX_LINE_CHARS: usize = 160;
/// How much of a line goes into its key: little enough that pinning a value cannot cut it.
const KEY_CHARS: usize = 100;

/// Openings that one program prints and another leaves out, in lower case.
const LABELS: &[&str] = &["error executing query:", "error:", "fatal:", "[error]", "error "];

/// The numbers of the failed command that the remedy repeats, such as a port.
pub(crate) fn repeated_numbers(fix: &Fix) -> Vec<Sanitized> {
    let is_repeated = |number: &&str| {
        fix.kind == FixKind::Steps
            && fix.remedy.iter().any(|step| long_numbers(&step.text).any(|it| it == *number))
    };
    long_numbers(&fix.action.text).filter(is_repeated).map(derived).collect()
}

/// What is at fault in a stored symptom.
pub(crate) fn cause_of(symptom: &Symptom) -> Cause {
    shapes::cause_of(&symptom.class)
}

/// The symptom of `fix` as it may be shown to anyone. Format 1 kept a tool's error in its own words.
pub fn shareable(fix: &Fix) -> Symptom {
    let mut symptom = fix.symptom.clone();
    if fix.action.kind == StepKind::Call
        && symptom.key.is_none()
        && let Some(line) = &symptom.line
    {
        let subject = harmless_subject(line);
        symptom.line = Some(derived(personal::shareable(line, |word| is_subject(word, subject))));
    }
    symptom
}

/// The subject of `line`, if it names a part of the system, such as a table or a module.
pub(super) fn harmless_subject(line: &str) -> Option<&str> {
    let found = pattern::recognize(line)?;
    Some(&line[found.subject?])
        .filter(|_| !matches!(found.shape.cause, Cause::File | Cause::Syntax | Cause::Code))
}

pub(super) fn is_subject(word: &str, subject: Option<&str>) -> bool {
    subject == Some(word.trim_matches(['\'', '"', '`']))
}

pub(super) fn long_numbers(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let words = words.map(|word| word.trim_end_matches('.'));
    words.filter(|word| word.len() >= 3 && word.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The one key under which `fix` is indexed.
pub fn key_of(fix: &Fix) -> String {
    let key = bare_key(fix);
    fix.symptom.values.first().map(|value| pinned_key(&key, value)).unwrap_or(key)
}

/// The key without any pinned value.
pub fn bare_key(fix: &Fix) -> String {
    symptom_key(&fix.symptom, &fix.action)
}

/// The same, for the `symptom` with which `action` failed.
pub fn symptom_key(symptom: &Symptom, action: &Step) -> String {
    match (symptom.key, &symptom.line) {
        (Some(digest), _) => digest_key(digest),
        (None, Some(line)) => line_key(&symptom.class, line),
        (None, None) => action_key(&symptom.class, action),
    }
}

pub(super) fn digest_key(digest: Id) -> String {
    format!("#{digest}")
}

/// Identifies a tool's error, whoever's ids and names are in it.
pub(super) fn tool_digest(class: &str, line: &str) -> Id {
    let text = match harmless_subject(line) {
        Some(_) => line_key(class, &shown(line, &[])),
        None => without_labels(&personal::without_values(line).to_lowercase()).to_owned(),
    };
    Id::of(Digest::of([text]))
}

fn without_labels(mut message: &str) -> &str {
    while let Some(rest) =
        ["<path>:"].iter().chain(LABELS).find_map(|label| message.strip_prefix(label))
    {
        message = rest.trim_start();
    }
    message.trim_end_matches('.')
}

pub(super) fn pinned_key(key: &str, value: &str) -> String {
    format!("{key} = {}", start_of(value))
}

/// From a line as it is stored, so that a fix and a fresh failure go through the same steps.
pub(super) fn line_key(class: &str, line: &str) -> String {
    if let Some(pattern::Match { shape, subject: Some(subject), .. }) = pattern::recognize(line) {
        let subject = &line[subject];
        let name = if is_file(shape.cause, subject) {
            subject.trim_end_matches('/').rsplit('/').next().unwrap_or(subject)
        } else {
            subject
        };
        return match shape.cause {
            Cause::File => format!("{class}: {}", Masked::new(name, None).show(&[])),
            // SQL's names are the same in any case.
            Cause::Name => format!("{class}: {}", name.to_lowercase()),
            _ => format!("{class}: {name}"),
        };
    }
    let line = Masked::new(&personal::without_names(line), None).show(&[]).to_lowercase();
    format!("{class}: {}", start_of(without_labels(&line)))
}

/// A failure with no line is known by what failed.
pub(super) fn action_key(class: &str, action: &Step) -> String {
    let actions =
        if action.kind == StepKind::Command { shell::actions(&action.text) } else { Vec::new() };
    let action = match actions.last() {
        Some(action) => format!("$ {} {}", action.name, action.words.join(" ")),
        None => action.identity(),
    };
    format!("{class} of {}", action.trim_end())
}

fn start_of(text: &str) -> &str {
    text.char_indices().nth(KEY_CHARS).map_or(text, |(end, _)| &text[..end])
}

pub(super) fn masked(line: &str) -> Masked<'_> {
    let found =
        pattern::recognize(line).and_then(|found| Some((found.shape.cause, found.subject?)));
    match found {
        Some((cause, subject)) if is_file(cause, &line[subject.clone()]) => {
            Masked::with_file(line, subject)
        }
        found => Masked::new(line, found.map(|(_, subject)| subject)),
    }
}

/// Whether a subject is a path, whose directory differs from one workspace to the next.
fn is_file(cause: Cause, subject: &str) -> bool {
    cause == Cause::File || subject.starts_with(['/', '~', '<'])
}

/// The line as it is stored.
pub(super) fn shown(line: &str, pinned: &[&str]) -> String {
    let mut line = personal::without_names(&masked(line).show(pinned));
    // In a long line, the part that has the shape matters more than the beginning.
    let end = if line.len() > MAX_LINE_CHARS {
        pattern::recognize(&line).map_or(0, |found| found.end)
    } else {
        0
    };
    if end >= MAX_LINE_CHARS {
        line = format!("…{}", &line[line.ceil_char_boundary(end - KEY_CHARS)..]);
    }
    derived(line).truncated(MAX_LINE_CHARS).to_string()
}

/// Equal for fixes that teach the same: the symptom, the kind and the remedy.
pub fn fix_identity(fix: &Fix) -> String {
    let mut parts = vec![key_of(fix), format!("{:?}", fix.kind)];
    parts.extend(fix.symptom.values.iter().map(|value| format!("={value}")));
    parts.extend(fix.remedy.iter().map(Step::identity));
    parts.join("\n")
}
