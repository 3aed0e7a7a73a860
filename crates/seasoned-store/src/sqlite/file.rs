//! Opens the SQLite file: creates it, refuses one that is not ours, and migrates it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior, ffi};

use crate::{BoxError, StoreError, backend::Access};

/// A released migration is never edited: add another.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/sqlite/0001_lessons.sql"),
    include_str!("../../migrations/sqlite/0002_playbook.sql"),
    include_str!("../../migrations/sqlite/0003_upkeep.sql"),
];

const APPLICATION_ID: u32 = u32::from_be_bytes(*b"Ssnd");
const PATIENCE: Duration = Duration::from_secs(120);
/// How often a writer that waits tries again. SQLite's own handler slows to ten times a second, and
/// so would miss the pauses that a long job leaves for it.
pub(super) const RETRY: Duration = Duration::from_millis(4);

/// The file's absolute path, and a reader's connection to it.
pub(super) fn open(path: &Path) -> Result<(PathBuf, Connection), BoxError> {
    if path.as_os_str() == ":memory:" {
        return Err("a store is a file: use one in a temporary folder".into());
    }
    let path = std::path::absolute(path)?;
    if !path.try_exists()? {
        create(&path)?;
    }
    let mut connection = connect(&path, Access::Read)?;
    if is_behind(&connection)? {
        use_write_ahead_log(&connection)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for migration in &MIGRATIONS[version(&transaction)?..] {
            transaction.execute_batch(migration)?;
        }
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?;
        transaction.commit()?;
    }
    Ok((path, connection))
}

/// Checks every page of a file that exists, and tells whether opening it would migrate it.
pub(super) fn examine(path: &Path) -> Result<bool, BoxError> {
    let connection = connect(path, Access::Read)?;
    connection.pragma_update(None, "query_only", true)?;
    let is_behind = is_behind(&connection)?;
    match connection.query_one("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(is_behind),
        _ => Err("it is damaged".into()),
    }
}

pub(super) fn connect(path: &Path, access: Access) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(path, flags)?;
    // Before the first read, which would make log files that are read-only too.
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        let code = ffi::Error::new(ffi::SQLITE_READONLY);
        return Err(rusqlite::Error::SqliteFailure(code, Some("it cannot be written to".into())));
    }
    let connection = prepare(connection, access)?;
    if access == Access::Write {
        let free_bytes = fs4::available_space(path).unwrap_or(u64::MAX);
        connection.pragma_update(None, "wal_autocheckpoint", log_pages(free_bytes))?;
    }
    Ok(connection)
}

/// How long the log grows before it is copied into the file. A long one makes writing faster, but
/// one that fills the disk leaves no room for the copy, and then nothing can be deleted either.
fn log_pages(free_bytes: u64) -> u32 {
    (free_bytes / 4 / 4096).clamp(16, 10_000) as u32
}

pub(super) fn prepare(connection: Connection, access: Access) -> rusqlite::Result<Connection> {
    rusqlite::vtab::array::load_module(&connection)?;
    connection.busy_handler(Some(|tries| {
        std::thread::sleep(RETRY);
        RETRY * tries.unsigned_abs() < PATIENCE
    }))?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(match access {
        Access::Read => "PRAGMA cache_size = -8000",
        Access::Write => {
            "PRAGMA cache_size = -32000; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY;
             PRAGMA journal_size_limit = 64000000"
        }
    })?;
    Ok(connection)
}

/// Readable by its owner alone, as the log files beside it then are. It is linked into place,
/// because closing any handle on an open database would drop this process's locks on it.
fn create(path: &Path) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    match tempfile::NamedTempFile::new_in(folder)?.into_temp_path().persist_noclobber(path) {
        Err(failed) if !path.try_exists()? => Err(failed.error),
        _ => Ok(()),
    }
}

pub(super) fn is_behind(connection: &Connection) -> Result<bool, BoxError> {
    Ok(version(connection)? < MIGRATIONS.len())
}

fn version(connection: &Connection) -> Result<usize, BoxError> {
    let (application, found, tables): (i64, u32, u32) = connection.query_one(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    let known = MIGRATIONS.len() as u32;
    if application != i64::from(APPLICATION_ID) && (tables > 0 || found > 0) {
        Err("it is another program's database".into())
    } else if found > known {
        Err(StoreError::Newer { found, known }.into())
    } else {
        Ok(found as usize)
    }
}

/// When several processes switch a new file at once, SQLite fails without its usual waiting.
fn use_write_ahead_log(connection: &Connection) -> rusqlite::Result<()> {
    let started = Instant::now();
    loop {
        match connection.pragma_update(None, "journal_mode", "WAL") {
            Err(error)
                if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
                    && started.elapsed() < PATIENCE =>
            {
                std::thread::sleep(Duration::from_millis(5));
            }
            other => return other,
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_new_store_finds_rows_by_key_and_not_by_scanning_their_tenant() {
        let folder = tempfile::tempdir().unwrap();
        let (_, connection) = super::open(&folder.path().join("lessons.db")).unwrap();
        for select in [
            "SELECT body FROM lessons
             WHERE tenant_id = 't' AND id = 1 OR tenant_id = 't' AND merge_key = x'00' ORDER BY id",
            "SELECT advice FROM playbook WHERE tenant_id = 't' AND id IN (1, 2)",
            "SELECT advice FROM playbook WHERE tenant_id = 't' AND shelf = 1 AND weight > 0 ORDER BY weight DESC, id DESC",
            "SELECT body FROM notes WHERE tenant_id = 't' AND note_key = 1 ORDER BY id",
            "SELECT feedback FROM deliveries WHERE tenant_id = 't' AND lesson_id = 1",
        ] {
            let mut explain = connection.prepare(&format!("EXPLAIN QUERY PLAN {select}")).unwrap();
            let steps = explain.query_map([], |row| row.get::<_, String>(3)).unwrap();
            let plan: String = steps.map(Result::unwrap).collect();
            assert!(plan.contains("(tenant_id=? AND") && !plan.contains("(tenant_id=?)"), "{plan}");
        }
    }
}
