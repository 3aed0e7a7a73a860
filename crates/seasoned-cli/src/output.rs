//! Results on stdout, for people or as JSON Lines.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

pub struct Output {
    pub json: bool,
}

impl Output {
    /// One result, in whichever form was asked for. Empty text prints nothing.
    pub fn result(&self, json: Value, text: impl AsRef<str>) -> io::Result<()> {
        match text.as_ref() {
            _ if self.json => print(&json.to_string()),
            "" => Ok(()),
            text => print(text),
        }
    }
}

/// Unlike `println!`, a closed pipe is an error here and not a panic.
pub fn print(text: &str) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{text}")
}

/// A reader that has gone, such as `head`, is no reason to stop storing.
pub fn unless_closed(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// A line on stderr. Unlike `eprintln!`, it does not panic after `2>&1 | head`.
pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// A note for a person, which a script or a log is spared.
pub fn hint(text: impl Display) {
    if io::stderr().is_terminal() {
        note(text);
    }
}

/// `text` on one line of at most `chars` characters.
pub fn one_line(text: &seasoned::lesson::Sanitized, chars: usize) -> String {
    text.truncated(chars).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `1 run`, `2 runs`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A bar on stderr, drawn only at a terminal. With no `total` it is a spinner.
pub fn progress(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {percent:>3}%  {msg}  {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {msg}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}

/// An error and its causes. A store's error says its own cause, so the chain ends there.
pub fn causes(error: &anyhow::Error) -> String {
    let mut messages = Vec::new();
    for cause in error.chain() {
        messages.push(cause.to_string());
        if cause.is::<seasoned::StoreError>()
            || matches!(cause.downcast_ref(), Some(seasoned::Error::Store(_)))
        {
            break;
        }
    }
    messages.join(": ")
}
