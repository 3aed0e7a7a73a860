//! The checks that decide whether a run worked. The model's own word is never one.
//!
//! ```
//! use std::time::Duration;
//! use seasoned::verify;
//!
//! let tests = verify::command("cargo test").dir("service").timeout(Duration::from_secs(600));
//! let verifier = verify::all(tests, verify::sign_off("review"));
//! ```
//!
//! A verifier that errors, panics or times out gives no verdict, and the run is quarantined.

mod combine;
mod command;
mod junit;
mod simple;
mod witness;

use std::{
    collections::HashMap,
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, SystemTime},
};

use async_trait::async_trait;
use futures::FutureExt;

pub(crate) use self::witness::Witness;
pub use self::{
    combine::{All, Any, all, any},
    command::{Command, command},
    junit::junit,
    simple::{Answer, from_fn, sign_off, tool},
};
use crate::{BoxError, Check, ToolCall};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(300);

/// Decides whether a run worked.
#[async_trait]
pub trait Verifier: Send + Sync {
    /// The name of the check that is left pending if `verify` gives no verdict.
    fn name(&self) -> String;

    /// The results. The run is verified if there is at least one, and all passed.
    async fn verify(&self, run: &Evidence) -> Result<Vec<Check>, BoxError>;

    /// How long `verify` may take before it is dropped. The default is five minutes.
    fn time_limit(&self) -> Duration {
        DEFAULT_TIME_LIMIT
    }
}

/// What a verifier may look at. It is not sanitized, and none of it is stored as it is.
#[derive(Clone)]
#[non_exhaustive]
pub struct Evidence {
    /// The run's name.
    pub run_id: String,
    /// What the agent was asked to do.
    pub task: String,
    /// The agent's final answer, if it gave one.
    pub answer: Option<String>,
    /// When the run began.
    pub started_at: SystemTime,
    /// When the last edit began, of those that said.
    pub(crate) edited_at: Option<SystemTime>,
    pub(crate) last_calls: HashMap<String, LastCall>,
}

#[derive(Clone)]
pub(crate) struct LastCall {
    pub call: Arc<ToolCall>,
    /// By its exit code or its output, as when `pytest | tail` shows a failed test.
    pub failed: bool,
    /// A file has been edited since.
    pub outdated: bool,
}

impl Evidence {
    /// The last call of `tool`, with its whole result.
    pub fn last_call(&self, tool: &str) -> Option<&ToolCall> {
        self.last_calls.get(tool).map(|last| &*last.call)
    }
}

/// Runs `verifier`, with a timeout or a panic turned into an error that names it.
pub(crate) async fn guarded(
    verifier: &dyn Verifier,
    run: &Evidence,
) -> Result<Vec<Check>, BoxError> {
    let verify = async {
        let limit = verifier.time_limit();
        let late = |_| Err(format!("{} took over {limit:?}", name_of(verifier)).into());
        tokio::time::timeout(limit, verifier.verify(run)).await.unwrap_or_else(late)
    };
    let panicked = |_| Err(format!("{} panicked", name_of(verifier)).into());
    AssertUnwindSafe(verify).catch_unwind().await.unwrap_or_else(panicked)
}

fn name_of(verifier: &dyn Verifier) -> String {
    crate::experience::guarded(|| verifier.name()).unwrap_or_else(|_| "the verifier".into())
}
