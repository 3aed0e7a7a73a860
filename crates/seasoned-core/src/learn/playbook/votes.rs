//! A run's votes on the symptoms that it met.

use std::collections::{BTreeSet, HashMap};

use seasoned_sanitize::derived;

use super::{environment, guess, recipes, support};
use crate::{
    capture::{
        action::Role,
        remedy::{self, keys, risk, spelling::Spelling},
        symptom::{bare_key, key_of, repeated_numbers, shareable},
    },
    learn::reflect::timeline::TimelineEntry,
    model::{
        fix::{Fix, FixKind, Step, StepKind, quoted},
        record::Reflection,
        vote::{Key, Part, PartKind, Subject, Topic, Vote},
    },
};

/// Of the symptoms that a run did not plainly overcome, only its first few are looked into.
const MAX_SYMPTOMS: usize = 32;

/// Every vote of the run whose actions are `timeline`.
pub(crate) fn of_calls(
    timeline: &[TimelineEntry<'_>],
    reflection: &Reflection,
    guesses: &[Fix],
) -> Vec<Vote> {
    let mut failures = Vec::<Vec<usize>>::new();
    let mut places = HashMap::new();
    for (at, failure) in timeline.iter().enumerate().filter_map(|(at, it)| Some((at, it.failure?)))
    {
        let place = *places.entry(failure.key()).or_insert(failures.len());
        match failures.get_mut(place) {
            Some(same) => same.push(at),
            None => failures.push(vec![at]),
        }
    }
    let mut votes = Vec::new();
    let overcome = || reflection.fixes.iter().filter(|fix| fix.is_overcome());
    for fix in overcome() {
        let failures = places.get(bare_key(fix).as_str()).map(|&at| &failures[at]);
        let whole = failures.and_then(|it| guess::with_installation(fix, &timeline[..=it[0]]));
        let measure = failures.map_or(1, Vec::len) as u32;
        votes.push(Vote { measure, ..for_fix(whole.as_ref().unwrap_or(fix), false) });
    }
    let solved: BTreeSet<_> = overcome().map(bare_key).collect();
    for failures in failures.iter().take(MAX_SYMPTOMS) {
        let failed = &timeline[failures[0]];
        let Some(failure) = failed.failure else { continue };
        let (topic, measure) = (Topic::symptom(failure.key()), failures.len() as u32);
        if let Some(program) = guess::missing_program(failed) {
            let part = Part {
                keys: vec![Key(PartKind::Missing, keys::program(failed.action).1)],
                text: derived(program),
            };
            let subjects = vec![subject(
                &Fix::pitfall(failed.step(), failure.symptom()),
                Spelling::of(&failed.action.text),
            )];
            votes.push(Vote { parts: vec![part], subjects, measure, ..Vote::new(topic) });
        }
        if !solved.contains(failure.key()) {
            let reflectors = || guesses.iter().rfind(|it| bare_key(it) == failure.key()).cloned();
            let guess = guess::remedy(timeline, failures)
                .or_else(reflectors)
                .map(|fix| for_fix(&fix, true));
            votes.push(Vote { measure, ..guess.unwrap_or(Vote::new(topic)) });
        }
    }
    environment::blank_own(timeline, &mut votes);
    votes.extend(recipes::of_calls(timeline));
    with_repeats_marked(votes)
}

/// The votes of a run of which only its lesson is left: an import, or one stored in format 1.
pub(crate) fn of_reflection(reflection: &Reflection) -> Vec<Vote> {
    let recipes = recipes::of_steps(&reflection.steps);
    with_repeats_marked(of_fixes(&reflection.fixes).chain(recipes).collect())
}

pub(crate) fn of_fixes(fixes: &[Fix]) -> impl Iterator<Item = Vote> {
    fixes.iter().map(|fix| Vote { measure: 1, ..for_fix(fix, false) })
}

fn with_repeats_marked(mut votes: Vec<Vote>) -> Vec<Vote> {
    // A run has one vote for a remedy, however often it met the symptom.
    let mut cast = BTreeSet::new();
    votes.retain(|vote| cast.insert((vote.topic, vote.keys())));
    let mut seen = BTreeSet::new();
    for vote in votes.iter_mut().filter(|vote| vote.topic.purpose.is_none()) {
        let keys = vote.keys();
        vote.is_repeat = keys.iter().any(|key| seen.contains(key));
        seen.extend(keys);
    }
    votes
}

fn for_fix(fix: &Fix, is_guess: bool) -> Vote {
    let vote = Vote::new(Topic::symptom(&key_of(fix)));
    if !fix.is_overcome() {
        return vote;
    }
    let action =
        (fix.action.kind == StepKind::Command).then(|| Spelling::of(&fix.action.text)).flatten();
    let (parts, support) = support::of(fix, action.as_ref(), remedy::parts(fix), is_guess);
    let edits_a_test = |step: &Step| step.kind == StepKind::Edit && risk::is_test(&step.text);
    Vote {
        is_risky: fix.remedy.iter().any(|step| risk::is_risky(step) || edits_a_test(step)),
        subjects: Vec::from_iter((!parts.is_empty()).then(|| subject(fix, action))),
        parts,
        support,
        ..vote
    }
}

/// What failed, without what the task gave it. A failure with no line is known by all of it.
fn subject(fix: &Fix, spelling: Option<Spelling>) -> Subject {
    let Fix { action, symptom, .. } = fix;

    let text = match &spelling {
        _ if action.kind == StepKind::Call && (symptom.line.is_some() || symptom.key.is_some()) => {
            action.tool.to_string()
        }
        Some(it) if symptom.line.is_none() => quoted(&it.action.text),
        Some(it) if support::is_own_program(&it.action) => quoted(&it.launch),
        Some(it) if it.action.role == Role::Setup && fix.kind == FixKind::Steps => {
            quoted(&it.action.text)
        }
        Some(it) => quoted(&it.head()),
        None => action.to_string(),
    };
    let key = match action.kind {
        StepKind::Call => Some(Key::new(PartKind::Use, [action.tool.as_str(), ""])),
        _ => spelling.map(|it| keys::program(&it.action)),
    };
    let (symptom, numbers) = (Some(shareable(fix)), repeated_numbers(fix));
    Subject { text: derived(text), symptom, key, numbers }
}
