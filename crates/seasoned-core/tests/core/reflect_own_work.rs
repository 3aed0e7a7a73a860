//! Agents that work through a shell alone: they edit with `sed` and scripts, and clean up after.

use seasoned_core::model::run::ToolCall;
use serde_json::json;

use crate::agent::*;

const NOTHING: [&str; 0] = [];
const KEY_ERROR: &str = "KeyError: 'total'";
const INDENT: &str = "IndentationError: unexpected indent";
const NO_PYTEST: &str = "/usr/bin/python3: No module named pytest";

#[test]
fn probes_and_files_that_are_deleted_later_are_no_part_of_a_remedy() {
    for action in ["python reproduce.py", "pytest"] {
        let calls = [
            edit("reproduce.py"),
            fails(action, KEY_ERROR),
            edit("debug_totals.py"),
            edit("check_rows.py"),
            edit("snippet.txt"),
            edit("sample/rows.csv"),
            edit("billing/sum.py"),
            ok("rm snippet.txt"),
            ok(action),
            ok("rm -r sample"),
        ];
        assert_eq!(remedies(&calls), ["Steps edit `billing/sum.py`"], "{action}");
    }
}

#[test]
fn a_file_that_is_deleted_and_written_again_is_no_throwaway() {
    let red = fails("./job", KEY_ERROR);
    let calls = [red, edit("job.ini"), ok("rm job.ini"), edit("job.ini"), ok("./job")];
    assert!(remedies(&calls)[0].contains("edit `job.ini`"));
}

#[test]
fn a_script_that_stands_in_for_an_editor_is_no_remedy_unless_it_was_there_already() {
    let run = || ok("python apply_change.py");
    let red = || fails("pytest", KEY_ERROR);
    assert_eq!(remedies(&[red(), edit("apply_change.py"), run(), ok("pytest")]), NOTHING);
    assert_eq!(remedies(&[red(), run(), ok("pytest")]), ["Steps `python apply_change.py`"]);
    let mended = [fails("python apply_change.py", KEY_ERROR), edit("apply_change.py"), run()];
    assert_eq!(remedies(&mended), ["Steps edit `apply_change.py`"]);
}

#[test]
fn taking_back_or_redoing_the_runs_own_edit_is_no_fix() {
    let red = |error| fails("./job", error);
    let revert = || ok("git checkout sum.py");
    assert_eq!(remedies(&[edit("sum.py"), red(KEY_ERROR), revert(), ok("./job")]), NOTHING);
    assert_eq!(remedies(&[red(KEY_ERROR), revert(), ok("./job")]), ["Steps `git checkout sum.py`"]);

    let unprint = ok("sed -i '/DEBUG/d' sum.py");
    assert_eq!(remedies(&[edit("sum.py"), red(KEY_ERROR), unprint, ok("./job")]), NOTHING);

    let patch = || [edit("modify_sum.py"), ok("python modify_sum.py")];
    let mended = [red(INDENT), edit("sum.py"), ok("./job")];
    assert_eq!(remedies(&[&patch()[..], &mended].concat()), NOTHING);
    assert_eq!(remedies(&mended), ["Steps edit `sum.py`"]);

    let seed = || [edit("seed.py"), ok("python seed.py")];
    assert_eq!(
        remedies(&[&seed()[..], &[red(KEY_ERROR)], &seed(), &[ok("./job")]].concat()),
        NOTHING
    );
}

#[test]
fn deleting_lines_of_a_file_is_part_of_editing_it() {
    let changes = [ok("git restore sum.py"), ok("sed -i '/old/d' sum.py"), edit("sum.py")];
    let calls = [&[fails("./job", KEY_ERROR)][..], &changes, &[ok("./job")]].concat();
    assert_eq!(remedies(&calls), ["Steps edit `sum.py`"]);
}

#[test]
fn writing_the_script_that_was_not_found_goes_without_saying() {
    let red = fails("python job.py", "python: can't open file 'job.py': [Errno 2] No such file");
    assert_eq!(remedies(&[red, edit("job.py"), ok("python job.py")]), NOTHING);
}

#[test]
fn a_file_that_is_already_gone_is_no_fault() {
    let red =
        fails("rm a.db b.db && rm -r out", "rm: cannot remove 'b.db': No such file or directory");
    assert_eq!(remedies(&[red, ok("rm -r out")]), NOTHING);
}

#[test]
fn of_two_runs_of_a_program_the_one_with_the_named_file_failed() {
    let red =
        fails("cp a.ini etc && cp b.ini etc", "cp: cannot stat 'a.ini': No such file or directory");
    assert_eq!(fix(&[red]).action.text, "cp a.ini etc");
}

#[test]
fn a_projects_own_test_script_is_not_the_shells_test() {
    for runner in ["bin/test", "./bin/test", "./test"] {
        let run = format!("{runner} tests/test_sum.py");
        let calls = [fails("python3 -m pytest tests/test_sum.py", NO_PYTEST), ok(&run)];
        assert_eq!(remedies(&calls), [format!("Substitute `{run}`")]);
        assert_eq!(
            remedies(&[fails(&run, KEY_ERROR), edit("sum.py"), ok(&run)]),
            ["Steps edit `sum.py`"]
        );
    }
    assert_eq!(remedies(&[fails("/usr/bin/test -f a", "")]), NOTHING);
}

#[test]
fn an_installation_that_found_everything_there_is_no_remedy() {
    let calls = |said| {
        let red = fails("/usr/bin/python3 -m pytest", NO_PYTEST);
        remedies(&[red, prints("pip install pytest", said), ok("pytest")])
    };
    assert_eq!(calls("Requirement already satisfied: pytest in /env"), ["Changed `pytest`"]);
    assert_eq!(calls("Successfully installed pytest-8.3"), ["Steps `pip install pytest`"]);
}

#[test]
fn a_failure_from_before_the_runs_edits_is_fixed_by_the_last_of_them() {
    let red = || fails("pytest", KEY_ERROR);
    let calls = [red(), edit("sum.py"), red(), edit("sum.py"), ok("pytest")];
    assert_eq!(remedies(&calls), ["Steps edit `sum.py`"]);
}

#[test]
fn fitting_a_test_to_the_runs_own_change_is_no_fix() {
    let calls = [edit("sum.py"), fails("pytest", KEY_ERROR), edit("t/test_sum.py"), ok("pytest")];
    assert_eq!(remedies(&calls), NOTHING);
    assert_eq!(remedies(&calls[1..]), ["Steps edit `t/test_sum.py`"]);
}

#[test]
fn a_missing_runner_is_no_pitfall_once_another_has_run_the_tests() {
    let missing = || fails("python3 -m pytest t/a.py", NO_PYTEST);
    assert_eq!(remedies(&[missing()]), ["Pitfall"]);
    assert_eq!(fix(&[missing(), fails("tox t/a.py", KEY_ERROR)]).action.text, "tox t/a.py");
}

#[test]
fn an_unknown_tool_is_a_remedy_only_where_nothing_else_was_done() {
    let tool = || capture(ToolCall::new("start_database", json!({})));
    let red = || fails("pytest", KEY_ERROR);
    assert_eq!(remedies(&[red(), tool(), edit("sum.py"), ok("pytest")]), ["Steps edit `sum.py`"]);
    assert_eq!(remedies(&[red(), tool(), ok("pytest")]), ["Steps call start_database"]);
}
