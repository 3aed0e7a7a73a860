//! What people do with facts: forget, confirm, erase and prune.

use std::collections::BTreeSet;

use jiff::Timestamp;
use seasoned_core::model::key::Id;
use seasoned_sanitize::{Sanitizer, derived};

use super::{Book, filing};
use crate::{
    audit::Stance,
    change::{Changed, FactChange},
    episode::{Episode, EpisodeKind},
    fact::{Basis, Citation, Ending, Fact, Status},
    habits::is_a_habit,
    statement::{Kind, USER},
    terms::terms,
};

/// The origin of a resolution by anyone but the user.
const REVIEWER: &str = "reviewer";
/// Each step along a line of replacements costs one more read.
const MOST_REPLACEMENTS: usize = 32;

/// Whether erasing `fact` must take the words of `episode` with it.
pub fn tells_of(episode: &Episode, fact: &Fact) -> bool {
    episode.facts.contains(&fact.id)
        || episode.kind == EpisodeKind::Message && names_value(&episode.text, fact)
}

/// Whether pruning `fact` takes the words of `episode`. A message that replaced it without naming
/// it belongs to its successor.
pub fn goes_with(episode: &Episode, fact: &Fact) -> bool {
    episode.facts.contains(&fact.id)
        && (episode.facts.len() == 1
            || fact.endings.iter().all(|it| it.episode != Some(episode.id))
            || names_value(&episode.text, fact))
}

fn names_value(text: &str, fact: &Fact) -> bool {
    let (value, words) = (terms(&fact.claim.identity.value), terms(text));
    !value.is_empty() && value.iter().all(|word| words.contains(word))
}

impl Book<'_> {
    /// Hides a fact, and keeps its history.
    pub fn forget(&mut self, id: Id) {
        if self.fact(id).is_some_and(|it| it.status != Status::Forgotten) {
            let at = self.after_all(id);
            self.end(id, Ending::new(at, Status::Forgotten, None));
            self.settle(id, None);
        }
    }

    /// Makes a fact as good as the user's own word, and ends its rivals and what replaced it.
    pub fn confirm(&mut self, id: Id, actor: &str, sanitizer: &Sanitizer) {
        let Some(stance) = self.fact(id).map(|it| Stance::of(&it.claim)) else { return };
        let mut ended = self.related(id);
        let is_rival = |it: &Fact| it.confirmed && stance.opposes(&Stance::of(&it.claim));
        ended.retain(|other| is_rival(&self.rows.facts[other]));
        let replacement = self.replacement(id);
        ended.extend(replacement.filter(|it| !ended.contains(it)));
        let at = replacement
            .map(|it| self.after_all(it))
            .into_iter()
            .fold(self.after_all(id), Timestamp::max);
        for other in ended {
            let Some(other) = self.fact(other) else { continue };
            other.endings.push(Ending::new(at, Status::Superseded, Some(id)));
            other.tidy();
        }
        // The audit log has the actor's name, where erasing them can reach it.
        let origin = if actor == self.owner.user { USER } else { REVIEWER };
        let Some(fact) = self.fact(id) else { return };
        fact.endings.retain(|it| it.at != at);
        fact.doubted_at = None;
        fact.evidence.push(Citation::bare(Basis::Stated, "resolution", origin, at, sanitizer));
        self.settle(id, Some(FactChange::Confirmed));
        replacement.into_iter().for_each(|it| self.settle(it, None));
    }

    /// The active fact that has taken the place of `id`, directly or after others.
    fn replacement(&mut self, id: Id) -> Option<Id> {
        let mut next = id;
        for _ in 0..MOST_REPLACEMENTS {
            next = self.fact(next)?.replaced_by?;
            if self.fact(next)?.status == Status::Active {
                return Some(next);
            }
        }
        None
    }

    /// Removes a fact, and the words of the `episodes` that tell of it. They stay as empty records,
    /// so that ingesting them again adds nothing.
    pub fn erase(&mut self, id: Id, episodes: &BTreeSet<Id>) {
        let Some(fact) = self.fact(id).cloned() else { return };
        let mut others = BTreeSet::from_iter(self.related(id));
        others.extend(self.filed(vec![filing::replaced_by(id)], usize::MAX));
        let mut doubted = self.filed(vec![filing::UNSETTLED.into()], usize::MAX);
        doubted.retain(|it| self.rows.facts.get(it).is_some_and(|it| it.doubted_by == Some(id)));
        others.extend(doubted);
        for &episode in episodes {
            let Some(episode) = self.episode(episode) else { continue };
            episode.empty();
            episode.facts.retain(|&it| it != id);
            others.extend(&episode.facts);
        }
        self.rows.facts.remove(&id);
        self.log.changes.push(Changed::new(FactChange::Erased, &fact));
        for &other in &others {
            let Some(other) = self.fact(other) else { continue };
            for evidence in &mut other.evidence {
                if evidence.episode.is_some_and(|it| episodes.contains(&it)) {
                    evidence.span = None;
                    evidence.quote.take_if(|quote| names_value(quote, &fact));
                }
            }
            // "I switched from Vim to Helix" must not keep an erased "Vim".
            let without = other.claim.identity.summary();
            if names_value(&other.claim.text, &fact) && !names_value(&without, &fact) {
                other.claim.text = derived(without);
            }
            other.doubted_by.take_if(|by| *by == id);
            other.endings.iter_mut().for_each(|it| _ = it.by.take_if(|by| *by == id));
            // What the erased evidence ended must not come back for the lack of it.
            if other.replaced_by == Some(id) || other.status == Status::Dismissed {
                other.endings.push(Ending::new(other.updated_at, other.status, None));
            }
        }
        others.into_iter().for_each(|other| self.settle(other, None));
    }

    /// Erases a fact if it is still just as it was `seen`, and tells whether it was.
    pub fn prune(&mut self, seen: &Fact, episodes: &BTreeSet<Id>) -> bool {
        let is_unchanged = self
            .fact(seen.id)
            .is_some_and(|it| (it.status, it.updated_at) == (seen.status, seen.updated_at));
        if is_unchanged {
            self.erase(seen.id, episodes);
        }
        is_unchanged
    }

    /// Removes `episodes`, their evidence, and the facts that have no other. The rest are audited
    /// as if those had never come.
    pub fn remove(&mut self, episodes: &BTreeSet<Id>) {
        let mut touched =
            BTreeSet::from_iter(self.filed(vec![filing::PATTERNS.into()], usize::MAX));
        for &id in episodes {
            touched.extend(self.episode(id).into_iter().flat_map(|it| &it.facts));
            self.rows.episodes.remove(&id);
        }
        let mut others = BTreeSet::new();
        for id in touched {
            let Some(fact) = self.fact(id) else { continue };
            fact.evidence.retain(|it| !it.episode.is_some_and(|it| episodes.contains(&it)));
            let is_pattern = fact.claim.kind == Kind::Pattern && !fact.confirmed;
            let is_baseless = fact.evidence.is_empty() || is_pattern && !is_a_habit(&fact.evidence);
            others.extend(self.related(id));
            if is_baseless && let Some(fact) = self.rows.facts.remove(&id) {
                self.log.changes.push(Changed::new(FactChange::Erased, &fact));
            }
        }
        others.into_iter().for_each(|id| self.settle(id, None));
    }

    /// Now, or later if some evidence is: what a person decides comes after all that is known.
    pub(super) fn after_all(&mut self, id: Id) -> Timestamp {
        let related = self.related(id);
        related.iter().map(|id| self.rows.facts[id].updated_at).fold(self.now, Timestamp::max)
    }
}
