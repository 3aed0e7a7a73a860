//! The port that each database implements. A session takes many statements at once, so that Postgres
//! can send them together.

use std::sync::Arc;

use async_trait::async_trait;
use seasoned_core::{
    model::{embed::Vector, identity::Tenant, key::Id},
    recall::search::{IndexPartition, Posting, Probe},
};

use crate::{
    Result,
    sql::{Row, Statement},
};

#[async_trait]
pub(crate) trait Backend: Send + Sync {
    /// A connection that acts for `tenant` alone.
    async fn session(&self, tenant: &Tenant, access: Access) -> Result<Box<dyn Session>>;

    /// Every tenant's name. This is the one read that crosses tenants.
    async fn tenants(&self) -> Result<Vec<String>>;

    /// Leaves no trace of deleted rows in the store's own files, where that is ours to do.
    async fn scrub(&self) -> Result<()> {
        Ok(())
    }

    /// Whether a transaction keeps out the writers of every tenant.
    fn has_one_writer(&self) -> bool {
        false
    }

    /// Lets other writers have their turn between two transactions of a long job.
    async fn give_way(&self) {}

    /// Deletes a user's API keys, and blanks their name and words in the `events` at these places.
    fn forget_user(&self, user_key: i64, events: &[i64]) -> Vec<Statement>;

    /// The backend that upkeep writes to: `itself`, as a rule. A read-only store has none, unless it
    /// is being read from a temporary copy.
    fn for_upkeep(&self, itself: &Arc<dyn Backend>) -> Option<Arc<dyn Backend>> {
        Some(Arc::clone(itself))
    }

    /// Whether [`Session::nearest`] works.
    fn has_vector_search(&self) -> bool;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

/// Dropping a session abandons its transaction.
#[async_trait]
pub(crate) trait Session: Send {
    /// Runs `statements` and reads the postings that `probes` ask for.
    async fn read(&mut self, statements: Vec<Statement>, probes: Vec<Probe>) -> Result<Found>;

    /// The vectors nearest to a query, in no order.
    async fn nearest(&mut self, nearby: Nearby) -> Result<Vec<Neighbour>>;

    /// Opens a transaction, waits for `lock`, and runs `reads`.
    async fn begin(&mut self, lock: Lock, reads: Vec<Statement>) -> Result<Vec<Vec<Row>>>;

    /// Runs `writes` and commits.
    async fn commit(&mut self, writes: Vec<Statement>) -> Result<()>;
}

/// Each statement's rows, and each probe's postings.
pub(crate) struct Found {
    pub rows: Vec<Vec<Row>>,
    pub postings: Vec<Vec<Posting>>,
}

/// Asks for the `limit` vectors from `model` on `shelves` that are nearest to `query`.
pub(crate) struct Nearby {
    pub model: String,
    pub query: Vector,
    pub shelves: Vec<IndexPartition>,
    pub limit: usize,
}

pub(crate) struct Neighbour {
    pub entry: Id,
    /// Which of the entry's passages.
    pub part: usize,
    pub similarity: f64,
}

/// Which other writers a transaction keeps out. SQLite keeps them all out anyway.
#[cfg_attr(not(feature = "postgres"), allow(dead_code))]
pub(crate) enum Lock {
    /// Those that name one of these keys.
    Keys(Vec<i64>),
    /// All of the tenant's.
    Tenant,
}

/// The rows of exactly `N` statements.
pub(crate) fn each<const N: usize>(rows: Vec<Vec<Row>>) -> [Vec<Row>; N] {
    let mut rows = rows.into_iter();
    std::array::from_fn(|_| rows.next().unwrap_or_default())
}
