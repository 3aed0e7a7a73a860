//! `/v1/recall`.

use std::{collections::BTreeMap, time::Duration};

use axum::Json;
use schemars::JsonSchema;
use seasoned::{EarlierTurn, Query, Recall, Recalled, ToolCall, playbook::Line};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{caller::Caller, input::Body, paging::Limit, problem::Problem};

/// What to recall. It has a `task`, an `error` or a `call`.
#[derive(Deserialize, JsonSchema)]
pub struct RecallRequest {
    /// What the agent is about to do.
    task: Option<String>,
    /// A failed call's output, or its telling line.
    error: Option<String>,
    /// The chat's earlier turns, oldest first. A `task` such as "yes please" stands for their last request.
    earlier: Option<Vec<EarlierTurn>>,
    /// A call that has just ended. The reply says how, and has the hint if it failed.
    call: Option<ToolCall>,
    /// How long the caller will wait, in milliseconds. A slow embedder is given up on in time.
    #[schemars(range(min = 1, max = 60_000))]
    deadline_ms: Option<u64>,
    /// What holds where the lessons will be used, such as `os`.
    #[schemars(extend("maxProperties" = 1000))]
    #[schemars(extend("additionalProperties" = { "type": ["string", "number", "boolean", "null"] }))]
    environment: Option<BTreeMap<String, Value>>,
    /// The most lessons in the block. The default is 5.
    limit: Option<Limit>,
    /// The run that asks, so that a holdout treats its block and its hints alike.
    run_id: Option<String>,
    /// Whether the block for a task opens with the briefing. The default is true.
    briefing: Option<bool>,
}

/// What was recalled.
#[derive(Serialize, JsonSchema)]
pub struct RecallReply {
    /// The text to give the model as user-level context. Null if nothing is relevant.
    block: Option<String>,
    /// Goes, unchanged, into the run document's `delivery`.
    delivery: Option<String>,
    /// The playbook's lines, which open the block: the hints for the error, then the briefing.
    briefing: Vec<Line>,
    /// The lessons whose advice is in the block, best first.
    lessons: Vec<Recalled>,
    /// The embedder was slow or failed, so only words were matched.
    fell_back: bool,
    /// Something matched, but the run is in the holdout: there is a `delivery` and no block.
    withheld: bool,
    /// How the request's `call` ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    call: Option<CallEnding>,
}

/// How a call ended.
#[derive(Serialize, JsonSchema)]
pub struct CallEnding {
    /// By its exit code, its error or its output.
    failed: bool,
    /// Its result has not come yet, so it verifies nothing.
    pending: bool,
    /// It edited a file, so an earlier check no longer holds.
    edited: bool,
}

pub async fn recall(
    caller: Caller,
    Body(request): Body<RecallRequest>,
) -> Result<Json<RecallReply>, Problem> {
    let RecallRequest {
        task,
        earlier,
        error,
        call,
        deadline_ms,
        environment,
        limit,
        run_id,
        briefing,
    } = request;
    let call = call.map(|call| caller.experience.capture(&call)).transpose()?;
    let query = query(task.or(call.as_ref().map(|_| String::new())), error)?;
    let query = call.iter().fold(query, Query::with_call).briefing(briefing.unwrap_or(true));
    let query = earlier.into_iter().flatten().map(|it| it.message).fold(query, Query::after);
    let query = deadline_ms.map(Duration::from_millis).into_iter().fold(query, Query::deadline);
    let mut query = run_id.into_iter().fold(query, Query::run_id);
    for (name, value) in environment.into_iter().flatten() {
        query = match value {
            Value::Null => query,
            Value::String(text) => query.environment(name, text),
            other => query.environment(name, other.to_string()),
        };
    }
    let query = limit.into_iter().fold(query, |query, Limit(limit)| query.limit(limit));
    let Recall { block, delivery, briefing, lessons, fell_back, withheld, .. } = match &call {
        Some(call) if call.failure().is_none() => Recall::default(),
        _ => caller.experience.recall(query).await?,
    };
    let call = call.map(|it| CallEnding {
        failed: it.failed(),
        pending: it.is_pending(),
        edited: it.is_edit(),
    });
    let delivery = delivery.map(|token| caller.app.signer.sign(&caller.identity, &token));
    Ok(Json(RecallReply { block, delivery, briefing, lessons, fell_back, withheld, call }))
}

pub fn query(task: Option<String>, error: Option<String>) -> Result<Query, Problem> {
    if task.is_none() && error.is_none() {
        return Err(Problem::invalid("/task", r#"is missing: give a "task", an "error", or both"#));
    }
    // Go writes a string that was never set as "".
    let error = error.filter(|error| !error.is_empty());
    Ok(error.into_iter().fold(Query::task(task.unwrap_or_default()), Query::with_error))
}
