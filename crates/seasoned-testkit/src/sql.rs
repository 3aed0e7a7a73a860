//! SQL sent to a test's own database, past Seasoned.

use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use url::Url;

/// Runs `sql` on a new connection, and returns the first column of every row as text.
pub async fn try_execute(url: impl AsRef<str>, sql: &str) -> sqlx::Result<Vec<String>> {
    let mut connection = PgConnection::connect(url.as_ref()).await?;
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut connection).await?;
    connection.close().await?;
    let text = |row| Row::try_get_unchecked::<Option<String>, _>(row, 0);
    rows.iter().map(|row| text(row).map(Option::unwrap_or_default)).collect()
}

/// The same, for SQL that must work.
pub async fn execute(url: impl AsRef<str>, sql: &str) -> Vec<String> {
    try_execute(url, sql).await.unwrap_or_else(|error| panic!("{sql}: {error}"))
}

/// The same role and database, at another `HOST:PORT`.
pub fn at_address(url: &str, address: &str) -> String {
    let mut url: Url = url.parse().expect("it is a URL");
    let (host, port) = address.rsplit_once(':').expect("an address is HOST:PORT");
    url.set_host(Some(host)).expect("it is a host");
    url.set_port(Some(port.parse().expect("it is a port"))).expect("it has a host");
    url.into()
}
