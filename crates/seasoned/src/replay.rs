//! Learns runs in order, asking before each what it would have been shown. It backs
//! `seasoned replay`, and is not part of the stable surface.

use std::collections::{BTreeMap, HashMap, HashSet};

use seasoned_core::{
    capture::{call::Call, symptom::Failure},
    learn::{chat::Chat, submission::Origin},
    model::{key::Digest, lesson::Basis},
    recall::answer::Shown,
};
use seasoned_sanitize::Sanitized;
use serde::Serialize;

use crate::{
    Error, Experience, Query, RunDocument, Timestamp,
    playbook::{Entry, Line, Status},
};

/// A run that waits for its turn. It holds none of its tools' output.
pub struct Prepared {
    document: RunDocument,
    calls: Vec<Call>,
}

impl Prepared {
    /// When it began, if that is known.
    pub fn started_at(&self) -> Option<Timestamp> {
        self.document.started_at
    }
}

/// One project's replay.
pub struct Replay {
    experience: Experience,
    report: Report,
    mistakes: BTreeMap<String, Mistake>,
    run_ids: HashSet<String>,
}

/// What recurred in a project, and what would have been prevented.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// The runs replayed.
    pub runs: usize,
    /// The times that a run made a mistake that an earlier one had made, and their failed calls.
    pub repeats: usize,
    /// The failed calls of the repeats.
    pub repeat_calls: usize,
    /// The repeats whose fix was in the run's briefing.
    pub prevented: usize,
    /// Their failed calls.
    pub prevented_calls: usize,
    /// The mistakes for which there was a hint.
    pub hints: usize,
    /// Those after which the agent, which never saw the hint, did what it says.
    pub hints_followed: usize,
    /// The runs whose block had a lesson's record.
    pub with_lesson: usize,
    /// The bytes of all opening blocks.
    pub block_bytes: usize,
    /// The mistakes that recurred, the costliest first.
    pub mistakes: Vec<Mistake>,
    /// What a next run would be told.
    pub briefing: Vec<Line>,
    /// The entries that wait for a person.
    pub proposed: Vec<Entry>,
}

/// A symptom that several runs met.
#[derive(Debug, Default, Serialize)]
pub struct Mistake {
    /// Its error line.
    pub symptom: Sanitized,
    /// The runs that met it.
    pub runs: usize,
    /// Their failed calls.
    pub calls: usize,
    /// The runs whose briefing had its fix.
    pub prevented: usize,
}

impl Experience {
    /// Captures the calls of `run`, the next turn of `chat`, for [`Replay::add`].
    #[doc(hidden)]
    pub fn prepare(&self, mut run: RunDocument, chat: &mut Chat) -> Result<Prepared, Error> {
        let calls = self.engine.capture_turn(&run, chat)?;
        run.attempts.iter_mut().for_each(|attempt| attempt.calls = Vec::new());
        Ok(Prepared { document: run, calls })
    }
}

impl Replay {
    /// A replay on the store and project of `experience`, which should be empty.
    pub fn new(experience: Experience) -> Self {
        Self {
            experience,
            report: Report::default(),
            mistakes: BTreeMap::new(),
            run_ids: HashSet::new(),
        }
    }

    /// Asks what the next run would have been shown, and then learns from it.
    pub async fn add(&mut self, Prepared { document, calls }: Prepared) -> Result<(), Error> {
        // The transcript of a resumed session begins with the turns of the earlier one.
        if document.run_id.as_ref().is_some_and(|id| !self.run_ids.insert(id.clone())) {
            return Ok(());
        }
        let (engine, caller) = (&self.experience.engine, self.experience.caller()?);
        let within =
            |query: Query, (name, value): (&String, &String)| query.environment(name, value);
        let question =
            engine.question(&document.environment.iter().fold(Query::task(&document.task), within));
        let mut shown = Shown::default();
        let opening = engine.search(caller.clone(), question.clone()).await?.answer(&mut shown);

        let mut failures = Vec::<(Failure, usize)>::new();
        let mut places = HashMap::new();
        let own = calls.iter().filter(|call| !call.is_carried());
        for failure in own.filter_map(Call::failure).filter(|it| it.is_mistake()) {
            let place = *places.entry(failure.key()).or_insert(failures.len());
            match failures.get_mut(place) {
                Some((_, calls)) => *calls += 1,
                None => failures.push((failure.clone(), 1)),
            }
        }
        let content = Digest::of([self.report.runs.to_be_bytes()]);
        let origin = engine.origin(&caller, Basis::Asserted, content)?;
        let origin = Origin { shown: shown.delivered().collect(), ..origin };
        let submission = engine.submission(&document, calls, origin)?;

        let report = &mut self.report;
        for (failure, calls) in failures {
            let found =
                engine.search(caller.clone(), question.clone().for_hint(failure.clone())).await?;
            let hints = found.hints();
            let is_prevented =
                hints.iter().any(|it| opening.lines.iter().any(|line| line.id == it.entry.id));
            report.hints += usize::from(!hints.is_empty());
            report.hints_followed += usize::from(hints.iter().any(|it| submission.follows(it)));
            let mistake = self.mistakes.entry(failure.key().into()).or_default();
            if mistake.runs > 0 {
                (report.repeats, report.repeat_calls) =
                    (report.repeats + 1, report.repeat_calls + calls);
                report.prevented += usize::from(is_prevented);
                report.prevented_calls += if is_prevented { calls } else { 0 };
            }
            mistake.symptom = failure.symptom().line.unwrap_or_default();
            (mistake.runs, mistake.calls) = (mistake.runs + 1, mistake.calls + calls);
            mistake.prevented += usize::from(is_prevented);
        }
        report.runs += 1;
        report.with_lesson += usize::from(opening.lessons > 0);
        report.block_bytes += opening.block.map_or(0, |block| block.len());
        engine.learn(&caller, &[submission]).await.map(drop)
    }

    /// What it all adds up to.
    pub async fn finish(self) -> Result<Report, Error> {
        let mut mistakes: Vec<_> = self.mistakes.into_values().filter(|it| it.runs > 1).collect();
        mistakes.sort_by_key(|it| std::cmp::Reverse((it.calls, it.runs)));
        let mut proposed = self.experience.playbook().list().await?;
        proposed.retain(|entry| entry.status == Status::Proposed);
        // A task with no word in it matches no lesson, and favours no entry.
        let briefing = self.experience.recall("?").await?.briefing;
        Ok(Report { mistakes, briefing, proposed, ..self.report })
    }
}
