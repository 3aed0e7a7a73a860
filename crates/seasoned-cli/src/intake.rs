//! Stores runs as they are read, so that long input streams through, and tells what became of each.

use std::io;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use indicatif::ProgressBar;
use seasoned::{
    Audience, Batch, Builder, Error, Experience, Learned, Outcome, RunDocument, explain::Failure,
    lesson::Status,
};
use seasoned_core::{learn::chat::Chat, model::key::Id};
use serde::Serialize;
use serde_json::json;
use tokio::{sync::mpsc, task::JoinSet};

use crate::{
    AlreadyReported, explain, input,
    options::Options,
    output::{self, Output, count},
    transcripts::Turn,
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
pub struct Input {
    pub place: String,
    pub run: Result<RunDocument>,
    pub turn: Turn,
}

/// What became of a run.
#[derive(Clone, Copy, Serialize)]
struct Stored {
    id: Id,
    status: Status,
    outcome: Outcome,
}

/// A run that is reported once its batch is stored.
struct Waiting {
    place: String,
    failures: Option<Vec<Failure>>,
    /// Set if the hooks have stored it, so that it is not in the batch.
    by_hooks: Option<Stored>,
}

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
        // The runs of `batch`, and those being written.
        let (mut batch, mut waiting, mut written) = (fresh()?, Vec::new(), Vec::new());
        let mut chat = Chat::default();
        let mut writing = JoinSet::new();
        loop {
            if !waiting.is_empty() && writing.is_empty() {
                writing.spawn(std::mem::replace(&mut batch, fresh()?).store());
                written = std::mem::take(&mut waiting);
            }
            tokio::select! {
                biased;
                Some(stored) = writing.join_next() => {
                    let stored = stored?.context("stopped; learn the same files again to finish")?;
                    let mut stored = stored.into_iter().map(Stored::from);
                    let with_result = |run: Waiting| Some((run.by_hooks.or_else(|| stored.next())?, run));
                    let runs: Vec<_> = written.drain(..).filter_map(with_result).collect();
                    runs.iter().for_each(|(stored, _)| tally.add(*stored));
                    bar.set_message(count(tally.total(), "run"));
                    let report = || runs.iter().try_for_each(|(stored, run)| run.report(*stored, out));
                    output::unless_closed(bar.suspend(report))?;
                }
                Some(Input { place, run, turn }) = inputs.recv(), if waiting.len() < MAX_BATCH => {
                    let by_hooks = stored_by_hooks(experience, &turn).await?;
                    if !turn.continues || by_hooks.is_some() {
                        chat = Chat::default();
                    }
                    if by_hooks.is_some() {
                        waiting.push(Waiting { place, failures: None, by_hooks });
                        continue;
                    }
                    match run.and_then(|run| Ok(batch.add_turn(&run, &mut chat)?)) {
                        Ok(()) => {
                            let failures = self.explain.then(|| batch.failures());
                            waiting.push(Waiting { place, failures, by_hooks });
                        }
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
    out.result(json!(learned), Stored::from(*learned).to_string())
}

async fn stored_by_hooks(experience: &Experience, turn: &Turn) -> Result<Option<Stored>> {
    let Some(name) = &turn.hook_name else { return Ok(None) };
    let Some(run) = experience.failures(name).await? else { return Ok(None) };
    let status = experience.lesson(run.lesson).await?.status;
    Ok(Some(Stored { id: run.lesson, status, outcome: Outcome::Duplicate }))
}

impl Waiting {
    fn report(&self, stored: Stored, out: &Output) -> io::Result<()> {
        let (mut json, mut text) =
            (json!(stored), format!("{:<40}  {}", stored.to_string(), self.place));
        if let Some(failures) = &self.failures {
            json["failures"] = json!(failures);
            text.extend(explain::lines(failures).map(|line| format!("\n  {line}")));
        }
        out.result(json, text)
    }
}

impl From<Learned> for Stored {
    fn from(Learned { id, status, outcome, .. }: Learned) -> Self {
        Self { id, status, outcome }
    }
}

impl std::fmt::Display for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}  {:<11}  {}", self.id, self.status, self.outcome)
    }
}

impl Tally {
    fn add(&mut self, learned: Stored) {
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
