//! The loop, twice: the first run fails and recovers, and the second remembers how.

use std::fs;

use anyhow::{Context, Result, ensure};
use seasoned::{Experience, verify};
use serde_json::json;

use super::agent::{execute, recalled_remedies};
use crate::output::{Output, count};

const CHECK: &str = "sh test.sh";
const REMEDY: &str = "cp billing.example.conf billing.conf";
const FILES: [(&str, &str); 2] = [
    ("billing.example.conf", "currency=EUR\n"),
    ("test.sh", "set -e\ngrep -q currency billing.conf\necho '3 passed'\n"),
];

pub async fn run(out: &Output) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let experience = Experience::open(folder.path().join("lessons.db")).await?;
    let say = |text: &str| if out.json { Ok(()) } else { crate::output::print(text) };
    say(
        "The agent below is a script, not a model. Its commands, the check and the store are real.",
    )?;

    for (number, task) in (1..).zip(["Run the billing service's tests", "Prepare Friday's release"])
    {
        let checkout = folder.path().join(format!("checkout-{number}"));
        fs::create_dir(&checkout)?;
        FILES.iter().try_for_each(|(name, text)| fs::write(checkout.join(name), text))?;

        let learner = experience.verified_by(verify::command(CHECK).named("tests").dir(&checkout));
        let run = learner.begin(task).await;
        let block = run.block().map(str::to_owned);
        say(&format!("\nRun {number}, in a fresh checkout: {task}\n"))?;
        say(&format!("{}\n", block.as_deref().unwrap_or("(nothing to recall yet)")))?;

        let mut failed = 0;
        let mut shell = async |command: &str| {
            let call = execute(&run, &checkout, command).await?;
            say(format!("$ {command}\n{}", call.output.as_deref().unwrap_or_default()).trim_end())?;
            failed += usize::from(call.failed());
            anyhow::Ok(!call.failed())
        };
        // Like an agent, it does what a recalled fix says, and otherwise finds out the hard way.
        if let Some(remedy) = recalled_remedies(block.as_deref().unwrap_or_default()).next() {
            shell(remedy).await?;
        }
        if !shell(CHECK).await? {
            for command in ["ls", REMEDY, CHECK] {
                shell(command).await?;
            }
        }

        let finished = run.finish().await;
        ensure!(finished.verified(), "the demo's own check did not pass");
        let learned = finished.learned.context("the demo's run was not stored")?;
        let json =
            json!({ "task": task, "block": block, "failed_calls": failed, "learned": learned });
        out.result(
            json,
            format!("\nVerified by `{CHECK}`, after {}.", count(failed, "failed call")),
        )?;
    }
    Ok(say("\nNothing was kept. For your own agent's runs, see `seasoned learn --help`.")?)
}
