//! What people do with lessons: list, inspect, sign off, approve, revoke, delete and share.

use jiff::Timestamp;
use seasoned_core::{
    capture::text::sanitize_name,
    learn::ledger::{Learned, Ledger, Refusal, Wanted},
    model::{
        event::{Actor, Event},
        identity::{Scope, check_name},
        key::{Id, ids_with_prefix},
        lesson::{Lesson, Status},
        record::run_key,
    },
};
use seasoned_store::{Cursor, Delivery, Grant, Kind, Selection, TenantStore};
use tracing::Instrument;

use crate::{Error, Experience, telemetry};

/// Lessons in other scopes that may share a short prefix with the one meant.
const PREFIX_MATCHES: usize = 100;

/// Which lessons to list. The default is the first 100 in the caller's scopes, of every status.
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Filter {
    status: Option<Status>,
    whole_tenant: bool,
    after: Option<Cursor>,
    limit: usize,
}

impl Default for Filter {
    fn default() -> Self {
        Self { status: None, whole_tenant: false, after: None, limit: 100 }
    }
}

impl Filter {
    /// Only lessons with this status.
    pub fn status(self, status: Status) -> Self {
        Self { status: Some(status), ..self }
    }

    /// Lessons of every project and scope in the tenant, as an operator needs.
    pub fn whole_tenant(self, whole_tenant: bool) -> Self {
        Self { whole_tenant, ..self }
    }

    /// The page that follows `last`.
    pub fn after(self, last: &Lesson) -> Self {
        self.after_place(last.created_at, last.id)
    }

    /// The page that follows the lesson `id`, even if that has since been deleted.
    #[doc(hidden)]
    pub fn after_place(self, created_at: Timestamp, id: Id) -> Self {
        Self { after: Some(Cursor::new(created_at, id)), ..self }
    }

    /// The size of the page.
    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }
}

/// What has happened to a lesson, oldest first.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct History {
    /// Every change, with its actor.
    pub events: Vec<Event>,
    /// Every run that was shown it.
    pub deliveries: Vec<Delivery>,
}

impl History {
    pub(crate) async fn of(
        reader: &Experience,
        store: &TenantStore,
        id: Id,
        latest: usize,
    ) -> Result<Self, Error> {
        let mut events = store.events(id, latest).await?;
        events.iter_mut().for_each(|event| reader.confine_event(event));
        Ok(Self { events, deliveries: store.deliveries(id, latest).await? })
    }
}

/// Wherever an `id` is taken, its first digits will do. `actor` names the person or job for the
/// audit log.
impl Experience {
    /// A page of lessons, newest first. A page shorter than the limit is the last.
    pub async fn lessons(&self, filter: Filter) -> Result<Vec<Lesson>, Error> {
        let (caller, store) = self.tenant().await?;
        let Filter { status, whole_tenant, after, limit } = filter;
        let scopes = caller.scopes();
        let scopes = (!whole_tenant).then_some(&scopes[..]);
        let mut lessons = store.lessons(Selection { scopes, status, after, limit }).await?;
        self.confine(lessons.iter_mut().collect()).await.map(|()| lessons)
    }

    /// A lesson in the caller's scopes, or a validated one that a grant shares with its project.
    pub async fn lesson(&self, id: impl ToString) -> Result<Lesson, Error> {
        let prefix = id.to_string();
        let (caller, store) = self.tenant().await?;
        let mut grants = store.grants().await?;
        grants.retain(|grant| grant.to == caller.project());
        let scopes = caller.scopes();
        let is_shared = |lesson: &Lesson| {
            lesson.status == Status::Validated
                && grants.iter().any(|grant| lesson.scope == Scope::project(&grant.from))
        };
        self.pick(&store, &prefix, |it| scopes.contains(&it.scope) || is_shared(it)).await
    }

    /// A lesson's events and deliveries.
    pub async fn history(&self, id: impl ToString) -> Result<History, Error> {
        let (Lesson { id, .. }, store) = self.find(id.to_string()).await?;
        History::of(self, &store, id, usize::MAX).await
    }

    /// Gives the result of a stored run's `check`, from any process. Once all of its checks have
    /// passed, its lesson is validated. A caller with a user cannot reach another user's run.
    pub async fn sign_off(
        &self,
        run_id: &str,
        check: &str,
        passed: bool,
        actor: &str,
    ) -> Result<Learned, Error> {
        let (caller, store) = self.tenant().await?;
        let key = run_key(caller.project(), run_id);
        let check = sanitize_name(&self.engine.settings.sanitizer, check);
        let actor = self.actor(actor, None)?;
        let wanted = Wanted { runs: [key].into(), ..Wanted::default() };
        let sign = |ledger: &mut Ledger| ledger.sign_off(key, caller.user(), check, passed, &actor);
        self.embedded(self.change(&store, wanted, sign).await?, &store).await
    }

    /// Makes a draft injectable. It merges into an equal lesson, if there is one.
    pub async fn approve(&self, id: impl ToString, actor: &str) -> Result<Learned, Error> {
        let (Lesson { id, .. }, store) = self.find(id.to_string()).await?;
        let actor = self.actor(actor, None)?;
        let approve = |ledger: &mut Ledger| ledger.approve(id, &actor);
        self.embedded(self.change(&store, Wanted::with_runs([id]), approve).await?, &store).await
    }

    /// Withdraws a lesson for good: no later run brings it back, even once it is deleted.
    pub async fn revoke(
        &self,
        id: impl ToString,
        actor: &str,
        reason: Option<&str>,
    ) -> Result<Lesson, Error> {
        let (Lesson { id, .. }, store) = self.find(id.to_string()).await?;
        let actor = self.actor(actor, reason)?;
        let revoke = |ledger: &mut Ledger| ledger.revoke(id, &actor);
        self.confined_lesson(self.change(&store, Wanted::with_runs([id]), revoke).await?).await
    }

    /// Deletes a lesson, with its runs, postings, deliveries and the text of its events. Returns
    /// it as it was. Unless it was revoked first, it can be learned again. A damaged lesson can be
    /// deleted too, and comes back with no more than its id, scope and status.
    pub async fn delete(&self, id: impl ToString, actor: &str) -> Result<Lesson, Error> {
        let (prefix, actor) = (id.to_string(), self.actor(actor, None)?);
        let (caller, store) = self.tenant().await?;
        let scopes = caller.scopes();
        let mut damaged = match ids_with_prefix(&prefix) {
            Ok(ids) => store.damaged_lessons(ids, &scopes).await?,
            Err(_) => Vec::new(),
        };
        let whole = self.pick(&store, &prefix, |lesson| scopes.contains(&lesson.scope)).await;
        let lesson = match (whole, damaged.pop()) {
            (Err(Error::NoSuchLesson(_)), Some(lesson)) if damaged.is_empty() => lesson,
            (_, Some(_)) => return Err(Error::AmbiguousId(self.sanitize(&prefix))),
            // An earlier try may have deleted it, and stopped before its bytes were gone.
            (Err(missing @ Error::NoSuchLesson(_)), None) => {
                self.engine.store().await?.scrub().await?;
                return Err(missing);
            }
            (whole, None) => whole?,
        };
        let delete = store.delete(lesson.id, &actor, self.engine.now());
        delete.instrument(telemetry::write_span("delete_memory", 1)).await?;
        Ok(lesson)
    }

    /// The lesson with this `id` that the tenant had and no longer has, if the audit log knows one.
    #[doc(hidden)]
    pub async fn deleted(&self, id: &str) -> Result<Option<Id>, Error> {
        let Ok(ids) = ids_with_prefix(id) else { return Ok(None) };
        Ok(self.tenant().await?.1.deleted_lesson(ids).await?)
    }

    /// Lets the project `to` recall this project's project-wide lessons. Tells whether that is new.
    pub async fn grant(&self, to: &str, actor: &str) -> Result<bool, Error> {
        self.set_grant(to, true, actor).await
    }

    /// Takes a grant back, from the next recall on. Tells whether there was one.
    pub async fn revoke_grant(&self, to: &str, actor: &str) -> Result<bool, Error> {
        self.set_grant(to, false, actor).await
    }

    /// The grants from and to this project.
    pub async fn grants(&self) -> Result<Vec<Grant>, Error> {
        let (caller, store) = self.tenant().await?;
        let mut grants = store.grants().await?;
        grants
            .retain(|grant| [&grant.from, &grant.to].iter().any(|name| *name == caller.project()));
        Ok(grants)
    }

    pub(crate) async fn change<T>(
        &self,
        store: &TenantStore,
        wanted: Wanted,
        decide: impl FnOnce(&mut Ledger) -> Result<T, Refusal>,
    ) -> Result<T, Error> {
        let write = store.transact(wanted, self.engine.now(), decide);
        Ok(write.instrument(telemetry::write_span("update_memory", 1)).await??)
    }

    async fn embedded(&self, learned: Learned, store: &TenantStore) -> Result<Learned, Error> {
        self.engine.annotate_later(store.name(), &[learned]);
        self.engine.embed_stored(store.name(), Kind::Lesson, &[learned.id]).await;
        Ok(learned)
    }

    async fn set_grant(&self, to: &str, granted: bool, actor: &str) -> Result<bool, Error> {
        check_name("project", to)?;
        let (caller, store) = self.tenant().await?;
        let from = caller.project();
        let actor = self.actor(actor, Some(&format!("{from} → {to}")))?;
        Ok(store.set_grant((from, to), granted, actor, self.engine.now()).await?)
    }

    pub(crate) fn actor(&self, name: &str, note: Option<&str>) -> Result<Actor, Error> {
        check_name("actor", name)?;
        Ok(Actor::person(
            name,
            note.map(|note| sanitize_name(&self.engine.settings.sanitizer, note)),
        ))
    }

    /// A lesson that the caller may change.
    async fn find(&self, prefix: String) -> Result<(Lesson, TenantStore), Error> {
        let (caller, store) = self.tenant().await?;
        let scopes = caller.scopes();
        Ok((self.pick(&store, &prefix, |lesson| scopes.contains(&lesson.scope)).await?, store))
    }

    async fn pick(
        &self,
        store: &TenantStore,
        prefix: &str,
        may_see: impl Fn(&Lesson) -> bool,
    ) -> Result<Lesson, Error> {
        let mut found = match ids_with_prefix(prefix) {
            Ok(ids) => store.lessons_by_id(ids, PREFIX_MATCHES).await?,
            Err(_) => Vec::new(),
        };
        found.retain(may_see);
        let prefix = || sanitize_name(&self.engine.settings.sanitizer, prefix);
        match (found.pop(), found.is_empty()) {
            (Some(lesson), true) => self.confined_lesson(lesson).await,
            (Some(_), false) => Err(Error::AmbiguousId(prefix())),
            (None, _) => Err(Error::NoSuchLesson(prefix())),
        }
    }
}
