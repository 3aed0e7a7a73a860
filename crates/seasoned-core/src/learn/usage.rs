//! Tells how a later run used a lesson that it was shown.

use crate::{
    capture::{
        action::{Action, Role},
        call::Call,
        shell, symptom,
    },
    model::{
        confidence::Usage,
        fix::{Fix, FixKind, Step, StepKind},
    },
};

/// How `calls` used a lesson with these steps and fixes. An attempt counts even if it fails.
pub fn usage(steps: &[Step], fixes: &[Fix], calls: &[Call]) -> Usage {
    // The caller's checks are not the agent's doing.
    let calls = &calls[..calls.iter().rposition(|call| !call.is_check).map_or(0, |last| last + 1)];
    let followed = steps.iter().filter(|step| attempts(step, calls).next().is_some()).count();
    let mut usage = Usage {
        followed_steps: followed > 0 && followed * 4 >= steps.len() * 3,
        ..Usage::default()
    };
    for fix in fixes {
        let key = symptom::bare_key(fix);
        let shows_symptom = |call: &Call| {
            call.failure().is_some_and(|failure| failure.key() == key && failure.matches(fix))
        };
        if let Some(applied) = applied_at(fix, calls, shows_symptom) {
            usage.applied_remedy = true;
            usage.symptom_returned |= calls[applied..].iter().any(shows_symptom);
        }
    }
    usage
}

/// The call that completed the remedy.
fn applied_at(fix: &Fix, calls: &[Call], shows_symptom: impl Fn(&Call) -> bool) -> Option<usize> {
    if fix.kind == FixKind::Retry {
        // A flaky action may need several tries, so it is judged by the last.
        let met = calls.iter().position(shows_symptom)?;
        return attempts(&fix.action, calls).filter(|at| *at > met).last();
    }
    let in_order =
        fix.remedy.iter().try_fold(0, |from, step| attempts(step, calls).find(|at| *at >= from));
    let in_any_order = || {
        fix.remedy.iter().try_fold(0, |last, step| Some(attempts(step, calls).next()?.max(last)))
    };
    in_order.or_else(in_any_order).filter(|_| !fix.remedy.is_empty())
}

/// The places of the calls that attempt `step`.
fn attempts<'a>(step: &'a Step, calls: &'a [Call]) -> impl Iterator<Item = usize> + 'a {
    let wanted =
        if step.kind == StepKind::Command { shell::actions(&step.text) } else { Vec::new() };
    (0..calls.len()).filter(move |at| match step.kind {
        StepKind::Command if step.text.contains(" …") => has_fragments(&step.text, &calls[*at]),
        StepKind::Command => runs(&wanted, &calls[..=*at]),
        StepKind::Edit => actions(&calls[*at])
            .any(|action| action.role == Role::Edit && is_same_file(&action.text, &step.text)),
        StepKind::Call => calls_tool(step, &calls[..=*at]),
    })
}

/// How many earlier calls are searched for a `cd`, or for the call whose argument was changed.
const LOOKBACK: usize = 64;

/// Whether the last of `calls` runs the last of `wanted`, prepared as the rest of `wanted` says.
fn runs(wanted: &[Action], calls: &[Call]) -> bool {
    let (Some(wanted), Some(call)) = (wanted.last(), calls.last()) else {
        return false;
    };
    let earlier = || calls.iter().rev().take(LOOKBACK).flat_map(actions);
    let is_action = |action: &Action| {
        let is_exported = |variable: &String| {
            earlier().any(|setup| setup.name == "export" && setup.words.contains(variable))
        };
        let has_launchers = || {
            wanted
                .launchers
                .iter()
                .all(|launcher| action.launchers.contains(launcher) || is_exported(launcher))
        };
        let is_same = action.key == wanted.key
            || action.text == wanted.text
            || installs_with_others(action, wanted);
        is_same
            && has_launchers()
            && (wanted.time_limit.is_none() || wanted.time_limit == action.time_limit)
    };
    // Another workspace has another root, so only a relative `cd` has to be repeated.
    let is_prepared = |setup: &Action| {
        let is_rooted =
            setup.name == "cd" && setup.operands().any(|path| path.starts_with(['/', '~']));
        is_rooted
            || earlier().any(|action| {
                action.key == setup.key
                    || action.role == Role::Setup
                        && !action.words.is_empty()
                        && action.words == setup.words
            })
    };
    actions(call).any(is_action) && wanted.setups.iter().all(is_prepared)
}

/// `pip install -q pyyaml requests` does what `pip install pyyaml` does.
fn installs_with_others(action: &Action, wanted: &Action) -> bool {
    let is_install = wanted.name.ends_with(" install") || wanted.name.ends_with(" add");
    is_install
        && action.name == wanted.name
        && wanted.operands().next().is_some()
        && wanted.words.iter().all(|word| action.words.contains(word))
}

/// Whether `call` has all that is left of an elided step.
fn has_fragments(elided: &str, call: &Call) -> bool {
    let fragments =
        || elided.split(" …").flat_map(|fragment| fragment.split(" && ")).map(str::trim);
    fragments().all(|fragment| actions(call).any(|action| action.text.contains(fragment)))
}

fn calls_tool(step: &Step, calls: &[Call]) -> bool {
    let Some((call, earlier)) = calls.split_last() else { return false };
    let Some(action) = actions(call).next().filter(|action| action.kind == StepKind::Call) else {
        return false;
    };
    let is_note = |word: &&str| {
        let value = word.split_once('=').map_or("", |(_, value)| value);
        value.starts_with('<') || value.contains("YYYY") || value.contains("hh:mm")
    };
    let (notes, kept): (Vec<_>, Vec<_>) = step.text.split_whitespace().partition(is_note);
    let plain = |text: &str| text.trim_end_matches([';', ' ']).to_lowercase();
    let is_same = match kept.join(" ") {
        kept if kept.is_empty() => step.tool == call.tool(),
        kept if kept.contains(" …") => has_fragments(&kept, call),
        kept => plain(&kept) == plain(&action.text),
    };
    let follows = |note: &&str| {
        let (name, how) = note.split_once('=').unwrap_or_default();
        let own = action.arguments.iter().find(|argument| argument.name == name);
        let previous = || {
            earlier
                .iter()
                .rev()
                .take(LOOKBACK)
                .flat_map(actions)
                .find(|before| before.name == action.name)
        };
        match how {
            "<added>" => own.is_some(),
            "<removed>" => own.is_none(),
            _ => own.zip(previous()).is_some_and(|(own, before)| !before.arguments.contains(own)),
        }
    };
    is_same && notes.iter().all(follows)
}

/// What `call` ran or tried to.
fn actions(call: &Call) -> impl Iterator<Item = &Action> {
    call.ran().map(|(action, _)| action)
}

/// One agent gives a path from the project's root, and another from the file system's.
fn is_same_file(one: &str, other: &str) -> bool {
    let shared =
        one.rsplit('/').zip(other.rsplit('/')).take_while(|(one, other)| one == other).count();
    let shorter = one.split('/').count().min(other.split('/').count());
    !one.is_empty() && shared >= shorter.min(2)
}
