//! Small runs that many tests need.

use seasoned::{Check, RunDocument, ToolCall};

/// The task of the README's example.
pub const BILLING: &str = "Run the billing service's tests";

/// A command that worked.
pub fn ok(command: &str) -> ToolCall {
    ToolCall::shell(command).exit_code(0)
}

/// A command that failed.
pub fn fails(command: &str, output: &str) -> ToolCall {
    ToolCall::shell(command).exit_code(1).output(output)
}

/// What Python says when `module` is missing.
pub fn no_module(module: &str) -> String {
    format!("Traceback (most recent call last):\nModuleNotFoundError: No module named '{module}'")
}

/// `pytest` misses `module`, and passes once it is installed.
pub fn recovery(module: &str) -> [ToolCall; 3] {
    [fails("pytest", &no_module(module)), ok(&format!("pip install {module}")), ok("pytest")]
}

/// A run of `calls` with one check, `tests`.
pub fn checked(task: &str, calls: impl IntoIterator<Item = ToolCall>, passed: bool) -> RunDocument {
    RunDocument::new(task).attempt(calls).check(Check::new("tests", passed))
}

/// A verified [`recovery`].
pub fn verified(task: &str, module: &str) -> RunDocument {
    checked(task, recovery(module), true)
}
