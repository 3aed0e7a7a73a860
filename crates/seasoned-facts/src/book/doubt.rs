//! Doubts: a message has ended one of a few facts, or may have, and only the user knows which.

use jiff::Timestamp;
use seasoned_core::model::key::Id;

use super::{Book, filing};
use crate::{
    change::{Changed, FactChange},
    fact::{Basis, Status},
};

/// A change that could be of more facts than this says too little against any one of them.
pub(super) const MOST_DOUBTED: usize = 6;

impl Book<'_> {
    /// Puts the fact `id` in doubt `by` a later one, unless the user has stated it or it has ended
    /// since `at`.
    pub(super) fn doubt(&mut self, id: Id, at: Timestamp, by: Option<Id>) {
        let Some(fact) = self.rows.facts.get_mut(&id) else { return };
        let is_restated = fact.evidence.iter().any(|it| it.basis == Basis::Stated && it.at > at);
        if is_restated || fact.status != Status::Active {
            return;
        }
        if fact.doubted_at.is_none() {
            self.log.changes.push(Changed::new(FactChange::Doubted, fact));
        }
        if fact.doubted_at <= Some(at) {
            (fact.doubted_at, fact.doubted_by) = (Some(at), by);
        }
        self.file(id);
    }

    /// The fact `id` ends `at`, and so it is the one that was meant: those doubted with it stand.
    pub(super) fn answer_doubt(&mut self, id: Id, at: Timestamp) {
        let doubted_at = self.rows.facts.get(&id).and_then(|it| it.doubted_at);
        if doubted_at.is_none_or(|doubted_at| doubted_at > at) {
            return;
        }
        for other in self.filed(vec![filing::UNSETTLED.into()], usize::MAX) {
            let fact = self.rows.facts.get_mut(&other);
            if let Some(fact) = fact.filter(|it| it.id != id && it.doubted_at == doubted_at) {
                (fact.doubted_at, fact.doubted_by) = (None, None);
                self.log.changes.push(Changed::new(FactChange::Settled, fact));
            }
        }
    }
}
