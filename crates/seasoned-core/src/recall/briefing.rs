//! Chooses the playbook's lines for a block: the briefing at the start, and hints after a failure.

use std::collections::HashMap;

use crate::{
    capture::{
        symptom::Failure,
        words::{cues, patterns_of},
    },
    model::{
        advice::{Advice, Excerpt, Savings},
        entry::{Kind, Purpose, Status},
        vote::PartKind,
    },
};

/// Shorter words are in any task.
const MIN_WORD_BYTES: usize = 4;
/// How many times more an entry is worth for each word that it shares with the task.
const WORD_FACTOR: f64 = 1.5;
const MAX_WORDS: i32 = 3;
/// The same, for an entry whose tasks are the most like this one, against one whose are not at all.
const LIKENESS_FACTOR: f64 = 1e6;

/// Who asks.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub project: &'a str,
    pub system: Option<&'a str>,
}

impl Reader<'_> {
    pub fn may_see(self, advice: &Advice, playbooks: &[Excerpt]) -> bool {
        let entry = &advice.entry;
        let is_here =
            |system| entry.systems.is_empty() || entry.systems.iter().any(|it| it == system);
        let is_revoked = |key| playbooks.iter().any(|it| it.summary.revoked.contains(key));
        entry.status == Status::Active
            && self.system.is_none_or(is_here)
            && !advice.keys.iter().any(is_revoked)
    }
}

/// The one best fix for `failure`, and a second if it has no part in common with the first.
pub(super) fn hints(playbooks: &[Excerpt], failure: &Failure, reader: Reader<'_>) -> Vec<Advice> {
    let fits = |it: &&Advice| {
        let fits = |symptom| failure.readings().any(|reading| reading.fits(symptom, &it.numbers));
        it.entry.symptom.as_ref().is_some_and(fits) && reader.may_see(it, playbooks)
    };
    let mut found: Vec<_> = playbooks.iter().flat_map(|it| &it.for_error).filter(fits).collect();
    // The telling line may be a harmless warning. If it has no fix, the next best line is tried.
    let is_for = |it: &Advice, keys: &[String]| keys.iter().any(|key| it.is_for(key));
    if let Some(keys) = failure
        .readings()
        .map(Failure::own_keys)
        .find(|keys| found.iter().any(|it| is_for(it, keys)))
    {
        found.retain(|it| is_for(it, &keys));
    }
    found.sort_by_key(|Advice { entry, .. }| {
        let is_persons = entry.pinned || entry.edited || entry.approved;
        let is_remedy = entry.purpose != Some(Purpose::Missing);
        std::cmp::Reverse((
            is_remedy,
            is_persons,
            entry.scope.project == reader.project,
            entry.runs,
        ))
    });
    let Some((best, rest)) = found.split_first() else { return Vec::new() };
    let differs = |it: &&&Advice| {
        it.entry.purpose.is_none()
            && it.entry.runs >= 2
            && !it.keys.iter().any(|key| best.keys.contains(key))
    };
    [*best].into_iter().chain(rest.iter().find(differs).copied()).cloned().collect()
}

/// The recipes that follow an edit of one of `files`.
pub(super) fn reminders(
    playbooks: &[Excerpt],
    files: &[String],
    reader: Reader<'_>,
) -> Vec<Advice> {
    let is_due = |it: &&Advice| {
        let pattern = it.entry.subject.as_deref().unwrap_or_default().trim_matches(['`', ' ']);
        it.entry.purpose == Some(Purpose::AfterEdit)
            && files.iter().any(|file| patterns_of(file).1.iter().any(|it| it == pattern))
            && !it.is_only_hint
            && reader.may_see(it, playbooks)
    };
    playbooks.iter().flat_map(|it| &it.best).filter(is_due).cloned().collect()
}

/// The entries that a briefing may have, the most useful first. The words of `task` count only if
/// they do not all fit in `room` bytes.
pub(super) fn candidates(
    playbooks: &[Excerpt],
    task: &str,
    room: usize,
    reader: Reader<'_>,
) -> Vec<Advice> {
    let mut all = Vec::new();
    for playbook in playbooks {
        let mut usable = Vec::<Advice>::new();
        for advice in
            playbook.best.iter().filter(|it| !it.is_only_hint && reader.may_see(it, playbooks))
        {
            // A second remedy for a symptom can wait for a hint.
            if advice.entry.kind != Kind::Fix || usable.iter().all(|it| it.pool != advice.pool) {
                // Savings grow with a scope's run count. Subtracting that makes scopes comparable.
                let savings = Savings(advice.savings.0 - Savings::of(1.0, playbook.summary.runs).0);
                let lapses_at = advice.lapses_at.map(|at| at.saturating_sub(playbook.summary.runs));
                usable.push(Advice { savings, lapses_at, ..advice.clone() });
            }
        }
        all.extend(usable);
    }
    let mut all = Advice::merged(all);
    // A fix from one old run is dropped, unless it is an API's, which a similar task may need.
    all.retain(|it| it.lapses_at != Some(0) || !it.cues.is_empty());
    // Beside "add `--full`", the line "add `--full` and drop `--all`" says nothing new.
    let whole: Vec<_> = all.iter().map(|it| (it.program, it.keys.clone())).collect();
    all.retain(|it| {
        let kept: Vec<_> = it.keys.iter().copied().filter(|key| key.0 != PartKind::Drop).collect();
        it.entry.pinned
            || kept.is_empty()
            || kept.len() == it.keys.len()
            || !whole.contains(&(it.program, kept))
    });
    if all.iter().map(|it| it.entry.text.len() + 1).sum::<usize>() > room {
        weigh_for(task, &mut all);
        weigh_by_cues(task, &mut all);
    }
    all.sort_by(|a, b| {
        let tier = |it: &Advice| {
            (
                it.entry.scope.project == reader.project,
                it.entry.pinned,
                it.entry.kind == Kind::Taught,
            )
        };
        tier(b).cmp(&tier(a)).then(b.savings.0.total_cmp(&a.savings.0))
    });
    all
}

/// Favours short lines, since two may save more than one long one, and lines that share a word with
/// `task`. A word that is in several lines, such as `pytest` or `fails`, does not count.
fn weigh_for(task: &str, all: &mut [Advice]) {
    let texts: Vec<_> = all.iter().map(|it| it.entry.text.to_lowercase()).collect();
    let mut owners = HashMap::new();
    for (at, text) in texts.iter().enumerate() {
        for word in words(text) {
            owners
                .entry(word)
                .and_modify(|it: &mut Option<usize>| *it = it.filter(|it| *it == at))
                .or_insert(Some(at));
        }
    }
    let mut shared = vec![0; all.len()];
    for at in words(&task.to_lowercase()).filter_map(|word| owners.remove(word).flatten()) {
        shared[at] += 1;
    }
    for (advice, shared) in all.iter_mut().zip(shared) {
        let relevance = WORD_FACTOR.powi(shared.min(MAX_WORDS));
        advice.savings = advice.savings.times(relevance / advice.entry.text.len() as f64);
    }
}

/// Favours the fixes whose symptoms were met in tasks like `task`. A word counts for an entry as far
/// as that entry's tasks have it and others' do not, so a ticket's template counts for none.
fn weigh_by_cues(task: &str, all: &mut [Advice]) {
    let mut likeness = vec![0.0; all.len()];
    for cue in if all.iter().any(|it| !it.cues.is_empty()) { cues(task) } else { Vec::new() } {
        let share =
            |it: &Advice| it.cues.iter().find(|it| it.0 == cue).map_or(0.0, |it| f64::from(it.1));
        let shares: Vec<_> = all.iter().map(share).collect();
        let total = shares.iter().sum::<f64>().max(1.0);
        likeness
            .iter_mut()
            .zip(shares)
            .for_each(|(sum, share)| *sum += share * (share / total).powi(2));
    }
    let best = likeness.iter().copied().fold(1.0, f64::max);
    for (advice, likeness) in all.iter_mut().zip(likeness) {
        advice.savings = advice.savings.times(LIKENESS_FACTOR.powf(likeness / best));
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() >= MIN_WORD_BYTES)
}

/// The order in which an agent needs them.
pub(super) fn reading_order(advice: &Advice) -> impl Ord + use<> {
    let entry = &advice.entry;
    match entry.kind {
        Kind::Recipe => (0, entry.purpose, advice.order),
        Kind::Fix => (1, None, 0),
        Kind::Taught => (2, None, 0),
    }
}
