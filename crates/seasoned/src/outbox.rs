//! Gets live runs into the store, even when their caller has gone or the store is down for a while.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::Duration,
};

use seasoned_core::{identity::Caller, ledger::Learned, record::Submission};
use tokio::{runtime::Handle, sync::watch, task::JoinHandle, time::timeout};
use tracing::Instrument;

use crate::{
    Error, Stage,
    experience::{Engine, lock},
};

const MAX_WAITING: usize = 1000;
/// A write that takes longer is abandoned, and its run waits. Storing a run twice changes nothing.
const MAX_WRITE: Duration = Duration::from_secs(30);

pub(crate) type Letter = (Caller, Submission);

#[derive(Default)]
pub(crate) struct Outbox {
    waiting: Mutex<VecDeque<Letter>>,
    /// Each write under way holds a receiver.
    writes: watch::Sender<()>,
}

impl Engine {
    /// Starts storing a run. Without a runtime it waits for [`Self::flush`].
    pub fn post(self: &Arc<Self>, letter: Letter) -> Option<JoinHandle<Option<Learned>>> {
        let Ok(runtime) = Handle::try_current() else {
            self.keep(letter);
            return None;
        };
        let (engine, under_way) = (Arc::clone(self), self.outbox.writes.subscribe());
        let write = async move {
            let learned = engine.deliver(letter).await;
            let learned = learned.map_err(|error| engine.degrade(Stage::Store, error)).ok()?;
            if !lock(&engine.outbox.waiting).is_empty() {
                // The store is back. The caller should not wait for the others.
                tokio::spawn(async move { (engine.retry().await, under_way) });
            }
            Some(learned)
        };
        Some(runtime.spawn(write.in_current_span()))
    }

    pub async fn flush(self: &Arc<Self>) -> Result<(), Error> {
        self.outbox.writes.closed().await;
        let _under_way = self.outbox.writes.subscribe();
        self.retry().await
    }

    /// Tries each waiting run once. One tenant's trouble, such as a lost key, holds up no other.
    async fn retry(self: &Arc<Self>) -> Result<(), Error> {
        let mut failed: Vec<(Caller, Error)> = Vec::new();
        let waiting = lock(&self.outbox.waiting).len();
        for _ in 0..waiting {
            let Some(letter) = lock(&self.outbox.waiting).pop_front() else { break };
            let caller = letter.0.clone();
            if failed.iter().any(|(known, _)| known.tenant() == caller.tenant()) {
                self.keep(letter);
            } else if let Err(error) = self.deliver(letter).await {
                failed.push((caller, error));
            }
        }
        failed.into_iter().next().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// Stores a run, or puts it back to wait: also when this future is dropped.
    async fn deliver(self: &Arc<Self>, letter: Letter) -> Result<Learned, Error> {
        let mut unsent = Unsent { engine: self, letter: Some(letter) };
        let (caller, submission) = unsent.letter.as_ref().expect("it was just set");
        let write = timeout(MAX_WRITE, self.learn(caller, std::slice::from_ref(submission)));
        let learned = write.await.map_err(|_| Error::Deadline(MAX_WRITE))??;
        unsent.letter = None;
        Ok(learned[0])
    }

    fn keep(&self, letter: Letter) {
        let mut waiting = lock(&self.outbox.waiting);
        waiting.push_back(letter);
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

struct Unsent<'a> {
    engine: &'a Engine,
    letter: Option<Letter>,
}

impl Drop for Unsent<'_> {
    fn drop(&mut self) {
        if let Some(letter) = self.letter.take() {
            self.engine.keep(letter);
        }
    }
}
