//! A command line's actions, and how each leads to the next.

use super::{
    flow::{Flow, Link},
    setups::Context,
};
use crate::capture::action::{Action, Role};

/// An action is a node of the flow. One that only branches is idle.
#[derive(Debug, Clone, Default)]
pub(crate) struct Script {
    pub actions: Vec<Action>,
    pub places: Vec<Place>,
    pub flow: Flow,
}

/// Where an action stands in its script.
#[derive(Debug, Clone, Default)]
pub(crate) struct Place {
    /// The latest `cd`, `export` or the like in its shell. A subshell's own end with it.
    pub(super) last_setup: Option<usize>,
    /// Whether the script branches on it, as on `a` in `a || b` or `if a`. It may fail in silence.
    pub is_condition: bool,
    /// Whether it calls a function of the script's own, and so means nothing elsewhere.
    pub is_local: bool,
}

impl Script {
    /// A call that is one action, or several edits that stand or fall together.
    pub fn of(actions: Vec<Action>) -> Self {
        let (mut flow, mut edges) = (Flow::default(), Vec::new());
        for _ in &actions {
            let node = flow.add(&edges, Link::Direct);
            flow.exit(&[(node, false)], false);
            edges = vec![(node, true)];
        }
        flow.exit(&edges, true);
        Self { places: vec![Place::default(); actions.len()], actions, flow }
    }

    /// Gives each action its working directory and variables, and tells whether they are known.
    /// `took_effect` says whether the `cd` or `export` at a place did, if that is known.
    pub fn apply_setups(&mut self, took_effect: impl Fn(usize) -> Option<bool>) -> Vec<bool> {
        let (start, mut is_known) = (Context::default(), Vec::new());
        let mut after: Vec<Option<Context>> = Vec::new();
        for (at, (action, place)) in self.actions.iter_mut().zip(&self.places).enumerate() {
            let context = place.last_setup.and_then(|it| after[it].as_ref()).unwrap_or(&start);
            let next = (action.role == Role::Setup).then(|| context.after(action, took_effect(at)));
            if action.role != Role::Idle {
                action.setups = context.setups_for(action);
            }
            is_known.push(!context.is_lost && !place.is_local);
            after.push(next);
        }
        is_known
    }
}
