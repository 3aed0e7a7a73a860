//! Puts a block together: the playbook's lines first, then the lessons that add to them.

use std::{collections::BTreeSet, fmt, sync::Arc};

use schemars::JsonSchema;
use seasoned_sanitize::{Sanitized, derived};
use serde::{Deserialize, Serialize};

use super::{
    block::{Block, BlockOptions, entry_line},
    briefing::{self, Reader},
    novelty,
    rank::{LeftOut, Ranked, fixes_for},
};
use crate::{
    capture::symptom::Failure,
    model::{
        advice::{Advice, Excerpt},
        entry::{Entry, Kind},
        environment::{Environment, system_of},
        key::Id,
    },
};

/// The most bytes in the briefing's record, and in a block with two hints.
pub const BRIEFING_BYTES: usize = 1200;
const TWO_HINTS_BYTES: usize = 700;
/// How many of the entries that a context was given count for its later runs, the latest first.
const MAX_POOLS: usize = 48;

/// What a block is for.
pub struct Request<'a> {
    /// The caller's project.
    pub project: &'a str,
    /// Empty for a hint.
    pub task: &'a str,
    /// The failure that the agent just met.
    pub failure: Option<&'a Failure>,
    /// The files that it has just edited.
    pub edited: &'a [String],
    /// Where the agent runs.
    pub environment: &'a Environment,
    /// Whether the block opens with the briefing.
    pub briefing: bool,
    /// Its size and detail.
    pub options: BlockOptions,
}

impl Request<'_> {
    fn reader(&self) -> Reader<'_> {
        Reader { project: self.project, system: system_of(self.environment) }
    }

    /// The best fix for its failure, and a second if it truly differs.
    pub fn hints(&self, playbooks: &[Excerpt]) -> Vec<Advice> {
        self.failure.map(|it| briefing::hints(playbooks, it, self.reader())).unwrap_or_default()
    }
}

/// An entry of the playbook, as a block has it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "BriefingLine")]
#[non_exhaustive]
pub struct Line {
    /// The entry's id.
    pub id: Id,
    /// Its kind.
    pub kind: Kind,
    /// Its line in the block.
    pub text: Sanitized,
    /// The error lines that it prevents.
    pub symptoms: Vec<Sanitized>,
    /// The runs that bear it out.
    pub runs: u64,
}

/// What an agent's context has been given, so that it is not said again.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Shown {
    /// The lessons that matched the present run, which can give feedback on them.
    delivered: BTreeSet<Id>,
    /// The pools of its entries. They hold for any task, so each later run can try them.
    pools: Vec<Id>,
    /// Lessons whose advice it has.
    lessons: BTreeSet<Id>,
    /// Entries that it was given in a briefing.
    briefed: BTreeSet<Id>,
    /// Entries that it was given as hints.
    hinted: BTreeSet<Id>,
    /// The error lines whose fixes came with a lesson.
    fixed: BTreeSet<Sanitized>,
    is_briefed: bool,
    /// Recipes that it was reminded of in the present run.
    reminded: BTreeSet<Id>,
    /// Whether the context has an entry already, as from a file of instructions.
    #[serde(skip)]
    has_entry: HasEntry,
}

/// Tells whether an agent has an entry from elsewhere.
#[derive(Clone, Default)]
pub struct HasEntry(pub Option<Arc<EntryTest>>);

type EntryTest = dyn Fn(&Entry) -> bool + Send + Sync;

impl fmt::Debug for HasEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HasEntry")
    }
}

impl Shown {
    /// What a delivery token names: the lessons shown, and the pools of the entries.
    pub fn delivered(&self) -> impl Iterator<Item = Id> {
        self.delivered.iter().chain(&self.pools).copied().collect::<BTreeSet<_>>().into_iter()
    }

    /// Whether it has been given nothing.
    pub fn is_empty(&self) -> bool {
        self.lessons.is_empty() && self.pools.is_empty()
    }

    /// Begins another run in the same context. A lesson counts for it only if it matches again.
    pub fn next_run(&mut self) {
        self.delivered.clear();
        self.reminded.clear();
    }

    /// Leaves the entries that the agent `has` out of its briefing.
    pub fn assume(&mut self, has: HasEntry) {
        self.has_entry = has;
    }

    fn add_pool(&mut self, pool: Id) {
        self.pools.retain(|it| *it != pool);
        self.pools.insert(0, pool);
        self.pools.truncate(MAX_POOLS);
    }
}

/// A block, and the playbook's lines in it.
#[derive(Debug, Clone, Default)]
pub struct Answer {
    /// `None` if there is nothing to say.
    pub block: Option<String>,
    /// In the block's order.
    pub lines: Vec<Line>,
    /// How many lessons have a record in it.
    pub lessons: usize,
}

/// Makes the block, marks the lessons whose advice is not in it, and notes what was `shown`.
pub fn answer(
    request: &Request<'_>,
    playbooks: &[Excerpt],
    ranked: &mut [Ranked],
    shown: &mut Shown,
) -> Answer {
    let mut block = Block::new(request.options);
    let (chosen, lines): (Vec<_>, Vec<_>) =
        choose(request, playbooks, &block, shown).into_iter().unzip();
    block.add_lines(lines.iter().map(|it| it.text.as_str()));
    let all = || playbooks.iter().flat_map(|it| it.best.iter().chain(&it.for_error));
    let is_chosen = |it: &&Advice| chosen.iter().any(|one| one.entry.id == it.entry.id);
    all().filter(is_chosen).for_each(|it| shown.add_pool(it.pool));

    let is_known =
        |it: &&Advice| shown.briefed.contains(&it.entry.id) || shown.hinted.contains(&it.entry.id);
    let said: Vec<_> = all().filter(is_known).chain(&chosen).collect();
    let summaries: Vec<_> = playbooks.iter().map(|it| &it.summary).collect();
    let mut unsourced: Vec<_> =
        chosen.iter().filter(|it| shown.hinted.contains(&it.entry.id)).collect();
    let (mut lessons, mut steps) = (0, Vec::new());
    for entry in ranked.iter_mut().filter(|it| it.left_out.is_none()) {
        let id = entry.lesson.id;
        entry.left_out = if !entry.by_task {
            // Of the lessons that hold a hint's fix, only the first is listed.
            let hint = unsourced.iter().position(|it| it.lessons.contains(&id));
            let reason = if chosen.is_empty() { LeftOut::NothingToTell } else { LeftOut::Repeats };
            hint.map(|at| unsourced.remove(at)).is_none().then_some(reason)
        } else if shown.lessons.contains(&id) {
            shown.delivered.insert(id);
            Some(LeftOut::Repeats)
        } else if lessons == request.options.max_records {
            Some(LeftOut::OverBudget)
        } else if novelty::is_withdrawn(&entry.lesson, &summaries) {
            Some(LeftOut::Withdrawn)
        } else {
            let useful = novelty::useful(entry, request.task);
            let fixed: Vec<_> = useful
                .fixes
                .iter()
                .filter(|it| it.is_overcome())
                .filter_map(|it| it.symptom.line.clone())
                .collect();
            let mut view = Ranked { lesson: useful, matching_fixes: Vec::new(), ..*entry };
            let is_empty = view.lesson.fixes.is_empty() && view.lesson.steps.is_empty();
            // A run that followed a lesson leaves a copy of its steps, without the fixes.
            let is_copy = view.lesson.fixes.is_empty() && steps.contains(&view.lesson.steps);
            let has_fixes = !view.lesson.fixes.is_empty();
            let is_new = novelty::adds_to(&mut view.lesson, &said);
            view.matching_fixes = fixes_for(&view.lesson, request.failure);
            match () {
                _ if is_empty => Some(LeftOut::NothingToTell),
                _ if is_copy => Some(LeftOut::Repeats),
                _ if is_new && !block.add_lesson(&view) => Some(LeftOut::OverBudget),
                _ => {
                    steps.extend(has_fixes.then_some(view.lesson.steps));
                    shown.lessons.insert(id);
                    shown.fixed.extend(fixed);
                    lessons += 1;
                    None
                }
            }
        };
        if entry.left_out.is_none() {
            shown.delivered.insert(id);
        }
    }
    Answer { lessons: block.lessons, block: block.finish(), lines }
}

/// The `entries` in the order in which an agent needs them, which their counts do not change.
pub fn in_reading_order(mut entries: Vec<Advice>) -> Vec<Entry> {
    entries.sort_by_cached_key(|it| (briefing::reading_order(it), it.entry.without_counts()));
    entries.into_iter().map(|it| it.entry).collect()
}

/// A block of as many of `entries` as fit, with no limit but the block's own.
pub fn whole(request: &Request<'_>, entries: Vec<Advice>) -> Option<String> {
    let mut block = Block::new(request.options);
    let mut room = block.room_for_lines();
    let active = entries.iter().filter(|it| request.reader().may_see(it, &[]));
    let mut lines: Vec<_> =
        active.map(|it| (briefing::reading_order(it), line(it, request).text)).collect();
    lines.retain(|(_, text)| room.checked_sub(text.len() + 1).map(|left| room = left).is_some());
    lines.sort_by(|a, b| a.0.cmp(&b.0));
    block.add_lines(lines.iter().map(|(_, text)| text.as_str()));
    block.finish()
}

/// The hints and reminders, and then as much of the briefing as there is room for.
fn choose(
    request: &Request<'_>,
    playbooks: &[Excerpt],
    block: &Block,
    shown: &mut Shown,
) -> Vec<(Advice, Line)> {
    let (mut room, mut chosen) = (block.room_for_lines(), Vec::<(Advice, Line)>::new());

    // An agent that meets the error in spite of the briefing has missed the fix, and gets it once more.
    let is_known = |it: &Advice| {
        shown.hinted.contains(&it.entry.id)
            || it.entry.symptoms.iter().any(|line| shown.fixed.contains(line))
    };
    let hints: Vec<_> = request.hints(playbooks).into_iter().filter(|it| !is_known(it)).collect();
    let mut used = request.options.max_bytes.saturating_sub(room);
    for hint in hints {
        let line = line(&hint, request);
        let bytes = line.text.len() + 1;
        if bytes <= room && (chosen.is_empty() || used + bytes <= TWO_HINTS_BYTES) {
            (room, used) = (room - bytes, used + bytes);
            shown.hinted.insert(hint.entry.id);
            chosen.push((hint, line));
        }
    }
    for recipe in briefing::reminders(playbooks, request.edited, request.reader()) {
        let line = line(&recipe, request);
        if line.text.len() < room && shown.reminded.insert(recipe.entry.id) {
            room -= line.text.len() + 1;
            chosen.push((recipe, line));
        }
    }
    if !request.briefing || request.task.is_empty() || shown.is_briefed {
        return chosen;
    }
    room = room.min(BRIEFING_BYTES - Block::LINES_FRAME_BYTES);
    let hints = chosen.len();
    for advice in briefing::candidates(playbooks, request.task, room, request.reader()) {
        let is_said = |(it, _): &(Advice, Line)| {
            it.entry.id == advice.entry.id
                || it.entry.kind == Kind::Recipe
                    && advice.entry.kind == Kind::Recipe
                    && it.keys == advice.keys
        };
        if shown.has_entry.0.as_ref().is_some_and(|has| has(&advice.entry)) {
            shown.briefed.insert(advice.entry.id);
            shown.add_pool(advice.pool);
            continue;
        }
        // Check the length first, since building the line is slower.
        let entry = &advice.entry;
        let shortest = if request.options.errors_by_class { &entry.advice } else { &entry.text };
        if shortest.len() >= room || chosen.iter().any(is_said) {
            continue;
        }
        let line = line(&advice, request);
        if let Some(left) = room.checked_sub(line.text.len() + 1) {
            room = left;
            shown.briefed.insert(advice.entry.id);
            chosen.push((advice, line));
        }
    }
    shown.is_briefed = chosen.len() > hints;
    chosen[hints..].sort_by_key(|(it, _)| briefing::reading_order(it));
    chosen
}

fn line(Advice { entry, .. }: &Advice, request: &Request<'_>) -> Line {
    let by_class = request.options.errors_by_class;
    Line {
        id: entry.id,
        kind: entry.kind,
        text: derived(entry_line(entry, request.project, by_class)),
        symptoms: if by_class { Vec::new() } else { entry.symptoms.clone() },
        runs: entry.runs,
    }
}
