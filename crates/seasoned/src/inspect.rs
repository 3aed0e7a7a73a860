//! What the dashboard reads. It is not part of the stable surface, and it writes nothing.

use std::collections::{BTreeMap, BTreeSet};

use seasoned_core::{
    capture::symptom::Failure,
    model::{
        event::{Change, Event},
        identity::{Caller, Scope},
        key::{Id, ids_with_prefix},
        lesson::{Lesson, Status},
    },
    recall::{
        answer::Shown,
        block::Block,
        rank::{Candidate, LeftOut, Ranked, Situation, rank},
        search::analyze,
    },
};
#[cfg(feature = "facts")]
use seasoned_facts::fact::{Fact, Owner};
use seasoned_store::{Cursor, LogPage, Lookup, Near, Period, Reach, TenantStore};

use crate::{Error, Experience, Explanation, History, Query, Timestamp, search::Question};

/// Only validated lessons are in the index. A search reads so many of the others, newest first.
pub const SCANNED: usize = 1000;
/// So many of a lesson's latest changes are read, and as many of its deliveries.
pub const HISTORY: usize = 1000;
/// The most validated lessons that a search takes from the index is three times this.
const FROM_INDEX: usize = 100;
const NEAR_MISSES: usize = 6;

/// A place in the list of lessons: when one was created, and its id.
pub type Place = (Timestamp, Id);

/// One caller's view of a store.
pub struct Inspector {
    experience: Experience,
    caller: Caller,
    store: TenantStore,
}

/// What a search found.
pub struct Found {
    /// The best match first.
    pub lessons: Vec<Lesson>,
    /// Where to go on, if there may be older lessons that are not in the index.
    pub unread: Option<Place>,
}

/// What a recall would give, with no holdout.
pub struct Trial {
    /// The block.
    pub block: Option<String>,
    /// The lessons in it, then those that it left out.
    pub considered: Vec<Explanation>,
    /// The embedder was slow or failed.
    pub fell_back: bool,
}

/// What a recall of a lesson's own task does with it.
pub struct Standing {
    /// Why it is not shown.
    pub left_out: Option<LeftOut>,
    /// The block with this lesson alone, if it is validated.
    pub block: Option<String>,
}

/// A page of the audit log.
pub struct Log {
    /// Newest first, each with its place in the log.
    pub events: Vec<(i64, Event)>,
    /// The lessons that they changed, of those that are still there.
    pub lessons: BTreeMap<Id, Lesson>,
    /// The place before which the next page begins.
    pub next: Option<i64>,
}

/// What happened to a fact, and the fact's id. Its event holds them as a note.
pub fn fact_change(event: &Event) -> Option<(&str, Id)> {
    let note = event.note.as_deref().filter(|_| event.change == Change::Fact)?;
    let (change, id) = note.split_once(' ')?;
    Some((change, id.parse().ok()?))
}

impl Inspector {
    /// For the caller of `experience`.
    pub async fn of(experience: &Experience) -> Result<Self, Error> {
        let (caller, store) = experience.tenant().await?;
        Ok(Self { experience: experience.clone(), caller, store })
    }

    /// Changes whenever any process changes a lesson or a fact of the tenant's.
    pub async fn revision(&self) -> Result<i64, Error> {
        Ok(self.store.revision().await?)
    }

    /// In the whole tenant: some scopes that have lessons, and some that have facts.
    pub async fn inhabited(&self) -> Result<(Vec<Scope>, Vec<Scope>), Error> {
        Ok(self.store.inhabited().await?)
    }

    /// How many lessons have each status. A status may be listed once for each scope.
    pub async fn counts(&self) -> Result<Vec<(Status, u64)>, Error> {
        let no_runs = Period { scopes: &self.caller.scopes(), since: i64::MAX };
        Ok(self.store.sums(no_runs).await?.1)
    }

    /// A page of the lessons with one of `statuses`, newest first.
    pub async fn newest(
        &self,
        statuses: &[Status],
        after: Option<Place>,
        limit: usize,
    ) -> Result<Vec<Lesson>, Error> {
        let after = after.map(|(at, id)| Cursor::new(at, id));
        let mut lessons = self.store.newest(&self.caller.scopes(), statuses, after, limit).await?;
        self.experience.confine(lessons.iter_mut().collect()).await.map(|()| lessons)
    }

    /// The lessons whose task has every word of `text`, that met it as an error, or whose id begins
    /// with it. `after` goes on among those that are not in the index.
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
        let others = self.unindexed(statuses, after).await?;
        let unread = others.get(SCANNED - 1).map(|last| (last.created_at, last.id));
        let near = self.nearest(&question, FROM_INDEX, others).await?;
        let mut found = Vec::from_iter(near.into_iter().filter(is_match).map(|it| it.candidate));
        found.retain(|it| after.is_none() || it.lesson.status != Status::Validated);
        let is_unused = |it: &Candidate| it.lesson.status != Status::Validated;
        found.sort_by(|a, b| {
            b.words.score.total_cmp(&a.words.score).then(is_unused(a).cmp(&is_unused(b)))
        });

        let mut lessons = match ids_with_prefix(text.trim()) {
            Ok(ids) if after.is_none() => self.store.lessons_by_id(ids, FROM_INDEX).await?,
            _ => Vec::new(),
        };
        lessons.extend(found.into_iter().map(|it| it.lesson));
        let (scopes, mut seen) = (self.caller.scopes(), BTreeSet::new());
        lessons.retain(|it| {
            scopes.contains(&it.scope) && statuses.contains(&it.status) && seen.insert(it.id)
        });
        // Even the fact that another user's lesson matches would reveal its words.
        let whole = lessons.clone();
        self.experience.confine(lessons.iter_mut().collect()).await?;
        lessons.retain(|it| whole.contains(it));
        Ok(Found { lessons, unread })
    }

    /// All that a recall considers, and the nearest of the lessons that it never looks at.
    pub async fn trial(&self, query: &Query) -> Result<Trial, Error> {
        let engine = &self.experience.engine;
        let question = engine.question(query);
        let mut considered = engine.search(self.caller.clone(), question.clone()).await?;
        let block = considered.answer(&mut Shown::default()).block;
        let (mut ranked, fell_back) = (considered.ranked, considered.fell_back);

        ranked.sort_by_key(|it| it.left_out.is_some());

        let others = self.unindexed(Status::ALL, None).await?;
        let rest = self.nearest(&question, 0, others).await?;
        let mut rest = Vec::from_iter(rest.into_iter().map(|it| it.candidate));
        rest.retain(|it| ranked.iter().all(|known| known.lesson.id != it.lesson.id));
        let situation = Situation {
            task: &question.task,
            failure: question.failure.as_ref(),
            environment: &question.environment,
            min_similarity: engine.min_similarity(),
            now: engine.now(),
        };
        // Each failed run of a task is its own lesson. Only one of them is listed.
        let mut told = BTreeSet::new();
        let is_near_miss = |it: &Ranked| match it.left_out {
            Some(LeftOut::Status) => {
                (it.by_task || it.why.symptom) && told.insert(it.lesson.status.as_str())
            }
            reason => reason.is_some() && it.why.words > 0.0,
        };
        ranked.extend(rank(rest, &situation).into_iter().filter(is_near_miss).take(NEAR_MISSES));
        self.experience.confine(ranked.iter_mut().map(|it| &mut it.lesson).collect()).await?;
        let explain = |it: Ranked| Explanation { left_out: it.left_out, recalled: it.into() };
        Ok(Trial { block, considered: ranked.into_iter().map(explain).collect(), fell_back })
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

    /// The latest of its history, unless it is another project that shares `lesson`.
    pub async fn history(&self, lesson: &Lesson) -> Result<Option<History>, Error> {
        match self.caller.scopes().contains(&lesson.scope) {
            true => History::of(&self.experience, &self.store, lesson.id, HISTORY).await.map(Some),
            false => Ok(None),
        }
    }

    /// The whole tenant's events `before` a place in the log.
    pub async fn tenant_log(&self, before: i64) -> Result<Log, Error> {
        self.with_lessons(self.store.log_before(before, None).await?).await
    }

    /// Those that changed the caller's lessons or facts, and those of `actor`. A caller with no
    /// user sees the changes to the facts of every user in its project.
    pub async fn own_log(&self, before: i64, actor: &str) -> Result<Log, Error> {
        let reach = Reach { scopes: &self.caller.scopes(), user: self.caller.user(), actor };
        self.with_lessons(self.store.log_before(before, Some(reach)).await?).await
    }

    /// The facts that `log` changed, of those that are still in the caller's project.
    #[cfg(feature = "facts")]
    pub async fn facts_in(&self, log: &Log) -> Result<Vec<Fact>, Error> {
        let mut by_user = BTreeMap::<_, BTreeSet<_>>::new();
        for (_, event) in &log.events {
            if let (Some(user), Some((_, id))) = (&event.user, fact_change(event)) {
                by_user.entry(user).or_default().insert(id);
            }
        }
        let mut facts = Vec::new();
        for (user, ids) in by_user {
            let store = self.store.user(Owner::new(self.caller.project(), user));
            facts.extend(store.facts(ids).await?);
        }
        Ok(facts)
    }

    async fn with_lessons(&self, LogPage { mut events, next }: LogPage) -> Result<Log, Error> {
        events.iter_mut().for_each(|(_, event)| self.experience.confine_event(event));
        let ids = BTreeSet::from_iter(events.iter().filter_map(|(_, event)| event.lesson));
        let mut lessons = self.store.lessons_among(&Vec::from_iter(ids)).await?;
        self.experience.confine(lessons.iter_mut().collect()).await?;
        Ok(Log { events, lessons: lessons.into_iter().map(|it| (it.id, it)).collect(), next })
    }

    async fn unindexed(
        &self,
        statuses: &[Status],
        after: Option<Place>,
    ) -> Result<Vec<Lesson>, Error> {
        let others: Vec<_> =
            statuses.iter().copied().filter(|&it| it != Status::Validated).collect();
        if others.is_empty() { Ok(Vec::new()) } else { self.newest(&others, after, SCANNED).await }
    }

    async fn nearest(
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
