//! The fenced block in which lessons reach a model.

mod aside;
mod record;

pub use self::aside::{Aside, append};
use self::record::View;
use crate::{
    model::{
        entry::Entry,
        fence::{BEGIN, END, FOOTER, GUIDANCE, HEADER, LABELS},
        inert::inert,
        key::Id,
    },
    recall::rank::Ranked,
};

/// Changes when the same lessons would be rendered differently. The contract's fixtures carry it.
pub const VERSION: u32 = 1;

/// How large and how detailed a block may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct BlockOptions {
    /// The most lessons in one block. The default is 5.
    pub max_records: usize,
    /// The most bytes in one block, fence included. The default is 8,000.
    pub max_bytes: usize,
    /// Whether records also show every part of their score, their source and more of their text.
    pub verbose: bool,
    /// Whether an error is shown by its class alone, with none of the tool's own words.
    pub errors_by_class: bool,
    /// Whether a lesson's model-written prose is shown. The default is true. Prose may quote an
    /// error, so `errors_by_class` leaves it out too.
    pub model_written: bool,
}

impl Default for BlockOptions {
    fn default() -> Self {
        Self {
            max_records: 5,
            max_bytes: 8000,
            verbose: false,
            errors_by_class: false,
            model_written: true,
        }
    }
}

impl BlockOptions {
    /// Sets the most records in one block.
    #[must_use]
    pub fn max_records(self, max_records: usize) -> Self {
        Self { max_records, ..self }
    }

    /// Sets the most bytes in one block.
    #[must_use]
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// Chooses verbose or compact records.
    #[must_use]
    pub fn verbose(self, verbose: bool) -> Self {
        Self { verbose, ..self }
    }

    /// Chooses to show errors by class alone.
    #[must_use]
    pub fn errors_by_class(self, errors_by_class: bool) -> Self {
        Self { errors_by_class, ..self }
    }

    /// Chooses whether model-written prose is shown.
    #[must_use]
    pub fn model_written(self, model_written: bool) -> Self {
        Self { model_written, ..self }
    }
}

const OWN_PROJECT: &str = "this project";

/// A block that is being filled, within its budget.
pub struct Block {
    options: BlockOptions,
    text: String,
    records: usize,
    pub(super) lessons: usize,
}

impl Block {
    /// The first and last lines of the playbook's record.
    pub(super) const LINES_FRAME_BYTES: usize =
        HEADER.len() + OWN_PROJECT.len() + FOOTER.len() + "1:  ---\n1 ---\n".len();

    /// An empty block.
    pub fn new(options: BlockOptions) -> Self {
        Self { options, text: opening(), records: 0, lessons: 0 }
    }

    fn room(&self) -> usize {
        self.options.max_bytes.saturating_sub(self.text.len() + END.len())
    }

    /// How many bytes the playbook's lines may take, each with its line feed.
    pub fn room_for_lines(&self) -> usize {
        let has_room = self.options.max_records > 0;
        if has_room { self.room().saturating_sub(Self::LINES_FRAME_BYTES) } else { 0 }
    }

    /// Adds the playbook's record, which comes first. Its `lines` are inert already, and fit.
    pub fn add_lines<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        let lines: String = lines.flat_map(|line| [line, "\n"]).collect();
        if !lines.is_empty() {
            self.records += 1;
            self.text += &format!("{HEADER}1: {OWN_PROJECT} ---\n{lines}{FOOTER}1 ---\n");
        }
    }

    /// Adds a lesson's record, and tells whether there was room for it.
    pub fn add_lesson(&mut self, lesson: &Ranked) -> bool {
        let mut view = View::new(lesson, &self.options);
        let has_room = self.lessons < self.options.max_records;
        let fitted = has_room.then(|| view.fit(self.records + 1, self.lessons == 0, self.room()));
        let Some(text) = fitted.flatten() else { return false };
        self.text += &text;
        (self.records, self.lessons) = (self.records + 1, self.lessons + 1);
        true
    }

    /// `None` if it has no record.
    pub fn finish(self) -> Option<String> {
        (self.records > 0).then(|| self.text + END)
    }
}

/// The line of `entry` for a reader in `project`, made inert.
pub fn entry_line(entry: &Entry, project: &str, errors_by_class: bool) -> String {
    let line = entry.line(errors_by_class);
    match &entry.scope.project {
        own if own == project => inert(&line),
        other => inert(&format!("{line} [from project {other}]")),
    }
}

fn opening() -> String {
    format!("{BEGIN}\n{}\n{}\n", GUIDANCE[0], GUIDANCE[1])
}

/// One record. A line with no value is left out.
fn framed(number: usize, id: Id, lines: &[(&str, String)]) -> String {
    let mut text = format!("{HEADER}{number}: {} ---\n", id.short());
    for (label, value) in lines.iter().filter(|(_, value)| !value.is_empty()) {
        debug_assert!(LABELS.contains(label), "`strip` must know {label:?}");
        text.extend([label, inert(value).as_str(), "\n"]);
    }
    text + &format!("{FOOTER}{number} ---\n")
}
