//! Verifiers that need nothing but the run: a closure, a tool's last result, a later sign-off.

use async_trait::async_trait;

use super::{Evidence, Verifier};
use crate::{BoxError, Check};

/// What a closure may return: `bool`, or a `Result` of one.
pub trait Answer {
    /// Whether the check passed, or why that is not known.
    fn passed(self) -> Result<bool, BoxError>;
}

impl Answer for bool {
    fn passed(self) -> Result<bool, BoxError> {
        Ok(self)
    }
}

impl<E: Into<BoxError>> Answer for Result<bool, E> {
    fn passed(self) -> Result<bool, BoxError> {
        self.map_err(Into::into)
    }
}

/// A check called `name`, made by an async closure.
///
/// ```
/// let verifier = seasoned::verify::from_fn("total", |run| async move {
///     run.answer.is_some_and(|answer| answer.contains("42"))
/// });
/// ```
pub fn from_fn<F, Fut>(name: impl Into<String>, check: F) -> impl Verifier + 'static
where
    F: Fn(Evidence) -> Fut + Send + Sync + 'static,
    Fut: Future<Output: Answer> + Send,
{
    FromFn { name: name.into(), check }
}

/// Passes if the last call of the tool `name` succeeded.
///
/// There is no verdict if it was never called, if its result has not come yet, or if a file was
/// edited afterwards.
///
/// # Pitfall
///
/// The model chooses a tool's arguments. Name one that runs a fixed check, not a general shell.
pub fn tool(name: impl Into<String>) -> impl Verifier + 'static {
    let name = name.into();
    from_fn(name.clone(), move |run| std::future::ready(run.passed(&name)))
}

/// Leaves the check `name` pending, for [`Experience::sign_off`](crate::Experience::sign_off) or
/// `seasoned sign-off` to settle later. Until then the lesson is quarantined.
pub fn sign_off(name: impl Into<String>) -> impl Verifier + 'static {
    SignOff(name.into())
}

struct FromFn<F> {
    name: String,
    check: F,
}

#[async_trait]
impl<F, Fut> Verifier for FromFn<F>
where
    F: Fn(Evidence) -> Fut + Send + Sync,
    Fut: Future<Output: Answer> + Send,
{
    fn name(&self) -> String {
        self.name.clone()
    }

    async fn verify(&self, run: &Evidence) -> Result<Vec<Check>, BoxError> {
        Ok(vec![Check::new(&self.name, (self.check)(run.clone()).await.passed()?)])
    }
}

struct SignOff(String);

#[async_trait]
impl Verifier for SignOff {
    fn name(&self) -> String {
        self.0.clone()
    }

    async fn verify(&self, _: &Evidence) -> Result<Vec<Check>, BoxError> {
        Ok(vec![Check::pending(&self.0)])
    }
}
