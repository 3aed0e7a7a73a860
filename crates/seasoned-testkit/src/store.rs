//! An empty store of each kind.

use std::{env, process::Command, time::Duration};

use seasoned::{Builder, Experience, Identity, admin};
use sqlx::{AssertSqlSafe, Connection, PgConnection};
use tempfile::TempDir;
use url::Url;
use uuid::Uuid;

/// The kinds of store. All but SQLite are named by a variable that holds a superuser's URL.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// A SQLite file.
    Sqlite,
    /// `SEASONED_TEST_POSTGRES`.
    Postgres,
    /// The same server, with the application behind `SEASONED_TEST_PGBOUNCER` (host and port).
    PgBouncer,
    /// `SEASONED_TEST_CITUS`: a coordinator, in a database that has its workers.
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
    server: Option<Url>,
}

impl TestStore {
    /// A store that is ready for the application.
    pub async fn new(kind: Kind) -> Self {
        let store = Self::unmigrated(kind).await;
        if let Some(schema) = admin::schema(&store.owner).await.expect("the owner connects") {
            schema.migrate(Duration::from_secs(30)).await.expect("a new database migrates");
            schema.grant(&store.app_role()).await.expect("the owner grants");
            if kind == Kind::Citus {
                schema.distribute().await.expect("the owner distributes");
            }
        }
        store
    }

    /// A store with no schema.
    pub async fn unmigrated(kind: Kind) -> Self {
        let folder = tempfile::tempdir().expect("there is a temporary folder");
        let name = format!("seasoned_{}", Uuid::new_v4().simple());
        if kind == Kind::Sqlite {
            let path = folder.path().join("lessons.db").display().to_string();
            let [app, owner, superuser] = [(); 3].map(|()| path.clone());
            return Self { app, owner, superuser, name, folder, server: None };
        }
        let server =
            url(if kind == Kind::Citus { "SEASONED_TEST_CITUS" } else { "SEASONED_TEST_POSTGRES" });
        let roles = ["owner", "app"]
            .map(|role| format!("CREATE ROLE {name}_{role} LOGIN PASSWORD '{name}'"));
        execute(
            &server,
            roles.into_iter().chain([format!("CREATE DATABASE {name} OWNER {name}_owner")]),
        )
        .await;

        let mut superuser = server.clone();
        superuser.set_path(&name);
        let as_role = |role| {
            let mut url = superuser.clone();
            url.set_username(&format!("{name}_{role}"))
                .and(url.set_password(Some(&name)))
                .expect("it has a host");
            url
        };
        let (owner, app) = (as_role("owner").into(), as_role("app").into());
        execute(&superuser, ["CREATE EXTENSION vector".into()]).await;
        Self { app, owner, superuser: superuser.into(), name, folder, server: Some(server) }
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
        let mut dump = Command::new(if self.server.is_some() { "pg_dump" } else { "sh" });
        match self.server {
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
        let (Some(server), name) = (&self.server, &self.name) else { return };
        let sql = [
            format!("DROP DATABASE {name} WITH (FORCE)"),
            format!("DROP ROLE {name}_app, {name}_owner"),
        ];
        // The test's own runtime is busy dropping this.
        let remove = || tokio::runtime::Runtime::new().map(|it| it.block_on(execute(server, sql)));
        let _ = std::thread::scope(|scope| scope.spawn(remove).join());
    }
}

fn url(variable: &str) -> Url {
    let url = env::var(variable).unwrap_or_else(|_| panic!("set {variable}, or use tests/run"));
    url.parse().unwrap_or_else(|_| panic!("{variable} is not a URL"))
}

async fn execute(url: &Url, statements: impl IntoIterator<Item = String>) {
    let mut connection =
        PgConnection::connect(url.as_str()).await.expect("the test server answers");
    for statement in statements {
        sqlx::raw_sql(AssertSqlSafe(statement))
            .execute(&mut connection)
            .await
            .expect("the setup runs");
    }
}
