//! Claude Code's transcripts.

use seasoned_traces::Harvester;
use serde_json::json;

use crate::session::*;

#[test]
fn each_request_is_a_run_that_cites_its_line() {
    let session = asked("Run the linter")
        .fails("ruff check", "Exit code 127\nbash: ruff: command not found")
        .ok("pip install ruff")
        .ok("cd /srv/shop && ruff check")
        .user("What does this module do?")
        .says("It bills.")
        .user("Rename the module")
        .edit("/srv/shop/src/bill.py");
    let (runs, skipped) = read(&Harvester::new(), session.text());
    assert_eq!(tasks(&runs), ["Run the linter", "Rename the module"]);
    assert_eq!(fixes(&runs[0]), ["ruff: command not found → `pip install ruff`"]);
    assert_eq!(runs[1].source.as_deref(), Some("t.jsonl:10"));
    assert_eq!(calls(&runs[1])[0].arguments["file_path"], "src/bill.py");
    assert_eq!(skipped.idle_requests, 1);
}

#[test]
fn what_the_harness_says_in_the_users_name_is_no_request() {
    let session = asked("<ide_opened_file>a.rs</ide_opened_file>Upgrade the parser")
        .ok("ls")
        .user("Base directory for this skill")
        .with("isMeta", true)
        .user("The work so far")
        .with("isCompactSummary", true)
        .user("<command-name>/model</command-name><command-args>big</command-args>")
        .user("<local-command-stdout>Set model</local-command-stdout>")
        .user("<system-reminder>Be brief</system-reminder>")
        .user("[Request interrupted by user]")
        .user("Explore the tree")
        .with("isSidechain", true)
        .ok("pwd");
    let runs = session.runs();
    assert_eq!(tasks(&runs), ["Upgrade the parser"]);
    assert_eq!(calls(&runs[0]).len(), 2);
}

#[test]
fn work_on_a_slash_command_is_not_the_last_requests() {
    let command = "<command-name>/release</command-name><command-args>1.2</command-args>";
    let runs = asked("Upgrade the parser").ok("ls").user(command).ok("git tag v1.2").runs();
    assert_eq!(tasks(&runs), ["Upgrade the parser", "/release 1.2"]);
}

#[test]
fn a_subagents_file_has_no_runs() {
    let mut session = asked("Search the tree").ok("ls");
    session.0.iter_mut().for_each(|event| event["isSidechain"] = true.into());
    assert_eq!(session.runs().len(), 0);
}

#[test]
fn a_bare_yes_takes_the_task_that_it_agrees_to() {
    let runs = asked("Split the module").says("Shall I?").user("Yes, go ahead!").ok("make").runs();
    assert_eq!(tasks(&runs), ["Split the module"]);
}

#[test]
fn a_refused_or_interrupted_call_is_no_fault() {
    let session = asked("Clean up")
        .fails("rm -r build", "The user doesn't want to proceed with this tool use.")
        .fails("git push", "Wait a sec, copy the icon first")
        .with("version", "2.0.5")
        .fails("make clean", "[Request interrupted by user for tool use]")
        .tool("Bash", json!({"command": "make"}), "error: half done", false)
        .with("toolUseResult", json!({"interrupted": true}));
    assert_eq!(fixes(&session.runs()[0]), [""; 0]);
}

#[test]
fn results_find_their_calls_in_any_order() {
    let call = |id| json!({"type": "tool_use", "id": id, "name": "Bash", "input": {"command": id}});
    let result = |id, is_error| json!([{"type": "tool_result", "tool_use_id": id, "content": "x", "is_error": is_error}]);
    let session = asked("Check both")
        .event("assistant", json!([call("first"), call("second")]))
        .event("user", result("second", true))
        .event("user", result("first", false));
    let failed: Vec<_> = calls(&session.runs()[0]).iter().map(|call| call.failed()).collect();
    assert_eq!(failed, [false, true]);
}

#[test]
fn a_run_keeps_its_id_as_it_grows_and_in_a_resumed_session() {
    let early = asked("Upgrade the parser").ok("ls");
    let mut later = early.clone().ok("make").user("Upgrade the parser").ok("ls");
    later.0.iter_mut().for_each(|event| event["sessionId"] = "s2".into());
    let (early, later) = (early.runs(), later.runs());
    assert_eq!(early[0].run_id, later[0].run_id);
    assert_ne!(later[0].run_id, later[1].run_id);
}

#[test]
fn a_run_keeps_its_id_whatever_the_order_of_keys() {
    let id = |input: &str| {
        let session =
            Session::default().user("Ship it").tool("Bash", input.parse().unwrap(), "", false);
        let harvester = seasoned_traces::Harvester::new();
        harvester
            .read("s.jsonl", session.text().as_bytes())
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .run_id
    };
    assert_eq!(
        id(r#"{"command": "make", "timeout": 9}"#),
        id(r#"{"timeout": 9, "command": "make"}"#)
    );
}

#[test]
fn each_of_two_joined_sessions_names_files_from_its_own_folder() {
    let first = Session::default().user("Mend the cart").edit("/srv/shop/cart.py");
    let second = Session::default().user("Mend the post").edit("/srv/blog/post.py");
    let second = second.text().replace("\"s1\"", "\"s2\"").replace("/srv/shop", "/srv/blog");
    let (joined, harvester) =
        (format!("{}\n{second}", first.text()), seasoned_traces::Harvester::new());
    let runs = harvester.read("-", joined.as_bytes()).unwrap();
    let files: Vec<_> =
        runs.map(|run| run.unwrap().attempts[0].calls[0].arguments["file_path"].clone()).collect();
    assert_eq!(files, ["cart.py", "post.py"]);
}

#[test]
fn a_command_keeps_the_folder_that_an_earlier_call_moved_to() {
    let folder = |root: &str, cwd: &str, command: &str| {
        let mut session = Session::default().user("Mend it").with("cwd", root).ok(command);
        session.0[1]["cwd"] = cwd.into();
        session.runs()[0].attempts[0].calls[0].arguments["workdir"].clone()
    };
    assert_eq!(folder("/srv/shop", "/srv/shop/web/app", "npm ci"), "web/app");
    assert_eq!(folder(r"C:\shop", r"C:\shop\web\app", "npm ci"), "web/app");
    assert_eq!(folder("/srv/shop", "/srv/shop/api", "cd /srv/shop/web/ && npm ci"), "web");
    for path in ["/c/shop/web", "C:/shop/web", r#""C:\shop\web""#] {
        assert_eq!(folder(r"C:\shop", r"C:\shop", &format!("cd {path} && npm ci")), "web");
    }
    for (cwd, command) in [
        ("/srv/shop/web", "cd ../api && npm ci"),
        ("/srv/shop", "cd /srv/shop/web; ls && npm ci"),
        ("/srv/shop", "npm ci"),
        ("/srv/shop-2", "npm ci"),
        ("/srv/shop/web", "cd /srv/shop && npm ci"),
        ("/srv/shop/.claude/worktrees/fix", "npm ci"),
    ] {
        assert!(folder("/srv/shop", cwd, command).is_null(), "{cwd}: {command}");
    }
}
