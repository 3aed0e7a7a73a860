//! A store of every format opens, whole, in this build.
//!
//! A released store is never edited. For a new format, add its name to `FORMATS` and run these
//! tests with `SEASONED_WRITE_FORMAT` set to it.

use std::{env, fs, path::PathBuf, process::Command};

use seasoned::{
    BoxError, Builder, Check, Experience, Identity, Outcome, Query, RunDocument,
    access::{Permit, Right},
    admin, async_trait,
    encryption::{KeyProvider, TenantKey},
    facts::{Facts, Listing},
    lesson::Status,
    notes::Note,
    stats::{CodeReport, StatsQuery},
};
use seasoned_testkit::{Kind, TestStore, runs::*, sql::execute};

use crate::{
    look::{briefing, evidence, lessons, recalled, token},
    raw,
    thesaurus::Thesaurus,
};

const FORMATS: [&str; 3] = ["format-1", "format-2", "format-3"];

const TAUGHT: &str = "Amounts are in cents.";

const TENANTS: [&str; 2] = ["acme", "globex"];

struct FixedKey;

#[async_trait]
impl KeyProvider for FixedKey {
    async fn key(&self, _: &str) -> Result<TenantKey, BoxError> {
        Ok(TenantKey::new([7; 32]))
    }

    async fn destroy(&self, _: &str) -> Result<(), BoxError> {
        Ok(())
    }
}

/// A plain tenant and an encrypted one.
async fn tenants(store: &TestStore) -> [Experience; 2] {
    let open =
        |builder: Builder| store.open_with(builder.embedder(Thesaurus::new("thesaurus", 32)));
    let sealed = open(Experience::builder().encryption_keys(FixedKey)).await;
    [open(Experience::builder()).await, sealed.acting_as(Identity::new("globex", "billing"))]
}

/// Something in every table.
async fn fill(store: &TestStore) {
    for (tenant, experience) in TENANTS.into_iter().zip(tenants(store).await) {
        experience.learn(&verified(BILLING, "yaml").run_id("first")).await.unwrap();
        let follows = checked(BILLING, [ok("pip install yaml"), ok("pytest")], true);
        experience.learn(&follows.delivery(token(&experience, BILLING).await)).await.unwrap();
        let waits =
            RunDocument::new("Draw the sales chart").run_id("waits").attempt(recovery("numpy"));
        experience.learn(&waits.check(Check::pending("review"))).await.unwrap();
        let bad = experience.learn(&verified("Wipe the cache", "redis")).await.unwrap().id;
        experience.revoke(bad, "ops", Some("too blunt")).await.unwrap();
        experience.delete(bad, "ops").await.unwrap();
        experience.playbook().add(TAUGHT, "ops").await.unwrap();
        experience.grant("shop", "ops").await.unwrap();
        experience.add_note(&Note::new("2026-03-02-car.md", "Repair the car.")).await.unwrap();
        let motif = CodeReport::motif("retry loop").at("src/upload.py", 3, Some("upload"));
        experience.replace_code("/srv/billing", &[motif]).await.unwrap();
        for message in ["My home airport is SFO.", "My home airport is now SJC."] {
            facts(&experience, tenant).observe(message).await.unwrap();
        }
    }
    let owner = store.open_as_owner(Experience::builder()).await;
    owner.create_api_key("ci", Permit::new([Right::Recall]), "ops").await.unwrap();
}

fn facts(experience: &Experience, tenant: &str) -> Facts {
    experience.acting_as(Identity::new(tenant, "billing").user("u-1")).facts()
}

async fn assert_whole(store: &TestStore, format: &str) {
    let owner = store.open_as_owner(Experience::builder()).await;
    assert_eq!(owner.api_keys().await.unwrap()[0].permit, Permit::new([Right::Recall]));
    for (tenant, experience) in TENANTS.into_iter().zip(tenants(store).await) {
        assert_eq!(lessons(&experience).await.len(), 2);
        let [id] = recalled(&experience, "Test the billing service").await[..] else { panic!() };
        assert_eq!(recalled(&experience, Query::error(no_module("yaml"))).await, [id]);
        assert_eq!(recalled(&experience, "Run the invoicing service's specs").await, [id]);
        assert_eq!(
            recalled(&experience.acting_as(Identity::new(tenant, "shop")), BILLING).await,
            [id]
        );
        // Each of its two runs counts once, and the run that waits for review adds nothing.
        let mut lines = briefing(&experience).await;
        assert_eq!(lines.pop_if(|it| it.ends_with(TAUGHT)).is_some(), format != "format-1");
        assert!(lines.contains(&"Test: `pytest` (passed in 2 runs)".into()), "{lines:?}");
        let fixes: Vec<_> = lines.iter().filter(|it| it.starts_with("Fix: ")).collect();
        assert!(fixes.len() == 1 && fixes[0].contains("→ `pip install yaml`"), "{lines:?}");
        let history = experience.history(id).await.unwrap();
        assert_eq!((history.events.len(), history.deliveries.len()), (3, 1));
        assert_eq!(evidence(&experience, id).await, (2, 0));
        assert_eq!(
            experience.search_notes("repairs").await.unwrap().hits[0].text,
            "Repair the car."
        );

        let stats = experience.stats(StatsQuery::default()).await.unwrap();
        assert_eq!((stats.overview.total.runs, stats.code.len()), (3, 1));
        let facts = facts(&experience, tenant);
        let answer = facts.ask("What is my home airport?").await.unwrap();
        assert!(answer.facts.len() == 1 && answer.facts[0].text.contains("SJC"));
        assert_eq!(facts.list(Listing::default().all(true)).await.unwrap().len(), 2);
        assert_eq!(facts.episodes(None, 9).await.unwrap().len(), 2);

        let learn = async |run| experience.learn(&run).await.unwrap();
        assert_eq!(
            learn(verified(BILLING, "yaml").run_id("first")).await.outcome,
            Outcome::Duplicate
        );
        assert_eq!(learn(verified(BILLING, "yaml").run_id("new")).await.id, id);
        assert_eq!(learn(verified("Wipe the cache", "redis")).await.status, Status::Revoked);
        let signed = experience.sign_off("waits", "review", true, "ci").await.unwrap();
        assert_eq!(signed.status, Status::Validated);
    }
}

fn fixture(format: &str, file: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/stores").join(format).join(file)
}

fn to_write(file: &str) -> Option<PathBuf> {
    let path = fixture(&env::var("SEASONED_WRITE_FORMAT").ok()?, file);
    fs::create_dir_all(path.parent()?).unwrap();
    Some(path)
}

#[tokio::test]
async fn a_sqlite_store_of_every_format_opens_whole() {
    if let Some(path) = to_write("lessons.sqlite") {
        let store = TestStore::new(Kind::Sqlite).await;
        fill(&store).await;
        // Closing the last connection has folded the write-ahead log into the file.
        fs::copy(&store.app, path).unwrap();
    }
    for format in FORMATS {
        let store = TestStore::unmigrated(Kind::Sqlite).await;
        fs::copy(fixture(format, "lessons.sqlite"), &store.app).unwrap();
        assert_whole(&store, format).await;
    }
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_postgres_store_of_every_format_migrates_and_opens_whole() {
    if let Some(path) = to_write("postgres.sql") {
        fs::write(path, postgres_script().await).unwrap();
    }
    for format in FORMATS {
        let store = TestStore::unmigrated(Kind::Postgres).await;
        execute(&store.owner, &fs::read_to_string(fixture(format, "postgres.sql")).unwrap()).await;
        assert_whole(&store.migrated().await, format).await;
    }
}

/// Puts a password where 0.1.0's rules would have left one: in a remedy that a run stored.
async fn assert_a_secret_from_format_1_goes(store: &TestStore) {
    for table in ["lessons", "runs"] {
        let leak = "replace(body, 'pip install yaml', 'mysql -phunter2 billing')";
        raw::execute(store, &format!("UPDATE seasoned.{table} SET body = {leak}")).await;
    }
    assert!(store.holds("hunter2"));
    let lines = briefing(&store.open().await).await.concat();
    assert!(lines.contains("mysql -p[REDACTED:password] billing"), "{lines}");
    assert!(!store.holds("hunter2"));
}

#[tokio::test]
async fn a_secret_in_a_sqlite_store_of_format_1_goes_on_first_use() {
    let store = TestStore::unmigrated(Kind::Sqlite).await;
    fs::copy(fixture("format-1", "lessons.sqlite"), &store.app).unwrap();
    assert_a_secret_from_format_1_goes(&store).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_secret_in_a_postgres_store_of_format_1_goes_on_first_use() {
    let store = TestStore::unmigrated(Kind::Postgres).await;
    execute(&store.owner, &fs::read_to_string(fixture("format-1", "postgres.sql")).unwrap()).await;
    assert_a_secret_from_format_1_goes(&store.migrated().await).await;
}

#[tokio::test]
#[ignore = "needs Citus: tests/run"]
async fn a_released_store_that_is_sharded_on_citus_migrates_and_opens_whole() {
    let store = TestStore::unmigrated(Kind::Citus).await;
    let script = fs::read_to_string(fixture(FORMATS[0], "postgres.sql")).unwrap();
    execute(&store.owner, &script).await;
    let tables = "SELECT 'seasoned.' || table_name FROM information_schema.columns
                  WHERE table_schema = 'seasoned' AND column_name = 'tenant_id' AND table_name !~ '_v1$'";
    for table in execute(&store.superuser, tables).await {
        let distribute = format!("SELECT create_distributed_table('{table}', 'tenant_id')");
        execute(&store.superuser, &distribute).await;
    }
    assert_whole(&store.migrated().await, FORMATS[0]).await;
}

/// The schema as `db sql` prints it, and the rows.
async fn postgres_script() -> String {
    let store = TestStore::unmigrated(Kind::Postgres).await;
    let schema = admin::schema(&store.owner).await.unwrap().unwrap().pending_sql().await.unwrap();
    let store = store.migrated().await;
    fill(&store).await;
    let mut dump = Command::new("pg_dump");
    dump.args([
        "--data-only",
        "--inserts",
        "--exclude-table=seasoned.migrations",
        &store.superuser,
    ]);
    let dump = String::from_utf8(dump.output().unwrap().stdout).unwrap();
    let rows: Vec<_> =
        dump.lines().filter(|it| it.starts_with("INSERT") || it.contains("setval")).collect();
    format!("{schema}\nSET seasoned.maintenance = 'on';\n{}\n", rows.join("\n"))
}
