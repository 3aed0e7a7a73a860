//! Draws a lesson's steps and fixes from a run's calls.
//!
//! The model: pair a failure with its later success, and take the changes between. Each exception
//! is a row of the [`rules`], and a run's record names the rules that applied to it.

mod case;
mod finding;
pub(crate) mod likeness;
mod retries;
pub mod rules;
pub(crate) mod scratch;
mod steps;
pub(crate) mod timeline;

use std::collections::{HashMap, HashSet};

use self::{finding::Finding, retries::Retry, rules::Rules, timeline::Timeline};
use crate::{
    capture::{
        action::Role,
        call::Call,
        symptom::{bare_key, fix_identity},
    },
    model::{
        fix::{Fix, FixKind, Strength},
        record::{FailureRecord, Reflection},
    },
};

/// A run with more fixes than this loses its pitfalls first, then its retries.
const MAX_FIXES: usize = 1000;
const MAX_PITFALLS: usize = 64;

/// What the reflector made of a run.
#[derive(Debug)]
pub struct Reflected {
    /// What the run teaches.
    pub reflection: Reflection,
    /// Each failure, and what came of it.
    pub failures: Vec<FailureRecord>,
    /// Fixes that one run does not prove. They count in the playbook if other runs agree.
    pub(crate) guesses: Vec<Fix>,
}

/// Reflects on the calls of all of a run's attempts, followed by its passed checks.
///
/// ```
/// use seasoned_core::{capture::call::Capture, learn::reflect::reflect, model::run::ToolCall};
///
/// let calls = [
///     ToolCall::shell("./x.sh").exit_code(126).output("bash: ./x.sh: Permission denied"),
///     ToolCall::shell("chmod +x x.sh && ./x.sh"),
/// ];
/// let reflection = reflect(&calls.map(|call| Capture::default().call(&call)));
/// assert_eq!(reflection.fixes[0].remedy[0].text, "chmod +x x.sh");
/// ```
pub fn reflect(calls: &[Call]) -> Reflection {
    reflect_with(calls, Rules::default()).reflection
}

/// The same under `rules`, with what came of each failure.
pub fn reflect_with(calls: &[Call], rules: Rules<'_>) -> Reflected {
    reflect_on(&Timeline::of(calls), rules)
}

pub(crate) fn reflect_on(timeline: &Timeline<'_>, rules: Rules<'_>) -> Reflected {
    let retries = retries::of(timeline, rules);
    let groups = recurrences(timeline, &retries);
    let findings: Vec<_> =
        groups.iter().filter_map(|it| Finding::of(timeline, &retries, it, rules)).collect();
    let fixes = fixes(&findings);
    let places: HashMap<_, _> = fixes.iter().map(fix_identity).zip(0..).collect();
    // A failure that was overcome elsewhere in the run has that fix.
    let same_symptom = |fix: &Fix| fixes.iter().position(|it| bare_key(it) == bare_key(fix));
    let record = |it: &Finding| FailureRecord {
        fix: it
            .kept()
            .and_then(|fix| places.get(&fix_identity(fix)).copied().or_else(|| same_symptom(fix))),
        ..it.record.clone()
    };
    Reflected {
        failures: findings.iter().take(MAX_FIXES).map(record).collect(),
        guesses: findings.iter().filter(|it| it.is_guess).map(|it| it.fix.clone()).collect(),
        reflection: Reflection {
            steps: steps::of(timeline, &findings),
            strength: strength(timeline, &findings),
            fixes,
        },
    }
}

/// The places of the failures, grouped by symptom and by the success that they led to.
fn recurrences(timeline: &Timeline<'_>, retries: &[Retry]) -> Vec<Vec<usize>> {
    let (mut groups, mut places) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (at, entry) in timeline.iter().enumerate() {
        let (Some(failure), success) = (entry.failure, retries[at].success) else { continue };
        // With no success to tie them, only failures of one program belong together.
        let program = success.is_none().then_some(entry.action.name.as_str());
        let place = *places.entry((failure.key(), success, program)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(at);
    }
    groups
}

fn strength(timeline: &Timeline<'_>, findings: &[Finding]) -> Strength {
    let has_worked =
        timeline.iter().any(|it| it.action.role > Role::Setup && it.is_done() && !it.is_check());
    if findings.iter().any(|it| it.is_red_to_green) {
        Strength::RedToGreen
    } else if findings.iter().filter_map(Finding::kept).any(Fix::is_overcome) {
        Strength::Fixed
    } else if has_worked {
        Strength::Worked
    } else {
        Strength::Looked
    }
}

fn fixes(findings: &[Finding]) -> Vec<Fix> {
    let overcome = findings.iter().map(|it| &it.fix).filter(|fix| fix.is_overcome());
    let (overcome, mut seen): (HashSet<_>, _) = (overcome.map(bare_key).collect(), HashSet::new());
    let mut fixes: Vec<_> = findings.iter().filter_map(Finding::kept).cloned().collect();
    fixes.retain(|fix| {
        (fix.is_overcome() || !overcome.contains(&bare_key(fix))) && seen.insert(fix_identity(fix))
    });
    let is_over_limit = fixes.len() > MAX_FIXES;
    fixes.sort_by_key(|fix| (!fix.is_overcome(), is_over_limit && fix.kind == FixKind::Retry));
    fixes.truncate(MAX_FIXES.min(fixes.partition_point(Fix::is_overcome) + MAX_PITFALLS));
    fixes
}
