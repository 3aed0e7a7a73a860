//! Follows each failure to the next attempt at its action, and on to the attempt that worked.

use std::collections::HashMap;

use super::{
    likeness::{overlap, terms},
    rewording::{covers, rewords, shares_only_form},
    timeline::Moment,
};
use crate::{
    capture::{
        act::{Act, Role},
        call::{Outcome, sql},
        symptom::{Cause, Observed},
    },
    model::fix::StepKind,
};

/// How many acts after a failure may reword it. The same action is recognized at any distance.
const REWORDING_REACH: usize = 24;
/// How many later runs of the same action, or the same test runner, are considered.
const REPEATS: usize = 16;
/// How much less like the failed query a later one may be, and still be its refinement.
const REFINEMENT_SLACK: f64 = 0.15;

/// Where a failure led. Both are places in the timeline.
#[derive(Clone, Copy)]
pub(super) struct Sequel {
    pub next: usize,
    pub success: usize,
}

/// For each moment that is a failure later overcome, its sequel.
pub(super) fn sequels(timeline: &[Moment<'_>]) -> Vec<Option<Sequel>> {
    let mut sequels: Vec<Option<Sequel>> = vec![None; timeline.len()];
    // Going backwards, these hold the later moments that lead to a success, nearest last.
    let mut by_action: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut by_runner: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, moment) in timeline.iter().enumerate().rev() {
        let success_of = |later: usize| {
            if timeline[later].succeeded() {
                Some(later)
            } else {
                sequels[later].map(|sequel| sequel.success)
            }
        };
        if let Some(fault) = moment.fault {
            let follows = |later: &usize| {
                let later = &timeline[*later];
                // Silence proves nothing of a failure that was silent too.
                !later.overlaps(moment)
                    && !silences(later.act, moment.act, fault)
                    && (!later.is_unconfirmed() || later.fault.is_some() || fault.is_evident())
            };
            let nearest = |places: Option<&Vec<usize>>| {
                places
                    .into_iter()
                    .flatten()
                    .rev()
                    .take(REPEATS)
                    .copied()
                    .filter(follows)
                    .collect::<Vec<_>>()
            };
            let same = nearest(by_action.get(&moment.act.key)).first().copied();
            let wider = nearest(by_runner.get(moment.act.program()))
                .into_iter()
                .find(|later| covers(timeline[*later].act, moment.act));
            let repeated = same.into_iter().chain(wider).min();
            let reach = repeated.unwrap_or(timeline.len()).min(at + 1 + REWORDING_REACH);
            let reworded = (at + 1..reach).filter(follows).find(|later| {
                success_of(*later).is_some()
                    && !timeline[*later].is_check()
                    && rewords(moment.act, fault, timeline[*later].act)
                    && (!shares_only_form(moment.act, timeline[*later].act)
                        || timeline[at + 1..*later]
                            .iter()
                            .any(|look| sql::explores(&look.act.text)))
            });
            // If the action itself works later, a rewording has to have answered the error.
            let is_detour = repeated.is_some()
                && matches!(fault.cause(), Cause::Code | Cause::Unknown)
                && moment.act.kind == StepKind::Command;
            let next = reworded.filter(|_| !is_detour).or(repeated);
            sequels[at] = next.and_then(|next| {
                Some(Sequel { next, success: refined(timeline, at, next, success_of(next)?) })
            });
        }
        if moment.succeeded() || sequels[at].is_some() {
            by_action.entry(moment.act.key).or_default().push(at);
            if moment.act.role.judges() {
                by_runner.entry(moment.act.program()).or_default().push(at);
            }
        }
    }
    sequels
}

/// Whether `later` throws away the complaint, while a pipe or `&` throws away the exit code.
fn silences(later: &Act, failed: &Act, fault: &Observed) -> bool {
    let is_muted =
        |act: &Act| act.text.contains("2>/dev/null") || act.text.contains("2> /dev/null");
    let is_detached = |act: &Act| act.text.ends_with(" &") && act.text.contains('>');
    later.hides_status && is_muted(later) && !is_muted(failed)
        || is_detached(later) && !is_detached(failed) && !fault.is_timeout()
}

/// A query that runs is not yet a query that is right. If the agent went on to refine it and ended
/// the run there, the last form is the one that the checks judged.
fn refined(timeline: &[Moment<'_>], failure: usize, next: usize, success: usize) -> usize {
    let (failed, first) = (&timeline[failure], &timeline[success]);
    let is_reworded_query = next == success
        && failed.act.kind == StepKind::Call
        && failed.act.role == Role::Look
        && !failed.act.text.is_empty()
        && failed.act.key != first.act.key;
    if !is_reworded_query || timeline.len() - success > REWORDING_REACH {
        return success;
    }
    let last = timeline.iter().rposition(|moment| moment.succeeded() && !moment.is_check());
    let (Some(last), Some(fault)) = (last, failed.fault) else { return success };
    let asked = terms(&failed.act.text);
    let likeness = |moment: &Moment<'_>| overlap(&asked, &terms(&moment.act.text));
    let is_as_close = matches!(first.call.outcome, Outcome::Empty)
        || likeness(&timeline[last]) + REFINEMENT_SLACK >= likeness(first);
    if is_as_close && rewords(failed.act, fault, timeline[last].act) { last } else { success }
}
