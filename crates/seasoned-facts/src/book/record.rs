//! Records episodes, and applies what they say.

use std::{collections::BTreeSet, time::Duration};

use jiff::Timestamp;
use seasoned_core::model::key::Id;
use seasoned_sanitize::Sanitized;

use super::{Book, Need, doubt::MOST_DOUBTED, filing};
use crate::{
    change::{FactChange, question},
    episode::Episode,
    fact::{Basis, Citation, Ending, Fact, Status, fact_id},
    intake::Arrival,
    lifecycle::{self, Effect},
    rules,
    statement::{Claim, Intent, Kind, Statement},
};

/// What was read in a message.
#[derive(Debug, Clone, Default)]
pub struct Interpretation {
    /// What is applied.
    pub statements: Vec<Statement>,
    /// The model that read those, if rules did not.
    pub model: Option<Sanitized>,
    /// What a model on trial read, and its name. The new claims among these become candidates.
    pub proposals: Option<(Vec<Statement>, Sanitized)>,
}

/// The facts that a statement would touch.
#[derive(Default)]
struct Plan {
    merges: Option<Id>,
    ends: Vec<Id>,
    unclear: Vec<Id>,
    claim: Option<Box<Claim>>,
    forgets: bool,
}

impl Plan {
    /// The fact that it supports, and how it puts it.
    fn stated(&self) -> Option<(Id, &Claim)> {
        let claim = self.claim.as_deref()?;
        Some((self.merges.unwrap_or_else(|| fact_id(&claim.identity)), claim))
    }

    /// An unclear request to forget says nothing against any fact.
    fn doubts(&self) -> &[Id] {
        if self.forgets || self.unclear.len() > MOST_DOUBTED { &[] } else { &self.unclear }
    }
}

impl Book<'_> {
    /// Stores an episode with its claims, unless it is known. Tells whether it was new.
    pub fn record(&mut self, Arrival { episode, claims }: &Arrival) -> bool {
        if self.episode(episode.id).is_some() {
            return false;
        }
        self.log.episodes += 1;
        self.rows.episodes.insert(episode.id, episode.clone());
        for (claim, basis) in claims {
            let id = fact_id(&claim.identity);
            // A booking for next month shows what is true today.
            let at = episode.at.timestamp().min(self.now);
            let cause = self.support(id, claim, Citation { at, ..episode.cite(*basis) });
            self.catch_up(id, at, cause);
        }
        true
    }

    /// Applies what was read in the message `id`, unless that has been done.
    pub fn interpret(&mut self, id: Id, read: &Interpretation) {
        let Some(episode) = self.episode(id).filter(|it| it.pending) else { return };
        episode.pending = false;
        if rules::takes_back_the_last(&episode.text) {
            let request = episode.clone();
            return self.take_back(&request);
        }
        episode.statements.clone_from(&read.statements);
        let episode = episode.clone();
        let cite = |statement: &Statement, basis, model: Option<&Sanitized>| Citation {
            quote: Some(episode.text.part(statement.span.clone())),
            span: Some(statement.span.clone()),
            model: model.cloned(),
            ..episode.cite(basis)
        };
        for statement in &read.statements {
            self.apply(&episode, statement, cite(statement, Basis::Stated, read.model.as_ref()));
        }
        let Some((proposals, model)) = &read.proposals else { return };
        for statement in proposals {
            let plan = self.plan(statement, episode.at.timestamp(), None);
            if let Some((id, claim)) = plan.stated().filter(|&(id, _)| self.fact(id).is_none()) {
                let cause = self.support(id, claim, cite(statement, Basis::Proposed, Some(model)));
                self.settle(id, Some(cause));
            }
        }
    }

    /// The facts that `statements` would end or put in doubt, were they applied now.
    pub fn would_end(&mut self, statements: &[Statement]) -> Vec<Id> {
        let plans = statements.iter().map(|it| self.plan(it, self.now, None));
        plans.flat_map(|plan| [&plan.ends, plan.doubts()].concat()).collect()
    }

    fn apply(&mut self, episode: &Episode, statement: &Statement, evidence: Citation) {
        let at = episode.at.timestamp();
        let mut plan = self.plan(statement, at, None);
        // What one message says is meant to hold together.
        let said = self.rows.episodes.get(&episode.id).map_or(&[][..], |it| &it.facts);
        plan.unclear.retain(|id| plan.forgets || !said.contains(id));
        let stated = plan.stated().map(|(id, claim)| (id, self.support(id, claim, evidence)));
        self.end_all(&plan, episode.id, at);
        if let Some((id, cause)) = stated {
            self.catch_up(id, at, cause);
        }
        plan.ends.iter().for_each(|&id| self.settle(id, None));
        plan.doubts().iter().for_each(|&id| self.doubt(id, at, stated.map(|it| it.0)));
        if !plan.doubts().is_empty() || plan.forgets && !plan.unclear.is_empty() {
            let lead = match &plan.claim {
                Some(claim) => format!("Does \"{}\" replace", claim.text),
                None => "Do you mean".into(),
            };
            let among = plan.unclear.iter().map(|id| &self.rows.facts[id]);
            self.log.questions.push(question(&lead, among));
        }
    }

    /// What `statement` does to the facts that were active when it was made. An `unsettled` fact
    /// is among them, though it has not been audited and filed yet.
    fn plan(&mut self, statement: &Statement, at: Timestamp, unsettled: Option<Id>) -> Plan {
        let forgets = matches!(statement.intent, Intent::Forget(_));
        let near = lifecycle::lookup(statement);
        let mut ids = self.filed_by_then(&near, at);
        ids.extend(unsettled);
        let is_active = |it: &&Fact| {
            (forgets || it.claim.kind != Kind::Pattern)
                && match it.updated_at <= at && Some(it.id) != unsettled {
                    true => it.status == Status::Active,
                    false => it.was_unended(at),
                }
        };
        // The wide search is dear, and only what the near one found tells whether it is needed.
        let is_loaded =
            |keys: &Vec<_>| self.rows.filed.contains_key(&filing::described(keys, true));
        if near.iter().all(is_loaded) {
            let found = ids.iter().filter_map(|id| self.rows.facts.get(id)).filter(is_active);
            let wide = lifecycle::widen(statement, &Vec::from_iter(found.map(|it| &it.claim)));
            ids.extend(self.filed_by_then(&wide, at));
        }
        let active =
            Vec::from_iter(ids.iter().filter_map(|id| self.rows.facts.get(id)).filter(is_active));
        let ids = |places: Vec<usize>| places.into_iter().map(|it| active[it].id).collect();
        let nothing = Plan::default();
        match lifecycle::decide(statement, &Vec::from_iter(active.iter().map(|it| &it.claim))) {
            Effect::Nothing => nothing,
            Effect::State { claim, merges, supersedes, doubts } => Plan {
                merges: merges.map(|it| active[it].id),
                ends: ids(supersedes),
                unclear: ids(doubts),
                claim: Some(claim),
                ..nothing
            },
            Effect::Retract(places) => Plan { ends: ids(places), ..nothing },
            Effect::Forget(places) => Plan { ends: ids(places), forgets, ..nothing },
            Effect::Ambiguous(places) => Plan { unclear: ids(places), forgets, ..nothing },
        }
    }

    /// The facts under each group of keys that may have been active `at` that time.
    fn filed_by_then(&mut self, groups: &[Vec<String>], at: Timestamp) -> BTreeSet<Id> {
        let is_late = self.later(at).next().is_some();
        let mut ids = BTreeSet::new();
        for keys in groups {
            if is_late {
                ids.extend(self.filed(filing::described(keys, false), lifecycle::ENOUGH));
            }
            ids.extend(self.filed(filing::described(keys, true), lifecycle::ENOUGH));
        }
        ids
    }

    fn end_all(&mut self, plan: &Plan, episode: Id, at: Timestamp) {
        let by = plan.stated().map(|(id, _)| id);
        let status = if plan.forgets { Status::Forgotten } else { Status::Superseded };
        for &id in &plan.ends {
            self.end(id, Ending { episode: Some(episode), ..Ending::new(at, status, by) });
            self.link(episode, id);
        }
    }

    fn support(&mut self, id: Id, claim: &Claim, evidence: Citation) -> FactChange {
        let cause = if self.fact(id).is_some() { FactChange::Merged } else { FactChange::Added };
        evidence.episode.into_iter().for_each(|episode| self.link(episode, id));
        let new = || Fact::new(self.owner, claim.clone(), evidence.at);
        let fact = self.rows.facts.entry(id).or_insert_with(new);
        // The wording is that of the strongest evidence, and then of the latest.
        let rank = |it: &Citation| (it.basis, it.at, it.episode);
        if fact_id(&claim.identity) == id
            && fact.evidence.iter().all(|it| rank(it) < rank(&evidence))
        {
            fact.claim = claim.clone();
        }
        if evidence.basis == Basis::Stated {
            // Of two things said at one instant, the one that came second stands.
            fact.endings.retain(|it| it.at != evidence.at);
            fact.doubted_at.take_if(|at| *at <= evidence.at);
        }
        fact.evidence.push(evidence);
        fact.tidy();
        cause
    }

    fn link(&mut self, episode: Id, fact: Id) {
        if let Some(episode) = self.rows.episodes.get_mut(&episode)
            && let Err(place) = episode.facts.binary_search(&fact)
        {
            episode.facts.insert(place, fact);
        }
    }

    fn later(&mut self, at: Timestamp) -> impl Iterator<Item = &Episode> {
        self.needs.insert(Need::Later(at));
        let all = self.rows.episodes.values();
        all.filter(move |it| it.at.timestamp() > at && !it.statements.is_empty())
    }

    /// Settles the fact `id`, once later messages, which are already applied, have done to it what
    /// they would have done had it arrived in its turn.
    fn catch_up(&mut self, id: Id, at: Timestamp, cause: FactChange) {
        let mut later: Vec<_> =
            self.later(at).map(|it| (it.at.timestamp(), it.id, it.statements.clone())).collect();
        if later.is_empty() {
            return self.settle(id, Some(cause));
        }
        later.sort_by_key(|&(at, id, _)| (at, id));
        let (own, mut doubt) = (lifecycle::keys(&self.rows.facts[&id].claim), None);
        for (at, episode, statements) in later {
            for statement in statements {
                let groups = [lifecycle::lookup(&statement), lifecycle::widen(&statement, &[])];
                if !groups.iter().flatten().any(|keys| keys.iter().all(|key| own.contains(key))) {
                    continue;
                }
                // Just before the message, when what it made and ended was not yet so.
                let mut plan = self.plan(&statement, at - Duration::from_nanos(1), Some(id));
                let by = plan.stated().map(|it| it.0);
                doubt = plan.doubts().contains(&id).then_some((at, by)).or(doubt);
                plan.ends.retain(|&it| it == id);
                self.end_all(&plan, episode, at);
            }
        }
        self.settle(id, Some(cause));
        doubt.into_iter().for_each(|(at, by)| self.doubt(id, at, by));
    }
}
