//! Erases a user.

use axum::{Json, http::StatusCode};
use schemars::JsonSchema;
use seasoned::{Error, admin::Erased};
use serde::Serialize;

use crate::{caller::Caller, problem::Problem};

/// What erasing a user removed.
#[derive(Serialize, JsonSchema)]
pub struct ErasedUser {
    /// Their runs.
    runs: usize,
    /// The lessons that only they taught.
    lessons: usize,
    /// The lessons that were rebuilt from other users' runs.
    rebuilt: usize,
    /// Their notes.
    notes: usize,
    /// Their facts.
    facts: usize,
}

pub async fn erase(caller: Caller, (): ()) -> Result<Json<ErasedUser>, Problem> {
    if caller.pass.permit.project.is_some() {
        let detail = "a user is erased from every project, and this API key is for one";
        return Err(Problem::new(StatusCode::FORBIDDEN, detail));
    }
    let unnamed =
        || Problem::new(StatusCode::BAD_REQUEST, "name the user to erase: add ?user=NAME");
    let (tenant, user) = (caller.identity.tenant, caller.identity.user.ok_or_else(unnamed)?);
    let admin = caller.experience.admin(&caller.pass.actor);
    // On its own task, so that it finishes even if the request times out or its client goes.
    let erasing = tokio::spawn(async move { admin.erase_user(&tenant, &user).await });
    let Erased { runs, lessons, rebuilt, notes, facts, .. } =
        erasing.await.map_err(|_| Error::Panicked)??;
    Ok(Json(ErasedUser { runs, lessons, rebuilt, notes, facts }))
}
