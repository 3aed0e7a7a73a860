//! Decides whether a live call failed, when its tool only returned text.

use std::sync::Arc;

use serde_json::Value;

use crate::model::run::ToolCall;

/// The error given to a call that failed with no exit code. It says nothing of how.
pub(crate) const FAILED: &str = "the call failed";

/// Where tools put an exit code in a JSON result. `code` and `status` are as often HTTP's.
const EXIT_CODE_FIELDS: &[&str] = &[
    "exit_code",
    "exitCode",
    "returncode",
    "return_code",
    "returnCode",
    "exit_status",
    "exitStatus",
    "metadata.exit_code",
];

/// What tools write before an exit code, in lower case.
const EXIT_CODE_PHRASES: &[&str] = &[
    "process exited with code",
    "command exited with code",
    "command finished with exit code",
    "command failed with exit code",
    "exited with code",
    "exit code",
    "exit_code",
    "exit status",
    "return code",
    "exit",
];

/// The fields of the header or footer in which a tool may put its exit code, in lower case.
const FRAME_FIELDS: &[&str] = &[
    "chunk id:",
    "wall time:",
    "original token count:",
    "signal:",
    "background pids:",
    "process group pgid:",
];

/// How many lines a header or footer can have.
const FRAME_LINES: usize = 5;

/// How a call ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It worked.
    Succeeded,
    /// It failed, with no exit code.
    Failed,
    /// It ended with this exit code.
    Exited(i64),
}

impl From<bool> for Ending {
    /// `true` means that the call failed.
    fn from(failed: bool) -> Self {
        if failed { Self::Failed } else { Self::Succeeded }
    }
}

/// Reads how a call ended from its result.
///
/// A closure that returns an [`Ending`], or `Some(true)` for a failure, is a classifier.
///
/// ```
/// # use seasoned_core::{capture::classify::{Classifier, Ending}, model::run::ToolCall};
/// let says_error = |call: &ToolCall| Some(call.output.as_ref()?.starts_with("Error"));
/// let call = ToolCall::shell("deploy").output("Error: no region");
/// assert_eq!(says_error.classify(&call), Some(Ending::Failed));
/// ```
pub trait Classifier: Send + Sync {
    /// How the call ended, or `None` to leave it to the next classifier.
    fn classify(&self, call: &ToolCall) -> Option<Ending>;
}

impl<F, E> Classifier for F
where
    F: Fn(&ToolCall) -> Option<E> + Send + Sync,
    E: Into<Ending>,
{
    fn classify(&self, call: &ToolCall) -> Option<Ending> {
        self(call).map(Into::into)
    }
}

/// Reads the exit code from a field of a JSON result. Dots name a nested field.
pub fn json_field(name: impl Into<String>) -> impl Classifier + 'static {
    let name = name.into();
    move |call: &ToolCall| exit_code_in_json(call.output.as_deref()?, &[&name]).map(Ending::Exited)
}

/// Reads an exit code such as `exit=3` or `Exit code 3` from the start or the end of the result.
///
/// One in the middle belongs to whatever the call printed, such as a log.
pub fn exit_code_in_text() -> impl Classifier + 'static {
    |call: &ToolCall| stated_exit_code(call.output.as_deref()?).map(Ending::Exited)
}

/// The usual JSON fields, then [`exit_code_in_text`].
pub fn defaults() -> Vec<Arc<dyn Classifier>> {
    let usual_fields = |call: &ToolCall| {
        exit_code_in_json(call.output.as_deref()?, EXIT_CODE_FIELDS).map(Ending::Exited)
    };
    vec![Arc::new(usual_fields), Arc::new(exit_code_in_text())]
}

/// Updates `call` with the first answer. A call that has an exit code or an error is left alone.
pub fn apply(classifiers: &[Arc<dyn Classifier>], call: &mut ToolCall) {
    if call.exit_code.is_some() || call.failed() {
        return;
    }
    match classifiers.iter().find_map(|classifier| classifier.classify(call)) {
        Some(Ending::Exited(code)) => call.exit_code = Some(code),
        Some(Ending::Failed) => call.error = Some(FAILED.to_owned()),
        Some(Ending::Succeeded) | None => {}
    }
}

fn exit_code_in_json(output: &str, fields: &[&str]) -> Option<i64> {
    let is_mentioned = |field: &&str| {
        let name = field.rsplit('.').next().unwrap_or(field);
        memchr::memmem::find(output.as_bytes(), name.as_bytes()).is_some()
    };
    if !output.trim_start().starts_with('{') || !fields.iter().any(is_mentioned) {
        return None;
    }
    let result: Value = serde_json::from_str(output).ok()?;
    fields.iter().find_map(|field| {
        let value = result.get(field).or_else(|| field.split('.').try_fold(&result, Value::get))?;
        value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
    })
}

/// The exit code that a tool wrote at the start or the end of `output`.
pub(crate) fn stated_exit_code(output: &str) -> Option<i64> {
    let output = output.trim();
    // At the very start, the output may go on in the same line: `exit=3 no such file`.
    let leading = leading_exit_code(output).map(|(code, _)| code);
    leading.or_else(|| in_frame(output.lines())).or_else(|| in_frame(output.lines().rev()))
}

fn in_frame<'a>(lines: impl Iterator<Item = &'a str>) -> Option<i64> {
    let line = lines.take(FRAME_LINES).find(|line| !is_frame_field(line))?;
    leading_exit_code(line).filter(|(_, rest)| rest.is_empty()).map(|(code, _)| code)
}

/// What a tool's own `line` says beside the exit code and timings that frame its output.
pub(crate) fn without_frame(line: &str) -> &str {
    if is_frame_field(line) { "" } else { leading_exit_code(line).map_or(line, |(_, rest)| rest) }
}

fn is_frame_field(line: &str) -> bool {
    FRAME_FIELDS.iter().any(|field| after(line, field).is_some())
}

/// The exit code with which `text` begins, and the rest of it.
fn leading_exit_code(text: &str) -> Option<(i64, &str)> {
    let text = text.trim_start_matches([' ', '[', '(']);
    let (phrase, rest) = EXIT_CODE_PHRASES.iter().find_map(|p| Some((*p, after(text, p)?)))?;
    // `exit 1` is a line of a script.
    if phrase == "exit" && !rest.starts_with(['=', ':']) {
        return None;
    }
    let number = rest.trim_start_matches([' ', ':', '=']);
    let rest = number.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
    let code = number[..number.len() - rest.len()].parse().ok()?;
    Some((code, rest.trim_start_matches([']', ')', '.', ':', ',', ';', ' ', '\r'])))
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
