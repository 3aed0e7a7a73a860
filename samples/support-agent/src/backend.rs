//! A payments backend, and an ordinary rig tool for it. Neither knows of Seasoned.

use std::{
    collections::HashSet,
    convert::Infallible,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rig_agent::tool::{Tool, ToolContext};
use serde::Deserialize;
use serde_json::{Value, json};

/// The orders that have been refunded.
#[derive(Clone, Default)]
pub struct Backend(Arc<Mutex<HashSet<String>>>);

impl Backend {
    pub fn is_refunded(&self, order: &str) -> bool {
        self.refunded().contains(order)
    }

    fn refunded(&self) -> MutexGuard<'_, HashSet<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Refund(pub Backend);

#[derive(Deserialize)]
pub struct Arguments {
    order_id: String,
    strategy: String,
}

impl Tool for Refund {
    const NAME: &str = "refund";
    type Args = Arguments;
    type Output = Value;
    type Error = Infallible;

    fn description(&self) -> String {
        "Refunds an order.".to_owned()
    }

    fn parameters(&self) -> Value {
        json!({
            "type": "object",
            "properties": {
                "order_id": { "type": "string" },
                "strategy": { "enum": ["retry-immediately", "wait-for-lock"] },
            },
            "required": ["order_id", "strategy"],
        })
    }

    async fn call(&self, _: &mut ToolContext, arguments: Arguments) -> Result<Value, Infallible> {
        let Arguments { order_id, strategy } = arguments;
        let result = if strategy == "wait-for-lock" {
            self.0.refunded().insert(order_id.clone());
            json!({ "ok": true })
        } else {
            json!({ "ok": false, "error": format!("order {order_id} is locked by another transaction") })
        };
        println!("refund({order_id}, {strategy}) -> {result}");
        Ok(result)
    }
}
