//! Finds the commands in a text, and redacts the secrets among their arguments and in their input.

use std::ops::Range;

use memchr::{memchr_iter, memmem, memrchr_iter};

use super::{
    argument::{self, Context},
    findings::Findings,
    input::{self, MAX_LINES_BYTES, PRINTERS, printed},
    marker, password, program, request, shape,
    span::{
        byte, byte_before, end_of, has_at, is_blank, is_one_of, is_quote, is_word, start_of,
        starts_word, up_to,
    },
    value::{self, quote_length},
    word::{self, Command, Place},
};

/// Besides a word that tells a purpose, what makes a line worth reading as commands.
pub(super) const TRIGGERS: &[&str] =
    &[" -p ", " -u ", " --user", " /u ", "echo ", "printf ", "yes ", "<<"];
/// Words after which a string is a command.
const SHELLS: &[&str] = &["-c", "-lc", "-ec", "-command", "--command", "ssh", "eval"];
/// How deep to follow commands quoted within commands.
const MAX_DEPTH: usize = 4;
const MAX_WORD: usize = 48;
/// How far an `echo` may be from its pipe, and a variable from its use.
const MAX_REACH: usize = 512;

/// Reads the line of the trigger at `hit`. Returns how far it has read.
pub(super) fn find(text: &[u8], hit: Range<usize>, found: &mut Findings) -> usize {
    let in_word = |b: u8| is_word(b) || b"-:.".contains(&b);
    let end = end_of(up_to(text, hit.end + MAX_WORD), hit.end - 1, in_word);
    let is_listed = is_quote(byte(text, end)) && byte(text, end + 1) == b',';
    // In source code and logs, most of these words are followed by punctuation.
    let has_arguments = is_blank(byte(text, end)) && text[end - 1] != b':';
    let is_command = has_arguments || is_listed || text[hit.start] == b'<';
    if !is_command || is_part_of_other_word(text, &hit) || is_idle_printer(text, &hit) {
        return hit.start;
    }
    let ends_line = |&at: &usize| !b"\\|".contains(&byte_before(text, at));
    let start = memrchr_iter(b'\n', &text[..hit.start]).find(ends_line).map_or(0, |at| at + 1);
    let mut line_ends = memchr_iter(b'\n', &text[hit.start..]).map(|at| hit.start + at);
    let end = line_ends.find(ends_line).unwrap_or(text.len());
    let mut reader = Reader { text, found };
    reader.commands(start..end, 0, true);
    let mut at = if is_listed { start } else { end };
    while let Some(open) = memchr::memchr(b'[', &text[at..end]).map(|offset| at + offset + 1) {
        let first = value::quoted(&text[..end], open);
        at = first.map_or(open, |first| reader.list(first)).clamp(open, end);
    }
    end
}

/// `offset`, `author` and `contrib.auth`
fn is_part_of_other_word(text: &[u8], hit: &Range<usize>) -> bool {
    let is_whole_word = text[hit.start] != b' ' && text[hit.end - 1] == b' ';
    let before = byte_before(text, hit.start);
    is_whole_word && before.is_ascii_lowercase() && !starts_word(text, hit.start)
        || before == b'.' && text[hit.start].is_ascii_alphabetic()
        || has_at(text, hit.start, "author")
}

/// Most `echo`s feed nothing, and splitting them all into words would slow the scan.
fn is_idle_printer(text: &[u8], hit: &Range<usize>) -> bool {
    let ahead = &up_to(text, hit.end + MAX_REACH)[hit.end..];
    let next = || memchr::memchr3(b'|', b'>', b'\n', ahead);
    is_one_of(text[hit.clone()].trim_ascii_end(), PRINTERS)
        && next().map_or(ahead.len() < MAX_REACH, |at| {
            ahead[at] == b'\n' && byte_before(ahead, at) != b'\\'
        })
}

/// Reads the command of a program that takes a password. Returns how far it has read.
pub(super) fn find_from_program(text: &[u8], name: Range<usize>, found: &mut Findings) -> usize {
    if !starts_word(text, name.start) {
        return name.start;
    }
    let end = name.end + if text[name.end..].starts_with(b".exe") { 4 } else { 0 };
    let quote = quote_length(text, end);
    let mut reader = Reader { text, found };
    if quote > 0 && byte(text, end + quote) == b',' {
        reader.list(name.start..end)
    } else if is_blank(byte(text, end)) {
        reader.pipeline(name.start..text.len(), 0, false)
    } else {
        name.start
    }
}

/// The secrets in a list of words that may be a command.
pub(super) fn secrets(words: &[&[u8]]) -> Vec<Place> {
    let context = Context { is_run: words.len() > 3, is_fed: false };
    // A place runs to the end of its word, so a word's first field must be applied last.
    let fields = request::secrets(words).into_iter().rev();
    argument::secrets(words, context)
        .into_iter()
        .flatten()
        .chain(fields.map(|(place, _)| place))
        .chain(program::passwords(words))
        .collect()
}

struct Reader<'t, 'f, 'l> {
    text: &'t [u8],
    found: &'f mut Findings<'l>,
}

impl Reader<'_, '_, '_> {
    fn commands(&mut self, within: Range<usize>, depth: usize, is_run: bool) {
        let text = &self.text[..within.end];
        let mut at = within.start;
        while at < within.end {
            at = end_of(text, at, |b| b.is_ascii_whitespace());
            let end = self.pipeline(at..within.end, depth, is_run).max(at);
            at = end + if text[end.min(within.end)..].starts_with(br"\n") { 2 } else { 1 };
        }
    }

    /// Reads a printed list such as `['mysql', '-px']`, given its first item. Returns its end.
    fn list(&mut self, first: Range<usize>) -> usize {
        let (words, end) = word::split_list(self.text, first.start, first.end);
        let spelled: Vec<_> = words.iter().map(|word| &self.text[word.clone()]).collect();
        for Place { word, from, label } in secrets(&spelled) {
            self.redact(words[word].start + from..words[word].end, label);
        }
        end
    }

    /// Reads the commands that pipes join from the start of `within`. Returns where they end.
    fn pipeline(&mut self, within: Range<usize>, depth: usize, is_run: bool) -> usize {
        let text = &self.text[..within.end];
        let mut start = within.start;
        let mut input = Vec::new();
        loop {
            let Command { words, nested, end } = word::split(text, start);
            let (words, files) = input::without_redirections(self.text, &words, &mut input);
            let spelled: Vec<_> = words.iter().map(|word| &text[word.clone()]).collect();
            let is_fed = start > within.start || !input.is_empty();
            let secrets = argument::secrets(&spelled, Context { is_run, is_fed });
            let is_about_secret = secrets.is_some();
            for Place { word, from, label } in
                secrets.into_iter().flatten().chain(program::passwords(&spelled))
            {
                let start = words[word].start;
                let value = match value::quoted(text, start) {
                    Some(inside) if from > 0 => start + from..inside.end,
                    _ => password::read(text, start + from),
                };
                self.redact(value::within_quotes(self.text, self.over_lines(value)), label);
            }
            input.extend(printed(text, &words));
            if is_about_secret || input::is_secret(text, &input, &spelled, &files) {
                self.redact_input(input.drain(..));
            }
            if spelled.iter().any(|word| request::is_client(word)) {
                self.request(words.iter().cloned().chain(input.drain(..)));
            }
            let shell = spelled.iter().position(|word| is_one_of(word, SHELLS));
            for inside in nested.into_iter().filter(|_| depth < MAX_DEPTH) {
                let opening = text[inside.start - 1];
                // `--data-file=<(echo X)`
                if is_about_secret && text[..inside.start].ends_with(b"<(") {
                    let inner = &text[..inside.end];
                    self.redact_input(printed(inner, &word::split(inner, inside.start).words));
                }
                if text[inside.clone()].contains(&b' ') {
                    let is_script = shell.is_some_and(|at| words[at].end < inside.start);
                    self.commands(inside, depth + 1, is_script || b"(`".contains(&opening));
                }
            }
            if byte(text, end) != b'|' || byte(text, end + 1) == b'|' {
                return end;
            }
            start = end_of(text, end + 1, |b| b.is_ascii_whitespace() || b == b'\\');
        }
    }

    /// Reads an HTTP client's words, and the input that may be its body.
    fn request(&mut self, words: impl Iterator<Item = Range<usize>>) {
        let whole = |word: Range<usize>| {
            let inside = value::quoted(self.text, word.start).map(|it| self.over_lines(it));
            word.start..inside.map_or(word.end, |it| it.end.max(word.end))
        };
        let words: Vec<_> = words.map(whole).collect();
        let spelled: Vec<_> = words.iter().map(|word| &self.text[word.clone()]).collect();
        for (Place { word, from, label }, end) in request::secrets(&spelled) {
            let start = words[word].start;
            self.redact(start + from..start + end, label);
        }
    }

    fn redact_input(&mut self, input: impl IntoIterator<Item = Range<usize>>) {
        for value in input {
            let said = &self.text[value.clone()];
            // An answer to a prompt, or a URL, of which only the password need go.
            let is_url = said.starts_with(b"https://") && said.contains(&b'@');
            if !is_one_of(said, &["y", "n"]) && !is_url {
                self.redact(value, marker::PASSWORD);
            }
        }
    }

    /// Extends a quoted value to its closing quote on a later line, as JSON and keys are given.
    fn over_lines(&self, value: Range<usize>) -> Range<usize> {
        let (text, quote) =
            (up_to(self.text, value.start + MAX_LINES_BYTES), byte_before(self.text, value.start));
        let is_closing = |at: usize| text[at] == quote && text[at - 1] != b'\\';
        let opens = b"'\"".contains(&quote) && b" =".contains(&byte_before(text, value.start - 1));
        match (value.start..text.len()).take_while(|_| opens).find(|&at| is_closing(at)) {
            Some(end)
                if text[value.start..end].contains(&b'\n') && !is_word(byte(text, end + 1)) =>
            {
                value.start..end
            }
            _ => value,
        }
    }

    fn redact(&mut self, value: Range<usize>, label: &'static str) {
        let Some(said) = self.text.get(value.clone()) else { return };
        // `user:$PASSWORD`
        let last = &said[start_of(said, said.len(), |b| b != b':')..];
        if !value::is_placeholder(if last.starts_with(b"$") { last } else { said }) {
            self.found.redact(value, label);
        } else if let Some(assigned) = assigned(self.text, value) {
            self.found.redact(assigned, label);
        }
    }
}

/// The literal that was given to the variable `$NAME` shortly before it is used.
fn assigned(text: &[u8], variable: Range<usize>) -> Option<Range<usize>> {
    let name = text[variable.clone()].strip_prefix(b"$")?;
    let name = name.strip_prefix(b"{").and_then(|it| it.strip_suffix(b"}")).unwrap_or(name);
    let from = variable.start.saturating_sub(MAX_REACH);
    let start = from + memmem::rfind(&text[from..variable.start], &[name, b"="].concat())?;
    let value = password::read(text, start + name.len() + 1);
    let said = text.get(value.clone())?;
    let is_literal = !value::is_placeholder(said) && !shape::is_file(said);
    (is_literal && !is_word(byte_before(text, start))).then_some(value)
}
