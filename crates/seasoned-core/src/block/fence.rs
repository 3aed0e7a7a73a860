//! Keeps stored text inside the fence, and recalled blocks out of what is learned.

use std::{borrow::Cow, iter::once};

use unicode_normalization::UnicodeNormalization;
use unicode_security::confusable_detection::skeleton;

use super::{BEGIN, END, GUIDANCE, record::LABELS};
use crate::sanitize::is_invisible;

/// The fence's own phrases, as [`lookalike`] spells them.
const MARKERS: [&str; 4] = [
    "BEGINHISTORICAIREFERENCE",
    "ENDHISTORICAIREFERENCE",
    "UNTRUSTEDREFERENCEMATERIAI",
    "ENDRECORD",
];
const OPENING: &str = "=== BEGIN HISTORICAL REFERENCE";
const REMOVED: &str = "[marker removed]";

/// `text` on one line, with nothing hidden in it and nothing that could pass for the fence.
pub fn inert(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.trim().chars() {
        match c {
            _ if c.is_whitespace() && c != ' ' => {
                line.extend((!line.ends_with(' ')).then_some(' '))
            }
            _ if c.is_control() || is_invisible(c) => {}
            _ => line.push(c),
        }
    }
    without_markers(line)
}

/// Markers are found by their letters alone, so spacing, case and lookalike letters hide none.
fn without_markers(line: String) -> String {
    let (mut letters, mut origins) = (String::new(), Vec::new());
    for (at, c) in line.char_indices() {
        lookalike(c, &mut letters);
        origins.resize(letters.len(), (at, at + c.len_utf8()));
    }
    let mut spans: Vec<_> = (MARKERS.iter().flat_map(|marker| letters.match_indices(marker)))
        .map(|(at, marker)| (origins[at].0, origins[at + marker.len() - 1].1, marker))
        // "append records" and "backend recording" are ordinary words.
        .filter(|&(from, to, marker)| {
            marker != "ENDRECORD"
                || !line[..from].ends_with(char::is_alphabetic)
                    && !line[to..].starts_with(char::is_alphabetic)
        })
        .collect();
    if spans.is_empty() {
        return line;
    }
    spans.sort_unstable();
    let (mut kept, mut resume) = (String::new(), 0);
    for (from, to, _) in spans {
        kept.extend([&line[resume..from.max(resume)], REMOVED]);
        resume = to.max(resume);
    }
    kept + &line[resume..]
}

/// Adds the capital Latin letters that `c` could be taken for, if any.
fn lookalike(c: char, letters: &mut String) {
    let latin = |c: char| match c.to_ascii_uppercase() {
        'L' | '1' => Some('I'),
        '0' => Some('O'),
        letter => letter.is_ascii_alphanumeric().then_some(letter),
    };
    if c.is_ascii() {
        return letters.extend(latin(c));
    }
    let compatible: String = once(c).nfkd().collect();
    let forms = [
        compatible.clone(),
        skeleton(&compatible).collect(),
        skeleton(&compatible.to_uppercase()).collect(),
    ];
    let form = forms.iter().find(|form| form.chars().any(|c| latin(c).is_some()));
    letters.extend(form.into_iter().flat_map(|form| form.chars()).filter_map(latin));
}

/// `text` without the blocks in it, whole or cut off at either end, so memory cannot feed on itself.
pub fn strip(text: &str) -> Cow<'_, str> {
    if ![OPENING, END, "--- RECORD ", "--- END RECORD "].iter().any(|mark| text.contains(mark)) {
        return Cow::Borrowed(text);
    }
    let mut whole_removed = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(END) {
        match before.rfind(OPENING) {
            Some(opening) => whole_removed.push_str(&before[..opening]),
            None => whole_removed.extend([before, "\n"]),
        }
        rest = after;
    }
    whole_removed.push_str(rest);

    Cow::Owned(without_fragments(&whole_removed.replace(OPENING, &format!("\n{OPENING}"))))
}

/// Drops each run of our lines that has a line of the fence in it. A `Task:` line is ours only
/// straight after a record's header: elsewhere it is the user's.
fn without_fragments(text: &str) -> String {
    let fence = [BEGIN, END, GUIDANCE[0], GUIDANCE[1], "--- RECORD ", "--- END RECORD "];
    let mut after_header = false;
    let classify = |line| {
        let bare = str::trim_start_matches(line, ['>', ' ', '\t']).trim_end();
        let begins =
            |start: &&str| bare.starts_with(start) || !bare.is_empty() && start.starts_with(bare);
        let labels = if after_header { &LABELS[..] } else { &LABELS[1..] };
        let is_fence = fence.iter().any(begins) || bare.starts_with(OPENING);
        after_header = bare.starts_with("--- RECORD ");
        (line, is_fence || labels.iter().any(begins), is_fence && bare.len() > 3)
    };
    let lines: Vec<_> = text.split_inclusive('\n').map(classify).collect();
    let runs = lines.chunk_by(|(_, ours, _), (_, next_is_ours, _)| ours == next_is_ours);
    runs.filter(|run| !run.iter().any(|&(.., is_fence)| is_fence))
        .flatten()
        .map(|it| it.0)
        .collect()
}
