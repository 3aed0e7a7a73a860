//! Fixes that a run seems to show, and that would mislead the next agent or tell it nothing.

use seasoned_core::{capture::call::Call, model::run::ToolCall};
use serde_json::json;

use crate::agent::*;

const NOTHING: [&str; 0] = [];
const TIMED_OUT: &str = "Command timed out after 2m";
const ASSERTION: &str = "AssertionError: totals differ";
const NO_PS: &str = "bash: ps: command not found";

/// The fixes of `action`, which fails with `error` and works after `changes`.
fn around(action: &str, error: &str, changes: &[Call]) -> Vec<String> {
    remedies(&[&[fails(action, error)], changes, &[ok(action)]].concat())
}

#[test]
fn mending_what_the_run_just_wrote_is_no_fix() {
    for (action, error) in [
        ("python sum.py", "IndexError: list index out of range"),
        ("python sum.py", NO_YAML),
        ("mypy", "sum.py:3: error: Missing return statement"),
        ("pytest", "SyntaxError: invalid syntax"),
        ("pytest", ASSERTION),
    ] {
        let calls = [edit("/app/sum.py"), fails(action, error), edit("sum.py"), ok(action)];
        assert_eq!(remedies(&calls), NOTHING, "{action}");
        assert_eq!(remedies(&calls[1..]), ["Steps edit `sum.py`"], "{action}");
    }
}

#[test]
fn the_file_behind_a_failing_installation_is_a_remedy_unless_the_error_names_it() {
    let mended = |error| {
        let manifest = || edit("pyproject.toml");
        remedies(&[manifest(), fails("pip install .", error), manifest(), ok("pip install .")])
    };
    assert_eq!(mended("ValueError: no files to ship"), ["Steps edit `pyproject.toml`"]);
    assert_eq!(mended("ValueError: bad table in pyproject.toml"), NOTHING);
}

#[test]
fn a_program_that_the_run_wrote_and_built_teaches_nothing() {
    let crashed = [edit("a.c"), ok("cc a.c -o sum"), fails("./sum 1", "Segmentation fault")];
    assert_eq!(remedies(&crashed), NOTHING);
    let rewritten = [edit("b.c"), ok("cc b.c -o sum"), ok("./sum 1")];
    assert_eq!(remedies(&[crashed, rewritten].concat()), NOTHING);
    assert_eq!(remedies(&[edit("a.ini"), fails("sim a.ini", "error: bad section")]), NOTHING);
}

#[test]
fn trying_out_error_handling_is_no_failure() {
    let refused = fails("./tool --mode invalid_mode", "error: no mode invalid_mode");
    assert_eq!(remedies(&[refused, ok("./tool --mode fast")]), NOTHING);
}

#[test]
fn an_installation_is_a_remedy_without_its_bystanders() {
    let changes = ["mkdir out", "apt update", "pip install pyyaml", "pip install six"].map(ok);
    assert_eq!(around("./job", NO_YAML, &changes), ["Steps `apt update`, `pip install pyyaml`"]);
    let changes = [edit("job.py"), ok("apt install procps")];
    assert_eq!(around("ps", NO_PS, &changes), ["Steps `apt install procps`"]);
    assert_eq!(around("ps", NO_PS, &[ok("apt update")]), NOTHING);
}

#[test]
fn an_installation_that_outlasted_its_call_is_still_the_remedy() {
    let quiet = "[The command has no new output after 30 seconds.]";
    let slow = capture(ToolCall::shell("apt install procps").exit_code(-1).output(quiet));
    assert_eq!(around("ps", NO_PS, &[slow]), ["Steps `apt install procps`"]);
}

#[test]
fn a_denied_script_needs_only_its_mode() {
    let changes = ["mkdir out", "chmod +x x.sh"].map(ok);
    let denied = "bash: ./x.sh: Permission denied";
    assert_eq!(around("./x.sh", denied, &changes), ["Steps `chmod +x x.sh`"]);
}

#[test]
fn notes_and_trials_are_no_part_of_a_remedy() {
    let changes = ["/tmp/notes.txt", "test_site.py", "site.conf"].map(edit);
    assert_eq!(around("nginx", "error: bad directive", &changes), ["Steps edit `site.conf`"]);
}

#[test]
fn another_version_of_a_package_needs_no_edit() {
    let unknown = fails("pip install six==9", "ERROR: No matching distribution found for six==9");
    let calls = [unknown, edit("app.py"), ok("pip install six==1.16")];
    assert_eq!(remedies(&calls), ["Changed `pip install six==1.16`"]);
}

#[test]
fn a_form_answers_a_timeout_only_by_not_waiting_or_waiting_longer() {
    let after = |slow, later| remedies(&[fails(slow, TIMED_OUT), ok(later)]);
    for (slow, later) in [
        ("conda create -n a", "conda create -n a --quiet"),
        ("./train --epochs 50", "./train --epochs 2"),
        ("./get --timeout 30", "./get --timeout 15"),
    ] {
        assert_eq!(after(slow, later), ["Pitfall"], "{later}");
    }
    for (slow, later) in
        [("apt install jq", "apt install -y jq"), ("./get --timeout 30", "./get --timeout 300")]
    {
        assert_eq!(after(slow, later), [format!("Changed `{later}`")]);
    }
}

#[test]
fn work_between_two_timeouts_is_neither_a_remedy_nor_a_dead_end() {
    assert_eq!(around("pip install torch", TIMED_OUT, &[edit("app.py")]), NOTHING);
    let slow = || fails("pip install torch", TIMED_OUT);
    assert!(fix(&[slow(), edit("app.py"), slow()]).dead_ends.is_empty());
}

#[test]
fn a_form_that_does_another_job_is_no_remedy() {
    for (failed, error, later) in [
        ("./tool --help", "tool: error: the following arguments are required: file", "./tool a"),
        ("du a | sort -Z | uniq", "sort: invalid option -- 'Z'", "du a | sort"),
        ("./ask --about cats", "goodbye", "./ask --about dogs"),
        ("./api &", NO_YAML, "./api > api.log &"),
        ("sqlite3 a.db .tables", "bash: sqlite3: command not found", "strings a.db"),
    ] {
        let remedies = remedies(&[fails(failed, error), ok(later)]);
        assert!(remedies.iter().all(|fix| fix == "Pitfall"), "{later}: {remedies:?}");
    }
}

#[test]
fn a_missing_file_is_not_overcome_by_reading_another_or_by_writing_it() {
    let read = |path: &str| ToolCall::new("read_page", json!({ "path": path, "mode": "text" }));
    let calls = [read("a.yml").error("The path a.yml does not exist."), read("b.txt")];
    assert_eq!(remedies(&calls.map(capture)), NOTHING);
    let missing = "cat: a.json: No such file or directory";
    assert_eq!(around("cat a.json", missing, &[edit("a.json")]), NOTHING);
    assert_eq!(around("cat a.json", missing, &[ok("./export")]), ["Steps `./export`"]);
}

#[test]
fn a_retry_is_not_claimed_after_a_script_or_a_cd() {
    assert_eq!(around("pytest", ASSERTION, &[ok("python check_db.py")]), NOTHING);
    assert_eq!(around("pytest", ASSERTION, &[ok("cd app && ls")]), NOTHING);
    assert_eq!(around("pytest", ASSERTION, &[ok("ls")]), ["Retry"]);
}

#[test]
fn a_pitfall_must_say_what_went_wrong_and_be_no_slip_in_a_look() {
    assert_eq!(remedies(&[fails("./job", "done")]), NOTHING);
    assert_eq!(remedies(&[fails("jq . a.log", "jq: parse error: Invalid literal")]), NOTHING);
    assert_eq!(remedies(&[fails("make", "done")]), ["Pitfall"]);
    assert_eq!(remedies(&[fails("grep -P a b", "grep: invalid option -- P")]), ["Pitfall"]);
}

#[test]
fn what_the_run_got_past_is_no_pitfall() {
    for (failed, error, later) in [
        ("git merge a", "CONFLICT (content): Merge conflict in a.txt", "git commit -am merge"),
        ("apt install jq bc", "E: Unable to locate package jq", "apk add jq"),
        ("cp a.txt out", "cp: cannot stat 'a.txt': No such file or directory", "cp b.csv in"),
    ] {
        assert_eq!(remedies(&[fails(failed, error)]), ["Pitfall"], "{failed}");
        assert_eq!(remedies(&[fails(failed, error), ok(later)]), NOTHING, "{failed}");
    }
}

#[test]
fn a_source_behind_the_runs_own_script_is_a_remedy() {
    let red = fails("python show_bug.py", "KeyError: 'total'");
    let calls = [edit("show_bug.py"), red, edit("src/bill.py"), ok("python show_bug.py")];
    assert_eq!(remedies(&calls), ["Steps edit `src/bill.py`"]);
}

#[test]
fn a_file_of_the_same_name_in_another_folder_is_not_the_runs_own() {
    let red = fails("tsc", "b/index.ts(3,1): error TS2304: Cannot find name 'x'.");
    let calls = [edit("a/index.ts"), red, edit("b/index.ts"), ok("tsc")];
    assert_eq!(remedies(&calls), ["Steps edit `b/index.ts`"]);
}

#[test]
fn putting_back_what_the_run_set_aside_is_no_fix() {
    for (aside, back) in [("git stash", "git stash pop"), ("mv a.ini a.bak", "mv a.bak a.ini")] {
        let calls = [ok(aside), fails("pytest", ASSERTION), ok(back), ok("pytest")];
        assert_eq!(remedies(&calls), NOTHING, "{aside}");
        assert_eq!(remedies(&calls[1..]), [format!("Steps `{back}`")]);
    }
}

#[test]
fn a_new_form_gets_no_credit_for_a_rewrite_of_the_runs_own_input() {
    let red = fails("cc a.c", "a.c:3:1: error: expected ';'");
    assert_eq!(remedies(&[edit("a.c"), red, edit("a.c"), ok("cc -g a.c")]), NOTHING);
}

#[test]
fn a_new_form_comes_with_what_was_installed_for_it() {
    let calls = [
        fails("pip install six", "bash: pip: command not found"),
        fails("python -m pip install six", "python: No module named pip"),
        ok("python -m ensurepip"),
        ok("python -m pip install six"),
    ];
    assert_eq!(remedies(&calls)[0], "Changed `python -m ensurepip`, `python -m pip install six`");
    let missing = fails("xxd a.db", "bash: xxd: command not found");
    assert_eq!(
        remedies(&[missing, ok("apt install sqlite3"), ok("od a.db")]),
        ["Substitute `od a.db`"]
    );
}

#[test]
fn tracing_a_script_or_looping_over_looks_is_no_part_of_a_remedy() {
    let loop_of_looks = ok("cat a.log | while read line; do n=${#line}; echo $n; done");
    for bystander in [ok("bash -x job.sh"), loop_of_looks] {
        let changes = [bystander, edit("job.ini")];
        assert_eq!(around("./job.sh", "error: bad state", &changes), ["Steps edit `job.ini`"]);
    }
}

#[test]
fn viewing_another_range_after_a_failed_view_is_no_retry() {
    let view = |end: u32| {
        let arguments = json!({ "command": "view", "path": "/app/a.py", "view_range": [1, end] });
        ToolCall::new("str_replace_editor", arguments)
    };
    let calls = [view(900).error("Invalid `view_range` parameter: [1, 900]"), view(90)];
    assert_eq!(
        remedies(&calls.map(capture)),
        ["Changed call str_replace_editor `view_range=<changed>`"]
    );
}

#[test]
fn the_steps_have_each_runners_last_pass_and_no_plan() {
    let plan = edit("/home/kim/.claude/plans/quiet-fox.md");
    let calls = [plan, edit("a.py"), ok("pytest a"), ok("pytest"), ok("ruff check")];
    assert_eq!(steps(&calls), "edit `a.py`, `pytest`, `ruff check`");
}

#[test]
fn a_process_id_is_not_passed_on() {
    let in_use = "Error: listen EADDRINUSE: address already in use :::5173";
    assert_eq!(around("vite", in_use, &[ok("kill -9 48213")]), ["Steps `kill -9 PID`"]);
}

#[test]
fn running_the_file_that_was_mended_is_no_part_of_a_remedy() {
    let changes = [edit("schema.py"), ok("python schema.py")];
    assert_eq!(
        around("./load schema.py", "schema.py:3: error: bad field", &changes),
        ["Steps edit `schema.py`"]
    );
}

#[test]
fn a_pipeline_that_exits_0_does_not_show_that_a_missing_program_came() {
    assert_eq!(around("ps ax | head", NO_PS, &[edit("job.py")]), NOTHING);
    assert_eq!(around("ps ax | head", NO_PS, &[ok("apk add procps")]), ["Steps `apk add procps`"]);
    assert!(prints("ls; ps ax | head", &format!("a.txt\n{NO_PS}")).failed());
}

#[test]
fn of_two_installations_of_a_package_the_last_is_the_remedy() {
    let changes = ["pip install pyyaml | tail -1", "pip install --user pyyaml"].map(ok);
    assert_eq!(around("./job", NO_YAML, &changes), ["Steps `pip install --user pyyaml`"]);
}

#[test]
fn waiting_for_a_job_is_neither_a_retry_nor_a_success() {
    assert_eq!(around("cat out.txt", "cat: out.txt: No such file or directory", &[]), NOTHING);
    let sent = prints("pytest", "Command sent to background (still running after 15s)");
    assert_eq!(remedies(&[fails("pytest", ASSERTION), edit("sum.py"), sent]), ["Pitfall"]);
}

#[test]
fn a_package_of_r_is_missing_software() {
    let missing = "Error in library(plyr) : there is no package called 'plyr'";
    let changes = [edit("notes.R"), ok("apt install r-cran-plyr")];
    assert_eq!(around("Rscript a.R", missing, &changes), ["Steps `apt install r-cran-plyr`"]);
}

#[test]
fn importing_another_module_overcomes_nothing() {
    let missing = fails("python -c 'import yaml; print(1)'", NO_YAML);
    assert_eq!(remedies(&[missing, ok("python -c 'import json; print(1)'")]), ["Pitfall"]);
}
