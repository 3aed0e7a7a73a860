//! Facts and episodes in an export, and on their way back in.

use std::{collections::BTreeMap, sync::Arc};

use seasoned_core::{learn::ledger::Outcome, model::identity::Caller};
use seasoned_facts::{
    book::{Book, distrusted},
    fact::Owner,
    transfer::{episode_record, fact_record},
};
use serde_json::Value;

use super::{Episode, Fact, User};
use crate::{
    Error,
    experience::Engine,
    transfer::{Extent, Imported},
};

const PAGE: usize = 500;

/// A record from elsewhere, sanitized again.
pub(crate) enum Personal {
    Fact(Box<Fact>),
    Episode(Box<Episode>),
}

impl Personal {
    /// Files it under `project`, whatever the record says.
    pub fn move_to(&mut self, project: &str) {
        match self {
            Self::Fact(fact) => fact.project = project.into(),
            Self::Episode(episode) => episode.project = project.into(),
        }
    }

    fn owner(&self) -> Owner {
        match self {
            Self::Fact(it) => Owner::new(&it.project, &it.user),
            Self::Episode(it) => Owner::new(&it.project, &it.user),
        }
    }
}

impl Engine {
    /// Hands `write` every fact within `extent` and then every episode, and tells how many.
    pub(crate) async fn export_facts<E: From<Error>>(
        self: &Arc<Self>,
        caller: &Caller,
        extent: Extent,
        mut write: impl FnMut(Value) -> Result<(), E>,
    ) -> Result<usize, E> {
        let store = self.store().await?.tenant(caller.tenant()).await.map_err(Error::from)?;
        let own = User::new(self, caller).ok().map(|it| it.owner);
        let is_within = |project: &str, user: &str| match extent {
            Extent::Tenant => true,
            Extent::Project => project == caller.project(),
            Extent::Caller => own == Some(Owner::new(project, user)),
        };
        let (mut fact, mut episode, mut count) = (None, None, 0);
        loop {
            let page = store.all_facts(fact.as_ref(), PAGE).await.map_err(Error::from)?;
            let Some(last) = page.last() else { break };
            fact = Some(last.clone());
            for fact in page.into_iter().filter(|it| is_within(&it.project, &it.user)) {
                write(fact_record(fact))?;
                count += 1;
            }
        }
        loop {
            let page = store.all_episodes(episode.as_ref(), PAGE).await.map_err(Error::from)?;
            let Some(last) = page.last() else { return Ok(count) };
            episode = Some(last.clone());
            for episode in page.into_iter().filter(|it| is_within(&it.project, &it.user)) {
                write(episode_record(episode))?;
                count += 1;
            }
        }
    }

    /// Stores `records`, each user's in one transaction, and tells what became of each, in order.
    pub(crate) async fn import_facts(
        self: &Arc<Self>,
        caller: &Caller,
        records: &[Personal],
        trust: bool,
        actor: &str,
    ) -> Result<Vec<Imported>, Error> {
        let mut users = BTreeMap::<_, (Vec<_>, Vec<_>)>::new();
        for (at, record) in records.iter().enumerate() {
            let (facts, episodes) = users.entry(record.owner()).or_default();
            match record {
                Personal::Fact(it) if trust => facts.push((at, Fact::clone(it))),
                Personal::Fact(it) => {
                    facts.push((at, distrusted(it, self.now(), &self.settings.sanitizer)));
                }
                Personal::Episode(it) => episodes.push((at, &**it)),
            }
        }
        let mut imported = BTreeMap::new();
        for (owner, (facts, episodes)) in users {
            let entry = |id, status, is_new| Imported {
                id,
                status,
                outcome: if is_new { Outcome::Created } else { Outcome::Duplicate },
                project: owner.project.clone(),
            };
            let restore = |book: &mut Book| {
                let found = book.restore_facts(&Vec::from_iter(facts.iter().map(|(_, it)| it)));
                let facts = facts.iter().zip(found);
                let facts = facts.map(|((at, it), (status, is_new))| {
                    (*at, entry(it.id, status.as_str(), is_new))
                });
                let episodes = episodes.iter().map(|&(at, it)| match trust {
                    true => (at, entry(it.id, "episode", book.restore_episode(it))),
                    false => (at, entry(it.id, "skipped", false)),
                });
                Vec::from_iter(facts.chain(episodes))
            };
            let user = User {
                engine: Arc::clone(self),
                tenant: caller.tenant().clone(),
                owner: owner.clone(),
                actor: actor.into(),
            };
            let (restored, changes) = user.transact(restore).await?;
            user.embedded(changes).await?;
            imported.extend(restored);
        }
        Ok(imported.into_values().collect())
    }
}
