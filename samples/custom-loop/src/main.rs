//! Seasoned in a loop with no framework: begin, report and take hints, check and retry, finish.

use std::{collections::VecDeque, fs, path::Path, time::Duration};

use anyhow::{Context, Result};
use seasoned::{Experience, ToolCall, verify};
use tokio::process::Command;

const BUILD: &str = "sh build.sh";
/// On this task the agent overlooks its briefing, as a model may.
const HASTY: &str = "Update the catalogue, and hurry";
const PROJECT: [(&str, &str); 2] = [
    ("shop.example.conf", "currency=EUR\n"),
    ("build.sh", "grep currency shop.conf > prices.txt\n"),
];

#[tokio::main]
async fn main() -> Result<()> {
    println!("The agent is a SCRIPT, not a model. Its commands, the check and the store are real.");
    let folder = tempfile::tempdir()?;
    // The longer deadline is for a debug build on a busy machine.
    let experience = Experience::builder()
        .recall_deadline(Duration::from_secs(30))
        .store_deadline(Duration::from_secs(30))
        .open(folder.path().join("lessons.db"))
        .await?;

    let the_hard_way = ["cp shop.example.conf shop.conf", BUILD];
    work(&experience, "Generate the price list", &[&[BUILD], &the_hard_way]).await?;
    work(&experience, "Prepare Friday's release", &[&[BUILD]]).await?;
    work(&experience, HASTY, &[&[BUILD]]).await?;
    Ok(experience.flush().await?)
}

/// Does `task` in a fresh workspace. Each of `attempts` is what the agent would try unaided.
async fn work(experience: &Experience, task: &str, attempts: &[&[&str]]) -> Result<()> {
    println!("\nTask: {task}");
    let workspace = tempfile::tempdir()?;
    PROJECT.iter().try_for_each(|(name, text)| fs::write(workspace.path().join(name), text))?;
    let check = verify::command("test -s prices.txt").named("price list").dir(workspace.path());

    let run = experience.verified_by(check).begin(task).await;
    let mut plan = VecDeque::new();
    if let Some(block) = run.block() {
        println!("Recalled:\n{block}");
        plan.extend(remedy_in(block).filter(|_| task != HASTY));
    }

    for attempt in attempts {
        plan.extend(attempt.iter().map(|command| command.to_string()));
        while let Some(command) = plan.pop_front() {
            let call = shell(&command, workspace.path()).await?;
            if let Some(hint) = run.report(call).await {
                println!("Hint:\n{hint}");
                plan.push_front(command);
                remedy_in(&hint).into_iter().for_each(|remedy| plan.push_front(remedy));
            }
        }
        if run.check().await {
            break;
        }
        println!("The check failed.");
    }

    let learned = run.finish().await.learned.context("the run was not stored")?;
    println!("The lesson is {}.", learned.status);
    Ok(())
}

async fn shell(command: &str, dir: &Path) -> Result<ToolCall> {
    let done = Command::new("sh").args(["-c", command]).current_dir(dir).output().await?;
    let output = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
    print!("$ {command}\n{output}");
    Ok(ToolCall::shell(command).exit_code(done.status.code().unwrap_or(-1)).output(output))
}

/// Stands in for the model's reading. A real loop gives it the text, and never runs a fix itself.
fn remedy_in(block: &str) -> Option<String> {
    Some(block.split_once("→ `")?.1.split_once('`')?.0.to_owned())
}
