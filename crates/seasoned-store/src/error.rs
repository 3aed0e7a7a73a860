//! What can go wrong with a store, and what to do about it.

use std::path::PathBuf;

/// Any error, boxed.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// A failure of the store. No message holds a URL, a key or a lesson's text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The database could not be reached, or refused a statement.
    #[error("the database failed: {}", message(.0))]
    Database(#[source] BoxError),
    /// The SQLite file could not be opened.
    #[error("cannot open {}: {cause}", path.display())]
    #[non_exhaustive]
    Open {
        /// The file.
        path: PathBuf,
        /// Why not.
        #[source]
        cause: BoxError,
    },
    /// The Postgres schema is missing, or older than this build.
    #[error("the schema is at {found}, and this build needs {needed}: run `seasoned db migrate`")]
    #[non_exhaustive]
    Behind {
        /// The store's version, 0 if it has no schema.
        found: u32,
        /// This build's.
        needed: u32,
    },
    /// A newer Seasoned wrote the store. It is left untouched.
    #[error("the store is at version {found}, and this build knows {known}: upgrade Seasoned")]
    #[non_exhaustive]
    Newer {
        /// The store's version.
        found: u32,
        /// This build's.
        known: u32,
    },
    /// A migration was applied in another form than this build's.
    #[error(
        "migration {0} was applied in another form than this build's: see `seasoned db status`"
    )]
    Edited(String),
    /// The database role lacks a privilege.
    #[error(
        "{0}. For `seasoned db` and API keys, connect as the owner; any other role first needs `seasoned db grant ROLE`"
    )]
    Denied(String),
    /// What was asked of the store cannot be done, for the reason given.
    #[error("{0}")]
    Refused(String),
    /// The key provider failed.
    #[error("the tenant's key is not available: {0}")]
    Key(#[source] BoxError),
    /// The tenant's rows were erased, and the key provider then failed.
    #[error("the tenant is erased, but its key is not destroyed, so erase it again: {0}")]
    KeyKept(#[source] BoxError),
    /// The tenant was written with another key, or with one where there is none, or the reverse.
    #[error("the tenant was stored with a different encryption key, or with none")]
    WrongKey,
    /// A row cannot be read back.
    #[error("a stored row is damaged: {0}")]
    Damaged(String),
    /// A row of this table cannot be read back, and was left out. It is only ever reported.
    #[error("a damaged row of `{0}` was skipped: `seasoned doctor` names it")]
    Skipped(&'static str),
    /// Rows were deleted or rewritten, and their old bytes could not be overwritten.
    #[error("the rows are gone, but their text may still be in the file, so do this again: {0}")]
    Unscrubbed(#[source] BoxError),
}

impl StoreError {
    pub(crate) fn database(cause: impl Into<BoxError>) -> Self {
        Self::Database(cause.into())
    }

    pub(crate) fn is_disk_full(&self) -> bool {
        let Self::Database(cause) = self else { return false };
        let code = cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
        code == Some(rusqlite::ErrorCode::DiskFull)
    }

    /// The [SQLSTATE](https://www.postgresql.org/docs/current/errcodes-appendix.html) with which
    /// Postgres refused a statement.
    pub fn sqlstate(&self) -> Option<&str> {
        match self {
            #[cfg(feature = "postgres")]
            Self::Database(cause) => {
                cause.downcast_ref().map(sqlx::postgres::PgDatabaseError::code)
            }
            Self::Denied(_) => Some(INSUFFICIENT_PRIVILEGE),
            _ => None,
        }
    }

    /// Whether the same call may work later with nothing mended: a lost connection, a restart, a
    /// lock that is held, or a full disk.
    pub fn is_transient(&self) -> bool {
        use rusqlite::ErrorCode::{
            CannotOpen, DatabaseBusy, DatabaseLocked, DiskFull, SystemIoFailure,
        };

        if let Some(code) = self.sqlstate() {
            return TRANSIENT.iter().any(|prefix| code.starts_with(prefix));
        }
        let (Self::Database(cause) | Self::Open { cause, .. }) = self else {
            return matches!(self, Self::Key(_));
        };
        match cause.downcast_ref::<rusqlite::Error>() {
            Some(sqlite) => matches!(
                sqlite.sqlite_error_code(),
                Some(CannotOpen | DatabaseBusy | DatabaseLocked | DiskFull | SystemIoFailure)
            ),
            // No database answered at all.
            None => matches!(self, Self::Database(_)),
        }
    }
}

/// sqlx would add the line in Postgres's own source code, which reads like a line of the input.
fn message(cause: &BoxError) -> String {
    #[cfg(feature = "postgres")]
    if let Some(refused) = cause.downcast_ref::<sqlx::postgres::PgDatabaseError>() {
        return refused.message().into();
    }
    cause.to_string()
}

const INSUFFICIENT_PRIVILEGE: &str = "42501";

/// SQLSTATEs and their classes: a lost connection, a server that became a replica, a transaction
/// that idled or deadlocked, too few resources, a lock that was not had, a shutdown or cancellation,
/// and the server's own I/O.
const TRANSIENT: [&str; 8] = ["08", "25006", "25P03", "40", "53", "55P03", "57", "58"];

#[cfg(feature = "postgres")]
impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::Database(refused)
                if refused.code().as_deref() == Some(INSUFFICIENT_PRIVILEGE) =>
            {
                Self::Denied(refused.message().into())
            }
            sqlx::Error::Database(refused) => Self::Database(refused.into_error()),
            sqlx::Error::ColumnDecode { .. } | sqlx::Error::Decode(_) => {
                Self::Damaged(error.to_string())
            }
            other => Self::database(other),
        }
    }
}
