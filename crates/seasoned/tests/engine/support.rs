//! A support agent's tool, calls and runs.

use seasoned::{RunDocument, Tool, ToolCall};
use seasoned_testkit::runs::checked;
use serde_json::json;

pub const FIX: &str = "`strategy=wait-for-lock`";

pub fn refund_tool() -> Tool {
    Tool::new(
        "refund",
        json!({ "properties": { "strategy": { "enum": ["retry", "wait-for-lock"] } } }),
    )
}

pub fn refund(order: &str, strategy: &str) -> ToolCall {
    ToolCall::new("refund", json!({ "order_id": order, "strategy": strategy }))
}

pub fn lock_error(order: &str) -> String {
    format!("order {order} is locked by another transaction")
}

pub fn locked(order: &str) -> ToolCall {
    let content = json!([{ "type": "text", "text": lock_error(order) }]);
    refund(order, "retry").output(json!({ "isError": true, "content": content }).to_string())
}

pub fn refunded(order: &str) -> ToolCall {
    refund(order, "wait-for-lock").output(r#"{"ok": true}"#)
}

/// A verified run of `task`, whose refund was stuck.
pub fn stuck_refund(task: &str, order: &str) -> RunDocument {
    checked(task, [locked(order), refunded(order)], true).tool(refund_tool())
}
