//! The reflector's exceptions. A new one is a row here, and a run in the tests' corpus that comes
//! out wrong without it.

mod attempts;
mod bystanders;
mod fixes;

use super::{
    case::{Case, Pair},
    timeline::TimelineEntry,
};
use crate::model::fix::FixKind;

/// One exception to "pair a failure with its later success, and take the changes between".
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    /// How a run's record names it.
    pub name: &'static str,
    /// Why it holds.
    pub reason: &'static str,
    /// A case that it applies to.
    pub example: &'static str,
    test: Test,
}

#[derive(Debug, Clone, Copy)]
enum Test {
    /// The later action is no attempt at the failed one.
    NoAttempt(fn(&Pair<'_>) -> bool),
    /// The change is no part of the remedy.
    Bystander(fn(&Case<'_>, &TimelineEntry<'_>) -> bool),
    /// The fix is left out of the lesson.
    NoFix(Effect, fn(&Case<'_>) -> bool),
    /// The failure, which was never overcome, is not worth a warning.
    NoPitfall(fn(&Case<'_>) -> bool),
}

/// What becomes of a fix that is left out of the lesson.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Effect {
    Drop,
    /// It counts in the playbook, where it is shown only if other runs agree.
    Vote,
}

/// Every rule, in the order in which they apply.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    [attempts::RULES, bystanders::RULES, fixes::RULES].into_iter().flatten()
}

/// The rules in force. By default, all are.
#[derive(Debug, Clone, Copy, Default)]
pub struct Rules<'a> {
    /// The name of one that is switched off, to see what it earns.
    pub without: Option<&'a str>,
}

impl Rules<'_> {
    fn among(self, table: &'static [Rule]) -> impl Iterator<Item = &'static Rule> {
        table.iter().filter(move |rule| Some(rule.name) != self.without)
    }

    pub(super) fn refusing(self, pair: &Pair<'_>) -> Option<&'static str> {
        let refuses = |rule: &&Rule| matches!(rule.test, Test::NoAttempt(applies) if applies(pair));
        self.among(attempts::RULES).find(refuses).map(|rule| rule.name)
    }

    /// Each rule sees the changes that those before it have left. Notes the rules that `applied`.
    pub(super) fn drop_bystanders(self, case: &mut Case<'_>, applied: &mut Vec<&'static str>) {
        for rule in self.among(bystanders::RULES) {
            let Test::Bystander(applies) = rule.test else { continue };
            let left: Vec<_> =
                case.changes.iter().copied().filter(|it| !applies(case, it)).collect();
            applied.extend((left.len() < case.changes.len()).then_some(rule.name));
            case.changes = left;
        }
    }

    pub(super) fn judging(self, case: &Case<'_>) -> Option<(&'static str, Effect)> {
        self.among(fixes::RULES).find_map(|rule| match rule.test {
            Test::NoFix(effect, applies) => applies(case).then_some((rule.name, effect)),
            Test::NoPitfall(applies) if case.kind == FixKind::Pitfall => {
                applies(case).then_some((rule.name, Effect::Drop))
            }
            _ => None,
        })
    }
}
