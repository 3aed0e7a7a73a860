//! Whether the calls of a run show that a command passed on the work as it was left.

use std::{
    cell::LazyCell,
    path::{Component, Path, PathBuf},
};

use super::{capture::Capture, captured::Status, effect::is_prose};
use crate::{
    capture::{
        action::{Action, Role},
        shell::flow::Known,
        tools,
        words::{INTERPRETERS, is_among},
    },
    model::{fix::StepKind, run::ToolCall},
};

/// Flags with which a check covers no less than without them.
const WIDENING: &str = "--workspace --all --all-features --all-targets --locked --frozen --offline \
    --release --run -race -count=1 ./...";
/// In a variable that is set for a command, signs that it leaves tests out.
const NARROWING: &[&str] = &["ADDOPTS", "GOFLAGS", "SKIP", "FILTER", "TESTS="];

/// Changes that leave the files under test as they are.
const HARMLESS_PROGRAMS: &str = "mkdir kill pkill killall";
const HARMLESS_SUBCOMMANDS: &str = "add commit push fetch tag branch remote config";
/// Words with which a linter, a test runner or a build rewrites sources.
const REWRITING: &str = "fix fmt format write update snapshot bless generate gen u";

/// A command that is to judge runs, such as `cargo test`.
#[derive(Debug, Clone)]
pub struct Proof(Vec<Action>);

impl Capture {
    /// `None` if `command` does nothing, or can exit 0 though it failed.
    pub fn proof(&self, command: &str) -> Option<Proof> {
        let mut script = self.command(&self.sanitizer.text(command));
        script.apply_setups(|_| Some(true));
        let on_success =
            script.flow.solve(Some(true), &vec![Known::default(); script.actions.len()])?;
        let mut parts: Vec<_> = script.actions.into_iter().zip(on_success).collect();
        parts.retain(|(action, _)| !matches!(action.role, Role::Idle | Role::Setup));
        let is_sound = parts.iter().all(|(it, possible)| {
            it.kind == StepKind::Command && possible.must_run && !possible.may_fail
        });
        (!parts.is_empty() && is_sound)
            .then(|| Proof(parts.into_iter().map(|(action, _)| action).collect()))
    }
}

impl Proof {
    /// How the command's last run ended. `None` if it never ran, if its exit code was hidden, or if
    /// anything may have been edited since. A run in one folder says nothing of edits in another.
    pub fn verdict(&self, capture: &Capture, calls: &[ToolCall]) -> Option<bool> {
        let edited = LazyCell::new(|| edited_files(capture, calls));
        let proves = |action: &Action, named: &Action| {
            covers(action, named)
                && match (folder_of(action), folder_of(named)) {
                    (own, Some(named)) => own.is_some_and(|it| it.ends_with(named)),
                    (Some(own), None) => !edited.iter().any(|file| is_outside(file, own)),
                    (None, None) => true,
                }
        };
        let mut unproved: Vec<_> = self.0.iter().collect();
        for reported in calls.iter().rev() {
            for (action, status) in capture.call(reported).actions.iter().rev() {
                let has_failed = status.failure().is_some();
                if let Some(named) = unproved.iter().position(|named| proves(action, named)) {
                    match status {
                        Status::Failed { .. } => return Some(false),
                        Status::Proven => _ = unproved.remove(named),
                        _ => return None,
                    }
                    if unproved.is_empty() {
                        return Some(true);
                    }
                } else if has_failed && unproved.iter().any(|named| named.name == action.name) {
                    // A part of the check has failed since the whole passed.
                    return None;
                } else if may_edit(&reported.tool, action, status)
                    && !self.0.iter().any(|named| covers(action, named))
                {
                    return None;
                }
            }
        }
        None
    }
}

/// Whether `action` checks all that `named` does.
fn covers(action: &Action, named: &Action) -> bool {
    let is_named = |word| named.words.contains(word);
    let narrows = |launcher: &String| {
        !named.launchers.contains(launcher) && NARROWING.iter().any(|sign| launcher.contains(sign))
    };
    let is_setting = |launcher: &&String| launcher.contains('=');
    action.kind == StepKind::Command
        && action.name == named.name
        && named.words.iter().all(|word| action.words.contains(word))
        && action.words.iter().all(|word| is_named(word) || is_among(word, WIDENING))
        && named.launchers.iter().filter(is_setting).all(|it| action.launchers.contains(it))
        && !action.launchers.iter().any(narrows)
}

fn folder_of(action: &Action) -> Option<&Path> {
    action.setups.iter().rfind(|it| it.is_cd())?.words.first().map(Path::new)
}

/// The files that `calls` edited and a check could judge, but for scratch files.
fn edited_files(capture: &Capture, calls: &[ToolCall]) -> Vec<PathBuf> {
    let file = |(action, _): (Action, Status)| {
        let file = action.edited_file().filter(|it| !is_prose(it) && !it.starts_with("/tmp/"))?;
        Some(folder_of(&action).unwrap_or("".as_ref()).join(file))
    };
    calls.iter().flat_map(|call| capture.call(call).actions).filter_map(file).collect()
}

/// Only paths that begin in the same place, the project's root or the machine's, can be compared.
fn is_outside(file: &Path, folder: &Path) -> bool {
    let start = |path: &Path| match path.components().next() {
        Some(Component::Normal(name)) if name != "~" => None,
        first => first.map(|it| it.as_os_str().to_owned()),
    };
    let file = file.strip_prefix(".").unwrap_or(file);
    start(file) == start(folder) && !file.starts_with(folder)
}

/// An unknown program or tool may have edited files, so it outdates an earlier pass.
fn may_edit(tool: &str, action: &Action, status: &Status) -> bool {
    let rewrites = || {
        let words = action.words.iter().chain([&action.name]);
        words.flat_map(|it| it.split([' ', '-', ':', '_'])).any(|word| is_among(word, REWRITING))
    };
    match action.role {
        Role::Idle | Role::Setup => false,
        Role::Read => action.programs.iter().any(|program| is_among(program, INTERPRETERS)),
        Role::Test | Role::Build => rewrites(),
        // An editor that failed, or was refused, wrote nothing.
        Role::Edit => {
            !(tools::is_editor(tool) && matches!(status, Status::Failed { .. } | Status::Skipped))
        }
        Role::Change => !is_harmless(action),
        Role::Run | Role::Delegate => true,
    }
}

/// Whether a change leaves the files under test as they are.
pub(super) fn is_harmless(action: &Action) -> bool {
    match action.name.split_once(' ') {
        Some(("git", subcommand)) => is_among(subcommand, HARMLESS_SUBCOMMANDS),
        Some(("gh", _)) => !action.words.iter().any(|word| is_among(word, "checkout merge")),
        _ => action.programs.len() == 1 && is_among(&action.name, HARMLESS_PROGRAMS),
    }
}
