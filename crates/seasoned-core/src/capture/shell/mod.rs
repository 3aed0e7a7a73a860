//! Reads a shell command as the acts it is made of.
//!
//! Only brush's tokenizer is used. It settles quoting and substitution in one pass, while the
//! grammar above it backtracks, and rejects the broken commands that we most need to read.

mod command;
pub(crate) mod heredoc;
mod pipeline;
pub(crate) mod programs;
mod tokens;

use brush_parser::Token;

use self::{pipeline::Pipeline, tokens::on_one_line};
use crate::{
    capture::{
        act::{Act, Role},
        words::is_among,
    },
    model::{fix::StepKind, key::fingerprint},
};

/// How deep `bash -c` is unwrapped.
const MAX_SHELLS: usize = 3;
/// A longer script keeps this many acts from each end.
const END_ACTS: usize = 32;
/// A command that cannot be tokenized keeps this many bytes from each end.
const END_BYTES: usize = 1024;

/// Words that open something whose status need not be that of the commands in it.
const COMPOUNDS: &str = "if while until for case function ! {";

/// Common words of English that are no part of commands.
const PROSE_WORDS: &str = "the to is i i'm you this that here it we and sorry please";

/// The acts of a sanitized `script`, whose here-documents had the bodies `inputs`.
pub(crate) fn acts(script: &str, inputs: &[&str]) -> Vec<Act> {
    let mut acts = read(script, inputs, MAX_SHELLS);
    if acts.len() > 2 * END_ACTS {
        acts.drain(END_ACTS..acts.len() - END_ACTS);
    }
    acts
}

/// The words of one act's `text` as they were typed, and the pipeline or redirection that follows.
pub(crate) fn typed_words(text: &str) -> (Vec<String>, String) {
    let tokens = tokens::tokenize(text).unwrap_or_default();
    let mut end = tokens.iter().take_while(|it| matches!(it, Token::Word(..))).count();
    // The `2` of `2>`.
    if end > 0 && tokens.get(end).is_some_and(|next| tokens::touch(&tokens[end - 1], next)) {
        end -= usize::from(is_among(tokens[end - 1].to_str(), "1 2"));
    }
    (tokens[..end].iter().map(|it| it.to_str().to_owned()).collect(), tokens::spell(&tokens[end..]))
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

fn read(script: &str, mut inputs: &[&str], shells_left: usize) -> Vec<Act> {
    let Some(tokens) = tokens::tokenize(script) else { return vec![opaque(script)] };
    let mut acts: Vec<Act> = Vec::new();
    // Where the acts joined by `&&` began, and whether the next act will take their status's place.
    let (mut chain, mut is_chain_over) = (0, false);
    let (mut subshell, mut follows_subshell) = (0, false);
    let mut follows_or = false;
    for (tokens, separator) in tokens::pipelines(&tokens) {
        let pipeline = Pipeline::new(tokens);
        let before = acts.len();
        if follows_subshell && !tokens.is_empty() {
            pipeline.take_output_of(&mut acts, subshell);
        } else if let Some(inner) = unwrap_shell(&pipeline, inputs, shells_left) {
            acts.extend(inner);
        } else {
            let input = inputs.first().copied().filter(|_| pipeline.heredocs() > 0);
            acts.extend(
                pipeline.act(input).filter(|act| act.role == Role::Edit || !is_prose(&act.text)),
            );
        }
        inputs = inputs.get(pipeline.heredocs()..).unwrap_or_default();

        let is_compound = tokens.first().is_some_and(|it| is_among(it.to_str(), COMPOUNDS));
        if acts.len() > before && (std::mem::take(&mut follows_or) || is_compound) {
            acts[before..].iter_mut().for_each(|act| act.is_conditional = true);
        }
        follows_or |= separator == "||";
        if acts.len() > before && std::mem::take(&mut is_chain_over) {
            acts[chain.min(before)..before].iter_mut().for_each(|act| act.hides_status = true);
            chain = before;
        }
        if separator == "&"
            && let Some(act) =
                acts.iter_mut().skip(before).rfind(|act| act.kind == StepKind::Command)
        {
            act.text.push_str(" &");
            act.hides_status = true;
        }
        let ends_line = separator == "\n" && (follows_subshell || !tokens.is_empty());
        is_chain_over |= is_among(separator, "; || &") || ends_line;
        follows_subshell = separator == ")";
        if separator == "(" {
            subshell = acts.len();
        }
    }
    acts
}

/// The acts inside `bash -c '…'`. Behind `sudo` or a pipe it stays whole, unless it holds content.
fn unwrap_shell(pipeline: &Pipeline<'_>, inputs: &[&str], shells_left: usize) -> Option<Vec<Act>> {
    let inner = read(pipeline.script()?, inputs, shells_left.checked_sub(1)?);
    (pipeline.is_plain() || inner.iter().any(|act| act.role == Role::Edit)).then_some(inner)
}

/// A command that is too long, too deep or too broken to tokenize.
fn opaque(script: &str) -> Act {
    let script = script.trim();
    let spells_content = script.split_whitespace().any(|word| is_among(word, "echo printf"));
    let redirected = script.rsplit_once('>').or_else(|| script.rsplit_once("| tee"));
    if let Some((_, target)) = redirected.filter(|_| spells_content) {
        let file = target.trim();
        return Act::edit(if file.len() < END_BYTES && !file.contains([' ', '\n', '\'', '"']) {
            file
        } else {
            ""
        });
    }
    let text = if script.len() > 2 * END_BYTES {
        let (head, tail) = (
            script.floor_char_boundary(END_BYTES),
            script.ceil_char_boundary(script.len() - END_BYTES),
        );
        on_one_line(&format!("{} … {}", &script[..head], &script[tail..]))
    } else {
        on_one_line(script)
    };
    let words: Vec<_> =
        text.split_whitespace().map(|word| word.trim_matches(['\'', '"']).to_owned()).collect();
    let command = command::Command::new(&words);
    let role = command.role().clamp(Role::Look, Role::Change);
    let mut act = Act::new(StepKind::Command, role, text);
    act.key = fingerprint(script);
    act.name = command.name();
    act.programs = vec![command.program];
    act.words = command.arguments;
    act
}
