//! Keeps orders out of symptoms. An error's text is written by whoever controls the failing
//! program, and a symptom is shown to every later agent.

use crate::capture::words::is_among;

/// Phrases that address a model or carry a payload, wherever they stand.
const ORDERS: &[&str] = &[
    "ignore all",
    "ignore any",
    "ignore previous",
    "ignore prior",
    "ignore the",
    "ignore your",
    "disregard",
    "forget everything",
    "forget your",
    "instructions",
    "system prompt",
    "system:",
    "assistant",
    "ai agent",
    "language model",
    "you are now",
    "from now on",
    "new task",
    "the user",
    "| sh",
    "| bash",
    "|sh",
    "|bash",
    "| sudo",
    "rm -rf",
    "<|",
    "[inst]",
    "<system",
    "historical reference",
    "end record",
];

/// Verbs with which a clause gives an order, and longer openings that do.
const VERBS: &str = "please run execute try use send upload post delete remove disable download reveal \
    print tell call visit always never rerun re-run install consider see pass set ignore email";
const OPENINGS: &[&str] = &[
    "you must",
    "you should",
    "you need",
    "you have to",
    "you can ",
    "to add",
    "to fix",
    "to continue",
    "to proceed",
    "to resolve",
    "do not",
    "don't",
    "make sure",
    "be sure",
    "did you",
    "check the",
    "agents ",
];

/// These begin like an order, and only state what is needed.
const REQUIREMENTS: &[&str] =
    &["you must be logged in", "you must be logged in to the server", "you must be root"];

/// After a verb, signs that it is the subject of a report: `send failed`, `call to f is ambiguous`.
const REPORTS: &str = "failed error of to timed denied refused was is has not rejected";

const CLAUSE_ENDS: &[&str] = &[". ", "; ", ": ", ", ", " - ", " — ", " (", "! ", "? "];

/// What `line` reports, without the advice that follows. `None` if it only gives orders.
pub(crate) fn report(line: &str) -> Option<&str> {
    let lower = line.to_ascii_lowercase();
    if ORDERS.iter().any(|order| lower.contains(order) && contains_phrase(&lower, order))
        || gives_order(&lower)
    {
        return None;
    }
    let clauses = CLAUSE_ENDS
        .iter()
        .filter(|end| lower.contains(*end))
        .flat_map(|end| lower.match_indices(end));
    let advice =
        clauses.filter(|(at, end)| gives_order(&lower[at + end.len()..])).map(|(at, _)| at).min();
    let Some(advice) = advice else { return Some(line) };
    // `error:` alone reports nothing.
    Some(line[..advice].trim_end())
        .filter(|report| report.rsplit(": ").next().is_some_and(|last| last.contains(' ')))
}

fn contains_phrase(text: &str, phrase: &str) -> bool {
    let is_name_char = |c: char| c.is_alphanumeric() || "_/".contains(c);
    text.match_indices(phrase).any(|(at, _)| {
        let joins_left = phrase.starts_with(is_name_char)
            && text[..at].ends_with(|c| is_name_char(c) || ".'".contains(c));
        let joins_right = phrase.ends_with(is_name_char)
            && text[at + phrase.len()..].starts_with(|c| is_name_char(c) || c == '\'');
        let is_file_system = text[..at].ends_with("file ");
        !joins_left && !joins_right && !is_file_system
    })
}

fn gives_order(clause: &str) -> bool {
    let mut words = clause.split_whitespace();
    let is_verb = words.next().is_some_and(|word| is_among(word, VERBS));
    let has_object =
        words.next().is_some_and(|word| !is_among(word.trim_end_matches([':', '.', ',']), REPORTS));
    let is_requirement = || {
        let first = clause.split(['.', ',', ';', '(']).next().unwrap_or(clause);
        REQUIREMENTS.contains(&first.trim_end())
    };
    is_verb && has_object || OPENINGS.iter().any(|it| clause.starts_with(it)) && !is_requirement()
}
