//! One command for several spellings of it: what most have stays, and what varies is left out or blank.

use super::tally::ranked;
use crate::{
    capture::{
        action::{Action, Role},
        remedy::{
            keys,
            spelling::{Spelling, blank},
        },
    },
    model::vote::{Key, PartKind},
};

const ACTIVATE: &str = "source <venv>/bin/activate";

/// The spellings of a command, each with its runs.
struct Spellings(Vec<(Spelling, u64)>);

/// `texts` are how runs spelled the part with `key`, the commonest first.
pub(super) fn template(key: Key, texts: &[(&str, u64)]) -> String {
    let (commonest, count) = texts[0];
    if 2 * count > texts.iter().map(|(_, count)| count).sum() {
        return commonest.to_owned();
    }
    let parsed = || {
        texts
            .iter()
            .map(|(text, count)| Some((Spelling::of(text)?, *count)))
            .collect::<Option<_>>()
            .map(Spellings)
    };
    let general = match key.0 {
        PartKind::Use => parsed().map(Spellings::with_blanks),
        PartKind::Install => parsed().map(|it| it.without_bystanders(key)),
        // The runs gave a flag different values, or kept their environments in different places.
        PartKind::Add => {
            commonest.rsplit_once(' ').map(|(flag, value)| format!("{flag} {}", varying(value)))
        }
        PartKind::Prefix if key == keys::activation() => Some(format!("{ACTIVATE} &&")),
        _ => None,
    };
    let plainest =
        || texts.iter().filter(|it| it.1 == count).map(|it| it.0).min_by_key(|it| it.len());
    general.unwrap_or_else(|| plainest().unwrap_or(commonest).to_owned())
}

/// A number is a setting, and any that worked will do.
fn varying(value: &str) -> &str {
    if value.parse::<f64>().is_ok() { value } else { blank(value) }
}

impl Spellings {
    fn is_common(&self, has: impl Fn(&Spelling) -> bool) -> bool {
        let runs =
            |all: bool| self.0.iter().filter(|it| all || has(&it.0)).map(|it| it.1).sum::<u64>();
        2 * runs(false) > runs(true)
    }

    fn has_argument(&self, argument: &String) -> bool {
        self.is_common(|it| it.arguments.contains(argument))
    }

    fn has_prefix(&self, prefix: &String) -> bool {
        self.is_common(|it| it.prefixes.contains(prefix))
    }

    fn has_setup(&self, setup: &Action) -> bool {
        let key = keys::as_step(setup);
        self.is_common(|it| it.setups.iter().any(|own| keys::as_step(own) == key))
    }

    /// The place of the spelling with the most of what is common, and the least else.
    fn central(&self) -> usize {
        let closeness = |it: &Spelling| -> i64 {
            let votes = (it.arguments.iter().map(|it| self.has_argument(it)))
                .chain(it.prefixes.iter().map(|it| self.has_prefix(it)))
                .chain(it.setups.iter().map(|it| self.has_setup(it)))
                .chain([self.is_common(|other| other.launch == it.launch)]);
            votes.map(|is_common| if is_common { 8 } else { -1 }).sum()
        };
        (0..self.0.len()).rev().max_by_key(|&at| closeness(&self.0[at].0)).unwrap_or_default()
    }

    /// An installation has to run as it stands, so it is one run's, less that run's other packages.
    fn without_bystanders(self, package: Key) -> String {
        let chosen = &self.0[self.central()].0;
        let is_needed = |it: &&String| {
            it.starts_with('-')
                || *it == "install"
                || keys::package(it.trim_matches(['\'', '"'])) == package
                || self.has_argument(it)
        };
        chosen.with(chosen.arguments.iter().filter(is_needed).cloned())
    }

    fn with_blanks(mut self) -> String {
        let at = self.central();
        let chosen = &self.0[at].0;
        // A search's pattern and flags differ from task to task, so they become a placeholder.
        if chosen.action.role == Role::Read {
            return chosen.head();
        }
        let has_operands = self.is_common(|it| it.arguments.iter().any(|it| !it.starts_with('-')));
        let general = |argument: &String| match argument.split_once(' ') {
            _ if self.has_argument(argument) => Some(argument.clone()),
            Some((flag, value)) if flag.starts_with('-') => {
                let is_it = |other: &String| other.split(' ').next() == Some(flag);
                self.is_common(|it| it.arguments.iter().any(is_it))
                    .then(|| format!("{flag} {}", varying(value)))
            }
            _ => (has_operands && !argument.starts_with('-')).then(|| blank(argument).to_owned()),
        };
        let arguments: Vec<_> = chosen.arguments.iter().filter_map(general).collect();
        let prefixes = chosen.prefixes.iter().filter(|it| self.has_prefix(it)).cloned().collect();
        let mut setups: Vec<_> =
            chosen.setups.iter().filter(|it| self.has_setup(it)).cloned().collect();
        for setup in setups.iter_mut().filter(|it| keys::as_step(it) == [keys::activation()]) {
            if !self.is_common(|it| it.setups.iter().any(|own| own.text == setup.text)) {
                setup.text = ACTIVATE.into();
            }
        }
        let heads =
            self.0.iter().map(|(it, runs)| ((it.launch.clone(), it.command.clone()), *runs));
        let (launch, command) = ranked(heads).swap_remove(0).0;
        Spelling { setups, prefixes, launch, command, ..self.0.swap_remove(at).0 }.with(arguments)
    }
}
