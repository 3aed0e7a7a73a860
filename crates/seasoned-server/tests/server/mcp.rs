//! MCP over HTTP, with rmcp's own client.

use reqwest::Method;
use rmcp::{
    RoleClient, ServiceExt,
    model::CallToolRequestParams,
    service::RunningService,
    transport::{
        StreamableHttpClientTransport, streamable_http_client::StreamableHttpClientTransportConfig,
    },
};
use seasoned::{
    Experience,
    access::{Permit, Right},
};
use seasoned_testkit::runs::*;
use serde_json::{Value, json};

use crate::scene::{Answer, Client, Scene, start};

pub type Session = RunningService<RoleClient, ()>;

pub async fn connect(client: &Client, key: &str) -> Option<Session> {
    let url = format!("http://{}/mcp", client.address);
    let config = StreamableHttpClientTransportConfig::with_uri(url).auth_header(key);
    ().serve(StreamableHttpClientTransport::with_client(client.http.clone(), config)).await.ok()
}

/// The tool's text, as an `Err` if it is marked as an error.
pub async fn call(
    session: &Session,
    tool: &'static str,
    arguments: Value,
) -> Result<String, String> {
    let call = CallToolRequestParams::new(tool).with_arguments(rmcp::model::object(arguments));
    let result = session.call_tool(call).await.unwrap();
    assert_eq!(result.structured_content, None);
    let text = result.content[0].as_text().unwrap().text.clone();
    if result.is_error == Some(true) { Err(text) } else { Ok(text) }
}

#[tokio::test]
async fn a_model_recalls_by_task_and_by_error_within_its_keys_tenant() {
    let scene = Scene::new().await;
    scene.teach().await;
    let ours = scene.key_to(&[Right::Recall]).await;
    let theirs = scene.key("globex", Permit::new([Right::Recall]).project("billing")).await;
    let client = start(scene.server(Experience::builder().holdout(1.0)).await).await;
    assert!(connect(&client, "sk-seasoned-guess").await.is_none());

    let (ours, theirs) =
        (connect(&client, &ours).await.unwrap(), connect(&client, &theirs).await.unwrap());
    for query in [json!({ "task": BILLING }), json!({ "error": no_module("yaml") })] {
        let block = call(&ours, "recall", query.clone()).await.unwrap();
        assert!(block.starts_with("=== BEGIN HISTORICAL") && block.contains("pip install yaml"));
        assert_eq!(call(&theirs, "recall", query).await.unwrap(), "No lesson is relevant.");
    }
    for wrong in [json!({}), json!({ "task": 7 })] {
        assert!(call(&ours, "recall", wrong).await.unwrap_err().starts_with("/task: "));
    }
}

#[tokio::test]
async fn even_an_admins_model_can_only_read() {
    let scene = Scene::new().await;
    let key = scene.key_to(&[Right::Admin]).await;
    let session = connect(&scene.serve().await, &key).await.unwrap();
    let tools = session.list_all_tools().await.unwrap();
    assert_eq!(tools.iter().map(|tool| &*tool.name).collect::<Vec<_>>(), ["recall", "playbook"]);
    assert!(tools.iter().all(|it| it.annotations.as_ref().unwrap().read_only_hint == Some(true)));
    scene.teach().await;
    let playbook = session.call_tool(CallToolRequestParams::new("playbook")).await.unwrap();
    assert!(serde_json::to_string(&playbook).unwrap().contains("`pip install yaml`"));
    for absent in ["learn", "ask_facts"] {
        assert!(session.call_tool(CallToolRequestParams::new(absent)).await.is_err());
    }
}

#[tokio::test]
async fn an_instance_that_saw_no_handshake_answers_a_call() {
    let scene = Scene::new().await;
    scene.teach().await;
    let params = json!({ "name": "recall", "arguments": { "task": BILLING } });
    let request = (scene.serve().await.request(Method::POST, "/mcp"))
        .header("accept", "application/json, text/event-stream")
        .header("mcp-protocol-version", "2025-06-18")
        .json(&json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }));
    let answer = Answer::to(request).await;
    assert!(!answer.headers.contains_key("mcp-session-id"));
    assert!(answer.ok()["result"]["content"][0]["text"].to_string().contains("pip install yaml"));
}
