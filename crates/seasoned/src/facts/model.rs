//! Asks one model after another, until one gives an answer that passes validation.

use std::{fmt::Display, panic::AssertUnwindSafe};

use futures::FutureExt;
use seasoned_core::{capture::text::sanitize_name, model::chat::Prompt};
use seasoned_facts::{book::Interpretation, change, propose};
use seasoned_sanitize::Sanitized;
use tokio::time::timeout;

use super::{
    Episode, FactError, Fallback, FallbackReason, Mode, Reading, Status, User,
    observe::read_by_rules,
};
use crate::{Error, Stage};

/// How many of the user's facts a model is told of, at most.
const KNOWN: usize = 40;

/// The first answer that passed, with its model's name, and the models that were passed over.
pub(super) struct Consulted<T> {
    pub answer: Option<(T, Sanitized)>,
    pub fallbacks: Vec<Fallback>,
}

impl User {
    /// What is to be applied of a message, and how that came about if a model had a part in it.
    pub(super) async fn read(
        &self,
        episode: &Episode,
    ) -> Result<(Interpretation, Option<Reading>), Error> {
        let (mut read, text) = (read_by_rules(episode), &episode.text);
        if !self.settings().reads_by_model() || text.trim().is_empty() {
            return Ok((read, None));
        }
        let store = self.store().await?;
        let mut found = store.user(self.owner.clone()).find(text, None, KNOWN / 4).await?;
        found.sort_by(|a, b| b.words.total_cmp(&a.words));
        let active = found.iter().filter(|it| it.fact.status == Status::Active);
        let known = Vec::from_iter(active.map(|it| &it.fact.claim).take(KNOWN));

        let sanitizer = &self.engine.settings.sanitizer;
        let validate = |answer: &str| propose::validate(sanitizer, answer, text, &known);
        let Consulted { answer, fallbacks } =
            self.consult(&propose::prompt(sanitizer, text, &known), validate).await;
        let mut reading = change::reading(episode.id, fallbacks);
        if let Some((statements, model)) = answer {
            reading.proposed = statements.iter().map(|it| text.part(it.span.clone())).collect();
            reading.model = Some(model.clone());
            match self.settings().mode {
                Mode::Adopted => (read.statements, read.model) = (statements, Some(model)),
                Mode::Candidate => read.proposals = Some((statements, model)),
                Mode::Disabled | Mode::Shadow => {}
            }
        }
        Ok((read, Some(reading)))
    }

    pub(super) async fn consult<T, E: Display>(
        &self,
        prompt: &Prompt,
        validate: impl Fn(&str) -> Result<T, E>,
    ) -> Consulted<T> {
        let clean = |text: &str| sanitize_name(&self.engine.settings.sanitizer, text);
        let (deadline, mut fallbacks) = (self.settings().model_deadline, Vec::new());
        for model in &self.settings().models {
            let answer = AssertUnwindSafe(model.complete(prompt)).catch_unwind();
            let (reason, detail) = match timeout(deadline, answer).await {
                Ok(Ok(Ok(answer))) => match validate(&answer) {
                    Ok(it) => {
                        return Consulted { answer: Some((it, clean(model.model()))), fallbacks };
                    }
                    Err(refusal) => (FallbackReason::Refused, refusal.to_string()),
                },
                Ok(Ok(Err(cause))) => (FallbackReason::Unavailable, cause.to_string()),
                Ok(Err(_)) => (FallbackReason::Unavailable, Error::Panicked.to_string()),
                Err(_) => (FallbackReason::TimedOut, Error::Deadline(deadline).to_string()),
            };
            let fallback = change::fallback(clean(model.model()), reason, clean(&detail));
            self.engine.degrade(Stage::Facts, FactError::Model(fallback.clone()).into());
            fallbacks.push(fallback);
        }
        Consulted { answer: None, fallbacks }
    }
}
