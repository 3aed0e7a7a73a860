//! What callers tell the server about runs: the run itself, a check's result, and feedback.

use axum::Json;
use schemars::JsonSchema;
use seasoned::{
    Batch, Error, Learned, RunDocument, access::Right, contract::parse_run, lesson::Feedback,
};
use serde::{Deserialize, Serialize};

use super::lessons::Record;
use crate::{
    caller::Caller,
    input::{Body, Input, Received},
    openapi::Operation,
    problem::Problem,
};

/// A run document, not yet parsed.
pub struct Run(Received);

impl Input for Run {
    fn read(request: Received) -> Result<Self, Problem> {
        Ok(Self(request))
    }

    fn describe(operation: &mut Operation) {
        operation.body::<RunDocument>(true);
    }
}

pub async fn learn(caller: Caller, Run(request): Run) -> Result<Json<Learned>, Problem> {
    // Megabytes of output take a while to sanitize, and other callers' recalls must not wait.
    let span = tracing::Span::current();
    let reflect = tokio::task::spawn_blocking(move || span.in_scope(|| batch(&caller, &request)));
    let batch = reflect.await.map_err(|_| Error::Panicked)??;
    Ok(Json(batch.store().await?[0]))
}

fn batch(caller: &Caller, request: &Received) -> Result<Batch, Problem> {
    let mut run = parse_run(request.json()?)?;
    if let Some(at) = run.checks.iter().position(|check| check.passed.is_some()) {
        let pointer = format!("/checks/{at}/passed");
        caller.require(Right::Verify).map_err(|refusal| refusal.at(&pointer))?;
    }
    for signed in run.delivery.iter_mut().filter(|token| !token.is_empty()) {
        let forged = || Problem::invalid("/delivery", "is not a token that this project was given");
        *signed = caller.app.signer.open(&caller.identity, signed).ok_or_else(forged)?.into();
    }
    let mut batch = caller.experience.batch()?.trust(caller.pass.permit.allows(Right::Verify));
    batch.add(&run)?;
    Ok(batch)
}

/// The result of a stored run's check.
#[derive(Deserialize, JsonSchema)]
pub struct SignOffRequest {
    /// The `run_id` in the run's document.
    run_id: String,
    /// The check's name.
    #[schemars(pattern(r"\S"))]
    check: String,
    /// Whether it passed.
    passed: bool,
}

pub async fn sign_off(
    Caller { experience, pass, .. }: Caller,
    Body(SignOffRequest { run_id, check, passed }): Body<SignOffRequest>,
) -> Result<Json<Learned>, Problem> {
    Ok(Json(experience.sign_off(&run_id, &check, passed, &pass.actor).await?))
}

/// That a stored run followed a lesson, where its calls do not show it.
#[derive(Deserialize, JsonSchema)]
pub struct FeedbackRequest {
    /// The `run_id` in the run's document, whose `delivery` must cover the lesson.
    run_id: String,
    /// The lesson's id.
    lesson: String,
    /// Whether following it worked. If so, it gains confidence once the run is verified.
    worked: bool,
}

/// What came of feedback.
#[derive(Serialize, JsonSchema)]
pub struct FeedbackReply {
    feedback: Feedback,
    lesson: Record,
}

pub async fn feedback(
    Caller { experience, pass, .. }: Caller,
    Body(FeedbackRequest { run_id, lesson, worked }): Body<FeedbackRequest>,
) -> Result<Json<FeedbackReply>, Problem> {
    let feedback = experience.feedback(&run_id, &lesson, worked, &pass.actor).await?;
    Ok(Json(FeedbackReply { feedback, lesson: experience.lesson(lesson).await?.into() }))
}
