//! The model: a script by default, or a real one if the environment names it.

use anyhow::Result;
use rig_core::{
    DynModel,
    operation::Completion,
    providers::openai::{GPT_5_2, OpenAIConfig},
};
use scripted_model::{Reply, Request, ScriptedModel};

const TESTS: &str = "sh test.sh";
const READ: &str = "cat README.md";

pub enum Model {
    Scripted(ScriptedModel),
    Real,
}

impl Model {
    pub async fn choose() -> Result<Self> {
        Ok(if is_real() { Self::Real } else { Self::Scripted(ScriptedModel::start(script).await?) })
    }

    pub fn chat(&self) -> DynModel<Completion> {
        let config = OpenAIConfig::new(setting("OPENAI_API_KEY").unwrap_or_else(|| "none".into()));
        let (url, name) = match self {
            Self::Scripted(server) => (Some(server.url().to_owned()), "scripted".to_owned()),
            Self::Real => (setting("OPENAI_BASE_URL"), real_name()),
        };
        url.into_iter().fold(config, OpenAIConfig::with_base_url).client().chat(name).into()
    }
}

pub fn notice() -> String {
    if is_real() {
        format!(
            "Model: {}. WARNING: its shell commands run on this machine as you, with no sandbox.",
            real_name()
        )
    } else {
        "Model: SCRIPTED, not a language model. It decides from each request alone.\n\
         rig, the commands, the tests and the store are real. For a real model, set OPENAI_API_KEY\n\
         or OPENAI_BASE_URL, and OPENAI_MODEL."
            .to_owned()
    }
}

/// It applies a fix that it is shown. Otherwise it tries the tests, and reads the README if they fail.
fn script(request: &Request) -> Reply {
    let [.., call, result] = request.work() else {
        return Reply::shell(&[request.remedy().as_deref().unwrap_or(TESTS)]);
    };
    match call.commands.first().map(String::as_str) {
        Some(TESTS) if result.text.starts_with("Exit code 0") => Reply::answer("The tests pass."),
        Some(TESTS) => Reply::shell(&[READ]),
        Some(READ) => match result.text.split('`').nth(1) {
            Some(setup) => Reply::shell(&[setup]),
            None => Reply::answer("The tests fail, and the README does not say why."),
        },
        _ => Reply::shell(&[TESTS]),
    }
}

fn is_real() -> bool {
    setting("OPENAI_API_KEY").or_else(|| setting("OPENAI_BASE_URL")).is_some()
}

fn real_name() -> String {
    setting("OPENAI_MODEL").unwrap_or_else(|| GPT_5_2.to_owned())
}

fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}
