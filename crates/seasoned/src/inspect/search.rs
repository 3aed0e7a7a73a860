//! Finds lessons by any text that they show.

use std::collections::BTreeSet;

use seasoned_core::{
    capture::symptom::Failure,
    model::{
        fix::{Fix, Step},
        key::ids_with_prefix,
        lesson::{Lesson, Status},
    },
    recall::{rank::Candidate, search::analyze},
};
use seasoned_store::{Lookup, Near};

use super::{Inspector, Place};
use crate::{Error, Query, search::Question};

/// The index has only validated lessons' tasks and errors. For any other text, a search reads so
/// many lessons, newest first.
pub const SCANNED: usize = 1000;
/// The most validated lessons that a search takes from the index is three times this.
const FROM_INDEX: usize = 100;

/// What a search found.
pub struct Found {
    /// The best match first.
    pub lessons: Vec<Lesson>,
    /// Where to go on, if there may be older lessons that were not read.
    pub unread: Option<Place>,
}

/// What was typed into a search. A word may be part of a longer one, in either case.
pub struct Words(BTreeSet<String>);

impl Words {
    /// The words of `text`.
    pub fn of(text: &str) -> Self {
        Self(text.split_whitespace().map(str::to_lowercase).collect())
    }

    /// Whether each word is in one of `texts`.
    pub fn are_in<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> bool {
        let text = Vec::from_iter(texts).join(" ").to_lowercase();
        self.0.iter().all(|word| text.contains(word))
    }

    /// Whether `step` has them all.
    pub fn are_in_step(&self, step: &Step) -> bool {
        self.are_in(texts_of_step(step))
    }

    /// Whether `fix` has them all.
    pub fn are_in_fix(&self, fix: &Fix) -> bool {
        self.are_in(texts_of_fix(fix))
    }

    fn are_in_lesson(&self, lesson: &Lesson) -> bool {
        let fixes = lesson.fixes.iter().flat_map(texts_of_fix);
        let steps = lesson.steps.iter().flat_map(texts_of_step);
        self.are_in(
            fixes.chain(steps).chain([lesson.task.as_str()]).chain(lesson.task_id.as_deref()),
        )
    }
}

fn texts_of_step(step: &Step) -> [&str; 2] {
    [step.tool.as_str(), step.text.as_str()]
}

fn texts_of_fix(fix: &Fix) -> impl Iterator<Item = &str> {
    let steps = [&fix.action].into_iter().chain(&fix.remedy).chain(&fix.dead_ends);
    let symptom = fix.symptom.line.as_ref().unwrap_or(&fix.symptom.class);
    steps.flat_map(texts_of_step).chain([symptom.as_str()])
}

impl Inspector {
    /// The lessons that have every word of `text`, that met it as an error, or whose id begins with
    /// it. `after` goes on among those that the index does not find.
    pub async fn search(
        &self,
        text: &str,
        statuses: &[Status],
        after: Option<Place>,
    ) -> Result<Found, Error> {
        let question = self.experience.engine.question(&Query::task(text).with_error(text));
        let has_words = !analyze(&question.task).is_empty();
        let is_match = |Near { candidate: Candidate { lesson, .. }, has_every_word }: &Near| {
            has_words && *has_every_word
                || lesson.fixes.iter().any(|fix| question.failure.iter().any(|it| it.matches(fix)))
        };
        let is_indexed = |it: &Lesson| it.status == Status::Validated;
        let mut scanned = self.newest(statuses, after, SCANNED).await?;
        let unread = scanned.get(SCANNED - 1).map(|last| (last.created_at, last.id));
        let unindexed = scanned.iter().filter(|it| !is_indexed(it)).cloned().collect();
        let near = self.nearest(&question, FROM_INDEX, unindexed).await?;
        let mut found = Vec::from_iter(near.into_iter().filter(is_match).map(|it| it.candidate));
        found.sort_by(|a, b| {
            let by_status = is_indexed(&b.lesson).cmp(&is_indexed(&a.lesson));
            b.words.score.total_cmp(&a.words.score).then(by_status)
        });
        let words = Words::of(text);
        scanned.retain(|it| words.are_in_lesson(it));

        let (mut lessons, mut seen) = (Vec::new(), BTreeSet::new());
        if after.is_some() {
            // The first page had these.
            seen.extend(found.iter().filter(|it| is_indexed(&it.lesson)).map(|it| it.lesson.id));
        } else if let Ok(ids) = ids_with_prefix(text.trim()) {
            lessons = self.store.lessons_by_id(ids, FROM_INDEX).await?;
        }
        lessons.extend(found.into_iter().map(|it| it.lesson).chain(scanned));
        let scopes = self.caller.scopes();
        lessons.retain(|it| {
            scopes.contains(&it.scope) && statuses.contains(&it.status) && seen.insert(it.id)
        });
        // Even the fact that another user's lesson matches would reveal its words.
        let whole = lessons.clone();
        self.experience.confine(lessons.iter_mut().collect()).await?;
        let readable = lessons.into_iter().zip(whole).filter(|(shown, whole)| shown == whole);
        Ok(Found { lessons: readable.map(|(it, _)| it).collect(), unread })
    }

    pub(super) async fn nearest(
        &self,
        Question { task, failure, .. }: &Question,
        limit: usize,
        unindexed: Vec<Lesson>,
    ) -> Result<Vec<Near>, Error> {
        let lookup = Lookup {
            scopes: &self.caller.scopes(),
            text: task,
            keys: &failure.as_ref().map(Failure::keys).unwrap_or_default(),
            meaning: None,
            limit,
            also: None,
        };
        Ok(self.store.nearest_lessons(lookup, unindexed).await?)
    }
}
