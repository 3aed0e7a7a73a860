//! Tells a failure of the run's own making, which the next agent will not meet.

use super::{
    changes::{History, reverts, runs_file},
    likeness::{bare_name, is_same_file, repeats},
    scratch::{is_scratch, is_test_file},
};
use crate::capture::{
    act::{Act, Role},
    symptom::Observed,
    words::is_among,
};

/// How many acts before a failure are searched for the writing of what failed.
const REACH: usize = 200;
/// How many of an action's operands are looked up.
const OPERANDS: usize = 16;

/// Programs that stop the old version of a program, so that the edited one can start.
const STOPPERS: &str = "kill pkill killall";
/// In an argument, signs that it was made up to see the program refuse it.
const MADE_UP: &str = "nonexistent nonexisting existent doesnotexist invalid bogus";

impl History<'_> {
    /// Whether the act at `at` runs a program, or is given a file, that the run itself wrote.
    pub fn uses_own_file(&self, at: usize) -> bool {
        let action = self.act(at);
        let builds_it = |build: &Act| {
            let mut pairs = build.words.windows(2);
            pairs.any(|pair| pair[0] == "-o" && runs_file(action, &pair[1]))
        };
        self.before(at).any(|earlier| match earlier.role {
            Role::Edit => is_given(action, &earlier.text),
            Role::Build => builds_it(earlier) && self.before(at).any(|it| it.role == Role::Edit),
            _ => false,
        })
    }

    /// Whether `changes` only correct what the run had written before it failed at `at`. An edit
    /// shows no content, so such a remedy says no more than "mend your mistake".
    pub fn mends_own_slip(&self, at: usize, fault: &Observed, changes: &[usize]) -> bool {
        let action = self.act(at);
        let acts = || changes.iter().map(|change| self.act(*change));
        let is_edit = |act: &Act| act.role == Role::Edit || act.edits_in_place();
        let files = || acts().filter(|it| is_edit(it)).map(|it| it.edited_file().unwrap_or(""));
        let only_rewrites = files().next().is_some()
            && acts().all(|act| {
                is_edit(act) || act.role == Role::Build || is_among(&act.name, STOPPERS)
            });
        // Which file an installation depends on is worth knowing, whoever broke it.
        let is_news = |file: &str| {
            action.role == Role::Change
                && !repeats(fault.line(), bare_name(file))
                && !fault.is_misspelt_code()
                && !is_given(action, file)
        };
        // After a change to the source, the tests that it broke were made to fit.
        let refits_tests = action.role == Role::Test
            && files().all(is_test_file)
            && self.before(at).filter_map(Act::edited_file).any(|file| !is_test_file(file));
        // A script that the run wrote can show a fault in a source that it did not.
        let mends_other_source = acts().all(|act| act.role != Role::Build)
            && files().any(|file| !self.has_written(at, file) && !is_given(action, file));
        only_rewrites
            && (files().all(|file| self.has_written(at, file) && !is_news(file))
                || refits_tests
                || action.role == Role::Run && self.uses_own_file(at) && !mends_other_source)
    }

    /// Whether, with `changes`, the run took back or did again the editing that led to `fault`.
    pub fn redoes_own_edit(&self, at: usize, fault: &Observed, changes: &[usize]) -> bool {
        // Which files a throwaway script edited is not known.
        let has_patched = self.before(at).any(|act| {
            act.role == Role::Run
                && self.throwaways.has(act)
                && !is_scratch(act)
                && act.key != self.act(at).key
        });
        let is_own = |file: &str| has_patched || self.has_written(at, file);
        let redoes = |act: &Act| match act.edited_file() {
            Some(file) if fault.is_misspelt_code() => is_own(file),
            Some(file) => {
                !is_given(self.act(at), file)
                    && !is_scratch(act)
                    && self.has_written(at, file)
                    && self.before(at).any(|it| it.role == Role::Run && runs_file(it, file))
            }
            None => {
                reverts(act)
                    && act.operands().take(OPERANDS).any(|it| it.contains('.') && is_own(it))
            }
        };
        !fault.is_about_machine() && changes.iter().any(|change| redoes(self.act(*change)))
    }

    /// Whether, among `changes`, the run rewrote what it had written for the action at `at`. A new
    /// form that worked after that may have had no part in it.
    pub fn rewrites_own_input(&self, at: usize, changes: &[usize]) -> bool {
        let mut files = changes.iter().filter_map(|change| self.act(*change).edited_file());
        files.any(|file| is_given(self.act(at), file) && self.has_written(at, file))
    }

    /// Whether one of `changes` puts back what the run had itself set aside before `at`.
    pub fn undoes_own_change(&self, at: usize, changes: &[usize]) -> bool {
        let verb = |act: &Act| act.operands().next().map(str::to_owned).unwrap_or_default();
        let undoes = |change: &Act, earlier: &Act| match change.name.as_str() {
            _ if earlier.name != change.name => false,
            "mv" => change.operands().eq(Vec::from_iter(earlier.operands()).into_iter().rev()),
            "git stash" => {
                is_among(&verb(change), "pop apply") && !is_among(&verb(earlier), "pop apply")
            }
            _ => false,
        };
        changes.iter().any(|change| self.before(at).any(|it| undoes(self.act(*change), it)))
    }

    /// An empty `file` stands for any edit whose file is not known.
    fn has_written(&self, at: usize, file: &str) -> bool {
        self.before(at).any(|act| match act.edited_file() {
            Some(written) => is_same_file(written, file),
            None => act.role == Role::Edit && file.is_empty(),
        })
    }

    fn before(&self, at: usize) -> impl Iterator<Item = &Act> {
        let earlier = self.timeline[..at].iter().rev().take(REACH);
        earlier.filter(|moment| moment.fault.is_none()).map(|moment| moment.act)
    }
}

/// Whether `action` runs `file`, or has it as an operand.
pub(super) fn is_given(action: &Act, file: &str) -> bool {
    let is_it = |word: &str| bare_name(word.split("::").next().unwrap_or(word)) == bare_name(file);
    runs_file(action, file) || !file.is_empty() && action.operands().take(OPERANDS).any(is_it)
}

/// Whether the agent was trying out error handling, as with `./tool nonexistent.json`.
pub(super) fn was_meant_to_fail(action: &Act, fault: &Observed) -> bool {
    let is_made_up =
        |word: &str| word.split(|c: char| !c.is_alphabetic()).any(|part| is_among(part, MADE_UP));
    let is_refused = |word: &str| repeats(fault.line(), bare_name(word));
    !action.role.judges()
        && action.operands().take(OPERANDS).any(|word| is_made_up(word) && is_refused(word))
}
