//! What the rules are asked about: a later attempt at a failed action, and a fix in the making.

use super::{
    likeness::words_beyond,
    timeline::{Timeline, TimelineEntry},
};
use crate::{
    capture::{
        action::{Action, Argument, ArgumentKind},
        symptom::{Cause, Failure},
        tools::{own_name, sql},
        words::{bare_name, has_word, is_among, parts_of_name},
    },
    model::fix::{FixKind, StepKind},
};

/// Words in the names of tools and arguments that any error may have.
const GENERAL_WORDS: &str = "id ids get list set create update add to of by for the a";

/// A failure, and a later action that may be another attempt at it.
pub(super) struct Pair<'a> {
    pub failed: &'a Action,
    pub failure: &'a Failure,
    pub later: &'a Action,
    pub entries: [&'a TimelineEntry<'a>; 2],
}

impl<'a> Pair<'a> {
    pub fn new(
        failed: &'a TimelineEntry<'a>,
        failure: &'a Failure,
        later: &'a TimelineEntry<'a>,
    ) -> Self {
        Self { failed: failed.action, failure, later: later.action, entries: [failed, later] }
    }

    pub fn added(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        words_beyond(self.later, self.failed)
    }

    pub fn dropped(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        words_beyond(self.failed, self.later)
    }

    /// Whether the error has this word of a command.
    pub fn is_named(&self, word: &str) -> bool {
        let line = self.failure.line();
        has_word(line, word.trim_start_matches('-')) || has_word(line, bare_name(word))
    }

    /// Whether the error names this argument of a tool.
    pub fn names(&self, argument: &Argument) -> bool {
        parts_of_name(&argument.name)
            .iter()
            .any(|it| !is_among(it, GENERAL_WORDS) && self.failure.mentions(it))
    }

    pub fn is_sql(&self) -> bool {
        self.failed.kind == StepKind::Call && self.failed.programs == [sql::PROGRAM]
    }

    /// The arguments of a tool whose change can be the fix. Ids, keys and free text that changed
    /// beside a better explanation are noise.
    pub fn telling_arguments(&self) -> Vec<&'a Argument> {
        let worth = |it: &Argument| match it.kind {
            ArgumentKind::Kept if self.names(it) => 4,
            ArgumentKind::Kept => 3,
            ArgumentKind::Other | ArgumentKind::Text if self.names(it) => 3,
            _ if self.names(it) => 2,
            ArgumentKind::Other | ArgumentKind::Text => 2,
            ArgumentKind::Id => 1,
            ArgumentKind::Nonce => 0,
        };
        let changed = || self.later.changed_arguments(self.failed);
        let most = changed().map(worth).max().unwrap_or_default().max(1);
        changed().filter(|it| worth(it) == most).collect()
    }

    /// Whether the later action has a launcher, a variable or a folder that the failed one lacked.
    pub fn is_launched_otherwise(&self) -> bool {
        let is_new = |setup: &Action| self.failed.setups.iter().all(|it| it.key != setup.key);
        self.later.launchers != self.failed.launchers || self.later.setups.iter().any(is_new)
    }

    /// Whether the error asks for the very change of form that the later action has.
    pub fn form_answers_error(&self) -> bool {
        match self.failure.cause() {
            _ if self.failed.kind == StepKind::Call => !self.telling_arguments().is_empty(),
            Cause::Usage | Cause::Syntax if !self.failed.role.is_test_or_build() => true,
            Cause::Command => self.failed.program() != self.later.program(),
            Cause::Code | Cause::Environment => self.failure.is_timeout(),
            _ => self.dropped().any(|word| self.is_named(word)),
        }
    }
}

/// A failure, and what the run did about it.
pub(super) struct Case<'a> {
    pub timeline: &'a Timeline<'a>,
    /// Where the symptom was first met, and where last.
    pub first: usize,
    pub last: usize,
    pub failed: &'a Action,
    pub failure: &'a Failure,
    /// The attempt that worked, if one did.
    pub success: Option<Pair<'a>>,
    /// All that happened between the last failure and the first attempt without its symptom.
    pub between: &'a [TimelineEntry<'a>],
    /// Those of them that make up the remedy.
    pub changes: Vec<&'a TimelineEntry<'a>>,
    pub kind: FixKind,
}

impl<'a> Case<'a> {
    pub fn actions(&self) -> impl Iterator<Item = &'a Action> + Clone {
        self.changes.iter().map(|it| it.action)
    }

    /// Whether the error names `change`, or what it installs or acts on.
    pub fn names(&self, change: &Action) -> bool {
        if change.kind == StepKind::Call {
            // "order" in `get_order` says nothing if the failed tool is `refund_order`.
            let (own, parts) =
                (parts_of_name(&self.failed.name), parts_of_name(own_name(&change.name)));
            let mut parts = parts
                .iter()
                .filter(|it| !is_among(it, GENERAL_WORDS) && !own.contains(it))
                .peekable();
            if parts.peek().is_some() && parts.all(|it| self.failure.mentions(it)) {
                return true;
            }
        }
        let subject = bare_name(self.failure.subject().unwrap_or_default()).to_lowercase();
        subject.len() > 1 && change.text.to_lowercase().contains(&subject)
            || self.failure.values().iter().any(|value| has_word(&change.text, value))
    }

    /// Whether the run had written `file` before it failed.
    pub fn is_own(&self, file: &str) -> bool {
        self.timeline.has_written(file, self.first)
    }

    /// Whether the run had edited the project before it failed.
    pub fn follows_own_edits(&self) -> bool {
        self.timeline.first_edit < self.first
    }
}
