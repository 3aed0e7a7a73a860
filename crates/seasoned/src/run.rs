//! A run in progress: it is shown a block, reports its calls, and is verified and stored.

use std::{
    fmt,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use seasoned_core::{
    capture::{call::Call, text::sanitize_task},
    learn::{ledger::Learned, submission::Origin},
    model::{
        delivery::Arm,
        identity::Caller,
        key::Digest,
        lesson::Basis,
        run::{Attempt, RunDocument, Tool, ToolCall},
        verdict::{Check, Verdict, judge},
    },
    recall::{answer::Shown, block},
};
use seasoned_sanitize::Sanitized;
use tokio::{task::JoinHandle, time::timeout};
use uuid::Uuid;

use crate::{
    Begin, Conversation, Error, Query, Stage,
    experience::{Engine, guarded, lock},
    learn::MAX_CALLS,
    search::Question,
    verify::Verification,
};

/// No failure stays open for more turns than this.
const EARLIER_TURNS: usize = 4;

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
    /// Whether anything has matched, shown or not. Until it does, both arms are treated alike.
    matched: AtomicBool,
    /// Once the store has failed this run, the run does not wait for it again.
    store_failed: AtomicBool,
    /// Taken when the run is handed to the store, or cannot be learned from.
    progress: Mutex<Option<Progress>>,
}

struct Progress {
    /// Its attempts hold no calls: those are captured.
    document: RunDocument,
    calls: Vec<Call>,
    /// They are captured last, once the tools' definitions are sure to have come.
    earlier: Vec<(String, Vec<ToolCall>)>,
}

impl Run {
    pub(crate) async fn begin(begin: Begin) -> Self {
        let id = begin.run_id.clone().unwrap_or_else(|| Uuid::new_v4().to_string());
        let (engine, has_resolver) = {
            let experience = &begin.learner.experience;
            (Arc::clone(&experience.engine), experience.resolver.is_some())
        };
        let verification = Arc::new(Verification::new(&begin, &id));
        let message = engine.settings.facts.as_ref().map(|_| begin.task.clone());
        let live = match guarded(|| Live::new(begin, &id, Arc::clone(&verification))).flatten() {
            Ok(live) => Some(Arc::new(live)),
            // A resolver that says "no one" is working as it should.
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

    /// Reports a call that has ended. If it failed in a way that has been seen before, returns a
    /// hint for the model's next turn. No fix is shown twice.
    pub async fn report(&self, call: ToolCall) -> Option<String> {
        let call = self.verification.observe(call);
        let live = self.live.as_ref()?;
        let call = call.and_then(|call| live.record(call)).unwrap_or_else(|error| {
            // With a call missing, any lesson could be wrong.
            lock(&live.progress).take();
            live.engine.degrade(Stage::Capture, error);
            None
        })?;
        let hint = live.recall(live.question.clone().for_hint(call.failure()?.clone())).await?;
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
            && let Some(progress) = lock(&live.progress).as_mut()
        {
            progress.document.attempts.push(Attempt::default());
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
        self.live.as_deref().filter(|live| lock(&live.progress).is_some())
    }
}

impl Live {
    fn new(begin: Begin, run_id: &str, verification: Arc<Verification>) -> Result<Self, Error> {
        let caller = begin.learner.experience.caller()?;
        let engine = begin.learner.experience.engine;
        // What the chat so far makes of the message. Its calls are added when the run ends.
        let mut chat = lock(&begin.conversation.chat).clone();
        begin
            .earlier
            .iter()
            .for_each(|(message, _)| _ = chat.begin(engine.sanitize_query(message)));
        let message = engine.sanitize_query(&begin.task);
        let task = Some(chat.begin(message.clone()))
            .filter(|task| *task != message)
            .map_or(begin.task, |it| it.to_string());
        let add = |query: Query, (name, value)| query.environment(name, value);
        let question = engine.question(&begin.environment.iter().fold(Query::task(&task), add));

        let mut document = RunDocument::new(task).run_id(run_id).attempt([]);
        document.intent = begin.intent;
        document.started_at = Some(engine.now());
        document.environment = engine.settings.environment.clone();
        document.environment.extend(begin.environment);
        let progress = Progress { document, calls: Vec::new(), earlier: begin.earlier };
        // What a conversation has been shown can no longer be withheld.
        let has_memory = lock(&begin.conversation.shown).delivered().next().is_some();
        Ok(Self {
            arm: if has_memory { Arm::Undrawn } else { engine.arm(&caller, run_id) },
            matched: AtomicBool::new(has_memory),
            engine,
            verification,
            caller,
            question,
            conversation: begin.conversation,
            store_failed: AtomicBool::new(false),
            progress: Mutex::new(Some(progress)),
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
            Ok(mut considered) => {
                let block = match self.arm {
                    Arm::Withheld(_) => considered.answer(&mut Shown::default()).block,
                    _ => considered.answer(&mut lock(&self.conversation.shown)).block,
                };
                self.matched.fetch_or(block.is_some(), Relaxed);
                block.filter(|_| !self.arm.is_withheld())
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
        let mut progress = lock(&self.progress);
        let Some(progress) = progress.as_mut() else { return Ok(None) };
        if progress.calls.len() == MAX_CALLS {
            return Err(Error::Overflow("it made more than 50,000 calls"));
        }
        progress.calls.push(call.clone());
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

    /// The run's task and calls, with what it takes up of its chat's `earlier` turns.
    fn as_turn(
        &self,
        task: &str,
        calls: Vec<Call>,
        earlier: Vec<(String, Vec<ToolCall>)>,
    ) -> (Sanitized, Vec<Call>) {
        let (capture, mut chat) = (self.verification.capture(), lock(&self.conversation.chat));
        for (message, calls) in &earlier[earlier.len().saturating_sub(EARLIER_TURNS)..] {
            let task = chat.begin(self.engine.sanitize_query(message));
            chat.end(task, calls.iter().map(|call| capture.call(call)).collect());
        }
        let task = chat.begin(sanitize_task(&self.engine.settings.sanitizer, task));
        chat.end(task, calls)
    }

    fn post(&self, checks: Vec<Check>) -> Option<JoinHandle<Option<Learned>>> {
        let Progress { mut document, calls, earlier } = lock(&self.progress).take()?;
        let (task, calls) = guarded(|| self.as_turn(&document.task, calls, earlier)).ok()?;
        (document.task, document.checks) = (task.to_string(), checks);
        let content = Digest::of([Uuid::new_v4()]);
        let submission =
            self.engine.origin(&self.caller, Basis::Checked, content).and_then(|origin| {
                let shown = lock(&self.conversation.shown).delivered().collect();
                let arm = self.matched.load(Relaxed).then_some(self.arm);
                self.engine.submission(&document, calls, Origin { shown, arm, ..origin })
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
