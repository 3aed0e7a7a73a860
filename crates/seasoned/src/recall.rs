//! The block for a task or an error, and why a lesson is or is not in it.

use std::{borrow::Cow, sync::Arc};

use futures::future::join;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use seasoned_core::{
    capture::call::Call,
    learn::ledger::Refusal,
    model::{
        delivery::{Arm, Token},
        key::Id,
        lesson::Lesson,
    },
    recall::{
        answer::{Answer, Line, Shown},
        block,
        rank::{LeftOut, Ranked, Why},
    },
};
use seasoned_sanitize::Sanitized;
use seasoned_stats::Finding;
use serde::Serialize;
use uuid::Uuid;

use crate::{
    Error, Experience, Query, ToolCall,
    experience::guarded,
    search::{Considered, Question},
};

/// The answer to a [`Query`].
#[derive(Debug, Clone, Default, Serialize)]
#[non_exhaustive]
pub struct Recall {
    /// The text to give the model as user-level context. `None` if nothing is relevant.
    pub block: Option<String>,
    /// Goes into the run document's `delivery`, so that the lessons gain or lose confidence.
    pub delivery: Option<String>,
    /// The playbook's lines, which open the block: the hints for the error, then the briefing.
    pub briefing: Vec<Line>,
    /// The lessons whose advice is in the block, best first. One has no record of its own if the
    /// playbook's lines say all that it does.
    pub lessons: Vec<Recalled>,
    /// What follows them there, if the query asked for [all kinds](Query::all_kinds).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    /// The embedder was slow or failed, so only words were matched.
    pub fell_back: bool,
    /// Something matched, but the run is in the [holdout](crate::Builder::holdout). There is a
    /// `delivery` to pass on, and no block or lessons.
    pub withheld: bool,
}

/// A lesson and its score. As JSON, only the lesson's `id`, `task` and `confidence` are given.
#[derive(Debug, Clone, Serialize)]
#[serde(into = "Summary")]
#[non_exhaustive]
pub struct Recalled {
    /// The lesson.
    pub lesson: Lesson,
    /// Its score, from 0 to 1.
    pub score: f64,
    /// The score's parts.
    pub why: Why,
}

/// A lesson in a block.
#[derive(Serialize, JsonSchema)]
struct Summary {
    id: Id,
    task: Sanitized,
    /// How it has held up, from 0 to 1.
    confidence: f64,
    /// From 0 to 1.
    score: f64,
    why: Why,
}

impl JsonSchema for Recalled {
    fn schema_name() -> Cow<'static, str> {
        "Recalled".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Summary::json_schema(generator)
    }
}

impl From<Recalled> for Summary {
    fn from(Recalled { lesson, score, why }: Recalled) -> Self {
        Self { confidence: lesson.confidence(), id: lesson.id, task: lesson.task, score, why }
    }
}

/// Whether a query would be shown a lesson, and why.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Explanation {
    /// The lesson and its score for the query.
    pub recalled: Recalled,
    /// Why it would not be shown. `None` if it would.
    pub left_out: Option<LeftOut>,
}

impl From<Ranked> for Recalled {
    fn from(Ranked { lesson, why, .. }: Ranked) -> Self {
        Self { lesson, score: why.score(), why }
    }
}

impl Experience {
    /// The block for a task or an error, within the recall deadline. It writes nothing.
    pub async fn recall(&self, query: impl Into<Query>) -> Result<Recall, Error> {
        let (query, caller) = (query.into(), self.caller()?);
        let arm = match &query.run_id {
            Some(run_id) => self.engine.arm(&caller, run_id),
            None if query.error.is_none() => self.engine.arm(&caller, &Uuid::new_v4().to_string()),
            // A query for an error is not withheld, since its run may have been shown a block already.
            None => Arm::Undrawn,
        };
        let question = self.engine.question(&query);
        let findings = async {
            if !query.all_kinds {
                return Ok(Vec::new());
            }
            let findings = Arc::clone(&self.engine).findings(caller.clone(), question.clone());
            self.engine.within(question.deadline, findings).await
        };
        let (answer, findings) =
            join(self.engine.search(caller.clone(), question.clone()), findings).await;
        let (mut considered, mut findings, mut shown) = (answer?, findings?, Shown::default());
        let Answer { mut block, lines: briefing, .. } = considered.answer(&mut shown);
        let Considered { ranked, fell_back, .. } = considered;
        let options = question.options;
        let asides: Vec<_> =
            findings.iter().map(|finding| finding.aside(&question.task, &options)).collect();
        findings.truncate(block::append(&mut block, &asides, options.max_bytes));
        if block.is_some() && arm.is_withheld() {
            let delivery = Some(Token { arm, shown: Vec::new() }.to_string());
            return Ok(Recall { delivery, fell_back, withheld: true, ..Recall::default() });
        }
        let mut lessons: Vec<Recalled> =
            ranked.into_iter().filter(|it| it.left_out.is_none()).map(Into::into).collect();
        self.confine(lessons.iter_mut().map(|it| &mut it.lesson).collect()).await?;
        let token = Token { arm, shown: shown.delivered().collect() };
        let delivery = block.as_ref().map(|_| token.to_string());
        Ok(Recall { block, delivery, briefing, lessons, findings, fell_back, withheld: false })
    }

    /// Classifies and sanitizes a call that is no part of a live run here.
    #[doc(hidden)]
    pub fn capture(&self, call: &ToolCall) -> Result<Call, Error> {
        guarded(|| self.engine.capture.call(call))
    }

    /// Why `query` would or would not be shown the lesson whose id begins with `id`.
    pub async fn explain(
        &self,
        id: impl ToString,
        query: impl Into<Query>,
    ) -> Result<Explanation, Error> {
        let id = self.lesson(id).await?.id;
        let question = Question { also: Some(id), ..self.engine.question(&query.into()) };
        let mut considered = self.engine.search(self.caller()?, question).await?;
        considered.answer(&mut Shown::default());
        let entry = considered.ranked.into_iter().find(|entry| entry.lesson.id == id);
        let entry = entry.ok_or(Refusal::NoSuchLesson(id))?;
        Ok(Explanation { left_out: entry.left_out, recalled: entry.into() })
    }
}
