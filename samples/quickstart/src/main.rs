//! A rig agent fails, recovers and is verified. On an unrelated task, it is briefed and does not fail.
//!
//! `cargo run -p quickstart` shows both. The wiring is in [`run`].

mod model;
mod narrator;
mod shell;

use std::{env, fs, path::Path, process::Command, time::Duration};

use anyhow::{Result, bail, ensure};
use rig_agent::AgentBuilder;
use seasoned::{Experience, Filter, verify};
use seasoned_rig::WithExperience;

use crate::{model::Model, narrator::Narrator, shell::Shell};

const TASKS: [&str; 2] =
    ["Run the billing service's tests", "Check that a fresh clone is ready for Friday's release"];
const PREAMBLE: &str = "You work in a small project through the shell. Its tests are `sh test.sh`. \
    Make them pass without changing them.";

/// A checkout whose tests fail until it has been set up.
const PROJECT: [(&str, &str); 3] = [
    ("README.md", "Set up a new checkout with `cp billing.example.conf billing.conf`.\n"),
    ("billing.example.conf", "currency=EUR\n"),
    ("test.sh", "set -e\ngrep -q currency=EUR billing.conf\necho '1 passed'\n"),
];

fn main() -> Result<()> {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => both_runs(),
        [flag, store, task] if flag == "--one-run" => run(store.as_ref(), task),
        _ => bail!("usage: quickstart [--one-run STORE TASK]"),
    }
}

/// The two processes share nothing but the store's file.
fn both_runs() -> Result<()> {
    println!("{}", model::notice());
    let folder = tempfile::tempdir()?;
    for (number, task) in (1..).zip(TASKS) {
        println!("\nRun {number}, in a new process and a fresh workspace: {task}\n");
        let mut process = Command::new(env::current_exe()?);
        process.arg("--one-run").arg(folder.path().join("lessons.db")).arg(task);
        ensure!(process.status()?.success(), "run {number} failed");
    }
    Ok(())
}

#[tokio::main]
async fn run(store: &Path, task: &str) -> Result<()> {
    let workspace = tempfile::tempdir()?;
    PROJECT.iter().try_for_each(|(name, text)| fs::write(workspace.path().join(name), text))?;
    let model = Model::choose().await?;

    // `Experience::open(store)` would do. The longer deadline is for a debug build on a busy machine.
    let experience = Experience::builder()
        .recall_deadline(Duration::from_secs(30))
        .on_degradation(|trouble| eprintln!("{trouble}"))
        .open(store)
        .await?;
    let tests = verify::command("sh test.sh").named("tests").dir(workspace.path());
    let agent = AgentBuilder::new(model.chat())
        .preamble(PREAMBLE)
        .default_max_turns(20)
        .tool(Shell::new(workspace.path()))
        .with_experience(experience.verified_by(tests))
        .add_hook(Narrator::default())
        .build();

    println!("Answer: {}", agent.prompt(task).await?.output());

    experience.flush().await?;
    for entry in experience.playbook().list().await? {
        println!("In the playbook ({}): {}", entry.status, entry.text);
    }
    for lesson in experience.lessons(Filter::default()).await? {
        let (status, confidence) = (lesson.status, lesson.confidence());
        println!("In the store: \"{}\" is {status}, confidence {confidence:.2}", lesson.task);
    }
    Ok(())
}
