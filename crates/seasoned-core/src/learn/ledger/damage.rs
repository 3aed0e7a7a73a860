//! What stands in for rows that cannot be read, so that they can be removed like any other.

use jiff::Timestamp;
use seasoned_sanitize::derived;

use super::Ledger;
use crate::{
    learn::playbook::Spoken,
    model::{
        identity::Scope,
        key::Id,
        lesson::{Basis, Lesson, Status},
    },
};

impl Lesson {
    /// A damaged lesson, with no more than its row's other columns tell.
    #[doc(hidden)]
    pub fn unreadable(id: Id, scope: Scope, status: Status, created_at: Timestamp) -> Self {
        let was_verified = !matches!(status, Status::Quarantined | Status::Draft);
        Self {
            version: 1,
            id,
            status,
            scope,
            task: derived("(damaged)"),
            intent: None,
            task_id: None,
            run_id: None,
            source: None,
            basis: Basis::Asserted,
            original_basis: None,
            checks: Vec::new(),
            preconditions: Default::default(),
            steps: Vec::new(),
            fixes: Vec::new(),
            model_written: None,
            strength: Default::default(),
            evidence: Default::default(),
            occurrences: 1,
            created_at,
            updated_at: created_at,
            verified_at: was_verified.then_some(created_at),
            unknown: Default::default(),
        }
    }
}

impl Ledger {
    /// Drops from the pools that were loaded all words but those `spoken`. A damaged run does not
    /// say what its votes were, so this is the one way to take its words out.
    pub fn keep_only(&mut self, spoken: &Spoken) {
        for row in Vec::from_iter(self.rows.pools.keys().copied()) {
            if self.rows.pools.get_mut(&row).is_some_and(|pool| pool.keep_only(spoken)) {
                self.settle_pool(row, None);
            }
        }
    }
}
