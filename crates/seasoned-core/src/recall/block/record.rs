//! The lines of one record in a block.

use super::{BlockOptions, framed};
use crate::{
    model::{
        fix::{Fix, FixKind, Step},
        lesson::{Basis, Lesson},
    },
    recall::rank::Ranked,
};

/// How much of a lesson a record shows.
struct Detail {
    task_chars: usize,
    fixes: usize,
    dead_ends: usize,
    steps: usize,
    names: usize,
}

const COMPACT: Detail = Detail { task_chars: 240, fixes: 12, dead_ends: 2, steps: 8, names: 6 };
const VERBOSE: Detail = Detail { task_chars: 1000, fixes: 40, dead_ends: 5, steps: 30, names: 20 };

/// A lesson, and which of its fixes are to be shown.
pub(super) struct View<'a> {
    entry: &'a Ranked,
    options: &'a BlockOptions,
    detail: &'static Detail,
    pub fixes: Vec<&'a Fix>,
    prose: Option<&'a str>,
}

impl<'a> View<'a> {
    /// Fixes for the error at hand come first, and pitfalls last.
    pub fn new(entry: &'a Ranked, options: &'a BlockOptions) -> Self {
        let detail = if options.verbose { &VERBOSE } else { &COMPACT };
        let matches = |at: &usize| entry.matching_fixes.contains(at);
        let mut fixes: Vec<_> = entry.lesson.fixes.iter().enumerate().collect();
        fixes.retain(|(at, _)| entry.by_task || matches(at));
        fixes.sort_by_key(|(at, fix)| (!matches(at), !fix.is_overcome()));
        let fixes = fixes.into_iter().map(|(_, fix)| fix).take(detail.fixes).collect();
        let shows_prose = entry.by_task && options.model_written && !options.errors_by_class;
        let written = entry.lesson.model_written.as_ref().filter(|_| shows_prose);
        Self { entry, options, detail, fixes, prose: written.map(|it| it.text.as_str()) }
    }

    /// The record in at most `room` bytes. Only the block's first lesson sheds fixes to fit, so
    /// that a long run's lesson is never too large to be shown; it says how many it left out.
    pub fn fit(&mut self, number: usize, is_first: bool, room: usize) -> Option<String> {
        loop {
            let text = self.text(number);
            if text.len() <= room {
                return Some(text);
            }
            if self.prose.take().is_some() {
                continue;
            }
            if !is_first || self.fixes.len() <= 1 {
                return None;
            }
            self.fixes.pop();
        }
    }

    fn text(&self, number: usize) -> String {
        let Ranked { lesson, by_task, .. } = self.entry;
        let mut lines = Vec::new();
        let mut line = |label: &'static str, value: &str| lines.push((label, value.to_owned()));
        line("Task: ", &lesson.task.truncated(self.detail.task_chars));
        line("Matched: ", &self.standing());
        for fix in &self.fixes {
            line(if fix.is_overcome() { "Fix: " } else { "Pitfall: " }, &self.fix(fix));
            line("Did not help: ", &last(&fix.dead_ends, self.detail.dead_ends));
        }
        if *by_task {
            if let hidden @ 1.. = lesson.fixes.len() - self.fixes.len() {
                line("More: ", &format!("{hidden} not shown; each is offered if its error occurs"));
            }
            line("Worked: ", &last(&lesson.steps, self.detail.steps));
        }
        line("Model-written, not verified: ", self.prose.unwrap_or_default());
        line("Preconditions: ", &self.preconditions());
        if self.options.verbose {
            let day = lesson.verified_at.map(|at| at.strftime("%Y-%m-%d").to_string());
            line("Last verified: ", &day.unwrap_or_default());
            line("Source: ", lesson.source.as_deref().or(lesson.run_id.as_deref()).unwrap_or(""));
        }
        framed(number, lesson.id, &lines)
    }

    fn standing(&self) -> String {
        let Ranked { lesson, why, by_task, .. } = self.entry;
        let matched = [
            why.symptom.then(|| "symptom".to_owned()),
            by_task.then(|| format!("words {:.2}", why.words)),
            why.meaning.map(|similarity| format!("meaning {similarity:.2}")),
            self.options
                .verbose
                .then(|| format!("recency {:.2}, environment {:.2}", why.recency, why.environment)),
        ];
        let seen = match lesson.occurrences {
            1 => "once".to_owned(),
            times => format!("{times} times"),
        };
        format!(
            "{} · Confidence: {:.2} · {} · Seen {seen}",
            matched.into_iter().flatten().collect::<Vec<_>>().join(", "),
            why.confidence,
            self.basis(lesson),
        )
    }

    fn basis(&self, lesson: &Lesson) -> String {
        let checks = lesson.checks.iter().take(self.detail.names).map(|check| check.name.as_str());
        let verified = format!("Verified by [{}]", checks.collect::<Vec<_>>().join(", "));
        match lesson.basis {
            Basis::Checked => verified,
            Basis::Asserted => verified + " (as reported)",
            Basis::Imported => verified + " (imported)",
            Basis::Approved => "Approved by a person".to_owned(),
        }
    }

    fn fix(&self, fix: &Fix) -> String {
        let symptom = match fix.symptom.line.as_ref().filter(|_| !self.options.errors_by_class) {
            Some(line) => format!("\"{line}\""),
            None => format!("[{}]", fix.symptom.class),
        };
        let remedy = match (fix.kind, fix.remedy.split_last()) {
            (FixKind::Retry, _) => "passed on retry".to_owned(),
            (FixKind::Pitfall, _) | (_, None) => {
                return format!("{} failed with {symptom}; no remedy is known", fix.action);
            }
            (FixKind::Steps, _) => listed(&fix.remedy),
            (FixKind::Changed | FixKind::Substitute, Some((form, []))) => format!("{form} instead"),
            (FixKind::Changed | FixKind::Substitute, Some((form, first))) => {
                format!("{}, then {form} instead", listed(first))
            }
        };
        format!("when {} fails with {symptom} → {remedy}", fix.action)
    }

    fn preconditions(&self) -> String {
        let all = self.entry.lesson.preconditions.iter().take(self.detail.names);
        let each = all.map(|(name, values)| {
            let values: Vec<_> =
                values.iter().map(|value| value.truncated(60).to_string()).collect();
            format!("{}={}", name.truncated(40), values.join("|"))
        });
        each.collect::<Vec<_>>().join(", ")
    }
}

fn listed(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", ")
}

fn last(steps: &[Step], at_most: usize) -> String {
    match steps.len().saturating_sub(at_most) {
        0 => listed(steps),
        earlier => format!("({earlier} earlier), {}", listed(&steps[earlier..])),
    }
}
