//! The ways to reach a server, and what is said when they fail.

use seasoned::{Error, Experience, Identity, Location, PgPool, admin};
use seasoned_testkit::{
    Kind, TestStore,
    runs::{BILLING, verified},
    sql::at_address,
};
use tokio::net::TcpSocket;
use url::Url;

use crate::inspect::{PATIENCE, lessons, recalls};

const PASSWORD: &str = "correct-horse";

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn the_callers_own_pool_is_shared_and_left_as_it_was() {
    let store = TestStore::new(Kind::Postgres).await;
    let one = sqlx::postgres::PgPoolOptions::new().max_connections(1);
    let pool: PgPool = one.acquire_timeout(PATIENCE).connect(&store.app).await.unwrap();
    let session = async || {
        let ask = "SELECT concat_ws(' ', pg_backend_pid(), current_setting('search_path'),
                       current_setting('idle_in_transaction_session_timeout'),
                       nullif(current_setting('seasoned.tenant', true), ''),
                       (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()))";
        sqlx::query_scalar::<_, String>(ask).fetch_one(&pool).await.unwrap()
    };
    let before = session().await;

    let builder = Experience::builder().identity(Identity::new("acme", "billing"));
    let experience = builder.recall_deadline(PATIENCE).open(pool.clone()).await.unwrap();
    experience.learn(&verified(BILLING, "yaml")).await.unwrap();
    assert!(recalls(&experience, BILLING, "pip install yaml").await);
    drop(experience);

    assert_eq!(session().await, before);
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn a_url_can_name_the_tenant_and_none_is_assumed() {
    let store = TestStore::new(Kind::Postgres).await;
    let run = verified(BILLING, "yaml");
    let nameless = Experience::open(&store.app).await.unwrap();
    assert!(matches!(nameless.learn(&run).await, Err(Error::NoIdentity)));

    let mut url: Url = store.app.parse().unwrap();
    url.query_pairs_mut().extend_pairs([("tenant", "acme"), ("project", "billing")]);
    Experience::open(url.as_str()).await.unwrap().learn(&run).await.unwrap();

    assert_eq!(lessons(&store.open().await).await.len(), 1);
}

#[tokio::test]
#[ignore = "needs Postgres: tests/run"]
async fn no_error_or_debug_output_holds_the_password() {
    let store = TestStore::unmigrated(Kind::Postgres).await;
    let mut url: Url = store.app.parse().unwrap();
    url.set_password(Some(PASSWORD)).unwrap();
    url.set_query(None);
    let url = url.as_str();
    // Bound but not listening, so connections are refused.
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();

    for url in [
        url.to_owned(),
        format!("{url}_missing"),
        format!("{url}?sslmode={PASSWORD}"),
        format!("{url}?password={PASSWORD}&port=none"),
        format!("{url}?sslmode=verify-full&sslrootcert=/missing"),
        url.replace("://", "x://"),
        url.replace('@', "/#@"),
        at_address(url, &closed.local_addr().unwrap().to_string()),
    ] {
        let opening = Experience::open(&url).await.unwrap_err();
        let migrating = admin::schema(&url).await.err();
        let (location, lazy) = (Location::from(&url), Experience::builder().open_lazily(&url));
        let printed = format!("{opening} {opening:?} {migrating:?} {location:?} {lazy:?}");
        assert!(!printed.contains(PASSWORD), "{printed}");
    }
}
