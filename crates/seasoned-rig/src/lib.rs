//! Gives a [rig](https://docs.rs/rig-agent) agent a memory of what your checks verified.
//!
//! ```no_run
//! use rig_agent::AgentBuilder;
//! use rig_core::providers::openai::OpenAI;
//! use seasoned::{Experience, verify};
//! use seasoned_rig::WithExperience;
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let experience = Experience::open("lessons.db").await?;
//! let agent = AgentBuilder::new(OpenAI::from_env()?.chat("gpt-5.2"))
//!     .default_max_turns(20)
//!     .with_experience(experience.verified_by(verify::command("cargo test")))
//!     .build();
//! agent.prompt("Make the billing tests pass").await?;
//! # Ok(()) }
//! ```
//!
//! Each prompt, chat message or stream is one [`seasoned::Run`]. [`RunOptions`] says whose it is.
//!
//! # What the model is shown
//!
//! The block is a context document, which rig puts in the first user message. A hint follows the
//! result of the call that failed, and stays there. So each request of a run begins with the one
//! before it, and a provider's prompt cache holds.
//!
//! # What is captured
//!
//! Calls are read from the run's messages, so a lesson holds only what the model wrote and saw.
//!
//! | The call | Is captured as |
//! |---|---|
//! | returns `Ok` | its output, which may state a failure: `Exit code 2`, `{"ok": false}` |
//! | returns `Err` | a failure, with the text that the model saw. rig hides an ordinary error's message, so return a `ToolExecutionError` |
//! | is rewritten by another hook | the model's own arguments, and the rewritten result |
//! | runs beside others | timed, so that calls that overlap are not taken for each other's remedy |
//! | names an unknown tool, or has malformed arguments | a failure |
//! | is skipped by a hook, or refused by its tool | nothing |
//!
//! # Limits
//!
//! - In a chat, each message has its own block. Where that differs from the last, the prompt cache
//!   misses once.
//! - A prompt with no text has no memory. Nor has a run that is resumed after its first turn.
//! - A run that is cancelled or dropped while its tools are running loses that turn's calls.
//! - A stream's last item waits for the verifier. Its text does not.

mod embedder;
mod hints;
mod hook;
mod options;
mod transcript;

use rig_agent::AgentBuilder;
use seasoned::Learner;

pub use self::{embedder::RigEmbedder, options::RunOptions};

/// Adds [`with_experience`](Self::with_experience) to rig's [`AgentBuilder`].
pub trait WithExperience: sealed::Sealed {
    /// Shows the agent what worked before, and learns from each run that `learner` verifies.
    ///
    /// It takes [`Experience::verified_by`](seasoned::Experience::verified_by), or a bare verifier
    /// for the default store. The answer returns once the run is verified and stored. A run that
    /// ends in an error, or is dropped, is quarantined.
    #[must_use]
    fn with_experience(self, learner: impl Into<Learner>) -> Self;
}

impl<Tools> WithExperience for AgentBuilder<Tools> {
    fn with_experience(self, learner: impl Into<Learner>) -> Self {
        self.add_hook(hook::ExperienceHook(learner.into()))
    }
}

mod sealed {
    pub trait Sealed {}
    impl<Tools> Sealed for rig_agent::AgentBuilder<Tools> {}
}
