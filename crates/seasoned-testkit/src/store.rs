//! An empty store of each kind.

use std::{env, process::Command, time::Duration};

use seasoned::{Builder, Experience, Identity, admin};
use tempfile::TempDir;
use url::Url;
use uuid::Uuid;

use crate::{
    citus,
    sql::{at_address, execute, try_execute},
};

/// The kinds of store. All but SQLite are named by a variable that holds a superuser's URL.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A SQLite file.
    Sqlite,
    /// `SEASONED_TEST_POSTGRES`.
    Postgres,
    /// The same server, with the application behind `SEASONED_TEST_PGBOUNCER` (host and port).
    PgBouncer,
    /// `SEASONED_TEST_CITUS`: a coordinator, in a database that has its workers. The nodes must
    /// trust each other, and let the superuser in with the same password.
    Citus,
}

/// An empty store. On Postgres it is a new database, with an owner and an application role that
/// are not superusers. It is removed when dropped.
pub struct TestStore {
    /// The path, or the application role's URL.
    pub app: String,
    /// The path, or the owner role's URL.
    pub owner: String,
    /// The path, or a superuser's URL for the same database.
    pub superuser: String,
    /// The database's name, and the start of its roles' names.
    pub name: String,
    /// A folder for the test's own files, which on SQLite holds the store.
    pub folder: TempDir,
    /// Each server that holds the database, the coordinator first.
    servers: Vec<Url>,
}

impl TestStore {
    /// A store that is ready for the application.
    pub async fn new(kind: Kind) -> Self {
        Self::unmigrated(kind).await.migrated().await
    }

    /// A store with no schema.
    pub async fn unmigrated(kind: Kind) -> Self {
        match kind {
            Kind::Sqlite => Self::file(),
            Kind::Postgres => Self::on(vec![url("SEASONED_TEST_POSTGRES")]).await,
            Kind::PgBouncer => {
                let mut store = Self::on(vec![url("SEASONED_TEST_POSTGRES")]).await;
                store.app = at_address(&store.app, &variable("SEASONED_TEST_PGBOUNCER"));
                store
            }
            Kind::Citus => Self::on(citus::nodes(url("SEASONED_TEST_CITUS")).await).await,
        }
    }

    /// Migrates, grants and, on a cluster, distributes, as an operator would.
    pub async fn migrated(self) -> Self {
        if let Some(schema) = admin::schema(&self.owner).await.expect("the owner connects") {
            schema.migrate(Duration::from_secs(30)).await.expect("a new database migrates");
            schema.grant(&self.app_role()).await.expect("the owner grants");
            if self.servers.len() > 1 {
                schema.distribute().await.expect("the owner distributes");
            }
        }
        self
    }

    fn file() -> Self {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let name = format!("seasoned_{}", Uuid::new_v4().simple());
        let path = folder.path().join("lessons.db").display().to_string();
        let [app, owner, superuser] = [(); 3].map(|()| path.clone());
        Self { app, owner, superuser, name, folder, servers: Vec::new() }
    }

    /// A new database on one server, or on each node of a cluster.
    pub(crate) async fn on(servers: Vec<Url>) -> Self {
        let mut store = Self::file();
        let name = &store.name;
        let _roles = citus::lock_roles(&servers).await.expect("the coordinator answers");
        let create = |role| format!("CREATE ROLE {name}_{role} LOGIN PASSWORD '{name}';");
        execute(&servers[0], &["owner", "app"].map(create).concat()).await;
        let mut databases = servers.clone();
        for server in &mut databases {
            execute(&*server, &format!("CREATE DATABASE {name} OWNER {name}_owner")).await;
            server.set_path(name);
        }
        if databases.len() > 1 {
            citus::join(&databases).await;
        }
        execute(&databases[0], "CREATE EXTENSION vector").await;

        let as_role = |role| {
            let mut url = databases[0].clone();
            url.set_username(&format!("{name}_{role}"))
                .and(url.set_password(Some(name)))
                .expect("it has a host");
            String::from(url)
        };
        (store.owner, store.app) = (as_role("owner"), as_role("app"));
        (store.superuser, store.servers) = (databases[0].to_string(), servers);
        store
    }

    /// The application's role.
    pub fn app_role(&self) -> String {
        format!("{}_app", self.name)
    }

    /// The application's view, as the project `billing` of the tenant `acme`.
    pub async fn open(&self) -> Experience {
        self.open_with(Experience::builder()).await
    }

    /// The same, with other settings.
    pub async fn open_with(&self, builder: Builder) -> Experience {
        Self::patient(builder).open(&self.app).await.expect("the application opens the store")
    }

    /// The owner's view.
    pub async fn open_as_owner(&self, builder: Builder) -> Experience {
        Self::patient(builder).open(&self.owner).await.expect("the owner opens the store")
    }

    /// No test depends on how fast the machine is.
    fn patient(builder: Builder) -> Builder {
        let wait = Duration::from_secs(60);
        builder
            .identity(Identity::new("acme", "billing"))
            .recall_deadline(wait)
            .store_deadline(wait)
    }

    /// All that the store holds: the bytes of SQLite's files, or a `pg_dump`.
    pub fn dump(&self) -> Vec<u8> {
        // Closing a file would drop this process's locks on it, so another process reads it.
        let mut dump = Command::new(if self.servers.is_empty() { "sh" } else { "pg_dump" });
        match self.servers.first() {
            Some(_) => dump.args(["--data-only", "--schema=seasoned", &self.superuser]),
            None => dump.args(["-c", r#"cat "$0"*"#, &self.app]),
        };
        let done = dump.output().expect("the dump starts");
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
        done.stdout
    }

    /// Whether `text` is anywhere in the [`dump`](Self::dump).
    pub fn holds(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.dump()).contains(text)
    }
}

impl Drop for TestStore {
    fn drop(&mut self) {
        let (Some(first), name) = (self.servers.first(), &self.name) else { return };
        let remove = async {
            for server in &self.servers {
                try_execute(server, &format!("DROP DATABASE {name} WITH (FORCE)")).await?;
            }
            let _roles = citus::lock_roles(&self.servers).await?;
            try_execute(first, &format!("DROP ROLE {name}_app, {name}_owner")).await
        };
        // The test's own runtime is busy dropping this.
        let remove = || tokio::runtime::Runtime::new().map(|it| it.block_on(remove));
        let _ = std::thread::scope(|scope| scope.spawn(remove).join());
    }
}

pub(crate) fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("set {name}, or use tests/run"))
}

fn url(name: &str) -> Url {
    variable(name).parse().unwrap_or_else(|_| panic!("{name} is not a URL"))
}
