//! Takes in exported facts and episodes.

use seasoned_sanitize::Sanitizer;

use super::Book;
use crate::{
    change::FactChange,
    episode::Episode,
    fact::{Basis, Citation, Ending, Fact, Status},
};

impl Book<'_> {
    /// Adds an episode, unless it is known. Tells whether it was new.
    pub fn restore_episode(&mut self, episode: &Episode) -> bool {
        let is_new = self.episode(episode.id).is_none();
        if is_new {
            self.rows.episodes.insert(episode.id, episode.clone());
            self.log.episodes += 1;
        }
        is_new
    }

    /// Adds those of `facts` that are not known, and tells of each its status here and whether it
    /// was new. A status is worked out anew, and is never higher than the record's.
    pub fn restore_facts(&mut self, facts: &[&Fact]) -> Vec<(Status, bool)> {
        let mut add = |fact: &&Fact| {
            let is_new = self.fact(fact.id).is_none();
            if is_new {
                let unaudited =
                    Fact { status: Status::Candidate, rivals: Vec::new(), ..(*fact).clone() };
                self.rows.facts.insert(fact.id, unaudited);
                self.file(fact.id);
            }
            is_new
        };
        let are_new = Vec::from_iter(facts.iter().map(&mut add));
        let new = || facts.iter().zip(&are_new).filter(|(_, is_new)| **is_new).map(|(it, _)| it);
        for fact in new() {
            // Settling a rival may have audited it already.
            let is_unaudited = self.rows.facts[&fact.id].status == Status::Candidate;
            self.settle(fact.id, is_unaudited.then_some(FactChange::Added));
        }
        // What ended it may not have come with it.
        for fact in new().filter(|it| it.status.is_ended()) {
            if let Some(own) = self.fact(fact.id).filter(|it| !it.status.is_ended()) {
                own.endings.push(Ending::new(own.updated_at, fact.status, fact.replaced_by));
                self.settle(fact.id, None);
            }
        }
        let status = |fact: &&Fact| self.rows.facts[&fact.id].status;
        facts.iter().map(status).zip(are_new).collect()
    }
}

/// `fact` as no more than a proposal: its evidence is someone else's word.
pub fn distrusted(fact: &Fact, now: jiff::Timestamp, sanitizer: &Sanitizer) -> Fact {
    let at = fact.last_heard().min(now);
    let evidence = vec![Citation::bare(Basis::Proposed, "import", "import", at, sanitizer)];
    Fact { evidence, endings: Vec::new(), ..fact.clone() }
}
