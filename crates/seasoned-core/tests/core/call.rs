//! What is kept of a call, and which failures are faults.

use proptest::{prelude::*, test_runner::RngSeed};
use seasoned_core::{
    learn::{reflect::reflect, usage::usage},
    model::run::ToolCall,
};
use serde_json::json;

use crate::agent::*;

#[test]
fn a_command_is_kept_however_the_tool_takes_it() {
    for (tool, arguments) in [
        ("Bash", json!({ "command": "mkdir 'a b'", "description": "private" })),
        ("exec_command", json!({ "cmd": "mkdir 'a b'" })),
        ("shell", json!({ "command": ["bash", "-lc", "mkdir 'a b'"] })),
        ("shell", json!({ "command": ["mkdir", "a b"] })),
        ("run", json!(r#"{"command":"bash -lc \"mkdir 'a b'\""}"#)),
        ("bash", json!("mkdir 'a b'")),
    ] {
        assert_eq!(steps(&[capture(ToolCall::new(tool, arguments))]), "`mkdir 'a b'`");
    }
}

#[test]
fn an_edit_shows_its_file_only() {
    let patch = "*** Begin Patch\n*** Update File: app.py\n+private\n*** End Patch";
    let tools = [
        ToolCall::new("Write", json!({ "file_path": "app.py", "content": "private" })),
        ToolCall::new(
            "str_replace_editor",
            json!({ "command": "create", "path": "app.py", "file_text": "private" }),
        ),
        ToolCall::new("mcp__files__write_file", json!({ "path": "app.py", "content": "private" })),
        ToolCall::new("apply_patch", json!(patch)),
        ToolCall::new("shell", json!({ "command": ["apply_patch", patch] })),
    ];
    let commands = [
        "cat > app.py <<'EOF'\nprivate it's\nEOF",
        "cat <<-END >> ./app.py\n\tprivate\n\tEND",
        "cat > app.py << EOF\nprivate, and cut off",
        "cat <<EOF | sudo tee app.py >/dev/null\nprivate\nEOF",
        "sudo bash -c 'cat > app.py <<EOF\nprivate\nEOF'",
        "echo 'private' > app.py",
        "cat <<< private > app.py",
        "printf '%s\\n' private | tee -a app.py",
        "{ echo private; echo more; } > app.py",
        "(echo private; echo more) > app.py",
        "sed -i 's/old/private/' app.py",
        &format!("echo '{}' > app.py", "private ".repeat(20_000)),
    ];
    for call in tools.into_iter().chain(commands.map(ToolCall::shell)).map(capture) {
        assert!(call.is_edit() && !format!("{call:?}").contains("private"), "{call:?}");
        assert_eq!(steps(&[call]), "edit `app.py`");
    }
}

#[test]
fn viewing_a_file_in_an_editor_is_a_look() {
    assert!(
        !capture(ToolCall::new("str_replace_editor", json!({ "command": "view", "path": "a.py" })))
            .is_edit()
    );
}

#[test]
fn viewing_another_file_is_no_retry() {
    let view =
        |path| ToolCall::new("str_replace_editor", json!({ "command": "view", "path": path }));
    let calls = [view("a.py").error("Error: the path does not exist"), view("b.py")].map(capture);
    let fixes = seasoned_core::learn::reflect::reflect(&calls).fixes;
    assert!(
        fixes.iter().all(|fix| fix.kind != seasoned_core::model::fix::FixKind::Retry),
        "{fixes:?}"
    );
}

#[test]
fn a_step_is_one_line_that_still_runs() {
    for (command, step) in [
        ("for f in *.c\ndo\n  gcc $f # each\ndone", "`for f in *.c; do gcc $f; done`"),
        ("pip install \\\n  pyyaml 2>&1 | tail -3", "`pip install pyyaml`"),
        ("grep -c '<<<<<<<' a.c", "`grep -c '<<<<<<<' a.c`"),
        ("comm <(sort a) <(sort b)", "`comm <(sort a) <(sort b)`"),
        ("psql <<SQL\nprivate\nSQL", "`psql <<…`"),
        ("git commit -m \"$(cat <<'EOF'\nprivate\nEOF\n)\"", "`git commit -m \"…\"`"),
        ("kill `cat pid`", "`` kill `cat pid` ``"),
    ] {
        assert_eq!(steps(&[ok(command)]), step);
    }
}

#[test]
fn answering_no_is_not_a_fault() {
    for (command, output) in [
        ("grep TODO a.c", ""),
        ("cd src && ps ax | grep -c worker", "0"),
        ("which jq", "Exit code 1"),
        ("command -v jq", ""),
        ("test -f done && make", ""),
        ("cmp a b", "a b differ: byte 1, line 1"),
        ("diff <(sort a) <(sort b)", "1c1\n< error: one\n---\n> two"),
    ] {
        let call = fails(command, output);
        assert!(call.failed() && call.failure().is_none(), "{command}");
    }
    assert!(fails("grep x nope", "grep: nope: No such file or directory").failure().is_some());
}

#[test]
fn being_stopped_is_not_a_fault() {
    let make = || ToolCall::shell("make");
    for call in [
        make().exit_code(130),
        make().exit_code(1).output("Traceback (most recent call last):\nKeyboardInterrupt\n"),
        make().error("The user doesn't want to proceed with this tool use."),
        make().error("Permission to use Bash with command make has been denied."),
        make().error("This command requires approval"),
        make().error("InputValidationError: Bash was called with input that could not be parsed."),
    ] {
        assert!(capture(call).failure().is_none());
    }
}

#[test]
fn prose_sent_to_the_shell_is_no_lesson() {
    assert!(
        remedies(&[fails("The answer is 5.", "bash: The: command not found"), ok("ls")]).is_empty()
    );
    assert!(
        remedies(&[fails("ls\nThis lists the files", "bash: line 2: This: command not found")])
            .is_empty()
    );
    assert!(
        remedies(&[fails("Another way: ls -l", "bash: Another: command not found")]).is_empty()
    );
    assert!(
        remedies(&[fails("make ```", "bash: unexpected EOF while looking for matching ``'")])
            .is_empty()
    );
    assert!(fails("Xvfb :99", "bash: Xvfb: command not found").failure().is_some());
}

#[test]
fn an_error_behind_a_pipe_is_a_failure() {
    assert!(
        prints("pytest | tail -2", "FAILED a.py::test_b - assert 1 == 2\n1 failed, 3 passed")
            .failed()
    );
    assert!(prints("(cd app && make) 2>&1 | tail", "make: *** [all] Error 1").failed());
    assert!(prints("python a.py || true", NO_YAML).failed());
    assert!(prints("cat nope | wc -l", "cat: nope: No such file or directory\n0").failed());
}

#[test]
fn an_error_that_a_call_merely_prints_is_not() {
    assert!(!prints("cat ci.log | tail", NO_YAML).failed());
    assert!(
        !prints("pytest -s | tail", "ERROR: connection refused, retrying\n4 passed in 1s").failed()
    );
    assert!(!prints("cargo test | tail", "test result: ok. 3 passed; 0 failed").failed());
}

#[test]
fn deep_nesting_is_captured_without_parsing() {
    for opener in [
        "$(", "(", "${", "\"$(", "{ ", "if ", "<(", "bash -c ", "sudo ", "xargs ", "<<", "<<a\n",
        "$((",
    ] {
        for times in [60, 5_000, 50_000] {
            reflect(&[fails(&opener.repeat(times), "error: no")]);
        }
    }
}

fn text_of(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..14).prop_map(|pieces| pieces.concat())
}

const SHELL: &[&str] = &[
    "make ", "cd a ", "echo ", "é世", " ", "\n", "&&", "|", ";", "&", "(", ")", "$(", "${", "}",
    "<<", "<", ">", "'", "\"", "\\", "`", "EOF", "2>&1", "bash -c ", "case ", "done", "#", "-x ",
    "a.c ", "timeout ",
];
const OUTPUT: &[&str] = &[
    "error: ",
    "é世İ",
    " ",
    "\n",
    "'",
    "‘",
    ": ",
    "/a/b.c",
    ":12",
    "(",
    ")",
    "3000",
    "http://",
    "<path>",
    ".",
    "No module named ",
    ": No such file or directory",
    ": not found",
    "E   ",
    "12:30:01",
    "run ",
    "/",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_gives_fixes_that_match_their_own_failures(
        script in prop::collection::vec((text_of(SHELL), text_of(OUTPUT), any::<bool>()), 0..8),
    ) {
        let run = |(command, output, failed): &(String, String, bool)| if *failed { fails(command, output) } else { prints(command, output) };
        let again = script.iter().map(|(command, ..)| ok(command));
        let calls: Vec<_> = script.iter().map(run).chain(again).collect();
        let reflection = reflect(&calls);
        usage(&reflection.steps, &reflection.fixes, &calls);
        for fix in &reflection.fixes {
            let mut faults = calls.iter().filter_map(|call| call.failure());
            prop_assert!(faults.any(|fault| fault.matches(fix) && fault.keys().contains(&seasoned_core::capture::symptom::key_of(fix))), "{fix:?}");
            prop_assert!(fix.remedy.iter().chain([&fix.action]).all(|step| !step.text.contains('\n')));
        }
    }
}
