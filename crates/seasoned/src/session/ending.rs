//! Ends a session's runs: verifies them, and moves them from their files to the store.

use std::io;

use seasoned_core::{
    capture::{
        call::{Call, effect},
        weakening::TestChanges,
    },
    learn::chat::Chat,
    model::delivery::Arm,
};

use super::{
    STATE, Session, State, TESTS,
    files::{EndedRun, Locked},
};
use crate::{
    Check, Error, Finished, Learned, Query,
    learn::MAX_CALLS,
    playbook::Entry,
    turn::{Event, Turn},
    verify::{Verification, Verifier},
};

const CHAT: &str = "chat";

/// How a session's run ended.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Ended {
    /// Its checks, if the verifier ran, and its lesson.
    pub finished: Finished,
    /// The entries of the playbook that it made active.
    pub new_entries: Vec<Entry>,
}

impl Session {
    /// Verifies the open run and stores it. The verifier sees no calls and no answer.
    ///
    /// It does not run if the run changed nothing that it could judge. A pass proves nothing if
    /// the run deleted or skipped tests, or only left a green check green: such a run is a draft.
    ///
    /// If the store fails, the run and its verdict wait for the caller's next ending, in any session.
    pub async fn finish(&self, verifier: impl Verifier + 'static) -> Result<Ended, Error> {
        let learner = self.experience.verified_by(verifier);
        self.finish_with(async |turn: &Turn| {
            let run_id = turn.document.run_id.as_deref().unwrap_or_default();
            Verification::new(&learner.begin(&turn.document.task), run_id).verify().await
        })
        .await
    }

    /// Stores the open run as a draft for a person to review, where there is no verifier.
    pub async fn finish_for_review(&self) -> Result<Ended, Error> {
        self.finish_with(async |_: &Turn| Vec::new()).await
    }

    /// Abandons any open run, stores what is waiting, and deletes the session's files.
    pub async fn end(self) -> Result<(), Error> {
        self.locked(|files| self.close_run(files).map(drop))?;
        self.store_waiting().await?;
        self.folder.sweep();
        self.locked(|_| self.folder.remove())
    }

    /// Takes no more calls for the open run. Also tells whether the verifier had passed before it.
    pub(super) fn close_run<'a>(
        &self,
        files: &Locked<'a>,
    ) -> io::Result<Option<(EndedRun<'a>, Turn, bool)>> {
        let Some(file) = files.end_run()? else { return Ok(None) };
        let Some(mut turn) = self.read(&file)? else { return Ok(None) };
        let (mut chat, mut state): (Chat, State) = (files.read(CHAT), files.read(STATE));
        let was_green = state.is_green;
        state.is_green &= !turn.calls.iter().any(effect::can_be_judged);
        let continued = self.experience.engine.end_turn(&mut chat, &turn);
        file.append(&continued)?;
        turn.apply(continued);
        files.write(CHAT, &chat)?;
        files.write(STATE, &state).map(|()| Some((file, turn, was_green)))
    }

    async fn finish_with(
        &self,
        verify: impl AsyncFnOnce(&Turn) -> Vec<Check>,
    ) -> Result<Ended, Error> {
        let mut ended = Ended::default();
        if let Some((file, mut turn, was_green)) = self.locked(|files| self.close_run(files))? {
            let (finished, mut is_weakened) = (&mut ended.finished, false);
            if own(&turn).any(effect::can_be_judged) {
                finished.checks = verify(&turn).await;
                is_weakened = self.locked(|files| note_verdict(files, finished.verified()))?;
            }
            if did_something(&turn) {
                let verdict = self.verdict(
                    &turn,
                    if is_weakened { &[] } else { &finished.checks },
                    was_green,
                );
                file.append(&verdict).map_err(Error::Session)?;
                turn.apply(verdict);
            }
            let task = turn.document.task.clone();
            let known = self.entries(&task, finished.verified()).await;
            finished.learned = self.store(turn).await?;
            file.remove().map_err(Error::Session)?;
            if let Some((known, mut now)) =
                known.zip(self.entries(&task, finished.verified()).await)
            {
                now.retain(|it| known.iter().all(|old| old.id != it.id));
                ended.new_entries = now;
            }
        }
        self.store_waiting().await.map(|()| ended)
    }

    fn verdict(&self, turn: &Turn, checks: &[Check], was_green: bool) -> Event {
        let clean = |text: &String| self.experience.sanitize(text).to_string();
        let mut checks = checks.to_vec();
        for check in &mut checks {
            (check.name, check.command) = (clean(&check.name), check.command.as_ref().map(clean));
        }
        let commands = checks.iter().filter_map(|it| it.command.as_deref());
        let mut own_checks = commands.map(|it| self.experience.engine.capture.passed_check(it));
        let was_green =
            was_green || own_checks.any(|check| effect::passes_first(&turn.calls, &check));

        Event::Finished { checks, was_green }
    }

    /// The active entries, if they are `wanted` and the store answers.
    async fn entries(&self, task: &str, wanted: bool) -> Option<Vec<Entry>> {
        let question = wanted.then(|| self.experience.engine.question(&Query::task(task)))?;
        Some(self.search(question).await.ok()?.entries())
    }

    async fn store_waiting(&self) -> Result<(), Error> {
        for file in self.folder.ended_runs() {
            if let Some(turn) = self.read(&file).map_err(Error::Session)? {
                self.store(turn).await?;
            }
            file.remove().map_err(Error::Session)?;
        }
        Ok(())
    }

    /// `None` if it is not whole.
    fn read(&self, file: &EndedRun<'_>) -> io::Result<Option<Turn>> {
        let mut turn = Turn::default();
        file.events()?.into_iter().flatten().for_each(|event| turn.apply(event));
        turn.document.environment.clone_from(&self.experience.engine.settings.environment);
        Ok(Some(turn).filter(|it| it.document.run_id.is_some() && it.calls.len() <= MAX_CALLS))
    }

    async fn store(&self, turn: Turn) -> Result<Option<Learned>, Error> {
        // What a run does can depend on its block, so a holdout must count the idle ones too.
        if !did_something(&turn) && turn.arm.and_then(Arm::holdout).is_none() {
            return Ok(None);
        }
        let engine = &self.experience.engine;
        Ok(engine.learn(&self.caller, &[turn.submission(engine, &self.caller)?]).await?.pop())
    }
}

/// Tells whether the verifier passed on fewer tests than it last did.
fn note_verdict(files: &Locked<'_>, is_green: bool) -> io::Result<bool> {
    let tests: TestChanges = files.read(TESTS);
    if is_green {
        files.write(TESTS, &TestChanges::default())?;
    }
    files.write(STATE, &State { is_green, ..files.read(STATE) })?;
    Ok(is_green && tests.are_weakening())
}

fn own(turn: &Turn) -> impl Iterator<Item = &Call> {
    turn.calls.iter().filter(|call| !call.is_carried())
}

/// A commit that fails is worth a draft, though no verifier can judge it.
fn did_something(turn: &Turn) -> bool {
    let has_failure = turn.calls.iter().any(|call| call.failed() && !call.only_reads());
    own(turn).any(|call| effect::can_be_judged(call) || has_failure && !call.only_reads())
}
