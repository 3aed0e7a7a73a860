//! Stores runs as they are read, so that long input streams through, and tells what became of each.

use std::io;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use seasoned::{
    Audience, Batch, Builder, Error, Experience, Learned, Outcome, RunDocument, lesson::Status,
};
use serde_json::json;
use tokio::{sync::mpsc, task::JoinSet};

use crate::{
    AlreadyReported, explain, input,
    options::Options,
    output::{self, Output, count},
};

/// The most runs in one transaction. A batch is whatever arrived while the last was being stored.
const MAX_BATCH: usize = 2000;

/// What is kept of runs, and for whom.
#[derive(Args)]
pub struct Keeping {
    /// Keep this argument's value, redacted, besides commands and edited files' paths
    #[arg(long, value_name = "NAME")]
    keep_arg: Vec<String>,
    /// Who is shown the lessons [default: project]
    #[arg(long, env = "SEASONED_AUDIENCE")]
    audience: Option<For>,
}

impl Keeping {
    pub fn add_to(&self, builder: Builder) -> Builder {
        self.audience
            .map(Audience::from)
            .into_iter()
            .fold(builder.keep_arguments(&self.keep_arg), Builder::audience)
    }
}

/// How runs are stored, wherever they are read from.
#[derive(Args)]
pub struct Intake {
    #[command(flatten)]
    keeping: Keeping,
    /// Say of each failure which fix was drawn, or which rule dropped it
    #[arg(long)]
    explain: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum For {
    Project,
    Team,
    Agent,
    User,
}

impl From<For> for Audience {
    fn from(audience: For) -> Self {
        match audience {
            For::Project => Self::Project,
            For::Team => Self::Team,
            For::Agent => Self::Agent,
            For::User => Self::User,
        }
    }
}

/// A place such as `runs.jsonl:12`, and the run there or what is wrong with it.
pub type Input = (String, Result<RunDocument>);

/// What the runs were read from, which decides what one with no checks becomes.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Documents,
    Drafts,
    Transcripts,
}

#[derive(Default)]
struct Tally {
    created: usize,
    merged: usize,
    duplicates: usize,
    validated: usize,
    refused: usize,
}

impl Intake {
    pub async fn open(&self, options: &Options) -> Result<Experience> {
        options.open_with(self.keeping.add_to(options.builder())).await
    }

    /// Stores and reports `inputs` as they come.
    pub async fn run(
        &self,
        inputs: mpsc::Receiver<Input>,
        source: Source,
        bar: &ProgressBar,
        options: &Options,
        out: &Output,
    ) -> Result<()> {
        let experience = self.open(options).await?;
        let mut tally = Tally::default();
        let draft = source != Source::Documents;
        let stored = self.store(&experience, draft, inputs, bar, out, &mut tally).await;
        bar.finish_and_clear();
        if !out.json {
            output::note(&tally);
            tally.advice(source).into_iter().for_each(output::note);
        }
        stored?;
        AlreadyReported::if_any(tally.refused)
    }

    async fn store(
        &self,
        experience: &Experience,
        draft: bool,
        mut inputs: mpsc::Receiver<Input>,
        bar: &ProgressBar,
        out: &Output,
        tally: &mut Tally,
    ) -> Result<()> {
        let fresh = || Ok::<Batch, Error>(experience.batch()?.for_review(draft));
        // The places and failures of the runs in `batch`, and of those being written.
        let (mut batch, mut waiting, mut places) = (fresh()?, Vec::new(), Vec::new());
        let mut writing = JoinSet::new();
        loop {
            if !waiting.is_empty() && writing.is_empty() {
                writing.spawn(std::mem::replace(&mut batch, fresh()?).store());
                places = std::mem::take(&mut waiting);
            }
            tokio::select! {
                biased;
                Some(stored) = writing.join_next() => {
                    let stored = stored?.context("stopped; learn the same files again to finish")?;
                    stored.iter().for_each(|learned| tally.add(learned));
                    bar.set_message(count(tally.total(), "run"));
                    let report = |(learned, (place, failures)): (&Learned, &(String, Option<Vec<_>>))| {
                        let (mut json, mut text) = (json!(learned), format!("{:<40}  {place}", row(learned)));
                        if let Some(failures) = failures {
                            json["failures"] = json!(failures);
                            text.extend(explain::lines(failures).map(|line| format!("\n  {line}")));
                        }
                        out.result(json, text)
                    };
                    output::unless_closed(bar.suspend(|| stored.iter().zip(&places).try_for_each(report)))?;
                }
                Some((place, run)) = inputs.recv(), if waiting.len() < MAX_BATCH => {
                    match run.and_then(|run| Ok(batch.add(&run)?)) {
                        Ok(()) => waiting.push((place, self.explain.then(|| batch.failures()))),
                        Err(error) if matches!(error.downcast_ref(), Some(Error::Identity(_))) => {
                            return Err(error);
                        }
                        Err(error) => {
                            tally.refused += 1;
                            bar.suspend(|| output::note(format!("seasoned: {place}: {error}")));
                        }
                    }
                }
                else => return Ok(()),
            }
        }
    }
}

pub fn report(learned: &Learned, out: &Output) -> io::Result<()> {
    out.result(json!(learned), row(learned))
}

fn row(learned: &Learned) -> String {
    format!("{}  {:<11}  {}", learned.id, learned.status, learned.outcome)
}

impl Tally {
    fn add(&mut self, learned: &Learned) {
        match learned.outcome {
            Outcome::Created => self.created += 1,
            Outcome::Duplicate => self.duplicates += 1,
            _ => self.merged += 1,
        }
        self.validated += usize::from(learned.status == Status::Validated);
    }

    fn advice(&self, source: Source) -> Option<&'static str> {
        match source {
            _ if self.total() == 0 && self.refused > 1 => Some(input::WHICH_COMMAND),
            _ if self.validated > 0 || self.created == 0 => None,
            Source::Documents => Some("A run is recalled once its `checks` have all passed."),
            Source::Drafts => {
                Some("A draft is recalled once `seasoned lessons review` approves it.")
            }
            Source::Transcripts => Some(
                "Approve what the drafts agree on: see `seasoned playbook list`. Or harvest again with \
                 --verified-by, naming a command that passed after the last edit.",
            ),
        }
    }

    fn total(&self) -> usize {
        self.created + self.merged + self.duplicates
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { created, merged, duplicates, validated, refused } = self;
        write!(f, "{}, {validated} validated: ", count(self.total(), "run"))?;
        write!(f, "{created} created, {merged} merged, {duplicates} already stored")?;
        if *refused > 0 {
            write!(f, "; {refused} refused")?;
        }
        Ok(())
    }
}
