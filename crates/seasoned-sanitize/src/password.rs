//! Finds where a password ends. People paste one unquoted, with a shell's operators in it.

use std::{ops::Range, sync::LazyLock};

use regex::bytes::Regex;

use super::{
    shape,
    span::{byte, end_of, is_word, start_within, up_to},
    value,
};

/// Programs and keywords that are too short to pass for a command, or take no argument.
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "fi", "do", "if", "for", "done", "esac", "exit", "true", "wait", "make", "pytest", "bash", "sh", "env", "set", "pwd",
    "ls", "cp", "mv", "rm", "cat", "tee", "less", "more", "head", "tail", "sort", "uniq", "wc", "cut", "tr", "sed", "awk",
    "rg", "jq", "yq", "gzip", "xz", "tar", "base64", "git", "gh", "go", "uv", "pip", "npm", "npx", "mvn", "php", "aws",
    "az", "ssh", "scp", "psql", "echo", "yarn", "pnpm", "node", "tox",
];
const MAX_AHEAD: usize = 128;

/// The value at `at`: the inside of a quoted string, or else a bare word.
pub(super) fn read(text: &[u8], at: usize) -> Range<usize> {
    value::quoted(text, at).unwrap_or_else(|| at..end(text, at))
}

/// The end of an unquoted password in a command, a query string or a connection string.
pub(super) fn end(text: &[u8], start: usize) -> usize {
    let mut end = value::bare_end(text, start);
    while let Some(next) = skip_operators(text, start, end) {
        end = value::bare_end(text, next);
    }
    end
}

/// The end of an unquoted value in prose, where a shell's operators are ordinary characters.
pub(super) fn spoken_end(text: &[u8], start: usize) -> usize {
    let mut end = end(text, start);
    while end > start && b";&|<>".contains(&byte(text, end)) && is_word(byte(text, end + 1)) {
        end = value::bare_end(text, end + 1);
    }
    end
}

/// Where the password that began at `start` goes on, if it does, after the operators at `at`.
pub(super) fn skip_operators(text: &[u8], start: usize, at: usize) -> Option<usize> {
    /// The next field of a query or a connection string, or an HTML entity.
    static FIELD: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r"(?-u)^(?:[\w.%\[\]-]+=|[A-Za-z]{4,}(?: [A-Z]?[a-z]+| ID)+=|(?:amp|quot|[lg]t|#\d+);)";
        Regex::new(pattern).expect("a tested pattern")
    });
    let text = up_to(text, at + MAX_AHEAD);
    let next = end_of(text, at, |b| b";&|<>".contains(&b));
    if next == at {
        return None;
    }
    let end = value::bare_end(text, next).min(text.len());
    let (head, rest) = (&text[start..at], &text[next..end]);
    let is_plain = head.starts_with(b"$") || !rest.iter().any(u8::is_ascii_digit);
    if rest.is_empty()
        || value::is_placeholder(head) && is_plain
        || rest.starts_with(b"$") && value::is_placeholder(rest)
        || shape::is_file(rest)
        || FIELD.is_match(&text[next..])
    {
        return None;
    }
    let is_word = |min: usize| {
        let is_spelled = rest.iter().all(|&b| is_word(b) && !b.is_ascii_uppercase() || b == b'-');
        rest.len() >= min
            && is_spelled
            && (shape::is_plain_word(rest) || rest.len() > 4 && shape::is_name(rest))
    };
    let argument = if byte(text, end) == b' ' { byte(text, end + 1) } else { b'\n' };
    let is_command = COMMANDS.iter().any(|it| it.as_bytes() == rest)
        || rest.starts_with(b"python")
        || rest == b"cd" && b"/.~$\"".contains(&argument);
    let is_operator = match &text[at..next] {
        b"&&" | b"||" => is_command || is_word(4) || is_word(2) && argument != b'\n',
        b";" | b"|" => is_command || is_word(4) && argument != b'\n',
        // A parameter with no value.
        b"&" => {
            is_word(3) && text[start_within(text, start, 256, |b| b > b' ')..start].contains(&b'?')
        }
        b">&" => rest.len() == 1,
        // A file, or an HTML tag.
        _ => b"/.".contains(&rest[0]) || is_word(1) && byte(text, end) == b'>',
    };
    (!is_operator).then_some(next)
}
