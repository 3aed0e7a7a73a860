//! `/v1/lessons`: listing, reading and curating.

use axum::{Json, http::StatusCode};
use schemars::JsonSchema;
use seasoned::{
    Filter,
    lesson::{Lesson, Status},
};
use serde::{Deserialize, Serialize};

use crate::{
    caller::Caller,
    input::{Body, ById},
    paging::{self, Cursor, Limit},
    problem::Problem,
    query::Params,
};

/// A lesson's record, with its confidence worked out.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Lesson")]
pub struct Record {
    #[serde(flatten)]
    lesson: Lesson,
    /// (supports + 1) / (supports + contradictions + 2).
    confidence: f64,
}

impl From<Lesson> for Record {
    fn from(lesson: Lesson) -> Self {
        Self { confidence: lesson.confidence(), lesson }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Listing {
    /// Only lessons with this status.
    status: Option<Status>,
    /// The most lessons on the page. The default is 100.
    limit: Option<Limit>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

/// Some lessons, newest first.
#[derive(Serialize, JsonSchema)]
pub struct LessonPage {
    lessons: Vec<Record>,
    /// Asks for the next page, as `cursor`. Null on the last.
    next_cursor: Option<String>,
}

pub async fn list(
    caller: Caller,
    Params(Listing { status, limit, cursor }): Params<Listing>,
) -> Result<Json<LessonPage>, Problem> {
    let Limit(limit) = limit.unwrap_or(Limit::PAGE);
    let mut filter = status.into_iter().fold(Filter::default(), Filter::status).limit(limit + 1);
    if let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) {
        let wrong =
            |_| Problem::new(StatusCode::BAD_REQUEST, "?cursor is not a page's next_cursor");
        let Cursor((at, id)) = cursor.parse().map_err(wrong)?;
        filter = filter.after_place(at, id);
    }
    let mut lessons = caller.experience.lessons(filter).await?;
    let next_cursor = paging::cut(&mut lessons, limit).map(|last| Cursor::after(last).to_string());
    Ok(Json(LessonPage { lessons: lessons.into_iter().map(Into::into).collect(), next_cursor }))
}

pub async fn get(caller: Caller, ById(id, ()): ById) -> Result<Json<Record>, Problem> {
    Ok(Json(caller.experience.lesson(id).await?.into()))
}

pub async fn delete(caller: Caller, ById(id, ()): ById) -> Result<Json<Record>, Problem> {
    Ok(Json(caller.experience.delete(id, &caller.pass.actor).await?.into()))
}

pub async fn approve(caller: Caller, ById(id, ()): ById) -> Result<Json<Record>, Problem> {
    let approved = caller.experience.approve(id, &caller.pass.actor).await?;
    Ok(Json(caller.experience.lesson(approved.id).await?.into()))
}

/// Why a lesson or an entry is withdrawn.
#[derive(Deserialize, JsonSchema)]
pub struct RevokeRequest {
    /// For the audit log.
    pub reason: Option<String>,
}

pub async fn revoke(
    caller: Caller,
    ById(id, body): ById<Option<Body<RevokeRequest>>>,
) -> Result<Json<Record>, Problem> {
    let reason = body.and_then(|Body(body)| body.reason);
    Ok(Json(caller.experience.revoke(id, &caller.pass.actor, reason.as_deref()).await?.into()))
}
