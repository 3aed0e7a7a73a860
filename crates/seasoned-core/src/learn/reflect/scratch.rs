//! Tells the files that an agent writes for its own use, which the next agent will not have.

use std::collections::HashSet;

use super::{likeness::bare_name, own_work::is_given, timeline::Moment};
use crate::capture::{
    act::{Act, Role},
    words::is_among,
};

const SCRIPTS: &[&str] = &[".py", ".js", ".mjs", ".sh", ".rb"];
/// In a file's name, signs that it was written only to look into a failure.
const SCRATCH: &str = "debug repro reproduce scratch inspect explore investigate diagnose";
/// In a file's name, signs that it tries out other code.
const TRIALS: &str = "test verify check demo";
/// In a script's name, signs that it stands in for an editor.
const PATCHES: &str = "apply patch modify edit replace fix update";

/// The files that a run wrote and then deleted, or wrote and ran only to edit others.
pub(super) struct Throwaways<'a>(HashSet<&'a str>);

impl<'a> Throwaways<'a> {
    pub fn of(timeline: &[Moment<'a>]) -> Self {
        let (mut deleted, mut run) = (HashSet::new(), HashSet::new());
        let (mut seen, mut throwaways) = (HashSet::new(), HashSet::new());
        // Backwards, so that a file's last writing decides.
        for act in timeline.iter().rev().map(|moment| moment.act) {
            if act.name == "rm" {
                deleted.extend(act.operands().map(plain));
            }
            run.extend(act.script().map(plain));
            for file in written_files(act).filter(|file| seen.insert(*file)) {
                let folders = file.match_indices('/').map(|(at, _)| &file[..at]);
                if folders.chain([file]).any(|path| deleted.contains(path))
                    || run.contains(file) && is_named(file, PATCHES)
                {
                    throwaways.insert(file);
                }
            }
        }
        Self(throwaways)
    }

    /// Whether `act` writes or runs one.
    pub fn has(&self, act: &Act) -> bool {
        written_files(act).chain(act.script().map(plain)).any(|file| self.0.contains(file))
    }

    /// Whether `act` deletes some, and nothing else.
    pub fn is_cleared_by(&self, act: &Act) -> bool {
        act.name == "rm" && act.operands().all(|file| self.0.contains(plain(file)))
    }
}

/// Whether it writes or runs a script such as `debug_parser.py`, outside the project's folders.
pub(crate) fn is_scratch(act: &Act) -> bool {
    let file = act.edited_file().or(act.script());
    file.is_some_and(|file| !file.contains("src/") && is_named(file, SCRATCH))
}

/// Whether `edit` writes a note in `/tmp` or a trial of the code, neither of which `action` reads.
pub(super) fn is_aside(edit: &Act, action: &Act) -> bool {
    let is_note = edit
        .text
        .strip_prefix("/tmp/")
        .is_some_and(|name| name.ends_with(".txt") && !name.contains('/'));
    // A test runner finds tests by itself.
    let is_found =
        action.role.judges() && (edit.text.contains('/') || is_named(&edit.text, "test"));
    (is_note || is_named(&edit.text, TRIALS) && !is_found) && !is_given(action, &edit.text)
}

pub(super) fn is_test_file(file: &str) -> bool {
    bare_name(file).split(['_', '-', '.']).any(|word| is_among(word, "test tests spec"))
}

/// Whether `file` is a script with one of `words` in its name.
fn is_named(file: &str, words: &str) -> bool {
    SCRIPTS.iter().any(|ending| file.ends_with(ending))
        && bare_name(file).split(['_', '-', '.']).any(|word| is_among(word, words))
}

fn written_files(act: &Act) -> impl Iterator<Item = &str> {
    let touched = act.operands().take_while(|_| act.role == Role::Change && act.name == "touch");
    act.edited_file().into_iter().chain(touched).map(plain)
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./").trim_end_matches('/')
}
