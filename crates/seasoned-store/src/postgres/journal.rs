//! The migrations that this build has, and how a database's journal compares with them.

use std::fmt;

use seasoned_core::model::key::Digest;
use serde::Serialize;

use crate::{Result, StoreError};

/// A released migration is never edited: add another.
pub(super) const SOURCES: &[Source] = &[
    Source {
        name: "0001_lessons",
        sql: include_str!("../../migrations/postgres/0001_lessons.sql"),
        needs_pgvector: None,
    },
    Source {
        name: "0002_hnsw",
        sql: include_str!("../../migrations/postgres/0002_hnsw.sql"),
        needs_pgvector: Some([0, 5]),
    },
    Source {
        name: "0003_playbook",
        sql: include_str!("../../migrations/postgres/0003_playbook.sql"),
        needs_pgvector: None,
    },
    Source {
        name: "0004_halfvec",
        sql: include_str!("../../migrations/postgres/0004_halfvec.sql"),
        needs_pgvector: Some([0, 7]),
    },
    Source {
        name: "0005_upkeep",
        sql: include_str!("../../migrations/postgres/0005_upkeep.sql"),
        needs_pgvector: None,
    },
];

pub(super) struct Source {
    pub name: &'static str,
    sql: &'static str,
    /// It waits until this version of pgvector is there, and the application runs without it.
    needs_pgvector: Option<[i32; 2]>,
}

impl Source {
    /// The migration and its journal entry, so that applying it by hand counts.
    pub fn script(&self) -> String {
        format!(
            "-- Migration {name}\n{}\nINSERT INTO seasoned.migrations (name, checksum) VALUES ('{name}', '{}');\n",
            self.sql,
            self.checksum(),
            name = self.name,
        )
    }

    /// By lines, so that a checkout with other line endings agrees.
    fn checksum(&self) -> String {
        Digest::of(self.sql.lines()).to_string()
    }
}

/// A migration, and where the database stands with it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Migration {
    /// Its number and name.
    pub name: String,
    /// Where the database stands with it.
    pub status: MigrationStatus,
}

/// Where a database stands with one migration.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MigrationStatus {
    /// Applied, as this build has it.
    Applied,
    /// Not applied yet.
    Pending,
    /// Left out, because the database has no pgvector, or too old a one.
    Skipped,
    /// Applied in another form.
    Edited,
    /// Applied by a newer build.
    Unknown,
}

impl MigrationStatus {
    /// The name used in JSON and on the command line.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Applied => "applied",
            Self::Pending => "pending",
            Self::Skipped => "skipped",
            Self::Edited => "edited",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for MigrationStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Compares the journal's names and checksums with this build's migrations.
pub(super) fn compare(journal: &[(String, String)], pgvector: Option<[i32; 2]>) -> Vec<Migration> {
    let ours = SOURCES.iter().map(|source| {
        let status = match journal.iter().find(|(name, _)| name == source.name) {
            Some((_, checksum)) if *checksum == source.checksum() => MigrationStatus::Applied,
            Some(_) => MigrationStatus::Edited,
            None if source.needs_pgvector > pgvector => MigrationStatus::Skipped,
            None => MigrationStatus::Pending,
        };
        Migration { name: source.name.into(), status }
    });
    let theirs = (journal.iter().filter(|(name, _)| SOURCES.iter().all(|it| it.name != name)))
        .map(|(name, _)| Migration { name: name.clone(), status: MigrationStatus::Unknown });
    ours.chain(theirs).collect()
}

/// Refuses a journal that this build must not touch.
pub(super) fn require_ours(migrations: &[Migration]) -> Result<()> {
    let known = SOURCES.len() as u32;
    match migrations.iter().find(|it| it.status == MigrationStatus::Edited) {
        _ if migrations.len() > SOURCES.len() => {
            Err(StoreError::Newer { found: migrations.len() as u32, known })
        }
        Some(edited) => Err(StoreError::Edited(edited.name.clone())),
        None => Ok(()),
    }
}

/// Refuses a journal that the application cannot run against. Installing pgvector does not make one.
pub(super) fn require_usable(migrations: &[Migration]) -> Result<()> {
    require_ours(migrations)?;
    let mut pending =
        SOURCES.iter().zip(migrations).filter(|(_, it)| it.status == MigrationStatus::Pending);
    if pending.all(|(source, _)| source.needs_pgvector.is_some()) {
        return Ok(());
    }
    let count = |status| migrations.iter().filter(|it| it.status == status).count() as u32;
    let found = count(MigrationStatus::Applied);
    Err(StoreError::Behind { found, needed: found + count(MigrationStatus::Pending) })
}
