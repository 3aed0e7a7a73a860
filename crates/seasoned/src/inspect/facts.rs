//! The facts that the audit log names, and the messages that ended one.

use std::collections::BTreeMap;

use seasoned_core::model::event::Change;
use seasoned_facts::{
    episode::Episode,
    fact::{Fact, Owner},
};

use super::{Inspector, Log};
use crate::Error;

impl Inspector {
    /// By its place in `log`, the fact that each event changed, unless that has been erased. A
    /// fact's id would not do, since the same claim has the same id in every project.
    pub async fn facts_in(&self, log: &Log) -> Result<BTreeMap<i64, Fact>, Error> {
        let events = log.events.iter().filter(|(_, event)| event.change == Change::Fact);
        let mut facts = self.store.facts_changed_at(events.map(|it| it.0).collect()).await?;
        facts.retain(|_, fact| self.experience.may_read(Some(&fact.user)));
        Ok(facts)
    }

    /// The messages and events that ended `fact`, of those that are still there.
    pub async fn endings_of(&self, fact: &Fact) -> Result<Vec<Episode>, Error> {
        let ids: Vec<_> = fact.endings.iter().filter_map(|it| it.episode).collect();
        Ok(self.store.episodes_among(Owner::new(&fact.project, &fact.user), &ids).await?)
    }
}
