//! Works out a pool's entries: the parts that its runs agree on.

use std::collections::BTreeSet;

use super::{ballot::Ballot, pool::Pool, tally::ranked, wording};
use crate::{
    capture::remedy::{keys, spelling::has_blank},
    model::{
        advice::{Advice, Summary},
        entry::{Entry, Kind, Purpose, Status},
        key::Id,
        vote::{Key, PartKind, Subject},
    },
};

/// The most entries of one status that a pool has for one system.
const MAX_FIXES: usize = 2;
const MAX_RECIPES: usize = 3;
const MAX_SYMPTOM_LINES: usize = 3;
/// A fix that only one run has had use for leaves the briefing after so many more.
const LONE_RUNS: u64 = 20;
/// If more runs than this met a symptom, and only one found a way past it, it is only a hint.
const MAX_UNAIDED: u64 = 8;
const CITED_LESSONS: usize = 3;

/// Some parts, and the ballots that have them all.
struct Agreement<'a> {
    keys: Vec<Key>,
    ballots: Vec<&'a Ballot>,
    is_only_hint: bool,
}

impl Agreement<'_> {
    fn sum(&self, count: fn(&Ballot) -> u64) -> u64 {
        self.ballots.iter().map(|ballot| count(ballot)).sum()
    }

    fn runs(&self) -> u64 {
        self.sum(|ballot| ballot.runs)
    }
}

impl Pool {
    /// Brings `advice` up to date. `row` is the pool's own id.
    pub(crate) fn settle(&mut self, row: Id, summary: &Summary) {
        let mut advice = self.agreed(row, summary);
        let is_shown = |it: &Advice| it.entry.status == Status::Active && !it.is_only_hint;
        self.apply_rulings(&mut advice, summary);
        if self.topic.purpose.is_none() && advice.iter().any(is_shown) {
            let before = *self.before.get_or_insert((self.met, summary.runs));
            advice.iter_mut().for_each(|it| it.before = it.entry.symptom.as_ref().map(|_| before));
        }
        advice.iter_mut().for_each(|it| it.cues = self.cues.shares());
        self.unconfirmed.take_if(|it| it.is_empty());
        advice.extend(self.unconfirmed_proposals(&advice, row, summary));
        self.advice = advice;
    }

    /// What unconfirmed runs agree on, unless `known` has it or has a remedy for the symptom.
    fn unconfirmed_proposals(&self, known: &[Advice], row: Id, summary: &Summary) -> Vec<Advice> {
        let is_remedy = |it: &Advice| it.entry.status == Status::Active && !is_missing(&it.keys);
        if self.topic.purpose.is_none() && known.iter().any(is_remedy) {
            return Vec::new();
        }
        let proposals = self.unconfirmed.iter().flat_map(|it| it.agreed(row, summary));
        proposals.filter(|it| known.iter().all(|known| known.entry.id != it.entry.id)).collect()
    }

    /// What the runs alone say.
    pub(super) fn agreed(&self, row: Id, summary: &Summary) -> Vec<Advice> {
        let mut systems: BTreeSet<_> = self.ballots.iter().map(|it| &it.choice.system).collect();
        if systems.len() > 1 {
            systems.remove(&None);
        }
        let mut all = Vec::<Advice>::new();
        for system in systems {
            let is_allowed = |it: &&Ballot| {
                (it.choice.system.is_none() || it.choice.system == *system)
                    && !it.choice.keys.iter().any(|key| summary.revoked.contains(key))
            };
            let (retired, live): (Vec<_>, Vec<_>) =
                self.ballots.iter().filter(is_allowed).partition(|it| it.is_retired);
            let trusted: Vec<_> = live.iter().copied().filter(|it| it.is_trusted()).collect();
            // Votes for a withdrawn remedy do not count against the remedies that are left.
            let is_withdrawn = |it: &&Ballot| !live.iter().any(|live| std::ptr::eq(*live, *it));
            let gone = |only_verified: bool| -> u64 {
                let ballots = self.ballots.iter().filter(is_withdrawn);
                ballots.filter(|it| it.choice.is_verified || !only_verified).map(|it| it.runs).sum()
            };
            let (everyone, verified) = match self.topic.purpose {
                None => (self.overcame, self.overcame_verified),
                Some(_) => (self.met, self.met_verified),
            };
            let active = self.winners(&trusted, &live, verified.saturating_sub(gone(true)));
            let mut proposed = Vec::new();
            if self.topic.purpose.is_some() || active.iter().all(|it| is_missing(&it.keys)) {
                proposed = self.winners(&live, &live, everyone.saturating_sub(gone(false)));
            }
            let retired = Vec::from_iter(leader(&retired));
            let statuses = [
                (Status::Active, active),
                (Status::Proposed, proposed),
                (Status::Retired, retired),
            ];
            let mut taken = Vec::new();
            for (status, agreements) in statuses {
                for agreement in agreements {
                    if taken.contains(&agreement.keys) {
                        continue;
                    }
                    let advice = self.advice_of(&agreement, status, row);
                    taken.push(agreement.keys);
                    all.extend(advice);
                }
            }
        }
        across_systems(all)
    }

    /// The agreements among `ballots` that are good enough. Any of `witnesses` can bear one out,
    /// and `electorate` runs could have voted for it.
    fn winners<'a>(
        &self,
        ballots: &[&'a Ballot],
        witnesses: &[&Ballot],
        electorate: u64,
    ) -> Vec<Agreement<'a>> {
        let (missing, mut rest): (Vec<&Ballot>, Vec<_>) =
            ballots.iter().partition(|it| is_missing(&it.choice.keys));
        let voters = self.mended + rest.iter().map(|it| it.runs).sum::<u64>();
        let mut winners = Vec::<Agreement<'_>>::new();
        let most = if self.topic.purpose.is_some() { MAX_RECIPES } else { MAX_FIXES };
        while let Some(mut next) = leader(&rest).filter(|_| winners.len() < most) {
            rest.retain(|ballot| !ballot.choice.keys.iter().any(|key| next.keys.contains(key)));
            let witnessed: u64 =
                witnesses.iter().filter(|it| it.has_all(&next.keys)).map(|it| it.runs).sum();
            let is_sure = |count: fn(&Ballot) -> u64| {
                next.ballots.iter().any(|it| it.choice.is_verified && count(it) > 0)
            };
            let (runs, is_agreed) = (next.runs(), witnessed >= 2);
            let is_entry = match self.topic.purpose {
                // For an error in the environment, the most common remedy is shown even without a majority.
                None if is_sure(|it| it.entries) => {
                    (is_agreed || voters <= 2)
                        && (runs >= 2 || self.met <= MAX_UNAIDED)
                        && runs >= self.mended
                }
                None if is_sure(|it| it.hints) => is_agreed && 3 * runs >= electorate,
                None => is_agreed && 2 * runs >= electorate && runs > 2 * self.failures(&next.keys),
                Some(Purpose::AfterEdit) => is_agreed && 3 * runs >= 2 * electorate,
                // One run's step is not needed if most others, verified or not, did without it.
                Some(Purpose::Setup) => {
                    let is_lone = runs < 2 && self.met > 2;
                    (is_agreed || is_sure(|it| it.entries)) && 2 * runs >= electorate && !is_lone
                }
                Some(_) => (is_agreed || is_sure(|it| it.entries)) && 4 * runs >= electorate,
            };
            let is_hint = self.topic.purpose.is_none()
                && is_sure(|it| it.hints + it.entries)
                && 2 * runs >= electorate;
            // A second remedy needs enough runs of its own.
            let is_rival = winners.first().is_none_or(|first| {
                self.topic.purpose == Some(Purpose::Setup) || is_agreed && 3 * runs >= first.runs()
            });
            // Activating a virtual environment is useless advice unless a recipe also creates it.
            let is_idle =
                next.keys == [keys::activation()] && next.sum(|it| it.entries + it.hints) < runs;
            if (is_entry || is_hint) && is_rival && !is_idle {
                // A proposed entry must be listed, or nobody could approve it.
                next.is_only_hint = !is_entry && next.ballots.iter().all(|it| !it.choice.is_risky);
                winners.push(next);
            }
        }
        if winners.is_empty() {
            winners.extend(leader(&missing).filter(|it| it.runs() >= 2));
        }
        winners
    }

    fn failures(&self, keys: &[Key]) -> u64 {
        self.standings.iter().find(|it| it.keys == keys).map_or(0, |it| it.failed)
    }

    fn advice_of(&self, agreement: &Agreement<'_>, status: Status, row: Id) -> Option<Advice> {
        let Agreement { keys, ballots, is_only_hint } = agreement;
        let runs = agreement.runs();
        let subjects = ranked(ballots.iter().flat_map(|it| it.subjects.iter()));
        let subject = match self.topic.purpose {
            // The narrowest pattern that fits every run.
            Some(Purpose::AfterEdit) => {
                Some(subjects.first().filter(|(_, count)| *count == runs)?.0)
            }
            Some(_) => None,
            None => Some(subjects.first()?.0),
        };
        let (kind, purpose) = match self.topic.purpose {
            None => (Kind::Fix, is_missing(keys).then_some(Purpose::Missing)),
            purpose => (Kind::Recipe, purpose),
        };
        let spellings = ranked(ballots.iter().flat_map(|it| it.spellings.iter()));
        // If each run built other operands, they were the run's own files, and this is no recipe.
        let text = wording::advice(keys, &spellings, kind)
            .filter(|it| purpose != Some(Purpose::Build) || !has_blank(it))?;
        let standing =
            self.standings.iter().find(|it| it.keys == *keys).cloned().unwrap_or_default();
        let lines = subjects
            .iter()
            .filter_map(|(it, count)| Some((it.symptom.as_ref()?.line.as_ref()?, *count)));
        let systems: Option<BTreeSet<_>> =
            ballots.iter().map(|it| it.choice.system.clone()).collect();
        let entry = Entry {
            status,
            purpose,
            subject: subject.map(|it| it.text.clone()),
            symptom: subject.and_then(|it| it.symptom.clone()),
            symptoms: ranked(lines)
                .into_iter()
                .take(MAX_SYMPTOM_LINES)
                .map(|(it, _)| it.clone())
                .collect(),
            runs: runs + standing.worked,
            failed: standing.failed,
            met: self.met,
            systems: systems.into_iter().flatten().collect(),
            ..Entry::new(
                Advice::id_of(&name(self.topic.purpose, keys, subject), keys),
                kind,
                self.scope.clone(),
                text,
            )
        };
        let mut lessons: Vec<_> =
            ballots.iter().rev().flat_map(|it| it.cited.iter().rev()).map(|it| it.1).collect();
        let mut seen = BTreeSet::new();
        lessons.retain(|lesson| {
            kind == Kind::Fix && seen.insert(*lesson) && seen.len() <= CITED_LESSONS
        });
        // A symptom costs the same whichever remedy is known. A recipe saves only those who use it.
        let share = if kind == Kind::Fix { 1.0 } else { runs as f64 / self.met.max(runs) as f64 };
        Some(Advice {
            lapses_at: (kind == Kind::Fix && entry.runs < 2 && self.met < 2)
                .then_some(self.last_met + LONE_RUNS),
            // One run's port or process is not the project's.
            is_only_hint: *is_only_hint
                || runs < 2 && entry.advice.contains("=<changed>")
                || runs < 2 && subject.is_some_and(|it| !it.numbers.is_empty()),
            is_risky: ballots.iter().any(|it| it.choice.is_risky),
            entry: entry.worded(),
            keys: keys.clone(),
            program: subject.and_then(|it| it.key),
            numbers: subject.map(|it| it.numbers.clone()).unwrap_or_default(),
            savings: self.savings.unwrap_or_default().times(share),
            order: (100 * agreement.sum(|it| it.measure) / runs) as u32,
            repeats: (agreement.sum(|it| it.repeats) + standing.repeats.0, standing.repeats.1),
            lessons,
            before: None,
            pool: row,
            topic: self.topic.id,
            cues: Vec::new(),
        })
    }
}

/// The part with the most runs, with those that most of its runs also have. What they do not
/// share is a bystander.
fn leader<'a>(ballots: &[&'a Ballot]) -> Option<Agreement<'a>> {
    let counts = |ballots: &[&Ballot]| {
        ranked(ballots.iter().flat_map(|it| it.choice.keys.iter().map(|key| (*key, it.runs))))
    };
    // Among equals: what the reflector was sure of, and then the latest.
    let mut in_order: Vec<_> = ballots.iter().rev().copied().collect();
    in_order.sort_by_key(|it| (it.entries == 0, it.hints == 0));
    let (first, runs) = *counts(&in_order).first()?;
    let with_it: Vec<_> = ballots.iter().copied().filter(|it| it.has_all(&[first])).collect();
    let mut keys = vec![first];
    for (key, _) in counts(&with_it).into_iter().filter(|(key, _)| *key != first) {
        let has_all = |it: &&&Ballot| it.has_all(&keys) && it.has_all(&[key]);
        if 2 * with_it.iter().filter(has_all).map(|it| it.runs).sum::<u64>() > runs {
            keys.push(key);
        }
    }
    keys.sort_unstable();
    let ballots = with_it.into_iter().filter(|it| it.has_all(&keys)).collect();
    Some(Agreement { keys, ballots, is_only_hint: false })
}

fn is_missing(keys: &[Key]) -> bool {
    matches!(keys, [Key(PartKind::Missing, _)])
}

/// What tells entries with the same parts apart. `sudo` for one program is not `sudo` for another.
fn name(purpose: Option<Purpose>, keys: &[Key], subject: Option<&Subject>) -> String {
    let program =
        subject.and_then(|it| it.key).filter(|_| keys.iter().all(|it| it.0 == PartKind::Prefix));
    format!("{purpose:?} {:?}", program.map(|it| it.1))
}

/// Makes one of what several systems agree on.
fn across_systems(all: Vec<Advice>) -> Vec<Advice> {
    let mut merged = Vec::<Advice>::new();
    for advice in all {
        let is_same = |it: &&mut Advice| {
            (it.entry.id, it.entry.status, &it.entry.advice)
                == (advice.entry.id, advice.entry.status, &advice.entry.advice)
        };
        match merged.iter_mut().find(is_same) {
            Some(first) if first.entry.systems.is_empty() => {}
            Some(first) if advice.entry.systems.is_empty() => *first = advice,
            Some(first) => {
                first.entry.systems.extend(advice.entry.systems);
                first.entry.runs += advice.entry.runs;
                first.entry.text = first.entry.line(false);
            }
            None => merged.push(advice),
        }
    }
    merged
}
