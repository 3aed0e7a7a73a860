//! A session's folder: private files of sealed lines, shared by processes that take turns.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use seasoned_core::model::key::Digest;
use seasoned_store::Seal;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

const LOCK: &str = "lock";
const STATE: &str = "state";
const OPEN_RUN: &str = "run";
const ENDED: &str = "ended";

/// How long a session may go unused before it counts as abandoned.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_RUN_BYTES: u64 = 64 << 20;

pub(super) struct Folder {
    path: PathBuf,
    seal: Seal,
}

/// The folder, while no other process may change it.
pub(super) struct Turn<'a> {
    folder: &'a Folder,
    _lock: File,
}

/// A run that takes no more calls. While one process holds it, others leave it alone.
pub(super) struct EndedRun<'a> {
    folder: &'a Folder,
    path: PathBuf,
    file: File,
}

impl Folder {
    pub fn new(sessions: &Path, name: Digest, seal: Seal) -> Self {
        Self { path: sessions.join(format!("{:032x}", u128::from_be_bytes(name.0))), seal }
    }

    /// Waits for the other processes, none of which holds its turn for more than a few writes.
    pub fn turn(&self) -> io::Result<Turn<'_>> {
        let mut folders = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(&self.path)?;
        let lock = private().create(true).open(self.path.join(LOCK))?;
        lock.lock()?;
        lock.set_modified(SystemTime::now())?;
        Ok(Turn { folder: self, _lock: lock })
    }

    /// Deletes it, unless a run is still waiting for the store.
    pub fn remove(&self) -> io::Result<()> {
        if self.ended_paths()?.is_empty() { fs::remove_dir_all(&self.path) } else { Ok(()) }
    }

    /// Deletes the abandoned sessions beside this one. What cannot be deleted is left for later.
    pub fn sweep(&self) {
        let beside = self.path.parent().and_then(|sessions| fs::read_dir(sessions).ok());
        for entry in beside.into_iter().flatten().flatten() {
            let name = entry.file_name();
            let is_session = name.len() == 32
                && name.as_encoded_bytes().iter().all(|byte| byte.is_ascii_hexdigit());
            let used = fs::metadata(entry.path().join(LOCK)).or_else(|_| entry.metadata());
            let idle = used.and_then(|it| it.modified()).ok().and_then(|at| at.elapsed().ok());
            if is_session && idle.is_some_and(|idle| idle > ABANDONED_AFTER) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }

    fn ended_paths(&self) -> io::Result<Vec<PathBuf>> {
        let paths = fs::read_dir(&self.path)?.map(|entry| Ok(entry?.path()));
        let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == ENDED));
        Ok(paths)
    }

    fn hold(&self, path: PathBuf) -> Option<EndedRun<'_>> {
        let file = private().open(&path).ok()?;
        file.try_lock().ok()?;
        Some(EndedRun { folder: self, path, file })
    }

    fn write_line(&self, mut file: &File, value: &impl Serialize) -> io::Result<()> {
        if file.metadata()?.len() > MAX_RUN_BYTES {
            return Err(io::Error::other("the run is over 64 MiB"));
        }
        file.write_all((self.seal.close(value).map_err(io::Error::other)? + "\n").as_bytes())
    }
}

impl<'a> Turn<'a> {
    /// What cannot be read, as after an upgrade or with another key, starts afresh.
    pub fn state<T: DeserializeOwned + Default>(&self) -> T {
        let text = fs::read_to_string(self.folder.path.join(STATE)).unwrap_or_default();
        self.folder.seal.open(text.trim_end()).unwrap_or_default()
    }

    pub fn set_state(&self, state: &impl Serialize) -> io::Result<()> {
        let path = self.folder.path.join(STATE);
        let file = private().append(false).write(true).create(true).truncate(true).open(path)?;
        self.folder.write_line(&file, state)
    }

    pub fn has_open_run(&self) -> bool {
        self.folder.path.join(OPEN_RUN).exists()
    }

    /// Adds to the open run, opening one if there is none.
    pub fn append(&self, entry: &impl Serialize) -> io::Result<()> {
        let file = private().create(true).open(self.folder.path.join(OPEN_RUN))?;
        self.folder.write_line(&file, entry)
    }

    pub fn end_run(&self) -> io::Result<Option<EndedRun<'a>>> {
        if !self.has_open_run() {
            return Ok(None);
        }
        let ended = self.folder.path.join(format!("{}.{ENDED}", Uuid::new_v4()));
        fs::rename(self.folder.path.join(OPEN_RUN), &ended)?;
        Ok(self.folder.hold(ended))
    }

    /// Those that no process is verifying or storing.
    pub fn ended_runs(&self) -> io::Result<Vec<EndedRun<'a>>> {
        let paths = self.folder.ended_paths()?;
        Ok(paths.into_iter().filter_map(|path| self.folder.hold(path)).collect())
    }
}

impl EndedRun<'_> {
    /// `None` if any line is cut off or unreadable: with a call missing, a lesson could be wrong.
    pub fn entries<T: DeserializeOwned>(&self) -> io::Result<Option<Vec<T>>> {
        if self.file.metadata()?.len() > MAX_RUN_BYTES {
            return Ok(None);
        }
        let lines = BufReader::new(&self.file).lines();
        Ok(lines.map(|line| self.folder.seal.open(&line.ok()?).ok()).collect())
    }

    pub fn append(&self, entry: &impl Serialize) -> io::Result<()> {
        self.folder.write_line(&self.file, entry)
    }

    pub fn remove(self) -> io::Result<()> {
        fs::remove_file(&self.path)
    }
}

fn private() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).append(true);
    options
}
