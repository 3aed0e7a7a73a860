//! Reads a shell command as the actions that it is made of, with brush's bash grammar.

mod command;
pub(crate) mod flow;
#[cfg(test)]
mod like_bash;
mod parse;
mod pipeline;
pub(crate) mod programs;
mod script;
mod setups;
mod walk;

pub(crate) use self::{parse::typed_words, script::Script};
use crate::capture::{
    action::{Action, Role},
    words::is_among,
};

/// Common words of English that are no part of commands.
const PROSE_WORDS: &str = "the to is i i'm you this that here it we and sorry please";

/// Reads a sanitized command line.
pub(crate) fn read(command: &str) -> Script {
    walk::script(command)
}

/// The actions of a stored step, all of which are taken to have worked.
pub(crate) fn actions(step: &str) -> Vec<Action> {
    let mut script = read(step);
    script.apply_setups(|_| Some(true));
    script.actions.retain(|action| action.role != Role::Idle);
    script.actions
}

/// An argument vector as a command line.
pub(crate) fn join(arguments: &[&str]) -> String {
    if let [shell, flag, script] = arguments
        && is_among(shell.rsplit('/').next().unwrap_or(shell), command::SHELLS)
        && flag.starts_with('-')
        && flag.ends_with('c')
    {
        return (*script).to_owned();
    }
    let quote = |word: &&str| {
        let is_plain = !word.is_empty()
            && word.chars().all(|c| c.is_alphanumeric() || "-_./=:,@+%".contains(c));
        if is_plain { (*word).to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    arguments.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// Whether a confused model sent its reply to the tool.
pub(crate) fn is_prose(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let Some(first) = words.next() else { return false };
    let is_word = |word: &str| {
        word.trim_end_matches([',', '.', ':', '!'])
            .chars()
            .all(|c| c.is_alphabetic() || "'’".contains(c))
    };
    let ends_clause = |word: &str| word.ends_with([',', '.', ':', '!']);
    let (second, third) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let is_sentence =
        || ends_clause(first) || is_word(second) && (ends_clause(second) || is_word(third));
    let is_capitalized =
        first.starts_with(char::is_uppercase) && !first.chars().skip(1).any(char::is_uppercase);
    first.starts_with("```")
        || is_word(first)
            && (is_among(&first.to_lowercase(), PROSE_WORDS) || is_capitalized && is_sentence())
}
