//! What a person says about an entry, which outlasts the votes that it came from.

use seasoned_sanitize::{Sanitized, derived};

use super::pool::Pool;
use crate::model::{
    advice::{Advice, Savings, Summary},
    entry::{Entry, Kind, Status},
    identity::Scope,
    key::Id,
    vote::{Key, Topic},
};

/// The most that a person may write in one entry, in characters.
pub const MAX_TEXT_CHARS: usize = 400;

/// What a person does to an entry.
#[derive(Debug, Clone)]
pub enum Decision {
    /// Gives it these words, as this user.
    Edit(Sanitized, Option<String>),
    /// Pins or unpins it.
    Pin(bool),
    /// Makes it active.
    Approve,
    /// Withdraws it for good.
    Revoke,
    /// Notes that it had stopped working in the store that it came from.
    Retire,
}

impl Decision {
    /// How the audit log says it.
    pub(crate) fn verb(&self) -> &'static str {
        match self {
            Self::Edit(..) => "edited",
            Self::Pin(true) => "pinned",
            Self::Pin(false) => "unpinned",
            Self::Approve => "approved",
            Self::Revoke => "revoked",
            Self::Retire => "retired",
        }
    }
}

impl Topic {
    /// The topic that the taught entry `id` has to itself.
    pub fn taught(id: Id) -> Self {
        Self { id, purpose: None }
    }
}

impl Entry {
    /// What `author` wrote.
    #[doc(hidden)]
    pub fn taught(id: Id, scope: Scope, text: Sanitized, author: Option<String>) -> Self {
        Self { author, ..Self::new(id, Kind::Taught, scope, text) }.worded()
    }
}

impl Pool {
    /// Keeps `entry` whole, with no votes behind it.
    pub(crate) fn keep(&mut self, entry: Entry, keys: Vec<Key>, row: Id) {
        self.rulings.push(Advice {
            entry,
            keys,
            program: None,
            numbers: Vec::new(),
            is_only_hint: false,
            is_risky: false,
            lapses_at: None,
            savings: Savings::default(),
            order: 0,
            repeats: (0, 0),
            lessons: Vec::new(),
            before: None,
            pool: row,
            topic: self.topic.id,
            cues: Vec::new(),
        });
    }

    /// Applies `decision` to the entry `id`. Tells whether the pool has that entry.
    pub(crate) fn decide(&mut self, id: Id, decision: &Decision, summary: &mut Summary) -> bool {
        let same = self.advice.iter().filter(|it| it.entry.id == id);
        let Some(mut ruling) = same.min_by_key(|it| it.entry.status).cloned() else { return false };
        ruling.cues.clear();
        let entry = &mut ruling.entry;
        match decision {
            Decision::Edit(text, author) => {
                // The text may be the whole line, copied and changed.
                let advice = text.strip_prefix(&entry.opening(false)).unwrap_or(text);
                (entry.advice, entry.author) = (derived(advice), author.clone());
                entry.edited = entry.kind != Kind::Taught;
            }
            Decision::Pin(pinned) => entry.pinned = *pinned,
            Decision::Approve if entry.status == Status::Active => return true,
            Decision::Approve => {
                (entry.status, entry.approved) = (Status::Active, entry.kind != Kind::Taught);
                self.standing(&ruling.keys).streak = 0;
            }
            Decision::Revoke => {
                entry.status = Status::Revoked;
                summary.revoked.extend(&ruling.keys);
            }
            Decision::Retire => {
                self.retire(&ruling.keys, None);
                return true;
            }
        }
        self.rulings.retain(|it| it.entry.id != id);
        let Entry { kind, status, pinned, edited, approved, .. } = ruling.entry;
        if kind == Kind::Taught || status == Status::Revoked || pinned || edited || approved {
            self.rulings.push(Advice { lapses_at: None, is_only_hint: false, ..ruling });
        }
        true
    }

    /// Puts each ruling in the place of what the runs say, with their counts. Its words stay as
    /// the person saw them, so no later run can change what was approved.
    pub(super) fn apply_rulings(&self, advice: &mut Vec<Advice>, summary: &Summary) {
        for mut ruling in self.rulings.iter().cloned() {
            let id = ruling.entry.id;
            let agreed =
                advice.extract_if(.., |it| it.entry.id == id).min_by_key(|it| it.entry.status);
            if let Some(Advice { entry, savings, repeats, lessons, .. }) = agreed {
                let ours = &mut ruling.entry;
                (ours.runs, ours.failed, ours.met) = (entry.runs, entry.failed, entry.met);
                (ruling.savings, ruling.repeats, ruling.lessons) = (savings, repeats, lessons);
                if ours.status == Status::Proposed
                    && entry.status == Status::Active
                    && ours.advice == entry.advice
                {
                    ours.status = Status::Active;
                }
            }
            if ruling.keys.iter().any(|key| summary.revoked.contains(key)) {
                ruling.entry.status = Status::Revoked;
            }
            advice.insert(0, Advice { entry: ruling.entry.clone().worded(), ..ruling });
        }
    }

    /// Drops the rulings that quote words which no run is left to vouch for. It follows an erasure.
    pub(crate) fn drop_unfounded(&mut self) {
        let mut rulings = std::mem::take(&mut self.rulings);
        rulings.retain(|ruling| {
            let behind = || self.all_ballots().filter(|it| it.has_all(&ruling.keys));
            let parts = || behind().flat_map(|it| it.spellings.iter()).flat_map(|(parts, _)| parts);
            let is_known =
                |word: &str| word.starts_with('<') || parts().any(|it| it.text.contains(word));
            let Entry { advice, subject, symptoms, edited, .. } = &ruling.entry;
            let subjects = || behind().flat_map(|it| it.subjects.iter()).map(|(it, _)| it);
            let has_line = |line| {
                subjects().any(|it| it.symptom.iter().any(|it| it.line.as_ref() == Some(line)))
            };
            let mut quoted = advice.split('`').skip(1).step_by(2).flat_map(str::split_whitespace);
            ruling.keys.is_empty()
                || behind().next().is_some()
                    && (*edited || quoted.all(is_known))
                    && subject.iter().all(|text| subjects().any(|it| it.text == *text))
                    && symptoms.iter().all(has_line)
        });
        self.rulings = rulings;
    }

    /// Drops what `user` wrote.
    pub(crate) fn erase_author(&mut self, user: &str) {
        self.rulings.retain(|ruling| ruling.entry.author.as_deref() != Some(user));
    }
}
