//! `seasoned recall`: the block for a task or an error.

use std::io;

use anyhow::{Result, anyhow, ensure};
use clap::{ArgGroup, Args};
use seasoned::{Query, contract::parse_run};
use serde_json::{Value, json};

use crate::{
    batch,
    options::Options,
    output::{Output, hint, note},
    values,
};

#[derive(Args)]
#[command(group = ArgGroup::new("query").args(["task", "error", "batch"]).multiple(true).required(true))]
#[command(after_help = "\
Nothing is printed when there is nothing to say. With --json, put the `delivery` token in the run's
document, so that the advice gains or loses standing.")]
pub struct Recall {
    #[command(flatten)]
    asked: Asked,
    /// Read a {"task": …, "error": …} query a line from standard input, and answer each in JSON
    #[arg(long, conflicts_with_all = ["task", "error", "run_id"])]
    batch: bool,
    /// The most lessons in the block [default: 5]
    #[arg(long, value_name = "N", value_parser = values::limit())]
    limit: Option<usize>,
    /// The most bytes in the block [default: 1600 a lesson, and at least 8000]
    #[arg(long, value_name = "N")]
    max_bytes: Option<usize>,
    /// Leave the briefing out, for a context that has had it
    #[arg(long)]
    no_briefing: bool,
    /// Also show the workflows, faults, patterns and code findings that fit
    #[arg(long)]
    all_kinds: bool,
    /// Show every part of each score, and more of each lesson
    #[arg(long)]
    verbose: bool,
    /// Show each error by its class alone, with none of the tool's own words
    #[arg(long)]
    errors_by_class: bool,
}

/// A query, from the command line or from a line of a batch.
#[derive(Args)]
#[group(skip)]
pub struct Asked {
    /// What the agent is about to do
    task: Option<String>,
    /// A failed call's output, or its telling line; - is standard input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    error: Option<String>,
    /// Something that holds where the lessons will be used [default: os=this machine's]
    #[arg(long = "env", value_name = "NAME=VALUE", value_parser = values::pair)]
    environment: Vec<(String, String)>,
    /// The run that asks, so that a holdout treats its block and its hints alike
    #[arg(long, value_name = "ID")]
    run_id: Option<String>,
}

impl Asked {
    /// The query, with `--error -` read from standard input.
    pub fn read(mut self) -> io::Result<Query> {
        if self.error.as_deref() == Some("-") {
            self.error = Some(io::read_to_string(seasoned_input::text::lossy(io::stdin().lock()))?);
        }
        Ok(self.query())
    }

    fn query(self) -> Query {
        let query = self
            .error
            .into_iter()
            .fold(Query::task(self.task.unwrap_or_default()), Query::with_error);
        let query = self.run_id.into_iter().fold(query, Query::run_id);
        self.environment
            .into_iter()
            .fold(query, |query, (name, value)| query.environment(name, value))
    }
}

impl Recall {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let block =
            options.chat.block().verbose(self.verbose).errors_by_class(self.errors_by_class);
        // A limit makes room for its lessons, unless the room is given too.
        let (block, limit) = match self.max_bytes {
            Some(bytes) => {
                (block.max_records(self.limit.unwrap_or(block.max_records)).max_bytes(bytes), None)
            }
            None => (block, self.limit),
        };
        let builder = (self.asked.environment.iter())
            .fold(options.builder().block(block), |builder, (name, value)| {
                builder.environment(name, value)
            });
        let experience = options.open_with(builder).await?;
        let recall = async |query: Query| {
            experience
                .recall(limit.into_iter().fold(
                    query.all_kinds(self.all_kinds).briefing(!self.no_briefing),
                    Query::limit,
                ))
                .await
        };
        let answer = |recall: &seasoned::Recall| {
            let mut answer = json!(recall);
            if self.all_kinds {
                answer["findings"] = json!(recall.findings);
            }
            answer
        };
        if self.batch {
            let each = async |asked: Asked| Ok(answer(&recall(asked.query()).await?));
            return batch::answer_each(parse, each, answer(&seasoned::Recall::default())).await;
        }
        let recall = recall(self.asked.read()?).await?;
        if recall.withheld && !out.json {
            note("seasoned: the block is withheld, because this run is in the holdout");
        } else if recall.block.is_none() && !out.json {
            hint(format!("Nothing is relevant. {}", options.elsewhere()));
        }
        Ok(out.result(answer(&recall), recall.block.unwrap_or_default())?)
    }
}

/// Its `environment` is read as a run's is.
fn parse(json: Value) -> Result<Asked> {
    let text = |field: &str| match &json[field] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text.clone())),
        _ => Err(anyhow!("/{field}: is not of type string")),
    };
    let (task, error) = (text("task")?, text("error")?);
    ensure!(task.is_some() || error.is_some(), r#"a query has a "task", an "error", or both"#);
    // The schema is slow to compile, for a command that should answer at once.
    let environment = match &json["environment"] {
        Value::Null => Default::default(),
        given => parse_run(json!({ "task": "any", "environment": given }))?.environment,
    };
    Ok(Asked {
        task,
        error,
        environment: environment.into_iter().collect(),
        run_id: text("run_id")?,
    })
}
