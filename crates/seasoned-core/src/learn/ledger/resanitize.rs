//! Brings what was derived from stored text into line, once that text has been sanitized again.

use super::{Ledger, Rows, Wanted};
use crate::{
    learn::{playbook, shape},
    model::{key::Id, lesson::Status, record::RunRecord},
};

impl Rows {
    /// The pooled runs that teach something else than they did in `stored`, with new votes. A vote
    /// holds parts of commands, in which no rule would know a secret.
    fn recast(&self, stored: &Self) -> Vec<RunRecord> {
        let recast = |run: &RunRecord| {
            stored.runs.get(&run.key).filter(|was| was.reflection != run.reflection)?;
            let mut run = run.clone();
            run.playbook.as_mut()?.votes = playbook::of_reflection(&run.reflection);
            Some(run)
        };
        self.runs.values().filter_map(recast).collect()
    }
}

impl Wanted {
    /// Adds what [`Ledger::resanitized`] needs.
    #[must_use]
    pub fn resanitizing(mut self, rows: &Rows, stored: &Rows) -> Self {
        rows.recast(stored).iter().for_each(|run| self.add_pools_of(run));
        self
    }
}

impl Ledger {
    /// Notes that its rows are those of `stored`, sanitized again.
    pub fn resanitized(&mut self, stored: &Rows) {
        // A run that is equal to a revoked lesson now has other words too.
        let revoked = self.rows.lessons.values().filter(|it| it.status == Status::Revoked);
        let changed = revoked.filter(|it| stored.lessons.get(&it.id) != Some(it));
        self.rows.revoked.extend(changed.map(shape::merge_key));

        let changed = self.rows.pools.iter().filter(|(row, it)| stored.pools.get(row) != Some(it));
        let changed: Vec<Id> = changed.map(|(&row, _)| row).collect();
        changed.into_iter().for_each(|row| self.settle_pool(row, None));
        self.rows.recast(stored).into_iter().for_each(|run| self.put_run(run));
    }
}
