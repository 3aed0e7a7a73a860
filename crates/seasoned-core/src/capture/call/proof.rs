//! Whether the calls of a run show that a command passed on the work as it was left.

use super::{Call, Capture, Outcome};
use crate::{
    capture::{
        act::{Act, Role},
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
pub struct Proof(Vec<Act>);

impl Capture {
    /// `None` if `command` does nothing, or can exit 0 though it failed.
    pub fn proof(&self, command: &str) -> Option<Proof> {
        let mut acts = self.command(command);
        acts.retain(|act| !matches!(act.role, Role::Idle | Role::Setup));
        let is_sound = |act: &Act| act.kind == StepKind::Command && !act.hides_status;
        (!acts.is_empty() && acts.iter().all(is_sound)).then_some(Proof(acts))
    }
}

impl Proof {
    /// How the command's last run ended. `None` if it never ran, if its status was hidden, or if
    /// anything may have been edited since.
    pub fn verdict(&self, capture: &Capture, calls: &[ToolCall]) -> Option<bool> {
        let mut unproved: Vec<_> = self.0.iter().collect();
        for reported in calls.iter().rev() {
            let call = capture.call(reported);
            for (at, act) in call.acts.iter().enumerate().rev() {
                let has_failed =
                    matches!(call.outcome, Outcome::Faulted { blamed, .. } if blamed == at);
                if let Some(named) = unproved.iter().position(|named| covers(act, named)) {
                    if has_failed {
                        return Some(false);
                    } else if !has_passed(reported, &call, at) {
                        return None;
                    }
                    unproved.remove(named);
                    if unproved.is_empty() {
                        return Some(true);
                    }
                } else if has_failed && unproved.iter().any(|named| named.name == act.name) {
                    // A part of the check has failed since the whole passed.
                    return None;
                } else if may_edit(&call, act) && !self.0.iter().any(|named| covers(act, named)) {
                    return None;
                }
            }
        }
        None
    }
}

/// Whether `act` checks all that `named` does.
fn covers(act: &Act, named: &Act) -> bool {
    let is_named = |word| named.words.contains(word);
    let narrows = |launcher: &String| {
        !named.launchers.contains(launcher) && NARROWING.iter().any(|sign| launcher.contains(sign))
    };
    let is_setting = |launcher: &&String| launcher.contains('=');
    act.kind == StepKind::Command
        && act.name == named.name
        && named.words.iter().all(|word| act.words.contains(word))
        && act.words.iter().all(|word| is_named(word) || is_among(word, WIDENING))
        && named.launchers.iter().filter(is_setting).all(|it| act.launchers.contains(it))
        && !act.launchers.iter().any(narrows)
}

fn has_passed(reported: &ToolCall, call: &Call, at: usize) -> bool {
    let act = &call.acts[at];
    let sets_pipefail = |act: &Act| {
        act.name == "set" && act.text.starts_with("set -") && act.text.contains("pipefail")
    };
    let is_strict_pipe = at + 1 == call.acts.len()
        && !act.text.ends_with('&')
        && call.acts.iter().any(sets_pipefail);
    let has_ended = !super::is_still_running(reported.output.as_deref().unwrap_or_default());
    reported.exit_code == Some(0)
        && has_ended
        && !call.failed()
        && !act.is_conditional
        && (!act.hides_status || is_strict_pipe)
}

/// What we know nothing about may.
fn may_edit(call: &Call, act: &Act) -> bool {
    let rewrites = || {
        let words = act.words.iter().chain([&act.name]);
        words.flat_map(|it| it.split([' ', '-', ':', '_'])).any(|word| is_among(word, REWRITING))
    };
    let is_harmless = || match act.name.split_once(' ') {
        Some(("git", subcommand)) => is_among(subcommand, HARMLESS_SUBCOMMANDS),
        Some(("gh", _)) => !act.words.iter().any(|word| is_among(word, "checkout merge")),
        _ => act.programs.len() == 1 && is_among(&act.name, HARMLESS_PROGRAMS),
    };
    match act.role {
        Role::Idle | Role::Setup => false,
        Role::Look => act.programs.iter().any(|program| is_among(program, INTERPRETERS)),
        Role::Test | Role::Build => rewrites(),
        // An editor that failed, or was refused, wrote nothing.
        Role::Edit => !(call.failed() && super::tools::is_editor(call.tool())),
        Role::Change => !is_harmless(),
        Role::Run | Role::Unseen => true,
    }
}
