//! The playbook's entries, its briefing, and what its fixes have done for later runs.

use std::collections::{BTreeMap, BTreeSet};

use seasoned_core::{
    model::{
        advice::Advice,
        entry::{Entry, Kind, Status},
        record::RunRecord,
    },
    recall::answer::{Answer, Shown, answer},
};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Consult, Lookup, Period};

use super::{Bearing, Cited, Inspector, Listed, Memory, RunSummary};
use crate::{Error, Query, stats::StatsQuery};

/// What a fix prevented is counted in so many of the latest runs.
pub const COUNTED_RUNS: usize = 1000;

/// What some fixes did for the latest runs.
pub struct Effects {
    /// How many runs were counted.
    pub runs: usize,
    /// One for each active fix.
    pub fixes: Vec<Effect>,
}

/// What one fix did for them.
pub struct Effect {
    /// The fix.
    pub entry: Entry,
    /// The runs that were shown it, followed it, and never met its error.
    pub prevented: Cited,
    /// The runs that met its error after it had become active.
    pub repeated: Cited,
    /// Those of the latter that were shown nothing at all.
    pub without_memory: usize,
}

/// Counts one fix's runs, which must come newest first.
struct Counter<'a> {
    effect: Effect,
    listed: &'a Listed,
    /// The parts that it is counted by. Each has the number of runs, of those that met its symptom
    /// since it became active, that are still to come.
    parts: Vec<(&'a Advice, u64)>,
}

impl Inspector {
    /// Every entry, the active ones first, and within a status the most useful.
    pub async fn entries(&self) -> Result<Vec<Listed>, Error> {
        self.experience.playbook().all().await
    }

    /// The entry whose id begins with `id`.
    pub async fn entry(&self, id: &str) -> Result<Listed, Error> {
        self.experience.playbook().pick(self.entries().await?, id.into())
    }

    /// The briefing, for a task that favours no entry.
    pub async fn briefing(&self) -> Result<Answer, Error> {
        let (scopes, text) = (&self.caller.scopes(), &Sanitized::default());
        let lookup = Lookup { scopes, text, keys: &[], meaning: None, limit: 1, also: None };
        let found = self.store.recall(lookup, Consult { briefing: true, symptoms: &[] }).await?;
        let question = self.experience.engine.question(&Query::task("?"));
        let request = question.request(self.caller.project());
        Ok(answer(&request, &found.playbooks, &mut [], &mut Shown::default()))
    }

    /// The latest of the runs that `listed` was drawn from.
    pub async fn runs_behind(&self, listed: &Listed) -> Result<Vec<RunSummary>, Error> {
        Ok(self.summaries(&self.store.runs_behind(listed.advice.entry.id, &listed.pools()).await?))
    }

    /// What the active fixes among `entries` did for the latest runs of `period`. An error that
    /// has two fixes counts once, for the first.
    pub async fn effects(&self, entries: &[Listed], period: StatsQuery) -> Result<Effects, Error> {
        let (scopes, mut taken, mut counters) = (self.caller.scopes(), BTreeSet::new(), Vec::new());
        for listed in entries {
            let entry = listed.advice.entry.clone();
            if (entry.kind, entry.status) != (Kind::Fix, Status::Active)
                || !scopes.contains(&entry.scope)
            {
                continue;
            }
            let own = listed.parts.iter().filter(|it| it.entry.status == Status::Active);
            let own = own.filter(|it| taken.insert(it.pool));
            let parts = own.filter_map(|it| Some((it, it.mistakes(0)?.since))).collect();
            let (prevented, repeated) = Default::default();
            let effect = Effect { entry, prevented, repeated, without_memory: 0 };
            counters.push(Counter { effect, listed, parts });
        }
        let (mut runs, mut places) = (0, BTreeMap::<_, Vec<_>>::new());
        for (at, counter) in counters.iter().enumerate() {
            for id in counter.parts.iter().flat_map(|(part, _)| [part.topic, part.pool]) {
                places.entry(id).or_default().push(at);
            }
        }
        if !counters.is_empty() {
            let count = |run: Option<&RunRecord>| {
                let Some(run) = run else { return };
                runs += 1;
                let touched = run.topics_and_pools().filter_map(|id| places.get(&id)).flatten();
                BTreeSet::from_iter(touched)
                    .into_iter()
                    .for_each(|&at| counters[at].add(run, self));
            };
            let period = Period { scopes: &scopes, since: period.first_day() };
            self.store.each_run(period, COUNTED_RUNS, count).await?;
        }
        Ok(Effects { runs, fixes: counters.into_iter().map(|it| it.effect).collect() })
    }
}

impl Counter<'_> {
    fn add(&mut self, run: &RunRecord, reader: &Inspector) {
        if !run.counts_in_playbook() {
            return;
        }
        let mut is_repeated = false;
        for (part, to_come) in &mut self.parts {
            if *to_come > 0 && run.scope == part.entry.scope && run.met(part) {
                (*to_come, is_repeated) = (*to_come - 1, true);
            }
        }
        if is_repeated {
            self.effect.repeated.add(run, reader);
            self.effect.without_memory += usize::from(Memory::of(run) != Memory::Given);
        }
        let followed = self.parts.iter().any(|(part, _)| run.trial_of(part) == Some(true));
        if followed && Bearing::of(run, self.listed) == Some(Bearing::Prevented) {
            self.effect.prevented.add(run, reader);
        }
    }
}
