//! The facts that bear on a request, and a model's wording of them.

use schemars::JsonSchema;
use seasoned_core::{model::key::Id, recall::block};
use seasoned_facts::{
    context::{Asked, choose, records},
    phrase,
};
use seasoned_sanitize::Sanitized;
use serde::Deserialize;

use super::{Answer, Facts, User};
use crate::{Error, InvalidInput, search::MAX_RESULTS};

/// A request is less like the fact that it needs than a task is like the same task in other words.
const SHARE_OF_MIN_SIMILARITY: f64 = 0.5;

/// A question about the user, or a task to be done for them.
#[derive(Clone, Deserialize, JsonSchema)]
#[schemars(rename = "FactRequest")]
#[must_use]
pub struct Request {
    /// The question or task.
    text: String,
    /// The most facts to choose. The default is the policy's, with standing instructions besides.
    budget: Option<usize>,
    /// Whether a model also words an answer.
    #[serde(default)]
    phrase: bool,
}

impl Request {
    /// The facts for `text`, within the policy's budget.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), budget: None, phrase: false }
    }

    /// Sets the most facts to choose, standing instructions included, from 1 to 1,000.
    pub fn budget(self, budget: usize) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Has a model word an answer that cites the facts. If none can, the facts still come.
    pub fn phrase(self, phrase: bool) -> Self {
        Self { phrase, ..self }
    }
}

impl<T: Into<String>> From<T> for Request {
    fn from(text: T) -> Self {
        Self::new(text)
    }
}

impl Facts {
    /// The facts that bear on a request, found within the recall deadline. It writes nothing.
    pub async fn ask(&self, request: impl Into<Request>) -> Result<Answer, Error> {
        let (user, Request { text, budget, phrase }) = (self.user()?, request.into());
        let in_range = budget.is_none_or(|it| (1..=MAX_RESULTS).contains(&it));
        InvalidInput::unless(in_range, "/budget", "is not from 1 to 1000")?;
        let has_model = !user.settings().models.is_empty();
        InvalidInput::unless(!phrase || has_model, "/phrase", "needs a model, and none is set")?;

        let (engine, text) = (&user.engine, user.engine.sanitize_query(&text));
        let (asker, asked) = (user.clone(), text.clone());
        let choice = async move { asker.choose(&asked, budget, &[]).await };
        let mut answer = engine.within(engine.settings.recall_deadline, choice).await?;
        block::append(&mut answer.block, &records(&answer.facts), engine.settings.block.max_bytes);
        if phrase && !answer.facts.is_empty() {
            let sanitizer = &engine.settings.sanitizer;
            let validate = |said: &str| phrase::validate(sanitizer, said, answer.facts.len());
            let prompt = phrase::prompt(sanitizer, &text, &answer.facts);
            let worded = user.consult(&prompt, validate).await.answer;
            answer.phrased = worded.map(|(text, _)| text);
        }
        Ok(answer)
    }
}

impl User {
    /// Chooses among all facts but the `hidden`.
    pub(super) async fn choose(
        &self,
        text: &Sanitized,
        budget: Option<usize>,
        hidden: &[Id],
    ) -> Result<Answer, Error> {
        let policy = &self.settings().policy;
        let limit = budget.unwrap_or(policy.budget).min(MAX_RESULTS);
        let (asked, store) = (Asked::new(text), self.store().await?);
        let meaning =
            self.engine.meaning(&store, text, self.engine.settings.recall_deadline).await?;
        let user = store.user(self.owner.clone());
        let mut found = user.find(text, meaning.vector(), limit).await?;
        found.retain(|it| !hidden.contains(&it.fact.id));
        meaning.rescale(found.iter_mut().flat_map(|it| &mut it.similarity));
        let least = SHARE_OF_MIN_SIMILARITY * self.engine.min_similarity();
        found.iter_mut().for_each(|it| _ = it.similarity.take_if(|it| *it < least));
        Ok(choose(&asked, found, policy, budget, self.engine.now()))
    }
}
