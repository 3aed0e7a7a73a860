//! A user's active claims in a list, fetched by their keys as a store would fetch them.

use seasoned_facts::{
    lifecycle::{Effect, decide, keys, lookup, widen},
    rules::read,
    statement::{Claim, Statement},
};
use seasoned_sanitize::Sanitizer;

#[derive(Default)]
pub struct Memory {
    pub active: Vec<Claim>,
    /// The claims that the last message asked the user about.
    pub asked: Vec<String>,
}

impl Memory {
    pub fn after(messages: &[&str]) -> Self {
        let mut memory = Self::default();
        for message in messages {
            memory.asked.clear();
            statements(message).iter().for_each(|statement| memory.apply(statement));
        }
        memory
    }

    pub fn apply(&mut self, statement: &Statement) {
        let under = |groups: &[Vec<String>]| {
            let is_found = |claim: &&Claim| {
                let keys = keys(claim);
                groups.iter().any(|group| group.iter().all(|key| keys.contains(key)))
            };
            Vec::from_iter(self.active.iter().filter(is_found))
        };
        let near = lookup(statement);
        let found = under(&[widen(statement, &under(&near)), near].concat());
        let (new, gone, asked) = match decide(statement, &found) {
            Effect::Nothing => (None, vec![], vec![]),
            Effect::State { claim, merges, supersedes, doubts } => {
                (merges.is_none().then_some(*claim), supersedes, doubts)
            }
            Effect::Retract(gone) | Effect::Forget(gone) => (None, gone, vec![]),
            Effect::Ambiguous(among) => (None, vec![], among),
        };
        self.asked.extend(asked.iter().map(|&at| found[at].text.to_string()));
        let gone: Vec<_> = gone.iter().map(|&at| found[at].clone()).collect();
        self.active.retain(|claim| !gone.contains(claim));
        self.active.extend(new);
    }

    pub fn texts(&self) -> Vec<&str> {
        self.active.iter().map(|claim| claim.text.as_str()).collect()
    }
}

pub fn statements(message: &str) -> Vec<Statement> {
    read(&Sanitizer::default().text(message))
}
