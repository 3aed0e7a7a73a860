//! Tells the files that an agent writes for its own use, which the next agent will not have.

use crate::capture::{
    action::{Action, Role},
    words::{bare_name, is_among},
};

const SCRIPTS: &[&str] = &[".py", ".js", ".mjs", ".sh", ".rb"];
/// In a script's name, signs that it was written only to look into a failure.
const SCRATCH: &str = "debug repro reproduce scratch inspect explore investigate diagnose";
const TEMPORARY_FOLDERS: &[&str] = &["/tmp/", "/var/tmp/"];

/// Whether it writes or runs a script such as `debug_parser.py`, or a loose file in `/tmp`.
pub(crate) fn is_scratch(action: &Action) -> bool {
    action.edited_file().or(action.script()).is_some_and(|file| {
        let is_named = bare_name(file).split(['_', '-', '.']).any(|word| is_among(word, SCRATCH));
        let is_loose = |folder| file.strip_prefix(folder).is_some_and(|it: &str| !it.contains('/'));
        is_named && SCRIPTS.iter().any(|it| file.ends_with(it)) && !file.contains("src/")
            || TEMPORARY_FOLDERS.iter().any(is_loose)
    })
}

/// The files that `action` writes, touches, renames or builds.
pub(super) fn written_files(action: &Action) -> impl Iterator<Item = &str> {
    let touched = action.operands().take_while(|_| action.name == "touch");
    let built =
        action.words.windows(2).filter(|pair| action.role == Role::Build && pair[0] == "-o");
    let moved = action.operands().last().filter(|it| action.name == "mv" && it.contains('.'));
    action
        .edited_file()
        .into_iter()
        .chain(touched)
        .chain(moved)
        .chain(built.map(|pair| pair[1].as_str()))
}

/// The script that `action` runs, and its first few operands.
pub(super) fn given_files(action: &Action) -> impl Iterator<Item = &str> {
    let operands = action.operands().take(16).filter_map(|it| it.split("::").next());
    action.script().into_iter().chain(operands).map(bare_name)
}
