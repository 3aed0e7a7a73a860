//! One run as it unfolds. A live run keeps this in memory, and a session keeps its events in a file.

use std::collections::BTreeSet;

use jiff::Timestamp;
use seasoned_core::{
    capture::{
        call::{Call, Capture},
        text::sanitize_task,
    },
    learn::{
        chat::{Chat, MAX_TURNS},
        submission::{Origin, Submission},
    },
    model::{
        delivery::Arm,
        identity::Caller,
        key::{Digest, Id},
        lesson::Basis,
    },
    recall::answer::Shown,
};
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Check, EarlierTurn, Error, RunDocument, Tool, experience::Engine, search::Considered};

/// Something that happens to a run.
#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    Began {
        run_id: String,
        task: Sanitized,
        at: Timestamp,
        nonce: Digest,
    },
    /// The user asked for more while it was under way.
    Added(Sanitized),
    /// Something matched. These lessons and pools are in the model's context.
    Matched(Arm, Vec<Id>),
    Called(Call),
    /// It takes up an earlier turn's failure: that turn's calls, and the task to file it under.
    Continued(Sanitized, Vec<Call>),
    /// A run with no such event was abandoned. With no checks, it is a draft.
    Finished {
        checks: Vec<Check>,
        was_green: bool,
    },
}

/// What a run's events add up to.
#[derive(Default)]
pub(crate) struct Turn {
    /// Its attempts hold no calls: those are captured.
    pub document: RunDocument,
    pub calls: Vec<Call>,
    pub arm: Option<Arm>,
    shown: BTreeSet<Id>,
    /// Tells it from another run with its name. A run that is stored twice has the same.
    nonce: Option<Digest>,
    is_finished: bool,
    /// Whether its checks are known to have passed before it.
    was_green: bool,
}

impl Turn {
    pub fn of(document: RunDocument) -> Self {
        Self { document, ..Self::default() }
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Began { run_id, task, at, nonce } => {
                self.document = RunDocument::new(task.as_str()).run_id(run_id).attempt([]);
                (self.document.started_at, self.nonce) = (Some(at), Some(nonce));
            }
            Event::Added(request) => self.document.task.extend(["\n", &request]),
            Event::Matched(arm, shown) => {
                self.arm = Some(arm);
                self.shown.extend(shown);
            }
            Event::Called(call) => self.calls.push(call),
            Event::Continued(task, earlier) => {
                self.document.task = task.to_string();
                self.calls.splice(..0, earlier);
            }
            Event::Finished { checks, was_green } => {
                (self.document.checks, self.was_green, self.is_finished) =
                    (checks, was_green, true);
            }
        }
    }

    pub fn submission(self, engine: &Engine, caller: &Caller) -> Result<Submission, Error> {
        let origin = Origin {
            for_review: self.is_finished,
            arm: self.arm,
            shown: self.shown.into_iter().collect(),
            ..engine.origin(caller, Basis::Checked, self.nonce.unwrap_or_else(nonce))?
        };
        let submission = engine.submission(&self.document, self.calls, origin)?;
        let submission =
            if self.nonce.is_some() { submission.never_continuing() } else { submission };
        Ok(if self.was_green { submission.draft_unless_it_fixed_something() } else { submission })
    }
}

pub(crate) fn nonce() -> Digest {
    Digest::of([Uuid::new_v4()])
}

/// The block of what was `found`, for a context that has been `shown` some things already.
pub(crate) fn show(
    found: &mut Considered,
    arm: Arm,
    shown: &mut Shown,
) -> (Option<String>, Option<Event>) {
    // What is withheld must not count as shown.
    let mut unseen = Shown::default();
    let shown = if arm.is_withheld() { &mut unseen } else { shown };
    let block = found.answer(shown).block;
    let has_matched = block.is_some() || !shown.is_empty();
    let matched = has_matched.then(|| Event::Matched(arm, shown.delivered().collect()));
    (block.filter(|_| !arm.is_withheld()), matched)
}

impl Engine {
    /// Begins a run in a context that has been `shown` some things, and gives its arm.
    pub fn begin_turn(
        &self,
        caller: &Caller,
        run_id: &str,
        shown: &mut Shown,
    ) -> (Arm, Option<Event>) {
        shown.next_run();
        // What a conversation has been shown can no longer be withheld.
        match shown.is_empty() {
            true => (self.arm(caller, run_id), None),
            false => {
                (Arm::Undrawn, Some(Event::Matched(Arm::Undrawn, shown.delivered().collect())))
            }
        }
    }

    /// Captures the calls of a run of `task`, without the names that its chat has given.
    pub fn capture_for(&self, task: &str, earlier: &[EarlierTurn], tools: &[Tool]) -> Capture {
        let said = [task].into_iter().chain(earlier.iter().rev().map(|it| it.message.as_str()));
        self.capture.for_run(&said.collect::<Vec<_>>().join("\n"), tools)
    }

    /// Tells `chat` of its `earlier` turns. A request counts however long ago it was made.
    pub fn add_earlier_turns(&self, chat: &mut Chat, earlier: &[EarlierTurn], capture: &Capture) {
        for (age, turn) in (0..earlier.len()).rev().zip(earlier) {
            let task = chat.begin(self.sanitize_query(&turn.message));
            if age < MAX_TURNS {
                chat.end(task, turn.calls.iter().map(|call| capture.call(call)).collect());
            }
        }
    }

    /// The request that `message` stands for, after `earlier` messages of `chat`.
    pub fn request(&self, mut chat: Chat, earlier: &[EarlierTurn], message: &str) -> String {
        if earlier.is_empty() && chat.request().is_empty() {
            return message.into();
        }
        earlier.iter().for_each(|turn| _ = chat.begin(self.sanitize_query(&turn.message)));
        let said = self.sanitize_query(message);
        let request = Some(chat.begin(said.clone())).filter(|request| *request != said);
        request.map_or(message.into(), |it| it.to_string())
    }

    /// Ends `turn` as the next of `chat`, and tells what it takes up of the earlier ones.
    pub fn end_turn(&self, chat: &mut Chat, turn: &Turn) -> Event {
        let task = chat.begin(sanitize_task(&self.settings.sanitizer, &turn.document.task));
        let (task, mut calls) = chat.end(task, turn.calls.clone());
        calls.truncate(calls.len() - turn.calls.len());
        Event::Continued(task, calls)
    }
}
