//! Recall and storing on Postgres, in this tree and in the last release. See `run`.

#[allow(dead_code)]
#[path = "../src/corpus.rs"]
mod corpus;

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use corpus::{Corpus, RECORDS};
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection};

const TURNS: usize = 1000;

/// A new database with `$lessons` lessons, opened by the library `$side` as an application would.
macro_rules! loaded {
    ($side:ident, $server:expr, $pooler:expr, $corpus:expr, $lessons:expr) => {{
        let name = concat!("compare_", stringify!($side));
        let (login, rest) = $server.rsplit_once('@').expect("the URL has a user");
        let address = rest.split('/').next().unwrap_or(rest);
        for step in [
            format!("DROP DATABASE IF EXISTS {name} WITH (FORCE)"),
            format!("DROP ROLE IF EXISTS {name}; CREATE ROLE {name} LOGIN PASSWORD '{name}'"),
            format!("CREATE DATABASE {name}"),
        ] {
            execute($server, step).await?;
        }
        let owner = format!("{login}@{address}/{name}");
        let schema = $side::admin::schema(&owner).await?.expect("it is Postgres");
        schema.migrate(Duration::from_secs(30)).await?;
        schema.grant(name).await?;
        let experience = $side::Experience::builder()
            .identity($side::Identity::new("bench", "default"))
            .block($side::BlockOptions::default().max_records(RECORDS).max_bytes(16_000))
            .recall_deadline(Duration::from_secs(60))
            .open(format!("postgres://{name}:{name}@{}/{name}", $pooler.unwrap_or(address)))
            .await?;
        for first in (0..$lessons).step_by(1000) {
            let mut batch = experience.batch()?;
            for at in first..$lessons.min(first + 1000) {
                batch.add(&serde_json::from_value(run(&$corpus, at))?)?;
            }
            batch.store().await?;
        }
        execute(&owner, "VACUUM ANALYZE".into()).await?;
        (experience, owner)
    }};
}

#[tokio::main]
async fn main() -> Result<()> {
    // On a worker, as an agent's own task would be.
    tokio::spawn(compare()).await?
}

async fn compare() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [corpus, server, lessons, pooler @ ..] = &arguments[..] else { bail!("see `run`") };
    let (corpus, lessons) = (Corpus::read(corpus.as_ref())?, lessons.parse::<usize>()?);
    let pooler = pooler.first().map(String::as_str);
    let (old, _) = loaded!(released, server, pooler, corpus, lessons);
    let (new, owner) = loaded!(seasoned, server, pooler, corpus, lessons);

    let (mut before, mut now) = (Vec::new(), Vec::new());
    for case in corpus.half(lessons, TURNS) {
        time(&mut before, old.recall(&case.query)).await?;
        time(&mut now, new.recall(&case.query)).await?;
    }
    println!("{}", report("recall", before, now));

    execute(&owner, "CREATE TABLE bare (id bigint PRIMARY KEY, task text)".into()).await?;
    let mut connection = PgConnection::connect(&owner).await?;
    let (mut before, mut now, mut bare) = (Vec::new(), Vec::new(), Vec::new());
    for at in lessons..lessons + TURNS {
        let document = run(&corpus, at);
        time(&mut before, old.learn(&serde_json::from_value(document.clone())?)).await?;
        time(&mut now, new.learn(&serde_json::from_value(document)?)).await?;
        let insert = sqlx::query("INSERT INTO bare VALUES ($1, $2)").bind(at as i64);
        time(&mut bare, insert.bind(corpus.task(at)).execute(&mut connection)).await?;
    }
    println!("{}", report("store a run", before, now));
    println!("{}", json!({ "what": "bare commit", "ms": median(bare) }));
    Ok(())
}

fn run(corpus: &Corpus, at: usize) -> Value {
    json!(corpus::run(corpus.task(at)))
}

async fn execute(url: &str, sql: String) -> Result<()> {
    let mut connection = PgConnection::connect(url).await?;
    Ok(sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.map(drop)?)
}

async fn time<T, E>(
    times: &mut Vec<Duration>,
    work: impl Future<Output = Result<T, E>>,
) -> Result<T, E> {
    // What the other side left running, such as giving its connection back, ends first.
    tokio::time::sleep(Duration::from_millis(1)).await;
    let started = Instant::now();
    let done = work.await;
    times.push(started.elapsed());
    done
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_micros() as f64 / 1000.0
}

fn report(what: &str, before: Vec<Duration>, now: Vec<Duration>) -> Value {
    let (before, now) = (median(before), median(now));
    json!({ "what": what, "released_ms": before, "ms": now, "ratio": (100.0 * now / before).round() / 100.0 })
}
