//! A run in progress: it is shown a block, reports its calls, and is verified and stored.

use std::{
    fmt,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use seasoned_core::{
    capture::call::Call,
    learn::ledger::Learned,
    model::{
        delivery::Arm,
        identity::Caller,
        run::{Attempt, RunDocument, Tool, ToolCall},
        verdict::{Check, Verdict, judge},
    },
    recall::block,
};
use tokio::{task::JoinHandle, time::timeout};
use uuid::Uuid;

use crate::{
    Begin, Conversation, Error, Query, Stage,
    experience::{Engine, guarded, lock},
    learn::MAX_CALLS,
    search::Question,
    turn::{self, Event, Turn},
    verify::Verification,
};

/// A run in progress. No method fails: trouble goes to `tracing` and the degradation callback.
///
/// Clones are the same run, for parallel tool calls. A run that is dropped unfinished is
/// quarantined. One with no identity is shown nothing and stores nothing.
#[derive(Clone)]
#[must_use = "a run that is dropped unfinished is quarantined"]
pub struct Run {
    id: Arc<str>,
    block: Option<Arc<str>>,
    hints: Arc<Mutex<Vec<String>>>,
    verification: Arc<Verification>,
    live: Option<Arc<Live>>,
}

/// How a run ended.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Finished {
    /// The verifier's results. A run with no memory is not verified, and has none.
    pub checks: Vec<Check>,
    /// The run's lesson. `None` if the run had no memory, or is not durable yet.
    pub learned: Option<Learned>,
}

impl Finished {
    /// Whether there was at least one check, and all passed.
    pub fn verified(&self) -> bool {
        matches!(judge(self.checks.iter().map(|check| check.passed)), Verdict::Verified(_))
    }
}

struct Live {
    engine: Arc<Engine>,
    verification: Arc<Verification>,
    caller: Caller,
    question: Question,
    conversation: Conversation,
    arm: Arm,
    /// Once the store has failed this run, the run does not wait for it again.
    store_failed: AtomicBool,
    /// Taken when the run is handed to the store, or cannot be learned from.
    turn: Mutex<Option<Turn>>,
}

impl Run {
    pub(crate) async fn begin(begin: Begin) -> Self {
        let id = begin.run_id.clone().unwrap_or_else(|| Uuid::new_v4().to_string());
        let (engine, has_resolver) = {
            let experience = &begin.learner.experience;
            (Arc::clone(&experience.engine), experience.resolver.is_some())
        };
        let verification = Arc::new(Verification::new(&begin, &id));
        let message = engine.message_for_facts(&begin.task);
        let live = match guarded(|| Live::new(begin, &id, Arc::clone(&verification))).flatten() {
            Ok(live) => Some(Arc::new(live)),
            // A resolver may return `None` on purpose, so that is not reported.
            Err(Error::NoIdentity) if has_resolver => None,
            Err(error) => {
                engine.degrade(Stage::Identity, error);
                None
            }
        };
        let block = match &live {
            Some(live) => live.opening(message).await,
            None => None,
        };
        Self {
            id: id.into(),
            block: block.map(Into::into),
            hints: Arc::default(),
            verification,
            live,
        }
    }

    /// The name by which the run can be signed off.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The briefing and any lessons for the task, to give the model as user-level context, never as its system prompt.
    pub fn block(&self) -> Option<&str> {
        self.block.as_deref()
    }

    /// The block and the hints so far, for a loop that builds the model's context anew each turn.
    pub fn context(&self) -> Vec<String> {
        self.block().map(Into::into).into_iter().chain(lock(&self.hints).clone()).collect()
    }

    /// Gives the definitions of tools that were not known when the run began.
    pub fn tools(&self, tools: impl IntoIterator<Item = Tool>) {
        self.verification.define(tools.into_iter().collect());
    }

    /// Reports a call that has ended. If it failed in a known way, or edited a file that has a recipe,
    /// returns a hint for the model's next turn. No fix is shown twice.
    pub async fn report(&self, call: ToolCall) -> Option<String> {
        let call = self.verification.observe(call);
        let live = self.live.as_ref()?;
        let call = call.and_then(|call| live.record(call)).unwrap_or_else(|error| {
            // With a call missing, any lesson could be wrong.
            lock(&live.turn).take();
            live.engine.degrade(Stage::Capture, error);
            None
        })?;
        let hint = live.recall(live.question.clone().after(&call)?).await?;
        lock(&self.hints).push(hint.clone());
        Some(hint)
    }

    /// Gives the verifier the agent's final answer. It is never stored.
    pub fn answer(&self, answer: impl Into<String>) {
        self.verification.answer(answer.into());
    }

    /// Runs the verifier without ending the run, and tells whether it passed. If it did not, the
    /// calls that follow are a new attempt.
    ///
    /// A loop may depend on the answer, so it is given for a run with no memory too.
    pub async fn check(&self) -> bool {
        let passed =
            Finished { checks: self.verification.verify().await, learned: None }.verified();
        if let Some(live) = self.live.as_ref().filter(|_| !passed)
            && let Some(turn) = lock(&live.turn).as_mut()
        {
            turn.document.attempts.push(Attempt::default());
        }
        passed
    }

    /// Verifies the run and stores it. Within the store deadline, it is durable when this returns.
    pub async fn finish(self) -> Finished {
        let Some(live) = self.unended() else { return Finished::default() };
        let checks = self.verification.verify().await;
        Finished { learned: live.store(checks.clone()).await, checks }
    }

    /// Stores the run as unverified, for an agent that failed or was cancelled.
    pub async fn abandon(self) -> Finished {
        let Some(live) = self.unended() else { return Finished::default() };
        Finished { checks: Vec::new(), learned: live.store(self.verification.no_verdict()).await }
    }

    fn unended(&self) -> Option<&Live> {
        self.live.as_deref().filter(|live| lock(&live.turn).is_some())
    }
}

impl Live {
    fn new(begin: Begin, run_id: &str, verification: Arc<Verification>) -> Result<Self, Error> {
        let caller = begin.learner.experience.caller()?;
        let engine = begin.learner.experience.engine;
        let task =
            engine.request(lock(&begin.conversation.chat).clone(), &begin.earlier, &begin.task);
        let add = |query: Query, (name, value)| query.environment(name, value);
        let question = engine.question(&begin.environment.iter().fold(Query::task(&task), add));

        let mut document = RunDocument::new(task).run_id(run_id).attempt([]);
        document.intent = begin.intent;
        document.started_at = Some(engine.now());
        document.environment = engine.settings.environment.clone();
        document.environment.extend(begin.environment);
        // They are captured last, once the tools' definitions are sure to have come.
        document.earlier = begin.earlier;
        let (arm, matched) =
            engine.begin_turn(&caller, run_id, &mut lock(&begin.conversation.shown));
        let mut turn = Turn::of(document);
        matched.into_iter().for_each(|it| turn.apply(it));
        Ok(Self {
            arm,
            engine,
            verification,
            caller,
            question,
            conversation: begin.conversation,
            store_failed: AtomicBool::new(false),
            turn: Mutex::new(Some(turn)),
        })
    }

    /// Lessons and facts are sought side by side, so that a dead store costs one wait.
    async fn opening(&self, message: Option<String>) -> Option<String> {
        let facts = self.engine.facts_for(&self.caller, message);
        let (mut block, facts) =
            futures::future::join(self.recall(self.question.clone()), facts).await;
        block::append(&mut block, &facts, self.question.options.max_bytes);
        block
    }

    async fn recall(&self, question: Question) -> Option<String> {
        if self.store_failed.load(Relaxed) {
            return None;
        }

        match self.engine.search(self.caller.clone(), question).await {
            Ok(mut found) => {
                let (block, matched) =
                    turn::show(&mut found, self.arm, &mut lock(&self.conversation.shown));
                lock(&self.turn)
                    .as_mut()
                    .zip(matched)
                    .into_iter()
                    .for_each(|(turn, it)| turn.apply(it));
                block
            }
            Err(error) => {
                self.store_failed.store(true, Relaxed);
                self.engine.degrade(Stage::Recall, error);
                None
            }
        }
    }

    /// `None` once the run has ended.
    fn record(&self, call: Call) -> Result<Option<Call>, Error> {
        let mut turn = lock(&self.turn);
        let Some(turn) = turn.as_mut() else { return Ok(None) };
        if turn.calls.len() == MAX_CALLS {
            return Err(Error::Overflow("it made more than 50,000 calls"));
        }
        turn.apply(Event::Called(call.clone()));
        Ok(Some(call))
    }

    async fn store(&self, checks: Vec<Check>) -> Option<Learned> {
        let write = self.post(checks).filter(|_| !self.store_failed.load(Relaxed))?;
        let deadline = self.engine.settings.store_deadline;
        let error = match timeout(deadline, write).await {
            Ok(Ok(learned)) => return learned,
            Ok(Err(_)) => Error::Panicked,
            Err(_) => Error::Deadline(deadline),
        };
        self.engine.degrade(Stage::Store, error);
        None
    }

    fn post(&self, checks: Vec<Check>) -> Option<JoinHandle<Option<Learned>>> {
        let (engine, mut turn) = (&self.engine, lock(&self.turn).take()?);
        turn.document.checks = checks;
        let submission = guarded(|| {
            let mut chat = lock(&self.conversation.chat);
            engine.add_earlier_turns(
                &mut chat,
                &turn.document.earlier,
                &self.verification.capture(),
            );
            engine.end_turn(&mut chat, &turn)
        })
        .and_then(|continued| {
            turn.apply(continued);
            turn.submission(engine, &self.caller)
        });
        let submission =
            submission.map_err(|error| self.engine.degrade(Stage::Capture, error)).ok()?;
        self.engine.post((self.caller.clone(), submission))
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.post(self.verification.no_verdict());
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("id", &self.id).finish_non_exhaustive()
    }
}
