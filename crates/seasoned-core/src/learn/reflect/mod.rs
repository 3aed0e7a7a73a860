//! Draws a lesson's steps and fixes from a run's calls. No remedy is better than a wrong one.

mod attempts;
mod changes;
mod form;
mod job;
pub(crate) mod likeness;
mod own_work;
mod pitfall;
mod remedy;
mod rewording;
pub(crate) mod scratch;
mod steps;
pub(crate) mod timeline;
mod usage;

use std::collections::{HashMap, HashSet};

pub use self::usage::usage;
use self::{attempts::Sequel, changes::History, remedy::Finding, timeline::Moment};
use crate::{
    capture::{
        act::Role,
        call::Call,
        symptom::{fix_identity, key_of},
    },
    model::{
        fix::{Fix, FixKind, Strength},
        record::Reflection,
    },
};

/// A run with more fixes than this loses its pitfalls first, then its retries.
const MAX_FIXES: usize = 1000;
const MAX_PITFALLS: usize = 64;

/// Reflects on the calls of all of a run's attempts, followed by its passed checks.
///
/// ```
/// use seasoned_core::{capture::call::Capture, learn::reflect::reflect, model::run::ToolCall};
/// use seasoned_sanitize::Sanitizer;
///
/// let capture = Capture::new(Sanitizer::default(), Vec::new());
/// let calls = [
///     ToolCall::shell("./x.sh").exit_code(126).output("bash: ./x.sh: Permission denied"),
///     ToolCall::shell("chmod +x x.sh && ./x.sh"),
/// ];
/// let reflection = reflect(&calls.map(|call| capture.call(&call)));
/// assert_eq!(reflection.fixes[0].remedy[0].text, "chmod +x x.sh");
/// ```
pub fn reflect(calls: &[Call]) -> Reflection {
    reflect_on(&timeline::timeline(calls))
}

pub(crate) fn reflect_on(timeline: &[Moment<'_>]) -> Reflection {
    let sequels = attempts::sequels(timeline);
    let history = History::new(timeline, &sequels);
    let findings: Vec<_> = recurrences(timeline, &sequels)
        .iter()
        .filter_map(|failures| history.finding(failures))
        .collect();
    Reflection {
        steps: steps::steps(timeline, &findings),
        strength: strength(timeline, &findings),
        fixes: fixes(findings),
    }
}

/// The places of the failures, grouped by symptom and by the success that they led to.
fn recurrences(timeline: &[Moment<'_>], sequels: &[Option<Sequel>]) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut places = HashMap::new();
    for (at, moment) in timeline.iter().enumerate() {
        let Some(fault) = moment.fault else { continue };
        let success = sequels[at].map(|sequel| sequel.success);
        // With no success to tie them, only failures of one program belong together.
        let program = success.is_none().then_some(moment.act.name.as_str());
        let place = *places.entry((fault.key(), success, program)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(at),
            None => groups.push(vec![at]),
        }
    }
    groups
}

fn strength(timeline: &[Moment<'_>], findings: &[Finding]) -> Strength {
    if findings.iter().any(|finding| finding.is_red_to_green) {
        Strength::RedToGreen
    } else if findings.iter().any(|finding| finding.fix.is_overcome()) {
        Strength::Fixed
    } else if timeline
        .iter()
        .any(|moment| moment.act.role > Role::Setup && moment.fault.is_none() && !moment.is_check())
    {
        Strength::Worked
    } else {
        Strength::Looked
    }
}

fn fixes(findings: Vec<Finding>) -> Vec<Fix> {
    let mut fixes: Vec<_> = findings.into_iter().map(|finding| finding.fix).collect();
    let overcome: HashSet<_> = fixes.iter().filter(|fix| fix.is_overcome()).map(key_of).collect();
    let mut seen = HashSet::new();
    fixes.retain(|fix| {
        (fix.is_overcome() || !overcome.contains(&key_of(fix))) && seen.insert(fix_identity(fix))
    });
    let is_over_limit = fixes.len() > MAX_FIXES;
    fixes.sort_by_key(|fix| (!fix.is_overcome(), is_over_limit && fix.kind == FixKind::Retry));
    let overcome = fixes.partition_point(Fix::is_overcome);
    fixes.truncate(MAX_FIXES.min(overcome + MAX_PITFALLS));
    fixes
}
