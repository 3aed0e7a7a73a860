//! One thing that a call does. A compound command is several acts; most calls are one.

use crate::{
    capture::words::{INTERPRETERS, is_among},
    model::{fix::StepKind, key::fingerprint},
};

const INSTALL_VERBS: &str = "install add sync ci get";

/// What an act does to the world. A pipeline takes the greatest role among its commands.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub(crate) enum Role {
    /// Nothing worth telling: `sleep`, a to-do list.
    Idle,
    /// Reads.
    Look,
    /// Prepares the shell for what follows: `cd`, `source`, `export`.
    Setup,
    /// Judges the work and changes nothing: a test runner, a linter.
    Test,
    /// Judges the work and leaves artifacts.
    Build,
    /// Runs a program that we know nothing about.
    Run,
    /// Changes state.
    Change,
    /// Writes a file's content.
    Edit,
    /// May have done anything, out of our sight: a sub-agent.
    Unseen,
}

impl Role {
    /// Whether it can be why a later action works.
    pub fn changes_state(self) -> bool {
        self >= Self::Build
    }

    /// Whether its passing says that the work is right.
    pub fn judges(self) -> bool {
        matches!(self, Self::Test | Self::Build)
    }
}

/// An argument of a tool other than a shell or an editor.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Argument {
    pub name: String,
    pub digest: u64,
    pub is_kept: bool,
}

/// All of its text is sanitized.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Act {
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
    /// The duration given to `timeout`.
    pub time_limit: Option<String>,
    /// Whether the call can exit 0 though this act failed.
    pub hides_status: bool,
    /// Whether the call can exit 0 though this act never ran, as after `||` or inside an `if`.
    pub is_conditional: bool,
    pub arguments: Vec<Argument>,
}

impl Act {
    /// An act that is known by its text alone.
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
            time_limit: None,
            hides_status: false,
            is_conditional: false,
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

    /// Whether it is a program of several lines that is spelled out in the command.
    pub fn is_inline_code(&self) -> bool {
        is_among(self.program(), INTERPRETERS)
            && (self.text.contains('⏎') || self.text.contains("<<…"))
    }

    /// Whether it is `python -c` or the like.
    pub fn is_one_liner(&self) -> bool {
        is_among(&self.name, INTERPRETERS)
            && self.words.first().is_some_and(|flag| is_among(flag, "-c -e"))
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

    /// Whether its program is written out in the command, as in `python -c '…'` or a heredoc.
    pub fn spells_out_code(&self) -> bool {
        self.is_one_liner() || self.is_inline_code()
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

    /// The arguments in which it differs from `before`, each `changed`, `added` or `removed`.
    pub fn changed_arguments<'a>(
        &'a self,
        before: &'a Self,
    ) -> impl Iterator<Item = (&'a Argument, &'static str)> {
        let has = |act: &Self, argument: &Argument| {
            act.arguments.iter().any(|own| own.name == argument.name)
        };
        let new = self.arguments.iter().filter(|argument| !before.arguments.contains(argument));
        let gone = before.arguments.iter().filter(move |argument| !has(self, argument));
        new.map(move |argument| (argument, if has(before, argument) { "changed" } else { "added" }))
            .chain(gone.map(|argument| (argument, "removed")))
    }

    /// The words that are flags.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(String::as_str).filter(|word| word.starts_with('-'))
    }
}
