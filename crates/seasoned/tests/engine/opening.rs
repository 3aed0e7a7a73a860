//! Which store is opened, as whom, and which files are refused.

use std::{env, fs, path::Path};

use seasoned::{Error, Experience, Identity, Learner, Stage, StoreError, verify};
use seasoned_testkit::runs::*;
use tokio::{net::TcpListener, process::Command};

use crate::{
    look::lessons,
    scene::{Reports, reporting},
};

async fn refusal(path: &Path) -> StoreError {
    let before = fs::read(path).unwrap();
    let Err(Error::Store(error)) = Experience::open(path).await else { panic!("it is refused") };
    assert!(fs::read(path).unwrap() == before, "the file was changed");
    error
}

#[tokio::test]
async fn a_newer_file_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lessons.db");
    Experience::open(&path).await.unwrap().learn(&verified(BILLING, "yaml")).await.unwrap();
    let upgrade = "PRAGMA user_version = 999; PRAGMA wal_checkpoint(TRUNCATE)";
    rusqlite::Connection::open(&path).unwrap().execute_batch(upgrade).unwrap();
    assert!(matches!(refusal(&path).await, StoreError::Newer { found: 999, .. }));
}

#[tokio::test]
async fn another_programs_file_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [database, text] = ["shop.db", "notes.txt"].map(|name| folder.path().join(name));
    rusqlite::Connection::open(&database)
        .unwrap()
        .execute_batch("CREATE TABLE orders (id)")
        .unwrap();
    fs::write(&text, "not a database\n".repeat(100)).unwrap();

    assert!(refusal(&database).await.to_string().contains("another program's database"));
    assert!(matches!(refusal(&text).await, StoreError::Open { .. }));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "nothing is left beside them");
}

#[tokio::test]
async fn a_database_url_never_assumes_an_identity() {
    let unused = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("postgres://app:hunter2@{}/db", unused.local_addr().unwrap());
    let reports = Reports::default();
    let experience = reports.watch(Experience::builder()).open_lazily(url);
    assert!(matches!(experience.recall(BILLING).await, Err(Error::NoIdentity)));
    assert!(matches!(experience.learn(&verified(BILLING, "yaml")).await, Err(Error::NoIdentity)));

    let run = experience.verified_by(verify::tool("shell")).begin(BILLING).await;
    assert!(reporting(run, recovery("yaml")).await.finish().await.learned.is_none());
    assert_eq!(reports.stages(), [Stage::Identity]);
    assert!(!format!("{experience:?}").contains("hunter2"));
}

/// The default store is the process's own, so the test runs again as a child with a new home.
#[cfg(unix)]
#[tokio::test]
async fn a_bare_verifier_uses_the_default_store_in_a_project_named_after_the_program() {
    const IS_CHILD: &str = "SEASONED_TEST_CHILD";
    if env::var_os(IS_CHILD).is_some() {
        let learner = Learner::from(verify::tool("shell"));
        reporting(learner.begin(BILLING).await, recovery("yaml")).await.finish().await;
        return learner.experience().flush().await.unwrap();
    }
    let (home, program) = (tempfile::tempdir().unwrap(), env::current_exe().unwrap());
    let mut child = Command::new(&program);
    child.arg("opening::a_bare_verifier").env(IS_CHILD, "1");
    child.env("HOME", home.path()).env("XDG_DATA_HOME", home.path());
    let done = child.output().await.unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stdout));

    let default = Experience::open(home.path().join("seasoned/lessons.db")).await.unwrap();
    let project = program.file_stem().unwrap().to_str().unwrap();
    assert_eq!(lessons(&default.acting_as(Identity::new("local", project))).await.len(), 1);
    assert_eq!(lessons(&default).await, []);
}

#[tokio::test]
async fn a_store_says_which_build_indexed_it_and_a_reindex_brings_it_up_to_date() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lessons.db");
    let experience = Experience::open(&path).await.unwrap();
    let id = experience.learn(&verified(BILLING, "yaml")).await.unwrap().id;
    let file = rusqlite::Connection::open(&path).unwrap();
    let version = || file.query_one("SELECT index_version FROM tenants", [], |row| row.get(0));
    assert_eq!(version(), Ok(seasoned_core::recall::search::VERSION));

    let as_another_build_left_it = "UPDATE tenants SET index_version = 0; DELETE FROM postings;
                                    UPDATE lessons SET terms = x'', merge_key = x'00'";
    file.execute_batch(as_another_build_left_it).unwrap();
    experience.admin("ops").reindex(None, drop).await.unwrap();
    assert_eq!(version(), Ok(seasoned_core::recall::search::VERSION));
    assert_eq!(experience.recall(BILLING).await.unwrap().lessons[0].lesson.id, id);
    assert_eq!(experience.learn(&verified(BILLING, "yaml").run_id("again")).await.unwrap().id, id);
}
