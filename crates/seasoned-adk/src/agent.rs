//! Wraps an agent's invocations. adk's own callbacks are skipped on errors, so its events are read.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use adk_agent::LlmAgent;
use adk_core::{
    Agent, AgentCapabilities, BeforeModelResult, Content, EventStream, InvocationContext,
    LlmRequest, Part, ReadonlyContext, Result,
};
use futures::{StreamExt, future, stream};
use parking_lot::Mutex;
use seasoned::{Begin, Learner, Run, Tool, async_trait};

use crate::{
    Resolver, SeasonedAgentBuilder,
    recording::{Recording, is_request, turns, words},
};

/// The run of each invocation under way. Only its recording keeps it alive, so that a dropped stream
/// quarantines it.
type UnderWay = Mutex<HashMap<[String; 5], Invocation>>;

struct Invocation {
    run: Weak<Run>,
    /// For each hint, how many contents the request had when it came.
    hint_places: Vec<usize>,
}

/// An [`LlmAgent`] with a memory.
pub struct SeasonedAgent {
    agent: LlmAgent,
    learner: Learner,
    resolver: Option<Resolver>,
    under_way: Arc<UnderWay>,
}

impl SeasonedAgent {
    pub(crate) fn new(builder: SeasonedAgentBuilder) -> Result<Self> {
        let SeasonedAgentBuilder { agent, learner, resolver } = builder;
        let under_way = Arc::<UnderWay>::default();
        let all = Arc::clone(&under_way);
        let agent = agent.before_model_callback(Box::new(move |context, mut request| {
            if let Some(invocation) = all.lock().get_mut(&key(&*context)) {
                invocation.prepare(&mut request);
            }
            Box::pin(future::ready(Ok(BeforeModelResult::Continue(request))))
        }));
        Ok(Self { agent: agent.build()?, learner, resolver, under_way })
    }

    /// `None` for an invocation with no words, or no identity.
    fn begin(&self, context: &dyn InvocationContext) -> Option<Begin> {
        let task = Some(words(context.user_content())).filter(|task| !task.trim().is_empty())?;
        let history = context.session().conversation_history();
        // The session may already hold this invocation's message.
        let is_this = history.last().is_some_and(|it| is_request(it) && words(it) == task);
        let history = &history[..history.len() - usize::from(is_this)];
        let begin = turns(history)
            .fold(self.learner.begin(task), |begin, (message, calls)| begin.after(message, calls));
        Some(match &self.resolver {
            Some(resolver) => begin.identity(resolver(context)?),
            None => begin.user(context.user_id()),
        })
    }
}

#[async_trait]
impl Agent for SeasonedAgent {
    fn name(&self) -> &str {
        self.agent.name()
    }

    fn description(&self) -> &str {
        self.agent.description()
    }

    fn sub_agents(&self) -> &[Arc<dyn Agent>] {
        self.agent.sub_agents()
    }

    fn capabilities(&self) -> AgentCapabilities {
        self.agent.capabilities()
    }

    async fn run(&self, context: Arc<dyn InvocationContext>) -> Result<EventStream> {
        let Some(begin) = self.begin(&*context) else { return self.agent.run(context).await };
        let recording = Recording::new(begin.await, self.name());
        {
            let mut under_way = self.under_way.lock();
            under_way.retain(|_, it| it.run.strong_count() > 0);
            under_way.insert(
                key(&*context),
                Invocation { run: recording.run(), hint_places: Vec::new() },
            );
        }
        let events = self.agent.run(Arc::clone(&context)).await?;
        let state = (events, recording, context);
        Ok(Box::pin(stream::unfold(
            state,
            async |(mut events, mut recording, context)| match events.next().await {
                Some(event) => {
                    recording.observe(&event).await;
                    Some((event, (events, recording, context)))
                }
                None => {
                    recording.end(context.is_cancelled()).await;
                    None
                }
            },
        )))
    }
}

impl Invocation {
    /// Reads the tools' definitions, and adds the block and hints to this request, not the session.
    fn prepare(&mut self, request: &mut LlmRequest) {
        let Some(run) = self.run.upgrade() else { return };
        run.tools(request.tools.iter().map(|(name, it)| Tool::new(name, it["parameters"].clone())));
        let (contents, mut shown) = (&mut request.contents, run.context());
        let hints = shown.split_off(usize::from(run.block().is_some()));
        self.hint_places.resize(hints.len(), contents.len());

        let user = |text| Content { role: "user".into(), parts: vec![Part::Text { text }] };
        if let Some(text) = shown.pop() {
            match contents.iter_mut().rfind(|it| is_request(it)) {
                Some(content) => content.parts.insert(0, Part::Text { text }),
                None => contents.push(user(text)),
            }
        }
        // A hint stays where the model first saw it, so that a provider's prompt cache holds.
        for (place, hint) in self.hint_places.iter().zip(hints).rev() {
            contents.insert(contents.len().min(*place), user(hint));
        }
    }
}

fn key(context: &dyn ReadonlyContext) -> [String; 5] {
    let it = context;
    [it.app_name(), it.user_id(), it.session_id(), it.invocation_id(), it.branch()].map(Into::into)
}
