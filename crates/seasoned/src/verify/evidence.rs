//! What a verifier may look at.

use std::{collections::HashMap, sync::Arc, time::SystemTime};

use seasoned_core::capture::call::{Call, Capture};

use crate::ToolCall;

/// Past this much text, the oldest calls keep their arguments and lose their output.
const MAX_OUTPUT_BYTES: usize = 32 << 20;

/// What a verifier may look at. It is not sanitized, and none of it is stored as it is.
///
/// Build one to test a verifier of your own:
///
/// ```
/// use seasoned::{ToolCall, verify::{self, Evidence, Verifier}};
///
/// # #[tokio::main] async fn main() -> Result<(), seasoned::BoxError> {
/// let run = Evidence::new("Build the site").with_call(ToolCall::shell("make").exit_code(2));
/// assert_eq!(verify::tool("shell").verify(&run).await?[0].passed, Some(false));
/// # Ok(()) }
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Evidence {
    /// The run's name.
    pub run_id: String,
    /// What the agent was asked to do.
    pub task: String,
    /// The agent's final answer, if it gave one.
    pub answer: Option<String>,
    /// When the run began.
    pub started_at: SystemTime,
    /// When the last edit began, of those that said.
    pub(super) edited_at: Option<SystemTime>,
    calls: Vec<Arc<ToolCall>>,
    /// How many of the first calls have lost their output, and how much the rest have.
    shortened: (usize, usize),
    last_calls: HashMap<String, LastCall>,
}

#[derive(Clone)]
struct LastCall {
    call: Arc<ToolCall>,
    /// Whether it passed, or why it gives no verdict.
    passed: Result<bool, &'static str>,
}

impl Evidence {
    /// A run of `task` that has just begun.
    pub fn new(task: impl Into<String>) -> Self {
        Self {
            run_id: String::new(),
            task: task.into(),
            answer: None,
            started_at: SystemTime::now(),
            edited_at: None,
            calls: Vec::new(),
            shortened: (0, 0),
            last_calls: HashMap::new(),
        }
    }

    /// Adds a call that has ended.
    #[must_use]
    pub fn with_call(mut self, mut call: ToolCall) -> Self {
        let capture = Capture::default();
        capture.classify(&mut call);
        let captured = capture.call(&call);
        self.add(call, &captured);
        self
    }

    /// Sets the agent's final answer.
    #[must_use]
    pub fn with_answer(self, answer: impl Into<String>) -> Self {
        Self { answer: Some(answer.into()), ..self }
    }

    /// Every call, in the order in which they ended. The latest 32 MiB of output are kept.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = &ToolCall> {
        self.calls.iter().map(|call| &**call)
    }

    /// The last call of `tool`, with its whole result.
    pub fn last_call(&self, tool: &str) -> Option<&ToolCall> {
        self.last_calls.get(tool).map(|last| &*last.call)
    }

    /// Whether the last call of `tool` passed, or why that is not known.
    pub(super) fn passed(&self, tool: &str) -> Result<bool, String> {
        let last =
            self.last_calls.get(tool).ok_or_else(|| format!("the tool {tool} was never called"))?;
        last.passed.map_err(|reason| reason.replace("{}", tool))
    }

    pub(super) fn add(&mut self, call: ToolCall, captured: &Call) {
        if captured.is_edit() {
            self.doubt("a file was edited after {} last ran");
            self.edited_at = self.edited_at.max(call.started_at.and_then(|at| at.try_into().ok()));
        }
        let size = |call: &ToolCall| call.output.as_ref().map_or(0, String::len);
        let passed = if captured.is_pending() {
            Err("the last call of {} has not ended")
        } else {
            Ok(!captured.failed())
        };
        let (call, (count, bytes)) = (Arc::new(call), &mut self.shortened);
        *bytes += size(&call);
        self.calls.push(Arc::clone(&call));
        self.last_calls.insert(call.tool.clone(), LastCall { call, passed });
        while *bytes > MAX_OUTPUT_BYTES {
            *bytes -= size(&self.calls[*count]);
            Arc::make_mut(&mut self.calls[*count]).output = None;
            *count += 1;
        }
    }

    /// Notes that no result so far still holds. `{}` in `reason` stands for a tool's name.
    pub(super) fn doubt(&mut self, reason: &'static str) {
        self.last_calls.values_mut().for_each(|last| last.passed = Err(reason));
    }
}
