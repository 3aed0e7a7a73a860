//! Background work that a flush must wait for.

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use tokio::sync::watch;

/// The jobs under way, each with a number that is higher for later ones.
#[derive(Default)]
pub(crate) struct UnderWay {
    jobs: watch::Sender<BTreeSet<u64>>,
    issued: AtomicU64,
}

/// A job is under way until this is dropped.
pub(crate) struct Job {
    jobs: watch::Sender<BTreeSet<u64>>,
    number: u64,
}

impl UnderWay {
    pub fn begin(&self) -> Job {
        let number = self.issued.fetch_add(1, Relaxed);
        self.jobs.send_modify(|jobs| _ = jobs.insert(number));
        Job { jobs: self.jobs.clone(), number }
    }

    /// Waits for the jobs begun so far. Later ones are not waited for: a busy server always has one.
    pub async fn ended(&self) {
        let next = self.issued.load(Relaxed);
        let _ = self.jobs.subscribe().wait_for(|jobs| jobs.range(..next).next().is_none()).await;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.jobs.send_modify(|jobs| _ = jobs.remove(&self.number));
    }
}
