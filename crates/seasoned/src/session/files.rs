//! A session's folder: private files of sealed lines, shared by processes that take turns.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, BufRead, BufReader, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use seasoned_core::model::{identity::Caller, key::Digest};
use seasoned_store::Seal;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

const LOCK: &str = "lock";

const OPEN_RUN: &str = "run";
const ENDED: &str = "ended";

/// How long a session may go unused before it counts as abandoned.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
/// The same, if it has a run that waits for the store.
const GIVEN_UP_AFTER: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MAX_RUN_BYTES: u64 = 64 << 20;

/// Whose a session is, and where its runs go.
pub(super) struct Name<'a> {
    pub caller: &'a Caller,
    pub session: &'a str,
    /// Equal for sessions whose runs go to one scope of one store.
    pub destination: Digest,
}

/// How the names begin of a tenant's folders, or of one of its users'.
fn owner(tenant: &str, user: Option<&str>) -> String {
    let user = user.map(|user| format!("{:.16}", Digest::of([tenant, user])));
    format!("{:.16}{}", Digest::of([tenant]), user.unwrap_or_default())
}

pub(super) fn erase(sessions: &Path, tenant: &str, user: Option<&str>) -> io::Result<()> {
    folders(sessions, &owner(tenant, user)).try_for_each(fs::remove_dir_all)
}

/// The sessions whose names begin with `start`.
fn folders(sessions: &Path, start: &str) -> impl Iterator<Item = PathBuf> {
    let is_wanted = move |name: &str| {
        name.len() >= 32 && name.starts_with(start) && name.bytes().all(|it| it.is_ascii_hexdigit())
    };
    let entries = fs::read_dir(sessions).into_iter().flatten().flatten();
    entries.filter(move |it| it.file_name().to_str().is_some_and(is_wanted)).map(|it| it.path())
}

fn ended_paths(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == ENDED)).collect()
}

pub(super) struct Folder {
    sessions: PathBuf,
    owner: String,
    destination: String,
    path: PathBuf,
    seal: Seal,
}

/// The folder, while no other process may change it.
pub(super) struct Locked<'a> {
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
    pub fn new(
        sessions: &Path,
        Name { caller, session, destination }: Name<'_>,
        seal: Seal,
    ) -> Self {
        let owner = owner(caller.tenant().as_str(), Some(caller.user().unwrap_or_default()));
        let path = sessions.join(format!("{owner}{:.16}", Digest::of([caller.project(), session])));
        Self {
            path,
            sessions: sessions.into(),
            owner,
            destination: format!("{destination:.16}"),
            seal,
        }
    }

    /// Waits for the other processes, none of which holds the lock for more than a few writes.
    pub fn lock(&self) -> io::Result<Locked<'_>> {
        let mut folders = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(&self.path)?;
        let lock = private().create(true).open(self.path.join(LOCK))?;
        lock.lock()?;
        lock.set_modified(SystemTime::now())?;
        Ok(Locked { folder: self, _lock: lock })
    }

    /// Deletes it, unless a run is still waiting for the store.
    pub fn remove(&self) -> io::Result<()> {
        if ended_paths(&self.path).is_empty() { fs::remove_dir_all(&self.path) } else { Ok(()) }
    }

    /// Deletes the abandoned sessions beside this one. What cannot be deleted is left for later.
    pub fn sweep(&self) {
        for folder in folders(&self.sessions, "") {
            let used = fs::metadata(folder.join(LOCK)).or_else(|_| folder.metadata());
            let idle = used
                .and_then(|it| it.modified())
                .ok()
                .and_then(|at| at.elapsed().ok())
                .unwrap_or_default();
            if idle > GIVEN_UP_AFTER || idle > ABANDONED_AFTER && ended_paths(&folder).is_empty() {
                let _ = fs::remove_dir_all(folder);
            }
        }
    }

    /// The runs that no process is verifying or storing: its own, and others' with its destination.
    pub fn ended_runs(&self) -> Vec<EndedRun<'_>> {
        let is_ours = |path: &PathBuf| {
            path.starts_with(&self.path)
                || path
                    .file_name()
                    .is_some_and(|it| it.to_string_lossy().starts_with(&self.destination))
        };
        let paths = folders(&self.sessions, &self.owner).flat_map(|it| ended_paths(&it));
        paths.filter(is_ours).filter_map(|path| self.hold(path)).collect()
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

impl<'a> Locked<'a> {
    /// What cannot be read, as after an upgrade or with another key, starts afresh.
    pub fn read<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let text = fs::read_to_string(self.folder.path.join(name)).unwrap_or_default();
        self.folder.seal.open(text.trim_end()).unwrap_or_default()
    }

    pub fn write(&self, name: &str, value: &impl Serialize) -> io::Result<()> {
        let path = self.folder.path.join(name);
        let file = private().append(false).write(true).create(true).truncate(true).open(path)?;
        self.folder.write_line(&file, value)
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
        // Held before it has its new name, by which another session would take it for abandoned.
        let (open, path) = (
            self.folder.path.join(OPEN_RUN),
            self.folder.path.join(format!(
                "{}-{}.{ENDED}",
                self.folder.destination,
                Uuid::new_v4()
            )),
        );
        let held = self.folder.hold(open.clone());
        fs::rename(open, &path)?;
        Ok(held.map(|it| EndedRun { path, ..it }))
    }
}

impl EndedRun<'_> {
    /// `None` if any line is cut off or unreadable: with a call missing, a lesson could be wrong.
    pub fn events<T: DeserializeOwned>(&self) -> io::Result<Option<Vec<T>>> {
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
