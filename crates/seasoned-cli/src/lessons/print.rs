//! A lesson as a row, as a page, and as JSON.

use std::fmt::Write;

use anyhow::Result;
use seasoned::{
    Explanation, History,
    lesson::{Event, Feedback, Lesson, Step},
};
use serde_json::{Value, json};

use crate::output::{Output, count, one_line};

/// The contract's record, with its confidence worked out.
pub fn record(lesson: &Lesson) -> Value {
    let mut json = json!(lesson);
    json["confidence"] = lesson.confidence().into();
    json
}

pub fn row(lesson: &Lesson) -> String {
    let Lesson { id, status, occurrences, .. } = lesson;
    let fixes = lesson.fixes.iter().filter(|fix| fix.is_overcome()).count();
    let (confidence, task) = (lesson.confidence(), one_line(&lesson.task, 80));
    format!("{id}  {status:<11}  {confidence:.2}  {occurrences:>4}  {fixes:>5}  {task}")
}

pub fn explain(Explanation { recalled, left_out, .. }: &Explanation, out: &Output) -> Result<()> {
    let mut json = json!(recalled);
    json["status"] = json!(recalled.lesson.status);
    (json["shown"], json["left_out"]) = (left_out.is_none().into(), json!(left_out));
    let why = &recalled.why;
    let text = format!(
        "{}\nScore {:.2}: words {:.2}, symptom {}, confidence {:.2}, recency {:.2}, environment {:.2}",
        left_out.map_or("Shown.".into(), |reason| format!("Not shown: {reason}.")),
        recalled.score,
        why.words,
        if why.symptom { "yes" } else { "no" },
        why.confidence,
        why.recency,
        why.environment,
    );
    Ok(out.result(json, text)?)
}

/// All of it, but for any of its task past `task_chars`.
pub fn describe(lesson: &Lesson, history: &History, task_chars: usize) -> Result<String> {
    let mut text = String::new();
    let mut line =
        |label: &str, value: String| writeln!(text, "{}", format!("{label:<14}{value}").trim_end());
    let name = |value: Value| value.as_str().unwrap_or_default().replace('_', " ");
    let evidence = lesson.evidence;

    line("Lesson", format!("{}, {}, in {}", lesson.id, lesson.status, lesson.scope))?;
    line("Task", one_line(&lesson.task, task_chars))?;
    lesson.intent.iter().try_for_each(|intent| line("Intent", one_line(intent, 200)))?;
    for check in &lesson.checks {
        let result =
            check.passed.map_or("no result", |passed| if passed { "passed" } else { "failed" });
        line(
            "Check",
            format!("{}: {result} ({})", one_line(&check.name, 200), name(json!(lesson.basis))),
        )?;
    }
    line(
        "Confidence",
        format!(
            "{:.2}, from {} and {}",
            lesson.confidence(),
            count(evidence.supports as usize, "support"),
            count(evidence.contradictions as usize, "contradiction"),
        ),
    )?;
    let unused = history.deliveries.iter().filter(|it| it.feedback == Feedback::Unused).count();
    line(
        "Runs",
        format!(
            "{} taught it, {} were shown it, {} of those followed it",
            lesson.occurrences,
            history.deliveries.len(),
            history.deliveries.len() - unused,
        ),
    )?;
    for (key, values) in &lesson.preconditions {
        let values: Vec<_> = values.iter().map(|value| one_line(value, 200)).collect();
        line("Precondition", format!("{}={}", one_line(key, 200), values.join("|")))?;
    }
    for fix in &lesson.fixes {
        let symptom = fix.symptom.line.as_ref().unwrap_or(&fix.symptom.class);
        line("Failure", format!("{}: {symptom}", fix.action))?;
        line(&format!("  {}", name(json!(fix.kind))), steps(&fix.remedy))?;
        if !fix.dead_ends.is_empty() {
            line("  dead ends", steps(&fix.dead_ends))?;
        }
    }
    lesson.steps.iter().try_for_each(|step| line("Worked", step.to_string()))?;
    if let Some(written) = &lesson.model_written {
        let (prose, model) = (one_line(&written.text, usize::MAX), one_line(&written.model, 200));
        line("Model-written", format!("{prose} ({model}, not verified)"))?;
    }
    lesson.source.iter().try_for_each(|source| line("Source", one_line(source, 200)))?;
    history.events.iter().try_for_each(|it| line("Event", event(it)))?;
    Ok(text)
}

pub fn steps(steps: &[Step]) -> String {
    steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", ")
}

pub fn event(event: &Event) -> String {
    let standing =
        event.status.zip(event.confidence).map(|(status, sure)| format!(": {status}, {sure:.2}"));
    format!(
        "{:.0}  {}{} by {}{}{}",
        event.at,
        event.change,
        event.user.as_ref().map(|user| format!(" of {user}")).unwrap_or_default(),
        event.actor.as_deref().unwrap_or("an erased user"),
        event.note.as_ref().map(|note| format!(" ({})", one_line(note, 200))).unwrap_or_default(),
        standing.unwrap_or_default(),
    )
}
