//! The scripted tool calls.

use seasoned::ToolCall;

pub const LEAKY_TASK: &str = "Send the invoice export to accounts@example.com";

const MISSING_YAML: &str = "\
ImportError while importing test module '/srv/billing/tests/test_rates.py'.
tests/test_rates.py:1: in <module>
    import yaml
E   ModuleNotFoundError: No module named 'yaml'
1 error in 0.08s";

pub fn pytest_fails() -> ToolCall {
    ToolCall::shell("pytest").exit_code(2).output(MISSING_YAML)
}

pub fn install() -> ToolCall {
    ToolCall::shell("pip install pyyaml").exit_code(0).output("Successfully installed pyyaml-6.0.2")
}

pub fn pytest_passes() -> ToolCall {
    ToolCall::shell("pytest").exit_code(0).output("14 passed in 0.31s")
}

pub fn recovery() -> [ToolCall; 4] {
    let look = ToolCall::shell("cat requirements.txt").exit_code(0).output("pytest\n");
    [pytest_fails(), look, install(), pytest_passes()]
}

pub fn leaky() -> ToolCall {
    ToolCall::shell("SMTP_PASSWORD=correct-horse-battery python export.py").exit_code(0)
}
