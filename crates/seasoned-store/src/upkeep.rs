//! Brings a tenant up to this build: its text is sanitized again, its index follows, and runs from
//! before the playbook are pooled.
//!
//! It goes through each table in order of id, and the tenant's row says how far it has come. Doing
//! a part twice changes nothing, so it can stop anywhere, and run in several processes at once.

use jiff::Timestamp;
use seasoned_core::{model::key::Id, recall::search};
use seasoned_sanitize::Sanitized;
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Result, Store, TenantStore,
    batches::in_batches,
    sql::{list, sql},
    store::SANITIZER_VERSION,
};

/// Few, so that a hook, which ends within a second, gets some done too.
const ROWS: usize = 64;

/// The playbook comes after the lessons, whose runs add to it.
const STEPS: [Step; 7] = [
    Step::Entries(Kind::Lesson),
    Step::Playbook,
    Step::Entries(Kind::Note),
    Step::Entries(Kind::Code),
    Step::Entries(Kind::Fact),
    Step::Episodes,
    Step::Events,
];

#[derive(Clone, Copy)]
enum Step {
    Entries(Kind),
    Playbook,
    Episodes,
    Events,
}

/// The `upkeep` column. It is only good for the `rules` that it was written under.
#[derive(Serialize, Deserialize)]
struct Progress {
    rules: i64,
    step: usize,
    from: i64,
}

/// What a turn of upkeep did.
#[derive(Debug)]
pub enum Upkept {
    /// It wrote these entries again. Those that changed have lost their vectors.
    Entries(Kind, Vec<Id>),
    /// It did some other part.
    More,
    /// Nothing is left to do.
    Done,
}

impl Store {
    /// The store in which upkeep is done. A read-only one has none.
    pub fn for_upkeep(&self) -> Option<Self> {
        let mut store = self.clone();
        store.backend = self.backend.for_upkeep(&self.backend)?;
        Some(store)
    }
}

impl TenantStore {
    /// Makes upkeep due from its start, as if the rules had changed. Open the tenant again for it.
    pub async fn restart_upkeep(self) -> Result<()> {
        let restart =
            "UPDATE seasoned.tenants SET sanitizer_version = 0, upkeep = '' WHERE tenant_id = $1";
        self.write_unlocked(sql!(restart)).await
    }

    /// Does the next few rows.
    pub async fn keep_up(&self, now: Timestamp) -> Result<Upkept> {
        let tenant = self.read(Self::tenant_row()).await?;
        let Some(row) = tenant.first().filter(|_| self.is_outdated()) else {
            return Ok(Upkept::Done);
        };
        if row.int(1)? >= SANITIZER_VERSION {
            return Ok(Upkept::Done);
        }
        let was = row.text(2)?;
        let progress =
            serde_json::from_str(was).ok().filter(|it: &Progress| it.rules == SANITIZER_VERSION);
        let Progress { mut step, mut from, .. } =
            progress.unwrap_or(Progress { rules: SANITIZER_VERSION, step: 0, from: i64::MIN });

        let (doing, ids) = loop {
            let Some(&doing) = STEPS.get(step) else { return self.finish_upkeep(was).await };
            let ids = self.next_rows(doing, from).await?;
            (step, from) = match ids.get(ROWS - 1).and_then(|last| last.0.checked_add(1)) {
                Some(next) => (step, next),
                None => (step + 1, i64::MIN),
            };
            if !ids.is_empty() {
                break (doing, ids);
            }
        };
        in_batches(&*self.backend, &ids, ROWS, |batch| self.refresh_rows(doing, batch, now))
            .await?;
        let next = serde_json::json!(Progress { rules: SANITIZER_VERSION, step, from }).to_string();
        let advance = "UPDATE seasoned.tenants SET upkeep = $2
                       WHERE tenant_id = $1 AND upkeep = $3 AND sanitizer_version < $4";
        self.write_unlocked(sql!(advance, next, was, SANITIZER_VERSION)).await?;
        Ok(if let Step::Entries(kind) = doing { Upkept::Entries(kind, ids) } else { Upkept::More })
    }

    async fn next_rows(&self, step: Step, from: i64) -> Result<Vec<Id>> {
        let (table, id) = match step {
            Step::Entries(kind) => (kind.table(), "id"),
            Step::Playbook => ("playbook", "id"),
            Step::Episodes => ("episodes", "id"),
            Step::Events => ("events", "seq"),
        };
        let rows = format!("seasoned.{table} WHERE tenant_id = $1 AND {id} >= $2");
        self.ids(sql!(format!("SELECT {id} FROM {rows} ORDER BY {id} LIMIT {ROWS}"), from)).await
    }

    async fn refresh_rows(&self, step: Step, ids: &[Id], now: Timestamp) -> Result<()> {
        match step {
            Step::Entries(kind) => self.refresh(kind, ids, now).await,
            Step::Playbook => self.refresh_pools(ids, now).await,
            Step::Episodes => self.refresh_episodes(ids).await,
            Step::Events => self.refresh_events(ids).await,
        }
    }

    /// The log is never reworded, so a note that holds a secret is blanked. A fact's has no words.
    async fn refresh_events(&self, places: &[Id]) -> Result<()> {
        let notes = "SELECT seq, note FROM seasoned.events WHERE tenant_id = $1 AND seq = ANY($2)
                     AND note IS NOT NULL AND project_key IS NULL";
        let mut stale = Vec::new();
        for row in self.read(sql!(notes, list(places.iter().copied()))).await? {
            if self.open::<Sanitized>(&row, 1).is_some_and(|note| self.is_stale(&row, 1, &note)) {
                stale.push(row.int(0)?);
            }
        }
        let blank = "UPDATE seasoned.events SET note = NULL WHERE tenant_id = $1 AND seq = ANY($2)";
        if stale.is_empty() { Ok(()) } else { self.write_unlocked(sql!(blank, list(stale))).await }
    }

    async fn finish_upkeep(&self, progress: &str) -> Result<Upkept> {
        self.backend.scrub().await?;
        let finish =
            "UPDATE seasoned.tenants SET sanitizer_version = $2, index_version = $3, upkeep = ''
                      WHERE tenant_id = $1 AND upkeep = $4";
        self.write_unlocked(sql!(finish, SANITIZER_VERSION, i64::from(search::VERSION), progress))
            .await?;
        Ok(Upkept::More)
    }
}
