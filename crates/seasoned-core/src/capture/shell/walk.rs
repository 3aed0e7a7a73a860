//! Walks a parsed script, and notes its actions and the ways from each to the next.

use brush_parser::ast::{
    AndOr, AndOrList, Command, CompoundCommand, CompoundList, IfClauseCommand, Pipeline,
    SeparatorOperator,
};

use super::{
    flow::{Edge, Link},
    is_prose,
    parse::parse,
    pipeline::{self, Stage},
    script::{Place, Script},
};
use crate::{
    capture::action::{Action, Role},
    model::fix::StepKind,
};

/// How deep `bash -c` is read.
const MAX_SHELLS: usize = 3;

/// The edges by which a piece of script is left, with the status 0 and with another.
#[derive(Default)]
struct Exits {
    passed: Vec<Edge>,
    failed: Vec<Edge>,
}

impl Exits {
    fn merge(&mut self, other: Self) {
        self.passed.extend(other.passed);
        self.failed.extend(other.failed);
    }

    fn all(mut self) -> Vec<Edge> {
        self.passed.extend(self.failed);
        self.passed
    }
}

/// What a subshell copies from its parent, and cannot change for it.
#[derive(Clone, Copy, Default)]
struct Shell {
    last_setup: Option<usize>,
    errexit: bool,
    pipefail: bool,
    /// Whether the status is being tested, so that `set -e` does not apply.
    is_tested: bool,
    is_condition: bool,
    depth: usize,
}

#[derive(Default)]
struct Walker {
    script: Script,
    shell: Shell,
    /// The edges by which `exit` or `set -e` end the present shell.
    leaving: Exits,
    functions: Vec<String>,
}

pub(super) fn script(text: &str) -> Script {
    let Some(program) = parse(text) else { return Script::of(vec![pipeline::unparsed(text)]) };
    let mut walker = Walker::default();
    let exits = walker.subshell(|it| it.lists(&program.complete_commands, Vec::new()));
    walker.script.flow.exit(&exits.passed, true);
    walker.script.flow.exit(&exits.failed, false);
    walker.script
}

impl Walker {
    fn add(&mut self, action: Action, link: Link, entry: &[Edge]) -> Exits {
        let node = self.script.flow.add(entry, link);
        let Shell { last_setup, is_condition, .. } = self.shell;
        let is_local = action.programs.iter().any(|it| self.functions.contains(it));
        self.script.places.push(Place { last_setup, is_condition, is_local });
        if action.role == Role::Setup {
            self.shell.last_setup = Some(node);
        }
        self.script.actions.push(action);
        Exits { passed: vec![(node, true)], failed: vec![(node, false)] }
    }

    /// A node that does nothing worth telling.
    fn idle(&mut self, link: Link, entry: &[Edge]) -> Exits {
        self.add(Action::new(StepKind::Command, Role::Idle, String::new()), link, entry)
    }

    /// A node from which either edge may be taken.
    fn branch(&mut self, entry: &[Edge]) -> Exits {
        self.idle(Link::Piped, entry)
    }

    fn subshell(&mut self, walk: impl FnOnce(&mut Self) -> Exits) -> Exits {
        let (shell, leaving) = (self.shell, std::mem::take(&mut self.leaving));
        let mut exits = walk(self);
        exits.merge(std::mem::replace(&mut self.leaving, leaving));
        self.shell = shell;
        exits
    }

    fn tested(&mut self, is_condition: bool, walk: impl FnOnce(&mut Self) -> Exits) -> Exits {
        let before = (self.shell.is_tested, self.shell.is_condition);
        (self.shell.is_tested, self.shell.is_condition) = (true, before.1 || is_condition);
        let exits = walk(self);
        (self.shell.is_tested, self.shell.is_condition) = before;
        exits
    }

    fn lists(&mut self, lists: &[CompoundList], entry: Vec<Edge>) -> Exits {
        let mut exits = Exits { passed: entry, failed: Vec::new() };
        for item in lists.iter().flat_map(|list| &list.0) {
            let (entry, first) = (exits.all(), self.script.actions.len());
            exits = match item.1 {
                SeparatorOperator::Sequence => self.and_or(&item.0, entry),
                SeparatorOperator::Async => {
                    let started = self.subshell(|it| it.and_or(&item.0, entry));
                    let last = self.script.actions[first..].last_mut();
                    if let Some(command) = last.filter(|it| it.kind == StepKind::Command) {
                        command.text.push_str(" &");
                    }
                    self.idle(Link::Detached, &started.all())
                }
            };
        }
        exits
    }

    fn list(&mut self, list: &CompoundList, entry: Vec<Edge>) -> Exits {
        self.lists(std::slice::from_ref(list), entry)
    }

    fn and_or(&mut self, list: &AndOrList, entry: Vec<Edge>) -> Exits {
        let mut exits = Exits { passed: entry, failed: Vec::new() };
        let rest = list.additional.iter().map(|next| match next {
            AndOr::And(pipeline) => (true, pipeline),
            AndOr::Or(pipeline) => (false, pipeline),
        });
        for (at, (is_and, pipeline)) in [(true, &list.first)].into_iter().chain(rest).enumerate() {
            let entry = std::mem::take(if is_and { &mut exits.passed } else { &mut exits.failed });
            let walk = |it: &mut Self| it.pipeline(pipeline, entry);
            exits.merge(match list.additional.get(at) {
                Some(next) => self.tested(matches!(next, AndOr::Or(_)), walk),
                None => walk(self),
            });
        }
        exits
    }

    fn pipeline(&mut self, pipeline: &Pipeline, entry: Vec<Edge>) -> Exits {
        if pipeline.bang {
            let Exits { passed, failed } = self.tested(true, |it| it.stages(&pipeline.seq, entry));
            return Exits { passed: failed, failed: passed };
        }
        let mut exits = self.stages(&pipeline.seq, entry);
        // `set -e` was already applied to the commands inside a group or a conditional.
        let is_group = matches!(&pipeline.seq[..], [Command::Compound(it, _)] if is_walked(it)
            && !matches!(it, CompoundCommand::Subshell(_)));
        if self.shell.errexit && !self.shell.is_tested && !is_group {
            self.leaving.failed.append(&mut exits.failed);
        }
        exits
    }

    fn stages(&mut self, commands: &[Command], entry: Vec<Edge>) -> Exits {
        let (first, filters) = match commands {
            [Command::Function(function)] => {
                self.functions.push(function.fname.value.clone());
                return self.idle(Link::Fixed(true), &entry);
            }
            [] | [Command::ExtendedTest(..)] => return self.branch(&entry),
            [first, filters @ ..] => (first, filters),
        };
        let stages: Vec<_> = commands.iter().map(Stage::of).collect();
        let action = pipeline::action(&stages);
        let (link, start) = (self.link(&stages), self.script.actions.len());
        let script = stages[0].script().filter(|_| self.shell.depth < MAX_SHELLS).and_then(parse);
        let exits = match (first, script) {
            _ if stages[0].only_prints() && action.role == Role::Edit => None,
            (Command::Compound(compound, _), _) if is_walked(compound) => Some(match filters {
                [] => self.compound(compound, entry.clone()),
                _ => self.subshell(|it| it.compound(compound, entry.clone())),
            }),
            // Behind `sudo`, the script stays whole, unless it holds a file's content.
            (_, Some(script)) if stages[0].is_plain() || pipeline::edits(&script) => {
                Some(self.subshell(|it| {
                    let Shell { last_setup, is_condition, depth, .. } = it.shell;
                    it.shell =
                        Shell { last_setup, is_condition, depth: depth + 1, ..Shell::default() };
                    it.lists(&script.complete_commands, entry.clone())
                }))
            }
            _ => None,
        };
        let Some(exits) = exits else { return self.simple(action, &stages, link, &entry) };
        let output = pipeline::output(&stages);
        self.script.actions[start..].iter_mut().for_each(|it| it.output = it.output.max(output));
        match (filters, self.shell.pipefail) {
            ([], _) => exits,
            (_, false) => self.branch(&exits.all()),
            (_, true) => {
                let mut filtered = self.branch(&exits.passed);
                filtered.failed.extend(exits.failed);
                filtered
            }
        }
    }

    fn link(&self, stages: &[Stage<'_>]) -> Link {
        match (pipeline::is_piped(stages), self.shell.pipefail) {
            (false, _) => Link::Direct,
            (true, false) => Link::Piped,
            (true, true) => Link::PipeFail,
        }
    }

    fn simple(
        &mut self,
        action: Action,
        stages: &[Stage<'_>],
        link: Link,
        entry: &[Edge],
    ) -> Exits {
        let words: Vec<_> = action.words.iter().map(String::as_str).collect();
        match (action.name.as_str(), stages) {
            _ if action.kind == StepKind::Command && is_prose(&action.text) => self.branch(entry),
            ("exit", [_]) => {
                let code = words.first().and_then(|it| it.parse::<u8>().ok());
                let exits = self.idle(code.map_or(Link::Piped, |it| Link::Fixed(it == 0)), entry);
                self.leaving.merge(exits);
                Exits::default()
            }
            ("set", [_]) => {
                self.set_options(&words);
                self.idle(Link::Fixed(true), entry)
            }
            ("true" | ":" | "false", [_]) => self.idle(Link::Fixed(action.name != "false"), entry),
            ("echo", [_]) => self.add(action, Link::Fixed(true), entry),
            (_, [_]) => self.add(action, link, entry),
            // Each stage of a pipeline runs in a subshell.
            _ => self.subshell(|it| it.add(action, link, entry)),
        }
    }

    fn set_options(&mut self, words: &[&str]) {
        let mut is_on = true;
        for word in words {
            is_on = word.starts_with('-') || is_on && !word.starts_with('+');
            if *word == "pipefail" {
                self.shell.pipefail = is_on;
            } else if *word == "errexit" || word.starts_with(['-', '+']) && word.contains('e') {
                self.shell.errexit = is_on;
            }
        }
    }

    fn compound(&mut self, compound: &CompoundCommand, entry: Vec<Edge>) -> Exits {
        match compound {
            CompoundCommand::BraceGroup(group) => self.list(&group.list, entry),
            CompoundCommand::Subshell(group) => self.subshell(|it| it.list(&group.list, entry)),
            CompoundCommand::IfClause(clause) => self.conditional(clause, entry),
            CompoundCommand::CaseClause(clause) => {
                let (mut exits, mut unmatched) = (Exits::default(), entry);
                for body in clause.cases.iter().filter_map(|case| case.cmd.as_ref()) {
                    let Exits { passed, failed } = self.branch(&unmatched);
                    exits.merge(self.list(body, passed));
                    unmatched = failed;
                }
                exits.passed.extend(unmatched);
                exits
            }
            _ => self.branch(&entry),
        }
    }

    fn conditional(&mut self, clause: &IfClauseCommand, entry: Vec<Edge>) -> Exits {
        let (mut exits, mut unmatched) = (Exits::default(), entry);
        let elses = clause.elses.iter().flatten().map(|it| (it.condition.as_ref(), &it.body));
        for (condition, body) in [(Some(&clause.condition), &clause.then)].into_iter().chain(elses)
        {
            let mut entry = std::mem::take(&mut unmatched);
            if let Some(condition) = condition {
                Exits { passed: entry, failed: unmatched } =
                    self.tested(true, |it| it.list(condition, entry));
            }
            exits.merge(self.list(body, entry));
        }
        exits.passed.extend(unmatched);
        exits
    }
}

/// Whether its commands are actions of their own. A loop is one action, since its body means
/// nothing without its variable.
fn is_walked(compound: &CompoundCommand) -> bool {
    use CompoundCommand::{Arithmetic, BraceGroup, CaseClause, IfClause, Subshell};
    matches!(compound, BraceGroup(_) | Subshell(_) | IfClause(_) | CaseClause(_) | Arithmetic(_))
}
