//! Tells which failures that were never overcome will be met again by the next agent.

use super::{
    changes::{History, TARGETS},
    likeness::{bare_name, repeats},
    timeline::Moment,
};
use crate::{
    capture::{
        act::{Act, Role},
        symptom::{Cause, Observed},
    },
    model::fix::StepKind,
};

/// How many acts after a failure are searched for its end.
const REACH: usize = 200;

/// How shells say that they could not parse the command itself.
const SHELL_SYNTAX: &[&str] =
    &["syntax error near unexpected token", "unexpected EOF while", "Syntax error: "];

impl History<'_> {
    /// Whether `fault`, met first at `first` and last at `last`, is worth a warning.
    pub fn is_pitfall(&self, first: usize, last: usize, fault: &Observed) -> bool {
        !(self.says_nothing(first, fault)
            || self.is_own_mistake(first, fault)
            || self.has_passed(last, fault))
    }

    fn says_nothing(&self, at: usize, fault: &Observed) -> bool {
        let (action, call) = (self.act(at), self.timeline[at].call);
        // Looking for what is not there, or calling a program bare, is how an agent finds out.
        let is_probe = (action.role == Role::Look || action.name == "cd")
            && (fault.cause() == Cause::File || fault.line().is_empty())
            || action.words.is_empty() && fault.line().to_lowercase().starts_with("usage:");
        let is_named = |word: &str| word.len() > 1 && repeats(fault.line(), word);
        let is_surely_its = action.programs.iter().any(|program| is_named(program))
            || action.operands().any(is_named)
            || !fault.is_guessed() && action.role.judges()
            || fault.cause() == Cause::Environment && !fault.is_timeout();
        let does_something = |act: &&Act| {
            !matches!(act.role, Role::Idle | Role::Setup | Role::Edit) && act.name != "echo"
        };
        // In a line of several commands, blame is a guess unless the error names one.
        let is_vague = !is_surely_its && call.acts.iter().filter(does_something).count() > 1;
        let is_command = action.kind == StepKind::Command;
        // A failing test or build is news even if it does not say why.
        let is_mute = is_command && fault.is_guessed() && !action.role.judges();
        let is_misspoken_look = is_command
            && action.role == Role::Look
            && match fault.cause() {
                Cause::Syntax => true,
                Cause::Usage => !fault.line().contains("option"),
                _ => !fault.has_shape(),
            };
        is_probe
            || is_vague
            || is_mute
            || is_misspoken_look
            || fault.line().is_empty() && action.text.is_empty()
            || matches!(action.role, Role::Edit | Role::Unseen)
    }

    /// A slip in what the agent itself had just written, which no one else will run.
    fn is_own_mistake(&self, at: usize, fault: &Observed) -> bool {
        let action = self.act(at);
        // The model sent its Markdown, or the end of a here-document, as a command.
        let is_garbled = action.text.contains("```")
            || fault.cause() == Cause::Command
                && fault.subject().is_some_and(|name| name == "EOF" || name.contains(['(', '|']));
        is_garbled
            || SHELL_SYNTAX.iter().any(|opening| fault.line().starts_with(opening))
            || !fault.is_about_machine() && action.spells_out_code()
            || !fault.is_about_machine() && self.uses_own_file(at)
    }

    /// Whether the run got past it, though the action was never seen to work.
    fn has_passed(&self, at: usize, fault: &Observed) -> bool {
        let action = self.act(at);
        let subject = fault.subject().map(bare_name).unwrap_or_default();
        let tests_without_it = |act: &Act| {
            let shares_operand =
                || action.operands().take(TARGETS).any(|own| act.operands().any(|it| it == own));
            fault.lacks_software()
                && act.role == Role::Test
                && (shares_operand() || act.name == subject)
        };
        let ends_it = |later: &Moment<'_>| {
            let act = later.act;
            let supplies = act.installs() && repeats(&act.text, subject);
            match fault.cause() {
                _ if fault.is_merge_conflict() => {
                    act.name == "git commit" || act.flags().any(|flag| flag == "--continue")
                }
                _ if tests_without_it(act) => true,
                Cause::Command => {
                    supplies || !act.hides_status && act.programs.iter().any(|it| it == subject)
                }
                Cause::Package => supplies,
                Cause::File | Cause::Syntax => {
                    action.kind == StepKind::Command && act.name == action.name
                        || act.role == Role::Edit && repeats(&act.text, subject)
                }
                _ => {
                    let writes_it = self.throwaways.has(act) && repeats(&act.text, subject);
                    fault.is_about_machine() && (supplies || writes_it)
                }
            }
        };
        self.timeline[at + 1..].iter().take(REACH).any(|later| match later.fault {
            Some(other) => {
                !other.line().is_empty()
                    && (later.act.key == action.key
                        || !other.lacks_software() && tests_without_it(later.act))
            }
            None => ends_it(later),
        })
    }
}
