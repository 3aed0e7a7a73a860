//! The `seasoned` command. Each subcommand is a thin caller of the one engine.

mod asking;
mod batch;
mod chat;
mod code;
mod contract;
mod db;
mod demo;
mod doctor;
mod embedding;
mod eval;
mod explain;
mod facts;
mod grants;
mod harvest;
mod help;
mod hook;
mod init;
mod input;
mod instructions;
mod intake;
mod keys;
mod learn;
mod lessons;
mod mcp;
mod near_miss;
mod notes;
mod options;
mod output;
mod playbook;
mod recall;
mod replay;
mod report;
mod repository;
mod serve;
mod signals;
mod stats;
mod telemetry;
mod transcripts;
mod transfer;
mod user_file;
mod values;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{options::Options, output::Output};

/// Memory for agents that keeps only what your own checks verified.
#[derive(Parser)]
#[command(
    name = "seasoned",
    version,
    max_term_width = 100,
    after_help = "\
Start with `seasoned demo`. Results go to stdout, progress and errors to stderr.
Exit status: 0 done (also when nothing matched), 1 failed, 2 wrong usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run the whole loop twice on a throwaway store, with no key and no network
    Demo(demo::Demo),
    /// Set this repository up for the coding agents on this machine
    Init(init::Init),
    /// Turn run documents into lessons
    Learn(learn::Learn),
    /// Turn other agents' transcripts into lessons, or find what recurs in source code
    Harvest(harvest::Harvest),
    /// Tell which mistakes recurred in past runs, and which would have been prevented
    Replay(replay::Replay),
    /// Print the briefing and lessons for a task, or the fix for an error
    Recall(recall::Recall),
    /// List, add, edit, pin, approve and revoke what every run is briefed on
    #[command(subcommand)]
    Playbook(playbook::Playbook),
    /// List, inspect, approve, revoke and delete lessons
    #[command(subcommand)]
    Lessons(lessons::Lessons),
    /// Tell whether memory helps, and which tasks, faults and patterns recur
    Stats(stats::Stats),
    /// Give the result of a check that a stored run is waiting for
    SignOff(lessons::SignOff),
    /// Share this project's lessons with other projects
    #[command(subcommand)]
    Grants(grants::Grants),
    /// What is known about the user: observe, ask, list, forget
    Facts(facts::Facts),
    /// Add Markdown, text and calendar files, and search them
    #[command(subcommand)]
    Notes(notes::Notes),
    /// Measure search on documents and queries with known answers
    #[command(subcommand)]
    Eval(eval::Eval),
    /// Give a coding agent memory through its hooks
    #[command(subcommand)]
    Hook(hook::Hook),
    /// Check the store, schema, roles, embedder and hooks, and say how to fix each
    Doctor(doctor::Doctor),
    /// Serve the dashboard, the HTTP API, and MCP over HTTP
    Serve(serve::Serve),
    /// Create, list and revoke the server's API keys
    #[command(subcommand)]
    Keys(keys::Keys),
    /// Offer recall to an MCP client, on standard input and output
    Mcp(mcp::Mcp),
    /// Write the tenant's records as JSON Lines, or only those of the --project or --user named
    Export,
    /// Read records from another store, or from AgentExperience
    Import(transfer::Import),
    /// Check what a port in another language wrote
    #[command(subcommand)]
    Contract(contract::Contract),
    /// For operators: migrate, prune, erase and audit
    #[command(subcommand)]
    Db(db::Db),
    /// Print a completion script for your shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// A command that went on past bad input, and has already said what was wrong.
#[derive(Debug)]
struct AlreadyReported;

impl AlreadyReported {
    fn if_any(faults: usize) -> Result<()> {
        if faults == 0 { Ok(()) } else { Err(Self.into()) }
    }
}

impl std::error::Error for AlreadyReported {}

impl std::fmt::Display for AlreadyReported {
    fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Ok(())
    }
}

#[tokio::main(worker_threads = 1)]
async fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| hook::exit_on_usage(&help::shortened(error)));
    let _telemetry = telemetry::start();
    let Err(error) = run(cli).await else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return ExitCode::from(2);
    }
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if !error.is::<AlreadyReported>() {
        output::note(format!("seasoned: {}", output::causes(&error)));
    }
    ExitCode::FAILURE
}

async fn run(Cli { command, options }: Cli) -> Result<()> {
    let out = &Output { json: options.json };
    let result = match command {
        Command::Demo(demo) => demo.run(out).await,
        Command::Init(init) => init.run(&options).await,
        Command::Learn(learn) => learn.run(&options, out).await,
        Command::Harvest(harvest) => harvest.run(&options, out).await,
        Command::Replay(replay) => replay.run(&options, out).await,
        Command::Playbook(playbook) => playbook.run(&options, out).await,
        Command::Recall(recall) => recall.run(&options, out).await,
        Command::Lessons(lessons) => lessons.run(&options, out).await,
        Command::Stats(stats) => stats.run(&options, out).await,
        Command::SignOff(sign_off) => sign_off.run(&options, out).await,
        Command::Grants(grants) => grants.run(&options, out).await,
        Command::Facts(facts) => facts.run(&options, out).await,
        Command::Notes(notes) => notes.run(&options, out).await,
        Command::Eval(eval) => eval.run(&options, out).await,
        Command::Hook(hook) => hook.run(&options, out).await,
        Command::Doctor(doctor) => doctor.run(&options, out).await,
        Command::Serve(serve) => serve.run(&options, out),
        Command::Keys(keys) => keys.run(&options, out).await,
        Command::Mcp(mcp) => mcp.run(&options).await,
        Command::Export => transfer::export(&options).await,
        Command::Import(import) => import.run(&options, out).await,
        Command::Contract(contract) => contract.run(out),
        Command::Db(db) => db.run(&options, out).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "seasoned", &mut script);
            Ok(output::print(String::from_utf8(script)?.trim_end())?)
        }
    };
    if let Some(seasoned::Error::NoSuchLesson(_) | seasoned::Error::NoSuchEntry(_)) =
        result.as_ref().err().and_then(|it| it.downcast_ref())
    {
        output::hint(options.elsewhere());
    }
    result.and(options.chat.finish().await)
}

/// An error that exits with 2, as one from the parser does.
fn wrong_usage(message: &str) -> anyhow::Error {
    Cli::command().error(clap::error::ErrorKind::MissingRequiredArgument, message).into()
}
