//! Cuts a script into tokens and pipelines, and spells tokens back on one line.

use brush_parser::{Token, TokenizerOptions, uncached_tokenize_str};

use crate::capture::words::is_among;

/// Longer scripts are not tokenized.
const MAX_BYTES: usize = 64 * 1024;
/// The tokenizer recurses into each `$(`, `${` and `$[`.
const MAX_EXPANSIONS: usize = 64;

/// Stands for `<<`, at which the tokenizer would look for a body that is gone by then.
pub(super) const HEREDOC: &str = "<&";
/// Follows [`HEREDOC`] to stand for `<<<`.
pub(super) const HERE_STRING: &str = "\u{e000}";

pub(super) fn tokenize(script: &str) -> Option<Vec<Token>> {
    let opens_expansion = |pair: &&[u8]| matches!(pair, [b'$', b'(' | b'{' | b'[']);
    if script.len() > MAX_BYTES
        || script.as_bytes().windows(2).filter(opens_expansion).count() > MAX_EXPANSIONS
    {
        return None;
    }
    let here_string = [HEREDOC, HERE_STRING].concat();
    let mut script = script.to_owned();
    for (old, new) in
        [("\r\n", "\n"), ("\\\n", " "), ("<<<", &here_string), ("<<- ", "<<-"), ("<<", HEREDOC)]
    {
        if script.contains(old) {
            script = script.replace(old, new);
        }
    }
    let mut tokens = uncached_tokenize_str(&script, &TokenizerOptions::default()).ok()?;
    for token in &mut tokens {
        if let Token::Word(word, _) = token
            && word.contains(HEREDOC)
        {
            *word = word.replace(&here_string, "<<<").replace(HEREDOC, "<<");
        }
    }
    Some(fold_process_substitutions(tokens))
}

/// Makes one word of each `<(…)`, as it is to the program.
fn fold_process_substitutions(tokens: Vec<Token>) -> Vec<Token> {
    let mut folded: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut start, mut depth) = (0, 0);
    for token in tokens {
        let follows_arrow = folded
            .last()
            .is_some_and(|last| matches!(last.to_str(), "<" | ">") && touch(last, &token));
        let closes = depth == 1 && token.to_str() == ")";
        match token.to_str() {
            "(" if depth > 0 => depth += 1,
            "(" if follows_arrow => (start, depth) = (folded.len() - 1, 1),
            ")" if depth > 0 => depth -= 1,
            _ => {}
        }
        let end = token.location().end.clone();
        folded.push(token);
        if closes {
            let mut span = folded[start].location().clone();
            span.end = end;
            let word = spell(&folded.split_off(start));
            folded.push(Token::Word(word, span));
        }
    }
    folded
}

/// Splits at `&&`, `||`, `;`, `&` and line ends, giving each piece with the separator after it.
/// Plain subshells are looked into. Loops and conditionals stay whole.
pub(super) fn pipelines(tokens: &[Token]) -> Vec<(&[Token], &str)> {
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

pub(super) fn touch(left: &Token, right: &Token) -> bool {
    left.location().end.index >= right.location().start.index
}

/// The tokens on one line, without `2>&1` and with `<<…` for a here-document.
pub(super) fn spell(tokens: &[Token]) -> String {
    let mut text = String::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let ahead = |by: usize| tokens.get(at + by).map_or("", Token::to_str);
        let previous = at.checked_sub(1).map(|before| &tokens[before]);
        match (ahead(0), ahead(1), ahead(2)) {
            ("2", ">&", "1") => at += 2,
            (HEREDOC, target, _) => {
                let spelled = target.strip_prefix(HERE_STRING).map(on_one_line);
                text.extend([
                    " <<",
                    if spelled.is_some() { "<" } else { "…" },
                    &spelled.unwrap_or_default(),
                ]);
                at += 1;
            }
            ("\n", ..) => {
                let goes_on = |token: &Token| {
                    token.to_str() == "\n"
                        || is_among(token.to_str(), "do then else in { ( | && || ; ;; &")
                };
                text.push_str(if previous.is_none_or(goes_on) { "" } else { "; " });
            }
            (word, ..) => {
                let is_apart = previous
                    .is_some_and(|previous| previous.to_str() == "\n" || !touch(previous, token));
                if is_apart && !text.ends_with(' ') {
                    text.push(' ');
                }
                // A commit message, usually, of which only the frame is left.
                text.push_str(&on_one_line(if word.starts_with("\"$(cat <<") {
                    "\"…\""
                } else {
                    word
                }));
            }
        }
        at += 1;
    }
    text.trim().to_owned()
}

/// A line break inside quotes means something, so it is shown rather than turned into a space.
pub(super) fn on_one_line(text: &str) -> String {
    if !text.contains(['\n', '\r', '\t']) {
        return text.to_owned();
    }
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ⏎ ").replace('\t', " ")
}

/// `word` as its program receives it. brush's own `unquote_str` also drops quotes inside quotes.
pub(super) fn unquote(word: &str) -> String {
    let (mut plain, mut quote, mut chars) =
        (String::with_capacity(word.len()), None, word.chars().peekable());
    while let Some(c) = chars.next() {
        match (quote, c) {
            (None, '\'' | '"') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (None, '\\') => plain.extend(chars.next()),
            (Some('"'), '\\') => {
                plain.push(chars.next_if(|next| "\"\\$`".contains(*next)).unwrap_or(c))
            }
            _ => plain.push(c),
        }
    }
    plain
}
