//! Reads one pipeline, or one whole loop or conditional, as an act.

use brush_parser::Token;

use super::{
    command::Command,
    programs,
    tokens::{HERE_STRING, HEREDOC, spell, touch, unquote},
};
use crate::{
    capture::{
        act::{Act, Role},
        words::is_among,
    },
    model::{fix::StepKind, key::fingerprint},
};

/// Filters that only shorten what another program printed, and those that also sift it.
const PAGERS: &str = "head tail cat less more";
const SIEVES: &str = "grep egrep rg tee wc sort uniq cut";

/// Words of the shell's grammar that come before a command.
const KEYWORDS: &str = "if then elif else fi while until do done esac { } !";

pub(super) struct Pipeline<'a> {
    tokens: &'a [Token],
    /// Each command, and how many tokens it takes to reach its end.
    commands: Vec<(Command, usize)>,
}

impl<'a> Pipeline<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        let is_separator = |token: &Token| matches!(token, Token::Operator(operator, _) if operator == "\n" || is_among(operator, "| |& ; ;; && || & ( )"));
        let mut commands = Vec::new();
        let mut start = 0;
        for words in tokens.split(is_separator) {
            let command = read_command(words);
            if !command.program.is_empty()
                || !command.launchers.is_empty()
                || command.output_file.is_some()
            {
                commands.push((command, start + words.len()));
            }
            start += words.len() + 1;
        }
        Self { tokens, commands }
    }

    /// The script, if it begins with `bash -c`.
    pub fn script(&self) -> Option<&str> {
        self.commands.first()?.0.script()
    }

    /// Whether it is one command, with no launcher and no redirection.
    pub fn is_plain(&self) -> bool {
        self.tokens.iter().all(|token| matches!(token, Token::Word(..)))
            && self.commands.iter().all(|(command, _)| command.launchers.is_empty())
    }

    /// As the `| tail` or `> file` after a subshell, whose acts are those from `start`.
    pub fn take_output_of(&self, acts: &mut Vec<Act>, start: usize) {
        let start = start.min(acts.len());
        let file = self.commands.iter().find_map(|(command, _)| command.written_file());
        match file {
            Some(file) if acts[start..].iter().all(|act| act.role == Role::Look) => {
                acts.truncate(start);
                acts.push(Act::edit(file));
            }
            _ if self.tokens.iter().any(|token| token.to_str().starts_with('|')) => {
                acts.iter_mut()
                    .skip(start)
                    .rev()
                    .take(super::END_ACTS)
                    .for_each(|act| act.hides_status = true);
            }
            _ => {}
        }
    }

    pub fn heredocs(&self) -> usize {
        self.commands.iter().filter(|(command, _)| command.has_input).count()
    }

    /// `input` is the body of its here-document, of which only a digest is kept.
    pub fn act(&self, input: Option<&str>) -> Option<Act> {
        let all = || self.commands.iter().map(|(command, _)| command);
        let role_of = |command: &Command| match input {
            Some(code) if command.has_input && programs::runs_inline_code(command) => {
                programs::role_of_code(code)
            }
            // A variable that is set inside a loop serves the loop.
            _ if command.program.is_empty()
                && self.commands.len() > 1
                && command.role() == Role::Setup =>
            {
                Role::Look
            }
            _ => command.role(),
        };
        let roles: Vec<_> = all().map(role_of).collect();
        let role = *roles.iter().max()?;
        if let Some(file) = self.edited_file(role) {
            return Some(Act::edit(file));
        }

        let main_at = roles.iter().position(|role| *role > Role::Setup).unwrap_or(0);
        let main = &self.commands[main_at].0;
        // A query's filters are part of the query. A program's are a way of reading its output.
        let without = |lists: &[&str]| {
            let is_filter = |(command, _): &&(Command, usize)| {
                role > Role::Look
                    && command.output_file.is_none()
                    && lists.iter().any(|list| is_among(&command.program, list))
            };
            self.commands.len()
                - self.commands[main_at + 1..].iter().rev().take_while(is_filter).count()
        };
        let (shown, core) = (without(&[PAGERS]), without(&[PAGERS, SIEVES]));
        let end = if shown == self.commands.len() {
            self.tokens.len()
        } else {
            self.commands[shown - 1].1
        };

        let mut words = Vec::new();
        for (at, command) in all().take(core).enumerate() {
            if at != main_at {
                words.extend(["|".to_owned(), format!("|{}", command.name())]);
            }
            let matters = |word: &&String| !(role.judges() && programs::is_cosmetic(word));
            words.extend(command.arguments.iter().filter(matters).cloned());
            words.extend(command.output_file.iter().filter(|_| !role.judges()).cloned());
        }
        let writes_log =
            role == Role::Look && all().any(|command| command.written_file().is_some());
        let mut act = Act::new(
            StepKind::Command,
            if writes_log { Role::Change } else { role },
            spell(&self.tokens[..end]),
        );
        act.name = main.name();
        if act.name == "kill" {
            act.text = without_process_ids(&act.text);
        }
        if role != Role::Setup {
            act.key = fingerprint((&act.name, &words, input));
        }
        act.words = words;
        act.programs = all()
            .flat_map(|command| {
                [command.inner().map(|inner| inner.program), Some(command.program.clone())]
            })
            .flatten()
            .collect();
        act.launchers = all().flat_map(|command| command.launchers.clone()).collect();
        act.time_limit = main.time_limit.clone();
        act.hides_status = main_at + 1 < self.commands.len();
        Some(act)
    }

    fn edited_file(&self, role: Role) -> Option<&str> {
        let all = || self.commands.iter().map(|(command, _)| command);
        let is_patch = |command: &Command| {
            command.has_input && (command.program == "patch" || command.subcommand == "apply")
        };
        let passes_on = |command: &&Command| matches!(command.role(), Role::Look | Role::Change);
        let written = || {
            all()
                .filter(passes_on)
                .find_map(Command::written_file)
                .filter(|_| all().any(Command::spells_content))
        };
        let unknown = || (role == Role::Edit || all().any(is_patch)).then_some("");
        all().find_map(Command::rewritten_file).or_else(written).or_else(unknown)
    }
}

/// In another run, the same number is some other process's.
fn without_process_ids(command: &str) -> String {
    let is_id = |word: &str| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_digit());
    command
        .split(' ')
        .map(|word| if is_id(word) { "PID" } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

fn read_command(tokens: &[Token]) -> Command {
    let (mut words, mut output_file, mut has_input) = (Vec::new(), None, false);
    let mut rest = tokens;
    while let Some((token, after)) = rest.split_first() {
        rest = after;
        match token {
            Token::Word(word, _) if words.is_empty() && is_among(word, KEYWORDS) => {}
            Token::Word(..) if after.first().is_some_and(|next| is_descriptor(token, next)) => {
                if token.to_str() != "1" {
                    rest = after.get(2..).unwrap_or_default();
                }
            }
            Token::Word(word, _) => words.push(unquote(word)),
            Token::Operator(operator, _) => {
                let Some((Token::Word(target, _), after)) = after.split_first() else { continue };
                rest = after;
                match operator.as_str() {
                    ">" | ">>" | ">|" | "&>" | "&>>" if !target.starts_with("/dev/") => {
                        output_file = Some(unquote(target))
                    }
                    "<" => words.push(unquote(target)),
                    HEREDOC => {
                        has_input = true;
                        let text = target.strip_prefix(HERE_STRING).filter(|text| !text.is_empty());
                        words.extend(text.map(unquote));
                    }
                    _ => {}
                }
            }
        }
    }
    Command { output_file, has_input, ..Command::new(&words) }
}

/// Whether `token` is the `2` of `2>`.
fn is_descriptor(token: &Token, next: &Token) -> bool {
    is_among(token.to_str(), "1 2") && next.to_str().starts_with('>') && touch(token, next)
}
