//! A command as it was typed, cut into what prepares it, what it runs and what it is given.

use super::keys;
use crate::capture::{
    action::{Action, Role},
    shell,
    words::is_among,
};

pub(crate) const FILE: &str = "<file>";
pub(crate) const NAME: &str = "<name>";
pub(crate) const VENV: &str = "<venv>";
const BLANKS: [(&str, &str); 3] = [(FILE, "‹file›"), (NAME, "‹name›"), (VENV, "‹venv›")];
/// Flags that take no value, so that the word after one is an operand.
const SWITCHES: &str =
    "-v -vv -vvv -q -qq -x -s -xvs -xv -vs -sv -xq -ra -rA -y -U -R -l -D -g -a --";
const LONG_WITH_VALUES: &str = "--python --index-url --extra-index-url --find-links --requirement \
    --editable --constraint --target --prefix --verbosity --parallel --settings --features --package \
    --test --bin --example --profile --config --filter --project --port --host --timeout --deselect \
    --ignore --tb --maxfail --only-binary --no-binary --manifest-path --grep --workspace-root --run \
    --trusted-host --proxy --cert --cache-dir --registry --platform --config-settings --target-dir \
    --rootdir --import-mode";

/// A simple command. Every piece is as it was typed, quotes included.
pub(crate) struct Spelling {
    /// The `cd`s, `source`s and `export`s before it.
    pub setups: Vec<Action>,
    pub action: Action,
    /// Variables and `sudo`.
    pub prefixes: Vec<String>,
    /// The program, with what launches it.
    pub launch: String,
    /// Flags that come before the subcommand, as in `git -C repo status`.
    pub early_flags: Vec<String>,
    /// The subcommand, script or task.
    pub command: Vec<String>,
    /// A flag and its value are one.
    pub arguments: Vec<String>,
    /// The pipeline or redirection that follows.
    pub rest: String,
}

impl Spelling {
    /// `None` for a loop, a conditional, or what is not a command.
    pub fn of(text: &str) -> Option<Self> {
        // A shell would read a placeholder such as `<file>` as two redirections.
        let masked =
            BLANKS.iter().fold(text.to_owned(), |text, (blank, mask)| text.replace(blank, mask));
        Self::of_action(shell::actions(&masked).pop()?)
    }

    /// The same, for a command that has been parsed.
    pub fn of_action(mut action: Action) -> Option<Self> {
        let mut setups = std::mem::take(&mut action.setups);
        let (mut words, rest) = shell::typed_words(&action.text);
        let texts = words.iter_mut().chain(setups.iter_mut().map(|it| &mut it.text));
        for word in texts.filter(|word| word.contains('‹')) {
            *word =
                BLANKS.iter().fold(word.clone(), |word, (blank, mask)| word.replace(mask, blank));
        }
        let file = |word: &str| word.rsplit('/').next().unwrap_or_default().to_owned();
        let program = file(action.program());
        let is_program = |word: &String| !word.contains('=') && file(word).starts_with(&program);
        let at = words.iter().position(is_program).filter(|_| !program.is_empty())?;
        if is_among(&words[0], "if for while until case { ! (") {
            return None;
        }
        let (mut prefixes, mut launch) = (Vec::new(), Vec::new());
        let mut before = words[..=at].iter();
        while let Some(word) = before.next() {
            match word.as_str() {
                "timeout" => _ = before.find(|it| !it.starts_with('-')),
                "env" | "time" | "nohup" => {}
                _ if launch.is_empty() && keys::is_prefix(word) => prefixes.push(word.clone()),
                _ => launch.push(word.as_str()),
            }
        }
        let after = &words[at + 1..];
        let script = action.script().filter(|it| *it != action.name && !action.is_inline_code());
        let last = keys::task(&action).or(script).or(action.name.split(' ').nth(1));
        let end =
            last.and_then(|last| after.iter().position(|it| it == last)).map_or(0, |at| at + 1);
        let (early_flags, command) =
            with_values(&after[..end], true).into_iter().partition(|it| it.starts_with('-'));
        let (launch, arguments) = (launch.join(" "), with_values(&after[end..], false));
        Some(Self { setups, action, prefixes, launch, early_flags, command, arguments, rest })
    }

    /// The program and its subcommand or script.
    pub fn head(&self) -> String {
        let pieces = [&self.launch].into_iter().chain(&self.early_flags).chain(&self.command);
        pieces.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// All that comes before its arguments.
    pub fn with(&self, arguments: impl IntoIterator<Item = String>) -> String {
        let setups = self.setups.iter().map(|setup| format!("{} &&", setup.text));
        let mut pieces: Vec<_> =
            setups.chain(self.prefixes.clone()).chain([self.head()]).chain(arguments).collect();
        pieces.dedup_by(|next, last| next == last && next.starts_with('<'));
        pieces.join(" ")
    }

    /// The arguments that it adds to `old`, and those that it drops.
    pub fn arguments_beside(&self, old: &Self) -> (Vec<String>, Vec<String>) {
        let all = |it: &Self| [it.early_flags.clone(), it.arguments.clone()].concat();
        let beyond = |one: &Self, other: &Self| {
            let known = all(other);
            all(one).into_iter().filter(|it| !known.contains(it)).collect()
        };
        (beyond(self, old), beyond(old, self))
    }

    /// As a stand-in for `old`, with a blank for what the task gave both.
    pub fn instead_of(mut self, old: &Self) -> String {
        self.setups.retain(|setup| old.setups.iter().all(|it| it.key != setup.key));
        if self.action.role == Role::Test {
            return self.for_any_test();
        }
        let is_shared = |it: &String| !it.starts_with('-') && old.arguments.contains(it);
        // A read of another file shows only which program works, so its operands are left out.
        let is_own = |it: &String| {
            !is_shared(it) && (!it.starts_with('-') || it.contains(" '") || it.contains(" \""))
        };
        if self.action.role == Role::Read && self.arguments.iter().any(is_own) {
            return self.head();
        }
        let blanked = |it: &String| if is_shared(it) { blank(it).into() } else { it.clone() };
        let rest = Some(self.rest.clone()).filter(|it| !it.is_empty());
        self.with(self.arguments.iter().map(blanked).chain(rest))
    }

    /// With a blank for each file that it is given.
    pub fn for_any_file(&self) -> String {
        let is_file = |it: &str| {
            !it.starts_with('-')
                && it.rsplit('/').next().is_some_and(|it| it.trim_matches('.').contains('.'))
        };
        self.with(
            self.arguments.iter().map(|it| if is_file(it) { FILE.into() } else { it.clone() }),
        )
    }

    /// With a blank for the tests that it picks, which were the task's.
    pub fn for_any_test(&self) -> String {
        let general = |argument: &String| match argument.split(' ').next().unwrap_or_default() {
            _ if selects_tests(argument) => None,
            first if !first.starts_with('-') && picks_tests(argument) => {
                Some(blank(argument).into())
            }
            _ => Some(argument.clone()),
        };
        let mut arguments = Vec::from_iter(self.arguments.iter().filter_map(general));
        arguments.pop_if(|it| it == "--");
        self.with(arguments)
    }
}

/// Whether `flag`, with its value, names the tests to run.
pub(crate) fn selects_tests(flag: &str) -> bool {
    let name = flag.split(' ').next().unwrap_or_default();
    is_among(name, "-k -t -run --run --grep") && !flag.contains("not ")
}

/// What stands for an operand that varies.
pub(crate) fn blank(operand: &str) -> &'static str {
    let extension = operand.split("::").next().and_then(|it| it.rsplit_once('.'));
    let has_extension = extension.is_some_and(|(_, it)| (1..=4).contains(&it.len()));
    if operand == FILE || operand.contains('/') || has_extension { FILE } else { NAME }
}

/// Whether `operand` is narrower than a folder of tests.
fn picks_tests(operand: &str) -> bool {
    let is_folder = operand.ends_with(['/', '.']) || is_among(operand, "test tests spec src");
    !is_folder && !is_among(operand, "run check test all verify --") && !operand.contains('=')
}

/// Joins each flag to its value. Before a subcommand, every word but the last follows a flag.
fn with_values(words: &[String], is_early: bool) -> Vec<String> {
    let mut joined = Vec::<String>::new();
    for (at, word) in words.iter().enumerate() {
        let takes_it = |flag: &str| match flag.strip_prefix('-') {
            _ if word.starts_with('-') || flag.contains([' ', '=']) => false,
            None => false,
            Some(_) if is_early => at + 1 < words.len(),
            Some(_) if word.parse::<f64>().is_ok() => true,
            Some(name) if name.len() == 1 || name == "run" => !is_among(flag, SWITCHES),
            Some(_) => is_among(flag, LONG_WITH_VALUES),
        };
        match joined.last_mut() {
            Some(flag) if takes_it(flag) => flag.extend([" ", word]),
            _ => joined.push(word.clone()),
        }
    }
    joined
}

/// Whether `text` leaves an operand to its reader.
pub(crate) fn has_blank(text: &str) -> bool {
    text.contains(FILE) || text.contains(NAME)
}
