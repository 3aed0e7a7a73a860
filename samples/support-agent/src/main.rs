//! A support agent meets a refund that is stuck on a lock. For the next customer it is told the
//! strategy that worked, and nothing about the first.
//!
//! `cargo run -p support-agent` shows both tickets.

mod backend;
mod model;

use std::{future::ready, time::Duration};

use anyhow::Result;
use rig_agent::AgentBuilder;
use rig_core::providers::openai::OpenAIConfig;
use scripted_model::ScriptedModel;
use seasoned::{Experience, verify};
use seasoned_rig::WithExperience;

use crate::backend::{Backend, Refund};

/// Made-up customers.
const TICKETS: [(&str, &str); 2] = [
    (
        "A-4812",
        "This is Test Customerone, 1 Sample Street. My refund for the kettle is stuck, order A-4812.",
    ),
    ("A-5907", "The refund of order A-5907 seems to be stuck. Can you look into it?"),
];

#[tokio::main]
async fn main() -> Result<()> {
    println!("Model: SCRIPTED, not a language model. It decides from each request alone.");
    let (folder, model) = (tempfile::tempdir()?, ScriptedModel::start(model::script).await?);
    let client = OpenAIConfig::new("none").with_base_url(model.url()).client();
    // `Experience::open(path)` would do. The longer deadline is for a debug build on a busy machine.
    let settings = Experience::builder().recall_deadline(Duration::from_secs(30));
    let experience = settings.open(folder.path().join("lessons.db")).await?;
    let backend = Backend::default();

    for (number, (order, ticket)) in (1..).zip(TICKETS) {
        println!("\nRun {number}: {ticket}");
        let state = backend.clone();
        let refunded = verify::from_fn("refunded", move |_| ready(state.is_refunded(order)));
        let agent = AgentBuilder::new(client.chat("scripted"))
            .default_max_turns(5)
            .tool(Refund(backend.clone()))
            .with_experience(experience.verified_by(refunded))
            .build();
        println!("Answer: {}", agent.prompt(ticket).await?.output());
        experience.flush().await?;

        let first = model.take_requests().into_iter().next();
        println!(
            "\nThe model's first request held:\n{}",
            first.map(|it| it.text("user")).unwrap_or_default()
        );
    }
    Ok(())
}
