//! A store whose file or folder cannot be written to. It can be read, and says why it takes no more.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use async_trait::async_trait;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use seasoned_core::model::identity::Tenant;
use tempfile::TempDir;

use super::{Pool, READERS, Sqlite, file};
use crate::{
    BoxError, Result, StoreError,
    backend::{Access, Backend, Session},
    sql::Statement,
};

struct ReadOnly {
    path: PathBuf,
    inner: Arc<Sqlite>,
    /// A store in an older format is read from a private copy in here, which can be migrated.
    copy: Option<TempDir>,
}

/// Whether a file that would not open so may open read-only.
pub(super) fn may_mend(refusal: &BoxError) -> bool {
    let code = refusal.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
}

pub(super) fn open(path: &Path) -> Result<Arc<dyn Backend>, BoxError> {
    // SQLite keeps the log beside the file that a link leads to.
    let path = path.canonicalize()?;
    let connection = connect(&path)?;
    let (inner, copy) = if file::is_behind(&connection)? {
        let folder = tempfile::tempdir()?;
        let copy = tempfile::NamedTempFile::new_in(&folder)?.into_temp_path().keep()?;
        connection.execute("VACUUM INTO ?1", [uri(&copy)])?;
        (Sqlite::open(&copy)?, Some(folder))
    } else {
        let pool = |size| Pool::new(path.clone(), connect, size, None);
        (Sqlite { path: path.clone(), readers: pool(READERS)?, writer: pool(1)? }, None)
    };
    Ok(Arc::new(ReadOnly { path, inner: Arc::new(inner), copy }))
}

/// SQLite reads through a log, and makes one if there is none. That fails in a read-only folder,
/// and elsewhere leaves files that the store's owner cannot write to. With no log, no one has the
/// store open, so it is read as a file that does not change, and opened anew for each session.
fn connect(path: &Path) -> rusqlite::Result<Connection> {
    let mut log = path.as_os_str().to_owned();
    log.push("-wal");
    let uri = format!("{}?immutable={}", uri(path), !Path::new(&log).exists());
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY
        | OpenFlags::SQLITE_OPEN_URI
        | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    file::prepare(Connection::open_with_flags(uri, flags)?, Access::Read)
}

fn uri(path: &Path) -> String {
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}"));
    format!("file:{}", String::from_iter(escaped))
}

#[async_trait]
impl Backend for ReadOnly {
    async fn session(&self, tenant: &Tenant, access: Access) -> Result<Box<dyn Session>> {
        if access == Access::Write {
            let path = self.path.display();
            return Err(StoreError::Refused(format!("{path} or its folder is read-only")));
        }
        self.inner.session(tenant, access).await
    }

    async fn tenants(&self) -> Result<Vec<String>> {
        self.inner.tenants().await
    }

    fn forget_user(&self, user_key: i64, events: &[i64]) -> Vec<Statement> {
        self.inner.forget_user(user_key, events)
    }

    fn for_upkeep(&self, _: &Arc<dyn Backend>) -> Option<Arc<dyn Backend>> {
        self.copy.as_ref().map(|_| Arc::clone(&self.inner) as Arc<dyn Backend>)
    }

    fn has_vector_search(&self) -> bool {
        self.inner.has_vector_search()
    }
}
