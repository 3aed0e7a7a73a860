//! Keeps the playbook in step with the runs, and applies what people decide about its entries.

use std::collections::{BTreeMap, BTreeSet};

use seasoned_sanitize::derived;

use super::{Ledger, Outcome, Refusal, Wanted};
use crate::{
    learn::{
        playbook::{self, Decision, Pool, Voter},
        submission::Submission,
        transfer::IncomingEntry,
    },
    model::{
        advice::Advice,
        entry::{self, Entry, Kind},
        environment::system_of,
        event::{Actor, Change, Facts, LogEntry},
        identity::Scope,
        key::Id,
        lesson::{Basis, Status},
        record::RunRecord,
        vote::{Contribution, Counted, Key, Support, Topic, Trial, Vote},
    },
};

impl Wanted {
    /// The pools `ids`, which are in `scopes`.
    pub fn pools(scopes: &[Scope], ids: impl IntoIterator<Item = Id>) -> Self {
        let (scopes, pools) = (scopes.iter().cloned().collect(), ids.into_iter().collect());
        Self { scopes, pools, ..Self::default() }
    }

    /// The pool that `entry` would have to itself.
    pub fn to_teach(entry: &Entry) -> Self {
        let (scopes, topics) =
            ([entry.scope.clone()].into(), [(entry.scope.clone(), entry.id)].into());
        Self { scopes, topics, ..Self::default() }
    }

    /// Adds the pools that counting `run` in, or out, would change.
    pub(super) fn add_pools_of(&mut self, run: &RunRecord) {
        let derived = run.playbook.is_none().then(|| playbook::of_reflection(&run.reflection));
        let Contribution { votes, trials, .. } = run.playbook.as_ref().unwrap_or(const { &EMPTY });
        let votes = derived.as_ref().unwrap_or(votes);
        if !votes.is_empty() || !trials.is_empty() {
            self.scopes.insert(run.scope.clone());
        }
        self.topics.extend(votes.iter().map(|vote| (run.scope.clone(), vote.topic.id)));
        self.pools.extend(trials.iter().map(|trial| trial.pool));
    }
}

const EMPTY: Contribution = Contribution {
    stayed_green: false,
    votes: Vec::new(),
    cues: Vec::new(),
    trials: Vec::new(),
    counted: None,
};

impl Ledger {
    /// Notes in `run` how it fared with the entries that it was shown or whose topics it met.
    pub(super) fn try_entries(
        &mut self,
        run: &mut RunRecord,
        submission: &Submission,
        scopes: &[Scope],
    ) {
        let Some(Contribution { votes, trials, .. }) = &mut run.playbook else { return };
        let met = votes.iter().map(|vote| self.keyer.pool(&run.scope, vote.topic.id));
        let rows: BTreeSet<_> = met.chain(submission.shown.iter().copied()).collect();
        let pools = rows.iter().filter_map(|row| self.rows.pools.get(row));
        let pools = pools.filter(|pool| scopes.contains(&pool.scope));
        *trials = playbook::trials(pools, &submission.trace, votes, system_of(&run.environment));
        // A command that was run because a fix advised it counts for that fix, and not as a recipe.
        let fixed = votes.iter().filter(|it| it.topic.purpose.is_none()).flat_map(Vote::keys);
        let followed = trials.iter().filter(|it| {
            self.rows.pools.get(&it.pool).is_some_and(|pool| pool.topic.purpose.is_none())
        });
        let remedies: BTreeSet<_> = fixed.chain(followed.flat_map(|it| it.keys.clone())).collect();
        for vote in votes.iter_mut().filter(|it| it.topic.purpose == Some(entry::Purpose::Setup)) {
            if vote.support < Support::Entry && vote.keys().iter().any(|key| remedies.contains(key))
            {
                *vote = Vote::new(vote.topic);
            }
        }
    }

    /// Takes a caller's word on a lesson for a trial of the entries that its fixes stand for.
    pub(super) fn try_lesson(&mut self, run: &mut RunRecord, lesson: Id, worked: bool) {
        let (Some(lesson), Some(contribution)) = (self.lesson(lesson), &run.playbook) else {
            return;
        };
        let mut trials = contribution.trials.clone();
        for vote in playbook::of_fixes(&lesson.fixes) {
            let (row, keys) = (self.keyer.pool(&lesson.scope, vote.topic.id), vote.keys());
            let advice = self.rows.pools.get(&row).into_iter().flat_map(|pool| &pool.advice);
            for advice in advice
                .filter(|it| !it.keys.is_empty() && it.keys.iter().all(|key| keys.contains(key)))
            {
                if !trials.iter().any(|it| it.pool == row && it.keys == advice.keys) {
                    trials.push(Trial {
                        pool: row,
                        keys: advice.keys.clone(),
                        worked,
                        is_repeat: false,
                    });
                }
            }
        }
        run.playbook = Some(Contribution { trials, ..contribution.clone() });
    }

    /// Stores `run`, and brings its part in the playbook up to date.
    pub(super) fn put_run(&mut self, mut run: RunRecord) {
        let status = run.lesson.and_then(|id| self.status(id));
        let (is_new, is_unconfirmed) = (run.playbook.is_none(), run.is_unconfirmed());
        let contribution = run.playbook.get_or_insert_with(|| Contribution {
            votes: playbook::of_reflection(&run.reflection),
            ..Contribution::default()
        });
        let is_verified = match status {
            // An imported or format 1 lesson that is retired must not vote for its remedy.
            Some(Status::Retired) if is_new => None,
            Some(Status::Revoked) | None => None,
            Some(Status::Quarantined | Status::Draft) => Some(contribution.stayed_green),
            Some(Status::Validated | Status::Retired) => Some(true),
        };
        contribution.counted = is_verified.zip(run.lesson).map(|(is_verified, lesson)| Counted {
            is_verified,
            is_unconfirmed,
            lesson,
        });
        let earlier = self.rows.runs.remove(&run.key);
        let is_same = |it: &RunRecord| {
            (&it.playbook, &it.scope, &it.environment)
                == (&run.playbook, &run.scope, &run.environment)
        };
        if !earlier.as_ref().is_some_and(is_same) {
            let was_counted = earlier.is_some_and(|earlier| self.count(&earlier, Count::Out));
            self.count(&run, if was_counted { Count::Again } else { Count::In });
        }
        self.rows.runs.insert(run.key, run);
    }

    /// Removes the runs for which `goes` holds, and their part in the playbook.
    pub(super) fn remove_runs(&mut self, count: Count, goes: impl Fn(&RunRecord) -> bool) -> usize {
        let gone: Vec<_> = self.rows.runs.extract_if(.., |_, run| goes(run)).collect();
        gone.iter().for_each(|(_, run)| _ = self.count(run, count));
        gone.len()
    }

    /// Counts the runs of `lesson` as its status now calls for, the oldest first. This also pools
    /// those stored before there was a playbook.
    pub fn recount(&mut self, lesson: Id) {
        let is_revoked = self.status(lesson) == Some(Status::Revoked);
        let runs = self.rows.runs.values().filter(|run| run.lesson == Some(lesson));
        let mut runs: Vec<_> =
            runs.filter(|run| is_revoked || run.playbook.is_none()).cloned().collect();
        runs.sort_by_key(|run| run.at);
        runs.into_iter().for_each(|run| self.put_run(run));
    }

    /// Tells whether `run` is among the runs that its scope has counted.
    fn count(&mut self, run: &RunRecord, count: Count) -> bool {
        let Some(Contribution { votes, cues, trials, counted: Some(counted), .. }) = &run.playbook
        else {
            return false;
        };
        if votes.is_empty() && trials.is_empty() {
            return false;
        }
        let summary = self.rows.summaries.entry(run.scope.clone()).or_default();
        // Entries age by this count, so a flood of unconfirmed runs must not raise it.
        let is_confirmed = !counted.is_unconfirmed;
        summary.runs += u64::from(count == Count::In && is_confirmed);
        let voter = Voter {
            run: run.key,
            lesson: counted.lesson,
            system: system_of(&run.environment),
            cues,
            is_verified: counted.is_verified,
            is_evidence: matches!(run.basis, Basis::Checked | Basis::Asserted),
            number: summary.runs,
        };
        let is_added = matches!(count, Count::In | Count::Again);
        let mut by_topic = BTreeMap::<_, Vec<_>>::new();
        votes.iter().for_each(|vote| by_topic.entry(vote.topic).or_default().push(vote));
        let mut changed = BTreeSet::new();
        for (topic, votes) in by_topic {
            let row = self.keyer.pool(&run.scope, topic.id);
            let pool =
                self.rows.pools.entry(row).or_insert_with(|| Pool::new(run.scope.clone(), topic));
            let counting = if is_confirmed { &mut *pool } else { pool.unconfirmed() };
            if is_added {
                counting.add(&votes, voter)
            } else {
                counting.remove(&votes, voter)
            }
            if count == Count::Erased {
                pool.drop_unfounded();
            }
            changed.insert(row);
        }
        for trial in trials.iter().filter(|_| is_confirmed) {
            let Some(pool) = self.rows.pools.get_mut(&trial.pool) else { continue };
            let summary = self.rows.summaries.get(&pool.scope);
            let voter = Voter { number: summary.map_or(0, |it| it.runs), ..voter };
            if is_added {
                pool.add_trial(trial, voter)
            } else {
                pool.remove_trial(trial, voter)
            }
            changed.insert(trial.pool);
        }
        let actor = Actor { name: self.run_name(run.key), user: run.user.clone(), note: None };
        changed.into_iter().for_each(|row| self.settle_pool(row, is_added.then_some(&actor)));
        is_confirmed
    }

    /// Works out the entries of the pool in `row`. Logs, as `actor`'s doing, those that retire or
    /// come back.
    pub(super) fn settle_pool(&mut self, row: Id, actor: Option<&Actor>) {
        let Some(pool) = self.rows.pools.get_mut(&row) else { return };
        let summary = self.rows.summaries.entry(pool.scope.clone()).or_default();
        let with = |pool: &Pool, status| -> BTreeSet<Id> {
            let entries = pool.advice.iter().filter(|it| !it.is_only_hint).map(|it| &it.entry);
            entries.filter(|it| it.status == status).map(|it| it.id).collect()
        };
        let was_retired = with(pool, entry::Status::Retired);
        pool.settle(row, summary);
        match pool.retired_keys() {
            keys if keys.is_empty() => _ = summary.retired.remove(&row),
            keys => _ = summary.retired.insert(row, keys),
        }
        let retired = &with(pool, entry::Status::Retired) - &was_retired;
        let revived = &with(pool, entry::Status::Active) & &was_retired;
        if let Some(actor) = actor {
            retired.into_iter().for_each(|id| self.log_entry("retired", id, actor));
            revived.into_iter().for_each(|id| self.log_entry("revived", id, actor));
        }
    }

    /// Adds an entry that needs no runs behind it.
    pub fn teach(&mut self, entry: Entry, keys: Vec<Key>, actor: &Actor) -> Outcome {
        let (id, topic) = (entry.id, Topic::taught(entry.id));
        let row = self.keyer.pool(&entry.scope, id);
        if self.rows.pools.contains_key(&row) {
            return Outcome::Duplicate;
        }
        let mut pool = Pool::new(entry.scope.clone(), topic);
        if entry.status == entry::Status::Revoked {
            self.rows.summaries.entry(entry.scope.clone()).or_default().revoked.extend(&keys);
        }
        pool.keep(entry, keys, row);
        self.rows.pools.insert(row, pool);
        self.settle_pool(row, None);
        self.log_entry("added", id, actor);
        Outcome::Created
    }

    /// Applies `decision` to the entry `id` in every pool that was loaded, and returns the entry.
    pub fn decide(&mut self, id: Id, decision: &Decision, actor: &Actor) -> Result<Entry, Refusal> {
        let was = self.entry(id).ok_or(Refusal::NoSuchEntry(id))?;
        match (was.status, decision) {
            (entry::Status::Revoked, Decision::Revoke) => return Ok(was),
            (entry::Status::Revoked, _) => return Err(Refusal::EntryRevoked(id)),
            _ => {}
        }
        for pool in self.rows.pools.values_mut() {
            pool.decide(id, decision, self.rows.summaries.entry(pool.scope.clone()).or_default());
        }
        // A revocation also reaches the entries that share a part with this one.
        let rows: Vec<_> = self.rows.pools.keys().copied().collect();
        rows.into_iter().for_each(|row| self.settle_pool(row, None));
        self.log_entry(decision.verb(), id, actor);
        self.entry(id).ok_or(Refusal::NoSuchEntry(id))
    }

    /// Takes in an entry from elsewhere, and tells its status here. `None` if it is left out.
    /// Without `trust`, what a person taught arrives as a proposal, and nothing else arrives.
    pub fn import_entry(
        &mut self,
        incoming: &IncomingEntry,
        trust: bool,
        actor: &Actor,
    ) -> Option<(entry::Status, Outcome)> {
        let theirs = &incoming.entry;
        let Some(was) = self.entry(theirs.id) else {
            let is_persons =
                theirs.approved || theirs.edited || theirs.status == entry::Status::Revoked;
            if theirs.kind != Kind::Taught && !(trust && is_persons) {
                return None;
            }
            let status =
                if trust { theirs.status } else { theirs.status.max(entry::Status::Proposed) };
            let entry = Entry { status, pinned: theirs.pinned && trust, ..theirs.clone() };
            let keys = if trust { incoming.keys.clone() } else { Vec::new() };
            return Some((status, self.teach(entry, keys, actor)));
        };
        let is_learned = was.kind != Kind::Taught && was.status != entry::Status::Revoked;
        let decisions = [
            (
                is_learned && theirs.edited && !was.edited,
                Decision::Edit(theirs.advice.clone(), theirs.author.clone()),
            ),
            (is_learned && theirs.pinned && !was.pinned, Decision::Pin(true)),
            (
                theirs.approved
                    && theirs.status == entry::Status::Active
                    && was.status == entry::Status::Proposed,
                Decision::Approve,
            ),
            (
                theirs.status == entry::Status::Retired && was.status < theirs.status,
                Decision::Retire,
            ),
            (
                theirs.status == entry::Status::Revoked && was.status < theirs.status,
                Decision::Revoke,
            ),
        ];
        let mut outcome = Outcome::Duplicate;
        for (_, decision) in decisions.into_iter().filter(|(is_new, _)| trust && *is_new) {
            if self.decide(theirs.id, &decision, actor).is_ok() {
                outcome = Outcome::Merged;
            }
        }
        Some((self.entry(theirs.id)?.status, outcome))
    }

    /// Removes what `user` wrote from the pools that were loaded.
    pub fn erase_author(&mut self, user: &str) {
        self.rows.pools.values_mut().for_each(|pool| pool.erase_author(user));
        let rows: Vec<_> = self.rows.pools.keys().copied().collect();
        rows.into_iter().for_each(|row| self.settle_pool(row, None));
    }

    /// The entry with `id`, as the pools that were loaded have it.
    pub fn entry(&self, id: Id) -> Option<Entry> {
        let advice = self.rows.pools.values().flat_map(|pool| &pool.advice);
        let same = Advice::merged(advice.filter(|it| it.entry.id == id).cloned().collect());
        same.into_iter().map(|it| it.entry).min_by_key(|it| it.status)
    }

    fn log_entry(&mut self, verb: &str, id: Id, actor: &Actor) {
        let reason = actor.note.as_ref().map(|it| format!(": {it}")).unwrap_or_default();
        let actor = Actor { note: Some(derived(format!("{verb} {id}{reason}"))), ..actor.clone() };
        let facts = Facts { at: self.now, change: Change::Playbook, lesson: None };
        self.log.push(LogEntry { facts, actor });
    }
}

/// What becomes of a run's part in the playbook.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Count {
    In,
    /// In, after it was taken out to be changed.
    Again,
    Out,
    /// Out, with its words. What a person approved goes too, if it quotes them.
    Erased,
}
