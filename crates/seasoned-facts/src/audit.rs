//! The auditor: replays the evidence of facts that may disagree, in order of time, to find where
//! each stands. The order in which the evidence arrived plays no part.
//!
//! One witness proves nothing, either way. A newer value is a stray once two independent origins
//! have claimed the older since. It unseats the older by a lead in the latest claims, from two
//! origins and two sessions. What the user said is ended only by the user.

use std::collections::BTreeSet;

use seasoned_core::model::key::Id;

use crate::{
    fact::{Basis, Citation, Ending, Fact, Status},
    statement::{Claim, FactIdentity},
};

/// Two strays may agree by chance, so a value that was claimed this often takes a lead as large.
const FULL_LEAD: usize = 3;
/// A lead is sought among so many of a value's latest claims.
const STRETCH: usize = 16;

/// Where a fact stands after all of the evidence.
#[derive(Debug, PartialEq)]
pub(crate) struct Outcome {
    pub status: Status,
    pub replaced_by: Option<Id>,
    pub rivals: Vec<Id>,
    pub verified: bool,
    pub confirmed: bool,
}

/// What a claim says of its slot.
pub(crate) struct Stance {
    /// The identity's key, were it not negated.
    value: String,
    negated: bool,
    exclusive: bool,
}

impl Stance {
    pub fn of(claim: &Claim) -> Self {
        let value = FactIdentity { negated: false, ..claim.identity.clone() }.key();
        Self { value, negated: claim.identity.negated, exclusive: is_exclusive(claim) }
    }

    /// Whether two claims about one slot cannot both be true.
    pub fn opposes(&self, other: &Self) -> bool {
        match self.value == other.value {
            true => self.negated != other.negated,
            false => self.exclusive && other.exclusive,
        }
    }
}

/// Whether it rules out every other value.
pub(crate) fn is_exclusive(claim: &Claim) -> bool {
    claim.single && !claim.identity.negated
}

enum Event<'a> {
    Claimed(&'a Citation),
    Ended(&'a Ending),
}

/// One fact, part of the way through. Turns are counted from 1.
struct State<'a> {
    fact: &'a Fact,
    stance: Stance,
    status: Status,
    replaced_by: Option<Id>,
    confirmed: bool,
    heard: Vec<(usize, &'a Citation)>,
    ended: usize,
}

impl State<'_> {
    fn last_heard(&self) -> usize {
        self.heard.last().map_or(0, |&(turn, _)| turn)
    }

    fn since(&self, turn: usize) -> impl Iterator<Item = &Citation> {
        self.heard.iter().rev().take_while(move |it| it.0 > turn).map(|it| it.1)
    }

    fn is_corroborated(&self, since: usize) -> bool {
        varies(self.since(since).map(|it| &it.origin))
    }

    fn is_sustained(&self, since: usize) -> bool {
        self.is_corroborated(since) && varies(self.since(since).map(|it| &it.session))
    }

    /// Whether some stretch of claims up to now puts it well ahead of `older`. An echo of the older
    /// value costs it one claim of its lead, and not all of it.
    fn unseats(&self, older: &Self) -> bool {
        let wanted = older.heard.len().clamp(2, FULL_LEAD);
        let is_ahead = |(claims, &(turn, _)): (usize, &(usize, _))| {
            claims >= older.since(turn).count() + wanted && self.is_sustained(turn - 1)
        };
        (1..).zip(self.heard.iter().rev().take(STRETCH)).any(is_ahead)
    }
}

pub(crate) fn varies<T: PartialEq>(mut values: impl Iterator<Item = T>) -> bool {
    values.next().is_some_and(|first| values.any(|value| value != first))
}

struct Replay<'a> {
    states: Vec<State<'a>>,
    /// The places of the active facts, the oldest first.
    active: Vec<usize>,
    turn: usize,
}

/// The outcome for each of `facts`, which are all of one slot.
pub(crate) fn audit<'a>(facts: &[&'a Fact]) -> Vec<Outcome> {
    let mut timeline = Vec::new();
    for (index, fact) in facts.iter().enumerate() {
        // Within one instant the user has the last word, and an ending comes after that.
        timeline.extend(fact.evidence.iter().map(|it| {
            ((it.at, false, Some(it.basis), it.episode, fact.id), index, Event::Claimed(it))
        }));
        timeline.extend(
            fact.endings
                .iter()
                .map(|it| ((it.at, true, None, None, fact.id), index, Event::Ended(it))),
        );
    }
    timeline.sort_by_key(|(order, ..)| *order);

    let state = |&fact: &&'a Fact| State {
        fact,
        stance: Stance::of(&fact.claim),
        status: Status::Candidate,
        replaced_by: None,
        confirmed: false,
        heard: Vec::new(),
        ended: 0,
    };
    let mut replay =
        Replay { states: facts.iter().map(state).collect(), active: Vec::new(), turn: 0 };
    for (_, index, event) in timeline {
        replay.turn += 1;
        let status = replay.states[index].status;
        match event {
            Event::Claimed(it) if it.basis == Basis::Stated => replay.state(index, it),
            Event::Claimed(it) if it.basis == Basis::Proposed => {}
            Event::Claimed(_) if status == Status::Forgotten => {}
            Event::Claimed(it) => replay.observe(index, it),
            Event::Ended(it) => {
                // A message speaks only of what holds, but a person can forget any fact by its id.
                if !status.is_ended() || it.status == Status::Forgotten && it.episode.is_none() {
                    replay.end(index, it.status, it.by);
                }
            }
        }
    }
    (0..facts.len()).map(|index| replay.outcome(index)).collect()
}

impl<'a> Replay<'a> {
    fn state(&mut self, index: usize, evidence: &'a Citation) {
        self.states[index].heard.push((self.turn, evidence));
        self.states[index].confirmed = true;
        self.admit(index);
        // Whether it ends another of the user's own statements is for the lifecycle to say.
        for rival in self.rivals(index) {
            if !self.states[rival].confirmed {
                self.end(rival, Status::Superseded, Some(self.states[index].fact.id));
            }
        }
    }

    fn observe(&mut self, index: usize, evidence: &'a Citation) {
        self.states[index].heard.push((self.turn, evidence));
        let rivals = self.rivals(index);
        let State { status, ended, fact, .. } = self.states[index];
        // An old value is echoed for a while after a change. That alone does not bring it back.
        let answered =
            rivals.iter().map(|&it| self.states[it].last_heard()).fold(ended, usize::max);
        if status == Status::Superseded && !self.states[index].is_sustained(answered) {
            return;
        }
        self.admit(index);
        let place = |it| self.active.iter().position(|&active| active == it);
        let incumbent = rivals.first().copied().filter(|&oldest| place(oldest) < place(index));
        for at in rivals {
            let (own, rival) = (&self.states[index], &self.states[at]);
            if rival.confirmed {
                continue;
            }
            if Some(at) == incumbent {
                if own.unseats(rival) {
                    self.end(at, Status::Superseded, Some(fact.id));
                }
            } else if own.is_corroborated(rival.last_heard())
                // Its only witness has taken it back.
                || rival.since(rival.ended).all(|it| it.origin == evidence.origin)
            {
                self.end(at, Status::Dismissed, None);
            }
        }
    }

    fn admit(&mut self, index: usize) {
        if self.states[index].status != Status::Active {
            (self.states[index].status, self.states[index].replaced_by) = (Status::Active, None);
            self.active.push(index);
        }
    }

    fn end(&mut self, index: usize, status: Status, by: Option<Id>) {
        self.active.retain(|&it| it != index);
        let state = &mut self.states[index];
        (state.status, state.replaced_by) = (status, by);
        (state.confirmed, state.ended) = (false, self.turn);
    }

    fn disagree(&self, one: usize, other: usize) -> bool {
        self.states[one].stance.opposes(&self.states[other].stance)
    }

    fn rivals(&self, index: usize) -> Vec<usize> {
        self.active.iter().copied().filter(|&it| self.disagree(it, index)).collect()
    }

    fn outcome(&self, at: usize) -> Outcome {
        let state = &self.states[at];
        let State { status, replaced_by, confirmed, .. } = *state;
        let (mut rivals, mut verified) = (BTreeSet::new(), confirmed);
        if status == Status::Active {
            rivals.extend(self.rivals(at).into_iter().map(|it| self.states[it].fact.id));
            let others = (0..self.states.len()).filter(|&it| self.disagree(it, at));
            let dissent = others.map(|it| self.states[it].last_heard()).max().unwrap_or(0);
            let is_checked = state.since(dissent).any(|it| it.basis == Basis::Checked);
            verified |= rivals.is_empty() && (is_checked || state.is_corroborated(dissent));
        }
        Outcome { status, replaced_by, rivals: rivals.into_iter().collect(), verified, confirmed }
    }
}
