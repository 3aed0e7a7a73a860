//! Records on their way into the caller's tenant.

use seasoned_core::{
    learn::{
        ledger::{Ledger, Outcome, Wanted},
        transfer::{Incoming, IncomingEntry, LINE_BYTES, json_bytes},
    },
    model::{event::Actor, identity::Caller, key::Id, lesson::Status},
};
use seasoned_store::Kind;
use serde::Serialize;
use serde_json::Value;
use tracing::Instrument;

use super::agent_experience;
use crate::{
    Error, Experience,
    contract::{Document, parse_entry, parse_episode, parse_fact, parse_record},
    facts::transfer::Personal,
    telemetry,
};

/// The records that make one transaction worth its cost.
const BATCH: usize = 500;

/// Records that are stored together. They land in the caller's tenant, whatever they say.
#[must_use = "nothing is stored until `store` is called"]
pub struct Import {
    experience: Experience,
    caller: Caller,
    actor: Actor,
    trust: bool,
    into_project: bool,
    lessons: Vec<Incoming>,
    personal: Vec<Personal>,
    entries: Vec<IncomingEntry>,
    /// The kind of each record, in the order of adding. An episode counts as a fact.
    kinds: Vec<Document>,
    /// Their length as JSON.
    bytes: usize,
}

/// What became of one record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// Its id here: its own, unless that was taken or an equal record was here before.
    pub id: Id,
    /// Its status here, as JSON names it. An episode has `episode`, or `skipped` if it was not trusted.
    pub status: &'static str,
    /// Whether it was new. Whatever stored nothing is a `Duplicate`, a skipped episode too.
    pub outcome: Outcome,
    /// The project that it is in.
    pub project: String,
}

impl Experience {
    /// An empty import, which the audit log says was made by `actor`.
    pub fn import(&self, actor: &str) -> Result<Import, Error> {
        Ok(Import {
            experience: self.clone(),
            caller: self.caller()?,
            actor: self.actor(actor, None)?,
            trust: false,
            into_project: false,
            lessons: Vec::new(),
            personal: Vec::new(),
            entries: Vec::new(),
            kinds: Vec::new(),
            bytes: 0,
        })
    }
}

impl Import {
    /// Takes the records' word for their status and evidence. Otherwise a validated lesson
    /// arrives as a draft, an active fact as a candidate, and an episode not at all.
    pub fn trust(self, trust: bool) -> Self {
        Self { trust, ..self }
    }

    /// Files every record under the caller's project. Otherwise each keeps its own.
    pub fn into_project(self, into_project: bool) -> Self {
        Self { into_project, ..self }
    }

    /// Checks and sanitizes one record: the contract's, or a row of AgentExperience's.
    pub fn add(&mut self, record: Value) -> Result<(), Error> {
        self.bytes += json_bytes(&record);
        let engine = &self.experience.engine;
        let sanitizer = &engine.settings.sanitizer;
        match Document::of(&record) {
            Document::Fact => {
                self.add_personal(Personal::Fact(parse_fact(record, sanitizer)?.into()))
            }
            Document::Episode => {
                self.add_personal(Personal::Episode(parse_episode(record, sanitizer)?.into()))
            }
            Document::Entry => self.add_entry(parse_entry(record, sanitizer)?),
            _ if agent_experience::is_row(&record) => {
                self.add_lesson(agent_experience::read(record, engine)?)
            }
            Document::Run | Document::Record => self.add_lesson(parse_record(record, sanitizer)?),
        }
        Ok(())
    }

    /// Whether it is time to `store`. Doing so keeps an import of any size in bounded memory.
    pub fn is_full(&self) -> bool {
        self.kinds.len() >= BATCH || self.bytes >= LINE_BYTES / 2
    }

    fn add_personal(&mut self, mut personal: Personal) {
        if self.into_project {
            personal.move_to(self.caller.project());
        }
        self.personal.push(personal);
        self.kinds.push(Document::Fact);
    }

    fn add_entry(&mut self, mut entry: IncomingEntry) {
        if self.into_project {
            entry.move_to(self.caller.project());
        }
        self.entries.push(entry);
        self.kinds.push(Document::Entry);
    }

    fn add_lesson(&mut self, mut lesson: Incoming) {
        if self.into_project {
            lesson.move_to(self.caller.project());
        }
        self.lessons.push(lesson);
        self.kinds.push(Document::Record);
    }

    /// Stores the records added since the last call, and tells what became of each, in order.
    /// A lesson that was exported in several parts is told of once.
    pub async fn store(&mut self) -> Result<Vec<Imported>, Error> {
        let Self { experience, caller, actor, trust, lessons, .. } = &*self;
        let engine = &experience.engine;
        let store = engine.store().await?.tenant(caller.tenant()).await?;
        let import = |ledger: &mut Ledger| {
            lessons.iter().map(|it| ledger.import(it, *trust, caller.user(), actor)).collect()
        };
        let write = store.transact(Wanted::to_import(lessons), engine.now(), import);
        let learned: Vec<_> =
            write.instrument(telemetry::write_span("upsert_memory", lessons.len())).await?;

        let validated = learned.iter().filter(|it| it.status == Status::Validated);
        let validated: Vec<_> = validated.map(|it| it.id).collect();
        engine.embed_stored(caller.tenant(), Kind::Lesson, &validated).await;
        let mut entries =
            engine.import_entries(&store, &self.entries, *trust, actor).await?.into_iter();
        let personal = engine.import_facts(caller, &self.personal, *trust, &actor.name);
        let mut personal = personal.await?.into_iter();
        self.personal.clear();
        self.entries.clear();
        self.bytes = 0;
        let mut lessons = learned.iter().zip(self.lessons.drain(..)).map(|(it, record)| {
            (it.outcome == Outcome::Created || !record.is_continuation()).then(|| Imported {
                id: it.id,
                status: it.status.as_str(),
                outcome: it.outcome,
                project: record.lesson().scope.project.clone(),
            })
        });
        let next = |kind| match kind {
            Document::Record => lessons.next()?,
            Document::Entry => entries.next(),
            _ => personal.next(),
        };
        Ok(self.kinds.drain(..).filter_map(next).collect())
    }
}
