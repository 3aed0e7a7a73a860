//! Databases as hosted services and older installations set them up.

use seasoned::{
    BoxError, Experience, StoreError,
    admin::{self, MigrationStatus, Schema},
    async_trait,
    embed::Embedder,
    lesson::Sanitized,
};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, verified},
    sql::execute,
};

use crate::inspect::{PATIENCE, count, recalls, until};

/// It has none of [`BILLING`]'s words.
const REWORDED: &str = "Exercise our invoicing specs";

/// Gives every text about billing or invoicing one vector, and the rest another.
struct Topics(usize);

#[async_trait]
impl Embedder for Topics {
    fn model(&self) -> &str {
        "topics"
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let vector = |text: &Sanitized| {
            let mut vector = vec![0.0; self.0];
            vector[usize::from(text.contains("billing") || text.contains("invoicing"))] = 1.0;
            vector
        };
        Ok(texts.iter().map(vector).collect())
    }
}

async fn schema(url: &str) -> Schema {
    admin::schema(url).await.unwrap().unwrap()
}

async fn learn_billing(store: &TestStore, width: usize) -> Experience {
    let experience = store.open_with(Experience::builder().embedder(Topics(width))).await;
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    experience.flush().await.unwrap();
    experience
}

async fn finds_billing_by_meaning(experience: &Experience) -> bool {
    !experience.recall(REWORDED).await.unwrap().lessons.is_empty()
}

/// As Supabase has it, with the owner allowed in if `owner_may` says how.
async fn with_pgvector_in_extensions(owner_may: Option<&str>) -> TestStore {
    let store = TestStore::unmigrated(Kind::Postgres).await;
    let mut setup =
        "CREATE SCHEMA extensions; ALTER EXTENSION vector SET SCHEMA extensions;".to_owned();
    if let Some(option) = owner_may {
        setup += &format!("GRANT USAGE ON SCHEMA extensions TO {}_owner {option}", store.name);
    }
    execute(&store.superuser, &setup).await;
    store
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn pgvector_is_used_from_a_schema_that_is_not_on_the_search_path() {
    let store = with_pgvector_in_extensions(Some("WITH GRANT OPTION")).await.migrated().await;
    assert!(finds_billing_by_meaning(&learn_billing(&store, 384).await).await);

    let by_hand = with_pgvector_in_extensions(Some("")).await;
    let owner = schema(&by_hand.owner).await;
    execute(&by_hand.owner, &owner.pending_sql().await.unwrap()).await;
    assert!(owner.status().await.unwrap().iter().all(|it| it.status == MigrationStatus::Applied));
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_role_that_is_kept_from_pgvector_searches_by_words_and_is_told_the_grant() {
    let store = with_pgvector_in_extensions(None).await.migrated().await;
    assert!(recalls(&learn_billing(&store, 384).await, BILLING, "pip install yaml").await);

    for url in [&store.owner, &store.app] {
        let grant = schema(url).await.settings().await.unwrap().pgvector_grant.unwrap();
        execute(&store.superuser, &grant).await;
    }
    assert_eq!(schema(&store.owner).await.migrate(PATIENCE).await.unwrap()[0], "0002_hnsw");
    let experience = store.open_with(Experience::builder().embedder(Topics(384))).await;
    experience.admin("ops").reindex(Some("acme"), |_| ()).await.unwrap();
    assert!(finds_billing_by_meaning(&experience).await);
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn vectors_of_3072_dimensions_are_found_by_an_index() {
    let store = TestStore::new(Kind::Postgres).await;
    let experience = learn_billing(&store, 3072).await;
    // Enough others for the index to be worth using. Those of another width are quick to add.
    let others = "INSERT INTO seasoned.vectors
                  SELECT tenant_id, other, model, 0, shelf, 1, '{0}'
                  FROM seasoned.vectors, generate_series(1, 4000) AS other";
    execute(&store.superuser, others).await;

    assert!(finds_billing_by_meaning(&experience).await);

    // A session reports its counts as it ends.
    drop(experience);
    let used = "pg_stat_user_indexes WHERE indexrelname = 'vectors_3072' AND idx_scan > 0";
    until("the index was scanned", async || count(&store.superuser, used).await == 1).await;
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_new_schema_is_refused_where_the_encoding_cannot_hold_all_text() {
    let store = TestStore::unmigrated(Kind::Postgres).await;
    let name = &store.name;
    let server = store.superuser.replace(&format!("/{name}"), "/postgres");
    execute(&server, &format!("DROP DATABASE {name} WITH (FORCE)")).await;
    let latin =
        format!("CREATE DATABASE {name} OWNER {name}_owner TEMPLATE template0 ENCODING LATIN1");
    execute(&server, &latin).await;
    let schema = schema(&store.owner).await;

    let refused = schema.migrate(PATIENCE).await.unwrap_err();

    assert!(matches!(&refused, StoreError::Refused(why) if why.contains("LATIN1")), "{refused}");
    assert_eq!(schema.settings().await.unwrap().narrow_encoding.as_deref(), Some("LATIN1"));
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn settings_for_text_output_change_nothing() {
    let store = TestStore::new(Kind::Postgres).await;
    for setting in
        ["bytea_output = escape", "standard_conforming_strings = off", "search_path = ''"]
    {
        execute(&store.superuser, &format!("ALTER DATABASE {} SET {setting}", store.name)).await;
    }
    let experience = learn_billing(&store, 384).await;
    assert!(recalls(&experience, BILLING, "pip install yaml").await);
    assert!(finds_billing_by_meaning(&experience).await);
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn statements_stay_prepared_unless_behind_pgbouncer() {
    for (kind, stay) in [(Kind::Postgres, true), (Kind::PgBouncer, false)] {
        let store = TestStore::new(kind).await;
        let options = store.app.parse::<sqlx::postgres::PgConnectOptions>().unwrap();
        let one = sqlx::postgres::PgPoolOptions::new().max_connections(1).acquire_timeout(PATIENCE);
        let pool = one.connect_lazy_with(options.extra_float_digits(None));
        let builder = Experience::builder().identity(seasoned::Identity::new("acme", "billing"));
        let experience = builder.open(pool.clone()).await.unwrap();
        experience.learn(&verified(BILLING, "yaml")).await.unwrap();
        let prepared = sqlx::Connection::cached_statements_size(&*pool.acquire().await.unwrap());
        assert_eq!(prepared > 0, stay, "{kind:?}");
    }
}
