//! Overwrites what deleted rows have left in the file, and empties its log.
//!
//! `PRAGMA secure_delete` is not enough: when SQLite moves rows between pages, `rebuildPage` leaves
//! copies of them in the old page's free space. `VACUUM` is, but it keeps writers out while it
//! copies the whole store, and needs twice its size in free disk. So the [unused](super::unused)
//! bytes are zeroed in place. No byte that SQLite reads changes, so this can stop anywhere.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::Duration,
};

use rusqlite::Connection;

use super::{file, unused};
use crate::{BoxError, backend::Access};

/// Readers are waited for in turns of this many milliseconds, since writers wait meanwhile.
const TURN_MS: i32 = 100;
const TURNS: usize = 100;

pub(super) fn scrub(path: &Path) -> Result<(), BoxError> {
    // Not the pool's connections, whose caches would keep the old bytes.
    let (writer, checkpointer) =
        (file::connect(path, Access::Write)?, file::connect(path, Access::Write)?);
    checkpointer.busy_handler(Some(|waited| {
        sleep(Duration::from_millis(1));
        waited < TURN_MS
    }))?;
    let file = handle(path)?;
    // Brings the file into the system's cache, so that writers do not wait for the disk below.
    _ = read_through(&lock(&file));

    in_turns(|| {
        checkpoint(&checkpointer, "PASSIVE")?;
        writer.execute_batch("BEGIN IMMEDIATE")?;
        // With no writer and the whole log copied, the file is the store, and nothing writes to it.
        let is_still = until_copied(&checkpointer)?;
        if is_still {
            zero_unused(&writer, &lock(&file))?;
            // Any commit makes other connections drop the pages that they have cached.
            let version: u32 = writer.pragma_query_value(None, "user_version", |it| it.get(0))?;
            writer.pragma_update(None, "user_version", version)?;
        }
        writer.execute_batch("COMMIT")?;
        Ok(is_still)
    })?;
    lock(&file).sync_data()?;

    in_turns(|| {
        // Waits out another's long transaction, which would otherwise use up the turns.
        writer.execute_batch("BEGIN IMMEDIATE; COMMIT")?;
        Ok(checkpoint(&checkpointer, "TRUNCATE")?)
    })
}

fn zero_unused(writer: &Connection, mut file: &File) -> Result<(), BoxError> {
    let mut select =
        writer.prepare("SELECT 1 UNION SELECT rootpage FROM sqlite_schema WHERE rootpage > 0")?;
    let roots = select.query_map([], |row| row.get::<_, u32>(0).map(|page| page as usize))?;
    for stretch in unused::leftovers(file, roots.collect::<Result<_, _>>()?)? {
        file.seek(SeekFrom::Start(stretch.start))?;
        io::copy(&mut io::repeat(0).take(stretch.end - stretch.start), &mut file)?;
    }
    Ok(())
}

fn in_turns(mut attempt: impl FnMut() -> Result<bool, BoxError>) -> Result<(), BoxError> {
    for _ in 0..TURNS {
        if attempt()? {
            return Ok(());
        }
        sleep(Duration::from_millis(TURN_MS as u64));
    }
    Err("another program is keeping a read of the file open".into())
}

/// A checkpoint stops at what an open read still needs, and while another is under way.
fn until_copied(checkpointer: &Connection) -> rusqlite::Result<bool> {
    for _ in 0..TURN_MS {
        if checkpoint(checkpointer, "PASSIVE")? {
            return Ok(true);
        }
        sleep(Duration::from_millis(1));
    }
    Ok(false)
}

/// Copies the log into the file, and tells whether all of it was.
pub(super) fn checkpoint(connection: &Connection, mode: &str) -> rusqlite::Result<bool> {
    let (is_busy, logged, copied): (bool, i64, i64) =
        connection.query_one(&format!("PRAGMA wal_checkpoint({mode})"), [], |it| it.try_into())?;
    Ok(!is_busy && logged == copied)
}

fn read_through(mut file: &File) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 20];
    file.rewind()?;
    while file.read(&mut buffer)? > 0 {}
    Ok(())
}

/// On Unix, closing any handle on a file drops all of the process's locks on it, SQLite's too. So
/// each file has one handle, which stays open until the file is deleted.
#[cfg(unix)]
fn handle(path: &Path) -> io::Result<Arc<Mutex<File>>> {
    use std::os::unix::fs::MetadataExt;
    type Handles = std::collections::BTreeMap<(u64, u64), Arc<Mutex<File>>>;
    static OPEN: Mutex<Handles> = Mutex::new(Handles::new());

    let mut open = lock(&OPEN);
    let is_deleted = |file: &File| file.metadata().is_ok_and(|it| it.nlink() == 0);
    open.retain(|_, file| !file.try_lock().is_ok_and(|it| is_deleted(&it)));
    let inode = path.metadata().map(|it| (it.dev(), it.ino()))?;
    if let Some(file) = open.get(&inode) {
        return Ok(Arc::clone(file));
    }
    let file = File::options().read(true).write(true).open(path)?;
    Ok(Arc::clone(open.entry(inode).or_insert(Arc::new(file.into()))))
}

#[cfg(not(unix))]
fn handle(path: &Path) -> io::Result<Arc<Mutex<File>>> {
    Ok(Arc::new(File::options().read(true).write(true).open(path)?.into()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::{
        collections::{BTreeMap, BTreeSet},
        path::PathBuf,
        sync::atomic::{AtomicBool, Ordering},
    };

    use fastrand::Rng;

    use super::*;

    /// A table whose every row repeats its own number, and what it should hold.
    struct Table {
        path: PathBuf,
        connection: Connection,
        rows: BTreeMap<u32, String>,
        random: Rng,
    }

    impl Table {
        fn new(folder: &Path, settings: &str, seed: u64) -> Self {
            let path = folder.join(format!("{seed}.db"));
            let connection = Connection::open(&path).unwrap();
            let schema = "PRAGMA synchronous = OFF; CREATE TABLE t (id INTEGER PRIMARY KEY, body)";
            connection.execute_batch(&format!("{settings}; {schema}")).unwrap();
            Self { path, connection, rows: BTreeMap::new(), random: Rng::with_seed(seed) }
        }

        fn put(&mut self, id: u32, most_bytes: usize) {
            let body = format!("<{id:06}>").repeat(self.random.usize(1..most_bytes / 8));
            let put = "INSERT INTO t VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2";
            self.connection.execute(put, (id, &body)).unwrap();
            self.rows.insert(id, body);
        }

        /// Adds and rewrites rows, and then deletes a quarter of them.
        fn churn(&mut self, ids: std::ops::Range<u32>, most_bytes: usize) {
            self.connection.execute_batch("BEGIN IMMEDIATE").unwrap();
            for id in ids.clone() {
                let earlier = self.random.u32(ids.start..=id);
                [id, earlier].into_iter().for_each(|id| self.put(id, most_bytes));
            }
            for _ in ids.clone().step_by(4) {
                let id = self.random.u32(ids.clone());
                self.connection.execute("DELETE FROM t WHERE id = ?1", [id]).unwrap();
                self.rows.remove(&id);
            }
            self.connection.execute_batch("COMMIT").unwrap();
        }

        /// The deleted rows of which the file or its log has a trace.
        fn traces(&self) -> BTreeSet<u32> {
            let file = handle(&self.path).unwrap();
            let mut bytes = std::fs::read(self.path.with_extension("db-wal")).unwrap_or_default();
            let mut file = lock(&file);
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
            let marks = bytes.split(|&it| it == b'<').filter(|it| it.get(6) == Some(&b'>'));
            let ids = marks.filter_map(|it| str::from_utf8(&it[..6]).ok()?.parse().ok());
            ids.filter(|id| !self.rows.contains_key(id)).collect()
        }

        fn assert_whole(&self) {
            let fresh = Connection::open(&self.path).unwrap();
            let verdict: String =
                fresh.query_one("PRAGMA integrity_check", [], |it| it.get(0)).unwrap();
            let mut select = fresh.prepare("SELECT id, body FROM t").unwrap();
            let rows = select.query_map([], |it| it.try_into()).unwrap().map(Result::unwrap);
            assert!(verdict == "ok" && BTreeMap::from_iter(rows) == self.rows, "{verdict}");
        }
    }

    const LOG: &str = "PRAGMA journal_mode = WAL";

    #[test]
    fn secure_delete_leaves_copies_of_rows_and_scrubbing_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let mut table = Table::new(folder.path(), &format!("{LOG}; PRAGMA secure_delete = ON"), 1);
        table.churn(0..4000, 1000);
        assert!(checkpoint(&table.connection, "TRUNCATE").unwrap());
        assert_ne!(table.traces(), BTreeSet::new());
        scrub(&table.path).unwrap();
        assert_eq!(table.traces(), BTreeSet::new());
    }

    #[test]
    fn every_layout_of_file_loses_its_deleted_rows_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let layouts = [
            LOG,
            "PRAGMA journal_mode = DELETE",
            "PRAGMA page_size = 512",
            "PRAGMA page_size = 65536",
            "PRAGMA auto_vacuum = INCREMENTAL",
        ];
        for (seed, settings) in (0..).zip(layouts) {
            let mut table = Table::new(folder.path(), settings, seed);
            table.connection.execute_batch("CREATE INDEX by_body ON t (body)").unwrap();
            // The second round writes through a cache that was filled before the first scrub.
            for (ids, most_bytes) in [(0..150, 12_000), (150..600, 300)] {
                table.churn(ids, most_bytes);
                assert_ne!(table.traces(), BTreeSet::new(), "{settings}");
                scrub(&table.path).unwrap();
                assert_eq!(table.traces(), BTreeSet::new(), "{settings}");
                table.assert_whole();
            }
        }
    }

    #[test]
    fn a_writer_beside_it_loses_nothing_and_brings_nothing_back() {
        let folder = tempfile::tempdir().unwrap();
        let mut table =
            Table::new(folder.path(), &format!("{LOG}; PRAGMA wal_autocheckpoint = 9"), 2);
        table.connection.busy_timeout(Duration::from_secs(60)).unwrap();
        table.churn(0..1000, 6000);
        let (path, is_done) = (table.path.clone(), AtomicBool::new(false));
        let kept = Vec::from_iter(table.rows.keys().copied());
        std::thread::scope(|scope| {
            let scrubs = scope.spawn(|| {
                let scrubbed = (0..5).try_for_each(|_| scrub(&path));
                is_done.store(true, Ordering::Relaxed);
                scrubbed.unwrap();
            });
            for &id in kept.iter().cycle().take_while(|_| !is_done.load(Ordering::Relaxed)) {
                table.put(id, 6000);
                sleep(Duration::from_micros(200));
            }
            scrubs.join().unwrap();
        });
        kept.iter().for_each(|&id| table.put(id, 6000));
        assert_eq!(table.traces(), BTreeSet::new());
        table.assert_whole();
    }

    #[test]
    fn a_file_with_a_damaged_page_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let mut table = Table::new(folder.path(), "PRAGMA page_size = 4096", 3);
        table.churn(0..200, 1000);
        let Table { path, .. } = { table };
        let whole = std::fs::read(&path).unwrap();
        // The table's root: its kind, first free block, count of cells, and start of content.
        for field in [0, 2, 4, 6] {
            let mut damaged = whole.clone();
            damaged[4096 + field] ^= 0x10;
            std::fs::write(&path, &damaged).unwrap();
            assert_eq!(scrub(&path).unwrap_err().to_string(), "page 2 of the file is damaged");
            assert!(std::fs::read(&path).unwrap() == damaged);
        }
    }
}
