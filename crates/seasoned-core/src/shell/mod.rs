//! Reads a shell command as the acts it is made of.
//!
//! Only brush's tokenizer is used. It settles quoting and substitution in one pass, while the
//! grammar above it backtracks, and rejects the broken commands that we most need to read.

mod command;
pub(crate) mod heredoc;
mod pipeline;
pub(crate) mod programs;

use brush_parser::{Token, TokenizerOptions, uncached_tokenize_str};

use self::{
    pipeline::{HEREDOC, Pipeline},
    programs::is_among,
};
use crate::{
    call::act::{Act, Role, digest},
    fix::StepKind,
};

/// Longer commands are not tokenized.
const MAX_BYTES: usize = 64 * 1024;
/// The tokenizer recurses into each `$(`, `${` and `$[`.
const MAX_EXPANSIONS: usize = 64;
/// How deep `bash -c` is unwrapped.
const MAX_SHELLS: usize = 3;
/// A longer script keeps this many acts from each end.
const END_ACTS: usize = 32;
/// A command that cannot be tokenized keeps this many bytes from each end.
const END_BYTES: usize = 1024;

/// Common words of English that are no part of commands.
const PROSE_WORDS: &str =
    "the is are was i you this that it of and not will should please sorry apologize";

/// The acts of a sanitized `script`, whose here-documents had the bodies `inputs`.
pub(crate) fn acts(script: &str, inputs: &[&str]) -> Vec<Act> {
    let mut acts = read(script, inputs, MAX_SHELLS);
    if acts.len() > 2 * END_ACTS {
        acts.drain(END_ACTS..acts.len() - END_ACTS);
    }
    acts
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
    let words: Vec<_> = text.split_whitespace().take(12).collect();
    let Some(first) = words.first().map(|word| word.trim_end_matches([',', '.', ':', '!'])) else {
        return false;
    };
    let is_word = first.chars().all(|c| c.is_alphabetic() || matches!(c, '\'' | '’'));
    let is_capitalized =
        first.starts_with(char::is_uppercase) && !first.chars().skip(1).any(char::is_uppercase);
    let is_common = |word: &str| is_among(&word.to_lowercase(), PROSE_WORDS);
    first.starts_with("```")
        || is_word && (is_capitalized && first != "Rscript" || is_common(first))
}

fn read(script: &str, mut inputs: &[&str], shells_left: usize) -> Vec<Act> {
    let Some(tokens) = tokenize(script) else { return vec![opaque(script)] };
    let mut acts: Vec<Act> = Vec::new();
    // Where the run of acts joined by `&&` began, and whether its status has been thrown away.
    let (mut chain, mut is_status_lost) = (0, false);
    for (tokens, separator) in pipelines(&tokens) {
        let pipeline = Pipeline::new(tokens);
        let before = acts.len();
        let inner =
            pipeline.shell_call().filter(|_| shells_left > 0).and_then(|(shell, script)| {
                let inner = read(script, inputs, shells_left - 1);
                let is_plain = shell.launchers.is_empty()
                    && !tokens.iter().any(|token| matches!(token, Token::Operator(..)));
                (is_plain || inner.iter().any(|act| act.role == Role::Edit)).then_some(inner)
            });
        match inner {
            Some(inner) => acts.extend(inner),
            None => acts
                .extend(pipeline.act(inputs.first().copied().filter(|_| pipeline.heredocs() > 0))),
        }
        inputs = inputs.get(pipeline.heredocs()..).unwrap_or_default();
        if acts.len() > before && std::mem::take(&mut is_status_lost) {
            acts[chain..before].iter_mut().for_each(|act| act.hides_status = true);
            chain = before;
        }
        if let Some(act) = acts[before..]
            .last_mut()
            .filter(|act| separator == "&" && act.kind == StepKind::Command)
        {
            act.text.push_str(" &");
            act.hides_status = true;
        }
        is_status_lost |= !acts.is_empty()
            && (is_among(separator, "; || &") || separator == "\n" && !tokens.is_empty());
    }
    acts
}

fn tokenize(script: &str) -> Option<Vec<Token>> {
    let expansions =
        || ["$(", "${", "$["].iter().map(|opener| script.matches(opener).count()).sum::<usize>();
    if script.len() > MAX_BYTES || expansions() > MAX_EXPANSIONS {
        return None;
    }
    let mut script = script.replace("\\\n", " ").replace("\r\n", "\n");
    // The tokenizer would look for the bodies. Quoted text gets its `<<` back below.
    script = script.replace("<<<", "<& ").replace("<<-", "<&").replace("<<", HEREDOC);
    let mut tokens = uncached_tokenize_str(&script, &TokenizerOptions::default()).ok()?;
    for token in &mut tokens {
        if let Token::Word(word, _) = token
            && word.contains(HEREDOC)
        {
            *word = word.replace(HEREDOC, "<<");
        }
    }
    Some(tokens)
}

/// Splits at `&&`, `||`, `;`, `&` and line ends, giving each piece with the separator after it.
/// Plain subshells are looked into. Loops, conditionals and `<(…)` stay whole.
fn pipelines(tokens: &[Token]) -> Vec<(&[Token], &str)> {
    let mut pieces = Vec::new();
    let (mut start, mut depth, mut begins_command) = (0, 0_usize, true);
    for (at, token) in tokens.iter().enumerate() {
        let text = token.to_str();
        let is_operator = matches!(token, Token::Operator(..));
        let continues = text == "\n" && at > 0 && tokens[at - 1].to_str() == "|";
        let splits = match text {
            "(" if is_operator && at > start => {
                depth += 1;
                false
            }
            ")" if is_operator && depth > 0 => {
                // The `)` of a `case` pattern closes nothing.
                depth -= usize::from(tokens[start].to_str() != "case");
                false
            }
            "if" | "for" | "while" | "until" | "case" | "{" if begins_command => {
                depth += 1;
                false
            }
            "fi" | "done" | "esac" | "}" if begins_command => {
                depth = depth.saturating_sub(1);
                false
            }
            "&&" | "||" | ";" | "&" | "\n" | "(" | ")" => is_operator && depth == 0 && !continues,
            _ => false,
        };
        if splits {
            pieces.push((&tokens[start..at], text));
            start = at + 1;
        }
        begins_command = if is_operator {
            !text.contains(['<', '>'])
        } else {
            is_among(text, "do then else { !")
        };
    }
    pieces.push((&tokens[start..], ""));
    pieces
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
    act.key = digest(&script);
    act.name = command.name();
    act.programs = vec![command.program];
    act.words = command.arguments;
    act
}

/// A line break inside quotes means something, so it is shown rather than turned into a space.
fn on_one_line(text: &str) -> String {
    if !text.contains(['\n', '\r', '\t']) {
        return text.to_owned();
    }
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ⏎ ").replace('\t', " ")
}
