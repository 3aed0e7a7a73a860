//! `seasoned playbook`: what a project's runs agree on, and what people add to it.

use std::{fmt::Write, path::PathBuf};

use anyhow::{Result, ensure};
use clap::{
    Args, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use seasoned::playbook::{Details, Entry, Kind, Mistakes, Status};
use serde_json::json;

use crate::{
    instructions,
    intake::For,
    options::Options,
    output::{self, Output, count, one_line},
};

#[derive(Subcommand)]
pub enum Playbook {
    /// List the entries: the active ones first, and the most useful first
    List {
        /// Only those with this status
        #[arg(long, value_parser = status())]
        status: Option<Status>,
    },
    /// Show an entry whole, with the runs behind it
    Show(Which),
    /// Teach something that every later run in the project should be told
    Add {
        /// A sentence or two, of at most 400 characters
        text: String,
        /// Who is shown it [default: project]
        #[arg(long, env = "SEASONED_AUDIENCE")]
        audience: Option<For>,
    },
    /// Reword an entry's advice
    Edit {
        #[command(flatten)]
        which: Which,
        /// What it should say instead
        text: String,
    },
    /// Give an entry room in the briefing before any other
    Pin(Which),
    /// Take a pin back
    Unpin(Which),
    /// Let agents be shown a proposed or retired entry
    Approve(Which),
    /// Keep the project's active entries in a marked section of a file such as AGENTS.md
    Export {
        /// The file. All that is outside the section stays as it is
        file: PathBuf,
    },
    /// Withdraw an entry's advice for good, from lessons too
    Revoke {
        #[command(flatten)]
        which: Which,
        /// Why, for the audit log
        #[arg(long)]
        reason: Option<String>,
    },
}

#[derive(Args)]
pub struct Which {
    /// The entry's id, or its first digits
    id: String,
}

fn status() -> impl TypedValueParser<Value = Status> {
    PossibleValuesParser::new(Status::ALL.iter().map(|status| status.as_str()))
        .try_map(|name| serde_json::from_value(name.into()))
}

impl Playbook {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let builder = match self {
            Self::Add { audience: Some(audience), .. } => {
                options.builder().audience(audience.into())
            }
            _ => options.builder(),
        };
        let (playbook, actor) = (options.open_with(builder).await?.playbook(), options.actor());
        let is_pinning = matches!(self, Self::Pin(_));
        let entry = match self {
            Self::List { status } => return list(playbook.list().await?, status, options, out),
            Self::Show(Which { id }) => {
                let details = playbook.show(id).await?;
                return Ok(out.result(json!(details), describe(&details)?.trim_end())?);
            }
            Self::Export { file } => {
                let entries = playbook.shared().await?;
                // An empty project is most often the wrong one, and would empty the section.
                ensure!(
                    !entries.is_empty() || options.names_project(),
                    "there are no active entries. {}",
                    options.elsewhere()
                );
                let changed = instructions::export(&file, &entries)?;
                let (file, lines) = (file.display().to_string(), count(entries.len(), "line"));
                let text = if changed {
                    format!("Wrote {lines} to {file}.")
                } else {
                    format!("{file} is up to date.")
                };
                return Ok(out.result(
                    json!({ "file": file, "entries": entries.len(), "changed": changed }),
                    text,
                )?);
            }
            Self::Add { text, .. } => playbook.add(&text, &actor).await?,
            Self::Edit { which, text } => playbook.edit(which.id, &text, &actor).await?,
            Self::Pin(Which { id }) => playbook.pin(id, &actor).await?,
            Self::Unpin(Which { id }) => playbook.unpin(id, &actor).await?,
            Self::Approve(Which { id }) => playbook.approve(id, &actor).await?,
            Self::Revoke { which, reason } => {
                playbook.revoke(which.id, &actor, reason.as_deref()).await?
            }
        };
        out.result(json!(entry), row(&entry))?;
        if is_pinning && entry.status != Status::Active {
            output::note(format!(
                "It is {}, and is shown once `playbook approve` makes it active.",
                entry.status
            ));
        }
        Ok(())
    }
}

fn list(
    mut entries: Vec<Entry>,
    status: Option<Status>,
    options: &Options,
    out: &Output,
) -> Result<()> {
    entries.retain(|entry| status.is_none_or(|status| entry.status == status));
    match entries.is_empty() {
        _ if out.json => {}
        true => output::note(format!("No entries here. {}", options.elsewhere())),
        false => output::print("ID                STATUS    KIND    RUNS  TEXT")?,
    }
    Ok(entries.iter().try_for_each(|entry| out.result(json!(entry), row(entry)))?)
}

pub fn row(entry: &Entry) -> String {
    let Entry { id, status, kind, runs, .. } = entry;
    let pin = if entry.pinned { " [pinned]" } else { "" };
    format!("{id}  {status:<8}  {kind:<6}  {runs:>4}  {}{pin}", one_line(&entry.text, usize::MAX))
}

fn describe(Details { entry, mistakes, cited, .. }: &Details) -> Result<String> {
    let mut text = String::new();
    let mut line = |label: &str, value: String| writeln!(text, "{label:<10}{value}");
    let pin = if entry.pinned { ", pinned" } else { "" };
    line(
        "Entry",
        format!("{}, {}, {}{pin}, in {}", entry.id, entry.kind, entry.status, entry.scope),
    )?;
    line("Text", one_line(&entry.text, usize::MAX))?;
    entry.symptoms.iter().try_for_each(|it| line("Prevents", one_line(it, usize::MAX)))?;
    entry.systems.iter().try_for_each(|it| line("System", it.clone()))?;
    entry.author.iter().try_for_each(|it| line("Author", it.clone()))?;
    if entry.kind != Kind::Taught {
        line("Runs", format!("{} bear it out, {} followed it in vain", entry.runs, entry.failed))?;
    }
    mistakes.iter().try_for_each(|it| line("Mistakes", before_and_since(it)))?;
    for run in cited {
        line("Run", format!("{:.0}  {run}  {}", run.at, one_line(&run.task, 60)))?;
    }
    Ok(text)
}

pub fn before_and_since(
    Mistakes { before, runs_before, since, runs_since, .. }: &Mistakes,
) -> String {
    let runs = |runs: &u64| count(*runs as usize, "run");
    format!(
        "{before} in {} before it was active, {since} in {} since",
        runs(runs_before),
        runs(runs_since)
    )
}
