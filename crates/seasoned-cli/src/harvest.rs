//! `seasoned harvest`: stores the runs of transcripts while they are being read.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use tokio::sync::mpsc;

use crate::{
    code::Code,
    intake::{Input, Intake, Source},
    options::Options,
    output::{self, Output},
    transcripts::{Found, Reader, Verdicts},
};

#[derive(Args)]
#[command(after_help = "\
Reads Claude Code, Codex and Gemini CLI transcripts, OpenAI and Anthropic message lists, and ATIF
trajectories, plain, gzip or zstd. Each request of the user's is a run, and an episode with a reward
is one run.

  seasoned --project . harvest ~/.claude/projects/my-project --verified-by 'cargo test'
  seasoned --project . lessons review

A run with no verdict is a draft until you approve it. Harvesting again adds only what is new.")]
pub struct Harvest {
    /// Transcripts, or folders to search for them; - is standard input
    #[arg(required_unless_present_any = ["code", "forget_code"], value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    verdicts: Verdicts,
    #[command(flatten)]
    intake: Intake,
    #[command(flatten)]
    code: Code,
}

impl Harvest {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let Self { paths, verdicts, intake, code } = self;
        let harvester = verdicts.harvester()?;
        code.run(&intake, options, out).await?;
        if paths.is_empty() {
            return Ok(());
        }

        let (bar, (to, inputs)) = (Reader::progress(&paths), mpsc::channel(128));
        let send =
            move |Found { place, run, turn, .. }| to.blocking_send(Input { place, run, turn }).ok();
        let reader = Reader::new(harvester, bar.clone(), send);
        let reading = std::thread::spawn(move || reader.read(&paths));
        let stored = intake.run(inputs, Source::Transcripts, &bar, options, out).await;
        if stored.as_ref().err().is_none_or(|error| error.is::<crate::AlreadyReported>()) {
            let totals = reading.join().map_err(|_| anyhow!("the reader stopped unexpectedly"))?;
            output::note(totals);
        }
        stored
    }
}
