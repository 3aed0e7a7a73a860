//! Lists facts, and shows what lies behind one.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use seasoned_core::{
    capture::text::sanitize_name,
    model::key::{Id, ids_with_prefix},
};
use seasoned_facts::{book::filing, change::which_is_right, confidence::assess};
use seasoned_store::UserStore;
use serde::Serialize;

use super::{Episode, Fact, FactError, FactEvent, Facts, Known, User};
use crate::Error;

const MOST_LINEAGE: usize = 100;

/// Which facts to list. The default is the first 100 active ones.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Listing {
    all: bool,
    after: Option<Id>,
    limit: usize,
}

impl Default for Listing {
    fn default() -> Self {
        Self { all: false, after: None, limit: 100 }
    }
}

impl Listing {
    /// Facts of every status.
    pub fn all(self, all: bool) -> Self {
        Self { all, ..self }
    }

    /// The page that follows the fact `last`.
    pub fn after(self, last: Id) -> Self {
        Self { after: Some(last), ..self }
    }

    /// The size of the page.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }
}

/// A fact, and all that surrounds it. Unlike an answer, it holds values that are no longer true.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FactHistory {
    /// The fact.
    pub fact: Known,
    /// The facts that it replaced, itself, and those that replaced it, oldest first.
    pub lineage: Vec<Known>,
    /// The active facts that disagree with it.
    pub rivals: Vec<Known>,
    /// The value that was claimed last, which a memory with no evidence would believe.
    pub last_asserted: Known,
    /// Its changes, oldest first.
    pub events: Vec<FactEvent>,
}

/// Facts that disagree and that the auditor cannot choose between, or one fact that is in doubt.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Conflict {
    /// What to ask a person.
    pub question: String,
    /// The facts, the best supported first. [`Facts::resolve`] takes the id of the right one.
    pub facts: Vec<Known>,
}

impl Facts {
    /// A page of facts, oldest first. A page shorter than the limit is the last.
    pub async fn list(&self, Listing { all, after, limit }: Listing) -> Result<Vec<Known>, Error> {
        let user = self.user()?;
        let tenant = user.store().await?;
        let store = tenant.user(user.owner.clone());
        let after = match after {
            Some(id) => Some(user.pick(&store, &id.to_string()).await?),
            None => None,
        };
        Ok(user.assess(store.list(all, after.as_ref(), limit).await?))
    }

    /// A fact of any status, with its lineage, rivals and events.
    pub async fn history(&self, id: &str) -> Result<FactHistory, Error> {
        let user = self.user()?;
        let tenant = user.store().await?;
        let store = tenant.user(user.owner.clone());
        let fact = user.pick(&store, id).await?;
        let rivals = store.facts(fact.rivals.clone()).await?;
        let values = match fact.claim.single {
            true => store.filed(filing::slot(&fact.claim.identity)).await?,
            false => rivals.clone(),
        };
        let last = values
            .iter()
            .chain([&fact])
            .max_by_key(|it| it.evidence.last().map(|it| it.at))
            .unwrap_or(&fact);
        let now = user.engine.now();
        Ok(FactHistory {
            last_asserted: assess(last.clone(), now),
            lineage: user.assess(lineage(&store, &fact).await?),
            rivals: user.assess(rivals),
            events: store.events_of(fact.id).await?,
            fact: assess(fact, now),
        })
    }

    /// Every open conflict, oldest first.
    pub async fn conflicts(&self) -> Result<Vec<Conflict>, Error> {
        let user = self.user()?;
        let tenant = user.store().await?;
        let mut unsettled = tenant.user(user.owner.clone()).filed(filing::UNSETTLED.into()).await?;
        unsettled.sort_by_key(|it| (it.created_at, it.id));
        let by_id = BTreeMap::from_iter(unsettled.iter().map(|it| (it.id, it)));
        let (mut conflicts, mut listed) = (Vec::new(), BTreeSet::<&Id>::new());
        for fact in &unsettled {
            if listed.contains(&fact.id) {
                continue;
            }
            listed.extend(&fact.rivals);
            let rivals = fact.rivals.iter().filter_map(|id| by_id.get(id).copied());
            let mut facts = user.assess([fact].into_iter().chain(rivals).cloned().collect());
            facts.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
            let question = which_is_right(&Vec::from_iter(facts.iter().map(|it| &it.fact)));
            conflicts.push(Conflict { question, facts });
        }
        Ok(conflicts)
    }

    /// Up to `limit` of the user's changes, oldest first. Start `after` 0, then after the last `seq`.
    pub async fn events(&self, after: i64, limit: usize) -> Result<Vec<FactEvent>, Error> {
        let user = self.user()?;
        Ok(user.store().await?.user(user.owner.clone()).events(after, limit).await?)
    }

    /// A page of the user's episodes, oldest first.
    pub async fn episodes(
        &self,
        after: Option<&Episode>,
        limit: usize,
    ) -> Result<Vec<Episode>, Error> {
        let user = self.user()?;
        Ok(user.store().await?.user(user.owner.clone()).episodes(after, limit).await?)
    }
}

async fn lineage(store: &UserStore<'_>, fact: &Fact) -> Result<Vec<Fact>, Error> {
    let (mut found, mut seen) = (vec![fact.clone()], BTreeSet::from([fact.id]));
    let mut next = 0;
    while let Some(known) = found.get(next).filter(|_| next < MOST_LINEAGE) {
        let mut near = store.filed(filing::replaced_by(known.id)).await?;
        near.extend(store.facts(known.replaced_by).await?);
        found.extend(near.into_iter().filter(|it| seen.insert(it.id)));
        next += 1;
    }
    found.sort_by_key(|it| (it.replaced_by.is_none(), it.updated_at, it.created_at));
    Ok(found)
}

impl User {
    fn assess(&self, facts: Vec<Fact>) -> Vec<Known> {
        let now = self.engine.now();
        facts.into_iter().map(|fact| assess(fact, now)).collect()
    }

    pub(super) async fn pick(&self, store: &UserStore<'_>, prefix: &str) -> Result<Fact, Error> {
        let mut found = Vec::new();
        if let Ok(ids) = ids_with_prefix(prefix) {
            found = store.filed(filing::id(*ids.start())).await?;
            found.retain(|it| ids.contains(&it.id));
        }
        let prefix = || sanitize_name(&self.engine.settings.sanitizer, prefix);
        match (found.pop(), found.is_empty()) {
            (Some(fact), true) => Ok(fact),
            (Some(_), false) => Err(FactError::AmbiguousId(prefix()).into()),
            (None, _) => Err(FactError::NoSuchFact(prefix()).into()),
        }
    }
}
