//! Draws a lesson's steps and fixes from a run's calls.

use serde::{Deserialize, Serialize};

use crate::{
    call::Call,
    fix::{Fix, FixKind, Step, Strength},
};

/// What a run teaches.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reflection {
    /// What a next agent should do.
    pub steps: Vec<Step>,
    /// The failures met, and what overcame them.
    pub fixes: Vec<Fix>,
    /// How much the run proves.
    pub strength: Strength,
}

/// How a later run used a lesson.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// It applied a fix's remedy.
    pub applied_remedy: bool,
    /// It met that fix's symptom afterwards.
    pub symptom_returned: bool,
    /// It attempted the lesson's steps.
    pub followed_steps: bool,
}

/// Reflects on a run's calls.
pub fn reflect(calls: &[Call]) -> Reflection {
    let worked = |calls: &[Call]| -> Vec<Step> {
        calls.iter().filter(|call| !call.failed()).map(|call| call.step.clone()).collect()
    };
    let fix = calls.iter().enumerate().find_map(|(at, failed)| {
        let symptom = failed.fault()?.symptom();
        let until = calls[at..]
            .iter()
            .position(|call| !call.failed() && call.step.text == failed.step.text)?;
        let remedy = worked(&calls[at..at + until]);
        Some(Fix {
            kind: FixKind::Steps,
            action: failed.step.clone(),
            symptom,
            remedy,
            dead_ends: Vec::new(),
        })
    });
    let strength = if fix.is_some() { Strength::Fixed } else { Strength::Worked };
    Reflection { steps: worked(calls), fixes: fix.into_iter().collect(), strength }
}

/// How `calls` used a lesson with these steps and fixes.
pub fn usage(steps: &[Step], fixes: &[Fix], calls: &[Call]) -> Usage {
    let tried = |steps: &[Step]| {
        !steps.is_empty()
            && steps.iter().all(|step| calls.iter().any(|call| call.step.text == step.text))
    };
    Usage {
        applied_remedy: fixes.iter().any(|fix| tried(&fix.remedy)),
        symptom_returned: false,
        followed_steps: tried(steps),
    }
}
