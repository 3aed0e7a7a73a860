//! Picks the lines of a huge output that are worth ranking.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use seasoned_sanitize::Sanitized;

use crate::model::key::fingerprint;

/// Every line this near to either end is read.
const END_BYTES: usize = 32 * 1024;
/// Between the ends, this many lines with a cue are read.
const MAX_CUED_LINES: usize = 2000;
const MAX_NOTICES: usize = 8;
/// No more of a line is read.
const MAX_LINE_BYTES: usize = 1000;

static CUES: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let cues = [
        "rror",
        "ERR",
        "atal",
        "FAIL",
        "Exception",
        "not found",
        "No such",
        "No module",
        "denied",
        "undefined",
        "refused",
        "annot",
        "ould not",
        "nable to",
        "ailed",
    ];
    AhoCorasick::new(cues).expect("the list is small")
});

pub(super) fn lines_to_read(output: &str) -> impl Iterator<Item = &str> {
    let line_start =
        |at: usize| memchr::memrchr(b'\n', &output.as_bytes()[..at]).map_or(0, |end| end + 1);
    let (head, middle, tail) = if output.len() > 2 * END_BYTES {
        let (from, to) = (line_start(END_BYTES), line_start(output.len() - END_BYTES));
        (&output[..from], &output[from..to], &output[to..])
    } else {
        (output, "", "")
    };
    let cued =
        middle.lines().filter(|line| line.len() > 4 && CUES.is_match(line)).take(MAX_CUED_LINES);
    // A progress bar can redraw itself for megabytes without ending its line.
    let parts = [head].into_iter().chain(cued).chain([tail]);
    let lines = parts
        .flat_map(|part| part.lines())
        .flat_map(|line| line.rsplit('\r').find(|shown| !shown.is_empty()));
    lines.map(|line| &line[..line.floor_char_boundary(MAX_LINE_BYTES)])
}

/// Digests of the lines of a success's `output` that could be taken for a failure's telling line.
pub(crate) fn notices(output: &str, sanitize: impl Fn(&str) -> Sanitized) -> Vec<u64> {
    let cued = lines_to_read(output).filter(|line| CUES.is_match(line)).take(MAX_NOTICES);
    cued.map(|line| fingerprint(sanitize(line).trim())).collect()
}
