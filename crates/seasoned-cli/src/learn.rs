//! `seasoned learn`: run documents, from files.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use seasoned::contract::parse_run;
use tokio::sync::mpsc;

use crate::{
    input,
    intake::{Input, Intake, Source},
    near_miss::NearMisses,
    options::Options,
    output::{self, Output},
};

#[derive(Args)]
#[command(
    after_help = r#"A file holds one run, an array of runs, or JSON Lines, and may be gzipped:

  {"task": "Run the tests", "checks": [{"name": "tests", "passed": true}], "attempts": [{"calls": [
    {"tool": "bash", "arguments": {"command": "pytest"}, "exit_code": 1, "output": "..."},
    {"tool": "bash", "arguments": {"command": "pip install pyyaml"}, "exit_code": 0},
    {"tool": "bash", "arguments": {"command": "pytest"}, "exit_code": 0}]}]}

A bad run is named and skipped, the rest are stored, and the exit status is 1.
Learning the same run again changes nothing."#
)]
pub struct Learn {
    /// Files of run documents; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    intake: Intake,
    /// Store runs with no checks as drafts, for `lessons approve`
    #[arg(long)]
    draft: bool,
}

impl Learn {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let bar = input::progress(&self.files);
        let (sender, inputs) = mpsc::channel(16);
        let (files, reading) = (self.files, bar.clone());
        std::thread::spawn(move || {
            let mut near_misses = NearMisses::default();
            input::documents(&files, &reading).try_for_each(|(place, json)| {
                for warning in json.as_ref().map(|run| near_misses.new_in(run)).unwrap_or_default()
                {
                    reading
                        .suspend(|| output::note(format!("seasoned: {place}: warning: {warning}")));
                }
                let run = json.and_then(|json| Ok(parse_run(json)?));
                sender.blocking_send(Input { place, run, turn: Default::default() }).ok()
            })
        });
        let source = if self.draft { Source::Drafts } else { Source::Documents };
        self.intake.run(inputs, source, &bar, options, out).await
    }
}
