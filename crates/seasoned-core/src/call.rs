//! Captures a tool call: what may be kept of it, sanitized, and how it ended.

use crate::{
    fix::{Step, StepKind},
    run::ToolCall,
    sanitize::Sanitizer,
    symptom::Observed,
};

/// Turns reported calls into [`Call`]s.
#[derive(Debug, Clone)]
pub struct Capture {
    sanitizer: Sanitizer,
    keep_arguments: Vec<String>,
}

/// What is kept of a tool call.
#[derive(Debug, Clone)]
pub struct Call {
    pub(crate) step: Step,
    failed: bool,
    fault: Option<Observed>,
    duration_ms: Option<f64>,
}

impl Capture {
    /// Keeps commands, edited paths, and the arguments named in `keep_arguments`.
    pub fn new(sanitizer: Sanitizer, keep_arguments: Vec<String>) -> Self {
        Self { sanitizer, keep_arguments }
    }

    /// Captures one call.
    pub fn call(&self, call: &ToolCall) -> Call {
        let mut names =
            ["command"].into_iter().chain(self.keep_arguments.iter().map(String::as_str));
        let text = names.find_map(|name| call.arguments[name].as_str()).unwrap_or_default();
        let step = Step {
            kind: StepKind::Command,
            tool: self.sanitizer.text(&call.tool),
            text: self.sanitizer.text(text).truncated(400),
        };
        let said = call.error.as_ref().or(call.output.as_ref()).filter(|_| call.failed());
        let fault = said.and_then(|said| Observed::from_text(&self.sanitizer.text(said)));
        Call { step, failed: call.failed(), fault, duration_ms: call.duration_ms }
    }

    /// A check that ran `command` and passed.
    pub fn passed_check(&self, command: &str) -> Call {
        self.call(&ToolCall::shell(command))
    }
}

impl Call {
    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.step.tool
    }
    /// Whether the call failed.
    pub fn failed(&self) -> bool {
        self.failed
    }
    /// Whether the call wrote a file's content.
    pub fn is_edit(&self) -> bool {
        self.step.kind == StepKind::Edit
    }
    /// How long it took.
    pub fn duration_ms(&self) -> Option<f64> {
        self.duration_ms
    }
    /// The failure, if it is one to learn from.
    pub fn fault(&self) -> Option<&Observed> {
        self.fault.as_ref()
    }
}
