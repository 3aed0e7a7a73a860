//! Divides a call's output among its commands, in order.
//!
//! The landmarks are what an `echo` prints, and the summary with which a test runner ends.

use std::ops::Range;

use crate::capture::{
    action::{Action, Output, Role},
    shell::{Script, flow::Known},
    symptom::counts_failures,
    words::is_among,
};

/// Each `echo` that is not found costs a search of the whole output.
const MAX_ECHOES: usize = 64;
/// How many lines from a runner's end its summary may be.
const SUMMARY_LINES: usize = 12;

/// Some commands, and what they printed.
pub(super) struct Part<'a> {
    pub actions: Range<usize>,
    pub text: &'a str,
}

/// Also notes in `known` which commands the output shows to have run.
pub(super) fn parts<'a>(script: &Script, output: &'a str, known: &mut [Known]) -> Vec<Part<'a>> {
    let (mut parts, mut rest, mut first) = (Vec::new(), output, 0);
    let echoes = script.actions.iter().enumerate().filter_map(|(at, it)| Some((at, echoed(it)?)));
    for (at, echo) in echoes.take(MAX_ECHOES) {
        let (opening, prints_status) = match echo.split_once('$') {
            Some((opening, variable)) => (opening, variable.starts_with('?')),
            None => (echo.as_str(), false),
        };
        let is_whole = opening.len() == echo.len();
        let Some(line) = find_line(rest, opening.trim(), is_whole) else { continue };
        let status = rest[line.start + opening.trim().len()..line.end].trim_start();
        if prints_status
            && at > 0
            && script.flow.is_direct(at - 1)
            && status.starts_with(char::is_numeric)
        {
            known[at - 1].passed = Some(status.starts_with('0'));
        }
        known[at].ran = true;
        split_at_summaries(
            script,
            Part { actions: first..at, text: &rest[..line.start] },
            &mut parts,
        );
        (rest, first) = (&rest[line.end..], at + 1);
    }
    split_at_summaries(
        script,
        Part { actions: first..script.actions.len(), text: rest },
        &mut parts,
    );
    parts.retain(|part| !part.actions.is_empty());
    parts
}

/// The first line that `action` prints, if it is a plain `echo`.
fn echoed(action: &Action) -> Option<String> {
    if action.programs != ["echo"] || action.output != Output::Shown {
        return None;
    }
    let words = action.words.iter().map(String::as_str).skip_while(|it| is_among(it, "-e -n"));
    let text = words.collect::<Vec<_>>().join(" ").replace("\\n", "\n");
    text.lines().find(|line| !line.trim().is_empty()).map(String::from)
}

/// The first line that is `start`, or that begins with it.
fn find_line(text: &str, start: &str, is_whole: bool) -> Option<Range<usize>> {
    let lines = memchr::memmem::find_iter(text.as_bytes(), start).take_while(|_| !start.is_empty());
    lines.filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n').find_map(|at| {
        let end = text[at..].find('\n').map_or(text.len(), |end| at + end);
        (!is_whole || text[at..end].trim_end() == start).then_some(at..end)
    })
}

fn split_at_summaries<'a>(script: &Script, part: Part<'a>, parts: &mut Vec<Part<'a>>) {
    let Part { actions, text } = part;
    let prints = |at: &usize| script.actions[*at].role != Role::Idle;
    let runners: Vec<_> = actions.clone().filter(|&at| script.actions[at].runs_tests()).collect();
    let has_more =
        runners.first().is_some_and(|first| (first + 1..actions.end).any(|at| prints(&at)));
    let lines = text.split_inclusive('\n').take_while(|_| has_more);
    let ends = lines.scan(0, |end, line| {
        *end += line.len();
        Some(summary(line).map(|passed| (*end, passed)))
    });
    let mut summaries: Vec<_> = ends.flatten().collect();
    // One run of cargo or go prints several. Of two runs, the first ends with the last that failed.
    if runners.len() == 2 && summaries.len() > 2 && summaries.last().is_some_and(|it| it.1) {
        let red = summaries.iter().rfind(|(_, passed)| !passed);
        summaries = red.into_iter().chain(summaries.last()).copied().collect();
    }
    let (mut first, mut from) = (actions.start, 0);
    for (&runner, &(end, passed)) in
        runners.iter().zip(&summaries).filter(|_| runners.len() == summaries.len())
    {
        // Lines after the last failed summary, such as make's, still belong to that failure.
        let is_last = Some(&runner) == runners.last();
        if !is_last || passed && (runner + 1..actions.end).any(|at| prints(&at)) {
            parts.push(Part { actions: first..runner + 1, text: &text[from..end] });
            (first, from) = (runner + 1, end);
        }
    }
    parts.push(Part { actions: first..actions.end, text: &text[from..] });
}

/// Whether the tests passed, by the last summary at the end of `text`.
pub(super) fn last_summary(text: &str) -> Option<bool> {
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
    lines.take(SUMMARY_LINES).find_map(summary)
}

/// Whether the tests passed, if `line` is a runner's summary.
fn summary(line: &str) -> Option<bool> {
    let line = line.trim().trim_matches(['=', ' ']);
    let counts = line.trim_start_matches("Tests").trim_start_matches([':', ' ']);
    let second = counts.split([' ', ',']).nth(1).unwrap_or_default();
    let is_count = counts.starts_with(|c: char| c.is_ascii_digit())
        && is_among(second, "passed failed error errors passing failing examples")
        && (second.starts_with(['p', 'f']) || line.contains(" in ") || line.contains(" failure"));
    match line {
        _ if line.starts_with("test result: ") => Some(line.starts_with("test result: ok")),
        _ if line == "OK" || line.starts_with("OK (") || line.starts_with("ok  \t") => Some(true),
        _ if line == "FAIL" || line.starts_with("FAIL\t") || line.starts_with("FAILED (") => {
            Some(false)
        }
        _ => is_count.then(|| !counts_failures(line)),
    }
}
