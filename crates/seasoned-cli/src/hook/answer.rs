//! What each of Claude Code's events does to the session.

use std::{io, time::Duration};

use anyhow::Result;
use seasoned::{Experience, Session, verify};
use tokio::time::timeout;

use super::{event::Event, watchdog::Watchdog};
use crate::{
    intake::Keeping,
    options::Options,
    output,
    repository::{Preferences, Repository},
    signals,
};

/// Claude Code moves context of over 10,000 characters to a file.
const MAX_CONTEXT_BYTES: usize = 8000;

pub async fn answer(options: &Options, keeping: &Keeping, watchdog: &Watchdog) -> Result<()> {
    let event = Event::read(io::stdin().lock())?;
    let name = event.hook_event_name.as_str();
    if !super::settings::EVENTS.iter().any(|it| it.name == name) {
        return Ok(());
    }
    // The agent may have deleted the folder that it was in.
    let cwd = event.cwd.iter().flat_map(|cwd| cwd.ancestors()).find(|folder| folder.exists());
    let repository = Repository::containing(cwd.unwrap_or(".".as_ref()))?;
    let experience = open(options, keeping, &repository, name, watchdog.deadline).await?;
    let session = experience.session(super::sessions()?, &event.session_id).await?;

    let mut context = None;
    match name {
        "UserPromptSubmit" => {
            if let Some(task) = event.request() {
                context = session.begin(&task).await?;
            }
        }
        "PostToolUse" | "PostToolUseFailure" => {
            if let Some(call) = event.call(&repository.work_tree) {
                context = session.report(call).await?;
            }
        }
        "Stop" if !event.is_waiting() => {
            let stopped = signals::stopped()?;
            tokio::select! {
                finished = finish(&session, &repository, watchdog) => finished?,
                // Dropping the verifier kills its process group, which no signal to ours reaches.
                () = stopped => return Ok(()),
            }
            experience.flush().await?;
        }
        "SessionStart" if event.source.as_deref() == Some("compact") => session.forget_shown()?,
        "SessionEnd" => session.end().await?,
        _ => {}
    }
    Ok(context.map_or(Ok(()), |context| output::print(&event.answer(&context).to_string()))?)
}

/// The waits add up to less than `deadline`, so that a turn begins even while the store is down.
async fn open(
    options: &Options,
    keeping: &Keeping,
    repository: &Repository,
    event: &str,
    deadline: Duration,
) -> Result<Experience> {
    let mut builder = keeping
        .add_to(options.builder())
        .identity(options.identity_in(repository)?)
        .block(options.chat.block().max_bytes(MAX_CONTEXT_BYTES))
        .recall_deadline(deadline / 2);
    // A hint is found by its symptom alone, so a tool's event never waits for a model to load.
    if matches!(event, "UserPromptSubmit" | "Stop") {
        match timeout(deadline / 3, options.embedding.add_to(builder.clone())).await {
            Ok(Ok(with_embedder)) => builder = with_embedder,
            Ok(Err(error)) => output::note(format!("seasoned: matching by words alone: {error:#}")),
            Err(_) => output::note("seasoned: matching by words alone: the embedder is slow"),
        }
    }
    Ok(builder.open_lazily(options.location()))
}

async fn finish(session: &Session, repository: &Repository, watchdog: &Watchdog) -> Result<()> {
    let preferences = Preferences::of(repository)?;
    let Some(command) = &preferences.verified_by else {
        return Ok(session.finish_for_review().await.map(drop)?);
    };
    let verifier = verify::command(command).dir(&repository.work_tree);
    let verifier = watchdog.sparing(verifier.timeout(preferences.timeout()));
    Ok(session.finish(verifier).await.map(drop)?)
}
