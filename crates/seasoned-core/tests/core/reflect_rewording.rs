//! When a later call is the failed action in other words, and when it is something else.

use seasoned_core::{learn::reflect::reflect, model::run::ToolCall};
use serde_json::json;

use crate::agent::*;

const NO_SQRT: &str = "m.c:(.text+0x23): undefined reference to `sqrt'";

#[test]
fn the_changed_form_is_the_remedy() {
    for (failed, error, worked) in [
        ("gcc m.c", NO_SQRT, "gcc m.c -lm"),
        ("gcc m.c", NO_SQRT, "gcc m.c maths.c"),
        ("pytest", "bash: pytest: command not found", "source .venv/bin/activate && pytest"),
        ("pytest", NO_YAML, "uv run pytest"),
        ("python a.py", "sh: 1: python: not found", "python3 a.py"),
        ("make", "make: *** No targets specified and no makefile found.", "cd app && make"),
        ("./job", "error: URL is not set", "URL=x ./job"),
        ("./job", "usage: job REGION", "./job north"),
        ("./job --fast", "job: unknown option --fast", "./job --quick"),
        ("./job --mode dev", "error: mode is not supported", "./job --mode local"),
        ("apt install jq", "E: Permission denied", "sudo apt install jq"),
        ("sudo rm x", "bash: sudo: command not found", "rm x"),
        ("timeout 5 make", "", "timeout 60 make"),
        ("serve --port 3000", "error: port 3000 is already in use", "serve --port 3001"),
        (
            "pip install yaml",
            "ERROR: No matching distribution found for yaml",
            "pip install pyyaml",
        ),
        ("npm run tests", "npm error Missing script: \"tests\"", "npm run test"),
        ("make biuld", "make: *** No rule to make target 'biuld'.", "make build"),
        ("git push", "fatal: The current branch a has no upstream branch.", "git push -u origin a"),
        ("cat app.yml", "cat: app.yml: No such file or directory", "cat etc/app.yml"),
        ("find . -name *.c", "find: paths must precede expression", "find . -name '*.c'"),
    ] {
        assert_eq!(
            remedies(&[fails(failed, error), ok("ls"), ok(worked)]),
            [format!("Changed `{worked}`")]
        );
    }
}

#[test]
fn the_same_program_is_not_the_same_action() {
    for (failed, error, later) in [
        ("pip install -e .", "error: metadata-generation-failed", "pip install numpy"),
        ("pip install yaml", "ERROR: No matching distribution found for yaml", "pip install toml"),
        ("npm install", "npm error unable to resolve dependency tree", "npm install left-pad"),
        ("make", NO_SQRT, "make clean"),
        ("gcc m.c", NO_SQRT, "gcc -c m.c"),
        ("python part1.py", NO_YAML, "python part2.py"),
        ("python app.py", NO_YAML, "python app_test.py"),
        ("python app.py", NO_YAML, "python --version"),
        ("./job -z", "job: invalid option -- 'z'", "./job --help"),
        ("git push", "! [rejected] a -> a", "git status"),
        ("rm a.log", "rm: cannot remove 'a.log': Permission denied", "rm b.log"),
        ("shellcheck x.sh", "bash: shellcheck: command not found", "cat x.sh"),
        ("shellcheck x.sh", "bash: shellcheck: command not found", "rm x.sh"),
        ("curl localhost:80/a", "curl: (7) Failed to connect to localhost", "curl example.org/b"),
    ] {
        assert_eq!(
            remedies(&[fails(failed, error), ok(later)]),
            ["Pitfall"],
            "{failed}, then {later}"
        );
    }
}

#[test]
fn another_program_on_the_same_file_is_a_substitute() {
    for (failed, worked) in [
        ("hexdump -C a.bin", "od -c a.bin"),
        ("jq . a.json", "python -m json.tool a.json"),
        ("docker-compose up", "docker compose up"),
        ("yarn install", "npm install"),
    ] {
        let missing = format!("bash: {}: command not found", failed.split(' ').next().unwrap());
        assert_eq!(
            remedies(&[fails(failed, &missing), ok("ls -l a.bin"), ok(worked)]),
            [format!("Substitute `{worked}`")]
        );
    }
}

#[test]
fn the_change_is_never_cut_off() {
    let sources =
        |from: usize| (from..from + 60).map(|n| format!("src/unit{n}.c ")).collect::<String>();
    let line = |flag: &str| format!("gcc {}{flag}{}-o app", sources(0), sources(60));
    let worked = fix(&[fails(&line(""), NO_SQRT), ok(&line("-lm "))]).remedy.remove(0).text;
    assert!(
        worked.starts_with("gcc ") && worked.contains(" -lm ") && worked.chars().count() <= 400,
        "{worked}"
    );
}

#[test]
fn in_a_chain_of_queries_each_symptom_gets_the_form_that_worked() {
    let calls = [
        query("SELECT title FROM books WHERE year > 1990").error("no such table: books"),
        query("SELECT * FROM book LIMIT 3"),
        query("SELECT title FROM book WHERE year > 1990").error("no such column: title"),
        query("SELECT name -- not title\nFROM book WHERE year > 1990"),
    ];
    assert_eq!(
        remedies(&calls.map(capture)),
        ["Changed call sql `SELECT name FROM book WHERE year > 1990`"; 2]
    );
}

#[test]
fn another_question_is_no_remedy_for_a_query() {
    let calls = [
        query("SELECT count(*) FROM orders").error("no such table: orders"),
        query("SELECT count(*) FROM users"),
    ];
    assert_eq!(remedies(&calls.map(capture)), ["Pitfall"]);
}

#[test]
fn a_statement_can_be_a_querys_remedy() {
    let select = || query("SELECT a FROM t");
    let calls = [select().error("no such table: t"), query("CREATE TABLE t (a)"), select()];
    assert_eq!(remedies(&calls.map(capture)), ["Steps call sql `CREATE TABLE t (a)`"]);
}

#[test]
fn an_unkept_argument_is_named_and_never_shown() {
    let pay = |card: &str| ToolCall::new("pay_order", json!({ "order_id": "QX", "card": card }));
    let calls = [pay("Ada's Visa").error("Error: card Ada's Visa has expired"), pay("Ada's Amex")]
        .map(capture);
    assert_eq!(remedies(&calls), ["Changed call pay_order `card=<changed>`"]);
    assert!(!format!("{:?} {calls:?}", reflect(&calls)).contains("Ada"));
}

#[test]
fn the_same_tool_on_another_target_is_no_remedy() {
    let cancel =
        |order: &str| ToolCall::new("cancel", json!({ "order_id": order, "reason": "late" }));
    assert_eq!(
        remedies(&[cancel("A").error("Error: already shipped"), cancel("B")].map(capture)),
        ["Pitfall"]
    );
}

#[test]
fn a_rewritten_script_needs_what_was_installed_for_it() {
    let red = || fails("python -c 'import yaml'", NO_YAML);
    let again = "python -c 'import yaml; print(yaml)'";
    assert_eq!(
        remedies(&[red(), ok("pip install pyyaml"), ok(again)]),
        [format!("Changed `pip install pyyaml`, `{again}`")]
    );
    assert!(
        reflect(&[red(), ok("python -c 'import json'")]).fixes.iter().all(|fix| !fix.is_overcome())
    );
}

#[test]
fn a_look_at_the_catalog_is_no_remedy_for_a_query() {
    let calls = [
        query("SELECT * FROM shops LIMIT 5").error("no such table: shops"),
        query("SELECT * FROM sqlite_master WHERE name = 'shops' LIMIT 5"),
    ];
    assert_eq!(remedies(&calls.map(capture)), ["Pitfall"]);
}

#[test]
fn silencing_an_error_is_no_remedy() {
    let red = fails("du -z . | sort", "du: invalid option -- 'z'");
    assert_eq!(remedies(&[red, ok("du -z . 2>/dev/null | sort")]), ["Pitfall"]);
}

#[test]
fn a_wrong_flag_needs_only_the_right_one() {
    let calls = [fails("cp -q a b", "cp: invalid option -- 'q'"), ok("mkdir logs"), ok("cp a b")];
    assert_eq!(remedies(&calls), ["Changed `cp a b`"]);
}
