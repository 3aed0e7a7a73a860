//! The server says how a call ended, so that no client has to.

use seasoned::ToolCall;
use seasoned_testkit::runs::*;
use serde_json::json;

use crate::scene::Scene;

#[tokio::test]
async fn a_recall_with_a_call_says_how_it_ended_and_has_its_hint() {
    let scene = Scene::new().await;
    scene.teach().await;
    let client = scene.serve().await;
    for (call, failed, pending, edited, has_hint) in [
        (
            ToolCall::shell("pytest").output(format!("exit=1\n{}", no_module("yaml"))),
            true,
            false,
            false,
            true,
        ),
        (
            ToolCall::new("refund", json!({})).output(r#"{"isError": true}"#),
            true,
            false,
            false,
            false,
        ),
        (ok("pytest &"), false, true, false, false),
        (ToolCall::new("Edit", json!({ "file_path": "a.py" })), false, false, true, false),
    ] {
        let request = json!({ "call": call, "deadline_ms": 60_000, "briefing": false });
        let reply = client.post("/v1/recall", request).await.ok();
        assert_eq!(
            reply["call"],
            json!({ "failed": failed, "pending": pending, "edited": edited })
        );
        assert_eq!(reply["block"].is_string(), has_hint, "{reply}");
    }
}
