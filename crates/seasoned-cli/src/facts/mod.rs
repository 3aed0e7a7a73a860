//! `seasoned facts`: what is known about the user.

mod ingest;
pub mod print;
mod settings;

use std::{io, path::PathBuf, time::Duration};

use anyhow::Result;
use clap::{Args, Subcommand, builder::RangedU64ValueParser};
use seasoned::facts::{self, Listing, LocalTime, Message, Request};
use seasoned_input::text;
use serde_json::json;

pub use self::settings::FactOptions;
use crate::{
    options::Options,
    output::{self, Output},
    wrong_usage,
};

const PAGE: usize = 500;
const POLL: Duration = Duration::from_millis(500);

#[derive(Args)]
pub struct Facts {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    settings: FactOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Record one message from the user, and apply what it says about them
    Observe {
        /// The user's own words; - is standard input
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// When it was said, such as 2026-01-31T09:30:00+01:00 or a date [default: now]
        #[arg(long, value_name = "TIME")]
        at: Option<LocalTime>,
        /// The sitting that it was said in [default: its day]
        #[arg(long, value_name = "NAME")]
        session: Option<String>,
        /// Only record it, for `facts interpret`
        #[arg(long)]
        later: bool,
    },
    /// Read the messages that were left for later
    Interpret,
    /// Record structured events, and weigh what they show
    #[command(after_help = ingest::HELP)]
    Ingest {
        /// One event, an array of them, or JSON Lines; - is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print the facts that bear on a request, and whether to act, answer or ask
    Ask {
        /// A question about the user, or a task to be done for them
        text: String,
        /// The most facts in all [default: 4 or the policy's, besides standing instructions]
        #[arg(long, value_name = "N")]
        #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=1000))]
        budget: Option<usize>,
        /// Have --chat-model word an answer that cites the facts
        #[arg(long)]
        phrase: bool,
        /// Print the block that an agent would be given
        #[arg(long, conflicts_with = "phrase")]
        block: bool,
    },
    /// List the active facts
    List {
        /// Also those that were superseded, forgotten or dismissed, and candidates
        #[arg(long)]
        all: bool,
    },
    /// Show a fact's confidence, evidence and lineage
    Show(Which),
    /// Hide a fact, and keep its history
    Forget(Which),
    /// Remove a fact, and the words that it came from
    Erase(Which),
    /// List the disagreements and doubts that wait for a person
    Conflicts,
    /// Confirm a candidate or a fact in doubt, which ends the facts that give it another value
    Resolve(Which),
    /// Print every change to the user's facts, oldest first
    Events {
        /// Start after the event with this number
        #[arg(long, value_name = "SEQ", default_value = "0")]
        after: i64,
        /// Keep printing new ones
        #[arg(long)]
        follow: bool,
    },
}

#[derive(Args)]
struct Which {
    /// The fact's id, or its first digits
    id: String,
}

impl Facts {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let phrases = matches!(self.command, Command::Ask { phrase: true, .. });
        let builder = options.builder().facts(self.settings.settings(options, phrases)?);
        let identity = user_identity(options)?;
        let facts =
            options.open_with(builder).await?.acting_as(identity).facts().by(options.actor());
        let changes = match self.command {
            Command::Observe { text, at, session, later } => {
                let text = if text == "-" { text::read(io::stdin().lock(), 1)? } else { text };
                if text.trim().is_empty() {
                    return Err(wrong_usage("the message is blank"));
                }
                let message = at.into_iter().fold(Message::new(text).later(later), Message::at);
                facts.observe(session.into_iter().fold(message, Message::session)).await?
            }
            Command::Interpret => facts.interpret().await?,
            Command::Forget(Which { id }) => facts.forget(&id).await?,
            Command::Erase(Which { id }) => facts.erase(&id).await?,
            Command::Resolve(Which { id }) => facts.resolve(&id).await?,
            Command::Ingest { files } => return ingest::run(&facts, &files, out).await,
            Command::Ask { text, budget, phrase, block } => {
                let request = Request::new(text).phrase(phrase);
                let answer = facts.ask(budget.into_iter().fold(request, Request::budget)).await?;
                let text = match block {
                    true => answer.block.clone().unwrap_or_default(),
                    false => print::answer(&answer),
                };
                return Ok(out.result(json!(answer), text)?);
            }
            Command::List { all } => return list(&facts, all, out).await,
            Command::Show(Which { id }) => {
                let history = facts.history(&id).await?;
                return Ok(out.result(json!(history), print::history(&history))?);
            }
            Command::Conflicts => {
                let mut all = facts.conflicts().await?.into_iter();
                return Ok(all.try_for_each(|it| out.result(json!(it), print::conflict(&it)))?);
            }
            Command::Events { after, follow } => return events(&facts, after, follow, out).await,
        };
        if changes.changes.is_empty() && changes.questions.is_empty() && !out.json {
            output::note("No fact changed.");
        }
        Ok(print::changes(&changes, out)?)
    }
}

/// The identity, with a user. A SQLite file is one person's unless `--user` says otherwise.
pub fn user_identity(options: &Options) -> Result<seasoned::Identity> {
    let (mut identity, location) = (options.identity()?, options.location());
    let is_embedded = location.identity().is_some() && location.tenant().is_none();
    if identity.user.is_none() && !is_embedded {
        return Err(wrong_usage(
            "facts belong to one user, and Postgres has no default: give --user",
        ));
    }
    identity.user.get_or_insert_with(|| "local".into());
    Ok(identity)
}

async fn list(facts: &facts::Facts, all: bool, out: &Output) -> Result<()> {
    let listing = Listing::default().all(all).limit(PAGE);
    let mut page = facts.list(listing).await?;
    if page.is_empty() {
        output::hint("No facts here. `seasoned facts observe` records a message.");
    }
    loop {
        page.iter().try_for_each(|it| out.result(json!(it), print::line(it)))?;
        match page.last().filter(|_| page.len() == PAGE) {
            Some(last) => page = facts.list(listing.after(last.fact.id)).await?,
            None => return Ok(()),
        }
    }
}

async fn events(facts: &facts::Facts, mut after: i64, follow: bool, out: &Output) -> Result<()> {
    loop {
        let page = facts.events(after, PAGE).await?;
        page.iter().try_for_each(|it| out.result(json!(it), print::event(it)))?;
        match page.last() {
            Some(last) => after = last.seq,
            None if follow => tokio::time::sleep(POLL).await,
            None => return Ok(()),
        }
    }
}
