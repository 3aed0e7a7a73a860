//! Pairs each failure with the next attempt at its action, and on to the attempt that worked.

use std::collections::HashMap;

use super::{
    case::Pair,
    likeness::{covers, is_respelling, overlap},
    rules::Rules,
    timeline::Timeline,
};
use crate::{
    capture::{
        action::{Action, Role},
        shell::programs::are_equivalent,
        symptom::Cause,
    },
    model::fix::StepKind,
};

/// How many actions after a failure may be another form of it. The same action counts at any distance.
const REACH: usize = 24;
/// How many later runs of the same action, or of the same test runner, are considered.
const REPEATS: usize = 16;

/// Where a failure led. The places are in the timeline.
#[derive(Clone, Copy, Default)]
pub(super) struct Retry {
    pub next: Option<usize>,
    pub success: Option<usize>,
    /// The rule that refused the nearest would-be attempt.
    pub refused_by: Option<&'static str>,
}

/// One for each entry of the timeline.
pub(super) fn of(timeline: &Timeline<'_>, rules: Rules<'_>) -> Vec<Retry> {
    let mut retries = vec![Retry::default(); timeline.len()];
    // Going backwards, these hold the later entries that lead to a success, the nearest last.
    let (mut by_key, mut by_runner) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for (at, entry) in timeline.iter().enumerate().rev() {
        let action = entry.action;
        retries[at].success = entry.succeeded().then_some(at);
        if let Some(failure) = entry.failure {
            let lists = [by_key.get(&action.key), by_runner.get(action.program())];
            let repeats = lists.into_iter().flatten().flat_map(|it| it.iter().rev().take(REPEATS));
            let mut later: Vec<usize> =
                repeats.copied().chain((at + 1..timeline.len()).take(REACH)).collect();
            later.retain(|&it| retries[it].success.is_some());
            // For a code error or an unknown one, prefer a rerun of the same action to a reworded one.
            let prefers_same = action.kind == StepKind::Command
                && matches!(failure.cause(), Cause::Code | Cause::Unknown);
            later.sort_by_cached_key(|&it| {
                (prefers_same && !covers(timeline[it].action, action), it)
            });
            let mut refused_by = None;
            let next = later.into_iter().find(|&it| {
                let pair = Pair::new(entry, failure, &timeline[it]);
                let is_near = it - at <= REACH && !timeline[it].is_check();
                (covers(pair.later, action) || is_near && is_another_form(&pair))
                    && rules
                        .refusing(&pair)
                        .inspect(|rule| _ = refused_by.get_or_insert(*rule))
                        .is_none()
            });
            retries[at] =
                Retry { next, success: next.and_then(|it| retries[it].success), refused_by };
        }
        if retries[at].success.is_some() {
            by_key.entry(action.key).or_default().push(at);
            if action.role.is_test_or_build() {
                by_runner.entry(action.program()).or_default().push(at);
            }
        }
    }
    retries
}

/// Whether the later action has the same program or tool, or a stand-in for one that is missing.
fn is_another_form(Pair { failed, failure, later, .. }: &Pair<'_>) -> bool {
    if failed.kind != later.kind || failed.kind == StepKind::Edit || later.name.is_empty() {
        return false;
    } else if failed.name == later.name || failed.kind == StepKind::Call {
        return failed.name == later.name;
    }
    let last = |it: &Action| it.name.rsplit(' ').next().unwrap_or_default().to_owned();
    let subcommand =
        |it: &Action| it.name.split_once(' ').map(|(_, it)| it.replace("add", "install"));
    let spelled = |it: &Action| format!("{} {}", it.name, it.words.join(" "));
    let is_unknown =
        failure.subject().is_some_and(|it| failed.name.ends_with(it) || it == failed.program());
    // `npm run test` for `npm run tests`, `docker compose` for `docker-compose`, `od` for `hexdump`.
    let is_respelled = failed.words == later.words && is_respelling(&last(failed), &last(later))
        || overlap(&spelled(failed), &spelled(later)) == 1.0;
    let is_equivalent = are_equivalent(failed.program(), later.program())
        && subcommand(failed) == subcommand(later);
    let runs_same_tests =
        failed.role == Role::Test && later.role == Role::Test && failed.operands().next().is_some();
    is_unknown && (is_respelled || is_equivalent || runs_same_tests)
        || is_equivalent && failure.cause() == Cause::Usage
}
