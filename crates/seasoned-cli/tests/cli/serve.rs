//! `seasoned serve` and `seasoned keys`.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command},
};

use seasoned_testkit::{Kind, TestStore, runs::*};
use serde_json::{Value, json};

use crate::shell::Shell;

const SERVE: [&str; 4] = ["serve", "--listen", "localhost:0", "--json"];

pub struct Server {
    process: Child,
    pub url: String,
}

impl Server {
    fn start(shell: &Shell, args: &[&str]) -> Self {
        Self::spawn(shell.command(&SERVE).args(args))
    }

    /// Serves with the options and the environment of `command`.
    pub fn of(command: &mut Command) -> Self {
        Self::spawn(command.args(SERVE))
    }

    fn spawn(command: &mut Command) -> Self {
        let (mut process, mut line) = (command.spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let started: Value = serde_json::from_str(&line).unwrap();
        Self { process, url: started["url"].as_str().unwrap().into() }
    }

    pub async fn post(&self, path: &str, key: Option<&str>, body: Value) -> (u16, Value) {
        let client = reqwest::Client::builder().no_proxy().build().unwrap();
        let request = client.post(format!("{}{path}", self.url)).json(&body);
        let response =
            key.iter().fold(request, |it, key| it.bearer_auth(key)).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}

#[tokio::test]
async fn the_server_answers_a_recall_as_the_command_does() {
    let shell = Shell::new();
    let server = Server::start(&shell, &[]);
    assert_eq!(server.post("/v1/learn", None, json!(verified(BILLING, "yaml"))).await.0, 200);
    let served = server.post("/v1/recall", None, json!({ "task": BILLING })).await.1;
    let printed = shell.run(&["recall", BILLING, "--json"]).exits(0).json().remove(0);

    let fields = |json: &Value| json.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(fields(&served), fields(&printed));
    assert_eq!(fields(&served["lessons"][0]), fields(&printed["lessons"][0]));
    assert_eq!(served["block"], printed["block"]);
    let signed = served["delivery"].as_str().unwrap();
    assert_eq!(signed.split_once('~').unwrap().0, printed["delivery"]);
}

#[tokio::test]
async fn with_facts_the_server_shares_them_with_the_command_line() {
    let shell = Shell::new();
    let server = Server::start(&shell, &["--facts"]);
    let message = json!({ "text": "My home airport is SJC." });
    assert_eq!(server.post("/v1/facts/observe", None, message).await.0, 200);
    assert!(shell.run(&["facts", "list"]).exits(0).stdout.contains("SJC"));
}

#[cfg(unix)]
#[test]
fn sigterm_ends_the_server_cleanly() {
    let shell = Shell::new();
    let mut server = Server::start(&shell, &[]);
    let term = format!("kill -TERM {}", server.process.id());
    assert!(std::process::Command::new("sh").args(["-c", &term]).status().unwrap().success());
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
}

#[test]
fn other_machines_are_not_served_without_keys() {
    let refused = Shell::new().run(&["serve", "--listen", "0.0.0.0:0"]).exits(1);
    assert!(refused.stderr.contains("`seasoned keys create`"), "{}", refused.stderr);
}

#[test]
fn a_key_is_printed_once_and_listed_without_its_secret() {
    let shell = Shell::new();
    let create = ["keys", "create", "ci", "--rights", "recall,write", "--project", "shop"];
    let first = shell.run(&create).exits(0);
    assert!(first.stderr.contains("From now on"), "{}", first.stderr);
    let secret = first.stdout;
    assert!(secret.starts_with("sk-seasoned-") && secret.lines().count() == 1);
    assert!(!shell.run(&["keys", "create"]).exits(0).stderr.contains("From now on"));
    shell.run(&["keys", "create", "--rights", "root"]).exits(2);

    let listed = shell.run(&["keys", "list", "--json"]).exits(0);
    assert!(!listed.stdout.contains("sk-seasoned-"));
    let [tied, open] = &listed.json()[..] else { panic!("{listed:?}") };
    assert_eq!((&tied["rights"], &tied["project"]), (&json!(["recall", "write"]), &json!("shop")));
    assert_eq!((&open["rights"], &open["project"]), (&json!(["recall"]), &Value::Null));

    let revoked = shell.run(&["keys", "revoke", &tied["id"].as_str().unwrap()[..6]]).exits(0);
    assert!(revoked.stdout.contains("revoked"));
    let by_secret = shell.run(&["keys", "revoke", secret.trim()]).exits(1);
    assert!(by_secret.stderr.contains("keys list") && !by_secret.stderr.contains(secret.trim()));
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn on_postgres_the_owner_makes_keys_and_the_application_serves() {
    let (shell, store) = (Shell::new(), TestStore::new(Kind::Postgres).await);
    let create =
        |db| shell.run(&["keys", "create", "--rights", "admin", "--tenant", "acme", "--db", db]);
    assert!(create(&store.app).exits(1).stderr.contains("needs the owner's role"));
    assert!(shell.run(&["serve", "--db", &store.app]).exits(1).stderr.contains("no tenant"));

    let key = create(&store.owner).exits(0).stdout;
    let server = Server::start(&shell, &["--db", &store.app]);
    let learn =
        |key| server.post("/v1/learn?project=billing", key, json!(verified(BILLING, "yaml")));
    assert_eq!((learn(None).await.0, learn(Some(key.trim())).await.0), (401, 200));
    assert!(store.open().await.recall(BILLING).await.unwrap().block.is_some());
}

#[tokio::test]
async fn the_server_takes_an_audience_and_arguments_to_keep() {
    let shell = Shell::new();
    let server =
        Server::start(&shell, &["--user", "u-1", "--audience", "user", "--keep-arg", "region"]);
    let call = seasoned::ToolCall::new("deploy", json!({ "region": "north" }));
    assert_eq!(server.post("/v1/learn", None, json!(checked(BILLING, [call], true))).await.0, 200);
    let list = |user| shell.run(&["--json", "--user", user, "lessons", "list"]).exits(0).json();
    assert_eq!(
        (&list("u-1")[0]["steps"][0]["text"], list("u-2").len()),
        (&json!("region=north"), 0)
    );
}
