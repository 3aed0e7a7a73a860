//! What the server says about itself, to anyone.

use std::{
    sync::{Arc, LazyLock},
    time::Duration,
};

use axum::{Json, http::StatusCode};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use tokio::time::timeout;

use crate::{openapi, problem::Problem, server::App};

/// Kubernetes gives a probe one second by default.
const READY_WITHIN: Duration = Duration::from_millis(750);

/// All is well.
#[derive(Serialize, JsonSchema)]
pub struct Health {
    /// Always `ok`.
    status: &'static str,
}

pub async fn health(_: Arc<App>) -> Result<Json<Health>, Problem> {
    Ok(Json(Health { status: "ok" }))
}

pub async fn ready(app: Arc<App>) -> Result<Json<Health>, Problem> {
    let late = |_| {
        let detail = format_args!("the store did not answer within {READY_WITHIN:?}");
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, detail)
    };
    // The cheapest read that needs no tenant.
    timeout(READY_WITHIN, app.experience.has_api_keys()).await.map_err(late)??;
    health(app).await
}

pub async fn description(_: Arc<App>) -> Result<Json<&'static Value>, Problem> {
    static DESCRIPTION: LazyLock<Value> = LazyLock::new(openapi);
    Ok(Json(&*DESCRIPTION))
}
