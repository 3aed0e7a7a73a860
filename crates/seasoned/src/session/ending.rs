//! Ends a session's runs: verifies them, and moves them from their files to the store.

use seasoned_core::{
    capture::call::Call,
    learn::submission::Origin,
    model::{
        delivery::Arm,
        key::{Digest, Id},
        lesson::Basis,
    },
};

use super::{Entry, Session, files::EndedRun};
use crate::{
    Check, Error, Finished, Learned, RunDocument,
    learn::MAX_CALLS,
    verify::{Verification, Verifier},
};

/// A run, read back from its file.
#[derive(Default)]
struct Recorded {
    document: RunDocument,
    calls: Vec<Call>,
    arm: Option<Arm>,
    shown: Vec<Id>,
    is_finished: bool,
}

impl Recorded {
    fn did_something(&self) -> bool {
        !self.calls.iter().all(Call::only_reads)
    }
}

impl Session {
    /// Verifies the open run and stores it. One that only looked around is not verified,
    /// and is dropped unless a holdout counts it.
    ///
    /// The verifier sees no calls and no answer. If the store fails, the run and its verdict wait
    /// for the session's next ending.
    pub async fn finish(&self, verifier: impl Verifier + 'static) -> Result<Finished, Error> {
        let learner = self.experience.verified_by(verifier);
        self.finish_with(async |run: &RunDocument| {
            let run_id = run.run_id.as_deref().unwrap_or_default();
            Verification::new(&learner.begin(&run.task), run_id).verify().await
        })
        .await
    }

    /// Stores the open run as a draft for a person to review, where there is no verifier.
    pub async fn finish_for_review(&self) -> Result<Finished, Error> {
        self.finish_with(async |_: &RunDocument| Vec::new()).await
    }

    /// Abandons any open run, stores what is waiting, and deletes the session's files.
    pub async fn end(self) -> Result<(), Error> {
        self.in_turn(|turn| turn.end_run().map(drop))?;
        self.store_waiting().await?;
        self.folder.sweep();
        self.in_turn(|_| self.folder.remove())
    }

    async fn finish_with(
        &self,
        verify: impl AsyncFnOnce(&RunDocument) -> Vec<Check>,
    ) -> Result<Finished, Error> {
        let mut finished = Finished::default();
        if let Some(file) = self.in_turn(|turn| turn.end_run())? {
            let run = self.read(&file)?;
            if let Some(mut run) = run {
                if run.did_something() {
                    finished.checks = verify(&run.document).await;
                    run.document.checks =
                        finished.checks.iter().map(|it| self.sanitized(it)).collect();
                    run.is_finished = true;
                    file.append(&Entry::Finished(run.document.checks.clone()))
                        .map_err(Error::Session)?;
                }
                finished.learned = self.store(run).await?;
            }
            file.remove().map_err(Error::Session)?;
        }
        self.store_waiting().await.map(|()| finished)
    }

    async fn store_waiting(&self) -> Result<(), Error> {
        for file in self.in_turn(|turn| turn.ended_runs())? {
            if let Some(run) = self.read(&file)? {
                self.store(run).await?;
            }
            file.remove().map_err(Error::Session)?;
        }
        Ok(())
    }

    /// `None` if there is nothing to learn from it.
    fn read(&self, file: &EndedRun<'_>) -> Result<Option<Recorded>, Error> {
        let mut run = Recorded::default();
        for entry in file.entries().map_err(Error::Session)?.unwrap_or_default() {
            match entry {
                Entry::Began { run_id, task, at } => {
                    run.document = RunDocument::new(task.as_str()).run_id(run_id).attempt([]);
                    run.document.started_at = Some(at);
                    run.document
                        .environment
                        .clone_from(&self.experience.engine.settings.environment);
                }
                Entry::Matched(arm, lessons) => {
                    run.arm = Some(arm);
                    run.shown.extend(lessons);
                }
                Entry::Called(call) => run.calls.push(call),
                Entry::Finished(checks) => (run.document.checks, run.is_finished) = (checks, true),
            }
        }
        run.shown.sort_unstable();
        run.shown.dedup();
        // What a run does can depend on its block, so a holdout must count the idle ones too.
        let counts = run.did_something() || run.arm.and_then(Arm::holdout).is_some();
        let is_whole = run.document.run_id.is_some() && run.calls.len() <= MAX_CALLS;
        Ok((counts && is_whole).then_some(run))
    }

    async fn store(&self, run: Recorded) -> Result<Option<Learned>, Error> {
        let Recorded { document, calls, arm, shown, is_finished } = run;
        let engine = &self.experience.engine;
        // The same each time, so that a run whose file outlived its write is a duplicate.
        let content = Digest::of(&document.run_id);
        let origin = engine.origin(&self.caller, Basis::Checked, content)?;
        let origin = Origin { for_review: is_finished, arm, shown, ..origin };
        let submission = engine.submission(&document, calls, origin)?;
        Ok(engine.learn(&self.caller, &[submission]).await?.pop())
    }

    fn sanitized(&self, check: &Check) -> Check {
        let clean =
            |text: &String| self.experience.engine.settings.sanitizer.text(text).to_string();
        let mut check = check.clone();
        (check.name, check.command) = (clean(&check.name), check.command.as_ref().map(clean));
        check
    }
}
