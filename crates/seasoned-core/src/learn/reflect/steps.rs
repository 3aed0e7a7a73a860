//! Picks the steps that a next agent should take.

use std::collections::{HashMap, HashSet};

use super::{remedy::Finding, timeline::Moment};
use crate::{capture::act::Role, model::fix::Step};

/// A longer list keeps its remedies and its last steps.
const MAX_STEPS: usize = 24;

/// The changes that worked and the final action. For a run that only queried, its last query.
pub(super) fn steps(timeline: &[Moment<'_>], findings: &[Finding]) -> Vec<Step> {
    let helped: HashSet<_> = findings.iter().flat_map(|finding| &finding.helped).copied().collect();
    let dead_ends: HashSet<_> =
        findings.iter().flat_map(|finding| &finding.dead_ends).copied().collect();
    let worked = || {
        let places = (0..timeline.len())
            .filter(|at| timeline[*at].fault.is_none() && timeline[*at].act.role != Role::Unseen);
        places.filter(|at| {
            helped.contains(at) || !dead_ends.contains(at) && !timeline[*at].is_check()
        })
    };
    let has_changes = worked().any(|at| timeline[at].is_change());
    let last_action = worked().rfind(|at| {
        let moment = &timeline[*at];
        moment.succeeded() && (moment.act.role > Role::Setup || helped.contains(at) && has_changes)
    });
    let last_query = || {
        let answers = || worked().filter(|at| timeline[*at].succeeded());
        answers().rfind(|at| timeline[*at].act.role == Role::Look).or_else(|| answers().next_back())
    };
    let Some(last) = last_action.or_else(last_query) else { return Vec::new() };

    // The final action comes last, however often it was run on the way.
    let mut seen = HashSet::from([timeline[last].act.key]);
    let passed =
        worked().filter(|at| timeline[*at].act.role == Role::Test && timeline[*at].succeeded());
    let last_tests: HashMap<_, _> = passed.map(|at| (&timeline[at].act.name, at)).collect();
    let is_last_test = |at: &usize| last_tests.get(&timeline[*at].act.name) == Some(at);
    let is_step = |at: &usize| *at < last && (timeline[*at].is_change() || is_last_test(at));
    let mut places: Vec<_> =
        worked().filter(|at| is_step(at) && seen.insert(timeline[*at].act.key)).collect();
    let mut excess = (places.len() + 1).saturating_sub(MAX_STEPS);
    places.retain(|at| {
        let is_dropped = excess > 0 && !helped.contains(at);
        excess -= usize::from(is_dropped);
        !is_dropped
    });
    places.drain(..excess);
    places.push(last);

    let mut steps: Vec<Step> = places.into_iter().map(|at| timeline[at].step()).collect();
    steps.dedup();
    steps
}
