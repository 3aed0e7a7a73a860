//! Gets live runs into the store, even when their caller has gone or the store is down for a while.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use seasoned_core::{
    learn::{ledger::Learned, submission::Submission},
    model::identity::Caller,
};
use tokio::{runtime::Handle, sync::Mutex as Turn, task::JoinHandle, time::timeout};
use tracing::Instrument;

use crate::{
    Error, Stage, StoreError,
    experience::{Engine, lock},
    under_way::{Job, UnderWay},
};

const MAX_WAITING: usize = 1000;
/// A write that takes longer is abandoned, and its run waits. Storing a run twice changes nothing.
const MAX_WRITE: Duration = Duration::from_secs(30);

pub(crate) type PendingRun = (Caller, Submission);

#[derive(Default)]
pub(crate) struct Outbox {
    waiting: Mutex<VecDeque<PendingRun>>,
    writes: UnderWay,
    /// Held while waiting runs are tried, so that a flush never misses one that is on its way.
    retrying: Turn<()>,
}

impl Engine {
    /// Starts storing a run. Without a runtime it waits for [`Self::flush`].
    pub fn post(self: &Arc<Self>, pending: PendingRun) -> Option<JoinHandle<Option<Learned>>> {
        let unsent = Unsent::new(self, pending);
        let (runtime, engine) = (Handle::try_current().ok()?, Arc::clone(self));
        let write = async move {
            let learned = unsent.deliver().await;
            let learned = learned.map_err(|error| engine.degrade(Stage::Store, error)).ok()?;
            if !lock(&engine.outbox.waiting).is_empty() {
                // The store is back. The caller should not wait for the others.
                tokio::spawn(async move {
                    let _turn = engine.outbox.retrying.try_lock().ok()?;
                    engine.retry().await.ok()
                });
            }
            Some(learned)
        };
        Some(runtime.spawn(write.in_current_span()))
    }

    pub async fn flush(self: &Arc<Self>) -> Result<(), Error> {
        self.outbox.writes.ended().await;
        let _turn = self.outbox.retrying.lock().await;
        self.retry().await
    }

    /// Tries each waiting run once. One tenant's trouble, such as a lost key, holds up no other,
    /// and a run that fails goes to the back, so that it holds up none for ever.
    async fn retry(self: &Arc<Self>) -> Result<(), Error> {
        let (mut troubled, mut first_error) = (Vec::new(), None);
        let count = lock(&self.outbox.waiting).len();
        for _ in 0..count {
            let next = {
                let mut waiting = lock(&self.outbox.waiting);
                let at = waiting.iter().position(|(caller, _)| !troubled.contains(caller.tenant()));
                at.and_then(|at| waiting.remove(at))
            };
            let Some(pending) = next else { break };
            let tenant = pending.0.tenant().clone();
            if let Err(error) = Unsent::new(self, pending).deliver().await {
                // A statement that the database refused for good says nothing of the next run.
                if !matches!(&error, Error::Store(it @ StoreError::Database(_)) if !it.is_transient())
                {
                    troubled.push(tenant);
                }
                first_error.get_or_insert(error);
            }
        }
        first_error.map_or(Ok(()), Err)
    }

    fn keep(&self, pending: PendingRun) {
        let mut waiting = lock(&self.outbox.waiting);
        waiting.push_back(pending);
        if waiting.len() > MAX_WAITING {
            waiting.pop_front();
            drop(waiting);
            self.degrade(
                Stage::Store,
                Error::Overflow("1,000 newer ones are waiting for the store"),
            );
        }
    }
}

/// A run on its way. Dropped before it is stored, as when a runtime ends, it goes back to wait.
struct Unsent {
    engine: Arc<Engine>,
    pending: Option<PendingRun>,
    _job: Job,
}

impl Unsent {
    fn new(engine: &Arc<Engine>, pending: PendingRun) -> Self {
        Self {
            engine: Arc::clone(engine),
            pending: Some(pending),
            _job: engine.outbox.writes.begin(),
        }
    }

    async fn deliver(mut self) -> Result<Learned, Error> {
        let (caller, submission) = self.pending.as_ref().expect("only a stored run is taken out");
        let write = timeout(MAX_WRITE, self.engine.learn(caller, std::slice::from_ref(submission)));
        let learned = write.await.map_err(|_| Error::Deadline(MAX_WRITE))??;
        self.pending = None;
        Ok(learned[0])
    }
}

impl Drop for Unsent {
    fn drop(&mut self) {
        if let Some(pending) = self.pending.take() {
            self.engine.keep(pending);
        }
    }
}
