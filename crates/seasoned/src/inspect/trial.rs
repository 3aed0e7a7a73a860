//! What an agent would be given for a task or an error, and why not more.

use std::collections::BTreeSet;

use seasoned_core::{
    capture::symptom::Failure,
    model::{
        entry::Entry,
        fix::Symptom,
        key::Id,
        lesson::{Lesson, Status},
    },
    recall::{
        answer::Shown,
        block::Block,
        rank::{LeftOut, Ranked, Situation, rank},
    },
};

use super::Inspector;
use crate::{Error, Explanation, Query, search::Question};

const NEAR_MISSES: usize = 6;

/// What a run would be given, with no holdout.
pub struct Trial {
    /// For its task, if it has one.
    pub opening: Option<Opening>,
    /// After its error, if it has one.
    pub hint: Option<Hint>,
}

/// What a run is given when it begins.
pub struct Opening {
    /// The block.
    pub block: Option<String>,
    /// The lessons in it, then those that it left out.
    pub considered: Vec<Explanation>,
    /// The embedder was slow or failed.
    pub fell_back: bool,
}

/// What a run is given when a call fails.
#[derive(Default)]
pub struct Hint {
    /// The block.
    pub block: Option<String>,
    /// How the error was read. `None` if it has no line to go by.
    pub symptom: Option<Symptom>,
    /// There is a fix, but the opening block had it in a lesson.
    pub was_in_opening: bool,
    /// The playbook's entries for that error, of any status.
    pub entries: Vec<Entry>,
    /// The error's id, if a stored run has met it.
    pub fault: Option<Id>,
}

/// What a recall of a lesson's own task does with it.
pub struct Standing {
    /// Why it is not shown.
    pub left_out: Option<LeftOut>,
    /// The block with this lesson alone, if it is validated.
    pub block: Option<String>,
}

impl Inspector {
    /// Asks as a live run or a hook does: first for the task alone, and then for the error alone.
    pub async fn trial(&self, query: &Query) -> Result<Trial, Error> {
        let engine = &self.experience.engine;
        let question = Question { failure: None, ..engine.question(query) };
        let mut without_task = query.clone();
        without_task.task.clear();
        let mut shown = Shown::default();
        let opening = match question.task.is_empty() {
            true => None,
            false => Some(self.opening(&question, &mut shown).await?),
        };
        let hint = match engine.question(&without_task).failure {
            Some(failure) => Some(self.hint(question, failure, &mut shown).await?),
            None => query.error.as_ref().map(|_| Hint::default()),
        };
        Ok(Trial { opening, hint })
    }

    /// All that a recall considers, and the nearest of the lessons that it never looks at.
    async fn opening(&self, question: &Question, shown: &mut Shown) -> Result<Opening, Error> {
        let engine = &self.experience.engine;
        let mut considered = engine.search(self.caller.clone(), question.clone()).await?;
        let block = considered.answer(shown).block;
        let (mut ranked, fell_back) = (considered.ranked, considered.fell_back);
        ranked.sort_by_key(|it| it.left_out.is_some());

        let others = self.unindexed().await?;
        let rest = self.nearest(question, 0, others).await?;
        let mut rest = Vec::from_iter(rest.into_iter().map(|it| it.candidate));
        rest.retain(|it| ranked.iter().all(|known| known.lesson.id != it.lesson.id));
        let situation = Situation {
            task: &question.task,
            failure: None,
            environment: &question.environment,
            min_similarity: engine.min_similarity(),
            now: engine.now(),
        };
        // Each failed run of a task is its own lesson. Only one of them is listed.
        let mut told = BTreeSet::new();
        let is_near_miss = |it: &Ranked| match it.left_out {
            Some(LeftOut::Status) => it.by_task && told.insert(it.lesson.status.as_str()),
            reason => reason.is_some() && it.why.words > 0.0,
        };
        ranked.extend(rank(rest, &situation).into_iter().filter(is_near_miss).take(NEAR_MISSES));
        self.experience.confine(ranked.iter_mut().map(|it| &mut it.lesson).collect()).await?;
        let explain = |it: Ranked| Explanation { left_out: it.left_out, recalled: it.into() };
        Ok(Opening { block, considered: ranked.into_iter().map(explain).collect(), fell_back })
    }

    async fn unindexed(&self) -> Result<Vec<Lesson>, Error> {
        let others = Status::ALL.iter().copied().filter(|&it| it != Status::Validated);
        self.newest(&Vec::from_iter(others), None, super::SCANNED).await
    }

    async fn hint(
        &self,
        question: Question,
        failure: Failure,
        shown: &mut Shown,
    ) -> Result<Hint, Error> {
        let (keys, symptom) = (failure.keys(), Some(failure.symptom()));
        let search = self.experience.engine.search(self.caller.clone(), question.for_hint(failure));
        let mut considered = search.await?;
        let block = considered.answer(shown).block;

        let mut entries = self.entries().await?;
        entries.retain(|it| it.parts.iter().any(|part| keys.iter().any(|key| part.is_for(key))));
        let mut fault = None;
        for id in keys.iter().map(|key| self.store.symptom_id(key)) {
            if fault.is_none() && self.fault(id, 0).await?.is_some() {
                fault = Some(id);
            }
        }
        Ok(Hint {
            was_in_opening: block.is_none()
                && considered.answer(&mut Shown::default()).block.is_some(),
            entries: entries.into_iter().map(|it| it.advice.entry).collect(),
            block,
            symptom,
            fault,
        })
    }

    /// Whether a recall of its own task shows `lesson`, and the block that it makes.
    pub async fn standing(&self, lesson: &Lesson) -> Result<Standing, Error> {
        if lesson.status != Status::Validated {
            return Ok(Standing { left_out: Some(LeftOut::Status), block: None });
        }
        let engine = &self.experience.engine;
        let question = engine.question(&Query::task(lesson.task.as_str()));
        let (options, also) = (question.options, Some(lesson.id));
        let search = engine.search(self.caller.clone(), Question { also, ..question });
        let mut considered = search.await?;
        considered.answer(&mut Shown::default());
        let alone = considered.ranked.into_iter().find(|it| it.lesson.id == lesson.id);
        let left_out = alone.as_ref().map_or(Some(LeftOut::Unrelated), |it| it.left_out);
        let mut block = Block::new(options);
        let shown =
            |it| Ranked { lesson: lesson.clone(), matching_fixes: Vec::new(), by_task: true, ..it };
        alone.into_iter().for_each(|it| _ = block.add_lesson(&shown(it)));
        Ok(Standing { left_out, block: block.finish() })
    }
}
