//! Translates rig's events into calls on a [`Run`].

use std::sync::Arc;

use parking_lot::Mutex;
use rig_agent::agent::{
    AgentHook, CompletionCallAction, CompletionCallEvent, DispatchAction, DispatchEvent,
    HookContext, InvalidToolCallAction, InvalidToolCallContext, OutcomeAction, OutcomeEvent,
    RequestPatch, RunSettled, SettledOutcome, StepEventKind,
};
use rig_core::{completion::Document, effect::EffectKind, error::ErrorKind};
use seasoned::{Learner, Run, Tool};

use crate::{
    RunOptions,
    hints::Hints,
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
    hints: Mutex<Hints>,
}

type Recordings = Vec<Arc<Recording>>;

impl ExperienceHook {
    /// Not done in `on_run_start`: the request's own hooks, [`RunOptions`] among them, come later.
    async fn begin(&self, context: &HookContext, event: CompletionCallEvent<'_>) {
        let Some(task) = transcript::task(event.prompt) else { return };
        let options = context.scratchpad().get::<Vec<RunOptions>>().unwrap_or_default();
        let turns = transcript::turns(event.history);
        let begin =
            turns.fold(self.0.begin(task), |begin, (message, calls)| begin.after(message, calls));
        let run = options.into_iter().fold(begin, |begin, it| it.apply(begin)).await;
        let recording = Recording {
            owner: self.address(),
            earlier_messages: event.history.len(),
            transcript: Mutex::default(),
            hints: Mutex::default(),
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
        let calls = recording.transcript.lock().new_calls(messages);
        recording.transcript.lock().next_turn();
        recording.hints.lock().next_turn(event.history.len() + 1);
        for call in calls {
            let hint = recording.run.report(call).await;
            hint.into_iter().for_each(|hint| recording.hints.lock().add(hint));
        }

        // A patch lasts one turn, so each turn gets the block.
        let Some(block) = recording.run.block() else { return CompletionCallAction::Continue };
        let block = Document {
            id: "experience-1".into(),
            text: block.into(),
            additional_props: Default::default(),
        };
        CompletionCallAction::Patch(RequestPatch {
            extra_context: vec![block],
            ..RequestPatch::new()
        })
    }

    async fn on_dispatch(&self, context: &HookContext, event: DispatchEvent<'_>) -> DispatchAction {
        let Some(recording) = self.recording(context) else { return DispatchAction::Proceed };
        if let Some(id) = event.call_id {
            recording.transcript.lock().began(id);
        }
        let EffectKind::Completion { request, stream } = event.kind else {
            return DispatchAction::Proceed;
        };
        recording.run.tools(
            request.tools.iter().map(|it| Tool::new(it.name.as_str(), it.parameters.clone())),
        );
        let hints = recording.hints.lock();
        if hints.is_empty() {
            return DispatchAction::Proceed;
        }
        let mut request = request.clone();
        hints.add_to(&mut request.chat_history);
        DispatchAction::Patch(EffectKind::Completion { request, stream: *stream })
    }

    async fn on_outcome(&self, context: &HookContext, event: OutcomeEvent<'_>) -> OutcomeAction {
        if let Some((recording, id)) = self.recording(context).zip(event.call_id) {
            let declined = event.tool_result().is_some_and(|it| it.is_skipped() || it.is_refused())
                || matches!(event.outcome, Err(it) if it.kind == ErrorKind::Denied || it.refusal);
            let mut transcript = recording.transcript.lock();
            if declined { transcript.declined(id) } else { transcript.ended(id) }
        }
        OutcomeAction::Proceed
    }

    async fn on_invalid_tool_call(
        &self,
        context: &HookContext,
        event: &InvalidToolCallContext,
    ) -> Option<InvalidToolCallAction> {
        self.recording(context)?.transcript.lock().invalid(&event.tool_name);
        None
    }

    async fn on_run_settled(&self, context: &HookContext, event: RunSettled<'_>) {
        let Some(recording) = self.recording(context) else { return };
        let run = recording.run.clone();
        let mut calls = recording.transcript.lock().new_calls(event.messages.into_iter().flatten());
        if let SettledOutcome::Error(_) = event.outcome {
            calls.extend(recording.transcript.lock().unanswered());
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
        use StepEventKind::{
            CompletionCall, CompletionDispatch, InvalidToolCall, RunSettled, ToolDispatch,
        };
        matches!(
            kind,
            CompletionCall | CompletionDispatch | ToolDispatch | InvalidToolCall | RunSettled
        )
    }
}
