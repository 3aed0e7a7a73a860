//! The settings of a harvest, and the verdict that they give a run.

use std::{
    io::{self, Read},
    path::Path,
};

use seasoned_core::{
    capture::{
        call::{Capture, Proof},
        weakening::weakens_tests,
    },
    model::{run::ToolCall, verdict::Check},
};
use seasoned_input::text;

use crate::{Runs, turn::Turn};

const EXTENSIONS: &[&str] = &[".json", ".jsonl", ".ndjson", ".traj"];

/// Folders that Claude Code keeps for a session. What matters in them is read with its transcript.
const SESSION_FOLDERS: &[&str] = &["subagents", "tool-results"];

/// The check that a turn fails when its user rewinds it.
const KEPT: &str = "kept by the user";

/// Rewards are sums of floats.
const REWARD_SLACK: f64 = 1e-6;

/// Why a transcript, or the rest of one, was not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Nothing in it is of a known format.
    #[error(
        "unknown format ({0}): expected a Claude Code, Codex or Gemini CLI transcript, an OpenAI \
         or Anthropic message list, or an ATIF trajectory"
    )]
    UnknownFormat(&'static str),
    /// The command given to [`Harvester::verified_by`] cannot verify anything.
    #[error("expected a command whose exit status is its verdict, such as 'cargo test'")]
    NotACheck,
}

/// Reads transcripts as runs.
#[derive(Debug, Clone)]
#[must_use]
pub struct Harvester {
    pub(crate) capture: Capture,
    proofs: Vec<(String, Proof)>,
    min_reward: f64,
}

impl Default for Harvester {
    fn default() -> Self {
        Self { capture: Capture::default(), proofs: Vec::new(), min_reward: 1.0 }
    }
}

impl Harvester {
    /// One for which only a reward of 1 verifies a run.
    pub fn new() -> Self {
        Self::default()
    }

    /// Verifies a run in which `command` last passed after the last edit. If several are given,
    /// all must have.
    pub fn verified_by(mut self, command: &str) -> Result<Self, Error> {
        let proof = self.capture.proof(command).ok_or(Error::NotACheck)?;
        self.proofs.push((command.trim().to_owned(), proof));
        Ok(self)
    }

    /// The least reward that verifies an episode.
    pub fn min_reward(self, min_reward: f64) -> Self {
        Self { min_reward, ..self }
    }

    /// The runs in `input`, which need not be buffered. They cite `path` as their source, and
    /// subagents' transcripts and the reward of a Harbor trial are looked for beside it.
    pub fn read<'a>(
        &'a self,
        path: impl AsRef<Path>,
        input: impl Read + 'a,
    ) -> Result<Runs<'a>, Error> {
        Ok(Runs::new(self, path.as_ref(), text::lossy(text::unzipped(input)?)))
    }

    /// Empty when nothing speaks for or against the run, which makes it a draft. `is_weakened` says
    /// that tests were taken away since the last pass, and so goes from one turn to the next.
    pub(crate) fn checks(
        &self,
        turn: &Turn,
        is_live: bool,
        calls: &[ToolCall],
        is_weakened: &mut bool,
    ) -> Vec<Check> {
        if turn.is_undone {
            return vec![Check::new(KEPT, false)];
        }
        let proved = |(name, proof): &(String, Proof)| {
            Some(Check::new(name, proof.verdict(&self.capture, calls)?))
        };
        let mut checks: Vec<_> = self.proofs.iter().filter_map(proved).collect();
        *is_weakened |= !self.proofs.is_empty() && weakens_tests(&self.capture, calls);
        let has_pass = checks.iter().any(|check| check.passed == Some(true));
        if has_pass && std::mem::take(is_weakened) || is_live || checks.len() < self.proofs.len() {
            checks.retain(|check| check.passed == Some(false));
        }
        let passes = |reward| reward + REWARD_SLACK >= self.min_reward;
        checks.extend(turn.reward.map(|reward| Check::new("reward", passes(reward))));
        checks
    }
}

/// Whether a file that is found in a folder is worth opening.
pub fn is_transcript_name(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = path.parent().unwrap_or(path);
    // macOS leaves a `._` file beside each one that it copies.
    !name.starts_with("._")
        && !SESSION_FOLDERS.iter().any(|name| folder.ends_with(name))
        && EXTENSIONS.iter().any(|extension| text::uncompressed_name(&name).ends_with(extension))
}
