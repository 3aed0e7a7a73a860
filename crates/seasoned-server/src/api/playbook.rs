//! `/v1/playbook`: reading it, teaching it and ruling on its entries.

use axum::Json;
use schemars::JsonSchema;
use seasoned::playbook::{Details, Entry, Status};
use serde::{Deserialize, Serialize};

use super::lessons::RevokeRequest;
use crate::{
    caller::Caller,
    input::{Body, ById},
    problem::Problem,
    query::Params,
};

type Reply = Result<Json<Entry>, Problem>;

#[derive(Deserialize, JsonSchema)]
pub struct Listing {
    /// Only entries with this status.
    status: Option<Status>,
}

/// The playbook: the active entries first, and the most useful first.
#[derive(Serialize, JsonSchema)]
pub struct Entries {
    entries: Vec<Entry>,
}

/// What an entry should say.
#[derive(Deserialize, JsonSchema)]
pub struct TextRequest {
    /// At most 400 characters, once it is sanitized and on one line.
    #[schemars(pattern(r"\S"))]
    text: String,
}

pub async fn list(
    caller: Caller,
    Params(Listing { status }): Params<Listing>,
) -> Result<Json<Entries>, Problem> {
    let mut entries = caller.experience.playbook().list().await?;
    entries.retain(|entry| status.is_none_or(|status| entry.status == status));
    Ok(Json(Entries { entries }))
}

pub async fn show(caller: Caller, ById(id, ()): ById) -> Result<Json<Details>, Problem> {
    Ok(Json(caller.experience.playbook().show(id).await?))
}

pub async fn add(caller: Caller, Body(TextRequest { text }): Body<TextRequest>) -> Reply {
    Ok(Json(caller.experience.playbook().add(&text, &caller.pass.actor).await?))
}

pub async fn edit(caller: Caller, ById(id, Body(request)): ById<Body<TextRequest>>) -> Reply {
    Ok(Json(caller.experience.playbook().edit(id, &request.text, &caller.pass.actor).await?))
}

pub async fn pin(caller: Caller, ById(id, ()): ById) -> Reply {
    Ok(Json(caller.experience.playbook().pin(id, &caller.pass.actor).await?))
}

pub async fn unpin(caller: Caller, ById(id, ()): ById) -> Reply {
    Ok(Json(caller.experience.playbook().unpin(id, &caller.pass.actor).await?))
}

pub async fn approve(caller: Caller, ById(id, ()): ById) -> Reply {
    Ok(Json(caller.experience.playbook().approve(id, &caller.pass.actor).await?))
}

pub async fn revoke(caller: Caller, ById(id, body): ById<Option<Body<RevokeRequest>>>) -> Reply {
    let reason = body.and_then(|Body(body)| body.reason);
    Ok(Json(caller.experience.playbook().revoke(id, &caller.pass.actor, reason.as_deref()).await?))
}
