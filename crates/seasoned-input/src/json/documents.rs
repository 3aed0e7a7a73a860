//! Finds the JSON values in a text, and the next good one after a broken one.
//!
//! An outer array is punctuation, so its elements stream and fail one at a time. Valid JSON is read
//! however it is laid out: layout is only a guide to where a broken value ends.

use std::io::{self, Read};

use memchr::{memchr, memchr_iter, memrchr};
use seasoned_core::model::input::InvalidInput;
use serde_json::{Deserializer, Value};

use super::{
    Found, broken, cut_off,
    lines::{Line, MAX_BYTES, Source},
    too_long,
};

/// Reads documents as they come, and carries on past a broken one. Only a failed read is an outer
/// `Err`. A line or a document may be 256 MiB.
///
/// ```
/// let text = "{\"task\": \"Build\"}\n{\"task\": \"Te\n{\"task\": \"Ship\"}\n";
/// let found: Vec<_> = seasoned_input::json::Documents::new(text.as_bytes()).flatten().collect();
/// let bad: Vec<_> = found.iter().filter(|(_, json)| json.is_err()).map(|(line, _)| *line).collect();
/// assert_eq!((found.len(), bad), (3, vec![2]));
/// ```
pub struct Documents<R> {
    source: Source<R>,
    /// Whole lines, of which all before `at` is done with.
    text: Vec<u8>,
    at: usize,
    /// The number of the line that `at` is in, and where that line starts.
    line: usize,
    line_start: usize,
    /// What came after `text` in place of a line.
    stop: Option<io::Result<Line>>,
    /// The line of a `[` that has had no `]`.
    open_array: Option<usize>,
    closed_arrays: usize,
}

impl<R: Read> Documents<R> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        Self {
            source: Source::new(input),
            text: Vec::new(),
            at: 0,
            line: 1,
            line_start: 0,
            stop: None,
            open_array: None,
            closed_arrays: 0,
        }
    }

    /// How many outer arrays have ended, for a file in which each is one list.
    pub fn closed_arrays(&self) -> usize {
        self.closed_arrays
    }

    fn rest(&self) -> &[u8] {
        &self.text[self.at..]
    }

    fn advance(&mut self, bytes: usize) {
        let passed = &self.text[self.at..self.at + bytes];
        if let Some(last) = memrchr(b'\n', passed) {
            self.line += memchr_iter(b'\n', passed).count();
            self.line_start = self.at + last + 1;
        }
        self.at += bytes;
    }

    /// Tells whether it added any lines. It doubles what is at hand, so that a long value is
    /// parsed only a few times, but never waits for a second line.
    fn read_more(&mut self) -> bool {
        self.text.drain(..self.line_start);
        self.at -= std::mem::take(&mut self.line_start);
        let (before, wanted) = (self.text.len(), MAX_BYTES.min(2 * self.rest().len()));
        while self.stop.is_none() {
            match self.source.append_to(&mut self.text) {
                Ok(Line::Read) if self.rest().len() > wanted || self.source.is_drained() => break,
                Ok(Line::Read) => {}
                stop => self.stop = Some(stop),
            }
        }
        self.text.len() > before
    }

    fn has_text(&mut self) -> bool {
        !self.rest().is_empty() || self.read_more()
    }

    /// Moves to the next value, and tells whether it is an array's element.
    fn skip_punctuation(&mut self) -> bool {
        let mut is_element = false;
        while self.has_text() {
            match self.rest()[0] {
                b'[' => (self.open_array, is_element) = (Some(self.line), true),
                b']' => {
                    (self.open_array, is_element) = (None, false);
                    self.closed_arrays += 1;
                }
                b',' => is_element = true,
                b' ' | b'\t' | b'\r' | b'\n' => {}
                _ => break,
            }
            self.advance(1);
        }
        is_element
    }

    fn value(&mut self, is_element: bool) -> Option<Found> {
        let first = self.line;
        loop {
            let mut values = Deserializer::from_slice(self.rest()).into_iter::<Value>();
            match values.next()? {
                Ok(value) => {
                    let length = values.byte_offset();
                    if self.is_field_after(length) {
                        self.skip_broken_lines();
                        let problem = "not valid JSON: a stray } comes before its last fields";
                        return Some((first, Err(InvalidInput::new("", problem))));
                    }
                    self.advance(length);
                    return Some((first, Ok(value)));
                }
                Err(error) if !error.is_eof() => return Some(self.refuse(&error, is_element)),
                Err(_) => {
                    let is_too_long = self.rest().len() > MAX_BYTES;
                    if is_too_long || !self.read_more() {
                        self.skip_broken_lines();
                        return Some((
                            first,
                            Err(if is_too_long { too_long() } else { cut_off() }),
                        ));
                    }
                }
            }
        }
    }

    /// Whether `, "name":` follows. Half a run must not be learned: the rest may be a failed check.
    fn is_field_after(&mut self, length: usize) -> bool {
        if self.rest()[length..].trim_ascii() == b"," {
            self.read_more();
        }
        let after = self.rest()[length..].trim_ascii_start().strip_prefix(b",").unwrap_or_default();
        let mut names = Deserializer::from_slice(after).into_iter::<String>();
        matches!(names.next(), Some(Ok(_))) && after[names.byte_offset()..].starts_with(b":")
    }

    /// Says what is wrong with the value at hand, and moves past it.
    fn refuse(&mut self, error: &serde_json::Error, is_element: bool) -> Found {
        let first = self.line;
        let line = first + error.line().saturating_sub(1 + usize::from(error.column() == 0));
        let offset = if line == first { self.at - self.line_start } else { 0 };
        let problem = broken(error, self.rest(), offset);
        if is_element && let Some(length) = element_on_this_line(self.rest()) {
            self.advance(length);
            return (first, Err(problem));
        }
        self.skip_broken_lines();
        // A value that is cut off runs on into its neighbours before the parser notices.
        if line >= self.line { (first, Err(cut_off())) } else { (line, Err(problem)) }
    }

    /// Moves to the next line that is indented no deeper than this one and can begin a value.
    fn skip_broken_lines(&mut self) {
        let indent = |line: &[u8]| line.iter().take_while(|it| b" \t".contains(it)).count();
        let line = &self.text[self.line_start..];
        let margin = indent(line) + usize::from(line[indent(line)] == b'[');
        // Its `]` may be among what is skipped.
        self.open_array = None;
        while let Some(end) = memchr(b'\n', self.rest()) {
            self.advance(end + 1);
            if !self.has_text() {
                return;
            }
            let line = self.rest();
            let closing = line.iter().take_while(|it| b" \t}],".contains(it)).count();
            if indent(line) <= margin && !b"\"\n".contains(&line[closing]) {
                return self.advance(closing);
            }
        }
    }

    fn stopped(&mut self) -> Option<io::Result<Found>> {
        match self.stop.replace(Ok(Line::End))? {
            Err(error) => {
                self.open_array = None;
                Some(Err(error))
            }
            Ok(Line::TooLong) => {
                (self.stop, self.line) = (None, self.line + 1);
                Some(Ok((self.line - 1, Err(too_long()))))
            }
            Ok(_) => {
                let problem = InvalidInput::new("", "not valid JSON: the array is never closed");
                Some(Ok((self.open_array.take()?, Err(problem))))
            }
        }
    }
}

impl<R: Read> Iterator for Documents<R> {
    type Item = io::Result<Found>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_element = self.skip_punctuation();
        if self.rest().is_empty() { self.stopped() } else { self.value(is_element).map(Ok) }
    }
}

/// The length of a broken element whose quotes and brackets still pair up before a comma.
fn element_on_this_line(text: &[u8]) -> Option<usize> {
    let (mut depth, mut quoted) = (0_usize, false);
    let mut bytes = text.iter().take_while(|&&byte| byte != b'\n').enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => quoted = !quoted,
            _ if quoted => {}
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth = depth.checked_sub(1)?,
            b',' if depth == 0 => return Some(at),
            _ => {}
        }
    }
    None
}
