//! Calls brush's parser, within limits that keep it quick and on the stack.

use brush_parser::{
    ParserOptions, Token, TokenizerError, TokenizerOptions, ast::Program, parse_tokens,
    uncached_tokenize_str,
};

use crate::capture::words::is_among;

const MAX_BYTES: usize = 256 * 1024;
/// The tokenizer recurses into each `$(`, `${` and `$[`. Up to the first number of them fit on any
/// stack. Up to the second, as in a here-document full of templates, get a thread with a large one.
const FEW_EXPANSIONS: usize = 48;
const MAX_EXPANSIONS: usize = 1024;
const LARGE_STACK_BYTES: usize = 64 << 20;
/// The grammar backtracks, which can double its time at each level of nesting.
const MAX_DEPTH: usize = 8;

/// `None` if bash would refuse `script`, or it is past a limit.
pub(super) fn parse(script: &str) -> Option<Program> {
    let tokens = tokenize(script)?;
    is_shallow(&tokens).then(|| parse_tokens(&tokens, &ParserOptions::default()).ok())?
}

fn tokenize(script: &str) -> Option<Vec<Token>> {
    let is_expansion =
        |at: &usize| matches!(script.as_bytes().get(at + 1), Some(b'(' | b'{' | b'['));
    match memchr::memchr_iter(b'$', script.as_bytes()).filter(is_expansion).count() {
        _ if script.len() > MAX_BYTES => None,
        ..=FEW_EXPANSIONS => tokenize_here(script),
        count if count <= MAX_EXPANSIONS => std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(LARGE_STACK_BYTES);
            thread.spawn_scoped(scope, || tokenize_here(script)).ok()?.join().ok()?
        }),
        _ => None,
    }
}

fn tokenize_here(script: &str) -> Option<Vec<Token>> {
    // Two line ends, since the first may be escaped: the tokenizer never returns from an empty
    // here-document tag that no line end follows.
    let script = script.replace("\r\n", "\n") + "\n\n";
    let tokenize = |script: &str| uncached_tokenize_str(script, &TokenizerOptions::default());
    // It panics on some here-documents inside expansions, which bash refuses too.
    match std::panic::catch_unwind(|| tokenize(&script)).ok()? {
        // Bash ends a here-document at the end of the script.
        Err(TokenizerError::UnterminatedHereDocuments(tags, _)) => {
            let closed = format!("{script}{}\n\n", unquote(&tags).replace(", ", "\n"));
            std::panic::catch_unwind(|| tokenize(&closed)).ok()?.ok()
        }
        tokens => tokens.ok(),
    }
}

fn is_shallow(tokens: &[Token]) -> bool {
    let (mut depth, mut cases, mut begins_command) = (0_usize, 0_usize, true);
    // Inside `[[ ]]`, the grammar recurses at each `!`.
    let mut negations = 0;
    for token in tokens {
        let (text, is_operator) = (token.to_str(), matches!(token, Token::Operator(..)));
        match text {
            "(" if is_operator => depth += 1,
            // A `)` in a `case` may end a pattern, and close nothing.
            ")" if is_operator && cases == 0 => depth = depth.saturating_sub(1),
            "case" | "if" | "for" | "while" | "until" | "{" | "coproc" => {
                depth += usize::from(begins_command || text == "{" || text == "coproc");
                cases += usize::from(begins_command && text == "case");
            }
            "esac" | "fi" | "done" | "}" if begins_command => {
                depth = depth.saturating_sub(1);
                cases = cases.saturating_sub(usize::from(text == "esac"));
            }
            _ => {}
        }
        negations = if text == "!" { negations + 1 } else { 0 };
        begins_command = match is_operator {
            true => !text.contains(['<', '>']),
            false => is_among(text, "if elif while until do then else { } fi done esac ! time -p"),
        };
        if depth.max(negations) > MAX_DEPTH {
            return false;
        }
    }
    true
}

/// The words of one action's `text` as they were typed, and the pipeline or redirection that follows.
pub(crate) fn typed_words(text: &str) -> (Vec<String>, String) {
    let tokens = tokenize(&text.replace("<<…", "<…")).unwrap_or_default();
    let mut words: Vec<_> = tokens.iter().take_while(|it| matches!(it, Token::Word(..))).collect();
    let mut end = tokens.get(words.len()).map_or(0, |it| it.location().start.index);
    // The `2` of `2>`.
    if let Some(last) = words.last().filter(|it| is_among(it.to_str(), "1 2"))
        && text.chars().nth(last.location().end.index) == Some('>')
    {
        end = last.location().start.index;
        words.pop();
    }
    let rest: String = text.chars().skip(end).collect();
    (words.iter().map(|it| it.to_str().to_owned()).collect(), rest.trim().to_owned())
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
