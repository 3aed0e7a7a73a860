//! Postgres: recall beside `tsvector` search, a run beside a bare commit, and throughput.

use std::{
    path::PathBuf,
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use anyhow::Result;
use clap::Args;
use futures::future::try_join_all;
use seasoned::Experience;
use serde_json::{Value, json};
use sqlx::{AssertSqlSafe, Connection, PgConnection, postgres::PgPoolOptions};

use crate::{
    corpus::{self, Corpus, RECORDS},
    measure::{Results, Times, round},
};

const QUERIES: usize = 300;
const BURST: Duration = Duration::from_secs(4);

/// Any of the query's words, best first: the same job as recall.
const TSVECTOR: &str = "SELECT task FROM TABLE,
    CAST(replace(plainto_tsquery('english', $1)::text, '&', '|') AS tsquery) AS query
    WHERE words @@ query ORDER BY ts_rank(words, query) DESC LIMIT $2";

const BASELINES: [&str; 2] = [
    "CREATE TABLE secured AS SELECT * FROM baseline;
     CREATE INDEX ON baseline USING gin (words); CREATE INDEX ON secured USING gin (words);
     ALTER TABLE secured ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
     CREATE POLICY own ON secured USING (tenant = current_setting('seasoned.tenant'));
     SET seasoned.tenant = 'bench'",
    "VACUUM ANALYZE baseline, secured",
];

#[derive(Args)]
pub struct Postgres {
    /// The corpus that the store was loaded from
    corpus: PathBuf,
    /// The application role's URL
    app: String,
    /// The owner's URL, for the tables that are compared with
    owner: String,
    /// How many lessons were loaded
    lessons: usize,
    /// Also measure throughput at 1, 8 and 32 connections
    #[arg(long)]
    throughput: bool,
}

impl Postgres {
    pub async fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.corpus)?;
        let experience = corpus::builder().open(&self.app).await?;
        let mut owner = PgConnection::connect(&self.owner).await?;
        // Writes go to a new tenant, so that the loaded one stays as it is.
        let tenant = format!("writes-{}", SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs());
        self.searches(&corpus, &experience, &mut owner).await?;
        println!(
            "{}",
            writes(&corpus, &experience.acting_as(corpus::identity(&tenant)), &mut owner).await?
        );
        for connections in [1, 8, 32].into_iter().filter(|_| self.throughput) {
            println!(
                "{}",
                self.throughput(&corpus, &format!("{tenant}-{connections}"), connections).await?
            );
        }
        Ok(())
    }

    /// The baseline twice: with row security, as a tenant's lessons need, and with none, which
    /// alone lets Postgres use the GIN index.
    async fn searches(
        &self,
        corpus: &Corpus,
        experience: &Experience,
        owner: &mut PgConnection,
    ) -> Result<()> {
        let create = "DROP TABLE IF EXISTS baseline, secured;
                      CREATE TABLE baseline (tenant text DEFAULT 'bench', task text, words tsvector)";
        sqlx::raw_sql(create).execute(&mut *owner).await?;
        let tasks: Vec<_> = (0..self.lessons).map(|at| corpus.task(at)).collect();
        let insert = "INSERT INTO baseline (task, words) SELECT task, to_tsvector('english', task) FROM unnest($1) task";
        sqlx::query(insert).bind(tasks).execute(&mut *owner).await?;
        for statement in BASELINES {
            sqlx::raw_sql(statement).execute(&mut *owner).await?;
        }

        let (half, long) = (corpus.half(self.lessons, QUERIES), corpus.long(self.lessons, QUERIES));
        for (queries, cases) in [("half", half), ("long", long)] {
            let (mut ours, mut theirs) =
                (Results::default(), [Results::default(), Results::default()]);
            for case in &cases {
                ours.recall(experience, case).await?;
            }
            for (table, results) in ["baseline", "secured"].into_iter().zip(&mut theirs) {
                for case in &cases {
                    // Planned afresh for each query's words, which is the faster way.
                    let search =
                        sqlx::query_scalar(AssertSqlSafe(TSVECTOR.replace("TABLE", table)))
                            .persistent(false);
                    let search =
                        search.bind(&case.query).bind(RECORDS as i64).fetch_all(&mut *owner);
                    let found: Vec<String> = results.times.time(search).await?;
                    results.judge(case, found.iter().map(String::as_str));
                }
            }
            let [open, secured] = theirs.map(|results| {
                let mut json = results.summary();
                json["times_ours"] =
                    round(results.times.percentile(50) / ours.times.percentile(50)).into();
                json
            });
            println!(
                "{}",
                json!({ "queries": queries, "recall": ours.summary(), "tsvector": open, "tsvector_with_row_security": secured })
            );
        }
        Ok(sqlx::raw_sql("DROP TABLE baseline, secured").execute(owner).await.map(drop)?)
    }

    async fn throughput(&self, corpus: &Corpus, tenant: &str, connections: usize) -> Result<Value> {
        let pool =
            PgPoolOptions::new().max_connections(connections as u32).test_before_acquire(false);
        let reader = corpus::builder().open(pool.connect(&self.app).await?).await?;
        let writer = reader.acting_as(corpus::identity(tenant));
        let cases = corpus.half(self.lessons, 10 * QUERIES);
        let (reader, writer, cases) = (&reader, &writer, &cases);
        let recall = move |at: usize| async move {
            reader.recall(&cases[at % cases.len()].query).await.map(drop)
        };
        let learn =
            move |at| async move { writer.learn(&corpus::run(corpus.task(at))).await.map(drop) };
        let (recalls, runs) = (rate(connections, recall).await?, rate(connections, learn).await?);
        Ok(
            json!({ "connections": connections, "recalls_a_second": recalls, "runs_a_second": runs }),
        )
    }
}

async fn writes(
    corpus: &Corpus,
    experience: &Experience,
    owner: &mut PgConnection,
) -> Result<Value> {
    let create = "DROP TABLE IF EXISTS bare; CREATE TABLE bare (id bigint PRIMARY KEY, task text)";
    sqlx::raw_sql(create).execute(&mut *owner).await?;
    let (mut ours, mut bare) = (Times::default(), Times::default());
    for at in 0..QUERIES {
        let run = corpus::run(corpus.task(at));
        ours.time(experience.learn(&run)).await?;
        let insert =
            sqlx::query("INSERT INTO bare VALUES ($1, $2)").bind(at as i64).bind(&run.task);
        bare.time(insert.execute(&mut *owner)).await?;
    }
    sqlx::raw_sql("DROP TABLE bare").execute(owner).await?;
    let cost = round(ours.percentile(50) / bare.percentile(50));
    Ok(
        json!({ "store_a_run": ours.summary(), "bare_commit": bare.summary(), "times_the_cost": cost }),
    )
}

/// How many times a second `clients` at once get `work` done.
async fn rate<F>(clients: usize, work: impl Fn(usize) -> F) -> Result<f64>
where
    F: Future<Output = Result<(), seasoned::Error>>,
{
    let (started, work) = (Instant::now(), &work);
    let client = |first: usize| async move {
        let mut done = 0;
        while started.elapsed() < BURST {
            work(first + done * clients).await?;
            done += 1;
        }
        anyhow::Ok(done)
    };
    let done: usize = try_join_all((0..clients).map(client)).await?.into_iter().sum();
    Ok((done as f64 / started.elapsed().as_secs_f64()).round())
}
