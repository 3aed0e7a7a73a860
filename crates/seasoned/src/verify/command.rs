//! A verifier that runs a shell command.

use std::{ffi::OsString, fs::File, path::PathBuf, process::Stdio, time::Duration};

use async_trait::async_trait;
use process_wrap::tokio::{ChildWrapper, CommandWrap};

use super::{DEFAULT_TIME_LIMIT, Evidence, Verifier};
use crate::{BoxError, Check};

const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["sh", "-c"] };

/// Passes if the shell `line` exits with 0. Its output is discarded.
///
/// A command that cannot be found or run, or that a signal kills, gives no verdict.
pub fn command(line: impl Into<String>) -> Command {
    Command {
        line: line.into(),
        name: None,
        dir: None,
        env: Vec::new(),
        timeout: DEFAULT_TIME_LIMIT,
        log: None,
    }
}

/// See [`command`].
#[derive(Clone)]
#[must_use]
pub struct Command {
    line: String,
    name: Option<String>,
    dir: Option<PathBuf>,
    env: Vec<(OsString, OsString)>,
    timeout: Duration,
    log: Option<PathBuf>,
}

impl Command {
    /// Names the check. The default is the command itself.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Sets the working directory.
    pub fn dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { dir: Some(dir.into()), ..self }
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// Sets when the command's whole process group is killed. The default is five minutes.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Writes its output to this file, unsanitized, in place of discarding it.
    pub fn log(self, path: impl Into<PathBuf>) -> Self {
        Self { log: Some(path.into()), ..self }
    }

    fn spawn(&self) -> std::io::Result<Box<dyn ChildWrapper>> {
        let (stdout, stderr) = match self.log.as_ref().map(File::create).transpose()? {
            Some(file) => (file.try_clone()?.into(), file.into()),
            None => (Stdio::null(), Stdio::null()),
        };
        let mut shell = CommandWrap::with_new(SHELL[0], |shell| {
            shell.arg(SHELL[1]).arg(&self.line).envs(self.env.iter().cloned());
            shell.stdin(Stdio::null()).stdout(stdout).stderr(stderr);
            self.dir.as_ref().map(|dir| shell.current_dir(dir));
        });
        #[cfg(unix)]
        shell.wrap(process_wrap::tokio::ProcessGroup::leader());
        #[cfg(windows)]
        shell.wrap(process_wrap::tokio::JobObject);
        shell.spawn()
    }
}

/// Kills the group if the wait for it is dropped, by a timeout or by the caller.
struct Group {
    leader: Box<dyn ChildWrapper>,
    ended: bool,
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.ended {
            let _ = self.leader.start_kill();
        }
    }
}

#[async_trait]
impl Verifier for Command {
    fn name(&self) -> String {
        self.name.as_ref().unwrap_or(&self.line).clone()
    }

    async fn verify(&self, _: &Evidence) -> Result<Vec<Check>, BoxError> {
        let name = self.name();
        if self.line.trim().is_empty() {
            return Err("the command is empty".into());
        }
        let place = self.dir.as_deref().unwrap_or(".".as_ref()).display();
        let leader =
            self.spawn().map_err(|error| format!("cannot start {name} in {place}: {error}"))?;
        let mut group = Group { leader, ended: false };
        let status = group.leader.wait().await?;
        group.ended = true;
        match status.code() {
            Some(126 | 127) => Err(format!("{name} could not be found or run").into()),
            // The shell reports a child's death by SIGINT, SIGKILL or SIGTERM as these.
            None | Some(130 | 137 | 143) => Err(format!("{name} was killed").into()),
            Some(code) => Ok(vec![Check::new(name, code == 0).command(&self.line)]),
        }
    }

    fn time_limit(&self) -> Duration {
        self.timeout
    }
}
