//! One simple command: the program that it really runs, behind whatever launches it.

use super::programs;
use crate::capture::{action::Role, words::is_among};

/// Words that run the rest of the line: the word, and those of its flags that take a value.
const WRAPPERS: &[(&str, &str)] = &[
    ("sudo", "-u -g"),
    ("doas", "-u"),
    ("env", "-u -C"),
    ("npx", "-p"),
    ("uvx", "--from --with"),
    ("bunx", ""),
    ("xvfb-run", "-s"),
    ("timeout", "-k -s"),
    ("time", ""),
    ("nohup", ""),
    ("nice", "-n"),
    ("stdbuf", ""),
    ("exec", ""),
];

/// Wrappers that cannot be why a command works.
const INCIDENTAL_WRAPPERS: &str = "env time nohup nice stdbuf exec";

/// Pairs of words that run the rest of the line in a project's environment.
const RUNNERS: &[(&str, &str)] = &[
    ("uv poetry pipenv pdm hatch conda mamba micromamba", "run"),
    ("bundle pnpm npm", "exec"),
    ("python", "-m"),
];

/// Flags that take a value and may come before a subcommand or a launched program.
const FLAGS_WITH_VALUES: &str =
    "-C -c -n --prefix --with --python --extra --group --project --filter";

pub(super) const SHELLS: &str = "sh bash zsh dash";

#[derive(Debug, Default)]
pub(super) struct Command {
    pub launchers: Vec<String>,
    pub time_limit: Option<String>,
    pub program: String,
    pub subcommand: String,
    pub arguments: Vec<String>,
    /// The file to which its output is redirected.
    pub output_file: Option<String>,
    /// Whether it reads a here-document.
    pub has_input: bool,
}

impl Command {
    /// From unquoted words, without redirections.
    pub fn new(words: &[String]) -> Self {
        let mut command = Self::default();
        let mut rest = words;
        while let Some(after) = command.take_launcher(rest) {
            rest = after;
        }
        let Some((program, arguments)) = rest.split_first() else { return command };
        command.program = plain_name(program).to_owned();
        if program.trim_start_matches("./") != command.program || program.starts_with("./") {
            command.launchers.push(program.clone());
        }
        command.arguments = arguments.to_vec();
        if command.program == "command" {
            command.program = "which".to_owned();
        } else if programs::has_subcommands(&command.program) {
            command.take_subcommand();
        }
        command
    }

    /// Notes the launcher with which `words` begin, and returns what it launches.
    fn take_launcher<'a>(&mut self, words: &'a [String]) -> Option<&'a [String]> {
        let (first, rest) = words.split_first()?;
        let second = rest.first().map_or("", String::as_str);
        let name = plain_name(first);
        let launched = if is_assignment(first) {
            rest
        } else if let Some((_, valued)) = WRAPPERS.iter().find(|(wrapper, _)| *wrapper == name) {
            let launched = Some(after_flags(rest, valued)).filter(|words| !words.is_empty())?;
            if name == "timeout" {
                self.time_limit = launched.first().cloned();
                return launched.get(1..);
            } else if is_among(name, INCIDENTAL_WRAPPERS) {
                return Some(launched);
            }
            launched
        } else if RUNNERS.iter().any(|(names, verb)| *verb == second && is_among(name, names)) {
            Some(after_flags(&rest[1..], FLAGS_WITH_VALUES)).filter(|words| !words.is_empty())?
        } else if is_among(name, SHELLS) && !second.is_empty() && !second.starts_with('-') {
            rest
        } else {
            return None;
        };
        self.launchers.push(words[..words.len() - launched.len()].join(" "));
        Some(launched)
    }

    fn take_subcommand(&mut self) {
        let at = self.arguments.len() - after_flags(&self.arguments, FLAGS_WITH_VALUES).len();
        if at == self.arguments.len() {
            return;
        }
        self.subcommand = self.arguments.remove(at);
        // `npm run test` is `npm test`.
        if self.subcommand == "run"
            && is_among(&self.program, "npm pnpm yarn bun mise turbo nx")
            && at < self.arguments.len()
        {
            self.subcommand = self.arguments.remove(at);
        } else if self.subcommand == "i" {
            self.subcommand = "install".to_owned();
        }
    }

    pub fn name(&self) -> String {
        [self.program.as_str(), &self.subcommand].join(" ").trim_end().to_owned()
    }

    pub fn operands(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.arguments.iter().map(String::as_str).filter(|word| !word.starts_with('-'))
    }

    /// The command that `xargs` or `find -exec` runs.
    pub fn inner(&self) -> Option<Self> {
        let words = match self.program.as_str() {
            "xargs" => after_flags(&self.arguments, "-I -n -P -d -L"),
            "find" if self.arguments.iter().any(|word| word == "-delete") => &["rm".to_owned()],
            "find" => {
                let at =
                    self.arguments.iter().position(|word| is_among(word, "-exec -execdir -ok"))?;
                &self.arguments[at + 1..]
            }
            _ => return None,
        };
        Some(Self::new(words))
    }

    /// The script that a shell is given with `-c`, or as its `input`.
    pub fn script<'a>(&'a self, input: Option<&'a str>) -> Option<&'a str> {
        if !is_among(&self.program, SHELLS) {
            return None;
        }
        let is_flag = |word: &String| is_among(word, "-c -lc -ic -ec -euc -xc -lic");
        match self.arguments.iter().position(is_flag) {
            Some(at) => self.arguments.get(at + 1).map(String::as_str),
            None => input.filter(|_| self.operands().next().is_none()),
        }
    }

    /// The file that it writes, by redirection or with `tee`.
    pub fn written_file(&self) -> Option<&str> {
        let teed = || self.operands().next().filter(|_| self.program == "tee");
        self.output_file.as_deref().or_else(teed)
    }

    /// Whether its output is text spelled out in the command.
    pub fn spells_content(&self) -> bool {
        is_among(&self.program, "echo printf")
            || self.has_input && is_among(&self.program, "cat tee base64")
    }

    /// The file into which `sed -i` or `perl -i` puts new text. Merely deleting is not an edit:
    /// such a command holds no content, and is worth showing.
    pub fn rewritten_file(&self) -> Option<&str> {
        let is_in_place =
            is_among(&self.program, "sed perl") && programs::role(self) == Role::Change;
        let mut operands = self.operands().filter(|word| !word.is_empty());
        let (file, script) = (operands.next_back()?, operands.next()?);
        let only_deletes = script.ends_with("/d") || script.trim_end_matches('g').ends_with("//");
        (is_in_place && (!only_deletes || script.contains([';', '\n']))).then_some(file)
    }

    pub fn role(&self) -> Role {
        let own = programs::role(self);
        let inner = self.inner().map_or(Role::Idle, |inner| programs::role(&inner));
        // Keeping a log of a test does not make it a change.
        let writes = own <= Role::Read && self.output_file.is_some();
        if writes { Role::Change } else { own.max(inner) }
    }
}

fn after_flags<'a>(mut words: &'a [String], valued: &str) -> &'a [String] {
    while let Some(flag) = words.first().filter(|word| word.starts_with(['-', '+'])) {
        words = words.get(1 + usize::from(is_among(flag, valued))..).unwrap_or_default();
    }
    words
}

fn is_assignment(word: &str) -> bool {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    word.split_once('=').is_some_and(|(name, _)| is_name(name))
}

/// `.venv/bin/python3.12` is `python`, and `./x.sh` is `x.sh`.
fn plain_name(program: &str) -> &str {
    let name = match program.rsplit_once('/') {
        // A project's `./test` or `bin/test` is not the shell's.
        Some((".", name)) if programs::is_shadowed(name) => return program,
        Some((directory, "test")) if !directory.starts_with('/') => {
            program.trim_start_matches("./")
        }
        Some((directory, name)) if directory.ends_with("bin") => name,
        _ => program.strip_prefix("./").unwrap_or(program),
    };
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    if is_among(unversioned, "python pip") { unversioned } else { name }
}
