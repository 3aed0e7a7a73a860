//! Learns from run documents: runs that happened elsewhere, with checks that the caller reports.

use std::sync::Arc;

use seasoned_core::{
    capture::call::Call,
    learn::{
        chat::Chat,
        ledger::{Learned, Ledger, Wanted},
        reflect::rules::Rules,
        submission::{Origin, Submission},
    },
    model::{
        delivery::{Arm, Token},
        identity::Caller,
        key::{Digest, Id},
        lesson::{Basis, Status},
        run::RunDocument,
    },
};
use seasoned_sanitize::Sanitized;
use seasoned_store::Kind;
use tracing::Instrument;

use crate::{
    Error, Experience, InvalidInput,
    experience::{Engine, guarded},
    explain, telemetry,
    turn::Turn,
};

const MIB: usize = 1 << 20;
pub(crate) const MAX_TASK_BYTES: usize = MIB;
pub(crate) const MAX_CALLS: usize = 50_000;
const MAX_OUTPUT_BYTES: usize = 64 * MIB;
const MAX_ENTRIES: usize = 1000;

/// Runs that are stored together, in one transaction. It is far faster than one at a time.
#[must_use = "nothing is stored until `store` is called"]
pub struct Batch {
    engine: Arc<Engine>,
    caller: Caller,
    for_review: bool,
    trust: bool,
    submissions: Vec<Submission>,
}

impl Batch {
    /// Makes a run with no checks a `draft` for a person to approve, instead of `quarantined`.
    pub fn for_review(self, for_review: bool) -> Self {
        Self { for_review, ..self }
    }

    /// Chooses whether to take the runs' word for what happened, as it does by default. Without
    /// trust, a run moves no lesson and no entry until its checks have a verdict: it only proposes.
    pub fn trust(self, trust: bool) -> Self {
        Self { trust, ..self }
    }

    /// Sanitizes `run` and reflects on it. The batch keeps none of its tool results.
    pub fn add(&mut self, run: &RunDocument) -> Result<(), Error> {
        self.submissions.push(self.engine.reflect_on(run, self.origin(run)?)?);
        Ok(())
    }

    /// The same for the next turn of `chat`, which may overcome an earlier turn's failure.
    #[doc(hidden)]
    pub fn add_turn(&mut self, run: &RunDocument, chat: &mut Chat) -> Result<(), Error> {
        if !run.earlier.is_empty() {
            return self.add(run);
        }
        let calls = self.engine.capture_turn(run, chat)?;
        self.submissions.push(self.engine.submission(run, calls, self.origin(run)?)?);
        Ok(())
    }

    fn origin(&self, run: &RunDocument) -> Result<Origin, Error> {
        let (arm, shown) = delivered(run)?;
        let origin = self.engine.origin(&self.caller, Basis::Asserted, content(run))?;
        Ok(Origin { for_review: self.for_review, shown, arm, ..origin })
    }

    /// What was made of each failure of the run that was added last.
    pub fn failures(&self) -> Vec<explain::Failure> {
        self.submissions.last().map(|it| explain::failures(it.record())).unwrap_or_default()
    }

    /// Stores the runs added, all or none, and tells what became of each, in order.
    pub async fn store(mut self) -> Result<Vec<Learned>, Error> {
        if !self.trust {
            self.submissions.iter_mut().for_each(Submission::distrust);
        }
        let learned = self.engine.write(&self.caller, &self.submissions).await?;
        self.engine.embed_stored(self.caller.tenant(), Kind::Lesson, &validated(&learned)).await;
        Ok(learned)
    }
}

impl Experience {
    /// Learns from one run. It is durable when this returns.
    ///
    /// ```
    /// # use seasoned::{Check, Experience, Outcome, RunDocument, ToolCall};
    /// # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// # let folder = tempfile::tempdir()?;
    /// # let experience = Experience::open(folder.path().join("lessons.db")).await?;
    /// let run = RunDocument::new("Build the site")
    ///     .attempt([ToolCall::shell("npm run build").exit_code(0)])
    ///     .check(Check::new("smoke test", true));
    /// assert_eq!(experience.learn(&run).await?.outcome, Outcome::Created);
    /// assert_eq!(experience.learn(&run).await?.outcome, Outcome::Duplicate);
    /// # Ok(()) }
    /// ```
    pub async fn learn(&self, run: &RunDocument) -> Result<Learned, Error> {
        let mut batch = self.batch()?;
        batch.add(run)?;
        Ok(batch.store().await?[0])
    }

    /// An empty batch of runs, for the present caller.
    pub fn batch(&self) -> Result<Batch, Error> {
        let (engine, caller) = (Arc::clone(&self.engine), self.caller()?);
        Ok(Batch { engine, caller, for_review: false, trust: true, submissions: Vec::new() })
    }
}

impl Engine {
    pub fn origin(&self, caller: &Caller, basis: Basis, content: Digest) -> Result<Origin, Error> {
        Ok(Origin {
            scope: caller.scope(self.audience())?,
            user: caller.user().map(Into::into),
            basis,
            for_review: false,
            content,
            shown: Vec::new(),
            arm: None,
            now: self.now(),
        })
    }

    /// Sanitizes a run that happened elsewhere, and draws its lesson.
    pub fn reflect_on(&self, run: &RunDocument, origin: Origin) -> Result<Submission, Error> {
        let calls = self.capture_all(run)?;
        if run.earlier.is_empty() {
            return self.submission(run, calls, origin);
        }
        let (mut chat, mut turn) = (Chat::default(), Turn::of(run.clone()));
        turn.calls = calls;
        let capture = self.capture_for(&run.task, &run.earlier, &run.tools);
        guarded(|| self.add_earlier_turns(&mut chat, &run.earlier, &capture))?;
        turn.apply(self.end_turn(&mut chat, &turn));
        self.submission(&turn.document, turn.calls, origin)
    }

    pub fn capture_all(&self, run: &RunDocument) -> Result<Vec<Call>, Error> {
        check_limits(run)?;
        let calls = run.attempts.iter().flat_map(|attempt| &attempt.calls);
        let capture = self.capture_for(&run.task, &run.earlier, &run.tools);
        guarded(|| {
            calls.map(|call| telemetry::capture_span().in_scope(|| capture.call(call))).collect()
        })
    }

    /// The calls of `run`, after those of an earlier turn whose failure they take up.
    pub fn capture_turn(&self, run: &RunDocument, chat: &mut Chat) -> Result<Vec<Call>, Error> {
        Ok(chat.end(Sanitized::default(), self.capture_all(run)?).1)
    }

    pub fn submission(
        &self,
        run: &RunDocument,
        calls: Vec<Call>,
        origin: Origin,
    ) -> Result<Submission, Error> {
        let sanitizer = &self.settings.sanitizer;
        let span = telemetry::reflect_span(calls.len()).entered();
        let submission = guarded(|| {
            Submission::new(run, calls, origin, sanitizer, &self.capture, Rules::default())
        })?
        .ok_or_else(|| InvalidInput::new("/task", "is empty, or only a recalled block"))?;
        telemetry::reflected(&span, &submission);
        Ok(submission)
    }

    /// Stores live runs. Their vectors follow in the background, so that no agent waits for them.
    pub async fn learn(
        self: &Arc<Self>,
        caller: &Caller,
        runs: &[Submission],
    ) -> Result<Vec<Learned>, Error> {
        let learned = self.write(caller, runs).await?;
        if self.embedder().is_some() {
            let (engine, tenant, ids) =
                (Arc::clone(self), caller.tenant().clone(), validated(&learned));
            let under_way = self.embedding.begin();
            tokio::spawn(async move {
                (engine.embed_stored(&tenant, Kind::Lesson, &ids).await, under_way)
            });
        }
        Ok(learned)
    }

    async fn write(
        self: &Arc<Self>,
        caller: &Caller,
        runs: &[Submission],
    ) -> Result<Vec<Learned>, Error> {
        if runs.is_empty() {
            return Ok(Vec::new());
        }
        let store = self.store().await?.tenant(caller.tenant()).await?;
        // A grant only reads: another project's runs do not move a lesson's confidence.
        let scopes = caller.scopes();
        let learn =
            |ledger: &mut Ledger| runs.iter().map(|run| ledger.learn(run, &scopes)).collect();
        let write = store.transact(Wanted::to_learn(runs), self.now(), learn);
        let learned: Vec<_> =
            write.instrument(telemetry::write_span("upsert_memory", runs.len())).await?;
        learned.iter().for_each(telemetry::stored);
        self.annotate_later(caller.tenant(), &learned);
        Ok(learned)
    }
}

fn validated(learned: &[Learned]) -> Vec<Id> {
    learned.iter().filter(|it| it.status == Status::Validated).map(|it| it.id).collect()
}

/// The same for equal documents, however their JSON was laid out.
fn content(run: &RunDocument) -> Digest {
    let mut json = serde_json::json!(run);
    json.sort_all_objects();
    Digest::of([json.to_string()])
}

/// The run's arm, and the lessons that it was shown.
fn delivered(run: &RunDocument) -> Result<(Option<Arm>, Vec<Id>), InvalidInput> {
    let (mut arms, mut shown) = (Vec::new(), Vec::new());
    for token in run.delivery.iter().filter(|token| !token.is_empty()) {
        let invalid = || InvalidInput::new("/delivery", "is not a token that recall gave");
        let Token { arm, shown: ids } = Token::parse(token).ok_or_else(invalid)?;
        arms.push(arm);
        shown.extend(ids);
    }
    shown.sort_unstable();
    shown.dedup();
    within("/delivery", shown.len(), MAX_ENTRIES, "lessons").map(|()| (Arm::of_run(arms), shown))
}

/// What learning would refuse in a run that has passed the schema.
#[cfg(feature = "contract")]
pub(crate) fn check_run(run: &RunDocument) -> Result<(), InvalidInput> {
    check_limits(run).and(delivered(run)).map(drop)
}

fn check_limits(run: &RunDocument) -> Result<(), InvalidInput> {
    within("/task", run.task.len(), MAX_TASK_BYTES, "bytes")?;
    within("/environment", run.environment.len(), MAX_ENTRIES, "entries")?;
    within("/tools", run.tools.len(), MAX_ENTRIES, "tools")?;
    within("/earlier", run.earlier.len(), MAX_ENTRIES, "turns")?;
    within("/earlier", run.earlier.iter().map(|it| it.calls.len()).sum(), MAX_CALLS, "calls")?;
    within("/checks", run.checks.len(), MAX_ENTRIES, "checks")?;
    within("/required_checks", run.required_checks.len(), MAX_ENTRIES, "checks")?;
    within("/attempts", run.attempts.iter().map(|it| it.calls.len()).sum(), MAX_CALLS, "calls")?;
    for (attempt, calls) in run.attempts.iter().map(|it| &it.calls).enumerate() {
        for (at, call) in calls.iter().enumerate() {
            for (field, text) in [("output", &call.output), ("error", &call.error)] {
                let pointer = format_args!("/attempts/{attempt}/calls/{at}/{field}");
                within(pointer, text.as_ref().map_or(0, String::len), MAX_OUTPUT_BYTES, "bytes")?;
            }
        }
    }
    Ok(())
}

fn within(
    pointer: impl ToString,
    count: usize,
    limit: usize,
    unit: &str,
) -> Result<(), InvalidInput> {
    if count <= limit {
        return Ok(());
    }
    Err(InvalidInput::new(
        pointer.to_string(),
        format!("has {count} {unit}, and the limit is {limit}"),
    ))
}
