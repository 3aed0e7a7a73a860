//! `seasoned replay`: what Seasoned would have prevented in runs that have already happened.

use std::{collections::BTreeMap, fmt::Write, path::PathBuf};

use anyhow::Result;
use clap::Args;
use seasoned::{
    Audience, Check, Experience, Identity,
    replay::{self, Prepared, Report},
};
use seasoned_core::learn::chat::Chat;
use serde_json::json;

use crate::{
    AlreadyReported,
    options::Options,
    output::{self, Output, count, one_line},
    repository::Repository,
    transcripts::{Found, Reader, Verdicts},
    values,
};

const SYMPTOM_CHARS: usize = 90;

#[derive(Args)]
#[command(after_help = "\
Reads run documents, and any transcript that `harvest` reads. Runs are replayed in the order of their
times, or else as they are read, on a throwaway store. Your own store is never opened.

  seasoned replay ~/.claude/projects

Each project is replayed apart: a document's \"project\", or the folder that a transcript was in.
--project takes them all for one. A run with no verdict counts as passed, unless you give --verified-by.")]
pub struct Replay {
    /// Run documents, transcripts, or folders to search for them; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    verdicts: Verdicts,
    /// Keep this argument's value, redacted, besides commands and edited files' paths
    #[arg(long, value_name = "NAME")]
    keep_arg: Vec<String>,
    /// The most mistakes listed for a project
    #[arg(long, value_name = "N", default_value = "10", value_parser = values::limit())]
    limit: usize,
}

/// What has been read, by project.
#[derive(Default)]
struct History {
    projects: BTreeMap<String, Vec<(String, Prepared)>>,
    assumed: usize,
    refused: usize,
}

impl Replay {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let folder = tempfile::tempdir()?;
        // The runs may be from any machine.
        let builder = options.configured().clear_environment().audience(Audience::Project);
        let experience =
            builder.keep_arguments(&self.keep_arg).open(folder.path().join("replay.db")).await?;
        let History { projects, assumed, mut refused } = self.read(&experience, options)?;

        let bar = output::progress(Some(projects.values().map(|runs| runs.len() as u64).sum()));
        let mut total = Report::default();
        let is_several = projects.len() > 1;
        for (number, (project, mut runs)) in projects.into_iter().enumerate() {
            bar.set_message(project.clone());
            if runs.iter().all(|(_, run)| run.started_at().is_some()) {
                runs.sort_by_key(|(_, run)| run.started_at());
            }
            let mut replay = replay::Replay::new(
                experience.acting_as(Identity::new("replay", number.to_string())),
            );
            for (place, run) in runs {
                match replay.add(run).await {
                    Err(seasoned::Error::Invalid(flaw)) => {
                        refused += 1;
                        bar.suspend(|| output::note(format!("seasoned: {place}: {flaw}")));
                    }
                    other => other?,
                }
                bar.inc(1);
            }
            let mut report = replay.finish().await?;
            report.mistakes.truncate(self.limit);
            report.proposed.iter_mut().for_each(|entry| entry.scope.project.clone_from(&project));
            let (mut json, text) = (json!(report), describe(&project, &report)?);
            json["project"] = project.into();
            bar.suspend(|| out.result(json, text))?;
            add_up(&mut total, &report);
        }
        bar.finish_and_clear();
        if is_several && !out.json {
            output::print(&format!(
                "All projects: {}\n{}",
                count(total.runs, "run"),
                totals(&total).trim_end()
            ))?;
        }
        if assumed > 0 {
            output::note(format!(
                "{} had no verdict, and counted as passed.",
                count(assumed, "run")
            ));
        }
        AlreadyReported::if_any(refused)
    }

    fn read(&self, experience: &Experience, options: &Options) -> Result<History> {
        let (mut history, bar) = (History::default(), Reader::progress(&self.paths));
        bar.set_message("reading");
        let mut chat = Chat::default();
        let take = |Found { place, run, project, folder, turn }| {
            if !turn.continues {
                chat = Chat::default();
            }
            let prepared = run.and_then(|mut run| {
                if run.checks.is_empty() && !self.verdicts.has_command() {
                    run.checks.push(Check::new("assumed", true));
                    history.assumed += 1;
                }
                Ok(experience.prepare(run, &mut chat)?)
            });
            match prepared {
                Ok(run) => {
                    let project = options.project_as_given().or(project).or(folder.map(project_in));
                    history
                        .projects
                        .entry(project.unwrap_or("default".into()))
                        .or_default()
                        .push((place, run));
                }
                Err(error) => {
                    history.refused += 1;
                    bar.suspend(|| output::note(format!("seasoned: {place}: {error}")));
                }
            }
            Some(())
        };
        Reader::new(self.verdicts.harvester()?, bar.clone(), take)
            .with_documents()
            .read(&self.paths);
        bar.finish_and_clear();
        if history.projects.is_empty() && history.refused == 0 {
            anyhow::bail!(
                "no run was found: give run documents, or transcripts in which an agent called a tool"
            );
        }
        Ok(history)
    }
}

/// The name of the repository around `folder`, or its own if it is not on this machine.
fn project_in(folder: String) -> String {
    let root = Repository::containing(folder.as_ref()).map(|it| it.root.display().to_string());
    let root = root.unwrap_or(folder);
    root.rsplit(['/', '\\']).find(|name| !name.is_empty()).unwrap_or("default").to_owned()
}

fn add_up(total: &mut Report, report: &Report) {
    total.runs += report.runs;
    total.repeats += report.repeats;
    total.repeat_calls += report.repeat_calls;
    total.prevented += report.prevented;
    total.prevented_calls += report.prevented_calls;
    total.hints += report.hints;
    total.hints_followed += report.hints_followed;
}

fn totals(report: &Report) -> String {
    let Report { repeats, repeat_calls, prevented, prevented_calls, hints, hints_followed, .. } =
        *report;
    if repeats == 0 {
        return "  No mistake was made in more than one run.\n".into();
    }
    let percent = |part: usize, whole: usize| 100 * part / whole;
    let mut text = format!(
        "  Repeated mistakes: {repeats}, which cost {}\n  In the briefing beforehand: {prevented} ({}%), which cost {}\n",
        count(repeat_calls, "failed call"),
        percent(prevented, repeats),
        count(prevented_calls, "failed call"),
    );
    if hints > 0 {
        text += &format!(
            "  The advice was what the agent went on to do: {hints_followed} of {hints} ({}%)\n",
            percent(hints_followed, hints)
        );
    }
    text
}

fn describe(project: &str, report: &Report) -> Result<String> {
    let mut text =
        format!("{}: {}\n{}", project.escape_debug(), count(report.runs, "run"), totals(report));
    if !report.mistakes.is_empty() {
        writeln!(text, "\n  RUNS  CALLS  PREVENTED  MISTAKE")?;
    }
    for it in &report.mistakes {
        let symptom = one_line(&it.symptom, SYMPTOM_CHARS);
        writeln!(text, "  {:>4}  {:>5}  {:>9}  {symptom}", it.runs, it.calls, it.prevented)?;
    }
    writeln!(
        text,
        "\n  The next run's briefing:{}",
        if report.briefing.is_empty() { " none" } else { "" }
    )?;
    report.briefing.iter().try_for_each(|line| writeln!(text, "    {}", line.text))?;
    if !report.proposed.is_empty() {
        writeln!(text, "\n  Proposed, for a person to approve:")?;
    }
    report
        .proposed
        .iter()
        .try_for_each(|entry| writeln!(text, "    {}", one_line(&entry.text, usize::MAX)))?;
    Ok(text)
}
