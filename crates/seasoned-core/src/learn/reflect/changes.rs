//! Finds what changed between two moments of a run, and which of it can bear on a failure.

use std::ops::Range;

use super::{
    attempts::Sequel,
    likeness::{bare_name, repeats},
    own_work::is_given,
    scratch::{Throwaways, is_aside, is_scratch},
    timeline::Moment,
};
use crate::{
    capture::{
        act::{Act, Role},
        symptom::{Cause, Observed},
        words::is_among,
    },
    model::fix::StepKind,
};

/// With more changes than this between a failure and a success, nobody knows which one helped.
pub(super) const MAX_REMEDY: usize = 4;
/// Of a long stretch, this many changes are read at each end.
const END_CHANGES: usize = 32;

/// How many of a change's operands are compared with the action's.
pub(super) const TARGETS: usize = 16;

/// Commands that record work, and so matter only to git itself.
const BOOKKEEPING: &[&str] = &["git add", "git commit", "git push", "git tag"];
const PROSE_FILES: &[&str] = &[".md", ".rst"];
const MANIFESTS: &[&str] = &[".txt", ".toml", ".json", ".mod", "Gemfile"];
const PREPARATIONS: &str =
    "update venv virtualenv ensurepip create config add-apt-repository ldconfig ln";
/// Programs that no installation can have been for.
const ALWAYS_INSTALLED: &str = "od ls find cat head tail grep sed awk wc du stat cp mv rm";
/// In a script's name, signs that it makes something.
const MAKING: &[&str] = &[
    "gen", "setup", "migrat", "seed", "build", "install", "init", "fix", "format", "update", "sync",
];

/// A run, indexed for asking what happened between two moments.
pub(super) struct History<'a> {
    pub timeline: &'a [Moment<'a>],
    pub sequels: &'a [Option<Sequel>],
    pub throwaways: Throwaways<'a>,
    /// The places of the moments that change state, or tried to.
    changes: Vec<usize>,
}

impl<'a> History<'a> {
    pub fn new(timeline: &'a [Moment<'a>], sequels: &'a [Option<Sequel>]) -> Self {
        let changes = (0..timeline.len()).filter(|at| timeline[*at].is_change()).collect();
        Self { timeline, sequels, throwaways: Throwaways::of(timeline), changes }
    }

    pub fn act(&self, at: usize) -> &'a Act {
        self.timeline[at].act
    }

    /// The distinct changes in `span`, other than runs of `action` and of the line that it was in.
    pub fn changes_in(&self, span: Range<usize>, action: &Moment<'_>) -> Vec<usize> {
        let place = |at: usize| self.changes.partition_point(|change| *change < at);
        let all = &self.changes[place(span.start)..place(span.end.max(span.start))];
        let (head, rest) = all.split_at(all.len().min(END_CHANGES));
        let identity = |at: usize| (self.act(at).key, self.timeline[at].fault.is_some());
        let mut changes: Vec<usize> = Vec::new();
        for &at in head.iter().chain(&rest[rest.len().saturating_sub(END_CHANGES)..]) {
            if !self.timeline[at].is_rerun_of(action)
                && changes.iter().all(|known| identity(*known) != identity(at))
            {
                changes.push(at);
            }
        }
        changes
    }

    /// Leaves out the changes that cannot have helped `action` past `fault`.
    pub fn relevant(&self, mut changes: Vec<usize>, action: &Act, fault: &Observed) -> Vec<usize> {
        if changes.is_empty() {
            return changes;
        }
        let subject =
            fault.subject().map(|subject| bare_name(subject).to_lowercase()).unwrap_or_default();
        let values = fault.values();
        let is_named = |act: &Act| {
            subject.len() > 1 && act.text.to_lowercase().contains(&subject)
                || values.iter().any(|value| repeats(&act.text, value))
        };
        let any = |is_it: &dyn Fn(&Act) -> bool| changes.iter().any(|at| is_it(self.act(*at)));
        let is_code = fault.cause() == Cause::Code;
        let named_installers: Vec<_> = (changes.iter().map(|at| self.act(*at)))
            .filter(|act| !is_code && act.installs() && is_named(act))
            .map(|act| act.name.as_str())
            .collect();
        let was_installed = !named_installers.is_empty();
        let was_supplied = fault.lacks_software() && any(&Act::installs);
        let was_permitted = fault.line().contains("Permission denied")
            && any(&|act| act.name == "chmod" && act.operands().any(|it| is_given(action, it)));
        let is_run = |edit: &Act| any(&|act| runs_file(act, &edit.text));
        let is_throwaway = |act: &Act| self.throwaways.has(act) && !is_given(action, &act.text);
        let has_lasting_edit = any(&|act| act.role == Role::Edit && !self.throwaways.has(act));
        // A script that was written and run did its work by running.
        let was_edited = any(&|act| act.role == Role::Edit && !is_run(act) && !is_scratch(act));
        let edits = || changes.iter().map(|at| self.act(*at)).filter(|act| act.role == Role::Edit);
        let scripts: Vec<_> = edits().filter(|edit| is_run(edit)).collect();
        let edited: Vec<_> = edits().filter_map(Act::edited_file).collect();
        let has_edits = edits().next().is_some();
        let has_named = any(&is_named);
        let has_shell_work =
            action.kind == StepKind::Command && any(&|act| act.kind != StepKind::Call);

        changes.retain(|at| {
            let act = self.act(*at);
            let is_file_among =
                |endings: &[&str]| endings.iter().any(|ending| act.text.ends_with(ending));
            let is_beside_the_point = match (act.role, act.kind) {
                _ if is_scratch(act) && !runs_file(action, &act.text) => true,
                _ if has_lasting_edit && is_throwaway(act) => true,
                // Beside a command or an edit, a tool of which nothing is known is the harness's.
                (_, StepKind::Call) if has_shell_work && act.text.is_empty() => true,
                _ if was_permitted => !is_among(&act.name, "chmod chown"),
                _ if was_supplied && act.installs() => {
                    named_installers.contains(&act.name.as_str())
                }
                (Role::Change | Role::Run, _) if was_installed && was_supplied => !prepares(act),
                (Role::Edit, _) if act.text.is_empty() => !edited.is_empty(),
                (Role::Edit, _) => {
                    is_file_among(PROSE_FILES) && !repeats(&action.text, bare_name(&act.text))
                        || (was_installed || was_supplied) && !is_file_among(MANIFESTS)
                        || is_aside(act, action)
                            && scripts.iter().all(|script| script.key != act.key)
                }
                // Between edits, an agent runs things to see what they do.
                (Role::Run, StepKind::Command) => {
                    let is_helper = !was_edited
                        && scripts.iter().any(|edit| {
                            runs_file(act, &edit.text) && !runs_file(action, &edit.text)
                        });
                    has_edits
                        && !is_helper
                        && (is_code || act.name == action.name)
                        && !MAKING.iter().any(|sign| act.text.contains(sign))
                }
                _ => {
                    BOOKKEEPING.contains(&act.name.as_str())
                        && !is_among(action.program(), "git gh")
                }
            };
            // Trying out the mended input names the error's file, and changes nothing.
            let is_trial = act.role == Role::Run
                && scripts.iter().any(|it| runs_file(act, &it.text) && is_given(action, &it.text));
            // Deleting lines of a file, or starting it afresh, is part of editing it.
            let is_part_of_edit = (act.edits_in_place() || reverts(act))
                && act.operands().last().is_some_and(|file| edited.contains(&file));
            let is_incidental =
                is_trace(act) || is_trial || is_part_of_edit || self.throwaways.is_cleared_by(act);
            !is_incidental && (is_named(act) || !is_beside_the_point)
        });
        // An installation that was made again had not worked, whatever its pipeline said.
        let attempts = changes.clone();
        changes.retain(|at| {
            let act = self.act(*at);
            let repeats_it = |later: &Act| {
                later.name == act.name
                    && act.operands().take(TARGETS).all(|it| later.operands().any(|own| own == it))
            };
            !act.installs()
                || act.operands().next().is_none()
                || !attempts.iter().any(|later| later > at && repeats_it(self.act(*later)))
        });
        // A look that failed is often repeated much later, for reasons of its own.
        let is_probe =
            action.role == Role::Look && matches!(fault.cause(), Cause::File | Cause::Name);
        if changes.len() > MAX_REMEDY && has_named || is_probe && (has_named || changes.len() > 1) {
            changes.retain(|at| is_named(self.act(*at)));
        }
        changes
    }

    /// Those of `changes` that the new form `worked` of the action `failed` can depend on.
    pub fn needed_by(
        &self,
        mut changes: Vec<usize>,
        worked: &Act,
        failed: &Act,
        fault: &Observed,
    ) -> Vec<usize> {
        let is_new = |word: &str| {
            word.len() > 2 && repeats(&worked.text, word) && !repeats(&failed.text, word)
        };
        let is_query = failed.role == Role::Look || failed.kind == StepKind::Call;
        let is_answered_by_form = match fault.cause() {
            _ if fault.is_timeout() => !failed.role.judges(),
            Cause::Usage | Cause::Syntax => !failed.role.judges(),
            Cause::Unknown => is_query,
            Cause::Package => true,
            Cause::Command => failed.program() != worked.program(),
            _ => false,
        };
        changes.retain(|at| {
            let act = self.act(*at);
            let has_same_target = || {
                act.operands().take(TARGETS).any(|word| failed.operands().any(|own| own == word))
            };
            let is_another_attempt =
                act.name == failed.name && !act.role.judges() && has_same_target();
            let provides = || act.operands().take(TARGETS).chain([act.text.as_str()]).any(is_new);
            let can_supply = match fault.cause() {
                Cause::Package => prepares(act),
                Cause::Command if is_among(worked.program(), ALWAYS_INSTALLED) => false,
                _ => act.installs() && !fault.is_timeout(),
            };
            !is_another_attempt && (!is_answered_by_form || can_supply || provides())
        });
        changes
    }
}

/// Whether `act` runs `file` as a script.
pub(super) fn runs_file(act: &Act, file: &str) -> bool {
    !file.is_empty() && act.script().is_some_and(|script| bare_name(script) == bare_name(file))
}

/// `bash -x job.sh` is run to see what the script does.
fn is_trace(act: &Act) -> bool {
    is_among(&act.name, "sh bash") && act.words.first().is_some_and(|flag| flag == "-x")
}

/// Whether it may put a file back as it was committed.
pub(super) fn reverts(act: &Act) -> bool {
    matches!(act.name.as_str(), "git checkout" | "git restore")
}

/// Whether it readies the machine for an installation, or makes one visible.
pub(super) fn prepares(act: &Act) -> bool {
    act.role == Role::Setup || act.name.split(' ').any(|word| is_among(word, PREPARATIONS))
}
