//! An agent's conversation whose events each reach a new process, as a coding agent's hooks do.

mod ending;
mod files;

use std::{fmt, io, path::Path};

use jiff::Timestamp;
use seasoned_core::{
    capture::call::Call,
    model::{
        delivery::Arm,
        identity::Caller,
        key::{Digest, Id},
    },
    recall::answer::Shown,
};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Seal, StoreError};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use self::files::{Folder, Turn};
use crate::{
    Check, Error, Experience, Query, ToolCall,
    experience::guarded,
    search::{Considered, Question},
    telemetry,
};

/// A conversation of one run after another, kept in files so that any process can carry it on.
///
/// The files are the user's alone, hold only what is sanitized, and are sealed with the tenant's
/// key if it has one. Nothing is shown twice, and what was shown counts for each later run.
/// The files are read and written on the calling thread.
pub struct Session {
    experience: Experience,
    caller: Caller,
    folder: Folder,
}

/// What outlasts a run.
#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The last request, which calls that come after its run has ended still belong to.
    task: Sanitized,
    /// The open run's.
    arm: Option<Arm>,
    shown: Shown,
}

/// One line of a run's file.
#[derive(Serialize, Deserialize)]
enum Entry {
    Began {
        run_id: String,
        task: Sanitized,
        at: Timestamp,
    },
    /// Something matched. These lessons are in the model's context.
    Matched(Arm, Vec<Id>),
    Called(Call),
    /// With no checks, there was no verifier. A run without this entry was abandoned.
    Finished(Vec<Check>),
}

impl Experience {
    /// The session that the agent calls `id`, for the present caller. Its files go in a folder of
    /// their own within `sessions`, where any session that has gone unused for a day is deleted.
    #[doc(hidden)]
    pub async fn session(&self, sessions: impl AsRef<Path>, id: &str) -> Result<Session, Error> {
        let caller = self.caller()?;
        let tenant = caller.tenant();
        let key = match &self.engine.settings.keys {
            Some(keys) => Some(keys.key(tenant.as_str()).await.map_err(StoreError::Key)?),
            None => None,
        };
        let user = caller.user().unwrap_or_default();
        let name = Digest::of([tenant.as_str(), caller.project(), user, id]);
        let folder = Folder::new(sessions.as_ref(), name, Seal::new(tenant, key.as_ref()));
        Ok(Session { experience: self.clone(), caller, folder })
    }
}

impl Session {
    /// Begins a run of `task`, and returns its block. A run that is still open is abandoned.
    ///
    /// The run begins even if the store is down, and the error is returned.
    pub async fn begin(&self, task: &str) -> Result<Option<String>, Error> {
        let question = self.experience.engine.question(&Query::task(task));
        let task = question.task.clone();
        if task.is_empty() {
            return Ok(None);
        }
        self.folder.sweep();
        let found = match self.search(question).await {
            // The tenant's text must not wait on disk unsealed.
            Err(error @ Error::Store(StoreError::WrongKey)) => return Err(error),
            found => found,
        };
        self.in_turn(|turn| {
            turn.end_run()?;
            self.open_run(turn, State { task, ..turn.state() })
        })?;
        self.show(found?)
    }

    /// Reports a call that has ended, and returns a hint if its failure has been seen before.
    ///
    /// If no run is open, one begins with the last task.
    pub async fn report(&self, call: ToolCall) -> Result<Option<String>, Error> {
        let engine = &self.experience.engine;
        let call = guarded(|| telemetry::capture_span().in_scope(|| engine.capture.call(&call)))?;
        let fault = call.failure().cloned();
        self.in_turn(|turn| {
            if !turn.has_open_run() {
                let state: State = turn.state();
                if state.task.is_empty() {
                    return Ok(());
                }
                self.open_run(turn, state)?;
            }
            turn.append(&Entry::Called(call))
        })?;
        let Some(fault) = fault else { return Ok(None) };
        let question = engine.question(&Query::default()).for_hint(fault);
        self.show(self.search(question).await?)
    }

    /// Notes that the model's context has lost what it was shown, so that it can be shown again.
    pub fn forget_shown(&self) -> Result<(), Error> {
        self.in_turn(|turn| turn.set_state(&State { shown: Shown::default(), ..turn.state() }))
    }

    fn open_run(&self, turn: &Turn<'_>, mut state: State) -> io::Result<()> {
        let (engine, run_id) = (&self.experience.engine, Uuid::new_v4().to_string());
        let shown: Vec<_> = state.shown.delivered().collect();
        // What a conversation has been shown can no longer be withheld.
        state.arm = shown.is_empty().then(|| engine.arm(&self.caller, &run_id));
        turn.append(&Entry::Began { run_id, task: state.task.clone(), at: engine.now() })?;
        if !shown.is_empty() {
            turn.append(&Entry::Matched(Arm::Undrawn, shown))?;
        }
        turn.set_state(&state)
    }

    async fn search(&self, question: Question) -> Result<Considered, Error> {
        self.experience.engine.search(self.caller.clone(), question).await
    }

    /// Rendered in turn, so that of two parallel failures only one gets the hint.
    fn show(&self, mut found: Considered) -> Result<Option<String>, Error> {
        self.in_turn(|turn| {
            let mut state: State = turn.state();
            let block = found.answer(&mut state.shown).block;
            let arm = state.arm.unwrap_or(Arm::Undrawn);
            if block.is_some() && turn.has_open_run() {
                turn.append(&Entry::Matched(arm, state.shown.delivered().collect()))?;
            }
            let block = block.filter(|_| !arm.is_withheld());
            if block.is_some() {
                turn.set_state(&state)?;
            }
            Ok(block)
        })
    }

    fn in_turn<'a, T>(&'a self, work: impl FnOnce(&Turn<'a>) -> io::Result<T>) -> Result<T, Error> {
        self.folder.turn().and_then(|turn| work(&turn)).map_err(Error::Session)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}
