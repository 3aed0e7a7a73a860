//! Makes the engine's verifiers from Python's description of them.

use std::{collections::BTreeMap, path::PathBuf, time::Duration};

use seasoned::{
    BoxError, Check, async_trait,
    verify::{self, Evidence, Verifier},
};
use serde::Deserialize;
use serde_json::json;

use crate::{job::ask, settings::Seconds};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Described {
    Command {
        line: String,
        name: String,
        cwd: PathBuf,
        env: BTreeMap<String, String>,
        timeout: Seconds,
    },
    Function(Function),
    Tool {
        name: String,
    },
    Junit {
        path: PathBuf,
    },
    SignOff {
        name: String,
    },
    All {
        first: Box<Self>,
        second: Box<Self>,
    },
    Any {
        first: Box<Self>,
        second: Box<Self>,
    },
}

impl Described {
    pub fn build(self) -> Box<dyn Verifier> {
        match self {
            Self::Command { line, name, cwd, env, timeout } => {
                let command = verify::command(line).named(name).dir(cwd).timeout(timeout.0);
                Box::new(env.into_iter().fold(command, |it, (name, value)| it.env(name, value)))
            }
            Self::Function(function) => Box::new(function),
            Self::Tool { name } => Box::new(verify::tool(name)),
            Self::Junit { path } => Box::new(verify::junit(path)),
            Self::SignOff { name } => Box::new(verify::sign_off(name)),
            Self::All { first, second } => Box::new(verify::all(first.build(), second.build())),
            Self::Any { first, second } => Box::new(verify::any(first.build(), second.build())),
        }
    }
}

/// A Python callable, which Python knows by its `key`.
#[derive(Deserialize)]
pub struct Function {
    key: String,
    name: String,
    timeout: Seconds,
}

#[async_trait]
impl Verifier for Function {
    fn name(&self) -> String {
        self.name.clone()
    }

    async fn verify(&self, run: &Evidence) -> Result<Vec<Check>, BoxError> {
        let calls: Vec<_> = run.calls().collect();
        let evidence =
            json!({ "run_id": run.run_id, "task": run.task, "answer": run.answer, "calls": calls });
        let passed = ask(json!({ "key": self.key, "evidence": evidence })).await?;
        Ok(vec![Check::new(&self.name, passed)])
    }

    fn time_limit(&self) -> Duration {
        self.timeout.0
    }
}
