//! Picks the steps that a next agent should take.

use std::collections::{HashMap, HashSet};

use super::{
    finding::Finding,
    timeline::{Timeline, TimelineEntry},
};
use crate::{
    capture::action::Role,
    model::fix::{Step, StepKind},
};

/// A longer list keeps its remedies and its last steps.
const MAX_STEPS: usize = 24;

/// The changes that worked and the final action. For a run that only queried, its last query.
pub(super) fn of(timeline: &Timeline<'_>, findings: &[Finding]) -> Vec<Step> {
    let kept = || findings.iter().filter(|it| it.kept().is_some_and(|fix| fix.is_overcome()));
    let helped: HashSet<_> = kept().flat_map(|it| &it.helped).collect();
    let dead_ends: HashSet<_> = kept().flat_map(|it| &it.dead_ends).collect();
    let has_helped = |it: &TimelineEntry<'_>| helped.contains(&it.action.key);
    // The last result of a check stands.
    let checks = timeline.iter().filter(|it| it.action.role.is_test_or_build() && !it.is_stashed);
    let ends_red: HashMap<_, _> = checks.map(|it| (it.action.key, it.failure.is_some())).collect();
    let counts = |it: &&TimelineEntry<'_>| {
        let is_aside = dead_ends.contains(&it.action.key)
            || it.is_check()
            || it.is_stashed
            || ends_red.get(&it.action.key) == Some(&true);
        it.is_done() && it.action.role != Role::Delegate && (has_helped(it) || !is_aside)
    };
    let done: Vec<_> = timeline.iter().filter(counts).collect();
    let has_changes = done.iter().any(|it| it.is_change());
    let last = |is_it: &dyn Fn(&TimelineEntry<'_>) -> bool| {
        done.iter().rposition(|it| it.succeeded() && is_it(it))
    };
    let last = last(&|it| it.action.role > Role::Setup || has_helped(it) && has_changes)
        .or_else(|| last(&|it| it.action.role == Role::Read))
        .or_else(|| last(&|_| true));
    let Some((last, earlier)) = last.and_then(|at| done[..=at].split_last()) else {
        return Vec::new();
    };

    // The final action comes last, however often it was run on the way.
    let mut seen = HashSet::from([last.action.key]);
    let passed =
        earlier.iter().chain([last]).filter(|it| it.action.role == Role::Test && it.succeeded());
    let last_tests: HashMap<_, _> = passed.map(|it| (&it.action.name, *it)).collect();
    let is_last_test = |it: &TimelineEntry<'_>| {
        last_tests.get(&it.action.name).is_some_and(|own| std::ptr::addr_eq(*own, it))
    };
    let is_step = |it: &&&TimelineEntry<'_>| {
        it.is_change()
            || is_last_test(it)
            || has_helped(it) && it.action.kind == StepKind::Call && it.action.programs.is_empty()
    };
    let mut entries: Vec<_> =
        earlier.iter().filter(is_step).filter(|it| seen.insert(it.action.key)).collect();
    let mut excess = (entries.len() + 1).saturating_sub(MAX_STEPS);
    entries.retain(|it| {
        let is_dropped = excess > 0 && !has_helped(it);
        excess -= usize::from(is_dropped);
        !is_dropped
    });
    let mut steps: Vec<_> =
        entries.into_iter().skip(excess).chain([last]).map(|it| it.step()).collect();
    steps.dedup();
    steps
}
