//! The configuration file.

use seasoned::{Config, Experience, Identity, InvalidConfig, ToolCall};
use seasoned_testkit::runs::*;
use serde_json::json;

use crate::{
    look::{briefing, hint, lessons},
    scene::Scene,
    support::*,
};

fn read(text: impl AsRef<[u8]>) -> Result<Config, InvalidConfig> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("seasoned.toml"), text).unwrap();
    Config::read(folder.path().join("seasoned.toml"))
}

async fn configured(text: &str) -> Scene {
    Scene::with(Experience::builder().config(read(text).unwrap())).await
}

#[test]
fn a_wrong_key_or_value_names_its_line_and_quotes_no_value() {
    for (line, problem) in [
        ("audiance = 'user'", "unknown field `audiance`"),
        ("audience = 'everyone'", "unknown variant"),
        ("keep_arguments = 'hunter2'", "found a string, expected a sequence"),
        ("secret_variables = ['sk-hunter2']", "the name of an environment variable"),
        ("redaction_rules = { customer = '(' }", "customer"),
        ("programs = { just = 'tests' }", "unknown variant"),
        ("tools.refund.readonly = true", "unknown field `readonly`"),
        ("error_shapes = [{ class = 'x', pattern = '{}' }]", "a pattern with a word"),
        ("audience = user", ""),
    ] {
        let error = read(format!("# Settings\n\n{line}\n")).unwrap_err().to_string();
        assert!(error.contains("seasoned.toml:3: ") && error.contains(problem), "{error}");
        assert!(!error.contains("hunter2"), "{error}");
    }
}

#[test]
fn a_file_is_read_alike_however_it_was_saved() {
    let text = "audience = 'user'\nkeep_arguments = ['é']\n";
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for saved in
        [marked.clone().into_bytes(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        assert_eq!(format!("{:?}", read(saved).unwrap()), format!("{:?}", read(text).unwrap()));
    }
}

#[tokio::test]
async fn it_sets_the_audience_and_what_is_kept_and_redacted() {
    let hex = "3f9a1c7be2d84f60a5b3c9d17e4f2a6b8c0d5e71";
    let scene = configured(
        r#"audience = "user"
        keep_arguments = ["region"]
        redaction_rules = { customer = 'CUST-\d+' }
        redaction_exemptions = ['build-[0-9a-f]{40}']"#,
    )
    .await;
    let own = scene.experience.acting_as(Identity::new("acme", "billing").user("u-1"));
    let calls = [
        ok(&format!("./load CUST-4711 --token build-{hex}")),
        ToolCall::new("deploy", json!({ "region": "north" })),
    ];
    own.learn(&checked("Deploy it", calls, true)).await.unwrap();
    let steps: Vec<_> = lessons(&own).await[0].steps.iter().map(|it| it.text.to_string()).collect();
    assert_eq!(
        steps,
        [&*format!("./load [REDACTED:customer] --token build-{hex}"), "region=north"]
    );
    assert_eq!(lessons(&scene.experience).await, []);
}

#[tokio::test]
async fn it_extends_the_tables_of_tools_programs_and_errors() {
    let scene = configured(
        r#"programs = { "./gate all" = "test" }
        tools.refund.parameters.properties.strategy.enum = ["retry", "wait-for-lock"]
        error_shapes = [{ class = "missing command", pattern = "toolchain has no {}" }]"#,
    )
    .await;
    let (experience, lacking) =
        (&scene.experience, "error: giving up\nthe toolchain has no protoc");
    experience.learn(&checked("Refund it", [locked("A-1"), refunded("A-1")], true)).await.unwrap();
    assert!(hint(experience, &lock_error("A-2")).await.concat().contains(FIX));

    let calls = [fails("./gate all", lacking), ok("apt install protoc"), ok("./gate all")];
    experience.learn(&checked("Check it", calls, true)).await.unwrap();
    assert!(
        hint(experience, "this toolchain has no protoc")
            .await
            .concat()
            .contains("`apt install protoc`")
    );
    assert!(briefing(experience).await.iter().any(|it| it.starts_with("Test: `./gate all`")));
}
