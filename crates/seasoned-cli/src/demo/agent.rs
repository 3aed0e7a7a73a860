//! What the scripted agent can do: run a command, and read a remedy from its block.

use std::{path::Path, process::Command};

use anyhow::{Context, Result};
use seasoned::{Run, ToolCall};

pub async fn execute(run: &Run, dir: &Path, command: &str) -> Result<ToolCall> {
    let call = shell(dir, command)?;
    run.report(call.clone()).await;
    Ok(call)
}

pub fn shell(dir: &Path, command: &str) -> Result<ToolCall> {
    let done = Command::new("sh").args(["-c", command]).current_dir(dir).output();
    let done = done.context("the demo needs `sh`")?;
    let output = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    Ok(ToolCall::shell(command).exit_code(done.status.code().unwrap_or(-1)).output(output))
}

/// The first command of each fix in `block`.
pub fn recalled_remedies(block: &str) -> impl Iterator<Item = &str> {
    let fixes = block.lines().filter(|line| line.starts_with("Fix: "));
    fixes.filter_map(|fix| fix.split_once("→ `")?.1.split('`').next())
}
