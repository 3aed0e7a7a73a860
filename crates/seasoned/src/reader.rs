//! Reads run documents from a file: one, an array of them, or JSON Lines.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use seasoned_core::run::RunDocument;
use serde_json::{Deserializer, Value, value::RawValue};

use crate::{InvalidRun, contract::parse_run};

const MAX_VALUE_BYTES: usize = 256 << 20;

/// A run, or what is wrong with it, and where.
#[derive(Debug)]
#[non_exhaustive]
pub struct Located {
    /// The line on which it begins, or on which its JSON is broken. The first is 1.
    pub line: usize,
    /// The run.
    pub run: Result<RunDocument, InvalidRun>,
}

/// Reads runs as they come, and carries on past a bad one. Only a failed read is an `Err`.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark. One JSON value may be 256 MiB.
pub struct RunReader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// How many lines have been read.
    lines: usize,
    /// The lines of a value that is not complete yet, and the number of the first.
    open: (Vec<u8>, usize),
    ready: VecDeque<Located>,
}

impl<R: Read> RunReader<R> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input);
        Self {
            input: BufReader::new(text),
            lines: 0,
            open: (Vec::new(), 0),
            ready: VecDeque::new(),
        }
    }

    /// Takes in one line. Tells whether there was one.
    fn advance(&mut self) -> io::Result<bool> {
        let mut line = Vec::new();
        (&mut self.input).take(MAX_VALUE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        self.lines += 1;
        if line.is_empty() || begins_another(&self.open.0, &line) {
            self.close();
        }
        let (had_line, first_line) = (!line.is_empty(), self.open.0.is_empty());
        if first_line {
            self.open = (line, self.lines);
        } else {
            self.open.0.append(&mut line);
        }

        if self.open.0.len() > MAX_VALUE_BYTES {
            let (text, line) = std::mem::take(&mut self.open);
            let problem =
                "a JSON value is over the limit of 256 MiB; for many runs, use JSON Lines";
            if !first_line {
                // There is no telling where a value of many lines ends.
                return Err(io::Error::other(format!("line {line}: {problem}")));
            }
            if !text.ends_with(b"\n") {
                self.input.skip_until(b'\n')?;
            }
            self.ready.push_back(Located { line, run: Err(InvalidRun::new("", problem)) });
        }
        if first_line && !is_incomplete(&self.open.0) {
            self.close();
        }
        Ok(had_line)
    }

    fn close(&mut self) {
        let (text, first) = std::mem::take(&mut self.open);
        let (mut counted, mut line) = (0, first);
        for value in Deserializer::from_slice(&text).into_iter::<&RawValue>() {
            let runs = value.and_then(|value| match value.get().as_bytes() {
                [b'[', ..] => serde_json::from_str(value.get()),
                _ => Ok(vec![value]),
            });
            match runs {
                Ok(runs) => self.ready.extend(runs.into_iter().map(|run| {
                    let offset = run.get().as_ptr().addr() - text.as_ptr().addr();
                    line += newlines(&text[std::mem::replace(&mut counted, offset)..offset]);
                    let json = serde_json::from_str::<Value>(run.get());
                    Located { line, run: json.map_err(|error| broken(&error)).and_then(parse_run) }
                })),
                Err(error) => {
                    let last = newlines(text.trim_ascii_end());
                    let line = first + last.min(error.line().saturating_sub(1));
                    return self.ready.push_back(Located { line, run: Err(broken(&error)) });
                }
            }
        }
    }
}

impl<R: Read> Iterator for RunReader<R> {
    type Item = io::Result<Located>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.advance() {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

/// Whether `line` starts the next document, so that a cut-off one does not swallow it.
fn begins_another(open: &[u8], line: &[u8]) -> bool {
    let (open, line) = (open.trim_ascii(), line.trim_ascii_end());
    line.starts_with(b"{") && !open.starts_with(b"[") && (line.len() > 1 || open.ends_with(b"}"))
}

fn is_incomplete(text: &[u8]) -> bool {
    let mut values = Deserializer::from_slice(text).into_iter::<&RawValue>();
    values.find_map(Result::err).is_some_and(|error| error.is_eof())
}

fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

fn broken(error: &serde_json::Error) -> InvalidRun {
    // Its own line number counts from the start of the value, not of the file.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    InvalidRun::new(
        "",
        match error.column() {
            column if error.is_eof() || column == 0 => "not valid JSON: it is cut off".to_owned(),
            column => format!("not valid JSON at column {column}: {cause}"),
        },
    )
}
