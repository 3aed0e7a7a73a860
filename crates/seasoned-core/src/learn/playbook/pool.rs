//! The votes and trials of one scope on one topic.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    ballot::{Ballot, Choice},
    cues::Cues,
};
use crate::{
    capture::{remedy::keys, shell},
    model::{
        advice::{Advice, Savings},
        entry::Status,
        identity::Scope,
        key::{Digest, Id},
        vote::{Key, PartKind, Support, Topic, Trial, Vote},
    },
};

const MAX_BALLOTS: usize = 16;
const MAX_STANDINGS: usize = 16;
const RETIRING_STREAK: u32 = 3;
/// The calls that it takes to find a recipe out.
const RECIPE_CALLS: f64 = 2.0;
/// A symptom that a run met again and again is no more likely to be met by the next.
const MAX_CALLS: u32 = 3;

/// What one scope's runs, and its people, say on one topic.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    /// Whose it is.
    pub scope: Scope,
    pub(crate) topic: Topic,
    /// The runs that met the topic, and the verified ones among them.
    pub(super) met: u64,
    pub(super) met_verified: u64,
    /// The runs that overcame the symptom in any way, and the verified ones among them.
    pub(super) overcame: u64,
    pub(super) overcame_verified: u64,
    /// The verified runs that overcame it by mending the code.
    pub(super) mended: u64,
    /// The number of the last of its scope's runs that met it.
    pub(super) last_met: u64,
    pub(super) savings: Option<Savings>,
    #[serde(default, skip_serializing_if = "Cues::is_empty")]
    pub(super) cues: Cues,
    pub(super) ballots: Vec<Ballot>,
    pub(super) standings: Vec<Standing>,
    /// Entries as a person left them.
    pub(super) rulings: Vec<Advice>,
    /// `met`, and the scope's runs, when it first had an active entry.
    pub(super) before: Option<(u64, u64)>,
    /// The votes of unconfirmed runs. Kept apart, they cannot outvote or crowd out the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) unconfirmed: Option<Box<Pool>>,
    /// What all of that adds up to. A store keeps it apart, since recall reads nothing else.
    #[serde(skip)]
    pub advice: Vec<Advice>,
}

/// How the entry with `keys` has held up in the runs that followed it without finding it anew.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Standing {
    pub keys: Vec<Key>,
    pub worked: u64,
    pub failed: u64,
    /// How many of each another pool counts too.
    pub repeats: (u64, u64),
    /// Failures since it last worked.
    pub streak: u32,
}

/// A run, as a pool counts it.
#[derive(Clone, Copy)]
pub(crate) struct Voter<'a> {
    pub run: Digest,
    pub lesson: Id,
    pub system: Option<&'a str>,
    pub cues: &'a [u32],
    pub is_verified: bool,
    /// Whether it ran here, so that it can bring a retired entry back.
    pub is_evidence: bool,
    /// Its number among the scope's runs.
    pub number: u64,
}

impl Pool {
    pub(crate) fn new(scope: Scope, topic: Topic) -> Self {
        Self {
            scope,
            topic,
            met: 0,
            met_verified: 0,
            overcame: 0,
            overcame_verified: 0,
            mended: 0,
            last_met: 0,
            savings: None,
            cues: Cues::default(),
            ballots: Vec::new(),
            standings: Vec::new(),
            rulings: Vec::new(),
            before: None,
            unconfirmed: None,
            advice: Vec::new(),
        }
    }

    /// Where the votes of unconfirmed runs are counted.
    pub(crate) fn unconfirmed(&mut self) -> &mut Self {
        self.unconfirmed.get_or_insert_with(|| Self::new(self.scope.clone(), self.topic).into())
    }

    /// Its ballots, and those of unconfirmed runs.
    pub(super) fn all_ballots(&self) -> impl Iterator<Item = &Ballot> {
        self.ballots.iter().chain(self.unconfirmed.iter().flat_map(|it| &it.ballots))
    }

    /// Counts all of one run's `votes` on this topic.
    pub(crate) fn add(&mut self, votes: &[&Vote], voter: Voter<'_>) {
        self.count(votes, voter, |count, by| *count += by);
        let calls = votes.iter().map(|vote| vote.measure).max().unwrap_or_default();
        self.save(calls, 1.0, voter.number);
        self.last_met = voter.number;
        self.cues.add(voter.cues);
        for vote in votes.iter().filter(|vote| !vote.parts.is_empty()) {
            let choice = choice(vote, voter);
            let known = self.ballots.iter().position(|it| it.choice == choice);
            let mut ballot =
                known.map_or_else(|| Ballot::new(choice), |at| self.ballots.remove(at));
            ballot.add(vote, voter.run, voter.lesson);
            if voter.is_verified && voter.is_evidence {
                ballot.is_retired = false;
                let borne_out = self.standings.iter_mut().filter(|it| ballot.has_all(&it.keys));
                borne_out.for_each(|standing| standing.streak = 0);
                let rulings = self.rulings.iter_mut().filter(|it| ballot.has_all(&it.keys));
                for ruling in rulings.filter(|it| it.entry.status == Status::Retired) {
                    ruling.entry.status = Status::Active;
                }
            }
            self.make_room();
            self.ballots.push(ballot);
        }
    }

    /// Takes out what [`Self::add`] counted.
    pub(crate) fn remove(&mut self, votes: &[&Vote], voter: Voter<'_>) {
        self.count(votes, voter, |count, by| *count = count.saturating_sub(by));
        self.cues.remove(voter.cues);
        for vote in votes {
            let choice = choice(vote, voter);
            let same = self.ballots.iter_mut().filter(|it| it.choice == choice);
            same.for_each(|ballot| ballot.remove(vote, voter.run));
        }
        self.ballots.retain(|ballot| ballot.runs > 0 && ballot.spellings.iter().next().is_some());
    }

    fn count(&mut self, votes: &[&Vote], voter: Voter<'_>, change: fn(&mut u64, u64)) {
        let overcame = votes.iter().any(|vote| vote.support != Support::None);
        let mended =
            votes.iter().any(|vote| vote.support != Support::None && vote.parts.is_empty());
        change(&mut self.mended, (mended && voter.is_verified).into());
        change(&mut self.met, 1);
        change(&mut self.met_verified, voter.is_verified.into());
        change(&mut self.overcame, overcame.into());
        change(&mut self.overcame_verified, (overcame && voter.is_verified).into());
    }

    fn save(&mut self, failed_calls: u32, chance: f64, run: u64) {
        let calls = match self.topic.purpose {
            Some(_) => RECIPE_CALLS,
            None => failed_calls.clamp(1, MAX_CALLS).into(),
        };
        let saved = Savings::of(calls * chance, run);
        self.savings = Some(self.savings.map_or(saved, |earlier| earlier.plus(saved)));
    }

    /// Drops the oldest of the rarest. A crowd on one system cannot push out another's only
    /// remedy, and unverified runs cannot push out a verified one.
    fn make_room(&mut self) {
        if self.ballots.len() < MAX_BALLOTS {
            return;
        }
        let worth = |&at: &usize| {
            let ballot = &self.ballots[at];
            let system = &ballot.choice.system;
            let beside =
                self.ballots.iter().filter(|it| it.is_trusted() && it.choice.system == *system);
            (ballot.is_trusted(), std::cmp::Reverse(beside.count()), ballot.runs)
        };
        let least = (0..self.ballots.len()).min_by_key(worth);
        self.ballots.remove(least.unwrap_or_default());
    }

    /// Counts a trial, and retires the entry at the third failure in a row.
    pub(crate) fn add_trial(&mut self, trial: &Trial, voter: Voter<'_>) {
        if trial.worked && !voter.is_verified {
            return;
        }
        let standing = self.standing(&trial.keys);
        if trial.worked {
            standing.worked += 1;
            standing.repeats.0 += u64::from(trial.is_repeat);
            standing.streak = 0;
            // A fix that prevents its symptom is credited with what the symptom used to cost.
            let chance =
                self.before.map_or(1.0, |(met, runs)| met as f64 / runs.max(met).max(1) as f64);
            let (calls, runs) = (self.ballots.iter().filter(|it| it.has_all(&trial.keys)))
                .fold((0, 0), |(calls, runs), it| (calls + it.measure, runs + it.runs));
            self.save((calls / runs.max(1)) as u32, chance.max(f64::EPSILON), voter.number);
        } else {
            standing.failed += 1;
            standing.repeats.1 += u64::from(trial.is_repeat);
            standing.streak += 1;
            // A program that has been seen to run is not missing.
            if standing.streak >= RETIRING_STREAK || trial.keys[0].0 == PartKind::Missing {
                self.retire(&trial.keys, voter.system);
            }
        }
    }

    /// Takes out what [`Self::add_trial`] counted. A retired entry stays so: otherwise pruning
    /// the failed runs would bring stale advice back.
    pub(crate) fn remove_trial(&mut self, trial: &Trial, voter: Voter<'_>) {
        let Some(standing) = self.standings.iter_mut().find(|it| it.keys == trial.keys) else {
            return;
        };
        let less = |count: &mut u64, by: bool| *count = count.saturating_sub(by.into());
        if trial.worked {
            less(&mut standing.worked, voter.is_verified);
            less(&mut standing.repeats.0, voter.is_verified && trial.is_repeat);
        } else {
            less(&mut standing.failed, true);
            less(&mut standing.repeats.1, trial.is_repeat);
            standing.streak = standing.streak.saturating_sub(1);
        }
    }

    pub(super) fn standing(&mut self, keys: &[Key]) -> &mut Standing {
        let known = self.standings.iter().position(|it| it.keys == keys);
        let new = || Standing { keys: keys.into(), ..Standing::default() };
        let standing = known.map_or_else(new, |at| self.standings.remove(at));
        self.standings.drain(..self.standings.len().saturating_sub(MAX_STANDINGS - 1));
        self.standings.push_mut(standing)
    }

    /// What failed on one system says nothing about another.
    pub(super) fn retire(&mut self, keys: &[Key], system: Option<&str>) {
        let is_here =
            |it: &Ballot| it.choice.system.as_deref().zip(system).is_none_or(|(a, b)| a == b);
        let stale = self.ballots.iter_mut().filter(|it| it.has_all(keys) && is_here(it));
        stale.for_each(|ballot| ballot.is_retired = true);
        for ruling in self.rulings.iter_mut().filter(|it| it.keys == keys && !it.entry.edited) {
            ruling.entry.status = ruling.entry.status.max(Status::Retired);
        }
    }

    /// The parts of its fixes that are retired, or that a person has replaced, apart from those
    /// that an active one has.
    pub(crate) fn retired_keys(&self) -> BTreeSet<Key> {
        let (mut gone, mut live) = (BTreeSet::new(), BTreeSet::new());
        for Advice { entry, keys, .. } in &self.advice {
            match entry.status {
                Status::Active if entry.edited => {
                    let commands = entry.advice.split('`').skip(1).step_by(2);
                    live.extend(commands.flat_map(shell::actions).flat_map(|it| keys::shown(&it)));
                    gone.extend(keys);
                }
                Status::Active => live.extend(keys),
                Status::Retired => gone.extend(keys),
                _ => {}
            }
        }
        &gone - &live
    }

    /// The latest runs behind the entry with `id`, the latest last.
    pub fn cited(&self, id: Id) -> Vec<Digest> {
        let entries: Vec<_> = self.advice.iter().filter(|it| it.entry.id == id).collect();
        let behind =
            self.all_ballots().filter(|it| entries.iter().any(|one| it.has_all(&one.keys)));
        behind.flat_map(|it| &it.cited).map(|(run, _)| *run).collect()
    }

    /// Whether nothing is left in it.
    pub fn is_empty(&self) -> bool {
        self.met == 0 && self.rulings.is_empty() && self.unconfirmed.is_none()
    }

    /// Orders pools for a briefing, the greatest first. 0 if it has no active entry, and `None`
    /// if it has none at all.
    pub fn weight(&self) -> Option<i64> {
        const PERSONS: i64 = 1 << 60;
        let weight = |advice: &Advice| match advice.entry.status {
            Status::Active if advice.entry.pinned => 2 * PERSONS,
            Status::Active if advice.keys.is_empty() => PERSONS,
            Status::Active => ((advice.savings.0 + 64.0) * 1e3).max(1.0) as i64,
            _ => 0,
        };
        self.advice.iter().filter(|it| !it.is_only_hint).map(weight).max()
    }
}

fn choice(vote: &Vote, voter: Voter<'_>) -> Choice {
    Choice {
        keys: vote.keys(),
        system: voter.system.map(Into::into),
        is_verified: voter.is_verified,
        is_risky: vote.is_risky,
    }
}
