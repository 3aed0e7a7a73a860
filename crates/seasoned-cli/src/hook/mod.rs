//! `seasoned hook`: memory for a coding agent, through the commands that it runs at each event.

mod answer;
mod event;
mod install;
pub mod settings;
mod watchdog;

use std::{env, path::PathBuf, process, time::Duration};

use anyhow::{Context, Result};
use clap::Subcommand;
use etcetera::BaseStrategy;

use crate::{
    intake::Keeping,
    options::Options,
    output::{self, Output},
    values::duration,
};

#[derive(Subcommand)]
pub enum Hook {
    /// Answer one Claude Code event on stdin; always exits with 0
    ClaudeCode {
        /// When to give up, not counting the verifier's time
        #[arg(long, default_value = "2s", value_name = "DURATION", value_parser = duration)]
        deadline: Duration,
        #[command(flatten)]
        keeping: Keeping,
    },
    /// Add the hooks to Claude Code's settings, and set this repository's verifier
    ///
    /// Options such as --db and --user are written into the hooks' command. --project names this
    /// repository's project.
    Install(install::Install),
    /// Remove the hooks from Claude Code's settings, and leave the rest
    Uninstall(settings::Place),
}

impl Hook {
    pub async fn run(self, options: &Options, out: &Output) -> Result<()> {
        match self {
            Self::ClaudeCode { deadline, keeping } => {
                let watchdog = watchdog::Watchdog::start(deadline);
                if let Err(error) = answer::answer(options, &keeping, &watchdog).await {
                    output::note(format!("seasoned: {error:#}"));
                }
                // Returning would wait for whatever is still stuck on the store.
                process::exit(0)
            }
            Self::Install(install) => install.run(options, out),
            Self::Uninstall(place) => install::uninstall(&place, out),
        }
    }
}

/// Ends the program over a wrong flag or variable. To Claude Code the usual status, 2, means
/// "block the prompt", so a hook exits with 0.
pub fn exit_on_usage(error: &clap::Error) -> ! {
    let arguments: Vec<_> = env::args_os().collect();
    let arguments: Vec<_> = arguments.iter().map(|it| it.to_string_lossy()).collect();
    if !answers_events(&arguments) {
        error.exit()
    }
    let _ = error.print();
    process::exit(0)
}

/// Whether a command line is `… hook … claude-code …`.
fn answers_events(words: &[impl AsRef<str>]) -> bool {
    let after_hook = words.iter().map(AsRef::as_ref).skip_while(|word| *word != "hook");
    let mut verbs =
        after_hook.filter(|word| ["claude-code", "install", "uninstall"].contains(word));
    verbs.next() == Some("claude-code")
}

/// Where turns wait between one hook and the next.
fn sessions() -> Result<PathBuf> {
    let user = etcetera::choose_base_strategy().context("there is no home directory")?;
    Ok(user.data_dir().join("seasoned").join("sessions"))
}
