//! A repository whose tests fail until a file is copied, and a session of Claude Code in it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

use crate::shell::{Ran, Shell};

pub const TASK: &str = "Make the billing tests pass";
pub const TEST: &str = "sh test.sh";
pub const REMEDY: &str = "cp config.example config.ini";
/// Long, since these tests share a machine.
pub const HOOK: [&str; 3] = ["hook", "claude-code", "--deadline=60s"];

pub fn git(folder: &Path, arguments: &str) {
    let mut git = Command::new("git");
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").env_remove("GIT_DIR").current_dir(folder);
    git.args(["-c", "user.name=tester", "-c", "user.email=tester@example.com"]);
    git.args(["-c", "protocol.file.allow=always"]).args(arguments.split(' '));
    Ran::from(git.output().unwrap()).exits(0);
}

pub fn repository(shell: &Shell, name: &str) -> PathBuf {
    let root = shell.path(name);
    fs::create_dir_all(&root).unwrap();
    fs::write(root.join("test.sh"), "cat config.ini\n").unwrap();
    fs::write(root.join("config.example"), "currency = EUR\n").unwrap();
    for arguments in ["init", "add .", "commit -m First"] {
        git(&root, arguments);
    }
    root
}

/// Every file of every session.
pub fn waiting_files(shell: &Shell) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(shell.path("seasoned/sessions")).into_iter().flatten();
    entries.map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
}

pub fn waiting_text(shell: &Shell) -> String {
    waiting_files(shell).iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[derive(Clone)]
pub struct Claude<'a> {
    pub shell: &'a Shell,
    pub cwd: PathBuf,
    pub session: String,
    pub variables: Vec<(&'static str, String)>,
}

impl<'a> Claude<'a> {
    pub fn new(shell: &'a Shell, cwd: impl Into<PathBuf>) -> Self {
        Self { shell, cwd: cwd.into(), session: "first".into(), variables: Vec::new() }
    }

    /// In a new repository, verified by its tests.
    pub fn verified(shell: &'a Shell) -> Self {
        let claude = Self::new(shell, repository(shell, "billing"));
        claude.verify_by(TEST);
        claude
    }

    pub fn verify_by(&self, command: &str) {
        self.seasoned(&["hook", "install", "--verified-by", command]).exits(0);
    }

    pub fn with(mut self, name: &'static str, value: impl ToString) -> Self {
        self.variables.push((name, value.to_string()));
        self
    }

    /// Another session, with the repository broken again.
    pub fn later(&self, session: &str) -> Self {
        let _ = fs::remove_file(self.cwd.join("config.ini"));
        Self { session: session.into(), ..self.clone() }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.shell.command(arguments);
        command.current_dir(&self.cwd).envs(self.variables.clone());
        command
    }

    pub fn seasoned(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments), "")
    }

    pub fn event(&self, name: &str, mut fields: Value) -> String {
        fields["session_id"] = json!(self.session);
        fields["transcript_path"] = json!("/nowhere/transcript.jsonl");
        fields["cwd"] = json!(self.cwd);
        fields["hook_event_name"] = json!(name);
        fields.to_string()
    }

    pub fn try_send(&self, name: &str, fields: Value) -> Ran {
        Ran::of(&mut self.command(&HOOK), self.event(name, fields)).exits(0)
    }

    /// The context that the hook adds. It may say nothing else.
    #[track_caller]
    pub fn send(&self, name: &str, fields: Value) -> Option<String> {
        let ran = self.try_send(name, fields);
        assert_eq!(ran.stderr, "");
        let answer = ran.json().pop()?;
        let context = answer["hookSpecificOutput"]["additionalContext"].as_str().unwrap();
        let only = json!({ "hookEventName": name, "additionalContext": context });
        assert_eq!(ran.json(), [json!({ "hookSpecificOutput": only })]);
        Some(context.into())
    }

    pub fn prompt(&self, prompt: &str) -> Option<String> {
        self.send("UserPromptSubmit", json!({ "prompt": prompt }))
    }

    pub fn bash(&self, command: &str) -> Option<String> {
        let mut sh = Command::new("sh");
        sh.args(["-c", command]).env("LC_ALL", "C").current_dir(&self.cwd);
        let Ran { code, stdout, stderr } = sh.output().unwrap().into();
        let mut fields = json!({ "tool_name": "Bash", "tool_input": { "command": command }, "duration_ms": 4187 });
        if code == Some(0) {
            fields["tool_response"] =
                json!({ "stdout": stdout, "stderr": stderr, "interrupted": false });
            return self.send("PostToolUse", fields);
        }
        fields["error"] = json!(format!("Exit code {}\n{stdout}{stderr}", code.unwrap()));
        self.send("PostToolUseFailure", fields)
    }

    /// What the user is told.
    pub fn stop(&self) -> Option<String> {
        let ran = self.try_send("Stop", json!({ "stop_hook_active": false }));
        assert_eq!(ran.stderr, "");
        let answer = ran.json().pop()?;
        assert_eq!(answer, json!({ "systemMessage": answer["systemMessage"] }));
        answer["systemMessage"].as_str().map(Into::into)
    }

    pub fn edit(&self, file: &str, old: &str, new: &str) -> Option<String> {
        let input =
            json!({ "file_path": self.cwd.join(file), "old_string": old, "new_string": new });
        self.send(
            "PostToolUse",
            json!({ "tool_name": "Edit", "tool_input": input, "tool_response": {} }),
        )
    }

    /// Each entry of the playbook, as its status and its text.
    pub fn playbook(&self) -> Vec<String> {
        let entries = self.seasoned(&["--project=.", "--json", "playbook", "list"]).exits(0).json();
        entries
            .iter()
            .map(|it| {
                format!("{} {}", it["status"].as_str().unwrap(), it["text"].as_str().unwrap())
            })
            .collect()
    }

    pub fn end(&self) {
        assert_eq!(self.send("SessionEnd", json!({ "reason": "other" })), None);
    }

    pub fn mend(&self) {
        for command in [TEST, REMEDY, TEST] {
            self.bash(command);
        }
    }

    /// A whole turn that meets the failure and overcomes it.
    pub fn learn(&self) {
        self.prompt(TASK);
        self.mend();
        self.stop();
    }

    /// The lessons of this repository's project, newest first.
    pub fn lessons(&self) -> Vec<Value> {
        self.seasoned(&["--project=.", "--json", "lessons", "list"]).exits(0).json()
    }

    pub fn statuses(&self) -> Vec<String> {
        self.lessons().iter().map(|it| it["status"].as_str().unwrap().to_owned()).collect()
    }
}
