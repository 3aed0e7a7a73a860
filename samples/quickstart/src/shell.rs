//! An ordinary rig tool that runs shell commands. It knows nothing of Seasoned.

use std::{io, path::PathBuf, process::Stdio};

use rig_agent::tool::{Tool, ToolContext};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::process::Command;

pub struct Shell {
    dir: PathBuf,
}

#[derive(Deserialize)]
pub struct Arguments {
    command: String,
}

impl Shell {
    pub fn new(dir: impl Into<PathBuf>) -> Self {
        Self { dir: dir.into() }
    }
}

impl Tool for Shell {
    const NAME: &str = "shell";
    type Args = Arguments;
    type Output = String;
    type Error = io::Error;

    fn description(&self) -> String {
        "Runs a shell command in the project's directory.".to_owned()
    }

    fn parameters(&self) -> Value {
        json!({
            "type": "object",
            "properties": { "command": { "type": "string" } },
            "required": ["command"],
        })
    }

    async fn call(&self, _: &mut ToolContext, arguments: Arguments) -> io::Result<String> {
        println!("$ {}", arguments.command);
        let done = Command::new("sh")
            .args(["-c", &arguments.command])
            .current_dir(&self.dir)
            .env_remove("OPENAI_API_KEY")
            .stdin(Stdio::null())
            .kill_on_drop(true)
            .output()
            .await?;
        let output = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        output.lines().for_each(|line| println!("  {line}"));
        let code = done.status.code().unwrap_or(-1);
        if code != 0 {
            println!("  (failed with exit code {code})");
        }
        Ok(format!("Exit code {code}\n{output}"))
    }
}
