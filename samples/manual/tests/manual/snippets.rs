//! The snippets, each with just enough around it.

use std::time::Duration;

use rig_agent::{AgentBuilder, tool::Tool};
use rig_core::{DynModel, operation::Completion};
use seasoned::{
    Experience, Identity, Rule, SecretString, ToolCall,
    encryption::KeyDirectory,
    facts,
    verify::{self, Verifier},
};
use seasoned_models::OpenAiChat;
use seasoned_rig::WithExperience;

type Done = Result<(), Box<dyn std::error::Error>>;

struct Request {
    tenant: String,
    user: String,
}

fn current_request() -> Option<Request> {
    None
}

async fn readme(model: DynModel<Completion>, Shell: impl Tool + 'static) -> Done {
    let experience = Experience::open("lessons.db").await?; // or a postgres:// URL
    let tests = experience.verified_by(verify::command("cargo test"));
    let agent = AgentBuilder::new(model).tool(Shell).default_max_turns(20).with_experience(tests).build();
    Ok(())
}

mod adapters {
    use adk_agent::LlmAgentBuilder;
    use seasoned::{Experience, verify};
    use seasoned_adk::WithExperience;

    async fn agent(builder: LlmAgentBuilder) -> Result<impl adk_core::Agent, Box<dyn std::error::Error>> {
        let experience = Experience::open("lessons.db").await?;
        Ok(builder.with_experience(experience.verified_by(verify::command("cargo test"))).build()?)
    }
}

mod recall {
    use seasoned::Experience;
    use seasoned_models::LocalEmbedder;

    async fn open() -> Result<Experience, Box<dyn std::error::Error>> {
        let embedder = LocalEmbedder::builder().allow_download(true).load().await?;
        Ok(Experience::builder().embedder(embedder).open("lessons.db").await?)
    }
}

async fn with_facts() -> Done {
    let experience = Experience::builder().facts(facts::Settings::default()).open("lessons.db").await?;
    Ok(())
}

async fn model_written() -> Done {
    let experience = Experience::builder()
        .reflector(OpenAiChat::from_env()?)
        .open("lessons.db")
        .await?;
    // …runs…
    experience.flush().await?; // waits for the prose
    Ok(())
}

async fn sanitizing() -> Done {
    let builder = Experience::builder()
        .secret(SecretString::from(std::env::var("DB_PASSWORD")?))
        .rule(Rule::new("badge", r"badge (?<secret>\d+)")?);
    Ok(())
}

async fn tenancy(url: &str, billing: Experience) -> Done {
    let experience = Experience::builder()
        .resolver(|| current_request().map(|it| Identity::new(it.tenant, "support").user(it.user)))
        .open(url)
        .await?;
    billing.grant("shop", "ops").await?;         // shop now recalls billing's lessons
    billing.revoke_grant("shop", "ops").await?;  // from the next recall on, it does not
    let experience = Experience::builder().encryption_keys(KeyDirectory::new("/run/keys")).open(url).await?;
    Ok(())
}

async fn verifiers(experience: Experience, task: &str) -> Done {
    let tests = verify::command("cargo test").dir("service").timeout(Duration::from_secs(600));
    let learner = experience.verified_by(verify::all(tests, verify::sign_off("review")));
    let run = learner.begin(task).run_id("pr-7").await;
    // Later, elsewhere:
    experience.sign_off("pr-7", "review", true, "ci").await?;
    Ok(())
}

fn junit() -> impl Verifier {
    verify::all(verify::command("pytest --junitxml=report.xml"), verify::junit("report.xml"))
}

fn closure() -> impl Verifier {
    verify::from_fn("total", |run| async move { run.answer.is_some_and(|it| it.contains("42")) })
}

async fn evidence() -> Result<(), seasoned::BoxError> {
    let run = verify::Evidence::new("Build the site").with_call(ToolCall::shell("make").exit_code(2));
    assert_eq!(verify::tool("shell").verify(&run.with_answer("Done")).await?[0].passed, Some(false));
    Ok(())
}
