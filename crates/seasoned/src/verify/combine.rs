//! Verifiers made of others. They run in order, so a report can follow the command that writes it.

use std::time::Duration;

use async_trait::async_trait;
use seasoned_core::model::verdict::{Verdict, judge};

use super::{Evidence, Verifier, guarded};
use crate::{BoxError, Check};

/// Passes if both do. It stops at the first that fails.
pub fn all(first: impl Verifier + 'static, second: impl Verifier + 'static) -> All {
    All(Parts(vec![Box::new(first), Box::new(second)]))
}

/// Passes if either does, and then reports that one's checks alone.
///
/// If none passes, it waits for the first that is pending; if none is pending and one errored,
/// there is no verdict.
pub fn any(first: impl Verifier + 'static, second: impl Verifier + 'static) -> Any {
    Any(Parts(vec![Box::new(first), Box::new(second)]))
}

/// See [`all`].
#[must_use]
pub struct All(Parts);

/// See [`any`].
#[must_use]
pub struct Any(Parts);

impl All {
    /// Adds another that must pass.
    pub fn and(mut self, next: impl Verifier + 'static) -> Self {
        self.0.0.push(Box::new(next));
        self
    }
}

impl Any {
    /// Adds another that may pass.
    pub fn or(mut self, next: impl Verifier + 'static) -> Self {
        self.0.0.push(Box::new(next));
        self
    }
}

struct Parts(Vec<Box<dyn Verifier>>);

impl Parts {
    fn name(&self, joined_by: &str) -> String {
        self.0.iter().map(|part| part.name()).collect::<Vec<_>>().join(joined_by)
    }

    fn time_limit(&self) -> Duration {
        self.0.iter().map(|part| part.time_limit()).fold(Duration::ZERO, Duration::saturating_add)
    }
}

fn verdict(checks: &[Check]) -> Verdict {
    judge(checks.iter().map(|check| check.passed))
}

#[async_trait]
impl Verifier for All {
    fn name(&self) -> String {
        self.0.name(" and ")
    }

    async fn verify(&self, run: &Evidence) -> Result<Vec<Check>, BoxError> {
        let mut checks = Vec::new();
        for part in &self.0.0 {
            match guarded(&**part, run).await? {
                // One that checked nothing has not passed.
                none if none.is_empty() => checks.push(Check::pending(part.name())),
                some => checks.extend(some),
            }
            if verdict(&checks) == Verdict::Failed {
                break;
            }
        }
        Ok(checks)
    }

    fn time_limit(&self) -> Duration {
        self.0.time_limit()
    }
}

#[async_trait]
impl Verifier for Any {
    fn name(&self) -> String {
        self.0.name(" or ")
    }

    async fn verify(&self, run: &Evidence) -> Result<Vec<Check>, BoxError> {
        let (mut failed, mut pending, mut error) = (Vec::new(), None, None);
        for part in &self.0.0 {
            match guarded(&**part, run).await {
                Ok(checks) => match verdict(&checks) {
                    Verdict::Verified(_) => return Ok(checks),
                    Verdict::Failed => failed.extend(checks),
                    Verdict::Unverified => pending = pending.or(Some(checks)),
                },
                Err(cause) => error = error.or(Some(cause)),
            }
        }
        pending.map(Ok).or(error.map(Err)).unwrap_or(Ok(failed))
    }

    fn time_limit(&self) -> Duration {
        self.0.time_limit()
    }
}
