//! The script that stands in for a model.

use scripted_model::{Reply, Request};
use serde_json::json;

/// It uses a strategy that it is told of. Otherwise it tries each in turn.
pub fn script(request: &Request) -> Reply {
    let said = request.text("user");
    let order = said.split([' ', '.']).rfind(|word| word.starts_with("A-"));
    let told = said.split_once("`strategy=").and_then(|(_, rest)| rest.split('`').next());
    let strategy = match request.work().iter().rfind(|it| it.role == "tool") {
        None => told.unwrap_or("retry-immediately"),
        Some(result) if result.text.contains("locked") => "wait-for-lock",
        Some(_) => return Reply::answer("Your refund is on its way."),
    };
    Reply::call("refund", json!({ "order_id": order, "strategy": strategy }))
}
