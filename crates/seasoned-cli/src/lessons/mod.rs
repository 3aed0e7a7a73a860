//! `seasoned lessons` and `seasoned sign-off`: what people do with lessons.

pub mod print;
mod review;

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use seasoned::{Experience, Filter, lesson::Status};
use serde_json::json;

use self::print::{describe, explain, record, row};
use crate::{
    intake,
    options::Options,
    output::{self, Output, count},
    recall::Asked,
    values,
};

const PAGE: usize = 500;

#[derive(Subcommand)]
pub enum Lessons {
    /// List lessons of every status, newest first
    List {
        /// Only those with this status
        #[arg(long, value_parser = values::status())]
        status: Option<Status>,
        /// Those of every project and scope in the tenant
        #[arg(long)]
        all_projects: bool,
        /// At most this many
        #[arg(long, value_name = "N")]
        limit: Option<NonZeroUsize>,
    },
    /// Show a lesson whole, with its history, or what was drawn from each failure of a run
    Show {
        /// A lesson's id, its first digits as a block shows them, or a run's `run_id`
        id: String,
    },
    /// Tell whether a task or an error would be shown a lesson, and why
    #[command(group = ArgGroup::new("query").args(["task", "error"]).multiple(true).required(true))]
    #[command(override_usage = "seasoned lessons explain [OPTIONS] <ID> <TASK|--error <TEXT>>")]
    Explain {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        asked: Asked,
    },
    /// Go through the drafts, to approve or prune each
    Review(review::Review),
    /// Write every lesson as one HTML page, or only those of the --project or --user named
    Report,
    /// Let agents be shown a draft
    Approve(Which),
    /// Have the first --chat-model explain the validated lessons that have no prose
    Annotate,
    /// Withdraw a lesson for good: no later run brings it back
    Revoke {
        #[command(flatten)]
        which: Which,
        /// Why, for the audit log
        #[arg(long)]
        reason: Option<String>,
    },
    /// Delete a lesson and its runs; unless it was revoked, it can be learned again
    Delete(Which),
}

#[derive(Args)]
pub struct Which {
    /// The lesson's id, or its first digits as a block shows them
    id: String,
}

#[derive(Args)]
pub struct SignOff {
    /// The `run_id` in the run's document
    run_id: String,
    /// The check's name
    check: String,
    /// The check failed
    #[arg(long)]
    failed: bool,
}

impl SignOff {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let (experience, actor) = (options.open().await?, options.actor());
        let learned = experience.sign_off(&self.run_id, &self.check, !self.failed, &actor).await?;
        Ok(intake::report(&learned, out)?)
    }
}

impl Lessons {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let builder = match self {
            Self::Annotate => options.chat.writing_prose(options.builder())?,
            _ => options.builder(),
        };
        let (experience, actor) = (options.open_with(builder).await?, options.actor());
        match self {
            Self::List { status, all_projects, limit } => {
                let filter = status.into_iter().fold(Filter::default(), Filter::status);
                let limit = limit.map_or(usize::MAX, usize::from);
                if list(&experience, filter, all_projects, limit, out).await? == 0 && !out.json {
                    output::note(format!("No lessons here. {}", options.elsewhere()));
                }
            }
            Self::Show { id } => show(&experience, &id, out).await?,
            Self::Explain { which, asked } => {
                explain(&experience.explain(which.id, asked.read()?).await?, out)?;
            }
            Self::Review(review) => review.run(&experience, options, out).await?,
            Self::Report => crate::report::run(&experience, options).await?,
            Self::Approve(Which { id }) => {
                let lesson = experience.lesson(experience.approve(id, &actor).await?.id).await?;
                out.result(record(&lesson), row(&lesson))?;
            }
            Self::Annotate => {
                let annotated = experience.annotate().await?;
                let text = format!("{} annotated", count(annotated, "lesson"));
                out.result(json!({ "annotated": annotated }), text)?;
            }
            Self::Revoke { which, reason } => {
                let lesson = experience.revoke(which.id, &actor, reason.as_deref()).await?;
                out.result(record(&lesson), row(&lesson))?;
            }
            Self::Delete(Which { id }) => {
                let lesson = match experience.delete(&id, &actor).await {
                    // Deleting it again finishes a deletion that stopped half-way.
                    Err(missing @ seasoned::Error::NoSuchLesson(_)) => {
                        let id = experience.deleted(&id).await?.ok_or(missing)?;
                        let text = format!("{id}  was already deleted, or merged into another");
                        return Ok(
                            out.result(serde_json::json!({ "id": id, "deleted": true }), text)?
                        );
                    }
                    deleted => deleted?,
                };
                let mut json = record(&lesson);
                json["deleted"] = true.into();
                out.result(json, format!("{}  deleted", lesson.id))?;
            }
        }
        Ok(())
    }
}

async fn show(experience: &Experience, id: &str, out: &Output) -> Result<()> {
    // A run may well be named `12`, as some lesson's id begins.
    let run = experience.failures(id).await?;
    let id = run.as_ref().map_or(id.into(), |run| run.lesson.to_string());
    let (lesson, history) = (experience.lesson(&id).await?, experience.history(&id).await?);
    let (mut json, mut text) = (record(&lesson), describe(&lesson, &history, usize::MAX)?);
    (json["events"], json["deliveries"]) = (json!(history.events), json!(history.deliveries));
    if let Some(run) = run {
        json["failures"] = json!(run.failures);
        text.push_str("\nIn this run:\n");
        text.extend(crate::explain::lines(&run.failures).map(|line| line + "\n"));
    }
    Ok(out.result(json, text.trim_end())?)
}

/// Tells how many it printed.
async fn list(
    experience: &Experience,
    filter: Filter,
    all_projects: bool,
    limit: usize,
    out: &Output,
) -> Result<usize> {
    let (mut filter, mut listed) = (filter.whole_tenant(all_projects), 0);
    loop {
        let page = experience.lessons(filter.limit(PAGE.min(limit - listed))).await?;
        let Some(last) = page.last() else { return Ok(listed) };
        if listed == 0 && !out.json {
            output::print("ID                STATUS       CONF  SEEN  FIXES  TASK")?;
        }
        for lesson in &page {
            let place = if all_projects { format!("  ({})", lesson.scope) } else { String::new() };
            out.result(record(lesson), row(lesson) + &place)?;
        }
        (listed, filter) = (listed + page.len(), filter.after(last));
    }
}
