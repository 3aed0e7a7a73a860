//! A run as a sequence of acts, each with how it ended.

use crate::{
    capture::{
        act::{Act, Role},
        call::{Call, Outcome},
        symptom::Observed,
    },
    model::fix::{Step, StepKind},
};
use seasoned_sanitize::derived;

/// How many changed arguments a step names.
const MAX_NOTES: usize = 4;

/// One act of one call.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub call: &'a Call,
    /// The act's place in its call.
    index: usize,
    pub act: &'a Act,
    pub fault: Option<&'a Observed>,
}

/// The acts that were carried out. Those after a failed one never ran.
pub(crate) fn timeline(calls: &[Call]) -> Vec<Moment<'_>> {
    let mut moments = Vec::new();
    for call in calls {
        let (ran, blamed) = match call.outcome {
            Outcome::Stopped => (0, None),
            Outcome::Answered(at) => (at, None),
            Outcome::Faulted { blamed, .. } => (blamed + 1, Some(blamed)),
            _ => (call.acts.len(), None),
        };
        let acts = call.acts[..ran].iter().enumerate().filter(|(_, act)| act.role != Role::Idle);
        moments.extend(acts.map(|(index, act)| Moment {
            call,
            index,
            act,
            fault: call.fault().filter(|_| blamed == Some(index)),
        }));
    }
    moments
}

impl<'a> Moment<'a> {
    /// Whether it is known to have ended well, or at least showed no error.
    pub fn succeeded(&self) -> bool {
        match self.call.outcome {
            Outcome::Unknown => false,
            Outcome::Answered(_) => !self.act.hides_status,
            // Blame is a guess, so what came before the failure is not taken to have passed.
            Outcome::Faulted { .. } => self.fault.is_none() && !self.act.role.judges(),
            _ => true,
        }
    }

    /// Whether its success rests only on the absence of an error in its output.
    pub fn is_unconfirmed(&self) -> bool {
        self.act.hides_status
            && matches!(self.call.outcome, Outcome::Unconfirmed | Outcome::Faulted { .. })
    }

    pub fn is_check(&self) -> bool {
        self.call.is_check()
    }

    /// Whether it can be why something later works. A `cd` lasts only if it is a call of its own.
    pub fn is_change(&self) -> bool {
        let prepares = self.act.role == Role::Setup
            && self.call.acts[self.index..]
                .iter()
                .all(|act| matches!(act.role, Role::Setup | Role::Idle));
        (self.act.role.changes_state() || prepares) && !self.is_check()
    }

    /// The `cd`s, `source`s and `export`s before it in its call.
    pub fn setups(&self) -> impl Iterator<Item = &'a Act> + use<'a> {
        self.call.acts[..self.index].iter().filter(|act| act.role == Role::Setup)
    }

    pub fn shares_call(&self, other: &Self) -> bool {
        std::ptr::eq(self.call, other.call)
    }

    /// Whether it is `action` again, or the `mkdir -p build &&` that came before `action` too.
    pub fn is_rerun_of(&self, action: &Self) -> bool {
        let is_same_line = self.call.digest == action.call.digest && self.call.acts.len() > 1;
        let came_before =
            || action.call.acts[..action.index].iter().any(|act| act.key == self.act.key);
        let leads_to_action =
            || self.call.acts[self.index..].iter().any(|act| act.key == action.act.key);
        self.act.key == action.act.key
            || (is_same_line || self.act.role != Role::Edit) && came_before() && leads_to_action()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.shares_call(other) && self.call.overlaps(other.call)
    }

    pub fn step(&self) -> Step {
        self.call.step(self.index, "")
    }

    /// As a step that shows how it differs from `other`.
    pub fn step_against(&self, other: &Self) -> Step {
        let mut step = self.call.step(self.index, &other.act.text);
        if self.act.kind == StepKind::Call {
            let unkept =
                self.act.changed_arguments(other.act).filter(|(argument, _)| !argument.is_kept);
            let notes =
                unkept.take(MAX_NOTES).map(|(argument, how)| format!(" {}=<{how}>", argument.name));
            step.text = derived(format!("{}{}", step.text, notes.collect::<String>()).trim_start());
        }
        step
    }

    /// As a step towards `action`, which already shows the preparation that they share.
    pub fn step_towards(&self, action: &Self) -> Step {
        let is_shared = |setup: &Act| action.setups().any(|own| own.key == setup.key);
        if self.setups().all(is_shared) { self.call.bare_step(self.index) } else { self.step() }
    }
}
