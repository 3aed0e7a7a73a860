//! `seasoned hook`: memory for a coding agent, through the commands that it runs at each event.

mod answer;
pub mod ending;
mod event;
pub mod hosts;
pub mod install;
mod remember;
pub mod settings;
mod trust;
mod watchdog;

use std::{env, path::PathBuf, process, time::Duration};

use anyhow::{Context, Result};
use clap::{Args, Subcommand};
use etcetera::BaseStrategy;

use self::hosts::Host;
use crate::{
    intake::Keeping,
    options::Options,
    output::{self, Output},
    values::duration,
};

#[derive(Subcommand)]
pub enum Hook {
    /// Answer one Claude Code event on stdin; always exits with 0
    ClaudeCode(Answering),
    /// Answer one Codex event on stdin; always exits with 0
    Codex(Answering),
    /// Answer one Gemini CLI event on stdin; always exits with 0
    Gemini(Answering),
    /// Add the hooks to a coding agent's settings, and set this repository's verifier
    ///
    /// Options such as --db and --user are written into the hooks' command. --project names this
    /// repository's project.
    Install(install::Install),
    /// Remove the hooks from the coding agents' settings, and leave the rest
    Uninstall(settings::Place),
    /// Let the hooks run the verifier that this repository has committed, as it reads now
    Trust(trust::Trust),
}

#[derive(Args)]
pub struct Answering {
    /// When to give up, not counting the verifier's time
    #[arg(long, env = "SEASONED_HOOK_DEADLINE", default_value = "2s", value_name = "DURATION", value_parser = duration)]
    deadline: Duration,
    #[command(flatten)]
    keeping: Keeping,
}

impl Hook {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        let (host, Answering { deadline, keeping }) = match self {
            Self::ClaudeCode(answering) => (Host::ClaudeCode, answering),
            Self::Codex(answering) => (Host::Codex, answering),
            Self::Gemini(answering) => (Host::Gemini, answering),
            Self::Install(install) => return install.run(options, out),
            Self::Uninstall(place) => return install::uninstall(&place, out),
            Self::Trust(trust) => return trust.run(out),
        };
        let watchdog = watchdog::Watchdog::start(deadline);
        if let Err(error) = answer::answer(host, options, &keeping, &watchdog).await {
            output::note(format!("seasoned: {}", output::causes(&error)));
        }
        // Returning would wait for whatever is still stuck on the store.
        process::exit(0)
    }
}

/// Ends the program over a wrong flag or variable. To a host the usual status, 2, means
/// "block the prompt", so a hook exits with 0.
pub fn exit_on_usage(error: &clap::Error) -> ! {
    let arguments: Vec<_> = env::args_os().collect();
    let arguments: Vec<_> = arguments.iter().map(|it| it.to_string_lossy()).collect();
    if host_in(&arguments).is_none() {
        error.exit()
    }
    let _ = error.print();
    process::exit(0)
}

/// The host whose events a command line answers: `… hook … claude-code …`.
fn host_in(words: &[impl AsRef<str>]) -> Option<Host> {
    let after_hook = words.iter().map(AsRef::as_ref).skip_while(|word| *word != "hook");
    let mut verbs = after_hook.take_while(|word| !["install", "uninstall", "trust"].contains(word));
    verbs.find_map(|word| Host::ALL.into_iter().find(|host| host.name() == word))
}

/// Where turns wait between one hook and the next.
pub fn sessions() -> Result<PathBuf> {
    let user = etcetera::choose_base_strategy().context("there is no home directory")?;
    Ok(user.data_dir().join("seasoned").join("sessions"))
}
