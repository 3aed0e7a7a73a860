//! Facts, for people to read.

use std::io;

use seasoned::facts::{
    Answer, Changes, Citation, Conflict, Decision, FactEvent, FactHistory, Known, Terms,
};
use serde_json::json;

use crate::output::{Output, one_line};

const WIDTH: usize = 300;

/// A line for each change, question and model's reading.
pub fn changes(changes: &Changes, out: &Output) -> io::Result<()> {
    for it in &changes.changes {
        let text = format!("{:<10}  {}  {}", it.change, it.id.short(), one_line(&it.text, WIDTH));
        out.result(json!(it), text)?;
    }
    for it in &changes.questions {
        out.result(json!({ "question": it.text, "among": it.among }), flat(&it.text))?;
    }
    for it in &changes.readings {
        let text = it.model.as_ref().map(|model| match &it.proposed[..] {
            [] => format!("{model} read nothing"),
            quotes => format!("{model} read {quotes:?}"),
        });
        out.result(json!({ "reading": it }), text.unwrap_or_default())?;
    }
    Ok(())
}

pub fn line(Known { fact, confidence, .. }: &Known) -> String {
    let (kind, text) = (name(fact.claim.kind), one_line(&fact.claim.text, WIDTH));
    let caveat = match fact.doubted_at {
        _ if !fact.rivals.is_empty() => "  (disputed)",
        Some(_) => "  (in doubt)",
        None => "",
    };
    format!("{}  {:<10}  {kind:<11}  {confidence:.2}  {text}{caveat}", fact.id.short(), fact.status)
}

pub fn answer(answer: &Answer) -> String {
    let mut lines = vec![match &answer.question {
        Some(question) => format!("{}: {}", answer.decision, flat(question)),
        None if answer.decision == Decision::Ask => {
            format!("{}: nothing is known about this", answer.decision)
        }
        None => answer.decision.to_string(),
    }];
    lines.extend(answer.phrased.iter().map(|it| flat(it)));
    for (number, it) in (1..).zip(&answer.facts) {
        lines.push(format!("[{number}] {:.2}  {}", it.confidence, one_line(&it.text, WIDTH)));
        lines.push(format!("          {}; from {}", it.why, flat(&it.sources.join(", "))));
    }
    let skipped = answer.skipped.iter();
    lines.extend(skipped.map(|it| format!("skipped   {} ({})", one_line(&it.text, WIDTH), it.why)));
    lines.join("\n")
}

pub fn conflict(conflict: &Conflict) -> String {
    let facts = conflict.facts.iter().map(|it| format!("\n  {}", line(it)));
    flat(&conflict.question) + &facts.collect::<String>()
}

pub fn event(event: &FactEvent) -> String {
    let fact = event.fact.map_or_else(|| "(erased)".into(), |id| id.short());
    format!("{:>5}  {:.0}  {:<10}  {fact}", event.seq, event.at, event.change)
}

pub fn history(FactHistory { fact: known, lineage, rivals, events, .. }: &FactHistory) -> String {
    let Terms { corroboration, recency, verification, confirmation, .. } = known.terms;
    let mut text = format!(
        "{}\nConfidence {:.2} = corroboration {corroboration:.2} + recency {recency:.2} \
         + verification {verification:.2} + confirmation {confirmation:.2}",
        line(known),
        known.confidence,
    );
    let lineage = if lineage.len() > 1 { &lineage[..] } else { &[] };
    let sections: [(_, Vec<_>); 4] = [
        ("Evidence", known.fact.evidence.iter().map(evidence).collect()),
        ("Lineage", lineage.iter().map(line).collect()),
        ("Rivals", rivals.iter().map(line).collect()),
        ("Events", events.iter().map(event).collect()),
    ];
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n\n{title}\n  {}", lines.join("\n  "));
    }
    text
}

fn evidence(it: &Citation) -> String {
    let (origin, source) = (one_line(&it.origin, WIDTH), one_line(&it.source, WIDTH));
    let quote = it.quote.as_ref().map(|quote| format!(": \"{}\"", one_line(quote, WIDTH)));
    format!("{:.0}  {} by {origin} in {source}{}", it.at, name(it.basis), quote.unwrap_or_default())
}

/// The name that a kind has in JSON.
fn name(kind: impl serde::Serialize) -> String {
    json!(kind).as_str().unwrap_or_default().into()
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
