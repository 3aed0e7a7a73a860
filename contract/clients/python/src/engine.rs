//! One store, and the requests that are not part of a live run.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex},
    time::Duration,
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use seasoned::{
    Builder, Error, Experience, Filter, Identity, Location, Query, admin,
    contract::parse_run,
    lesson::{Lesson, Status},
    stats::StatsQuery,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::{
    embedder::{Batches, Embedder},
    facts,
    failure::{Failure, at_index, parse},
    job::Job,
    playbook,
    process::{Owned, lock},
    run::Run,
    settings::{Seconds, Settings, read},
    transfer,
};

/// Only Python's own thread can take them, so a program that has gone quiet needs a bound.
const MAX_DEGRADATIONS: usize = 1000;
const MIGRATION_LOCK: Duration = Duration::from_secs(10);

#[pyclass(frozen, module = "seasoned._native")]
pub struct Engine {
    opened: Owned<Arc<Opened>>,
    degradations: Arc<Mutex<Vec<(&'static str, String)>>>,
    batches: Mutex<Option<Batches>>,
}

/// Held by every job and live run, so its count tells whether the store is in use.
pub struct Opened {
    /// It has no identity, and so no memory, until it acts as someone.
    experience: Experience,
    assumed: Option<Identity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Who {
    /// Whoever the location names.
    Assumed,
    Nobody,
    #[serde(untagged)]
    Named {
        tenant: String,
        project: String,
        team: Option<String>,
        agent: Option<String>,
        user: Option<String>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Recall {
        task: String,
        error: Option<String>,
        environment: BTreeMap<String, String>,
        limit: Option<usize>,
        run_id: Option<String>,
        briefing: bool,
    },
    Learn(Value),
    LearnAll(Vec<Value>),
    Lessons {
        status: Option<Status>,
        after: Option<Box<Lesson>>,
        limit: usize,
    },
    Lesson(String),
    SignOff {
        run_id: String,
        check: String,
        passed: bool,
        actor: String,
    },
    Approve {
        id: String,
        actor: String,
    },
    Revoke {
        id: String,
        actor: String,
        reason: Option<String>,
    },
    Delete {
        id: String,
        actor: String,
    },
    Playbook(playbook::Request),
    Facts(facts::Request),
    Stats {
        since: Option<String>,
        limit: usize,
    },
    Export(transfer::Extent),
    Import(transfer::Import),
    Reindex,
    Flush(Seconds),
}

#[pymethods]
impl Engine {
    /// Touches nothing: the store is opened by the first request.
    #[new]
    fn new(db: Option<PathBuf>, settings: &Settings) -> Self {
        let location = db.map(locate).unwrap_or_default();
        let degradations = Arc::<Mutex<Vec<_>>>::default();
        let queue = Arc::clone(&degradations);
        let builder = settings.builder.clone().resolver(|| None).on_degradation(move |it| {
            let mut queue = lock(&queue);
            if queue.len() < MAX_DEGRADATIONS {
                queue.push((it.stage.as_str(), it.error.to_string()));
            }
        });
        let (embedder, batches) = settings.model.clone().map(Embedder::new).unzip();
        let builder = embedder.into_iter().fold(builder, Builder::embedder);
        let assumed = location.identity();
        let opened = Opened { experience: builder.open_lazily(location), assumed };
        Self { opened: Owned::new(Arc::new(opened)), degradations, batches: batches.into() }
    }

    /// The embedder's queue, if there is an embedder. It is handed out once.
    fn batches(&self) -> Option<Batches> {
        lock(&self.batches).take()
    }

    fn call(&self, who: &str, request: String) -> PyResult<Job> {
        let (opened, who) = (self.opened()?, read(who)?);
        Job::spawn(
            async move { opened.answer(who, parse(&request).map_err(Failure::other)?).await },
        )
    }

    /// A run that has yet to begin.
    fn run(&self) -> PyResult<Run> {
        self.opened().map(Run::new)
    }

    /// The stage and the cause of each failure absorbed since the last call.
    fn degradations(&self) -> Vec<(&'static str, String)> {
        std::mem::take(&mut lock(&self.degradations))
    }

    /// Whether no job or run holds the store.
    fn idle(&self) -> bool {
        self.opened.get().is_some_and(|opened| Arc::strong_count(opened) == 1)
    }
}

impl Engine {
    fn opened(&self) -> PyResult<Arc<Opened>> {
        let forked = || PyRuntimeError::new_err("the store was opened before a fork");
        self.opened.get().cloned().ok_or_else(forked)
    }
}

impl Opened {
    pub fn identity(&self, who: Who) -> Result<Option<Identity>, Error> {
        Ok(match who {
            Who::Nobody => None,
            Who::Assumed => Some(self.assumed.clone().ok_or(Error::NoIdentity)?),
            Who::Named { tenant, project, team, agent, user } => {
                let mut identity = Identity::new(tenant, project);
                (identity.team, identity.agent, identity.user) = (team, agent, user);
                Some(identity)
            }
        })
    }

    pub fn acting_as(&self, identity: Option<Identity>) -> Experience {
        identity.map_or_else(|| self.experience.clone(), |it| self.experience.acting_as(it))
    }

    async fn answer(&self, who: Who, request: Request) -> Result<Value, Failure> {
        let identity = self.identity(who)?;
        let tenant = identity.as_ref().map(|it| it.tenant.clone());
        let experience = self.acting_as(identity);
        Ok(match request {
            Request::Recall { task, error, environment, limit, run_id, briefing } => {
                let query = error.into_iter().fold(Query::task(task), Query::with_error);
                let query = environment.into_iter().fold(query, |it, (k, v)| it.environment(k, v));
                let query = run_id.into_iter().fold(query, Query::run_id).briefing(briefing);
                json!(experience.recall(limit.into_iter().fold(query, Query::limit)).await?)
            }
            Request::Learn(run) => json!(experience.learn(&parse_run(run)?).await?),
            Request::LearnAll(runs) => {
                let mut batch = experience.batch()?;
                for (at, run) in runs.into_iter().enumerate() {
                    let added = parse_run(run).map_err(Error::from).and_then(|run| batch.add(&run));
                    added.map_err(|error| at_index(at, error))?;
                }
                json!(batch.store().await?)
            }
            Request::Lessons { status, after, limit } => {
                let filter =
                    status.into_iter().fold(Filter::default().limit(limit), Filter::status);
                let filter = after.as_deref().into_iter().fold(filter, Filter::after);
                json!(experience.lessons(filter).await?)
            }
            Request::Lesson(id) => json!(experience.lesson(id).await?),
            Request::SignOff { run_id, check, passed, actor } => {
                json!(experience.sign_off(&run_id, &check, passed, &actor).await?)
            }
            Request::Approve { id, actor } => json!(experience.approve(id, &actor).await?),
            Request::Revoke { id, actor, reason } => {
                json!(experience.revoke(id, &actor, reason.as_deref()).await?)
            }
            Request::Delete { id, actor } => json!(experience.delete(id, &actor).await?),
            Request::Playbook(request) => request.answer(experience.playbook()).await?,
            Request::Facts(request) => request.answer(experience.facts()).await?,
            Request::Stats { since, limit } => {
                let mut query = StatsQuery::default().limit(limit);
                if let Some(day) = since {
                    query =
                        query.since(day.parse().map_err(|_| Failure::other("since is a date"))?);
                }
                json!(experience.stats(query).await?)
            }
            Request::Export(extent) => transfer::export(&experience, extent).await?,
            Request::Import(records) => transfer::import(&experience, records).await?,
            Request::Reindex => {
                let tenant = tenant.ok_or(Error::NoIdentity)?;
                json!(experience.admin("python").reindex(Some(&tenant), |_| {}).await?.embedded)
            }
            Request::Flush(Seconds(limit)) => {
                timeout(limit, experience.flush()).await.map_err(|_| Error::Deadline(limit))??;
                Value::Null
            }
        })
    }
}

#[pyfunction]
pub fn migrate(db: PathBuf) -> PyResult<Job> {
    Job::spawn(async move {
        let Some(schema) = admin::schema(locate(db)).await? else { return Ok(json!([])) };
        Ok(json!(schema.migrate(MIGRATION_LOCK).await.map_err(Error::from)?))
    })
}

/// A file's name need not be Unicode.
fn locate(db: PathBuf) -> Location {
    db.into_os_string().into_string().map_or_else(|path| PathBuf::from(path).into(), Location::from)
}
