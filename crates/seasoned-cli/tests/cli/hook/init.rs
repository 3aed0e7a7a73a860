//! `seasoned init`.

use std::fs;

use serde_json::{Value, json};

use super::scene::*;
use crate::shell::{Ran, Shell};

const OWN_SETTINGS: &str = "{\n  \"model\": \"small\"\n}\n";

/// A machine with Claude Code and Codex, and three sessions that met one error here and one elsewhere.
fn machine(shell: &Shell) -> Claude<'_> {
    let claude = Claude::new(shell, repository(shell, "billing").canonicalize().unwrap());
    for folder in [".codex", ".claude/projects/any"] {
        fs::create_dir_all(shell.path(folder)).unwrap();
    }
    shell.write(".claude/settings.json", OWN_SETTINGS);
    let here = claude.cwd.display().to_string();
    for (session, cwd, module) in
        [("a", here.clone(), "yaml"), ("b", here.clone(), "yaml"), ("c", here + "-old", "toml")]
    {
        let line = |kind: &str, content: Value| {
            json!({ "type": kind, "sessionId": session, "cwd": cwd, "message": { "role": kind, "content": content } }).to_string()
        };
        let mut lines = vec![line("user", json!(format!("Run job {session} for the report")))];
        let error = format!("Exit code 1\nModuleNotFoundError: No module named '{module}'");
        for (id, (command, output)) in [
            ("python job.py", &*error),
            (&*format!("pip install {module}"), ""),
            ("python job.py", ""),
        ]
        .iter()
        .enumerate()
        {
            lines.push(line("assistant", json!([{ "type": "tool_use", "id": id.to_string(), "name": "Bash", "input": { "command": command } }])));
            lines.push(line("user", json!([{ "type": "tool_result", "tool_use_id": id.to_string(), "content": output, "is_error": !output.is_empty() }])));
        }
        shell.write(&format!(".claude/projects/any/{session}.jsonl"), lines.join("\n"));
    }
    claude.with("PATH", "/usr/bin:/bin")
}

#[test]
fn it_changes_nothing_unless_it_is_told_yes() {
    let shell = Shell::new();
    let claude = machine(&shell);
    let ran = claude.seasoned(&["init"]).exits(0);
    assert!(
        ran.stderr.contains("Run \"sh test.sh\" now")
            && ran.stdout.contains("No module named 'yaml'"),
        "{}",
        ran.stderr
    );
    assert_eq!(fs::read_to_string(shell.path(".claude/settings.json")).unwrap(), OWN_SETTINGS);
    assert!(!shell.path(".codex/hooks.json").exists() && claude.lessons().is_empty());
}

#[test]
fn it_sets_up_learns_from_this_repositorys_history_and_can_be_undone() {
    for (arguments, status) in [(&["init", "--yes"][..], "proposed"), (&["init"], "active")] {
        let shell = Shell::new();
        let claude = machine(&shell);
        let ran = Ran::of(&mut claude.command(arguments), "y\n".repeat(20)).exits(0);
        assert!(
            ran.stderr.contains("It fails.") && ran.stderr.contains("config.ini"),
            "{}",
            ran.stderr
        );
        let fixes: Vec<_> =
            claude.playbook().into_iter().filter(|it| it.contains("Fix:")).collect();
        assert!(
            matches!(&fixes[..], [fix] if fix.starts_with(status) && fix.contains("`pip install yaml`")),
            "{fixes:?}"
        );
        assert!(
            fs::read_to_string(shell.path(".codex/hooks.json")).unwrap().contains("hook codex")
        );
        claude.learn();
        assert!(claude.statuses().contains(&"validated".into()));

        claude.seasoned(&["init", "--undo", "--yes"]).exits(0);
        assert_eq!(fs::read_to_string(shell.path(".claude/settings.json")).unwrap(), OWN_SETTINGS);
        assert!(
            claude.seasoned(&["init", "--undo"]).exits(0).stderr.starts_with("Nothing is set up")
        );
    }
}

#[test]
fn a_command_that_cannot_run_does_not_become_the_verifier() {
    let shell = Shell::new();
    let claude = machine(&shell);
    let ran = claude.seasoned(&["init", "--yes", "--verified-by", "no-such-runner"]).exits(0);
    assert!(ran.stderr.contains("It cannot be the verifier"), "{}", ran.stderr);
    claude.learn();
    assert!(claude.statuses().iter().all(|it| it == "draft"));
}
