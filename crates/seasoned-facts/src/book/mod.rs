//! The part of one user's facts and episodes that a change needs, and the changes themselves.
//!
//! A book notes all that it is asked for. The store runs a change, loads what the book lacked, and
//! runs it again, until nothing was lacking.

mod curate;
mod doubt;
pub mod filing;
mod patterns;
mod record;
mod restore;
mod take_back;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::{SignedDuration, Timestamp};
use seasoned_core::model::key::Id;

pub use self::{
    curate::{goes_with, tells_of},
    record::Interpretation,
    restore::distrusted,
};
use crate::{
    audit::{Outcome, audit, is_exclusive},
    change::{Changed, Changes, FactChange},
    episode::Episode,
    fact::{Ending, Fact, Owner, Status, fact_id},
    lifecycle,
    statement::{FactIdentity, Kind},
};

/// Of an attribute that has had more values than this, only the active ones are audited again.
/// Otherwise each new value would replay all the earlier ones.
const MOST_AUDITED: usize = 32;
/// Two machines' clocks may differ by this much.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_mins(5);

/// Something to load.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A fact, if it exists.
    Fact(Id),
    /// An episode, if it exists.
    Episode(Id),
    /// Up to so many of the facts that are filed under all of these keys.
    Filed(Vec<String>, usize),
    /// The messages with statements that are later than this.
    Later(Timestamp),
    /// The last few episodes up to this time.
    UpTo(Timestamp),
}

/// Facts and episodes of one user.
#[derive(Debug, Clone, Default)]
pub struct Rows {
    /// By id.
    pub facts: BTreeMap<Id, Fact>,
    /// By id.
    pub episodes: BTreeMap<Id, Episode>,
    /// The facts that the index had under each group of keys that was loaded.
    pub filed: BTreeMap<Vec<String>, Vec<Id>>,
}

/// What has been loaded for one change.
pub struct Book<'a> {
    owner: &'a Owner,
    now: Timestamp,
    rows: Rows,
    /// The facts that this change has filed under each key.
    files: HashMap<String, BTreeSet<Id>>,
    needs: BTreeSet<Need>,
    log: Changes,
}

impl<'a> Book<'a> {
    /// Opens `rows` for a change.
    pub fn new(owner: &'a Owner, mut rows: Rows, now: Timestamp) -> Self {
        // An import, or a store that 0.1.0 wrote, may hold claims that are dated in the future.
        for fact in rows.facts.values_mut().filter(|it| it.claim.kind != Kind::Pattern) {
            if fact.updated_at.duration_since(now) > CLOCK_SKEW {
                fact.backdate(now - CLOCK_SKEW);
            }
        }
        let (files, needs, log) = Default::default();
        Self { owner, now, rows, files, needs, log }
    }

    /// The rows as they now are, what changed, and all that the change relied on.
    pub fn close(self) -> (Rows, Changes, BTreeSet<Need>) {
        (self.rows, self.log, self.needs)
    }

    fn file(&mut self, id: Id) {
        for key in self.rows.facts.get(&id).map(filing::keys).unwrap_or_default() {
            self.files.entry(key).or_default().insert(id);
        }
    }

    fn fact(&mut self, id: Id) -> Option<&mut Fact> {
        self.needs.insert(Need::Fact(id));
        self.rows.facts.get_mut(&id)
    }

    fn episode(&mut self, id: Id) -> Option<&mut Episode> {
        self.needs.insert(Need::Episode(id));
        self.rows.episodes.get_mut(&id)
    }

    fn filed(&mut self, keys: Vec<String>, limit: usize) -> Vec<Id> {
        let lists: Option<Vec<_>> = keys.iter().map(|key| self.files.get(key)).collect();
        let lists = lists.unwrap_or_default();
        let shortest = lists.iter().min_by_key(|it| it.len()).into_iter().copied().flatten();
        let fresh = shortest.filter(|id| lists.iter().all(|it| it.contains(id)));
        let stored = self.rows.filed.get(&keys).into_iter().flatten();
        let found = Vec::from_iter(BTreeSet::from_iter(stored.chain(fresh).copied()));
        self.needs.insert(Need::Filed(keys, limit));
        found
    }

    /// The fact `id`, and every fact whose standing depends on its own.
    fn related(&mut self, id: Id) -> Vec<Id> {
        let (mut found, mut open, mut has_slot) = (BTreeSet::new(), vec![id], false);
        while let Some(id) = open.pop() {
            let Some(fact) = self.rows.facts.get(&id).filter(|_| found.insert(id)) else {
                continue;
            };
            let identity = &fact.claim.identity;
            let opposite =
                fact_id(&FactIdentity { negated: !identity.negated, ..identity.clone() });
            if is_exclusive(&fact.claim) && !std::mem::replace(&mut has_slot, true) {
                open.extend(self.values(&identity.clone()));
            }
            open.extend(self.fact(opposite).map(|it| it.id));
        }
        found.into_iter().collect()
    }

    /// The facts that are audited together as the values of one attribute.
    fn values(&mut self, identity: &FactIdentity) -> Vec<Id> {
        let all = self.filed(vec![filing::slot(identity)], MOST_AUDITED + 1);
        let mut active =
            self.filed(filing::described(&[lifecycle::slot_key(identity)], true), usize::MAX);
        if all.len() <= MOST_AUDITED {
            return all;
        }
        let is_rival = |it: &Fact| it.status == Status::Active && is_exclusive(&it.claim);
        active.retain(|id| self.rows.facts.get(id).is_some_and(is_rival));
        active
    }

    fn end(&mut self, id: Id, ending: Ending) {
        self.answer_doubt(id, ending.at);
        if let Some(fact) = self.rows.facts.get_mut(&id) {
            fact.endings.push(ending);
        }
    }

    /// Audits the fact `id`, which has just changed, with its rivals. `cause` is logged first.
    fn settle(&mut self, id: Id, cause: Option<FactChange>) {
        let Some(fact) = self.rows.facts.get_mut(&id) else { return };
        fact.tidy();
        let mut ids = self.related(id);
        ids.sort_by_key(|&it| it != id);
        let outcomes = audit(&Vec::from_iter(ids.iter().map(|id| &self.rows.facts[id])));
        for (other, outcome) in ids.into_iter().zip(outcomes) {
            self.accept(other, outcome, cause.filter(|_| other == id));
        }
    }

    fn accept(&mut self, id: Id, outcome: Outcome, cause: Option<FactChange>) {
        let Some(fact) = self.rows.facts.get_mut(&id) else { return };
        let Outcome { status, replaced_by, rivals, verified, confirmed } = outcome;
        let moved = (status != fact.status).then_some(status).and_then(|status| match status {
            Status::Active if matches!(cause, Some(FactChange::Added | FactChange::Confirmed)) => {
                None
            }
            Status::Active if fact.status == Status::Candidate => Some(FactChange::Added),
            Status::Active => Some(FactChange::Restored),
            Status::Candidate => None,
            Status::Superseded => Some(FactChange::Superseded),
            Status::Forgotten => Some(FactChange::Forgotten),
            Status::Dismissed => Some(FactChange::Dismissed),
            Status::Withdrawn => Some(FactChange::Withdrawn),
        });
        let disputed =
            (fact.rivals.is_empty() && !rivals.is_empty()).then_some(FactChange::Disputed);
        let is_refiled = cause.is_some() || moved.is_some() || replaced_by != fact.replaced_by;
        let cause = cause.filter(|&it| it != FactChange::Merged || moved.is_none());
        let was_unsettled = fact.is_unsettled();
        (fact.status, fact.replaced_by, fact.rivals) = (status, replaced_by, rivals);
        fact.doubted_at.take_if(|_| status != Status::Active);
        fact.doubted_by.take_if(|_| fact.doubted_at.is_none());
        (fact.verified, fact.confirmed) = (verified, confirmed);
        let settled = (was_unsettled && !fact.is_unsettled()).then_some(FactChange::Settled);
        let changes = [cause, moved.or(settled.filter(|_| cause.is_none())), disputed];
        let changes = changes.into_iter().flatten();
        self.log.changes.extend(changes.map(|change| Changed::new(change, fact)));
        if is_refiled {
            self.file(id);
        }
    }
}
