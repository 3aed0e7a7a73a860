//! Gathers a run's evidence and puts it to the verifier, whether or not the run has a memory.

use std::sync::{Arc, Mutex};

use seasoned_core::{
    capture::call::{Call, Capture},
    model::verdict::judge,
};
use tracing::Instrument;

use super::{Evidence, Verifier};
use crate::{
    Begin, Check, Error, Stage, Tool, ToolCall,
    experience::{Engine, guarded, lock},
    telemetry,
};

const MAX_CAUSE_CHARS: usize = 500;

pub(crate) struct Verification {
    engine: Arc<Engine>,
    verifier: Arc<dyn Verifier>,
    capture: Mutex<Capture>,
    evidence: Mutex<Evidence>,
}

impl Verification {
    pub fn new(begin: &Begin, run_id: &str) -> Self {
        let (engine, mut evidence) =
            (Arc::clone(&begin.learner.experience.engine), Evidence::new(&begin.task));
        evidence.run_id = run_id.into();
        let capture = engine.capture_for(&begin.task, &begin.earlier, &begin.tools);
        Self {
            engine,
            verifier: Arc::clone(&begin.learner.verifier),
            capture: capture.into(),
            evidence: evidence.into(),
        }
    }

    pub fn define(&self, tools: Vec<Tool>) {
        lock(&self.capture).define(tools);
    }

    pub fn capture(&self) -> Capture {
        lock(&self.capture).clone()
    }

    /// Notes `call` for the verifier, and returns what may be kept of it.
    pub fn observe(&self, mut call: ToolCall) -> Result<Call, Error> {
        let (capture, _span) = (self.capture(), telemetry::capture_span().entered());
        let captured = guarded(|| {
            capture.classify(&mut call);
            capture.call(&call)
        });
        let mut evidence = lock(&self.evidence);
        let captured =
            captured.inspect_err(|_| evidence.doubt("a call after {} could not be read"))?;
        evidence.add(call, &captured);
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
