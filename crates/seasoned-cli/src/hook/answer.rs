//! What each event does to the session, and what goes back to the host.

use std::{io, time::Duration};

use anyhow::Result;
use seasoned::{
    Experience,
    session::{Prompt, Session},
};
use seasoned_traces::request;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{
    ending,
    event::{Event, Happening},
    hosts::Host,
    remember,
    watchdog::Watchdog,
};
use crate::{
    instructions, intake::Keeping, options::Options, output, repository::Repository, signals,
};

/// Claude Code moves context of over 10,000 characters to a file.
const MAX_CONTEXT_BYTES: usize = 8000;

/// It decides nothing: it only adds context for the model, or a line for the user.
#[derive(Default)]
struct Answer {
    context: Vec<String>,
    for_user: Vec<String>,
    /// A subagent's prompt, with its briefing.
    prompt: Option<String>,
}

pub async fn answer(
    host: Host,
    options: &Options,
    keeping: &Keeping,
    watchdog: &Watchdog,
) -> Result<()> {
    let event = Event::read(io::stdin().lock())?;
    let repository = Repository::containing(event.cwd().unwrap_or(".".as_ref()))?;
    let happenings = host.read(&event, &repository.work_tree);
    let Some(first) = happenings.first() else { return Ok(()) };
    let experience = open(options, keeping, &repository, first, watchdog.deadline).await?;
    let mut session = experience.session(super::sessions()?, event.text("session_id")).await?;
    if let Some(id) = event["agent_id"].as_str() {
        session = session.subagent(id);
    }
    // Not every subagent is given the repository's instructions.
    if event["agent_id"].is_null() && matches!(first, Happening::Prompt(..) | Happening::NewContext)
    {
        session = session.assuming(instructions::says(&host.instructions(&repository.work_tree)));
    }

    let mut answer = Answer::default();
    for happening in happenings {
        match happening {
            Happening::TurnEnded => {
                let stopped = signals::stopped()?;
                tokio::select! {
                    lines = ending::finish(&session, &experience, &repository, watchdog) => answer.for_user = lines?,
                    // Dropping the verifier kills its process group, which no signal to ours reaches.
                    () = stopped => return Ok(()),
                }
                experience.flush().await?;
            }
            Happening::SessionEnded => return Ok(session.end().await?),
            other => answer.add(other, &event, &session, (&experience, options)).await?,
        }
    }
    Ok(answer.json(&event).map_or(Ok(()), |json| output::print(&json.to_string()))?)
}

impl Answer {
    async fn add(
        &mut self,
        happening: Happening,
        event: &Event,
        session: &Session,
        (experience, options): (&Experience, &Options),
    ) -> Result<()> {
        match happening {
            Happening::Prompt(words, turn_id) => {
                let prompt = Prompt::from(&*words)
                    .run_id(request::turn_name(event.text("session_id"), &words));
                self.context.extend(
                    session.begin(turn_id.into_iter().fold(prompt, Prompt::turn_id)).await?,
                );
                self.for_user = remember::propose(&words, experience, options).await;
            }
            Happening::Call(call) => self.context.extend(session.report(*call).await?),
            Happening::BackgroundEnded { id, exit_code, output } => {
                self.context.extend(session.report_end(&id, exit_code, &output).await?);
            }
            Happening::NewContext => self.context.extend(session.brief().await?),
            Happening::ContextLost => session.forget_shown()?,
            Happening::Delegating => {
                let prompt = event["tool_input"]["prompt"].as_str();
                self.prompt = session
                    .brief()
                    .await?
                    .zip(prompt)
                    .map(|(block, prompt)| format!("{block}\n\n{prompt}"));
            }
            // The parent has its briefing still, and none of the hints that the subagent was given.
            Happening::BackFromSubagent => drop(session.brief().await?),
            Happening::TurnEnded | Happening::SessionEnded => {}
        }
        Ok(())
    }

    fn json(self, event: &Event) -> Option<Value> {
        let mut json = Value::Null;
        if let Some(prompt) = self.prompt {
            // These replace the call's arguments.
            let mut arguments = event["tool_input"].clone();
            arguments["prompt"] = prompt.into();
            json["hookSpecificOutput"] =
                json!({ "hookEventName": event.name(), "tool_input": arguments });
        } else if !self.context.is_empty() {
            json["hookSpecificOutput"] = json!({ "hookEventName": event.name(), "additionalContext": self.context.join("\n") });
        }
        if !self.for_user.is_empty() {
            json["systemMessage"] = self.for_user.join("\n").into();
        }
        Some(json).filter(|it| !it.is_null())
    }
}

/// The waits add up to less than `deadline`, so that a turn begins even while the store is down.
async fn open(
    options: &Options,
    keeping: &Keeping,
    repository: &Repository,
    happening: &Happening,
    deadline: Duration,
) -> Result<Experience> {
    let mut builder = keeping
        .add_to(options.builder())
        .identity(options.identity_in(repository)?)
        .block(options.chat.block().max_bytes(MAX_CONTEXT_BYTES))
        .recall_deadline(deadline / 2);
    // A hint is found by its symptom alone, so a tool's event never waits for a model to load.
    if matches!(happening, Happening::Prompt(..) | Happening::TurnEnded) {
        match timeout(deadline / 3, options.embedding.add_to(builder.clone())).await {
            Ok(Ok(with_embedder)) => builder = with_embedder,
            Ok(Err(error)) => output::note(format!("seasoned: matching by words alone: {error:#}")),
            Err(_) => output::note("seasoned: matching by words alone: the embedder is slow"),
        }
    }
    Ok(builder.open_lazily(options.location()))
}
