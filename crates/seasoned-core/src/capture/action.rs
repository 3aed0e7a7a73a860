//! One thing that a call does. A compound command is several actions; most calls are one.

use super::shell::programs::LINTERS;
use serde::{Deserialize, Serialize};

use crate::{
    capture::words::{INTERPRETERS, is_among},
    model::{fix::StepKind, key::fingerprint},
};

const INSTALL_VERBS: &str = "install add sync ci get";
/// Programs that install for the whole machine or environment, from any folder.
const SYSTEM_INSTALLERS: &str = "pip apt apt-get apk dnf yum brew conda mamba micromamba gem";

/// What a program or a tool does. A pipeline takes the last of these that any of its commands has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Nothing that matters: `sleep`, a to-do list.
    Idle,
    /// Reads, and changes nothing.
    Read,
    /// Prepares the shell for what follows: `cd`, `source`, `export`.
    Setup,
    /// Tests or lints, and changes nothing.
    Test,
    /// Builds the project.
    Build,
    /// Runs something that we know nothing about.
    Run,
    /// Changes state.
    Change,
    /// Writes a file's content.
    Edit,
    /// Hands work to a subagent, whose calls we do not see.
    Delegate,
}

impl Role {
    /// Whether it can be why a later action works.
    pub(crate) fn changes_state(self) -> bool {
        self >= Self::Build
    }

    pub(crate) fn is_test_or_build(self) -> bool {
        matches!(self, Self::Test | Self::Build)
    }
}

/// How much of what a command printed reaches the call's output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Output {
    /// All of it, or its end.
    Shown,
    /// What `head`, `grep` or the like let through.
    Filtered,
    /// It went to a file.
    Redirected,
}

/// One value among the arguments of a tool other than a shell or an editor.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Argument {
    /// With dots, if it is nested.
    pub name: String,
    pub digest: u64,
    pub kind: ArgumentKind,
    /// What the value looks like, such as `YYYY-MM-DD`, if it is not kept.
    pub form: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ArgumentKind {
    /// Its value is in the action's text.
    Kept,
    /// It says which record the call is about.
    Id,
    /// It is a script, a pattern or a sentence, which the model wrote for this call.
    Text,
    /// It is made up anew for each call, as an idempotency key is.
    Nonce,
    Other,
}

/// All of its text is sanitized.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Action {
    pub kind: StepKind,
    pub role: Role,
    /// What a step shows, on one line and not yet elided.
    pub text: String,
    /// Equal for the same action, however it is launched and wherever its output goes.
    pub key: u64,
    /// The program and its subcommand, or the tool.
    pub name: String,
    /// Every program that it runs.
    pub programs: Vec<String>,
    /// The words that follow the name, unquoted.
    pub words: Vec<String>,
    /// What launches it and can decide whether it works: `sudo`, `CC=clang`, `uv run`.
    pub launchers: Vec<String>,
    /// The `cd`s, `source`s and `export`s that give it its working directory and its variables.
    pub setups: Vec<Action>,
    /// The duration given to `timeout`.
    pub time_limit: Option<String>,
    pub output: Output,
    pub arguments: Vec<Argument>,
}

impl Action {
    /// An action that is known by its text alone.
    pub fn new(kind: StepKind, role: Role, text: String) -> Self {
        Self {
            kind,
            role,
            key: fingerprint((kind, &text)),
            text,
            name: String::new(),
            programs: Vec::new(),
            words: Vec::new(),
            launchers: Vec::new(),
            setups: Vec::new(),
            time_limit: None,
            output: Output::Shown,
            arguments: Vec::new(),
        }
    }

    /// An edit of `file`, which is empty if it is not known.
    pub fn edit(file: &str) -> Self {
        let file = file.strip_prefix("./").unwrap_or(file);
        Self::new(StepKind::Edit, Role::Edit, file.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Whether it is a `sed -i` that is shown as a command because it only deletes.
    pub fn edits_in_place(&self) -> bool {
        self.role == Role::Change && matches!(self.program(), "sed" | "perl")
    }

    /// The file whose content it changes, if that is known.
    pub fn edited_file(&self) -> Option<&str> {
        match self.role {
            Role::Edit => Some(self.text.as_str()).filter(|file| !file.is_empty()),
            _ => self.operands().last().filter(|_| self.edits_in_place()),
        }
    }

    /// The program that a command runs, or the file that it gives an interpreter.
    pub fn script(&self) -> Option<&str> {
        let interpreted = self.operands().next().filter(|_| is_among(&self.name, INTERPRETERS));
        (self.kind == StepKind::Command).then(|| interpreted.unwrap_or(&self.name))
    }

    /// Whether it installs software.
    pub fn installs(&self) -> bool {
        let mut verbs = self.name.split(' ').skip(1).chain(self.operands().take(1));
        self.program() != "git" && verbs.any(|word| is_among(word, INSTALL_VERBS))
    }

    /// Whether it makes a virtual environment.
    pub fn makes_environment(&self) -> bool {
        let is_conda = is_among(self.program(), "conda mamba micromamba");
        matches!(self.name.as_str(), "venv" | "virtualenv" | "uv venv")
            || is_conda && self.name.ends_with(" create")
    }

    /// Whether its program is written out in the command: `python -c '…'`, a here-document or a loop.
    pub fn is_inline_code(&self) -> bool {
        let has_flag = self.words.first().is_some_and(|flag| is_among(flag, "-c -e"));
        let is_loop = ["for ", "while ", "until "].iter().any(|it| self.text.starts_with(it));
        self.kind == StepKind::Command && is_loop
            || is_among(self.program(), INTERPRETERS)
                && (has_flag || self.text.contains('⏎') || self.text.contains("<<…"))
    }

    /// Whether it installs named packages, and so does the same in any folder.
    pub fn installs_anywhere(&self) -> bool {
        let is_path = |word: &str| word.starts_with('.') || word.contains('/');
        self.installs()
            && is_among(self.program(), SYSTEM_INSTALLERS)
            && !self.flags().any(|flag| is_among(flag, "-r -e -c -f --requirement --editable"))
            && !self.operands().chain(self.launchers.iter().map(String::as_str)).any(is_path)
    }

    pub fn is_cd(&self) -> bool {
        is_among(&self.name, "cd pushd popd")
    }

    /// Whether it is a check that runs tests, and no linter.
    pub fn runs_tests(&self) -> bool {
        let names = [self.name.as_str()].into_iter().chain(self.operands().take(1));
        self.role == Role::Test
            && !names.flat_map(|it| it.split([' ', ':'])).any(|it| is_among(it, LINTERS))
    }

    pub fn is_in_background(&self) -> bool {
        self.text.ends_with(" &")
    }

    /// The name without its subcommand.
    pub fn program(&self) -> &str {
        self.name.split(' ').next().unwrap_or_default()
    }

    /// The words that are not flags or operators.
    pub fn operands(&self) -> impl Iterator<Item = &str> {
        let is_operand = |word: &&str| !word.is_empty() && !word.starts_with(['-', '|', '<', '>']);
        self.words.iter().map(String::as_str).filter(is_operand)
    }

    /// Its arguments that `before` lacks or has with another value, then those that only `before` has.
    pub fn changed_arguments<'a>(&'a self, before: &'a Self) -> impl Iterator<Item = &'a Argument> {
        let new = self.arguments.iter().filter(|argument| !before.arguments.contains(argument));
        new.chain(before.arguments.iter().filter(|it| self.argument(&it.name).is_none()))
    }

    pub fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.iter().find(|argument| argument.name == name)
    }

    /// The words that are flags.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str).filter(|word| word.starts_with('-'))
    }
}
