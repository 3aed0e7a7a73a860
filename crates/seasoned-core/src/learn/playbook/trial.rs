//! Tells whether a run followed an entry, and whether that worked.

use crate::{
    capture::{action::Role, remedy::keys, symptom::Cause},
    learn::reflect::timeline::TimelineEntry,
    model::{
        advice::Advice,
        entry::{Kind, Purpose, Status},
        key::Id,
        vote::{Key, PartKind, Topic, Trial, Vote},
    },
};

use super::pool::Pool;

/// A run's actions, as far as trials need them.
#[derive(Debug, Clone, Default)]
pub(crate) struct Trace(Vec<Traced>);

#[derive(Debug, Clone)]
struct Traced {
    /// What it carries out, with what was set up for it.
    keys: Vec<Key>,
    /// The topics of its failure, and what was at fault.
    failure: Option<(Vec<Id>, Cause)>,
    is_check: bool,
}

impl Trace {
    pub fn of(timeline: &[TimelineEntry<'_>]) -> Self {
        // A shell may last from call to call, so an export or a `cd` counts for all that follows.
        let mut setups = Vec::new();
        let trace = |entry: &TimelineEntry<'_>| {
            let mut keys = keys::shown(entry.action);
            if entry.action.role == Role::Setup && entry.failure.is_none() {
                setups.retain(|key| !keys.contains(key));
                setups.drain(..setups.len().saturating_sub(MAX_SETUPS));
                setups.extend(&keys);
                keys.push(keys::program(entry.action));
            } else {
                keys.extend(&setups);
            }
            let failure = entry.failure.map(|failure| {
                (
                    failure.own_keys().iter().map(|key| Topic::symptom(key).id).collect(),
                    failure.cause(),
                )
            });
            Traced { keys, failure, is_check: entry.is_check() }
        };
        Self(timeline.iter().map(trace).collect())
    }

    /// Whether the run carried out every part of `advice`, or ended up without a missing program.
    pub fn follows(&self, advice: &Advice) -> bool {
        let is_done = |key: &Key| {
            let mut actions = self.0.iter().filter(|it| !it.is_check && it.has(key));
            match key.0 {
                PartKind::Missing => actions.all(|it| it.failure.is_some()),
                _ => actions.next().is_some(),
            }
        };
        advice.keys.iter().all(is_done)
    }
}

const MAX_SETUPS: usize = 16;

impl Traced {
    fn has(&self, key: &Key) -> bool {
        match *key {
            Key(PartKind::Drop, id) => !self.keys.contains(&Key(PartKind::Add, id)),
            Key(PartKind::Missing, id) => self.keys.contains(&Key(PartKind::Use, id)),
            Key(PartKind::Retry, _) => true,
            key => self.keys.contains(&key),
        }
    }

    fn meets(&self, topic: Topic) -> bool {
        self.failure.as_ref().is_some_and(|(topics, _)| topics.contains(&topic.id))
    }

    /// Whether the command itself is gone or refused, whatever the state of the code.
    fn could_not_run(&self) -> bool {
        self.failure
            .as_ref()
            .is_some_and(|(_, cause)| matches!(cause, Cause::Command | Cause::Usage | Cause::Name))
    }
}

/// The trials of the entries in `pools` by a run with these actions and votes.
pub(crate) fn trials<'a>(
    pools: impl Iterator<Item = &'a Pool>,
    trace: &Trace,
    votes: &[Vote],
    system: Option<&str>,
) -> Vec<Trial> {
    let (mut trials, mut tried) = (Vec::new(), Vec::new());
    for pool in pools {
        for advice in &pool.advice {
            let entry = &advice.entry;
            let is_here = system.is_none_or(|it| {
                entry.systems.is_empty() || entry.systems.iter().any(|own| own == it)
            });
            // The run's own vote already says that it worked.
            let is_for_it = |vote: &&Vote| {
                advice.keys.iter().all(|key| vote.parts.iter().any(|it| it.keys.contains(key)))
            };
            let has_voted = votes.iter().filter(is_for_it).any(|vote| vote.topic == pool.topic);
            let is_open =
                entry.status <= Status::Proposed && !entry.edited && !advice.keys.is_empty();
            if !is_here || has_voted || !is_open {
                continue;
            }
            let outcome = match entry.kind {
                Kind::Recipe => of_recipe(advice, &trace.0),
                _ => of_fix(advice, pool.topic, &trace.0),
            };
            if let Some(worked) = outcome {
                let is_repeat = tried.contains(&entry.id)
                    || worked
                        && votes.iter().filter(is_for_it).any(|it| it.topic.purpose.is_none());
                trials.push(Trial {
                    pool: advice.pool,
                    keys: advice.keys.clone(),
                    worked,
                    is_repeat,
                });
                tried.push(entry.id);
            }
        }
    }
    trials
}

/// A recipe that works gets a vote instead. Tests that fail have still run.
fn of_recipe(advice: &Advice, actions: &[Traced]) -> Option<bool> {
    let mut attempts =
        actions.iter().filter(|it| !it.is_check && it.has(&advice.keys[0])).peekable();
    attempts.peek()?;
    let has_failed = |it: &Traced| match advice.entry.purpose {
        Some(Purpose::Setup | Purpose::AfterEdit) => it.failure.is_some(),
        _ => it.could_not_run(),
    };
    attempts.all(has_failed).then_some(false)
}

/// `None` if the run did not follow it, or its symptom had no chance to show.
fn of_fix(advice: &Advice, topic: Topic, actions: &[Traced]) -> Option<bool> {
    let (first, form): (Vec<Key>, Vec<Key>) =
        advice.keys.iter().partition(|key| key.0.comes_first());
    let mut ready = 0;
    for key in &first {
        let mut attempts = (0..actions.len())
            .filter(|&at| !actions[at].is_check && actions[at].has(key))
            .peekable();
        attempts.peek()?;
        match attempts.find(|&at| actions[at].failure.is_none()) {
            Some(at) => ready = ready.max(at + 1),
            None => return Some(false),
        }
    }
    let names_program = form.iter().any(|key| {
        matches!(key.0, PartKind::Use | PartKind::Add | PartKind::Rewrite | PartKind::Missing)
    });
    let is_action = |it: &&Traced| {
        form.iter().all(|key| it.has(key))
            && (names_program || it.meets(topic) || advice.program.is_some_and(|key| it.has(&key)))
    };
    let actions: Vec<_> = actions[ready..].iter().filter(is_action).collect();
    match form.first().map(|key| key.0) {
        _ if actions.is_empty() => None,
        Some(PartKind::Missing) => actions.iter().any(|it| !it.meets(topic)).then_some(false),
        // A flaky action may need several tries, so it is judged by the last.
        Some(PartKind::Retry) => {
            (actions.len() > 1 && actions.last()?.meets(topic)).then_some(false)
        }
        _ if actions.iter().any(|it| it.meets(topic)) => Some(false),
        Some(_) if actions.iter().all(|it| it.could_not_run()) => Some(false),
        _ => Some(true),
    }
}
