//! Other agents' transcripts, read as Seasoned's runs.
//!
//! It reads Claude Code, Codex and Gemini CLI transcripts, OpenAI and Anthropic message lists, and
//! ATIF trajectories, plain or compressed. The runs are not sanitized yet: give them to a batch that
//! is `for_review`, so that those with no verdict become drafts.
//!
//! ```
//! let messages = r#"{"reward": 1, "messages": [
//!     {"role": "user", "content": "Build the site"},
//!     {"role": "assistant", "tool_calls": [
//!         {"id": "1", "function": {"name": "bash", "arguments": "{\"command\": \"make\"}"}}]},
//!     {"role": "tool", "tool_call_id": "1", "content": "Exit code 0"}]}"#;
//!
//! let harvester = seasoned_traces::Harvester::new();
//! let runs = harvester.read("episode.json", messages.as_bytes())?;
//! let runs: Vec<_> = runs.collect::<Result<_, _>>()?;
//! assert_eq!((&*runs[0].task, runs[0].checks[0].passed), ("Build the site", Some(true)));
//! # Ok::<(), seasoned_traces::Error>(())
//! ```

mod conversation;
mod ending;
mod formats;
mod harvester;
#[doc(hidden)]
pub mod hosts;
mod personal;
mod private;
// For the hooks, which read the same requests as they happen.
#[doc(hidden)]
pub mod request;
mod reward;
mod runs;
mod skipped;
mod subagent;
mod turn;

pub use self::{
    harvester::{Error, Harvester, is_transcript_name},
    runs::Runs,
    skipped::Skipped,
};
