//! Opens the JSON in a row. One that is damaged is skipped and reported, and one from before this
//! build's rules is sanitized again, so that nothing shows a secret while upkeep is under way.

use std::sync::PoisonError;

use seasoned_core::{
    learn::{playbook::Pool, resanitize},
    model::{
        advice::{Advice, Summary},
        lesson::Lesson,
        record::RunRecord,
    },
};
use seasoned_facts::{episode::Episode, fact::Fact, note::Section};
use seasoned_sanitize::{Sanitized, Sanitizer};
use seasoned_stats::CodeFinding;
use serde::de::DeserializeOwned;

use crate::{
    ApiKey, Grant, Result, StoreError, TenantStore,
    sql::{Row, Statement},
};

/// What a column holds as JSON.
pub(crate) trait Body: DeserializeOwned {
    const TABLE: &str;

    /// Does what sanitizing each of its texts by itself has left undone.
    fn resanitize(&mut self, _was: &Self, _: &Sanitizer) {}
}

macro_rules! bodies {
    ($($type:ty: $table:literal $(=> $finish:expr)?,)*) => {$(
        impl Body for $type {
            const TABLE: &str = $table;
            $(fn resanitize(&mut self, was: &Self, sanitizer: &Sanitizer) {
                $finish(self, was, sanitizer);
            })?
        }
    )*};
}

bodies! {
    Lesson: "lessons" => resanitize::lesson,
    RunRecord: "runs" => resanitize::run,
    Pool: "playbook",
    Vec<Advice>: "playbook",
    Summary: "playbook",
    Section: "notes" => |it, was, _| Section::recut(it, was),
    CodeFinding: "code",
    Fact: "facts" => seasoned_facts::resanitize::fact,
    Episode: "episodes" => seasoned_facts::resanitize::episode,
    Grant: "grants",
    ApiKey: "api_keys",
    Sanitized: "events",
    String: "events",
}

/// Which form of a body is wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    /// Sanitized by this build's rules.
    Clean,
    /// As the row has it. It is only compared, to tell whether the row must be written again.
    Stored,
}

impl TenantStore {
    /// The body in `column`, unless it is damaged.
    pub(crate) fn open<T: Body>(&self, row: &Row, column: usize) -> Option<T> {
        self.open_as(Form::Clean, row, column)
    }

    pub(crate) fn open_as<T: Body>(&self, form: Form, row: &Row, column: usize) -> Option<T> {
        let open = || {
            let text = row.text(column)?;
            let stored: T = self.seal.open(text)?;
            if form == Form::Stored || !self.is_outdated() {
                return Ok(stored);
            }
            let mut clean: T = self.seal.open_through(&self.sanitizer, text)?;
            clean.resanitize(&stored, &self.sanitizer);
            Ok(clean)
        };
        self.unless_damaged(T::TABLE, open())
    }

    /// Whether the row has something else than `clean`, which is what [`Self::open`] made of it.
    pub(crate) fn is_stale<T: Body + PartialEq>(
        &self,
        row: &Row,
        column: usize,
        clean: &T,
    ) -> bool {
        self.is_outdated() && self.open_as::<T>(Form::Stored, row, column).as_ref() != Some(clean)
    }

    /// The bodies in the first column of `rows`.
    pub(crate) fn bodies<T: Body>(&self, rows: Vec<Row>) -> Vec<T> {
        rows.iter().filter_map(|row| self.open(row, 0)).collect()
    }

    /// `limit` bodies, from the rows that `select` reads when it is given a limit.
    pub(crate) async fn page_of_bodies<T: Body>(
        &self,
        limit: usize,
        select: impl Fn(usize) -> Statement,
    ) -> Result<Vec<T>> {
        self.page_of(limit, select, |row| self.open(row, 0)).await
    }

    /// Callers take a short page for the last, so it reads on past damaged rows.
    pub(crate) async fn page_of<T>(
        &self,
        limit: usize,
        select: impl Fn(usize) -> Statement,
        open: impl Fn(&Row) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut asked = limit;
        loop {
            let rows = self.read(select(asked)).await?;
            let page = Vec::from_iter(rows.iter().filter_map(&open).take(limit));
            if page.len() == limit || rows.len() < asked {
                return Ok(page);
            }
            asked = asked.saturating_mul(2);
        }
    }

    /// The tenant's key has been checked, so whatever fails to open is damaged.
    pub(crate) fn unless_damaged<T>(&self, table: &'static str, opened: Result<T>) -> Option<T> {
        let is_news = || self.reported.lock().unwrap_or_else(PoisonError::into_inner).insert(table);
        if opened.is_err() && is_news() {
            (self.on_damage)(StoreError::Skipped(table));
        }
        opened.ok()
    }
}
