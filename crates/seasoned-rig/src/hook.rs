//! Translates rig's events into calls on a [`Run`].

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rig_agent::agent::{
    AgentHook, CompletionCallAction, CompletionCallEvent, DispatchAction, DispatchEvent,
    HookContext, InvalidToolCallAction, InvalidToolCallContext, OutcomeAction, OutcomeEvent,
    RequestPatch, RunSettled, SettledOutcome, StepEventKind,
};
use rig_core::{completion::Document, error::ErrorKind};
use seasoned::{Learner, Run};

use crate::{
    RunOptions,
    transcript::{self, Transcript},
};

pub(crate) struct ExperienceHook(pub Learner);

/// One run. It lives in rig's scratchpad, so a dropped future or stream drops the [`Run`], which
/// quarantines it.
struct Recording {
    /// The address of its hook: an agent may have several.
    owner: usize,
    run: Run,
    /// How many messages came before the prompt.
    earlier_messages: usize,
    transcript: Mutex<Transcript>,
    /// The block and the hints. A patch lasts one turn, so each turn gets them all.
    shown: Mutex<Vec<String>>,
}

type Recordings = Vec<Arc<Recording>>;

impl ExperienceHook {
    /// Not done in `on_run_start`: the request's own hooks, [`RunOptions`] among them, come later.
    async fn begin(&self, context: &HookContext, event: CompletionCallEvent<'_>) {
        let Some(task) = transcript::task(event.prompt) else { return };
        let options = context.scratchpad().get::<Vec<RunOptions>>().unwrap_or_default();
        let run = options.into_iter().fold(self.0.begin(task), |begin, it| it.apply(begin)).await;
        let recording = Recording {
            owner: self.address(),
            earlier_messages: event.history.len(),
            transcript: Mutex::default(),
            shown: Mutex::new(run.block().map(str::to_owned).into_iter().collect()),
            run,
        };
        context.scratchpad().update(|all: &mut Recordings| all.push(Arc::new(recording)));
    }

    fn recording(&self, context: &HookContext) -> Option<Arc<Recording>> {
        context.scratchpad().get::<Recordings>()?.into_iter().find(|it| it.owner == self.address())
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}

impl AgentHook for ExperienceHook {
    async fn on_completion_call(
        &self,
        context: &HookContext,
        event: CompletionCallEvent<'_>,
    ) -> CompletionCallAction {
        // A run that is resumed later than this has calls missing, and gets no memory.
        if event.turn == 1 && self.recording(context).is_none() {
            self.begin(context, event).await;
        }
        let Some(recording) = self.recording(context) else {
            return CompletionCallAction::Continue;
        };
        let messages = event.history.iter().chain([event.prompt]).skip(recording.earlier_messages);
        let calls = lock(&recording.transcript).new_calls(messages);
        lock(&recording.transcript).next_turn();
        for call in calls {
            let hint = recording.run.report(call).await;
            lock(&recording.shown).extend(hint);
        }

        let documents = (1..).zip(lock(&recording.shown).clone()).map(|(number, text)| Document {
            id: format!("experience-{number}"),
            text,
            additional_props: Default::default(),
        });
        let patch = RequestPatch { extra_context: documents.collect(), ..RequestPatch::new() };
        if patch.is_empty() {
            CompletionCallAction::Continue
        } else {
            CompletionCallAction::Patch(patch)
        }
    }

    async fn on_dispatch(&self, context: &HookContext, event: DispatchEvent<'_>) -> DispatchAction {
        if let Some((recording, id)) = self.recording(context).zip(event.call_id) {
            lock(&recording.transcript).began(id);
        }
        DispatchAction::Proceed
    }

    async fn on_outcome(&self, context: &HookContext, event: OutcomeEvent<'_>) -> OutcomeAction {
        if let Some((recording, id)) = self.recording(context).zip(event.call_id) {
            let declined = event.tool_result().is_some_and(|it| it.is_skipped() || it.is_refused())
                || matches!(event.outcome, Err(it) if it.kind == ErrorKind::Denied || it.refusal);
            let mut transcript = lock(&recording.transcript);
            if declined { transcript.declined(id) } else { transcript.ended(id) }
        }
        OutcomeAction::Proceed
    }

    async fn on_invalid_tool_call(
        &self,
        context: &HookContext,
        event: &InvalidToolCallContext,
    ) -> Option<InvalidToolCallAction> {
        lock(&self.recording(context)?.transcript).invalid(&event.tool_name);
        None
    }

    async fn on_run_settled(&self, context: &HookContext, event: RunSettled<'_>) {
        let Some(recording) = self.recording(context) else { return };
        let run = recording.run.clone();
        let mut calls = lock(&recording.transcript).new_calls(event.messages.into_iter().flatten());
        if let SettledOutcome::Error(_) = event.outcome {
            calls.extend(lock(&recording.transcript).unanswered());
        }
        for call in calls {
            run.report(call).await;
        }
        match event.outcome {
            SettledOutcome::Response(response) => {
                run.answer(response.output());
                run.finish().await
            }
            SettledOutcome::Error(_) => run.abandon().await,
        };
    }

    fn observes(&self, kind: StepEventKind) -> bool {
        use StepEventKind::{CompletionCall, InvalidToolCall, RunSettled, ToolDispatch};
        matches!(kind, CompletionCall | ToolDispatch | InvalidToolCall | RunSettled)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
