//! How a later run used a lesson.

use seasoned_core::{
    capture::call::Call,
    learn::{reflect::reflect, usage::usage},
    model::{confidence::Usage, run::ToolCall},
};
use serde_json::json;

use crate::agent::*;

/// What `later` did with the lesson of `learned`: applied, returned, followed.
fn used(learned: &[Call], later: &[Call]) -> (bool, bool, bool) {
    let lesson = reflect(learned);
    let Usage { applied_remedy, symptom_returned, followed_steps } =
        usage(&lesson.steps, &lesson.fixes, later);
    (applied_remedy, symptom_returned, followed_steps)
}

fn yaml_lesson() -> [Call; 3] {
    [fails("pytest", NO_YAML), ok("pip install pyyaml"), ok("pytest")]
}

#[test]
fn steps_count_inside_compound_commands_and_under_other_tool_names() {
    let later = ToolCall::new(
        "Bash",
        json!({ "command": "cd /srv && pip3 install -q pyyaml toml && pytest -q | tail" }),
    );
    assert_eq!(used(&yaml_lesson(), &[capture(later)]), (true, false, true));
}

#[test]
fn a_symptom_returns_only_after_its_remedy() {
    assert_eq!(used(&yaml_lesson(), &yaml_lesson()), (true, false, true));
    assert_eq!(
        used(&yaml_lesson(), &[ok("pip install pyyaml"), fails("pytest", NO_YAML)]),
        (true, true, true)
    );
}

#[test]
fn the_final_action_alone_follows_nothing() {
    assert_eq!(used(&yaml_lesson(), &[fails("pytest", NO_YAML)]), (false, false, false));
}

#[test]
fn a_step_that_fails_was_still_attempted() {
    assert_eq!(
        used(&yaml_lesson(), &[fails("pip install pyyaml", "timed out"), ok("pytest")]),
        (true, false, true)
    );
}

#[test]
fn a_changed_form_can_itself_bring_the_symptom_back() {
    let lesson = [fails("./job", "error: no region"), ok("REGION=north ./job")];
    assert_eq!(
        used(&lesson, &[fails("REGION=north ./job", "error: no region")]),
        (true, true, true)
    );
    assert_eq!(used(&lesson, &[ok("export REGION=north"), ok("./job")]), (true, false, true));
    assert_eq!(used(&lesson, &[fails("./job", "error: no region")]), (false, false, false));
}

#[test]
fn a_retry_is_judged_by_its_last_try() {
    let flaky = || fails("npm ci", "npm error ECONNRESET");
    let lesson = [flaky(), ok("npm ci")];
    assert_eq!(used(&lesson, &[flaky(), flaky(), ok("npm ci")]), (true, false, true));
    assert_eq!(used(&lesson, &[flaky(), flaky()]), (true, true, true));
}

#[test]
fn an_edit_is_the_same_from_another_root() {
    assert!(used(&[edit("/one/src/a.rs")], &[ok("echo x > src/a.rs")]).2);
    assert!(!used(&[edit("src/mod.rs")], &[edit("tests/mod.rs")]).2);
}

#[test]
fn an_elided_step_is_recognized() {
    let long = format!("touch {}", "file ".repeat(200));
    assert!(used(&[ok(&long)], &[ok(&long)]).2);
}

#[test]
fn empty_steps_are_never_followed() {
    assert_eq!(usage(&[], &[], &[ok("ls")]), Usage::default());
}
