//! Gathers a run's evidence and puts it to the verifier, whether or not the run has a memory.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::SystemTime,
};

use seasoned_core::{
    capture::{call::Call, classify},
    model::verdict::judge,
};
use tracing::Instrument;

use super::{Evidence, LastCall, Verifier};
use crate::{
    Begin, Check, Error, Stage, ToolCall,
    experience::{Engine, guarded, lock},
    telemetry,
};

const MAX_CAUSE_CHARS: usize = 500;

pub(crate) struct Witness {
    engine: Arc<Engine>,
    verifier: Arc<dyn Verifier>,
    evidence: Mutex<Evidence>,
}

impl Witness {
    pub fn new(begin: &Begin, run_id: &str) -> Self {
        Self {
            engine: Arc::clone(&begin.learner.experience.engine),
            verifier: Arc::clone(&begin.learner.verifier),
            evidence: Mutex::new(Evidence {
                run_id: run_id.into(),
                task: begin.task.clone(),
                answer: None,
                started_at: SystemTime::now(),
                edited_at: None,
                last_calls: HashMap::new(),
            }),
        }
    }

    /// Notes `call` for the verifier, and returns what may be kept of it.
    pub fn observe(&self, mut call: ToolCall) -> Result<Call, Error> {
        let captured = guarded(|| {
            classify::apply(&self.engine.settings.classifiers, &mut call);
            self.engine.capture(&call)
        });
        let mut evidence = lock(&self.evidence);
        // After a call that could not be read, no earlier result is sure to hold.
        let captured = captured.inspect_err(|_| evidence.last_calls.clear())?;
        if captured.is_edit() && !captured.failed() {
            evidence.last_calls.values_mut().for_each(|last| last.outdated = true);
            evidence.edited_at =
                evidence.edited_at.max(call.started_at.and_then(|at| at.try_into().ok()));
        }
        let (tool, failed) = (call.tool.clone(), captured.failed());
        evidence
            .last_calls
            .insert(tool, LastCall { call: Arc::new(call), failed, outdated: false });
        Ok(captured)
    }

    pub fn answer(&self, answer: String) {
        lock(&self.evidence).answer = Some(answer);
    }

    pub async fn verify(&self) -> Vec<Check> {
        let evidence = lock(&self.evidence).clone();
        let span = telemetry::verify_span();
        let checks = super::guarded(&*self.verifier, &evidence).instrument(span.clone()).await;
        let checks = checks.unwrap_or_else(|cause| {
            let cause = self.engine.settings.sanitizer.text(&cause.to_string());
            self.engine.degrade(Stage::Verify, Error::Verifier(cause.truncated(MAX_CAUSE_CHARS)));
            self.no_verdict()
        });
        telemetry::verified(&span, judge(checks.iter().map(|check| check.passed)));
        checks
    }

    /// The whole verifier as a pending check, so that signing off one part of it is not enough.
    pub fn no_verdict(&self) -> Vec<Check> {
        vec![Check::pending(super::name_of(&*self.verifier))]
    }
}
