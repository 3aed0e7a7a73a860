//! The time that each page of the dashboard takes, from the request to its last byte.

use std::{future::pending, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use clap::Args;
use reqwest::{Client, RequestBuilder};
use seasoned::{
    Check, Experience, Filter, Query, RunDocument, Timestamp, ToolCall,
    access::{Permit, Right},
    facts::{Listing, NewEpisode, Observation},
    lesson::Id,
};
use seasoned_server::Server;
use secrecy::{ExposeSecret, SecretString};
use serde_json::json;
use url::form_urlencoded;

use crate::{
    corpus::{self, Corpus},
    measure::{Times, round},
    stats,
};

const USER: &str = "ann";
const BUSY_TASK: &str = "Run the billing service's tests";
const BUSY_ERROR: &str = "ModuleNotFoundError: No module named 'yaml'";
const DRAFTS: usize = 30;
const MESSAGES: usize = 20;

#[derive(Args)]
pub struct Dashboard {
    /// A TSV file with a header, and real text in its last column
    corpus: PathBuf,
    /// An empty store: a file, or a migrated Postgres database as its owner [default: a temporary file]
    #[arg(long)]
    db: Option<String>,
    /// How many lessons the large tenant gets. It also gets a tenth as many facts, and as many runs
    /// of one busy lesson. The small tenant gets a hundredth of each
    #[arg(long, default_value = "100000", value_parser = clap::value_parser!(u32).range(5000..))]
    lessons: u32,
    /// How many times each page is timed
    #[arg(long, default_value = "40")]
    rounds: usize,
}

/// A filled tenant, and what its pages' addresses need.
struct Tenant {
    lessons: usize,
    key: SecretString,
    /// For a project with no changes, so that its audit page looks through all that it may.
    narrow_key: SecretString,
    /// The newest hundred.
    ids: Vec<Id>,
    later_page: String,
    busy: Id,
    fact: Id,
}

/// A page's name, its request, and words that show that it is not an empty one.
type Page = (&'static str, RequestBuilder, &'static str);

impl Dashboard {
    pub async fn run(self) -> Result<()> {
        let (corpus, folder) = (Corpus::read(&self.corpus)?, tempfile::tempdir()?);
        let db = self.db.unwrap_or_else(|| folder.path().join("pages.db").display().to_string());
        let experience = corpus::builder().clear_environment().open(db).await?;
        let mut tenants = Vec::new();
        for (name, lessons) in [("small", self.lessons / 100), ("large", self.lessons)] {
            let experience = experience.acting_as(corpus::identity(name));
            tenants.push(Tenant::fill(&experience, name, &corpus, lessons as usize).await?);
        }

        let listening =
            Server::new(experience).facts(true).bind(([127, 0, 0, 1], 0).into()).await?;
        let url = format!("http://{}/dashboard", listening.address());
        tokio::spawn(listening.serve(pending()));
        let http = Client::builder().no_proxy().build()?;

        let mut timed = Vec::<(&str, [Times; 2])>::new();
        for round in 0..self.rounds {
            // In turns, so that both meet the same load on the machine.
            let [small, large] = [0, 1].map(|at| tenants[at].pages(&http, &url, &corpus, round));
            for (at, (small, large)) in small.into_iter().zip(large).enumerate() {
                if round == 0 {
                    timed.push((small.0, Default::default()));
                }
                for ((name, request, words), times) in
                    [small, large].into_iter().zip(&mut timed[at].1)
                {
                    let fetch = async { request.send().await?.error_for_status()?.text().await };
                    ensure!(times.time(fetch).await?.contains(words), "{name} lacks {words:?}");
                }
            }
        }
        for (page, [small, large]) in timed {
            let line = json!({
                "page": page,
                "lessons": self.lessons,
                "time": large.summary(),
                "time_at_a_hundredth": small.summary(),
                "p50_ratio": round(large.percentile(50) / small.percentile(50)),
            });
            println!("{line}");
        }
        Ok(())
    }
}

impl Tenant {
    async fn fill(
        experience: &Experience,
        name: &str,
        corpus: &Corpus,
        lessons: usize,
    ) -> Result<Self> {
        let fact = add_facts(experience, name, lessons / 10).await?;
        stats::fill(experience, corpus, lessons).await?;
        let newest = experience.lessons(Filter::default().limit(100)).await?;
        let deep = newest.get(20).context("too few lessons were stored")?;
        let mut drafts = experience.batch()?.for_review(true);
        (0..DRAFTS).try_for_each(|at| drafts.add(&recovery(corpus.unseen(at))))?;
        drafts.store().await?;

        let key =
            async |permit| anyhow::Ok(experience.create_api_key("bench", permit, USER).await?.1);
        let admin = Permit::new([Right::Admin]);
        Ok(Self {
            lessons,
            key: key(admin.clone()).await?,
            narrow_key: key(admin.project("none")).await?,
            ids: newest.iter().map(|it| it.id).collect(),
            later_page: format!("{}.{}", deep.created_at.as_microsecond(), deep.id),
            busy: add_busy_lesson(experience, lessons / 10).await?,
            fact,
        })
    }

    fn pages(&self, http: &Client, url: &str, corpus: &Corpus, round: usize) -> Vec<Page> {
        let key = self.key.expose_secret();
        let get = |path: &str| http.get(format!("{url}{path}")).bearer_auth(key);
        let post = |path: &str, form| http.post(format!("{url}{path}")).bearer_auth(key).body(form);
        // Tasks with even numbers were verified.
        let task = corpus.task(round * 97 % (self.lessons / 2) * 2);
        let words = task.split(' ').take(3).collect::<Vec<_>>().join(" ");
        let (id, busy) = (self.ids[round % self.ids.len()], self.busy);
        let question = encode("ask", "What is my locker 3 code?");
        let message = encode("message", &format!("My locker {round} colour is shade{round}."));
        let narrow = http.get(format!("{url}/audit")).bearer_auth(self.narrow_key.expose_secret());
        let playground = match round < MESSAGES {
            true => post("/playground", message),
            false => get("/playground"),
        };
        vec![
            ("overview", get(""), "Costliest faults"),
            ("overview, all days", get("?days=all"), "Costliest faults"),
            ("faults", get("/faults"), "id=\"faults"),
            ("playbook", get("/playbook"), "id=\"entry-"),
            ("lessons", get("/lessons"), "id=\"lesson-"),
            (
                "lessons, a later page",
                get(&format!("/lessons?status=all&after={}", self.later_page)),
                "id=\"lesson-",
            ),
            ("review queue", get("/lessons?status=draft"), "id=\"draft-"),
            ("search", get(&format!("/lessons?{}", encode("q", &words))), "Search lessons"),
            ("lesson", get(&format!("/lessons/{id}")), "What it teaches"),
            ("busy lesson", get(&format!("/lessons/{busy}")), "followed it and passed"),
            ("confirmation", get(&format!("/lessons/{busy}/delete")), "behind it"),
            ("try it", get("/try"), "latest lessons"),
            ("try a task", post("/try", encode("task", &task)), "id=\"block"),
            ("try an error", post("/try", encode("error", BUSY_ERROR)), "pip install pyyaml"),
            ("facts", get("/facts"), "open conflict"),
            ("facts, a question", get(&format!("/facts?{question}")), "said so last"),
            ("fact", get(&format!("/facts/{}", self.fact)), "Corroboration"),
            ("playground", playground, "BEGIN HISTORICAL"),
            ("audit", get("/audit"), "id=\"event-"),
            ("audit, one project", narrow, "this key reaches"),
        ]
    }
}

fn recovery(task: &str) -> RunDocument {
    RunDocument::new(task).attempt([
        ToolCall::shell("pytest").exit_code(1).output(BUSY_ERROR),
        ToolCall::shell("pip install pyyaml"),
        ToolCall::shell("pytest"),
    ])
}

/// A lesson that `runs` more runs were shown, followed and merged into.
async fn add_busy_lesson(experience: &Experience, runs: usize) -> Result<Id> {
    let verified = recovery(BUSY_TASK).check(Check::new("tests", true));
    let id = experience.learn(&verified).await?.id;
    let recall = experience.recall(Query::task(BUSY_TASK).limit(1)).await?;
    let shown = verified.delivery(recall.delivery.context("the busy lesson is not recalled")?);
    let mut batch = experience.batch()?;
    (0..runs).try_for_each(|at| batch.add(&shown.clone().run_id(format!("busy-{at}"))))?;
    batch.store().await?;
    Ok(id)
}

/// One in ten is disputed. Gives the id of one of those.
async fn add_facts(experience: &Experience, tenant: &str, count: usize) -> Result<Id> {
    let facts = experience.acting_as(corpus::identity(tenant).user(USER)).facts();
    let episode = |source: &str, number: usize| {
        let claim = Observation::new(format!("locker {number} code"), format!("{source}{number}"));
        let at = Timestamp::now() - Duration::from_mins((count - number) as u64);
        NewEpisode::new(source, at).claim(claim.single(true))
    };
    let rivals = (0..count).step_by(10).map(|number| episode("mail", number));
    facts
        .ingest((0..count).map(|number| episode("registry", number)).chain(rivals).collect())
        .await?;
    Ok(facts.list(Listing::default().limit(1)).await?.first().context("no fact was kept")?.fact.id)
}

fn encode(name: &str, value: &str) -> String {
    form_urlencoded::Serializer::new(String::new()).append_pair(name, value).finish()
}
