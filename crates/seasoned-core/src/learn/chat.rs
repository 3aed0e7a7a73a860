//! Carries a request, and the failures that are still open, from one turn of a chat to the next.

use std::collections::HashSet;

use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use crate::{
    capture::{
        action::Action,
        call::{Call, Status},
        text::is_reply,
    },
    model::fix::StepKind,
};

/// A failure that waits longer than this belongs to a request that the chat has left behind.
pub const MAX_TURNS: usize = 4;
const MAX_CALLS: usize = 200;

/// What a chat's earlier turns mean for its next.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Chat {
    /// The last message that said what to do.
    request: Sanitized,
    open: Option<Open>,
}

/// A request with a failure that no later call has overcome, and the calls since it was made.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Open {
    request: Sanitized,
    calls: Vec<Call>,
    turns: usize,
}

impl Chat {
    /// Begins a turn, and gives its task: `message`, or the last request if it only says "yes".
    pub fn begin(&mut self, message: Sanitized) -> Sanitized {
        if !is_reply(&message) || self.request.is_empty() {
            self.request = message;
        }
        self.request.clone()
    }

    /// The task of the turn that began last.
    pub fn request(&self) -> &Sanitized {
        &self.request
    }

    /// Ends a turn, and gives what is to be learned from. If its `calls` take up an earlier turn's
    /// failure, they follow that turn's calls, and an API's are filed under that turn's request.
    pub fn end(&mut self, mut task: Sanitized, calls: Vec<Call>) -> (Sanitized, Vec<Call>) {
        let earlier = self
            .open
            .take()
            .filter(|it| it.turns < MAX_TURNS && it.calls.len() + calls.len() <= MAX_CALLS);
        let Some(Open { request, calls: mut all, turns }) = earlier else {
            self.keep_open(task.clone(), &calls, 1);
            return (task, calls);
        };
        let is_retried = |failed: &&Action| actions(&calls).any(|it| it.name == failed.name);
        let retried = open_failures(&all).find(is_retried).map(|it| it.kind);
        all.extend(calls.iter().cloned());
        self.keep_open(request.clone(), &all, turns + 1);
        let Some(kind) = retried else { return (task, calls) };
        let carried = all.len() - calls.len();
        all[..carried].iter_mut().for_each(|call| call.is_carried = true);
        // A person who codes may have moved on, and run the same tests for another task.
        if kind == StepKind::Call {
            task = request;
        }
        (task, all)
    }

    fn keep_open(&mut self, request: Sanitized, calls: &[Call], turns: usize) {
        let recent = &calls[calls.len().saturating_sub(MAX_CALLS / 2)..];
        let is_open = open_failures(recent).next().is_some();
        self.open = is_open.then(|| Open { request, calls: without_overcome(recent), turns });
    }
}

/// `calls` without the failures that they overcame. Their own turn has taught those, and a fix that
/// was taught twice would look like two runs that agree.
fn without_overcome(calls: &[Call]) -> Vec<Call> {
    let (mut calls, mut worked) = (calls.to_vec(), HashSet::new());
    for (action, status) in calls.iter_mut().rev().flat_map(|call| call.actions.iter_mut().rev()) {
        if status.succeeded() {
            worked.insert(action.name.clone());
        } else if status.failure().is_some() && worked.contains(&action.name) {
            *status = Status::Skipped;
        }
    }
    calls
}

fn actions(calls: &[Call]) -> impl Iterator<Item = &Action> {
    calls.iter().flat_map(Call::ran).map(|(action, _)| action)
}

/// The failed actions whose program or tool has not worked since.
fn open_failures(calls: &[Call]) -> impl Iterator<Item = &Action> {
    let mut open = Vec::<&Action>::new();
    for (action, status) in calls.iter().flat_map(Call::ran) {
        open.retain(|it| it.name != action.name || !status.succeeded());
        open.extend(status.failure().filter(|_| action.kind != StepKind::Edit).map(|_| action));
    }
    open.into_iter()
}
