//! Claude Code's commands that end in the background.

use serde_json::json;

use crate::session::*;

fn started() -> Session {
    let input = json!({"command": "pytest", "run_in_background": true});
    asked("Mend the report").tool(
        "Bash",
        input,
        "Command running in background with ID: b1.",
        false,
    )
}

fn notice(status: &str, summary: &str) -> String {
    format!(
        "<task-notification>\n<task-id>b1</task-id>\n<status>{status}</status>\n\
         <summary>Background command \"expect exit code 7\" {summary}</summary>\n\
         </task-notification>\nRead the output file to retrieve the result"
    )
}

fn passed() -> String {
    notice("completed", "completed (exit code 0)")
}

#[test]
fn a_notification_ends_it_and_is_no_request() {
    for (notice, verdict) in [
        (passed(), Some(true)),
        (notice("failed", "failed with exit code 1"), Some(false)),
        (notice("killed", "was stopped"), None),
    ] {
        let queued =
            json!({"type": "queued_command", "commandMode": "task-notification", "prompt": notice});
        let mid_turn = started().other("attachment").with("attachment", queued);
        for session in [started().says("Waiting.").user(&notice), mid_turn] {
            let runs = tested(session.ok("git status").text());
            assert_eq!((tasks(&runs), verdicts(&runs)), (vec!["Mend the report"], vec![verdict]));
        }
    }
}

#[test]
fn so_it_does_for_one_that_was_moved_there_and_after_the_next_request() {
    let moved = "Command did not complete and was moved to the background (ID: b1). Output is";
    let session = asked("Mend the report").tool("Bash", json!({"command": "pytest"}), moved, false);
    let runs = tested(session.user("List the files").ok("ls").user(&passed()).text());
    assert_eq!(verdicts(&runs), [Some(true), None]);
}

#[test]
fn an_edit_while_it_runs_undoes_its_pass() {
    assert_eq!(verdicts(&tested(started().edit("tax.py").user(&passed()).text())), [None]);
}

#[test]
fn its_error_is_in_what_the_agent_reads_of_its_output() {
    let failed = || started().user(&notice("failed", "failed with exit code 2"));
    let polled =
        format!("<status>failed</status><exit_code>2</exit_code><output>\n{NO_YAML}\n</output>");
    let file = "/tmp/tasks/b1.output";
    for session in [
        started().tool("TaskOutput", json!({"task_id": "b1"}), &polled, false),
        failed().tool("Read", json!({"file_path": file}), &format!("1\t{NO_YAML}"), false),
        failed().tool("Bash", json!({"command": format!("tail {file}")}), NO_YAML, false),
    ] {
        assert_eq!(fixes(&session.ok("pip install pyyaml").ok("pytest").runs()[0]), [YAML_FIX]);
    }
}

#[test]
fn a_run_keeps_its_id_when_its_first_command_ends() {
    assert_eq!(started().runs()[0].run_id, started().user(&passed()).runs()[0].run_id);
}
