//! Locks and loads the rows that a ledger wants, in one round trip.

use std::collections::BTreeMap;

use jiff::Timestamp;
use seasoned_core::{
    learn::ledger::{Rows, Wanted},
    model::{
        identity::Scope,
        key::{Digest, Id},
        lesson::{Lesson, Status},
        record::RunRecord,
    },
};

use crate::{
    Result, TenantStore,
    backend::{Lock, Session, each},
    body::Form,
    postings::{Indexed, indexed},
    sql::{Row, list, sql},
};

/// Postgres has a fixed table of locks, so a transaction that names more keys takes the tenant.
const MAX_KEY_LOCKS: usize = 32;

pub(crate) struct Loaded {
    pub tenant: Vec<Row>,
    pub rows: Rows,
    /// The same as the store has them, if they had to be sanitized again.
    pub stored: Option<Rows>,
    /// Of damaged lessons too.
    pub indexed: Indexed,
    pub damaged: Damaged,
}

/// What was found, and is not among the rows.
#[derive(Default)]
pub(crate) struct Damaged {
    /// A stand-in for each.
    pub lessons: Vec<Lesson>,
    /// Each one's lesson, by its key as it is stored.
    pub runs: BTreeMap<Vec<u8>, Id>,
    pub playbook: Vec<Id>,
}

impl Loaded {
    /// `wanted`, and what these rows turn out to need.
    pub fn needed(&self, wanted: &Wanted) -> Wanted {
        let needed = wanted.following(&self.rows);
        self.stored.iter().fold(needed, |needed, stored| needed.resanitizing(&self.rows, stored))
    }
}

impl TenantStore {
    pub(crate) async fn load(&self, session: &mut dyn Session, wanted: &Wanted) -> Result<Loaded> {
        let (keys, playbooks) =
            (wanted.runs.iter().chain(&wanted.merge_keys), self.playbook_locks(wanted));
        let lock = match keys.clone().count() + playbooks.len() {
            ..=MAX_KEY_LOCKS if wanted.runs_of.is_empty() => {
                Lock::Keys(keys.map(|&key| self.keyer.id(key).0).chain(playbooks).collect())
            }
            _ => Lock::Tenant,
        };
        let merge_keys: BTreeMap<_, Digest> =
            wanted.merge_keys.iter().map(|&key| (self.keyer.blind(key), key)).collect();

        let reads = vec![
            Self::tenant_row(),
            // One statement in id order, so that two writers never wait for each other's rows.
            sql!(
                "SELECT id, shelf, terms, body, status, created_at FROM seasoned.lessons
                 WHERE tenant_id = $1 AND id = ANY($2)
                    OR tenant_id = $1 AND merge_key = ANY($3)
                 ORDER BY id FOR UPDATE",
                list(wanted.lessons.iter().copied()),
                list(merge_keys.keys().copied())
            ),
            sql!(
                "SELECT merge_key FROM seasoned.revocations WHERE tenant_id = $1 AND merge_key = ANY($2)",
                list(merge_keys.keys().copied())
            ),
            sql!(
                "SELECT body, run_key, lesson_id FROM seasoned.runs
                 WHERE tenant_id = $1 AND run_key = ANY($2) AND body <> ''",
                list(wanted.runs.iter().map(|&key| self.keyer.blind(key)))
            ),
            sql!(
                "SELECT body, run_key, lesson_id FROM seasoned.runs
                 WHERE tenant_id = $1 AND lesson_id = ANY($2)",
                list(wanted.runs_of.iter().copied())
            ),
            self.select_playbook(wanted),
        ];
        let [tenant, lessons, revoked, runs, runs_of, playbook] =
            each(session.begin(lock, reads).await?);
        self.check_key(&tenant)?;

        let open = |form| -> Result<(Rows, Damaged)> {
            let (mut rows, mut damaged) = (Rows::default(), Damaged::default());
            for row in &lessons {
                match self.open_as(form, row, 3) {
                    Some(lesson) => _ = rows.lessons.insert(Id(row.int(0)?), lesson),
                    None => damaged.lessons.push(stand_in(row, Scope::project(""))?),
                }
            }
            for row in &revoked {
                rows.revoked.extend(merge_keys.get(row.bytes(0)?));
            }
            for row in runs.iter().chain(&runs_of) {
                match self.open_as::<RunRecord>(form, row, 0) {
                    Some(run) => _ = rows.runs.insert(run.key, run),
                    None => _ = damaged.runs.insert(row.bytes(1)?.into(), Id(row.int(2)?)),
                }
            }
            damaged.playbook = self.load_playbook(form, wanted, &playbook, &mut rows)?;
            Ok((rows, damaged))
        };
        let (rows, damaged) = open(Form::Clean)?;
        let mut stored = self.is_outdated().then(|| open(Form::Stored)).transpose()?.map(|it| it.0);
        if let Some(stored) = &mut stored {
            // A pool that another project shares is not locked, so it must not seem to have changed.
            let shared = rows.pools.iter().filter(|(_, it)| !wanted.scopes.contains(&it.scope));
            stored.pools.extend(shared.map(|(&id, pool)| (id, pool.clone())));
        }
        Ok(Loaded { tenant, rows, stored, indexed: indexed(&lessons)?, damaged })
    }
}

/// For a damaged lesson, from the columns `id, shelf, terms, body, status, created_at`.
pub(crate) fn stand_in(row: &Row, scope: Scope) -> Result<Lesson> {
    let status = Status::ALL.iter().find(|it| row.text(4).is_ok_and(|name| name == it.as_str()));
    let created_at = Timestamp::from_microsecond(row.int(5)?).unwrap_or_default();
    Ok(Lesson::unreadable(
        Id(row.int(0)?),
        scope,
        *status.unwrap_or(&Status::Quarantined),
        created_at,
    ))
}
