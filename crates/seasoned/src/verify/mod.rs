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
mod evidence;
mod junit;
mod simple;
mod verification;

use std::{panic::AssertUnwindSafe, time::Duration};

use async_trait::async_trait;
use futures::FutureExt;

pub(crate) use self::verification::Verification;
pub use self::{
    combine::{All, Any, all, any},
    command::{Command, command},
    evidence::Evidence,
    junit::junit,
    simple::{Answer, from_fn, sign_off, tool},
};
use crate::{BoxError, Check};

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

#[async_trait]
impl<V: Verifier + ?Sized> Verifier for Box<V> {
    fn name(&self) -> String {
        V::name(self)
    }

    async fn verify(&self, run: &Evidence) -> Result<Vec<Check>, BoxError> {
        V::verify(self, run).await
    }

    fn time_limit(&self) -> Duration {
        V::time_limit(self)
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
