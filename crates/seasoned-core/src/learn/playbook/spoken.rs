//! Which of the words in a playbook some runs have said.

use std::collections::HashSet;

use super::Pool;
use crate::model::{
    key::fingerprint,
    record::RunRecord,
    vote::{Part, Subject, Topic},
};

/// A fingerprint of each text in some runs' votes, with its topic.
#[derive(Debug, Default)]
pub struct Spoken(HashSet<u64>);

impl Spoken {
    /// Adds what `run` says.
    pub fn add(&mut self, run: &RunRecord) {
        for vote in run.playbook.iter().flat_map(|it| &it.votes) {
            self.0.insert(of_parts(vote.topic, &vote.parts));
            self.0.extend(vote.subjects.iter().map(|it| of_subject(vote.topic, it)));
        }
    }
}

impl Pool {
    /// Drops all words but those `spoken`, and tells whether there were any.
    pub(crate) fn keep_only(&mut self, Spoken(spoken): &Spoken) -> bool {
        let (was, topic) = (self.ballots.clone(), self.topic);
        self.ballots.retain_mut(|ballot| {
            ballot.subjects.retain(|it| spoken.contains(&of_subject(topic, it)));
            ballot.spellings.retain(|it| spoken.contains(&of_parts(topic, it)));
            ballot.spellings.iter().next().is_some()
        });
        let has_changed = self.ballots != was;
        if has_changed {
            self.drop_unfounded();
        }
        has_changed
    }
}

fn of_parts(topic: Topic, parts: &[Part]) -> u64 {
    fingerprint((topic.id.0, Vec::from_iter(parts.iter().map(|it| &it.text))))
}

fn of_subject(topic: Topic, subject: &Subject) -> u64 {
    fingerprint((topic.id.0, &subject.text, &subject.symptom, &subject.numbers))
}
