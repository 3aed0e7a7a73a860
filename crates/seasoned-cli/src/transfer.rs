//! `seasoned export` and `seasoned import`.

use std::{
    collections::BTreeMap,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Args;
use indicatif::ProgressBar;
use seasoned::{
    Outcome,
    transfer::{self, Imported},
};
use serde_json::json;

use crate::{
    AlreadyReported, input,
    options::Options,
    output::{self, Output, count},
};

pub async fn export(options: &Options) -> Result<()> {
    let experience =
        options.builder().identity(options.identity()?).open(options.location()).await?;
    let mut stdout = BufWriter::new(io::stdout());
    let write = |record| Ok::<_, anyhow::Error>(writeln!(stdout, "{record}")?);
    let exported = experience.export(options.extent(), write).await?;
    stdout.flush()?;
    if !options.json {
        output::note(format!("{} exported", count(exported, "record")));
    }
    Ok(())
}

/// The status of an episode that was not trusted, or of a learned entry that no runs here make.
const SKIPPED: &str = "skipped";

#[derive(Args)]
#[command(after_help = "\
Records land in your tenant, whatever they say, and keep their projects unless you give --project.
A bad record is named and skipped, the rest are stored, and the exit status is 1.
Importing the same file again changes nothing, and no import raises a status.")]
pub struct Import {
    /// What `export` wrote, or AgentExperience's rows; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Keep the records' status and evidence; otherwise validated lessons arrive as drafts,
    /// and facts as candidates
    #[arg(long)]
    trust: bool,
    /// For AgentExperience's rows: keep this argument's value, redacted, besides commands
    #[arg(long, value_name = "NAME")]
    keep_arg: Vec<String>,
}

#[derive(Default)]
struct Tally {
    trust: bool,
    /// New records, by project and status.
    created: BTreeMap<String, BTreeMap<&'static str, usize>>,
    already_here: usize,
    refused: usize,
    skipped: usize,
}

impl Import {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let experience =
            options.open_with(options.builder().keep_arguments(&self.keep_arg)).await?;
        let import = experience.import(&options.actor())?;
        let mut import = import.trust(self.trust).into_project(options.names_project());
        let (bar, mut tally) =
            (input::progress(&self.files), Tally { trust: self.trust, ..Tally::default() });
        for (place, record) in input::documents(&self.files, &bar) {
            if let Err(error) = record.and_then(|record| Ok(import.add(record)?)) {
                tally.refused += 1;
                bar.suspend(|| output::note(format!("seasoned: {place}: {error}")));
            }
            if import.is_full() {
                tally.store(&mut import, &bar, out).await?;
            }
        }
        tally.store(&mut import, &bar, out).await?;
        bar.finish_and_clear();
        if !out.json {
            output::note(&tally);
        }
        AlreadyReported::if_any(tally.refused)
    }
}

impl Tally {
    async fn store(
        &mut self,
        import: &mut transfer::Import,
        bar: &ProgressBar,
        out: &Output,
    ) -> Result<()> {
        let stored =
            import.store().await.context("stopped; import the same file again to finish")?;
        for Imported { status, outcome, project, .. } in &stored {
            match outcome {
                Outcome::Created => {
                    *self.created.entry(project.clone()).or_default().entry(status).or_default() +=
                        1;
                }
                _ if *status == SKIPPED => self.skipped += 1,
                _ => self.already_here += 1,
            }
        }
        let report = |it: &Imported| {
            let outcome = if it.status == SKIPPED { String::new() } else { it.outcome.to_string() };
            out.result(
                json!(it),
                format!("{}  {:<11}  {outcome:<9}  {}", it.id, it.status, it.project),
            )
        };
        Ok(output::unless_closed(bar.suspend(|| stored.iter().try_for_each(report)))?)
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let created = self.created.values().flat_map(BTreeMap::values).sum();
        write!(f, "{} imported, {} already here", count(created, "record"), self.already_here)?;
        if self.refused > 0 {
            write!(f, ", {} refused", self.refused)?;
        }
        if self.skipped > 0 && self.trust {
            write!(f, ", {} skipped as the runs here give other entries", self.skipped)?;
        } else if self.skipped > 0 {
            write!(f, ", {} skipped without --trust", count(self.skipped, "record"))?;
        }
        if created + self.already_here == 0 && self.refused > 1 {
            write!(f, "\n{}", input::WHICH_COMMAND)?;
        }
        for (project, statuses) in &self.created {
            let each: Vec<_> = statuses.iter().map(|(status, n)| format!("{n} {status}")).collect();
            write!(f, "\n  --project {project}: {}", each.join(", "))?;
        }
        if !self.trust && self.created.values().any(|statuses| statuses.contains_key("draft")) {
            write!(
                f,
                "\nWithout --trust, lessons arrive as drafts: see `seasoned --project NAME \
                 lessons review`.\nTo import them with --trust after all, delete the drafts first."
            )?;
        }
        if self.created.values().any(|statuses| statuses.contains_key("candidate")) {
            write!(
                f,
                "\nA candidate is used once it is confirmed: see `seasoned facts list --all`."
            )?;
        }
        Ok(())
    }
}
