//! Values written under a secret-like name: `NAME=x`, `"name": "x"`, `name: x`, `--name x`.

use std::ops::Range;

use super::{
    findings::Findings,
    name::Secrecy,
    nested, password, reference,
    span::{
        byte, byte_before, end_of, ends_with, has_at, is_blank, is_one_of, is_quote, is_word,
        past_escape, start_within, up_to,
    },
    value::{self, quote_length},
};

const MAX_NAME: usize = 96;
const MAX_INDENT: usize = 128;
/// Bounds the work on a value that then turns out to be no secret.
const JUDGED_BYTES: usize = 128;
const SCHEMES: &[&str] = &[
    "bearer",
    "basic",
    "token",
    "digest",
    "negotiate",
    "ntlm",
    "apikey",
    "oauth",
    "bot",
    "aws4-hmac-sha256",
];
/// Words after which a `token:` is a parser's.
const PARSER_WORDS: &[&str] = &["expected ", "unknown ", "unrecognized ", "illegal ", "near "];
const TYPES: &[&str] = &[
    "str",
    "string",
    "secretstring",
    "secretstr",
    "int",
    "number",
    "bool",
    "boolean",
    "bytes",
    "any",
    "text",
    "u32",
    "u64",
    "i32",
    "usize",
];
const KEYWORDS: &[&str] = &["await", "new", "mut", "impl", "match"];
const DECLARATIONS: &[&str] = &["let ", "let mut ", "const ", "var ", "val "];
const RECEIVERS: &[&str] = &[
    "self.",
    "this.",
    "os.",
    "process.",
    "env.",
    "config.",
    "settings.",
    "args.",
    "options.",
    "req.",
    "request.",
    "var.",
    "secrets.",
];
/// Words that follow a name in prose and in reports.
const REMARKS: &[&str] = &[
    "flag", "option", "argument", "is", "was", "to", "or", "and", "for", "in", "if", "not", "must",
    "the", "required", "missing", "invalid", "expired", "failed", "ok", "unset", "command",
    "unbound",
];

/// How a name and its value are joined.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    /// `name=value`
    Equals,
    /// `name = value`, `name := value`, `name => value`
    SpacedEquals,
    /// `name: value`
    Colon,
    /// `--name value`
    Space,
    /// `<name>value</name>`
    Element,
}

/// The detector, with how far it has read so that no stretch is read twice.
#[derive(Default)]
pub(super) struct Assignments {
    read_to: usize,
    nested_to: usize,
}

struct Assignment<'t> {
    text: &'t [u8],
    name: Range<usize>,
    joint: Joint,
    value_start: usize,
}

impl Assignments {
    pub fn find(&mut self, text: &[u8], hit: Range<usize>, found: &mut Findings) {
        if hit.start < self.read_to {
            return;
        }
        let end = end_of(up_to(text, hit.end + MAX_NAME), hit.start, is_name);
        self.read_to = end;
        let start =
            past_escape(text, start_within(text, hit.start, MAX_NAME, is_name)).min(hit.start);
        let Some(assignment) = Assignment::at(text, start..end) else { return };
        let Some(secrecy) = Secrecy::of(&text[start..end]) else { return };
        if let Secrecy::Certain(label) = secrecy
            && assignment.opens_nested()
        {
            if hit.start >= self.nested_to {
                self.nested_to = assignment.redact_nested(label, found);
            }
            return;
        }
        // A doubtful name is common, and its value may hold other names. So it reads only a little.
        let is_certain = matches!(secrecy, Secrecy::Certain(_));
        let text =
            if is_certain { text } else { up_to(text, assignment.value_start + JUDGED_BYTES) };
        let assignment = Assignment { text, ..assignment };
        let Some(value) = assignment.value(secrecy) else { return };
        if let Some(label) = secrecy.label(&text[value.clone()]) {
            self.read_to = value.end;
            if !reference::is_reference(text, &assignment.name, &value, label) {
                found.redact(value, label);
            }
        }
    }
}

fn is_name(b: u8) -> bool {
    is_word(b) || b == b'-' || b == b'.'
}

impl<'t> Assignment<'t> {
    fn at(text: &'t [u8], name: Range<usize>) -> Option<Self> {
        let (joint, after) = joint(text, &name)?;
        let mut value_start =
            if joint == Joint::Equals { after } else { end_of(text, after, is_blank) };
        if joint == Joint::Space && has_at(text, value_start, "\\\n") {
            value_start = end_of(text, value_start + 2, is_blank);
        }
        Some(Self { text, name, joint, value_start })
    }

    fn name(&self) -> &[u8] {
        &self.text[self.name.clone()]
    }

    /// Where the name's line starts, if only indentation and list or diff marks come before it.
    fn line_start(&self) -> Option<usize> {
        let start =
            start_within(self.text, self.name.start, MAX_INDENT, |b| b" \t-+<>".contains(&b));
        (byte_before(self.text, start) == b'\n' || ends_with(&self.text[..start], r"\n"))
            .then_some(start)
    }

    fn value(&self, secrecy: Secrecy) -> Option<Range<usize>> {
        let Self { text, joint, .. } = *self;
        let mut start = self.value_start;
        if joint == Joint::Element {
            let end = end_of(text, start, |b| b != b'<' && b != b'\n' && !is_quote(b));
            return has_at(text, end, "</").then_some(start..end);
        }
        let is_header = ends_with(self.name(), "authorization") || ends_with(self.name(), "cookie");
        if let Some(inside) = value::quoted(text, start) {
            return Some(if is_header {
                after_scheme(text, inside.start).min(inside.end)..inside.end
            } else {
                inside
            });
        }
        if is_header {
            start = after_scheme(text, start);
        }
        let word_end = match (joint, secrecy) {
            (Joint::Colon, _) => password::spoken_end,
            (_, Secrecy::Certain(_) | Secrecy::UnlessCountOrPath) => password::end,
            _ => value::bare_end,
        };
        let word = start..word_end(up_to(text, start + JUDGED_BYTES), start);
        if word.is_empty()
            || value::is_placeholder(&text[word.clone()])
            || self.is_code(&word)
            || self.is_prose(&word, secrecy)
        {
            return None;
        }
        let word = start..word_end(text, start);
        let is_exported = ends_with(&text[..self.name.start], "export ");
        let starts_line =
            is_exported || (self.line_start().is_some() && !self.name().starts_with(b"-"));
        let is_whole_header =
            is_header && (start > self.value_start || text[word.clone()].contains(&b'='));
        let end = match joint {
            _ if matches!(secrecy, Secrecy::IfGenerated | Secrecy::IfLogin) => word.end,
            _ if matches!(secrecy, Secrecy::IfCode | Secrecy::IfPin) => word.end,
            Joint::Colon if is_whole_header && self.has_parameters(&word) => {
                value::phrase_end(text, start)
            }
            Joint::Colon | Joint::SpacedEquals
                if starts_line && !b",;".contains(&byte(text, word.end)) =>
            {
                value::phrase_end(text, start)
            }
            Joint::Equals if starts_line && !b";&|".contains(&byte(text, word.end)) => {
                setting_end(text, word.end)
            }
            _ => word.end,
        };
        Some(start..end)
    }

    /// Whether a header goes on past its first word, as cookies and digest parameters do.
    fn has_parameters(&self, word: &Range<usize>) -> bool {
        let padding = self.text[word.clone()].ends_with(b"=") && !self.name().ends_with(b"ookie");
        let opens_parameter = value::phrase_end(up_to(self.text, word.end + 256), word.end)
            > word.end
            && quote_length(self.text, word.end) > 0;
        self.text[word.clone()].contains(&b'=') && (!padding || opens_parameter)
    }

    /// Whether a bare value is a type or an expression in source code.
    fn is_code(&self, word: &Range<usize>) -> bool {
        let value = &self.text[word.clone()];
        let head = end_of(value, 0, |b| is_word(b) || b".:!?".contains(&b));
        let is_setting =
            self.joint == Joint::Equals && !self.name().iter().any(u8::is_ascii_lowercase);
        let is_plain = |name: &[u8]| !name.is_empty() && !name.iter().any(u8::is_ascii_digit);
        let opens = byte(self.text, word.start + head);
        let is_call =
            b"([<".contains(&opens) && (is_plain(&value[..head]) || value[..head].contains(&b'.'));
        if is_setting || self.joint == Joint::Space {
            // An open parenthesis must not go without the one that closes it.
            return value.starts_with(b"(");
        }
        let is_spaced = self.joint != Joint::Equals;
        let is_listed = b",;)".contains(&byte(self.text, word.end));
        let is_variable = is_listed
            && is_plain(value)
            && head == value.len()
            && if is_spaced { Secrecy::of(value).is_some() } else { value == self.name() };
        let is_field =
            is_spaced && is_plain(value) && value.contains(&b'.') && Secrecy::of(value).is_some();
        let is_declared = self.joint == Joint::SpacedEquals
            && DECLARATIONS.iter().any(|lead| ends_with(&self.text[..self.name.start], lead));
        // `password=Summer[24]` is a password, and `password=read(file)` is not.
        (is_call && (is_spaced || value[0].is_ascii_lowercase()))
            || is_variable
            || is_field
            || is_declared
            || (is_spaced && (is_one_of(value, TYPES) || is_one_of(value, KEYWORDS)))
            || (b"([{".contains(&value[0]) && !value::is_redacted(self.text, word.start))
            || RECEIVERS.iter().any(|receiver| value.starts_with(receiver.as_bytes()))
    }

    /// Whether a bare value is the rest of a message, as in `invalid token: signature is wrong`.
    fn is_prose(&self, word: &Range<usize>, secrecy: Secrecy) -> bool {
        let (before, value) = (&self.text[..self.name.start], &self.text[word.clone()]);
        let is_plain = value[1..].iter().all(|b| b.is_ascii_lowercase() || b".:".contains(b))
            && value[0].is_ascii_alphabetic();
        let goes_on = byte(self.text, word.end) == b' '
            && byte(self.text, word.end + 1).is_ascii_alphabetic();
        match self.joint {
            Joint::Space => {
                value.starts_with(b"-")
                    || is_one_of(value.strip_suffix(b".").unwrap_or(value), REMARKS)
            }
            Joint::Colon => {
                let in_sentence =
                    matches!(before, [.., b, b' '] if b.is_ascii_alphabetic() || *b == b':');
                let is_test_result =
                    secrecy == Secrecy::UnlessCountOrPath && self.name() == b"PASS";
                is_test_result
                    || is_one_of(value, REMARKS)
                    || (in_sentence && (is_plain && goes_on || value.starts_with(b"-")))
                    || PARSER_WORDS
                        .iter()
                        .any(|lead| ends_with(before, lead) && is_one_of(self.name(), &["token"]))
            }
            _ => false,
        }
    }

    /// Whether the value is an array, an object, or a YAML block on the following lines.
    fn opens_nested(&self) -> bool {
        let (text, start) = (self.text, self.value_start);
        let first = end_of(up_to(text, start + MAX_INDENT), start + 1, |b| b.is_ascii_whitespace());
        match byte(text, start) {
            b'[' | b'{' => quote_length(text, first) > 0,
            b'|' | b'>' | b'\n' => {
                let line_end = end_of(up_to(text, start + 3), start, |b| b"|>+-".contains(&b));
                self.joint == Joint::Colon
                    && byte(text, line_end) == b'\n'
                    && self.line_start().is_some()
            }
            _ => false,
        }
    }

    /// Returns where the nested value ends.
    fn redact_nested(&self, label: &'static str, found: &mut Findings) -> usize {
        match self.line_start() {
            Some(line) if !b"[{".contains(&byte(self.text, self.value_start)) => {
                nested::redact_block(
                    self.text,
                    self.value_start,
                    self.name.start - line,
                    label,
                    found,
                )
            }
            _ => nested::redact_brackets(self.text, self.value_start, label, found),
        }
    }
}

/// What joins the name to a value, and where that ends.
fn joint(text: &[u8], name: &Range<usize>) -> Option<(Joint, usize)> {
    let before = &text[..name.start];
    let closed = name.end + quote_length(text, name.end);
    let is_quoted = closed > name.end;
    let closed =
        closed + usize::from(is_quoted && byte(text, closed) == b']' || has_at(text, closed, "]="));
    let at = end_of(text, closed, is_blank);
    let is_flag = text[name.start] == b'-';
    match (byte(text, at), byte(text, at + 1)) {
        (b'=', b'=' | b'~') | (b':', b':') => None,
        (b'=', b'>') | (b':' | b'?', b'=') => Some((Joint::SpacedEquals, at + 2)),
        (b'=', _) if at == name.end => Some((Joint::Equals, at + 1)),
        (b'=', _) => Some((Joint::SpacedEquals, at + 1)),
        (b':', b'-') if before.ends_with(b"${") => Some((Joint::Equals, at + 2)),
        // An option on Windows.
        (b':', next) if before.ends_with(b" /") && !next.is_ascii_whitespace() => {
            Some((Joint::Equals, at + 1))
        }
        // A path, a variable, an image's tag or one of our markers, as in `/etc/passwd: denied`.
        (b':', _)
            if !is_quoted
                && !before.ends_with(b".*/")
                && (b"/$".contains(&byte_before(text, name.start)) || before.ends_with(b"${")) =>
        {
            None
        }
        (b':', next)
            if !is_quoted
                && !next.is_ascii_whitespace()
                && byte_before(text, name.start) == b':' =>
        {
            None
        }
        (b':', _) => Some((Joint::Colon, after_type(text, at + 1).unwrap_or(at + 1))),
        (b'>', _) if before.ends_with(b"<") => Some((Joint::Element, at + 1)),
        (b',', _)
            if is_quoted
                && (is_flag || matches!(before, [.., b'(', _]))
                && quote_length(text, end_of(text, at + 1, is_blank)) > 0 =>
        {
            Some((Joint::Space, at + 1))
        }
        _ if !is_quoted && at > closed && (is_flag || before.ends_with(b"ENV ")) => {
            Some((Joint::Space, at))
        }
        _ => paired_value(text, before, closed),
    }
}

/// The value in `name: DB_PASSWORD, value: x`, as Kubernetes, ECS and XML settings write it.
fn paired_value(text: &[u8], before: &[u8], after_name: usize) -> Option<(Joint, usize)> {
    let field =
        end_of(up_to(text, after_name + MAX_INDENT), after_name, |b| b" \t\n,\"'\\".contains(&b));
    if !has_at(text, field, "value") {
        return None;
    }
    let previous_field =
        &before[..start_within(before, before.len(), 8, |b| b" :=\"'\\".contains(&b))];
    let sign = field + "value".len() + quote_length(text, field + "value".len());
    let is_pair = (ends_with(previous_field, "name") || ends_with(previous_field, "key"))
        && b":=".contains(&byte(text, sign));
    is_pair.then_some((Joint::SpacedEquals, sign + 1))
}

/// Skips the type in `password: &str = "x"`.
fn after_type(text: &[u8], at: usize) -> Option<usize> {
    let start = end_of(text, at, |b| is_blank(b) || b == b'&');
    let end = end_of(up_to(text, start + 16), start, is_word);
    (is_one_of(&text[start..end], TYPES) && has_at(text, end, " = ")).then_some(end + 3)
}

/// The scheme says how to authenticate, which is worth remembering.
fn after_scheme(text: &[u8], start: usize) -> usize {
    let end = end_of(up_to(text, start + 32), start, is_name);
    if is_one_of(&text[start..end], SCHEMES) { end_of(text, end, is_blank) } else { start }
}

/// In a `.env` file, a value that fills its line may hold any punctuation.
fn setting_end(text: &[u8], word_end: usize) -> usize {
    let end = end_of(up_to(text, word_end + 256), word_end, |b| {
        b > b' ' && !is_quote(b) && !b"=$\\".contains(&b)
    });
    let is_last = byte(text, end) == b'\n' && !b",;)]}&|".contains(&byte_before(text, end));
    if is_last { end } else { word_end }
}
