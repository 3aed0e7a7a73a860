//! The coding agents that we serve: where each keeps its files, and what its events mean.

mod claude_code;
mod codex;
mod gemini;

use std::{
    env, fmt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::event::{Event, Happening};
use crate::repository::Preferences;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Host {
    ClaudeCode,
    Codex,
    Gemini,
}

/// An event that we answer.
pub struct Subscription {
    pub name: &'static str,
    pub matcher: Option<&'static str>,
    /// When the host kills the hook, which has ended itself long before.
    seconds: u64,
}

const fn on(name: &'static str) -> Subscription {
    Subscription { name, matcher: None, seconds: 10 }
}

/// The event at which the verifier runs.
const fn verifying(name: &'static str) -> Subscription {
    Subscription { seconds: Preferences::MAX_TIMEOUT.as_secs() + 30, ..on(name) }
}

impl Host {
    pub const ALL: [Self; 3] = [Self::ClaudeCode, Self::Codex, Self::Gemini];

    /// As in `seasoned hook NAME`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }

    pub fn events(self) -> &'static [Subscription] {
        match self {
            Self::ClaudeCode => claude_code::EVENTS,
            Self::Codex => codex::EVENTS,
            Self::Gemini => gemini::EVENTS,
        }
    }

    /// In the unit that its settings have.
    pub fn timeout(self, event: &Subscription) -> u64 {
        event.seconds * if self == Self::Gemini { 1000 } else { 1 }
    }

    /// Files are named from `work_tree`, so that worktrees share lessons.
    pub fn read(self, event: &Event, work_tree: &Path) -> Vec<Happening> {
        match self {
            Self::ClaudeCode => claude_code::read(event, work_tree),
            Self::Codex => Vec::from_iter(codex::read(event, work_tree)),
            Self::Gemini => Vec::from_iter(gemini::read(event, work_tree)),
        }
    }

    /// Where it keeps the user's settings and transcripts.
    pub fn folder(self) -> Result<PathBuf> {
        let given = |name| env::var_os(name).filter(|it| !it.is_empty()).map(PathBuf::from);
        let at_home = |name| Some(env::home_dir()?.join(name));
        match self {
            Self::ClaudeCode => given("CLAUDE_CONFIG_DIR").or_else(|| at_home(".claude")),
            Self::Codex => given("CODEX_HOME").or_else(|| at_home(".codex")),
            Self::Gemini => {
                given("GEMINI_CLI_HOME").map(|it| it.join(".gemini")).or_else(|| at_home(".gemini"))
            }
        }
        .context("there is no home directory: give --settings")
    }

    pub fn settings(self) -> Result<PathBuf> {
        Ok(self.folder()?.join(if self == Self::Codex { "hooks.json" } else { "settings.json" }))
    }

    pub fn is_installed(self) -> bool {
        let program = self.name().trim_end_matches("-code");
        let folders = env::var_os("PATH").unwrap_or_default();
        self.folder().is_ok_and(|it| it.is_dir())
            || env::split_paths(&folders).any(|it| it.join(program).is_file())
    }

    /// The files of instructions that it reads in `work_tree`.
    pub fn instructions(self, work_tree: &Path) -> Vec<PathBuf> {
        let (shared, own) = (
            work_tree.join("AGENTS.md"),
            match self {
                Self::ClaudeCode => work_tree.join("CLAUDE.md"),
                Self::Codex => return vec![work_tree.join("AGENTS.md")],
                Self::Gemini => work_tree.join("GEMINI.md"),
            },
        );
        let reads_shared = match crate::user_file::read(&own).ok().flatten() {
            Some(text) => text.contains("@AGENTS.md") || text.contains("@./AGENTS.md"),
            None => self == Self::ClaudeCode,
        };
        [own].into_iter().chain(reads_shared.then_some(shared)).collect()
    }

    /// What the user has to do before its hooks run.
    pub fn last_step(self) -> Option<&'static str> {
        (self == Self::Codex).then_some("Codex runs them once you have trusted them, with /hooks.")
    }
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
        })
    }
}
