//! What people and detectors do with facts.

use std::collections::BTreeSet;

use seasoned_core::model::key::Id;
use seasoned_facts::{
    book::tells_of,
    habits,
    note::{cited, within},
};

use super::{Changes, Episode, Fact, Facts, User};
use crate::Error;

/// Patterns are sought in so many episodes before now and so many after, which bounds the cost.
const PATTERN_EPISODES: usize = 2000;

impl Facts {
    /// Hides a fact, and keeps its history. Only the user's own word brings it back.
    pub async fn forget(&self, id: &str) -> Result<Changes, Error> {
        let (user, fact) = self.find(id).await?;
        user.embedded(user.transact(|book| book.forget(fact.id)).await?.1).await
    }

    /// Confirms a fact, which ends its rivals and whatever replaced it. A candidate, or a fact that
    /// had ended, becomes active.
    pub async fn resolve(&self, id: &str) -> Result<Changes, Error> {
        let (user, fact) = self.find(id).await?;
        let sanitizer = &user.engine.settings.sanitizer;
        user.embedded(user.transact(|book| book.confirm(fact.id, &user.actor, sanitizer)).await?.1)
            .await
    }

    /// Removes a fact, with the words of its episodes and of any message that names its value.
    pub async fn erase(&self, id: &str) -> Result<Changes, Error> {
        let (user, fact) = match self.find(id).await {
            // An earlier try may have erased it, and stopped before its bytes were gone.
            Err(missing @ Error::Fact(_)) => {
                self.user()?.engine.store().await?.scrub().await?;
                return Err(missing);
            }
            found => found?,
        };
        let telling = user.episodes_where(|it| tells_of(it, &fact)).await?;
        let ((), changes) = user.transact(|book| book.erase(fact.id, &telling)).await?;
        user.engine.store().await?.scrub().await?;
        user.embedded(changes).await
    }

    /// Removes the episodes that came from `source` or from within it, as from a folder, and the
    /// facts that rest on them alone. Ingesting it again brings them back. Tells how many episodes
    /// there were.
    pub async fn remove_source(&self, source: &str) -> Result<usize, Error> {
        let user = self.user()?;
        let source = cited(&user.engine.settings.sanitizer, source);
        let episodes = user
            .episodes_where(|it| it.source == source || within(&source, &it.source).is_some())
            .await?;
        if !episodes.is_empty() {
            user.embedded(user.transact(|book| book.remove(&episodes)).await?.1).await?;
            user.find_patterns().await?;
        }
        user.engine.store().await?.scrub().await?;
        Ok(episodes.len())
    }

    async fn find(&self, id: &str) -> Result<(User, Fact), Error> {
        let user = self.user()?;
        let fact = user.pick(&user.store().await?.user(user.owner.clone()), id).await?;
        Ok((user, fact))
    }
}

impl User {
    /// Finds patterns in when the user does things, and withdraws those that no longer show.
    pub(super) async fn find_patterns(&self) -> Result<Changes, Error> {
        let (store, now) = (self.store().await?, self.engine.now());
        let episodes =
            store.user(self.owner.clone()).episodes_around(now, PATTERN_EPISODES).await?;
        let patterns = habits::detect(&episodes, now);
        self.embedded(self.transact(|book| book.set_patterns(&patterns)).await?.1).await
    }

    async fn episodes_where(
        &self,
        is_wanted: impl Fn(&Episode) -> bool,
    ) -> Result<BTreeSet<Id>, Error> {
        let (store, mut found) = (self.store().await?, BTreeSet::new());
        let keep = |it: &Episode| found.extend(is_wanted(it).then_some(it.id));
        store.user(self.owner.clone()).each_episode(keep).await?;
        Ok(found)
    }
}
