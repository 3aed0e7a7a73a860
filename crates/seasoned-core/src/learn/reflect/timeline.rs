//! A run as a sequence of actions, each with how it ended.

use std::{
    collections::{HashMap, HashSet},
    ops::Deref,
};

use super::scratch::{is_scratch, written_files};
use crate::{
    capture::{
        action::{Action, Role},
        call::{Call, Status, step},
        symptom::Failure,
        words::{bare_name, is_among},
    },
    model::fix::Step,
};

/// One action of one call.
#[derive(Clone, Copy)]
pub(crate) struct TimelineEntry<'a> {
    pub call: &'a Call,
    /// The action's place in its call.
    index: usize,
    pub action: &'a Action,
    pub status: &'a Status,
    pub failure: Option<&'a Failure>,
    /// Whether the run's work was in a `git stash` that it later took back, or this is either end.
    pub is_stashed: bool,
}

/// The actions that ran, or may have.
pub(crate) struct Timeline<'a> {
    entries: Vec<TimelineEntry<'a>>,
    /// By its name, where each file or its top folder was first written, and whether it was deleted in the end.
    written: HashMap<&'a str, (usize, bool)>,
    /// Where the run first edited the project.
    pub first_edit: usize,
}

impl<'a> Deref for Timeline<'a> {
    type Target = [TimelineEntry<'a>];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<'a> Timeline<'a> {
    pub fn of(calls: &'a [Call]) -> Self {
        let notices: HashSet<_> = calls.iter().flat_map(|call| &call.notices).collect();
        let mut entries = Vec::new();
        for call in calls {
            for (index, (action, status)) in call.actions.iter().enumerate() {
                let failure =
                    status.failure().map(|it| it.beside_notices(|line| notices.contains(&line)));
                let (status, failure) = match status {
                    Status::Skipped | Status::AnsweredNo => continue,
                    Status::Failed { is_inferred: true, .. }
                        if !failure.is_some_and(Failure::is_evident) =>
                    {
                        (&Status::Assumed, None)
                    }
                    _ => (status, failure),
                };
                entries.push(TimelineEntry {
                    call,
                    index,
                    action,
                    status,
                    failure,
                    is_stashed: false,
                });
            }
        }
        let mut timeline = Self { first_edit: entries.len(), entries, written: HashMap::new() };
        timeline.note_files();
        timeline.note_stashes();
        timeline
    }

    fn note_files(&mut self) {
        for (at, entry) in self.entries.iter().enumerate().filter(|(_, it)| it.is_done()) {
            let action = entry.action;
            for file in written_files(action) {
                for name in [bare_name(file)].into_iter().chain(file.split('/').next()) {
                    self.written.entry(name).or_insert((at, false)).1 = false;
                }
            }
            for file in action.operands().filter(|_| action.name == "rm") {
                self.written.entry(bare_name(file)).and_modify(|it| it.1 = true);
            }
            if (action.role == Role::Edit || action.edits_in_place()) && !is_scratch(action) {
                self.first_edit = self.first_edit.min(at);
            }
        }
    }

    fn note_stashes(&mut self) {
        let mut open = None;
        for at in 0..self.entries.len() {
            let action = self.entries[at].action;
            match action.operands().next().unwrap_or("push") {
                _ if action.name != "git stash" || action.role == Role::Read => {}
                verb if is_among(verb, "pop apply") => {
                    let stashed = open.take().map_or(0..0, |start| start..at + 1);
                    self.entries[stashed].iter_mut().for_each(|it| it.is_stashed = true);
                }
                _ => open = open.or(Some(at)),
            }
        }
    }

    /// Whether the run had written a file of this name before `at`.
    pub fn has_written(&self, file: &str, at: usize) -> bool {
        self.written.get(bare_name(file)).is_some_and(|(first, _)| *first < at)
    }

    /// Whether the run wrote a file of this name, and then deleted it.
    pub fn is_temporary(&self, file: &str) -> bool {
        let folder = file.split_once('/').map(|(folder, _)| folder);
        [Some(bare_name(file)), folder]
            .into_iter()
            .any(|it| it.and_then(|it| self.written.get(it)).is_some_and(|it| it.1))
    }
}

impl TimelineEntry<'_> {
    /// Whether it is known to have ended well, or at least showed no error.
    pub fn succeeded(&self) -> bool {
        self.status.succeeded()
    }

    /// Whether it was surely carried out, and did not fail.
    pub fn is_done(&self) -> bool {
        self.failure.is_none() && !matches!(self.status, Status::Maybe)
    }

    pub fn is_check(&self) -> bool {
        self.call.is_check
    }

    /// Whether it can be why something later works. A `cd` lasts only if it is a call of its own.
    pub fn is_change(&self) -> bool {
        let from = if self.action.is_cd() { 0 } else { self.index };
        let is_own_call = self.call.actions[from..].iter().all(|(it, _)| it.role == Role::Setup);
        (self.action.role.changes_state() || is_own_call) && !self.is_check()
    }

    /// Whether it is `failed` again, or the `mkdir -p build &&` that came before `failed` too.
    pub fn is_rerun_of(&self, failed: &Self) -> bool {
        let is_same_line = self.call.digest == failed.call.digest
            && self.call.actions.len() > 1
            && !self.shares_call(failed);
        let has = |actions: &[(Action, Status)], it: &Action| {
            actions.iter().any(|(own, _)| own.key == it.key)
        };
        self.action.key == failed.action.key
            || (is_same_line || self.action.role != Role::Edit)
                && has(&failed.call.actions[..failed.index], self.action)
                && has(&self.call.actions[self.index..], failed.action)
    }

    fn shares_call(&self, other: &Self) -> bool {
        std::ptr::eq(self.call, other.call)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.shares_call(other) && self.call.overlaps(other.call)
    }

    /// With the working directory and the variables that it had.
    pub fn step(&self) -> Step {
        self.step_against("")
    }

    /// The same, but if it is too long, what differs from `other` is spared.
    pub fn step_against(&self, other: &str) -> Step {
        step(&self.call.tool, self.action, other)
    }
}
