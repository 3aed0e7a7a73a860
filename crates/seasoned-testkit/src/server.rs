//! A Postgres server of one test's own, to kill, reconfigure or replicate.

use std::{
    fs::{self, File},
    net::TcpListener,
    os::unix::{
        fs::{MetadataExt, chown},
        process::CommandExt,
    },
    path::PathBuf,
    process::{Child, Command},
    time::{Duration, Instant},
};

use tempfile::TempDir;
use uuid::Uuid;

use crate::{TestStore, store::variable};

const NOBODY: u32 = 65534;
const PATIENCE: Duration = Duration::from_secs(120);

/// A server on loopback, run from `SEASONED_TEST_POSTGRES_BIN`. It is stopped and removed when
/// dropped. A test that uses one has `private_postgres` in its path.
pub struct PrivateServer {
    folder: TempDir,
    port: u16,
    password: String,
    /// Who runs it when the test is root, as Postgres refuses to be.
    user: Option<u32>,
    postmaster: Option<Child>,
}

impl PrivateServer {
    /// A new server, running.
    pub async fn new() -> Self {
        let mut server = Self::empty(Uuid::new_v4().simple().to_string());
        fs::write(server.path("password"), &server.password).expect("the folder is writable");
        let initdb = "initdb -D data -U postgres --auth=password --pwfile=password --no-sync";
        server.shell(&format!("{initdb} --encoding=UTF8 --locale=C --wal-segsize=1"));
        server.start().await;
        server
    }

    /// A new server that streams from this one.
    pub async fn replica(&self) -> Self {
        let mut replica = Self::empty(self.password.clone());
        let copy = "pg_basebackup -D data --write-recovery-conf --checkpoint=fast --no-sync";
        replica.shell(&format!("{copy} -d {}", self.url()));
        replica.start().await;
        replica
    }

    fn empty(password: String) -> Self {
        let folder = tempfile::tempdir_in("/tmp").expect("there is a temporary folder");
        let user = (folder.path().metadata().expect("it exists").uid() == 0).then_some(NOBODY);
        chown(&folder, user, user).expect("root can give a folder away");
        let free = TcpListener::bind("127.0.0.1:0").and_then(|it| it.local_addr());
        let port = free.expect("a port is free").port();
        Self { folder, port, password, user, postmaster: None }
    }

    /// `HOST:PORT`.
    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    /// The superuser's URL.
    pub fn url(&self) -> String {
        format!("postgres://postgres:{}@{}/postgres", self.password, self.address())
    }

    /// A file in the server's folder. Its data directory is `data`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A store on this server with no schema.
    pub async fn unmigrated(&self) -> TestStore {
        TestStore::on(vec![self.url().parse().expect("it is a URL")]).await
    }

    /// Starts it again, and waits until it has recovered.
    pub async fn start(&mut self) {
        self.start_after(":").await;
    }

    /// The same, in a shell that first runs `setup`, such as a `ulimit`.
    pub async fn start_after(&mut self, setup: &str) {
        let script = format!("{setup}; exec postgres -D data -h 127.0.0.1 -p {} -k ''", self.port);
        let (started, mut log) = (Instant::now(), String::new());
        while !log.contains("database system is ready to accept") {
            assert!(started.elapsed() < PATIENCE, "the server did not start: {log}");
            // It exits at once while a killed server's processes still hold the shared memory.
            if self.postmaster.as_mut().is_none_or(|it| !matches!(it.try_wait(), Ok(None))) {
                let log = File::create(self.path("log")).expect("the folder is writable");
                let postmaster = self.command(&script).stderr(log).spawn();
                self.postmaster = Some(postmaster.expect("there is a shell"));
            }
            tokio::time::sleep(Duration::from_millis(100)).await;
            log = fs::read_to_string(self.path("log")).expect("there is a log");
        }
    }

    /// Sends SIGKILL to each of its processes.
    pub fn kill(&mut self) {
        // Frozen first, so that it neither starts a process nor sees one die.
        self.signal("kill -STOP $0; pkill -KILL -P $0 || :; kill -KILL $0");
    }

    fn signal(&mut self, script: &str) {
        if let Some(mut postmaster) = self.postmaster.take() {
            let _ = self.command(script).arg(postmaster.id().to_string()).status();
            let _ = postmaster.wait();
        }
    }

    /// Runs `script` in the server's folder, as its user.
    pub fn shell(&self, script: &str) {
        let done = self.command(script).output().expect("there is a shell");
        assert!(done.status.success(), "{script}: {}", String::from_utf8_lossy(&done.stderr));
    }

    fn command(&self, script: &str) -> Command {
        let path = format!("{}:{}", variable("SEASONED_TEST_POSTGRES_BIN"), variable("PATH"));
        let mut command = Command::new("/bin/sh");
        command.args(["-ec", script]).current_dir(&self.folder);
        command.env("PATH", path).env("LC_ALL", "C").env("HOME", self.folder.path());
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }
}

impl Drop for PrivateServer {
    fn drop(&mut self) {
        // Unlike SIGKILL, this lets it give back its shared memory.
        self.signal("kill -QUIT $0");
    }
}
