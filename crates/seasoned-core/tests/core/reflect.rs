//! The shapes that a run can take, and what its lesson then says.

use std::time::Duration;

use jiff::Timestamp;
use seasoned_core::{
    capture::symptom::fix_identity,
    learn::reflect::reflect,
    model::{fix::Strength, run::ToolCall},
};
use serde_json::json;

use crate::agent::*;

const DENIED: &str = "bash: ./x.sh: Permission denied";
const ASSERTION: &str = "E   assert 3 == 4\n1 failed";

#[test]
fn the_remedy_is_what_changed_between_failure_and_success() {
    let calls = [
        fails("pytest", NO_YAML),
        ok("cat setup.py"),
        ok("pip list | grep -i yaml"),
        ok("pip install pyyaml"),
        ok("pytest"),
    ];
    assert_eq!(remedies(&calls), ["Steps `pip install pyyaml`"]);
    assert_eq!(steps(&calls), "`pip install pyyaml`, `pytest`");
}

#[test]
fn the_remedy_can_be_inside_a_compound_command() {
    assert_eq!(
        remedies(&[fails("./x.sh", DENIED), ok("chmod +x x.sh && ./x.sh")]),
        ["Steps `chmod +x x.sh`"]
    );
}

#[test]
fn of_three_remedies_the_last_worked_and_the_others_are_dead_ends() {
    let red = || fails("pytest", NO_YAML);
    let calls = [
        red(),
        ok("pip install yaml-cli"),
        red(),
        ok("apt install libyaml"),
        red(),
        ok("pip install pyyaml"),
        ok("pytest"),
    ];
    assert_eq!(list(&fix(&calls).remedy), "`pip install pyyaml`");
    assert_eq!(list(&fix(&calls).dead_ends), "`pip install yaml-cli`, `apt install libyaml`");
    assert_eq!(steps(&calls), "`pip install pyyaml`, `pytest`");
}

#[test]
fn a_failure_never_overcome_is_a_pitfall() {
    let pitfall = fix(&[fails("make docs", "error: the theme is not built"), ok("make")]);
    assert!(!pitfall.is_overcome() && pitfall.remedy.is_empty());
}

#[test]
fn a_call_can_pass_on_a_plain_retry() {
    assert_eq!(
        remedies(&[fails("npm ci", "npm error ECONNRESET"), ok("sleep 5"), ok("npm ci")]),
        ["Retry"]
    );
}

#[test]
fn a_retry_is_not_claimed_when_something_unseen_differed() {
    let in_directory =
        |directory: &str| ToolCall::new("shell", json!({ "cmd": "make", "workdir": directory }));
    let calls = [in_directory("a").error("no makefile found"), in_directory("b")];
    assert_eq!(remedies(&calls.map(capture)), ["Changed `cd b && make`"]);
    let delegated = capture(ToolCall::new("Task", json!({ "prompt": "fix it" })));
    assert!(remedies(&[fails("pytest", NO_YAML), delegated, ok("pytest")]).is_empty());
}

#[test]
fn each_symptom_of_one_action_gets_its_own_remedy() {
    let calls = [
        fails("pytest", NO_YAML),
        fails("pip install pyyaml && pytest", ASSERTION),
        edit("app.py"),
        ok("pytest"),
    ];
    assert_eq!(remedies(&calls), ["Steps `pip install pyyaml`", "Steps edit `app.py`"]);
}

#[test]
fn a_syntax_error_does_not_show_that_a_symptom_has_gone() {
    let calls = [
        fails("pytest", ASSERTION),
        edit("a.py"),
        fails("pytest", "SyntaxError: bad"),
        edit("b.py"),
        ok("pytest"),
    ];
    assert_eq!(remedies(&calls)[0], "Steps edit `a.py`, edit `b.py`");
}

#[test]
fn the_action_is_recognized_past_its_trimmings() {
    for again in [
        "cd /srv && pytest",
        "timeout 60 pytest -q 2>&1 | tail -5",
        "(pytest -x)",
        "time pytest > log",
    ] {
        let calls = [fails("pytest", NO_YAML), ok("pip install pyyaml"), ok(again)];
        assert_eq!(remedies(&calls), ["Steps `pip install pyyaml`"], "{again}");
    }
}

#[test]
fn preparation_shared_with_the_action_is_not_part_of_the_remedy() {
    let calls = [
        fails("cd app && pytest", NO_YAML),
        ok("cd app && pip install pyyaml"),
        ok("cd app && pytest"),
    ];
    assert_eq!(remedies(&calls), ["Steps `pip install pyyaml`"]);
}

#[test]
fn a_cd_or_an_export_of_its_own_is_a_remedy() {
    assert_eq!(
        remedies(&[fails("./job", "URL is not set"), ok("export URL=x"), ok("./job")]),
        ["Steps `export URL=x`"]
    );
}

#[test]
fn a_success_that_a_pipe_may_hide_proves_nothing() {
    let after = |again| remedies(&[fails("pytest", NO_YAML), ok("pip install yml"), again]);
    assert_eq!(after(prints("pytest | tail", NO_YAML)), ["Pitfall"]);
    assert_eq!(after(prints("pytest | head -1", "test session starts")), ["Pitfall"]);
    assert_eq!(after(ok("pytest > log || true")), ["Pitfall"]);
    assert_eq!(after(prints("pytest", "Process running with session ID 7")), ["Pitfall"]);
}

#[test]
fn a_wider_test_run_counts_and_a_narrower_does_not() {
    let after_edit = |red, green| remedies(&[fails(red, ASSERTION), edit("a.py"), ok(green)]);
    assert_eq!(after_edit("pytest tests/a.py -k total", "pytest tests"), ["Steps edit `a.py`"]);
    assert_eq!(after_edit("cargo build", "cargo test"), ["Steps edit `a.py`"]);
    assert!(after_edit("pytest", "pytest tests/b.py").is_empty());
    assert!(after_edit("pytest", "pytest -k other").is_empty());
}

#[test]
fn changes_beside_the_point_are_left_out() {
    let calls = [
        fails("pytest", NO_YAML),
        edit("README.md"),
        edit("cli.py"),
        ok("git commit -am wip"),
        ok("pip install pyyaml"),
        ok("pytest"),
    ];
    assert_eq!(remedies(&calls), ["Steps `pip install pyyaml`"]);
}

#[test]
fn among_too_many_changes_no_remedy_is_named() {
    let changes = (0..20).map(|n| ok(&format!("touch f{n}")));
    let calls: Vec<_> = [fails("./job", "error: bad state")]
        .into_iter()
        .chain(changes)
        .chain([ok("./job")])
        .collect();
    assert!(remedies(&calls).is_empty());
}

#[test]
fn calls_that_overlapped_are_not_each_others_remedy() {
    let at = |second, seconds, call: ToolCall| {
        capture(call.timed(Timestamp::from_second(second).unwrap(), Duration::from_secs(seconds)))
    };
    let with_change_at = |second| {
        let red = ToolCall::shell("make").error("error: bad state");
        remedies(&[
            at(0, 5, red),
            at(second, 3, ToolCall::shell("touch x")),
            at(9, 1, ToolCall::shell("make")),
        ])
    };
    assert!(with_change_at(3).is_empty());
    assert_eq!(with_change_at(5), ["Steps `touch x`"]);
}

#[test]
fn a_passed_check_is_the_actions_own_success() {
    let reflection = reflect(&[fails("./job", "error: bad state"), ok("rm state"), check("./job")]);
    assert_eq!(
        (list(&reflection.steps).as_str(), reflection.strength),
        ("`rm state`, `./job`", Strength::RedToGreen)
    );
}

#[test]
fn strength_says_how_much_a_run_proves() {
    let strength = |calls: &[_]| reflect(calls).strength;
    assert_eq!(strength(&[ok("ls"), ok("pwd"), check("cargo test")]), Strength::Looked);
    assert_eq!(strength(&[edit("a.rs"), check("cargo test")]), Strength::Worked);
    assert_eq!(strength(&[fails("./x.sh", DENIED), ok("bash x.sh")]), Strength::Fixed);
    assert_eq!(
        strength(&[fails("pytest", ASSERTION), edit("a.py"), ok("pytest")]),
        Strength::RedToGreen
    );
}

#[test]
fn a_run_that_only_queried_teaches_its_last_query() {
    assert_eq!(
        steps(&[ok("ls"), ok("du -s * | sort -n | tail -1"), fails("cat x", "no")]),
        "`du -s * | sort -n | tail -1`"
    );
}

#[test]
fn a_long_run_keeps_its_fixes() {
    let filler = |from: usize| (from..from + 600).map(|n| fails(&format!("./job{n}"), "error: no"));
    let fixed = [fails("pytest", NO_YAML), ok("pip install pyyaml"), ok("pytest")];
    let calls: Vec<_> = filler(0).chain(fixed).chain(filler(600)).collect();
    assert_eq!(remedies(&calls)[0], "Steps `pip install pyyaml`");
}

#[test]
fn fixes_are_the_same_whatever_the_tool_the_spacing_and_the_dead_ends() {
    let red = || fails("pytest", NO_YAML);
    let plain = fix(&[red(), ok("pip install pyyaml"), ok("pytest")]);
    let spaced = capture(ToolCall::new("Bash", json!({ "command": "pip  install   pyyaml" })));
    let same = fix(&[red(), ok("touch x"), red(), spaced, ok("pytest")]);
    assert_eq!(fix_identity(&plain), fix_identity(&same));
    assert_ne!(
        fix_identity(&plain),
        fix_identity(&fix(&[red(), ok("uv add pyyaml"), ok("pytest")]))
    );
}

#[test]
fn what_the_failed_line_already_did_is_no_remedy() {
    let line = "mkdir -p build && cmake -B build";
    let red = || fails(line, "sh: 1: cmake: not found");
    assert_eq!(
        remedies(&[red(), ok("apt install cmake"), ok(line)]),
        ["Steps `apt install cmake`"]
    );
    assert!(remedies(&[red(), ok(line)]).is_empty());
}
