//! A project's playbook: what its runs agree on, and what people have taught it.
//!
//! Its best entries open every block, as the briefing, and its fixes are the hints.
//!
//! ```
//! # use seasoned::{Experience, playbook::Status};
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let folder = tempfile::tempdir()?;
//! # let experience = Experience::open(folder.path().join("lessons.db")).await?;
//! let playbook = experience.playbook();
//! let entry = playbook.add("rates.json is generated; edit rates.csv.", "ops").await?;
//! let recall = experience.recall("Add a currency").await?;
//! assert_eq!(recall.briefing[0].text, "Taught: rates.json is generated; edit rates.csv.");
//!
//! assert_eq!(playbook.revoke(entry.id, "ops", None).await?.status, Status::Revoked);
//! # Ok(()) }
//! ```

#[cfg(feature = "contract")]
mod transfer;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use seasoned_core::capture::text::{sanitize_line, sanitize_name};
use seasoned_core::{
    learn::{
        ledger::{Ledger, Wanted},
        playbook::{Decision, MAX_TEXT_CHARS},
    },
    model::{
        advice::Advice,
        identity::{Caller, Scope},
        key::{Digest, Id, ids_with_prefix},
    },
    recall::answer::{in_reading_order, whole},
};
pub use seasoned_core::{
    model::{
        advice::Mistakes,
        entry::{Entry, Kind, Purpose, Status},
    },
    recall::answer::Line,
};
use seasoned_sanitize::Sanitized;
use seasoned_stats::{CitedRun, EntryStats};
use seasoned_store::TenantStore;
use serde::Serialize;
use uuid::Uuid;

use crate::{Error, Experience, InvalidInput, Query};

/// The playbook, as one caller sees it.
///
/// Wherever an `id` is taken, its first digits will do. `actor` names the person or job for the
/// audit log.
#[derive(Debug, Clone)]
pub struct Playbook {
    experience: Experience,
}

/// An entry, and what is behind it.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "EntryDetails")]
#[non_exhaustive]
pub struct Details {
    /// The entry.
    #[serde(flatten)]
    pub entry: Entry,
    /// For a fix that has been active: how often its symptoms were met before, and since.
    pub mistakes: Option<Mistakes>,
    /// The latest runs that did what it says. A caller with a user is not shown another user's,
    /// nor any caller those of a project that shares the entry.
    pub cited: Vec<CitedRun>,
}

/// An entry, as its pools add up.
#[doc(hidden)]
#[derive(Debug, Clone)]
pub struct Listed {
    /// The entry, and what recall knows of it.
    pub advice: Advice,
    /// For a fix that is active: how often its symptoms were met before, and since.
    pub mistakes: Option<Mistakes>,
    /// The same entry as each of its pools has it.
    pub(crate) parts: Vec<Advice>,
}

impl Listed {
    /// Whether revoking `other` withdraws this too, as they share a part of their advice.
    pub fn is_withdrawn_with(&self, other: &Self) -> bool {
        let shares = |it: &Advice| {
            it.entry.scope == self.advice.entry.scope && self.advice.shares_a_part_with(it)
        };
        other.parts.iter().any(shares)
    }

    pub(crate) fn pools(&self) -> Vec<Id> {
        self.parts.iter().map(|it| it.pool).collect()
    }
}

impl Experience {
    /// The playbook of the caller's scopes.
    pub fn playbook(&self) -> Playbook {
        Playbook { experience: self.clone() }
    }
}

impl Playbook {
    /// Every entry in the caller's scopes, and the active ones that a grant shares. Active entries
    /// come first, and within a status the most useful.
    pub async fn list(&self) -> Result<Vec<Entry>, Error> {
        Ok(self.all().await?.into_iter().map(|it| it.advice.entry).collect())
    }

    pub(crate) async fn all(&self) -> Result<Vec<Listed>, Error> {
        let (caller, store) = self.tenant().await?;
        let mut all = self.listed(&caller, &store).await?;
        all.iter_mut()
            .for_each(|it| it.advice.entry = for_caller(it.advice.entry.clone(), &caller));
        Ok(all)
    }

    /// An entry that is not active may be one user's own commands, which no check has verified.
    async fn listed(&self, caller: &Caller, store: &TenantStore) -> Result<Vec<Listed>, Error> {
        let mut all = listed(caller, store).await?;
        all.retain(|Listed { advice: Advice { entry, .. }, .. }| {
            entry.status == Status::Active || self.experience.may_read(entry.scope.user.as_deref())
        });
        Ok(all)
    }

    /// Every active entry for this machine's system, fenced for a model, within a block's budget.
    pub async fn block(&self) -> Result<Option<String>, Error> {
        let question = self.experience.engine.question(&Query::default());
        let (caller, store) = self.tenant().await?;
        let advice = self.listed(&caller, &store).await?.into_iter().map(|it| it.advice).collect();
        Ok(whole(&question.request(caller.project()), advice))
    }

    /// The active entries that hold for the whole project, in the order in which an agent needs them.
    pub async fn shared(&self) -> Result<Vec<Entry>, Error> {
        let (caller, store) = self.tenant().await?;
        let is_shared = |it: &Advice| {
            it.entry.status == Status::Active && it.entry.scope == Scope::project(caller.project())
        };
        let advice =
            self.listed(&caller, &store).await?.into_iter().map(|it| it.advice).filter(is_shared);
        Ok(in_reading_order(advice.collect())
            .into_iter()
            .map(|it| for_caller(it, &caller))
            .collect())
    }

    /// An entry, with the runs behind it.
    pub async fn show(&self, id: impl ToString) -> Result<Details, Error> {
        let (caller, store) = self.tenant().await?;
        let all = self.listed(&caller, &store).await?;
        let listed = self.pick_or_hint(all, id.to_string(), &caller, &store).await?;
        let mut runs = store.runs_behind(listed.advice.entry.id, &listed.pools()).await?;
        let Listed { advice, mistakes, .. } = listed;
        runs.retain(|run| {
            let is_own = run.user.as_deref().zip(caller.user()).is_none_or(|(a, b)| a == b);
            is_own
                && run.scope.project == caller.project()
                && self.experience.may_read(run.user.as_deref())
        });
        let cited = runs.iter().map(CitedRun::of).collect();
        Ok(Details { entry: for_caller(advice.entry, &caller), mistakes, cited })
    }

    /// Teaches `text`, sanitized and on one line, to the [audience](crate::Builder::audience). It is
    /// active at once. If an active entry already says it, that one is returned.
    pub async fn add(&self, text: &str, actor: &str) -> Result<Entry, Error> {
        self.teach(text, actor, Status::Active).await
    }

    /// The same, but no agent is shown it until a person [approves](Self::approve) it. If any entry
    /// already says it, that one is returned, so what was revoked is not proposed again.
    pub async fn propose(&self, text: &str, actor: &str) -> Result<Entry, Error> {
        self.teach(text, actor, Status::Proposed).await
    }

    async fn teach(&self, text: &str, actor: &str, status: Status) -> Result<Entry, Error> {
        let (text, actor) = (self.words(text)?, self.experience.actor(actor, None)?);
        let (caller, store) = self.tenant().await?;
        let scope = caller.scope(self.experience.engine.audience())?;
        let says_it = |it: &Entry| {
            (it.kind, &it.advice) == (Kind::Taught, &text)
                && (it.status == status || status == Status::Proposed)
        };
        if let Some(same) =
            store.playbook(&scope).await?.best.into_iter().map(|it| it.entry).find(says_it)
        {
            return Ok(for_caller(same, &caller));
        }
        let id = Id::of(Digest::of([Uuid::new_v4()]));
        let mut entry = Entry::taught(id, scope, text, caller.user().map(Into::into));
        entry.status = status;
        let teach = |ledger: &mut Ledger| Ok(ledger.teach(entry.clone(), Vec::new(), &actor));
        self.experience.change(&store, Wanted::to_teach(&entry), teach).await.map(|_| entry)
    }

    /// Rewords an entry's advice. A learned entry keeps its label and symptoms, and no later run
    /// changes or retires what a person wrote.
    pub async fn edit(&self, id: impl ToString, text: &str, actor: &str) -> Result<Entry, Error> {
        let author = self.experience.caller()?.user().map(Into::into);
        self.decide(id.to_string(), Decision::Edit(self.words(text)?, author), actor, None).await
    }

    /// Gives an entry room in the briefing before any other. It does not make it active.
    pub async fn pin(&self, id: impl ToString, actor: &str) -> Result<Entry, Error> {
        self.decide(id.to_string(), Decision::Pin(true), actor, None).await
    }

    /// Takes a pin back.
    pub async fn unpin(&self, id: impl ToString, actor: &str) -> Result<Entry, Error> {
        self.decide(id.to_string(), Decision::Pin(false), actor, None).await
    }

    /// Makes a proposed or retired entry active, in the words that it has now.
    pub async fn approve(&self, id: impl ToString, actor: &str) -> Result<Entry, Error> {
        self.decide(id.to_string(), Decision::Approve, actor, None).await
    }

    /// Withdraws an entry's advice for good, from every briefing, hint and lesson in its scope.
    pub async fn revoke(
        &self,
        id: impl ToString,
        actor: &str,
        reason: Option<&str>,
    ) -> Result<Entry, Error> {
        self.decide(id.to_string(), Decision::Revoke, actor, reason).await
    }

    /// The fixes that have been active, the most often met first.
    pub(crate) async fn stats(&self, limit: usize) -> Result<Vec<EntryStats>, Error> {
        let (caller, store) = self.tenant().await?;
        let mut listed = self.listed(&caller, &store).await?;
        listed.retain(|it| it.advice.entry.scope.project == caller.project());
        listed.sort_by_key(|it| std::cmp::Reverse(it.advice.entry.met));
        let stats = listed
            .into_iter()
            .filter_map(|it| Some(EntryStats::new(it.advice.entry, it.mistakes?)));
        Ok(stats.take(limit).collect())
    }

    async fn decide(
        &self,
        id: String,
        decision: Decision,
        actor: &str,
        reason: Option<&str>,
    ) -> Result<Entry, Error> {
        let actor = self.experience.actor(actor, reason)?;
        let (caller, store) = self.tenant().await?;
        let mut own = self.listed(&caller, &store).await?;
        own.retain(|it| it.advice.entry.scope.project == caller.project());
        let mut pools: Vec<_> = own.iter().flat_map(Listed::pools).collect();
        let listed = self.pick_or_hint(own, id, &caller, &store).await?;
        // Other entries may share a part with the one that is revoked.
        pools.retain(|_| matches!(decision, Decision::Revoke));
        pools.extend(listed.pools());
        let decide = |ledger: &mut Ledger| ledger.decide(listed.advice.entry.id, &decision, &actor);
        let entry =
            self.experience.change(&store, Wanted::pools(&caller.scopes(), pools), decide).await?;
        Ok(for_caller(entry, &caller))
    }

    async fn tenant(&self) -> Result<(Caller, TenantStore), Error> {
        let (caller, store) = self.experience.tenant().await?;
        self.experience.engine.finish_upkeep(caller.tenant()).await;
        Ok((caller, store))
    }

    fn words(&self, text: &str) -> Result<Sanitized, InvalidInput> {
        let too_long = |chars| {
            InvalidInput::new(
                "/text",
                format!("has {chars} characters, and the limit is {MAX_TEXT_CHARS}"),
            )
        };
        // Sanitizing takes time, and cannot shorten a text this much.
        if text.len() > 64 * MAX_TEXT_CHARS {
            return Err(too_long(text.chars().count()));
        }
        let line = sanitize_line(&self.experience.engine.settings.sanitizer, text);
        match line.chars().count() {
            0 => Err(InvalidInput::new("/text", "is empty")),
            1..=MAX_TEXT_CHARS => Ok(line),
            chars => Err(too_long(chars)),
        }
    }

    /// A fix that is only a hint is not listed. Agents are shown it, so its id must still work.
    async fn pick_or_hint(
        &self,
        listed: Vec<Listed>,
        prefix: String,
        caller: &Caller,
        store: &TenantStore,
    ) -> Result<Listed, Error> {
        match self.pick(listed, prefix.clone()) {
            Err(Error::NoSuchEntry(_)) => {}
            found => return found,
        }
        let mut hints = Vec::new();
        for scope in caller.scopes() {
            hints.extend(store.hints(&scope).await?);
        }
        hints.retain(|it| it.entry.status == Status::Active);
        let list = |advice: Advice| {
            let parts = hints.iter().filter(|it| it.entry.id == advice.entry.id).cloned().collect();
            Listed { advice, mistakes: None, parts }
        };
        self.pick(Advice::merged(hints.clone()).into_iter().map(list).collect(), prefix)
    }

    pub(crate) fn pick(&self, mut listed: Vec<Listed>, prefix: String) -> Result<Listed, Error> {
        let ids = ids_with_prefix(&prefix).ok();
        listed.retain(|it| ids.as_ref().is_some_and(|ids| ids.contains(&it.advice.entry.id)));
        let prefix = || sanitize_name(&self.experience.engine.settings.sanitizer, &prefix);
        match (listed.pop(), listed.is_empty()) {
            (Some(one), true) => Ok(one),
            (Some(_), false) => Err(Error::AmbiguousEntry(prefix())),
            (None, _) => Err(Error::NoSuchEntry(prefix())),
        }
    }
}

/// Each entry once. One that is active for some symptom is active.
async fn listed(caller: &Caller, store: &TenantStore) -> Result<Vec<Listed>, Error> {
    let grants = store.grants().await?;
    let shared =
        grants.iter().filter(|it| it.to == caller.project()).map(|it| Scope::project(&it.from));
    let (mut all, mut runs) = (Vec::new(), Vec::new());
    for scope in caller.scopes().into_iter().chain(shared) {
        let playbook = store.playbook(&scope).await?;
        let may_see =
            |it: &Advice| scope.project == caller.project() || it.entry.status == Status::Active;
        all.extend(playbook.best.into_iter().filter(may_see));
        runs.push((scope, playbook.summary.runs));
    }
    let mut merged = Advice::merged(all.clone());
    merged.sort_by_key(|Advice { entry, .. }| {
        (
            entry.status,
            entry.scope.project != caller.project(),
            !entry.pinned,
            entry.kind != Kind::Taught,
        )
    });
    let mut seen = BTreeSet::new();
    merged.retain(|it| seen.insert(it.entry.id));
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    let key = |it: &Advice| (it.entry.id, it.entry.scope.project.clone());
    all.into_iter().for_each(|it| parts.entry(key(&it)).or_default().push(it));
    let mistakes = |part: &Advice| {
        let (_, runs) = runs.iter().find(|it| it.0 == part.entry.scope)?;
        part.mistakes(*runs).filter(|_| part.entry.status == Status::Active)
    };
    let list = |advice: Advice| {
        let parts = parts.remove(&key(&advice)).unwrap_or_default();
        Listed { mistakes: parts.iter().filter_map(mistakes).reduce(Mistakes::plus), parts, advice }
    };
    Ok(merged.into_iter().map(list).collect())
}

/// One user is not told another's name.
fn for_caller(mut entry: Entry, caller: &Caller) -> Entry {
    let is_own = entry.scope.project == caller.project();
    entry.author.take_if(|author| !is_own || caller.user().is_some_and(|user| user != author));
    entry
}
