//! "Forget what I just said": undoes the user's last message.

use std::collections::BTreeSet;

use super::{Book, Need, filing};
use crate::{
    change::{Changed, FactChange},
    episode::{Episode, EpisodeKind},
};

impl Book<'_> {
    /// Makes the facts what they would be had the message before `request` never come.
    pub(super) fn take_back(&mut self, request: &Episode) {
        let Some(mut message) = self.message_before(request) else { return };
        for &id in &message.facts {
            let endings = self.fact(id).map(|it| &mut it.endings);
            endings.into_iter().for_each(|all| all.retain(|it| it.episode != Some(message.id)));
        }
        for id in self.filed(vec![filing::UNSETTLED.into()], usize::MAX) {
            let fact = self.rows.facts.get_mut(&id);
            if let Some(fact) = fact.filter(|it| it.doubted_at == Some(message.at.timestamp())) {
                (fact.doubted_at, fact.doubted_by) = (None, None);
                self.log.changes.push(Changed::new(FactChange::Settled, fact));
            }
        }
        self.remove(&BTreeSet::from([message.id]));
        message.empty();
        message.facts.clear();
        self.rows.episodes.insert(message.id, message);
    }

    /// In the same sitting. If two have the same time, there is no telling which is meant.
    fn message_before(&mut self, request: &Episode) -> Option<Episode> {
        let at = request.at.timestamp();
        self.needs.insert(Need::UpTo(at));
        let mut earlier = Vec::from_iter(self.rows.episodes.values().filter(|it| {
            it.kind == EpisodeKind::Message
                && it.session == request.session
                && it.id != request.id
                && it.at.timestamp() <= at
        }));
        earlier.sort_by_key(|it| it.at.timestamp());
        let last = earlier.pop()?;
        let is_tied = earlier.last().is_some_and(|it| it.at.timestamp() == last.at.timestamp());
        (!is_tied).then(|| last.clone())
    }
}
