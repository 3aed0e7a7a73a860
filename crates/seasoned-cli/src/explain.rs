//! What the reflector made of a run's failures, as text.

use seasoned::explain::{Failure, Rule};
use serde_json::json;

use crate::{lessons::print::steps, output::count};

pub fn lines(failures: &[Failure]) -> impl Iterator<Item = String> {
    let none = failures.is_empty().then(|| "No call failed.".to_owned());
    failures.iter().flat_map(describe).chain(none)
}

fn describe(failure: &Failure) -> Vec<String> {
    let Failure { action, symptom, calls, fix, dropped_by, rules, .. } = failure;
    let line = |label: &str, text: String| format!("{label:<14}{text}").trim_end().to_owned();
    let rule = |label, Rule { name, reason, .. }: &Rule| line(label, format!("{name}: {reason}"));
    let times = if *calls > 1 { format!(" ({})", count(*calls, "time")) } else { String::new() };
    let symptom = symptom.line.as_ref().unwrap_or(&symptom.class);

    let mut lines = vec![line("Failure", format!("{action}: {symptom}{times}"))];
    lines.extend(fix.iter().map(|fix| {
        let kind = json!(fix.kind).as_str().unwrap_or_default().replace('_', " ");
        line(&format!("  {kind}"), steps(&fix.remedy))
    }));
    lines.extend(dropped_by.iter().map(|it| rule("  dropped by", it)));
    lines.extend(rules.iter().map(|it| rule("  applied", it)));
    lines
}
