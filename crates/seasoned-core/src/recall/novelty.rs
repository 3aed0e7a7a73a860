//! What a lesson for the same job adds to the playbook's lines.

use std::cell::LazyCell;

use seasoned_sanitize::derived;

use super::{rank::Ranked, search::analyze};
use crate::{
    capture::{
        action::Role,
        personal,
        remedy::{self, keys, risk::is_risky},
        shell,
        symptom::{self, Cause, cause_of},
        tools::role_of_tool,
        words::is_among,
    },
    model::{
        advice::{Advice, Summary},
        entry::Kind,
        fix::{Fix, Step, StepKind, Strength},
        lesson::{Basis, Lesson, ModelWritten},
        vote::Key,
    },
};

/// The word score from which a task counts as the same as the lesson's.
const IDENTICAL: f64 = 0.9;
/// A shorter task, such as "push it", is too vague to be the same job twice.
const MIN_TERMS: usize = 3;
/// A run with more steps than this did more than one job.
const MAX_STEPS: usize = 8;

/// Whether `lesson` has advice that was revoked, or has stopped working.
pub(super) fn is_withdrawn(lesson: &Lesson, summaries: &[&Summary]) -> bool {
    let withdrawn = || summaries.iter().flat_map(|it| it.retired.values().chain([&it.revoked]));
    if withdrawn().all(|keys| keys.is_empty()) {
        return false;
    }
    let of_step = |step: &Step| match step.kind {
        StepKind::Command => shell::actions(&step.text).iter().flat_map(keys::shown).collect(),
        _ => Vec::<Key>::new(),
    };
    let of_fixes = lesson.fixes.iter().flat_map(remedy::parts).flat_map(|part| part.keys);
    let mut keys = lesson.steps.iter().flat_map(of_step).chain(of_fixes);
    keys.any(|key| withdrawn().any(|keys| keys.contains(&key)))
}

/// The lesson without the steps and fixes that are of no use for `task` or unsafe to advise, and
/// without the words of its own task that `task` lacks.
pub(super) fn useful(Ranked { lesson, why, .. }: &Ranked, task: &str) -> Lesson {
    let is_safe = |steps: &[Step]| lesson.basis == Basis::Approved || !steps.iter().any(is_risky);
    let is_about_as_long = |times: usize| {
        task.len().max(lesson.task.len()) <= times * task.len().min(lesson.task.len())
    };
    // "Commit this" is another job each time that it is said: a few words do not pin down many
    // steps. A number names one ticket.
    let has_one_off = lesson.steps.iter().any(is_one_off);
    let terms =
        if has_one_off { lesson.steps.len().clamp(MIN_TERMS, MAX_STEPS) } else { MIN_TERMS };
    let is_own_task = LazyCell::new(|| {
        why.words >= IDENTICAL
            && is_about_as_long(2)
            && analyze(task).len() >= terms
            && numbers(task).eq(numbers(&lesson.task))
    });
    // Work that changed the project is done. It is of use only to whoever is given it again.
    let is_repeatable = || {
        lesson.steps.len() <= MAX_STEPS
            && !has_one_off
            && (lesson.strength != Strength::Looked || is_about_as_long(3))
            && (lesson.steps.iter().any(|it| !it.text.is_empty()) || why.words >= IDENTICAL)
    };
    let tells = |step: &&Step| {
        !step.text.is_empty()
            || step.kind == StepKind::Call && role_of_tool(&step.tool) > Role::Read
    };
    let has_steps = is_safe(&lesson.steps) && (is_repeatable() || *is_own_task);
    let is_worth_saying = |fix: &&Fix| match fix.is_overcome() {
        true => is_safe(&fix.remedy) && (!fix.remedy.iter().any(is_one_off) || *is_own_task),
        false => {
            has_steps
                && (!fix.dead_ends.is_empty()
                    || matches!(cause_of(&fix.symptom), Cause::Command | Cause::Environment))
        }
    };
    let for_anyone = |fix: &Fix| Fix { symptom: symptom::shareable(fix), ..fix.clone() };
    let gives_away = |prose: &ModelWritten| {
        let shown = format!("{task} {:?} {:?}", lesson.steps, lesson.fixes);
        personal::gives_away(&prose.text, &lesson.task, &shown)
    };
    Lesson {
        task: lesson
            .intent
            .clone()
            .unwrap_or_else(|| derived(personal::shared_words(&lesson.task, task))),
        steps: lesson.steps.iter().filter(|it| has_steps && tells(it)).cloned().collect(),
        fixes: lesson.fixes.iter().filter(is_worth_saying).map(for_anyone).collect(),
        model_written: lesson.model_written.clone().filter(|it| !gives_away(it)),
        ..lesson.clone()
    }
}

/// Whether `step` edits the project, or depends on where its branches and pull requests stood.
fn is_one_off(step: &Step) -> bool {
    step.kind == StepKind::Edit
        || step.kind == StepKind::Command && step.text.split(' ').any(|it| is_among(it, "git gh"))
}

/// Drops the fixes that `lines` have too, and tells whether anything new is left.
pub(super) fn adds_to(lesson: &mut Lesson, lines: &[&Advice]) -> bool {
    let has_fix = |fix: &Fix| {
        lines.iter().any(|Advice { entry, .. }| match &fix.symptom.line {
            Some(line) => entry.symptoms.contains(line),
            None => {
                entry.symptom.as_ref() == Some(&fix.symptom)
                    && (fix.symptom.key.is_some()
                        || entry.subject.as_deref() == Some(&fix.action.to_string()))
            }
        })
    };
    lesson.fixes.retain(|fix| !has_fix(fix));
    let has_step = |step: &Step| {
        let quoted = step.to_string();
        let is_instance = |recipe: &str| {
            let fixed = recipe.split(" <").next().filter(|fixed| fixed.len() < recipe.len());
            fixed.is_some_and(|fixed| quoted.starts_with(fixed))
        };
        lines.iter().any(|Advice { entry, .. }| {
            entry.advice.contains(&quoted)
                || entry.kind == Kind::Recipe && is_instance(&entry.advice)
        })
    };
    !lesson.fixes.is_empty() || !lesson.steps.iter().all(has_step) || lesson.model_written.is_some()
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty())
}
