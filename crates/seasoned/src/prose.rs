//! Has the reflector explain stored lessons, in the background and one at a time.

use std::{
    collections::VecDeque,
    panic::AssertUnwindSafe,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use futures::FutureExt;
use seasoned_core::{
    learn::{
        ledger::{Learned, Outcome, Wanted},
        prose::{self, Reflector},
    },
    model::{identity::Tenant, key::Id, lesson::Status},
};
use seasoned_sanitize::Sanitized;
use tokio::{sync::Mutex as Turn, time::timeout};

use crate::{
    Error, Experience, Filter, Stage,
    experience::{Engine, lock},
    under_way::UnderWay,
};

const MAX_WAITING: usize = 10_000;
/// After this many failures in a row, or one silence, the lessons that wait are given up.
const MAX_FAILURES: usize = 3;

/// The lessons that wait for their prose.
#[derive(Default)]
pub(crate) struct Backlog {
    pub jobs: UnderWay,
    waiting: Mutex<VecDeque<(Tenant, Id)>>,
    turn: Turn<()>,
    failures: AtomicUsize,
}

impl Backlog {
    /// Whether to stop asking for now. The next verified run starts afresh.
    fn gives_up(&self) -> bool {
        self.failures.fetch_update(Relaxed, Relaxed, |it| (it >= MAX_FAILURES).then_some(0)).is_ok()
    }
}

impl Experience {
    /// Has the [reflector](crate::Builder::reflector) write for the caller's validated lessons that
    /// have no prose, and tells for how many it did. It fails once the model has stopped answering.
    pub async fn annotate(&self) -> Result<usize, Error> {
        let (engine, caller) = (&self.engine, self.caller()?);
        let Some(reflector) = engine.settings.reflector.as_deref() else { return Ok(0) };
        let _turn = engine.backlog.turn.lock().await;
        let (mut filter, mut annotated) = (Filter::default().status(Status::Validated), 0);
        loop {
            let page = self.lessons(filter).await?;
            let Some(last) = page.last() else { return Ok(annotated) };
            filter = filter.after(last);
            for lesson in page.iter().filter(|lesson| prose::wanted(lesson).is_some()) {
                match engine.annotate(reflector, caller.tenant(), lesson.id).await {
                    Ok(()) => annotated += 1,
                    Err(error) if engine.backlog.gives_up() => return Err(error),
                    Err(error) => engine.degrade(Stage::Reflect, error),
                }
            }
        }
    }
}

impl Engine {
    /// Starts on the verified ones among `learned`, and returns at once.
    pub fn annotate_later(self: &Arc<Self>, tenant: &Tenant, learned: &[Learned]) {
        let Some(reflector) = self.settings.reflector.clone() else { return };
        let is_news =
            |it: &&Learned| it.status == Status::Validated && it.outcome != Outcome::Duplicate;
        let mut ids: Vec<_> = learned.iter().filter(is_news).map(|it| it.id).collect();
        ids.sort_unstable();
        ids.dedup();
        let added = {
            let mut waiting = lock(&self.backlog.waiting);
            let added = ids.len().min(MAX_WAITING - waiting.len());
            waiting.extend(ids[..added].iter().map(|&id| (tenant.clone(), id)));
            added
        };
        if added < ids.len() {
            let cause = format!("{MAX_WAITING} lessons are waiting for it already");
            self.degrade(Stage::Reflect, self.reflector_error(&*reflector, cause));
        }
        if added > 0 {
            let (engine, job) = (Arc::clone(self), self.backlog.jobs.begin());
            tokio::spawn(async move { (engine.annotate_next(&*reflector, added).await, job) });
        }
    }

    async fn annotate_next(&self, reflector: &dyn Reflector, count: usize) {
        let backlog = &self.backlog;
        let _turn = backlog.turn.lock().await;
        for _ in 0..count {
            let Some((tenant, id)) = lock(&backlog.waiting).pop_front() else { return };
            if let Err(error) = self.annotate(reflector, &tenant, id).await {
                self.degrade(Stage::Reflect, error);
            }
            if backlog.gives_up() {
                let dropped = std::mem::take(&mut *lock(&backlog.waiting)).len();
                if dropped > 0 {
                    let cause = format!("not asked about {dropped} more, since it is failing");
                    self.degrade(Stage::Reflect, self.reflector_error(reflector, cause));
                }
            }
        }
    }

    async fn annotate(
        &self,
        reflector: &dyn Reflector,
        tenant: &Tenant,
        id: Id,
    ) -> Result<(), Error> {
        let store = self.store().await?.tenant(tenant).await?;
        let Some(lesson) = store.lessons_by_id(id..=id, 1).await?.pop() else { return Ok(()) };
        let Some(account) = prose::wanted(&lesson) else { return Ok(()) };
        let answer = self.ask_reflector(reflector, &account).await?;
        let written = prose::accept(&lesson, reflector.name(), &answer, &self.settings.sanitizer)
            .map_err(|refusal| {
            let cause = format!("its prose on {} was refused: {refusal}", id.short());
            self.reflector_error(reflector, cause)
        })?;
        let keep = store.transact(Wanted::lesson(id), self.now(), |ledger| {
            ledger.annotate(id, &account, written);
        });
        Ok(keep.await?)
    }

    async fn ask_reflector(
        &self,
        reflector: &dyn Reflector,
        account: &Sanitized,
    ) -> Result<String, Error> {
        let deadline = self.settings.reflector_deadline;
        let answer = AssertUnwindSafe(reflector.reflect(account)).catch_unwind();
        let (cause, failures) = match timeout(deadline, answer).await {
            Ok(Ok(Ok(answer))) => {
                self.backlog.failures.store(0, Relaxed);
                return Ok(answer);
            }
            Ok(Ok(Err(cause))) => (cause.to_string(), 1),
            Ok(Err(_)) => ("it panicked".to_owned(), 1),
            Err(_) => (format!("no answer within {deadline:?}"), MAX_FAILURES),
        };
        self.backlog.failures.fetch_add(failures, Relaxed);
        Err(self.reflector_error(reflector, cause))
    }

    fn reflector_error(&self, reflector: &dyn Reflector, cause: String) -> Error {
        let text = self.settings.sanitizer.text(&format!("{}: {cause}", reflector.name()));
        Error::Reflector(text.truncated(500))
    }
}
