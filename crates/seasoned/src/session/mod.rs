//! A conversation whose events each reach a new process, as a coding agent's hooks do.
//!
//! ```
//! use seasoned::{Experience, ToolCall, verify};
//!
//! # #[tokio::main] async fn main() -> Result<(), seasoned::Error> {
//! # let folder = tempfile::tempdir().unwrap();
//! # let (store, sessions) = (folder.path().join("lessons.db"), folder.path().join("sessions"));
//! let experience = Experience::open(store).await?;
//! let session = experience.session(&sessions, "chat-7").await?;
//! let block = session.begin("Build the site").await?;
//!
//! // Later, in any process:
//! let session = experience.session(&sessions, "chat-7").await?;
//! let hint = session.report(ToolCall::shell("make").exit_code(0)).await?;
//! assert!(session.finish(verify::command("true")).await?.finished.verified());
//! # Ok(()) }
//! ```

mod ending;
mod files;

use std::{collections::VecDeque, fmt, io, path::Path, sync::Arc};

use seasoned_core::{
    capture::{call::Capture, text::is_reply, tools::command_of, weakening::TestChanges},
    model::{delivery::Arm, identity::Caller, key::Digest},
    recall::answer::{HasEntry, Shown},
};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Seal, StoreError};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::ending::Ended;
use self::files::{Folder, Locked, Name};
use crate::{
    Error, Experience, Query, ToolCall,
    experience::guarded,
    playbook::Entry,
    search::{Considered, Question},
    telemetry,
    turn::{self, Event},
};

const STATE: &str = "state";
/// What has been done to the tests since the verifier last passed.
const TESTS: &str = "tests";
const MAX_IN_BACKGROUND: usize = 16;

/// A conversation of one run after another, kept in files so that any process can carry it on.
///
/// The files are the user's alone, hold only what is sanitized, and are sealed with the tenant's
/// key if it has one. They are read and written on the calling thread.
pub struct Session {
    experience: Experience,
    caller: Caller,
    folder: Folder,
    /// Salted with the session's id, which no file holds.
    capture: Capture,
    /// The file of what this context has been shown.
    context: String,
    has_entry: HasEntry,
}

/// What a user has said.
#[must_use]
pub struct Prompt {
    text: String,
    turn_id: Option<String>,
    run_id: Option<String>,
}

impl Prompt {
    /// Gives the agent's name for the turn. A prompt for the turn that is under way adds to its run.
    pub fn turn_id(self, turn_id: impl Into<String>) -> Self {
        Self { turn_id: Some(turn_id.into()), ..self }
    }

    /// Names the runs that answer it. The default is a random UUID.
    pub fn run_id(self, run_id: impl Into<String>) -> Self {
        Self { run_id: Some(run_id.into()), ..self }
    }
}

impl<T: Into<String>> From<T> for Prompt {
    fn from(text: T) -> Self {
        Self { text: text.into(), turn_id: None, run_id: None }
    }
}

/// What outlasts a run.
#[derive(Default, Serialize, Deserialize)]
struct State {
    /// The last request, which calls that come after its run has ended still belong to.
    task: Sanitized,
    run_id: String,
    turn_id: Option<String>,
    /// The open run's.
    arm: Option<Arm>,
    /// Whether the verifier passed when it last ran, with no unverified change since.
    is_green: bool,
    /// The ids and commands of the calls that have not ended.
    in_background: VecDeque<(String, Sanitized)>,
}

impl Experience {
    /// The session that the agent calls `id`, for the present caller. Its files go in a folder of
    /// their own within `sessions`, where any session that has gone unused for a day is deleted.
    ///
    /// The id salts the digests in those files, so it should be hard to guess, as a UUID is.
    pub async fn session(&self, sessions: impl AsRef<Path>, id: &str) -> Result<Session, Error> {
        let caller = self.caller()?;
        let tenant = caller.tenant();
        let key = match &self.engine.settings.keys {
            Some(keys) => Some(keys.key(tenant.as_str()).await.map_err(StoreError::Key)?),
            None => None,
        };
        let location = &self.engine.location;
        let file = location.file()?.and_then(|file| std::path::absolute(file).ok());
        let destination =
            format!("{:?} {:?}", file.ok_or(location), caller.scope(self.engine.audience())?);
        let name = Name { caller: &caller, session: id, destination: Digest::of([destination]) };
        let folder = Folder::new(sessions.as_ref(), name, Seal::new(tenant, key.as_ref()));
        Ok(Session {
            experience: self.clone(),
            caller,
            folder,
            capture: self.engine.capture.salted(id),
            context: "shown".into(),
            has_entry: HasEntry::default(),
        })
    }
}

/// Deletes what waits in `sessions` of a tenant's `user`, or of all its users.
pub fn erase(sessions: impl AsRef<Path>, tenant: &str, user: Option<&str>) -> Result<(), Error> {
    files::erase(sessions.as_ref(), tenant, user).map_err(Error::Session)
}

impl Session {
    /// The same session as a subagent has it. Its calls are the run's, and its context is its own.
    #[must_use]
    pub fn subagent(self, id: &str) -> Self {
        Self { context: format!("shown-{:.16}", Digest::of([id])), ..self }
    }

    /// Leaves out of the briefing the entries that the agent `has` already, as in its instructions.
    #[must_use]
    pub fn assuming(self, has: impl Fn(&Entry) -> bool + Send + Sync + 'static) -> Self {
        Self { has_entry: HasEntry(Some(Arc::new(has))), ..self }
    }

    /// Begins a run, and returns its block. A run that is still open is abandoned. A reply such as
    /// "yes, go ahead" carries on with the last request.
    ///
    /// The run begins even if the store is down, and the error is returned.
    pub async fn begin(&self, prompt: impl Into<Prompt>) -> Result<Option<String>, Error> {
        let Prompt { text, turn_id, run_id } = prompt.into();
        let question = self.experience.engine.question(&Query::task(text));
        let task = question.task.clone();
        if task.is_empty() || is_reply(&task) {
            return Ok(None);
        }
        self.folder.sweep();
        let found = match self.search(question).await {
            // The tenant's text must not wait on disk unsealed.
            Err(error @ Error::Store(StoreError::WrongKey)) => return Err(error),
            found => found,
        };
        self.locked(|files| {
            let state: State = files.read(STATE);
            if files.has_open_run() && turn_id.is_some() && turn_id == state.turn_id {
                return files.append(&Event::Added(task));
            }
            self.close_run(files)?;
            let run_id = run_id.unwrap_or_else(|| Uuid::new_v4().to_string());
            self.open_run(files, State { task, run_id, turn_id, ..files.read(STATE) })
        })?;
        self.show(found?)
    }

    /// Notes that the model's context has lost what it was shown, so that it can be shown again.
    pub fn forget_shown(&self) -> Result<(), Error> {
        self.locked(|files| files.write(&self.context, &Shown::default()))
    }

    /// The block for a context that has none: a new subagent's, or one that was just compacted.
    pub async fn brief(&self) -> Result<Option<String>, Error> {
        self.forget_shown()?;
        let state: State = self.locked(|files| Ok(files.read(STATE)))?;
        if state.task.is_empty() {
            return Ok(None);
        }
        self.show(self.search(self.experience.engine.question(&Query::task(&*state.task))).await?)
    }

    /// Reports a call that has ended. Returns a hint if it failed in a known way, or edited a file
    /// that has a recipe. If no run is open, one begins with the last request.
    ///
    /// Give a command that goes on in the background the `id` that [`Self::report_end`] will have.
    pub async fn report(&self, reported: ToolCall) -> Result<Option<String>, Error> {
        let engine = &self.experience.engine;
        let call = guarded(|| telemetry::capture_span().in_scope(|| self.capture.call(&reported)))?;
        let question = engine.question(&Query::default()).after(&call);
        let command = call.is_pending().then(|| command_of(&reported)).flatten();
        let pending = reported.id.clone().zip(command.map(|it| self.experience.sanitize(&it)));
        self.locked(|files| {
            if !files.has_open_run() {
                let state: State = files.read(STATE);
                if state.task.is_empty() {
                    return Ok(());
                }
                self.open_run(files, state)?;
            }
            if let Some(pending) = pending {
                let mut state: State = files.read(STATE);
                state.in_background.push_front(pending);
                state.in_background.truncate(MAX_IN_BACKGROUND);
                files.write(STATE, &state)?;
            }
            if !call.only_reads() {
                let mut tests: TestChanges = files.read(TESTS);
                tests.add(&reported, || true);
                files.write(TESTS, &tests)?;
            }
            files.append(&Event::Called(call))
        })?;
        let Some(question) = question else { return Ok(None) };
        self.show(self.search(question).await?)
    }

    /// Reports how the command ended that went on in the background as `id`.
    pub async fn report_end(
        &self,
        id: &str,
        exit_code: i64,
        output: &str,
    ) -> Result<Option<String>, Error> {
        let command = self.locked(|files| {
            let mut state: State = files.read(STATE);
            let at = state.in_background.iter().position(|(own, _)| own == id);
            let ended = at.and_then(|at| state.in_background.remove(at));
            files.write(STATE, &state).map(|()| ended)
        })?;
        let Some((_, command)) = command else { return Ok(None) };
        self.report(ToolCall::shell(&*command).exit_code(exit_code).output(output)).await
    }

    fn open_run(&self, files: &Locked<'_>, mut state: State) -> io::Result<()> {
        let (engine, mut shown) = (&self.experience.engine, files.read(&self.context));
        let (arm, matched) = engine.begin_turn(&self.caller, &state.run_id, &mut shown);
        let (run_id, task) = (state.run_id.clone(), state.task.clone());
        files.append(&Event::Began { run_id, task, at: engine.now(), nonce: turn::nonce() })?;
        matched.iter().try_for_each(|it| files.append(it))?;
        state.arm = Some(arm);
        files.write(&self.context, &shown).and_then(|()| files.write(STATE, &state))
    }

    async fn search(&self, question: Question) -> Result<Considered, Error> {
        self.experience.engine.search(self.caller.clone(), question).await
    }

    /// Rendered under the lock, so that of two parallel failures only one gets the hint.
    fn show(&self, mut found: Considered) -> Result<Option<String>, Error> {
        self.locked(|files| {
            let (state, mut shown): (State, Shown) = (files.read(STATE), files.read(&self.context));
            shown.assume(self.has_entry.clone());
            let (block, matched) =
                turn::show(&mut found, state.arm.unwrap_or(Arm::Undrawn), &mut shown);
            if let Some(matched) = matched {
                files.write(&self.context, &shown)?;
                if files.has_open_run() {
                    files.append(&matched)?;
                }
            }
            Ok(block)
        })
    }

    fn locked<'a, T>(
        &'a self,
        work: impl FnOnce(&Locked<'a>) -> io::Result<T>,
    ) -> Result<T, Error> {
        self.folder.lock().and_then(|files| work(&files)).map_err(Error::Session)
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

impl fmt::Debug for Prompt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prompt").finish_non_exhaustive()
    }
}
