//! Takes a remedy apart into parts that runs can agree on, and finds those parts in other calls.

pub(crate) mod keys;
pub(crate) mod risk;
pub(crate) mod spelling;

use std::collections::BTreeSet;

use seasoned_sanitize::{Sanitized, derived};

use self::spelling::{Spelling, selects_tests};
use super::{
    action::{Action, Role},
    shell,
};
use crate::model::{
    fix::{Fix, FixKind, Step, StepKind},
    vote::{Key, Part, PartKind},
};

/// What `fix` changes, in the order in which to do it.
pub(crate) fn parts(fix: &Fix) -> Vec<Part> {
    let (first, form) = match (fix.kind, fix.remedy.split_last()) {
        (FixKind::Retry, _) => return vec![part(PartKind::Retry, &[&fix.action.identity()], "")],
        (FixKind::Changed | FixKind::Substitute, Some((form, first))) => (first, Some(form)),
        _ => (&fix.remedy[..], None),
    };
    let mut parts: Vec<_> = first.iter().flat_map(step_parts).collect();
    match form {
        Some(form) if form.kind == StepKind::Command => parts.extend(new_form(&fix.action, form)),
        Some(form) => parts.extend(new_arguments(&fix.action, form)),
        None => {}
    }
    // An earlier step that has the new flag too was another use of the fix, and no part of it.
    let flags: Vec<_> = parts
        .iter()
        .filter(|it| it.kind() == PartKind::Add && it.text.starts_with("--"))
        .map(|it| it.text.clone())
        .collect();
    let mut seen = BTreeSet::new();
    parts.retain(|part| {
        let has = |flag: &Sanitized| part.text.split(' ').any(|it| it == flag.as_str());
        let is_instance = part.kind().comes_first() && !flags.is_empty() && flags.iter().all(has);
        !is_instance && seen.insert(part.keys.clone())
    });
    parts
}

/// A step that is taken before the action.
pub(crate) fn step_parts(step: &Step) -> Option<Part> {
    Some(match step.kind {
        StepKind::Command => {
            let action = shell::actions(&step.text).pop().filter(|it| !it.is_inline_code())?;
            let text = if action.role == Role::Setup {
                prefix_text(&action)
            } else {
                step.text.to_string()
            };
            Part { keys: keys::as_step(&action), text: derived(text) }
        }
        StepKind::Edit => {
            Part { keys: vec![keys::edit(&step.text)], text: derived(step.to_string()) }
        }
        _ => part(PartKind::Call, &[&step.tool], &step.to_string()),
    })
}

fn part(kind: PartKind, key: &[&str], text: &str) -> Part {
    Part { keys: vec![Key::new(kind, key.iter().copied())], text: derived(text) }
}

/// `X=1` for `export X=1`, and `cd web &&` for `cd web`.
fn prefix_text(setup: &Action) -> String {
    match setup.text.strip_prefix("export ") {
        Some(assignments) => assignments.to_owned(),
        None if setup.name.is_empty() => setup.text.clone(),
        None => format!("{} &&", setup.text),
    }
}

/// How the command `form` differs from `action`.
fn new_form(action: &Step, form: &Step) -> Vec<Part> {
    let rewrite = |key| Part { keys: vec![key], text: form.text.clone() };
    let (Some(old), Some(new)) = (Spelling::of(&action.text), Spelling::of(&form.text)) else {
        return vec![rewrite(Key::new(PartKind::Rewrite, [form.text.as_str()]))];
    };
    let program = keys::program(&new.action);
    // An inline script, as in `python -c`, is specific to this run.
    let is_spelled_out = new.action.is_inline_code();
    if program != keys::program(&old.action) {
        let is_rewritten = is_spelled_out && !old.action.is_inline_code();
        let part = || Part { keys: vec![program], text: derived(new.instead_of(&old)) };
        return Vec::from_iter((!is_rewritten).then(part));
    }
    let mut parts = Vec::new();
    let had: Vec<_> =
        old.setups.iter().flat_map(keys::as_step).chain(keys::shown(&old.action)).collect();
    for setup in &new.setups {
        let keys = keys::as_step(setup);
        if keys.iter().any(|key| !had.contains(key)) {
            parts.push(Part { keys, text: derived(prefix_text(setup)) });
        }
    }
    let added = new.prefixes.iter().filter(|it| !had.contains(&keys::prefix(it)));
    parts.extend(added.map(|it| Part { keys: vec![keys::prefix(it)], text: derived(it) }));
    if new.launch != old.launch {
        parts.push(Part { keys: vec![keys::launch(&new.action)], text: derived(&new.launch) });
    }
    let (added, dropped) = new.arguments_beside(&old);
    // A search pattern belongs to the task. The path that is searched belongs to the project.
    if let (Role::Read, [path], [wrong]) = (new.action.role, &added[..], &dropped[..])
        && path.contains('/')
        && path.rsplit('/').next() == wrong.rsplit('/').next()
    {
        return vec![part(PartKind::Rewrite, &[path], path)];
    }
    let is_flag = |argument: &&String| argument.starts_with('-');
    let is_tasks_own = |flag: &&String| new.action.role == Role::Test && selects_tests(flag);
    for flag in added.iter().filter(is_flag).filter(|it| !is_tasks_own(it)) {
        let key = keys::flag(&new.action, flag);
        // A flag that it had, with another value, is not told apart by its key.
        if !had.contains(&key) {
            let is_early = new.early_flags.contains(flag);
            let text = if is_early { format!("{} {flag}", new.launch) } else { flag.clone() };
            parts.push(Part { keys: vec![key], text: derived(text) });
        }
    }
    let has: Vec<_> = keys::shown(&new.action);
    for flag in
        dropped.iter().filter(is_flag).filter(|it| !has.contains(&keys::flag(&old.action, it)))
    {
        let Key(_, id) = keys::flag(&old.action, flag);
        parts.push(Part { keys: vec![Key(PartKind::Drop, id)], text: derived(flag) });
    }
    let is_told = |argument: &String| {
        let key = keys::flag(&new.action, argument);
        argument.starts_with('-') && had.contains(&key) != has.contains(&key)
    };
    let is_reworded =
        parts.is_empty() || !added.iter().chain(&dropped).all(is_told) || new.rest != old.rest;
    if is_reworded && !is_spelled_out {
        parts.push(rewrite(keys::form(&new.action)));
    }
    parts
}

/// How a call of another tool differs from `action`.
fn new_arguments(action: &Step, form: &Step) -> Vec<Part> {
    let (old, new) = (keys::arguments(&action.text), keys::arguments(&form.text));
    let changed = new.iter().filter(|argument| !old.contains(argument));
    let parts: Vec<_> = changed.map(|it| part(PartKind::Add, &[&form.tool, it], it)).collect();
    if parts.is_empty() || action.tool != form.tool {
        vec![Part {
            keys: vec![keys::call_form(&form.tool, &form.text)],
            text: derived(form.to_string()),
        }]
    } else {
        parts
    }
}
