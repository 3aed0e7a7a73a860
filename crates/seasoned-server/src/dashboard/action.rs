//! What every form that changes something shares: it names what its page showed, and leads back
//! to that page with a notice, so that a reload does not repeat it.

use axum::{http::Uri, response::Redirect};
use seasoned::{
    facts::{self, Fact, FactHistory},
    lesson::Lesson,
    playbook::Entry,
};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{ROOT, Visit};

/// The notice for an action that was refused, because its page was out of date.
pub const STALE: &str = "stale";

/// Each value of `?done=`, the class of its notice, and the notice.
#[rustfmt::skip]
const NOTICES: &[(&str, &str, &str)] = &[
    (STALE, "alert", "Nothing was done: it had changed since that page showed it. This is how it stands now."),
    ("partly", "alert", "Some had changed since that page showed them, and were left alone. The others are done."),
    ("unchosen", "alert", "Nothing was selected."),
    ("twin-revoked", "alert", "Agents will not be shown it: an equal lesson was revoked earlier, and that stands."),
    ("twin-retired", "alert", "Agents will not be shown it: it joined an equal lesson that has stopped working."),
    ("approved", "done", "Approved. Agents can now be shown it."),
    ("approved-several", "done", "Approved. Agents can now be shown them."),
    ("rejected", "done", "Rejected. It is kept as revoked, so that harvesting again does not bring it back."),
    ("revoked", "done", "Revoked. No later run will bring it back."),
    ("revoked-several", "done", "Revoked. No later run will bring them back."),
    ("deleted", "done", "Deleted, with its runs."),
    ("added", "done", "Added. Agents can now be shown it."),
    ("edited", "done", "Saved. No later run will change these words."),
    ("pinned", "done", "Pinned. It gets room in the briefing before any other."),
    ("unpinned", "done", "Unpinned."),
    ("resolved", "done", "Confirmed. Whatever disagreed with it has ended."),
    ("forgotten", "done", "Forgotten. Its history is kept."),
    ("cleared", "done", "The playground is empty again."),
];

impl Visit {
    /// The class and the text of what the action before this page has to say.
    pub fn notice(&self) -> Option<(&'static str, &'static str)> {
        NOTICES.iter().find(|it| it.0 == self.param("done")).map(|it| (it.1, it.2))
    }

    /// Whether the form's page showed `subject` as it is now.
    pub fn has_seen(&self, subject: &impl Seen) -> bool {
        self.field("seen") == subject.seen()
    }

    /// The page that the action began on, and the place in it, or else the page at `path`.
    pub fn back(&self, path: &str) -> String {
        let back = if self.is_post() { self.field("back") } else { self.param("back") };
        if is_page(back) { back.into() } else { self.link(path) }
    }

    /// Leads [back](Self::back) once the action is `done`.
    pub fn onward(&self, path: &str, done: &str) -> Redirect {
        let back = self.back(path);
        let (page, place) = back.split_at(back.find('#').unwrap_or(back.len()));
        let joint = if page.contains('?') { '&' } else { '?' };
        Redirect::to(&format!("{page}{joint}done={done}{place}"))
    }

    /// This page, at the row that will be nearest once the row `at` has left the list.
    pub fn beside(&self, rows: impl Iterator<Item = String>, at: usize) -> String {
        let others = rows.enumerate().filter(|(other, _)| *other != at).take(at + 1);
        others.last().map_or(self.here(), |(_, row)| format!("{}#{row}", self.here()))
    }
}

/// Whether `address` is one of the dashboard's, and safe to redirect to.
pub fn is_page(address: &str) -> bool {
    address.starts_with(ROOT)
        && address.bytes().all(|byte| byte.is_ascii_graphic())
        && address.parse::<Uri>().is_ok()
}

/// What a person decides about.
pub trait Seen {
    /// What a decision rests on. It leaves out counts, which change with every run.
    fn state(&self) -> Value;

    /// A digest of that, for a form to send back.
    fn seen(&self) -> String {
        const_hex::encode(&Sha256::digest(self.state().to_string())[..6])
    }
}

impl Seen for Lesson {
    /// A draft's steps grow while its turn goes on.
    fn state(&self) -> Value {
        let is_unchecked = self.verified_at.is_none();
        json!([self.status, is_unchecked.then_some((&self.steps, &self.fixes))])
    }
}

impl Seen for Entry {
    fn state(&self) -> Value {
        json!([self.status, self.advice, self.pinned])
    }
}

impl Seen for Fact {
    fn state(&self) -> Value {
        json!([self.status, self.confirmed, self.doubted_at, self.rivals, self.endings])
    }
}

impl Seen for FactHistory {
    /// To confirm a fact that has ended is to end whichever has its place by now.
    fn state(&self) -> Value {
        match self.fact.fact.status {
            facts::Status::Active => self.fact.fact.state(),
            _ => self.lineage.iter().map(|it| json!([it.fact.id, it.fact.state()])).collect(),
        }
    }
}
