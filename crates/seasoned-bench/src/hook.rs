//! `seasoned hook claude-code` as Claude Code runs it: a new process for each event of a turn.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Value, json};

use crate::{
    corpus::Corpus,
    measure::{Times, round},
    program::Program,
};

/// How many turns at each end of a long session are compared.
const ENDS: usize = 20;
/// A run that has the fix for the turns' failure, so that each of them gets a hint.
const RECOVERY: &str = include_str!("../../../contract/fixtures/run/valid/recovery.json");
const ERROR: &str = "ModuleNotFoundError: No module named 'yaml'";

#[derive(Args)]
pub struct Hook {
    /// The corpus that the store was loaded from
    corpus: PathBuf,
    /// The store, which gains a draft for each turn
    db: String,
    /// How many lessons were loaded
    lessons: usize,
    /// How many turns to play, each in a session of its own
    #[arg(long, default_value = "100")]
    turns: usize,
    /// Play them all in one session, and compare its last events with its first
    #[arg(long)]
    one_session: bool,
    #[command(flatten)]
    program: Program,
}

impl Hook {
    pub fn run(self) -> Result<()> {
        let home = tempfile::tempdir()?;
        let recovery = home.path().join("recovery.json");
        fs::write(&recovery, RECOVERY)?;
        ensure!(
            self.command()?.arg("learn").arg(recovery).output()?.status.success(),
            "learn failed"
        );
        let (mut version, mut events) = (Times::default(), BTreeMap::<_, (Times, usize)>::new());
        for (turn, case) in
            Corpus::read(&self.corpus)?.half(self.lessons, self.turns).iter().enumerate()
        {
            let resets = |label: &str| ["compaction", "session end"].contains(&label);
            let session = if self.one_session { 0 } else { turn };
            let part = match turn {
                _ if !self.one_session => "",
                ..ENDS => ", first turns",
                _ if turn + ENDS >= self.turns => ", last turns",
                _ => ", between",
            };
            for (label, mut event) in
                events_of(&case.query).into_iter().filter(|it| !self.one_session || !resets(it.0))
            {
                (event["session_id"], event["cwd"]) =
                    (session.to_string().into(), json!(home.path()));
                let (event, started) = (event.to_string(), Instant::now());
                let gave_context = self.send(&event, home.path())?;
                let (times, answered) = events.entry(format!("{label}{part}")).or_default();
                times.add(started.elapsed());
                *answered += usize::from(gave_context);
            }
            let started = Instant::now();
            self.program.command()?.arg("--version").output()?;
            version.add(started.elapsed());
        }
        for (label, (times, answered)) in events {
            ensure!(label != "failed tool" || answered > 0, "no hint was given, so none was timed");
            let line = json!({ "lessons": self.lessons,
                "event": label,
                "time": times.summary(),
                "times_printing_the_version": round(times.percentile(50) / version.percentile(50)),
                "gave_context": answered,
            });
            println!("{line}");
        }
        Ok(())
    }

    fn command(&self) -> Result<Command> {
        let mut command = self.program.command()?;
        command.args(["--tenant=bench", "--project=default"]).env("SEASONED_DB", &self.db);
        Ok(command)
    }

    fn send(&self, event: &str, home: &Path) -> Result<bool> {
        let mut child = self
            .command()?
            .args(["hook", "claude-code"])
            .envs([("XDG_DATA_HOME", home), ("XDG_CONFIG_HOME", home)])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        child.stdin.take().context("no pipe")?.write_all(event.as_bytes())?;
        let output = child.wait_with_output()?;
        // A hook exits with 0 whatever happens, and one that gave up would look quick.
        ensure!(output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(!output.stdout.is_empty())
    }
}

fn events_of(prompt: &str) -> [(&'static str, Value); 7] {
    let tool = |event: &str, command: &str, field: &str, result: Value| json!({ "hook_event_name": event, "tool_name": "Bash", "tool_input": { "command": command }, field: result });
    let passed = |command, stdout: &str| {
        tool("PostToolUse", command, "tool_response", json!({ "stdout": stdout, "stderr": "" }))
    };
    [
        ("prompt", json!({ "hook_event_name": "UserPromptSubmit", "prompt": prompt })),
        ("compaction", json!({ "hook_event_name": "SessionStart", "source": "compact" })),
        ("failed tool", tool("PostToolUseFailure", "pytest", "error", ERROR.into())),
        ("tool", passed("make clean all", "ok")),
        ("tool, 30 kB of output", passed("make | tail -n 2000", &"cc -c module.c\n".repeat(2000))),
        ("stop, no verifier", json!({ "hook_event_name": "Stop" })),
        ("session end", json!({ "hook_event_name": "SessionEnd" })),
    ]
}
