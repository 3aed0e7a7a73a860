//! Sanitizes a query, and finds and ranks its lessons within the recall deadline.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use seasoned_core::{
    capture::{
        call::Call,
        symptom::Failure,
        text::{MAX_TASK_CHARS, sanitize_environment, sanitize_task},
    },
    learn::chat::Chat,
    model::{
        advice::{Advice, Excerpt},
        delivery::Arm,
        entry::{Entry, Status},
        environment::Environment,
        identity::Caller,
        key::Id,
        record::run_key,
    },
    recall::{
        answer::{Answer, Request, Shown, answer},
        block::BlockOptions,
        rank::{Ranked, Situation, rank},
    },
};
use seasoned_sanitize::Sanitized;
use seasoned_store::{Consult, Lookup};
use tokio::time::timeout;
use tracing::Instrument;

use crate::{Builder, Error, Query, experience::Engine, learn::MAX_TASK_BYTES, telemetry};

/// How long a search may go on once its caller has stopped waiting.
const GRACE: Duration = Duration::from_secs(15);
pub(crate) const MAX_RESULTS: usize = 1000;

/// A query, sanitized.
#[derive(Clone)]
pub(crate) struct Question {
    pub task: Sanitized,
    pub failure: Option<Failure>,
    pub edited: Vec<String>,
    pub environment: Environment,
    pub options: BlockOptions,
    pub briefing: bool,
    pub also: Option<Id>,
    pub deadline: Duration,
}

impl Question {
    pub fn request<'a>(&'a self, project: &'a str) -> Request<'a> {
        let Self { task, failure, edited, environment, options, briefing, .. } = self;
        Request {
            project,
            task,
            failure: failure.as_ref(),
            edited,
            environment,
            briefing: *briefing,
            options: *options,
        }
    }

    /// Asks only for the fixes of `failure`.
    pub fn for_hint(self, failure: Failure) -> Self {
        Self { failure: Some(failure), task: Sanitized::default(), briefing: false, ..self }
    }

    /// Asks only for what follows `call`: the fixes of its failure, or the recipes of its edits.
    pub fn after(self, call: &Call) -> Option<Self> {
        let (failure, edited) = (call.failure().cloned(), call.edited_files());
        let asks = failure.is_some() || !edited.is_empty();
        asks.then(|| Self { failure, edited, task: Sanitized::default(), briefing: false, ..self })
    }
}

/// All that a search turned up.
pub(crate) struct Considered {
    /// Every lesson, best first.
    pub ranked: Vec<Ranked>,
    pub fell_back: bool,
    playbooks: Vec<Excerpt>,
    project: String,
    question: Question,
}

impl Considered {
    /// The block for a context that has been `shown` some things already.
    pub fn answer(&mut self, shown: &mut Shown) -> Answer {
        answer(&self.question.request(&self.project), &self.playbooks, &mut self.ranked, shown)
    }

    /// The active entries among those that a briefing chooses from.
    pub fn entries(&self) -> Vec<Entry> {
        let all = self.playbooks.iter().flat_map(|it| &it.best).map(|it| &it.entry);
        all.filter(|it| it.status == Status::Active).cloned().collect()
    }

    /// The fixes for the failure, whether or not a block would have room for them.
    pub fn hints(&self) -> Vec<Advice> {
        self.question.request(&self.project).hints(&self.playbooks)
    }
}

impl Engine {
    pub fn arm(&self, caller: &Caller, run_id: &str) -> Arm {
        self.settings.holdout.draw(run_key(caller.project(), run_id))
    }

    pub fn question(&self, query: &Query) -> Question {
        let Builder { sanitizer, environment, .. } = &self.settings;

        let task = self.sanitize_query(&self.request(Chat::default(), &query.earlier, &query.task));
        let mut failure = query.error.as_deref().and_then(|error| self.capture.error(error));
        failure.iter_mut().for_each(|failure| failure.during(&task));
        let failure = query.failure.clone().or(failure);
        Question {
            briefing: !query.without_briefing && !task.is_empty(),
            task,
            failure,
            edited: Vec::new(),
            environment: sanitize_environment(
                sanitizer,
                environment.iter().chain(&query.environment),
            ),
            options: query.options(self.settings.block),
            also: None,
            deadline: query.deadline.unwrap_or(Duration::MAX).min(self.settings.recall_deadline),
        }
    }

    /// However long `text` is, this takes bounded time.
    pub fn sanitize_query(&self, text: &str) -> Sanitized {
        let read = &text[..text.floor_char_boundary(MAX_TASK_BYTES)];
        let sanitized = sanitize_task(&self.settings.sanitizer, read);
        // A cut may leave half a secret at the end, which no rule would know.
        if read.len() < text.len() { sanitized.truncated(MAX_TASK_CHARS / 2) } else { sanitized }
    }

    pub async fn search(
        self: &Arc<Self>,
        caller: Caller,
        question: Question,
    ) -> Result<Considered, Error> {
        let (span, started) = (telemetry::recall_span(), Instant::now());
        let (by_symptom, max_records) = (question.failure.is_some(), question.options.max_records);
        let deadline = question.deadline;
        let search = Arc::clone(self).consider(caller, question).instrument(span.clone());
        let considered = self.within(deadline, search).await;
        let relevant =
            |it: &Considered| it.ranked.iter().filter(|it| it.left_out.is_none()).count();
        let records = considered.as_ref().ok().map(|it| relevant(it).min(max_records));
        telemetry::recalled(&span, by_symptom, records, started.elapsed());
        considered
    }

    /// On its own task, so that a first connection that misses the deadline still serves the next run.
    pub async fn within<T: Send + 'static>(
        &self,
        deadline: Duration,
        search: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Result<T, Error> {
        match timeout(deadline, tokio::spawn(timeout(deadline.saturating_add(GRACE), search))).await
        {
            Ok(Ok(Ok(answer))) => answer,
            Ok(Err(_)) => Err(Error::Panicked),
            Ok(Ok(Err(_))) | Err(_) => Err(Error::Deadline(deadline)),
        }
    }

    async fn consider(
        self: Arc<Self>,
        caller: Caller,
        question: Question,
    ) -> Result<Considered, Error> {
        let Question { task, failure, edited, environment, options, briefing, also, deadline } =
            &question;
        let store = self.recall_store().await?.tenant(caller.tenant()).await?;
        let meaning = self.meaning(&store, task, *deadline).await?;
        let (scopes, keys) =
            (caller.scopes(), failure.as_ref().map(Failure::keys).unwrap_or_default());
        let lookup = || Lookup {
            scopes: &scopes,
            text: task,
            keys: &[],
            meaning: meaning.vector(),
            limit: options.max_records.min(MAX_RESULTS),
            also: *also,
        };
        let consult = Consult { briefing: *briefing || !edited.is_empty(), symptoms: &keys };
        let mut found = store.recall(lookup(), consult).await?;
        if found.needs_upkeep && self.begin_upkeep(caller.tenant()).await {
            found = store.recall(lookup(), consult).await?;
        }
        meaning.rescale(found.lessons.iter_mut().flat_map(|it| &mut it.similarity));
        let (min_similarity, now) = (self.min_similarity(), self.now());
        let situation =
            Situation { task, failure: failure.as_ref(), environment, min_similarity, now };
        Ok(Considered {
            ranked: rank(found.lessons, &situation),
            fell_back: meaning.fell_back,
            playbooks: found.playbooks,
            project: caller.project().into(),
            question,
        })
    }
}
