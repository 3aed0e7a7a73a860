//! Finds the rows that cannot be read back, and removes them.

use std::{collections::BTreeSet, fmt, ops::RangeInclusive, sync::PoisonError};

use jiff::Timestamp;
use seasoned_core::{
    learn::{ledger::Wanted, playbook::Spoken},
    model::{
        advice::Summary, event::Actor, identity::Scope, key::Id, lesson::Lesson, record::RunRecord,
    },
};
use seasoned_facts::{episode::Episode, fact::Fact, note::Section};
use seasoned_stats::CodeFinding;
use serde::Serialize;

use crate::{
    ApiKey, Grant, Kind, Result, StoreError, TenantStore,
    batches::in_batches,
    body::{Body, Form},
    load::stand_in,
    playbook::is_summary,
    sql::{Cell, Param, Row, Statement, list, placeholders, sql},
    stats::is_pruned,
    transact::Purpose,
};

const PAGE: usize = 500;

/// A row that cannot be read back.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Damage {
    /// Its table, such as `lessons`.
    pub table: &'static str,
    /// Its primary key within the tenant. A lesson's is its id.
    pub id: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.table, self.id)
    }
}

/// A table that holds bodies.
struct Table {
    name: &'static str,
    /// What `is_whole` reads. The `key` follows.
    columns: &'static str,
    /// Its primary key, after the tenant.
    key: &'static [&'static str],
    is_whole: fn(&TenantStore, &Row) -> bool,
}

const RUNS: Table = Table {
    columns: "body, lesson_id",
    is_whole: |store, row| is_pruned(row, 0) || opens::<RunRecord>(store, row),
    ..Table::of::<RunRecord>(&["run_key"])
};
const PLAYBOOK: Table = Table {
    name: "playbook",
    columns: "shelf, advice, body",
    key: &["id"],
    is_whole: |store, row| match is_summary(row) {
        true => store.open::<Summary>(row, 1).is_some(),
        false => store.pool(Form::Stored, row).is_some(),
    },
};
/// The playbook comes before the runs, whose removal changes it.
const TABLES: [Table; 10] = [
    PLAYBOOK,
    RUNS,
    Table::of::<Lesson>(&["id"]),
    Table::of::<Section>(&["id"]),
    Table::of::<CodeFinding>(&["id"]),
    Table::of::<Fact>(&["id"]),
    Table::of::<Episode>(&["id"]),
    Table::of::<Grant>(&["reader", "source"]),
    Table::of::<ApiKey>(&["id"]),
    Table {
        name: "events",
        columns: "facts, actor, fact_user, note",
        key: &["seq"],
        is_whole: |store, row| store.event(row).is_some(),
    },
];

fn opens<T: Body>(store: &TenantStore, row: &Row) -> bool {
    store.open_as::<T>(Form::Stored, row, 0).is_some()
}

impl Table {
    const fn of<T: Body>(key: &'static [&'static str]) -> Self {
        Self { name: T::TABLE, columns: "body", key, is_whole: opens::<T> }
    }

    fn key_of<'a>(&self, row: &'a Row) -> &'a [Cell] {
        &row.0[row.0.len() - self.key.len()..]
    }

    /// The SQL for the tenant's rows, or for those whose key compares so with that of a row.
    fn rows(&self, compared: Option<(&str, &Row)>) -> (String, Vec<Param>) {
        let tenant = if self.name == ApiKey::TABLE { "tenant" } else { "tenant_id" };
        let all = format!("FROM seasoned.{} WHERE {tenant} = $1", self.name);
        let Some((operator, row)) = compared else { return (all, Vec::new()) };
        let (key, values) = (self.key.join(", "), placeholders(2, self.key.len()));
        let param = |cell: &Cell| match cell {
            Cell::Int(number) => Param::from(*number),
            Cell::Text(text) => text.clone().into(),
            Cell::Bytes(bytes) => bytes.clone().into(),
            Cell::Null | Cell::Other => None::<String>.into(),
        };
        (
            format!("{all} AND ({key}) {operator} ({values})"),
            self.key_of(row).iter().map(param).collect(),
        )
    }

    fn damage(&self, row: &Row) -> Damage {
        let part = |cell: &Cell| match cell {
            Cell::Int(place) if self.key == ["seq"] => place.to_string(),
            Cell::Int(id) => Id(*id).to_string(),
            Cell::Text(text) => text.escape_debug().to_string(),
            Cell::Bytes(bytes) => const_hex::encode(bytes),
            Cell::Null | Cell::Other => "?".into(),
        };
        Damage { table: self.name, id: Vec::from_iter(self.key_of(row).iter().map(part)).join("/") }
    }
}

impl TenantStore {
    /// Reads every row of the tenant, and names those that are damaged.
    pub async fn damaged(&self) -> Result<Vec<Damage>> {
        // The answer is the report, so none is made besides.
        let names = TABLES.map(|table| table.name);
        self.reported.lock().unwrap_or_else(PoisonError::into_inner).extend(names);
        let mut damaged = Vec::new();
        for table in &TABLES {
            damaged.extend(self.damaged_in(table).await?.iter().map(|row| table.damage(row)));
        }
        Ok(damaged)
    }

    /// Deletes the damaged rows, and names them. A lesson is rebuilt from those of its runs that
    /// can be read, and goes if none can.
    pub async fn repair(&self, actor: &Actor, now: Timestamp) -> Result<Vec<Damage>> {
        let damaged = self.damaged().await?;
        for table in TABLES.iter().filter(|table| damaged.iter().any(|it| it.table == table.name)) {
            let rows = self.damaged_in(table).await?;
            // A run's lesson, or an entry's id.
            let ids = || rows.iter().map(|row| row.int(1).map(Id)).collect::<Result<Vec<_>>>();
            match Kind::ALL.into_iter().find(|it| it.table() == table.name) {
                Some(kind) if kind != Kind::Lesson => self.delete_entries(kind, &ids()?).await?,
                None if table.name != RUNS.name => self.delete_rows(table, &rows).await?,
                _ => _ = self.remove(Purpose::Remove(actor), &ids()?, now, |_, _| true).await?,
            }
        }
        self.backend.scrub().await.map(|()| damaged)
    }

    /// A stand-in for each damaged lesson in `scopes` whose id is in `ids`.
    pub async fn damaged_lessons(
        &self,
        ids: RangeInclusive<Id>,
        scopes: &[Scope],
    ) -> Result<Vec<Lesson>> {
        let select = "SELECT id, shelf, terms, body, status, created_at FROM seasoned.lessons
                      WHERE tenant_id = $1 AND id BETWEEN $2 AND $3";
        let mut found = Vec::new();
        for row in self.read(sql!(select, *ids.start(), *ids.end())).await? {
            let shelf = row.int(1)?;
            let scope = scopes.iter().find(|scope| self.keyer.scope(scope) == shelf);
            if let Some(scope) = scope.filter(|_| self.open::<Lesson>(&row, 3).is_none()) {
                found.push(stand_in(&row, scope.clone())?);
            }
        }
        Ok(found)
    }

    /// There is no telling whose words a damaged pool holds, so erasing anyone deletes them all.
    pub(crate) async fn delete_damaged_pools(&self) -> Result<()> {
        self.delete_rows(&PLAYBOOK, &self.damaged_in(&PLAYBOOK).await?).await
    }

    /// Takes the words of damaged runs of the lessons `ids` out of the playbook, before they go.
    pub(crate) async fn withdraw_damaged_runs(&self, ids: &[Id], now: Timestamp) -> Result<()> {
        let select =
            "SELECT body, shelf FROM seasoned.runs WHERE tenant_id = $1 AND lesson_id = ANY($2)";
        let mut shelves = BTreeSet::new();
        for ids in ids.chunks(PAGE) {
            for row in self.read(sql!(select, list(ids.iter().copied()))).await? {
                shelves.extend((!opens::<RunRecord>(self, &row)).then_some(row.int(1)?));
            }
        }
        if shelves.is_empty() {
            return Ok(());
        }
        let (mut spoken, mut pools) = (Spoken::default(), Vec::new());
        self.each_row(&PLAYBOOK, |row| {
            let is_affected = !is_summary(row) && row.int(0).is_ok_and(|it| shelves.contains(&it));
            let pool = is_affected.then(|| self.pool(Form::Stored, row)).flatten();
            pools.extend(pool.map(|it| it.scope).zip(row.int(3).ok().map(Id)));
        })
        .await?;
        self.each_row(&RUNS, |row| {
            let run = (!is_pruned(row, 0)).then(|| self.open::<RunRecord>(row, 0)).flatten();
            let is_affected = |run: &&RunRecord| shelves.contains(&self.keyer.scope(&run.scope));
            run.iter().filter(is_affected).for_each(|run| spoken.add(run));
        })
        .await?;
        let withdraw = in_batches(&*self.backend, &pools, PAGE, |batch| {
            let (scopes, ids): (Vec<_>, Vec<_>) = batch.iter().cloned().unzip();
            self.transact(Wanted::pools(&scopes, ids), now, |ledger| ledger.keep_only(&spoken))
        });
        withdraw.await.map(drop)
    }

    async fn damaged_in(&self, table: &Table) -> Result<Vec<Row>> {
        let mut damaged = Vec::new();
        let check = |row: &Row| damaged.extend((!(table.is_whole)(self, row)).then(|| row.clone()));
        match self.each_row(table, check).await {
            // On Postgres, only the owner lists API keys.
            Err(StoreError::Denied(_)) if table.name == ApiKey::TABLE => Ok(Vec::new()),
            checked => checked.map(|()| damaged),
        }
    }

    async fn each_row(&self, table: &Table, mut visit: impl FnMut(&Row)) -> Result<()> {
        let (columns, key, mut last) = (table.columns, table.key.join(", "), None);
        loop {
            let (rows, params) = table.rows(last.as_ref().map(|row| (">", row)));
            let page = format!("SELECT {columns}, {key} {rows} ORDER BY {key} LIMIT {PAGE}");
            let mut page = self.read(Statement::query(page, params)).await?;
            page.iter().for_each(&mut visit);
            if page.len() < PAGE {
                return Ok(());
            }
            last = page.pop();
        }
    }

    async fn delete_rows(&self, table: &Table, rows: &[Row]) -> Result<()> {
        let delete = |row| {
            let (rows, params) = table.rows(Some(("=", row)));
            Statement::query(format!("DELETE {rows}"), params)
        };
        let some = |batch| self.commit(<[Row]>::iter(batch).map(delete).collect());
        in_batches(&*self.backend, rows, PAGE, some).await.map(drop)
    }
}
